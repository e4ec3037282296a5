"""Check data against declared fields, and bring the ways people spell it to one form."""

from __future__ import annotations

import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from simulator import dice
from simulator.errors import InputError, suggestion
from simulator.resource_folder import RESOURCES
from simulator.schema import Catalogue, Data, Field, Kind

MAX_TEXT = 2000
MAX_NAME = 100
_NAME_KEYS = ("name", "side", "players")
"""Text under these keys is one line of at most MAX_NAME characters."""
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")
_YES, _NO = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
_NUMBER = re.compile(r"([+-]?(?:\d{1,15}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:[eE][+-]?\d{1,2})?)\s*([^\d\s.,].*)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[ '’]\d{3}")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[,.]\d{3}")
_METRES = ("m", "metre", "metres", "meter", "meters")


def fold(name: object) -> str:
    """A name without the differences that carry no meaning: letter case, spacing, hyphens and underscores."""
    text = unicodedata.normalize("NFKC", str(name)[:MAX_TEXT]).casefold().replace("’", "'").replace("\u200b", "")
    return " ".join(text.replace("_", " ").replace("-", " ").split())


def shown(value: object) -> str:
    """A value as an error message quotes it."""
    if isinstance(value, Mapping | list | tuple):
        return "a table" if isinstance(value, Mapping) else "a list"
    if value is None or (isinstance(value, int) and value.bit_length() > 128):
        return "nothing" if value is None else "a huge number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = _one_line(text if len(text) <= 60 else text[:57] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def _one_line(text: str) -> str:
    return _UNPRINTABLE.sub("?", text.replace("\n", " "))


def join(where: str, key: str) -> str:
    """The path of `key` inside `where`."""
    key = key if key.isprintable() else _one_line(key)
    return f"{where}.{key}" if where else key


@contextmanager
def inside(where: str) -> Iterator[None]:
    """Put `where` before the field of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, join(where, error.field) if error.field else where) from None


def match(word: object, names: Iterable[str], noun: str, where: str, aliases: Iterable[tuple[str, str]] = ()) -> str:
    """The one of `names` that `word` spells."""
    names = list(names)
    if word in names:
        return str(word)
    found = ({fold(spelling): name for spelling, name in aliases} | {fold(name): name for name in names}).get(
        fold(word)
    )
    if found is None:
        raise InputError(f"unknown {noun} {shown(word)}{suggestion(str(word)[:80], names)}", where)
    return found


def keyed(data: object, keys: Iterable[str], where: str, aliases: Iterable[tuple[str, str]] = ()) -> Data:
    """A table with its keys spelled as in `keys`."""
    if not isinstance(data, Mapping):
        raise InputError(f"expected a table, found {shown(data)}", where)
    keys = list(keys)
    result: Data = {}
    for written, value in data.items():
        key = written if written in keys else match(written, keys, "key", join(where, str(written)[:60]), aliases)
        if key in result:
            raise InputError("given twice, in different spellings", join(where, key))
        result[key] = value
    return result


def clean(fields: tuple[Field, ...], data: object, where: str = "", aliases: Iterable[tuple[str, str]] = ()) -> Data:
    """`data` in its one spelling. Keys that it leaves out stay out; `schema.complete` fills them in."""
    by_key = {field.key: field for field in fields}
    given = keyed(data, by_key, where, aliases)
    cleaned = {key: clean_value(by_key[key], value, join(where, key)) for key, value in given.items()}
    for field in fields:
        if field.required and cleaned.get(field.key) in (None, ""):
            raise InputError(f"missing; it needs {field.kind.value}", join(where, field.key))
    return {key: value for key, value in cleaned.items() if value is not None}


def clean_value(field: Field, value: Any, where: str) -> Any:
    """One value in its one spelling; None for an empty hand."""
    return None if value is None else _CLEANERS[field.kind](field, value, where)


def _wrong(field: Field, value: object, where: str) -> InputError:
    return InputError(f"expected {field.kind.value}, found {shown(value)}", where)


def _number(field: Field, value: Any, where: str) -> int | float:
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value[:200]).replace("−", "-").replace("–", "-").strip()
        found = _NUMBER.fullmatch(text[:-4] + text[-3:] if _GROUPED.fullmatch(text) else text)
        if not found:
            raise InputError(f"expected a number, found {shown(value)}", where)
        digits, unit = found.groups()
        if unit and unit.casefold().rstrip(".") not in (_METRES if field.unit == "m" else (field.unit.casefold(),)):
            wanted = "metres" if field.unit == "m" else "a plain number"
            raise InputError(f"expected {wanted}, found {shown(value)}", where)
        if _THOUSANDS.fullmatch(digits) and ("," in digits or field.kind is not Kind.NUMBER):
            thousands, decimal = digits[:-4] + digits[-3:], float(digits.replace(",", "."))
            if field.kind is Kind.NUMBER or decimal.is_integer():
                raise InputError(f"{shown(value)} is ambiguous; write {thousands} or {decimal:g}", where)
            digits = thousands  # The other reading is not a whole number.
        value = float(digits.replace(",", "."))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"expected a number, found {shown(value)}", where)
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"expected a number, found {value}", where)
    number = int(value) if value == int(value) else value
    if not field.low <= number <= field.high:
        raise InputError(f"{shown(number)} is out of range; it must be from {field.low:g} to {field.high:g}", where)
    return number


def _int(field: Field, value: Any, where: str) -> int:
    number = _number(field, value, where)
    if not isinstance(number, int):
        raise InputError(f"expected a whole number, found {shown(value)}", where)
    return number


def _bool(field: Field, value: Any, where: str) -> bool:
    word = str(int(value)) if value in (0, 1) else value.strip().casefold() if isinstance(value, str) else ""
    if word not in _YES + _NO:
        raise _wrong(field, value, where)
    return word in _YES


def _text(field: Field, value: Any, where: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"expected text, found {shown(value)}", where)
    most = MAX_NAME if field.key in _NAME_KEYS else MAX_TEXT
    text = value if isinstance(value, str) else shown(value)
    if len(text) <= 4 * MAX_TEXT:
        text = " ".join(text.split()) if most == MAX_NAME else "\n".join(text.splitlines())
        text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).strip()
    if len(text) > most:
        raise InputError(f"longer than {most:,} characters", where)
    return text


def _choice(field: Field, value: Any, where: str) -> str:
    text = _text(field, value, where)
    try:
        return match(text, field.choices, "value", where, field.aliases)
    except InputError:
        if field.open and text:
            return fold(text)
        raise


def _dice(field: Field, value: Any, where: str) -> int | str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    try:
        text = _text(field, value, where)
        parsed = dice.parse(text)
    except InputError as error:
        raise InputError(error.cause, where) from None
    if parsed.too_wide:
        raise InputError(f"{shown(value)} has too many outcomes for exact odds; use fewer or smaller dice", where)
    if isinstance(value, int):
        return value
    if dice.ambiguity(text):
        return text  # Tidied, 2-12 would become -10, and what was meant would be lost.
    return int(parsed.text) if parsed.text.isdecimal() else parsed.text


def doubtful_dice(fields: tuple[Field, ...], data: Mapping[str, Any], where: str = "") -> Iterator[tuple[str, str]]:
    """The path and the question of each dice value in clean data that was probably meant otherwise."""
    for field in fields:
        value = data.get(field.key)
        if field.kind is Kind.DICE:
            if value is not None and (question := dice.ambiguity(str(value))):
                yield join(where, field.key), question
        elif value and (inner := field.catalogue.fields if field.catalogue else field.fields):
            for n, table in enumerate(value if isinstance(value, list) else [value], 1):
                if isinstance(table, Mapping):
                    place = f"[{n}]" if isinstance(value, list) else ""
                    yield from doubtful_dice(inner, table, join(where, field.key) + place)


def _items(field: Field, value: Any, where: str) -> list[Any]:
    if isinstance(value, str) and field.kind is not Kind.TABLES:
        value = [part.strip() for part in re.split(r"[,;|\n]", _text(field, value, where)) if part.strip()]
    if not isinstance(value, list | tuple):
        raise _wrong(field, value, where)
    if field.kind is Kind.INTS and field.length and len(value) != field.length:
        raise InputError(f"needs {field.length} numbers, found {len(value)}", where)
    if None in value:
        raise InputError("holds an empty item", where)
    if len(value) > (field.length or 200):
        raise InputError(f"holds {len(value)} items; the most is {field.length or 200}", where)
    return list(value)


def _list_of(one: Callable[[Field, Any, str], Any]) -> Callable[[Field, Any, str], list[Any]]:
    def each(field: Field, value: Any, where: str) -> list[Any]:
        cleaned = [one(field, item, f"{where}[{n}]") for n, item in enumerate(_items(field, value, where), 1)]
        return [item for item in cleaned if item is not None]

    return each


def _rectangle(field: Field, value: Any, where: str) -> list[int]:
    if not isinstance(value, list | tuple) or len(value) != 4:
        raise InputError("expected a rectangle, [left, top, right, bottom], as in [[4, 2, 5, 3]]", where)
    left, top, right, bottom = (_int(field, each, where) for each in value)
    if left > right or top > bottom:
        raise InputError(f"{[left, top, right, bottom]} is inside out; write [left, top, right, bottom]", where)
    return [left, top, right, bottom]


def _scores(field: Field, value: Any, where: str) -> Data:
    if not isinstance(value, Mapping):
        raise _wrong(field, value, where)
    if len(value) > 200:
        raise InputError(f"holds {len(value):,} names; the most is 200", where)
    scores: Data = {}
    for written, score in value.items():
        name = _choice(field, written, join(where, str(written)[:60]))
        if name in scores:
            raise InputError("given twice, in different spellings", join(where, name))
        scores[name] = _int(field, score, join(where, name))
    return scores


def _table(field: Field, value: Any, where: str) -> Data:
    return clean(field.fields, value, where, field.aliases)


def _entry(field: Field, value: Any, where: str) -> str | Data | None:
    catalogue = field.catalogue
    assert catalogue is not None
    if isinstance(value, str):
        return match(value, catalogue.load(), catalogue.noun, where) if fold(value) not in ("", "none") else None
    if not isinstance(value, Mapping):
        raise _wrong(field, value, where)
    table = clean(catalogue.fields, value, where)
    name = str(table.get("name", ""))
    if catalogue.defining_key and catalogue.defining_key not in table and name.casefold() not in catalogue.load():
        hint = suggestion(name, catalogue.load()) if name else ""
        cause = f"missing, and {shown(name)} is not a {catalogue.noun} in the catalogue{hint}" if name else "missing"
        raise InputError(cause, join(where, catalogue.defining_key))
    return table


_CLEANERS: dict[Kind, Callable[[Field, Any, str], Any]] = {
    Kind.INT: _int,
    Kind.NUMBER: _number,
    Kind.BOOL: _bool,
    Kind.TEXT: _text,
    Kind.CHOICE: _choice,
    Kind.DICE: _dice,
    Kind.NAMES: _list_of(_choice),
    Kind.INTS: _list_of(_int),
    Kind.TEXTS: _list_of(_text),
    Kind.RECTANGLES: _list_of(_rectangle),
    Kind.SCORES: _scores,
    Kind.TABLE: _table,
    Kind.TABLES: _list_of(_table),
    Kind.ENTRY: _entry,
    Kind.ENTRIES: _list_of(_entry),
}


def shipped_catalogue(system: str, key: str, noun: str, fields: tuple[Field, ...], defining_key: str) -> Catalogue:
    """The catalogue in `resources/systems/<system>/<key>.toml`, a list of `[[<key>]]` tables, read on first use."""

    @cache
    def load() -> Mapping[str, Data]:
        text = RESOURCES.joinpath("systems", system, f"{key}.toml").read_text(encoding="utf-8")
        return {entry["name"].casefold(): clean(fields, entry, key) for entry in tomllib.loads(text)[key]}

    return Catalogue(key, noun, fields, load, defining_key)
