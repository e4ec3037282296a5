"""A handful of like dice, such as 2d6, 4d6kh3, 3d6!, 2d6ro<=2 or 4dF."""

from __future__ import annotations

from typing import Final

from simulator.dice.counting import kept_mean, kept_sum, plain_sum, repeated_sum
from simulator.dice.faces import Faces
from simulator.dice.rolls import Source
from simulator.dice.terms import Term, total

_LOST_MEAN_ONE_IN: Final = 10_000
"""Explosions stop where going on would add less than one part in this many to the pool's mean."""
_CHEAP: Final = 2000
"""Up to this cost the mean of kept dice comes from their exact weights."""
_NUMBERS: Final = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def _explosion_cap(count: int, faces: Faces) -> int:
    # A die that explodes with chance p loses p ** (cap + 1) of its mean by stopping after `cap` explosions.
    top, whole, mean = faces.top_weight(), faces.total, faces.mean()
    lost: int = count * mean.numerator * top * top * _LOST_MEAN_ONE_IN
    allowed: int = mean.denominator * (whole - top) * whole
    cap = 1
    while lost > allowed:
        lost, allowed, cap = lost * top, allowed * whole, cap + 1
    return cap


def _spelled(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else "twenty" if number == 20 else str(number)


class Pool(Term):
    """The sum of the `keep` highest or lowest of `count` dice. A die that explodes counts as one die."""

    def __init__(
        self,
        count: int,
        sides: int,
        keep: int,
        highest: bool = True,
        explodes: bool = False,
        fudge: bool = False,
        faces: Faces | None = None,
    ) -> None:
        die = faces or Faces(sides, [], False, 1, sides)
        changes, least = die.text(), die.low()
        self.count = count
        self.sides = sides
        self.keep = keep
        self.highest = highest
        self.fudge = fudge
        self.faces: Faces = die
        self.altered = changes != ""
        self.cap = _explosion_cap(count, die) if explodes else 0
        self.shift = -2 * keep if fudge else 0
        self.top = die.high() * (self.cap + 1)
        text = f"{count if count > 1 else ''}d{'F' if fudge else sides}{changes}{'!' if explodes else ''}"
        size = keep * (self.top - least) + 1
        bits = count * (self.cap + 1) * die.total.bit_length()
        if keep < count:
            text += f"k{'h' if highest else 'l'}{keep}"
            cost = self.top * keep * keep * (size // 12 + 4 + bits // 200)
        else:
            cost = size * (self.top - least + 1 if (explodes or self.altered) and count > 1 else 3)
        low, high = keep * least + self.shift, keep * self.top + self.shift
        super().__init__(text, low, high, size, cost * (1 + bits // 500))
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

    def _roll_altered(self, source: Source) -> list[int]:
        values = [0] * self.count
        rolling = list(range(self.count))
        for _ in range(self.cap + 1):
            shown = self.faces.roll(len(rolling), source)
            for index, place in enumerate(rolling):
                values[place] += shown[index]
            rolling = [place for index, place in enumerate(rolling) if shown[index] == self.sides]
            if not rolling or source.guessing():
                break
        return values

    def roll(self, source: Source) -> int:
        if self.altered or self.keep < self.count:
            values = self._roll_altered(source) if self.altered else [self._roll_one(source) for _ in range(self.count)]
            return sum(sorted(values, reverse=self.highest)[: self.keep]) + self.shift
        value = self.shift
        for _ in range(self.count):
            value += self._roll_one(source)
        return value

    def _one_die(self) -> dict[int, int]:
        single = self.faces.weights()
        if not self.explodes:
            return single
        top = single.pop(self.sides)
        die: dict[int, int] = {}
        for explosions in range(self.cap + 1):
            factor: int = top**explosions * self.faces.total ** (self.cap - explosions)
            for face, weight in single.items():
                die[explosions * self.sides + face] = weight * factor
        die[self.top] = top ** (self.cap + 1)
        return die

    def counts(self) -> dict[int, int]:
        if self.keep < self.count:
            counts = kept_sum(self._one_die(), self.count, self.keep, self.highest)
        elif self.explodes or self.altered:
            counts = repeated_sum(self._one_die(), self.count)
        else:
            counts = plain_sum(self.count, self.sides)
        return {value + self.shift: weight for value, weight in counts.items()}

    def flat(self) -> int:
        return 0

    def doubled(self) -> Term:
        if self.keep < self.count:
            return total([(1, self), (1, self)])
        return Pool(2 * self.count, self.sides, 2 * self.count, True, self.explodes, self.fudge, self.faces)

    def mean(self) -> float:
        if self.keep == self.count:
            faces = self.faces
            stopping = faces.total - faces.top_weight() if self.explodes else faces.total
            return float(faces.mean() * self.count * faces.total / stopping) + self.shift
        if self.cost > _CHEAP:
            return kept_mean(self._one_die(), self.count, self.keep, self.highest) + self.shift
        return super().mean()

    def words(self) -> str:
        kind = "Fudge" if self.fudge else f"{_spelled(self.sides)}-sided"
        words = f"{_spelled(self.count)} {kind} {'dice' if self.count > 1 else 'die'}"
        if self.keep < self.count:
            kept = f"{_spelled(self.keep)} " if self.keep > 1 else ""
            words = f"the {'highest' if self.highest else 'lowest'} {kept}of {words}"
        changes = self.faces.words()
        if self.explodes:
            changes.append(f"rolled again and added on {self.sides}")
        return f"{words} ({'each ' if self.count > 1 else ''}{', then '.join(changes)})" if changes else words
