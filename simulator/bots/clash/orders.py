"""The orders that a plan can give in this system."""

from __future__ import annotations

from typing import Final

from simulator.bots.clash import masks
from simulator.rules.clash.kits import Kit

REACTION: Final = "reaction"
MERCY: Final = "mercy"
KNOCK_OUT: Final = "knock_out"


def ordered(kit: Kit, order: str) -> int:
    """The mask of aims that an order calls for; 0 if it names none."""
    verb, _, key = order.partition("_")
    if order == "attack" or key == "damage":
        return masks.HANDS | masks.FIST
    if verb not in ("aim", "reply"):
        return 0
    return masks.of(kit.gifts) if key == "magic" else kit.aims[key].bit
