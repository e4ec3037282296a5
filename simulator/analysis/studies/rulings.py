"""Try the other values of each ruling, to see whether a verdict hangs on one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

import attrs

from simulator.analysis import stats
from simulator.analysis.batch import Arm, Batch
from simulator.analysis.figures import BLANK, WAITING, Reading, bounds, change, is_gain, rate, spelled
from simulator.analysis.results import CHANGE, RATE, Chart, Figure, Headline, Point, Result, Series, Table
from simulator.analysis.studies.compare import Comparison, Matchup, Standings
from simulator.analysis.studies.run import Run
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.analysis.varying import Knob, knobs
from simulator.errors import InputError
from simulator.schema import Kind
from simulator.wording import counted, listed

HOLDS: Final = "holds"
REVERSES: Final = "reverses"
CLOSE: Final = "too close to call"
DECIDES: Final = "decides"
"""The verdict was too close to call, and under this ruling it is not."""


def other_values(knob: Knob) -> list[Any]:
    """What to try for a ruling: the other choices, or the values on either side of a number, and its default."""
    values = knob.suggested()
    if knob.field.kind is Kind.INT and knob.value in values:
        place = values.index(knob.value)
        values = values[max(0, place - 1) : place + 2]
    if knob.field.default is not None and (default := knob.clean(knob.field.default)) not in values:
        values.append(default)
    return [value for value in values if value != knob.value]


@attrs.frozen
class _Trial:
    label: str
    path: str = ""
    value: Any = None


class Rulings(Study):
    """Checks the verdict of a `Run` (which side wins more) or of a `Comparison` (which variant does), on its seed."""

    def __init__(self, study: Run | Comparison, fights: int | None = None) -> None:
        if fights is None:
            fights = min(study.fights, 1000) if isinstance(study, Run) and study.precision else study.fights
        super().__init__(study.documents, fights, study.seed)
        self.of_run = isinstance(study, Run)
        if isinstance(study, Run):
            matchups: Sequence[Matchup] = [Matchup("", (study.scene,), (study.side,))]
            self.title, self.names, self.twins = study.scene.name, list(study.scene.sides), [0]
        else:
            matchups, self.title, self.names, self.twins = study.matchups, study.title, study.names, study.twins
        first = matchups[0].scenes[0]
        if any(scene.system is not first.system for matchup in matchups for scene in matchup.scenes):
            raise InputError("rulings can be tried only on scenes of one rule system", "system")
        self.trials = [_Trial("As set")]
        arms = [[Arm(s.document, side) for s, side in zip(each.scenes, each.sides, strict=True)] for each in matchups]
        settings = [scene.rules.settings for matchup in matchups for scene in matchup.scenes]
        for knob in knobs(first, "rules"):
            # A setting in which the scenes differ is what is being compared.
            if knob.field.tried and all(each[knob.keys[1]] == settings[0][knob.keys[1]] for each in settings):
                for value in other_values(knob):
                    self._admit(knob, value, matchups, arms)
        if len(self.trials) == 1:
            raise InputError("this rule system has no ruling with another value to try", "rules")
        self.batches = [Batch(tuple(each), study.seed, lane, False) for lane, each in enumerate(arms)]

    @staticmethod
    def of(study: Study, fights: int, seed: int) -> Rulings:
        """The check of any study that has such a verdict, with `fights` for each value, foe and map."""
        if not isinstance(study, Run | Comparison):
            raise InputError("rulings can be tried on a run or on a comparison of builds", "verdict_of")
        study.seed = seed
        return Rulings(study, math.ceil(fights / study.parts) if isinstance(study, Comparison) else fights)

    def _admit(self, knob: Knob, value: Any, matchups: Sequence[Matchup], arms: list[list[Arm]]) -> None:
        with suppress(InputError):
            changed = [[knob.apply(scene, value).document for scene in each.scenes] for each in matchups]
            for own, documents, matchup in zip(arms, changed, matchups, strict=True):
                own += map(Arm, documents, matchup.sides)
            self.trials.append(_Trial(f"{knob.label}: {knob.text(value)}", knob.path, value))

    def _wins(self, standings: Standings, trial: int) -> list[int]:
        """The wins of each contender: the sides of a run, or the variants of a comparison."""
        if self.of_run:
            return [standings.ledgers[0].tallies[trial]["win", side] for side in range(len(self.names))]
        return [standings.total(trial * len(self.names) + n, "win") for n in range(len(self.names))]

    def _split(self, standings: Standings, trial: int, one: int, other: int) -> tuple[int, int]:
        if self.of_run:  # No fight is won by two sides, so all of their wins are unshared.
            wins = self._wins(standings, trial)
            return wins[one], wins[other]
        return standings.split(trial * len(self.names) + one, trial * len(self.names) + other)

    def _lead(self, standings: Standings, trial: int, one: int, other: int) -> Figure:
        identical = not self.of_run and self.twins[one] == self.twins[other]
        return change(*self._split(standings, trial, one, other), standings.fights, identical)

    def _beats(self, standings: Standings, trial: int, one: int, other: int, tries: int) -> bool:
        return stats.paired(*self._split(standings, trial, one, other), standings.fights, stats.z_for(tries))[0] > 0

    def _top_two(self, standings: Standings, trial: int) -> tuple[int, int]:
        wins = self._wins(standings, trial)
        ranked = sorted(range(len(wins)) if self.of_run else set(self.twins), key=lambda n: (-wins[n], n))
        return ranked[0], ranked[min(1, len(ranked) - 1)]

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        width = len(self.twins)
        standings = Standings(
            self.batches, ledgers, [t * width + n for t in range(len(self.trials)) for n in self.twins]
        )
        leader, second = self._top_two(standings, 0)
        clear = is_gain(self._lead(standings, 0, leader, second))
        subject = self.batches[0].arms[0].side if self.of_run else leader
        rows, data, warnings, outcomes, winners = [], [], [], [], []
        crowded = len(self.names if self.of_run else set(self.twins)) > 2
        for number, trial in enumerate(self.trials):
            top, next_best = self._top_two(standings, number)
            # Among many values, luck alone would change some verdict, so a change needs a wider margin.
            tries = len(self.trials) - 1 if number and not (clear and top == leader) else 1
            called = self._beats(standings, number, top, next_best, tries)
            outcome = (HOLDS if top == leader else REVERSES) if clear and called else DECIDES if called else CLOSE
            if clear and self._beats(standings, number, top, leader, tries):
                outcome, upset = REVERSES, self._lead(standings, number, top, leader)
                beats = f"it puts {self.names[top]} ahead of {self.names[leader]} by {spelled(upset)}"
                warnings.append(f"“{trial.label}” reverses the verdict: {beats}.")
            arm = number if self.of_run else number * width + subject
            sample = Reading(self.batches[0], arm, ledgers[0].tallies[arm], str(number), trial.label).rounds().sample
            wins = rate(self._wins(standings, number)[subject], standings.fights, sample)
            gap, lead = standings.gap(arm, arm - number * width), self._lead(standings, number, leader, second)
            ahead = self.names[top] if called else None
            words = f"{outcome.capitalize()}: {ahead} ahead" if ahead and number else f"{ahead} ahead" if ahead else ""
            rival = next_best if top == leader else top
            margin = self._lead(standings, number, leader, rival)
            words = (words or outcome.capitalize()) + f"; the rival is {self.names[rival]}" * (
                crowded and rival != second and ahead != self.names[rival]
            )
            rows.append((Figure(trial.label), wins, gap if number else BLANK, margin, Figure(words)))
            found = {"win_rate": wins.value, "difference": gap.value, "interval": bounds(gap), "ahead": ahead}
            lead_data = {"lead": lead.value, "lead_interval": bounds(lead), "effect": outcome}
            lead_data |= {"rival": self.names[rival], "margin": margin.value, "margin_interval": bounds(margin)}
            data.append({"name": trial.label, "path": trial.path, "value": trial.value, **found, **lead_data})
            outcomes.append(outcome)
            winners.append(self.names[top])
        lead_title = f"Lead of {self.names[leader]} over {'its best rival' if crowded else self.names[second]}"
        wins_title = f"Wins for {self.names[subject]}"
        charts = tuple(
            Chart(
                key,
                title,
                "bars",
                unit,
                (Series(title, tuple(Point(r[0].text, n, r[at]) for n, r in enumerate(rows))),),
            )
            for key, title, unit, at in (("lead", lead_title, CHANGE, 3), ("wins", wins_title, RATE, 1))
        )
        note = f"Wins are those of {self.names[subject]}. "
        note += "The change is in percentage points from the rulings as set, on the same dice."
        reversals = [each["name"] for each in data if each["effect"] == REVERSES]
        verdict = self._verdict(self.names[leader], self.names[second], outcomes, winners if crowded else ())
        return Result(
            "rulings",
            f"{self.title}: do the rulings matter?",
            verdict if standings.fights else WAITING,
            {"fights": standings.fights, "subject": self.names[subject], "as_set": data[0], "rulings": data[1:]}
            | {"reversals": reversals},
            tuple(warnings),
            (Headline(wins_title, rows[0][1]), Headline(lead_title, rows[0][3])),
            (Table("rulings", "Rulings", ("Ruling", "Wins", "Change", "Lead", "Verdict"), tuple(rows), note),),
            charts if standings.fights else (),
            samples=tuple(r[1].sample for r, o in zip(rows, outcomes, strict=True) if o == REVERSES and r[1].sample),
        )

    def _verdict(self, leader: str, second: str, outcomes: list[str], winners: Sequence[str]) -> str:
        """With more than two contenders, `winners` has the first of each trial, who may be neither of the two."""

        def those(outcome: str) -> str:
            named = winners and outcome != CLOSE
            labels = [
                f"“{trial.label}”" + (f" ({winners[n]} ahead)" if named else "")
                for n, trial in enumerate(self.trials)
                if outcomes[n] == outcome
            ]
            return listed(labels, 3)

        others = counted(len(outcomes) - 1, "other value")
        if outcomes[0] == CLOSE:
            tail = f"but not under {those(DECIDES)}" if DECIDES in outcomes else f"and under all {others}"
            contest = "First place" if winners else f"{leader} against {second}"
            return f"{contest} is too close to call as the rulings are set, {tail}."
        if REVERSES in outcomes:
            return f"The rulings as set put {leader} ahead, but that is reversed by {those(REVERSES)}."
        if CLOSE in outcomes:
            return f"No ruling reverses the lead of {leader}, though under {those(CLOSE)} it is too close to call."
        return f"The lead of {leader} holds under all {others} of the rulings."
