"""A table of weapons from a spreadsheet, as a scene's own `[[weapons]]`."""

from __future__ import annotations

from pathlib import Path

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.building import build_scene
from simulator.files.cells import is_blank, listed_name, names_nothing, read_cell
from simulator.files.columns import Column, Columns, squashed
from simulator.files.house_lists import clean_entry, list_fields
from simulator.files.reading import naming
from simulator.files.spreadsheets import read_table
from simulator.schema import Data
from simulator.validation import fold, shown

_OTHER_HEADINGS = {"name": ("weapon", "item"), "damage": ("dmg", "dice", "damage dice")}


def read_weapons(path: Path | str, system: System, warnings: list[str]) -> list[Data]:
    """The weapons in a CSV file or a workbook, with a column for each key. Other columns are told to `warnings`."""
    field, columns = next(each for each in list_fields(system) if each.key == "weapons"), Columns(system)
    catalogue = next(each for each in system.catalogues if each.key == "weapons")
    known = {
        squashed(heading): Column((part.key,), part, part.label)
        for part in field.fields
        for heading in (part.key, part.label, f"{part.label} {part.unit}", *_OTHER_HEADINGS.get(part.key, ()))
    }
    with naming(path):
        table = read_table(Path(path), lambda cells: sum(squashed(cell) in known for cell in cells))
        read: dict[Column, int] = {}
        warnings += table.warnings
        for place, heading in enumerate(table.header):
            if (column := known.get(squashed(heading))) in read:
                raise InputError(f"it is a second column for {column and column.key}", f"column {shown(heading)}")
            if column:
                read[column] = place
            elif heading:
                warnings.append(f"The column {shown(heading)} is no key of a weapon, and was left out.")
        if known["name"] not in read:
            raise InputError('no column gives the names; one column must be headed "name"')
        if not 0 < len(table.rows) <= field.length:
            raise InputError(f"expected from 1 to {field.length} weapons below the header, found {len(table.rows):,}")
        found: dict[str, Data] = {}
        for number, cells in table.rows:
            given = [(column, cells[place]) for column, place in read.items() if place < len(cells)]
            given = [pair for pair in given if not is_blank(*pair)]
            if names_nothing(table, number, given):
                warnings.append(f"Row {number} names no weapon, and was left out.")
                continue
            try:
                if any(cells[len(table.header) :]):
                    raise InputError(
                        "has more cells than the header; put quotes around a cell that holds the separator"
                    )
                written = {each.key: read_cell(columns, each, cell) for each, cell in given}
                name = written.get("name", "")
                if name.casefold() not in catalogue.load() and (listed := listed_name(catalogue, name)):
                    warnings.append(f"{shown(name)} was read as the catalogue's {listed}.")
                    written["name"] = listed
                weapon = clean_entry(system, field, written)
                if found.setdefault(fold(weapon["name"]), weapon) is not weapon:
                    raise InputError(f"{shown(weapon['name'])} is in an earlier row too", "name")
            except InputError as error:
                raise InputError(error.cause, f"row {number}, {error.field}".removesuffix(", ")) from None
        if not found:
            raise InputError("there are no weapons below the header")
    return list(found.values())


def with_weapon_table(scene: Scene, path: Path | str, warnings: list[str]) -> tuple[Scene, list[str]]:
    """The scene with a table's weapons, which replace its own of the same names; and those names."""
    weapons = read_weapons(path, scene.system, warnings)
    merged = {fold(each["name"]): each for each in (*scene.document.get("weapons", ()), *weapons)}
    with naming(path):
        changed = build_scene({**scene.document, "weapons": list(merged.values())}, scene.board)
    return changed, [each["name"] for each in weapons]
