"""The conditions. One that the GM can give also brings a stunt that inflicts it, and one that ignores it."""

from __future__ import annotations

from typing import Final

from simulator.fight.checks import ATTACK_ROLL, MELEE_ROLL
from simulator.fight.conditions import NEXT_TURN, Condition, for_one_roll
from simulator.fight.holds import Hold
from simulator.rules.threshold.terms import AGL_ROLL, STR_ROLL

CLOSE_WEAPONS_ONLY: Final = "close weapons only"
"""It attacks only with Brawling, Subtle weapons or special attacks."""

PRONE: Final = Condition(
    "prone",
    "Favor for melee attackers until it stands",
    advantage={ATTACK_ROLL: -1},
    attackers={MELEE_ROLL: 1},
    stuck="must stand up first",
    verb="knock prone",
)
DAZED: Final = Condition(
    "dazed",
    "Disfavor on Evade and AGL rolls",
    advantage={AGL_ROLL: -1},
    ends=NEXT_TURN,
    verb="daze",
    lifted="{name} is no longer dazed.",
)
EXHAUSTED: Final = Condition(
    "exhausted",
    "Disfavor on STR rolls",
    advantage={STR_ROLL: -1},
    ends=NEXT_TURN,
    verb="exhaust",
    lifted="{name} is no longer exhausted.",
)
GRAPPLED: Final = Condition("grappled", advantage={ATTACK_ROLL: -1}, stuck="cannot move in a grapple", given=False)
GRAPPLING: Final = Condition("grappling", traits=(CLOSE_WEAPONS_ONLY,), stuck="cannot move in a grapple", given=False)
CONDITIONS: Final = (PRONE, DAZED, EXHAUSTED, GRAPPLED, GRAPPLING, *for_one_roll((STR_ROLL, AGL_ROLL)))

HOLD: Final = Hold(GRAPPLED, GRAPPLING)
