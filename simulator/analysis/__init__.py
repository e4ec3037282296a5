"""Questions that many fights answer. docs/analysis-methods.md gives the methods; this is the interface for a front end.

**Studies.** Making one checks its input (`InputError`), copies what it needs and plays nothing.

    Run(scene, fights=None, seed=0, side=None, precision=None)       .fight(n) is the Sample of any fight
    WinChance(session, fights=1000, seed=0, side=None, moment=None)  from the moment on show, paused or not
    Timeline(session, fights=200, seed=0, side=None, most=60)        a point's x is an index of session.moments
    Hint(session, fights=400, seed=0, moment=None)                   the win chance after each option
    Review(session, fights=400, seed=0, side=None)                   the costliest decisions, and luck against play
    compare_scenes(scenes, side=None, fights=1000, seed=0)           a Comparison
    compare_builds(scenes, fighter, builds, foes=(), fights, seed, alone, distances, decide)   builds x opponents
        Build(name, fighter_data), or changed_build(scene, fighter, name, {"main_hand": "long spear"})
    NextPoint(scene, fighter, fights=1000, seed=0)
    Stand(scene, fighter, area=None, fights=200, seed=0)             area: cells; see rectangle and free_cells
    Sweep(scene, path, values=(), fights=1000, seed=0, side=None)    values: a list, or text such as "3..8"
        groups(scene) -> {root: label}; knobs(scene, root) -> [Knob]; Knob.suggested(), .text(value), .parse(text)
    SweepGrid(scene, path, values, by, by_values, fights=1000, seed=0, side=None)   two values at once
    Optimise(scene, fighter, points, vary, costs, caps, locks, opponents, fights, seed)   see search.spending.prices
    Balance(scene, target, band, vary=(), fights=2000, seed=0, side=None, group=None)
        with_changes(scene, option["changes"]) applies one of the "builds" or "options" in their data
    Matrix(scene, fighter, weapons=(), opponents=None, fights=400, seed=0)
    Rulings(run_or_comparison, fights=None)
    Gauntlet(scenes, rests=False, fights=1000, seed=0, side=None)
    make_study(scene, table)                                         one of the scene's [[studies]]; see `questions`

Foes, maps and starting distances are described in `opponents`.
Fighters and sides are given by name. `side` defaults to the players', or else the first.

**Running.** Keep one `Pool()` for the window's life, and `close()` it at the end. From any thread:

    cancel = threading.Event()
    for result in study.stream(pool, cancel):   # at once, then about four times a second
        show(result)                            # .status, .progress (0 to 1), .seconds_left (or None)

The last result's status is DONE or CANCELLED; setting `cancel` ends the stream within about 50 ms and keeps what was
counted. If a worker dies, the stream gives what was counted and raises `WorkerDied`, and the pool can be used again.
`study.run(pool_or_worker_count, cancel, on_update)` does the same and returns the last result.

Before it counts a fight, a study fits the bots to its scenes (see `fit`), unless it is told `.with_fit("none")`.
Meanwhile its results have `fitting` set.

**Results** are immutable and all of one shape, described in `results.py`: `title`, `verdict`, `warnings`, `headlines`,
`tables`, `charts`, `heats`, `samples`, `documents`, `plays`, `seed` and `data`.
Each number is a `Figure` with its text, its
interval and perhaps a `Sample`, whose `session()` is that fight, ready to watch. Before the first fight is counted,
charts are absent and figures have no value.

**Export.** `export.csv_of(result)` and `report.html_of(result, picture=None)` return text; `picture(scene)` may
return a PNG of the bare map.
"""

from simulator.analysis.pool import Pool, WorkerDied
from simulator.analysis.results import (
    CANCELLED,
    CHANGE,
    DONE,
    NUMBER,
    RATE,
    RUNNING,
    Chart,
    Figure,
    Headline,
    Heat,
    HeatCell,
    Play,
    Point,
    Result,
    Sample,
    Series,
    Table,
)
from simulator.analysis.studies.balance import Balance
from simulator.analysis.studies.builds import changed_build, compare_builds
from simulator.analysis.studies.chance import Timeline, WinChance
from simulator.analysis.studies.compare import Comparison, compare_scenes
from simulator.analysis.studies.gauntlet import Gauntlet
from simulator.analysis.studies.hint import Hint
from simulator.analysis.studies.matrix import Matrix
from simulator.analysis.studies.next_point import NextPoint
from simulator.analysis.studies.optimise import Optimise
from simulator.analysis.studies.review import Review
from simulator.analysis.studies.rulings import Rulings
from simulator.analysis.studies.run import Run
from simulator.analysis.studies.stand import Stand, free_cells, rectangle
from simulator.analysis.studies.sweep import Sweep
from simulator.analysis.studies.sweep_grid import SweepGrid
from simulator.analysis.study import Study
from simulator.analysis.variants import Build
from simulator.analysis.varying import Knob, find_knob, groups, knobs, with_changes

__all__ = [
    "CANCELLED",
    "CHANGE",
    "DONE",
    "NUMBER",
    "RATE",
    "RUNNING",
    "Balance",
    "Build",
    "Chart",
    "Comparison",
    "Figure",
    "Gauntlet",
    "Headline",
    "Heat",
    "HeatCell",
    "Hint",
    "Knob",
    "Matrix",
    "NextPoint",
    "Optimise",
    "Play",
    "Point",
    "Pool",
    "Result",
    "Review",
    "Rulings",
    "Run",
    "Sample",
    "Series",
    "Stand",
    "Study",
    "Sweep",
    "SweepGrid",
    "Table",
    "Timeline",
    "WinChance",
    "WorkerDied",
    "changed_build",
    "compare_builds",
    "compare_scenes",
    "find_knob",
    "free_cells",
    "groups",
    "knobs",
    "rectangle",
    "with_changes",
]
