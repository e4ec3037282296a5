# not compiled
"""The keys with which users write house rules and add to the open lists. docs/house-rules.md describes them."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache

import attrs

from simulator.limits import MAX_CONDITION_ROUNDS, MAX_LIST_ENTRIES
from simulator.resource_folder import RESOURCES
from simulator.schema import Catalogue, Data, Field, Kind
from simulator.validation import clean

MOMENTS = {
    "attack": "When attacking",
    "defense": "When defending",
    "hit": "After a hit",
    "critical": "After a critical hit",
    "miss": "After a miss",
    "leaves_reach": "When an enemy leaves its reach",
    "turn_start": "At the start of its turn",
    "down": "On going down",
}
"""Each `when`, with the words that open its sentence."""
TESTS = {
    "melee": "in melee",
    "missile": "a missile attack",
    "stunt": "a stunt",
    "moved": "having moved",
    "adjacent": "adjacent",
    "long_reach": "with a long weapon",
    "past_ally": "past an ally",
    "past_barrier": "past a low barrier",
    "outnumbering": "outnumbering",
    "flanking": "flanking",
}
"""Each plain test of `if`, with its words."""
NAMED_TESTS = {
    "trait": "its weapon is {}{}",
    "tag": "it is {}tagged {}",
    "condition": "it is {}{}",
    "other_condition": "the other is {}{}",
    "in": "it is {}in {}",
    "other_in": "the other is {}in {}",
}
"""The tests that are written as "trait:NAME". Their words have a place for "not ", and one for the name."""
ENDS = {"next_turn": "through its next turn", "action": "until it spends an action", "never": "for the encounter"}
"""What `ends` can be, besides a number of rounds."""

NAME = Field("name", Kind.TEXT, "Name", required=True)
_SOURCES = "Sources of Advantage, or of Disadvantage if negative"
EFFECTS = (
    Field("advantage", Kind.INT, "Advantage", 0, f"{_SOURCES}, on the roll.", -5, 5),
    Field("bonus", Kind.INT, "Bonus", 0, "Added to the roll's total, or to the skill it is rolled under.", -20, 20),
    Field("damage", Kind.DICE, "Damage", None, "Added to a blow before armor. At other moments, it ignores armor."),
    Field("condition", Kind.CHOICE, "Condition", None, "It gains this condition.", open=True, listed_in="conditions"),
    Field("push_m", Kind.NUMBER, "Push", 0, "It is pushed straight away.", 0, 40, "m"),
    Field("disarm", Kind.BOOL, "Disarm", False, "It loses its weapon, with no roll."),
    Field("grapple", Kind.BOOL, "Grapple", False, "It is held, with no roll."),
    Field("free_attack", Kind.BOOL, "Free attack", False, "One melee attack at once, which cannot grant another."),
    Field("heal", Kind.DICE, "Heal", None, "The owner's HP come back, up to the maximum."),
    Field(
        "on",
        Kind.CHOICE,
        "On",
        "other",
        "Who suffers the damage, condition, push, disarm or grapple.",
        choices=("other", "self"),
    ),
)
THEN = Field("then", Kind.TABLE, "Then", fields=EFFECTS)
HOUSE_RULE = (
    NAME,
    Field(
        "when", Kind.CHOICE, "When", "attack", choices=tuple(MOMENTS), aliases=(("defence", "defense"),), required=True
    ),
    Field(
        "if", Kind.NAMES, "If", (), 'All must hold. "not " reverses one.', choices=tuple(TESTS), open=True, length=12
    ),
    THEN,
    Field("enabled", Kind.BOOL, "On", True),
    Field("per_round", Kind.INT, "Times a round", None, "For each fighter. Left out, there is no limit.", 1, 100),
)
CONDITION = (
    NAME,
    Field("attack", Kind.INT, "Its attacks", 0, f"{_SOURCES}.", -5, 5),
    Field("defense", Kind.INT, "Its defense", 0, f"{_SOURCES}.", -5, 5),
    Field("attackers", Kind.INT, "Attacks on it", 0, f"{_SOURCES}.", -5, 5),
    Field("move", Kind.NUMBER, "Movement", 1, "The share of its movement that it has.", 0, 4),
    Field("acts", Kind.BOOL, "Can act", True),
    Field("reacts", Kind.BOOL, "Can react", True),
    Field("damage", Kind.DICE, "Damage", None, "Taken at the start of each of its turns, ignoring armor."),
    Field(
        "ends",
        Kind.CHOICE,
        "Ends",
        "next_turn",
        f"After its next turn, when it spends an action, never, or after 1 to {MAX_CONDITION_ROUNDS} rounds.",
        choices=tuple(ENDS),
        open=True,
    ),
)
ITEM = (
    NAME,
    attrs.evolve(THEN, help="What using it does to its owner, for an action."),
    Field("used_up", Kind.BOOL, "Used up", True, "It is gone once it has been used."),
)


def open_list(key: str, label: str, fields: tuple[Field, ...]) -> Field:
    """A list of tables that a scene can have under `key`."""
    return Field(key, Kind.TABLES, label, fields=fields, length=MAX_LIST_ENTRIES)


HOUSE_RULES = open_list("house_rules", "House rules", HOUSE_RULE)
CONDITIONS = open_list("conditions", "Conditions", CONDITION)
ITEMS = open_list("items", "Items", ITEM)
LIST_KEYS = ("conditions", "stunts", "criticals", "tactics", "maneuvers", "items", "weapons", "house_rules")
"""Those of all systems. An entry may name entries of the lists before its own."""


@cache
def _shipped_items() -> Mapping[str, Data]:
    listed = tomllib.loads(RESOURCES.joinpath("items.toml").read_text(encoding="utf-8"))["items"]
    return {entry["name"].casefold(): clean(ITEM, entry, "items") for entry in listed}


ITEM_CATALOGUE = Catalogue("items", "item", ITEM, _shipped_items, "then")
SHARED_SHEET = (
    Field(
        "items",
        Kind.ENTRIES,
        "Items",
        None,
        "Things that are not weapons. A torch or a rope is only carried: light and climbing are not simulated.",
        catalogue=ITEM_CATALOGUE,
        length=20,
    ),
    Field("tags", Kind.NAMES, "Tags", None, "Words that a house rule can test for.", open=True, length=20),
)
"""The keys that every system's sheet ends with."""


@attrs.frozen(eq=False)
class HouseTerms:
    """What a system tells the writers of house rules."""

    lists: tuple[Field, ...] = ()
    """Its own open lists, such as stunts."""
    taken: Mapping[str, tuple[str, ...]] = attrs.Factory(dict)
    """By list: the names that are built in."""
    traits: tuple[str, ...] = ()
    """What `trait:` can name."""
    has_criticals: bool = False
    has_stunts: bool = False
    advantage: str = "Advantage"
    disadvantage: str = "Disadvantage"
