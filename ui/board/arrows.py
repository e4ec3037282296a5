"""Painting blows and paths."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from simulator.fight.display import Mark
from ui.board.canvas import NO_PEN, Canvas, inset, pen
from ui.board.marks import paint_warning
from ui.theme import faded


def _unit(vector: QPointF) -> QPointF:
    return vector / (math.hypot(vector.x(), vector.y()) or 1.0)


def _stroke(canvas: Canvas, path: QPainterPath, color: QColor, dashed: bool) -> None:
    width = canvas.stroke(0.045, 1.8)
    canvas.painter.strokePath(path, pen(faded(canvas.theme.floor, 0.7), width + 2.5))
    canvas.painter.strokePath(path, pen(color, width, (2.5, 1.8) if dashed else ()))


def _head(canvas: Canvas, tip: QPointF, way: QPointF, color: QColor) -> None:
    length = canvas.stroke(0.22, 7)
    tip, across = tip + way * length * 0.25, QPointF(-way.y(), way.x()) * length * 0.5
    canvas.painter.setPen(NO_PEN)
    canvas.painter.setBrush(color)
    canvas.painter.drawPolygon(QPolygonF([tip, tip - way * length + across, tip - way * length - across]))


def paint_arrow(canvas: Canvas, start: QPointF, end: QPointF, blocked: bool = False, bow: float = 0.0) -> None:
    """A blow: an arrow, or a broken line that ends in a cross. Its middle bends `bow` to one side, upwards."""
    color = canvas.theme.danger if blocked else canvas.theme.text
    way = _unit(end - start)
    side = QPointF(way.y(), -way.x()) * (1 if way.x() >= 0 else -1)
    bend = (start + end) / 2 + side * bow * 2
    clear = min(canvas.px * 0.33, QLineF(start, end).length() * 0.3)
    start, end = start + _unit(bend - start) * clear, end + _unit(bend - end) * clear
    path = QPainterPath(start)
    path.quadTo(bend, end)
    _stroke(canvas, path, color, blocked)
    if blocked:
        arm = canvas.stroke(0.1, 3.5)
        cross = QPainterPath()
        for slope in (QPointF(arm, arm), QPointF(arm, -arm)):
            cross.moveTo(end - slope)
            cross.lineTo(end + slope)
        _stroke(canvas, cross, color, False)
    else:
        _head(canvas, end, _unit(end - bend), color)


def paint_lines(canvas: Canvas, lines: Sequence[Mark], busy: Mapping[int, float]) -> None:
    """Blows, each with its label close by. `busy` says how much it costs for a label to hide a cell."""
    px = canvas.px
    lines = [line for line in dict.fromkeys(lines) if line.to >= 0 and line.to != line.cell]
    for line in lines:
        start, end = canvas.centre(line.cell), canvas.centre(line.to)
        blocked = line.style == "blocked"
        paint_arrow(
            canvas, start, end, blocked, px * 0.5 if QLineF(start, end).length() > px * 1.9 and not blocked else 0
        )
    placed: list[QRectF] = []
    for line in lines:
        if line.label and canvas.rect(line.cell).united(canvas.rect(line.to)).intersects(canvas.window):
            placed.append(_label_place(canvas, line, busy, placed))
            canvas.pill(placed[-1].center(), line.label, canvas.theme.danger if line.style == "blocked" else None)


def _label_place(canvas: Canvas, line: Mark, busy: Mapping[int, float], placed: list[QRectF]) -> QRectF:
    """The spot near the middle of a line's visible part that hides least. Being far from it counts against a spot."""
    start, end = canvas.centre(line.cell), canvas.centre(line.to)
    path = [start + (end - start) * (n / 8) for n in range(9)]
    seen = [point for point in path if canvas.window.contains(point)] or path
    best = plain = canvas.pill_rect((seen[0] + seen[-1]) / 2, line.label)
    step, aside, least = max(canvas.px / 2, 14), plain.width() / 2 + canvas.px * 0.55, math.inf
    shifts = [(x, y * step) for y in range(-5, 6) for x in (0, -aside, aside)]
    for away, x, y in sorted((math.hypot(x, y) / (2 * step), x, y) for x, y in shifts):
        if away >= least:
            break
        rect = plain.translated(x, y)
        if canvas.window.contains(rect):
            crosses = any(map(inset(rect, -4).contains, path))
            cost = away + 3 * crosses + _hides(canvas, rect, busy) + 9 * sum(map(rect.intersects, placed))
            if cost < least:
                best, least = rect, cost
    return best


def _hides(canvas: Canvas, rect: QRectF, busy: Mapping[int, float]) -> float:
    px, columns = canvas.px, canvas.columns
    if px < 12:  # Tokens this small are dots, and a label would cover hundreds of cells.
        return 0.0
    rect = inset(rect, min(px * 0.12, 8))
    left, right = max(0, int(rect.left() // px)), min(columns, int(rect.right() // px) + 1)
    rows = range(int(rect.top() // px) * columns, (int(rect.bottom() // px) + 1) * columns, columns)
    hidden = sum(busy[cell] for row in rows for cell in filter(busy.__contains__, range(row + left, row + right)))
    return hidden * min(1.0, px / 32)


def paint_path(
    canvas: Canvas, cells: Sequence[int], label: str, ok: bool, size: int = 1, warned: Sequence[int] = ()
) -> None:
    """A walk through the top-left cells of a footprint, with its cost or the reason against it.

    It passes under the signs on the `warned` cells, and keeps its label clear of theirs.
    """
    if not cells:
        return
    color = canvas.theme.text if ok else canvas.theme.danger
    points = [canvas.centre(cell, size) for cell in cells]
    last = canvas.rect(cells[-1], size)
    if len(points) > 1:
        points[0] += _unit(points[1] - points[0]) * canvas.px * min(0.8, 0.4 * size)
        path = QPainterPath()
        path.addPolygon(QPolygonF(points))
        _stroke(canvas, path, color, not ok)
        _head(canvas, points[-1], _unit(points[-1] - points[-2]), color)
    outline = QPainterPath()
    outline.addRoundedRect(last.adjusted(1, 1, -1, -1), canvas.px * 0.12, canvas.px * 0.12)
    canvas.painter.strokePath(outline, pen(color, 1.5))
    for cell in warned:
        paint_warning(canvas, canvas.rect(cell))
    downward = len(points) > 1 and points[-1].y() > points[-2].y() + 1 and not warned
    canvas.pill(QPointF(last.center().x(), last.bottom() + 14 if downward else last.top() - 14), label, color)
