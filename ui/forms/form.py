"""A form for any declared fields."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from simulator.schema import Data, Field, Kind
from ui.forms import editors
from ui.forms.editors import Editor, Note, Steps
from ui.forms.lists import ListEditor
from ui.forms.names import NamesEditor, ScoresEditor
from ui.widgets import Button, Label, column, row, tip

if TYPE_CHECKING:
    from ui.forms.shelves import Shelves

_SIMPLE: dict[Kind, Any] = {
    Kind.INT: editors.NumberEditor,
    Kind.NUMBER: editors.NumberEditor,
    Kind.BOOL: editors.BoolEditor,
    Kind.TEXT: editors.TextEditor,
    Kind.DICE: editors.DiceEditor,
    Kind.CHOICE: editors.ChoiceEditor,
    Kind.INTS: editors.IntsEditor,
    Kind.NAMES: NamesEditor,
    Kind.SCORES: ScoresEditor,
}


def make_editor(field: Field, shelves: Shelves | None = None) -> Editor:
    """The editor for a field's kind. `shelves` adds the personal library to catalogues."""
    from ui.forms.entries import EntryEditor, entries_editor  # An entry holds a form in turn.

    if field.kind is Kind.ENTRY:
        return EntryEditor(field, shelves)
    if field.kind is Kind.ENTRIES:
        return entries_editor(field, shelves)
    if field.kind is Kind.TABLE:
        numbers = all(each.kind in (Kind.INT, Kind.NUMBER) for each in field.fields)
        return editors.NumbersEditor(field) if numbers else Form(field.fields, shelves)
    if field.kind is Kind.TABLES:
        rows = ListEditor(lambda: Form(field.fields, shelves, label_width=52), True, field.length, field.default)
        rows.set_adder(Button("Add a row", lambda: rows.add({})))
        return rows
    editor: Editor = _SIMPLE[field.kind](field)
    return editor


class Row(QWidget):
    """A field's label, its editor, and the messages about it."""

    def __init__(self, field: Field, editor: Editor, label_width: int, explain: bool = False) -> None:
        super().__init__()
        self.field, self.editor, self.note = field, editor, Note()
        self.setToolTip("" if explain else tip(field.help))
        self.body: QVBoxLayout = column(spacing=3)
        self.setLayout(self.body)
        self.label: Label | None = None
        if editor.labelled:
            self.body.addWidget(editor)
        elif editor.wide:
            self.body.addSpacing(3)
            self.body.addWidget(Label(field.label, "strong" if label_width > 90 else "", True))
            self.body.addWidget(editor)
        else:
            self.label = label = Label(field.label, wrap=True)
            label.setFixedWidth(label_width)
            label.setMinimumHeight(
                self.fontMetrics().height() + (14 if isinstance(editor, editors.NumberEditor) else 10)
            )
            line = row()
            line.addWidget(label, 0, Qt.AlignmentFlag.AlignTop)
            line.addWidget(editor, 1)
            self.body.addLayout(line)
        self.body.addWidget(self.note)
        self.help = Label(field.help, "muted", True, self)
        self.body.addWidget(self.help)
        self.help.setVisible(explain and bool(field.help))


class Form(Editor):
    """Edits a table. Keys that it has no field for, and those that the user has not touched, stay as they are.

    `special` replaces the editors of some keys. Keys in `keep` are written even when they hold nothing.
    """

    wide = True

    def __init__(
        self,
        fields: tuple[Field, ...],
        shelves: Shelves | None = None,
        special: Mapping[str, Editor] | None = None,
        label_width: int = 104,
        keep: Collection[str] = (),
        explain: bool = False,
    ) -> None:
        super().__init__()
        self._data: Data = {}
        self._keep = keep
        self.rows: dict[str, Row] = {}
        self.body = column(spacing=12 if explain else 5)
        self.setLayout(self.body)
        for field in fields:
            editor = (special or {}).get(field.key) or make_editor(field, shelves)
            self.rows[field.key] = Row(field, editor, label_width, explain)
            self.body.addWidget(self.rows[field.key])
            editor.set_value(None)
            editor.edited.connect(partial(self._edited, field.key))
        if fields:
            self.setFocusProxy(self.editor(fields[0].key))

    def editor(self, key: str) -> Editor:
        """The editor of a key."""
        return self.rows[key].editor

    def value(self) -> Any:
        return dict(self._data)

    def set_value(self, value: Any) -> None:
        data = dict(value or {})
        for key in self.rows:
            if data.get(key) != self._data.get(key):
                self.editor(key).set_value(data.get(key))
        self._data = data

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        line = self.rows.get(str(steps[0])) if steps else None
        if line is not None and not line.editor.flag(steps[1:], text, role):
            line.note.add(text, role)
        return line is not None

    def unflag(self) -> None:
        for line in self.rows.values():
            line.note.wipe()
            line.editor.unflag()

    def _edited(self, key: str, finished: bool) -> None:
        value, default = self.editor(key).value(), self.rows[key].field.default
        if key in self._keep:
            self._data[key] = default if value is None else value
        elif value in (None, {}) or (not value and not default and (default is not None or value == [])):
            self._data.pop(key, None)
        else:
            self._data[key] = value
        self.edited.emit(finished)
