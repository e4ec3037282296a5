"""Several fights in a row."""

from __future__ import annotations

from simulator.analysis import Gauntlet
from simulator.errors import InputError
from ui.analyse.forms.base import MENU, Form, Request, offer_sides
from ui.analyse.forms.picks import THIS_SCENE, PickList, scene_picks
from ui.analyse.parts import Choice, labelled
from ui.mode import Command
from ui.widgets import Heading, Label
from ui.workspace import Workspace


class GauntletForm(Form):
    """Stages in order, the rests between them, and the party's side."""

    key = "gauntlet"
    question = "Can they last a gauntlet?"
    promise = (
        "Plays several scenes in a row, with wounds and damaged weapons carried over, and rests where you allow "
        "them. You get how often the party comes through, and which stage stops it."
    )
    verb = "Run the gauntlet"
    fights_label = "Runs"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.side = Choice("Party")
        self.stages = PickList(workspace, "Add a stage…", "Add two scenes or more.", files=True, staged=True)
        self.stages.changed.connect(self._offer_sides)
        self.body.addLayout(labelled("Party", self.side))
        self.body.addWidget(Heading("Stages"))
        self.body.addWidget(self.stages)
        self.body.addWidget(
            Label("The whole party of stage 1 goes into every later scene, on the players' side.", "muted", True)
        )

    def refresh(self, opened: bool) -> None:
        if opened:
            self.side.clear()
        self.stages.offer(scene_picks(self.workspace.scene), [THIS_SCENE] * 2 if opened else None)

    def request(self, seed: int) -> Request:
        picks, side, fights = tuple(self.stages.picks), self.side.currentData(), self.fights or 0
        if len(picks) < 2:
            raise InputError("A gauntlet needs at least two stages. Add one to the list.")
        return Request(
            lambda: Gauntlet([each.load() for each in picks], [each.rest for each in picks[1:]], fights, seed, side),
            any(each.key == THIS_SCENE for each in picks),
        )

    def commands(self) -> list[Command]:
        return [Command("analyse.add_stage", MENU, "Add a stage…", self.stages.open, section=2)]

    def _offer_sides(self) -> None:
        first = self.stages.picks[0] if self.stages.picks else None
        try:
            scene = self.workspace.scene if first is None or first.key == THIS_SCENE else first.load()
        except InputError as error:
            self.side.offer([])
            self.workspace.failed.emit(str(error))
        else:
            offer_sides(self.side, scene, False)
