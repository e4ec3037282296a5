# not compiled
"""Where along a blow's line it meets each fighter, barrier and wall, so that they can be marked on it."""

from __future__ import annotations

from typing import NamedTuple

from simulator.board import LOW, WALL, Board, Segment
from simulator.board.edges import TOUCH
from simulator.fight.reach import A_BARRIER, A_WALL
from simulator.fight.state import Fight


class Crossing(NamedTuple):
    """One thing on a line."""

    share: float
    """How much of the way lies before it, from 0 to 1."""
    name: str
    """A fighter's name, `A_BARRIER`, or `A_WALL`, which stands for a shut door too."""
    cell: int = -1
    """The fighter's top-left cell, or the cell that the terrain fills."""
    size: int = 0
    """The fighter's size; 0 for terrain."""


def crossings(fight: Fight, start: int, end: int) -> list[Crossing]:
    """What the line between two centres meets, in order. `Board.line` decides what counts; this only places it."""
    board = fight.board
    line, found = board.line(start, end, fight.shut), []
    seen = [fight.occupant.get(start), fight.occupant.get(end)]
    for cell in line.cells:
        other = fight.occupant.get(cell)
        if other is not None and other not in seen:
            seen.append(other)
            found.append(Crossing(_entry(board, start, end, cell), other.name, other.cell, other.size))
    if line.obstacle:
        found += _terrain(fight, start, end, line.obstacle)
    return sorted(found)


def _terrain(fight: Fight, start: int, end: int, obstacle: int) -> list[Crossing]:
    """The worst obstacles. Those that the line only grazes count if nothing else accounts for its being hindered."""
    board, name = fight.board, A_WALL if obstacle == WALL else A_BARRIER
    cells = board.line(start, end, fight.shut).cells
    met = [Crossing(_entry(board, start, end, cell), name, cell) for cell in cells if board.filling[cell] == obstacle]
    grazed, doors = list[Crossing](), 0
    for segment in board.segments:
        level = LOW if segment.kind == "low" else WALL
        if segment.kind == "door":
            level, doors = WALL * (fight.shut >> doors & 1), doors + 1
        if level == obstacle:
            share, along = _meeting(board, start, end, segment)
            if 0 <= share <= 1 and -TOUCH <= along <= 1 + TOUCH:
                (met if TOUCH < along < 1 - TOUCH else grazed).append(Crossing(share, name))
    if met:
        return met
    for before, after in zip((start, *cells), (*cells, end), strict=True):
        beside = board.cell(board.xs[before], board.ys[after]), board.cell(board.xs[after], board.ys[before])
        if before not in beside and min(board.filling[cell] for cell in beside) >= obstacle:
            met.append(Crossing(_entry(board, start, end, after), name))
    # Two segments that meet on the line close it, where the end of one alone does not.
    joined = [each for each in grazed if sum(abs(each.share - other.share) < TOUCH for other in grazed) > 1]
    return (met or joined or grazed)[:1] or [Crossing(0.5, name)]


def _entry(board: Board, start: int, end: int, cell: int) -> float:
    """The share of the way at which the line enters a cell."""
    share = 0.0
    for axis in (board.xs, board.ys):
        if axis[end] != axis[start]:
            share = max(share, (abs(axis[cell] - axis[start]) - 0.5) / abs(axis[end] - axis[start]))
    return share


def _meeting(board: Board, start: int, end: int, segment: Segment) -> tuple[float, float]:
    """Where the line and a segment would cross, as a share of each; negative if they run side by side."""
    dx, dy = board.xs[end] - board.xs[start], board.ys[end] - board.ys[start]
    sx, sy = segment.x2 - segment.x1, segment.y2 - segment.y1
    ox, oy = segment.x1 - board.xs[start] - 0.5, segment.y1 - board.ys[start] - 0.5
    turn = dx * sy - dy * sx
    return ((ox * sy - oy * sx) / turn, (ox * dy - oy * dx) / turn) if turn else (-1.0, -1.0)
