"""Sets of aims as bit masks, in which the bot does its weighing."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.fight.state import Fight
from simulator.rules.clash import aims, clashes, maneuvers, ranges
from simulator.rules.clash.aims import Aim, AimSet
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant


def _bit(key: str) -> int:
    return 1 << aims.FIXED_KEYS.index(key)


MAIN: Final = _bit("main")
HANDS: Final = MAIN | _bit("off")
FIST: Final = _bit(aims.FIST)
THROW_OFF: Final = _bit(aims.THROW_OFF)
THROWS: Final = _bit(aims.THROW_MAIN) | THROW_OFF
POSITION: Final = _bit(aims.FOR_POSITION)
EVERY_MANEUVER: Final = -1 << len(aims.FIXED_KEYS)


def of(some: list[Aim]) -> int:
    """The mask of these aims."""
    return aims.set_of(some).bits


def in_range(fight: Fight, me: Combatant, start: int, foe: Combatant) -> int:
    """The aims of `me`, were it on `start`, that reach `foe`."""
    return ranges.in_range_from(fight, me, start, foe).bits


def beside(me: Kit) -> int:
    """The aims that reach the next cell."""
    return of([aim for aim in me.attacks if aim.reach >= me.armory.cell_m - EPSILON])


def no_reply(me: Kit) -> int:
    """The aims that it cannot take as a defender."""
    return of([aim for aim in me.aims.values() if clashes.is_for_attackers_only(me, aim)])


def replies(me: Combatant, reaching: int, attacker: Combatant) -> int:
    """The aims open to `me` as a defender, given those `reaching` the attacker."""
    return of([aim for aim in me.kit.aims.values() if clashes.can_reply(me, aim, attacker, AimSet(reaching))])


def useful(me: Kit, mask: int, foe: Kit) -> list[Aim]:
    """The aims in `mask` that would do something to `foe`."""
    return [aim for aim in me.aims.values() if aim.bit & mask and not maneuvers.why_pointless(aim, foe)]


def presses(foe: Kit, back: int) -> bool:
    """Whether a foe whose aims in `back` reach is within its melee reach."""
    return back & foe.aims["shove"].bit != 0
