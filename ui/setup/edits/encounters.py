"""Changes to the groups, areas and goals of a scene."""

from __future__ import annotations

from collections.abc import Collection
from itertools import count

from simulator.errors import InputError
from simulator.fight import encounter
from simulator.fight.house_words import split_test
from simulator.fight.scene import party_of
from simulator.files.encounter_edits import Cell, cells_of, rectangles, removed_area, renamed_area
from simulator.files.encounter_keys import GOAL_KEYS
from simulator.schema import Data
from simulator.validation import MAX_NAME, shown
from ui.board.labels import kind_of
from ui.setup.edits import fighters

NEW_AREAS: dict[str, Data] = {"Fire": {"damage": "d6"}, "Pit": {"pit": True}, "Exit": {"exit": True}, "Room": {}}
"""The areas that can be painted, by the name that each starts with."""
_USUAL_ROUNDS = 5


def members_of(document: Data, group: str) -> list[int]:
    """The ids of a group's fighters."""
    return [id for id, each in enumerate(document["fighters"]) if each.get("group") == group]


def with_item(document: Data, key: str, place: int, item: Data | None) -> Data:
    """With one of its "groups", "areas" or "goals" replaced, or removed by None. A place past the last adds one."""
    items = list(document.get(key, ()))
    items[place : place + 1] = [] if item is None else [item]
    return {**document, key: items}


def _unused(document: Data, key: str, name: str) -> str:
    taken = {each["name"].casefold() for each in document.get(key, ())}
    names = (name if n == 1 else f"{name[: MAX_NAME - 5]} {n}" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


def joined(document: Data, ids: Collection[int], group: str | None) -> Data:
    """With fighters in a group, or by None in none. One who changes group leads no longer."""
    movers = [id for id in ids if document["fighters"][id].get("group") != group]
    return fighters.changed(document, {id: {"group": group, "leader": None} for id in movers})


def with_new_group(document: Data, ids: Collection[int]) -> Data:
    """With these fighters in a group of their own, which is named after the commonest kind among them."""
    kinds = [kind_of(document["fighters"][id]["name"]) for id in sorted(ids)]
    name = _unused(document, "groups", f"{max(kinds, key=kinds.count)[: MAX_NAME - 6]} group")
    return joined({**document, "groups": [*document.get("groups", ()), {"name": name}]}, ids, name)


def with_new_area(document: Data, kind: str, cells: Collection[Cell]) -> Data:
    """With one more of `NEW_AREAS`."""
    area = {"name": _unused(document, "areas", kind), "cells": rectangles(cells), **NEW_AREAS[kind]}
    return {**document, "areas": [*document.get("areas", ()), area]}


def repainted(document: Data, place: int, cells: set[Cell], erase: bool) -> Data:
    """With cells added to an area or taken from it. It goes with its last cell."""
    area = document["areas"][place]
    if now := cells_of(area) - cells if erase else cells_of(area) | cells:
        same = now == cells_of(area)
        return document if same else with_item(document, "areas", place, {**area, "cells": rectangles(now)})
    return without_area(document, area["name"])


def _tests_for(test: str, area: str) -> bool:
    return split_test(test)[1:] in (("in", area), ("other_in", area))


def with_area_renamed(document: Data, old: str, new: str) -> Data:
    """Goals and house rules follow the name."""

    def following(rule: Data) -> Data:
        tests = [test.removesuffix(old) + new if _tests_for(test, old) else test for test in rule.get("if", ())]
        return {**rule, "if": tests} if tests else rule

    return renamed_area(document, old, new) | {"house_rules": list(map(following, document.get("house_rules", ())))}


def without_area(document: Data, name: str) -> Data:
    """Its goals go with it. It raises `InputError` if a house rule needs it."""
    for rule in document.get("house_rules", ()):
        if any(_tests_for(test, name) for test in rule.get("if", ())):
            raise InputError(f"the house rule {shown(rule['name'])} tests for {shown(name)}, so change that first")
    return removed_area(document, name)


def candidates(document: Data, goal: Data) -> list[str]:
    """The fighters whom a goal can name, with a leader first if it is to defeat one. A side may protect anyone."""
    hostile = goal["kind"] == encounter.DEFEAT
    fitting = [each for each in document["fighters"] if (each["side"] != goal["side"]) == hostile]
    others = [] if hostile else [each for each in document["fighters"] if each["side"] != goal["side"]]
    return [each["name"] for each in (*sorted(fitting, key=lambda each: not (hostile and each.get("leader"))), *others)]


def whole_goal(document: Data, draft: Data) -> Data:
    """A goal with only the keys of its kind, and a first choice for each that is missing or no longer fits."""
    goal = {"side": draft.get("side") or party_of(document), "kind": draft["kind"]}
    names, areas = candidates(document, goal), document.get("areas", ())
    place = next((each["name"] for each in reversed(areas) if not each.get("pit")), None)
    anyone = None if goal["kind"] == encounter.REACH else next(iter(names), None)
    keys = {
        "rounds": draft.get("rounds", _USUAL_ROUNDS),
        "area": draft.get("area") or place,
        "who": draft["who"] if draft.get("who") in names else anyone,
    }
    return goal | {key: keys[key] for key in GOAL_KEYS[goal["kind"]] if keys[key] is not None}
