"""A scene's house rules and open lists: their checks, and the rule system that they make of the scene's own."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import attrs

from simulator import rules
from simulator.errors import InputError, suggestion
from simulator.fight.house_conditions import clean_condition, from_recipe, recipe_of
from simulator.fight.house_fields import CONDITIONS, HOUSE_RULES, ITEM_CATALOGUE, ITEMS, LIST_KEYS, NAME, open_list
from simulator.fight.house_words import split_test
from simulator.fight.system import System
from simulator.files.house_sense import check_effect_words, check_effects, clean_tests, why_never
from simulator.resource_folder import RESOURCES
from simulator.schema import Catalogue, Data, Field, complete
from simulator.validation import clean, doubtful_dice, fold, inside, match, shown

_AREA_TESTS = ("in", "other_in")


def list_fields(system: System) -> tuple[Field, ...]:
    """The lists that a scene of this system can have. Those of `scene.system` offer the scene's own names too."""
    weapons = open_list("weapons", "Weapons", (NAME, *_weapons(system).fields[1:]))
    shared = (HOUSE_RULES, CONDITIONS, *system.house_terms.lists, ITEMS)
    return (*(_Widening({"conditions": system.given_conditions}).field(each) for each in shared), weapons)


def _weapons(system: System) -> Catalogue:
    return next(each for each in system.catalogues if each.key == "weapons")


def clean_lists(system_key: str, given: Mapping[str, Any]) -> Data:
    """Those of the `LIST_KEYS` that a scene has, in their one spelling."""
    lists: Data = {}
    for key in LIST_KEYS:
        if given.get(key) not in (None, []):
            lists[key] = _clean_list(with_lists(system_key, lists), key, given[key])
    return lists


def entry_path(key: str, number: int, entry: object) -> str:
    """How a message names an entry of a list: by its name if it has one, or else by its place."""
    name = next((value for k, value in entry.items() if fold(k) == "name"), "") if isinstance(entry, Mapping) else ""
    return f"{key}[{shown(name) if name and isinstance(name, str) else number}]"


def _clean_list(system: System, key: str, data: object) -> list[Data]:
    field = next((each for each in list_fields(system) if each.key == key), None)
    if field is None:
        own = " and ".join(f"[[{each.key}]]" for each in system.house_terms.lists)
        raise InputError(f'the system "{system.key}" has no {key}{f"; it has {own}" if own else ""}', key)
    if not isinstance(data, list):
        raise InputError(f"expected a list of tables; write [[{key}]] above each entry", key)
    if len(data) > field.length:
        raise InputError(f"{len(data):,} entries; the limit is {field.length}", key)
    taken = [each.name for each in system.conditions] if key == "conditions" else system.house_terms.taken.get(key, ())
    names, entries = dict.fromkeys(map(fold, taken), "is built in"), []
    for number, each in enumerate(data, 1):
        with inside(entry_path(key, number, each)):
            entry = clean_entry(system, field, each)
            if (name := fold(entry["name"])) in names:
                raise InputError(f"{shown(entry['name'])} {names[name]}; choose another name", "name")
        names[name] = f"is the name of entry {number} too"
        entries.append(entry)
    return entries


def clean_entry(system: System, field: Field, data: object) -> Data:
    """One entry of one of the `list_fields`, in its one spelling. It is refused if it makes no sense."""
    check_effect_words(data)
    entry = clean_condition(data) if field.key == "conditions" else clean(field.fields, data)
    if fold(entry["name"]) in ("", "none"):
        raise InputError(f"{shown(entry['name'])} stands for nothing; choose another name", "name")
    if field.key == "weapons":
        weapons = _weapons(rules.system(system.key))
        if weapons.defining_key not in entry and entry["name"].casefold() not in weapons.load():
            hint = suggestion(entry["name"], weapons.load())
            raise InputError(f"missing, and {shown(entry['name'])} is not in the catalogue{hint}", weapons.defining_key)
    elif field.key == "house_rules":
        if "if" in entry:
            entry["if"] = clean_tests(system, entry["when"], entry["if"])
        check_effects(system, entry["when"], entry.get("then", {}))
    elif field.key != "conditions":
        check_effects(system, "item" if field.key == "items" else "blow", entry.get("then", {}))
    return entry


def match_areas(document: Data) -> None:
    """Spell each area that a scene's rules test for as the scene's `[[areas]]` do, or refuse it."""
    areas = [area["name"] for area in document.get("areas", ())]
    for number, rule in enumerate(document.get("house_rules", ()), 1):
        for place, test in enumerate(rule.get("if", ())):
            _, kind, name = split_test(test)
            if kind in _AREA_TESTS:
                where = f"{entry_path('house_rules', number, rule)}.if[{place + 1}]"
                if not areas:
                    raise InputError(f"unknown area {shown(name)}; the scene has no [[areas]] yet", where)
                rule["if"][place] = test.removesuffix(name) + match(name, areas, "area", where)


def rules_elsewhere(document: Data) -> Data:
    """A clean scene's system, settings and lists, for a map that has none of its areas.

    Nobody there is in an area, so "not in:ford" always holds, and a rule that needs "in:ford" is left out.
    """
    house_rules = []
    for rule in document.get("house_rules", ()):
        of_areas = [test for test in rule.get("if", ()) if split_test(test)[1] in _AREA_TESTS]
        if all(test.startswith("not ") for test in of_areas):
            house_rules.append(rule | {"if": [test for test in rule.get("if", ()) if test not in of_areas]})
    kept = {key: document[key] for key in ("system", "rules", *LIST_KEYS) if key in document}
    return kept | {"house_rules": house_rules}


def list_warnings(system: System, document: Data) -> Iterator[str]:
    """What is allowed in a clean scene's lists, but was probably meant otherwise."""
    tags = {tag for fighter in document["fighters"] for tag in fighter.get("tags", ())}
    for field in list_fields(system) if system.lists else ():
        for number, entry in enumerate(document.get(field.key, ()), 1):
            where = entry_path(field.key, number, entry)
            yield from (f"{where}: {path}: {question}" for path, question in doubtful_dice(field.fields, entry))
            tests = entry.get("if", ()) if entry.get("enabled", True) else ()
            if reason := why_never(entry.get("when", ""), tests):
                yield f"{where}: it never applies, as {reason}"
            for _, kind, name in map(split_test, tests):
                if kind == "tag" and name not in tags:
                    yield f"{where}: no fighter has the tag {shown(name)}{suggestion(name, sorted(tags))}"


def ready_made_rules(system_key: str) -> list[Data]:
    """The shipped house rules that make sense for a system, switched off."""
    return [{**rule, "enabled": False} for rule in json.loads(_ready_made(system_key))]


@cache
def _ready_made(system_key: str) -> str:
    found = []
    for rule in tomllib.loads(RESOURCES.joinpath("house_rules.toml").read_text(encoding="utf-8"))["house_rules"]:
        with suppress(InputError):
            found.append(clean_entry(rules.system(system_key), HOUSE_RULES, rule))
    return json.dumps(found)


def switchable_rules(document: Data) -> list[Data]:
    """A clean scene's house rules, and then the ready-made ones that it lacks."""
    own = document.get("house_rules", [])
    names = {fold(rule["name"]) for rule in own}
    return [*own, *(rule for rule in ready_made_rules(document["system"]) if fold(rule["name"]) not in names)]


def with_rule_switched(document: Data, name: str, enabled: bool) -> Data:
    """A clean scene with one of its `switchable_rules` on or off. A ready-made rule is copied into it."""
    own = document.get("house_rules", [])
    listed = [
        {**rule, "enabled": enabled} if rule["name"] == name else rule
        for place, rule in enumerate(switchable_rules(document))
        if place < len(own) or rule["name"] == name
    ]
    return {**document, "house_rules": listed}


# The system of a scene that has lists


def with_lists(system_key: str, document: Mapping[str, Any]) -> System:
    """A system with a clean scene's lists in it, so that its sheets, forms and counters know them as built in.

    Equal lists give one object.
    """
    lists = {key: document[key] for key in LIST_KEYS if document.get(key)}
    return _with_lists(system_key, json.dumps(lists)) if lists else rules.system(system_key)


@lru_cache(maxsize=128)
def _with_lists(system_key: str, text: str) -> System:
    system, lists = rules.system(system_key), json.loads(text)
    widening = _Widening({key: tuple(entry["name"] for entry in entries) for key, entries in lists.items()}, lists)
    made = [from_recipe(system.house_terms, recipe_of(each)) for each in lists.get("conditions", ())]
    counters = [(f"house_rules.{each['name']}", f"House rule: {each['name']}") for each in lists.get("house_rules", ())]
    for field in system.house_terms.lists:
        names = [each["name"] for each in lists.get(field.key, ())]
        counters += [(f"{field.key}.{name}", f"{field.label}: {name}") for name in names]
    items = widening.catalogue(ITEM_CATALOGUE).load().values() if "items" in lists else ()
    counters += [(f"items.{each['name']}", f"Items: {each['name']}") for each in items if each.get("then")]
    return attrs.evolve(
        system,
        settings=tuple(map(widening.field, system.settings)),
        sheet=tuple(map(widening.field, system.sheet)),
        catalogues=tuple(map(widening.catalogue, system.catalogues)),
        conditions=(*system.conditions, *made),
        counters=(*system.counters, *counters),
        lists={
            field.key: [complete(field.fields, entry) for entry in lists[field.key]]
            for field in list_fields(system)
            if field.key in lists
        },
    )


class _Widening:
    """Adds `names` to the choices of the fields that are `listed_in` them, and `entries` to the catalogues."""

    def __init__(self, names: Mapping[str, tuple[str, ...]], entries: Data | None = None) -> None:
        self._names = names
        self._entries = entries or {}
        self._catalogues: dict[Catalogue, Catalogue] = {}

    def field(self, field: Field) -> Field:
        added = self._names.get(field.listed_in, ())
        return attrs.evolve(
            field,
            choices=(*field.choices, *added),
            open=field.open and not added,
            fields=tuple(map(self.field, field.fields)),
            catalogue=field.catalogue and self.catalogue(field.catalogue),
        )

    def catalogue(self, catalogue: Catalogue) -> Catalogue:
        if catalogue not in self._catalogues:
            entries = dict(catalogue.load())
            for entry in self._entries.get(catalogue.key, ()):
                entries[entry["name"].casefold()] = entries.get(entry["name"].casefold(), {}) | entry
            fields = tuple(map(self.field, catalogue.fields))
            self._catalogues[catalogue] = attrs.evolve(catalogue, fields=fields, load=lambda: entries)
        return self._catalogues[catalogue]
