"""The search for one scene's fit. docs/analysis-methods.md gives the method in words."""

from __future__ import annotations

import math
import random
from collections.abc import Generator, Sequence
from typing import Final, NamedTuple, TypeVar

from simulator.analysis.batch import Arm, Batch, Fit
from simulator.analysis.fit import budget, dials
from simulator.analysis.fit.dials import Change, Dial
from simulator.analysis.fit.games import fairest_pair
from simulator.analysis.tally import Outcome
from simulator.fight.scene import Scene

T = TypeVar("T")
Steps = Generator[Batch, list[Outcome], T]
"""Yields batches of `tries`, is sent their outcomes, and returns what it found."""

_FIRST_LANE: Final = 1 << 20
"""The fit's dice begin here, far from those of any counted fight."""
_PILOT: Final = 6
_SCREEN: Final = 12
_TIDY: Final = 30
_STAGES: Final = 4
_PASSES: Final = 4
_FINALISTS: Final = 3
_FOR_SETTLING: Final = 800
_WIN_WEIGHT: Final = 0.6


class Bar(NamedTuple):
    """What a challenger must show to be kept."""

    gain: float
    """In its side's win rate."""
    sureness: float
    """In standard errors of its gain in score."""


FRESH: Final = Bar(0.015, 2.0)
REFIT: Final = Bar(0.03, 2.6)
"""Higher, as whatever only one variant's fit finds shows as a difference between the variants."""
ADDED: Final = Bar(0.005, 1.0)
"""Lower, as using a new weapon is no likelier to be right than leaving it."""


def score(outcome: Outcome, side: int) -> float:
    """How well a fight went for a side, from 0 to 1: a win by what it has left, and any other end by what it took."""
    if outcome.winner == side:
        return _WIN_WEIGHT + (1 - _WIN_WEIGHT) * outcome.left[side]
    return (1 - _WIN_WEIGHT) * (1 - max(left for other, left in enumerate(outcome.left) if other != side))


class _Mean:
    def __init__(self) -> None:
        self.count, self.total, self.squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def value(self) -> float:
        return self.total / max(1, self.count)

    @property
    def variance(self) -> float:
        return max(1e-9, self.squares / max(1, self.count) - self.value**2)

    @property
    def sureness(self) -> float:
        """How many standard errors it lies above 0."""
        return self.value * math.sqrt(self.count / self.variance)


class _Challenger:
    """Changes to one side's plans, and what they have gained on shared dice."""

    def __init__(self, changes: Sequence[Change], surveyed: float = 0.0) -> None:
        self.changes = changes
        self.credit = min(1.0, max(0.0, surveyed - 1.8))
        """The standard errors that it is spared for a survey's result beyond what luck gives the best of many."""
        self.side = changes[0].dial.side
        self.score, self.wins = _Mean(), _Mean()

    @property
    def merit(self) -> float:
        """Its gain in score, with its credit. A bundle loses a standard error, as noise can ride along in it."""
        errors = self.credit - (len(self.changes) > 1)
        return self.score.value + errors * math.sqrt(self.score.variance / self.score.count)

    @property
    def sureness(self) -> float:
        return self.score.sureness + self.credit

    def clears(self, bar: Bar, margin: float = 0.0) -> bool:
        return self.wins.value >= bar.gain and self.sureness >= bar.sureness + margin


class Search:
    """Improves `fit` for every side of a scene, within `left` fights."""

    def __init__(self, scene: Scene, seed: int, fights: int, start: Fit) -> None:
        self.scene = scene
        self.seed = seed
        self.left = fights
        self.fit = start
        self._lane = _FIRST_LANE
        self._lots = random.Random(seed)
        self._effects: dict[Change, list[float]] = {}
        """Of each change to the present fit: the weighted sum of its estimates so far, and the sum of the weights."""

    def play(self, tries: Sequence[tuple[Fit, int]]) -> Steps[list[Outcome]]:
        """Play fits, each on the dice of a number. No two calls share dice."""
        self._lane += 1
        self.left -= len(tries)
        return (yield Batch((Arm(self.scene.document, 0),), self.seed, self._lane, False, tries=tuple(tries)))

    def side_by_side(self, fits: Sequence[Fit], fights: int) -> Steps[list[list[Outcome]]]:
        """The outcomes of each fit on the same dice. Equal fits are played once."""
        starts = {fit: place * fights for place, fit in enumerate(dict.fromkeys(fits))}
        outcomes = yield from self.play([(fit, index) for fit in starts for index in range(fights)])
        return [outcomes[starts[fit] : starts[fit] + fights] for fit in fits]

    def gain(self, usual: Fit, other: Fit, side: int, fights: int) -> Steps[float]:
        """What a side's mean score gains from another fit."""
        before, after = yield from self.side_by_side([usual, other], fights)
        return sum(score(new, side) - score(old, side) for new, old in zip(after, before, strict=True)) / fights

    def weigh_cost(self) -> Steps[None]:
        """Play a few fights, and allow fewer in all if they are long."""
        (outcomes,) = yield from self.side_by_side([self.fit], _PILOT)
        self.left = budget.for_scene(self.left, self.scene, sum(each.turns for each in outcomes) / _PILOT)

    def try_additions(self, changes: Sequence[Change], fights: int) -> Steps[None]:
        """Race a variant's new weapons, used and unused, with no survey."""
        unused = [change for change in changes if change.order.startswith("leave_unused")]
        bundles = [[change for change in unused if change.dial.side == side] for side in range(len(self.scene.sides))]
        options = [*([change] for change in changes), *(bundle for bundle in bundles if len(bundle) > 1)]
        yield from self._confirm([_Challenger(each) for each in options], fights, ADDED)

    def improve(self, bar: Bar) -> Steps[None]:
        """Screen, survey and confirm, pass after pass, until the fights are spent."""
        everything, visited = dials.candidates(self.scene), [self.fit]
        for_tidying = self.left // 20
        for number in range(_PASSES):
            spare = self.left - for_tidying - _FOR_SETTLING * min(2, len(visited) - 1)
            if spare < budget.FEWEST * 0.9:
                break
            fights = spare if spare < 5 * budget.FEWEST else spare // 2
            floor = self.left - fights
            changes = everything if number and fights > 2500 else dials.likeliest(self.scene, everything)
            live = yield from self._screen(changes, fights // 5)
            if not live:
                break
            challengers = yield from self._survey(live, (self.left - floor) * 3 // 5)
            before = self.fit
            yield from self._confirm(challengers, self.left - floor, bar)
            if self.fit != before:
                visited.append(self.fit)
                # The fight has changed, so only the runners-up keep a head start, and only half of it.
                finalists = [change for each in challengers for change in each.changes]
                self._effects = {change: [part / 2 for part in self._effects[change]] for change in finalists}
        if len(visited) > 2:
            yield from self._settle(visited)
        yield from self._tidy(set(dials.removals(self.scene, visited[0])))

    def _tidy(self, inherited: set[Change]) -> Steps[None]:
        """Drop the new lines that alter no fight, which may have come in beside a good one."""
        for removal in list(dials.removals(self.scene, self.fit)):
            if removal not in inherited and self.left >= 2 * _TIDY:
                without = dials.changed(self.fit, [removal])
                usual, other = yield from self.side_by_side([self.fit, without], _TIDY)
                if usual == other:
                    self.fit = without

    def _screen(self, changes: Sequence[Change], most: int) -> Steps[list[Change]]:
        """The changes that alter a fight. An order is tried on all who could take it at once."""
        changes = [change for change in changes if dials.changed(self.fit, [change]) != self.fit]
        undoing = list(dials.removals(self.scene, self.fit))
        groups: dict[object, list[Change]] = {change: [change] for change in undoing}
        for change in changes:
            groups.setdefault((change.dial.side, change.dial.when, change.order), []).append(change)
        if _SCREEN * (len(groups) + 1) > most:
            return [*changes, *undoing]
        fits = [dials.changed(self.fit, group) for group in groups.values()]
        usual, *others = yield from self.side_by_side([self.fit, *fits], _SCREEN)
        live = {change for group, own in zip(groups.values(), others, strict=True) if own != usual for change in group}
        return [change for change in (*changes, *undoing) if change in live]

    def _survey(self, changes: Sequence[Change], fights: int) -> Steps[list[_Challenger]]:
        """Each side's most promising changes.

        Every fight turns many dials of every side by lot, and so tells of all of them: a change is measured by the
        fights that had it against those that left its dial alone. Each stage drops the worse half.
        """
        sides = range(len(self.scene.sides))
        spread = [_Mean() for _ in sides]
        effects = self._effects = {change: self._effects.get(change, [0.0, 0.0]) for change in changes}

        def sureness(change: Change) -> float:
            total, weight = effects[change]
            return total / math.sqrt(weight * spread[change.dial.side].variance) if weight else 0.0

        live = [change for change in changes if effects[change][0] >= 0]
        for _ in range(_STAGES):
            if not live:
                return []
            drawn = [self._draw(live) for _ in range(fights // _STAGES // 2)]
            fits = [dials.changed(self.fit, each) for each in drawn]
            outcomes = yield from self.play([(fits[index // 2], index) for index in range(2 * len(fits))])
            scores = [[score(a, side) + score(b, side) for side in sides] for a, b in _pairs(outcomes)]
            _measure(drawn, scores, spread, effects)
            ranked = sorted(live, key=lambda change: -sureness(change))
            live = []
            for side in sides:
                own = [change for change in ranked if change.dial.side == side and sureness(change) > -1.5]
                live += own[: max(2 * _FINALISTS, len(own) // 2)]
        challengers = []
        for side in sides:
            own = [change for change in live if change.dial.side == side and sureness(change) > 1.2]
            challengers += [_Challenger([change], sureness(change)) for change in own[:_FINALISTS]]
            if len(sure := [change for change in own if sureness(change) > 2.3]) > 1:
                challengers.append(_Challenger(sure[::-1], sureness(sure[0])))
        return challengers

    def _draw(self, live: Sequence[Change]) -> list[Change]:
        """A few changes by lot, of which no two settle the same decision of one fighter."""
        lots, count = self._lots, len(live)
        taken: set[tuple[int, str]] = set()
        drawn = []
        for _ in range(max(2, min(count // 2, 3 * len(self.scene.entries)))):
            change = live[int(lots.random() * count)]
            decisions = [(id, change.dial.slot) for id in change.dial.ids]
            if taken.isdisjoint(decisions):
                taken.update(decisions)
                if lots.random() < 0.7:
                    drawn.append(change)
        return drawn

    def _confirm(self, challengers: list[_Challenger], fights: int, bar: Bar) -> Steps[None]:
        """Race challengers against the fit on shared, fresh dice, and keep each side's best if it clears the bar."""
        floor, size = self.left - fights, 100
        racing, kept = challengers, dict[int, _Challenger]()
        while racing and (size := min(size, (self.left - floor) // (len(racing) + 1))) >= 20:
            fits = [dials.changed(self.fit, each.changes) for each in racing]
            usual, *others = yield from self.side_by_side([self.fit, *fits], size)
            for each, outcomes in zip(racing, others, strict=True):
                for new, old in zip(outcomes, usual, strict=True):
                    each.score.add(score(new, each.side) - score(old, each.side))
                    each.wins.add((new.winner == each.side) - (old.winner == each.side))
            ranked, racing = sorted(racing, key=lambda each: -each.merit), []
            for side in dict.fromkeys(each.side for each in ranked):
                own = [each for each in ranked if each.side == side]
                seen = own[0].score.count
                own = [each for each in own if each.sureness > (-0.7 if seen < 300 else 0.3) and each.score.total]
                own = own[: 3 if seen < 200 else 2 if seen < 500 else 1]
                if seen >= 200 and own and own[0].clears(bar, 1.5):
                    kept[side] = own[0]
                else:
                    racing += own
            size = size * 3 // 2
        for each in racing:
            if each.clears(bar):
                kept.setdefault(each.side, each)
        self.fit = dials.changed(self.fit, [change for each in kept.values() for change in each.changes])

    def _plans(self, fits: Sequence[Fit], side: int) -> list[Fit]:
        """The different ways that a side played in some fits, latest first, with nothing for the other sides."""
        own = (dials.with_side(self.scene, dials.unfitted(self.scene), fit, side) for fit in fits[::-1])
        return list(dict.fromkeys(own))

    def _settle(self, visited: Sequence[Fit]) -> Steps[None]:
        """End a chase between two sides: they take the `fairest_pair` of their last few sets of plans.

        Otherwise the side that happened to answer last would win by that.
        """
        if len(self.scene.sides) != 2:
            return
        first, second = (self._plans(visited, side)[:3] for side in (0, 1))
        pairs = [(one, other) for one in first for other in second]
        if min(len(first), len(second)) < 2 or (fights := min(400, self.left // len(pairs))) < 50:
            return
        played = yield from self.side_by_side([_joined(*pair) for pair in pairs], fights)
        leads = [sum(score(each, 0) - score(each, 1) for each in outcomes) / (2 * fights) for outcomes in played]
        table = [leads[start : start + len(second)] for start in range(0, len(leads), len(second))]
        row, column = fairest_pair(table, 0.6 / math.sqrt(fights))  # The latest were confirmed, so noise must not win.
        self.fit = _joined(first[row], second[column])


def _joined(one: Fit, other: Fit) -> Fit:
    return tuple(a + b for a, b in zip(one, other, strict=True))


def _pairs(outcomes: Sequence[Outcome]) -> list[tuple[Outcome, Outcome]]:
    return list(zip(outcomes[::2], outcomes[1::2], strict=True))


def _measure(
    drawn: Sequence[Sequence[Change]],
    scores: Sequence[Sequence[float]],
    spread: Sequence[_Mean],
    effects: dict[Change, list[float]],
) -> None:
    """Add one stage's estimate of each change to `effects`, and its scores' deviations to each side's `spread`."""
    means = [sum(column) / len(scores) for column in zip(*scores, strict=True)]
    with_change: dict[Change, _Mean] = {}
    turned: dict[Dial, _Mean] = {}
    for changes, own in zip(drawn, scores, strict=True):
        deviations = [value - mean for value, mean in zip(own, means, strict=True)]
        for each, deviation in zip(spread, deviations, strict=True):
            each.add(deviation)
        for change in changes:
            (with_change.get(change) or with_change.setdefault(change, _Mean())).add(deviations[change.dial.side])
            (turned.get(change.dial) or turned.setdefault(change.dial, _Mean())).add(deviations[change.dial.side])
    for change, had in with_change.items():
        if alone := len(scores) - turned[change.dial].count:
            weight = had.count * alone / (had.count + alone)
            effects[change][0] += weight * (had.value + turned[change.dial].total / alone)
            effects[change][1] += weight
