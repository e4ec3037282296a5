"""Signposts toward a cell, by terrain alone. Bots follow them, and search only where fighters are in the way."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final

from simulator.board import CLEAR, DOOR_COST_M, Board, Step

_SMALL_MAP: Final = 900
"""On a map of up to this many cells, each guide covers all of it."""
_NEAR: Final = 8
"""The radius, in cells, of the finest guides on a larger map. Each coarser tier doubles it."""
_MOST_BYTES: Final = 32_000_000
ARRIVED: Final = 0x55
"""A guide's byte on its goal. Other bytes hold the signs of two equally good steps, or 0 if out of range."""


class Guides:
    """A cache of guides for one board. Far goals share the guide of a lattice point near them."""

    def __init__(self, board: Board, sizes: set[int]) -> None:
        self.board = board
        self._cells = board.width * board.height
        self._made: dict[int, bytes] = {}
        self.offsets = [0] + [dy * board.width + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)] + [0] * 6
        """The change of cell that each sign, 3 * dy + dx + 5, stands for."""
        self.links: list[list[dict[int, Step] | None]] = [
            [None] * self._cells if size in sizes else [] for size in range(5)
        ]
        """By size and cell: the result of `link`, or None until that has been asked for."""

    def link(self, cell: int, size: int) -> dict[int, Step]:
        """The steps from a cell, by the cell that they lead to."""
        made = self.links[size][cell] = {step.to: step for step in self.board.steps(cell, size)}
        return made

    def toward(self, start: int, size: int, goal: int) -> bytes:
        """A guide that leads a fighter of `size` from `start` toward `goal`; its byte for `start` is 0 if none can."""
        board = self.board
        if self._cells <= _SMALL_MAP:
            return self._made.get(size * self._cells + goal) or self._guide(goal, size, 0)
        apart = max(abs(board.xs[start] - board.xs[goal]), abs(board.ys[start] - board.ys[goal]))
        radius = _NEAR
        while radius < apart:
            radius *= 2
        while radius < 2 * max(board.width, board.height):
            guide = self._guide(goal if radius == _NEAR else self._snap(goal, size, radius // 4), size, radius)
            if guide[start] and guide[start] != ARRIVED:
                return guide
            radius *= 2
        return self._guide(self._snap(goal, size, 4), size, 0)

    def _snap(self, goal: int, size: int, pitch: int) -> int:
        board = self.board
        while pitch > 1:
            x = min(board.xs[goal] // pitch * pitch + pitch // 2, board.width - 1)
            y = min(board.ys[goal] // pitch * pitch + pitch // 2, board.height - 1)
            point = board.cell(x, y)
            if point == goal or (board.fits(point, size, 0) and board.line(goal, point, 0).obstacle == CLEAR):
                return point
            pitch //= 2
        return goal

    def _guide(self, goal: int, size: int, radius: int) -> bytes:
        key = (radius * 8 + size) * self._cells + goal
        guide = self._made.get(key)
        if guide is None:
            if len(self._made) * self._cells > _MOST_BYTES:
                self._made = {}
            guide = self._made[key] = self._spread(goal, size, radius)
        return guide

    def _spread(self, goal: int, size: int, radius: int) -> bytes:
        """Dijkstra's search outward from the goal, in thousandths of a metre, with straight steps preferred."""
        board, cells = self.board, self._cells
        xs, ys = board.xs, board.ys
        limit = int(radius * board.cell_m * 1010) if radius else 1 << 40
        signs = bytearray(cells)
        costs: dict[int, int] = {}
        heap: list[int] = []
        for dy in range(size):
            for dx in range(size):
                if xs[goal] >= dx and ys[goal] >= dy and board.fits(goal - dy * board.width - dx, size, 0):
                    heappush(heap, goal - dy * board.width - dx)
        for cell in heap:
            costs[cell] = 0
            signs[cell] = ARRIVED
        while heap:
            entry = heappop(heap)
            cost, cell = entry // cells, entry % cells
            if cost > costs[cell]:
                continue
            for step in board.steps(cell, size):
                to = step.to
                price = cost + int((step.cost + step.odd_cost) * 500) + (2 if step.diagonal else 0)
                if step.doors & board.shut:
                    price += int(DOOR_COST_M * 1000)
                known = costs.get(to, limit)
                if price > known:
                    continue
                sign = (ys[cell] - ys[to]) * 3 + xs[cell] - xs[to] + 5
                if price < known or not signs[to]:
                    costs[to] = price
                    signs[to] = sign * 0x11
                    heappush(heap, price * cells + to)
                else:
                    signs[to] = min(signs[to] >> 4, sign) << 4 | max(signs[to] & 15, sign)
        return bytes(signs)
