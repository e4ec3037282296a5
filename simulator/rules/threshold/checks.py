"""Rolling: a d20 under a skill, Favor and Disfavor, and contests."""

from __future__ import annotations

from typing import Any, Final

from simulator.cache import Budget, Cache
from simulator.dice import Keep, Roll, Source
from simulator.fight.checks import Check, Modifiers
from simulator.fight.display import faces_text
from simulator.fight.tables import Contest, Table

FACES: Final = list(range(1, 21))
NO_STUNT: Final = -1
"""The Stunt Threshold of an attack without a stunt."""
_FAILURE: Final = 0
_ACE: Final = 30
_BULLSEYE: Final = 31
"""Ranks. Ordinary successes lie between a failure and an Ace."""


class Result:
    """How one attack die went. Equal results are one object; `D20.result` gives them."""

    def __init__(self, succeeds: bool, is_ace: bool, is_bullseye: bool, beats_armor: bool, passes_stunt: bool) -> None:
        self.succeeds = succeeds
        self.is_ace = is_ace
        self.is_bullseye = is_bullseye
        self.is_critical = is_ace or is_bullseye
        self.beats_armor = beats_armor
        self.passes_stunt = passes_stunt


MISS: Final = Result(False, False, False, False, False)
_SUCCESSES: Final = {
    (is_ace, is_bullseye, beats_armor, passes_stunt): Result(True, is_ace, is_bullseye, beats_armor, passes_stunt)
    for is_ace, is_bullseye in ((False, False), (True, False), (False, True))
    for beats_armor in (False, True)
    for passes_stunt in (False, True)
}


class D20:
    """A roll under a skill, with Favor (above 0) or Disfavor (below 0): each is one more d20 to keep or drop."""

    def __init__(self, skill: int, favor: int, higher_wins: bool) -> None:
        self.skill = skill
        self.favor = favor
        self.higher_wins = higher_wins
        worst_first = sorted(range(1, 21), key=lambda face: (self.rank(face), -face), reverse=favor < 0)
        count = abs(favor) + 1
        text = "d20" if count == 1 else f"{count}d20, keeping the {'best' if favor > 0 else 'worst'}"
        self.roll: Roll = Keep(tuple(worst_first), count, text)

    def rank(self, face: int) -> int:
        """From worst to best: a failure, the ordinary successes, an Ace, a Bullseye."""
        if face > self.skill:
            return _FAILURE
        if face == self.skill:
            return _BULLSEYE
        if face == 1:
            return _ACE
        return face if self.higher_wins else 21 - face

    def succeeds(self, face: int) -> bool:
        """Whether the kept die is a success of any kind."""
        return face <= self.skill

    def is_critical(self, face: int) -> bool:
        """Whether it is an Ace or a Bullseye."""
        return self.rank(face) >= _ACE

    def result(self, face: int, armor: int = 0, threshold: int = NO_STUNT) -> Result:
        """How an attack goes. The Armor Rating and the Stunt Threshold each take a higher die, or an Ace."""
        if not self.succeeds(face):
            return MISS
        is_ace, is_bullseye = self.rank(face) == _ACE, self.rank(face) == _BULLSEYE
        beats_armor = face > armor or is_ace
        passes_stunt = threshold != NO_STUNT and (face > threshold or is_ace)
        return _SUCCESSES[is_ace, is_bullseye, beats_armor, passes_stunt]

    def goal(self) -> str:
        """What the die must show, for someone who types it in."""
        return f"Succeeds on {self.skill} or less."

    def roll_for(self, table: Table, who: int, why: str) -> int:
        """Roll it alone, and give the kept die."""
        if table.logs:
            table.goal = self.goal()
        return table.roll(self.roll, who, why)

    def chance(self) -> float:
        """The chance of a success."""
        weights = self.roll.weights()
        return sum([ways for face, ways in weights.items() if self.succeeds(face)]) / sum(weights.values())


class Ignoring(Roll):
    """An attack roll with a stunt that ignores one source of Disfavor.

    One d20 makes the difference between rolling with and without it. It is read in the attacker's favor if the die
    that this leaves passes the Stunt Threshold; otherwise the Disfavor counts.
    """

    def __init__(self, hampered: D20, unhampered: D20, threshold: int) -> None:
        super().__init__(f"{abs(hampered.favor) + (1 if hampered.favor < 0 else 2)}d20")
        self.d20 = hampered
        self.shared = unhampered.roll if hampered.favor < 0 else hampered.roll
        self.threshold = threshold

    def _kept(self, shared: int, last: int) -> int:
        d20 = self.d20
        better = d20.rank(last) > d20.rank(shared)
        if d20.favor < 0:
            return shared if better or d20.result(shared, 0, self.threshold).passes_stunt else last
        return last if better and d20.result(last, 0, self.threshold).passes_stunt else shared

    def roll(self, source: Source) -> int:
        shared = self.shared.roll(source)
        return self._kept(shared, source.die(20))

    def _count(self) -> dict[int, int]:
        counts: dict[int, int] = {}
        for shared, ways in self.shared.weights().items():
            for last in range(1, 21):
                kept = self._kept(shared, last)
                counts[kept] = counts.get(kept, 0) + ways
        return counts


class Opposed(Contest[bool]):
    """A contested action. Whoever starts it wins by succeeding and ranking at least as high as the opponent."""

    def __init__(self, starter: D20, opponent: D20, why: str) -> None:
        super().__init__(starter.roll, why, opponent.roll, f"roll against the {why}")
        self.starter = starter
        self.opponent = opponent

    def judge(self, first: int, second: int) -> bool:
        return self.starter.succeeds(first) and self.starter.rank(first) >= self.opponent.rank(second)

    def first_goal(self) -> str:
        return self.starter.goal()

    def second_goal(self, first: int) -> str:
        if not self.starter.succeeds(first):
            return "The attempt has failed, whatever this shows."
        return f"Wins on {faces_text([face for face in FACES if not self.judge(first, face)])}."


class Rolls:
    """Makes each distinct roll and contest once, for every scene with one setting of `contest`."""

    def __init__(self, higher_wins: bool) -> None:
        budget = Budget(20_000)
        self.higher_wins = higher_wins
        self.contests: Cache[object, Any] = Cache(budget)
        self._d20s: Cache[tuple[int, int, int], D20] = Cache(budget)

    def d20(self, skill: int, favor: int) -> D20:
        """A roll under a skill, or under an attribute, which counts as a skill of 2 to 19."""
        key = (max(2, min(skill, 19)), favor, NO_STUNT)
        return self._d20s.get(key) or self._d20s.put(key, D20(key[0], favor, self.higher_wins))

    def ignoring(self, hampered: D20, threshold: int) -> D20:
        """The same roll under a stunt that ignores one source of Disfavor."""
        key = (hampered.skill, hampered.favor, threshold)
        d20 = self._d20s.get(key)
        if d20 is None:
            d20 = self._d20s.put(key, D20(hampered.skill, hampered.favor, self.higher_wins))
            d20.roll = Ignoring(hampered, self.d20(hampered.skill, hampered.favor + 1), threshold)
        return d20


ROLLS: Final = {True: Rolls(True), False: Rolls(False)}
"""By whether the higher of two ordinary successes wins."""


class SkillCheck(Check):
    """A skill with its modifiers. Favor and Disfavor cancel in pairs, and a bonus goes to the skill."""

    def __init__(self, rolls: Rolls, skill: int, modifiers: Modifiers = ()) -> None:
        super().__init__(modifiers)
        self.rolls = rolls
        self.unmodified = skill
        self.d20 = rolls.d20(skill + self.bonus, self.advantages - self.disadvantages)
        self.skill = self.d20.skill

    def plus(self, modifiers: Modifiers) -> SkillCheck:
        """The same check with further modifiers."""
        return SkillCheck(self.rolls, self.unmodified, self.modifiers + modifiers) if modifiers else self

    def against(self, opponent: SkillCheck, why: str) -> Opposed:
        """The contest that this check starts."""
        key, contests = (self.d20, opponent.d20, why), self.rolls.contests
        contest: Opposed = contests.get(key) or contests.put(key, Opposed(self.d20, opponent.d20, why))
        return contest
