"""Painting blows and paths."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from simulator.fight.crossings import Crossing, crossings
from simulator.fight.display import Mark
from simulator.fight.state import Fight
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


def paint_arrow(canvas: Canvas, start: QPointF, end: QPointF, blocked: bool = False) -> None:
    """A blow that meets nothing: a straight arrow, or a broken line that ends in a cross."""
    _paint_blow(canvas, QLineF(start, end), blocked)


def paint_blow(canvas: Canvas, fight: Fight, line: Mark) -> None:
    """The line that the rules test, with a ring round each thing that it passes, or a cross where it is stopped."""
    blocked = line.style == "blocked"
    met = crossings(fight, line.cell, line.to) if line.stops or not blocked else []
    stop = next((each.share for each in met if each.name in line.stops), None)
    passed = [] if blocked else met
    _paint_blow(canvas, QLineF(canvas.centre(line.cell), canvas.centre(line.to)), blocked, stop, passed)


def _paint_blow(
    canvas: Canvas, line: QLineF, blocked: bool, stop: float | None = None, passed: Sequence[Crossing] = ()
) -> None:
    color, length = canvas.theme.danger if blocked else canvas.theme.text, line.length()
    way, clear = _unit(line.p2() - line.p1()), min(canvas.px * 0.33, length * 0.3)
    end = line.p2() - way * clear if stop is None else line.pointAt(stop)
    path = QPainterPath(line.p1() + way * clear)
    for each in passed:
        centre, radius = line.pointAt(each.share), canvas.stroke(0.13, 3.5)
        if each.cell >= 0:
            centre, radius = canvas.centre(each.cell, each.size or 1), canvas.px * 0.47 * (each.size or 1)
        ring = QPainterPath()
        ring.addEllipse(centre, radius, radius)
        canvas.painter.strokePath(ring, pen(faded(canvas.theme.floor, 0.7), canvas.stroke(0.03, 1.2) + 2))
        canvas.painter.strokePath(ring, pen(color, canvas.stroke(0.03, 1.2)))
        along = QPointF.dotProduct(centre - line.p1(), way)
        aside = QLineF(centre, line.p1() + way * along).length()
        if each.size and aside < radius * 0.5:  # The line goes under a token whose letters it would strike out.
            half = math.sqrt((radius * 0.7) ** 2 - aside**2)
            path.lineTo(line.p1() + way * (along - half))
            path.moveTo(line.p1() + way * (along + half))
    path.lineTo(end)
    _stroke(canvas, path, color, blocked)
    if not blocked:
        _head(canvas, end, way, color)
        return
    if stop is not None:
        canvas.painter.setPen(pen(color, canvas.stroke(0.025), (1, 2.5)))
        canvas.painter.drawLine(end, line.p2())
    arm, cross = canvas.stroke(0.1 if stop is None else 0.13, 3.5), QPainterPath()
    for slope in (QPointF(arm, arm), QPointF(arm, -arm)):
        cross.moveTo(end - slope)
        cross.lineTo(end + slope)
    _stroke(canvas, cross, color, False)


def paint_lines(canvas: Canvas, fight: Fight, lines: Sequence[Mark], busy: Mapping[int, float]) -> None:
    """Blows, each with its label close by. `busy` says how much it costs for a label to hide a cell."""
    lines = [line for line in dict.fromkeys(lines) if line.to >= 0 and line.to != line.cell]
    for line in lines:
        paint_blow(canvas, fight, line)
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
