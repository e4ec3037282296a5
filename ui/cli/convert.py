"""The commands that bring in maps and fighters, and send fighters out: `import` and `roster`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from simulator import rules
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.opening import FileKind, kind_of, scene_of_map
from simulator.files.placing import add_fighters
from simulator.files.reading import NOT_UNICODE, naming
from simulator.files.rosters import Roster, write_roster
from simulator.files.scenes import layout_of, load_scene, save_scene
from simulator.files.spreadsheets import Row
from simulator.files.writing import check_target
from simulator.schema import Data
from simulator.validation import fold, match, shown
from ui.cli.common import JsonOption, SceneArgument, find_side, print_json, print_table, print_warnings


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("import")(bring_in)
    app.command("roster")(roster)


def bring_in(
    source: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A Universal VTT, Foundry or One Page Dungeon map, a picture, or a roster."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SCENE", help="The scene file to write.")],
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"For a map: one of {', '.join(rules.SYSTEM_KEYS)}.")
    ] = None,
    cell_m: Annotated[
        float | None, typer.Option(metavar="M", help="For a map: a cell's width, in place of the file's or 2.")
    ] = None,
    open_as_windows: Annotated[
        bool, typer.Option("--open-as-windows", help="For a Universal VTT map: make windows of its open portals.")
    ] = False,
    columns: Annotated[int | None, typer.Option(metavar="N", help="For a picture: the cells across it.")] = None,
    cell_px: Annotated[
        float | None, typer.Option(metavar="N", help="For a picture or a Foundry scene: a cell's width in pixels.")
    ] = None,
    offset: Annotated[
        tuple[float, float] | None, typer.Option(metavar="X Y", help="For a picture: the pixel where its grid begins.")
    ] = None,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="For a Foundry scene: its picture.")] = None,
    into: Annotated[Path | None, typer.Option(metavar="SCENE", help="For a roster: the scene that it joins.")] = None,
    side: Annotated[str | None, typer.Option(metavar="NAME", help="For a roster: the side that it joins.")] = None,
    rows: Annotated[
        str | None, typer.Option(metavar="LIST", help="For a roster: only these rows, as in 2-9,14,Ogre.")
    ] = None,
    read: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING=KEY", help="For a roster: read a column as this; with no KEY, leave it out."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="For a workbook: the sheet to read.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a scene from a map, or add fighters from a spreadsheet."""
    for each in filter(None, (source, picture)):
        _keep_apart(each, output)
    check_target(output, FileKind.SCENE)
    if kind_of(source) is FileKind.ROSTER:
        given: dict[str, object] = {
            "--system": system,
            "--cell-m": cell_m,
            "--open-as-windows": open_as_windows or None,
            "--columns": columns,
            "--cell-px": cell_px,
            "--offset": offset,
            "--picture": picture,
        }
        _refuse(given, "is for a map, and this is a roster", source)
        if into is None:
            raise InputError("missing; name the scene that these fighters join", "--into", str(source))
        _add_roster(source, into, output, side, rows, read or [], sheet, as_json)
        return
    given = {"--into": into, "--side": side, "--rows": rows, "--read": read or None, "--sheet": sheet}
    _refuse(given, "is for a roster, and this is not a CSV file or a workbook", source)
    from simulator.files.maps import import_map

    key = match(system or rules.SYSTEM_KEYS[0], rules.SYSTEM_KEYS, "system", "--system")
    imported = import_map(
        source,
        cell_m,
        pixels_per_cell=cell_px,
        columns=columns,
        offset=offset or (0.0, 0.0),
        open_as_windows=open_as_windows,
        picture=picture,
    )
    save_scene(scene_of_map(imported, key), output, "")
    if as_json:
        print_json({"cells": imported.cells, "doors": imported.doors, "warnings": imported.warnings})
    else:
        facts = [("Cells", "{}×{}".format(*imported.cells)), ("Doors", imported.doors)]
        print_table(("", ""), facts, f"Wrote {output}")
        print_warnings(imported.warnings)


def _refuse(options: Mapping[str, object], cause: str, source: Path) -> None:
    for flag, value in options.items():
        if value is not None:
            raise InputError(cause, flag, str(source))


def _keep_apart(source: Path, output: Path) -> None:
    if source.resolve() == output.resolve():
        raise InputError("would overwrite the file that is read; choose another name", "--output", str(output))


def _add_roster(
    source: Path,
    into: Path,
    output: Path,
    side: str | None,
    rows: str | None,
    read: Sequence[str],
    sheet: str | None,
    as_json: bool,
) -> None:
    scene = load_scene(into)
    roster, warnings, no_room = Roster(source, scene.system, sheet), list[str](), list[Data]()
    with naming(source):
        for choice in read:
            _assign(roster, choice)
        fighters = roster.fighters(roster.table.rows if rows is None else _picked(roster, rows), warnings)
        joined = build_scene(add_fighters(scene.document, scene.board, fighters, side, no_room=no_room), scene.board)
        if len(no_room) == len(fighters):
            raise InputError(f"the map has no free room for {shown(no_room[0]['name'])}", "fighters")
    save_scene(joined.document, output, layout_of(into))
    added = [
        {key: each[key] for key in ("name", "side", "at")} for each in joined.document["fighters"][len(scene.entries) :]
    ]
    warnings += [f"{into.name}: {NOT_UNICODE}"] if NOT_UNICODE in scene.warnings else []
    warnings += joined.warnings
    if no_room:
        warnings.append(
            f"The map has room for only {len(added)} of the {len(fighters)} fighters; the first to be left out was "
            f"{shown(no_room[0]['name'])}. Choose some with --rows, or use a larger map."
        )
    columns = {roster.table.header[place]: column.key for place, column in roster.assigned.items()}
    if as_json:
        print_json({"added": added, "columns": columns, "warnings": warnings})
    else:
        lines = [(each["name"], each["side"], *each["at"]) for each in added]
        print_table(("Added", "Side", "x", "y"), lines, f"Wrote {output}")
        print("Columns read:", ", ".join(f"{shown(heading)} as {key}" for heading, key in columns.items()))
        print_warnings(warnings)


def _assign(roster: Roster, choice: str) -> None:
    heading, sign, key = choice.rpartition("=")
    if not sign:
        raise InputError(f"expected a heading and a key, such as Toughness=hp, found {shown(choice)}", "--read")
    header, columns = roster.table.header, roster.columns
    place = header.index(match(heading, filter(None, header), "heading", "--read"))
    if key.strip():
        found = columns.sure(key) or [columns.all[match(key, columns.all, "key", "--read")]]
        roster.assign(place, found[0])
    else:
        roster.assign(place, None)


def _picked(roster: Roster, listed: str) -> list[Row]:
    """The rows with these numbers, as a spreadsheet shows them, or with these names."""
    roster.check_columns()
    table = roster.table
    place = next(place for place, column in roster.assigned.items() if column.key == "name")
    names = {number: name for (number, _), name in zip(table.rows, table.cells(place), strict=True)}
    chosen: set[int] = set()
    for part in filter(None, map(str.strip, listed.split(","))):
        if span := re.fullmatch(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", part):
            found = {number for number in names if int(span[1]) <= number <= int(span[2] or span[1])}
            if not found:
                raise InputError(f"{part} holds no fighter; they are in rows {min(names)} to {max(names)}", "--rows")
        else:
            wanted = fold(match(part, filter(None, names.values()), "name", "--rows"))
            found = {number for number, name in names.items() if fold(name) == wanted}
        chosen |= found
    if not chosen:
        raise InputError("expected row numbers or names, such as 2-9,14,Ogre", "--rows")
    return [row for row in table.rows if row[0] in chosen]


def roster(
    path: SceneArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="CSV", help="The CSV file to write.")],
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Only the fighters of this side.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a scene's fighters as CSV, for a spreadsheet."""
    _keep_apart(path, output)
    check_target(output)
    scene = load_scene(path)
    sides = scene.sides if side is None else (find_side(scene, side, file=path),)
    fighters = [each for each in scene.document["fighters"] if each["side"] in sides]
    write_roster(fighters, scene.system, output)
    if as_json:
        print_json({"fighters": [each["name"] for each in fighters]})
    else:
        print_table(("Fighter", "Side"), [(each["name"], each["side"]) for each in fighters], f"Wrote {output}")
        print_warnings(each for each in scene.warnings if each == NOT_UNICODE)
