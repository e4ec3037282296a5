"""A form that checks itself at every key, and hands on only what is valid."""

from __future__ import annotations

import re
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.schema import Data
from simulator.validation import doubtful_dice
from simulator.wording import capitalised
from ui.forms.editors import Note, link_tabs, steps_of
from ui.forms.form import Form
from ui.widgets import column

Check = Callable[[Data], tuple[Data, list[str]]]
"""Gives the clean data and warnings of the form "key: text", or raises `InputError` with the key as its field."""


class CheckedForm(QWidget):
    """An invalid state stays in the form, with its cause beside the field, until it is corrected or reverted."""

    changed = Signal(object)
    """An edit is finished and valid. It carries the clean data."""
    drafted = Signal(object)
    """The same at every key, before the edit is finished."""
    checked = Signal()
    """`problem` may have changed."""

    def __init__(self, form: Form, check: Check, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.form, self._check = form, check
        self.data: Data = {}
        """What was last loaded or handed on."""
        self.problem = ""
        """Why what the form shows is not valid, if so."""
        self._note = Note()
        self.setLayout(column(form, self._note))
        form.edited.connect(self._edited)
        link_tabs(form)

    def load(self, data: Data) -> None:
        """Show other data, dropping any draft."""
        self.data = data
        self.form.set_value(data)
        self._run()

    def follow(self, data: Data) -> None:
        """The data has changed elsewhere. Only the keys that differ are shown anew, so typing goes on undisturbed."""
        before, self.data = self.data, data
        moved = {key: data.get(key) for key in before.keys() | data.keys() if before.get(key) != data.get(key)}
        if moved:
            self.form.set_value({key: each for key, each in (self.form.value() | moved).items() if each is not None})
            self._run()

    def show_draft(self, draft: Data) -> None:
        """Show and check other values, as if they had been typed but not finished."""
        self.form.set_value(draft)
        self._run()

    def revert(self) -> None:
        """Go back to the last valid state."""
        self.load(self.data)

    def refuse(self, error: InputError, kept: Data) -> None:
        """What `changed` carried could not be used, so `kept` still stands."""
        self.data = kept
        self._fail(error)
        self.checked.emit()

    def _edited(self, finished: bool) -> None:
        clean = self._run()
        if clean is not None:
            if not finished:
                self.drafted.emit(clean)
            elif clean != self.data:
                self.data = clean
                self.changed.emit(clean)

    def _run(self) -> Data | None:
        self.form.unflag()
        self._note.wipe()
        self.problem = ""
        clean = None
        try:
            checked, warnings = self._check(self.form.value())
            doubts = self._doubts(checked)
        except InputError as error:
            self._fail(error)
        else:
            clean = checked
            for warning in (*warnings, *doubts):
                found = re.fullmatch(r"([\w.\[\]]+): (.*)", warning, re.DOTALL)
                first = re.match(r"\w*", warning)
                self._say(*(found.groups() if found else (first[0] if first else "", warning)), role="warning")
        self.checked.emit()
        return clean

    def _doubts(self, clean: Data) -> list[str]:
        """Doubtful dice are refused when typed. Those from a file are warnings, so that the rest can be edited."""
        fields = tuple(line.field for line in self.form.rows.values())
        doubts = list(doubtful_dice(fields, clean))
        for path, question in doubts:
            if question in self.form.questions() and (path, question) not in doubtful_dice(fields, self.data):
                raise InputError(question, path)
        return [f"{path}: {question}" for path, question in doubts]

    def _fail(self, error: InputError) -> None:
        steps = steps_of(error.field)
        line = self.form.rows.get(str(steps[0])) if steps else None
        self.problem = f"{line.field.label}: {self._worded(error.cause)}" if line else self._worded(error.cause)
        self._say(error.field, error.cause, role="danger")

    def _say(self, path: str, text: str, *, role: str) -> None:
        text = self._worded(text)
        if text.partition(" ")[0].isalpha() and not text.partition(" ")[2].startswith("="):
            text = capitalised(text)
        if not self.form.flag(steps_of(path), text, role):
            self._note.add(text, role)

    def _worded(self, text: str) -> str:
        """A message with labels in place of keys such as main_hand."""
        for key, line in self.form.rows.items():
            if "_" in key:
                text = re.sub(rf'(?<![\w"]){key}(?![\w"])', line.field.label.lower(), text)
        return text
