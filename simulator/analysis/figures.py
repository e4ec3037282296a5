"""Numbers in words. A sampled rate is never shown as 0% or 100%."""

from __future__ import annotations

import math
from collections.abc import Iterable

import attrs

from simulator.analysis import stats
from simulator.analysis.batch import Batch
from simulator.analysis.results import CHANGE, RATE, Figure, Sample
from simulator.analysis.tally import Key, Tally
from simulator.fight.turns import ALL_DOWN
from simulator.schema import Data
from simulator.wording import counted, precise_percent

BLANK = Figure("–")
WAITING = "No fights have finished yet."


def points(difference: float) -> str:
    """A difference of rates in percentage points, with its sign."""
    if not difference:
        return "0"
    digits = next((digits for digits in range(1, 9) if round(100 * difference, digits)), 9)
    return f"{100 * difference:+.{digits}f}".replace("-", "−")


def _rounded_up(share: float) -> float:
    scale = 10 ** max(3, -math.floor(math.log10(share)))
    return float(math.ceil(share * scale) / scale)


def rate(hits: int, count: int, sample: Sample | None = None) -> Figure:
    """A rate with its interval."""
    if not count:
        return BLANK
    low, high = stats.wilson(hits, count)
    if hits == 0:
        text, interval = f"under {precise_percent(_rounded_up(high))}", f"0 of {count:,}"
    elif hits == count:
        text, interval = f"over {precise_percent(1 - _rounded_up(1 - low))}", f"all {count:,}"
    else:
        text, interval = precise_percent(hits / count), f"{precise_percent(low)[:-1]}–{precise_percent(high)}"
    return Figure(text, hits / count, RATE, low, high, interval, sample)


def certain(happens: bool) -> Figure:
    """A rate that is known without sampling."""
    return Figure(precise_percent(happens), float(happens), RATE, float(happens), float(happens))


def change(gained: int, lost: int, count: int, identical: bool = False, z: float = stats.Z95) -> Figure:
    """A difference of rates on paired fights. That of two `identical` scenes is known to be 0."""
    if identical:
        return Figure("0", 0.0, CHANGE, 0.0, 0.0, "exactly")
    if not count:
        return BLANK
    low, high = stats.paired(gained, lost, count, z)
    value = (gained - lost) / count
    return Figure(points(value), value, CHANGE, low, high, f"{points(low)} to {points(high)}")


def number(value: float, digits: int = 1, sample: Sample | None = None) -> Figure:
    """A mean or a count."""
    return Figure(f"{value:,.{digits}f}", value, sample=sample)


def is_gain(figure: Figure) -> bool:
    """Whether the whole interval of a difference is above 0."""
    return (figure.low or 0) > 0


def is_loss(figure: Figure) -> bool:
    """Whether the whole interval of a difference is below 0."""
    return (figure.high or 0) < 0


def spelled(figure: Figure) -> str:
    """A figure and its interval, for a sentence."""
    text = f"{figure.text} points" if figure.unit == CHANGE else figure.text
    return f"{text} ({figure.interval})" if figure.interval else text


def stated(figure: Figure) -> str:
    """A rate to set against another. A bare "over 83.8%" would seem the smaller beside 95%, so it gets its count."""
    return spelled(figure) if figure.value in (0, 1) else figure.text


def cell_rate(share: float) -> str:
    """A sampled rate, short enough for a cell of the map."""
    if share in (0, 1):
        return "all" if share else "none"
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def bounds(figure: Figure) -> list[float] | None:
    """A figure's interval, for JSON."""
    return None if figure.low is None or figure.high is None else [figure.low, figure.high]


def estimate(figure: Figure) -> Data:
    """A rate and its interval, for JSON."""
    return {"rate": figure.value, "interval": bounds(figure)}


@attrs.frozen
class Reading:
    """Turns the tally of one arm into figures, each with its sample fight."""

    batch: Batch
    arm: int
    tally: Tally
    prefix: str = ""
    """What sets this arm's sample keys apart from those of the others."""
    name: str = ""

    def sample(self, kind: Key, key: str, label: str) -> Sample | None:
        """The first fight of a kind, if there was one."""
        index = self.tally.firsts.get(kind)
        if index is None:
            return None
        if self.name:
            label = f"{self.name}: {'a' + label[1:] if label.startswith('A ') else label}"
        return Sample(f"{self.prefix}/{key}" if self.prefix else key, label, index, self.batch, self.arm)

    def rate(self, kind: Key, key: str, label: str) -> Figure:
        """How often a fight was of a kind."""
        return rate(self.tally[kind], self.tally.fights, self.sample(kind, key, label))

    @property
    def side(self) -> int:
        """The studied side."""
        return self.batch.arms[self.arm].side

    def wins(self) -> Figure:
        """How often the studied side won."""
        return self.rate(("win", self.side), "win", "A win")

    def losses(self) -> Figure:
        """How often it lost or drew."""
        return self.rate(("loss", self.side), "loss", "A loss or draw")

    def draws(self) -> Figure:
        """How often nobody won."""
        return self.rate(("draw",), "draw", "A draw")

    def wipes(self) -> Figure:
        """How often all of the studied side were down at the end."""
        return self.rate(("wipe", self.side), "wipe", "A wipe")

    def deaths(self) -> Figure:
        """How often at least one of the studied side was dead at the end."""
        return self.rate(("death", self.side), "death", "A death")

    def rounds(self) -> Figure:
        """The mean length, which leads to a typical fight."""
        if not self.tally.fights:
            return BLANK
        return number(self.tally.mean_rounds(), 1, self.sample(self.tally.typical(), "typical", "A typical fight"))


def samples_of(*figures: Figure) -> tuple[Sample, ...]:
    """The sample fights that these figures have."""
    return tuple(figure.sample for figure in figures if figure.sample)


def draw_warnings(tallies: Iterable[Tally]) -> tuple[str, ...]:
    """A warning for each reason that left at least one fight in twenty unfought to its end."""
    total = Tally()
    for tally in tallies:
        total.fights += tally.fights
        for reason, count in tally.reasons().items():
            total.counts["draw", reason] = total["draw", reason] + count
    return tuple(
        f"{count:,} of {counted(total.fights, 'fight')} ended in a draw because {reason}."
        for reason, count in total.reasons().items()
        if 20 * count >= total.fights and reason != ALL_DOWN
    )
