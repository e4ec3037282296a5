"""A variant as its differences from a fighter, so that it can follow that fighter in everything else."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from simulator.fight.system import System
from simulator.schema import Data, Kind

Place = tuple[str, str]
"""A fighter's key, and a key in that table; "" for the whole value."""
Changes = dict[Place, Any]
"""None stands for a value that is left out."""


def differences(system: System, one: Data, other: Data) -> set[Place]:
    """Where two fighters differ. Scores count one by one, but hands and grip go together, as they limit each other."""
    tables = {field.key for field in system.sheet if field.kind in (Kind.TABLE, Kind.SCORES)}
    places = {(key, "") for key in (one.keys() | other.keys()) - tables}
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
