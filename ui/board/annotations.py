"""Painting a list of annotations, and finding the one under the pointer."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QPolygonF

from simulator.board import Board
from simulator.files.annotations import ends, is_on_map
from simulator.schema import Data
from simulator.side_styles import side_styles
from simulator.wording import metres
from ui.board.canvas import NO_BRUSH, NO_PEN, Canvas, inset, pen, text_width, write
from ui.board.text import wrapped
from ui.board.tokens import side_shape
from ui.theme import faded

_WIDEST, _MOST_LINES = 15, 40
"""Text wraps at this many times its size."""
_GHOST_LETTERS = 3


class Annotations:
    """Any list of clean annotations, on a map whose `sides` give ghost tokens their looks."""

    def __init__(self, items: Iterable[Data], board: Board, sides: tuple[str, ...] = ()) -> None:
        self.board = board
        self.shown = {n: each for n, each in enumerate(items) if is_on_map(each, board)}
        """Those that are on the map, by their place in the list."""
        self._looks = {side.casefold(): look for side, look in zip(sides, side_styles(sides), strict=True)}
        self._numbers = {n: number for number, n in enumerate(self._of("callout"), 1)}
        self._wrapped: dict[tuple[str, int], list[str]] = {}

    def _of(self, kind: str) -> list[int]:
        return [n for n, each in self.shown.items() if each["kind"] == kind]

    @property
    def frame(self) -> QRect | None:
        """The cells inside the crop frame, if there is one."""
        return next((_cells(self.shown[n]) for n in self._of("frame")), None)

    def callouts(self, area: QRect | None = None) -> list[tuple[int, str]]:
        """The number and words of each callout that has any, on the map or in an `area` of it."""
        return [
            (number, self.shown[n]["text"])
            for n, number in self._numbers.items()
            if self.shown[n].get("text") and (area is None or area.contains(*self.shown[n]["at"]))
        ]

    def notes(self, cell: int) -> list[str]:
        """The words of the callouts on a cell."""
        return [f"{number}. {text}" for number, text in self.callouts(QRect(*self.board.xy(cell), 1, 1))]

    def extent(self, n: int, px: float) -> QRectF:
        """What one of them covers, its words included, in cell units."""
        box = QRectF(_cells(self.shown[n]))
        plate = self._plate(self.shown[n], px, self._whole(px))
        return box if plate.isEmpty() else box | QRectF(plate.topLeft() / px, plate.size() / px)

    def at(self, x: float, y: float, px: float, slack: float = 0.25) -> list[int]:
        """Those at a point in cell units, topmost first. A line is found up to `slack` cells away."""
        point, found = QPointF(x, y), []
        for n, each in self.shown.items():
            box = QRectF(_cells(each))
            if each["kind"] == "frame":
                hit = inset(box, -slack).contains(point) and not inset(box, slack).contains(point)
            else:
                hit = _distance(point, _line(each, 1)) <= slack if "to" in each else box.contains(point)
            on_end = [math.floor(x), math.floor(y)] in ends(each)
            if hit or on_end or self._plate(each, px, self._whole(px)).contains(point * px):
                found.append(n)
        return found[::-1]

    def paint(self, canvas: Canvas, framed: bool = False, room: QRectF | None = None) -> None:
        """Drawings first, then all the words, which stay on the map or in `room`. The crop frame shows if `framed`."""
        for n, each in self.shown.items():
            kind = each["kind"]
            if kind == "ghost":
                paint_ghost(canvas, _square(each, canvas.px), self._looks.get(each.get("look", "").casefold()))
                if len(text := each.get("text", "")) <= _GHOST_LETTERS:
                    box = _square(each, canvas.px)
                    canvas.label(box.center(), text, canvas.px * 0.3, canvas.theme.muted, box.width() * 0.6)
            elif kind == "callout":
                side = max(canvas.px * 0.4, 14.0)
                corner = canvas.point(*each["at"]) + QPointF(1, 1) * (canvas.px * 0.2 - side / 2)
                paint_number(canvas, QRectF(corner, QSizeF(side, side)), self._numbers[n])
            elif kind == "arrow":
                _paint_arrow(canvas, _line(each, canvas.px))
            elif kind == "distance":
                _paint_distance(canvas, _line(each, canvas.px))
            elif kind == "frame" and framed:
                _paint_frame(canvas, _square(each, canvas.px))
        room = room or self._whole(canvas.px)
        for each in self.shown.values():
            if _square(each, canvas.px).intersects(room):
                self._paint_words(canvas, each, room)

    def _whole(self, px: float) -> QRectF:
        return QRectF(0, 0, self.board.width * px, self.board.height * px)

    def _lines(self, annotation: Data, size: int) -> list[str]:
        kind, text = annotation["kind"], annotation.get("text", "")
        if kind == "distance":
            length = metres(self.board.distance(*(self.board.cell(x, y) for x, y in ends(annotation))))
            text = f"{length}, {text}" if text else length
        elif kind in ("callout", "frame") or (kind == "ghost" and len(text) <= _GHOST_LETTERS):
            return []
        if (text, size) not in self._wrapped:
            self._wrapped[text, size] = wrapped(text, size, size * _WIDEST, most=_MOST_LINES)
        return self._wrapped[text, size]

    def _plate(self, annotation: Data, px: float, room: QRectF) -> QRectF:
        """Where its words go: on its cell, under a ghost, or beside the middle of a line; and inside `room`."""
        size = _text_size(px)
        lines = self._lines(annotation, size)
        if not lines:
            return QRectF()
        plate = QRectF(0, 0, max(text_width(line, size) for line in lines) + size, size * (1.25 * len(lines) + 0.4))
        box = _square(annotation, px)
        centre = box.center()
        if annotation["kind"] == "ghost":
            centre.setY(box.bottom() + plate.height() / 2 - px * 0.1)
        elif "to" in annotation:
            way = _unit(_line(annotation, px))
            aside = QPointF(way.y(), -way.x()) * (1 if way.x() >= 0 else -1)
            centre += aside * ((abs(aside.x()) * plate.width() + abs(aside.y()) * plate.height()) / 2 + px * 0.1)
        plate.moveCenter(centre)
        plate.moveLeft(max(room.left() + 2, min(plate.left(), room.right() - 2 - plate.width())))
        plate.moveTop(max(room.top() + 2, min(plate.top(), room.bottom() - 2 - plate.height())))
        return plate

    def _paint_words(self, canvas: Canvas, annotation: Data, room: QRectF) -> None:
        size, plate = _text_size(canvas.px), self._plate(annotation, canvas.px, room)
        if plate.isEmpty():
            return
        canvas.painter.setPen(pen(canvas.theme.muted, 0.8, (4, 3) if annotation.get("hidden") else ()))
        canvas.painter.setBrush(faded(canvas.theme.card, 0.94))
        canvas.painter.drawRect(plate)
        for row, line in enumerate(self._lines(annotation, size)):
            middle = plate.top() + size * (0.2 + 1.25 * (row + 0.5))
            write(canvas.painter, plate.left() + size / 2, middle, line, size, canvas.theme.text)


def _text_size(px: float) -> int:
    return max(10, round(px * 0.27))


def _cells(annotation: Data) -> QRect:
    size, area = annotation.get("size", 1), QRect()
    for x, y in ends(annotation):
        area |= QRect(x, y, size, size)
    return area


def _square(annotation: Data, px: float) -> QRectF:
    cells = QRectF(_cells(annotation))
    return QRectF(cells.topLeft() * px, cells.size() * px)


def _line(annotation: Data, px: float) -> QLineF:
    start, end = (QPointF(x + 0.5, y + 0.5) * px for x, y in ends(annotation))
    return QLineF(start, end)


def _unit(line: QLineF) -> QPointF:
    return (line.p2() - line.p1()) / (line.length() or 1.0)


def _distance(point: QPointF, line: QLineF) -> float:
    along = min(max(QPointF.dotProduct(point - line.p1(), _unit(line)), 0.0), line.length())
    return QLineF(point, line.p1() + _unit(line) * along).length()


def _paint_arrow(canvas: Canvas, line: QLineF) -> None:
    """Broad and hollow, so that it is not taken for a blow."""
    way, unit = _unit(line), max(canvas.px, 26.0)
    clear = min(canvas.px * 0.36, line.length() * 0.2)
    start, tip, across = line.p1() + way * clear, line.p2() - way * clear, QPointF(-way.y(), way.x()) * unit
    neck = tip - way * min(unit * 0.3, line.length() * 0.4)
    half = ((start, 0.05), (neck, 0.05), (neck, 0.17))
    points = [*(at + across * by for at, by in half), tip, *(at - across * by for at, by in reversed(half))]
    canvas.painter.setPen(pen(canvas.theme.text, unit * 0.03))
    canvas.painter.setBrush(canvas.theme.card)
    canvas.painter.drawPolygon(QPolygonF(points))


def _paint_distance(canvas: Canvas, line: QLineF) -> None:
    """A thin line with a bar across each end. The bars stand clear of the letters of tokens there."""
    way = _unit(line)
    clear, bar = way * min(canvas.px * 0.27, line.length() / 4), QPointF(-way.y(), way.x()) * canvas.stroke(0.13, 4)
    start, end = line.p1() + clear, line.p2() - clear
    lines = [QLineF(start, end), QLineF(start - bar, start + bar), QLineF(end - bar, end + bar)]
    width = canvas.stroke(0.028, 1.2)
    for stroke in (pen(faded(canvas.theme.floor, 0.8), width + 2.5), pen(canvas.theme.text, width)):
        canvas.painter.setPen(stroke)
        canvas.painter.drawLines(lines)


def _paint_frame(canvas: Canvas, box: QRectF) -> None:
    outside = QPainterPath()
    outside.addRect(QRectF(0, 0, canvas.columns * canvas.px, canvas.rows * canvas.px))
    outside.addRect(box)
    canvas.painter.fillPath(outside, faded(canvas.theme.backdrop, 0.3))
    canvas.painter.setPen(pen(canvas.theme.text, 1.5, (8, 3, 1, 3)))
    canvas.painter.setBrush(NO_BRUSH)
    canvas.painter.drawRect(box)


def paint_ghost(canvas: Canvas, box: QRectF, look: int | None) -> None:
    """A side's shape, empty and with a dotted outline."""
    theme = canvas.theme
    color = theme.muted if look is None else theme.side_color(look)
    stroke = pen(color if theme.dark else color.darker(190), canvas.stroke(0.05, 1.4))
    stroke.setDashPattern([0.01, 2.0])
    shape = side_shape(inset(box, canvas.px * 0.15), look or 0)
    canvas.painter.fillPath(shape, faded(theme.floor, 0.85))
    canvas.painter.setPen(stroke)
    canvas.painter.setBrush(faded(color, 0.14))
    canvas.painter.drawPath(shape)


def paint_number(canvas: Canvas, box: QRectF, number: int) -> None:
    """A callout's number, light on dark or the other way round, as no token is."""
    canvas.painter.setPen(NO_PEN)
    for rim, color in ((-1.2, canvas.theme.floor), (0, canvas.theme.text)):
        canvas.painter.setBrush(color)
        canvas.painter.drawEllipse(inset(box, rim))
    canvas.label(box.center(), str(number), box.width() * 0.66, canvas.theme.floor, box.width() * 0.86)


def words_of(items: Sequence[Data]) -> list[str]:
    """All the text in a list of annotations."""
    return [each["text"] for each in items if each.get("text")]
