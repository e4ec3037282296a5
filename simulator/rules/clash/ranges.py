"""Which aims reach whom, and who is caught in an area."""

from __future__ import annotations

from typing import Final

from simulator.board import CLEAR, EPSILON, WALL
from simulator.fight import reach
from simulator.fight.reach import MISSILE, NO, between
from simulator.fight.state import Fight
from simulator.rules.clash.aims import GRAPPLE, MOVE_AWAY, Aim
from simulator.rules.clash.state import Clasher, everyone, foes_of

_MOST_CONTACTS: Final = 100_000


def contact(fight: Fight, me: Clasher, start: int, foe: Clasher) -> int:
    """1 or 2 if two one-cell fighters are neighbours, side by side or diagonally, over a clear line; otherwise 0."""
    if me.size != 1 or foe.size != 1:
        return 0
    armory = me.stance.armory
    key = (fight.shut * armory.cells + start) * armory.cells + foe.cell
    found = armory.contacts.get(key)
    if found is None:
        board = fight.board
        dx, dy = abs(board.xs[start] - board.xs[foe.cell]), abs(board.ys[start] - board.ys[foe.cell])
        if dx > 1 or dy > 1:
            return 0
        found = dx + dy if board.line(start, foe.cell, fight.shut).obstacle == CLEAR else 0
        if len(armory.contacts) > _MOST_CONTACTS:
            armory.contacts.clear()
        armory.contacts[key] = found
    return found


def in_range(fight: Fight, me: Clasher, start: int, foe: Clasher) -> int:
    """The mask of the aims of `me`, were it on `start`, that reach `foe`."""
    touch = contact(fight, me, start, foe)
    return me.stance.beside[touch] if touch else at_a_distance(fight, me, start, foe)


def at_a_distance(fight: Fight, me: Clasher, start: int, foe: Clasher) -> int:
    """`in_range`, worked out in full."""
    small = me.size == 1 and foe.size == 1
    board = fight.board
    gap = (board.distance(start, foe.cell) if small else board.gap(start, me.size, foe.cell, foe.size)) - EPSILON
    found = 0
    for distance, mode, mask in me.stance.ranges:
        if distance < gap:
            break
        if between(fight, me, start, distance, mode, foe.cell, foe.size, foe) != NO:
            found |= mask
    if found >> GRAPPLE & 1 and not reach.touches(fight, start, me.size, foe.cell, foe.size):
        found &= ~(1 << GRAPPLE)
    return found


def reply_mask(me: Clasher, reaching: int, attacker: Clasher) -> int:
    """The aims open to `me` as a defender, given those `reaching` the attacker."""
    stance = me.stance
    mask = (reaching & ~stance.no_reply & ~attacker.stance.proof) | 1 << MOVE_AWAY
    if stance.magic:
        mask = mask | stance.wards if me.can_respond() else mask & ~stance.magic
    return mask


def charge_mask(fight: Fight, me: Clasher, foe: Clasher, reaching: int) -> int:
    """Those of the aims `reaching` a foe that the move under way has brought into range."""
    if me.charge_from < 0 or not reaching:
        return 0
    return reaching & me.stance.charging & ~in_range(fight, me, me.charge_from, foe)


def obstructor(fight: Fight, me: Clasher, cell: int) -> Clasher | None:
    """An adversary who obstructs the aim of `me` on `cell`."""
    by_reach = me.stance.armory.settings.obstructed_by_reach
    for foe in foes_of(fight, me):
        if by_reach:
            if between(fight, foe, foe.cell, foe.stance.arm, foe.stance.arm_mode, cell, me.size, me) != NO:
                return foe
        elif reach.touches(fight, cell, me.size, foe.cell, foe.size):
            return foe
    return None


def can_centre(fight: Fight, me: Clasher, aim: Aim, cell: int) -> bool:
    """Whether an area can have its centre on `cell`."""
    return fight.board.terrain[cell] != WALL and between(fight, me, me.cell, aim.reach, MISSILE, cell, 1, None) != NO


def _covers(fight: Fight, centre: int, radius: float, cell: int) -> bool:
    board = fight.board
    if board.distance(centre, cell) > radius + EPSILON or board.terrain[cell] == WALL:
        return False
    return cell == centre or board.line(centre, cell, fight.shut).obstacle != WALL


def area_cells(fight: Fight, centre: int, radius: float) -> list[int]:
    """The cells of an area: those within its radius that no wall hides from the centre."""
    return [cell for cell in (centre, *fight.board.around(centre, radius)) if _covers(fight, centre, radius, cell)]


def caught(fight: Fight, me: Clasher, centre: int, radius: float) -> list[Clasher]:
    """All the living in an area, friend or foe, but for its caster."""
    found = []
    for other in everyone(fight):
        if other is not me and not other.dead:
            for part in fight.board.footprint(other.cell, other.size):
                if _covers(fight, centre, radius, part):
                    found.append(other)
                    break
    return found
