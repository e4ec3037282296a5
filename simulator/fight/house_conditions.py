# not compiled
"""Conditions that users write: in a scene's `[[conditions]]`, or on the spot in a fight."""

from __future__ import annotations

import json
from functools import lru_cache

from simulator.dice import parse
from simulator.errors import InputError, suggestion
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL
from simulator.fight.conditions import ENDINGS, Condition, for_rounds
from simulator.fight.house_fields import CONDITION, ENDS, HouseTerms
from simulator.fight.house_words import condition_words
from simulator.limits import MAX_CONDITION_ROUNDS, MAX_EFFECT_ROLL
from simulator.schema import Data, Field, Kind, complete
from simulator.validation import clean, clean_value, join, keyed, shown

_ROUNDS = Field("ends", Kind.INT, "Rounds", unit="rounds", low=1, high=MAX_CONDITION_ROUNDS)


def clean_condition(data: object, where: str = "") -> Data:
    """One condition in its one spelling."""
    condition = clean(CONDITION, data, where)
    ends, place = condition.get("ends", "next_turn"), join(where, "ends")
    if ends not in ENDS:
        if not any(letter.isdigit() for letter in ends):
            hint = suggestion(ends, [*ENDS, "a number of rounds"])
            raise InputError(f"unknown value {shown(ends)}{hint}", place)
        condition["ends"] = clean_value(_ROUNDS, keyed(data, [each.key for each in CONDITION], where)["ends"], place)
    if ends == "action" and not condition.get("acts", True):
        raise InputError('a fighter who cannot act could never spend the action; use "next_turn" or "never"', place)
    check_amount(condition.get("damage"), join(where, "damage"))
    return condition


def check_amount(amount: str | int | None, where: str, may_lessen: bool = False) -> None:
    """Refuse the dice of an effect if they are too large, or if they could never come to anything."""
    dice = parse(str(amount or 0))
    if max(dice.high, -dice.low) > MAX_EFFECT_ROLL:
        raise InputError(f"{shown(amount)} can come to more than {MAX_EFFECT_ROLL}; use smaller dice", where)
    if amount and dice.high <= 0 and not may_lessen:
        raise InputError(f'{shown(amount)} is never above 0; write an amount such as "d4"', where)


def recipe_of(data: object) -> str:
    """A condition's table as the text that `from_recipe` reads, and that a GM's action carries."""
    return json.dumps(clean_condition(data), sort_keys=True, ensure_ascii=False)


@lru_cache(maxsize=4096)
def from_recipe(terms: HouseTerms, recipe: str) -> Condition:
    """The condition that a recipe describes. Equal recipes give one object."""
    try:
        written = json.loads(recipe)
    except (ValueError, RecursionError):
        raise InputError(f"expected a condition's table, found {shown(recipe)}") from None
    data = complete(CONDITION, clean_condition(written))
    rolls = ((ATTACK_ROLL, data["attack"]), (DEFENSE_ROLL, data["defense"]))
    return Condition(
        data["name"],
        condition_words(terms, data),
        advantage={roll: sources for roll, sources in rolls if sources},
        attackers={ATTACK_ROLL: data["attackers"]} if data["attackers"] else None,
        move=data["move"],
        acts=data["acts"],
        reacts=data["reacts"],
        damage=parse(str(data["damage"])) if data["damage"] else None,
        ends=ENDINGS[data["ends"]] if data["ends"] in ENDS else for_rounds(data["ends"]),
        gained="{name} is {condition} {lasting}: {meaning}.",
        recipe=recipe,
    )
