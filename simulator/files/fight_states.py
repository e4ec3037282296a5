"""A fight's state as plain data, whole or as its changes since an earlier state. docs/files.md lists the names."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simulator.errors import InputError
from simulator.fight.conditions import ENDINGS, Affliction, conditions_of
from simulator.fight.fighter import AWAY, Fighter, fields_of
from simulator.fight.house_conditions import from_recipe
from simulator.fight.saves import Holds, Saved, saved_condition
from simulator.fight.scene import Scene
from simulator.fight.state import FIGHT_FIELDS, Fight
from simulator.schema import Data
from simulator.validation import inside, join, shown

FIGHT = (
    Saved("round", "round", Holds.NUMBER),
    Saved("order", "order", Holds.FIGHTERS),
    Saved("usual_order", "usual_order", Holds.FIGHTERS),
    Saved("place_in_order", "turn", Holds.NUMBER),
    Saved("actor", "actor", Holds.FIGHTER),
    Saved("turns_begun", "tick", Holds.NUMBER),
    Saved("tie_break", "luck", Holds.NUMBER),
    Saved("dice_used", "draws", Holds.NUMBER),
    Saved("attacks", "attacks", Holds.NUMBER),
    Saved("attacks_before_round", "attacks_before", Holds.NUMBER),
    Saved("quiet_rounds", "quiet", Holds.NUMBER),
    Saved("damaged_items", "damaged", Holds.ITEMS),
    Saved("broken_items", "broken", Holds.ITEMS),
    Saved("over", "over", Holds.FLAG),
    Saved("winner", "winner", Holds.NUMBER),
    Saved("reason", "reason", Holds.TEXT),
    Saved("beaten_sides", "beaten", Holds.NUMBERS),
)
"""With `seed`, `shut_doors`, `found_doors`, `ground` and `fighters`, the state of a fight."""
FIGHTER = (
    Saved("cell", "cell", Holds.CELL),
    Saved("hp", "hp", Holds.NUMBER),
    Saved("max_hp", "max_hp", Holds.NUMBER),
    Saved("in_fight", "in_fight", Holds.FLAG),
    Saved("down", "down", Holds.FLAG),
    Saved("dead", "dead", Holds.FLAG),
    Saved("away", "away", Holds.TEXT),
    Saved("acts_from_round", "acts_from", Holds.NUMBER),
    Saved("fleeing", "fleeing", Holds.FLAG),
    Saved("hidden", "hidden", Holds.FLAG),
    Saved("area_damage_turn", "harmed_at", Holds.NUMBER),
    Saved("area_damage_from", "harmed_by", Holds.NUMBERS),
    Saved("main_hand", "main", Holds.ITEM),
    Saved("off_hand", "off", Holds.ITEM),
    Saved("ready", "ready", Holds.ITEMS),
    Saved("pack", "pack", Holds.ITEMS),
    Saved("held_by", "held_by", Holds.FIGHTER),
    Saved("move_left_m", "move_left", Holds.METRES),
    Saved("has_moved", "moved", Holds.FLAG),
    Saved("odd_diagonals", "odd", Holds.FLAG),
    Saved("actions_left", "actions", Holds.NUMBER),
    Saved("house_rules_used", "rules_used", Holds.NUMBERS),
    Saved("damage_dealt", "dealt", Holds.NUMBER),
    Saved("damage_taken", "taken", Holds.NUMBER),
    Saved("hp_removed", "hp_removed", Holds.NUMBER),
    Saved("overkill", "overkill", Holds.NUMBER),
)
"""With `conditions` and its system's fields, the state of a fighter."""

_MAX_NUMBER = 10**15
_MAX_DRAWS = 20_000_000
"""Continuing a fight winds its dice forward by this many draws."""
_MAX_DEPTH = 6
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text", tuple: "a list"}
_LISTS = (Holds.NUMBERS, Holds.CELLS, Holds.FIGHTERS, Holds.ITEMS)
_MODELS = {Holds.FLAG: False, Holds.TEXT: "", Holds.METRES: 0.0, **dict.fromkeys(_LISTS, ())}


def dump_fields(fields: tuple[Saved, ...], thing: object) -> Data:
    """The attributes of `thing`, under their saved names."""
    return {field.name: getattr(thing, field.attribute) for field in fields}


def changes(now: Data, before: Data) -> Data:
    """The keys of `now` whose values are not as `before`."""
    return {name: value for name, value in now.items() if name not in before or before[name] != value}


def dump_fight_state(fight: Fight, earlier: Fight | None = None) -> Data:
    """The state as JSON can hold it; given an `earlier` state, only what differs from that."""
    data = changes(_dump_fight(fight), {} if earlier is None else _dump_fight(earlier))
    fields, fighters = FIGHTER + fight.rules.system.saves.fields, {}
    for fighter in fight.fighters:
        was = None if earlier is None else earlier.fighters[fighter.id]
        if was is not fighter and (
            changed := changes(_dump_fighter(fields, fighter), {} if was is None else _dump_fighter(fields, was))
        ):
            fighters[str(fighter.id)] = changed
    return {**data, "fighters": fighters} if fighters else data


def _dump_fight(fight: Fight) -> Data:
    return dump_fields(FIGHT, fight) | {
        "seed": fight.seed,
        "shut_doors": listed_doors(fight.shut),
        "found_doors": listed_doors(fight.known_doors),
        "ground": [{"item": item, "cell": cell} for item, cell in fight.ground],
    }


def listed_doors(mask: int) -> list[int]:
    """The numbers of the doors in a mask."""
    return [door for door, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def _dump_fighter(fields: tuple[Saved, ...], fighter: Fighter) -> Data:
    return dump_fields(fields, fighter) | {"conditions": [_dump_affliction(each) for each in fighter.afflictions]}


def _dump_affliction(affliction: Affliction) -> Data:
    condition = affliction.condition
    saved = saved_condition(condition.name, affliction.ends.key, affliction.since)
    return saved | {"recipe": condition.recipe} if condition.recipe else saved


def load_fields(scene: Scene, fields: tuple[Saved, ...], given: Data, where: str) -> Data:
    """Those of `fields` that are given, checked, by the names of their attributes."""
    return {
        field.attribute: _load(scene, field.holds, given[field.name], join(where, field.name))
        for field in fields
        if field.name in given
    }


def _load(scene: Scene, holds: Holds, data: object, where: str) -> Any:
    value = like(_MODELS.get(holds, 0), data, where)
    least = 0 if isinstance(value, tuple) else -1
    if holds in (Holds.CELL, Holds.CELLS):
        within(value, least, scene.board.width * scene.board.height - 1, where)
    elif holds in (Holds.FIGHTER, Holds.FIGHTERS):
        within(value, least, len(scene.entries) - 1, where)
    elif holds in (Holds.ITEM, Holds.ITEMS):
        within(value, least, len(scene.rules.item_names) - 1, where)
    elif holds is Holds.NUMBERS:
        within(value, -_MAX_NUMBER, _MAX_NUMBER, where)
    return value


def load_fight_state(scene: Scene, data: object, earlier: Fight | None = None) -> Fight:
    """The state that `dump_fight_state` gave. What `data` leaves out is as in `earlier`, or as the scene starts."""
    given, base = table(data, ""), earlier or scene.start()
    changed = table(given.get("fighters", {}), "fighters")
    if strange := changed.keys() - map(str, range(len(base.fighters))):
        raise InputError(f"the scene has no fighter number {shown(min(strange))}", "fighters")
    fight = Fight(scene.rules, [], base.seed)
    values = {name: getattr(base, name) for name in FIGHT_FIELDS} | load_fields(scene, FIGHT, given, "")
    for name, value in values.items():
        setattr(fight, name, value)
    if "seed" in given:
        fight.seed = like(0, given["seed"], "seed")
    if "shut_doors" in given:
        fight.shut = _doors(scene, given["shut_doors"], "shut_doors")
    if "found_doors" in given:
        fight.known_doors = _doors(scene, given["found_doors"], "found_doors")
    if "ground" in given:
        fight.ground = tuple(_lying(scene, each) for each in rows(given["ground"], "ground"))
    # A fighter's unsaved fields may follow from the damage to its items, so a change there renews everyone.
    everyone = earlier is None or "damaged_items" in given
    renewed = {
        each.id: _fighter(scene, each, changed.get(str(each.id), {}))
        for each in base.fighters
        if everyone or str(each.id) in changed
    }
    fight.fighters = [renewed.get(each.id, each) for each in base.fighters]
    _check(scene, fight)
    fight.index()
    with blaming("fighters"):
        for fighter in renewed.values():
            scene.rules.refresh(fight, fighter)
    if everyone and earlier is not None:
        fight.share_with(earlier)
    return fight


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Report any failure of the rules as damage to the saved state. Only they know what their own fields may hold."""
    try:
        yield
    except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError("holds a state that this system cannot have", where) from error


def table(value: object, where: str) -> Data:
    """`value`, which must be a JSON object."""
    if not isinstance(value, dict):
        raise InputError(f"expected a table, found {shown(value)}", where)
    return value


def like(model: object, value: object, where: str) -> Any:
    """A value from JSON, with tuples for its lists, which must be of the type of `model`."""
    found = _thawed(value, where, 0)
    if type(model) is float and type(found) is int:
        return float(found)
    if type(model) is int and type(found) is float and found.is_integer() and abs(found) <= _MAX_NUMBER:
        return int(found)
    if type(found) is not type(model):
        raise InputError(f"expected {_WANTED[type(model)]}, found {shown(value)}", where)
    return found


def _thawed(value: object, where: str, depth: int) -> object:
    if isinstance(value, list | tuple) and depth < _MAX_DEPTH:
        return tuple([_thawed(each, where, depth + 1) for each in value])
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, float) and not math.isnan(value):
        return value
    if isinstance(value, int) and (abs(value) <= _MAX_NUMBER or where == "seed"):
        return value
    raise InputError(f"cannot hold {shown(value)}", where)


def within(values: object, low: int, high: int, where: str) -> None:
    """Check that a number, or each of a tuple of them, is whole and from `low` to `high`."""
    for value in values if isinstance(values, tuple) else (values,):
        if type(value) is not int or not low <= value <= high:
            raise InputError(f"expected a whole number from {low} to {high}, found {shown(value)}", where)


def rows(value: object, where: str) -> list[Data]:
    """`value`, which must be a JSON list of objects."""
    if not isinstance(value, list):
        raise InputError(f"expected a list, found {shown(value)}", where)
    return [table(each, where) for each in value]


def _doors(scene: Scene, value: object, where: str) -> int:
    doors = like((), value, where)
    within(doors, 0, sum(each.kind == "door" for each in scene.board.segments) - 1, where)
    return sum(1 << door for door in set(doors))


def _lying(scene: Scene, data: Data) -> tuple[int, int]:
    item = _load(scene, Holds.ITEMS, [data.get("item")], "ground")[0]
    return item, _load(scene, Holds.CELLS, [data.get("cell")], "ground")[0]


def _affliction(scene: Scene, data: Data, where: str) -> Affliction:
    name, ends = like("", data.get("name"), where), like("", data.get("ends"), where)
    condition = scene.rules.conditions.get(name)
    if condition is None and "recipe" in data:
        with inside(where):
            condition = from_recipe(scene.system.house_terms, like("", data["recipe"], "recipe"))
    if condition is None:
        raise InputError(f"the scene has no condition {shown(name)}", where)
    if ends not in ENDINGS:
        raise InputError(f"a condition cannot end at {shown(ends)}", where)
    return Affliction(condition, ENDINGS[ends], like(0, data.get("since", 0), where))


def _fighter(scene: Scene, was: Fighter, data: object) -> Fighter:
    where, board = f"fighters.{was.id}", scene.board
    given = table(data, where)
    fighter = scene.rules.new_fighter(was.id)
    names, read = fields_of(was)
    loaded = load_fields(scene, FIGHTER + scene.system.saves.fields, given, where)
    for name, value in (dict(zip(names, read(was), strict=True)) | loaded).items():
        setattr(fighter, name, value)
    if "conditions" in given:
        listed = join(where, "conditions")
        fighter.afflictions = tuple(_affliction(scene, each, listed) for each in rows(given["conditions"], listed))
        fighter.conditions = conditions_of([each.condition for each in fighter.afflictions])
    x, y = board.xy(fighter.cell)
    if fighter.cell < 0 or not board.inside(x + fighter.size - 1, y + fighter.size - 1):
        raise InputError("is off the map", join(where, "cell"))
    within(fighter.max_hp, 1, _MAX_NUMBER, join(where, "max_hp"))
    if fighter.down and fighter.in_fight:
        raise InputError("a fighter who is down cannot be in the fight", join(where, "in_fight"))
    if fighter.away and (fighter.away not in AWAY or fighter.in_fight or fighter.down):
        raise InputError(f"this fighter cannot be {shown(fighter.away)}", join(where, "away"))
    return fighter


def _check(scene: Scene, fight: Fight) -> None:
    within(fight.turn, -1, len(fight.order) - 1 if fight.actor >= 0 else _MAX_NUMBER, "place_in_order")
    within(fight.winner, -1, len(scene.sides) - 1, "winner")
    within(fight.draws, 0, _MAX_DRAWS, "dice_used")
    for name, count in (("round", fight.round), ("turns_begun", fight.tick), ("attacks", fight.attacks)):
        within(count, 0, _MAX_NUMBER, name)
