"""Run the scene many times."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox

from simulator.analysis import Result, Run
from ui.analyse.forms.base import Form, Request, offer_sides
from ui.analyse.parts import Choice, Link, labelled
from ui.widgets import Label, row, tip
from ui.workspace import Workspace


class RunForm(Form):
    """A side, and a count or a precision."""

    key = "run"
    question = "Will the party survive?"
    promise = (
        "Bots play this scene many times. You get how often each side wins or is wiped out, who goes down, how long "
        "it takes and which rules mattered, and the board shows where fighters fall.\n\n"
        "Click any number to watch such a fight, and take over at any turn."
    )
    verb = "Run the scene"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._count = self.fights
        self.side = Choice("Side")
        self.precise = QCheckBox("Run until within")
        self.precise.setToolTip(tip("In place of a count: stop once each side's win rate is known this well"))
        self.precise.toggled.connect(self._toggle)
        self.precision = QDoubleSpinBox(prefix="±", suffix="%", decimals=1, minimum=0.1, maximum=20, singleStep=0.5)
        self.precision.setValue(1)
        self.precision.setAccessibleName("Precision")
        self.precision.setEnabled(False)
        self.body.addLayout(labelled("Party", self.side))
        self.body.addLayout(row(self.precise, None, self.precision))
        self.body.addWidget(Label("Bots play every fighter, each by its plan from Set up.", "muted", True))

    def refresh(self, opened: bool) -> None:
        offer_sides(self.side, self.workspace.scene, opened)

    def request(self, seed: int) -> Request:
        precision = round(self.precision.value() / 100, 6) if self.precise.isChecked() else None
        return Request(self.on_scene(Run, self.fights, seed, self.side.currentData(), precision))

    def deeds(self, result: Result, request: Request) -> list[Link]:
        return [("Try the other rulings", partial(self.rulings_requested.emit, self.key))]

    def _toggle(self, precise: bool) -> None:
        self.precision.setEnabled(precise)
        self._count, self.fights = (self.fights, None) if precise else (self._count, self._count)
        self.changed.emit()
