"""Declared fields. One declaration gives a key's validation, its default, its form widget and its help text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any

import attrs

Data = dict[str, Any]
"""Plain data, as TOML and JSON hold it."""


class Kind(Enum):
    """What a field holds."""

    INT = "a whole number"
    NUMBER = "a number"
    BOOL = "true or false"
    TEXT = "text"
    CHOICE = "one name"
    DICE = "dice such as 2d6+1"
    NAMES = "a list of names"
    TEXTS = "a list of names, each in quotes"
    RECTANGLES = "a list of rectangles, such as [[4, 2, 5, 3]]"
    INTS = "a list of whole numbers"
    SCORES = "a table of names and whole numbers"
    TABLE = "a table"
    TABLES = "a list of tables"
    ENTRY = "a catalogue name or a table"
    ENTRIES = "a list of catalogue names or tables"


@attrs.frozen
class Field:
    """One key of a sheet, a weapon, the settings or a command's flags."""

    key: str
    kind: Kind
    label: str
    default: Any = None
    """None means absent, or worked out by the system. For SCORES: the score of a name that is not listed."""
    help: str = ""
    low: float = 0
    """The least number allowed; likewise each number of INTS and SCORES."""
    high: float = 9999
    unit: str = ""
    choices: tuple[str, ...] = ()
    open: bool = False
    """Names outside `choices` are allowed too."""
    listed_in: str = ""
    """The open list, such as "conditions", whose entries in a scene join `choices`."""
    aliases: tuple[tuple[str, str], ...] = ()
    """Other spellings of a name in `choices`, or of a key in `fields`, as (spelling, name)."""
    fields: tuple[Field, ...] = ()
    """The keys of a TABLE, or of each of TABLES."""
    catalogue: Catalogue | None = None
    """Where ENTRY and ENTRIES look names up."""
    length: int = 0
    """The exact length of INTS; the greatest length of other lists. 0 leaves it free."""
    required: bool = False
    trains: bool = False
    """A build can improve here: +1 to a number or to each score, one more name, or another catalogue entry."""
    ruling: bool = False
    """A setting that decides something the game's text leaves open."""
    game_rule: bool = False
    """A setting that stands for a rule of the game's own, and is worth trying at its other values."""

    @property
    def tried(self) -> bool:
        """Whether the rulings check tries this setting's other values."""
        return self.ruling or self.game_rule


@attrs.frozen(eq=False)
class Catalogue:
    """Named things that sheets refer to, such as weapons."""

    key: str
    noun: str
    fields: tuple[Field, ...]
    load: Callable[[], Mapping[str, Data]]
    """The entries by lower-case name, each as clean data."""
    defining_key: str = ""
    """A table that lacks this key but has a catalogue name is that entry with changes, not a new thing."""


def without(table: Data, *keys: str) -> Data:
    """A table less some keys."""
    return {key: value for key, value in table.items() if key not in keys}


def complete(fields: tuple[Field, ...], data: Mapping[str, Any]) -> Data:
    """Clean data with every default filled in and every catalogue name replaced by its whole entry."""
    return {field.key: _complete(field, data.get(field.key)) for field in fields}


def _complete(field: Field, value: Any) -> Any:
    if field.kind is Kind.TABLE:
        return complete(field.fields, value or {})
    if field.kind is Kind.SCORES:
        return dict(value or {})
    if value is None:
        value = field.default
    if field.kind is Kind.TABLES:
        return [complete(field.fields, row) for row in value or ()]
    if field.kind in (Kind.NAMES, Kind.INTS, Kind.TEXTS, Kind.RECTANGLES):
        return list(value or ())
    if field.catalogue is not None:
        if field.kind is Kind.ENTRIES:
            return [whole_entry(field.catalogue, entry) for entry in value or ()]
        return whole_entry(field.catalogue, value) if value else None
    return float(value) if field.kind is Kind.NUMBER and value is not None else value


def whole_entry(catalogue: Catalogue, entry: str | Mapping[str, Any]) -> Data:
    """A catalogue name or a table, as a table with every key."""
    if isinstance(entry, str):
        return complete(catalogue.fields, catalogue.load()[entry.casefold()])
    if catalogue.defining_key not in entry:
        entry = {**catalogue.load().get(str(entry.get("name", "")).casefold(), {}), **entry}
    return complete(catalogue.fields, entry)
