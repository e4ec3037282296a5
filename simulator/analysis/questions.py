"""The questions that a scene's `[[studies]]` can ask. The window and `meleelab study` both run them from here.

To add one, put a `Question` in `QUESTIONS`. It then has a form in the window, with a row for each of its `fields`, is
saved with its last result, and runs from the command line. For a form of its own, or for Apply buttons, also list a
subclass of `ui.analyse.forms.base.Form` in `ui.analyse.forms.catalogue.FORMS`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Final

import attrs

from simulator.analysis import deciding
from simulator.analysis.group_scenes import group_scene
from simulator.analysis.opponents import Opponents, bouts, clean_foe, clean_map, party_leader, stages
from simulator.analysis.scenes import fighter_of
from simulator.analysis.search.spending import MAX_POINTS, clean_price, edited_prices
from simulator.analysis.studies import balance, matrix, optimise
from simulator.analysis.studies.builds import builds_against, with_gear
from simulator.analysis.studies.gauntlet import Gauntlet
from simulator.analysis.studies.next_point import NextPoint
from simulator.analysis.studies.rulings import Rulings
from simulator.analysis.studies.run import Run
from simulator.analysis.studies.stand import Stand, rectangle
from simulator.analysis.studies.sweep import Sweep
from simulator.analysis.studies.sweep_grid import SweepGrid
from simulator.analysis.study import Study
from simulator.analysis.variants import Variant, clean_variant
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.schema import Data, Field, Kind
from simulator.validation import clean_value, join, keyed

PLAYER, GM, DESIGNER = ASKERS = ("Player", "GM", "Designer")
RULINGS: Final = "rulings"
"""The `path` of a sweep that tries the other values of every ruling."""


@attrs.frozen(eq=False)
class Asked:
    """A saved study, ready to be made."""

    scene: Scene
    """Without its studies."""
    settings: Data
    """Clean, with the defaults of all fields filled in."""
    other: Callable[[str], Study]
    """Makes another study of the scene, by name."""

    @property
    def fights(self) -> int:
        """The count behind each rate."""
        return int(self.settings["fights"])

    @property
    def seed(self) -> int:
        """Its seed."""
        return int(self.settings["seed"])

    @property
    def side(self) -> str | None:
        """The studied side; None for the players'."""
        return self.settings.get("side") or None

    @property
    def fighter(self) -> str:
        """The studied fighter: the one named, or else the party's first."""
        return str(self.settings.get("fighter") or party_leader(self.scene, self.side))

    @property
    def opponents(self) -> Opponents:
        """Its foes, maps and distances."""
        return Opponents.of(self.settings)

    def staged(self) -> Scene:
        """For a question about one scene: that of its first foe, map and distance."""
        return bouts(self.scene, self.fighter, self.opponents)[0].scene


@attrs.frozen(eq=False)
class Question:
    """Something to ask about a scene."""

    key: str
    askers: tuple[str, ...]
    title: str
    promise: str
    """What the answer will hold."""
    make: Callable[[Asked], Study]
    about: str = "side"
    """Its subject: a "side" or a "fighter"."""
    opponents: tuple[str, ...] = ("foes", "maps", "distances")
    """The parts of `Opponents` that it takes."""
    of_builds: bool = False
    """It takes many of each, and the window varies the distance at first. Otherwise it takes one: see `staged`."""
    fields: tuple[Field, ...] = ()
    """Its own settings."""
    lists: Mapping[str, Callable[[System, Any, str], Any]] = attrs.Factory(dict)
    """Its settings that are lists, each with a function that cleans one item, given where that is."""
    verb: str = "Run"
    fights: int = 1000
    fights_label: str = "Fights"
    on_map: bool = False
    """The map is the answer."""


def _builds(asked: Asked) -> Study:
    scene, settings = asked.scene, asked.settings
    original = scene.document["fighters"][fighter_of(scene, asked.fighter)]
    builds = [Variant.of(scene.system, each).build(scene.system, original) for each in settings.get("variants", [{}])]
    builds = with_gear(scene.system, original, builds) if settings["gear"] else builds
    return builds_against(scene, asked.fighter, builds, asked.opponents, asked.fights, asked.seed, settings["decide"])


def _next_point(asked: Asked) -> Study:
    return NextPoint(asked.scene, asked.fighter, asked.fights, asked.seed, asked.opponents, gear=False)


def _stand(asked: Asked) -> Study:
    scene, area = asked.staged(), asked.settings["area"]
    return Stand(scene, asked.fighter, rectangle(scene, *area) if area else None, asked.fights, asked.seed)


def _run(asked: Asked) -> Study:
    precision, group = asked.settings["precision"], asked.settings["group"]
    if group:
        asked = attrs.evolve(asked, scene=group_scene(asked.scene, group, asked.side))
    return Run(asked.staged(), None if precision else asked.fights, asked.seed, asked.side, precision)


def _sweep(asked: Asked) -> Study:
    path, values, verdict = (asked.settings[key] for key in ("path", "values", "verdict_of"))
    if path != RULINGS and (by := asked.settings["by"]):
        others = asked.settings["by_values"]
        return SweepGrid(asked.staged(), path, values, by, others, asked.fights, asked.seed, asked.side)
    if path != RULINGS:
        return Sweep(asked.staged(), path, values or (), asked.fights, asked.seed, asked.side)
    study = asked.other(verdict) if verdict else Run(asked.staged(), asked.fights, asked.seed, asked.side)
    return Rulings.of(study, asked.fights, asked.seed)


def _optimise(asked: Asked) -> Study:
    points, edits = asked.settings["points"], edited_prices(asked.settings.get("prices", ()))
    return optimise.Optimise(asked.scene, asked.fighter, points, (), *edits, asked.opponents, asked.fights, asked.seed)


def _balance(asked: Asked) -> Study:
    target, band, group = (asked.settings[key] for key in ("target", "range", "group"))
    vary = asked.settings.get("vary", ())
    return balance.Balance(asked.scene, target, band, vary, asked.fights, asked.seed, asked.side, group or None)


def _matrix(asked: Asked) -> Study:
    weapons = asked.settings.get("weapons", ())
    return matrix.Matrix(asked.scene, asked.fighter, weapons, asked.opponents, asked.fights, asked.seed)


def _clean_text(_: System, text: Any, where: str) -> Any:
    return clean_value(Field("", Kind.TEXT, ""), text, where)


def _gauntlet(asked: Asked) -> Study:
    scene, side, listed = asked.scene, asked.side, asked.settings.get("stages", [])
    if len(listed) < 2:
        raise InputError("a gauntlet needs at least two foes, groups or scenes", "stages")

    def stage(each: Data) -> Scene:
        if "group" in each:
            return group_scene(scene, each["group"], side)
        foes, maps = ([each[key]] if key in each else [] for key in ("foe", "map"))
        return stages(scene, side, Opponents(foes, maps, alone=True))[0]

    rests = [each.get("rest", False) for each in listed[1:]]
    return Gauntlet([*map(stage, listed)], rests, asked.fights, asked.seed, side)


def _clean_stage(system: System, stage: Any, where: str) -> Data:
    given = keyed({"foe": stage} if isinstance(stage, str) else stage, ("foe", "map", "group", "rest"), where)
    cleaners = {"foe": clean_foe, "map": clean_map}
    return {
        key: cleaners[key](system, value, join(where, key))
        if key in cleaners
        else clean_value(Field(key, Kind.BOOL if key == "rest" else Kind.TEXT, key), value, join(where, key))
        for key, value in given.items()
    }


DECIDE: Final = Field(
    "decide",
    Kind.BOOL,
    "Run until decided",
    False,
    f"Stop once one build is clearly best, or the leaders are within {deciding.MARGIN * 100:g} points of each other.",
)
_QUESTIONS: Final = (
    Question(
        "builds",
        (PLAYER,),
        "Which build wins?",
        "Plays each variant of a fighter on the same dice, against each foe, on each map and from each distance. You "
        "get the builds in order, a verdict, and what sets the best one apart.\n\n"
        "Swap a variant's weapons on its card, or open its Sheet to change anything else.",
        _builds,
        about="fighter",
        of_builds=True,
        fields=(
            Field("gear", Kind.BOOL, "Also try all other gear", False, "Adds a build for each other item."),
            DECIDE,
        ),
        lists={"variants": clean_variant},
        verb="Compare the builds",
        fights_label="Fights per foe",
    ),
    Question(
        "next_point",
        (PLAYER,),
        "Where does the next point go?",
        "Tries +1 in each attribute and skill, all on the same dice. You get them ranked by the change in the side's "
        "win rate, with error bars.",
        _next_point,
        about="fighter",
        of_builds=True,
        verb="Rank the options",
        fights=400,
        fights_label="Fights per foe",
    ),
    Question(
        "stand",
        (PLAYER,),
        "Where to stand?",
        "Starts one fighter on every free cell of an area, and shades each cell by how often its side then wins: "
        "coarse at first, then finer. You get the best cell, and can put the fighter there.",
        _stand,
        about="fighter",
        opponents=("foes",),
        fields=(Field("area", Kind.INTS, "Area", length=4),),
        verb="Shade the area",
        fights=200,
        fights_label="Fights per cell",
        on_map=True,
    ),
    Question(
        "run",
        (GM,),
        "Will the party survive?",
        "Bots play this scene many times. You get how often each side wins or is wiped out, who goes down, how long "
        "it takes and which rules mattered, and the board shows where fighters fall.\n\n"
        "Click any number to watch such a fight, and take over at any turn.",
        _run,
        fields=(
            Field("precision", Kind.NUMBER, "Precision", low=0.0001, high=0.49),
            Field("group", Kind.TEXT, "Group", ""),
        ),
        verb="Run the scene",
    ),
    Question(
        "sweep",
        (GM, DESIGNER),
        "What if I change HP, foes or a rule?",
        "Plays the scene with each of several values of one thing: a boss's HP or any other value on a sheet, how "
        "many there are of a fighter, or a rule. You get the win rate at each, and whether the difference is real.\n\n"
        "Choose “Every ruling” to see whether a verdict hangs on how the game's text is read.",
        _sweep,
        fields=(
            Field("path", Kind.TEXT, "Vary", RULINGS),
            Field("values", Kind.TEXT, "Values", ""),
            Field("by", Kind.TEXT, "Second value", ""),
            Field("by_values", Kind.TEXT, "Its values", ""),
            Field("verdict_of", Kind.TEXT, "Verdict", ""),
        ),
        verb="Try the values",
        fights_label="Fights per value",
    ),
    Question(
        "gauntlet",
        (GM,),
        "Can they last a gauntlet?",
        "Plays several foes, groups or scenes in a row, with wounds and damaged weapons carried over, and rests where "
        "you allow them. You get how often the party comes through, and which stage stops it.",
        _gauntlet,
        opponents=(),
        lists={"stages": _clean_stage},
        verb="Run the gauntlet",
        fights_label="Runs",
    ),
    Question(
        "optimise",
        (PLAYER,),
        "What is the best build?",
        "Spends your points on attributes and skills, and chooses the weapons too. It races many builds, drops the "
        "losers early, and measures the finalists on fresh dice. You get the best few that really differ, and can "
        "apply any of them.",
        _optimise,
        about="fighter",
        of_builds=True,
        fields=(Field("points", Kind.INT, "Points", 5, "With none, only the gear changes.", high=MAX_POINTS),),
        lists={"prices": clean_price},
        verb="Find the best build",
        fights=optimise.FIGHTS,
        fights_label="Fights per build",
    ),
    Question(
        "balance",
        (GM,),
        "Make this fight as hard as I want",
        "Searches the enemies' numbers, HP, skills and armor for the least that brings the party's risk into your "
        "range. You get a few different changes, each measured on fresh dice, and can apply any of them.",
        _balance,
        opponents=(),
        fields=(
            Field("target", Kind.CHOICE, "Result", "wipe", "For the party.", choices=tuple(balance.TARGETS)),
            Field(
                "range", Kind.TEXT, "Chance", "5%..10%", "How likely that result should be: a range, such as 5%..10%."
            ),
            Field("group", Kind.TEXT, "Group", ""),
        ),
        lists={"vary": _clean_text},
        verb="Balance the fight",
        fights=balance.FIGHTS,
        fights_label="Fights per change",
    ),
    Question(
        "matrix",
        (DESIGNER, PLAYER),
        "Which weapon beats which?",
        "Plays every weapon against every other, on one body at equal skill. You get a sorted heat map that flags "
        "dominated and dominant weapons. The scene's own weapons take part, and a table of them can be imported.",
        _matrix,
        about="fighter",
        opponents=("maps", "distances"),
        of_builds=True,
        lists={"weapons": _clean_text},
        verb="Play all against all",
        fights=matrix.FIGHTS,
        fights_label="Fights per pair",
    ),
)
QUESTIONS: Final = {question.key: question for question in _QUESTIONS}
