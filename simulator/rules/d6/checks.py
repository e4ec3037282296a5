"""The dice of a check, and the two sums that settle every blow."""

from __future__ import annotations

from typing import Final

from simulator.dice import Keep, Roll, Source, parse
from simulator.fight.exact import outcomes
from simulator.fight.tables import Rolled, Table

SKILL_BONUS: Final = 2
MOST_EXTRA_DICE: Final = 5
STANDING: Final = 2
"""In place of an edge: the score has been rolled already, so no die is added to it."""
EDGE_NAMES: Final = {-1: "disadvantage", 0: "", 1: "advantage"}


class _Extra(Roll):
    """The dice that a kept 6 adds."""

    def __init__(self) -> None:
        super().__init__("1d6!")

    def roll(self, source: Source) -> int:
        total = 0
        for _ in range(MOST_EXTRA_DICE):
            face = source.die(6)
            total += face
            if face != 6:
                break
        return total


_EXTRA: Final = _Extra()
_KEPT: Final[list[Roll]] = [parse("1d6"), Keep((1, 2, 3, 4, 5, 6), 2, "2d6kh1"), Keep((6, 5, 4, 3, 2, 1), 2, "2d6kl1")]
"""The first dice of a check, indexed by its edge: 1 for advantage and -1 for disadvantage."""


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
        self.exploding = exploding
        self._totals: dict[int, dict[int, float]] = {STANDING: {0: 1.0}}
        self._chances: dict[int, float] = {}

    def roll(self, table: Table, edge: int, bonus: int, who: int, why: str) -> int:
        """The total of one check. Only the kept die explodes."""
        kept = table.roll(_KEPT[edge], who, why)
        if kept < 6 or not self.exploding:
            return kept + bonus
        first = table.rolled
        total = kept + table.roll(_EXTRA, who, f"{why}, extra die for the 6")
        if table.logs:
            table.rolled = [Rolled(total, first[-1].faces + table.rolled[-1].faces)]
        return total + bonus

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


def worked(table: Table, total: int, edge: int = 0) -> str:
    """The latest check as the log shows it: "5 (die 3; +2)", or "11 (dice 6 or 2, then 3; +2)" with an edge."""
    rolled = table.rolled[-1]
    faces = [str(face) for face in rolled.faces]
    dice = ", then ".join([" or ".join(faces[:2]), *faces[2:]] if edge else faces)
    bonus = f"; {signed(total - rolled.value)}" if total != rolled.value else ""
    return f"{total} ({'dice' if len(faces) > 1 else 'die'} {dice}{bonus})"


def signed(number: int) -> str:
    """A modifier with its sign."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def with_edge(edge: int) -> str:
    """Such as " with advantage"; nothing for a plain roll."""
    return f" with {EDGE_NAMES[edge]}" if edge else ""
