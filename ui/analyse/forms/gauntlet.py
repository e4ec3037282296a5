"""Several fights in a row."""

from __future__ import annotations

from contextlib import suppress

import attrs

from simulator.analysis.opponents import ARENA, THIS_SCENE, Opponents, filled_in, find_map
from simulator.analysis.questions import Question
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data
from ui.analyse.forms.base import MENU, Form
from ui.analyse.forms.opponents import foe_picks, map_picks, pick_of
from ui.analyse.forms.picks import Pick, PickList
from ui.mode import Command
from ui.widgets import Heading, Label
from ui.workspace import Workspace


class GauntletForm(Form):
    """Foes, groups and scenes in order, and the rests between them."""

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self._first: tuple[object, Scene | None] = (None, None)
        self.stages = PickList(workspace, "Add a stage…", files=True, staged=True)
        self.stages.edited.connect(lambda picks: self.set(stages=[*map(_stage, picks)]))
        self.body.addWidget(Heading("Stages"))
        self.body.addWidget(self.stages)
        self.body.addWidget(Label("The whole party of stage 1 goes into every later one.", "muted", True))

    def first_values(self, known: Opponents | None) -> Data:
        scene = self.workspace.scene
        if len(groups := scene.document.get("groups", ())) > 1:
            return {"stages": [{"group": each["name"]} for each in groups]}
        foes = filled_in(scene, attrs.evolve(known or Opponents(), maps=())).foes if scene.entries else ()
        stages: list[Data] = [{"foe": foe} for foe in foes] or [{"map": THIS_SCENE}]
        return {"stages": stages * 2 if len(stages) == 1 else stages}

    def subjects(self) -> tuple[list[tuple[str, str]], str | None]:
        """The party is a side of the first stage."""
        first = (self.values.get("stages") or [{}])[0].get("map", THIS_SCENE)
        if first != self._first[0]:
            self._first = first, None
            with suppress(InputError):  # A run says what is wrong with it.
                self._first = first, None if first in (THIS_SCENE, ARENA) else find_map(self.workspace.scene, first)
        scene = self._first[1] or self.workspace.scene
        return [(side, side) for side in scene.sides], scene.document.get("players")

    def refresh(self) -> None:
        scene = self.workspace.scene
        offers = {
            "group": [Pick(each["name"], "group", each["name"]) for each in scene.document.get("groups", ())],
            "foe": foe_picks(scene),
            "map": map_picks(scene),
        }
        picks = []
        for stage in self.values.get("stages", ()):
            kind = next((kind for kind in offers if kind in stage), "map")
            pick = pick_of(stage.get(kind, THIS_SCENE), offers[kind])
            picks.append(attrs.evolve(pick, kind=kind, rest=stage.get("rest", False)))
        offered = [attrs.evolve(each, kind=kind) for kind, own in offers.items() for each in own]
        self.stages.show_picks(picks, offered, "Add two or more.")

    def commands(self) -> list[Command]:
        return [Command("analyse.add_stage", MENU, "Add a stage…", self.stages.open, section=2)]


def _stage(pick: Pick) -> Data:
    return {pick.kind: pick.value} | ({"rest": True} if pick.rest else {})
