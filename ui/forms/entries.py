"""Editors of catalogue entries: a name from the catalogue, or a table of the user's own."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.errors import InputError
from simulator.schema import Catalogue, Data, Field, Kind, whole_entry
from simulator.validation import clean_value
from simulator.wording import plain, words
from ui.forms.editors import Editor, Note, Steps
from ui.forms.form import Form
from ui.forms.inputs import Adder, Picker
from ui.forms.lists import ListEditor
from ui.forms.shelves import Shelves
from ui.widgets import Button, Label, column, row


def _options(catalogue: Catalogue, shelves: Shelves | None) -> list[tuple[str, object]]:
    own = shelves.entries(catalogue.key) if shelves else []
    return [
        *((words(name), name) for name in sorted(catalogue.load())),
        *((f"{words(entry['name'])} (yours)", entry) for entry in own),
    ]


def _as_table(catalogue: Catalogue, entry: str | Data | None) -> Data:
    """An entry as a table that stands by itself, whatever it is then renamed to."""
    known, key = catalogue.load(), catalogue.defining_key
    if entry is None:
        table = {"name": f"My {catalogue.noun}"}
    elif isinstance(entry, str):
        table = dict(known.get(entry.casefold(), {"name": entry}))
    else:
        table = {**({} if key in entry else known.get(str(entry.get("name", "")).casefold(), {})), **entry}
    for field in catalogue.fields:
        if field.key == key and field.default is not None:
            table.setdefault(key, field.default)
    if entry is None and key not in table and key in (first := next(iter(known.values()), {})):
        table[key] = first[key]  # So that a new one starts out valid.
    return table


def summary(catalogue: Catalogue, entry: str | Data) -> str:
    """What sets a valid entry apart, in a line."""
    whole, parts = whole_entry(catalogue, entry), []
    for field in catalogue.fields:
        value = whole[field.key]
        if field.key == "name" or not value or (value == field.default and field.key != catalogue.defining_key):
            continue
        if field.kind is Kind.BOOL:
            parts.append(field.label)
        elif field.kind is Kind.NAMES:
            parts.append(", ".join(value))
        elif not isinstance(value, dict | list):
            parts.append(f"{field.label} {plain(value).replace('_', ' ')} {field.unit}".strip())
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") if len(part) < 24 else part for part in parts)


class EntryEditor(Editor):
    """A drop-down, and the entry's own form under "Customise". The first change there makes it a table."""

    wide = True

    def __init__(self, field: Field, shelves: Shelves | None, optional: bool = True) -> None:
        super().__init__()
        assert field.catalogue is not None
        self._catalogue, self._shelves, self._optional = field.catalogue, shelves, optional
        self._default = field.default if optional else None
        self._value: str | Data | None = None
        self.box = Picker(name=field.label)
        self.box.activated.connect(self._picked)
        self.customise = Button("Customise", self._toggled, "flat")
        self.customise.setCheckable(True)
        self.summary = Label(role="muted", wrap=True)
        self.form: Form | None = None
        self.save = Button("Save to library", self._save)
        self._note = Note()
        self._drawer = QWidget()
        self._inside = column(self._note, row(None, self.save), spacing=5)
        self._inside.setContentsMargins(10, 2, 0, 4)
        self._drawer.setLayout(self._inside)
        self.setLayout(column(row(self.box, self.customise, spacing=4), self.summary, self._drawer, spacing=3))
        self.setFocusProxy(self.box)
        self._drawer.hide()
        self.save.setVisible(shelves is not None)
        if shelves:
            shelves.changed.connect(self._show)

    def value(self) -> Any:
        return "none" if self._value is None and self._default else self._value

    def set_value(self, value: Any) -> None:
        value = self._default if value is None else None if value == "none" else value
        if value != self._value or not self.box.options:
            self._value = value
            self._open(False)

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        if steps and self._value is not None:
            if not self.customise.isChecked():
                self._open(True)
            if self.form and self.form.flag(steps, text, role):
                return True
        return super().flag(steps, text, role)

    def unflag(self) -> None:
        super().unflag()
        self._note.wipe()
        if self.form:
            self.form.unflag()

    def _clean(self) -> str | Data | None:
        entry: str | Data | None = clean_value(Field("", Kind.ENTRY, "", catalogue=self._catalogue), self._value, "")
        return entry

    def _show(self) -> None:
        options = _options(self._catalogue, self._shelves)
        if isinstance(self._value, dict) and all(value != self._value for _, value in options):
            options.insert(0, (f"{words(str(self._value.get('name', self._catalogue.noun)))} (custom)", self._value))
        self.box.offer([("None", None), *options] if self._optional else options)
        self.box.choose(self._value)
        self.save.setEnabled(isinstance(self._value, dict))
        try:
            entry = None if self.customise.isChecked() else self._clean()
        except InputError:
            entry = None
        self.summary.say(summary(self._catalogue, entry) if entry else "")

    def _open(self, opened: bool) -> None:
        if opened:
            if self.form is None:
                keep = [self._catalogue.defining_key]
                self.form = Form(self._catalogue.fields, self._shelves, label_width=88, keep=keep)
                self.form.edited.connect(self._changed)
                self._inside.insertWidget(0, self.form)
                self._relink()
            self.form.set_value(_as_table(self._catalogue, self._value))
        self.customise.setChecked(opened)
        self._drawer.setVisible(opened)
        self._show()

    def _toggled(self) -> None:
        self._open(self.customise.isChecked())

    def _picked(self) -> None:
        chosen = self.box.chosen()
        self._value = chosen if isinstance(chosen, str | dict) else None
        self._open(self.customise.isChecked() and chosen is not None)
        self._finish()

    def _changed(self, finished: bool) -> None:
        assert self.form is not None
        self._value = self.form.value()
        self._show()
        self.edited.emit(finished)

    def _save(self) -> None:
        try:
            entry = self._clean()
        except InputError:
            entry = None
        self._note.wipe()
        if self._shelves and isinstance(entry, dict) and entry.get("name") and not self.questions():
            self._shelves.save_entry(self, self._catalogue.key, _as_table(self._catalogue, entry))
        else:
            self._note.add("To be saved, it needs a name and no errors.", "danger")


def entries_editor(field: Field, shelves: Shelves | None) -> ListEditor:
    """The editor of ENTRIES."""
    catalogue = field.catalogue
    assert catalogue is not None
    editor = ListEditor(lambda: EntryEditor(field, shelves, optional=False), False, field.length, field.default)
    editor.set_adder(_EntryAdder(catalogue, shelves, editor, field.label))
    return editor


class _EntryAdder(Adder):
    def __init__(self, catalogue: Catalogue, shelves: Shelves | None, editor: ListEditor, label: str) -> None:
        super().__init__("Add", self._append)
        self._catalogue, self._shelves, self._editor = catalogue, shelves, editor
        self._new = _as_table(catalogue, None)
        self.setAccessibleName(f"Add to {label}")
        self._fill()
        if shelves:
            shelves.changed.connect(self._fill)

    def _fill(self) -> None:
        self.offer([*_options(self._catalogue, self._shelves), (f"New {self._catalogue.noun}…", self._new)])

    def _append(self, entry: object) -> None:
        self._editor.add(entry)
        if entry is self._new and self._editor.items and isinstance(last := self._editor.items[-1].editor, EntryEditor):
            if not last.customise.isChecked():
                last.customise.click()
            if last.form:
                last.form.setFocus()
                if isinstance(name := last.focusWidget(), QLineEdit):
                    name.selectAll()
