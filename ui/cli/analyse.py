"""The commands that play many fights. Each function makes a study from its arguments."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from simulator import analysis
from simulator.analysis import Study, deciding
from simulator.analysis.group_scenes import group_scene, group_scenes
from simulator.analysis.opponents import Opponents, stages
from simulator.errors import InputError
from simulator.fight.session import Session
from simulator.files.fights import load_fight
from simulator.files.opening import FileKind, kind_of
from simulator.files.reading import naming
from simulator.files.scenes import load_scene
from ui.cli import analyse_arguments as arguments
from ui.cli.analyse_running import add_command
from ui.cli.analyse_study import study
from ui.cli.common import JsonOption, SceneArgument, print_json, print_table

Scenes = Annotated[list[Path], typer.Argument(metavar="SCENE", help="Scene files.", show_default=False)]
Fighter = Annotated[str, typer.Argument(metavar="FIGHTER", help="A fighter's name.", show_default=False)]
Fights = Annotated[int, typer.Option("--fights", metavar="N", help="How many fights to play for each case.")]
Seed = Annotated[int, typer.Option("--seed", metavar="S", help="The same seed gives the same result.")]
Side = Annotated[
    str | None, typer.Option("--side", metavar="NAME", help="Whose wins count; by default, the players' or the first.")
]
Limit = Annotated[
    int | None,
    typer.Option(
        "--fights",
        metavar="N",
        help=f"Fights for each case.  [default: 1000, or at most {deciding.MOST_FIGHTS} until decided]",
    ),
]
Decide = Annotated[
    bool, typer.Option("--until-decided", help="Stop once one is clearly best, or the leaders are within 2 points.")
]
Foes = Annotated[
    list[str] | None,
    typer.Option("--foe", metavar="NAME", help="A fighter of a scene, or a ready-made one, to face. Repeat it."),
]
Distances = Annotated[
    list[float] | None,
    typer.Option("--distance", metavar="M", help="Start this many metres apart; by default, as placed. Repeat it."),
]


def _limit(fights: int | None, decide: bool) -> int:
    return fights if fights is not None else deciding.MOST_FIGHTS if decide else 1000


def register(app: typer.Typer) -> None:
    """Add the commands."""
    for make in (simulate, compare, builds, chance, next_point, stand, sweep, rulings, gauntlet, study):
        add_command(app, make.__name__.replace("_", "-"), make)
    app.command("paths")(paths)


def simulate(
    path: SceneArgument,
    fights: Annotated[int | None, typer.Option(metavar="N", help="How many fights to play.  [default: 1000]")] = None,
    seed: Seed = 0,
    side: Side = None,
    precision: Annotated[
        str | None, typer.Option(metavar="P", help="Play until the win rates are known this well, such as 1% or 0.01.")
    ] = None,
    group: Annotated[str | None, typer.Option(metavar="NAME", help="Play this group alone against the party.")] = None,
) -> Study:
    """Play a scene many times: who wins, who falls, and where."""
    scene, share = load_scene(path), None if precision is None else arguments.share(precision)
    with naming(path):
        return analysis.Run(scene if group is None else group_scene(scene, group, side), fights, seed, side, share)


def compare(files: Scenes, side: Side = None, fights: Limit = None, seed: Seed = 0, decide: Decide = False) -> Study:
    """Play scenes on the same dice, and compare a side's wins."""
    scenes = [load_scene(path) for path in files]
    return analysis.compare_scenes(scenes, side, _limit(fights, decide), seed, list(map(str, files)), decide)


def builds(
    files: Scenes,
    fighter: Annotated[str, typer.Option(metavar="NAME", help="The fighter to vary.", show_default=False)],
    variant: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT", help='A variant, such as "Spear: main_hand=long spear, off_hand=none". Repeat it.'
        ),
    ] = None,
    roster: Annotated[Path | None, typer.Option(metavar="CSV", help="Further variants, one to a row.")] = None,
    gear: Annotated[bool, typer.Option("--gear", help="Add a variant for each other item that it can use.")] = False,
    foe: Foes = None,
    alone: Annotated[bool, typer.Option("--alone", help="One of each foe, not one for each enemy of a scene.")] = False,
    distances: Distances = None,
    fights: Limit = None,
    seed: Seed = 0,
    decide: Decide = False,
) -> Study:
    """Compare variants of a fighter, against several foes and maps.

    The fighter as it is comes first. Every variant is played in every scene, against each --foe or else against that
    scene's own enemies.
    """
    scenes = [load_scene(path) for path in files]
    with naming(files[0]):
        variants = arguments.builds(scenes[0], fighter, variant or [], roster, gear)
        foes = [arguments.foe(scenes, name) for name in foe or ()]
    with naming(files[0] if len(files) == 1 else ""):
        apart = arguments.distances(scenes[0], distances)
        return analysis.compare_builds(
            scenes, fighter, variants, foes, _limit(fights, decide), seed, alone, apart, decide
        )


def chance(
    path: Annotated[Path, typer.Argument(metavar="FIGHT", help="A saved fight, or a scene.", show_default=False)],
    moment: Annotated[
        int | None, typer.Option(metavar="N", help="From 0; by default, the one that was on show.")
    ] = None,
    timeline: Annotated[bool, typer.Option("--timeline", help="Give the chance all through the fight.")] = False,
    side: Side = None,
    fights: Annotated[
        int | None, typer.Option(metavar="N", help="Fights from each moment.  [default: 1000, or 200 on a timeline]")
    ] = None,
    seed: Seed = 0,
) -> Study:
    """The win chance from a moment of a saved fight."""
    if timeline and moment is not None:
        raise InputError("give either this or --timeline", "--moment")
    session = load_fight(path) if kind_of(path) is FileKind.FIGHT else Session(load_scene(path))
    with naming(path):
        if timeline:
            return analysis.Timeline(session, 200 if fights is None else fights, seed, side)
        return analysis.WinChance(session, 1000 if fights is None else fights, seed, side, moment)


def next_point(
    path: SceneArgument,
    fighter: Fighter,
    foe: Foes = None,
    distances: Distances = None,
    fights: Fights = 1000,
    seed: Seed = 0,
) -> Study:
    """Rank each +1 and each weapon by what it gains a fighter."""
    scene = load_scene(path)
    with naming(path):
        opponents = Opponents(foe or (), (), arguments.distances(scene, distances))
        return analysis.NextPoint(scene, fighter, fights, seed, opponents)


def stand(
    path: SceneArgument,
    fighter: Fighter,
    area: Annotated[
        str | None, typer.Option(metavar="X,Y,X,Y", help="Two corners, or all; by default, within 4 cells of it.")
    ] = None,
    fights: Fights = 200,
    seed: Seed = 0,
) -> Study:
    """The win rate for each cell that a fighter could start on."""
    scene = load_scene(path)
    with naming(path):
        return analysis.Stand(scene, fighter, None if area is None else arguments.area(scene, area), fights, seed)


def sweep(
    path: SceneArgument,
    what: Annotated[str, typer.Argument(metavar="PATH", help="Such as rules.evade_m; `meleelab paths` lists them.")],
    values: Annotated[
        list[str] | None, typer.Argument(metavar="VALUE", help="Such as 2 4, on,off or 3..8; by default, a few.")
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="PATH=VALUES", help="Vary a second value too, such as Ann.skills.evade=8..14.")
    ] = None,
    side: Side = None,
    fights: Fights = 1000,
    seed: Seed = 0,
) -> Study:
    """The win rate at each value of a setting or sheet value."""
    scene = load_scene(path)
    with naming(path):
        if by is not None:
            second, _, others = by.partition("=")
            return analysis.SweepGrid(scene, what, ",".join(values or ()), second.strip(), others, fights, seed, side)
        return analysis.Sweep(scene, what, ",".join(values or ()), fights, seed, side)


def rulings(files: Scenes, side: Side = None, fights: Fights = 1000, seed: Seed = 0) -> Study:
    """See whether another ruling would reverse a verdict.

    For one scene, the verdict is which side wins more. For several, it is in which of them the side wins most.
    """
    if len(files) > 1:
        scenes = [load_scene(path) for path in files]
        return analysis.Rulings(analysis.compare_scenes(scenes, side, fights, seed, list(map(str, files))))
    scene = load_scene(files[0])
    with naming(files[0]):
        return analysis.Rulings(analysis.Run(scene, fights, seed, side))


def gauntlet(
    files: Scenes,
    rest: Annotated[bool, typer.Option("--rest", help="The party rests after every stage.")] = False,
    rest_after: Annotated[
        list[int] | None, typer.Option(metavar="N", help="It rests after this stage, counted from 1. Repeat it.")
    ] = None,
    side: Side = None,
    fights: Annotated[int, typer.Option(metavar="N", help="How many runs to play.")] = 1000,
    seed: Seed = 0,
    group: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="With one scene: the next group to face. Repeat it.")
    ] = None,
    foe: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="With one scene: the next foe to face. Repeat it.")
    ] = None,
) -> Study:
    """Play scenes in a row, with wounds and wear carried over.

    The party is one side of the first scene, and is found by name in the others. Given one scene, it faces
    that scene's groups in order, or those that --group names, or the foes that --foe names.
    """
    scenes = [load_scene(path) for path in files]
    if group and len(files) > 1:
        raise InputError("takes the groups of one scene; give only one", "--group")
    if foe and (group or len(files) > 1):
        raise InputError("takes one scene, and no --group", "--foe")
    if foe:
        with naming(files[0]):
            scenes = stages(scenes[0], side, Opponents(foe, alone=True))
        files = files * len(scenes)
    elif group or (len(files) == 1 and scenes[0].encounter.groups):
        with naming(files[0]):
            scenes = group_scenes(scenes[0], group or (), side)
        files = files * len(scenes)
    gaps = range(1, len(files))
    for stage in rest_after or ():
        if stage not in gaps:
            raise InputError(f"no fight follows a stage {stage}; there are {len(files)} stages", "--rest-after")
    rests = [rest or stage in (rest_after or ()) for stage in gaps]
    return analysis.Gauntlet(scenes, rests, fights, seed, side, list(map(str, files)))


def paths(
    path: SceneArgument,
    fighter: Annotated[str | None, typer.Argument(metavar="FIGHTER", help="List this sheet's values.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the values that sweep and builds can vary."""
    scene = load_scene(path)
    with naming(path):
        roots = ["rules", "map"] if fighter is None else [arguments.root(scene, fighter)]
    knobs = [knob for root in roots for knob in analysis.knobs(scene, root)]
    others = [root for root in analysis.groups(scene) if root not in roots]
    if as_json:
        found = [{"path": k.path, "label": k.label, "value": k.value, "suggested": k.suggested()} for k in knobs]
        print_json({"paths": found, "others": others})
        return
    print_table(("Path", "Meaning", "Now"), [(knob.path, knob.label, knob.text(knob.value)) for knob in knobs])
    if fighter is None:
        print(f"\nName one of these for its own paths: {', '.join(root.partition('.')[2] for root in others)}")
