"""Lessons as plain data: lists of steps, saved in their scene. Like annotations, they change no rule."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any

from simulator import limits
from simulator.errors import InputError
from simulator.files.annotations import clean_annotations, shifted
from simulator.schema import Data, Field, Kind, without
from simulator.validation import clean, clean_value, fold, join, keyed, match, shown

MAX_LESSONS, MAX_STEPS = 20, 50
MAX_TITLE, MAX_STEP_WORDS = 100, 1000
_MOST_CHARACTERS, _MOST_VALUES = 150_000, 15_000
"""For all of a scene's lessons. With more, the saved file would be refused when it was opened."""
_FOR_READERS = ("annotations", "lessons")

_AT = Field("at", Kind.INTS, "Cell", low=-1e6, high=1e6, length=2)
_NAME = Field("name", Kind.TEXT, "Name", required=True)
_FIGHTER = (_NAME, _AT, Field("hp", Kind.INT, "HP", low=-1e9, high=1e9))
_LYING = (
    Field("item", Kind.TEXT, "Item", required=True),
    Field("at", Kind.INTS, "Cell", None, "", -1e6, 1e6, length=2, required=True),
)
_EVENT = (
    Field("kind", Kind.TEXT, "Kind", required=True),
    Field("who", Kind.TEXT, "Fighter", required=True),
    Field("target", Kind.TEXT, "Target"),
    Field("amount", Kind.INT, "Damage", low=-1e9, high=1e9),
    Field("overlay", Kind.TEXT, "Overlay"),
)
_STEP = (
    Field("title", Kind.TEXT, "Title", ""),
    Field("text", Kind.TEXT, "Words", ""),
    Field("overlays", Kind.TEXTS, "Overlays", length=20),
    Field("ground", Kind.TABLES, "Dropped items", fields=_LYING, length=1000),
)
_DOOR = (Field("open", Kind.BOOL, "Open", required=True), Field("found", Kind.BOOL, "Found", False))
_COORDINATE = Field("ends", Kind.NUMBER, "Ends", low=-1e6, high=1e6)
_Cleaner = Callable[[Any, str], Any]


def clean_lessons(data: object) -> list[Data]:
    """A scene's lessons in their one spelling. Names and cells are checked when a step is staged."""
    lessons = [] if data is None else _list_of(_lesson, MAX_LESSONS)(data, "lessons")
    places: dict[str, int] = {}
    for n, lesson in enumerate(lessons, 1):
        if (first := places.setdefault(fold(lesson["name"]), n)) != n:
            raise InputError(f"lesson {first} is called {shown(lesson['name'])} too", f"lessons[{n}].name")
    if lessons:
        values = sum(map(json.dumps(_without_text(lessons)).count, ",:["))
        if values > _MOST_VALUES or len(json.dumps(lessons, ensure_ascii=False)) > _MOST_CHARACTERS:
            cause = (
                f"the lessons are over a scene's limit of {_MOST_CHARACTERS:,} characters or {_MOST_VALUES:,} values"
            )
            raise InputError(cause, "lessons")
    return lessons


def _without_text(value: Any) -> Any:
    return _each_text(value, lambda text: "", ())


def _each_text(value: Any, change: Callable[[str], str], spared: tuple[str, ...]) -> Any:
    """Plain data with each text changed, except under the `spared` keys."""
    if isinstance(value, dict):
        return {key: each if key in spared else _each_text(each, change, spared) for key, each in value.items()}
    if isinstance(value, list):
        return [_each_text(each, change, spared) for each in value]
    return change(value) if isinstance(value, str) else value


def _list_of(one: _Cleaner, most: int) -> _Cleaner:
    def each(data: Any, where: str) -> list[Any]:
        if not isinstance(data, list | tuple):
            raise InputError(f"expected a list, found {shown(data)}", where)
        if len(data) > most:
            raise InputError(f"holds {len(data):,} items; the most is {most:,}", where)
        return [one(item, f"{where}[{n}]") for n, item in enumerate(data, 1)]

    return each


def _table(fields: tuple[Field, ...], data: object, where: str, **others: _Cleaner) -> Data:
    """A table of declared `fields`, and of keys with a cleaner of their own. Empty values are left out."""
    given = keyed(data, [*(field.key for field in fields), *others], where)
    table = clean(fields, {key: value for key, value in given.items() if key not in others}, where)
    table |= {key: cleaner(given[key], join(where, key)) for key, cleaner in others.items() if key in given}
    return {key: value for key, value in table.items() if value not in ("", [], {})}


def _lesson(data: object, where: str) -> Data:
    lesson = _table((_NAME,), data, where, steps=_list_of(_step, MAX_STEPS))
    if "steps" not in lesson:
        raise InputError("missing; write [[lessons.steps]] above each step", join(where, "steps"))
    return lesson


def _step(data: object, where: str) -> Data:
    step = _table(
        _STEP,
        data,
        where,
        annotations=clean_annotations,
        fighters=_list_of(lambda each, at: _table(_FIGHTER, each, at, state=_state), limits.MAX_FIGHTERS),
        doors=_list_of(_door, 1000),
        events=_list_of(lambda each, at: _table(_EVENT, each, at, path=_list_of(_cell, 1000)), 200),
        state=_state,
    )
    for key, most in (("title", MAX_TITLE), ("text", MAX_STEP_WORDS)):
        if len(step.get(key, "")) > most:
            raise InputError(f"longer than {most:,} characters", join(where, key))
    for n, text in enumerate(step.get("overlays", ()), 1):
        if not text.partition(":")[2].strip():
            cause = f"expected an overlay and a fighter, such as reach:NAME, found {shown(text)}"
            raise InputError(cause, f"{where}.overlays[{n}]")
    return step


def _cell(data: object, where: str) -> Any:
    return clean_value(_AT, "" if data is None else data, where)


def _door(data: object, where: str) -> Data:
    ends = _list_of(lambda each, at: clean_value(_COORDINATE, "" if each is None else each, at), 4)
    door = _table(_DOOR, data, where, ends=ends)
    if len(door.get("ends", ())) != 4:
        raise InputError("expected the door's two ends, such as [6, 6, 6, 7]", join(where, "ends"))
    return door


def _state(data: object, where: str) -> Any:
    """The keys of a state depend on the system, which may change under a lesson. Here it need only be plain data."""
    if not isinstance(data, Mapping):
        raise InputError(f"expected a table, found {shown(data)}", where)
    return _plain(data, where, 0)


def _plain(value: Any, where: str, depth: int) -> Any:
    if isinstance(value, Mapping) and depth < 3:
        return {str(key): _plain(each, join(where, str(key)[:60]), depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple) and depth < 3:
        return [_plain(each, where, depth + 1) for each in value]
    if isinstance(value, str):
        return clean_value(_STEP[1], value, where)
    if isinstance(value, int | float) and abs(value) <= 1e15:
        return value
    raise InputError(f"cannot hold {shown(value)}", where)


def find_lesson(document: Data, name: str, where: str) -> Data:
    """The lesson of that name."""
    lessons: dict[str, Data] = {each["name"]: each for each in document.get("lessons", ())}
    if not lessons:
        raise InputError(f"the scene has no lessons, so none is called {shown(name)}", where)
    return lessons[match(name, lessons, "lesson", where)]


def plays_alike(first: Data, second: Data) -> bool:
    """Whether two scenes differ in nothing but annotations and lessons, so that a fight or a result suits both."""
    keys = (first.keys() | second.keys()).difference(_FOR_READERS)
    return all(first.get(key) is second.get(key) or first.get(key) == second.get(key) for key in keys)


def with_teaching_of(document: Data, source: Data) -> Data:
    """A scene with the annotations and lessons of another."""
    return without(document, *_FOR_READERS) | {key: source[key] for key in _FOR_READERS if key in source}


def _with_steps(document: Data, change: Callable[[Data], Data]) -> Data:
    if not document.get("lessons"):
        return document
    return document | {"lessons": [each | {"steps": list(map(change, each["steps"]))} for each in document["lessons"]]}


def with_lessons_shifted(document: Data, dx: int, dy: int) -> Data:
    """A scene whose lessons have moved with its map."""

    def shift(item: Data) -> Data:
        item = shifted(item, dx, dy)
        if "path" in item:
            item["path"] = [[x + dx, y + dy] for x, y in item["path"]]
        if "ends" in item:
            item["ends"] = [round(each + by, 6) for each, by in zip(item["ends"], (dx, dy, dx, dy), strict=True)]
        return item

    lists = ("annotations", "fighters", "ground", "doors", "events")
    return _with_steps(document, lambda step: step | {key: list(map(shift, step[key])) for key in lists if key in step})


def with_renames_followed(document: Data, before: Data) -> Data:
    """An edited scene whose lessons call its fighters by their new names. A renamed fighter has kept its cell."""
    now, was = ({tuple(each["at"]): each["name"] for each in scene["fighters"]} for scene in (document, before))
    gone, come = set(was.values()) - set(now.values()), set(now.values()) - set(was.values())
    names = {old: now[cell] for cell, old in was.items() if old in gone and now.get(cell) in come}
    if not names:
        return document

    def rename(text: str) -> str:
        owner = next((old for old in names if text == old or text.startswith(f"{old}: ")), None)
        return text if owner is None else names[owner] + text.removeprefix(owner)

    def follow(step: Data) -> Data:
        spared = ("title", "text", "annotations", "overlays", "kind", "overlay", "conditions", "reason")
        overlays = [text.partition(":") for text in step.get("overlays", ())]
        renamed: Data = _each_text(step, rename, spared)
        return renamed | {"overlays": [f"{kind}:{rename(name.strip())}" for kind, _, name in overlays]}

    return _with_steps(document, follow)
