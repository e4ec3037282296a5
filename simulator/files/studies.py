"""A scene's `[[studies]]`. Only their shape is checked, so that no edit of the scene is refused for their sake.

What each key means is in `simulator.analysis.questions`.
"""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from simulator.errors import InputError
from simulator.files.encounter_edits import renames
from simulator.files.toml.rendering import without
from simulator.schema import Data, Field, Kind
from simulator.validation import clean, fold, shown

_HEAD: Final = (
    Field("name", Kind.TEXT, "Name", required=True),
    Field("question", Kind.TEXT, "Question", required=True),
)
_MOST_VALUES: Final = 15_000
_MOST_CHARACTERS: Final = 200_000
"""With these, a scene's studies stay within what its reader takes."""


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


def following_names(studies: Sequence[Data], before: Sequence[Data], after: Sequence[Data]) -> list[Data]:
    """The studies, with the new names of the fighters and sides that an edit has renamed."""
    fighters, sides = renames(before, after, "name"), renames(before, after, "side")
    paths = {f"fighters.{was}.": f"fighters.{now}." for was, now in fighters.items()}
    paths |= {f"sides.{was}.": f"sides.{now}." for was, now in sides.items()}

    def follow(key: str, value: Any) -> Any:
        if isinstance(value, list) and key in ("foes", "stages"):
            return [follow("foe", each) for each in value]
        if isinstance(value, dict) and "foe" in value:
            return {**value, "foe": follow("foe", value["foe"])}
        if not isinstance(value, str):
            return value
        if key == "path":
            return next((now + value[len(was) :] for was, now in paths.items() if value.startswith(was)), value)
        return (fighters if key in ("fighter", "foe") else sides if key == "side" else {}).get(value, value)

    return [{key: follow(key, value) for key, value in study.items()} for study in studies]
