"""The tree of a dice expression: numbers, and the arithmetic that joins terms."""

from __future__ import annotations

from simulator.dice.counting import added
from simulator.dice.rolls import Source, mean_of


class Term:
    """One node. `size` bounds how many values it has, `cost` and `mean_cost` estimate steps of work."""

    def __init__(self, text: str, low: int, high: int, size: int, cost: int) -> None:
        self.text = text
        self.low = low
        self.high = high
        self.size = min(size, high - low + 1)
        self.cost = cost
        self.bits = 0  # the length of its weights, as long integers slow every step
        self.mean_cost = 0
        self.first_sides = 0
        self.explodes = False

    def _inherit(self, parts: list[Term]) -> None:
        for part in parts:
            self.first_sides = self.first_sides or part.first_sides
            self.explodes = self.explodes or part.explodes
            self.bits += part.bits
            self.cost += part.cost
            self.mean_cost += part.mean_cost

    def roll(self, source: Source) -> int:
        raise NotImplementedError

    def counts(self) -> dict[int, int]:
        raise NotImplementedError

    def flat(self) -> int:
        """The value with every die as 0."""
        raise NotImplementedError

    def words(self) -> str:
        """What it means, as a phrase."""
        return self.text.replace("-", "−")

    def doubled(self) -> Term:
        """The same with every die rolled twice."""
        return self

    def mean(self) -> float:
        return mean_of(self.counts())


class Number(Term):
    def __init__(self, value: int) -> None:
        super().__init__(str(value), value, value, 1, 1)

    def roll(self, source: Source) -> int:
        return self.low

    def counts(self) -> dict[int, int]:
        return {self.low: 1}

    def flat(self) -> int:
        return self.low


class Sum(Term):
    """Terms with a sign each, 1 or -1. Build it with `total`, so that no part is itself a sum."""

    def __init__(self, parts: list[tuple[int, Term]]) -> None:
        text = "".join(("+" if sign > 0 else "-") + term.text for sign, term in parts).removeprefix("+")
        if parts[0][0] < 0 and isinstance(parts[0][1], Binary):
            # A leading minus binds tighter than a division, which would change the rounding.
            first = parts[0][1].text
            text = f"-({first}){text[len(first) + 1 :]}"
        low = high = cost = bits = 0
        size = 1
        for sign, term in parts:
            low += term.low if sign > 0 else -term.high
            high += term.high if sign > 0 else -term.low
            bits += term.bits
            cost += size * term.size * (1 + bits // 500 + (bits - term.bits) * term.bits // 100_000)
            size = min(size * term.size, high - low + 1)
        super().__init__(text, low, high, size, cost)
        self.parts = parts
        self._inherit([term for _, term in parts])

    def roll(self, source: Source) -> int:
        value = 0
        for sign, term in self.parts:
            value += sign * term.roll(source)
        return value

    def counts(self) -> dict[int, int]:
        counts = {0: 1}
        for sign, term in self.parts:
            counts = added(counts, {sign * value: weight for value, weight in term.counts().items()})
        return counts

    def flat(self) -> int:
        return sum(sign * term.flat() for sign, term in self.parts)

    def words(self) -> str:
        parts = [("plus " if sign > 0 else "minus ") + _bracketed(term) for sign, term in self.parts]
        return " ".join(parts).removeprefix("plus ")

    def doubled(self) -> Term:
        return total([(sign, term.doubled()) for sign, term in self.parts])

    def mean(self) -> float:
        mean = 0.0
        for sign, term in self.parts:
            mean += sign * term.mean()
        return mean


class Binary(Term):
    """A product, or a quotient that rounds down. A divisor's range must not hold 0."""

    def __init__(self, left: Term, right: Term, divides: bool) -> None:
        self.left = left
        self.right = right
        self.divides = divides
        corners = [self._apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        text = f"({left.text})" if isinstance(left, Sum) else left.text
        text += "/" if divides else "x"
        bare = isinstance(right, Number) or not (divides or isinstance(right, Sum | Binary))
        text += right.text if bare else f"({right.text})"
        pairs = left.size * right.size
        cost = pairs * (1 + (left.bits + right.bits) // 500 + left.bits * right.bits // 100_000)
        super().__init__(text, min(corners), max(corners), pairs, cost)
        self._inherit([left, right])
        if divides:
            self.mean_cost = self.cost

    def _apply(self, a: int, b: int) -> int:
        return a // b if self.divides else a * b

    def roll(self, source: Source) -> int:
        return self._apply(self.left.roll(source), self.right.roll(source))

    def counts(self) -> dict[int, int]:
        counts: dict[int, int] = {}
        right = self.right.counts()
        for a, weight_a in self.left.counts().items():
            for b, weight_b in right.items():
                value = self._apply(a, b)
                counts[value] = counts.get(value, 0) + weight_a * weight_b
        return counts

    def flat(self) -> int:
        right = self.right.flat()
        return self._apply(self.left.flat(), right) if right else 0

    def words(self) -> str:
        left, right = _bracketed(self.left), _bracketed(self.right)
        return f"{left} divided by {right}, rounded down" if self.divides else f"{left} multiplied by {right}"

    def doubled(self) -> Term:
        return Binary(self.left.doubled(), self.right if self.divides else self.right.doubled(), self.divides)

    def mean(self) -> float:
        return super().mean() if self.divides else self.left.mean() * self.right.mean()


def _bracketed(term: Term) -> str:
    return f"({term.words()})" if isinstance(term, Sum | Binary) else term.words()


def total(parts: list[tuple[int, Term]]) -> Term:
    """The sum of signed terms, flattened, with its numbers gathered at the end."""
    rest: list[tuple[int, Term]] = []
    bonus = 0
    for sign, part in parts:
        for inner_sign, term in part.parts if isinstance(part, Sum) else [(1, part)]:
            if isinstance(term, Number):
                bonus += sign * inner_sign * term.low
            else:
                rest.append((sign * inner_sign, term))
    if not rest:
        return Number(bonus)
    if bonus:
        rest.append((1 if bonus > 0 else -1, Number(abs(bonus))))
    return rest[0][1] if len(rest) == 1 and rest[0][0] > 0 else Sum(rest)
