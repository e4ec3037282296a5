"""The conditions. One that ends `BY_ACTION` also brings the Action that ends it."""

from __future__ import annotations

from typing import Final

from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, MELEE_ROLL
from simulator.fight.conditions import BY_ACTION, NEXT_HIT, Condition, for_one_roll
from simulator.rules.clash.terms import CLASH_ROLL, REFLEX_ROLL

CLOSE_QUARTERS: Final = "close quarters"
"""Only its Intimate weapons roll their damage."""
NO_RESISTANCE: Final = "no Resistance"
_WITH_MEANING: Final = "{name} is {condition}: {meaning}."

DAZED: Final = Condition(
    "dazed",
    "it has no Responses until it spends an Action",
    reacts=False,
    ends=BY_ACTION,
    cure="Shake off the daze",
    gained=_WITH_MEANING,
)
BLINDED: Final = Condition(
    "blinded",
    "it has Disadvantage on attacks and Reflex until it spends an Action",
    advantage={ATTACK_ROLL: -1, REFLEX_ROLL: -1},
    cure="Clear your eyes",
    ends=BY_ACTION,
    gained=_WITH_MEANING,
)
FLOORED: Final = Condition(
    "floored",
    "it attacks at Disadvantage, and is struck at Advantage, until it stands",
    advantage={ATTACK_ROLL: -1},
    attackers={MELEE_ROLL: 1},
    stuck="must stand up first",
    cure="Stand up",
    ends=BY_ACTION,
    gained=_WITH_MEANING,
)
EXPOSED: Final = Condition(
    "exposed",
    "the next hit on it ignores Resistance",
    traits=(NO_RESISTANCE,),
    ends=NEXT_HIT,
    gained=_WITH_MEANING,
    lifted="",
)
CRAMPED: Final = Condition("in close quarters", traits=(CLOSE_QUARTERS,))
AT_ADVANTAGE: Final = Condition("at Advantage", advantage={CLASH_ROLL: 1})
AT_DISADVANTAGE: Final = Condition("at Disadvantage", advantage={CLASH_ROLL: -1})
GRAPPLED: Final = Condition(
    "grappled",
    advantage={ATTACK_ROLL: -1, DEFENSE_ROLL: -1},
    traits=(CLOSE_QUARTERS,),
    stuck="must escape the grapple first",
    given=False,
)
GRAPPLING: Final = Condition("grappling", traits=(CLOSE_QUARTERS,), stuck="must let go first", given=False)
CONDITIONS: Final = (
    DAZED,
    BLINDED,
    FLOORED,
    EXPOSED,
    CRAMPED,
    AT_ADVANTAGE,
    AT_DISADVANTAGE,
    GRAPPLED,
    GRAPPLING,
    *for_one_roll((CLASH_ROLL,)),
)
