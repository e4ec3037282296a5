"""Find the table in a CSV file or a workbook, however a spreadsheet saved it."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import attrs

from simulator.errors import InputError
from simulator.files.reading import WORKBOOK_MARKS, decode, read_file, unfenced, unix_lines
from simulator.files.writing import unguarded
from simulator.validation import match

MAX_ROWS = 10_000
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_HEADER_ROWS = 50
_MAX_COLUMNS = 16_384
_MAX_LINE = 4_000_000
_MAX_CELLS = 1_000_000
"""Empty ones included."""

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""
Score = Callable[[list[str]], int]
"""How much a row looks like a header."""


@attrs.frozen
class Table:
    """A header, and the rows below it that are not empty."""

    header: list[str]
    rows: list[Row]
    warnings: tuple[str, ...] = ()
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    """The sheets of a workbook that hold anything, of which this is `sheet`."""

    def cells(self, place: int) -> list[str]:
        """One column's cells."""
        return [cells[place] if place < len(cells) else "" for _, cells in self.rows]


def read_table(path: Path, score: Score, sheet: str | None = None) -> Table:
    """The table under the header that `score` rates highest, which also settles the separator or the sheet."""
    data, warnings = read_file(path), list[str]()
    if data.startswith(WORKBOOK_MARKS):
        return _in_workbook(data, score, sheet)
    if sheet is not None:
        raise InputError("is not a workbook, so it has no sheets")
    text = unfenced(unix_lines(decode(data, warnings)))
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() + 1 :]
    headers = {each: _header(_rows(text[:200_000], each, strict=False), score) for each in separators}
    separator = max(headers, key=lambda each: headers[each][0])
    return attrs.evolve(_below(headers[separator][1], _rows(text, separator, strict=True)), warnings=tuple(warnings))


def _in_workbook(data: bytes, score: Score, wanted: str | None) -> Table:
    from simulator.files.workbooks import read_sheets

    sheets = {
        name: [(number, [unguarded(cell) for cell in cells]) for number, cells in enumerate(rows, 1) if any(cells)]
        for name, rows in read_sheets(data)
    }
    headers = {name: _header(rows, score) for name, rows in sheets.items() if rows}
    if not headers:
        raise InputError("the file is empty")
    name = max(headers, key=lambda each: headers[each][0]) if wanted is None else match(wanted, headers, "sheet", "")
    others = ", ".join(f'"{each}"' for each in headers if each != name)
    warnings = (f'Only the sheet "{name}" was read, and not {others}.',) if others and wanted is None else ()
    return attrs.evolve(_below(headers[name][1], sheets[name]), warnings=warnings, sheet=name, sheets=tuple(headers))


def _header(rows: Iterable[Row], score: Score) -> tuple[int, Row]:
    scored = [(score(row[1]), row) for row in islice(rows, _HEADER_ROWS)]
    return max(scored, key=lambda pair: pair[0], default=(0, (0, [])))


def _below(top: Row, rows: Iterable[Row]) -> Table:
    start, header = top
    if not header:
        raise InputError("the file is empty")
    below = list(islice((row for row in rows if row[0] > start and row[1] != header), MAX_ROWS + 1))
    if len(below) > MAX_ROWS:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows")
    return Table(header, below)


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_LINE))
    at = number = count = 0

    def lines() -> Iterator[str]:
        nonlocal at
        while at < len(text):
            start, at = at, text.find("\n", at, at + _MAX_LINE) + 1 or len(text)
            if at - start > _MAX_LINE:
                raise csv.Error
            yield text[start:at]
        at += 1

    try:
        for number, cells in enumerate(csv.reader(lines(), delimiter=separator, skipinitialspace=True), 1):
            if strict and at > len(text):
                raise InputError("a quotation mark is never closed", f"row {number}")
            if (count := count + max(1, len(cells))) > _MAX_CELLS:
                raise InputError("holds far more cells than a roster within the limits can")
            if any(cells) and any(row := [unguarded(cell.strip()) for cell in cells[:_MAX_COLUMNS]]):
                yield number, row
    except csv.Error:
        raise InputError(f"is longer than {_MAX_LINE:,} characters", f"row {number + 1}") from None
