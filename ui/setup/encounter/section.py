"""What the lists of groups, areas and goals share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.schema import Data
from simulator.validation import shown
from ui.forms import CheckedForm
from ui.forms.editors import ChoiceEditor, link_tabs
from ui.forms.form import Form
from ui.models.rows import Line
from ui.setup.panels.page import apply_form
from ui.setup.panels.rows import RowsView
from ui.setup.scene_editor import SceneEditor
from ui.widgets import IconButton, Label, column, row

_MOST_ROWS = 5


def offer(editor: ChoiceEditor, names: Iterable[str], nothing: str = "") -> None:
    """Let a choice be among names, after a wording of none if there is one."""
    editor.box.offer([*([(nothing, None)] if nothing else []), *((name, name) for name in names)])


class ListSection(QWidget):
    """One of the scene's lists, and a form for the item that the editor has chosen in it."""

    key: ClassVar[str]
    noun: ClassVar[str]
    about: ClassVar[str]
    """It shows while the list is empty."""

    def __init__(self, scene_editor: SceneEditor, adder: QWidget, form: Form) -> None:
        super().__init__()
        self.scene_editor, self.adder = scene_editor, adder
        self._shown, self._following = -1, False
        self.list, self.form = RowsView(self.key.capitalize()), CheckedForm(form, self._examine)
        self.remove = IconButton("trash", f"Remove this {self.noun}", self._remove)
        self._about, self._details = Label(self.about, "muted", True), QWidget()
        self.details = column(self.form)
        self._details.setLayout(self.details)
        top = row(adder, self.remove)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._about, self.list, self._details))
        self.list.selection_changed.connect(self._picked)
        self.list.clicked.connect(self._picked)
        self.form.changed.connect(self._edited)

    @property
    def place(self) -> int:
        """That of the chosen item, or -1."""
        return self.scene_editor.places[self.key]

    @property
    def item(self) -> Data:
        """The chosen item."""
        return dict(self.scene_editor.document[self.key][self.place])

    def lines(self) -> list[Line]:
        """A row for each item."""
        raise NotImplementedError

    def values(self) -> Data:
        """What the form shows of the chosen item, once its choices are on offer."""
        raise NotImplementedError

    def cleaned(self, draft: Data) -> Data:
        """What the form hands on; it raises `InputError` if that is wrong."""
        raise NotImplementedError

    def edited(self, values: Data) -> Data:
        """The scene with the chosen item changed."""
        raise NotImplementedError

    def removed(self) -> Data:
        """The scene without the chosen item."""
        raise NotImplementedError

    def picked(self) -> None:
        """The user has chosen an item in the list."""

    def refresh(self) -> None:
        """Follow the scene editor."""
        lines, place = self.lines(), self.place
        self._following = True
        self.list.rows.show_lines(lines)
        self.list.setCurrentIndex(self.list.rows.index(place))
        self._following = False
        self.list.setFixedHeight(min(len(lines), _MOST_ROWS) * max(self.list.sizeHintForRow(0), 0) + 4)
        for widget in (self.list, self._details, self.remove):
            widget.setVisible(bool(lines))
        self._about.setVisible(not lines)
        if lines:
            (self.form.follow if place == self._shown else self.form.load)(self.values())
        elif self.form.problem:
            self.form.revert()
        if self._shown < 0:
            link_tabs(self)
        self._shown = place

    def _examine(self, draft: Data) -> tuple[Data, list[str]]:
        if self.place < 0:
            return draft, []
        values = self.cleaned(draft)
        for place, other in enumerate(self.scene_editor.document[self.key] if "name" in values else ()):
            if place != self.place and other["name"].casefold() == values["name"].casefold():
                raise InputError(f"another {self.noun} is called {shown(other['name'])}", "name")
        return values, []

    def _name(self) -> str:
        return str(self.item.get("name", f"a {self.noun}"))

    def _picked(self) -> None:
        if not self._following and (place := self.list.currentIndex().row()) >= 0:
            self.scene_editor.choose(self.key, place)
            self.picked()

    def _edited(self, values: Data) -> None:
        if self.place >= 0:
            text = f"Edit {self._name()}"
            apply_form(self.form, self.values(), lambda: self.scene_editor.take(text, self.edited(values)))

    def _remove(self) -> None:
        self.scene_editor.edit(f"Remove {self._name()}", self.removed)
