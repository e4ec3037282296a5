# not compiled
"""What a saved fight holds of a `d6` fighter, and how format 1 held it."""

from __future__ import annotations

from simulator.fight.saves import Format1, Holds, Saved, Saves, renamed, saved_condition
from simulator.schema import Data

_FIELDS = (
    Saved("armor_points", "armor", Holds.NUMBER),
    Saved("wounds", "wounds", Holds.NUMBER),
    Saved("mp", "mp", Holds.NUMBER),
    Saved("initiative", "initiative", Holds.NUMBER),
    Saved("attacks_left", "attacks_left", Holds.NUMBER),
    Saved("has_had_turn", "had_turn", Holds.FLAG),
    Saved("defense_score", "score", Holds.NUMBER),
    Saved("defense_score_stands_in", "score_span", Holds.NUMBER),
    Saved("parry", "parry", Holds.NUMBER),
    Saved("parry_stands_in", "parry_span", Holds.NUMBER),
    Saved("held_by_hand", "held_by_hand", Holds.FLAG),
    Saved("dies_after_round", "dies_after", Holds.NUMBER),
    Saved("attacked", "attacked", Holds.FIGHTERS),
    Saved("attacked_last_round", "attacked_last_round", Holds.FIGHTERS),
    Saved("slipped_past", "slipped", Holds.FIGHTERS),
    Saved("abilities_last_used", "last_used", Holds.NUMBERS),
    Saved("tended", "tended", Holds.FIGHTERS),
)

_OLD_NAMES = {
    **{name: name for name in ("wounds", "mp", "parry", "attacked", "tended")},
    **{"armor": "armor_points", "swings": "attacks_left", "had_turn": "has_had_turn", "score": "defense_score"},
    **{"score_at": "defense_score_stands_in", "parry_at": "parry_stands_in", "snared_by": "held_by"},
    **{"dies_after": "dies_after_round", "attacked_before": "attacked_last_round", "slipped": "slipped_past"},
    **{"used": "abilities_last_used"},
}
_OLD_EFFECTS = (
    *("blinded", "deafened", "stunned", "slowed", "hurt in the hand", "hurt in the arm", "bleeding", "shaken"),
    *("off balance", "prone", "unconscious", "ensnared", "dodging", "disarmed"),
)
_OLD_BITS = {1 << place: name for place, name in enumerate(_OLD_EFFECTS)}
_OLD_DURATIONS = {"fresh": "next_action", "fading": "this_round", "lasting": "never", "unhealed": "until_healed"}
"""The masks that held the timed conditions, with their endings."""
_OLD_ANSWERS = {
    "guard": {0: "defend", 1: "defend_with_mp", 2: "parry"},
    "tactic": {0: "damage", 1: "tactic"},
    "react": {0: "pass", 1: "react"},
    "opportunity": {0: "let_go", 1: "attack"},
    "peril": {0: "only_damage", 1: "fatal"},
    "duration": {0: "next_action", 1: "encounter", 2: "until_healed", 3: "another_effect"},
    "pick_effect": _OLD_BITS,
    "other_effect": {0: "none", **_OLD_BITS},
}


def _names_in(mask: int) -> list[str]:
    return [name for bit, name in _OLD_BITS.items() if mask & bit]


def _fighter(old: Data, acting: bool) -> Data:
    """The mask `flags` held every condition. Bleeding kept the round in which it would first cost HP."""
    conditions = [
        saved_condition(name, ends, old.get("bleeds_from", 0) - 1 if name == "bleeding" else 0)
        for mask, ends in _OLD_DURATIONS.items()
        for name in _names_in(old.get(mask, 0))
    ]
    untimed = {
        "prone": "never",
        "unconscious": "this_turn" if old.get("waking") else "next_turn",
        "ensnared": "never",
        "dodging": "this_round",
    }
    conditions += [saved_condition(name, untimed[name]) for name in _names_in(old.get("flags", 0)) if name in untimed]
    return renamed(old, _OLD_NAMES) | {"conditions": conditions}


def _action(old: Data) -> Data:
    """An attack with the off hand named the item in it."""
    if old.get("kind") == "attack" and old.get("item", -1) >= 0:
        return old | {"item": -1, "hand": "off"}
    return old


def _answer(topic: str, number: int) -> tuple[str, str]:
    if topic == "break_away":
        return topic, str(number) if number else "no_check"
    return topic, _OLD_ANSWERS[topic][number]


SAVES = Saves(_FIELDS, Format1(_fighter, _action, _answer))
