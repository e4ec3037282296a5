"""The columns of a roster, worked out from what a system's sheet declares."""

from __future__ import annotations

import re
from collections.abc import Iterator

import attrs

from simulator.cleaning import fold
from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.documents import LOOSE_SEAT
from simulator.schema import Field, Kind

PLAN = Field("plan", Kind.TEXT, "Plan")
PICTURE = Field("picture", Kind.TEXT, "Picture")
_NUMBER = Field("", Kind.INT, "")
_OTHER_NAMES = {"name": ("fighter", "character", "creature"), "side": ("team", "faction")}


@attrs.frozen
class Column:
    """Where a column's cells go in a fighter, such as ("attributes", "str")."""

    path: tuple[str, ...]
    field: Field


def _plain(heading: str) -> str:
    return fold(re.sub(r"[.:()\[\]/*]", " ", heading[:200]))


class Columns:
    """Knows a heading by its key, its label or its bare name."""

    def __init__(self, system: System) -> None:
        self.fields = (*LOOSE_SEAT, *system.sheet, PLAN, PICTURE)
        self._known: dict[str, list[Column]] = {}
        # An earlier group wins a heading: "Armor" is the sheet's, before it is a weapon's.
        for group in (self._whole(), self._parts(bare=False), self._parts(bare=True)):
            found: dict[str, list[Column]] = {}
            for heading, column in group:
                if column not in found.setdefault(_plain(heading), []):
                    found[_plain(heading)].append(column)
            self._known = found | self._known

    def _whole(self) -> Iterator[tuple[str, Column]]:
        for field in self.fields:
            for heading in (*_spellings(field), *_OTHER_NAMES.get(field.key, ())):
                yield heading, Column((field.key,), field)
        for axis in "xy":
            yield axis, Column(("at", axis), _NUMBER)
            yield f"at {axis}", Column(("at", axis), _NUMBER)

    def _parts(self, bare: bool) -> Iterator[tuple[str, Column]]:
        for field in self.fields:
            if bare and field.kind is Kind.ENTRY and field.catalogue is not None:
                if field is next(each for each in self.fields if each.catalogue is field.catalogue):
                    yield field.catalogue.noun, Column((field.key,), field)
                continue
            for part in _parts_of(field):
                column = Column((field.key, part.key), part)
                for name in (*_spellings(part), *(other for other, key in field.aliases if key == part.key)):
                    for heading in [name] if bare else [f"{owner} {name}" for owner in _spellings(field)]:
                        yield heading, column

    def headings(self) -> list[str]:
        """Every heading that is known."""
        return list(self._known)

    def score(self, cells: list[str]) -> int:
        """How much a row looks like a header: its known headings, if the name is among them."""
        paths = {column.path for cell in cells[:500] if cell for column in self._known.get(_plain(cell), ())}
        return len(paths) if ("name",) in paths else 0

    def find(self, heading: str) -> Column | None:
        """The column with this heading, if there is one."""
        found = self._known.get(_plain(heading), [])
        if len(found) > 1:
            raise InputError(f"is ambiguous; write {' or '.join('.'.join(each.path) for each in found)}")
        owner, dot, name = heading.partition(".")
        if not found and dot and name.strip():
            free = [each for each in self.fields if each.kind is Kind.SCORES and each.open and each.key == fold(owner)]
            found = [Column((each.key, fold(name)), _NUMBER) for each in free]
        return found[0] if found else None

    def heading(self, path: tuple[str, ...]) -> str:
        """The shortest heading that reads back as this column."""
        bare = self._known.get(_plain(path[-1]), [])
        return path[-1] if [each.path for each in bare] == [path] else ".".join(path)


def _spellings(field: Field) -> list[str]:
    names = [field.key, field.label]
    if field.unit:
        names += [f"{field.label} {field.unit}", field.key.removesuffix(f"_{field.unit}")]
    return [name for name in names if name]


def _parts_of(field: Field) -> tuple[Field, ...]:
    if field.kind is Kind.SCORES:
        return tuple(Field(name, Kind.INT, "") for name in field.choices)
    if field.kind is Kind.ENTRY and field.catalogue is not None:
        return field.catalogue.fields
    return field.fields if field.kind is Kind.TABLE else ()
