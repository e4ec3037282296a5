"""A scene's `[[studies]]`. Only their shape is checked, so that no edit of the scene is refused for their sake.

What each key means is in `simulator.analysis.questions`.
"""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from simulator.errors import InputError
from simulator.fight.house_fields import LIST_KEYS
from simulator.files.encounter_edits import renames
from simulator.files.house_edits import renamed_in_fighter, shipped_entries
from simulator.schema import Data, Field, Kind, without
from simulator.validation import clean, fold, shown

_HEAD: Final = (
    Field("name", Kind.TEXT, "Name", required=True),
    Field("question", Kind.TEXT, "Question", required=True),
)
_MOST_VALUES: Final = 15_000
_MOST_CHARACTERS: Final = 200_000
"""With these, a scene's studies stay within what its reader takes."""
_NAMED_BY: Final = dict.fromkeys(("fighter", "foe", "foes", "stages"), "fighters") | {
    "side": "sides",
    "group": "groups",
    "weapons": "weapons",
}
"""By a key of a study: what its text names."""


def clean_studies(data: object) -> list[Data]:
    """Tables of plain data, each with a question and a name of its own."""
    if data is None:
        return []
    if not isinstance(data, list):
        raise InputError("expected a list of tables; write [[studies]] above each study", "studies")
    studies: dict[str, Data] = {}
    for n, study in enumerate(data, 1):
        where = f"studies[{n}]"
        if not isinstance(study, Mapping):
            raise InputError(f"expected a table, found {shown(study)}", where)
        own = {key: value for key, value in study.items() if fold(key) not in ("name", "question")}
        head = clean(_HEAD, {key: value for key, value in study.items() if key not in own}, where)
        _check_plain(own, where)
        if head["name"].casefold() in studies:
            raise InputError(f"duplicate name: another study is called {shown(head['name'])} too", f"{where}.name")
        studies[head["name"].casefold()] = head | own
    text = json.dumps([{**study, "result": 0} for study in studies.values()], ensure_ascii=False)
    if len(text) > _MOST_CHARACTERS or sum(map(text.count, ",:[")) > _MOST_VALUES:
        raise InputError("these are more than one scene can hold; remove a study, or use another scene", "studies")
    return list(studies.values())


def _check_plain(value: Any, where: str) -> None:
    if isinstance(value, Mapping):
        for key, each in value.items():
            _check_plain(each, f"{where}.{key}")
    elif isinstance(value, list):
        for n, each in enumerate(value, 1):
            _check_plain(each, f"{where}[{n}]")
    elif not isinstance(value, str | int | float) or (isinstance(value, float) and not math.isfinite(value)):
        raise InputError(f"expected text, a number, a list or a table, found {shown(value)}", where)


def with_studies(document: Data, studies: Sequence[Data] = ()) -> Data:
    """A scene with these studies in place of its own."""
    if not studies and "studies" not in document:
        return document
    rest = without(document, "studies")
    return {**rest, "studies": list(studies)} if studies else rest


def with_files(settings: Any, change: Callable[[str], Any]) -> Any:
    """Studies or their settings, with `change(path)` in the place of each `{"file": path}`."""
    if isinstance(settings, list):
        return [with_files(each, change) for each in settings]
    if not isinstance(settings, dict):
        return settings
    if list(settings) == ["file"] and isinstance(settings["file"], str):
        return change(settings["file"])
    return {key: with_files(each, change) for key, each in settings.items()}


def with_whole_paths(document: Data, folder: Path) -> Data:
    """A scene that was read from `folder`, with its studies' files named so that it can be saved anywhere."""
    start = os.path.realpath(folder)
    studies = with_files(document.get("studies", []), lambda name: {"file": os.path.normpath(Path(start, name))})
    return with_studies(document, studies)


def with_relative_paths(document: Data, folder: Path) -> Data:
    """The reverse, for saving in `folder`, so that a scene and its maps can be moved together."""

    def relative(name: str) -> Data:
        try:
            spellings = (name, os.path.realpath(name)) if os.path.isabs(name) else ()
            ways = [Path(os.path.relpath(each, os.path.realpath(folder))).as_posix() for each in spellings]
        except ValueError:  # On Windows, no relative path leads to another drive.
            ways = []
        return {"file": min(ways, key=lambda way: way.count("../"), default=name)}

    return with_studies(document, with_files(document.get("studies", []), relative))


def following_names(studies: Sequence[Data], before: Data, after: Data) -> list[Data]:
    """The studies, with the new names of whatever an edit of the scene has renamed."""
    return list(map(_Renamed(before, after).table, studies))


class _Renamed:
    """The fighters, sides, groups, house rules and list entries that an edit has renamed."""

    def __init__(self, before: Data, after: Data) -> None:
        self._system = after["system"]
        self._names = {
            key: renames(before.get(key, ()), after.get(key, ()), "name") for key in ("fighters", "groups", *LIST_KEYS)
        }
        self._names["sides"] = renames(before["fighters"], after["fighters"], "side")
        for key in LIST_KEYS:  # A built-in weapon is still there when the scene's change to it takes another name.
            shipped = shipped_entries(self._system, key) if self._names[key] else {}
            self._names[key] = {was: now for was, now in self._names[key].items() if was.casefold() not in shipped}

    def table(self, table: Data) -> Data:
        """A study, or one of its variants or stages."""
        followed = {key: self._value(key, value) for key, value in table.items()}
        for path, values in (("path", "values"), ("by", "by_values")):
            if str(table.get(path)).endswith("_hand") and isinstance(table.get(values), str):
                followed[values] = re.sub(
                    r"[^,\s]([^,]*[^,\s])?", lambda found: self._name("weapons", found[0]), table[values]
                )
        return followed

    def _value(self, key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._value(key, each) for each in value]
        if isinstance(value, dict) and key in ("variants", "stages"):
            return self.table(value)
        if isinstance(value, dict) and key in ("changes", "foes", "foe"):
            return self._sheet(value)
        if isinstance(value, str) and key in ("path", "by", "vary"):
            return self._path(value)
        return self._name(_NAMED_BY[key], value) if isinstance(value, str) and key in _NAMED_BY else value

    def _name(self, kind: str, name: str) -> str:
        return next((now for was, now in self._names[kind].items() if was.casefold() == name.casefold()), name)

    def _path(self, path: str) -> str:
        for root, end in (("fighters", r"(?=\.)"), ("sides", r"(?=\.)"), ("house_rules", "$")):
            for was, now in self._names[root].items():
                if found := re.match(re.escape(f"{root}.{was}") + end, path, re.IGNORECASE):
                    return f"{root}.{now}{path[found.end() :]}"
        return path

    def _sheet(self, sheet: Data) -> Data:
        for key in LIST_KEYS:
            for was, now in self._names[key].items():
                sheet = renamed_in_fighter(self._system, sheet, key, was, now)
        return sheet
