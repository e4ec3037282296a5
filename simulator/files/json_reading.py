"""The one reader of JSON, for saved fights, library files, maps and autosaves."""

from __future__ import annotations

import gc
import json
from pathlib import Path
from typing import Any

from simulator import collector
from simulator.errors import InputError
from simulator.files.reading import TOO_DEEP, naming, read_text, unfenced
from simulator.limits import MAX_NESTING
from simulator.schema import Data

_MAX_VALUES = 10_000_000


def read_json(path: Path, warnings: list[str] | None = None) -> Data:
    """The one object that a JSON file holds. `warnings` is told if the file was not Unicode."""
    with naming(path):
        return parse_json(read_text(path, warnings=warnings))


def parse_json(text: str, if_no_object: str = "expected one object in { }") -> Data:
    """The one object in a JSON text, which may have a code fence round it and raw line breaks in its strings."""
    if not text or text.isspace():
        raise InputError("the file is empty")
    if text.count(",") > _MAX_VALUES:
        raise InputError(f"holds more than the limit of {_MAX_VALUES:,} values")
    try:
        with collector.paused():  # Parsed data has no cycles, and searching it for them would double the time.
            data = json.loads(unfenced(text), strict=False)
    except json.JSONDecodeError as error:
        cause = f"this is not plain JSON, or it is damaged or cut short ({error.msg.removesuffix(' at').lower()})"
        raise InputError(cause, f"line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except ValueError:
        raise InputError("a number has too many digits") from None
    _check_depth(data)
    if not isinstance(data, dict):
        raise InputError(if_no_object)
    return data


def _check_depth(data: object) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        level = gc.get_referents(*level)  # What the lists and objects hold, many times faster than a loop finds it.
    if any(isinstance(each, dict | list) for each in level):
        raise InputError(TOO_DEEP)
