"""The board: a map that also knows its connected areas, and whether fighters in them can ever come to blows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from simulator.board.grid import DIRECTIONS, MAX_CACHED
from simulator.board.steps import BLOCKED, StepGrid
from simulator.board.terrain import CLEAR, LOW, WALL, Segment
from simulator.cache import Budget, Cache

# `can_meet` tries every pair of cells up to this many cells apart. Beyond that it stops when the lines it has tried
# have crossed this many cells, and goes by whether anything but walls parts the two areas.
_SHORT_REACH: Final = 4
_SEARCH_CELLS: Final = 400_000


class Board(StepGrid):
    """A map's static geometry. Answers are worked out on demand and remembered.

    `shut`, `locked` and `secret` are masks of `doors`, as the scene starts.
    """

    def __init__(
        self, rows: Sequence[str], cell_m: float = 2.0, diagonal: str = "equal", segments: Sequence[Segment] = ()
    ) -> None:
        super().__init__(rows, float(cell_m), diagonal, segments)
        self.locked: int = sum([1 << index for index, door in enumerate(self.doors) if door.locked])
        self.secret: int = sum([1 << index for index, door in enumerate(self.doors) if door.secret])
        self._regions: dict[int, list[int]] = {}
        self._region_cells: dict[int, tuple[int, ...]] = {}
        self._meetings: Cache[tuple[int, int, int, int, float, bool], bool] = Cache(Budget(MAX_CACHED))

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies and pickles leave the caches behind."""
        return Board, (self.rows, self.cell_m, self.diagonal, self.segments)

    def region(self, cell: int, size: int) -> int:
        """The area that a footprint can walk with every door open, named by its first cell; -1 if it does not fit."""
        labels = self._regions.get(size)
        if labels is None:
            labels = self._regions[size] = [-1] * self._count
        if labels[cell] < 0 and self._room(cell, size) != BLOCKED:
            found = [cell]
            labels[cell] = cell
            done = 0
            while done < len(found):
                here = found[done]
                done += 1
                for dx, dy in DIRECTIONS:
                    to = here + dy * self.width + dx
                    if 0 <= to < self._count and labels[to] < 0 and self._passage(here, size, dx, dy) != BLOCKED:
                        labels[to] = cell
                        found.append(to)
            found.sort()
            for member in found:
                labels[member] = found[0]
            self._region_cells[size * self._count + found[0]] = tuple(found)
        return labels[cell]

    def region_cells(self, region: int, size: int) -> tuple[int, ...]:
        """The top-left cells of a region's positions, in order."""
        if region < 0 or self.region(region, size) != region:
            return ()
        return self._region_cells[size * self._count + region]

    def can_meet(self, a: int, size_a: int, b: int, size_b: int, reach_m: float, past_low: bool) -> bool:
        """Whether, by terrain alone and with doors open, the fighter at `a` could ever strike the one at `b`."""
        labels = self._regions.get(1)
        if (
            labels is not None
            and size_a + size_b == 2
            and labels[a] == labels[b] >= 0
            and a != b
            and reach_m >= self._diagonal_cost
        ):
            return True
        region_a, region_b = self.region(a, size_a), self.region(b, size_b)
        # A fighter who does not fit where it stands has no region, and is taken to stay there.
        key = (region_a if region_a >= 0 else ~a, size_a, region_b if region_b >= 0 else ~b, size_b, reach_m, past_low)
        answer = self._meetings.get(key)
        if answer is None:
            answer = region_a == region_b >= 0 and size_a == size_b and self._strikes_beside(a, size_a, reach_m)
            if not answer:
                answer = self.can_strike(self._ground(a, size_a), self._ground(b, size_b), reach_m, past_low, 0)
            self._meetings.put(key, answer)
        return answer

    def _strikes_beside(self, cell: int, size: int, reach_m: float) -> bool:
        """Whether a reach covers one of the steps from a cell, which settles it for two fighters in one area."""
        return any(self.distance(cell, step.to) <= reach_m for step in self.steps(cell, size))

    def _ground(self, cell: int, size: int) -> set[int]:
        """Every cell that a fighter could come to cover."""
        positions = self.region_cells(self.region(cell, size), size)
        if not positions:
            return set(self.footprint(cell, size))
        return {at + dy * self.width + dx for dy in range(size) for dx in range(size) for at in positions}

    def can_strike(self, own: set[int], other: set[int], reach_m: float, past_low: bool, shut: int) -> bool:
        """Whether some line within reach joins the two sets of cells, trying the shortest lines first."""
        worst = LOW if past_low else CLEAR
        short_m = _SHORT_REACH * self.cell_m
        if self._search(own, other, self._within(min(reach_m, short_m)), worst, shut, -1) == 1:
            return True
        if reach_m <= short_m:
            return False
        joined = self._joined(own, other, shut) if len(own) < len(other) else self._joined(other, own, shut)
        if not joined and not self._has_edges:
            return False
        found = self._search(own, other, self._within(reach_m), worst, shut, _SEARCH_CELLS)
        return found == 1 or (found < 0 and joined)

    def _search(
        self, own: set[int], other: set[int], offsets: list[tuple[int, int]], worst: int, shut: int, budget: int
    ) -> int:
        """1 if a line at one of the offsets serves, 0 if none does, -1 if a budget was given and ran out.

        The sets become bit maps, so that one shift finds all the pairs at an offset.
        """
        stride = 2 * self.width
        own_bits, other_bits = self._bits(own, stride), self._bits(other, stride)
        least_x, most_x = _offset_range(self.xs, own, other)
        least_y, most_y = _offset_range(self.ys, own, other)
        spent = 0
        for dx, dy in offsets:
            if not (least_x <= dx <= most_x and least_y <= dy <= most_y):
                continue
            shift = dy * stride + dx
            pairs = own_bits & (other_bits >> shift if shift >= 0 else other_bits << -shift)
            if not pairs:
                continue
            digits = bin(pairs)
            place = digits.find("1")
            while place >= 0:
                bit = len(digits) - 1 - place
                start = self.cell(bit % stride, bit // stride)
                line = self._draw(start, start + dy * self.width + dx)
                if line.behind(shut).obstacle <= worst:
                    return 1
                spent += len(line.cells) + 4
                if 0 <= budget < spent:
                    return -1
                place = digits.find("1", place + 1)
        return 0

    def _bits(self, cells: set[int], stride: int) -> int:
        digits = ["0"] * (stride * self.height)
        for cell in cells:
            digits[self.ys[cell] * stride + self.xs[cell]] = "1"
        digits.reverse()
        return int("".join(digits), 2)

    def _joined(self, own: set[int], other: set[int], shut: int) -> bool:
        """Whether something that flies over low barriers could get from one set of cells to the other."""
        seen = set(own)
        waiting = list(own)
        while waiting:
            here = waiting.pop()
            if here in other:
                return True
            for to in self.neighbours(here):
                if to not in seen and self.terrain[to] != WALL and self._draw(here, to).behind(shut).obstacle != WALL:
                    seen.add(to)
                    waiting.append(to)
        return False


def _offset_range(axis: list[int], own: set[int], other: set[int]) -> tuple[int, int]:
    """The least and greatest offset along one axis from a cell of one set to a cell of the other."""
    starts, ends = [axis[cell] for cell in own], [axis[cell] for cell in other]
    return (min(ends) - max(starts), max(ends) - min(starts)) if starts and ends else (1, 0)
