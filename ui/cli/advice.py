"""The commands that weigh the decisions of a saved fight."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from simulator.analysis import Hint, Review, Study
from simulator.analysis.studies import hint as hinting
from simulator.analysis.studies import review as reviewing
from simulator.files.fights import load_fight
from simulator.files.reading import naming
from ui.cli.analyse import Seed
from ui.cli.analyse_running import add_command

FightArgument = Annotated[Path, typer.Argument(metavar="FIGHT", help="A saved fight.", show_default=False)]
Fights = Annotated[int, typer.Option("--fights", metavar="N", help="How many fights to play from each option.")]


def register(app: typer.Typer) -> None:
    """Add the commands."""
    for make in (hint, review):
        add_command(app, make.__name__, make, samples=False)


def hint(
    path: FightArgument,
    moment: Annotated[
        int | None, typer.Option(metavar="N", help="From 0; by default, the one that was on show.")
    ] = None,
    fights: Fights = hinting.FIGHTS,
    seed: Seed = 0,
) -> Study:
    """The win chance after each option of the open decision."""
    session = load_fight(path)
    with naming(path):
        return Hint(session, fights, seed, moment)


def review(
    path: FightArgument,
    side: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Whose decisions to judge; by default, those of people, or else the party's."
        ),
    ] = None,
    fights: Fights = reviewing.FIGHTS,
    seed: Seed = 0,
) -> Study:
    """The costliest decisions of a fight, and how much was luck."""
    session = load_fight(path)
    with naming(path):
        return Review(session, fights, seed, side)
