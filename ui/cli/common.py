"""What commands share. For bad input a command raises `InputError`, which ends as one message and status 2."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from simulator.fight.scene import Scene
from simulator.files.reading import naming
from simulator.validation import match

SceneArgument = Annotated[Path, typer.Argument(metavar="SCENE", help="A scene file.", show_default=False)]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
_FIGURE = re.compile(r"–$|(?:under |over |[-+−<>])?\d(?!\d*\. )")
"""How a number or a rate begins; "1. The gate" is a name."""


def print_json(result: object) -> None:
    """Print a command's result as one JSON object."""
    print(json.dumps(result))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Print a table. Nothing in it is read as markup, and columns of figures are set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[str(cell) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headings))
    for place, heading in enumerate(headings):
        figures = all(_FIGURE.match(row[place]) for row in cells if row[place])
        table.add_column(Text(heading), justify="right" if figures else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    if title:
        print(title)
    console = Console(width=None if sys.stdout.isatty() else 200)
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def print_warnings(warnings: Iterable[str]) -> None:
    """Print warnings as part of a readable result."""
    for warning in warnings:
        print(f"Warning: {warning}")


def find_fighter(scene: Scene, name: str, field: str = "NAME", file: Path | str = "") -> int:
    """The id of the fighter with this name, in any letter case."""
    names = [entry.name for entry in scene.entries]
    same = [id for id, each in enumerate(names) if each.casefold() == name.casefold()]
    with naming(file):
        return same[0] if same else names.index(match(name, names, "fighter", field))


def find_side(scene: Scene, name: str, field: str = "--side", file: Path | str = "") -> str:
    """The side with this name, in any letter case, as the scene spells it."""
    with naming(file):
        return match(name, scene.sides, "side", field)
