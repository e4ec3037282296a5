"""Which aims reach whom, and who obstructs a shot."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.fight import reach
from simulator.fight.reach import MISSILE, NO, between
from simulator.fight.state import Fight
from simulator.rules.clash.aims import NO_AIMS, Aim, AimSet
from simulator.rules.clash.sheet import Weapon
from simulator.rules.clash.state import Combatant, foes_of
from simulator.rules.clash.terms import MANEUVER


def in_range(fight: Fight, me: Combatant, foe: Combatant) -> AimSet:
    """The aims of `me` that reach `foe`."""
    return in_range_from(fight, me, me.cell, foe)


def in_range_from(fight: Fight, me: Combatant, start: int, foe: Combatant) -> AimSet:
    """The aims that would reach `foe`, were `me` on `start`."""
    board, far = fight.board, me.kit.far
    if -far <= board.xs[start] - board.xs[foe.cell] <= far and -far <= board.ys[start] - board.ys[foe.cell] <= far:
        return both_ways(fight, me, start, foe).mine
    return NO_AIMS


def _reaching(fight: Fight, me: Combatant, start: int, foe: Combatant, end: int) -> AimSet:
    """An aim needs a line within its reach, and a Grapple an adjacent foe as well."""
    gap = fight.board.gap(start, me.size, end, foe.size) - EPSILON
    found = NO_AIMS
    for band in me.kit.bands:
        if band.reach >= gap and between(fight, me, start, band.reach, band.mode, end, foe.size, foe) != NO:
            found = found.plus(band.aims)
    if found.meets(me.kit.grappling) and not reach.touches(fight, start, me.size, end, foe.size):
        return found.without(me.kit.grappling)
    return found


def sight(fight: Fight, me: Combatant, aim: Aim, foe: Combatant) -> reach.Sight:
    """The line of an aim, explained."""
    name = f"a thrown {aim.name}" if aim.is_thrown else "a bare hand" if aim.name == "bare hands" else aim.name
    if aim.kind is MANEUVER and aim.reach == me.kit.arm:
        name = "a Maneuver"
    return reach.sight(fight, me, foe, aim.reach, aim.mode, name)


def longest(weapon: Weapon) -> tuple[float, int]:
    """The farthest that a weapon strikes, and how."""
    if weapon.missile or weapon.throw > weapon.reach:
        return max(weapon.reach, weapon.throw), MISSILE
    return weapon.reach, reach.mode_for(weapon.reach)


# Obstructed aim


def is_obstructed(fight: Fight, me: Combatant, aim: Aim) -> bool:
    """Missile and thrown attacks have Disadvantage while an adversary is within melee reach."""
    return aim.is_shot and obstructor(fight, me, me.cell) is not None


def obstructor(fight: Fight, me: Combatant, cell: int) -> Combatant | None:
    """An adversary whose own reach covers `me` on `cell` or, if the setting says so, who is adjacent to it."""
    by_reach = me.kit.settings.obstructed_by_reach
    for foe in foes_of(fight, me):
        if by_reach:
            if between(fight, foe, foe.cell, foe.kit.arm, foe.kit.arm_mode, cell, me.size, me) != NO:
                return foe
        elif reach.touches(fight, cell, me.size, foe.cell, foe.size):
            return foe
    return None


# Remembering ranges. No rule is written below.

_SIDE_CELLS: Final = 256
"""No map is wider or higher."""
_OBSTACLES: Final = 4
_FRIEND_BETWEEN: Final = 1
_FOE_BETWEEN: Final = 2
_STRANGER_BETWEEN: Final = 4
_CROWDS: Final = 8
"""The combinations of the three."""
_SHAPES: Final = _SIDE_CELLS * _SIDE_CELLS * _OBSTACLES * _CROWDS


class Ranges:
    """The aims with which two kits reach each other, seen from the first. Equal ones are one object as a rule."""

    def __init__(self, mine: AimSet, theirs: AimSet) -> None:
        self.mine = mine
        self.theirs = theirs


class _Span:
    """The line between two cells. `shape` stands for its length and its terrain."""

    def __init__(self, fight: Fight, start: int, end: int) -> None:
        board = fight.board
        dx, dy = abs(board.xs[start] - board.xs[end]), abs(board.ys[start] - board.ys[end])
        line = board.line(start, end, fight.shut)
        self.shape: int = ((max(dx, dy) * _SIDE_CELLS + min(dx, dy)) * _OBSTACLES + line.obstacle) * _CROWDS
        self.cells: tuple[int, ...] = line.cells


def both_ways(fight: Fight, me: Combatant, start: int, foe: Combatant) -> Ranges:
    """What `me`, were it on `start`, and `foe` can do to each other.

    Between one-cell fighters that depends only on their kits, the line's shape and whose side stands in the way.
    """
    if me.size != 1 or foe.size != 1:
        return _measure(fight, me, start, foe)
    kit = me.kit
    cells = len(fight.board.xs)
    place = (fight.shut * cells + start) * cells + foe.cell
    span: _Span = kit.armory.spans.get(place) or kit.armory.spans.put(place, _Span(fight, start, foe.cell))
    key = foe.kit.serial * _SHAPES + span.shape
    for cell in span.cells:
        other = fight.occupant.get(cell)
        if other is not None and other is not me:
            is_friend, is_foe = other.side == me.side, other.side == foe.side
            key |= _FRIEND_BETWEEN if is_friend else _FOE_BETWEEN if is_foe else _STRANGER_BETWEEN
    found: Ranges = kit.ranges.get(key) or kit.ranges.put(key, _measure(fight, me, start, foe))
    return found


def _measure(fight: Fight, me: Combatant, start: int, foe: Combatant) -> Ranges:
    mine, theirs = _reaching(fight, me, start, foe, foe.cell), _reaching(fight, foe, foe.cell, me, start)
    key, made = (me.kit.serial, foe.kit.serial, mine.bits, theirs.bits), me.kit.armory.distinct_ranges
    found: Ranges = made.get(key) or made.put(key, Ranges(mine, theirs))
    return found
