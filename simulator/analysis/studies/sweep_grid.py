"""Two values swept at once: which value of the first is best at each value of the second."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, Final

from simulator.analysis.batch import Arm, Batch
from simulator.analysis.figures import WAITING, Reading, bounds, draw_warnings
from simulator.analysis.opponents import blaming
from simulator.analysis.results import RATE, Chart, Figure, Point, Result, Series, Table
from simulator.analysis.scenes import side_of
from simulator.analysis.studies.compare import Standings
from simulator.analysis.studies.sweep import Sweep
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.analysis.varying import with_changes
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.wording import listed

MAX_CELLS: Final = 200
_LINES: Final = 6
"""More lines than this on one chart cannot be told apart."""


class SweepGrid(Study):
    """A column for each value of `path` and a row for each of `by`, all on the same dice. Values are as for `Sweep`."""

    def __init__(
        self,
        scene: Scene,
        path: str,
        values: Sequence[Any] | str,
        by: str,
        by_values: Sequence[Any] | str = (),
        fights: int = 1000,
        seed: int = 0,
        side: str | None = None,
    ) -> None:
        super().__init__([scene.document], fights, seed)
        self.across = across = Sweep(scene, path, values, fights, seed, side)
        self.down = down = Sweep(scene, by, by_values, fights, seed, side)
        if across.knob.path == down.knob.path:
            raise InputError("the second value must differ from the first", down.knob.path)
        if (cells := len(across.values) * len(down.values)) > MAX_CELLS:
            raise InputError(f"that is {cells:,} pairs of values; a sweep takes at most {MAX_CELLS}", down.knob.path)
        arms = []
        for row, label in zip(down.values, down.labels, strict=True):
            for column, other in zip(across.values, across.labels, strict=True):
                with blaming(f"{across.knob.path} = {other}, {down.knob.path} = {label}"):
                    changed = with_changes(scene, {across.knob.path: column, down.knob.path: row})
                    arms.append(Arm(changed.document, side_of(changed, across.side)))
        self.batches = [Batch(tuple(arms), seed)]

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        across, down, width = self.across, self.down, len(self.across.values)
        standings, tallies = Standings(self.batches, ledgers, range(len(ledgers[0].tallies))), ledgers[0].tallies
        grid, best = [], list[int | None]()
        for row, label in enumerate(down.labels):
            arms = range(row * width, (row + 1) * width)
            keys = [f"{other}, {label}" for other in across.labels]
            reads = [Reading(self.batches[0], arm, tallies[arm], key, key) for arm, key in zip(arms, keys, strict=True)]
            grid.append([read.wins() for read in reads])
            first, second, *_ = standings.ranked(arms)
            best.append(first % width if standings.beats(first, second, len(down.values)) else None)
        names = ["too close to call" if each is None else across.labels[each] for each in best]
        rows = tuple(
            (Figure(label), *row, Figure(name)) for label, row, name in zip(down.labels, grid, names, strict=True)
        )
        note = f"Wins for {across.side}, on the same dice. The columns are the values of “{across.knob.title}”."
        xs = down.values if down.numeric else range(len(grid))
        series = tuple(
            Series(label, tuple(map(Point, down.labels, xs, (row[column] for row in grid))))
            for column, label in enumerate(across.labels)
        )
        chart = Chart(
            "sweep", f"Wins for {across.side}", "line" if down.numeric else "bars", RATE, series, down.knob.title
        )
        data = {
            "path": across.knob.path,
            "by": down.knob.path,
            "side": across.side,
            "fights": standings.fights,
            "columns": across.values,
            "rows": down.values,
            "wins": [[figure.value for figure in row] for row in grid],
            "intervals": [[bounds(figure) for figure in row] for row in grid],
            "best": [None if each is None else across.values[each] for each in best],
        }
        return Result(
            "sweep",
            f"{across.scene.name}: {across.knob.title} by {down.knob.title}",
            self._verdict(best) if standings.fights else WAITING,
            data,
            (*dict.fromkeys([*across.warnings, *down.warnings]), *draw_warnings(tallies)),
            tables=(Table("values", "Values", (down.knob.title, *across.labels, "Best"), rows, note, shaded=True),),
            charts=(chart,) if standings.fights and width <= _LINES else (),
        )

    def _verdict(self, best: Sequence[int | None]) -> str:
        parts = []
        for column, run in groupby(zip(best, self.down.labels, strict=True), lambda pair: pair[0]):
            labels = [label for _, label in run]
            where = f"from {labels[0]} to {labels[-1]}" if self.down.numeric and labels[2:] else f"at {listed(labels)}"
            parts += [] if column is None else [f"{self.across.labels[column]} {where}"]
        if not parts:
            return f"No value of “{self.across.knob.title}” is clearly the best at any of “{self.down.knob.title}”."
        rest = " Elsewhere it is too close to call." * (None in best)
        return f"By “{self.down.knob.title}”, the best is {'; '.join(parts)}.{rest}"
