"""The commands that bring in maps and fighters, and send fighters out: `import` and `roster`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from simulator import rules
from simulator.cleaning import match
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.opening import FileKind, kind_of, scene_of_map
from simulator.files.placing import add_fighters
from simulator.files.reading import naming
from simulator.files.rosters import read_roster, write_roster
from simulator.files.scenes import layout_of, load_scene, save_scene
from simulator.files.writing import check_target
from ui.cli.common import JsonOption, SceneArgument, find_side, print_json, print_table, print_warnings


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("import")(bring_in)
    app.command("roster")(roster)


def bring_in(
    source: Annotated[
        Path, typer.Argument(metavar="FILE", help="A Universal VTT or One Page Dungeon map, a picture, or a CSV.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SCENE", help="The scene file to write.")],
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"For a map: one of {', '.join(rules.SYSTEM_KEYS)}.")
    ] = None,
    cell_m: Annotated[float | None, typer.Option(metavar="M", help="For a map: a cell's width; 2 if left out.")] = None,
    columns: Annotated[int | None, typer.Option(metavar="N", help="For a picture: the cells across it.")] = None,
    cell_px: Annotated[float | None, typer.Option(metavar="N", help="For a picture: a cell's width in pixels.")] = None,
    offset: Annotated[
        tuple[float, float] | None, typer.Option(metavar="X Y", help="For a picture: the pixel where its grid begins.")
    ] = None,
    into: Annotated[Path | None, typer.Option(metavar="SCENE", help="For a CSV: the scene that it joins.")] = None,
    side: Annotated[str | None, typer.Option(metavar="NAME", help="For a CSV: the side that all of it joins.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a scene from a map, or add fighters from CSV."""
    _keep_apart(source, output)
    check_target(output, FileKind.SCENE)
    if kind_of(source) is FileKind.ROSTER:
        given = {"--system": system, "--cell-m": cell_m, "--columns": columns, "--cell-px": cell_px, "--offset": offset}
        _refuse(given, "is for a map, and this is a roster", source)
        if into is None:
            raise InputError("missing; name the scene that these fighters join", "--into", str(source))
        _add_roster(source, into, output, side, as_json)
        return
    _refuse({"--into": into, "--side": side}, "is for a roster, and this is not a CSV file", source)
    from simulator.files.maps import import_map

    key = match(system or rules.SYSTEM_KEYS[0], rules.SYSTEM_KEYS, "system", "--system")
    width = 2.0 if cell_m is None else cell_m
    imported = import_map(source, width, pixels_per_cell=cell_px, columns=columns, offset=offset or (0.0, 0.0))
    save_scene(scene_of_map(imported, key), output, "")
    if as_json:
        print_json({"cells": imported.cells, "doors": imported.doors, "warnings": imported.warnings})
    else:
        rows = [("Cells", "{}×{}".format(*imported.cells)), ("Doors", imported.doors)]
        print_table(("", ""), rows, f"Wrote {output}")
        print_warnings(imported.warnings)


def _refuse(options: Mapping[str, object], cause: str, source: Path) -> None:
    for flag, value in options.items():
        if value is not None:
            raise InputError(cause, flag, str(source))


def _keep_apart(source: Path, output: Path) -> None:
    if source.resolve() == output.resolve():
        raise InputError("would overwrite the file that is read; choose another name", "--output", str(output))


def _add_roster(source: Path, into: Path, output: Path, side: str | None, as_json: bool) -> None:
    scene = load_scene(into)
    warnings: list[str] = []
    fighters = read_roster(source, scene.system, warnings)
    with naming(source):
        joined = build_scene(add_fighters(scene.document, scene.board, fighters, side), scene.board)
    save_scene(joined.document, output, layout_of(into))
    added = [
        {key: each[key] for key in ("name", "side", "at")} for each in joined.document["fighters"][-len(fighters) :]
    ]
    warnings += joined.warnings
    if as_json:
        print_json({"added": added, "warnings": warnings})
    else:
        rows = [(each["name"], each["side"], *each["at"]) for each in added]
        print_table(("Added", "Side", "x", "y"), rows, f"Wrote {output}")
        print_warnings(warnings)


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
