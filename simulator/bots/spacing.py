"""How bots keep their distance."""

from __future__ import annotations

from typing import Final

from simulator.board import LOW, Line
from simulator.bots.detours import beeline
from simulator.fight.actions import Action, move_along
from simulator.fight.paths import Search
from simulator.fight.reach import MISSILE, NO, PAST, between, threats_at
from simulator.fight.state import Fight, Fighter

_STEP_BACK_M: Final = 4.0
"""The farthest that a bot steps back, and the longest reach that it steps back from."""


def keep_off(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int, stride: float) -> Action | None:
    """Step back to a cell that still strikes `foe` and that fewer enemies reach, behind an ally if there is one."""
    board, rules, occupant = fight.board, fight.rules, fight.occupant
    if stride < rules.least_move:
        return None
    now = _threatened(fight, me)
    if now == 0:
        return None
    dangers = _dangers(fight, me, _STEP_BACK_M)
    cells = board.around(me.cell, stride if stride < _STEP_BACK_M else _STEP_BACK_M)
    if me.size == 1 and foe.size == 1 and reach <= rules.zones.longest:
        posts = rules.zones.of(foe.cell, reach)
        free = [cell for cell in cells if cell in posts and cell not in occupant]
    else:
        free = [cell for cell in cells if board.fits(cell, me.size, fight.shut) and fight.is_free(me, cell)]
    best, best_score = -1, 1
    for cell in free:
        score = now * 2
        for danger in dangers:
            if cell in danger:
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
    rules = fight.rules
    if rules.largest > 1:
        return len([danger for danger in _dangers(fight, me, 0.0) if me.cell in danger])
    count, longest = 0, rules.zones.longest
    around = rules.zones.of(me.cell, _STEP_BACK_M if longest > _STEP_BACK_M else longest)
    for foe in fight.enemies[me.side]:
        if foe.cell in around:
            reach, mode = rules.reach_of(fight, foe)
            if mode != MISSILE and (
                reach >= _STEP_BACK_M or foe.cell in rules.zones.of(me.cell, reach if reach < longest else longest)
            ):
                count += 1
    return count


def _flipped(fight: Fight, me: Fighter, cell: int, best: int) -> bool:
    """Whether luck prefers `cell` to an equally good and equally near one, so that no direction is favoured."""
    return bool(fight.luck & 1) and fight.board.distance(me.cell, cell) <= fight.board.distance(me.cell, best)


def _dangers(fight: Fight, me: Fighter, within: float) -> list[dict[int, Line]]:
    """For each enemy near enough to matter: the cells that its melee weapon covers, by terrain alone."""
    board, rules = fight.board, fight.rules
    squares, spots, zones = board.squares or board.measure(), board.spots, rules.zones
    home, near = spots[me.cell], (within + _STEP_BACK_M) // board.cell_m + rules.largest - 1
    most = 2 * near * near
    found = []
    for foe in fight.enemies[me.side]:
        if squares[spots[foe.cell] - home] <= most:
            reach, mode = rules.reach_of(fight, foe)
            if mode != MISSILE:
                if reach > zones.longest:
                    reach = zones.longest
                found.append(
                    zones.of(foe.cell, reach) if foe.size + me.size == 2 else _wide_zone(fight, me, foe, reach)
                )
    return found


def _wide_zone(fight: Fight, me: Fighter, foe: Fighter, reach: float) -> dict[int, Line]:
    """A zone between footprints: the top-left cells on which `me` is covered from any cell of `foe`."""
    board = fight.board
    zone = {}
    for part in board.footprint(foe.cell, foe.size):
        for cell, line in fight.rules.zones.of(part, reach).items():
            for dy in range(min(me.size, board.ys[cell] + 1)):
                for dx in range(min(me.size, board.xs[cell] + 1)):
                    zone[cell - dy * board.width - dx] = line
    return zone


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
