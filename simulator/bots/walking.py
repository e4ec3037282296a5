"""How bots get about. Each function gives a legal move or door action, or None if that would not help.

`stride` is how far the fighter can go and still attack; `farthest` is how far it will go when no attack is in range.
"""

from __future__ import annotations

from math import floor
from typing import Final

from simulator.board import DOOR_COST_M, EPSILON
from simulator.bots.detours import abreast, beeline, flank, flood, nearest_beside, nearest_post
from simulator.bots.goals import Beside, Strike, door_between
from simulator.bots.plans import by_luck, nearest
from simulator.fight import moves
from simulator.fight.actions import DOOR, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search, Walk, blocked, step_to
from simulator.fight.reach import SHORT, between, can_meet
from simulator.fight.state import Fight

_STRIKES: Final = 0
_TOO_FAR: Final = 1
_BARRED: Final = 2
_SIDESTEP_M: Final = 6.0
_DETOUR_M: Final = 24.0
"""How far out of its way a bot looks for a path round a crowd, before it tries the whole map."""


def follow(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> Action | None:
    """As much of `path` as `budget` pays for and ends on a free cell; failing that, open the door in its way."""
    return _go(fight, me, path, Walk(fight, me).along(path, budget), budget)


def _detour(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> Action | None:
    """`follow`, for a path that nobody bars."""
    return _go(fight, me, path, _paid_steps(fight, me, path, budget), budget)


def _go(fight: Fight, me: Fighter, path: tuple[int, ...], steps: int, budget: float) -> Action | None:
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


def _paid_steps(fight: Fight, me: Fighter, path: tuple[int, ...], budget: float) -> int:
    """How many steps `budget` pays for, of a path that nobody bars."""
    if fight.board.even:
        return min(len(path), floor((budget + EPSILON) / fight.board.cell_m))
    return Walk(fight, me).along(path, budget)


def _searched(fight: Fight, me: Fighter, goal: Strike, limit: float, farthest: float) -> Action | None:
    search = Search(fight, me, limit, goal)
    if not goal.posts:
        return None
    foe = by_luck(fight, [foe for foe in goal.foes if foe.id in goal.posts])
    post = goal.posts[foe.id]
    if post != me.cell:
        return _detour(fight, me, search.path(post), farthest)
    door = door_between(fight, me, me.cell, foe, goal.reach)
    return Action(DOOR, item=door) if door >= 0 and farthest > DOOR_COST_M - EPSILON else None


def hunt(fight: Fight, me: Fighter, reach: float, mode: int, farthest: float) -> Action | None:
    """Close on the nearest enemy by path, as the `basic` plan does; where a crowd bars the way, queue behind it."""
    if farthest < fight.rules.least_move:
        return None
    foes = [foe for foe in fight.foes(me) if can_meet(fight, me, foe, reach, mode)]
    if not foes:
        return None
    goal = Strike(fight, me, foes, reach, mode, True)
    action = _searched(fight, me, goal, FAR / 2, farthest)
    if goal.posts:
        return action
    return advance(fight, me, nearest(fight, me, foes), reach, mode, farthest)


def _guided(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, farthest: float) -> tuple[list[int], int]:
    """Follow the signposts to `foe`. Gives the path, and whether it STRIKES, is TOO_FAR or is BARRED."""
    guides, zones, occupant, large = fight.guides_for(me), fight.rules.zones, fight.occupant, me.size > 1
    guide, exits = guides.toward(me.cell, me.size, foe.cell)[fight.luck & 1], guides.exits[me.size]
    if not guide[me.cell]:
        return [], _BARRED
    posts = None if large or foe.size > 1 or not (reach <= zones.radius or zones.widen(reach)) else zones.of(foe.cell)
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
        if large:
            if blocked(occupant, me.side, step):
                return path, _BARRED
            if left >= 0.0 and not fight.is_free(me, cell):
                continue
        elif cell in occupant:
            if occupant[cell].side != me.side:
                return path, _BARRED
            if left >= 0.0:
                continue
        if left < 0.0:
            return path, _TOO_FAR
        if (posts is None or (posts[cell] and zones.rays[posts[cell]].metres <= reach)) and between(
            fight, me, cell, reach, mode, foe.cell, foe.size, foe
        ):
            return path, _STRIKES


def _round_the_crowd(
    fight: Fight, me: Fighter, foe: Fighter, barred: list[int], reach: float, mode: int, stride: float, farthest: float
) -> Action | None:
    """A way to strike `foe`, or else the next nearest enemies, when the straight path is `barred` by an enemy."""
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
                if _paid_steps(fight, me, path, stride or farthest) == len(path):
                    return move_along(path)
                way = way or path
        if len(foes) == 1 or not tries_left:
            break
        foes = foes.copy()
        foes.remove(foe)
        foe = nearest(fight, me, foes)
    action = None if way is None else _detour(fight, me, way, farthest)
    if action is not None or (open_to is None and not fight.shut):
        return action
    foe = open_to or foe
    limit = fight.board.distance(me.cell, foe.cell) + _DETOUR_M
    if _plain_crowd(fight, reach):
        return _detour(fight, me, flank(fight, me, barred, reach, mode, int(limit / fight.board.cell_m)), farthest)
    return _searched(fight, me, Strike(fight, me, [foe], reach, mode, False), limit, farthest)


def _plain_crowd(fight: Fight, reach: float) -> bool:
    """Whether `flank` and `flood` can stand in for a search: no large fighters, no bow and no shut doors."""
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
        action = _round_the_crowd(fight, me, foe, path, reach, mode, stride, farthest)
        if action is not None:
            return action
    steps = len(path) - 1
    while steps and (path[steps - 1] in fight.occupant if me.size == 1 else not fight.is_free(me, path[steps - 1])):
        steps -= 1
    if steps:
        return move_along(tuple(path[:steps]))
    action = follow(fight, me, tuple(path), farthest) if fight.shut or result != _BARRED else None
    if action is None and result == _TOO_FAR and me.size == 1:
        action = _detour(fight, me, abreast(fight, me, path[-1], farthest), farthest)
    if action is not None or me.moved or not (fight.round + me.id) % 2:
        return action
    if _plain_crowd(fight, reach):
        return _detour(fight, me, flood(fight, me, reach, mode), farthest)
    return hunt(fight, me, reach, mode, farthest)


def to_strike(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float) -> Action | None:
    """A move of no more than `stride` to where `foe` can be struck, as far from it as the weapon allows."""
    if stride < fight.rules.least_move:
        return None
    path, result = _guided(fight, me, foe, reach, mode, stride)
    if result == _STRIKES:
        return move_along(tuple(path))
    if not path or me.size > 1 or foe.size > 1 or reach > fight.rules.zones.longest:
        return None
    post = nearest_post(fight, me, foe, reach, mode)
    round_about = beeline(fight, me, post, stride) if post >= 0 else ()
    return move_along(round_about) if round_about else None


def way_to(fight: Fight, me: Fighter, foe: Fighter, metres: float) -> list[int]:
    """The first so many metres of the signposted way to `foe`."""
    return _guided(fight, me, foe, 0.0, SHORT, metres)[0]


def go_beside(fight: Fight, me: Fighter, cell: int, size: int, limit: float, budget: float) -> Action | None:
    """Head for a cell on or adjacent to a footprint, such as a dropped weapon, if a path of `limit` leads there."""
    if size == 1 and me.size == 1:
        post = nearest_beside(fight, me, cell)
        path = beeline(fight, me, post, limit) if post >= 0 else ()
        if path:
            return _detour(fight, me, path, budget)
    search = Search(fight, me, limit, Beside(fight, me, cell, size))
    return _detour(fight, me, search.path(search.found), budget) if search.found >= 0 else None


def advance(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, budget: float) -> Action | None:
    """Head for `foe` by the signposts alone, with no search for a way round other fighters."""
    return follow(fight, me, tuple(_guided(fight, me, foe, reach, mode, budget)[0]), budget)
