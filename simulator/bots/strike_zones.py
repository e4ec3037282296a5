"""A fighter's strike zone: the cells that it could strike in melee after a walk, by terrain alone."""

from __future__ import annotations

from typing import Final

from simulator.board import CLEAR, EPSILON, LOW, Board
from simulator.cache import Budget, Cache
from simulator.fight import reach
from simulator.fight.advice import Advice
from simulator.fight.fighter import Fighter
from simulator.fight.paths import Search
from simulator.fight.state import Fight

_MOST_CELLS: Final = 12
"""A longer stride goes by the ruler, as does a very long weapon."""


class Route:
    """A cheapest path to a cell."""

    def __init__(self, cell: int, path: tuple[int, ...], metres: float) -> None:
        self.cell = cell
        self.path = path
        self.metres = metres


class StrikeZone:
    """That of one fighter on one cell. `metres` is how far it would go on open ground."""

    def __init__(self, board: Board, struck: bytes, metres: float) -> None:
        self.board = board
        self.metres = metres
        self._struck = struck

    def holds(self, cell: int, size: int) -> bool:
        """Whether it takes in any part of a footprint."""
        if size == 1:
            return self._struck[cell] > 0
        return any(self._struck[part] for part in self.board.footprint(cell, size))

    def misses_by(self, gap: float) -> float:
        """About how far it falls short of a footprint that it does not hold, and that is `gap` away by the ruler."""
        return max(gap - self.metres, self.board.cell_m)


class Striker:
    """Stands for all fighters of one size, reach and stride, while the doors stay as they are."""

    def __init__(self, zones: StrikeZones, stride: float) -> None:
        self.zones = zones
        self.stride = stride
        self._known: Cache[int, StrikeZone] = Cache(zones.budget)

    def at(self, fight: Fight, fighter: Fighter, cell: int) -> StrikeZone:
        """The strike zone of such a fighter on `cell`. With a missile it has none."""
        if fighter.mode == reach.MISSILE:
            return self.zones.none
        found = self._known.get(cell)
        if found is None:
            metres = self.stride + fighter.reach
            if self.stride > _MOST_CELLS * fight.board.cell_m or fighter.reach > fight.rules.zones.longest:
                struck = _within(fight.board, cell, fighter.size, metres)
            else:
                struck = _struck(fight, fighter, self.zones.routes(fight, fighter, cell, self.stride))
            found = self._known.put(cell, StrikeZone(fight.board, struck, metres), 1 + len(struck) // 200)
        return found


class StrikeZones:
    """Works each out once."""

    def __init__(self, advice: Advice, board: Board, budget: Budget) -> None:
        self.advice = advice
        self.budget = budget
        self.none = StrikeZone(board, bytes(len(board.terrain)), 0.0)
        self._strikers: Cache[tuple[int, int, float, float, int, int], Striker] = Cache(budget)
        self._routes: Cache[tuple[int, int, float, int, int], list[Route]] = Cache(budget)

    def striker(self, fight: Fight, fighter: Fighter) -> Striker:
        """That of a fighter whose brief conditions have passed."""
        stride = self.advice.settled(self.advice.profile(fighter)).stride
        key = (fighter.size, fighter.mode, fighter.reach, stride, fight.shut, fight.barred_to(fighter))
        return self._strikers.get(key) or self._strikers.put(key, Striker(self, stride))

    def of(self, fight: Fight, fighter: Fighter) -> StrikeZone:
        """The strike zone of a fighter where it stands."""
        return self.striker(fight, fighter).at(fight, fighter, fighter.cell)

    def routes(self, fight: Fight, fighter: Fighter, start: int, metres: float) -> list[Route]:
        """Those of up to so many metres, beginning with the one that goes nowhere."""
        key = (start, fighter.size, metres, fight.shut, fight.barred_to(fighter))
        return self._routes.get(key) or self._routes.put(key, _routes(fight, fighter, start, metres), 10)


def _routes(fight: Fight, fighter: Fighter, start: int, metres: float) -> list[Route]:
    """Those that it would have with the board to itself."""
    empty, walker = Fight(fight.rules, [], 0), fight.rules.new_fighter(fighter.id)
    empty.shut, empty.known_doors, walker.cell = fight.shut, fight.known_doors, start
    search = Search(empty, walker, metres)
    return [Route(cell, search.path(cell), cost) for cell, cost in search.costs.items()]


def _within(board: Board, start: int, size: int, metres: float) -> bytes:
    return bytes([board.gap(start, size, cell, 1) <= metres + EPSILON for cell in range(len(board.terrain))])


def _struck(fight: Fight, fighter: Fighter, routes: list[Route]) -> bytes:
    board, worst = fight.board, CLEAR if fighter.mode == reach.SHORT else LOW
    struck = bytearray(len(board.terrain))
    for route in routes:
        for part in board.footprint(route.cell, fighter.size):
            for other in board.around(part, fighter.reach):
                if not struck[other] and board.line(part, other, fight.shut).obstacle <= worst:
                    struck[other] = 1
    return bytes(struck)
