"""How bots keep their distance."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, LOW
from simulator.bots.detours import beeline
from simulator.fight.actions import Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, blocked
from simulator.fight.reach import MISSILE, NO, PAST, between, in_reach
from simulator.fight.state import Fight
from simulator.fight.zones import COVERED

_SIGNS: Final = [2, 4, 1, 3, 7, 9, 6, 8]
"""Of the eight directions, as in `Guides`."""
_STEP_BACK_M: Final = 4.0
"""The farthest that a bot steps back, and the longest reach that it steps back from."""


def keep_off(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float) -> Action | None:
    """Step back to a cell that still strikes `foe` and that fewer enemies reach, behind an ally if there is one."""
    board, zones, occupant = fight.board, fight.rules.zones, fight.occupant
    if stride < fight.rules.least_move:
        return None
    now = _threatened(fight, me)
    if now == 0:
        return None
    dangers, rays = _dangers(fight, me, _STEP_BACK_M), zones.rays
    small = me.size == 1 and foe.size == 1 and zones.widen(reach)
    posts = zones.of(foe.cell) if small else b""
    best, best_score = -1, 1
    for cell in board.around(me.cell, stride if stride < _STEP_BACK_M else _STEP_BACK_M):
        if small:
            if not posts[cell] or cell in occupant:
                continue
        elif not (board.fits(cell, me.size, fight.shut) and fight.is_free(me, cell)):
            continue
        score = now * 2
        for zone, far in dangers:
            if rays[zone[cell]].metres <= far:
                score -= 2
        if score < best_score or board.terrain[cell] >= LOW:
            continue
        result = between(fight, me, cell, reach, mode, foe.cell, foe.size, foe)
        if result == PAST:
            score += 1
        if result != NO and (score > best_score or (score == best_score and _flipped(fight, me, cell, best))):
            best, best_score = cell, score
            if score > now * 2:
                break
    path = beeline(fight, me, best, stride) if best >= 0 else ()
    return move_along(path) if path else None


def _threatened(fight: Fight, me: Fighter) -> int:
    """How many enemies' melee weapons cover `me`, by terrain alone."""
    rules, zones, count = fight.rules, fight.rules.zones, 0
    if rules.largest > 1:
        for zone, reach in _dangers(fight, me, 0.0):
            if zones.rays[zone[me.cell]].metres <= reach:
                count += 1
        return count
    zone = zones.of(me.cell)
    for foe in fight.enemies[me.side]:
        if zone[foe.cell]:
            reach, mode = foe.reach, foe.mode
            metres = zones.rays[zone[foe.cell]].metres
            if mode != MISSILE and metres <= reach and metres <= _STEP_BACK_M:
                count += 1
    return count


def _flipped(fight: Fight, me: Fighter, cell: int, best: int) -> bool:
    """Whether luck prefers `cell` to an equally good and equally near one, so that no direction is favoured."""
    return bool(fight.luck & 1) and fight.board.distance(me.cell, cell) <= fight.board.distance(me.cell, best)


def _dangers(fight: Fight, me: Fighter, within: float) -> list[tuple[bytes, float]]:
    """For each enemy with a melee weapon that is near enough to matter: its zone and its reach."""
    board, rules = fight.board, fight.rules
    squares, spots, zones = board.squares or board.measure(), board.spots, rules.zones
    home, near = spots[me.cell], int((within + _STEP_BACK_M) / board.cell_m) + rules.largest - 1
    most = 2 * near * near
    found = []
    for foe in fight.enemies[me.side]:
        if squares[spots[foe.cell] - home] <= most:
            reach, mode = foe.reach, foe.mode
            if mode != MISSILE:
                if reach > zones.radius:
                    reach = min(reach, zones.longest)
                    zones.widen(reach)
                found.append(
                    (zones.of(foe.cell) if foe.size + me.size == 2 else _wide_zone(fight, me, foe, reach), reach)
                )
    return found


def _wide_zone(fight: Fight, me: Fighter, foe: Fighter, reach: float) -> bytes:
    """A zone between footprints: the top-left cells on which `me` is covered from any cell of `foe`."""
    board = fight.board
    zone = bytearray(len(board.terrain))
    for part in board.footprint(foe.cell, foe.size):
        for cell in fight.rules.zones.within(part, reach):
            for dy in range(min(me.size, board.ys[cell] + 1)):
                for dx in range(min(me.size, board.xs[cell] + 1)):
                    zone[cell - dy * board.width - dx] = COVERED
    return bytes(zone)


def shoots(fighter: Fighter) -> bool:
    """Whether it fights with a missile or a spell."""
    return fighter.mode == MISSILE or fighter.spell_m() > fighter.reach


def has_a_shot(fight: Fight, foe: Fighter, me: Fighter, cell: int) -> bool:
    """Whether `foe` would reach `me` on `cell` with such a missile or spell."""
    if not shoots(foe):
        return False
    return between(fight, foe, foe.cell, max(foe.reach, foe.spell_m()), MISSILE, cell, me.size, me) != NO


def has_a_mark(fight: Fight, me: Fighter) -> bool:
    """Whether it holds a missile weapon, and some enemy is there to be shot."""
    return me.mode == MISSILE and bool(in_reach(fight, me, me.reach, me.mode))


def threats(fight: Fight, me: Fighter, cell: int) -> int:
    """How many enemies would reach `me` on `cell`, with a weapon or a spell."""
    count = 0
    for foe in fight.foes(me):
        reaches = between(fight, foe, foe.cell, foe.reach, foe.mode, cell, me.size, me) != NO
        count += reaches or (foe.spell_m() > 0 and has_a_shot(fight, foe, me, cell))
    return count


def safest(fight: Fight, me: Fighter, cells: list[int]) -> int:
    """The one of `cells` that the fewest enemies reach, and then the farthest from the nearest of them."""
    board, foes, turn = fight.board, fight.foes(me), 1 if fight.luck & 1 else -1
    best, fewest, most = -1, len(foes) + 1, 0.0
    for cell in cells:
        room = FAR
        for foe in foes:
            room = min(room, board.gap(cell, me.size, foe.cell, foe.size))
        if not fewest and room < most:
            continue
        count = threats(fight, me, cell)
        tie_won = best != me.cell and (cell == me.cell or cell * turn < best * turn)
        if count < fewest or (count == fewest and (room > most or (room == most and tie_won))):
            best, fewest, most = cell, count, room
    return best


def straight_runs(fight: Fight, me: Fighter, metres: float) -> list[tuple[int, ...]]:
    """For each of the eight directions, the longest straight path of no more than `metres` that ends on a free cell."""
    guides, found = fight.guides_for(me), []
    for sign in _SIGNS if fight.luck & 1 else _SIGNS[::-1]:
        path: list[int] = []
        cell, left, odd, free = me.cell, metres + EPSILON, me.odd, 0
        while True:
            step = (guides.exits[me.size][cell] or guides.ways_out(cell, me.size))[sign]
            if step is None or step.doors & fight.shut or blocked(fight.occupant, me.side, step):
                break
            left -= step.odd_cost if odd else step.cost
            if left < 0.0:
                break
            cell, odd = step.to, odd != step.diagonal
            path.append(cell)
            free = len(path) if fight.is_free(me, cell) else free
        if free:
            found.append(tuple(path[:free]))
    return found
