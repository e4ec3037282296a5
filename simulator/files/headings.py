"""Decide what each column of a roster is, from its heading and its cells."""

from __future__ import annotations

from statistics import median
from typing import Any

import attrs

from simulator.errors import InputError
from simulator.files.cells import UnclearDice, is_blank, read_cell
from simulator.files.columns import PICTURE, PLAN, Column, Columns, squashed, wording
from simulator.files.spreadsheets import Table
from simulator.schema import Kind
from simulator.validation import clean_value, shown

UNKNOWN = "is not on this system's sheet"
_EVERYDAY = ("at", "plan", "picture")
"""People also use these headings for a rank, for notes and for links."""
_SAMPLE = 60
_SUGGESTIONS = 200
_BONUS = 8
"""A signed figure below this, where a score is expected, is a modifier."""


@attrs.frozen
class Guess:
    """What a column is taken for; with no `column`, it is left out."""

    column: Column | None
    remark: str = ""
    """Why it is left out, or why it is doubtful. It goes on from "The column ..."."""
    ambiguous: bool = False
    """Only the user can say what it is."""


def is_foreign(header: list[str]) -> bool:
    """Whether a sheet was made for a d20 game, in which a heading that is known here may mean something else."""
    return len({squashed(each) for each in wording()["foreign"]} & {squashed(each) for each in header}) > 1


def guess_columns(columns: Columns, table: Table) -> dict[int, Guess]:
    """A guess for each column that has a heading, by its place."""
    headed = {place: heading for place, heading in enumerate(table.header) if heading}
    sure = {place: columns.sure(heading) for place, heading in headed.items()}
    meant = {place: sure[place] or columns.likely(heading) for place, heading in headed.items()}
    named = {found[0].path for found in meant.values() if len(found) == 1}
    foreign = is_foreign(table.header)
    guesses: dict[int, Guess] = {}
    taken: dict[Column, int] = {}
    for place in sorted(headed, key=lambda place: not sure[place]):
        if not (found := meant[place]):
            near = columns.nearest(headed[place]) if place < _SUGGESTIONS else None
            guesses[place] = Guess(None, UNKNOWN + (f' (did you mean "{columns.heading(near.path)}"?)' if near else ""))
            continue
        if len(found) > 1:  # "Damage" beside a single weapon is that weapon's.
            found = [each for each in found if any(path[0] == each.path[0] for path in named)] or found
            found = found[:1] if not sure[place] and not any(each.path[:1] in named for each in found) else found
        column, cells = found[0], table.cells(place)
        filled = [cell for cell in cells if not is_blank(column, cell)]
        owner = columns.all[column.path[0]].field.catalogue
        custom = owner is not None and any(
            each.path == (column.path[0], owner.defining_key) for others in meant.values() for each in others
        )
        # A sure heading that is spelled as a path is the user's own word, even on another game's sheet.
        wary = not sure[place] or (foreign and "." not in headed[place].rstrip("."))
        wary |= column.key in _EVERYDAY
        remark = _misfit(columns, column, filled, foreign, custom) if wary else ""
        doubt = _other_scale(columns, column, filled)
        if owner and not sure[place] and len(column.path) > 1 and not custom and column.path[:1] not in named:
            remark = f"describes a {owner.noun}, but no column names one"
        if remark or (doubt and wary):
            guesses[place] = Guess(None, remark or doubt)
        elif len(found) > 1:
            either = " or ".join(each.key for each in found)
            guesses[place] = Guess(None, f"is ambiguous; write {either}", bool(filled))
        elif (first := taken.setdefault(column, place)) == place:
            guesses[place] = Guess(column, doubt)
        elif not any(table.cells(first)) and filled:
            guesses[first], guesses[place], taken[column] = Guess(None, "is empty"), Guess(column, doubt), place
        else:
            rivals = bool(sure[place]) == bool(sure[first]) and bool(filled) and cells != table.cells(first)
            guesses[place] = Guess(None, f"is a second column for {column.key}, beside {shown(headed[first])}", rivals)
    return dict(sorted(guesses.items()))


def _sample(cells: list[str]) -> list[str]:
    return cells[:: len(cells) // _SAMPLE + 1]


def _read(columns: Columns, column: Column, cell: str) -> Any:
    return clean_value(column.field, read_cell(columns, column, cell), column.key)


def _misfit(columns: Columns, column: Column, cells: list[str], foreign: bool, custom: bool) -> str:
    """Why most of these cells are not what the column holds; empty if they are."""
    field = column.field

    def fits(cell: str) -> bool:
        if field in (PLAN, PICTURE):
            return cell.lower().startswith(("[", "default", "basic", "expert")) or (len(cell) > 80 and "." not in cell)
        if foreign and field.unit and not cell.rstrip(".").endswith(field.unit):
            return False  # A d20 game measures in feet.
        try:
            value = _read(columns, column, cell)
        except UnclearDice:
            return True
        except InputError:
            # Doubtful dice are asked about, and a weapon with its own dice may have any name.
            return (custom and field.kind is Kind.ENTRY) or (field.kind is Kind.DICE and cell[0].isdigit())
        names = [value] if field.kind is Kind.CHOICE else value
        return not field.open or all(name in field.choices for name in names)

    misfits = [cell for cell in _sample(cells) if not fits(cell)]
    if 2 * len(misfits) > len(_sample(cells)):
        return f"holds cells such as {shown(misfits[0])}, which do not fit {column.label}"
    return ""


def _other_scale(columns: Columns, column: Column, cells: list[str]) -> str:
    """Why these figures look like another game's; empty if they do not."""
    if column.field.kind not in (Kind.INT, Kind.NUMBER):
        return ""
    figures = []
    for cell in _sample(cells):
        try:
            figures.append(float(read_cell(columns, column, cell).replace("−", "-")))
        except (InputError, ValueError):
            continue
    if not figures:
        return ""
    middle, most = median(figures), columns.usual(column)
    if most is not None and middle > most:
        return f"has figures around {middle:g}, while {column.label} is seldom above {most:g} in this system"
    if column.field.low > 0 and middle < _BONUS and 2 * sum(cell[0] in "+-−" for cell in cells) > len(cells):
        return f"holds modifiers such as {shown(cells[0])}, while {column.label} is a whole score in this system"
    return ""
