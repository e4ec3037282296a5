"""Successive halving: play every candidate a little, drop the worse ones, and play the rest more."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Final, Generic, NamedTuple, TypeVar

import attrs

from simulator.analysis.study import Preparing

C = TypeVar("C", bound=Hashable)
FEWEST: Final = 8
"""No candidate is dropped on fewer fights."""
_THINNING: Final = 2.5


class Record(NamedTuple):
    """What a candidate has shown."""

    fights: int = 0
    hits: int = 0
    """The fights that it won, or in which whatever else is counted happened."""
    score: float = 0.0
    """The sum of a finer measure, which tells candidates apart when few fights are won."""

    @property
    def rate(self) -> float:
        """The share of hits."""
        return self.hits / max(1, self.fights)

    def plus(self, other: Record) -> Record:
        """Both together."""
        return Record(self.fights + other.fights, self.hits + other.hits, self.score + other.score)


Measure = Callable[[Sequence[C], int], Preparing[list[Record]]]
"""Plays each candidate about so many times, on dice that they share and that no other call uses."""


def unlike(ranked: Iterable[C], differ: Callable[[C, C], bool], most: int) -> list[C]:
    """The first few candidates that each differ from those before."""
    found: list[C] = []
    for candidate in ranked:
        if len(found) < most and all(differ(candidate, other) for other in found):
            found.append(candidate)
    return found


@attrs.frozen
class Race(Generic[C]):
    """How candidates are measured and judged."""

    measure: Measure[C]
    merit: Callable[[C, Record], float]
    most: int
    """The fights for one candidate in one stage, beyond which more would tell nothing of use."""
    differ: Callable[[C, C], bool] = operator.ne
    show: Callable[[dict[C, Record]], object] = lambda leaders: None
    """Is told the leaders after each stage."""

    def run(
        self, entrants: Iterable[C], fights: int, keep: int, held: Collection[C] = ()
    ) -> Preparing[dict[C, Record]]:
        """The best `keep` that differ, best first, within about `fights`.

        Those `held` are never dropped. If the fights are too few for all entrants, the last ones do not start.
        """
        field = list(dict.fromkeys([*held, *entrants]))
        del field[max(keep + len(held), fights // (FEWEST * _stages(len(field), keep))) :]
        records = dict.fromkeys(field, Record())
        leaders: dict[C, Record] = {}
        for stages in range(_stages(len(field), keep) if field else 0, 0, -1):
            each = max(FEWEST, min(self.most, fights // stages // len(field)))
            for candidate, record in zip(field, (yield from self.measure(field, each)), strict=True):
                records[candidate] = records[candidate].plus(record)
                fights -= record.fights
            field.sort(key=lambda candidate: -self.merit(candidate, records[candidate]))
            leaders = {candidate: records[candidate] for candidate in unlike(field, self.differ, keep)}
            self.show(leaders)
            cut = max(keep, math.ceil(len(field) / _THINNING))
            field = [each for place, each in enumerate(field) if place < cut or each in leaders or each in held]
        return leaders


def _stages(entrants: int, keep: int) -> int:
    return max(1, math.ceil(math.log(max(1, entrants / keep), _THINNING)))
