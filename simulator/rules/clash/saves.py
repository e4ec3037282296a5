# not compiled
"""What a saved fight holds of a `clash` fighter, and how format 1 held it."""

from __future__ import annotations

from simulator.fight.saves import Format1, Holds, Saved, Saves, renamed, saved_condition
from simulator.schema import Data

_FIELDS = (
    Saved("has_response", "response", Holds.FLAG),
    Saved("move_began_at", "charge_from", Holds.CELL),
    Saved("ward", "ward", Holds.NUMBER),
    Saved("ward_last_round", "ward_until", Holds.NUMBER),
    Saved("unconscious", "unconscious", Holds.FLAG),
    Saved("last_turn_attacked", "struck", Holds.NUMBER),
)

_OLD_NAMES = {
    **{"response": "has_response", "charge_from": "move_began_at", "ward": "ward", "ward_until": "ward_last_round"},
    **{"unconscious": "unconscious", "struck": "last_turn_attacked", "pack": "pack"},
}
_OLD_FLAGS = {
    1: ("dazed", "action"),
    2: ("blinded", "action"),
    4: ("floored", "action"),
    8: ("exposed", "next_hit"),
    16: ("grappled", "never"),
    32: ("grappling", "never"),
    64: ("in close quarters", "never"),
    128: ("at Advantage", "never"),
    256: ("at Disadvantage", "never"),
}
"""The condition, and its ending, that each bit of `flags` stood for."""
_OLD_AIMS = (
    *("main", "off", "fist", "throw_main", "throw_off", "position"),
    *("disarm", "shove", "floor", "daze", "blind", "grapple", "gap"),
    *(f"gift{number}" for number in range(1, 9)),
)
_OLD_ANSWERS = {
    "aim": ("aim", dict(enumerate(_OLD_AIMS))),
    "guard": ("defense", {0: "reflex", 1: "vigor", 4: "shield"}),
    "interrupt": ("interrupt", {-2: "let_it_go", 0: "main", 1: "off"}),
    "knockout": ("knockout", {0: "leave_dying", 1: "knock_out"}),
}
_OLD_FINISH_MOVE = -2


def _fighter(old: Data, acting: bool) -> Data:
    """Conditions were the bits of `flags`, and both fighters in a grapple had the other as their `grip`."""
    conditions = [saved_condition(*entry) for bit, entry in _OLD_FLAGS.items() if old.get("flags", 0) & bit]
    is_held = any(condition["name"] == "grappled" for condition in conditions)
    return renamed(old, _OLD_NAMES) | {"conditions": conditions, "held_by": old.get("grip", -1) if is_held else -1}


def _action(old: Data) -> Data:
    """Actions named their aims and conditions already."""
    return old


def _answer(topic: str, number: int) -> tuple[str, str]:
    if topic == "position":
        return topic, "finish_move" if number == _OLD_FINISH_MOVE else str(number)
    topic, names = _OLD_ANSWERS[topic]
    return topic, names[number]


SAVES = Saves(_FIELDS, Format1(_fighter, _action, _answer))
