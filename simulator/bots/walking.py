"""How bots get about. Each function gives a legal move or door action, or None if that would not help.

`stride` is how far the fighter can go and still attack; `farthest` is how far it will go when no attack is in range.
"""

from __future__ import annotations

from typing import Final

from simulator.board import DOOR_COST_M, EPSILON
from simulator.bots.plans import by_luck, nearest
from simulator.fight import moves
from simulator.fight.actions import DOOR, Action, move_along
from simulator.fight.guides import ARRIVED
from simulator.fight.paths import FAR, Goal, Search, Walk, step_to
from simulator.fight.reach import MISSILE, NO, PAST, between, threats_at, touches
from simulator.fight.state import Fight, Fighter

_DETOUR_M: Final = 24.0
"""How far out of its way a bot looks for a path round a crowd, before it tries the whole map."""


class _Toward(Goal):
    """A goal within `reach` of a box of cells."""

    def __init__(self, fight: Fight, me: Fighter, box: tuple[int, int, int, int], reach: float) -> None:
        self.fight = fight
        self.me = me
        self.reach = reach
        self.left, self.top = box[0] - me.size + 1, box[1] - me.size + 1
        self.right, self.bottom = box[2], box[3]
        # An alternating path can be one diagonal cheaper than the ruler says.
        self.slack = reach + (fight.board.cell_m if fight.board.diagonal == "alternating" else 0.0)

    def estimate(self, cell: int) -> float:
        board = self.fight.board
        x, y = board.xs[cell], board.ys[cell]
        dx = self.left - x if x < self.left else x - self.right if x > self.right else 0
        dy = self.top - y if y < self.top else y - self.bottom if y > self.bottom else 0
        left = board.span(dx, dy) - self.slack
        return left if left > 0 else 0.0

    def pull(self, cell: int) -> int:
        dx = 2 * self.fight.board.xs[cell] - self.left - self.right
        dy = 2 * self.fight.board.ys[cell] - self.top - self.bottom
        return dx * dx + dy * dy


def _box(fight: Fight, fighters: list[Fighter]) -> tuple[int, int, int, int]:
    xs, ys = fight.board.xs, fight.board.ys
    left, top, right, bottom = 1 << 20, 1 << 20, 0, 0
    for other in fighters:
        x, y = xs[other.cell], ys[other.cell]
        left, top = min(left, x), min(top, y)
        right, bottom = max(right, x + other.size - 1), max(bottom, y + other.size - 1)
    return left, top, right, bottom


class _Strike(_Toward):
    """A cell from which one of `foes` can be struck, if need be after opening a door."""

    def __init__(self, fight: Fight, me: Fighter, foes: list[Fighter], reach: float, mode: int, ties: bool) -> None:
        super().__init__(fight, me, _box(fight, foes), reach)
        self.foes = foes
        self.mode = mode
        self.ties = ties
        self.least = FAR
        self.posts: dict[int, int] = {}
        """For each of the nearest foes, by id, the cell to strike it from."""

    def met(self, cell: int, cost: float) -> bool:
        ahead = self.estimate(cell)
        if cost + ahead > self.least + EPSILON:
            return True
        if ahead > EPSILON:
            return False
        for foe in self.foes:
            if foe.id not in self.posts and (
                between(self.fight, self.me, cell, self.reach, self.mode, foe.cell, foe.size, foe) != NO
                or door_between(self.fight, self.me, cell, foe, self.reach) >= 0
            ):
                self.posts[foe.id] = cell
                self.least = cost
        return bool(self.posts) and (not self.ties or len(self.posts) == len(self.foes))


class _Beside(_Toward):
    """A cell on or adjacent to a footprint."""

    def __init__(self, fight: Fight, me: Fighter, cell: int, size: int) -> None:
        x, y = fight.board.xy(cell)
        super().__init__(fight, me, (x, y, x + size - 1, y + size - 1), fight.board.span(1, 1))
        self.cell = cell
        self.size = size

    def met(self, cell: int, cost: float) -> bool:
        return self.estimate(cell) <= EPSILON and touches(self.fight, cell, self.me.size, self.cell, self.size)


class _Onto(_Toward):
    """One cell."""

    def __init__(self, fight: Fight, me: Fighter, cell: int) -> None:
        x, y = fight.board.xy(cell)
        super().__init__(fight, me, (x + me.size - 1, y + me.size - 1, x, y), 0.0)
        self.cell = cell

    def met(self, cell: int, cost: float) -> bool:
        return cell == self.cell


def door_between(fight: Fight, me: Fighter, cell: int, foe: Fighter, reach: float) -> int:
    """A shut door beside `cell` that is all that parts `me` there from `foe`; -1 if there is none."""
    board = fight.board
    if fight.shut and board.gap(cell, me.size, foe.cell, foe.size) <= reach + EPSILON:
        for own in board.footprint(cell, me.size):
            for door in board.doors_near(own):
                for other in board.footprint(foe.cell, foe.size) if fight.shut >> door & 1 else ():
                    if (
                        board.distance(own, other) <= reach + EPSILON
                        and board.line(own, other, fight.shut).obstacle
                        and not board.line(own, other, fight.shut ^ 1 << door).obstacle
                    ):
                        return door
    return -1


def follow(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> Action | None:
    """As much of `path` as `budget` pays for and ends on a free cell; failing that, open the door in its way."""
    walk = Walk(fight, me)
    steps = 0
    for place, cell in enumerate(path):
        if not walk.go(cell) or walk.cost > budget + EPSILON:
            break
        if fight.is_free(me, cell):
            steps = place + 1
    if steps:
        return move_along(path[:steps])
    step = step_to(fight.board, me.cell, me.size, path[0]) if path and fight.shut else None
    if step is not None and step.doors & fight.shut and budget > DOOR_COST_M - EPSILON:
        for door in moves.doors_beside(fight, me):
            if (step.doors & fight.shut) >> door & 1:
                return Action(DOOR, item=door)
    return None


def _searched(fight: Fight, me: Fighter, goal: _Strike, limit: float, farthest: float) -> Action | None:
    search = Search(fight, me, limit, goal)
    if not goal.posts:
        return None
    foe = by_luck(fight, [foe for foe in goal.foes if foe.id in goal.posts])
    post = goal.posts[foe.id]
    if post != me.cell:
        return follow(fight, me, search.path(post), farthest)
    door = door_between(fight, me, me.cell, foe, goal.reach)
    return Action(DOOR, item=door) if door >= 0 and farthest > DOOR_COST_M - EPSILON else None


def hunt(fight: Fight, me: Fighter, reach: float, mode: int, farthest: float) -> Action | None:
    """Close on the nearest enemy by path, as the `basic` plan does; where a crowd bars the way, queue behind it."""
    if farthest < fight.board.cell_m - EPSILON:
        return None
    foes = [foe for foe in fight.foes(me) if _could_meet(fight, me, foe, reach, mode)]
    if not foes:
        return None
    goal = _Strike(fight, me, foes, reach, mode, True)
    action = _searched(fight, me, goal, FAR / 2, farthest)
    if goal.posts:
        return action
    return follow(fight, me, _guided(fight, me, nearest(fight, me, foes), reach, mode, farthest)[0], farthest)


def _could_meet(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> bool:
    return fight.board.can_meet(me.cell, me.size, foe.cell, foe.size, reach, mode > 0)


def _guided(
    fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, farthest: float
) -> tuple[tuple[int, ...], float]:
    """Follow the signposts to `foe`. Gives the path, and its cost if it ends on a free cell that strikes the foe.

    Otherwise the cost is FAR if the budget ran out first, and -1 if a fighter or the terrain is what stopped it.
    """
    guides = fight.rules.guides
    guide = guides.toward(me.cell, me.size, foe.cell)
    half = 4 if fight.luck & 1 else 0
    xs, ys = fight.board.xs, fight.board.ys
    x, y = xs[foe.cell], ys[foe.cell]
    near = int(reach / fight.board.cell_m + EPSILON) + fight.rules.largest - 1
    walk = Walk(fight, me)
    path: list[int] = []
    cell = me.cell
    while guide[cell] and guide[cell] != ARRIVED:
        cell += guides.offsets[guide[cell] >> half & 15]
        path.append(cell)
        if not walk.go(cell):
            return tuple(path), -1.0
        if walk.cost > farthest + EPSILON:
            return tuple(path), FAR
        if -near <= xs[cell] - x <= near and -near <= ys[cell] - y <= near and fight.is_free(me, cell):  # noqa: SIM102
            if between(fight, me, cell, reach, mode, foe.cell, foe.size, foe) != NO:
                return tuple(path), walk.cost
    return tuple(path), FAR if path else -1.0


def _has_room(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> bool:
    """A quick test that some empty cell may be within reach of `foe`."""
    if mode == MISSILE or me.size > 1 or foe.size > 1:
        return True
    board = fight.board
    for cell in board.around(foe.cell, reach):
        if cell not in fight.occupant and board.terrain[cell] < 2:  # noqa: SIM102
            if between(fight, me, cell, reach, mode, foe.cell, 1, foe) != NO:
                return True
    return False


def close_in(
    fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float, farthest: float
) -> Action | None:
    """Go to where `foe`, which is not yet in reach, can be struck, stopping as far from it as the weapon allows.

    If others crowd it, go round them or for another enemy; if it cannot be got at, for whoever can.
    """
    if farthest < fight.board.cell_m - EPSILON:
        return None
    path, cost = _guided(fight, me, foe, reach, mode, farthest)
    if 0 <= cost < FAR:
        return move_along(path)
    if cost < 0:
        if not path:
            return hunt(fight, me, reach, mode, farthest)
        foes = fight.foes(me)
        for _ in range(3):
            if _has_room(fight, me, foe, reach, mode) or fight.shut:
                limit = fight.board.distance(me.cell, foe.cell) + _DETOUR_M
                action = _searched(fight, me, _Strike(fight, me, [foe], reach, mode, False), limit, farthest)
                if action is not None:
                    return action
                break
            foes = [other for other in foes if other is not foe]
            if not foes:
                break
            foe = nearest(fight, me, foes)
    action = follow(fight, me, path, farthest)
    if action is None and not me.moved and (fight.round + me.id) % 2:
        return hunt(fight, me, reach, mode, farthest)
    return action


def go_beside(fight: Fight, me: Fighter, cell: int, size: int, limit: float, budget: float) -> Action | None:
    """Head for a cell on or adjacent to a footprint, such as a dropped weapon, if a path of `limit` leads there."""
    search = Search(fight, me, limit, _Beside(fight, me, cell, size))
    return follow(fight, me, search.path(search.found), budget) if search.found >= 0 else None


def keep_off(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float) -> Action | None:
    """Step back to a cell that still strikes `foe` and that fewer enemies reach, behind an ally if there is one."""
    board = fight.board
    if stride < board.cell_m - EPSILON:
        return None
    now = len(threats_at(fight, me, me.cell))
    if now == 0:
        return None
    ranked = []
    for cell in board.around(me.cell, min(stride, 4.0)):
        apart = board.gap(cell, me.size, foe.cell, foe.size)
        if 2 + EPSILON < apart <= reach + EPSILON and fight.is_free(me, cell) and board.fits(cell, me.size, fight.shut):
            result = between(fight, me, cell, reach, mode, foe.cell, foe.size, foe)
            if result != NO:
                turn = cell if fight.luck & 1 else -cell
                ranked.append((0 if result == PAST else 1, board.distance(me.cell, cell), -apart, turn))
    ranked.sort()
    for entry in ranked[:4]:
        cell = abs(entry[3])
        if len(threats_at(fight, me, cell)) < now:
            search = Search(fight, me, stride, _Onto(fight, me, cell))
            if search.found >= 0:
                return move_along(search.path(cell))
    return None


def safest(fight: Fight, me: Fighter, cells: list[int]) -> int:
    """The one of `cells` that the fewest enemies reach, and then the farthest from the nearest of them."""
    ranked = []
    for cell in cells:
        room = min([fight.board.gap(cell, me.size, foe.cell, foe.size) for foe in fight.foes(me)], default=0.0)
        turn = cell if fight.luck & 1 else -cell
        ranked.append((len(threats_at(fight, me, cell)), -room, cell != me.cell, turn))
    return abs(min(ranked)[3])


def fall_back(fight: Fight, me: Fighter, budget: float) -> Action | None:
    """Get as far from the enemy as `budget` allows."""
    search = Search(fight, me, budget)
    cell = safest(fight, me, list(search.costs))
    return move_along(search.path(cell)) if cell != me.cell else None
