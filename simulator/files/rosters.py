"""Fighters from a spreadsheet, and back. The columns are in docs/rosters.md."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.cells import UnclearDice, changed_entry, is_blank, names_nothing, read_cell
from simulator.files.columns import Column, Columns
from simulator.files.documents import clean_fighter
from simulator.files.headings import UNKNOWN, Guess, guess_columns, is_foreign
from simulator.files.reading import naming
from simulator.files.spreadsheets import Row, read_table
from simulator.files.toml.rendering import inline
from simulator.files.writing import csv_text, write_export
from simulator.limits import MAX_FIGHTERS
from simulator.schema import Data, Field, Kind, complete
from simulator.validation import shown

_NAMED = 40


def read_roster(path: Path | str, system: System, warnings: list[str] | None = None) -> list[Data]:
    """The fighters in a CSV file or a workbook, as clean data with or without a side and a position.

    Columns and rows that are left out are told to `warnings`.
    """
    roster = Roster(path, system)
    return roster.fighters(roster.table.rows, [] if warnings is None else warnings)


class Roster:
    """A spreadsheet of fighters, with a guess at each column that the user may overrule."""

    def __init__(self, path: Path | str, system: System, sheet: str | None = None) -> None:
        self.path, self.system, self.columns = Path(path), system, Columns(system)
        with naming(path):
            self.table = read_table(self.path, self.columns.score, sheet)
            if not self.table.rows:
                raise InputError("there are no fighters below the header")
        self.guesses = guess_columns(self.columns, self.table)
        self._width = max(self.guesses) + 1

    @property
    def assigned(self) -> dict[int, Column]:
        """The columns that are read, by their place."""
        return {place: guess.column for place, guess in self.guesses.items() if guess.column}

    def assign(self, place: int, column: Column | None) -> None:
        """Read a column as this, in place of any other that was; or with None, leave it out."""
        freed = self.assigned.get(place)
        for other, guess in self.guesses.items():
            rival = self.columns.likely(self.table.header[other]) if guess.ambiguous and other != place else []
            if column is not None and (guess.column == column or rival == [column]):
                self.guesses[other] = Guess(None)
            elif rival == [freed]:
                self.guesses[other], freed = Guess(freed), None
        self.guesses[place] = Guess(column)

    def check_columns(self) -> None:
        """Refuse columns that leave no name, or that only the user can decide on."""
        if not any(column.key == "name" for column in self.assigned.values()):
            raise InputError('no column gives the names; one column must be headed "name"')
        for place, guess in self.guesses.items():
            if guess.ambiguous:
                raise InputError(guess.remark, f"column {shown(self.table.header[place])}")

    def remarks(self) -> list[str]:
        """What the user should know of the file and its columns."""
        told, unknown = list(self.table.warnings), []
        for place, guess in self.guesses.items():
            if guess.remark:
                heading = shown(self.table.header[place])
                if guess.remark == UNKNOWN:
                    unknown.append(heading)
                else:
                    told.append(f"The column {heading} {guess.remark}{'' if guess.column else ', and was left out'}.")
        if len(unknown) > 1:
            listed = ", ".join(unknown[:_NAMED]) + (f" and {len(unknown) - _NAMED} more" * (len(unknown) > _NAMED))
            told.append(f"These columns are not on this system's sheet, and were left out: {listed}.")
        elif unknown:
            told.append(f"The column {unknown[0]} {UNKNOWN}, and was left out.")
        return told

    def fighters(self, rows: Sequence[Row], warnings: list[str]) -> list[Data]:
        """The fighters of these rows. A bad row is refused; but on another game's sheet, only left out."""
        found, refusals, lenient = [], [], is_foreign(self.table.header)
        with naming(self.path):
            self.check_columns()
            warnings += self.remarks()
            for row in rows:
                try:
                    fighter = self.fighter(row)
                except InputError as error:
                    name = next((cell for column, cell in self._filled(row) if column.key == "name"), "")
                    where = f"row {row[0]}{f' ({shown(name)})' if name else ''}, {error.field}".removesuffix(", ")
                    refusals.append(InputError(error.cause, where))
                    if not lenient or isinstance(error, UnclearDice):
                        raise refusals[-1] from None
                    warnings.append(f"Left out {refusals[-1]}")
                    continue
                if fighter is None:
                    warnings.append(f"Row {row[0]} names no fighter, and was left out.")
                else:
                    found.append(fighter)
                if len(found) > MAX_FIGHTERS:
                    raise InputError(f"more than the limit of {MAX_FIGHTERS} fighters; choose some of the rows")
            if not found:
                raise refusals[0] if refusals else InputError("there are no fighters below the header")
        return found

    def fighter(self, row: Row) -> Data | None:
        """One row as clean data; None for a row that is empty, gives units under the header, or closes with sums."""
        if len(row[1]) > len(self.table.header) and any(row[1][self._width :]):
            raise InputError("has more cells than the header; put quotes around a cell that holds the separator")
        cells = self._filled(row)
        if names_nothing(self.table, row[0], cells):
            return None
        fighter = clean_fighter(self.system, self._gathered(cells), "", placed=False)
        self.system.check_sheet(complete(self.system.sheet, fighter))
        return fighter

    def _filled(self, row: Row) -> list[tuple[Column, str]]:
        pairs = ((column, row[1][place]) for place, column in self.assigned.items() if place < len(row[1]))
        return [pair for pair in pairs if not is_blank(*pair)]

    def _gathered(self, cells: list[tuple[Column, str]]) -> Data:
        data: Data = {}
        for column, cell in sorted(cells, key=lambda pair: len(pair[0].path)):
            key, value = column.path[0], read_cell(self.columns, column, cell)
            if len(column.path) > 1:
                whole = data.get(key, {})
                if not isinstance(whole, dict):
                    whole = {"name": whole} if key != "at" else {}
                value = {**whole, column.path[1]: value}
            data[key] = value
        for key in {column.path[0] for column, _ in cells if len(column.path) > 1}:
            if catalogue := self.columns.all[key].field.catalogue:
                data[key] = changed_entry(catalogue, data[key])
        if isinstance(at := data.get("at"), dict):
            data["at"] = [at[axis] for axis in "xy" if axis in at]
        return data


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
    write_export(Path(path), csv_text(table).encode("utf-8-sig"))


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
