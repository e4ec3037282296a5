"""The scene keys of an encounter: their declarations, and the checks that need no board."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from simulator import limits
from simulator.errors import InputError
from simulator.fight import encounter
from simulator.schema import Data, Field, Kind
from simulator.validation import clean_value, match, shown

GOAL_KEYS = {
    encounter.SURVIVE: ("rounds",),
    encounter.REACH: ("area", "who"),
    encounter.HOLD: ("area", "rounds"),
    encounter.DEFEAT: ("who",),
    encounter.PROTECT: ("who",),
}
"""The keys that go with each kind of goal. All are needed, but for the `who` of a reach."""

_NAME = Field("name", Kind.TEXT, "Name", required=True)
_NOTE = Field("note", Kind.TEXT, "Note", "", "For the GM. It changes no rule.")
GROUP = (
    _NAME,
    Field(
        "wakes",
        Kind.CHOICE,
        "Wakes",
        encounter.AT_START,
        "Until it wakes it takes no turns, but defends itself. An attack on a member always wakes it.",
        choices=(encounter.AT_START, encounter.ON_SIGHT, encounter.WHEN_ATTACKED),
    ),
    Field("arrives", Kind.INT, "Arrives in round", 1, "It is off the map until this round begins.", 1, 1000),
    Field(
        "flees",
        Kind.CHOICE,
        "Flees",
        encounter.NEVER,
        "It makes for the nearest exit, or else the map's edge. With no way out it surrenders.",
        choices=(encounter.NEVER, encounter.LEADER_DOWN, encounter.HALF_DOWN),
    ),
    Field("entry", Kind.INTS, "Entry", None, "Where the party starts against this group alone.", -1e6, 1e6, length=2),
    _NOTE,
)
AREA = (
    _NAME,
    Field("cells", Kind.RECTANGLES, "Cells", low=-1e6, high=1e6, length=5000, required=True),
    Field("damage", Kind.DICE, "Damage", None, "Taken on entering or starting a turn there, once a turn, past armor."),
    Field("pit", Kind.BOOL, "Pit", False, "Whoever is wholly over it is down. Nobody walks in by choice."),
    Field("exit", Kind.BOOL, "Exit", False, "Those who flee leave the fight here."),
    _NOTE,
)
GOAL = (
    Field("side", Kind.TEXT, "Side", required=True),
    Field("kind", Kind.CHOICE, "Goal", choices=tuple(GOAL_KEYS), required=True),
    Field("rounds", Kind.INT, "Rounds", None, "The side wins when this round ends.", 1, 1000),
    Field("area", Kind.TEXT, "Area", ""),
    Field("who", Kind.TEXT, "Fighter", ""),
)
GROUPS = Field("groups", Kind.TABLES, "Groups", fields=GROUP)
AREAS = Field("areas", Kind.TABLES, "Areas", fields=AREA)
GOALS = Field("goals", Kind.TABLES, "Goals", fields=GOAL)
ORDER = Field("order", Kind.TEXTS, "Who acts first", None, "In round 1.", length=limits.MAX_FIGHTERS)
SCENE_KEYS = (ORDER, GROUPS, AREAS, GOALS)

START = (
    Field("hp", Kind.INT, "HP", None, "The HP that it has left as the fight starts.", 1),
    Field("conditions", Kind.NAMES, "Conditions", open=True),
    Field("disarmed", Kind.BOOL, "Disarmed", False, "What its main hand held lies at its feet."),
    Field("held_by", Kind.TEXT, "Held by", "", "An adjacent enemy who has a hold on it."),
)
PART = (
    Field("group", Kind.TEXT, "Group", ""),
    Field("leader", Kind.BOOL, "Leader", False, "A group can flee when its leader is down."),
    Field("reserve", Kind.BOOL, "In reserve", False, "It is off the map until the GM brings it in."),
    Field("start", Kind.TABLE, "At the start", fields=START),
)
"""A fighter's keys that belong to one scene, and so stay out of a library."""
PART_KEYS = tuple(field.key for field in PART)
NATURE = (
    Field("turns", Kind.INT, "Turns a round", 1, "Its places in each round's order.", 1, 10),
    Field("opens_doors", Kind.BOOL, "Opens doors", True),
)
"""A fighter's keys that go wherever its sheet goes."""


def start_fields(conditions: Iterable[str]) -> tuple[Field, ...]:
    """`START` for a form, with the conditions that a scene knows as choices."""
    known = tuple(conditions)
    return tuple(attrs.evolve(each, choices=known, open=False) if each.open else each for each in START)


def clean_encounter(given: Mapping[str, Any], fighters: list[Data]) -> Data:
    """Those of `SCENE_KEYS` that hold something, with every name spelled as its owner has it, in `fighters` too."""
    result = {each.key: found for each in SCENE_KEYS if (found := clean_value(each, given.get(each.key), each.key))}
    groups, areas = _names(result, "groups"), _names(result, "areas")
    side_of = {fighter["name"]: fighter["side"] for fighter in fighters}
    for fighter in fighters:
        _check_part(fighter, groups, side_of)
    for n, area in enumerate(result.get("areas", ()), 1):
        if area.get("pit") and (other := next((key for key in ("damage", "exit") if area.get(key)), "")):
            raise InputError("does not go with a pit, as whoever is over one is down", f"areas[{n}].{other}")
    for n, goal in enumerate(result.get("goals", ()), 1):
        _check_goal(goal, areas, side_of, f"goals[{n}]")
    order = result.get("order", [])
    for n, name in enumerate(order, 1):
        order[n - 1] = name = match(name, side_of, "fighter", f"order[{n}]")
        if order[:n].count(name) > next(each.get("turns", 1) for each in fighters if each["name"] == name):
            raise InputError(f"{shown(name)} is listed more often than it has turns", f"order[{n}]")
    return result


def _names(tables: Data, key: str) -> list[str]:
    first: dict[str, int] = {}
    for n, table in enumerate(tables.get(key, ()), 1):
        if (earlier := first.setdefault(table["name"].casefold(), n)) != n:
            raise InputError(
                f"duplicate name: number {earlier} is called {shown(table['name'])} too", f"{key}[{n}].name"
            )
    return [table["name"] for table in tables.get(key, ())]


def _check_part(fighter: Data, groups: list[str], side_of: dict[str, str]) -> None:
    where = f"fighters[{shown(fighter['name'])}]"
    if fighter.get("group"):
        if not groups:
            raise InputError(f"unknown group {shown(fighter['group'])}; the scene has no [[groups]]", f"{where}.group")
        fighter["group"] = match(fighter["group"], groups, "group", f"{where}.group")
    start = fighter.get("start", {})
    if start.get("held_by"):
        start["held_by"] = holder = match(start["held_by"], side_of, "fighter", f"{where}.start.held_by")
        if side_of[holder] == fighter["side"]:
            raise InputError(f"{shown(holder)} is not an enemy", f"{where}.start.held_by")


def _check_goal(goal: Data, areas: list[str], side_of: dict[str, str], where: str) -> None:
    kind = goal["kind"]
    goal["side"] = match(goal["side"], dict.fromkeys(side_of.values()), "side", f"{where}.side")
    for key, needed in (("rounds", "a number of rounds"), ("area", "an area's name"), ("who", "a fighter's name")):
        if goal.get(key) and key not in GOAL_KEYS[kind]:
            raise InputError(f'does not go with the kind "{kind}"', f"{where}.{key}")
        if not goal.get(key) and key in GOAL_KEYS[kind] and (kind, key) != (encounter.REACH, "who"):
            raise InputError(f'missing; the kind "{kind}" needs {needed}', f"{where}.{key}")
    if goal.get("area"):
        goal["area"] = match(goal["area"], areas, "area", f"{where}.area")
    if goal.get("who"):
        goal["who"] = match(goal["who"], side_of, "fighter", f"{where}.who")
        if kind == encounter.DEFEAT and side_of[goal["who"]] == goal["side"]:
            raise InputError(f"{shown(goal['who'])} is not an enemy of {shown(goal['side'])}", f"{where}.who")
