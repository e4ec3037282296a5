"""A dialog around a form."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from simulator.errors import InputError
from simulator.schema import Data, Field
from simulator.validation import clean
from ui.forms import CheckedForm
from ui.forms.editors import Editor
from ui.forms.form import Form
from ui.widgets import Label, column, set_role


class FormDialog(QDialog):
    """It can be accepted only while the form is valid, and stays open, saying why, if `carry_out` is refused."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        fields: tuple[Field, ...],
        special: Mapping[str, Editor] | None = None,
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fields = fields
        self.form = CheckedForm(Form(fields, special=special, label_width=112), self.check)
        self.form.setMinimumWidth(330)
        self.note = Label(role="muted", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.ok = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        set_role(self.ok, "primary")
        self.body = column(self.form, self.note, None, self.buttons, spacing=10)
        self.whole = column(self.body, margin=16)
        self.setLayout(self.whole)
        self.buttons.accepted.connect(self._confirm)
        self.buttons.rejected.connect(self.reject)
        self.form.checked.connect(self._checked)

    def start(self, data: Data) -> None:
        """Fill the form in, ready to be typed over."""
        self.form.load(data)
        self.form.form.setFocus()
        if isinstance(box := self.focusWidget(), QLineEdit):
            box.selectAll()

    def check(self, draft: Data) -> tuple[Data, list[str]]:
        """As for `CheckedForm`."""
        return clean(self._fields, draft), []

    def describe(self, data: Data) -> str:
        """What accepting would do."""
        return ""

    def carry_out(self, data: Data) -> bool:
        """Do it. False keeps the dialog open."""
        raise NotImplementedError

    def _data(self) -> Data:
        return self.check(self.form.form.value())[0]

    def _checked(self) -> None:
        self.ok.setEnabled(not self.form.problem)
        set_role(self.note, "muted")
        self.note.say("" if self.form.problem else self.describe(self._data()))
        self._grow()

    def _grow(self) -> None:
        """A window does not make room for wrapped text by itself."""
        if self.isVisible():
            self.whole.activate()
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _confirm(self) -> None:
        try:
            if self.carry_out(self._data()):
                self.accept()
        except InputError as error:
            set_role(self.note, "danger")
            self.note.say(f"Not done: {error.cause}.")
            self._grow()
