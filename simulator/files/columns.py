"""The columns of a roster, worked out from what a system's sheet declares and from its `roster.toml`."""

from __future__ import annotations

import difflib
import re
import tomllib
from collections.abc import Iterator
from functools import cache

import attrs

from simulator.fight.system import System
from simulator.files.documents import LOOSE_SEAT
from simulator.files.encounter_keys import NATURE
from simulator.resource_folder import RESOURCES
from simulator.schema import Data, Field, Kind
from simulator.validation import fold

PLAN = Field("plan", Kind.TEXT, "Plan")
PICTURE = Field("picture", Kind.TEXT, "Picture")
_AXIS = Field("", Kind.INT, "")
_FILLERS = re.compile(r"\b(max|maximum|total|score|avg|average|base|starting|skill|value|rating|stat)\b")


@attrs.frozen
class Column:
    """Where a column's cells go in a fighter, such as ("attributes", "str")."""

    path: tuple[str, ...]
    field: Field = attrs.field(eq=False)
    label: str = attrs.field(eq=False)

    @property
    def key(self) -> str:
        """Such as "attributes.str"."""
        return ".".join(self.path)


@cache
def wording(system_key: str = "") -> Data:
    """The `roster.toml` of a system, which need not have one; without a key, the one that all share."""
    folder = RESOURCES
    source = (folder.joinpath("systems", system_key) if system_key else folder).joinpath("roster.toml")
    return tomllib.loads(source.read_text(encoding="utf-8")) if source.is_file() else {}


def squashed(name: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\s.,:()\[\]/*]", "", fold(name[:200]))


class Columns:
    """Knows a heading for sure by its key, its label or a usual name, and as likely by looser names."""

    def __init__(self, system: System) -> None:
        self.fields = (*LOOSE_SEAT, *system.sheet, *NATURE, PLAN, PICTURE)
        self._wordings = (wording(), wording(system.key))
        self.all = {column.key: column for field in self.fields for column in _columns_of(field)}
        # An earlier group wins a heading: "Armor" is the sheet's, before it is a weapon's.
        self._sure = _index(self._whole(), self._parts(), self._bare(gear=False), self._listed("headings"))
        self._likely = _index(self._listed("likely"), self._bare(gear=True))

    def _whole(self) -> Iterator[tuple[str, Column]]:
        for field in self.fields:
            names = _spellings(field)
            if field.kind is Kind.ENTRY and field.catalogue is not None:
                first = next(each for each in self.fields if each.catalogue is field.catalogue)
                names += [field.catalogue.noun] if field is first else []
            yield from ((name, self.all[field.key]) for name in names)

    def _parts(self) -> Iterator[tuple[str, Column]]:
        for field in self.fields:
            for column in _columns_of(field)[1:]:
                yield from (
                    (f"{owner} {name}", column) for owner in _spellings(field) for name in _names(field, column)
                )

    def _bare(self, gear: bool) -> Iterator[tuple[str, Column]]:
        for field in self.fields:
            if (field.kind is Kind.ENTRY) == gear:
                for column in _columns_of(field)[1:]:
                    yield from ((name, column) for name in _names(field, column))

    def _listed(self, table: str) -> Iterator[tuple[str, Column]]:
        for each in self._wordings:
            for key, names in each.get(table, {}).items():
                yield from ((name, self.all[key]) for name in names if key in self.all)

    def sure(self, heading: str) -> list[Column]:
        """The columns that have this heading; more than one if it is ambiguous."""
        if found := self._sure.get(squashed(heading)):
            return found
        owner, _, name = heading.partition(".")
        free = [each for each in self.fields if each.kind is Kind.SCORES and each.open and each.key == fold(owner)]
        return [_score(each, fold(name)) for each in free if name.strip()]

    def likely(self, heading: str) -> list[Column]:
        """The columns that a heading may mean, if its cells agree."""
        for name in (squashed(heading), squashed(_FILLERS.sub("", fold(heading[:200])))):
            if found := self._sure.get(name) or self._likely.get(name):
                return found
        return []

    def nearest(self, heading: str) -> Column | None:
        """The column that an unknown heading may be a slip for."""
        close = difflib.get_close_matches(squashed(heading), [name for name in self._sure if len(name) > 3], 1, 0.85)
        return self._sure[close[0]][0] if close else None

    def usual(self, column: Column) -> float | None:
        """The most that is usual here, where other games use the same heading for larger figures."""
        return next((each["usual"][column.key] for each in self._wordings if column.key in each.get("usual", {})), None)

    def words(self, column: Column) -> dict[str, str]:
        """The squashed words that stand for numbers in this column."""
        tables = (each.get("words", {}).get(column.key, {}) for each in self._wordings)
        return {squashed(word): number for table in tables for number, words in table.items() for word in words}

    def score(self, cells: list[str]) -> int:
        """How much a row looks like a header: by its known headings, or else by having more than one cell."""
        filled = [squashed(cell) for cell in cells[:500] if cell]
        keys = {each.key for name in filled for each in (self._sure.get(name) or self._likely.get(name, []))[:1]}
        return 2 + len(keys) + 2 * ("name" in keys) if keys else min(len(filled), 2)

    def heading(self, path: tuple[str, ...]) -> str:
        """The shortest heading that reads back as this column."""
        return path[-1] if [each.path for each in self.sure(path[-1])] == [path] else ".".join(path)


def _index(*groups: Iterator[tuple[str, Column]]) -> dict[str, list[Column]]:
    known: dict[str, list[Column]] = {}
    for group in groups:
        found: dict[str, list[Column]] = {}
        for heading, column in group:
            if column not in found.setdefault(squashed(heading), []):
                found[squashed(heading)].append(column)
        known = found | known
    return known


def _spellings(field: Field) -> list[str]:
    names = [field.key, field.label]
    if field.unit:
        names += [f"{field.label} {field.unit}", field.key.removesuffix(f"_{field.unit}")]
    return [name for name in names if name]


def _names(owner: Field, part: Column) -> list[str]:
    key = part.path[-1]
    return [key, *_spellings(part.field), *(other for other, name in owner.aliases if name == key)]


def _score(owner: Field, name: str) -> Column:
    field = Field(name, Kind.INT, "", low=owner.low, high=owner.high)
    return Column((owner.key, name), field, f"{owner.label}: {name}")


def _columns_of(field: Field) -> list[Column]:
    """The column for all of a field, and then one for each of its parts."""
    found = [Column((field.key,), field, field.label)]
    if field.key == "at":
        found += [Column(("at", axis), _AXIS, f"{field.label}: {axis}") for axis in "xy"]
    elif field.kind is Kind.SCORES:
        found += [_score(field, name) for name in field.choices]
    elif field.kind is Kind.TABLE:
        found += [Column((field.key, part.key), part, part.label) for part in field.fields]
    elif field.kind is Kind.ENTRY and field.catalogue is not None:
        found += [
            Column((field.key, part.key), part, f"{field.label}: {part.label}") for part in field.catalogue.fields
        ]
    return found
