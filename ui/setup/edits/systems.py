"""Carry a scene over to another rule system.

The systems' numbers are on different scales, so no score is copied: each fighter gets the likest ready-made sheet.
"""

from __future__ import annotations

import re

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.building import SEAT, build_scene, orders_of
from simulator.files.encounter_keys import NATURE, PART
from simulator.files.plan_lines import EXPERT
from simulator.files.shipped import ready_made
from simulator.schema import Data, Kind, complete
from simulator.wording import counted, listed
from ui.setup.edits.maps import blank_map

_SEAT_KEYS = (*(field.key for field in (*SEAT, *PART, *NATURE)), "picture")
_MOST_NAMED = 6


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


def converted(scene: Scene, system: System) -> tuple[Data, list[str]]:
    """The scene under `system`, and sentences on what was replaced or dropped."""
    stock = ready_made(system.key)
    models = _likenesses(_line_up(system, stock))
    orders = {order.key for order in (*orders_of(system), EXPERT)}
    fighters, lost_lines, healed = [], 0, []
    became: dict[str, list[str]] = {}
    for old, likeness in zip(scene.document["fighters"], _likenesses(scene), strict=True):
        scores = [likeness.to(model) for model in models]
        model = stock[scores.index(max(scores))]
        became.setdefault(model["name"], []).append(old["name"])
        sheet = {field.key: model[field.key] for field in system.sheet if field.key in model}
        new = {key: old[key] for key in _SEAT_KEYS if key in old} | _with_gear(system, sheet, likeness.gear)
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
    if lost_lines:
        notes.append(f"Dropped {counted(lost_lines, 'plan line')} that {system.title} has no order for.")
    return {**scene.document, "system": system.key, "rules": rules, "fighters": fighters}, notes
