"""Editors of NAMES and SCORES."""

from __future__ import annotations

from functools import partial
from typing import Any

import attrs
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QLayoutItem, QWidget

from simulator.errors import InputError
from simulator.schema import Field, Kind
from simulator.validation import clean_value
from simulator.wording import words
from ui.forms.editors import BoxesEditor, Editor
from ui.forms.inputs import Adder, NumberBox
from ui.widgets import Button, ElidedLabel, IconButton, clear_layout, column, row, tip

_GAP = 4


class _Flow(QLayout):
    """Lays widgets out like words in a paragraph."""

    def __init__(self) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(40, self.heightForWidth(10_000))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, box in zip(self._items, self._boxes(rect.width()), strict=True):
            item.setGeometry(box.translated(rect.topLeft()))

    def _boxes(self, width: int) -> list[QRect]:
        sizes = [item.sizeHint() for item in self._items]
        height = max((size.height() for size in sizes), default=0)
        boxes, x, y = [], 0, 0
        for size in sizes:
            if x and x + size.width() > width:
                x, y = 0, y + height + _GAP
            boxes.append(QRect(x, y, min(size.width(), width), height))
            x += size.width() + _GAP
        return boxes


def _spelled(field: Field, name: object) -> str:
    try:
        return str(clean_value(attrs.evolve(field, kind=Kind.CHOICE), name, ""))
    except InputError:
        return str(name)


class NamesEditor(Editor):
    """A chip for each name, which a click removes."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self._field = field
        self._names: list[str] = []
        self.chips: list[Button] = []
        self.adder = Adder("Add", self._add, field.open)
        self.adder.setAccessibleName(f"Add to {field.label}")
        self._flow = _Flow()
        self._flow.setContentsMargins(0, 0, 0, 0)
        self._holder = QWidget()
        self._holder.setLayout(self._flow)
        self.setLayout(column(self._holder, self.adder, spacing=_GAP))

    def value(self) -> Any:
        return list(self._names)

    def set_value(self, value: Any) -> None:
        field = self._field
        self._names = list((field.default if value is None else value) or ())
        grown = len(self.chips) < len(self._names)
        while len(self.chips) < len(self._names):
            self.chips.append(Button("", partial(self._remove, len(self.chips)), "chip"))
            self.chips[-1].setCheckable(True)
            self._flow.addWidget(self.chips[-1])
        for n, chip in enumerate(self.chips):
            chip.setVisible(n < len(self._names))
            if n < len(self._names):
                chip.setText(f"{words(self._names[n])}  ×".replace("&", "&&"))
                chip.setToolTip(tip(f"Remove {self._names[n]}"))
                chip.setChecked(True)
        self._holder.setVisible(bool(self._names))
        self.adder.offer((words(name), name) for name in field.choices if name not in self._names)
        self.adder.setEnabled(not field.length or len(self._names) < field.length)
        if grown:
            self._relink()

    def _add(self, name: object) -> None:
        if (spelled := _spelled(self._field, name)) not in self._names:
            self.set_value([*self._names, spelled])
            self._finish()

    def _remove(self, place: int) -> None:
        focused = self.chips[place].hasFocus()
        self.set_value(self._names[:place] + self._names[place + 1 :])
        if focused:
            self.adder.setFocus()
        self._finish()


class ScoresEditor(BoxesEditor):
    """A number for each name, two to a line."""

    wide = True

    def __init__(self, field: Field) -> None:
        super().__init__()
        self._field = field
        self.boxes: dict[str, NumberBox] = {}
        self.adder = Adder("Add", self._add, field.open)
        self.adder.setAccessibleName(f"Add to {field.label}")
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        for place in (0, 1):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(self._grid, self.adder, spacing=_GAP))

    def value(self) -> Any:
        return {name: "" if (score := box.number()) is None else score for name, box in self.boxes.items()}

    def set_value(self, value: Any) -> None:
        scores = value or {}
        if list(scores) != list(self.boxes):
            clear_layout(self._grid)
            self.boxes = {}
            for n, name in enumerate(scores):
                self._grid.addWidget(self._line(name), n // 2, n % 2)
            self._relink()
        for name, box in self.boxes.items():
            box.put(scores[name])
        self.adder.offer((words(name), name) for name in self._field.choices if name not in scores)

    def _line(self, name: str) -> QWidget:
        box = self.boxes[name] = NumberBox(attrs.evolve(self._field, kind=Kind.INT, label=words(name)), hint=" ")
        box.setFixedWidth(box.minimumSizeHint().width())
        box.typing.edited.connect(self.edited)
        layout = row(spacing=1)
        layout.addWidget(ElidedLabel(words(name), "muted"), 1)
        layout.addWidget(box)
        layout.addWidget(IconButton("close", f"Remove {name}", partial(self._remove, name)))
        line = QWidget()
        line.setLayout(layout)
        return line

    def _add(self, name: object) -> None:
        name, field = _spelled(self._field, name), self._field
        if name not in self.boxes:
            self.set_value({**self.value(), name: int(field.low) if field.default is None else field.default})
            self._finish()
        if box := self.boxes.get(name):
            box.setFocus()
            box.selectAll()

    def _remove(self, name: str) -> None:
        if self.isAncestorOf(self.focusWidget() or self.window()):
            self.adder.setFocus()
        self.set_value({key: score for key, score in self.value().items() if key != name})
        self._finish()
