"""The orders that a `d6` plan can give, beyond those that every system has."""

from __future__ import annotations

from typing import Final

from simulator.bots.plans import TURN
from simulator.rules.d6 import conditions

REACTION: Final = "reaction"
TACTIC: Final = "tactic"
SHOT: Final = "shot"
ABILITY: Final = "ability"
OPPORTUNITY: Final = "opportunity"

SHOT_EFFECTS: Final = {
    "aim_to_blind": conditions.BLINDED,
    "aim_to_deafen": conditions.DEAFENED,
    "aim_to_stun": conditions.STUNNED,
    "aim_to_slow": conditions.SLOWED,
    "aim_at_hand": conditions.HURT_HAND,
    "aim_at_arm": conditions.HURT_ARM,
    "aim_to_bleed": conditions.BLEEDING,
}
"""Orders name an effect, not a row, as the Body Roll Table can be edited."""

ORDERS: Final = (
    ("defend", "Make a defense check", REACTION),
    ("spend_mp", "Spend MP on the defense check", REACTION),
    ("parry", "Parry", REACTION),
    ("use_tactic", "Use the weapon's tactic", TACTIC),
    ("deal_damage", "Deal damage, not the tactic", TACTIC),
    ("no_called_shots", "Make no called shots", SHOT),
    ("aim_to_kill", "Aim at a vital part", SHOT),
    ("aim_to_blind", "Aim to blind", SHOT),
    ("aim_to_deafen", "Aim to deafen", SHOT),
    ("aim_to_stun", "Aim to stun", SHOT),
    ("aim_to_slow", "Aim to slow", SHOT),
    ("aim_at_hand", "Aim at the hand", SHOT),
    ("aim_at_arm", "Aim at the arm", SHOT),
    ("aim_to_bleed", "Aim to cause bleeding", SHOT),
    ("aim_anywhere", "Aim at a rolled part", SHOT),
    ("use_abilities", "Take every reaction that an ability grants", ABILITY),
    ("save_abilities", "Take no reaction that an ability grants", ABILITY),
    ("take_opportunities", "Make every attack of opportunity", OPPORTUNITY),
    ("let_go", "Make no attack of opportunity", OPPORTUNITY),
    ("dodge", "Dodge", TURN),
    ("keep_action", "Keep the action for a parry or a reaction", TURN),
    ("stabilise", "Stabilise dying allies first", TURN),
)
