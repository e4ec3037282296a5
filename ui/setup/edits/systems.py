"""Carry a scene over to another rule system.

The systems' numbers are on different scales, so no score is copied: each fighter gets the likest ready-made sheet.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from simulator.errors import InputError
from simulator.fight.house_fields import CONDITIONS, HOUSE_RULES, ITEMS, LIST_KEYS
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.building import SEAT, build_scene, clean_fighter, orders_of
from simulator.files.encounter_keys import NATURE, PART
from simulator.files.house_lists import clean_entry, list_fields, with_lists
from simulator.files.plan_lines import EXPERT
from simulator.files.shipped import ready_made
from simulator.schema import Data, Kind, complete, without
from simulator.validation import fold
from simulator.wording import counted, listed
from ui.setup.edits.maps import blank_map

_SEAT_KEYS = (*(field.key for field in (*SEAT, *PART, *NATURE)), "picture", "tags")
_MOST_NAMED = 6
_SHARED_LISTS = (CONDITIONS.key, ITEMS.key, HOUSE_RULES.key)
"""The other lists hold one system's scores and moves."""
_SHARED_STATE = ("in_fight", "down", "dead", "away", "acts_from_round", "fleeing", "hidden")
"""What a lesson can say of a fighter whatever its sheet is."""
_OUTCOME = ("round", "over", "winner", "reason", "beaten_sides")


class _Likeness:
    """What can be compared across systems: name, size, reach, and the names of gear."""

    def __init__(self, scene: Scene, id: int, reach: tuple[float, int]) -> None:
        entry = scene.entries[id]
        self.size, (self.reach, self.mode) = entry.size, reach
        self.name = _words(entry.name)
        self.gear = {key: value["name"] for key, value in entry.sheet.items() if _is_entry(scene.system, key, value)}
        self.gear_words = _words(" ".join(self.gear.values()))

    def to(self, other: _Likeness) -> float:
        return (
            6 * (self.mode == other.mode)
            + 5 * len(self.name & other.name)
            - 4 * abs(self.size - other.size)
            + len(self.gear_words & other.gear_words)
            - len(self.gear.keys() ^ other.gear.keys()) / 2
            - min(abs(self.reach - other.reach), 4) / 8
        )


def _words(text: str) -> set[str]:
    """Beginnings and ends of words, so that "Duellist" meets "Duelist", and "longsword" meets "short sword"."""
    return {part for word in re.findall(r"[^\W\d]{3,}", text.casefold()) for part in (word[:4], word[-5:])}


def _is_entry(system: System, key: str, value: object) -> bool:
    return bool(value) and any(field.key == key and field.kind is Kind.ENTRY for field in system.sheet)


def _likenesses(scene: Scene) -> list[_Likeness]:
    fight = scene.start()
    return [_Likeness(scene, each.id, (each.reach, each.mode)) for each in fight.fighters]


def _line_up(system: System, fighters: list[Data]) -> Scene:
    placed = [{**each, "side": "all", "at": [n % 60 * 4, n // 60 * 4]} for n, each in enumerate(fighters)]
    return build_scene({"system": system.key, "map": blank_map(240, len(placed) // 60 * 4 + 4), "fighters": placed})


def _with_gear(system: System, sheet: Data, gear: dict[str, str]) -> Data:
    """The sheet with each piece of the old gear that the new catalogue has, and that the sheet can hold well."""
    for field in system.sheet:
        name = gear.get(field.key, "").casefold()
        if field.kind is Kind.ENTRY and field.catalogue and name in field.catalogue.load():
            trial = {**sheet, field.key: name}
            try:
                before, after = (system.check_sheet(complete(system.sheet, each)) for each in (sheet, trial))
            except InputError:
                continue
            sheet = trial if len(after) <= len(before) else sheet
    return sheet


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"])


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except InputError:
        return False
    return True


def _lists(scene: Scene, system: System) -> tuple[Data, list[str]]:
    """The house rules, conditions and items that make sense under `system`, and sentences on all of the lists."""
    kept: Data = {}
    notes, labels = [], {field.key: field.label for field in list_fields(scene.system)}
    for key in filter(scene.document.__contains__, LIST_KEYS):
        entries, known = scene.document[key], with_lists(system.key, kept)
        if key in _SHARED_LISTS:
            field = next(each for each in list_fields(known) if each.key == key)
            taken = [fold(each.name) for each in known.conditions] if key == CONDITIONS.key else []
            free = [each for each in entries if fold(each["name"]) not in taken]
            kept[key] = [each for each in free if _passes(clean_entry, known, field, each)]
        if dropped := [each["name"] for each in entries if each not in kept.get(key, ())]:
            notes.append(f"{labels[key]} dropped, as they do not fit {system.title}: {_some(dropped)}.")
    if names := [each["name"] for entries in kept.values() for each in entries]:
        notes.append(f"Kept as written, so check that their numbers suit {system.title}: {_some(names)}.")
    return kept, notes


def _items_that_fit(system: System, fighter: Data, items: list[object]) -> list[object]:
    """Those that make sense under `system`, for as long as the sheet has room."""

    def check(trial: list[object]) -> None:
        system.check_sheet(complete(system.sheet, clean_fighter(system, fighter | {"items": trial}, "")))

    kept: list[object] = []
    for item in items:
        if _passes(check, [*kept, item]):
            kept.append(item)
    return kept


def _bare_step(step: Data, system: System) -> Data:
    """A lesson's step with its words, drawings and places, and without what goes by the old sheets."""
    overlays = {each.key for each in system.overlays}

    def with_state(table: Data, keys: tuple[str, ...]) -> Data:
        state = {key: value for key, value in table.get("state", {}).items() if key in keys}
        return without(table, "hp", "ground", "state") | ({"state": state} if state else {})

    lists: Data = {
        "overlays": [text for text in step.get("overlays", ()) if fold(text.partition(":")[0]) in overlays],
        "fighters": [with_state(each, _SHARED_STATE) for each in step.get("fighters", ())],
        "events": [
            without(each, "amount", *(() if each.get("overlay") in overlays else ("overlay",)))
            for each in step.get("events", ())
        ],
    }
    return without(with_state(step, _OUTCOME), *lists) | {key: value for key, value in lists.items() if value}


def _lessons(document: Data, system: System) -> tuple[list[Data], list[str]]:
    old = document.get("lessons", [])
    new = [lesson | {"steps": [_bare_step(step, system) for step in lesson["steps"]]} for lesson in old]
    changed = _some([lesson["name"] for lesson in new if lesson not in old])
    lost = f"HP, conditions, gear and any overlays that {system.title} lacks"
    return new, [f"Lessons keep their words, drawings and places, but lose {lost}: {changed}."] if changed else []


def _study_notes(document: Data, system: System) -> Iterator[str]:
    if names := [study["name"] for study in document.get("studies", ())]:
        yield (
            f"Studies are kept, with results that are now stale. Replace any foes, maps and gear in them that "
            f"{system.title} lacks: {_some(names)}."
        )


def converted(scene: Scene, system: System) -> tuple[Data, list[str]]:
    """The scene under `system`, and sentences on what was replaced or dropped."""
    stock = ready_made(system.key)
    models = _likenesses(_line_up(system, stock))
    orders = {order.key for order in (*orders_of(system), EXPERT)}
    lists, list_notes = _lists(scene, system)
    lessons, lesson_notes = _lessons(scene.document, system)
    with_own = with_lists(system.key, lists)
    fighters, lost_lines, healed, robbed = [], 0, [], []
    became: dict[str, list[str]] = {}
    for old, likeness in zip(scene.document["fighters"], _likenesses(scene), strict=True):
        scores = [likeness.to(model) for model in models]
        model = stock[scores.index(max(scores))]
        became.setdefault(model["name"], []).append(old["name"])
        sheet = {field.key: model[field.key] for field in system.sheet if field.key in model}
        new = _with_gear(system, sheet, likeness.gear) | {key: old[key] for key in _SEAT_KEYS if key in old}
        if items := old.get("items"):
            new["items"] = _items_that_fit(with_own, new, items)
            robbed += [old["name"]] * (new["items"] != items)
        if {"hp", "conditions"} & old.get("start", {}).keys():
            healed.append(old["name"])
            start = {key: value for key, value in new.pop("start").items() if key not in ("hp", "conditions")}
            new |= {"start": start} if start else {}
        plan = old.get("plan")
        if isinstance(plan, list):
            plan = [line for line in plan if line["do"] in orders]
            lost_lines += len(old["plan"]) - len(plan)
        fighters.append(new | ({"plan": plan} if plan else {}))
    settings = scene.document.get("rules", {})
    changed = [field for field in scene.system.settings if field.key in settings]
    rules = {field.key: settings[field.key] for field in changed if field in system.settings}
    notes = []
    if became:
        swaps = "; ".join(f"{model} for {_some(names)}" for model, names in became.items())
        notes.append(f"Scores and custom gear do not carry over, so ready-made sheets stand in: {swaps}.")
    if dropped := [field.label for field in changed if field.key not in rules]:
        notes.append(f"Settings dropped: {_some(dropped)}.")
    if healed:
        notes.append(f"Starting HP and conditions dropped for {_some(healed)}.")
    if robbed:
        notes.append(f"Items that do not fit were taken from {_some(robbed)}.")
    if lost_lines:
        notes.append(f"Dropped {counted(lost_lines, 'plan line')} that {system.title} has no order for.")
    notes += [*list_notes, *lesson_notes, *_study_notes(scene.document, system)]
    changes = {"system": system.key, "rules": rules, "fighters": fighters, "lessons": lessons}
    return without(scene.document, *LIST_KEYS) | lists | changes, notes
