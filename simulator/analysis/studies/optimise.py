"""The best build for some points: attributes, skills and gear, searched together."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Final

from simulator.analysis.batch import Arm, Batch, Fit
from simulator.analysis.figures import BLANK, Reading, bounds, draw_warnings, estimate, rate, samples_of, spelled
from simulator.analysis.fit import budget, dials
from simulator.analysis.fit.fitting import Fitted, Fitter
from simulator.analysis.fit.search import score
from simulator.analysis.opponents import Opponents, bouts
from simulator.analysis.results import Figure, Headline, Result, Table
from simulator.analysis.scenes import fighter_of, in_place_of, with_fighter
from simulator.analysis.search.climbing import FINALISTS, best_builds
from simulator.analysis.search.racing import Record
from simulator.analysis.search.spending import Purchase, Shop, prices
from simulator.analysis.search.study import ROUGH, SearchStudy
from simulator.analysis.studies.compare import Standings
from simulator.analysis.study import Preparing
from simulator.analysis.tally import Ledger
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data, complete
from simulator.wording import counted, listed

FIGHTS: Final = 3000
_FOR_SEARCH: Final = 180_000
_FOR_FITS: Final = 45_000
_FOR_REFITS: Final = 42_000
"""These three are the most that it plays; it plays less before a count of fewer than `FIGHTS`."""
_FIGHTS_FOR_A_BOUT: Final = 12
"""A candidate meets a further bout for each so many fights, as every bout costs it a scene."""
_CROWD: Final = 40
"""So many candidates get a first, rough look before the fit, which puts an answer on screen early."""
_LEFT_TO_THE_BOT: Final = "reaction"
"""The slot whose fitted order would keep a candidate from using a new skill or shield."""


class Optimise(SearchStudy):
    """The best few builds of a fighter. `vary`, `costs`, `caps` and `locks` are by path; see `prices`.

    Each finalist is counted `fights` times, shared among the opponents.
    """

    def __init__(
        self,
        scene: Scene,
        fighter: str,
        points: int,
        vary: Sequence[str] = (),
        costs: Mapping[str, Any] | None = None,
        caps: Mapping[str, Any] | None = None,
        locks: Sequence[str] = (),
        opponents: Opponents | None = None,
        fights: int = FIGHTS,
        seed: int = 0,
    ) -> None:
        super().__init__([scene.document], fights, seed)
        id = fighter_of(scene, fighter)
        self.scene = scene
        self.name = scene.entries[id].name
        self.shop = Shop(scene, id, points, prices(scene, id, vary, costs, caps, locks))
        self.bouts = bouts(scene, self.name, opponents or Opponents())
        self.matchups = [list(own) for _, own in groupby(range(len(self.bouts)), lambda n: self.bouts[n].name)]
        """The bouts of each foe and map, which share a fit."""
        self.for_each_bout = math.ceil(fights / len(self.bouts))
        self.leaders: dict[Purchase, Record] = {}
        self.counted: list[Purchase] = []
        """The arms of its batches: the fighter as it is, and then the finalists."""
        self._turn = 0
        self._fits: list[Fitted] = []
        self._carried: dict[object, Fit] = {}

    def fit_size(self) -> int:
        return min(self.fights, budget.counted_for(_FOR_FITS // len(self.matchups)))

    def fit_batches(self, fitter: Fitter) -> Preparing[list[Batch]]:
        share = min(1, self.fights / FIGHTS)
        fights = int(_FOR_SEARCH * share)
        refit = min(budget.for_variant(fitter.fights, 1), _FOR_REFITS // FINALISTS // len(self.matchups))
        fitter.expected = fights + (fitter.fights + FINALISTS * refit) * len(self.matchups)
        self._fits, self._carried = [], {}
        found = yield from best_builds(self.shop, partial(self._measure, fitter), fights, self.seed, self._show)
        if not found:
            raise InputError(f"no legal build of {self.name} can be had for {counted(self.shop.points, 'point')}")
        yield from self._fit(fitter)
        arms, batches = [self.shop.as_it_is, *found], []
        for first, own in zip(self._fits, self.matchups, strict=True):
            lines = [first.lines]
            for purchase in found:
                refitted = first
                if purchase != self.shop.as_it_is:
                    refitted = yield from fitter.following(self._document(purchase, _middle(own)), first, refit)
                lines.append(refitted.lines)
            for bout in own:
                pairs, side = zip(arms, lines, strict=True), self.bouts[bout].side
                played = tuple(Arm(self._document(each, bout), side, fitted=fit) for each, fit in pairs)
                batches.append(Batch(played, self.seed, bout))
        self.counted = arms
        return batches

    def _show(self, leaders: dict[Purchase, Record]) -> None:
        self.leaders = leaders

    def _document(self, purchase: Purchase, bout: int) -> Data:
        document, id = self.bouts[bout].scene.document, self.bouts[bout].id
        return with_fighter(document, id, in_place_of(document["fighters"][id], self.shop.sheet(purchase)))

    def _fit(self, fitter: Fitter) -> Preparing[None]:
        """Fit the fighter as it is to each foe and map, once."""
        for own in self.matchups[len(self._fits) :]:
            self._fits.append((yield from fitter.fresh(self.bouts[_middle(own)].scene.document)))

    def _fit_of(self, purchase: Purchase, bout: int) -> Fit:
        """That fit, as far as it suits a candidate's gear."""
        place, id = next(n for n, own in enumerate(self.matchups) if bout in own), self.bouts[bout].id
        if not self._fits:
            return ()
        if (key := (purchase.gear, place)) not in self._carried:
            first = self._fits[place]
            lines = list(first.lines)
            if lines[id]:
                own = dials.carried(first.scene, first.lines, self.bouts[bout].with_build(self.shop.sheet(purchase)))
                lines[id] = tuple(line for line in own[id] if line[1] != _LEFT_TO_THE_BOT)
            self._carried[key] = tuple(lines)
        return self._carried[key]

    def _measure(self, fitter: Fitter, some: Sequence[Purchase], fights: int) -> Preparing[list[Record]]:
        """Every candidate meets every foe, at as many of its distances as the fights are worth."""
        if self._turn or len(some) < _CROWD:
            yield from self._fit(fitter)
        self._turn += 1
        each = max(1, fights // _FIGHTS_FOR_A_BOUT // len(self.matchups))
        met = [
            own[(self._turn + place + n * len(own) // min(each, len(own))) % len(own)]
            for place, own in enumerate(self.matchups)
            for n in range(min(each, len(own)))
        ]
        lanes, fights, batches = [self.fresh_lane() for _ in met], max(1, fights // len(met)), []
        for purchase in some:
            for bout, lane in zip(met, lanes, strict=True):
                arm, fit = Arm(self._document(purchase, bout), self.bouts[bout].side), self._fit_of(purchase, bout)
                batches.append(Batch((arm,), self.seed, lane, False, tries=tuple((fit, n) for n in range(fights))))
        ledgers, records = iter((yield from self.play(batches, fights))), []
        for _ in some:
            ends = [(end, self.bouts[bout].side) for bout in met for end in next(ledgers).outcomes]
            wins = sum(end.winner == side for end, side in ends)
            records.append(Record(len(ends), wins, sum(score(*each) for each in ends)))
        return records

    def phases(self) -> Iterator[Mapping[int, int]]:
        yield dict.fromkeys(range(len(self.batches)), self.for_each_bout)

    def expected(self, ledger: Ledger) -> int:
        return self.for_each_bout

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {self.matchups[0][-1]: list(map(self.shop.words, self.counted))} if self.counted else {}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        title = f"The best build of {self.name} for {counted(self.shop.points, 'point')}"
        data: Data = {"fighter": self.name, "points": self.shop.points}
        if ledgers and all(ledger.done for ledger in ledgers):
            return self._findings(title, data, ledgers)
        rates = {purchase: rate(record.hits, record.fights) for purchase, record in self.leaders.items()}
        rows = tuple((Figure(self.shop.words(purchase)), wins) for purchase, wins in rates.items())
        verdict = f"So far “{rows[0][0].text}” leads." if rows else "The search has not yet found a build."
        data["builds"] = [self._data(*each) for each in rates.items()]
        tables = (Table("builds", "Builds", ("Build", "Wins"), rows, ROUGH),) if rows else ()
        return Result("optimise", title, verdict, data, tables=tables)

    def _data(self, purchase: Purchase, wins: Figure) -> Data:
        changes = {f"fighters.{self.name}.{path}": value for path, value in self.shop.changes(purchase).items()}
        spent = self.shop.points - self.shop.left(purchase)
        return {"label": self.shop.words(purchase), "changes": changes, "spent": spent, "win": estimate(wins)}

    def _wins(self, overall: Standings, arm: int, met: Sequence[int], key: str) -> Figure:
        label = self.shop.words(self.counted[arm])
        reads = [Reading(self.batches[n], arm, overall.ledgers[n].tallies[arm], key, label) for n in met]
        return overall.part(met).share(arm, "win", [read.wins() for read in reads])

    def _findings(self, title: str, data: Data, ledgers: Sequence[Ledger]) -> Result:
        overall = Standings(self.batches, ledgers, [self.counted.index(each) for each in self.counted])
        ranked, apart = overall.ranked(range(1, len(self.counted))), self.matchups if len(self.matchups) > 1 else []
        rows, builds = [], []
        for place, arm in enumerate([*ranked, 0], 1):
            key = str(place) if arm else "now"
            wins, gain = self._wins(overall, arm, range(len(ledgers)), key), overall.gap(arm, 0)
            parts = [self._wins(overall, arm, own, f"{key}.{n}") for n, own in enumerate(apart, 1)]
            rows.append((Figure(self.shop.words(self.counted[arm])), wins, gain if arm else BLANK, *parts))
            builds.append({**self._data(self.counted[arm], wins), "difference": gain.value, "interval": bounds(gain)})
        columns = ("Build", "Wins", "Gain", *(self.bouts[own[0]].name for own in apart))
        note = "The builds were fitted anew, and counted on dice that the search never used. Gains are in points."
        warnings = [*self.scene.warnings, *(warning for bout in self.bouts for warning in bout.warnings)]
        warnings += [*self._cautions(ranked), *draw_warnings(ledger.tallies[ranked[0]] for ledger in ledgers)]
        return Result(
            "optimise",
            title,
            self._verdict(overall, ranked, rows),
            {**data, "fights": overall.fights, "win": builds[-1]["win"], "builds": builds[:-1]},
            tuple(dict.fromkeys(warnings)),
            (Headline("The best build wins", rows[0][1]), Headline("Wins as it is", rows[-1][1])),
            (Table("builds", "Builds", columns, tuple(rows), note),),
            samples=samples_of(*(row[1] for row in rows)),
        )

    def _verdict(self, overall: Standings, ranked: list[int], rows: Sequence[tuple[Figure, ...]]) -> str:
        best = f"“{rows[0][0].text}” wins {spelled(rows[0][1])}, against {rows[-1][1].text} as it is."
        pairs = len(ranked) * (len(ranked) - 1) // 2
        rivals = zip(ranked[1:], rows[1:], strict=False)
        close = [f"“{row[0].text}”" for arm, row in rivals if not overall.beats(ranked[0], arm, pairs)]
        if close:
            return f"{best} Against {listed(close, 2)} it is too close to call."
        return best + " It is clearly the best that was found." * (len(ranked) > 1)

    def _cautions(self, ranked: list[int]) -> Iterator[str]:
        shop, system = self.shop, self.scene.system
        usual = system.check_sheet(complete(system.sheet, shop.fighter))
        for purchase in (self.counted[arm] for arm in ranked):
            own = system.check_sheet(complete(system.sheet, shop.sheet(purchase)))
            yield from (f"“{shop.words(purchase)}”: {warning}" for warning in own if warning not in usual)
        if left := shop.left(self.counted[ranked[0]]):
            yield f"The best build leaves {counted(left, 'point')} unspent: the rest is capped, locked or too dear."


def _middle(bouts: Sequence[int]) -> int:
    return bouts[len(bouts) // 2]
