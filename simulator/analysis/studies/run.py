"""Run one scene many times."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import Final

import attrs

from simulator.analysis import stats
from simulator.analysis.batch import Arm, Batch
from simulator.analysis.details import falls, fighter_table, rule_table
from simulator.analysis.endings import cost_table, ending_table
from simulator.analysis.figures import WAITING, Reading, draw_warnings, estimate, rate, samples_of, spelled
from simulator.analysis.results import RATE, Chart, Figure, Headline, Point, Result, Sample, Series, Table
from simulator.analysis.scenes import side_of
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger, Tally
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data
from simulator.side_styles import side_styles
from simulator.validation import shown
from simulator.wording import counted, precise_percent

FIGHTS: Final = 1000
FINEST: Final = 0.0001
_MOST_COLUMNS: Final = 60


class Run(Study):
    """Play `fights` fights, or until each side's win rate is known to ± `precision` (0.01 is one point).

    Given both, `fights` is the most that are played.
    """

    def __init__(
        self,
        scene: Scene,
        fights: int | None = None,
        seed: int = 0,
        side: str | None = None,
        precision: float | None = None,
    ) -> None:
        if precision is not None and not (isinstance(precision, float) and FINEST <= precision < 0.5):
            cause = f"expected a share from {FINEST} to under 0.5, such as 0.01 for ±1 point; found {shown(precision)}"
            raise InputError(cause, "precision")
        if fights is None:
            fights = FIGHTS if precision is None else 100 * math.ceil((stats.Z95 / 2 / precision) ** 2 / 100)
        super().__init__([scene.document], fights, seed)
        self.scene = scene
        self.precision = precision
        self.side = side_of(scene, side)
        self.batches = [Batch((Arm(scene.document, self.side),), seed)]

    def fight(self, index: int) -> Sample:
        """Any fight of the run, by its number from 0."""
        if not 0 <= index < self.fights:
            raise InputError(f"there is no fight {index}; they are numbered from 0 to {self.fights - 1}", "sample")
        return Sample(str(index), f"Fight {index}", index, self.batches[0])

    def checkpoint(self, after: int) -> int:
        if self.precision is None:
            return self.fights
        point = 100
        while point <= after:
            point += 100 * (1 + point // 2000)
        return min(point, self.fights)

    def _margin(self, tally: Tally) -> float:
        intervals = [stats.wilson(tally["win", side], tally.fights) for side in range(len(self.scene.sides))]
        return max(high - low for low, high in intervals) / 2

    def enough(self, ledger: Ledger) -> bool:
        return self.precision is not None and self._margin(ledger.tallies[0]) <= self.precision

    def expected(self, ledger: Ledger) -> int:
        if self.precision is None or ledger.done < 100:
            return self.fights
        needed = ledger.done * (self._margin(ledger.tallies[0]) / self.precision) ** 2
        return self.checkpoint(max(ledger.done, int(needed)))

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        scene, tally = self.scene, ledgers[0].tallies[0]
        read, name = Reading(self.batches[0], 0, tally), scene.sides[self.side]
        wins, draws, wipes, deaths, rounds = read.wins(), read.draws(), read.wipes(), read.deaths(), read.rounds()
        sides, side_data = self._sides(read)
        fighters, fighter_data = fighter_table(scene, read)
        rules, rule_data = rule_table(scene, read)
        heat, fall_data = falls(scene, read)
        lengths: Counter[int] = Counter()
        for _, length, count in tally.endings():
            lengths[length] += count
        endings, ending_data = ending_table(scene, read)
        costs, cost_data = cost_table(scene, read)
        warnings = draw_warnings([tally])
        if self.precision and tally.fights == self.fights and not self.enough(ledgers[0]):
            reached, asked = precise_percent(self._margin(tally)), precise_percent(self.precision)
            warnings += (f"{counted(self.fights, 'fight')} gave ±{reached}, short of the ±{asked} asked for.",)
        data = {
            "fights": tally.fights,
            "wins": {side: tally["win", n] for n, side in enumerate(scene.sides)},
            "draws": tally["draw",],
            "attacks": tally.attacks,
            "side": name,
            "sides": side_data,
            "draw": {**estimate(draws), "reasons": tally.reasons()},
            "rounds": {"mean": rounds.value, "fights": {str(length): count for length, count in lengths.items()}},
            "endings": ending_data,
            "win_cost": cost_data,
            "fighters": fighter_data,
            "rules": rule_data,
            "falls": fall_data,
        }
        labels = (f"Wins for {name}", "Draw", "Wipe", "A death", "Rounds")
        return Result(
            "run",
            scene.name,
            self._verdict(tally, wins, wipes),
            data,
            (*scene.warnings, *warnings),
            tuple(map(Headline, labels, (wins, draws, wipes, deaths, rounds))),
            (sides, *(table for table in (endings, costs) if table.rows), fighters, rules),
            self._charts(read, sides, fighters, lengths) if tally.fights else (),
            (heat,),
            samples_of(rounds, wins, read.losses(), wipes, draws, deaths),
        )

    def _verdict(self, tally: Tally, wins: Figure, wipes: Figure) -> str:
        if not tally.fights:
            return WAITING
        if tally["draw",] == tally.fights:
            return f"Nobody wins: every fight is a draw, as {' or '.join(tally.reasons())}."
        name = self.scene.sides[self.side]
        return f"{name} won {spelled(wins)} of {counted(tally.fights, 'fight')}; {spelled(wipes)} ended in a wipe."

    def _sides(self, read: Reading) -> tuple[Table, Data]:
        rows, data = [], {}
        for side, name in enumerate(self.scene.sides):
            wins = read.rate(("win", side), f"win:{name}", f"A win for {name}")
            wipes = read.rate(("wipe", side), f"wipe:{name}", f"A wipe of {name}")
            deaths = read.rate(("death", side), f"death:{name}", f"One of {name} dies")
            rows.append((Figure(name, look=side_styles(self.scene.sides)[side]), wins, wipes, deaths))
            data[name] = {"win": estimate(wins), "wipe": estimate(wipes), "death": estimate(deaths)}
        note = "A wipe: all of the side are down or dead at the end, even in a draw. A death: at least one is dead."
        return Table("sides", "Sides", ("Side", "Wins", "Wipe", "A death"), tuple(rows), note), data

    def _charts(self, read: Reading, sides: Table, fighters: Table, lengths: Counter[int]) -> tuple[Chart, ...]:
        outcomes = [Point(row[0].text, n, attrs.evolve(row[1], look=row[0].look)) for n, row in enumerate(sides.rows)]
        outcomes.append(Point("Draw", len(outcomes), read.draws()))
        fates = tuple(
            Series(name, tuple(Point(row[0].text, n, row[column]) for n, row in enumerate(fighters.rows)))
            for name, column in (("Down", 2), ("Dead", 3))
        )
        width = math.ceil((max(lengths) - min(lengths) + 1) / _MOST_COLUMNS)
        columns = []
        for first in range(min(lengths), max(lengths) + 1, width):
            label = str(first) if width == 1 else f"{first}–{first + width - 1}"
            endings = [("end", won, length) for won, length, _ in read.tally.endings() if 0 <= length - first < width]
            sample = read.sample(endings[0], f"rounds:{first}", f"A fight of {label} rounds") if endings else None
            columns.append(
                Point(label, first, rate(sum(read.tally[key] for key in endings), read.tally.fights, sample))
            )
        return (
            Chart("outcomes", "Who wins", "bars", RATE, (Series("Fights", tuple(outcomes)),)),
            Chart("rounds", "How long it takes", "columns", RATE, (Series("Fights", tuple(columns)),), "Rounds"),
            Chart("fates", "Who goes down", "bars", RATE, fates),
        )
