"""The commands that search: for a build, for a balanced fight, and through all pairs of weapons."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from simulator.analysis import Balance, Matrix, Optimise, Study
from simulator.analysis.opponents import Opponents
from simulator.analysis.studies import balance as balancing
from simulator.analysis.studies import matrix as weighing
from simulator.analysis.studies import optimise as optimising
from simulator.errors import InputError
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from simulator.files.weapon_tables import with_weapon_table
from simulator.validation import shown
from ui.cli import analyse_arguments as arguments
from ui.cli.analyse import Distances, Fighter, Foes, Seed, Side
from ui.cli.analyse_running import add_command
from ui.cli.common import SceneArgument

Fights = Annotated[int, typer.Option("--fights", metavar="N", help="The count behind each reported rate.")]
Vary = Annotated[list[str] | None, typer.Option("--vary", metavar="PATH", help="Change only this. Repeat it.")]


def register(app: typer.Typer) -> None:
    """Add the commands."""
    for make in (optimise, balance, matrix):
        add_command(app, make.__name__, make, applies=make is not matrix)


def _by_path(given: Sequence[str] | None, flag: str) -> dict[str, str]:
    for text in given or ():
        if "=" not in text:
            raise InputError(f"expected a path and a number, such as attributes=2, found {shown(text)}", flag)
    return {path.strip(): value for path, _, value in (text.rpartition("=") for text in given or ())}


def optimise(
    path: SceneArgument,
    fighter: Fighter,
    points: Annotated[int, typer.Option(metavar="N", help="The points to spend.", show_default=False)],
    vary: Vary = None,
    cost: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=N", help="The points for each +1, or for weapons.NAME. Repeat it."),
    ] = None,
    cap: Annotated[list[str] | None, typer.Option(metavar="PATH=N", help="Raise this no higher. Repeat it.")] = None,
    lock: Annotated[list[str] | None, typer.Option(metavar="PATH", help="Leave this alone. Repeat it.")] = None,
    foe: Foes = None,
    distances: Distances = None,
    fights: Fights = optimising.FIGHTS,
    seed: Seed = 0,
) -> Study:
    """Find the best builds of a fighter for so many points.

    Attributes, skills and what is in its hands are searched together. A path such as skills stands for all under it.
    """
    scene = load_scene(path)
    met = Opponents(foe or (), distances=arguments.distances(scene, distances))
    costs, caps = _by_path(cost, "--cost"), _by_path(cap, "--cap")
    with naming(path):
        return Optimise(scene, fighter, points, vary or (), costs, caps, lock or (), met, fights, seed)


def balance(
    path: SceneArgument,
    side: Side = None,
    wipe: Annotated[str | None, typer.Option(metavar="RANGE", help="The risk of a wipe, such as 5%..10%.")] = None,
    death: Annotated[str | None, typer.Option(metavar="RANGE", help="The risk of at least one death.")] = None,
    win: Annotated[str | None, typer.Option(metavar="RANGE", help="The chance of a win.")] = None,
    vary: Vary = None,
    group: Annotated[str | None, typer.Option(metavar="NAME", help="Balance this group alone.")] = None,
    fights: Fights = balancing.FIGHTS,
    seed: Seed = 0,
) -> Study:
    """Find small changes that make a fight as hard as you want.

    It changes the numbers, HP, skills and armor of the side's enemies, or only what --vary names.
    """
    scene, (target, band) = load_scene(path), balancing.one_target(wipe, death, win)
    with naming(path):
        return Balance(scene, target, band, vary or (), fights, seed, side, group)


def matrix(
    path: SceneArgument,
    fighter: Fighter,
    weapon: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this weapon. Repeat it.")] = None,
    table: Annotated[Path | None, typer.Option(metavar="CSV", help="Your own weapons, one to a row.")] = None,
    distances: Distances = None,
    fights: Fights = weighing.FIGHTS,
    seed: Seed = 0,
) -> Study:
    """Play every weapon against every other, on one body at equal skill."""
    scene, names, warnings = load_scene(path), list[str](), list[str]()
    if table is not None:
        scene, names = with_weapon_table(scene, table, warnings)
    with naming(path):
        study = Matrix(
            scene, fighter, weapon or names, Opponents(distances=arguments.distances(scene, distances)), fights, seed
        )
    study.warnings += warnings
    return study
