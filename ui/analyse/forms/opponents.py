"""The foes, maps and starting distances of a study."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from simulator.analysis.opponents import ARENA, THIS_SCENE, Opponents, filled_in, parse_distances
from simulator.analysis.questions import Question
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files import shipped
from simulator.files.library import Library
from simulator.schema import Data, without
from simulator.validation import fold
from simulator.wording import capitalised, listed
from ui.analyse.forms.picks import Pick, PickList
from ui.analyse.parts import labelled
from ui.storage.folders import library_folder
from ui.widgets import Label, column, literal, tip
from ui.widgets.buttons import FoldButton
from ui.workspace import Workspace


def foe_picks(scene: Scene) -> list[Pick]:
    """The scene's fighters and the ready-made ones go by name. The others are copied into the study."""
    own = {fold(entry.name) for entry in scene.entries}
    library = Library(library_folder(), scene.system).fighters()
    return [
        *(Pick(entry.name, "scene", entry.name) for entry in scene.entries),
        *(Pick(each["name"], "library", without(each, "picture")) for each in library),
        *(
            Pick(each["name"], "ready-made", each if fold(each["name"]) in own else each["name"])
            for each in shipped.ready_made(scene.system.key)
        ),
    ]


def map_picks(scene: Scene) -> list[Pick]:
    """The open scene, the arena, and the examples of its system."""
    examples = (Pick(each.name, "example", each.key) for each in shipped.examples() if each.system == scene.system.key)
    return [Pick("This scene", "", THIS_SCENE), Pick("Arena", "open ground", ARENA), *examples]


def pick_of(value: str | Data, offered: list[Pick]) -> Pick:
    """How a foe or a map is listed, even if it is no longer on offer."""
    if found := next((each for each in offered if each.value == value), None):
        return found
    if isinstance(value, str):
        return Pick(value, "", value)
    return Pick(Path(value["file"]).name, "file", value) if "file" in value else Pick(value["name"], "copy", value)


class OpponentsBox(QWidget):
    """For a question about one scene it starts folded away, and each choice replaces the last."""

    edited = Signal(object)
    """Some keys of `Opponents`, with their new values."""

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__()
        self._workspace, self._many = workspace, question.of_builds
        self._offers: tuple[object, list[Pick], list[Pick]] = (None, [], [])
        self.fold = FoldButton("", lambda: self._open(self._inside.isHidden()))
        self.foes = PickList(workspace, "Add a foe…" if self._many else "Choose a foe…")
        self.foes.setToolTip(tip("A foe that you list replaces a map's own enemies"))
        self.maps = PickList(workspace, "Add a map…" if self._many else "Choose a map…", files=True)
        self.crowd = QCheckBox("One for each of a map's enemies")
        self.crowd.setToolTip(tip("Otherwise the foe stands alone against the fighter and its allies"))
        self.distances = QLineEdit()
        self.distances.setAccessibleName("Starting distances")
        self.distances.setPlaceholderText("As placed")
        self.distances.setToolTip(tip("How far apart the sides start, such as 4, 8, 14. Empty it to play as placed."))
        self.problem = Label(role="danger", wrap=True)
        self._apart, self._inside = QWidget(), QWidget()
        self._apart.setLayout(labelled("Metres apart", self.distances))
        self._inside.setLayout(column(self.foes, self.crowd, self.maps, self._apart, self.problem, spacing=4))
        self.setLayout(column(self.fold, self._inside, spacing=2))
        self.maps.setVisible("maps" in question.opponents)
        self._apart.setVisible("distances" in question.opponents)
        self.problem.hide()
        self._open(self._many)
        self.foes.edited.connect(lambda picks: self._edit("foes", [each.value for each in picks]))
        self.maps.edited.connect(lambda picks: self._edit("maps", [each.value for each in picks]))
        self.crowd.clicked.connect(lambda on: self.edited.emit({"alone": None if on else True}))
        self.distances.textEdited.connect(self._type_distances)

    def show_opponents(self, opponents: Opponents) -> None:
        """List the foes and maps that will be used, also where the study leaves them to the scene."""
        scene = self._workspace.scene
        if self._offers[0] is not scene.rules:
            self._offers = scene.rules, foe_picks(scene), map_picks(scene)
        (_, foes, maps), used = self._offers, filled_in(scene, opponents) if scene.entries else opponents
        self.foes.show_picks([pick_of(each, foes) for each in used.foes], foes, "Each map's own enemies")
        self.maps.show_picks([pick_of(each, maps) for each in used.maps], maps)
        self.crowd.setChecked(not opponents.alone)
        self.crowd.setVisible(bool(used.foes) and (len(scene.entries) > 2 or bool(opponents.maps)))
        if self._typed() != list(opponents.distances):
            self.distances.setText(", ".join(f"{each:g}" for each in opponents.distances))
            self.problem.say("")
        names = [each.label for each in self.foes.picks]
        changed = listed(names, 2) if names else "moved" if opponents.maps or opponents.distances else "as placed"
        self.fold.setText("Opponents" if self._many else literal(f"Opponents: {changed}"))

    def drop_down(self, picks: PickList) -> None:
        """Unfold, and show what can be added to one of its lists."""
        self._open(True)
        picks.open()

    def _open(self, on: bool) -> None:
        self._inside.setVisible(on)
        self.fold.show_open(on)

    def _edit(self, key: str, values: list[Any]) -> None:
        self.edited.emit({key: (values if self._many else values[-1:]) or None})

    def _typed(self) -> list[float] | str:
        """The distances, or what is wrong with them."""
        try:
            found = parse_distances(self._workspace.scene.system, self.distances.text(), "")
        except InputError as error:
            return capitalised(error.cause)
        return found if self._many or len(found) < 2 else "This question takes one distance"

    def _type_distances(self) -> None:
        typed = self._typed()
        self.problem.say(f"Not used yet. {typed}." if isinstance(typed, str) else "")
        if not isinstance(typed, str):
            self._edit("distances", typed)
