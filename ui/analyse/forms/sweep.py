"""Does a rule matter? A sweep of one setting, sheet value or number of copies."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QLineEdit

from simulator.analysis import Knob, Sweep, groups, knobs
from simulator.analysis.varying import MAX_VALUES
from simulator.errors import InputError
from simulator.schema import Kind
from simulator.wording import capitalised
from ui.analyse.forms.base import Form, Request, offer_sides
from ui.analyse.parts import Choice, labelled
from ui.widgets import Button, Label, set_role, tip
from ui.workspace import Workspace


class SweepForm(Form):
    """Whose value, which one, and the values to try."""

    key = "sweep"
    question = "Does a rule matter?"
    promise = (
        "Plays the scene with each of several values of one thing: a setting, any value on a sheet, or how many "
        "there are of a fighter. You get the win rate at each value as a chart, and whether the difference is real."
    )
    verb = "Sweep the values"
    fights_label = "Fights per value"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._knobs: list[Knob] = []
        self.group, self.knob, self.side = Choice("Whose value"), Choice("Value to vary"), Choice("Side")
        self.values = QLineEdit()
        self.values.setAccessibleName("Values to try")
        self.values.setToolTip(tip("Values with commas between them, or a range: 3..8, or 10 to 20 by 5"))
        self.note = Label(role="muted", wrap=True)
        self.rulings = Button("Try all the other rulings", partial(self.rulings_requested.emit, "run"))
        for text, field in (("In", self.group), ("Vary", self.knob), ("Values", self.values), ("Side", self.side)):
            self.body.addLayout(labelled(text, field))
        self.body.addWidget(self.note)
        self.body.addWidget(self.rulings)
        self.group.currentIndexChanged.connect(self._list_knobs)
        self.knob.currentIndexChanged.connect(self._suggest)
        self.values.textEdited.connect(self._check)

    def refresh(self, opened: bool) -> None:
        scene, path, typed = self.workspace.scene, self.knob.currentData(), self.values.text()
        edited = self.values.isModified() and not opened
        offer_sides(self.side, scene, opened)
        self.group.offer([(label, root) for root, label in groups(scene).items()], None if opened else self._root())
        self._list_knobs()
        if edited and path == self.knob.currentData():
            self.values.setText(typed)
            self.values.setModified(True)
            self._check()

    def request(self, seed: int) -> Request:
        values = self.values.text() if self.values.isModified() else ()
        path, side = self.knob.currentData(), self.side.currentData()
        return Request(self.on_scene(Sweep, path, values, self.fights, seed, side))

    def choose_fighter(self, name: str) -> None:
        if (place := self.group.findData(f"fighters.{name}")) >= 0:
            self.group.setCurrentIndex(place)

    def _root(self) -> str:
        return str(self.group.currentData())

    def _list_knobs(self) -> None:
        self._knobs = knobs(self.workspace.scene, self._root())
        paths = [knob.path for knob in self._knobs]
        measures = (knob.path for knob in self._knobs if knob.field.unit)
        usual = next(measures, None) if self._root() == "rules" else None
        chosen = self.knob.currentData() if self.knob.currentData() in paths else usual
        self.knob.offer([(knob.label, knob.path) for knob in self._knobs], chosen)
        self._suggest()

    def _suggest(self) -> None:
        knob = self._knobs[self.knob.currentIndex()]
        numeric = knob.field.kind in (Kind.INT, Kind.NUMBER)
        suggested = ", ".join(f"{each:g}" if numeric else knob.text(each) for each in knob.suggested()[:MAX_VALUES])
        self.values.setText(suggested)
        self.values.setPlaceholderText(suggested)
        self.values.setCursorPosition(0)
        self._check()

    def _check(self) -> None:
        knob, problem = self._knobs[self.knob.currentIndex()], ""
        try:
            knob.parse(self.values.text() if self.values.isModified() else "")
        except InputError as error:
            problem = capitalised(error.cause)
        now = "" if knob.value is None else f"Now: {knob.text(knob.value)}."
        self.note.say(problem or f"{knob.field.help} {now}".strip())
        set_role(self.note, "danger" if problem else "muted")
        set_role(self.values, "danger" if problem else "")
