"""Signposts toward a cell, by terrain alone. Bots follow them, and search only where fighters are in the way."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final

from simulator.board import CLEAR, DOOR_COST_M, Step
from simulator.cache import Budget, Cache
from simulator.fight.ways import Ways

_SMALL_MAP: Final = 900
"""On a map of up to this many cells, each guide covers all of it."""
_NEAR: Final = 4
"""The radius, in cells, of the finest guides on a larger map. Each coarser tier doubles it."""
_EXACT: Final = 8
"""Guides of up to this radius lead to the goal itself."""
_WIDE: Final = 2500
"""A guide that would cover more cells than this is made only where no trail is found."""
_TRAIL_EFFORT: Final = 8
"""How many cells the search for a trail may visit, for each cell of the distance."""
_MOST_BYTES: Final = 32_000_000
_MOST_PRICES: Final = 20_000
_ARRIVED: Final = 5

Guide = list[bytes]
"""By cell, twice over: the sign, 3 * dy + dx + 5, of a best step, or 0 if out of range. Ties go opposite ways."""


class Guides:
    """A cache of guides for one board. Far goals share the guide of a lattice point near them."""

    def __init__(self, ways: Ways, sizes: set[int]) -> None:
        self.ways = ways
        self.board = board = ways.board
        self._cells = board.width * board.height
        self._whole: list[Guide | None] = [None] * (5 * self._cells if self._cells <= _SMALL_MAP else 0)
        self._made: Cache[int, Guide] = Cache(Budget(_MOST_BYTES))
        self._for: Cache[int, Guide] = Cache(self._made.budget)
        """The same guides, by the goals that share them. They take no more room, and are forgotten together."""
        self.exits: list[list[list[Step | None]]] = [[[]] * self._cells if size in sizes else [] for size in range(5)]
        """By size and cell: the result of `ways_out`, or empty until that is asked for or a guide covers the cell."""
        self._prices: Cache[int, list[tuple[int, int, int]]] = Cache(Budget(_MOST_PRICES))
        self.links: list[list[dict[int, Step] | None]] = [
            [None] * self._cells if size in sizes else [] for size in range(5)
        ]
        """By size and cell: the result of `link`, or None until that has been asked for."""

    def link(self, cell: int, size: int) -> dict[int, Step]:
        """The steps from a cell, by the cell that they lead to."""
        made = self.links[size][cell] = {step.to: step for step in self.ways.steps(cell, size)}
        return made

    def toward(self, start: int, size: int, goal: int) -> Guide:
        """A guide that leads a fighter of `size` from `start` toward `goal`; its sign for `start` is 0 if none can."""
        board = self.board
        if self._cells <= _SMALL_MAP:
            whole = self._whole[size * self._cells + goal]
            if whole is None:
                whole = self._whole[size * self._cells + goal] = self._spread(goal, size, 0)
            return whole
        dx, dy = board.xs[start] - board.xs[goal], board.ys[start] - board.ys[goal]
        radius = _NEAR
        while not (-radius <= dx <= radius and -radius <= dy <= radius):
            radius *= 2
        if min(2 * radius, board.width) * min(2 * radius, board.height) > _WIDE:
            trail = self._trail(start, size, self._snap(goal, size, radius // 4), _TRAIL_EFFORT * radius)
            if trail:
                return trail
        while radius < 2 * board.width or radius < 2 * board.height:
            key = (radius * 8 + size) * self._cells + goal
            guide = self._for.get(key)
            if guide is None:
                guide = self._guide(goal if radius <= _EXACT else self._snap(goal, size, radius // 4), size, radius)
                self._for.put(key, guide, 0)
            if guide[0][start] and guide[0][start] != _ARRIVED:
                return guide
            radius *= 2
        return self._guide(self._snap(goal, size, 4), size, 0)

    def _snap(self, goal: int, size: int, pitch: int) -> int:
        board = self.board
        while pitch > 1:
            x = min(board.xs[goal] // pitch * pitch + pitch // 2, board.width - 1)
            y = min(board.ys[goal] // pitch * pitch + pitch // 2, board.height - 1)
            point = board.cell(x, y)
            if point == goal or self._stands_in_for(point, goal, size):
                return point
            pitch //= 2
        return goal

    def _stands_in_for(self, point: int, goal: int, size: int) -> bool:
        board, ways = self.board, self.ways
        if not (board.fits(point, size, 0) and board.line(goal, point, ways.barred).obstacle == CLEAR):
            return False
        return not ways.pits or (point not in ways.pits and ways.pits.isdisjoint(board.line(goal, point, 0).cells))

    def _guide(self, goal: int, size: int, radius: int) -> Guide:
        key = (radius * 8 + size) * self._cells + goal
        return self._made.get(key) or self._made.put(key, self._spread(goal, size, radius), 2 * self._cells)

    def _trail(self, start: int, size: int, goal: int, effort: int) -> Guide:
        """A guide for one start alone, by a search that heads for it; empty if that takes too much effort."""
        key = -1 - ((start * 8 + size) * self._cells + goal) * 4096 - effort // _TRAIL_EFFORT
        known = self._made.get(key)
        if known is not None:
            return known
        board, cells = self.board, self._cells
        signs, costs, heap = bytearray(cells), {goal: 0}, [goal] if board.fits(goal, size, 0) else []
        signs[goal] = _ARRIVED
        while heap and effort and not signs[start]:
            cell, effort = heappop(heap) % cells, effort - 1
            for to, price, sign in self._prices.get(size * cells + cell) or self._ways_in(cell, size):
                if not signs[to]:
                    signs[to], costs[to] = sign, costs[cell] + price
                    dx, dy = abs(board.xs[to] - board.xs[start]), abs(board.ys[to] - board.ys[start])
                    heappush(heap, (costs[to] + int(1500 * board.span(dx, dy)) + dx + dy) * cells + to)
        if not signs[start] or start == goal:
            return self._made.put(key, [], 100)
        self.ways_out(start, size)
        return self._made.put(key, [bytes(signs)] * 2, cells)

    def sign(self, cell: int, to: int) -> int:
        """The sign of the step from a cell to its neighbour."""
        board = self.board
        return (board.ys[to] - board.ys[cell]) * 3 + board.xs[to] - board.xs[cell] + 5

    def ways_out(self, cell: int, size: int) -> list[Step | None]:
        """The steps from a cell, by sign."""
        ways: list[Step | None] = [None] * 10
        for step in self.ways.steps(cell, size):
            ways[self.sign(cell, step.to)] = step
        self.exits[size][cell] = ways
        return ways

    def _ways_in(self, cell: int, size: int) -> list[tuple[int, int, int]]:
        """Each neighbour, the price in thousandths of a metre between the two, and the sign from there to `cell`."""
        ways = []
        for sign, step in enumerate(self.ways_out(cell, size)):
            if step is not None:
                price = int((step.cost + step.odd_cost) * 500) + (2 if step.diagonal else 0)  # Straight steps win ties.
                ways.append(
                    (step.to, price + (int(DOOR_COST_M * 1000) if step.doors & self.board.shut else 0), 10 - sign)
                )
        return self._prices.put(size * self._cells + cell, ways)

    def _spread(self, goal: int, size: int, radius: int) -> Guide:
        """Dijkstra's search outward from the goal."""
        board, cells = self.board, self._cells
        costs = [int(radius * board.cell_m * 1010) if radius else 1 << 40] * cells
        low, high = bytearray(cells), bytearray(cells)
        heap: list[int] = []
        for dy in range(size):
            for dx in range(size):
                cell = goal - dy * board.width - dx
                if board.xs[goal] >= dx and board.ys[goal] >= dy and board.fits(cell, size, 0):
                    heappush(heap, cell)
                    costs[cell] = 0
                    low[cell] = high[cell] = _ARRIVED
        while heap:
            entry = heappop(heap)
            cost, cell = entry // cells, entry % cells
            if cost > costs[cell]:
                continue
            for to, price, sign in self._prices.get(size * cells + cell) or self._ways_in(cell, size):
                price += cost
                if price <= costs[to]:
                    if price < costs[to] or not low[to]:
                        costs[to] = price
                        low[to] = high[to] = sign
                        heappush(heap, price * cells + to)
                    elif sign < low[to]:
                        low[to] = sign
                    elif sign > high[to]:
                        high[to] = sign
        return [bytes(high), bytes(low)]
