"""Does a rule matter? The win rate at each of several values of one setting or sheet value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from simulator.analysis.batch import Arm, Batch
from simulator.analysis.figures import (
    BLANK,
    WAITING,
    Reading,
    bounds,
    draw_warnings,
    number,
    samples_of,
    spelled,
    stated,
)
from simulator.analysis.results import RATE, Chart, Figure, Headline, Point, Result, Series, Table
from simulator.analysis.scenes import distinct, side_of
from simulator.analysis.studies.compare import Matchup, Standings, twins_in
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.analysis.varying import MAX_VALUES, find_knob
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Kind


class Sweep(Study):
    """`values` is a list, or text as `Knob.parse` reads it. Without any, it tries those of `Knob.suggested`."""

    def __init__(
        self,
        scene: Scene,
        path: str,
        values: Sequence[Any] | str = (),
        fights: int = 1000,
        seed: int = 0,
        side: str | None = None,
    ) -> None:
        super().__init__([scene.document], fights, seed)
        self.scene = scene
        self.side = scene.sides[side_of(scene, side)]
        self.knob = knob = find_knob(scene, path)
        given = knob.parse(values) if isinstance(values, str) else [knob.clean(value) for value in values]
        if len(given) > MAX_VALUES:
            raise InputError(f"that is {len(given):,} values; a sweep takes at most {MAX_VALUES}", knob.path)
        self.numeric = knob.field.kind in (Kind.INT, Kind.NUMBER)
        self.values: list[Any] = []
        scenes, sides = [], []
        for value in (sorted(given) if self.numeric else given) or knob.suggested():
            if value in self.values:
                continue
            try:
                changed = knob.apply(scene, value)
                sides.append(side_of(changed, self.side))
            except InputError as error:
                if not given:
                    continue
                raise InputError(str(error), f"{knob.path} = {knob.text(value)}") from None
            self.values.append(value)
            scenes.append(changed)
        if len(self.values) < 2:
            raise InputError("a sweep needs at least two different values, such as 2,4 or 3..8", knob.path)
        self.labels = distinct([knob.text(value) for value in self.values])
        self.base = self.values.index(knob.value) if knob.value in self.values else 0
        self.twins = twins_in([Matchup("", tuple(scenes), tuple(sides))])
        self.warnings = scene.warnings + tuple(
            f"With {label}: {warning}"
            for label, each in zip(self.labels, scenes, strict=True)
            for warning in each.warnings
            if warning not in scene.warnings
        )
        self.batches = [Batch(tuple(Arm(each.document, n) for each, n in zip(scenes, sides, strict=True)), seed)]

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {0: [f"{self.knob.label} {label}" for label in self.labels]}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        knob, standings = self.knob, Standings(self.batches, ledgers, self.twins)
        rows, data, uses = [], [], []
        for arm, (value, label) in enumerate(zip(self.values, self.labels, strict=True)):
            read = Reading(self.batches[0], arm, ledgers[0].tallies[arm], label, f"{knob.label} {label}")
            wins, gap = read.wins(), standings.gap(arm, self.base)
            name = Figure(label + " (now)" * (value == knob.value))
            rows.append((name, wins, BLANK if arm == self.base else gap, read.draws(), read.wipes(), read.rounds()))
            found = {"win_rate": wins.value, "win_interval": bounds(wins), "difference": gap.value}
            data.append({"value": value, **found, "interval": bounds(gap), "rounds": read.rounds().value})
            if knob.keys[:1] == ("house_rules",):
                counter = f"house_rules.{knob.keys[1]}"
                mean = number(read.tally.mean(("rule", counter)), 2) if read.tally.fights else BLANK
                share = read.rate(("rule", counter), f"rule:{counter}", knob.label)
                uses.append((Figure(label), mean, share))
                data[-1]["came_up"] = {"per_fight": mean.value, "rate": share.value, "interval": bounds(share)}
        xs = self.values if self.numeric else range(len(rows))
        wins_title = f"Wins for {self.side}"
        line = Series(wins_title, tuple(map(Point, self.labels, xs, (row[1] for row in rows))))
        chart = Chart("sweep", wins_title, "line" if self.numeric else "bars", RATE, (line,), knob.title)
        note = f"Wins are those of {self.side}. Differences are in percentage points from {self.labels[self.base]}, "
        note += "on the same dice."
        columns = (knob.label, "Wins", "Difference", "Draws", "Wipe", "Rounds")
        tables = [Table("values", "Values", columns, tuple(rows), note)]
        if uses:
            tables.append(
                Table("rules", "How often the rule came up", (knob.label, "Per fight", "In fights"), tuple(uses))
            )
        ranked = standings.ranked(range(len(rows)))
        ends = sorted({ranked[0], ranked[-1]})
        return Result(
            "sweep",
            f"{self.scene.name}: {knob.title}",
            self._verdict(standings, ranked[0], ranked[-1], [row[1] for row in rows]),
            {"path": knob.path, "side": self.side, "fights": standings.fights, "values": data},
            (*self.warnings, *draw_warnings(ledgers[0].tallies)),
            tuple(Headline(f"{wins_title} with {self.labels[arm]}", rows[arm][1]) for arm in ends),
            tuple(tables),
            (chart,) if standings.fights else (),
            samples=samples_of(*(rows[arm][5] for arm in ends)),
        )

    def _verdict(self, standings: Standings, best: int, worst: int, wins: list[Figure]) -> str:
        if not standings.fights:
            return WAITING
        title, pairs = self.knob.title, len(wins) * (len(wins) - 1) // 2
        if not any(any(row) for row in standings.ledgers[0].only):
            return f"“{title}” changed the outcome of no fight: {self.side} won {spelled(wins[0])} with every value."
        span = f"{stated(wins[worst])} with {self.labels[worst]} and {stated(wins[best])} with {self.labels[best]}"
        found = f"{self.side} won {span}, a difference of {spelled(standings.gap(best, worst))}"
        if not standings.beats(best, worst, pairs):
            among = f", with {len(wins)} values to pick from" * (len(wins) > 2)
            return f"Whether “{title}” matters is too close to call{among}: {found}."
        return f"“{title}” matters: {found}."
