"""The chance of each amount of damage, as bars."""

from __future__ import annotations

import math
from collections.abc import Sequence

import attrs
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from simulator.wording import percent
from ui import theme
from ui.widgets.text import tip

MOST_BARS = 30
_TAIL = 0.001
"""The share of hits, the heaviest, that the last bar may gather, so that a long tail does not squeeze the rest."""
_AXIS = 12


@attrs.frozen
class Bar:
    """The chance of damage from `low` to `high`."""

    low: int
    high: int
    chance: float
    lethal: bool


def bars_of(damage: Sequence[tuple[int, float]], lethal: int) -> list[Bar]:
    """At most about `MOST_BARS` bars for the damage above 0. No bar mixes lethal amounts with others."""
    hits = sorted((amount, chance) for amount, chance in damage if amount > 0 and chance > 0)
    if not hits:
        return []
    first, heaviest = hits[0][0], hits[-1][0]
    last, rest = heaviest, _TAIL * sum(chance for _, chance in hits)
    for last, chance in reversed(hits):
        rest -= chance
        if rest < 0 or last <= lethal:
            last = max(last, min(lethal, heaviest))
            break
    step = math.ceil((last - first + 1) / MOST_BARS)
    start = first - (first - lethal) % step
    chances = [0.0] * ((last - start) // step + 1)
    for amount, chance in hits:
        chances[min((amount - start) // step, len(chances) - 1)] += chance
    lows = [start + n * step for n in range(len(chances))]
    highs = [*(low - 1 for low in lows[1:]), heaviest]
    return [
        Bar(max(low, first), high, chance, 0 < lethal <= low)
        for low, high, chance in zip(lows, highs, chances, strict=True)
    ]


class DamageHistogram(QWidget):
    """Damage above 0, with the amounts that put the fighter down in colour."""

    def __init__(self, parent: QWidget | None = None, caption: str = "") -> None:
        super().__init__(parent)
        self._caption = caption
        self.bars: list[Bar] = []
        self._peak = 1.0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_damage(self, damage: Sequence[tuple[int, float]], lethal: int, peak: float = 0.0) -> None:
        """Show (amount, chance) pairs. Histograms given the same `peak` chance are drawn to the same scale."""
        self.bars = bars_of(damage, lethal)
        self._peak = max([peak, 1e-300, *(bar.chance for bar in self.bars)])
        self.setAccessibleName(f"Damage from {self.bars[0].low} to {self.bars[-1].high}" if self.bars else "No damage")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, 38)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, pitch, floor = theme.current(), self._pitch(), self.height() - _AXIS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for place, bar in enumerate(self.bars):
                if bar.chance:
                    height = max(1.0, (floor - 1) * bar.chance / self._peak)
                    painter.setBrush(colors.danger if bar.lethal else colors.muted)
                    painter.drawRoundedRect(
                        QRectF(place * pitch + pitch * 0.1, floor - height, pitch * 0.8, height), 1, 1
                    )
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            painter.setPen(colors.muted)
            painter.drawText(self.rect(), self._emptier_corner(), self._caption)
            taken: list[QRectF] = []
            for place in self._ticks():
                bar = self.bars[place]
                width = painter.fontMetrics().horizontalAdvance(str(bar.low))
                left = min(max(0.0, (place + 0.5) * pitch - width / 2), self.width() - width)
                box = QRectF(left, floor + 1, width, _AXIS - 1)
                if not any(box.adjusted(-14, 0, 14, 0).intersects(other) for other in taken):
                    taken.append(box)
                    painter.setPen(colors.danger if bar.lethal else colors.muted)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, str(bar.low))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.bars:
            bar = self.bars[min(int(event.pos().x() / self._pitch()), len(self.bars) - 1)]
            amount = f"{bar.low}" if bar.low == bar.high else f"{bar.low} to {bar.high}"
            text = f"{amount} damage: {percent(bar.chance)}" + (", enough to go down" if bar.lethal else "")
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().event(event)

    def _emptier_corner(self) -> Qt.AlignmentFlag:
        third = len(self.bars) // 3 + 1
        left, right = (sum(bar.chance for bar in part) for part in (self.bars[:third], self.bars[-third:]))
        on_left = left < right and self._pitch() * len(self.bars) > self.width() - 30
        return Qt.AlignmentFlag.AlignTop | (Qt.AlignmentFlag.AlignLeft if on_left else Qt.AlignmentFlag.AlignRight)

    def _pitch(self) -> float:
        return min(22.0, self.width() / max(1, len(self.bars)))

    def _ticks(self) -> list[int]:
        """The bars to label, the most telling first."""
        places = range(len(self.bars))
        if not places:
            return []
        lethal = [place for place in places if self.bars[place].lethal][:1]
        return [*lethal, 0, max(places, key=lambda place: self.bars[place].chance), places[-1], *places[::5]]
