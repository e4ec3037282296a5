"""Compare variants on paired seeds, in one matchup or over several."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath

import attrs

from simulator.analysis import stats
from simulator.analysis.batch import Arm, Batch
from simulator.analysis.deciding import MARGIN, Split, StoppingRule
from simulator.analysis.figures import (
    BLANK,
    WAITING,
    Reading,
    bounds,
    change,
    draw_warnings,
    is_gain,
    number,
    rate,
    samples_of,
    spelled,
    stated,
)
from simulator.analysis.results import CHANGE, RATE, Chart, Figure, Headline, Point, Result, Series, Table
from simulator.analysis.scenes import distinct, essence, side_of
from simulator.analysis.study import Study
from simulator.analysis.tally import Key, Ledger
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data
from simulator.validation import fold
from simulator.wording import listed

MAX_VARIANTS = 200
_FIT_SIZE = 1000
"""A run until decided is fitted as for so many fights, since most stop well short of their limit."""


@attrs.frozen(eq=False)
class Matchup:
    """One foe on one map: a scene for each variant, and the studied side in each."""

    name: str
    scenes: tuple[Scene, ...]
    sides: tuple[int, ...]
    distance: float | None = None
    """Matchups that differ only in this share a name, and are reported as one."""

    @property
    def label(self) -> str:
        """Its name and its distance."""
        return self.name if self.distance is None else f"{self.name}, {self.distance:g} m"


def twins_in(matchups: Sequence[Matchup]) -> list[int]:
    """For each variant, the first that is the same in all but names."""
    kinds = [
        [(essence(matchup.scenes[n]), matchup.sides[n]) for matchup in matchups] for n in range(len(matchups[0].sides))
    ]
    return [kinds.index(kind) for kind in kinds]


@attrs.frozen
class Standings:
    """The arms of some batches, pooled. Every batch has the same arms in the same order."""

    batches: Sequence[Batch]
    ledgers: Sequence[Ledger]
    twins: Sequence[int]
    z: float = stats.Z95
    """The width of the intervals of differences."""

    @property
    def fights(self) -> int:
        """Fights per arm."""
        return sum(ledger.done for ledger in self.ledgers)

    def total(self, arm: int, kind: str) -> int:
        """The fights of an arm that were a "win", "loss", "wipe" or "draw" for its side."""
        keys: list[Key] = [(kind,) if kind == "draw" else (kind, batch.arms[arm].side) for batch in self.batches]
        return sum(ledger.tallies[arm][key] for ledger, key in zip(self.ledgers, keys, strict=True))

    def gap(self, arm: int, other: int) -> Figure:
        """The win rate of `arm` less that of `other`."""
        return change(*self.split(arm, other), self.fights, self.twins[arm] == self.twins[other], self.z)

    def beats(self, arm: int, other: int, tries: int) -> bool:
        """Whether `arm` clearly wins more than `other`, allowing for luck in one of so many `tries`."""
        return stats.paired(*self.split(arm, other), self.fights, stats.z_for(tries))[0] > 0

    def split(self, arm: int, other: int) -> tuple[int, int]:
        """The fights that only `arm` won, and those that only `other` won."""
        gained, lost = (sum(ledger.only[a][b] for ledger in self.ledgers) for a, b in ((arm, other), (other, arm)))
        return gained, lost

    def part(self, places: Sequence[int]) -> Standings:
        """Those of some of the batches."""
        return attrs.evolve(self, batches=[self.batches[n] for n in places], ledgers=[self.ledgers[n] for n in places])

    def share(self, arm: int, kind: str, parts: Sequence[Figure]) -> Figure:
        """A `total` as a rate. Its sample is from the commonest of the `parts`, as elsewhere it may be a fluke."""
        return rate(self.total(arm, kind), self.fights, max(parts, key=lambda part: part.value or 0.0).sample)

    def ranked(self, arms: Sequence[int]) -> list[int]:
        """Best first; ties keep their order."""
        return sorted(arms, key=lambda arm: -self.total(arm, "win"))


class Comparison(Study):
    """Variants, each played `fights` times in every matchup. Differences are from the first variant.

    A matchup's distances share its fights. To `decide` is to stop early, by the rule in `deciding`.
    """

    def __init__(
        self,
        title: str,
        names: Sequence[str],
        matchups: Sequence[Matchup],
        documents: Sequence[Data],
        fights: int = 1000,
        seed: int = 0,
        warnings: Sequence[str] = (),
        decide: bool = False,
    ) -> None:
        super().__init__(documents, fights, seed)
        if not 2 <= len(names) <= MAX_VARIANTS:
            raise InputError(f"a comparison takes from 2 to {MAX_VARIANTS} variants, not {len(names)}", "variants")
        self.title = title
        self.names = distinct(names)
        self.matchups = tuple(matchups)
        self.warnings = tuple(warnings)
        self.twins = twins_in(matchups)
        self.groups: dict[str, list[int]] = {}
        """The places of the matchups that share each name."""
        for place, matchup in enumerate(matchups):
            self.groups.setdefault(matchup.name, []).append(place)
        self.parts = len(matchups) // len(self.groups)
        self.fights = math.ceil(fights / self.parts)
        self.rule = StoppingRule(len(set(self.twins)), self.fights, self.parts) if decide else None
        self.batches = [
            Batch(
                tuple(Arm(scene.document, side) for scene, side in zip(each.scenes, each.sides, strict=True)), seed, n
            )
            for n, each in enumerate(matchups)
        ]

    def cases(self) -> Mapping[int, Sequence[str]]:
        if len(self.matchups) == 1:
            return {0: self.names}
        labels = distinct([each.label for each in self.matchups])  # A small map may give one distance twice.
        return {n: [f"{name}, {label}" for name in self.names] for n, label in enumerate(labels)}

    def fit_size(self) -> int:
        return min(self.fights, _FIT_SIZE // self.parts) if self.rule else self.fights

    def phases(self) -> Iterator[Mapping[int, int]]:
        for fights in self.rule.looks if self.rule else [self.fights]:
            yield dict.fromkeys(range(len(self.batches)), fights)

    def decided(self, ledgers: Sequence[Ledger]) -> bool:
        standings = self.standings(ledgers)
        return self.rule is not None and self.rule.is_level(self._splits(standings), standings.fights)

    def standings(self, ledgers: Sequence[Ledger]) -> Standings:
        """All matchups, pooled."""
        return Standings(self.batches, ledgers, self.twins, self.rule.z if self.rule else stats.Z95)

    def _splits(self, standings: Standings) -> list[Split]:
        leader, *rivals = standings.ranked(sorted(set(self.twins)))
        return [standings.split(leader, rival) for rival in rivals]

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        overall, arms = self.standings(ledgers), range(len(self.names))
        reads = [[self.reading(ledgers, place, arm) for place in range(len(ledgers))] for arm in arms]
        rows = [self._row(overall, arm, reads[arm]) for arm in arms]
        columns = ("Variant", "Wins", "Difference", "Not won", "Draws", "Wipe", "Rounds")
        note = f"Differences are in percentage points from {self.names[0]}, on the same dice."
        tables = [Table("variants", "Variants", columns, tuple(rows), note)]
        wins, gaps = (tuple(Point(self.names[arm], arm, rows[arm][column]) for arm in arms) for column in (1, 2))
        charts = [
            Chart("wins", "Win rate", "bars", RATE, (Series("Wins", wins),)),
            Chart("differences", f"Difference from {self.names[0]}", "bars", CHANGE, (Series("Difference", gaps[1:]),)),
        ]
        verdict, best = self._verdict(overall)
        data: Data = {"variants": [self._data(overall, arm) for arm in arms], "fights": overall.fights, "best": best}
        warnings = [*self.warnings, *draw_warnings(tally for ledger in ledgers for tally in ledger.tallies)]
        if self.rule:
            data["decided"] = self._at_look(overall) and self.decided(ledgers)
        if len(self.groups) > 1:
            table, data["matchups"], upsets = self._by_matchup(overall, reads)
            tables.append(table)
            warnings += upsets
        return Result(
            "compare",
            self.title,
            verdict,
            data,
            tuple(warnings),
            tuple(Headline(point.label, point.figure) for point in wins[:6]),
            tuple(tables),
            tuple(charts) if overall.fights else (),
            samples=samples_of(*(row[column] for row in rows for column in (1, 3))),
        )

    def reading(self, ledgers: Sequence[Ledger], place: int, arm: int) -> Reading:
        prefix, name = str(arm + 1), self.names[arm]
        if len(ledgers) > 1:
            prefix, name = f"{prefix}.{place + 1}", f"{name}, {self.matchups[place].label}"
        return Reading(self.batches[place], arm, ledgers[place].tallies[arm], prefix, name)

    def _row(self, overall: Standings, arm: int, reads: list[Reading]) -> tuple[Figure, ...]:
        pooled = partial(overall.share, arm)
        rounds = sum(read.tally.mean_rounds() * read.tally.fights for read in reads)
        return (
            Figure(self.names[arm]),
            pooled("win", [read.wins() for read in reads]),
            overall.gap(arm, 0) if arm else BLANK,
            pooled("loss", [read.losses() for read in reads]),
            pooled("draw", [read.draws() for read in reads]),
            pooled("wipe", [read.wipes() for read in reads]),
            number(rounds / overall.fights, 1, reads[0].rounds().sample) if overall.fights else BLANK,
        )

    def _data(self, standings: Standings, arm: int) -> Data:
        wins, gap = rate(standings.total(arm, "win"), standings.fights), standings.gap(arm, 0)
        return {
            "name": self.names[arm],
            "win_rate": wins.value,
            "difference": gap.value,
            "interval": bounds(gap),
            "win_interval": bounds(wins),
            "wins": standings.total(arm, "win"),
            "draws": standings.total(arm, "draw"),
        }

    def _verdict(self, standings: Standings) -> tuple[str, str | None]:
        """The sentence, and the name of the best variant if there is a clear one."""
        if not standings.fights:
            return WAITING, None
        ranked = standings.ranked(sorted(set(self.twins)))
        if len(ranked) == 1:
            return f"{listed(self.names, 3)} fight exactly alike: the difference is 0.", None
        (best, second), gap = (self.names[arm] for arm in ranked[:2]), standings.gap(*ranked[:2])
        rates = [stated(rate(standings.total(arm, "win"), standings.fights)) for arm in ranked[:2]]
        figures = f"{rates[0]} against {rates[1]}, a difference of {spelled(gap)}"
        if self.rule and not self._at_look(standings):
            return f"Not decided yet. “{best}” leads “{second}”: {figures}.", None
        ahead = self.rule.is_ahead(self._splits(standings), standings.fights) if self.rule else is_gain(gap)
        if self.rule and not ahead and self.rule.is_level(self._splits(standings), standings.fights):
            return f"“{best}” and “{second}” are within {100 * MARGIN:g} points of each other: {figures}.", None
        if not ahead:
            return f"“{best}” against “{second}” is too close to call: {figures}.", None
        return f"“{best}” wins more often than “{second}”{', the next best' * (len(ranked) > 2)}: {figures}.", best

    def _at_look(self, standings: Standings) -> bool:
        """Whether the stopping rule may be asked. To call a winner at other times would add to its error."""
        counts = {ledger.done for ledger in standings.ledgers}
        return self.rule is not None and len(counts) == 1 and counts.pop() in self.rule.looks

    def _by_matchup(self, overall: Standings, reads: list[list[Reading]]) -> tuple[Table, list[Data], list[str]]:
        rows, data, upsets, arms = [], [], [], range(len(self.names))
        leader = overall.ranked(arms)[0]
        tries = len(self.groups) * (len(set(self.twins)) - 1) * (len(self.rule.looks) if self.rule else 1)
        for name, places in self.groups.items():
            here = overall.part(places)
            for arm in arms:
                _, wins, gap, losses, *_ = self._row(here, arm, [reads[arm][place] for place in places])
                rows.append((Figure(name), Figure(self.names[arm]), wins, gap, losses))
            verdict, best = self._verdict(here)
            variants = [self._data(here, arm) for arm in arms]
            data.append({"name": name, "variants": variants, "best": best, "verdict": verdict})
            if here.beats(top := here.ranked(arms)[0], leader, tries):
                upset = f"“{self.names[top]}” beats “{self.names[leader]}”"
                upsets.append(f"{name}: here {upset}, by {spelled(here.gap(top, leader))}.")
        table = Table("matchups", "By matchup", ("Matchup", "Variant", "Wins", "Difference", "Not won"), tuple(rows))
        return table, data, upsets


def compare_scenes(
    scenes: Sequence[Scene],
    side: str | None = None,
    fights: int = 1000,
    seed: int = 0,
    files: Sequence[str] = (),
    decide: bool = False,
) -> Comparison:
    """Compare whole scenes by the wins of one side. Their `files` name them in errors, and where their names agree.

    Without a `side`, it is the first scene's players' side; a scene that has none of that name gives its own.
    """
    if len(scenes) < 2:
        raise InputError("a comparison needs at least two scenes", "scenes")
    sides: list[int] = []
    studied, strangers = "", []
    for place, scene in enumerate(scenes):
        shared = fold(studied) in map(fold, scene.sides)
        try:
            sides.append(side_of(scene, side or (studied if shared else None)))
        except InputError as error:
            raise error.in_file(files[place] if files else scene.name) from None
        strangers += [place] if studied and not shared else []
        studied = studied or scene.sides[sides[0]]
    names = [scene.name for scene in scenes]
    if files and len(set(names)) < len(names):
        names = [PurePath(file).stem for file in files]
    warnings = [f"{name}: {warning}" for name, scene in zip(names, scenes, strict=True) for warning in scene.warnings]
    warnings += [
        f"{names[n]} has no side {studied}, so the wins of {scenes[n].sides[sides[n]]} count there." for n in strangers
    ]
    matchup, documents = Matchup("", tuple(scenes), tuple(sides)), [scene.document for scene in scenes]
    return Comparison(f"The better scene for {studied}", names, [matchup], documents, fights, seed, warnings, decide)
