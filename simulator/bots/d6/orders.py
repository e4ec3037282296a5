"""The decisions that the orders of a `d6` plan settle."""

from __future__ import annotations

from typing import Final

from simulator.rules.d6 import conditions

REACTION: Final = "reaction"
TACTIC: Final = "tactic"
SHOT: Final = "shot"
ABILITY: Final = "ability"
OPPORTUNITY: Final = "opportunity"

SHOT_EFFECTS: Final = {
    "aim_to_blind": conditions.BLINDED.name,
    "aim_to_deafen": conditions.DEAFENED.name,
    "aim_to_stun": conditions.STUNNED.name,
    "aim_to_slow": conditions.SLOWED.name,
    "aim_at_hand": conditions.HURT_HAND.name,
    "aim_at_arm": conditions.HURT_ARM.name,
    "aim_to_bleed": conditions.BLEEDING.name,
}
"""Orders name an effect, not a row, as the Body Roll Table can be edited."""
