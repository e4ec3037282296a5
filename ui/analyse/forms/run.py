"""Run the scene many times."""

from __future__ import annotations

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from simulator.analysis import Result
from simulator.analysis.questions import Question
from ui.analyse.forms.base import Form
from ui.analyse.parts import Choice, Link, labelled
from ui.widgets import row, tip
from ui.workspace import Workspace


class RunForm(Form):
    """A count or a precision, and in a scene with groups, which of them to face."""

    own_fields = ("precision", "group")

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self.group, self._against = Choice("Against"), QWidget()
        self._against.setLayout(labelled("Against", self.group))
        self.precise = QCheckBox("Run until within")
        self.precise.setToolTip(tip("In place of a count: stop once each side's win rate is known this well"))
        self.precision = QDoubleSpinBox(prefix="±", suffix="%", decimals=1, minimum=0.1, maximum=20, singleStep=0.5)
        self.precision.setValue(1)
        self.precision.setAccessibleName("Precision")
        self.body.addWidget(self._against)
        self.body.addLayout(row(self.precise, None, self.precision))
        self.group.currentIndexChanged.connect(lambda: self.set(group=self.group.currentData() or None))
        self.precise.toggled.connect(self._set_precision)
        self.precision.valueChanged.connect(self._set_precision)

    def refresh(self) -> None:
        precision, group = self.values.get("precision"), self.values.get("group", "")
        names = dict.fromkeys([*(each["name"] for each in self.workspace.scene.document.get("groups", ())), group])
        self.group.offer([("The whole scene", ""), *((name, name) for name in names if name)], group)
        self._against.setVisible(any(names))
        self.precise.setChecked(bool(precision))
        self.precision.setEnabled(bool(precision))
        if precision and precision != round(self.precision.value() / 100, 6):
            self.precision.setValue(100 * precision)

    def counts_fights(self) -> bool:
        return "precision" not in self.values

    def deeds(self, result: Result) -> list[Link]:
        return [("Try the other rulings", self.rulings_requested.emit)]

    def _set_precision(self) -> None:
        self.set(precision=round(self.precision.value() / 100, 6) if self.precise.isChecked() else None)
