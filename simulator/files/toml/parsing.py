"""From TOML as people type it to plain data."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from simulator.errors import InputError
from simulator.files.toml.scanning import Scan
from simulator.schema import Data
from simulator.validation import shown

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_PLAINER = (
    ("Invalid value", "expected a value; text goes in quotes, and a list ends with ]"),
    ("Cannot overwrite", "this key is given twice"),
    ("Duplicate inline", "a key is given twice"),
    ("Cannot declare", "this table is given twice; each fighter needs [[fighters]], with two brackets"),
    ("Unclosed array", "a comma or the closing ] is missing here or on the line before"),
    ("Unclosed inline", "a comma or the closing } is missing"),
    ("Unescaped", "a backslash in text is written \\\\"),
)


def parse(text: str) -> Data:
    """The data in `text`, whose lines end in line feeds."""
    return parse_scan(Scan(text))


def parse_scan(scan: Scan) -> Data:
    """The data in a scanned text. Broken TOML raises an `InputError` that names the line."""
    try:
        data = tomllib.loads(scan.text)
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), scan) from None
    except ValueError:
        raise InputError("a number has too many digits") from None
    result: Data = _restored(data, scan) if scan.held else data
    return result


def _restored(value: Any, scan: Scan) -> Any:
    if isinstance(value, dict):
        return {_key(key, scan): _restored(each, scan) for key, each in value.items()}
    if isinstance(value, list):
        return [_restored(each, scan) for each in value]
    held = scan.behind(value)
    return value if held is None else held.value


def _key(key: str, scan: Scan) -> str:
    return key if scan.behind(key) is None else "..."


def _explained(message: str, scan: Scan) -> InputError:
    found = _PLACE.fullmatch(message)
    cause = found[1] if found else message
    cause = next((plain for start, plain in _PLAINER if cause.startswith(start)), cause[:1].lower() + cause[1:200])
    lines = scan.text.rstrip().split("\n")
    number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
    line = lines[number - 1].split(f"'''{scan.mark}")[0].strip()
    return InputError(f"broken TOML: {cause}" + (f", in {shown(line)}" if line else ""), f"line {number}")
