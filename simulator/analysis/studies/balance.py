"""Make a fight as hard as it should be: a few small changes that each bring a risk into a range."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from simulator.analysis.batch import Arm, Batch
from simulator.analysis.figures import Reading, draw_warnings, estimate, rate, samples_of, spelled
from simulator.analysis.fit import budget, dials
from simulator.analysis.fit.fitting import Fitted, Fitter
from simulator.analysis.group_scenes import group_scene
from simulator.analysis.results import Figure, Headline, Result, Table
from simulator.analysis.scenes import side_of
from simulator.analysis.search.ladders import Levers, Step
from simulator.analysis.search.racing import FEWEST, Measure, Record, unlike
from simulator.analysis.search.study import ROUGH, SearchStudy
from simulator.analysis.search.tuning import OPTIONS, Band, Given, Tuning, differ
from simulator.analysis.study import Preparing
from simulator.analysis.tally import Ledger
from simulator.analysis.varying import with_changes
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.schema import Data
from simulator.validation import match

FIGHTS: Final = 2000
TARGETS: Final = {"wipe": "is wiped out", "death": "has a death", "win": "wins"}
"""What can be aimed at, with what is then said of the party."""
_FOR_FIT: Final = 10_000
_FOR_SEARCH: Final = 24_000
_FOR_A_REFIT: Final = 2500
_FOR_A_STEP: Final = 800
"""These are the most that it plays; it plays less before a count of fewer than `FIGHTS`."""


def one_target(*bands: Given | None) -> tuple[str, Given]:
    """Of a band or None for each of the `TARGETS`, the one that is given."""
    given = [(target, band) for target, band in zip(TARGETS, bands, strict=True) if band is not None]
    if len(given) != 1:
        raise InputError("give exactly one of wipe, death and win, with a range such as 5%..10%", "target")
    return given[0]


class Balance(SearchStudy):
    """Changes to the enemies of `side`, or to the paths in `vary`, that bring one of the `TARGETS` into `band`.

    With a `group`, that group is played alone against the party, and only its members change.
    """

    def __init__(
        self,
        scene: Scene,
        target: str,
        band: Given,
        vary: Sequence[str] = (),
        fights: int = FIGHTS,
        seed: int = 0,
        side: str | None = None,
        group: str | None = None,
    ) -> None:
        super().__init__([scene.document], fights, seed)
        self.scene = scene
        self.group = group
        self.side = scene.sides[side_of(scene, side)]
        self.target = match(target, TARGETS, "target", "target")
        self.band = Band.read(band, self.target)
        self.first = self._played(Step())
        met = {entry.name for entry in self.first.entries if entry.side != self.side}
        self.levers = Levers(scene, [id for id, entry in enumerate(scene.entries) if entry.name in met], vary)
        self.tuning: Tuning | None = None
        self.counted: list[Step] = []
        """The arms of its batch: the scene as it is, and then the options."""

    def _played(self, step: Step) -> Scene:
        changed = with_changes(self.scene, dict(step.changes))
        return changed if self.group is None else group_scene(changed, self.group, self.side)

    def fit_size(self) -> int:
        return min(self.fights, budget.counted_for(_FOR_FIT))

    def fit_batches(self, fitter: Fitter) -> Preparing[list[Batch]]:
        share = min(1, self.fights / FIGHTS)
        fights, most = int(_FOR_SEARCH * share), max(FEWEST, int(_FOR_A_STEP * share))
        refit = min(_FOR_A_REFIT, budget.for_variant(fitter.fights, 1))
        fitter.expected = fitter.fights + fights + OPTIONS * (refit + 3 * most)
        first = yield from fitter.fresh(self.first.document)
        self.tuning = tuning = Tuning(self.band, self._measuring(first), most)
        start, steps = yield from tuning.search(
            lambda side: self.levers.ladders((side < 0) == (self.target != "win")), max(fights, 30 * most)
        )
        arms = {Step(): self._arm(Step(), first)}
        for step in steps:
            fitted = yield from fitter.following(self._played(step).document, first, refit)
            if fitted.lines != self._arm(step, first).fitted:  # The bots now play otherwise, which moves the rate.
                again, ladder = Tuning(self.band, self._measuring(fitted), most), tuning.home(step)
                yield from again.climb(ladder, start, ladder.index(step))
                step = again.leaders()[0]
            arms.setdefault(step, self._arm(step, fitted))
        self.counted = list(arms)
        return [Batch(tuple(arms.values()), self.seed)]

    def _arm(self, step: Step, fitted: Fitted) -> Arm:
        scene = self._played(step)
        return Arm(scene.document, side_of(scene, self.side), fitted=dials.carried(fitted.scene, fitted.lines, scene))

    def _measuring(self, fitted: Fitted) -> Measure[Step]:
        arms: dict[Step, Arm | None] = {}

        def measure(steps: Sequence[Step], fights: int) -> Preparing[list[Record]]:
            for step in (step for step in steps if step not in arms):
                try:
                    arms[step] = self._arm(step, fitted)
                except InputError:  # Such as more copies than the map has room for.
                    arms[step] = None
            legal, lane = {step: arm for step in steps if (arm := arms[step])}, self.fresh_lane()
            ledgers = yield from self.play([Batch((arm,), self.seed, lane) for arm in legal.values()], fights)
            played = zip(legal.items(), ledgers, strict=True)
            hits = {step: ledger.tallies[0][self.target, arm.side] for (step, arm), ledger in played}
            return [Record(fights, hits[step]) if step in hits else Record() for step in steps]

        return measure

    def cases(self) -> Mapping[int, Sequence[str]]:
        return {0: [step.label for step in self.counted]} if self.counted else {}

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        title = f"Target for {self.first.name}: {self.side} {TARGETS[self.target]} {self.band.text} of the time"
        data: Data = {"side": self.side, "target": self.target, "range": list(self.band)}
        if ledgers and ledgers[0].done:
            return self._findings(title, data, ledgers[0])
        known = self.tuning.records if self.tuning else {}
        leaders = self.tuning.leaders() if self.tuning else []
        steps = unlike((step for step in leaders if not self.band.miss(known[step].rate)), differ, OPTIONS)
        rates = {step: rate(known[step].hits, known[step].fights) for step in steps}
        rows = tuple((Figure(step.label), found) for step, found in rates.items())
        verdict = f"So far the least change is “{steps[0].label}”." if rows else "No change has been found yet."
        data["options"] = [self._data(step, {self.target: found}) for step, found in rates.items()]
        tables = (Table("options", "Changes", ("Change", self.target.capitalize()), rows, ROUGH),) if rows else ()
        return Result("balance", title, verdict, data, tables=tables)

    def _data(self, step: Step, rates: Mapping[str, Figure]) -> Data:
        met = not self.band.miss(rates[self.target].value or 0)
        found = {key: estimate(figure) for key, figure in rates.items()}
        return {"label": step.label, "changes": dict(step.changes), "met": met, **found}

    def _findings(self, title: str, data: Data, ledger: Ledger) -> Result:
        def rates(arm: int, prefix: str) -> dict[str, Figure]:
            read = Reading(self.batches[0], arm, ledger.tallies[arm], prefix, self.counted[arm].label)
            found = {"wipe": read.wipes(), "death": read.deaths(), "win": read.wins()}
            return {self.target: found[self.target], **found}

        arms = range(len(self.counted))
        misses = [abs(self.band.miss(rates(arm, "")[self.target].value or 0)) for arm in arms]
        ranked = sorted(arms, key=lambda arm: (misses[arm], self.counted[arm].size))
        options = [arm for arm in ranked if not misses[arm]] or ranked[:1]
        listed = [*options, *(arm for arm in ranked if arm and arm not in options), *([] if 0 in options else [0])]
        found = {arm: rates(arm, str(place) if arm else "now") for place, arm in enumerate(listed, 1)}
        rows = tuple(
            (Figure(self.counted[arm].label), *found[arm].values(), Figure("no" if misses[arm] else "yes"))
            for arm in listed
        )
        columns = ("Change", *(key.capitalize() for key in found[0]), "On target")
        note = "The least change comes first. Each was counted on dice that the search never used."
        now, best = found[0][self.target], found[options[0]][self.target]
        headlines = [Headline(f"{self.target.capitalize()} as it is", now)]
        headlines += [Headline("With the first change", best)] if options[0] else []
        data |= {"fights": ledger.done, "met": not misses[options[0]], "now": self._data(Step(), found[0])}
        return Result(
            "balance",
            title,
            self._verdict(options[0], best, now),
            {**data, "options": [self._data(self.counted[arm], found[arm]) for arm in options]},
            (*self.scene.warnings, *draw_warnings(ledger.tallies[arm] for arm in options), *self._too_few(best)),
            tuple(headlines),
            (Table("options", "Changes", columns, rows, note),),
            samples=samples_of(*(found[arm][self.target] for arm in listed)),
        )

    def _too_few(self, best: Figure) -> list[str]:
        if (best.high or 0) - (best.low or 0) <= 2 * max(self.band.high - self.band.low, 0.05):
            return []
        return [f"So few fights cannot tell whether a change meets the target of {self.band.text}. Play more of them."]

    def _verdict(self, arm: int, best: Figure, now: Figure) -> str:
        happens, label = f"{self.side} {TARGETS[self.target]} {spelled(best)} of the time", self.counted[arm].label
        if self.band.miss(best.value or 0):
            nearest = f"is “{label}”, with which" if arm else "is the scene as it is, in which"
            return f"No change that was tried meets the target of {self.band.text}. The nearest {nearest} {happens}."
        return f"With “{label}”, {happens}, against {now.text} now." if arm else f"No change is needed: {happens}."
