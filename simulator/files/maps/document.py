"""JSON as other tools and people save it, and checked access to its values."""

from __future__ import annotations

import json
import math
from typing import Any, Final

from simulator.errors import InputError
from simulator.files.json_reading import parse_json
from simulator.files.reading import decode, unfenced
from simulator.limits import MAX_SEGMENTS

# Room for a cropped export, which holds far more walls than lie on the map. Counted before parsing.
MAX_VALUES: Final = 12 * MAX_SEGMENTS
MAX_COORDINATE: Final = 1_000_000

NOT_A_MAP: Final = (
    "this is not a Universal VTT map, a Foundry scene, a One Page Dungeon file, or a PNG, JPEG or WebP picture"
)
_TRUTHS: Final = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def parse(data: bytes, warnings: list[str]) -> dict[str, Any]:
    """The file's JSON object, with its keys in lower case."""
    if data.count(b",") > MAX_VALUES:
        raise InputError(f"the file holds over {MAX_VALUES:,} values; a map's limit is {MAX_SEGMENTS:,} segments")
    try:
        text = unfenced(decode(data, warnings).strip())
    except InputError as error:
        raise (error if b"{" in data[:16] else InputError(NOT_A_MAP)) from None
    if not text.lstrip().startswith(("{", "[", "//", "/*")):
        raise InputError(NOT_A_MAP if text else "the file is empty")
    return _folded(parse_json(text, if_no_object=NOT_A_MAP))


def table(value: object, field: str) -> dict[str, Any]:
    """An object, with its keys in lower case."""
    if not isinstance(value, dict):
        raise _wrong(value, "an object in { }", field)
    return _folded(value)


def items(value: object, field: str) -> list[Any]:
    """A list, which may be left out."""
    if value is None:
        return []
    if not isinstance(value, list):
        raise _wrong(value, "a list in [ ]", field)
    return value


def number(value: object, field: str) -> float:
    """A finite number of moderate size, which may be written as text."""
    if isinstance(value, str):
        try:
            value = float(value.replace("−", "-").replace(",", "."))
        except ValueError:
            raise _wrong(value, "a number", field) from None
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise _wrong(value, "a number", field)
    if not -MAX_COORDINATE <= value <= MAX_COORDINATE:
        raise _wrong(value, f"a number between −{MAX_COORDINATE:,} and {MAX_COORDINATE:,}", field)
    return float(value)


def whole(value: object, field: str) -> int:
    amount = number(value, field)
    if not math.isclose(amount, round(amount), abs_tol=1e-4):
        raise _wrong(value, "a whole number", field)
    return round(amount)


def truth(value: object, field: str, default: bool) -> bool:
    if value is None:
        return default
    answer = _TRUTHS.get(str(value).strip().lower())
    if answer is None:
        raise _wrong(value, "true or false", field)
    return answer


def point(value: object, field: str) -> tuple[float, float]:
    """A point written {"x": 1, "y": 2} or [1, 2]."""
    if isinstance(value, list) and len(value) == 2:
        return number(value[0], f"{field}[0]"), number(value[1], f"{field}[1]")
    if not isinstance(value, dict):
        raise _wrong(value, "a point with x and y", field)
    entries = value if "x" in value and "y" in value else _folded(value)
    return number(entries.get("x"), f"{field}.x"), number(entries.get("y"), f"{field}.y")


def _wrong(value: object, wanted: str, field: str) -> InputError:
    if value is None:
        return InputError(f"missing; expected {wanted}", field)
    found = "a list" if isinstance(value, list) else "an object" if isinstance(value, dict) else json.dumps(value)[:40]
    return InputError(f"expected {wanted}, found {found}", field)


def _folded(entries: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in entries.items()}
