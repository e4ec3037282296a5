"""The search for the least changes that bring a rate into a range."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from simulator.analysis import stats
from simulator.analysis.search.ladders import Ladder, Step, joined
from simulator.analysis.search.racing import Measure, Race, Record
from simulator.analysis.study import Preparing
from simulator.errors import InputError
from simulator.validation import shown

OPTIONS: Final = 3
_SURE: Final = 1.7
"""In standard errors: when a step is taken to lie on one side of the aim."""
_AROUND: Final = 0.025
_SHARE: Final = r"(\d{1,3}(?:[.,]\d{1,6})?|\.\d{1,6})\s*(%?)"
_RANGE: Final = re.compile(rf"{_SHARE}(?:\s*(?:\.\.\.?|…|-|–|to)\s*{_SHARE})?")
_FOR_LADDERS, _FOR_PAIRS = 0.55, 0.8
"""The shares of its fights by which the search leaves single ladders, and then pairs of them."""
Given = str | float | Sequence[float]
"""A band as the user gives it."""


class Band(NamedTuple):
    """A range of rates."""

    low: float
    high: float

    @classmethod
    def read(cls, given: Given, where: str) -> Band:
        """From text such as "5%..10%" or "0.05..0.1", or a pair of fractions. One rate means 2.5 points either way."""
        text = "..".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        found = _RANGE.fullmatch(text.strip().casefold())
        ends = [float(each.replace(",", ".")) for each in (found[1], found[3]) if each] if found else []
        ends = sorted(each / 100 if "%" in text or max(ends) > 1 else each for each in ends)
        if not ends or ends[-1] > 1:
            raise InputError(f"expected a range within 0% to 100%, such as 5%..10%, found {shown(text)}", where)
        if ends[0] == ends[-1]:
            return cls(round(max(0.0, ends[0] - _AROUND), 9), round(min(1.0, ends[0] + _AROUND), 9))
        return cls(*ends)

    @property
    def text(self) -> str:
        """Such as "5–10%"."""
        return f"{100 * self.low:g}–{100 * self.high:g}%"

    @property
    def aim(self) -> Band:
        """Its middle part, so that what lies there is likely to be found within it again on other dice."""
        margin = min(0.03, (self.high - self.low) / 4)
        return Band(self.low + margin * (self.low > 0), self.high - margin * (self.high < 1))

    def miss(self, rate: float) -> float:
        """How far a rate lies above it or, if negative, below it."""
        return rate - min(self.high, max(self.low, rate))


class Tuning:
    """Climbs ladders toward a band. `measure` gives a step that cannot be played an empty record."""

    def __init__(self, band: Band, measure: Measure[Step], most: int) -> None:
        self.band = band
        self.most = most
        """The fights after which a step is judged by its rate alone."""
        self.records: dict[Step, Record] = {}
        self.spent = 0
        self._measure = measure
        self._homes: dict[Step, Ladder] = {}

    def measure(self, steps: Sequence[Step], fights: int) -> Preparing[list[Record]]:
        """Play steps, and remember what they showed."""
        records = yield from self._measure(steps, fights)
        for step, record in zip(steps, records, strict=True):
            self.records[step] = self.records.get(step, Record()).plus(record)
            self.spent += record.fights
        return records

    def side(self, step: Step) -> Preparing[int | None]:
        """Whether a step lies below the aim (-1), in it (0) or above it (1). None if it cannot be played."""
        aim = self.band.aim
        while True:
            record = self.records.get(step, Record())
            low, high = stats.wilson(record.hits, record.fights, _SURE)
            if record.fights and (record.fights >= self.most or aim.miss(low) * aim.miss(high) > 0):
                break
            if aim.low <= low and high <= aim.high and record.fights:
                break
            more = min(self.most - record.fights, max(self.most // 12, record.fights, 1))
            if not (yield from self.measure([step], more))[0].fights:
                return None
        return (aim.miss(record.rate) > 0) - (aim.miss(record.rate) < 0)

    def climb(self, ladder: Ladder, start: int, near: int | None = None) -> Preparing[int]:
        """The first step that is no longer on the side `start`; past the last if none. It may begin `near` one."""
        low, high, stride = 0, len(ladder), 1
        place = len(ladder) // 3 if near is None else near
        while low < high:
            self._homes.setdefault(ladder[place], ladder)
            side = yield from self.side(ladder[place])
            if side == 0 and near is not None:
                return place
            low, high = (place + 1, high) if side == start else (low, place)
            if near is not None and (low == 0 or high == len(ladder)):
                place, stride = min(high - 1, max(low, place + (stride if side == start else -stride))), 2 * stride
            else:
                place = high - 1 if high == len(ladder) else (low + high) // 2
        return low

    def home(self, step: Step) -> Ladder:
        """The ladder on which a step was found."""
        return self._homes.get(step, [step])

    def merit(self, step: Step, record: Record) -> float:
        """Within the band, the smaller change is the better; outside it, the nearer rate."""
        if miss := abs(self.band.miss(record.rate)):
            return -1000 * (1 + miss) - step.size
        return -step.size * (1.25 if self.band.aim.miss(record.rate) else 1) * (0.9 + 0.1 * len(step.words))

    def leaders(self) -> list[Step]:
        """The steps that are known well enough, best first."""
        known = [step for step, record in self.records.items() if record.fights]
        sure = [step for step in known if self.records[step].fights >= self.most or not self._hits(step)]
        return sorted(sure or known, key=lambda step: -self.merit(step, self.records[step]))

    def _hits(self, step: Step) -> bool:
        return step in self.records and self.records[step].fights > 0 and not self.band.miss(self.records[step].rate)

    def search(self, ladders: Callable[[int], Sequence[Ladder]], fights: int) -> Preparing[tuple[int, list[Step]]]:
        """The side of the aim on which the scene lies, and the best few steps. `ladders` is given that side."""
        if (yield from self.side(Step())) == 0:  # Nothing is offered then, so this must be surer.
            yield from self.measure([Step()], 4 * self.most)
        start = yield from self.side(Step())
        if not start:
            return 0, []
        found: list[Step] = []
        short: list[tuple[Ladder, int]] = []
        for ladder in ladders(start):
            least = sorted(step.size for step in found if self._hits(step))[OPTIONS - 1 : OPTIONS]
            ladder = [step for step in ladder if not least or step.size < least[0]]
            if ladder and self.spent < fights * _FOR_LADDERS:
                place = yield from self.climb(ladder, start)
                found += ladder[max(0, place - 1) : place + 1]
                short.append((ladder, place))
        for ladder in self._combined(short, start):
            if len({step.paths for step in found if self._hits(step)}) < OPTIONS and self.spent < fights * _FOR_PAIRS:
                place = yield from self.climb(ladder, start)
                found += ladder[max(0, place - 1) : place + 1]
        found = [step for step in dict.fromkeys(found) if self.records.get(step, Record()).fights]
        found.sort(key=lambda step: -self.merit(step, self.records[step]))
        race = Race(self.measure, lambda step, _: self.merit(step, self.records[step]), self.most, differ)
        return start, list((yield from race.run(found[: 3 * OPTIONS], max(fights // 6, fights - self.spent), OPTIONS)))

    def _combined(self, climbed: Sequence[tuple[Ladder, int]], start: int) -> list[Ladder]:
        """For when one change will not do: all that fell short together, and a fine ladder on top of a coarse one."""
        usual = self.records[Step()].rate

        def gain(ladder: Ladder, place: int) -> float:
            return 1.0 if place < len(ladder) else start * (usual - self.records[ladder[-1]].rate)

        useful = [each for each in sorted(climbed, key=lambda each: -gain(*each)) if gain(*each) >= 0]
        apart: list[Ladder] = []
        for ladder, _ in useful:
            if all(ladder[-1].paths.isdisjoint(other[-1].paths) for other in apart):
                apart.append(ladder)
        together = [joined(apart)] if len(apart) > 1 else []
        pairs: list[Ladder] = []
        for coarse, place in sorted(useful, key=lambda each: len(each[0])):
            others = [ladder for ladder, _ in useful if ladder[-1].paths.isdisjoint(coarse[-1].paths)]
            if place and others and not any(map(self._hits, coarse[place - 1 : place + 1])):
                pairs.append([coarse[place - 1].plus(step) for step in max(others, key=len)])
        return [*together, *pairs]


def differ(one: Step, other: Step) -> bool:
    """Whether two steps change different things."""
    return one.paths != other.paths
