"""The commands that look at a scene or at dice: `check`, `dice` and `overlay`."""

from __future__ import annotations

from typing import Annotated

import typer

from simulator import dice
from simulator.errors import InputError
from simulator.fight.display import Mark
from simulator.fight.scene import Scene
from simulator.fight.system import Overlay
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.files.stranded import stranded_warnings
from simulator.overlay_cells import find_overlay, overlay_data, overlay_marks
from simulator.validation import shown
from simulator.wording import percent
from ui.cli.common import JsonOption, SceneArgument, find_fighter, print_json, print_table, print_warnings

_SIGNS = "*+ox"
_MARGIN = 2


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("check")(check)
    app.command("dice", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})(roll)
    app.command("overlay")(overlay)


def check(path: SceneArgument, as_json: JsonOption = False) -> None:
    """Check a scene, and list any warnings."""
    scene = load_scene(path)
    board, warnings = scene.board, [*scene.warnings, *filter(None, stranded_warnings(scene))]
    if "studies" in scene.document:
        from simulator.analysis.saved_studies import study_warnings

        warnings += study_warnings(scene)
    sides = {side: sum(entry.side == side for entry in scene.entries) for side in scene.sides}
    if as_json:
        facts = {"name": scene.name, "system": scene.system.key, "cells": [board.width, board.height], "sides": sides}
        print_json({"ok": True, **facts, "warnings": warnings})
        return
    rows = [
        ("Name", scene.name),
        ("System", scene.system.key),
        ("Map", f"{board.width}×{board.height} cells of {board.cell_m:g} m"),
        ("Fighters", ", ".join(f"{side} {count}" for side, count in sides.items()) or "none"),
    ]
    print_table(("", ""), rows, f"{path}: OK")
    print_warnings(warnings)


def roll(
    expression: Annotated[str, typer.Argument(metavar="EXPR", help='Dice, such as 2d6+3 or "4d6 kh3".')],
    as_json: JsonOption = False,
) -> None:
    """Say how dice are read, and give their least, greatest and mean result."""
    try:
        parsed = dice.parse(expression)
        mean = parsed.mean()
    except InputError as error:
        raise InputError(error.cause, f"dice {shown(expression)}") from None
    high = None if parsed.explodes else parsed.high
    warnings = list(filter(None, [dice.ambiguity(expression)]))
    if as_json:
        print_json({"min": parsed.low, "max": high, "mean": mean, "reading": parsed.words(), "warnings": warnings})
    else:
        row = (parsed.text, parsed.low, "no limit" if high is None else high, f"{round(mean, 4):.12g}")
        print_table(("Dice", "Min", "Max", "Mean"), [row], f"Read as {parsed.words()}.")
        print_warnings(warnings)


def overlay(
    path: SceneArgument,
    kind: Annotated[str, typer.Argument(metavar="OVERLAY", help="reach, threat, or another of the scene's system.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="A fighter.")],
    as_json: JsonOption = False,
) -> None:
    """List the cells of an overlay, such as reach, evade, scatter or danger."""
    scene = load_scene(path)
    with naming(path):
        chosen, id = find_overlay(scene, kind, "OVERLAY"), find_fighter(scene, name)
    marks, name = overlay_marks(scene, chosen, id), scene.entries[id].name
    data = overlay_data(scene, chosen, marks)
    if as_json:
        print_json(data)
    elif "landings" in data:
        rows = [(*each["cell"], percent(each["p"])) for each in data["landings"]]
        print_table(("x", "y", "Chance"), rows, f"{chosen.label} of {name}")
    elif "danger" in data:
        table = [(*each["cell"], f"{each['standing']:.2f}", f"{each['moving']:.2f}") for each in data["danger"]]
        title = f"Mean damage to {name} from one attack by each enemy"
        print_table(("x", "y", "As they stand", "If they move first"), table, title)
    else:
        _draw(scene, chosen, id, marks)


def _draw(scene: Scene, chosen: Overlay, id: int, marks: list[Mark]) -> None:
    """Print the part of the map that holds the marks, and then each of them."""
    board, entry, meanings = scene.board, scene.entries[id], dict(chosen.legend)
    styles = dict.fromkeys([*meanings, *(mark.style for mark in marks)])
    signs = {style: _SIGNS[n % len(_SIGNS)] for n, style in enumerate(styles)}
    drawn = {mark.cell: signs[mark.style] for mark in marks}
    print(f"{chosen.label} of {entry.name} (@): {len(drawn)} {'cell' if len(drawn) == 1 else 'cells'}")
    if not marks:
        return
    drawn |= dict.fromkeys(board.footprint(entry.cell, entry.size), "@")
    xs, ys = zip(*map(board.xy, drawn), strict=True)
    columns = range(max(0, min(xs) - _MARGIN), min(board.width, max(xs) + _MARGIN + 1))
    print("\n    " + " ".join(str(x % 10) for x in columns))
    for y in range(max(0, min(ys) - _MARGIN), min(board.height, max(ys) + _MARGIN + 1)):
        print(f"{y:3} " + " ".join(drawn.get(board.cell(x, y), board.rows[y][x]) for x in columns))
    print()
    rows = [
        (*board.xy(mark.cell), signs[mark.style], meanings.get(mark.style, mark.style), mark.note or mark.label)
        for mark in marks
    ]
    print_table(("x", "y", "", "Meaning", ""), rows)
