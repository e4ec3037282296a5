"""Boxes to type in and lists to pick from. The wheel scrolls the form, and never changes their values."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from simulator.errors import InputError
from simulator.schema import Field, Kind
from simulator.validation import clean_value
from simulator.wording import plain
from ui.widgets import ElidedCombo

_Type = QEvent.Type
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ENDS_TYPING = (_Type.MouseButtonPress, _Type.Shortcut, _Type.Close, _Type.Drop)


class _Interruptions(QObject):
    """Watches the whole application, which is slow, so only while there is unfinished typing."""

    def __init__(self, typing: Typing, box: QWidget) -> None:
        super().__init__(typing)
        self._typing, self._box = typing, box

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _ENDS_TYPING:
            elsewhere = isinstance(watched, QWidget) and not self._box.isAncestorOf(watched)
            if elsewhere or kind != _Type.MouseButtonPress:
                self._typing.finish()
        return False


class Typing(QObject):
    """Tells when the typing in a box is finished: at Enter, and before anything else that the user does.

    A shortcut, or a click on a button, takes no focus from the box, yet must act on what the box shows.
    """

    edited = Signal(bool)
    """False at each key, and True once finished."""

    def __init__(self, box: QWidget, enter: bool = True) -> None:
        super().__init__(box)
        self.pending = False
        self._enter = enter
        self._watch = _Interruptions(self, box)
        box.installEventFilter(self)

    def note(self) -> None:
        """A key has changed the text."""
        if not self.pending and (app := QApplication.instance()):
            app.installEventFilter(self._watch)
        self.pending = True
        self.edited.emit(False)

    def forget(self) -> None:
        """The text has been replaced."""
        if self.pending and (app := QApplication.instance()):
            app.removeEventFilter(self._watch)
        self.pending = False

    def finish(self) -> None:
        """Hand in the text, if it has changed."""
        if self.pending:
            self.forget()
            self.edited.emit(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.FocusOut:
            self.finish()
        elif isinstance(event, QKeyEvent):
            if kind == _Type.KeyPress and self._enter and event.key() in _ENTER:
                self.finish()
            elif kind == _Type.ShortcutOverride:  # Undo belongs to the scene's history, not to the box.
                return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
        return False


def _rewind(line: QLineEdit | None, event: QFocusEvent) -> None:
    """Show the start of a long text once the user has moved on from it."""
    if line and event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
        line.setCursorPosition(0)


class TextBox(QLineEdit):
    """One line of text."""

    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.typing = Typing(self)
        self.textEdited.connect(self.typing.note)

    def put(self, text: str) -> None:
        """Show text that the user did not type."""
        self.typing.forget()
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        _rewind(self, event)


class NumberBox(QAbstractSpinBox):
    """A number with arrows. It takes any text, so that the form can say what is wrong with it."""

    def __init__(self, field: Field, step: float = 1, hint: str = "") -> None:
        super().__init__()
        self.field, self._step = field, step
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(field.label)
        self.lineEdit().setPlaceholderText(hint or plain(field.default) or "auto")
        self.typing = Typing(self)
        self.lineEdit().textEdited.connect(self.typing.note)

    def number(self) -> int | float | str | None:
        """The number; the text, if it is no valid number; None, if it is empty."""
        text = self.text().strip()
        try:
            value: int | float | None = clean_value(self.field, text or None, "")
        except InputError:
            return text
        return value

    def put(self, value: object) -> None:
        """Show a value that the user did not type."""
        self.typing.forget()
        if plain(value) != self.text():
            self.lineEdit().setText(plain(value))

    def stepBy(self, steps: int) -> None:
        now, field = self.number(), self.field
        if not isinstance(now, int | float):
            now = field.default if isinstance(field.default, int | float) else 0
        self.put(min(max(round(now + steps * self._step, 6), field.low), field.high))
        self.selectAll()
        self.typing.edited.emit(True)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def validate(self, input: str, pos: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, input, pos

    def sizeHint(self) -> QSize:
        widest = "0000.0000" if self.field.kind is Kind.NUMBER and self.field.high >= 1000 else "00000"
        return QSize(self.fontMetrics().horizontalAdvance(widest) + 34, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("00") + 36, super().sizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Picker(ElidedCombo):
    """A drop-down of (label, value) options, which may be narrower than they are."""

    def __init__(self, options: Iterable[tuple[str, object]] = (), name: str = "", editable: bool = False) -> None:
        super().__init__()
        self.options: list[tuple[str, object]] = []
        self.setAccessibleName(name)
        self.setEditable(editable)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)
        if editable:
            self.setCompleter(None)  # type: ignore[arg-type]
        self.offer(options)

    def offer(self, options: Iterable[tuple[str, object]]) -> None:
        """Replace the options, keeping the choice or the typed text."""
        if (options := list(options)) != self.options:
            chosen, text = self.chosen(), self.currentText()
            self.options = options
            self.clear()
            self.addItems([label for label, _ in options])
            self.choose(chosen)
            if line := self.lineEdit():
                line.setText(text)
                line.setCursorPosition(0)

    def chosen(self) -> object:
        """The value of the present option."""
        return self.options[self.currentIndex()][1] if 0 <= self.currentIndex() < len(self.options) else None

    def choose(self, value: object) -> None:
        """Show the option with this value, or none."""
        self.setCurrentIndex(next((n for n, (_, each) in enumerate(self.options) if each == value), -1))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        _rewind(self.lineEdit(), event)

    def showPopup(self) -> None:
        widest = max((self.fontMetrics().horizontalAdvance(label) for label, _ in self.options), default=0)
        self.view().setMinimumWidth(min(widest + 36, 520))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Adder(Picker):
    """Picks something to add to a list. If it is `editable`, Enter adds what was typed."""

    def __init__(self, label: str, add: Callable[[object], object], editable: bool = False) -> None:
        super().__init__((), label, editable)
        self._add = add
        self.setPlaceholderText(f"{label}…")
        if line := self.lineEdit():
            line.setPlaceholderText(f"{label}…")
        self.activated.connect(self._picked)

    def _picked(self) -> None:
        self._hand_in(self.chosen())

    def _hand_in(self, value: object) -> None:
        self.setCurrentIndex(-1)
        self.clearEditText()
        if value:
            self._add(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = self.currentText().strip() if self.isEditable() else ""
        if event.key() in _ENTER and typed:
            self._hand_in(typed)
        elif event.key() in (*_ENTER, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.showPopup()
        elif self.isEditable():
            super().keyPressEvent(event)
        elif event.text().isprintable() and event.text():
            self.showPopup()
            self.view().keyboardSearch(event.text().strip())
        else:
            event.ignore()
