"""Where a fighter could walk, and its sweep: the cells that it could then strike in melee. Both go by terrain alone."""

from __future__ import annotations

from simulator.board import CLEAR, DOOR_COST_M, EPSILON, LOW, Board
from simulator.cache import Budget, Cache
from simulator.fight import reach
from simulator.fight.advice import Advice
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


class Route:
    """A cheapest path to a cell."""

    def __init__(self, cell: int, path: tuple[int, ...], metres: float) -> None:
        self.cell = cell
        self.path = path
        self.metres = metres


class Sweep:
    """`metres` is how far it would go on open ground."""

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


class Sweeper:
    """Stands for all fighters of one size, reach and stride, while the doors stay as they are."""

    def __init__(self, sweeps: Sweeps, stride: float) -> None:
        self.sweeps = sweeps
        self.stride = stride
        self._known: Cache[int, Sweep] = Cache(sweeps.budget)

    def at(self, fight: Fight, fighter: Fighter, cell: int) -> Sweep:
        """The sweep of such a fighter on `cell`. With a missile it has none."""
        if fighter.mode == reach.MISSILE:
            return self.sweeps.none
        found = self._known.get(cell)
        if found is None:
            struck = _struck(fight, fighter, self.sweeps.routes(fight, fighter, cell, self.stride))
            found = self._known.put(
                cell, Sweep(fight.board, struck, self.stride + fighter.reach), 1 + len(struck) // 200
            )
        return found


class Sweeps:
    """Works each out once."""

    def __init__(self, advice: Advice, board: Board, budget: Budget) -> None:
        self.advice = advice
        self.budget = budget
        self.none = Sweep(board, bytes(len(board.terrain)), 0.0)
        self._sweepers: Cache[tuple[int, int, float, float, int, int], Sweeper] = Cache(budget)
        self._routes: Cache[tuple[int, int, float, int, int], list[Route]] = Cache(budget)

    def sweeper(self, fight: Fight, fighter: Fighter) -> Sweeper:
        """That of a fighter whose brief conditions have passed."""
        stride = self.advice.settled(self.advice.profile(fighter)).stride
        key = (fighter.size, fighter.mode, fighter.reach, stride, fight.shut, fight.barred_to(fighter))
        return self._sweepers.get(key) or self._sweepers.put(key, Sweeper(self, stride))

    def of(self, fight: Fight, fighter: Fighter) -> Sweep:
        """The sweep of a fighter where it stands."""
        return self.sweeper(fight, fighter).at(fight, fighter, fighter.cell)

    def routes(self, fight: Fight, fighter: Fighter, start: int, metres: float) -> list[Route]:
        """Those of up to so many metres, beginning with the one that goes nowhere."""
        key = (start, fighter.size, metres, fight.shut, fight.barred_to(fighter))
        return self._routes.get(key) or self._routes.put(key, _routes(fight, fighter, start, metres), 10)


def _routes(fight: Fight, fighter: Fighter, start: int, metres: float) -> list[Route]:
    ways, ahead = fight.guides_for(fighter).ways, [Route(start, (), 0.0)]
    best = {start: ahead[0]}
    for route in ahead:
        for step in ways.steps(route.cell, fighter.size):
            cost = route.metres + step.cost + DOOR_COST_M * (step.doors & fight.shut).bit_count()
            if cost <= metres + EPSILON and (step.to not in best or cost < best[step.to].metres - EPSILON):
                best[step.to] = Route(step.to, (*route.path, step.to), cost)
                ahead.append(best[step.to])
    return list(best.values())


def _struck(fight: Fight, fighter: Fighter, routes: list[Route]) -> bytes:
    board, worst = fight.board, CLEAR if fighter.mode == reach.SHORT else LOW
    struck = bytearray(len(board.terrain))
    for route in routes:
        for part in board.footprint(route.cell, fighter.size):
            for other in board.around(part, fighter.reach):
                if not struck[other] and board.line(part, other, fight.shut).obstacle <= worst:
                    struck[other] = 1
    return bytes(struck)
