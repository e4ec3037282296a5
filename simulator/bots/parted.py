"""Fighters whom terrain keeps apart: who can get at whom, and where two can come to blows."""

from __future__ import annotations

from typing import Final

from simulator.board import CLEAR, LOW, Board
from simulator.bots import walking
from simulator.cache import Budget, Cache
from simulator.fight import moves, reach
from simulator.fight.actions import DOOR, Action
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Goal, Search
from simulator.fight.state import Fight

_MEETING_CELLS: Final = 4
"""Two fighters look for a place to meet that is no more than this many cells across."""
_MOST_PLACES: Final = 400


class _Covering(Goal):
    """A position whose footprint covers a cell."""

    def __init__(self, board: Board, size: int, cell: int) -> None:
        self.board = board
        self.size = size
        self.cell = cell

    def estimate(self, cell: int) -> float:
        return max(self.board.gap(cell, self.size, self.cell, 1) - self.board.cell_m, 0.0)

    def met(self, cell: int, cost: float) -> bool:
        return self.cell in self.board.footprint(cell, self.size)


class Parted:
    """Answers by terrain alone, with those doors open that a fighter can open."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self._grounds: Cache[tuple[int, int, int], frozenset[int]] = Cache(budget)
        self._exposed: Cache[tuple[int, int, int, int, float, int], bool] = Cache(budget)
        self._places: Cache[object, list[tuple[int, int]]] = Cache(budget)

    def together(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        """Whether `me` can walk to where `foe` stands, and fits wherever it does."""
        ways = fight.guides_for(me).ways
        return me.size == foe.size and ways.region(me.cell, me.size) == ways.region(foe.cell, me.size)

    def _region(self, fight: Fight, me: Fighter) -> tuple[int, int, int]:
        ways = fight.guides_for(me).ways
        return ways.region(me.cell, me.size), me.size, ways.barred

    def _ground(self, fight: Fight, me: Fighter) -> frozenset[int]:
        key = self._region(fight, me)
        ground = self._grounds.get(key)
        if ground is None:
            cells = frozenset(fight.guides_for(me).ways.ground(me.cell, me.size))
            ground = self._grounds.put(key, cells, 1 + len(cells) // 100)
        return ground

    def can_walk_into(self, fight: Fight, me: Fighter, cells: set[int]) -> bool:
        """Whether `me` could come to cover one of some cells."""
        return not self._ground(fight, me).isdisjoint(cells)

    def _strikers(self, ground: frozenset[int], cell: int, distance: float, mode: int, shut: int) -> list[int]:
        """The cells of `ground` from which a blow gets to `cell`."""
        board, worst = self.board, CLEAR if mode == reach.SHORT else LOW
        near = board.around(cell, min(distance, _MEETING_CELLS * board.cell_m))
        return [other for other in near if other in ground and board.line(other, cell, shut).obstacle <= worst]

    def can_get_at(self, fight: Fight, me: Fighter, distance: float, mode: int, cell: int, size: int) -> bool:
        """Whether `me` could walk to where a melee blow strikes a footprint that stays put."""
        ways = fight.guides_for(me).ways
        region = ways.region(me.cell, me.size)
        if size == me.size and region == ways.region(cell, size):
            return True
        for part in self.board.footprint(cell, size):
            key = (region, me.size, ways.barred, part, distance, mode)
            exposed = self._exposed.get(key)
            if exposed is None:
                strikers = self._strikers(self._ground(fight, me), part, distance, mode, ways.barred)
                exposed = self._exposed.put(key, bool(strikers))
            if exposed:
                return True
        return False

    def _meeting_places(
        self, fight: Fight, me: Fighter, foe: Fighter, distance: float, mode: int
    ) -> list[tuple[int, int]]:
        """Pairs of a cell that `me` could cover and one that `foe` could, with a blow's way between them."""
        key = (self._region(fight, me), self._region(fight, foe), distance, mode)
        places = self._places.get(key)
        if places is None:
            own, other = self._ground(fight, me), self._ground(fight, foe)
            shut = fight.barred_to(me) & fight.barred_to(foe)
            if len(own) <= len(other):
                pairs = [
                    (cell, end) for cell in sorted(own) for end in self._strikers(other, cell, distance, mode, shut)[:2]
                ]
            else:
                pairs = [
                    (end, cell) for cell in sorted(other) for end in self._strikers(own, cell, distance, mode, shut)[:2]
                ]
            places = self._places.put(key, pairs[:: 1 + len(pairs) // _MOST_PLACES], 10)
        return places

    def meet(self, fight: Fight, me: Fighter, foe: Fighter, distance: float, mode: int, budget: float) -> Action | None:
        """Go to the nearest place where the two could come to blows, were both to go there, and open any door there."""
        board = self.board
        ranked = [
            (board.gap(me.cell, me.size, own, 1) + board.gap(foe.cell, foe.size, other, 1), own + other, own)
            for own, other in self._meeting_places(fight, me, foe, distance, mode)
        ]
        if not ranked:
            return None
        search = Search(fight, me, FAR / 2, _Covering(board, me.size, min(ranked)[2]))
        if search.found >= 0 and search.found != me.cell:
            return walking.follow(fight, me, search.path(search.found), budget)
        for door in moves.doors_beside(fight, me):
            if fight.shut >> door & 1 and not moves.door_refusal(fight, me, door):
                return Action(DOOR, item=door)
        return None
