"""A result's few large numbers, each of which opens a fight."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from simulator.analysis import Figure, Headline
from simulator.analysis.figures import spelled
from simulator.wording import in_two_lines
from ui.widgets import Card, ElidedLabel, Label, tip


class Tile(Card):
    """One number, its interval, and what it was in the result before."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.figure = Figure("")
        self._name = ""
        self._names = [""]
        self.label, self.value = Label(role="muted"), ElidedLabel(role="title")
        self.interval, self.before = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        for part in (self.label, self.value, self.interval, self.before):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.body.addWidget(part)
        for part in (self.interval, self.before):
            part.setStyleSheet("font-size: 11px")
        self.label.setMinimumWidth(1)
        self.body.addStretch()
        self.body.setSpacing(1)
        self.body.setContentsMargins(9, 6, 6, 6)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("clickable", True)

    def set_headline(self, headline: Headline, before: Figure | None, labels: list[str]) -> None:
        """Show a headline, whose label is one of the `labels` on show."""
        self.figure = figure = headline.figure
        self._name, self._names = headline.label, labels
        self._wrap()
        self.value.setText(figure.text)
        self.interval.say(figure.interval)
        self.before.say(f"was {before.text}" if before else "")
        words = f"{headline.label}: {spelled(figure)}"
        self.setAccessibleName(words)
        self.setToolTip(tip(words + (f"\nClick to watch. {figure.sample.label}" if figure.sample else "")))
        self.setCursor(Qt.CursorShape.PointingHandCursor if figure.sample else Qt.CursorShape.ArrowCursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose()
        else:
            event.ignore()

    def _wrap(self) -> None:
        fitted = in_two_lines(self._names, self.label.fontMetrics().horizontalAdvance, self.width() - 18)
        self.label.setText(fitted[self._names.index(self._name)])

    def _choose(self) -> None:
        if self.figure.sample is not None:
            self.chosen.emit(self.figure.sample)


class Headlines(QWidget):
    """Tiles in rows of up to three."""

    chosen = Signal(object)
    """The `Sample` of a number that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._count = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)

    def set_headlines(self, headlines: Sequence[Headline], before: Sequence[Headline] = ()) -> None:
        """Show headlines, each with the earlier one of the same label."""
        while len(self.tiles) < len(headlines):
            self.tiles.append(Tile())
            self.tiles[-1].chosen.connect(self.chosen)
        if len(headlines) != self._count:
            self._count = len(headlines)
            across = 2 if self._count in (2, 4) else 3
            for place, tile in enumerate(self.tiles):
                self._grid.removeWidget(tile)
                if place < self._count:
                    self._grid.addWidget(tile, *divmod(place, across))
                tile.setHidden(place >= self._count)
            for place in range(3):
                self._grid.setColumnStretch(place, int(place < across))
        earlier = {each.label: each.figure for each in before}
        for tile, headline in zip(self.tiles, headlines, strict=False):
            tile.set_headline(headline, earlier.get(headline.label), [each.label for each in headlines])
