"""Every cell that a missile can reach from one cell. Shadows settle most cells; `Board.line` settles their edges."""

from __future__ import annotations

import math
from typing import Final

from simulator.board.board import Board
from simulator.board.terrain import CLEAR, LOW, WALL

_SLICES: Final = 4096
_PER_RADIAN: Final = _SLICES / (2 * math.pi)
_MARGIN: Final = 0.01
_FAR: Final = 1e9


class _Shadows:
    """For each thin slice of the circle: how near an obstacle first touches it, and how near one covers it whole."""

    def __init__(self) -> None:
        self.touched = [_FAR] * _SLICES
        self.covered = [_FAR] * _SLICES

    def cast(self, x1: float, y1: float, x2: float, y2: float) -> None:
        """Add a barrier under two cells long, between two points given from the shooter."""
        one, other = math.hypot(x1, y1), math.hypot(x2, y2)
        start = math.atan2(y1, x1) * _PER_RADIAN
        turn = math.atan2(x1 * y2 - y1 * x2, x1 * x2 + y1 * y2) * _PER_RADIAN
        low, high = min(start, start + turn), max(start, start + turn)
        nearest, farthest = min(one, other) - 1.0, max(one, other) + _MARGIN
        if min(one, other) < 0.1 or high - low > _SLICES * 0.45:  # It passes through or beside the shooter's centre.
            self.touched = [-1.0] * _SLICES
            return
        first, last = math.floor(low - _MARGIN), math.floor(high + _MARGIN)
        for turned in range(first, last + 1):
            index = turned % _SLICES
            if nearest < self.touched[index]:
                self.touched[index] = nearest
            if first + 1 < turned < last - 1 and farthest < self.covered[index]:
                self.covered[index] = farthest


def in_range(board: Board, cell: int, metres: float, shut: int) -> dict[int, int]:
    """Each other floor or rough cell within `metres` that no wall hides, with its line's obstacle: CLEAR or LOW."""
    xs, ys, terrain, filling = board.xs, board.ys, board.terrain, board.filling
    x, y = xs[cell], ys[cell]
    shadows = {LOW: _Shadows(), WALL: _Shadows()}
    for other in board.around(cell, metres + 2 * board.cell_m):
        if filling[other] >= LOW:
            dx, dy = xs[other] - x, ys[other] - y
            shadows[filling[other]].cast(dx - 0.5, dy - 0.5, dx + 0.5, dy + 0.5)
            shadows[filling[other]].cast(dx - 0.5, dy + 0.5, dx + 0.5, dy - 0.5)
    _cast_segments(board, x + 0.5, y + 0.5, metres / board.cell_m + 1, shut, shadows)
    walls, lows = shadows[WALL], shadows[LOW]
    found = {}
    for other in board.around(cell, metres):
        if terrain[other] < LOW:
            dx, dy = xs[other] - x, ys[other] - y
            index, distance = math.floor(math.atan2(dy, dx) * _PER_RADIAN) % _SLICES, math.hypot(dx, dy)
            if distance > walls.covered[index]:
                continue
            if distance < walls.touched[index] and not lows.touched[index] <= distance <= lows.covered[index]:
                found[other] = CLEAR if distance < lows.touched[index] else LOW
            else:
                obstacle = board.line(cell, other, shut).obstacle
                if obstacle != WALL:
                    found[other] = obstacle
    return found


def _cast_segments(board: Board, x: float, y: float, radius: float, shut: int, shadows: dict[int, _Shadows]) -> None:
    door = -1
    for segment in board.segments:
        if segment.kind == "door":
            door += 1
            if not shut >> door & 1:
                continue
        x1, y1, x2, y2 = segment.x1 - x, segment.y1 - y, segment.x2 - x, segment.y2 - y
        if min(x1, x2) > radius or max(x1, x2) < -radius or min(y1, y2) > radius or max(y1, y2) < -radius:
            continue
        pieces = int(math.hypot(x2 - x1, y2 - y1)) + 1
        dx, dy = (x2 - x1) / pieces, (y2 - y1) / pieces
        for piece in range(pieces):
            px, py = x1 + piece * dx, y1 + piece * dy
            shadows[LOW if segment.kind == "low" else WALL].cast(px, py, px + dx, py + dy)
