"""The GM's box for a fighter's HP."""

from __future__ import annotations

import re

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QValidator

from ui.widgets import NumberField, tip

_TYPED = re.compile(r"\s*([0-9]{0,9})\s*(?:([-−–+])\s*([0-9]{0,9})\s*)?")


class HpField(NumberField):
    """`5` sets the HP, `-5` is damage, `+5` is healing and `16-5` is 11. The result stops at the ends of the range."""

    def __init__(self) -> None:
        super().__init__("HP")
        self.setKeyboardTracking(False)
        self.setToolTip(tip("Type the new HP, or -5 for damage, or +5 for healing"))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if (typed := self._read(text)) is None:
            return QValidator.State.Invalid, text, position
        start, sign, change = typed.groups()
        whole = change if sign else start
        return QValidator.State.Acceptable if whole else QValidator.State.Intermediate, text, position

    def valueFromText(self, text: str) -> int:
        start, sign, change = typed.groups() if (typed := self._read(text)) else ("", "", "")
        hp = int(start or self.value()) + int(change or 0) * (1 if sign == "+" else -1)
        return min(max(hp, self.minimum()), self.maximum())

    def focusInEvent(self, event: QFocusEvent) -> None:
        """What is typed after a click takes the number's place; before `16`, `-5` would be 516 damage."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def _read(self, text: str) -> re.Match[str] | None:
        return _TYPED.fullmatch(text.removesuffix(self.suffix()))
