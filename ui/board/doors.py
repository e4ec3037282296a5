"""Locked and secret doors: their marks on the GM's map, and their disguise on the players'."""

from __future__ import annotations

import math
from collections.abc import Iterable, Set

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from simulator.board import Board, Segment
from simulator.board.terrain import WALL
from ui.board.canvas import NO_BRUSH, Canvas, pen

MARKS = ("locked-door", "secret-door")
_LEAST_PX = 9
"""Smaller cells have no room for marks."""


def walled_up(board: Board, concealed: int) -> tuple[tuple[str, ...], int]:
    """The rows with rock where a concealed door crosses a cell from rock to rock, and the mask of those doors.

    A thin wall across such a cell would leave a niche that gives the door away.
    """
    rows, buried = list(board.rows), 0
    for number, door in enumerate(board.doors if concealed else ()):
        middle = (door.x1 + door.x2) / 2, (door.y1 + door.y2) / 2
        x, y = math.floor(middle[0]), math.floor(middle[1])
        dx, dy = abs(door.x2 - door.x1), abs(door.y2 - door.y1)
        crosses = board.inside(x, y) and middle == (x + 0.5, y + 0.5) and {dx, dy} == {0, 1}
        if concealed >> number & 1 and crosses and _has_jambs(board, x, y, int(dx), int(dy)):
            rows[y] = f"{rows[y][:x]}#{rows[y][x + 1 :]}"
            buried |= 1 << number
    return tuple(rows), buried


def _has_jambs(board: Board, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether a cell has rock on both sides, along a door that runs this way."""
    jambs = [(x + dx * side, y + dy * side) for side in (-1, 1)]
    return all(not board.inside(*jamb) or board.rows[jamb[1]][jamb[0]] == "#" for jamb in jambs)


def passage_ends(board: Board, concealed: int, rock: Set[int], taken: Set[int]) -> set[int]:
    """The cell to draw as rock for each concealed door that shuts a passage along the edge of two floor cells.

    A thin wall there would give the door away. `rock` is drawn so already, and the cells `taken` must stay floor.
    """
    found = set()
    for number, door in enumerate(board.doors):
        dx, dy = abs(door.x2 - door.x1), abs(door.y2 - door.y1)
        x, y = min(door.x1, door.x2), min(door.y1, door.y2)
        if concealed >> number & 1 and {dx, dy} == {0, 1} and x % 1 == y % 1 == 0:
            sides = [(int(x), int(y)), (int(x - dy), int(y - dx))]
            floor = {board.cell(*each): each for each in sides if board.inside(*each)}
            if len(floor) == 2 and all(cell not in rock and board.terrain[cell] != WALL for cell in floor):
                ends = [cell for cell, at in floor.items() if _has_jambs(board, *at, int(dx), int(dy))]
                found.update([cell for cell in ends if cell not in taken][:1])
    return found


def known_ground(board: Board, concealed: int, starts: Iterable[int]) -> set[int]:
    """The cells that can be walked to from `starts` without passing a concealed door."""
    known = set(starts)
    waiting = list(known)
    while waiting:
        for step in board.steps(waiting.pop(), 1):
            if not step.doors & concealed and step.to not in known:
                known.add(step.to)
                waiting.append(step.to)
    return known


def secret_ground(board: Board, concealed: int, known: set[int]) -> frozenset[int]:
    """Every cell that cannot be seen from `known` ground, if a concealed door leads to any of them.

    Were only the secret rooms left out, their shapes would stand out from the rock and the picture round them.
    """
    seen, waiting = set(known), list(known)
    while waiting:
        here = waiting.pop()
        for cell in board.neighbours(here):
            if cell not in seen and board.terrain[cell] != WALL and board.line(here, cell, concealed).obstacle != WALL:
                seen.add(cell)
                waiting.append(cell)
    regions = {board.region(cell, 1) for cell in known} - {-1}
    if all(seen.issuperset(board.region_cells(region, 1)) for region in regions):
        return frozenset()
    return frozenset(range(board.width * board.height)) - seen


def lies_in(segment: Segment, board: Board, cells: frozenset[int]) -> bool:
    """Whether a segment has one of the `cells` beside it all along, wherever it is not in rock."""
    dx, dy = segment.x2 - segment.x1, segment.y2 - segment.y1
    length, touches = math.hypot(dx, dy), False
    parts = min(math.ceil(length), board.width + board.height)
    for part in range(parts):
        x, y = segment.x1 + dx * (part + 0.5) / parts, segment.y1 + dy * (part + 0.5) / parts
        sides = [(math.floor(x + dy / length * way), math.floor(y - dx / length * way)) for way in (-0.4, 0.4)]
        floor = [board.cell(*each) for each in sides if board.inside(*each) and board.rows[each[1]][each[0]] != "#"]
        if floor and cells.isdisjoint(floor):
            return False
        touches = touches or bool(floor)
    return touches


def paint_marks(canvas: Canvas, locked: list[QLineF], secret: list[QLineF]) -> None:
    """A padlock on each locked door and an S on each secret one, side by side on a door that is both."""
    if canvas.px < _LEAST_PX:
        return
    painter, radius = canvas.painter, max(5.0, canvas.px * 0.21)
    both = {line.center().toTuple() for line in locked} & {line.center().toTuple() for line in secret}
    for lines, draw, side in ((locked, _padlock, -1), (secret, _letter_s, 1)):
        for line in lines:
            painter.save()
            painter.translate(line.center())
            if line.center().toTuple() in both and line.length():
                painter.translate(QPointF(line.dx(), line.dy()) * (side * radius / line.length()))
            painter.scale(radius / 10, radius / 10)
            painter.setPen(pen(canvas.theme.text, 1.2))
            painter.setBrush(canvas.theme.floor)
            painter.drawEllipse(QPointF(), 10, 10)
            painter.setPen(pen(canvas.theme.text, 2))
            painter.setBrush(NO_BRUSH)
            draw(painter)
            painter.restore()


def _padlock(painter: QPainter) -> None:
    painter.drawRoundedRect(QRectF(-2.8, -6, 5.6, 9), 2.8, 2.8)
    painter.fillRect(QRectF(-5, -1.5, 10, 7.5), painter.pen().color())


def _letter_s(painter: QPainter) -> None:
    path = QPainterPath(QPointF(3.4, -4.4))
    path.cubicTo(-3, -8, -7, -1.6, 0, 0)
    path.cubicTo(7, 1.6, 3, 8, -3.6, 4.4)
    painter.drawPath(path)
