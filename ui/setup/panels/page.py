"""What the tabs right of the board share."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.schema import Data
from ui.forms import CheckedForm
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Label, row

WIDTH = 356


class Page(QWidget):
    """A tab that follows the scene editor only while it is on show."""

    form: CheckedForm

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__()
        self.scene_editor = scene_editor
        scene_editor.changed.connect(self._changed)
        scene_editor.workspace.opened.connect(self._opened)

    def refresh(self) -> None:
        """Show the scene editor's scene and selection."""
        raise NotImplementedError

    def focus_form(self) -> None:
        """Put the keyboard in the first field."""
        self.form.form.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _changed(self) -> None:
        if self.isVisible():
            self.refresh()

    def _opened(self) -> None:
        for form in self.findChildren(CheckedForm):
            if form.problem:
                form.revert()


def apply_form(form: CheckedForm, before: Data, edit: Callable[[], object]) -> None:
    """Carry out what a form handed on. If the scene refuses it, the form shows why."""
    try:
        edit()
    except InputError as error:
        form.refuse(InputError(error.cause), before)


class ProblemBar(QWidget):
    """Says that a form holds something that the scene has not taken, wherever the form is scrolled to."""

    def __init__(self) -> None:
        super().__init__()
        self._form: CheckedForm | None = None
        self.label = Label(role="danger", wrap=True)
        self.revert = Button("Revert", self._revert)
        layout = row(self.label, self.revert)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 6, 12, 6)
        self.setLayout(layout)
        self.hide()

    def watch(self, form: CheckedForm) -> None:
        """Report on this form from now on."""
        if form is not self._form:
            self._form = form
            form.checked.connect(self._show)
        self._show()

    def _revert(self) -> None:
        if self._form is not None:
            self._form.revert()

    def _show(self) -> None:
        problem = self._form.problem if self._form else ""
        self.label.setText(f"Not applied. {problem}")
        self.setVisible(bool(problem))
