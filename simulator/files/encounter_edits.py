"""Changes to a scene's document that keep the names and cells of its encounter whole. None alters its argument."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from simulator.fight.encounter import DEFEAT
from simulator.schema import Data, without

Cell = tuple[int, int]


def following(before: Data, after: Data) -> Data:
    """`after`, an edit of the fighters of `before`, with references following renames and dropped with removals."""
    old, new = before["fighters"], after["fighters"]
    return without_dangling(_renamed(after, renames(old, new, "name"), renames(old, new, "side")))


def renames(old: Sequence[Data], new: Sequence[Data], key: str) -> dict[str, str]:
    """The values of a key that are gone, each with the fresh one that took its place. Empty if the lengths differ."""
    if len(old) != len(new):
        return {}
    had, has = {each[key] for each in old}, {each[key] for each in new}
    return {a[key]: b[key] for a, b in zip(old, new, strict=True) if a[key] not in has and b[key] not in had}


def _swapped(table: Data, key: str, names: Mapping[str, str]) -> Data:
    return {**table, key: names[table[key]]} if table.get(key) in names else table


def _with_lists(document: Data, **lists: list[Data] | list[str]) -> Data:
    """An empty list leaves no key."""
    return {key: value for key, value in (document | lists).items() if value or key not in lists}


def _renamed(document: Data, names: Mapping[str, str], sides: Mapping[str, str]) -> Data:
    fighters = [
        {**each, "start": _swapped(each["start"], "held_by", names)} if "start" in each else each
        for each in document["fighters"]
    ]
    goals = [_swapped(_swapped(goal, "who", names), "side", sides) for goal in document.get("goals", ())]
    order = [names.get(name, name) for name in document.get("order", ())]
    return _with_lists({**document, "fighters": fighters}, goals=goals, order=order)


def without_dangling(document: Data) -> Data:
    """Without the goals, places in `order`, holds and memberships that name what the scene no longer has."""
    side_of = {each["name"]: each["side"] for each in document["fighters"]}
    groups, areas = ({each["name"] for each in document.get(key, ())} for key in ("groups", "areas"))
    turns = Counter({each["name"]: each.get("turns", 1) for each in document["fighters"]})
    order = []
    for name in document.get("order", ()):
        turns[name] -= 1
        if turns[name] >= 0:
            order.append(name)
    goals = [goal for goal in document.get("goals", ()) if _stands(goal, side_of, areas)]
    fighters = [_tidy_fighter(each, side_of, groups) for each in document["fighters"]]
    return _with_lists({**document, "fighters": fighters}, goals=goals, order=order)


def _stands(goal: Data, side_of: dict[str, str], areas: Collection[str]) -> bool:
    who, area = goal.get("who"), goal.get("area")
    if goal["side"] not in side_of.values() or (area and area not in areas) or (who and who not in side_of):
        return False
    return goal["kind"] != DEFEAT or bool(side_of[goal["who"]] != goal["side"])


def _tidy_fighter(fighter: Data, side_of: dict[str, str], groups: Collection[str]) -> Data:
    if fighter.get("group") and fighter["group"] not in groups:
        fighter = without(fighter, "group", "leader")
    holder = fighter.get("start", {}).get("held_by")
    if holder and side_of.get(holder, fighter["side"]) == fighter["side"]:
        start = without(fighter["start"], "held_by")
        fighter = {**fighter, "start": start} if start else without(fighter, "start")
    return fighter


def renamed_group(document: Data, old: str, new: str) -> Data:
    """With a group under another name, which its members follow."""
    groups = [_swapped(each, "name", {old: new}) for each in document["groups"]]
    return document | {"groups": groups, "fighters": [_swapped(f, "group", {old: new}) for f in document["fighters"]]}


def removed_group(document: Data, name: str) -> Data:
    """Without a group. Its fighters stay."""
    return without_dangling(_with_lists(document, groups=[g for g in document["groups"] if g["name"] != name]))


def renamed_area(document: Data, old: str, new: str) -> Data:
    """With an area under another name, which goals follow."""
    areas = [_swapped(each, "name", {old: new}) for each in document["areas"]]
    return _with_lists(
        document, areas=areas, goals=[_swapped(g, "area", {old: new}) for g in document.get("goals", ())]
    )


def removed_area(document: Data, name: str) -> Data:
    """Without an area and the goals that need it."""
    return without_dangling(_with_lists(document, areas=[a for a in document["areas"] if a["name"] != name]))


def on_resized_map(document: Data, dx: int, dy: int) -> Data:
    """For a document whose map has its new size: areas and entries shifted, and what is then outside cut away."""
    rows = document["map"]["rows"]
    last_x, last_y = len(rows[0]) - 1, len(rows) - 1
    areas, groups = [], []
    for area in document.get("areas", ()):
        clipped = [
            [max(left + dx, 0), max(top + dy, 0), min(right + dx, last_x), min(bottom + dy, last_y)]
            for left, top, right, bottom in area["cells"]
        ]
        if cells := [each for each in clipped if each[0] <= each[2] and each[1] <= each[3]]:
            areas.append({**area, "cells": cells})
    for group in document.get("groups", ()):
        x, y = group.get("entry") or (-1 - dx, 0)
        on_map = 0 <= x + dx <= last_x and 0 <= y + dy <= last_y
        groups.append({**group, "entry": [x + dx, y + dy]} if on_map else without(group, "entry"))
    return without_dangling(_with_lists(document, areas=areas, groups=groups))


def cells_of(area: Data) -> set[Cell]:
    """The cells of an area, as (x, y)."""
    return {
        (x, y)
        for left, top, right, bottom in area["cells"]
        for x in range(left, right + 1)
        for y in range(top, bottom + 1)
    }


def rectangles(cells: Iterable[Cell]) -> list[list[int]]:
    """A few rectangles that cover exactly these cells, for an area's `cells`."""
    left_over, found = set(cells), []
    for left, top in sorted(left_over, key=lambda cell: cell[::-1]):
        if (left, top) in left_over:
            right, bottom = left, top
            while (right + 1, top) in left_over:
                right += 1
            while all((x, bottom + 1) in left_over for x in range(left, right + 1)):
                bottom += 1
            found.append([left, top, right, bottom])
            left_over -= cells_of({"cells": found[-1:]})
    return found
