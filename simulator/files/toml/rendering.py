"""Plain data as tidy TOML: rows and segments one a line, small tables inline, picture data last."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from simulator.board.terrain import DOOR_FLAGS
from simulator.fight.house_fields import LIST_KEYS
from simulator.schema import Data, without

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ONE_A_LINE = ("rows", "segments", "plan", "fighters", "variants", "stages")
_FIRST = ("format", "kind", "name", "description", "system", "players", "side", "at", "size", "cell_m", "diagonal")
LISTS = ("groups", "areas", "goals", "annotations", "lessons", "studies")
"""The optional lists that are written as `[[key]]` blocks."""
_WIDTH = 100


def inline(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        pairs = ", ".join([f"{_key(key)} = {inline(each)}" for key, each in value.items()])
        return f"{{ {pairs} }}" if pairs else "{}"
    return f"[{', '.join([inline(each) for each in value])}]"


def value_text(key: str, value: Any) -> str:
    """The value of `key`; a long list has one item a line."""
    if isinstance(value, list) and value and (key in _ONE_A_LINE or len(inline(value)) > _WIDTH):
        return "[\n" + "".join(map(segment_line if key == "segments" else _item_line, value)) + "]"
    return inline(value)


def _item_line(value: Any) -> str:
    return f"  {inline(value)},\n"


def segment_line(segment: Data) -> str:
    """One line of a list of segments."""
    (x1, y1), (x2, y2) = segment["from"], segment["to"]
    state = "".join([f", {key} = {inline(segment[key])}" for key in DOOR_FLAGS if key in segment])
    return f'  {{ kind = "{segment["kind"]}", from = [{x1}, {y1}], to = [{x2}, {y2}]{state} }},\n'


def section(header: str, table: Data) -> str:
    """A header line, if any, and a table's keys under it. A lesson's steps follow it as blocks of their own."""
    if header.strip(" \t[]").lower() == "lessons" and "steps" in table:
        steps = [section(f"[[{header.strip().strip('[ ]')}.steps]]", step) for step in table["steps"]]
        return "\n".join([section(header, without(table, "steps")), *steps])
    keys = sorted(
        table, key=lambda key: _FIRST.index(key) if key in _FIRST else 20 + (key in ("picture", "data", "result"))
    )
    lines = [f"{_key(key)} = {value_text(key, table[key])}\n" for key in keys]
    return "".join([f"{header}\n", *lines] if header else lines)


def scene_text(document: Data) -> str:
    """A clean scene as a new file."""
    parts = [section("", without(document, "rules", "map", "fighters", *LISTS, *LIST_KEYS))]
    if "rules" in document:
        parts.append(section("[rules]", document["rules"]))
    parts += [section(f"[[{key}]]", each) for key in LIST_KEYS for each in document.get(key, ())]
    parts.append(section("[map]", without(document["map"], "picture")))
    parts += [section("[[fighters]]", fighter) for fighter in document["fighters"]]
    parts += [section(f"[[{key}]]", each) for key in LISTS for each in document.get(key, ())]
    if "picture" in document["map"]:
        parts.append(section("[map.picture]", document["map"]["picture"]))
    return "\n".join(parts)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline(key)
