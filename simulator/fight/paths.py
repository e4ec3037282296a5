"""Paths among fighters, and what they cost."""

from __future__ import annotations

from heapq import heappop, heappush
from math import floor
from typing import Final

from simulator.board import DOOR_COST_M, EPSILON, Board, Step
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.ways import Ways

FAR: Final = 1e9
_BEND: Final = 1e-13
"""Added to each diagonal step, so that the straightest of equally cheap paths wins. Far below EPSILON."""
_SINGE: Final = 2e-12
"""Added to each step onto harmful ground, so that of equally cheap paths one that stays off it wins."""


def _rounded(metres: float, parts: float) -> float:
    """To the nearest of so many parts of a metre. Python's own `round` goes by way of text, and is slow."""
    return floor(metres * parts + 0.5) / parts


class Goal:
    """What a search looks for. This one looks for nothing, so the search covers all that is in range."""

    def estimate(self, cell: int) -> float:
        """The least that it can still cost from `cell`."""
        return 0.0

    def pull(self, cell: int) -> int:
        """Of equally promising cells, the one with the lowest pull is tried first."""
        return 0

    def met(self, cell: int, cost: float) -> bool:
        """Told of each free cell as its least cost is settled; true ends the search."""
        return False


class Into(Goal):
    """A position of which some part is among `cells`."""

    def __init__(self, board: Board, size: int, cells: set[int]) -> None:
        self.board = board
        self.size = size
        self.cells = cells
        xs, ys = [board.xs[cell] for cell in cells] or [0], [board.ys[cell] for cell in cells] or [0]
        self.left, self.top, self.right, self.bottom = min(xs) - size + 1, min(ys) - size + 1, max(xs), max(ys)

    def estimate(self, cell: int) -> float:
        x, y = self.board.xs[cell], self.board.ys[cell]
        return max(self.left - x, x - self.right, self.top - y, y - self.bottom, 0) * self.board.cell_m

    def met(self, cell: int, cost: float) -> bool:
        return not self.cells.isdisjoint(self.board.footprint(cell, self.size))


class Search:
    """The cheapest paths from where a fighter stands: through allies, never through enemies.

    A `free` move, such as an Evade, ignores rough ground, opens no doors, and counts its own diagonals.
    `ways` stand in for its own.
    """

    def __init__(
        self,
        fight: Fight,
        me: Fighter,
        limit: float,
        goal: Goal | None = None,
        free: bool = False,
        ways: Ways | None = None,
    ) -> None:
        self._ways = ways or fight.guides_for(me).ways
        self.costs: dict[int, float] = {}
        """The metres to each cell where the fighter can stop, its own included."""
        self.found = -1
        """The cell that met the goal."""
        self._ends: dict[int, int] = {}
        self._parents: dict[int, int] = {}
        self._run(fight, me, limit + EPSILON, goal, free)

    def _run(self, fight: Fight, me: Fighter, limit: float, goal: Goal | None, free: bool) -> None:
        board, occupant, shut, side, size = fight.board, fight.occupant, fight.shut, me.side, me.size
        alternating = board.diagonal == "alternating"
        ways, harmful = self._ways, fight.rules.encounter.harmful_cells
        is_harmful = len(harmful) > 0
        turn = 1 if fight.luck & 1 else -1
        # A node is a cell and whether an odd number of diagonal steps led to it.
        start = me.cell * 2 + (1 if alternating and me.odd and not free else 0)
        best = {start: 0.0}
        heap = [(0.0, 0, start * turn, 0.0)]
        while heap:
            _, _, node, cost = heappop(heap)
            node *= turn
            if cost > best[node]:
                continue
            cell, odd = node >> 1, node & 1
            if cell not in self._ends and fight.is_free(me, cell):
                self._ends[cell] = node
                self.costs[cell] = _rounded(cost, 1e10)
                if goal is not None and goal.met(cell, cost):
                    self.found = cell
                    return
            for step in ways.steps(cell, size):
                price = step.odd_cost if odd else step.cost
                if free and step.rough:
                    price /= 2
                if step.doors and step.doors & shut:
                    if free:
                        continue
                    price += DOOR_COST_M * self._still_shut(board, size, node, step.doors & shut).bit_count()
                after = step.to * 2 + odd
                if step.diagonal:
                    price += _BEND
                    if alternating:
                        after ^= 1
                if is_harmful and step.to in harmful:
                    price += _SINGE
                price += cost
                if price > limit or price >= best.get(after, FAR):
                    continue
                if (size > 1 or step.to in occupant) and blocked(occupant, side, step):
                    continue
                promise, pull = price, 0
                if goal is not None:
                    promise, pull = _rounded(price + goal.estimate(step.to), 1e8), goal.pull(step.to)
                    if promise > limit + 1e-8:
                        continue
                best[after] = price
                self._parents[after] = node
                heappush(heap, (promise, pull, after * turn, price))

    def _still_shut(self, board: Board, size: int, node: int, doors: int) -> int:
        """Those of `doors` that the last few steps to `node` have not opened; a large fighter is several in a door."""
        for _ in range(size + 1):
            parent = self._parents.get(node)
            step = None if parent is None else step_to(board, parent >> 1, size, node >> 1)
            if parent is None or step is None:
                break
            doors &= ~step.doors
            node = parent
        return doors

    def path(self, cell: int) -> tuple[int, ...]:
        """The cells on the way to `cell`, which must be in `costs`, without the starting one."""
        cells = []
        node = self._ends[cell]
        while node in self._parents:
            cells.append(node >> 1)
            node = self._parents[node]
        cells.reverse()
        return tuple(cells)


def blocked(occupant: dict[int, Fighter], side: int, step: Step) -> bool:
    """Whether an enemy of `side` stands in a cell that the step enters."""
    for cell in step.entered:
        other = occupant.get(cell)
        if other is not None and other.side != side:
            return True
    return False


def step_to(board: Board, cell: int, size: int, to: int) -> Step | None:
    """The step from `cell` to its neighbour `to`, if terrain allows one."""
    for step in board.steps(cell, size):
        if step.to == to:
            return step
    return None


class Walk:
    """A walk taken step by step from where a fighter stands, with its running cost."""

    def __init__(self, fight: Fight, me: Fighter) -> None:
        self.fight = fight
        self.me = me
        self.cell = me.cell
        self.cost = 0.0
        self.odd = me.odd
        self.shut = fight.shut
        self._guides = fight.guides_for(me)

    def go(self, to: int) -> bool:
        """Take one step, opening any door in the way; false, with nothing changed, if it cannot be taken."""
        return self.along((to,), FAR) == 1

    def along(self, path: tuple[int, ...], budget: float) -> int:
        """Take steps of `path` until one cannot be taken or would pass `budget`; gives how many were taken."""
        size, occupant, guides = self.me.size, self.fight.occupant, self._guides
        links, taken = guides.links[size], 0
        for to in path:
            step = (links[self.cell] or guides.link(self.cell, size)).get(to)
            if step is None or ((size > 1 or to in occupant) and blocked(occupant, self.me.side, step)):
                break
            cost = self.cost + (step.odd_cost if self.odd else step.cost)
            if step.doors:
                cost += DOOR_COST_M * (step.doors & self.shut).bit_count()
            if cost > budget + EPSILON:
                break
            if step.doors:
                self.shut &= ~step.doors
            self.cell, self.cost, self.odd = to, cost, self.odd != step.diagonal
            taken += 1
        return taken


def path_cost(fight: Fight, me: Fighter, path: tuple[int, ...]) -> float:
    """The metres that a path costs, doors included; FAR if it cannot be walked."""
    walk = Walk(fight, me)
    return walk.cost if walk.along(path, FAR) == len(path) else FAR


def free_moves(fight: Fight, me: Fighter, distance: float) -> list[int]:
    """Where a free move of up to `distance` metres can end, the fighter's own cell left out."""
    board = fight.board
    if me.size == 1 and distance < 2 * board.cell_m - EPSILON:  # One step at most, which needs no search.
        cells = []
        for step in fight.guides_for(me).ways.steps(me.cell, 1):
            cost = step.cost / 2 if step.rough else step.cost
            if cost <= distance + EPSILON and not step.doors & fight.shut and step.to not in fight.occupant:
                cells.append(step.to)
        return sorted(cells)
    return sorted([cell for cell in Search(fight, me, distance, None, True).costs if cell != me.cell])


def pushed(fight: Fight, target: Fighter, pusher: Fighter, distance: float, origin: int = -1) -> tuple[int, ...]:
    """The cells that `target` passes when pushed straight away from `pusher`, up to an obstacle or into a pit.

    An `origin` stands in for the pusher's cell.
    """
    board, origin = fight.board, pusher.cell if origin < 0 else origin
    dx = 2 * (board.xs[target.cell] - board.xs[origin]) + target.size - pusher.size
    dy = 2 * (board.ys[target.cell] - board.ys[origin]) + target.size - pusher.size
    # The nearest of the 8 directions: 12/5 is close to the slope that parts a diagonal from an axis.
    across = 0 if 12 * abs(dx) <= 5 * abs(dy) else (1 if dx > 0 else -1)
    along = 0 if 12 * abs(dy) <= 5 * abs(dx) else (1 if dy > 0 else -1)
    cells: list[int] = []
    cell = target.cell
    while not cells or board.span(across * (len(cells) + 1), along * (len(cells) + 1)) <= distance + EPSILON:
        x, y = board.xs[cell] + across, board.ys[cell] + along
        step = step_to(board, cell, target.size, board.cell(x, y)) if board.inside(x, y) else None
        if step is None or step.doors & fight.shut or not fight.is_free(target, step.to):
            break
        cell = step.to
        cells.append(cell)
        if fight.rules.encounter.over_pit(board, cell, target.size):
            break
    return tuple(cells)
