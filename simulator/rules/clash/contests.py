"""The Tests themselves: dice and bonuses in, a winner and a Degree out."""

from __future__ import annotations

from typing import Final

from simulator.dice import Keep, Roll
from simulator.fight.tables import AGAIN, Contest, Known, Table

ATTACKER: Final = 0
DEFENDER: Final = 1
"""An outcome is twice the Degree, plus one of these for the winner."""
BASE_TARGET: Final = 10
_D20S: Final[dict[int, Roll]] = {}


def d20(edge: int) -> Roll:
    """A d20 with this many more sources of Advantage than of Disadvantage."""
    roll = _D20S.get(edge)
    if roll is None:
        count = abs(edge) + 1
        order = tuple(range(1, 21)) if edge >= 0 else tuple(range(20, 0, -1))
        roll = _D20S[edge] = Keep(order, count, f"{count}d20k{'h' if edge > 0 else 'l'}1" if edge else "d20")
    return roll


def passes(face: int, bonus: int, burden: int) -> bool:
    """Whether a Test meets 10 plus Burden."""
    return face == 20 or (face != 1 and face + bonus >= BASE_TARGET + burden)


class Opposed(Contest):
    """An opposed Test, in which the attacker's bonus exceeds the defender's by `lead`."""

    def __init__(self, first: Roll, second: Roll, lead: int, step: int) -> None:
        super().__init__(first, "attack Test", second, "defense Test")
        self.defense = second
        self.lead = lead
        self.step = step
        self._known: dict[int, Opposed] = {}

    def judge(self, first: int, second: int) -> int:
        margin = first - second + self.lead
        if first != second and (first == 20 or second == 1):
            won = True
        elif first != second and (second == 20 or first == 1):
            won = False
        elif margin == 0:
            return AGAIN
        else:
            won = margin > 0
        if not won:
            margin, first, second = -margin, second, first
        degree = margin // self.step if margin > 0 else 0
        if first == 20:
            degree += 1
        if second == 1:
            degree += 1
        return 2 * degree + (ATTACKER if won else DEFENDER)

    def after(self, face: int) -> Opposed:
        """The same Test once the attacker's die is known, so that a tie rolls only the defender's again."""
        known = self._known.get(face)
        if known is None:
            known = self._known[face] = Opposed(Known(face), self.defense, self.lead, self.step)
        return known


_OPPOSED: Final[dict[tuple[int, int, int, int], Opposed]] = {}


def opposed(attack_edge: int, defense_edge: int, lead: int, step: int) -> Opposed:
    """The one contest with these figures."""
    key = (attack_edge, defense_edge, lead, step)
    contest = _OPPOSED.get(key)
    if contest is None:
        contest = _OPPOSED[key] = Opposed(d20(attack_edge), d20(defense_edge), lead, step)
    return contest


def roll_once(table: Table, contest: Opposed, attacker: int) -> int:
    """The attacker's one die against several targets."""
    return table.roll(contest.first, attacker, contest.first_why)
