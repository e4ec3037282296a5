"""Where faces come from, and the things that turn faces into one integer."""

from __future__ import annotations

import math
from fractions import Fraction

from simulator.dice.stream import BASE, MOST_QUICK


class Source:
    """Supplies the face of each die: a seeded stream, a tape, or a person at the table."""

    def die(self, sides: int) -> int:
        """A face from 1 to `sides`."""
        raise NotImplementedError

    def guessing(self) -> bool:
        """Whether it has made faces up, so that no further die should be rolled on account of them."""
        return False


class _Lookahead(Source):
    """Gives the faces that are known, and notes which dice are asked for after them."""

    def __init__(self, faces: list[int]) -> None:
        self.known = faces[::-1]
        self.needed: list[int] = []

    def die(self, sides: int) -> int:
        if self.known:
            return self.known.pop()
        self.needed.append(sides)
        return 1

    def guessing(self) -> bool:
        return len(self.needed) > 0


class _Odometer(Source):
    """Steps through every sequence of faces that a roll can ask for."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.sides: list[int] = []
        self.position = 0

    def die(self, sides: int) -> int:
        if self.position == len(self.faces):
            self.faces.append(1)
            self.sides.append(sides)
        self.position += 1
        return self.faces[self.position - 1]

    def advance(self) -> bool:
        """Move to the next sequence; False once all have been seen."""
        self.position = 0
        while self.faces and self.faces[-1] == self.sides[-1]:
            self.faces.pop()
            self.sides.pop()
        if not self.faces:
            return False
        self.faces[-1] += 1
        return True


class Roll:
    """Anything that dice turn into one integer. A subclass needs only `roll`; `_count` is for closed forms."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain: tuple[int, ...] | None = None
        """If the roll is just these dice and `bonus`, added up: their sizes, in the order rolled."""
        self.bonus = 0
        self.quick: tuple[int, ...] | None = None
        """`plain`, if a digit of the seeded stream gives each die."""
        self.single = 0
        """If the roll is one such die and no more: its size."""
        self._weights: dict[int, int] | None = None

    def add_up(self, plain: tuple[int, ...] | None, bonus: int) -> None:
        """Set `plain` and `bonus`, and what follows from them."""
        self.plain, self.bonus = plain, bonus
        if plain is not None and len(plain) <= MOST_QUICK and all(BASE % sides == 0 for sides in plain):
            self.quick = plain
            self.single = plain[0] if len(plain) == 1 and not bonus else 0

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text}>"

    def __str__(self) -> str:
        return self.text

    def roll(self, source: Source) -> int:
        """Roll once, taking each face from `source`."""
        raise NotImplementedError

    def needed(self, faces: list[int]) -> tuple[int, ...]:
        """The sizes of the dice that a person can roll next, after these faces. Their faces may call for more."""
        source = _Lookahead(faces)
        self.roll(source)
        return tuple(source.needed)

    def weights(self) -> dict[int, int]:
        """Each possible value, in rising order, with its integer weight. The result is shared: do not change it."""
        weights = self._weights
        if weights is None:
            counts = self._count()
            weights = {value: counts[value] for value in sorted(counts)}
            self._weights = weights
        return weights

    def mean(self) -> float:
        return mean_of(self.weights())

    def _count(self) -> dict[int, int]:
        """The weights in any order, here found by rolling every sequence of faces."""
        paths: dict[tuple[int, int], int] = {}
        odometer = _Odometer()
        while True:
            value = self.roll(odometer)
            key = (value, math.prod(odometer.sides))
            paths[key] = paths.get(key, 0) + 1
            if not odometer.advance():
                break
        common = math.lcm(*[one_in for _, one_in in paths])
        counts: dict[int, int] = {}
        for (value, one_in), number in paths.items():
            counts[value] = counts.get(value, 0) + number * (common // one_in)
        return counts


class Keep(Roll):
    """Rolls `count` dice and keeps the face that stands latest in `order`, which lists every face once."""

    def __init__(self, order: tuple[int, ...], count: int, text: str) -> None:
        super().__init__(text)
        if count < 1 or not order or sorted(order) != list(range(1, len(order) + 1)):
            raise ValueError("Keep needs at least one die and an order that lists each face once")
        self.order = order
        self.count = count
        self.sides = len(order)
        self.add_up((self.sides,) if count == 1 else None, 0)
        self._rank = [0] * (self.sides + 1)
        for rank, face in enumerate(order):
            self._rank[face] = rank

    def roll(self, source: Source) -> int:
        kept = source.die(self.sides)
        if self.count == 1:
            return kept
        rank = self._rank
        for _ in range(self.count - 1):
            face = source.die(self.sides)
            if rank[face] > rank[kept]:
                kept = face
        return kept

    def _count(self) -> dict[int, int]:
        return {face: (rank + 1) ** self.count - rank**self.count for rank, face in enumerate(self.order)}


def mean_of(weights: dict[int, int]) -> float:
    """The weighted mean, divided last because weights can be far too large for a float."""
    return float(Fraction(sum(value * weight for value, weight in weights.items()), sum(weights.values())))
