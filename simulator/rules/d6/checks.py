"""Checks: a d6 that can explode, with advantage or disadvantage, plus a bonus."""

from __future__ import annotations

from typing import Final

from simulator.cache import Cache
from simulator.dice import Keep, Roll, Source, parse
from simulator.fight.checks import Check, Modifiers
from simulator.fight.exact import outcomes
from simulator.fight.tables import Rolled, Table

SKILL_BONUS: Final = 2
MOST_EXTRA_DICE: Final = 5
_SIX: Final = 6


class Edge:
    """The first dice of a check, of which one is kept."""

    def __init__(self, name: str, roll: Roll) -> None:
        self.name = name
        self.roll = roll


PLAIN: Final = Edge("", parse("1d6"))
ADVANTAGE: Final = Edge("advantage", Keep((1, 2, 3, 4, 5, 6), 2, "2d6kh1"))
DISADVANTAGE: Final = Edge("disadvantage", Keep((6, 5, 4, 3, 2, 1), 2, "2d6kl1"))
NO_DIE: Final = Edge("", parse("0"))
"""For a number that a check is compared with."""


class _ExtraDice(Roll):
    """The dice that a kept 6 adds."""

    def __init__(self) -> None:
        super().__init__("1d6!")

    def roll(self, source: Source) -> int:
        total = 0
        for _ in range(MOST_EXTRA_DICE):
            face = source.die(_SIX)
            total += face
            if face != _SIX:
                break
        return total


_EXTRA_DICE: Final = _ExtraDice()


def beats(total: int, other: int, loses_ties: bool = False) -> bool:
    """Whether a total succeeds against another. A tie is enough, except against a parry or a snare."""
    return total > other if loses_ties else total >= other


class Rolls:
    """The dice of a check under one setting of `exploding`, and their exact chances."""

    def __init__(self, exploding: bool) -> None:
        self.exploding = exploding
        self._totals: Cache[Edge, dict[int, float]] = Cache()
        self._chances: Cache[tuple[Edge, int, Edge, bool], float] = Cache()

    def roll(self, table: Table, edge: Edge, who: int, why: str) -> int:
        """The sum of the dice. Only the kept die explodes."""
        goal = table.goal
        kept = table.roll(edge.roll, who, why)
        if kept < _SIX or not self.exploding:
            return kept
        first, table.goal = table.rolled, goal
        total = kept + table.roll(_EXTRA_DICE, who, f"{why}, extra die for the 6")
        if table.logs:
            table.rolled = [Rolled(total, first[-1].faces + table.rolled[-1].faces)]
        return total

    def chance(self, edge: Edge, lead: int, other: Edge, loses_ties: bool = False) -> float:
        """The chance that a check `beats` another, when its bonus exceeds the other's by `lead`."""
        key = (edge, lead, other, loses_ties)
        known = self._chances.get(key)
        return self._chances.put(key, self._count(edge, lead, other, loses_ties)) if known is None else known

    def _count(self, edge: Edge, lead: int, other: Edge, loses_ties: bool) -> float:
        yes = no = 0.0
        for score, share in self.totals(other).items():
            for total, chance in self.totals(edge).items():
                if beats(total + lead, score, loses_ties):
                    yes += share * chance
                else:
                    no += share * chance
        return yes / (yes + no)

    def totals(self, edge: Edge) -> dict[int, float]:
        """The chance of each sum of the dice. The result is shared: do not change it."""
        return self._totals.get(edge) or self._totals.put(edge, outcomes(lambda table: self.roll(table, edge, 0, "")))


ROLLS: Final = {True: Rolls(True), False: Rolls(False)}
"""By the setting `exploding`."""


def edge_of(check: Check) -> Edge:
    """Two advantages are no better than one, and any advantage cancels any disadvantage."""
    if (check.advantages > 0) == (check.disadvantages > 0):
        return PLAIN
    return ADVANTAGE if check.advantages else DISADVANTAGE


class D6Check(Check):
    """A check with its modifiers, the attribute and the skill among them."""

    def __init__(self, rolls: Rolls, modifiers: Modifiers) -> None:
        super().__init__(modifiers)
        self.rolls = rolls
        self.edge = edge_of(self)

    def plus(self, modifiers: Modifiers) -> D6Check:
        """The same check with further modifiers."""
        return D6Check(self.rolls, self.modifiers + modifiers) if modifiers else self

    def roll(self, table: Table, who: int, why: str) -> int:
        """Its total."""
        return self.rolls.roll(table, self.edge, who, why) + self.bonus

    def roll_against(self, table: Table, who: int, why: str, other: int, loses_ties: bool = False) -> int:
        """Its total, when the number that it has to beat is known."""
        if table.logs:
            least = other + 1 if loses_ties else other
            table.goal = f"Needs a total of {least}, which is {max(least - self.bonus, 1)} or more on the dice."
        return self.roll(table, who, why)

    def chance_against(self, other: D6Check, loses_ties: bool = False) -> float:
        """The chance that it `beats` another check."""
        return self.rolls.chance(self.edge, self.bonus - other.bonus, other.edge, loses_ties)

    def chance_to_beat(self, target: int, loses_ties: bool = False) -> float:
        """The chance that it `beats` a number."""
        return self.rolls.chance(self.edge, self.bonus - target, NO_DIE, loses_ties)
