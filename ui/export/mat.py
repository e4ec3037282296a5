"""A battle mat: the map at true scale across sheets of paper, and a key to putting them together."""

from __future__ import annotations

import math
from typing import NamedTuple

import attrs
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from simulator.errors import InputError
from simulator.wording import counted, metres
from ui.board import key
from ui.board.canvas import NO_BRUSH, Canvas, elided, inset, pen, text_width, write
from ui.board.marks import paint_under
from ui.board.position import paint_pieces
from ui.board.terrain import Terrain
from ui.board.text import wrapped
from ui.export.figure import DESIGN_PX, Figure
from ui.export.output import DPI
from ui.export.request import PAPERS, Request, usual_paper
from ui.theme import PRINT, faded

TILE_MM = (5, 100)
"""The least and the greatest width of a cell."""
MAX_SHEETS = 1000
_MM = DPI / 25.4
_MARGIN, _OVERLAP, _TICK, _KEY_MARGIN = 9 * _MM, 6 * _MM, 2.5 * _MM, 15 * _MM
_RIM = 0.12
"""How much of the cells beyond the mat's edge is printed, so that a wall on that edge is whole."""
_THEME = attrs.evolve(PRINT, wall=QColor("#b9bcc2"))
"""Whole sheets of dark rock would drain a printer."""
_TEXT, _LINE, _MOST_ENTRIES = 12, 17, 24


class Sheet(NamedTuple):
    """One page of the map: its name, and the cells that are its own."""

    name: str
    cells: QRect


class Mat:
    """Sheets break between cells. Each repeats a strip of those to its right and below, which are laid over it."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        board, self._tile_mm = request.scene.board, request.tile_mm or 0.0
        if not TILE_MM[0] <= self._tile_mm <= TILE_MM[1]:
            cause = "a cell must be {} to {} mm wide, not {:g}".format(*TILE_MM, self._tile_mm)
            raise InputError(cause, "--tile-mm")
        self._request = attrs.evolve(request, cell_px=DESIGN_PX, theme=PRINT, bare=True)
        self.figure = Figure(self._request, terrain)
        self.title, self._cell = self.figure.title, self._tile_mm * _MM
        self.area = self._area(QRect(0, 0, board.width, board.height))
        upright = QSizeF(*PAPERS[request.paper or usual_paper()]) * _MM
        self.size = min(upright, upright.transposed(), key=lambda size: math.prod(self._counts(size)))
        self._across, down = self._counts(self.size)
        if self._across * down > MAX_SHEETS:
            cause = f"the mat would take {self._across * down:,} sheets, and the limit is {MAX_SHEETS:,}"
            raise InputError(f"{cause}; print a part of the map, or smaller cells", "--tile-mm")
        (columns, rows), left, top = self._holds(self.size), self.area.left(), self.area.top()
        self.sheets = [
            Sheet(f"{_letters(y)}{x + 1}", QRect(left + x * columns, top + y * rows, columns, rows) & self.area)
            for y in range(down)
            for x in range(self._across)
        ]
        self.count = len(self.sheets) + 1

    def _area(self, whole: QRect) -> QRect:
        if self._request.cells is None:
            return self.figure.area or whole
        left, top, right, bottom = self._request.cells
        if left > right or top > bottom:
            raise InputError("left and top cannot be more than right and bottom", "--cells")
        if min(left, top) < 0 or right > whole.right() or bottom > whole.bottom():
            raise InputError(f"the map's cells are 0,0,{whole.right()},{whole.bottom()}", "--cells")
        return QRect(left, top, right - left + 1, bottom - top + 1)

    def _holds(self, paper: QSizeF) -> tuple[int, int]:
        """The columns and rows of whole cells on one sheet."""
        spare = 2 * _MARGIN + _OVERLAP
        return int((paper.width() - spare) / self._cell), int((paper.height() - spare) / self._cell)

    def _counts(self, paper: QSizeF) -> tuple[int, int]:
        columns, rows = self._holds(paper)
        return math.ceil(self.area.width() / columns), math.ceil(self.area.height() / rows)

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """Paint a sheet, or on the last page the key."""
        painter.fillRect(QRectF(QPointF(), self.size), PRINT.window)
        painter.save()
        if page < len(self.sheets):
            self._paint_sheet(painter, page)
        else:
            self._paint_key(painter)
        painter.restore()

    def _paint_map(self, painter: QPainter, cells: QRect, place: QRectF, beyond: QMarginsF) -> None:
        """Paint some cells to fill a place, and the map that lies within a margin `beyond` it."""
        figure, board, zoom = self.figure, self._request.scene.board, place.width() / cells.width() / DESIGN_PX
        window = QRectF(*(each * DESIGN_PX for each in (cells.x(), cells.y(), cells.width(), cells.height())))
        painter.save()
        painter.setClipRect(place + beyond, Qt.ClipOperation.IntersectClip)
        painter.translate(place.topLeft())
        painter.scale(zoom, zoom)
        painter.translate(-window.topLeft())
        canvas = Canvas(painter, _THEME, DESIGN_PX, board.width, board.height, window + beyond / zoom)
        figure.terrain.paint_floor(canvas)
        for marks in figure.layers:
            paint_under(canvas, marks)
        figure.terrain.paint_segments(canvas, figure.position.fight.shut)
        if self._request.tokens:
            paint_pieces(canvas, figure.position, figure.layers)
        figure.annotations.paint(canvas)
        painter.restore()

    def _paint_sheet(self, painter: QPainter, page: int) -> None:
        name, cells = self.sheets[page]
        right = self.sheets[page + 1].name if cells.right() < self.area.right() else ""
        below = self.sheets[page + self._across].name if cells.bottom() < self.area.bottom() else ""
        own, rim = QRectF(_MARGIN, _MARGIN, cells.width() * self._cell, cells.height() * self._cell), _RIM * self._cell
        rim = min(rim, _TICK / 2)
        first_column, first_row = cells.left() == self.area.left(), cells.top() == self.area.top()
        beyond = QMarginsF(rim * first_column, rim * first_row, _OVERLAP if right else rim, _OVERLAP if below else rim)
        self._paint_map(painter, cells, own, beyond)
        whole = own + beyond
        strips = {
            right: QRectF(own.right(), whole.top(), _OVERLAP, whole.height()),
            below: QRectF(whole.left(), own.bottom(), whole.width(), _OVERLAP),
        }
        for neighbour, strip in strips.items():
            if neighbour:
                _paint_overlap(painter, strip, neighbour, upright=neighbour == right)
        painter.setPen(pen(PRINT.text, 0.8))
        for x in (own.left(), own.right()):
            for y, way in ((whole.top(), -1), (whole.bottom(), 1)):
                painter.drawLine(QLineF(x, y + way * 2, x, y + way * _TICK))
        for y in (own.top(), own.bottom()):
            for x, way in ((whole.left(), -1), (whole.right(), 1)):
                painter.drawLine(QLineF(x + way * 2, y, x + way * _TICK, y))
        left, middle = _MARGIN + 6, _MARGIN - rim - 7
        write(painter, left, middle, name, 10, PRINT.text, True)
        left += text_width(name, 10, True) + 8
        write(painter, left, middle, elided(self.title, 9, self.size.width() - _MARGIN - left), 9, PRINT.muted)

    def _paint_key(self, painter: QPainter) -> None:
        width, height = self.size.width() - 2 * _KEY_MARGIN, self.size.height() - 2 * _KEY_MARGIN
        painter.translate(_KEY_MARGIN, _KEY_MARGIN)
        write(painter, 0, 10, elided(self.title or "Battle mat", 17, width, True), 17, PRINT.text, True)
        y = 36.0
        for line in (line for text in self._instructions() for line in wrapped(text, _TEXT, width, most=6)):
            write(painter, 0, y, line, _TEXT, PRINT.text)
            y += _LINE
        _paint_ruler(painter, y + 4)
        y += 34
        entries = self._legend()
        places = key.lay_out(entries, width)
        room = QSizeF(width, height - y - (places[-1].bottom() if places else 0) - 12)
        cell = min(room.width() / self.area.width(), room.height() / self.area.height(), self._cell * 0.6)
        place = QRectF(QPointF(0, y), QSizeF(self.area.size()) * cell)
        self._paint_map(painter, self.area, place, QMarginsF())
        for name, cells in self.sheets:
            corner = place.topLeft() + QPointF(cells.topLeft() - self.area.topLeft()) * cell
            _paint_outline(painter, QRectF(corner, QSizeF(cells.size()) * cell), name)
        painter.translate(0, place.bottom() + 12)
        key.paint_key(painter, _THEME, entries, width)

    def _instructions(self) -> list[str]:
        area, mm, count = self.area, self._tile_mm, len(self.sheets)
        facts = (
            f"{area.width()}×{area.height()} cells on {counted(count, 'sheet')}, "
            f"{area.width() * mm / 10:.1f} by {area.height() * mm / 10:.1f} cm in all. "
            f"A cell is {mm:g} mm, and stands for {metres(self._request.scene.board.cell_m)}."
        )
        joining = (
            "Cut off the top and left margins at the corner marks. Then, from A1 onwards, lay each sheet over the "
            "pale strip that bears its name, with its cut edge on the dashed line."
        )
        callouts = "  ".join(f"{number}. {text}" for number, text in self.figure.annotations.callouts(area))
        return [facts, joining * (count > 1), self._request.caption or "", callouts]

    def _legend(self) -> list[key.Entry]:
        figure, request = self.figure, self._request
        entries = key.mark_entries(request.scene.system, figure.layers)
        entries += key.terrain_entries(figure.terrain, figure.position.fight.shut, self.area)
        tokens = key.token_entries(figure.position, self.area) if request.tokens else []
        entries += [each._replace(text=figure.secrecy.text(each.text)) for each in tokens]
        return entries[:_MOST_ENTRIES] if request.legend else []


def _letters(row: int) -> str:
    """A, B and so on, with AA after Z."""
    return (_letters(row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)


def _paint_overlap(painter: QPainter, strip: QRectF, neighbour: str, upright: bool) -> None:
    """The strip that a neighbour covers, and the line that its edge goes on."""
    painter.fillRect(strip, faded(PRINT.window, 0.6))
    painter.setPen(pen(PRINT.text, 0.8, (6, 4)))
    painter.drawLine(QLineF(strip.topLeft(), strip.bottomLeft() if upright else strip.topRight()))
    painter.save()
    painter.translate(strip.center())
    painter.rotate(-90 * upright)
    label = f"{neighbour} goes here"
    write(painter, -text_width(label, 9) / 2, 0, label, 9, PRINT.text)
    painter.restore()


def _paint_ruler(painter: QPainter, top: float) -> None:
    painter.setPen(pen(PRINT.text, 0.8))
    painter.drawLine(QLineF(0, top + 10, 50 * _MM, top + 10))
    painter.drawLines([QLineF(mm * _MM, top + 4 * bool(mm % 50), mm * _MM, top + 10) for mm in range(0, 51, 10)])
    note = "This is 50 mm long if you print at actual size, not fitted to the page."
    write(painter, 50 * _MM + 10, top + 6, note, 11, PRINT.text)


def _paint_outline(painter: QPainter, place: QRectF, name: str) -> None:
    """Where a sheet lies on the key, with its name in the corner."""
    size = max(4, min(12, int(place.height() * 0.45), int(place.width() / len(name))))
    plate = QRectF(place.topLeft(), QSizeF(text_width(name, size, True) + size * 0.6, size * 1.4))
    painter.setPen(pen(PRINT.text, size / 10, (5, 3)))
    painter.setBrush(NO_BRUSH)
    painter.drawRect(place)
    painter.fillRect(inset(plate, -0.5), PRINT.text)
    write(painter, plate.left() + size * 0.3, plate.center().y(), name, size, PRINT.window, True)
