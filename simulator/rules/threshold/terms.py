"""The names and numbers by which `threshold` actions, questions and answers are known. Saved fights hold them."""

from typing import Final

# Actions. For ATTACK and DISARM, `item` is the hand that is used.
ATTACK: Final = "attack"
"""At `target`, with the stunt `option` and `amount` HP spent on it. A volley is at `cell`."""
DISARM: Final = "disarm"
"""Of the main hand of `target`, or with `option` "off" its off hand."""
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

# Hands
MAIN: Final = 0
OFF: Final = 1
BARE: Final = 2
THROW: Final = 3
GRIPS: Final = ("main", "off", "both")

PRONE: Final = "prone"
DAZED: Final = "dazed"
EXHAUSTED: Final = "exhausted"
CONDITIONS: Final = (PRONE, DAZED, EXHAUSTED)

# Stunts. A condition's name is the stunt that inflicts it.
FLOURISH: Final = "flourish"
BOTH_HANDS: Final = "both_hands"
TWO_ARROWS: Final = "two_arrows"
SHOVE: Final = "shove"
IGNORE: Final = "ignore_"
SHRUGS: Final = frozenset([IGNORE + condition for condition in CONDITIONS])
SWEEP: Final = "sweep"
VOLLEY: Final = "volley"
STUNT_TIERS: Final = {
    FLOURISH: 0,
    BOTH_HANDS: 1,
    TWO_ARROWS: 1,
    SHOVE: 1,
    **dict.fromkeys(CONDITIONS, 2),
    **dict.fromkeys([IGNORE + condition for condition in CONDITIONS], 2),
    SWEEP: 3,
    VOLLEY: 3,
}
NO_STUNT: Final = -1
"""The Threshold of an attack without a stunt."""

# Questions
REACTION: Final = "reaction"
TRADE: Final = "trade"
"""1 takes the won Parry that a counterattack allows."""
BULLSEYE_EFFECT: Final = "bullseye"
ACE_EFFECT: Final = "ace"
EVADE_TO: Final = "evade_to"
"""Answered with a cell."""
REVERSAL: Final = "reversal"

# Answers to REACTION. Add OFF to PARRY or COUNTER for the off hand.
TAKE_IT: Final = 0
EVADE: Final = 1
PARRY: Final = 2
COUNTER: Final = 4
REACTIONS: Final = (PARRY, PARRY + OFF, COUNTER, COUNTER + OFF, EVADE, TAKE_IT)
REACTION_KEYS: Final = ("none", "parry", "counter", "evade")

# Answers to BULLSEYE_EFFECT and ACE_EFFECT
NO_EFFECT: Final = 0
BYPASS: Final = 1
DEATH_CLOCK: Final = 2
TRIP: Final = 3
FREE_ATTACK: Final = 100
"""Add the id of its target."""

# Wear
SOUND: Final = 0
DAMAGED: Final = 1
BROKEN: Final = 2
