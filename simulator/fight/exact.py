"""Exact odds: run a rule once for every way its dice can fall."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from simulator.dice import Dice, Roll
from simulator.fight.choices import Chooser
from simulator.fight.tables import Contest, Table

T = TypeVar("T")


class _Fork:
    """A point where the run can go several ways."""

    def __init__(self, weights: dict[Any, int]) -> None:
        self.values = list(weights)
        self.weights = list(weights.values())
        self.total = sum(self.weights)
        self.taken = 0


class EnumerateTable(Table):
    """Gives each run the next combination of outcomes, as an odometer would."""

    def __init__(self, policy: Chooser | None) -> None:
        super().__init__(policy)
        self.forks: list[_Fork] = []
        self.depth = 0

    def _branch(self, weights: dict[T, int]) -> T:
        if self.depth == len(self.forks):
            self.forks.append(_Fork(weights))
        fork = self.forks[self.depth]
        self.depth += 1
        value: T = fork.values[fork.taken]
        return value

    def die(self, sides: int) -> int:
        return self._branch(dict.fromkeys(range(1, sides + 1), 1))

    def roll(self, roll: Roll, who: int, why: str) -> int:
        return self._branch(roll.weights())

    def contest(self, contest: Contest[T], first: int, second: int) -> T:
        return self._branch(contest.weights())

    def chance(self) -> float:
        """The chance of the run just made, from integer weights."""
        ways = total = 1
        for fork in self.forks:
            ways *= fork.weights[fork.taken]
            total *= fork.total
        return ways / total

    def advance(self) -> bool:
        """Turn to the next combination; false when all have been run."""
        self.depth = 0
        while self.forks:
            last = self.forks[-1]
            last.taken += 1
            if last.taken < len(last.values):
                return True
            self.forks.pop()
        return False


def outcomes(rule: Callable[[Table], T], policy: Chooser | None = None) -> dict[T, float]:
    """The chance of each result of `rule`, which must leave shared state alone or work on its own copy.

    The cost is one run for each combination, so enumerate independent rolls apart and `mix` the results.
    """
    table = EnumerateTable(policy)
    chances: dict[T, float] = {}
    while True:
        result = rule(table)
        chances[result] = chances.get(result, 0.0) + table.chance()
        if not table.advance():
            return chances


def mix(into: dict[int, float], part: dict[int, float], share: float) -> None:
    """Add a distribution that applies with chance `share` to a running total."""
    for value, chance in part.items():
        into[value] = into.get(value, 0.0) + chance * share


def by_text(chances: dict[int, float]) -> dict[str, float]:
    """A distribution as the `odds` command prints it."""
    return {str(value): min(chance, 1.0) for value, chance in sorted(chances.items()) if chance > 0}


def plus_rolls(chances: dict[int, float], rolls: list[Dice]) -> dict[int, float]:
    """A distribution of damage with further rolls added to it, each of which counts as at least 0."""
    for dice in rolls:
        weights, before, chances = dice.weights(), chances, {}
        total = sum(weights.values())
        for amount, ways in weights.items():
            mix(chances, {value + max(amount, 0): chance for value, chance in before.items()}, ways / total)
    return chances
