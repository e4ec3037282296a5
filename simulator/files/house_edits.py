"""Changes to a clean scene's house rules and open lists. Each gives a new document, which is yet to be checked."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from simulator import rules
from simulator.errors import InputError
from simulator.fight.house_fields import LIST_KEYS
from simulator.fight.house_words import split_test
from simulator.files.house_lists import list_fields, with_lists
from simulator.schema import Data, Field, Kind
from simulator.validation import fold
from simulator.wording import listed

_Change = Callable[[Field, Any], Any]
"""Gives what is to stand in place of one name or catalogue entry."""
_MOST_NAMED = 4


def lists_of(document: Data) -> Data:
    """Those of the lists that have entries."""
    return {key: document[key] for key in LIST_KEYS if document.get(key)}


def shipped_entries(system_key: str, key: str) -> dict[str, Data]:
    """What a list's entries change rather than add, by lower-case name: the weapons or items that are built in."""
    fields = rules.system(system_key).sheet
    return next((dict(each.catalogue.load()) for each in fields if each.catalogue and each.catalogue.key == key), {})


def with_entry(document: Data, key: str, name: str, entry: Data) -> Data:
    """`entry` in place of the one called `name`, or else added. Whatever used the old name follows."""
    entries = document.get(key, [])
    if all(each["name"] != name for each in entries):
        return {**document, key: [*entries, entry]}
    if entry["name"] != name and name.casefold() not in shipped_entries(document["system"], key):
        document = _renamed(document, key, name, entry["name"])
    return {**document, key: [entry if each["name"] == name else each for each in entries]}


def without_entry(document: Data, key: str, name: str) -> Data:
    """It is refused while something uses the entry."""
    if name.casefold() not in shipped_entries(document["system"], key):
        other = _renamed(document, key, name, "")
        users = ["the rule settings"] * (other.get("rules") != document.get("rules"))
        for part in (*LIST_KEYS, "fighters"):
            pairs = zip(document.get(part, ()), other.get(part, ()), strict=True)
            users += [before["name"] for before, after in pairs if before != after]
        if users:
            named = users if len(users) <= _MOST_NAMED else [*users[:_MOST_NAMED], f"{len(users) - _MOST_NAMED} more"]
            raise InputError(f"{name} is used by {listed(named)}; change that first", key)
    return {**document, key: [each for each in document[key] if each["name"] != name]}


def with_rule_set(document: Data, rule_set: Data) -> tuple[Data, list[str], list[str]]:
    """A scene with its own copy of a set's entries, the names that replaced others, and the names left out.

    A rule is left out if it tests for an area that the scene lacks.
    """
    areas = {fold(area["name"]) for area in document.get("areas", ())}
    result, replaced, left_out = dict(document), [], []
    for key, entries in lists_of(rule_set).items():
        merged = {fold(each["name"]): each for each in document.get(key, ())}
        for entry in entries:
            tests = map(split_test, entry.get("if", ()))
            if any(kind in ("in", "other_in") and fold(name) not in areas for _, kind, name in tests):
                left_out.append(entry["name"])
                continue
            if merged.get(fold(entry["name"]), entry) != entry:
                replaced.append(entry["name"])
            merged[fold(entry["name"])] = entry
        result[key] = list(merged.values())
    return result, replaced, left_out


def standing_alone(document: Data, fighter: Data) -> Data:
    """A fighter with tables in place of the names of the scene's own weapons and items, for use in any scene."""

    def spelled_out(field: Field, value: Any) -> Any:
        if (catalogue := field.catalogue) is None:
            return value
        table = {"name": value} if isinstance(value, str) else value
        name = str(table.get("name", "")).casefold()
        is_own = any(each["name"].casefold() == name for each in document.get(catalogue.key, ()))
        return catalogue.load()[name] | table if is_own and catalogue.defining_key not in table else value

    return _changed(with_lists(document["system"], document).sheet, fighter, spelled_out)


def renamed_in_fighter(system_key: str, fighter: Data, key: str, old: str, new: str) -> Data:
    """A fighter, or part of one, with another name wherever it refers to an entry of the list `key`."""
    renamed: Data = _renamed({"system": system_key, "fighters": [fighter]}, key, old, new)["fighters"][0]
    return renamed


def _renamed(document: Data, key: str, old: str, new: str) -> Data:
    """The scene with another name wherever it refers to an entry."""

    def swapped(name: Any) -> Any:
        return new if isinstance(name, str) and fold(name) == fold(old) else name

    def change(field: Field, value: Any) -> Any:
        if field.key == "if" and key == "conditions":
            test, _, name = value.partition(":")
            return f"{test}:{swapped(name)}" if test.endswith("condition") else value
        if field.catalogue and field.catalogue.key == key and isinstance(value, dict):
            is_a_change = "name" in value and field.catalogue.defining_key not in value
            return {**value, "name": swapped(value["name"])} if is_a_change else value
        return swapped(value) if key in (field.listed_in, field.catalogue and field.catalogue.key) else value

    system = rules.system(document["system"])
    fighter = (
        *system.sheet,
        Field("start", Kind.TABLE, "", fields=(Field("conditions", Kind.NAMES, "", listed_in="conditions"),)),
        Field("plan", Kind.TABLES, "", fields=(Field("weapon", Kind.TEXT, "", listed_in="weapons"),)),
    )
    scene = (
        Field("rules", Kind.TABLE, "", fields=system.settings),
        Field("fighters", Kind.TABLES, "", fields=fighter),
        *list_fields(system),
    )
    return _changed(scene, document, change)


def _changed(fields: tuple[Field, ...], table: Data, change: _Change) -> Data:
    def one(field: Field, value: Any) -> Any:
        if isinstance(value, list):
            return [one(field, each) for each in value]
        value = change(field, value)
        inner = field.catalogue.fields if field.catalogue else field.fields
        return _changed(inner, value, change) if isinstance(value, dict) else value

    return table | {field.key: one(field, table[field.key]) for field in fields if field.key in table}
