"""A parsed dice expression, and the expressions that rules derive from it."""

from __future__ import annotations

from typing import Final

from simulator.cache import Budget, Cache
from simulator.dice.notation import read
from simulator.dice.pool import Pool
from simulator.dice.rolls import Roll, Source
from simulator.dice.terms import Number, Sum, Term, total
from simulator.errors import InputError

MAX_COST: Final = 3_000_000
"""The most steps spent on one distribution or mean, which is about a second."""
MAX_OUTCOMES: Final = 2000
"""Exact odds follow every damage total, so a weapon with more totals than this is `too_wide`."""
_CACHE_SIZE: Final = 4096


class Dice(Roll):
    """An expression such as 2d8+3. Get one from `parse`; it never changes, so it can be shared."""

    def __init__(self, term: Term) -> None:
        super().__init__(term.text)
        self.low = term.low
        self.high = term.high
        self.explodes = term.explodes
        self.first_sides = term.first_sides
        self.span = term.size
        self.too_wide = term.size > MAX_OUTCOMES or term.cost > MAX_COST // 20
        self._term = term
        self._mean: float | None = None
        self._doubled: Dice | None = None
        self._sums: Cache[str, Dice] = Cache(Budget(_CACHE_SIZE))
        self._extras: dict[int, Dice] = {}
        self.add_up(_plain_sides(term), term.flat())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse, (self.text,)

    def roll(self, source: Source) -> int:
        plain = self.plain
        if plain is None:
            return self._term.roll(source)
        value = self.bonus
        for sides in plain:
            value += source.die(sides)
        return value

    def _count(self) -> dict[int, int]:
        self._afford(self._term.cost)
        return self._term.counts()

    def _afford(self, cost: int) -> None:
        if cost > MAX_COST:
            raise InputError(f"{self.text[:60]} has too many outcomes to work out exactly; use fewer or smaller dice")

    def mean(self) -> float:
        """The mean. Like `weights`, it raises InputError where working it out would take seconds."""
        mean = self._mean
        if mean is None:
            self._afford(self._term.mean_cost)
            mean = self._term.mean()
            self._mean = mean
        return mean

    def words(self) -> str:
        """How it was read, as a phrase: "one six-sided die multiplied by 6"."""
        return self._term.words() if self.first_sides else f"always {self._term.words()}"

    def flat_part(self) -> int:
        """The bonuses alone: the value with every die as 0."""
        return self.bonus

    def doubled(self) -> Dice:
        """Every dice term rolled twice, with flat bonuses counted once: 2d6+3 gives 4d6+3."""
        doubled = self._doubled
        if doubled is None:
            doubled = Dice(self._term.doubled())
            self._doubled = doubled
        return doubled

    def plus(self, other: Dice) -> Dice:
        """The sum of both expressions."""
        both = self._sums.get(other.text)
        if both is None:
            both = self._sums.put(other.text, Dice(total([(1, self._term), (1, other._term)])))
        return both

    def with_extra_dice(self, n: int) -> Dice:
        """`n` more plain dice of the first die's size, added on top. An expression without dice gains `n`."""
        if n <= 0:
            return self
        more = self._extras.get(n)
        if more is None:
            parts = _parts(self._term)
            sign, first = parts[0]
            if sign > 0 and isinstance(first, Pool) and _is_plain(first):
                parts[0] = (1, Pool(first.count + n, first.sides, first.count + n))
            else:
                parts.append((1, Pool(n, self.first_sides, n) if self.first_sides else Number(n)))
            more = Dice(total(parts))
            self._extras[n] = more
        return more


def _parts(term: Term) -> list[tuple[int, Term]]:
    return list(term.parts) if isinstance(term, Sum) else [(1, term)]


def _is_plain(pool: Pool) -> bool:
    return pool.keep == pool.count and not pool.explodes and not pool.fudge and not pool.altered


def _plain_sides(term: Term) -> tuple[int, ...] | None:
    """The size of each die, if the expression only adds plain dice to a number."""
    sides: list[int] = []
    for sign, part in _parts(term):
        if sign > 0 and isinstance(part, Pool) and _is_plain(part):
            sides += [part.sides] * part.count
        elif not isinstance(part, Number):
            return None
    return tuple(sides)


_parsed: Final[Cache[str, Dice]] = Cache(Budget(_CACHE_SIZE))


def parse(text: str) -> Dice:
    """Read dice as a player types them, or raise InputError with the cause."""
    return _parsed.get(text) or _parsed.put(text, Dice(read(text)))
