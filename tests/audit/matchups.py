"""Random matchups of ready-made fighters, and small changes to their first side."""

import random

from simulator import rules
from simulator.errors import InputError
from simulator.files import shipped
from simulator.files.building import build_scene, orders_of
from simulator.schema import complete

SIDE = "Blue"
MAPS = ("open", "walled", "cluttered")
DISTANCES = (1, 4, 7, 12)
"""In cells."""
WIDTH, HEIGHT = 18, 11


def rows_of(kind, dice):
    if kind == "cluttered":
        return ["".join(dice.choices(".~=#", (30, 3, 1, 2), k=WIDTH)) for _ in range(HEIGHT)]
    gaps = {dice.randrange(1, HEIGHT - 2) + step for step in (0, 1)} | {dice.randrange(HEIGHT)}
    return ["." * 9 + ("#" if kind == "walled" and y not in gaps else ".") + "." * 8 for y in range(HEIGHT)]


def encounter(dice, fighters):
    """A fire or a pit between the sides, and a goal for one of them."""
    x, y = dice.randint(7, 10), dice.randrange(HEIGHT - 1)
    hazard = {"name": "Hazard", "cells": [[x, y, x, y + 1]], **dice.choice([{"damage": "d6"}, {"pit": True}])}
    goals = [
        {"side": SIDE, "kind": "survive", "rounds": 5},
        {"side": SIDE, "kind": "reach", "area": "Way out"},
        {"side": SIDE, "kind": "defeat", "who": fighters[-1]["name"]},
        {"side": SIDE, "kind": "protect", "who": fighters[0]["name"]},
        {"side": "Red", "kind": "hold", "area": "Way out", "rounds": 6},
    ]
    way_out = {"name": "Way out", "cells": [[WIDTH - 1, 4, WIDTH - 1, 6]]}
    return {"areas": [hazard, way_out], "goals": [dice.choice(goals)]}


def matchup(key, seed, number, with_goals=False):
    """Even numbers are duels and odd ones teams. The maps take turns."""
    dice, stock = random.Random(f"{key} {seed} {number}"), shipped.ready_made(key)
    count = dice.randint(2, 4) if number % 2 else 1
    while True:
        apart, rows = dice.choice(DISTANCES), rows_of(MAPS[number // 2 % 3], dice)
        left = 8 - apart // 2
        fighters = []
        for side, x, back in ((SIDE, left, -1), ("Red", left + apart, 0)):
            for place in range(count):
                sheet = dice.choice(stock)
                at = [x + back * (sheet.get("size", 1) - 1), 5 - count + 2 * place]
                fighters.append({**sheet, "name": f"{sheet['name']} {len(fighters) + 1}", "side": side, "at": at})
        document = {"system": key, "map": {"rows": rows}, "fighters": fighters}
        document |= encounter(dice, fighters) if with_goals else {}
        try:
            build_scene(document)
        except InputError:
            continue
        return document


def described(document):
    names = [[each["name"] for each in document["fighters"] if (each["side"] == SIDE) is own] for own in (True, False)]
    return f"{document['system']}: {', '.join(names[0])} against {', '.join(names[1])}"


def changed(document, change, only_first=False):
    """The document with a change to each fighter of the first side, or to its first alone."""
    fighters = [
        {**each, **change(each)} if each["side"] == SIDE and not (only_first and place) else each
        for place, each in enumerate(document["fighters"])
    ]
    return {**document, "fighters": fighters}


def _threshold_gains(sheet):
    skill = sheet["main_hand"]["skill"]
    yield "weapon skill +2", {"skills": {**sheet["skills"], skill: min(sheet["skills"].get(skill, 5) + 2, 19)}}
    yield "Evade +3", {"skills": {**sheet["skills"], "evade": min(sheet["skills"].get("evade", 5) + 3, 19)}}
    yield "a spare bow", {"ready": [*sheet["ready"], "short bow"]}
    yield "a spare spear", {"inventory": [*sheet["inventory"], "long spear"]}


def _d6_gains(sheet):
    yield "Perception", {"skills": sorted({*sheet["skills"], "perception"})}
    yield "Deft +1", {"attributes": {**sheet["attributes"], "deft": sheet["attributes"]["deft"] + 1}}
    yield "Retaliate", {"abilities": [*sheet["abilities"], "retaliate"]}
    if sheet["off_hand"] is None:
        yield "a spare bow", {"off_hand": "bow"}


def _clash_gains(sheet):
    yield "skill with Maneuvers", {"skills": sorted({*sheet["skills"], "maneuvers"})}
    yield "a spare bow", {"carried": [*sheet["carried"], "bow"]}
    yield "the fire Gift", {"gifts": [*sheet["gifts"], "fire"]}
    yield "the ward Gift", {"gifts": [*sheet["gifts"], "ward"]}


_GAINS = {"threshold": _threshold_gains, "d6": _d6_gains, "clash": _clash_gains}


def _bare(value):
    """Complete data, without the keys that have no value."""
    if isinstance(value, dict):
        return {key: _bare(each) for key, each in value.items() if each is not None}
    return [_bare(each) for each in value] if isinstance(value, list) else value


def pure_gains(document):
    """Each addition to the first fighter's sheet that takes nothing away, as (label, document)."""
    key, found = document["system"], []
    for label, change in _GAINS[key](complete(rules.system(key).sheet, document["fighters"][0])):
        better = changed(document, lambda _, change=change: _bare(change), only_first=True)
        try:
            build_scene(better)
        except InputError:
            continue
        found.append((label, better))
    return found


def one_line_plans(document):
    """Every order for the whole first side, always or in the first round, as (label, document)."""
    orders = [order for order in orders_of(rules.system(document["system"])) if order.slot not in ("weapon", "unused")]
    lines = [("always", order.key) for order in orders] + [("first_round", order) for order in ("hold", "fall_back")]
    return [
        (f"{when} {order}", changed(document, lambda _, line={"when": when, "do": order}: {"plan": [line]}))
        for when, order in lines
    ]
