"""One die with rerolls, a minimum or a maximum, as in d6ro<=2 or d6min3."""

from __future__ import annotations

from fractions import Fraction
from typing import Final

from simulator.dice.rolls import Source

Span = tuple[int, int]
"""The faces from one to another, both included."""

MOST_REROLLS: Final = 20
"""After this many, one roll picks among the faces that may stand. The odds are the same, and every roll ends."""


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return merged


class Faces:
    """The `rerolled` faces are rolled again, `once` or until another shows. Then it counts from `least` to `most`.

    Faces are held in spans, as a die may have a million.
    """

    def __init__(self, sides: int, rerolled: list[Span], once: bool, least: int, most: int) -> None:
        self.sides = sides
        self.rerolled = _merged(rerolled)
        self.once = once
        self.least = least
        self.most = most
        self.standing: list[Span] = []
        start = 1
        for first, last in [*self.rerolled, (sides + 1, sides + 1)]:
            if start < first:
                self.standing.append((start, first - 1))
            start = last + 1
        self.stand = sum([last - first + 1 for first, last in self.standing])
        again = sides - self.stand
        self.total = sides * sides if once else self.stand
        self.runs: list[tuple[int, int, int]] = []
        """The values that it can count as: a span, and the weight of each value in it. Runs may overlap."""
        for first, last in self.standing:
            self._add_run(first, last, sides + again if once else 1)
        if once:
            for first, last in self.rerolled:
                self._add_run(first, last, again)

    def _add_run(self, first: int, last: int, weight: int) -> None:
        least, most = self.least, self.most
        if first < least:
            self.runs.append((least, least, weight * (min(last, least - 1) - first + 1)))
        if last > most:
            self.runs.append((most, most, weight * (last - max(first, most + 1) + 1)))
        if first <= most and last >= least:
            self.runs.append((max(first, least), min(last, most), weight))

    def low(self) -> int:
        return min([run[0] for run in self.runs])

    def high(self) -> int:
        return max([run[1] for run in self.runs])

    def top_weight(self) -> int:
        """The weight of counting as the top face, on which a die explodes."""
        return sum([weight for _, last, weight in self.runs if last == self.sides])

    def mean(self) -> Fraction:
        twice = sum([(first + last) * (last - first + 1) * weight for first, last, weight in self.runs])
        return Fraction(twice, 2 * self.total)

    def weights(self) -> dict[int, int]:
        weights: dict[int, int] = {}
        for first, last, weight in self.runs:
            for value in range(first, last + 1):
                weights[value] = weights.get(value, 0) + weight
        return weights

    def roll(self, count: int, source: Source) -> list[int]:
        """What some dice count as. As at a table, all are rolled before any is rolled again."""
        shown = [source.die(self.sides) for _ in range(count)]
        again = list(range(count))
        for done in range(1 if self.once else MOST_REROLLS + 1):
            again = [place for place in again if self._is_rerolled(shown[place])]
            if not again or source.guessing():
                break
            for place in again:
                shown[place] = source.die(self.sides) if done < MOST_REROLLS else self._pick(source)
        return [min(max(face, self.least), self.most) for face in shown]

    def _is_rerolled(self, face: int) -> bool:
        return any(first <= face <= last for first, last in self.rerolled)

    def _pick(self, source: Source) -> int:
        face = source.die(self.stand)
        for first, last in self.rerolled:
            if face >= first:
                face += last - first + 1
        return face

    def _conditions(self, up_to: str, down_to: str) -> list[str]:
        found: list[str] = []
        for first, last in self.rerolled:
            if first < last and (first == 1 or last == self.sides):
                found.append(up_to.format(last) if first == 1 else down_to.format(first))
            else:
                found += [str(face) for face in range(first, last + 1)]
        return found

    def text(self) -> str:
        """What follows the sides in the notation; nothing for a plain die."""
        text = "".join([("ro" if self.once else "r") + each for each in self._conditions("<={}", ">={}")])
        return (
            text
            + (f"min{self.least}" if self.least > 1 else "")
            + (f"max{self.most}" if self.most < self.sides else "")
        )

    def words(self) -> list[str]:
        """Each change to a plain die."""
        words: list[str] = []
        if self.rerolled:
            faces = " or ".join(self._conditions("{} or less", "{} or more"))
            words.append(f"rerolled once on {faces}" if self.once else f"rerolled for as long as it shows {faces}")
        if self.least > 1:
            words.append(f"counted as at least {self.least}")
        if self.most < self.sides:
            words.append(f"counted as at most {self.most}")
        return words
