"""The orders that a plan can give in this system."""

from __future__ import annotations

from typing import Final

from simulator.rules.clash import aims
from simulator.rules.clash.stances import Stance

REACTION: Final = "reaction"
MERCY: Final = "mercy"
KNOCK_OUT: Final = "knock_out"
KILL: Final = "leave_dying"
AIMS: Final[dict[str, str]] = {"damage": "Damage", "position": "Position", "magic": "Magic", **aims.MANEUVERS}
"""Each makes two orders: `aim_<key>` for attacking, and `reply_<key>` for defending."""


def ordered(stance: Stance, order: str) -> int:
    """The mask of aims that an order calls for; 0 if it names none."""
    verb, _, key = order.partition("_")
    if order == "attack" or key == "damage":
        return aims.HANDS | 1 << aims.FIST
    if verb not in ("aim", "reply"):
        return 0
    return stance.magic if key == "magic" else 1 << aims.KEYS.index(key)
