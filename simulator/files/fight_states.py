"""A fight's state as plain data, whole or as its changes since an earlier state."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simulator.cleaning import join, shown
from simulator.errors import InputError
from simulator.fight.state import FIGHT_FIELDS, Fight, Fighter, fields_of
from simulator.fight.system import Scene
from simulator.schema import Data

_FROM_SCENE = ("id", "name", "side", "size")
_MAX_NUMBER = 10**15
_MAX_DRAWS = 20_000_000
"""Continuing a fight winds its dice forward by this many draws."""
_MAX_DEPTH = 6
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text", tuple: "a list"}


def dump_fight_state(fight: Fight, earlier: Fight | None = None) -> Data:
    """The state as JSON can hold it; given an `earlier` state, only what differs from that."""
    data = {
        name: getattr(fight, name)
        for name in FIGHT_FIELDS
        if earlier is None or getattr(fight, name) != getattr(earlier, name)
    }
    if "shut" in data:
        data["shut"] = [door for door, bit in enumerate(reversed(f"{fight.shut:b}")) if bit == "1"]
    fighters = {}
    for fighter in fight.fighters:
        was = None if earlier is None else earlier.fighters[fighter.id]
        if was is not fighter:
            before = {} if was is None else _saved(was)
            if changes := {name: value for name, value in _saved(fighter).items() if before.get(name) != value}:
                fighters[str(fighter.id)] = changes
    return {**data, "fighters": fighters} if fighters else data


def _saved(fighter: Fighter) -> Data:
    names, read = fields_of(fighter)
    pairs = zip(names, read(fighter), strict=True)
    return {name: value for name, value in pairs if _is_plain(value) and name not in _FROM_SCENE}


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else type(value) in _WANTED


def load_fight_state(scene: Scene, data: object, earlier: Fight | None = None) -> Fight:
    """The state that `dump_fight_state` gave. What `data` leaves out is as in `earlier`, or as the scene starts."""
    given, base = table(data, ""), earlier or scene.start()
    changes = table(given.get("fighters", {}), "fighters")
    if strange := changes.keys() - map(str, range(len(base.fighters))):
        raise InputError(f"the scene has no fighter number {shown(min(strange))}", "fighters")
    fight = Fight(scene.rules, [], base.seed)
    for name in FIGHT_FIELDS:
        value = getattr(base, name)
        if name in given:
            value = _doors(scene, given[name]) if name == "shut" else like(value, given[name], name)
        setattr(fight, name, value)
    # A fighter's unsaved fields may follow from the items' wear, so a change there renews everyone.
    everyone = earlier is None or "wear" in given
    renewed = {
        each.id: _fighter(scene, each, changes.get(str(each.id), {}))
        for each in base.fighters
        if everyone or str(each.id) in changes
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


def _doors(scene: Scene, value: object) -> int:
    doors = like((), value, "shut")
    within(doors, 0, sum(each.kind == "door" for each in scene.board.segments) - 1, "shut")
    return sum(1 << door for door in set(doors))


def _fighter(scene: Scene, was: Fighter, data: object) -> Fighter:
    where, board = f"fighters.{was.id}", scene.board
    given = table(data, where)
    fighter = scene.rules.new_fighter(was.id)
    names, read = fields_of(was)
    for name, value in zip(names, read(was), strict=True):
        if name in given and name not in _FROM_SCENE and _is_plain(value):
            model = getattr(fighter, name) if isinstance(getattr(fighter, name), float) else value
            value = like(model, given[name], join(where, name))
        setattr(fighter, name, value)
    within(fighter.cell, 0, board.width * board.height - 1, join(where, "cell"))
    x, y = board.xy(fighter.cell)
    if not board.inside(x + fighter.size - 1, y + fighter.size - 1):
        raise InputError("is off the map", join(where, "cell"))
    within(fighter.max_hp, 1, _MAX_NUMBER, join(where, "max_hp"))
    within((fighter.main, fighter.off), -1, len(scene.rules.item_names) - 1, join(where, "main, off"))
    return fighter


def _check(scene: Scene, fight: Fight) -> None:
    last, cells = len(fight.fighters) - 1, scene.board.width * scene.board.height
    within(fight.order, 0, last, "order")
    within(fight.actor, -1, last, "actor")
    within(fight.turn, -1, len(fight.order) - 1 if fight.actor >= 0 else _MAX_NUMBER, "turn")
    within(fight.winner, -1, len(scene.sides) - 1, "winner")
    within(fight.draws, 0, _MAX_DRAWS, "draws")
    within(fight.wear, -_MAX_NUMBER, _MAX_NUMBER, "wear")
    for name in ("round", "tick", "attacks"):
        within(getattr(fight, name), 0, _MAX_NUMBER, name)
    if len(fight.wear) != len(scene.rules.starting_wear):
        raise InputError(f"needs {len(scene.rules.starting_wear)} numbers, found {len(fight.wear)}", "wear")
    for lying in fight.ground:
        if not isinstance(lying, tuple) or len(lying) != 2:
            raise InputError("expected pairs of an item and a cell", "ground")
        within(lying[:1], 0, len(scene.rules.item_names) - 1, "ground")
        within(lying[1:], 0, cells - 1, "ground")
