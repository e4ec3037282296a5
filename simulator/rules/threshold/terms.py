"""The words of `threshold`: its actions, hands, kinds of roll, and what a stunt and a reaction are."""

from __future__ import annotations

from typing import Final

from simulator.fight.actions import MAIN, OFF
from simulator.fight.conditions import Condition
from simulator.fight.effects import NO_EFFECTS, Effects

# Actions
ATTACK: Final = "attack"
"""At `target` with `hand`, with the stunt `option` and `amount` HP spent on it. A volley is at `cell`."""
DISARM: Final = "disarm"
"""With `hand`, of the main hand of `target` or, with `option` "off", its off hand."""
GRAPPLE: Final = "grapple"
BREAK_FREE: Final = "break_free"
LET_GO: Final = "let_go"
DRAW: Final = "draw"
"""The ready `item`, into the grip `option`."""
TAKE: Final = "take"
"""`item` from the ground or the inventory, into the grip `option`."""
STAND: Final = "stand"
DASH: Final = "dash"
REPAIR: Final = "repair"

# Ways to attack, besides the main and the off hand
BARE: Final = "bare"
THROW: Final = "throw"

BOTH: Final = "both"
GRIPS: Final = (MAIN, OFF, BOTH)

# Kinds of roll, besides those of every system
STR_ROLL: Final = "str"
AGL_ROLL: Final = "agl"

# What a stunt can need
MELEE: Final = "melee"
BOW: Final = "bow"
SAME: Final = "same"
"""As a stunt's second hand: the one that attacks."""


class Stunt:
    """Something that an attack does as well if its die passes the Threshold of `tier`. `stunts` lists them."""

    def __init__(
        self,
        key: str,
        name: str,
        tier: int,
        meaning: str,
        *,
        needs: str = "",
        then: Effects = NO_EFFECTS,
        second_hand: str = "",
        ignores: Condition | None = None,
        is_area: bool = False,
        contest: str = "",
        threshold: int = -1,
    ) -> None:
        self.key = key
        self.name = name
        self.tier = tier
        self.meaning = meaning
        self.needs = needs
        """MELEE or BOW, if it takes such an attack."""
        self.then = then
        self.second_hand = second_hand
        """The hand whose weapon adds its damage, if one does."""
        self.ignores = ignores
        self.is_area = is_area
        self.contest = contest
        """DISARM or GRAPPLE, if that contest is rolled once the stunt has passed."""
        self.threshold = threshold
        """That of a user's stunt, which has no tier."""


class Reaction:
    """A way to meet an attack."""

    def __init__(self, kind: str, hand: str = "") -> None:
        self.kind = kind
        self.hand = hand
        """The hand that parries or counters."""
        self.key = f"{kind}_off" if hand == OFF else kind
        self.is_parry = kind == "parry"
        self.is_counter = kind == "counter"
        self.uses_weapon = self.is_parry or self.is_counter


TAKE_IT: Final = Reaction("none")
EVADE: Final = Reaction("evade")
REACTIONS: Final = (
    Reaction("parry", MAIN),
    Reaction("parry", OFF),
    Reaction("counter", MAIN),
    Reaction("counter", OFF),
    EVADE,
    TAKE_IT,
)
