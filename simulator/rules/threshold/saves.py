# not compiled
"""What a saved fight holds of a `threshold` fighter, and how format 1 held it."""

from __future__ import annotations

from simulator.fight.saves import Format1, Holds, Saved, Saves, renamed, saved_condition
from simulator.schema import Data

_FIELDS = (
    Saved("two_handed_grip", "grip", Holds.FLAG),
    Saved("reactions_left", "reactions", Holds.NUMBER),
    Saved("has_acted", "acted", Holds.FLAG),
    Saved("has_drawn", "drew", Holds.FLAG),
    Saved("attacked", "struck", Holds.FIGHTER),
    Saved("death_clock", "clock", Holds.NUMBER),
)

_OLD_NAMES = {
    **{"grip": "two_handed_grip", "reactions": "reactions_left", "acted": "has_acted", "drew": "has_drawn"},
    **{"struck": "attacked", "clock": "death_clock", "spare": "ready", "pack": "pack", "held_by": "held_by"},
}
_OLD_HANDS = {0: "main", 1: "off", 2: "bare", 3: "throw"}
_OLD_ANSWERS = {
    "reaction": {0: "none", 1: "evade", 2: "parry", 3: "parry_off", 4: "counter", 5: "counter_off"},
    "trade": {0: "keep", 1: "parry"},
    "bullseye": {1: "bypass", 2: "death_clock"},
    "ace": {0: "none", 3: "trip"},
    "reversal": {0: "stay_free", 1: "grapple"},
}
_OLD_FREE_ATTACK = 100
"""The id of its target was added to this."""


def _fighter(old: Data, acting: bool) -> Data:
    """Dazed and exhausted were counts of the fighter's own turns that had still to end."""
    conditions = [saved_condition("prone", "never")] if old.get("prone") else []
    for name in ("dazed", "exhausted"):
        if turns := old.get(name):
            conditions.append(saved_condition(name, "this_turn" if acting and turns == 1 else "next_turn"))
    for name, partner in (("grappled", "held_by"), ("grappling", "holding")):
        if old.get(partner, -1) >= 0:
            conditions.append(saved_condition(name, "never"))
    return renamed(old, _OLD_NAMES) | {"conditions": conditions}


def _action(old: Data) -> Data:
    """The hand of an attack or a disarm was a number in `item`."""
    if old.get("kind") in ("attack", "disarm"):
        return old | {"item": -1, "hand": _OLD_HANDS[old["item"]]}
    return old


def _answer(topic: str, number: int) -> tuple[str, str]:
    if topic == "evade_to":
        return topic, str(number)
    if topic == "ace" and number >= _OLD_FREE_ATTACK:
        return topic, f"free_attack {number - _OLD_FREE_ATTACK}"
    return topic, _OLD_ANSWERS[topic][number]


SAVES = Saves(_FIELDS, Format1(_fighter, _action, _answer))
