"""The form of any question. Subclasses add controls of their own, and say what can be done with an answer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import attrs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from simulator.analysis import Result, Sample, deciding
from simulator.analysis.opponents import Opponents, filled_in, usual_opponents
from simulator.analysis.questions import DECIDE, Question
from simulator.errors import InputError
from simulator.schema import Data
from ui.analyse.forms.opponents import OpponentsBox
from ui.analyse.parts import Choice, Link, labelled
from ui.forms.form import Form as FieldsForm
from ui.mode import Command
from ui.widgets import column, set_role
from ui.workspace import Workspace

MENU = "Analyse"


class Form(QWidget):
    """Shows the `values` of one study: its subject, then `body`, a row for each field, `below`, and its opponents.

    Controls hold no state. Each calls `set` when the user changes it, and `refresh` shows the values.
    """

    own_fields: ClassVar[tuple[str, ...]] = ()
    """The question's fields that get no row, as `body` has controls for them."""
    tables_suffice: ClassVar[bool] = False
    """Its result's tables lead to the fights and tell how they were played, so the panel adds neither."""
    arrangement: ClassVar[str] = "wide"
    """How much of the window its answer takes, unless that is on the map. See `Mode.arrangement`."""

    edited = Signal(str)
    """The user has changed the values with these keys."""
    changed = Signal()
    """Its commands, or what it shows on the board, have changed."""
    rulings_requested = Signal()
    """Its verdict is to be tried under the other rulings."""

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__()
        self.workspace, self.question, self.key = workspace, question, question.key
        self.values: Data = {}
        """The study's clean settings."""
        self._showing = False
        label = "Fighter" if question.about == "fighter" else "Party"
        self.subject = Choice(label)
        self.subject.currentIndexChanged.connect(lambda: self.set(**{question.about: self.subject.currentData()}))
        self.body, self.below = column(spacing=6), column(spacing=6)
        fields = tuple(each for each in question.fields if each is not DECIDE and each.key not in self.own_fields)
        self.fields = FieldsForm(fields, label_width=56)
        for line in self.fields.rows.values():
            if line.label is not None:
                set_role(line.label, "muted")
        self.fields.edited.connect(self._edit_fields)
        self.opponents = OpponentsBox(workspace, question)
        self.opponents.edited.connect(lambda changes: self.set(**changes))
        self.setLayout(
            column(labelled(label, self.subject), self.body, self.fields, self.below, self.opponents, spacing=6)
        )
        self.fields.setVisible(bool(self.fields.rows))
        self.opponents.setVisible(bool(question.opponents))

    # The values

    def first_values(self, known: Opponents | None) -> Data:
        """Those of a new study, which must give an answer. `known` are the opponents of the latest about a build."""
        scene, question = self.workspace.scene, self.question
        values: Data = {DECIDE.key: True, "fights": deciding.MOST_FIGHTS} if DECIDE in question.fields else {}
        if question.of_builds:
            return values | (known or usual_opponents(scene)).data()
        if len(scene.sides) == 1 and "foes" in question.opponents:
            values["foes"] = list(filled_in(scene, attrs.evolve(known or Opponents(), maps=())).foes[:1])
        return values

    def show_values(self, values: Data) -> None:
        """Show a study's settings. A subject that the scene no longer has gives way to the usual one."""
        self.values, self._showing, about = values, True, self.question.about
        try:
            options, usual = self.subjects()
            named = next((name for _, name in options if name.casefold() == values.get(about, "").casefold()), usual)
            self.subject.offer(options, named)
            if options and (about in values or about == "fighter"):
                self.values = {**values, about: self.subject.currentData()}
            self.fields.set_value({key: values[key] for key in self.fields.rows if key in values})
            self.opponents.show_opponents(Opponents.of(values))
            self.refresh()
        finally:
            self._showing = False

    def set(self, **changes: Any) -> None:
        """Change some values for the user. None removes one."""
        values = {key: value for key, value in (self.values | changes).items() if value is not None}
        if not self._showing and values != self.values:
            self.show_values(values)
            self.edited.emit(" ".join(changes))
            self.changed.emit()

    def _edit_fields(self) -> None:
        self.set(**dict.fromkeys(self.fields.rows) | self.fields.value())

    # What a subclass may fill in

    def subjects(self) -> tuple[list[tuple[str, str]], str | None]:
        """The (text, name) of each fighter or side that can be studied, and the usual one."""
        scene = self.workspace.scene
        if self.question.about == "side":
            return [(side, side) for side in scene.sides], scene.document.get("players")
        usual = next((entry.name for entry in scene.entries if entry.player), None)
        return [(f"{entry.name} ({entry.side})", entry.name) for entry in scene.entries], usual

    def refresh(self) -> None:
        """Make the controls in `body` show the values, on the scene as it now is."""

    def counts_fights(self) -> bool:
        """False while something else decides how many are played."""
        return True

    def samples(self, result: Result) -> list[tuple[str, Sample]]:
        """The fights worth naming."""
        return [(sample.label, sample) for sample in result.samples]

    def deeds(self, result: Result) -> list[Link]:
        """What can be done with an answer, as buttons. The result may have been read from a file."""
        return []

    def row_deeds(self, result: Result) -> dict[str, list[Link | None]]:
        """By the key of a result's table: what can be done with each row, shown at its end."""
        return {}

    def commands(self) -> list[Command]:
        """Its own menu entries."""
        lists = {"foes": ("foe", self.opponents.foes), "maps": ("map", self.opponents.maps)}
        return [
            Command(f"analyse.add_{noun}", MENU, f"Add a {noun}…", partial(self.opponents.drop_down, picks), section=2)
            for key, (noun, picks) in lists.items()
            if key in self.question.opponents
        ]

    def fighter_name(self) -> str:
        """The fighter that the question is about, if it is about one."""
        return str(self.values.get("fighter", ""))

    def choose_fighter(self, name: str) -> None:
        """A fighter was clicked on the board."""
        if self.question.about == "fighter":
            self.set(fighter=name)

    # Changing the scene

    def apply(self, text: str, change: Callable[[Data], Data]) -> None:
        """Edit the open scene's document, as one step of its history, and tell the user how that went."""
        try:
            self.workspace.edit(text, change(self.workspace.scene.document))
        except InputError as error:
            self.workspace.failed.emit(f"{text}: {error}")
        else:
            self.workspace.told.emit(f"{text}: done. Edit > Undo takes it back.")

    def change_fighter(self, name: str, text: str, change: Callable[[Data], Data]) -> None:
        """The same for one fighter."""

        def changed(document: Data) -> Data:
            if all(each["name"] != name for each in document["fighters"]):
                raise InputError(f"{name} is no longer in the scene")
            return {**document, "fighters": [change(f) if f["name"] == name else f for f in document["fighters"]]}

        self.apply(text, changed)
