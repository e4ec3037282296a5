# not compiled
"""The rooms of a map: the areas that walls and doors part."""

from __future__ import annotations

from simulator.board.board import Board
from simulator.board.terrain import WALL

Box = tuple[int, int, int, int]
"""The left, top, right and bottom cells."""
_LEAST_CELLS = 4


def rooms(board: Board) -> list[tuple[Box, set[int]]]:
    """Each room's bounds and cells, from the top down. A low barrier parts nothing, and a nook is no room."""
    found: list[tuple[Box, set[int]]] = []
    seen = {cell for cell, kind in enumerate(board.terrain) if kind == WALL}
    for first in range(len(board.terrain)):
        if first in seen:
            continue
        seen.add(first)
        cells = [first]
        done = 0
        while done < len(cells):
            here = cells[done]
            done += 1
            for to in board.neighbours(here):
                if to not in seen and board.line(here, to, -1).obstacle != WALL:
                    seen.add(to)
                    cells.append(to)
        if len(cells) >= _LEAST_CELLS:
            xs, ys = [board.xs[cell] for cell in cells], [board.ys[cell] for cell in cells]
            found.append(((min(xs), min(ys), max(xs), max(ys)), set(cells)))
    return found
