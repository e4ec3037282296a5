"""Which aims reach whom, and who is caught in an area."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, WALL
from simulator.fight import reach
from simulator.fight.fighter import Fighter
from simulator.fight.reach import MISSILE, NO, between
from simulator.fight.state import Fight
from simulator.rules.clash.aims import GRAPPLE, MOVE_AWAY, Aim
from simulator.rules.clash.armory import Armory
from simulator.rules.clash.gear import Weapon
from simulator.rules.clash.stances import MOST_CACHED, Bout, Span
from simulator.rules.clash.state import Clasher, everyone, foes_of

_MOST_SPANS: Final = 50_000


def bout(fight: Fight, me: Clasher, start: int, foe: Clasher) -> Bout:
    """What `me`, were it on `start`, and `foe` can do to each other.

    Between one-cell fighters that depends only on the offset, the terrain and whose side stands in the way.
    """
    stance = me.stance
    if me.size != 1 or foe.size != 1:
        return _bout_of(fight, me, start, foe)
    armory = me.armory
    place = (fight.shut * armory.cells + start) * armory.cells + foe.cell
    span = armory.spans.get(place)
    if span is None:
        span = _span(fight, armory, place, start, foe.cell)
    key = foe.stance.key + span.kind
    for cell in span.cells:
        if cell in fight.occupant:
            other = fight.occupant[cell]
            if other is not me:
                key |= 1 if other.side == me.side else 2 if other.side == foe.side else 4
    found = stance.bouts.get(key)
    if found is None:
        if len(stance.bouts) > MOST_CACHED:
            stance.bouts.clear()
        found = stance.bouts[key] = _bout_of(fight, me, start, foe)
    return found


def _span(fight: Fight, armory: Armory, place: int, start: int, end: int) -> Span:
    board = fight.board
    dx, dy = abs(board.xs[start] - board.xs[end]), abs(board.ys[start] - board.ys[end])
    line = board.line(start, end, fight.shut)
    if len(armory.spans) > _MOST_SPANS:
        armory.spans.clear()
    span = armory.spans[place] = Span(((max(dx, dy) * 256 + min(dx, dy)) * 4 + line.obstacle) * 8, line.cells)
    return span


def _bout_of(fight: Fight, me: Clasher, start: int, foe: Clasher) -> Bout:
    key = (foe.stance.key, _reaching(fight, me, start, foe, foe.cell), _reaching(fight, foe, foe.cell, me, start))
    found = me.stance.distinct_bouts.get(key)
    if found is None:
        if len(me.stance.distinct_bouts) > MOST_CACHED:
            me.stance.distinct_bouts.clear()
        found = me.stance.distinct_bouts[key] = Bout(key[1], key[2])
    return found


def _reaching(fight: Fight, me: Clasher, start: int, foe: Clasher, end: int) -> int:
    gap = fight.board.gap(start, me.size, end, foe.size) - EPSILON
    found = 0
    for distance, mode, mask in me.stance.ranges:
        if distance < gap:
            break
        if between(fight, me, start, distance, mode, end, foe.size, foe) != NO:
            found |= mask
    if found >> GRAPPLE & 1 and not reach.touches(fight, start, me.size, end, foe.size):
        found &= ~(1 << GRAPPLE)
    return found


def in_range(fight: Fight, me: Clasher, start: int, foe: Clasher) -> int:
    """The mask of the aims of `me`, were it on `start`, that reach `foe`."""
    board, far = fight.board, me.stance.far
    if -far <= board.xs[start] - board.xs[foe.cell] <= far and -far <= board.ys[start] - board.ys[foe.cell] <= far:
        return bout(fight, me, start, foe).mask
    return 0


def foes_within(fight: Fight, me: Clasher, metres: float) -> list[Fighter]:
    """The enemies within a short distance, found by their cells, as suits a crowd. All are of size 1."""
    found = []
    for cell in fight.board.around(me.cell, metres):
        other = fight.occupant.get(cell)
        if other is not None and other.side != me.side:
            found.append(other)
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
    by_reach = me.stance.pool.settings.obstructed_by_reach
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


def longest(weapon: Weapon) -> tuple[float, int]:
    """The farthest that a weapon strikes, and how."""
    if weapon.missile or weapon.throw > weapon.reach:
        return max(weapon.reach, weapon.throw), MISSILE
    return weapon.reach, reach.mode_for(weapon.reach)


def can_hurt(fight: Fight, me: Clasher, foe: Clasher) -> bool:
    """Whether terrain ever lets `me` strike `foe` with a Gift, a weapon that it can get, or its hands.

    Half of any damage passes Resistance, so what can be struck can be hurt.
    """
    for aim in me.stance.aims.values():
        if aim.dice is not None:
            distance = aim.reach if aim.gift is None else aim.reach + aim.gift.area
            if reach.can_meet(fight, me, foe, distance, aim.mode):
                return True
    board = fight.board
    lying = [item for item, cell in fight.ground if board.can_meet(me.cell, me.size, cell, 1, board.span(1, 1), False)]
    for item in (*me.pack, *lying):
        distance, mode = longest(me.armory.weapons[item])
        if reach.can_meet(fight, me, foe, distance, mode):
            return True
    return False
