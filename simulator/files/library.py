"""The personal library: fighters, parties, sets of rules and custom catalogue entries, one small file each.

A `Library` is for one system. Its shelves are FIGHTERS, PARTIES, RULE_SETS, and the key of each of its catalogues.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

import attrs

from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.documents import clean_fighter
from simulator.files.encounter_keys import PART_KEYS
from simulator.files.house_lists import clean_lists
from simulator.files.json_reading import read_json
from simulator.files.reading import check_format, naming, refuse_newer
from simulator.files.writing import write_atomically
from simulator.limits import MAX_FIGHTERS
from simulator.schema import Data, Field, Kind, without
from simulator.validation import clean, clean_value, match

FORMAT = 1
FIGHTERS, PARTIES, RULE_SETS = "fighters", "parties", "rules"
_NAME = Field("name", Kind.TEXT, "Name", required=True)
_VERSION = Field("format", Kind.INT, "Format", low=1, high=1e9)


@attrs.frozen
class Party:
    """Fighters that are kept together, without sides or positions."""

    name: str
    fighters: list[Data]


class Library:
    """One system's part of the library in `folder`. Saving under a name that is there, in any case, replaces it."""

    def __init__(self, folder: Path, system: System) -> None:
        self.folder = folder / system.key
        self.system = system
        self._problems: dict[str, list[str]] = {}

    @property
    def problems(self) -> list[str]:
        """A message for each file that was left out, or was not Unicode, when its shelf was last read."""
        return [problem for shelf in self._problems.values() for problem in shelf]

    def fighters(self) -> list[Data]:
        """The saved fighters, by name."""
        return list(self._read(FIGHTERS).values())

    def parties(self) -> list[Party]:
        """The saved parties, by name."""
        return [Party(each["name"], each["fighters"]) for each in self._read(PARTIES).values()]

    def rule_sets(self) -> list[Data]:
        """The saved sets of rules, by name. Each has a name and lists, under the keys that a scene has them."""
        return list(self._read(RULE_SETS).values())

    def entries(self, catalogue: str) -> list[Data]:
        """The custom entries of the catalogue with this key. A sheet takes one as a table, so its scene carries it."""
        return list(self._read(catalogue).values())

    def save_fighter(self, fighter: Data) -> None:
        """Keep a fighter, without its side and position."""
        self._write(FIGHTERS, fighter)

    def save_party(self, name: str, fighters: Sequence[Data]) -> None:
        """Keep some fighters under one name."""
        self._write(PARTIES, {"name": name, "fighters": list(fighters)})

    def save_rule_set(self, name: str, lists: Data) -> None:
        """Keep house rules, open lists and weapons under one name."""
        self._write(RULE_SETS, {**lists, "name": name})

    def save_entry(self, catalogue: str, entry: Data) -> None:
        """Keep a custom weapon, ability or the like."""
        self._write(catalogue, entry)

    def has(self, shelf: str, name: str) -> bool:
        """Whether saving under this name would replace something."""
        return bool(self._named(shelf, name))

    def remove(self, shelf: str, name: str) -> None:
        """Delete what a shelf holds under this name."""
        for path in self._named(shelf, name):
            try:
                path.unlink()
            except OSError as error:
                raise InputError(f"cannot be deleted: {error.strerror}", file=str(path)) from None

    def _named(self, shelf: str, name: str) -> list[Path]:
        wanted = " ".join(name.casefold().split())
        return [path for path, each in self._read(shelf).items() if each["name"].casefold() == wanted]

    def _read(self, shelf: str) -> dict[Path, Data]:
        found, problems = {}, []
        for path in sorted((self.folder / shelf).glob("*.json")):
            notices: list[str] = []
            try:
                with naming(path):
                    data = read_json(path, notices)
                    check_format(clean_value(_VERSION, data.get("format", FORMAT), "format") or FORMAT, FORMAT)
                    found[path] = self._clean(shelf, data.get("content"))
                problems += [f"{path}: {notice}" for notice in notices]
            except InputError as error:
                problems.append(f"Left out: {error}")
        self._problems[shelf] = problems
        return dict(sorted(found.items(), key=lambda pair: pair[1]["name"].casefold()))

    def _write(self, shelf: str, data: Data) -> None:
        content = self._clean(shelf, data)
        path = next(iter(self._named(shelf, content["name"])), self.folder / shelf / _file_name(content["name"]))
        refuse_newer(path, FORMAT)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"the library's folder cannot be made: {error.strerror}", file=str(path.parent)) from None
        whole = {"format": FORMAT, "system": self.system.key, "shelf": shelf, "content": content}
        write_atomically(path, json.dumps(whole, ensure_ascii=False, indent=2).encode() + b"\n")

    def _clean(self, shelf: str, data: object) -> Data:
        if not isinstance(data, dict):
            raise InputError("expected a table", "content")
        if shelf == FIGHTERS:
            return without(clean_fighter(self.system, data, "", placed=False), "side", "at", *PART_KEYS)
        if shelf == PARTIES:
            members = data.get("fighters")
            if not isinstance(members, list) or not 1 <= len(members) <= MAX_FIGHTERS:
                raise InputError(f"a party has 1 to {MAX_FIGHTERS} fighters", "fighters")
            return {"name": _name_of(data), "fighters": [self._clean(FIGHTERS, each) for each in members]}
        if shelf == RULE_SETS:
            return {"name": _name_of(data), **clean_lists(self.system.key, data)}
        catalogues = {each.key: each for each in self.system.catalogues}
        catalogue = catalogues[match(shelf, catalogues, "catalogue", "")]
        entry: Data = clean_value(Field("", Kind.ENTRY, "", catalogue=catalogue), data, "")
        return {**entry, "name": _name_of(entry)}


def _name_of(data: Data) -> str:
    return str(clean((_NAME,), {"name": data.get("name")})["name"])


def _file_name(name: str) -> str:
    """A file name that is safe on every system, and differs for names that differ by more than case."""
    folded = name.casefold()
    words = "-".join(re.findall(r"[a-z0-9]+", folded))[:40] or "entry"
    return f"{words}-{hashlib.sha256(folded.encode()).hexdigest()[:8]}.json"
