"""The board in Analyse mode: a result's shading, and the area that is dragged for Where to stand."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from simulator.analysis import RATE, Heat, HeatCell, Sample
from simulator.analysis.figures import cell_rate, spelled
from simulator.fight.display import Mark
from ui.analyse.forms.base import Form
from ui.analyse.forms.stand import Corners, StandForm
from ui.board.canvas import NO_BRUSH, Canvas, inset, pen
from ui.board.tools import Pointer, Tool
from ui.board.view import BoardView

LAYER = "analysis"


def heat_marks(heat: Heat) -> list[Mark]:
    """A mark for each shaded cell. One that only borrows its neighbour's figure shows none."""
    marks = []
    for cell in sorted(heat.cells, key=lambda cell: cell.rough):  # The legend names the first of the extremes.
        figure, value = cell.figure, cell.figure.value or 0.0
        shade = (value - heat.low) / (heat.high - heat.low) if heat.high > heat.low else 0.5
        label = cell_rate(value) if heat.unit == RATE else figure.text
        if cell.rough:
            marks.append(Mark("heat", cell.cell, "", shade, note="Not played yet: shaded like a cell nearby"))
        else:
            marks.append(Mark("heat", cell.cell, label, shade, note=f"{heat.title}: {spelled(figure)}"))
    return marks


class Shading(Tool):
    """Shades the board, and lets a fighter, a shaded cell or an area be chosen on it."""

    def __init__(self, board: BoardView, form: Form, watch: Callable[[Sample], None]) -> None:
        self.form = form
        self.heat: Heat | None = None
        self.own_map = True
        """The board shows the open scene, not a stage of a gauntlet."""
        self._board = board
        self._watch = watch
        self._cells: dict[int, HeatCell] = {}
        self._drag: tuple[tuple[int, int], tuple[int, int]] | None = None
        self._stale = False

    def shade(self, heat: Heat | None, stale: bool = False) -> None:
        """Replace the shading."""
        if heat is not self.heat or stale != self._stale or (heat and not self._board.marks(LAYER)):
            self.heat, self._stale = heat, stale
            self._cells = {cell.cell: cell for cell in heat.cells} if heat else {}
            legend = {"heat": heat.title + " (stale)" * stale} if heat else None
            self._board.set_marks(LAYER, heat_marks(heat) if heat else (), legend)
        self._board.refresh_tool()

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor if isinstance(self.form, StandForm) else Qt.CursorShape.ArrowCursor

    def status(self) -> str:
        if self._sample(self._board.hovered) and self._drag is None:
            return "Double-click or W: watch such a fight"
        return "Drag an area to try" if isinstance(self.form, StandForm) and not self._cells else ""

    def press(self, at: Pointer) -> None:
        if isinstance(self.form, StandForm):
            self._drag = (self._xy(at), self._xy(at))

    def drag(self, at: Pointer) -> None:
        if self._drag is not None:
            self._drag = (self._drag[0], self._xy(at))

    def release(self, at: Pointer) -> None:
        area, self._drag = self._dragged(), None
        if area is not None and isinstance(self.form, StandForm):
            self.form.set_area(area)

    def click(self, at: Pointer) -> None:
        id = self._board.fighter_at(at.cell)
        if id is not None and self._board.scene is not None and self.own_map:
            self.form.choose_fighter(self._board.scene.entries[id].name)
        elif isinstance(self.form, StandForm) and at.cell in self._cells:
            self.form.pick(at.cell)

    def double_click(self, at: Pointer) -> None:
        if sample := self._sample(at.cell):
            self._watch(sample)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_W and (sample := self._sample(self._board.hovered)):
            self._watch(sample)
            return True
        return False

    def cancel(self) -> None:
        self._drag = None

    def paint(self, canvas: Canvas) -> None:
        if not isinstance(self.form, StandForm):
            return
        painter, colors, px = canvas.painter, canvas.theme, canvas.px
        painter.setBrush(NO_BRUSH)
        if area := self._dragged() or self.form.area:
            left, top, right, bottom = area
            painter.setPen(pen(colors.text, 2, (3, 2)))
            painter.drawRect(QRectF(left * px, top * px, (right - left + 1) * px, (bottom - top + 1) * px))
        best = self.heat.best if self.heat else -1
        for cell, color in ((self.form.picked, colors.text), (best, colors.good)):
            if cell in self._cells:
                for stroke in (pen(colors.floor, 5), pen(color, 2.5)):
                    painter.setPen(stroke)
                    painter.drawRect(inset(canvas.rect(cell), 1))
        if best in self._cells:
            canvas.pill(canvas.centre(best) + QPointF(*self.pill_side(best)) * (px / 2 + 7), "Best", colors.good)

    def pill_side(self, cell: int) -> tuple[int, int]:
        """Where a cell's label goes: above it, or below if it would cover a fighter there."""
        assert self._board.scene is not None
        above = cell - self._board.scene.board.width
        return (0, 1) if above >= 0 and self._board.fighter_at(above) is not None else (0, -1)

    def _sample(self, cell: int) -> Sample | None:
        found = self._cells.get(cell)
        return found.figure.sample if found and not found.rough else None

    def _xy(self, at: Pointer) -> tuple[int, int]:
        """The cell of the map that is nearest to the pointer."""
        assert self._board.scene is not None
        board = self._board.scene.board
        return min(max(int(at.x), 0), board.width - 1), min(max(int(at.y), 0), board.height - 1)

    def _dragged(self) -> Corners | None:
        if self._drag is None or self._drag[0] == self._drag[1]:
            return None
        (x1, y1), (x2, y2) = self._drag
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
