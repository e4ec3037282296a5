# not compiled
"""How a system's fighters are written in a saved fight. `simulator.files.fight_states` does the writing."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto

import attrs

from simulator.schema import Data


class Holds(Enum):
    """What a saved field holds. A single cell, fighter or item may be -1, for none."""

    FLAG = auto()
    TEXT = auto()
    METRES = auto()
    NUMBER = auto()
    NUMBERS = auto()
    CELL = auto()
    CELLS = auto()
    FIGHTER = auto()
    FIGHTERS = auto()
    ITEM = auto()
    ITEMS = auto()


@attrs.frozen
class Saved:
    """One field of the format. Its `name` never changes, whatever the attribute comes to be called."""

    name: str
    attribute: str
    holds: Holds


@attrs.frozen
class Format1:
    """How to read the system's part of format 1, which held the attributes and numbers of the first release."""

    fighter: Callable[[Data, bool], Data]
    """From a fighter's whole state, and whether it is its turn: its system's fields, `conditions` and `held_by`."""
    action: Callable[[Data], Data]
    answer: Callable[[str, int], tuple[str, str]]
    """From a topic and a numbered answer: the topic and the answer's name. Raises `LookupError` for an unknown one."""


@attrs.frozen
class Saves:
    """A system's part of the format."""

    fields: tuple[Saved, ...]
    """Those of its fighters, beyond what all fighters have."""
    format_1: Format1 | None = None
    """None for a system that came later."""


def saved_condition(name: str, ends: str, since: int = 0) -> Data:
    """One entry of a fighter's `conditions`."""
    return {"name": name, "ends": ends, "since": since}


def renamed(old: Data, names: dict[str, str]) -> Data:
    """Those keys of `old` that `names` lists, under their new names."""
    return {new: old[name] for name, new in names.items() if name in old}
