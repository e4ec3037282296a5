"""What the forms of all questions have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import attrs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from simulator.analysis import Build, Result, Sample, Study
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import build_scene
from simulator.schema import Data
from ui.analyse.parts import Choice, Link
from ui.analyse.tasks import Recipe
from ui.mode import Command
from ui.widgets import column
from ui.workspace import Workspace

MENU = "Analyse"


@attrs.frozen(eq=False)
class Request:
    """A question as it was put."""

    recipe: Recipe
    uses_scene: bool = True
    """Its answer goes stale when the open scene changes."""
    fighter: str = ""
    builds: tuple[Build, ...] = ()


class Form(QWidget):
    """The inputs of one question, which must start on defaults that give an answer. Fill its `body`."""

    key: ClassVar[str]
    question: ClassVar[str]
    promise: ClassVar[str]
    """What the answer will hold."""
    verb: ClassVar[str] = "Run"
    fights_label: ClassVar[str] = "Fights"
    fights: int | None = 1000
    """None while something else decides how many are played."""

    changed = Signal()
    """Its commands, its `fights` or what it shows on the board have changed."""
    rulings_requested = Signal(str)
    """The verdict of the question with this key is to be tried under the other rulings."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.body = column(spacing=6)
        self.setLayout(self.body)

    def refresh(self, opened: bool) -> None:
        """Follow the scene. If another was `opened`, forget the choices made for the one before."""

    def request(self, seed: int) -> Request:
        """The question as the form now stands. It may raise `InputError`."""
        raise NotImplementedError

    def samples(self, result: Result) -> list[tuple[str, Sample]]:
        """The fights that get a button."""
        return [(sample.label, sample) for sample in result.samples]

    def deeds(self, result: Result, request: Request) -> list[Link]:
        """What can be done with an answer."""
        return []

    def commands(self) -> list[Command]:
        """Its own menu entries."""
        return []

    def fighter_name(self) -> str:
        """The fighter that the question is about, if it is about one."""
        return ""

    def choose_fighter(self, name: str) -> None:
        """A fighter was clicked on the board."""

    def on_scene(self, study: Callable[..., Study], *arguments: Any, **named: Any) -> Recipe:
        """A recipe for a study of the open scene. It builds its own copy, as a scene's caches serve one thread."""
        document = self.workspace.scene.document
        return lambda: study(build_scene(document), *arguments, **named)

    def change_fighter(self, name: str, text: str, change: Callable[[Data], Data]) -> None:
        """Edit a fighter of the open scene, as one step of its history."""
        document = self.workspace.scene.document
        try:
            if all(each["name"] != name for each in document["fighters"]):
                raise InputError(f"{name} is no longer in the scene")
            fighters = [change(each) if each["name"] == name else each for each in document["fighters"]]
            self.workspace.edit(text, {**document, "fighters": fighters})
        except InputError as error:
            self.workspace.failed.emit(f"{text}: {error}")
        else:
            self.workspace.told.emit(f"{text}: done. Edit > Undo takes it back.")


class FighterForm(Form):
    """A question about one fighter."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.fighter = Choice("Fighter")
        self.fighter.currentIndexChanged.connect(self.fighter_changed)

    def refresh(self, opened: bool) -> None:
        entries, before = self.workspace.scene.entries, self.fighter_name()
        names = [entry.name for entry in entries]
        usual = next((entry.name for entry in entries if entry.player), None)
        options = [(f"{entry.name} ({entry.side})", entry.name) for entry in entries]
        self.fighter.offer(options, before if before in names and not opened else usual)
        if opened or before != self.fighter_name():
            self.fighter_changed()

    def fighter_changed(self) -> None:
        """Another fighter is the subject."""
        self.changed.emit()

    def fighter_name(self) -> str:
        return str(self.fighter.currentData() or "")

    def choose_fighter(self, name: str) -> None:
        self.fighter.setCurrentIndex(max(0, self.fighter.findData(name)))

    def subject(self) -> str:
        """The fighter's name, for a request."""
        if not self.fighter_name():
            raise InputError("This scene has no fighters yet. Add some in Set up.")
        return self.fighter_name()


def offer_sides(choice: Choice, scene: Scene, opened: bool) -> None:
    """List a scene's sides, with the players' chosen at first."""
    kept = not opened and choice.currentData() in scene.sides
    choice.offer(
        [(side, side) for side in scene.sides], choice.currentData() if kept else scene.document.get("players")
    )
