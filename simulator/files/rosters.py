"""Fighters from a spreadsheet, and back. The columns are in docs/files.md."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from simulator.cleaning import fold, shown
from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.columns import PLAN, Column, Columns
from simulator.files.documents import clean_fighter
from simulator.files.reading import naming, read_text
from simulator.files.spreadsheets import read_table
from simulator.files.toml.parsing import parse
from simulator.files.toml.rendering import inline
from simulator.files.writing import csv_text, write_atomically
from simulator.limits import MAX_FIGHTERS
from simulator.schema import Data, Field, Kind, complete

_BLANKS = ("-", "–", "—", "n/a")
_SUMS = ("total", "totals", "sum", "average", "mean")
_SINGLE = (Kind.INT, Kind.NUMBER, Kind.BOOL, Kind.TEXT, Kind.CHOICE, Kind.DICE)
_PAIR = re.compile(r"\s*([^\d:=]*[^\d\s:=+−-])\s*[:=]?\s*([-+−]?\d+)\s*")


def read_roster(path: Path | str, system: System, warnings: list[str] | None = None) -> list[Data]:
    """The fighters in a CSV file, as clean data with or without a side and a position.

    Columns and rows that are left out are told to `warnings`.
    """
    warnings = [] if warnings is None else warnings
    columns = Columns(system)
    with naming(path):
        text = read_text(Path(path), warnings=warnings)
        if not text or text.isspace():
            raise InputError("the file is empty")
        table = read_table(text, columns.score)
        if table is None:
            raise InputError('no header row was found; one column must be headed "name"')
        (_, header), below = table
        rows = []
        for number, cells in below:
            if cells != header:
                rows.append((number, cells))
            if len(rows) > MAX_FIGHTERS:
                raise InputError(f"more than the limit of {MAX_FIGHTERS} fighters")
        known = _known_columns(columns, header, warnings)
        width = max(place for place, heading in enumerate(header) if heading) + 1
        fighters = []
        for number, cells in rows:
            if len(cells) > len(header) and any(cells[width:]):
                cause = "has more cells than the header; put quotes around a cell that holds the separator"
                raise InputError(cause, f"row {number}")
            filled = [(column, cells[place]) for place, column in known.items() if place < len(cells) and cells[place]]
            if _is_fighter(filled, first=number == rows[0][0], last=number == rows[-1][0]):
                fighters.append(_fighter(system, filled, number))
            else:
                warnings.append(f"Row {number} names no fighter, and was left out.")
        if not fighters:
            raise InputError("there are no fighters below the header")
    return fighters


def _is_fighter(cells: list[tuple[Column, str]], first: bool, last: bool) -> bool:
    """Not so an empty row, a row of units under the header, or a closing row of sums."""
    by_path = {column.path: cell for column, cell in cells}
    name = by_path.get(("name",), "")
    if first and not name and all(cell.strip("()[]") in (column.field.unit, *_BLANKS) for column, cell in cells):
        return False
    return bool(cells) and not (last and not first and fold(name).rstrip(":") in _SUMS and ("side",) not in by_path)


def _known_columns(columns: Columns, header: list[str], warnings: list[str]) -> dict[int, Column]:
    known: dict[int, Column] = {}
    for place, heading in enumerate(header):
        where = f"column {shown(heading)}"
        try:
            column = columns.find(heading) if heading else None
        except InputError as error:
            raise InputError(error.cause, where) from None
        if column is not None:
            if any(each.path == column.path for each in known.values()):
                raise InputError(f"is a second column for {'.'.join(column.path)}", where)
            known[place] = column
        elif heading and place < 200:
            if close := difflib.get_close_matches(fold(heading[:80]), columns.headings(), 1, 0.8):
                raise InputError(f'unknown heading; did you mean "{close[0]}"?', where)
            warnings.append(f"The {where} is not on this system's sheet, and was left out.")
    return known


def _fighter(system: System, cells: list[tuple[Column, str]], number: int) -> Data:
    data: Data = {}
    try:
        for column, cell in sorted(cells, key=lambda pair: len(pair[0].path)):
            if column.field.kind is not Kind.TEXT and cell.lower() in _BLANKS:
                continue
            key, value = column.path[0], _value(column, cell)
            if len(column.path) > 1:
                whole = data.get(key, {})
                if not isinstance(whole, dict):
                    whole = {"name": whole} if key != "at" else {}
                value = {**whole, column.path[1]: value}
            data[key] = value
        if isinstance(at := data.get("at"), dict):
            data["at"] = [at[axis] for axis in "xy" if axis in at]
        fighter = clean_fighter(system, data, "", placed=False)
        system.check_sheet(complete(system.sheet, fighter))
    except InputError as error:
        who = f" ({shown(data['name'])})" if data.get("name") else ""
        raise InputError(error.cause, f"row {number}{who}, {error.field}".removesuffix(", ")) from None
    return fighter


def _value(column: Column, cell: str) -> Any:
    field, where = column.field, ".".join(column.path)
    if field.kind in _SINGLE and field is not PLAN:
        return cell
    if cell.startswith(("{", "[")):
        try:
            return parse(f"value = {cell}")["value"]
        except InputError as error:
            raise InputError(error.cause.replace("value = ", ""), where) from None
    if field.kind in (Kind.SCORES, Kind.TABLE):
        pairs = [_PAIR.fullmatch(part) for part in re.split(r"[,;|\n]", cell[:2000]) if part.strip()]
        if not all(pairs):
            raise InputError(f"expected names with numbers, such as swords 12; evade 10, found {shown(cell)}", where)
        return {pair[1]: pair[2] for pair in pairs if pair}
    return cell


def write_roster(fighters: Sequence[Data], system: System, path: Path | str) -> None:
    """Write clean fighters as CSV that `read_roster` reads back to the same fighters."""
    columns = Columns(system)
    rows = [_cells(columns.fields, fighter) for fighter in fighters]
    paths: list[tuple[str, ...]] = []
    for field in columns.fields:
        used = dict.fromkeys(each for row in rows for each in row if each[0] == field.key)
        if field.kind is Kind.TABLE:
            used = dict.fromkeys((field.key, part.key) for part in field.fields) | used
        # Even unused keys have a column, so that the file serves as a form to fill in.
        paths += used or ([] if field.key in ("picture", "at") else [(field.key,)])
    table: list[Sequence[object]] = [[columns.heading(each) for each in paths]]
    table += [[row.get(each) for each in paths] for row in rows]
    write_atomically(Path(path), csv_text(table).encode("utf-8-sig"))


def _cells(fields: tuple[Field, ...], fighter: Data) -> dict[tuple[str, ...], object]:
    cells: dict[tuple[str, ...], object] = {}
    for field in fields:
        value = fighter.get(field.key)
        if field.key == "at" and value:
            cells["at", "x"], cells["at", "y"] = value
        elif field.kind in (Kind.TABLE, Kind.SCORES) and value:
            cells |= {(field.key, key): _cell(each) for key, each in value.items()}
        elif value is not None:
            cells[field.key,] = _cell(value)
    return cells


def _cell(value: Any) -> object:
    if isinstance(value, list) and value and all(isinstance(each, str) for each in value):
        text = "; ".join(value)
        if not re.search(r"^[\[{–—-]|[,;|\n]", "".join(value)):
            return text
    return inline(value) if isinstance(value, bool | list | dict) else value
