"""Asks for a seed."""

from __future__ import annotations

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from ui.widgets import Label, column


class SeedDialog(QDialog):
    """A text field, since the seed of a fight from a batch is too large for a spin box."""

    def __init__(self, seed: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Restart with a seed")
        self.field = QLineEdit(str(seed))
        self.field.setAccessibleName("Seed")
        self.field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{1,30}"), self))
        self.field.selectAll()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self._restart = buttons.addButton("Restart", QDialogButtonBox.ButtonRole.AcceptRole)
        self._restart.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.field.textChanged.connect(self._check)
        note = Label("The same seed and the same decisions give the same fight.", "muted")
        self.setLayout(column(Label("Seed, a whole number"), self.field, note, buttons, spacing=8, margin=16))

    @property
    def seed(self) -> int:
        """The number typed."""
        return int(self.field.text())

    def _check(self) -> None:
        self._restart.setEnabled(self.field.hasAcceptableInput())
