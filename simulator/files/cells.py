"""What one cell of a roster means, written as stat blocks and spreadsheets write it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from simulator import dice
from simulator.errors import InputError
from simulator.files.columns import PICTURE, PLAN, Column, Columns, squashed, wording
from simulator.files.spreadsheets import Table
from simulator.files.toml.parsing import parse
from simulator.schema import Catalogue, Field, Kind
from simulator.validation import fold, shown

_MISSING = ("NA", "N/A", "n/a", "#N/A")
_BLANKS = ("-", "--", "–", "—", "−", "?", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "nil")
_SINGLE = (Kind.INT, Kind.NUMBER, Kind.BOOL, Kind.TEXT, Kind.CHOICE, Kind.DICE)
_PAIR = re.compile(r"\s*([^\d:=(]*[^\d\s:=(+−-])\s*[:=(]?\s*([-+−]?\d+)\)?\s*")
_NOTED = re.compile(r"([^()\[\]]+?)\s*[(\[]([^()\[\]]*)[)\]]")
_FIGURE = re.compile(r"\d+")
_DICE = re.compile(r"\d*d\d+(\s*[-+−–]\s*(\d*d)?\d+)*", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?[- ][A-Za-z]{3}|[A-Za-z]{3}[- ]\d\d?")
_SEPARATOR = re.compile(r"[,;|\n]")
_SUMS = ("total", "totals", "sum", "average", "mean")
_SHORT = 200
"""Longer cells are not searched for notes and other spellings."""


class UnclearDice(InputError):
    """Dice that can be read in two ways. They are never guessed at, nor passed over."""


def is_blank(column: Column, cell: str) -> bool:
    """Whether a cell leaves the default. A fighter may be called "Nan" or "-"."""
    if column.field.kind is Kind.TEXT and column.field not in (PLAN, PICTURE):
        return not cell or (column.key != "name" and cell in _MISSING)
    return not cell or cell.lower() in _BLANKS


def names_nothing(table: Table, number: int, cells: list[tuple[Column, str]]) -> bool:
    """Whether the row with these filled cells is empty, gives units under the header, or closes the table with sums."""
    by_key = {column.key: cell for column, cell in cells}
    first, last = number == table.rows[0][0], number == table.rows[-1][0]
    units = first and "name" not in by_key and all(cell.strip("()[]") == each.field.unit for each, cell in cells)
    sums = last and not first and fold(by_key.get("name", "")).rstrip(":") in _SUMS and "side" not in by_key
    return not cells or units or sums


def read_cell(columns: Columns, column: Column, cell: str) -> Any:
    """A cell as data that is still to be cleaned."""
    try:
        value = _value(columns, column, cell)
        for text in _dice_in(column.field, value):
            if question := dice.ambiguity(text):
                raise UnclearDice(question)
    except InputError as error:
        raise type(error)(error.cause, column.key) from None
    return value


def _value(columns: Columns, column: Column, cell: str) -> Any:
    field = column.field
    if (field.kind not in _SINGLE or field is PLAN) and cell.startswith(("{", "[")):
        try:
            return parse(f"value = {cell}")["value"]
        except InputError as error:
            raise InputError(error.cause.replace("value = ", "")) from None
    if field.kind in (Kind.SCORES, Kind.TABLE):
        pairs = [_PAIR.fullmatch(part[:_SHORT]) for part in _SEPARATOR.split(cell[:2000]) if part.strip()]
        if not all(pairs):
            raise InputError(f"expected names with numbers, such as swords 12; evade 10, found {shown(cell)}")
        return {pair[1]: pair[2] for pair in pairs if pair}
    if len(cell) > _SHORT:
        return cell
    if field.catalogue is not None:
        if field.kind is Kind.ENTRY:
            return _entry(field.catalogue, cell)
        return [_entry(field.catalogue, part.strip()) for part in _SEPARATOR.split(cell) if part.strip()]
    if field.kind in (Kind.INT, Kind.NUMBER):
        return _number(column, cell, columns.words(column))
    return _dice(cell) if field.kind is Kind.DICE else cell


def _number(column: Column, cell: str, words: dict[str, str]) -> str:
    """The figure of `15 (+2)`, `18 (4d8)`, `4d8 (18)`, `18/18`, `18 hp` or `Large`."""
    if noted := _NOTED.fullmatch(cell):
        first, note = noted[1], noted[2].strip()
        modifier = str((int(first) - 10) // 2) if _FIGURE.fullmatch(first) else ""  # A spreadsheet may drop its sign.
        if not _FIGURE.fullmatch(note) or note in (first, modifier):
            cell = first
        elif _DICE.fullmatch(first) or not _FIGURE.search(first):
            cell = note
        else:
            raise InputError(f"{shown(cell)} is ambiguous; write {first} or {note}")
    # "Medium or Small" and "18/18" name one number twice.
    meanings = {words.get(squashed(part), part.strip()) for part in re.split(r"/| or ", fold(cell))}
    if len(meanings) == 1 and _FIGURE.fullmatch(meaning := meanings.pop()) and cell[0] not in "-_":
        return meaning
    first, *rest = cell.replace("×", "x").split()
    if column.key == "size" and squashed(first) in words and not {"or", "to", "/", "-"} & set(rest):
        return words[squashed(first)]  # As in "Large giant".
    return re.sub(rf"(?<=\d)\s*{re.escape(column.path[-1])}$", "", cell, flags=re.IGNORECASE)


def _dice(cell: str) -> str:
    """The dice of `7 (2d6)`, `2d6 (7)` or `2d6 slashing damage`."""
    if _DATE.fullmatch(cell):
        cause = "a spreadsheet makes one of a range such as 2-12. Which dice are meant? Write them as 2d6"
        raise UnclearDice(f"{shown(cell)} is a date; {cause}")
    cell = re.sub(rf"(\s+\(?({'|'.join(wording()['damage_types'])}|damage)\)?)+\.?$", "", cell, flags=re.IGNORECASE)
    if noted := _NOTED.fullmatch(cell):
        first, note = noted[1], noted[2].strip()
        if _DICE.fullmatch(first) and _DICE.search(note):
            raise UnclearDice(f"{shown(cell)} gives two rolls. Which dice are meant? Write one of them")
        if _FIGURE.fullmatch(first) and _DICE.fullmatch(note):
            return note
        if _DICE.fullmatch(first) and _FIGURE.fullmatch(note):
            return first
    return cell


def _entry(catalogue: Catalogue, cell: str) -> Any:
    """A catalogue's name for `Battle Axe`, or that entry with other dice for `Battle Axe (1d12)`."""
    key = next((field.key for field in catalogue.fields if field.kind is Kind.DICE), "")
    if key and (noted := _NOTED.fullmatch(cell)) and re.search(r"\d[-–]\d|d\d", noted[2]):
        return changed_entry(catalogue, {"name": noted[1], key: _dice(noted[2].strip())})
    return listed_name(catalogue, cell) or cell


def listed_name(catalogue: Catalogue, written: str) -> str | None:
    """A catalogue's own name for `Battle Axe` or `Sword, short`; None if it has no such entry."""
    if written.casefold() in catalogue.load():
        return written.casefold()
    noun, _, adjective = written.partition(",")  # As in "Sword, short".
    wanted = squashed(adjective + noun).removesuffix("s")
    return next((name for name in catalogue.load() if squashed(name).removesuffix("s") == wanted), None)


def changed_entry(catalogue: Catalogue, parts: dict[str, Any]) -> dict[str, Any]:
    """An entry from separate cells. A broadsword with other dice is still a sword, with a broadsword's reach."""
    name = listed_name(catalogue, str(parts.get("name", "")))
    if name is None:
        return parts
    return {**(catalogue.load()[name] if catalogue.defining_key in parts else {}), **parts, "name": name}


def _dice_in(field: Field, value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _dice_in(field, each)
    elif isinstance(value, dict):
        parts = {fold(part.key): part for part in (field.catalogue or field).fields}
        for key, each in value.items():
            if part := parts.get(fold(key)):
                yield from _dice_in(part, each)
    elif field.kind is Kind.DICE:
        yield str(value)
