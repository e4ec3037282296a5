"""The editors of single values, and what all editors share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import attrs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPlainTextEdit, QWidget

from simulator import dice
from simulator.errors import InputError
from simulator.schema import Field, Kind
from simulator.wording import capitalised, plain, words
from ui.forms.inputs import NumberBox, Picker, TextBox, Typing
from ui.widgets import ElidedLabel, Label, column, literal, row, set_role, tip

Steps = Sequence[str | int]


def steps_of(path: str) -> list[str | int]:
    """The keys and list places in an error's field: "ready[2].damage" is ready, 1, damage."""
    return [int(number) - 1 if number else key for number, key in re.findall(r"\[(\d+)\]|([^.\[\]]+)", path)]


def link_tabs(holder: QWidget) -> None:
    """Make Tab go through `holder` as it is laid out, after widgets were added to it."""

    def stops(widget: QWidget) -> Iterable[QWidget]:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif (layout := widget.layout()) is not None:
            waiting = [layout.itemAt(n) for n in range(layout.count())]
            while waiting:
                if (item := waiting.pop(0)) is None:
                    continue
                if (child := item.widget()) is not None:
                    yield from stops(child)
                elif (inner := item.layout()) is not None:
                    waiting[:0] = [inner.itemAt(n) for n in range(inner.count())]

    if not (order := list(stops(holder))):
        return
    # New widgets join the end of the window's chain, so start from the one that comes first in it.
    anchor, inside = holder.window().nextInFocusChain(), set(order)
    while anchor is not None and anchor not in inside and anchor is not holder.window():
        anchor = anchor.nextInFocusChain()
    if anchor is not None and anchor in inside and anchor is not order[0]:
        order.insert(0, anchor)
    for first, second in pairwise(order):
        QWidget.setTabOrder(first, second)


class Note(Label):
    """Errors and warnings under a field."""

    def __init__(self) -> None:
        super().__init__(wrap=True)
        self.hide()

    def add(self, text: str, role: str) -> None:
        """Add a line. An error's colour wins over a warning's."""
        if role == "danger" or not self.text():
            set_role(self, role)
        self.say("\n".join(filter(None, (self.text(), text))))

    def wipe(self) -> None:
        """Remove every line."""
        if self.text():
            self.say("")


class Editor(QWidget):
    """Edits one value as plain data, which need not be valid. None stands for a key that is left out."""

    edited = Signal(bool)
    """The user has changed the value: True if that is finished, False in the middle of typing."""
    wide = False
    """It needs the whole width, so its label goes above it."""
    labelled = False
    """It shows its own label."""

    def value(self) -> Any:
        """What it holds."""
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        """Show a value, without a signal."""
        raise NotImplementedError

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        """Mark the part that `steps` lead to; whether the message was shown too."""
        if role == "danger" and (box := self.focusProxy()) is not None:
            set_role(box, role)
        return False

    def questions(self) -> set[str]:
        """The questions about dice that the user has typed anywhere inside it."""
        return {each.question for each in self.findChildren(DiceEditor) if each.question}

    def unflag(self) -> None:
        """Remove all marks and messages."""
        if (box := self.focusProxy()) is not None and box.property("role") == "danger":
            set_role(box, "")

    def _finish(self) -> None:
        self.edited.emit(True)

    def _hold(self, box: QWidget, field: Field, *beside: QWidget | None) -> None:
        box.setAccessibleName(field.label)
        box.setAccessibleDescription(field.help)
        self.setLayout(row(box, *beside))
        self.setFocusProxy(box)

    def _relink(self) -> None:
        top: QWidget = self
        above = self.parentWidget()
        while above is not None:
            top = above if isinstance(above, Editor) else top
            above = above.parentWidget()
        link_tabs(top)


class TextEditor(Editor):
    """TEXT."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.box = TextBox(plain(field.default))
        self.box.typing.edited.connect(self.edited)
        self._hold(self.box, field)

    def value(self) -> Any:
        return self.box.text().strip() or None

    def set_value(self, value: Any) -> None:
        self.box.put(plain(value))


class DiceEditor(Editor):
    """DICE, with how they were read in words."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.box, self.reading = TextBox(plain(field.default)), Label(role="detail", wrap=True)
        self.box.setAccessibleName(field.label)
        self.box.setAccessibleDescription(field.help)
        self.setLayout(column(self.box, self.reading, spacing=2))
        self.setFocusProxy(self.box)
        self._default = field.default
        self.question = ""
        """What there is to ask about the text, if the user has typed it here."""
        self.box.typing.edited.connect(self._typed)

    def value(self) -> Any:
        text = self.box.text().strip()
        return int(text) if re.fullmatch("[0-9]{1,9}", text) else text or None

    def set_value(self, value: Any) -> None:
        self.box.put(plain(self._default if value is None else value))
        self.question = ""
        self.reading.say(_reading(self.box.text()))

    def _typed(self, finished: bool) -> None:
        self.question = dice.ambiguity(self.box.text())
        self.reading.say(_reading(self.box.text()))
        self.edited.emit(finished)


def _reading(text: str) -> str:
    """Nothing for a bare number, nor for dice about which the form has an error or a question to show."""
    try:
        parsed = dice.parse(text)
    except InputError:
        return ""
    if parsed.too_wide or text.strip().isdecimal() or dice.ambiguity(text):
        return ""
    mean = f"; mean {round(parsed.mean(), 2):.12g}".replace("-", "−") if parsed.first_sides else ""
    phrase = parsed.words()
    return f"{capitalised(phrase)}{mean}."


class ParagraphEditor(Editor):
    """TEXT of several lines."""

    wide = True

    def __init__(self, field: Field, lines: int = 5) -> None:
        super().__init__()
        self.box = QPlainTextEdit()
        self.box.setTabChangesFocus(True)
        self.box.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 16)
        self._typing = Typing(self.box, enter=False)
        self._typing.edited.connect(self.edited)
        self.box.textChanged.connect(self._typing.note)
        self._hold(self.box, field)

    def value(self) -> Any:
        return self.box.toPlainText().strip() or None

    def set_value(self, value: Any) -> None:
        self._typing.forget()
        self.box.blockSignals(True)
        self.box.setPlainText(plain(value))
        self.box.blockSignals(False)


class NumberEditor(Editor):
    """INT and NUMBER."""

    def __init__(self, field: Field, step: float = 0) -> None:
        super().__init__()
        self.box = NumberBox(field, step or (0.5 if field.kind is Kind.NUMBER and field.high <= 20 else 1))
        self.box.typing.edited.connect(self.edited)
        self._hold(self.box, field, *([Label(field.unit, "muted")] if field.unit else []), None)

    def value(self) -> Any:
        return self.box.number()

    def set_value(self, value: Any) -> None:
        self.box.put(self.box.field.default if value is None else value)


class BoolEditor(Editor):
    """BOOL."""

    labelled = True

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.box = QCheckBox(literal(field.label))
        self._default = bool(field.default)
        self.box.clicked.connect(self._finish)
        self._hold(self.box, field, None)

    def value(self) -> Any:
        return self.box.isChecked()

    def set_value(self, value: Any) -> None:
        self.box.setChecked(self._default if value is None else bool(value))


class ChoiceEditor(Editor):
    """CHOICE. An open one can be typed in too."""

    def __init__(self, field: Field, options: Iterable[tuple[str, object]] | None = None) -> None:
        super().__init__()
        if options is None:
            unset = [("Not set", None)] if field.default is None and not (field.required or field.open) else []
            options = [*unset, *((name if field.open else words(name) or "None", name) for name in field.choices)]
        self.box = Picker(options, editable=field.open)
        self._default = field.default
        self._typing = Typing(self.box)
        self._typing.edited.connect(self.edited)
        if line := self.box.lineEdit():
            line.textEdited.connect(self._typing.note)
        self.box.activated.connect(self._picked)
        self._hold(self.box, field)

    def _picked(self) -> None:
        self._typing.forget()
        self._finish()

    def value(self) -> Any:
        return (self.box.currentText().strip() or None) if self.box.isEditable() else self.box.chosen()

    def set_value(self, value: Any) -> None:
        value = self._default if value is None else value
        self._typing.forget()
        self.box.choose(value)
        if line := self.box.lineEdit():
            line.setText(plain(value))
            line.setCursorPosition(0)


class IntsEditor(Editor):
    """INTS: a box for each if there is a fixed number of them, or else a list with commas."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self._default = field.default
        one = attrs.evolve(field, kind=Kind.INT, default=None)
        self.boxes = [NumberBox(one, hint=" ") for _ in range(field.length)]
        self.line = None if self.boxes else TextBox("1, 2, 3")
        self.wide = field.length > 2
        parts: list[NumberBox | TextBox] = [self.line] if self.line else [*self.boxes]
        for n, box in enumerate(parts, 1):
            box.setAccessibleName(f"{field.label} {n}")
            box.typing.edited.connect(self.edited)
        self.setLayout(row(*parts, *([None] if self.boxes else [])))

    def value(self) -> Any:
        if self.line:
            return self.line.text().replace(",", " ").replace(";", " ").split()
        return ["" if (number := box.number()) is None else number for box in self.boxes]

    def set_value(self, value: Any) -> None:
        numbers = list((self._default if value is None else value) or ())
        if self.line:
            self.line.put(", ".join(map(plain, numbers)))
        for n, box in enumerate(self.boxes):
            box.put(numbers[n] if n < len(numbers) else None)


class BoxesEditor(Editor):
    """Numbers by key. It outlines the box of one that is wrong."""

    boxes: dict[str, NumberBox]

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        if role == "danger" and steps and steps[0] in self.boxes:
            set_role(self.boxes[str(steps[0])], role)
        return False

    def unflag(self) -> None:
        for box in self.boxes.values():
            if box.property("role"):
                set_role(box, "")


class NumbersEditor(BoxesEditor):
    """A TABLE of numbers alone, such as attributes, side by side."""

    wide = True

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.boxes = {each.key: NumberBox(each) for each in field.fields}
        self._data: dict[str, Any] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        across = 4 if len(self.boxes) in (4, 7, 8) else 3
        for n, box in enumerate(self.boxes.values()):
            box.setToolTip(tip(box.field.help))
            box.typing.edited.connect(self.edited)
            grid.addWidget(ElidedLabel(box.field.label, "muted"), n // across * 2, n % across)
            grid.addWidget(box, n // across * 2 + 1, n % across)
            grid.setColumnStretch(n % across, 1)

    def value(self) -> Any:
        numbers = {key: box.number() for key, box in self.boxes.items()}
        given = {key for key, number in numbers.items() if key in self._data or number != self.boxes[key].field.default}
        return {key: number for key, number in numbers.items() if key in given and number is not None}

    def set_value(self, value: Any) -> None:
        self._data = value or {}
        for key, box in self.boxes.items():
            box.put(self._data.get(key, box.field.default))
