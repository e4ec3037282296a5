"""A handful of like dice, such as 2d6, 4d6kh3, 3d6! or 4dF."""

from __future__ import annotations

from typing import Final

from simulator.dice.counting import kept_mean, kept_sum, plain_sum, repeated_sum
from simulator.dice.rolls import Source
from simulator.dice.terms import Term, total

_LOST_MEAN_ONE_IN: Final = 10_000
"""Explosions stop where going on would add less than one part in this many to the pool's mean."""
_CHEAP: Final = 2000
"""Up to this cost the mean of kept dice comes from their exact weights."""


def _explosion_cap(count: int, sides: int) -> int:
    # Stopping after `cap` explosions loses count * (sides + 1) / (2 * (sides - 1) * sides ** cap) of the mean.
    cap = 1
    while count * (sides + 1) * _LOST_MEAN_ONE_IN > 2 * (sides - 1) * sides**cap:
        cap += 1
    return cap


class Pool(Term):
    """The sum of the `keep` highest or lowest of `count` dice. A die that explodes counts as one die."""

    def __init__(
        self, count: int, sides: int, keep: int, highest: bool = True, explodes: bool = False, fudge: bool = False
    ) -> None:
        self.count = count
        self.sides = sides
        self.keep = keep
        self.highest = highest
        self.fudge = fudge
        self.cap = _explosion_cap(count, sides) if explodes else 0
        self.shift = -2 * keep if fudge else 0
        self.top = sides * (self.cap + 1)
        text = f"{count if count > 1 else ''}d{'F' if fudge else sides}{'!' if explodes else ''}"
        size = keep * (self.top - 1) + 1
        bits = count * (self.cap + 1) * sides.bit_length()
        if keep < count:
            text += f"k{'h' if highest else 'l'}{keep}"
            cost = self.top * keep * keep * (size // 12 + 4 + bits // 200)
        else:
            cost = size * (self.top if explodes and count > 1 else 3)
        super().__init__(text, keep + self.shift, keep * self.top + self.shift, size, cost * (1 + bits // 500))
        self.bits = bits
        self.first_sides = sides
        self.explodes = explodes
        if keep < count:
            self.mean_cost = self.cost if self.cost <= _CHEAP else self.top * (keep + 40)

    def _roll_one(self, source: Source) -> int:
        value = face = source.die(self.sides)
        while face == self.sides and value < self.top:
            face = source.die(self.sides)
            value += face
        return value

    def roll(self, source: Source) -> int:
        if self.keep < self.count:
            values = sorted([self._roll_one(source) for _ in range(self.count)], reverse=self.highest)
            return sum(values[: self.keep]) + self.shift
        value = self.shift
        for _ in range(self.count):
            value += self._roll_one(source)
        return value

    def _one_die(self) -> dict[int, int]:
        die: dict[int, int] = {}
        for explosions in range(self.cap + 1):
            weight: int = self.sides ** (self.cap - explosions)
            for face in range(1, self.sides):
                die[explosions * self.sides + face] = weight
        die[self.top] = 1
        return die

    def counts(self) -> dict[int, int]:
        if self.keep < self.count:
            counts = kept_sum(self._one_die(), self.count, self.keep, self.highest)
        elif self.explodes:
            counts = repeated_sum(self._one_die(), self.count)
        else:
            counts = plain_sum(self.count, self.sides)
        return {value + self.shift: weight for value, weight in counts.items()}

    def flat(self) -> int:
        return 0

    def doubled(self) -> Term:
        if self.keep < self.count:
            return total([(1, self), (1, self)])
        return Pool(2 * self.count, self.sides, 2 * self.count, True, self.explodes, self.fudge)

    def mean(self) -> float:
        if self.keep == self.count:
            twice = self.count * (self.sides + 1)
            return twice * self.sides / (2 * (self.sides - 1)) if self.explodes else twice / 2 + self.shift
        if self.cost > _CHEAP:
            return kept_mean(self._one_die(), self.count, self.keep, self.highest) + self.shift
        return super().mean()
