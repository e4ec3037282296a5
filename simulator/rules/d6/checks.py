"""The dice of a check, and the two sums that settle every blow."""

from __future__ import annotations

from typing import Final

from simulator.dice import Roll, Source
from simulator.fight.exact import outcomes
from simulator.fight.tables import Table

SKILL_BONUS: Final = 2
MOST_EXTRA_DICE: Final = 5
STANDING: Final = 2
"""In place of an edge: the score has been rolled already, so no die is added to it."""
EDGE_NAMES: Final = {-1: "disadvantage", 0: "", 1: "advantage"}


class Check(Roll):
    """A d6. An `edge` of 1 keeps the better of two and -1 the worse; only the kept die explodes."""

    def __init__(self, edge: int, exploding: bool) -> None:
        super().__init__(("2d6kl1", "1d6", "2d6kh1")[edge + 1] + ("!" if exploding else ""))
        self.edge = edge
        self.exploding = exploding

    def roll(self, source: Source) -> int:
        face = source.die(6)
        if self.edge:
            other = source.die(6)
            if (other - face) * self.edge > 0:
                face = other
        total = face
        if face == 6 and self.exploding:
            for _ in range(MOST_EXTRA_DICE):
                face = source.die(6)
                total += face
                if face != 6:
                    break
        return total


class Die(Roll):
    """One die that never explodes."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"1d{sides}")
        self.sides = sides

    def roll(self, source: Source) -> int:
        return source.die(self.sides)


def lands(total: int, score: int, parried: bool) -> bool:
    """Whether an attack total gets through. A tie beats a defense score, and loses to a parry."""
    return total > score if parried else total >= score


def after_soak(damage: int, soak: int, armor: int) -> int:
    """The damage that counts: soak comes off while any armor points are left."""
    if armor > 0:
        damage -= soak
    return damage if damage > 0 else 0


class Checks:
    """The three ways to roll a check under one setting of `exploding`, and their exact chances."""

    def __init__(self, exploding: bool) -> None:
        self.by_edge = [Check(0, exploding), Check(1, exploding), Check(-1, exploding)]
        """Indexed by edge, -1 included."""
        self._totals: dict[int, dict[int, float]] = {STANDING: {0: 1.0}}
        self._chances: dict[int, float] = {}

    def roll(self, table: Table, edge: int, bonus: int, who: int, why: str) -> int:
        """The total of one check."""
        return table.roll(self.by_edge[edge], who, why) + bonus

    def totals(self, edge: int) -> dict[int, float]:
        """The chance of each total of a check with no bonus."""
        if edge not in self._totals:
            self._totals[edge] = outcomes(lambda table: self.roll(table, edge, 0, 0, ""))
        return self._totals[edge]

    def chance(self, edge: int, lead: int, guard_edge: int, parried: bool = False) -> float:
        """The chance that a check `lands`, when its bonus exceeds the other side's by `lead`."""
        key = lead * 32 + edge * 8 + guard_edge * 2 + (1 if parried else 0)
        chance = self._chances.get(key)
        if chance is None:
            return self._work_out(key, edge, lead, guard_edge, parried)
        return chance

    def _work_out(self, key: int, edge: int, lead: int, guard_edge: int, parried: bool) -> float:
        yes = no = 0.0
        for score, share in self.totals(guard_edge).items():
            for total, chance in self.totals(edge).items():
                if lands(total + lead, score, parried):
                    yes += share * chance
                else:
                    no += share * chance
        self._chances[key] = yes / (yes + no)
        return self._chances[key]


CHECKS: Final = {True: Checks(True), False: Checks(False)}
"""By the setting `exploding`."""


def worked(table: Table, total: int) -> str:
    """The latest check as the log shows it: "9 (dice 6, 1; +2)"."""
    rolled = table.rolled[-1]
    faces = ", ".join([str(face) for face in rolled.faces])
    bonus = f"; {signed(total - rolled.value)}" if total != rolled.value else ""
    return f"{total} ({'dice' if len(rolled.faces) > 1 else 'die'} {faces}{bonus})"


def signed(number: int) -> str:
    """A modifier with its sign."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def with_edge(edge: int) -> str:
    """Such as " with advantage"; nothing for a plain roll."""
    return f" with {EDGE_NAMES[edge]}" if edge else ""
