"""A variant as its differences from a fighter, so that it can follow that fighter in everything else."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from simulator.analysis.search.defaults import can_be_picked_up
from simulator.analysis.training import trained, untrained
from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.documents import clean_fighter
from simulator.schema import Data, Field, Kind, complete, whole_entry, without
from simulator.validation import clean, join, keyed
from simulator.wording import capitalised

Place = tuple[str, str]
"""A fighter's key, and a key in that table; "" for the whole value."""
Changes = dict[Place, Any]
"""None stands for a value that is left out."""
_KEYS = (
    Field("name", Kind.TEXT, "Name"),
    Field("without", Kind.TEXTS, "Without"),
    Field("train", Kind.BOOL, "Same skill as with its own weapon"),
)


@attrs.frozen
class Build:
    """A variant of a fighter: a name for it, and a whole fighter as plain data, whose own name and place are unused."""

    name: str
    fighter: Data


@attrs.frozen
class Variant:
    """Changes to whichever fighter is studied. Without a `name`, it is called after its gear."""

    name: str = ""
    changes: Changes = attrs.Factory(dict)
    train: bool = True
    """It is as skilled with a new weapon as the fighter is with its own."""

    @staticmethod
    def of(system: System, data: Data) -> Variant:
        """From a clean table of a saved study."""
        changes: Changes = {(path.partition(".")[0], path.partition(".")[2]): None for path in data.get("without", ())}
        for key, value in data.get("changes", {}).items():
            changes |= {(key, part): value[part] for part in value} if key in _tables(system) else {(key, ""): value}
        return Variant(data.get("name", ""), changes, data.get("train", True))

    def data(self) -> Data:
        """The reverse."""
        gone = sorted(".".join(filter(None, place)) for place, value in self.changes.items() if value is None)
        found = {"name": self.name, "changes": changed({}, self.changes), "without": gone}
        return {key: value for key, value in found.items() if value} | ({} if self.train else {"train": False})

    def made_like(self, system: System, original: Data, fighter: Data) -> Variant:
        """With the changes that turn `original` into `fighter`."""
        return attrs.evolve(self, changes=values_at(fighter, {*self.changes, *differences(system, original, fighter)}))

    def kept(self, system: System, original: Data, coming: Data) -> Variant:
        """Changed so that it stays the same build when `original` becomes `coming`."""
        fighter = self.build(system, original).fighter
        places = set(self.changes).union(*(differences(system, original, each) for each in (fighter, coming)))
        return Variant(self.name, values_at(fighter, places), self.train and not untrained(system, coming, fighter))

    def build(self, system: System, original: Data) -> Build:
        """The whole fighter, and its name."""
        own = changed(original, self.changes)
        fighter = trained(system, original, own) if self.train else own
        gear = " and ".join(name_of(own[field.key]) for field in hands(system) if own.get(field.key))
        unskilled = not self.train and bool(untrained(system, original, own))
        notes = ", untrained" * unskilled + ", edited" * _differ_beyond_gear(system, original, own)
        return Build(self.name or capitalised(gear or "empty-handed") + notes, fighter)


def clean_variant(system: System, data: Any, where: str) -> Data:
    """A variant as a scene file holds it."""
    given = keyed(data, ["changes", *(field.key for field in _KEYS)], where)
    result = clean(_KEYS, without(given, "changes"), where)
    if "changes" in given:
        changes = given["changes"]
        named = {**changes, "name": "Variant"} if isinstance(changes, dict) else changes
        result["changes"] = without(clean_fighter(system, named, join(where, "changes"), placed=False), "name")
    for path in result.get("without", ()):
        if "." in path and path.partition(".")[0] not in _tables(system):
            raise InputError(f"{path} is not a score or an attribute", join(where, "without"))
    return result


def _tables(system: System) -> set[str]:
    return {field.key for field in system.sheet if field.kind in (Kind.TABLE, Kind.SCORES)}


def differences(system: System, one: Data, other: Data) -> set[Place]:
    """Where two fighters differ. Scores count one by one, but hands and grip go together, as they limit each other."""
    tables = _tables(system)
    places = {(key, "") for key in (one.keys() | other.keys()) - tables - {"picture"}}
    places |= {(key, part) for key in tables for each in (one, other) for part in each.get(key, ())}
    found = {place for place in places if _at(one, place) != _at(other, place)}
    if any((field.key, "") in found for field in system.sheet if field.kind is Kind.ENTRY):
        found |= {(field.key, "") for field in system.sheet if field.kind in (Kind.ENTRY, Kind.BOOL)}
    return found


def values_at(fighter: Data, places: Iterable[Place]) -> Changes:
    """What a fighter has in some places."""
    return {place: _at(fighter, place) for place in sorted(places)}


def changed(fighter: Data, changes: Changes) -> Data:
    """A copy of a fighter with some changes."""
    for (key, part), value in changes.items():
        fighter = _with(fighter, key, (_with(fighter.get(key, {}), part, value) or None) if part else value)
    return fighter


def _at(fighter: Data, place: Place) -> Any:
    key, part = place
    return fighter.get(key, {}).get(part) if part else fighter.get(key)


def _with(table: Data, key: str, value: Any) -> Data:
    return {name: each for name, each in {**table, key: value}.items() if each is not None}


def hands(system: System) -> list[Field]:
    """The fields of a sheet that each hold one thing from a catalogue."""
    return [field for field in system.sheet if field.kind is Kind.ENTRY and field.catalogue is not None]


def fault(system: System, fighter: Data) -> str:
    """Why the rules refuse a sheet; empty if they do not."""
    try:
        system.check_sheet(complete(system.sheet, fighter))
    except InputError as error:
        return capitalised(error.cause)
    return ""


def drawbacks(system: System, fighter: Data) -> list[str]:
    """What holds a legal sheet back, such as too little strength for its weapon."""
    keys = "|".join(field.key for field in system.sheet)
    warnings = system.check_sheet(complete(system.sheet, fighter))
    return [capitalised(re.sub(rf"^({keys}): ", "", each)).removesuffix(".") + "." for each in warnings]


def rearmed(system: System, fighter: Data, field: Field, entry: Any) -> Data:
    """A fighter with something else in one hand. If need be, it empties its later hands and changes its grip."""
    armed = {key: value for key, value in {**fighter, field.key: entry}.items() if value is not None}
    others = [each.key for each in hands(system)[hands(system).index(field) + 1 :] if each.catalogue is field.catalogue]
    grips = [each.key for each in system.sheet[system.sheet.index(field) :] if each.kind is Kind.BOOL]
    tries = ({k: v for k, v in armed.items() if k not in drop} for drop in ([], grips, others, others + grips))
    return next((each for each in tries if not fault(system, each)), armed)


def alternatives(system: System, fighter: Data) -> Iterator[Data]:
    """The fighter with each other weapon that it can wield, those most like its own first."""
    for field in hands(system)[:1]:
        assert field.catalogue is not None
        own = complete((field,), fighter)[field.key] or {}
        whole = {name: whole_entry(field.catalogue, name) for name in field.catalogue.load()}
        weights = {part.key: 3 if part.kind is Kind.CHOICE else 1 for part in field.catalogue.fields}
        likeness = {
            name: sum(n for key, n in weights.items() if each[key] == own.get(key)) for name, each in whole.items()
        }
        for name in sorted(whole, key=lambda name: -likeness[name]):
            if likeness[name] < sum(weights.values()) - 1 and not fault(
                system, armed := rearmed(system, fighter, field, name)
            ):
                yield armed


def name_of(entry: Any) -> str:
    """What a hand holds."""
    return str(entry.get("name") or "custom") if isinstance(entry, dict) else str(entry)


def _differ_beyond_gear(system: System, one: Data, other: Data) -> bool:
    """Whether two sheets differ in more than their weapons, their grip and the skills that go with those weapons."""
    gear = {field.key for field in system.sheet if field.kind in (Kind.ENTRY, Kind.BOOL)}

    def taught(pupil: Data, model: Data) -> Data:
        armed = pupil | {key: model.get(key) for key in gear}
        sheet = complete(system.sheet, trained(system, pupil, armed))
        return {key: value for key, value in sheet.items() if key not in gear}

    return taught(one, one) != taught(other, one) and taught(one, other) != taught(other, other)


def other_gear(system: System, fighter: Data) -> Iterator[Variant]:
    """The fighter with each other item that it can take up in a hand, or wear."""
    for field in hands(system):
        assert field.catalogue is not None
        for name, entry in field.catalogue.load().items() if field.trains else ():
            armed = rearmed(system, fighter, field, name)
            if fighter.get(field.key) != name and can_be_picked_up(entry) and not fault(system, armed):
                yield Variant().made_like(system, fighter, armed)
