"""The steps that are left to a fighter, given pits and the shut doors that it cannot open."""

from __future__ import annotations

from simulator.board import Board, Step
from simulator.board.grid import MAX_CACHED
from simulator.cache import Budget, Cache


class Ways:
    """A board's steps and regions without the doors in the mask `barred`, and without `pits`.

    No step leads into a `shunned` cell either, unless it starts in one. Regions mean nothing where there are such.
    """

    def __init__(self, board: Board, barred: int, pits: set[int], shunned: set[int]) -> None:
        self.board = board
        self.barred = barred
        self.pits = pits
        self.shunned = shunned
        self.is_whole = not (barred or pits or shunned)
        """Nothing is taken away, so the board's own answers serve."""
        self._steps: Cache[int, tuple[Step, ...]] = Cache(Budget(MAX_CACHED // 8))
        self._regions: dict[int, int] = {}
        self._region_cells: dict[int, tuple[int, ...]] = {}
        self._meetings: Cache[object, bool] = Cache(Budget(1000))

    def steps(self, cell: int, size: int) -> tuple[Step, ...]:
        """The steps that a footprint can take with every other door open."""
        if self.is_whole:
            return self.board.steps(cell, size)
        steps = self._steps.get(cell * 8 + size)
        if steps is None:
            wary = self.shunned.isdisjoint(self.board.footprint(cell, size))
            left = [step for step in self.board.steps(cell, size) if self._allows(step, size, wary)]
            steps = self._steps.put(cell * 8 + size, tuple(left))
        return steps

    def _allows(self, step: Step, size: int, wary: bool) -> bool:
        if step.doors & self.barred or (wary and not self.shunned.isdisjoint(step.entered)):
            return False
        return step.to not in self.pits or not self.pits.issuperset(self.board.footprint(step.to, size))

    def region(self, cell: int, size: int) -> int:
        """The area that a footprint can walk, named by its first cell."""
        if self.is_whole:
            return self.board.region(cell, size)
        if cell * 8 + size not in self._regions:
            found, waiting = {cell}, [cell]
            while waiting:
                for step in self.steps(waiting.pop(), size):
                    if step.to not in found:
                        found.add(step.to)
                        waiting.append(step.to)
            if self.pits.issuperset(self.board.footprint(cell, size)):  # Steps lead out of a pit, but none lead back.
                found = {cell}
            cells = tuple(sorted(found))
            self._region_cells[cells[0] * 8 + size] = cells
            for member in cells:
                self._regions[member * 8 + size] = cells[0]
        return self._regions[cell * 8 + size]

    def region_cells(self, region: int, size: int) -> tuple[int, ...]:
        """The top-left cells of a region's positions, in order."""
        return self.board.region_cells(region, size) if self.is_whole else self._region_cells[region * 8 + size]

    def ground(self, cell: int, size: int) -> set[int]:
        """Every cell that a footprint could come to cover."""
        positions = self.region_cells(self.region(cell, size), size) or (cell,)
        return {part for at in positions for part in self.board.footprint(at, size)}

    def can_meet(self, a: int, size_a: int, theirs: Ways, b: int, size_b: int, reach_m: float, past_low: bool) -> bool:
        """As `Board.can_meet`, where the fighter at `b` walks `theirs`. A door that neither can open is a wall."""
        key = (self.region(a, size_a), size_a, theirs.barred, theirs.region(b, size_b), size_b, reach_m, past_low)
        answer = self._meetings.get(key)
        if answer is None:
            own, other = self.ground(a, size_a), theirs.ground(b, size_b)
            answer = self.board.can_strike(own, other, reach_m, past_low, self.barred & theirs.barred)
            self._meetings.put(key, answer)
        return answer
