"""How bots get about. Each function gives a legal move or door action, or None if that would not help.

`stride` is how far the fighter can go and still attack; `farthest` is how far it will go when no attack is in range.
"""

from __future__ import annotations

from typing import Final

from simulator.board import DOOR_COST_M, EPSILON
from simulator.bots.detours import beeline, flood, nearest_post
from simulator.bots.goals import Beside, Strike, door_between
from simulator.bots.plans import by_luck, nearest
from simulator.fight import moves
from simulator.fight.actions import DOOR, Action, move_along
from simulator.fight.paths import FAR, Search, Walk, blocked, step_to
from simulator.fight.reach import between
from simulator.fight.state import Fight, Fighter

_STRIKES: Final = 0
_TOO_FAR: Final = 1
_BARRED: Final = 2
_SIDESTEP_M: Final = 6.0
_DETOUR_M: Final = 24.0
"""How far out of its way a bot looks for a path round a crowd, before it tries the whole map."""


def follow(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> Action | None:
    """As much of `path` as `budget` pays for and ends on a free cell; failing that, open the door in its way."""
    steps = Walk(fight, me).along(path, budget)
    while steps and not fight.is_free(me, path[steps - 1]):
        steps -= 1
    if steps:
        return move_along(path[:steps])
    step = step_to(fight.board, me.cell, me.size, path[0]) if path and fight.shut else None
    if step is not None and step.doors & fight.shut and budget > DOOR_COST_M - EPSILON:
        for door in moves.doors_beside(fight, me):
            if (step.doors & fight.shut) >> door & 1:
                return Action(DOOR, item=door)
    return None


def _affords(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> bool:
    """Whether `budget` pays for a path that nobody bars."""
    if fight.board.even:
        return len(path) * fight.board.cell_m <= budget + EPSILON
    return Walk(fight, me).along(path, budget) == len(path)


def _searched(fight: Fight, me: Fighter, goal: Strike, limit: float, farthest: float) -> Action | None:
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
    goal = Strike(fight, me, foes, reach, mode, True)
    action = _searched(fight, me, goal, FAR / 2, farthest)
    if goal.posts:
        return action
    return advance(fight, me, nearest(fight, me, foes), reach, mode, farthest)


def _could_meet(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> bool:
    return fight.board.can_meet(me.cell, me.size, foe.cell, foe.size, reach, mode > 0)


def _guided(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, farthest: float) -> tuple[list[int], int]:
    """Follow the signposts to `foe`. Gives the path, and whether it STRIKES, is TOO_FAR or is BARRED."""
    guides, zones, occupant, large = fight.rules.guides, fight.rules.zones, fight.occupant, me.size > 1
    guide, exits = guides.toward(me.cell, me.size, foe.cell)[fight.luck & 1], guides.exits[me.size]
    posts = None if large or foe.size > 1 or reach > zones.longest else zones.of(foe.cell, reach)
    path: list[int] = []
    cell, left, odd = me.cell, farthest + EPSILON, me.odd
    while True:
        step = exits[cell][guide[cell]]
        if step is None:
            return path, _TOO_FAR if path else _BARRED
        cell = step.to
        path.append(cell)
        if step.simple:
            left -= step.cost
        else:
            left -= (step.odd_cost if odd else step.cost) + DOOR_COST_M * (step.doors & fight.shut).bit_count()
            odd ^= step.diagonal
        if cell in occupant or large:
            if blocked(occupant, me.side, step):
                return path, _BARRED
            if left >= 0.0 and not fight.is_free(me, cell):
                continue
        if left < 0.0:
            return path, _TOO_FAR
        if (posts is None or cell in posts) and between(fight, me, cell, reach, mode, foe.cell, foe.size, foe):
            return path, _STRIKES


def _round_the_crowd(
    fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float, farthest: float
) -> Action | None:
    """A way to strike `foe`, or else the next nearest enemies, when the straight way is taken."""
    foes = fight.enemies[me.side]
    open_to, way = None, None
    for tries_left in (2, 1, 0):
        if me.size > 1 or foe.size > 1 or reach > fight.rules.zones.longest:
            open_to = open_to or foe
            break
        post = nearest_post(fight, me, foe, reach, mode)
        if post >= 0:
            open_to = open_to or foe
            path = beeline(fight, me, post, farthest + _SIDESTEP_M)
            if path:
                if _affords(fight, me, path, stride or farthest):
                    return move_along(path)
                way = way or path
        if len(foes) == 1 or not tries_left:
            break
        foes = foes.copy()
        foes.remove(foe)
        foe = nearest(fight, me, foes)
    action = None if way is None else follow(fight, me, way, farthest)
    if action is not None or (open_to is None and not fight.shut):
        return action
    foe = open_to or foe
    limit = fight.board.distance(me.cell, foe.cell) + _DETOUR_M
    if _floods(fight, reach):
        return follow(fight, me, flood(fight, me, reach, mode, int(limit / fight.board.cell_m)), farthest)
    return _searched(fight, me, Strike(fight, me, [foe], reach, mode, False), limit, farthest)


def _floods(fight: Fight, reach: float) -> bool:
    """Whether `flood` finds every way that a search would."""
    return fight.rules.largest == 1 and reach <= fight.rules.zones.longest and not fight.shut


def close_in(
    fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float, farthest: float
) -> Action | None:
    """Go to where `foe`, which is not yet in reach, can be struck, stopping as far from it as the weapon allows.

    If others crowd it, go round them or for another enemy; if it cannot be got at, for whoever can.
    """
    if farthest < fight.rules.least_move:
        return None
    path, result = _guided(fight, me, foe, reach, mode, farthest)
    if result == _STRIKES:
        return move_along(tuple(path))
    if result == _BARRED:
        if not path:
            return hunt(fight, me, reach, mode, farthest)
        action = _round_the_crowd(fight, me, foe, reach, mode, stride, farthest)
        if action is not None:
            return action
    steps = len(path) - 1
    while steps and (me.size > 1 or path[steps - 1] in fight.occupant) and not fight.is_free(me, path[steps - 1]):
        steps -= 1
    action = move_along(tuple(path[:steps])) if steps else follow(fight, me, tuple(path), farthest)
    if action is not None or me.moved or not (fight.round + me.id) % 2:
        return action
    if _floods(fight, reach):
        return follow(fight, me, flood(fight, me, reach, mode, len(fight.board.terrain)), farthest)
    return hunt(fight, me, reach, mode, farthest)


def go_beside(fight: Fight, me: Fighter, cell: int, size: int, limit: float, budget: float) -> Action | None:
    """Head for a cell on or adjacent to a footprint, such as a dropped weapon, if a path of `limit` leads there."""
    if size == 1 and me.size == 1:
        path = beeline(fight, me, cell, limit)
        if len(path) > 1 and path[-2] not in fight.occupant:
            return follow(fight, me, path[:-1], budget)
    search = Search(fight, me, limit, Beside(fight, me, cell, size))
    return follow(fight, me, search.path(search.found), budget) if search.found >= 0 else None


def advance(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, budget: float) -> Action | None:
    """Head for `foe` by the signposts alone, with no search for a way round other fighters."""
    return follow(fight, me, tuple(_guided(fight, me, foe, reach, mode, budget)[0]), budget)
