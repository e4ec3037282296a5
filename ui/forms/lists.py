"""A list whose items each have an editor, and can be added, removed and reordered."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ui.forms.editors import Editor, Note, Steps
from ui.widgets import Card, IconButton, Label, column, row


class Item(Card):
    """One item, with its buttons."""

    def __init__(self, owner: ListEditor, place: int, editor: Editor, ordered: bool) -> None:
        super().__init__()
        self.editor, self.note = editor, Note()
        self.remove = IconButton("close", f"Remove item {place + 1}", partial(owner.remove, place))
        self.up = IconButton("up", f"Move item {place + 1} up", partial(owner.swap, place, place - 1), self)
        self.down = IconButton("down", f"Move item {place + 1} down", partial(owner.swap, place, place + 1), self)
        if ordered:
            self.body.setContentsMargins(6, 2, 6, 6)
            self.body.setSpacing(1)
            self.body.addLayout(row(Label(str(place + 1), "faded"), None, self.up, self.down, self.remove, spacing=0))
            self.body.addWidget(editor)
        else:
            self.up.hide()
            self.down.hide()
            self.body.setContentsMargins(7, 5, 3, 5)
            line = row(spacing=5)
            line.addWidget(editor, 1)
            line.addWidget(self.remove, 0, Qt.AlignmentFlag.AlignTop)
            self.body.addLayout(line)
        self.body.addWidget(self.note)


class ListEditor(Editor):
    """Its widgets stay in place while values move between them, so the focus is never lost."""

    wide = True

    def __init__(self, make: Callable[[], Editor], ordered: bool, most: int = 0, default: Any = None) -> None:
        super().__init__()
        self._make, self._ordered, self._most, self._default = make, ordered, most, default
        self._pool: list[Item] = []
        self._count = 0
        self._list = column(spacing=4)
        self._outer = column(self._list, spacing=4)
        self.adder = QWidget()
        self.setLayout(self._outer)

    @property
    def items(self) -> list[Item]:
        """The items on show."""
        return self._pool[: self._count]

    def set_adder(self, adder: QWidget) -> None:
        """Put the widget that calls `add` under the list."""
        self.adder = adder
        self._outer.addWidget(adder)

    def value(self) -> Any:
        return [item.editor.value() for item in self.items]

    def set_value(self, value: Any) -> None:
        values = list((self._default if value is None else value) or ())
        grown = len(self._pool) < len(values)
        while len(self._pool) < len(values):
            item = Item(self, len(self._pool), self._make(), self._ordered)
            item.editor.edited.connect(self.edited)
            self._pool.append(item)
            self._list.addWidget(item)
        self._count = len(values)
        self.adder.setEnabled(not self._most or self._count < self._most)
        for n, item in enumerate(self._pool):
            item.setVisible(n < self._count)
            if n < self._count:
                item.editor.set_value(values[n])
                item.up.setEnabled(n > 0)
                item.down.setEnabled(n < self._count - 1)
        if grown:
            self._relink()

    def add(self, value: object) -> None:
        """Append an item, as the user's edit."""
        self.set_value([*self.value(), value])
        if self._ordered:
            self.items[-1].editor.setFocus()
        self._finish()

    def remove(self, place: int) -> None:
        """Remove an item, as the user's edit."""
        values, focused = self.value(), self.items[place].remove.hasFocus()
        self.set_value(values[:place] + values[place + 1 :])
        if focused and place == self._count:
            self.adder.setFocus()
        self._finish()

    def swap(self, place: int, other: int) -> None:
        """Move an item one place, as the user's edit. The focus goes with it."""
        values, was, now = self.value(), self.items[place], self.items[other]
        focused = was.up.hasFocus() or was.down.hasFocus()
        values[place], values[other] = values[other], values[place]
        self.set_value(values)
        if focused:
            (now.up if (other < place and other > 0) or not now.down.isEnabled() else now.down).setFocus()
        self._finish()

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        if not steps or not isinstance(steps[0], int) or not 0 <= steps[0] < self._count:
            return False
        item = self.items[steps[0]]
        if not item.editor.flag(steps[1:], text, role):
            item.note.add(text, role)
        return True

    def unflag(self) -> None:
        for item in self._pool:
            item.note.wipe()
            item.editor.unflag()
