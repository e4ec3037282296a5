"""What a system's `searches.toml` says, and the gear that a search may hand out."""

from __future__ import annotations

import tomllib
from functools import cache

from simulator.fight.system import System
from simulator.resource_folder import RESOURCES
from simulator.schema import Catalogue, Data, Field, Kind


@cache
def defaults(system_key: str) -> Data:
    """A system's `searches.toml`. Treat it as read-only."""
    return tomllib.loads(RESOURCES.joinpath("systems", system_key, "searches.toml").read_text(encoding="utf-8"))


def weapons(system: System) -> Catalogue:
    """The weapons, with those of the scene that the system is bound to."""
    return next(each for each in system.catalogues if each.key == "weapons")


def hands(system: System) -> list[Field]:
    """The fields that hold one weapon each, main hand first."""
    return [each for each in system.sheet if each.kind is Kind.ENTRY and _holds_weapons(each)]


def stowed(system: System) -> list[Field]:
    """The fields that hold further weapons."""
    return [each for each in system.sheet if each.kind is Kind.ENTRIES and _holds_weapons(each)]


def _holds_weapons(field: Field) -> bool:
    return field.catalogue is not None and field.catalogue.key == "weapons"


def grips(system: System) -> list[str]:
    """The keys that say how a weapon is held."""
    return list(defaults(system.key).get("grips", ()))


def can_be_picked_up(entry: Data) -> bool:
    """Whether a catalogue entry is gear, and not a part of the body such as claws."""
    return "natural" not in entry.get("traits", ())


def armory(system: System) -> tuple[list[str], list[str]]:
    """The weapons that can be picked up, and the shields, by their names in the catalogue."""
    found: tuple[list[str], list[str]] = [], []
    for name, entry in weapons(system).load().items():
        mark = entry.get(defaults(system.key)["shields_by"]) or ""
        if can_be_picked_up(entry):
            found[isinstance(mark, int) or "shield" in mark].append(name)
    return found
