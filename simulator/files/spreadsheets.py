"""Find the table in a CSV file, however a spreadsheet saved it."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice

from simulator.errors import InputError
from simulator.files.reading import unfenced, unix_lines
from simulator.files.writing import unguarded

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_HEADER_ROWS = 50
_MAX_COLUMNS = 16_384
_MAX_LINE = 4_000_000
_MAX_CELLS = 1_000_000
"""Empty ones included."""

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""


def read_table(text: str, score: Callable[[list[str]], int]) -> tuple[Row, Iterator[Row]] | None:
    """The header row and the rows below it that are not empty; None if there is no header.

    The header and the separator are those that `score` rates highest, and above 0.
    """
    text = unfenced(unix_lines(text))
    separators = _SEPARATORS
    if declared := _DECLARED.match(text):
        separators, text = declared[1], text[declared.end() + 1 :]
    best, found = 0, None
    for separator in separators:
        for number, cells in islice(_rows(text[:200_000], separator, strict=False), _HEADER_ROWS):
            if (points := score(cells)) > best:
                best, found = points, (separator, number, cells)
    if found is None:
        return None
    separator, start, header = found
    return (start, header), (row for row in _rows(text, separator, strict=True) if row[0] > start)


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
