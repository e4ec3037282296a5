"""d20 rolls against a skill, and the contests made of them."""

from __future__ import annotations

from typing import Final

from simulator.dice import Keep, Roll, Source
from simulator.fight.tables import Contest
from simulator.rules.threshold.terms import COUNTER, NO_STUNT

ACE_RANK: Final = 30
BULLSEYE_RANK: Final = 31

# How one blow went.
SUCCESS: Final = 1
ACE: Final = 2
BULLSEYE: Final = 4
OVER: Final = 8
"""It overcomes the Armor Rating."""
STUNT: Final = 16
BLOW: Final = 31
# An exchange's outcome holds the attack's bits, the counterattack's shifted by BACK, and these.
BACK: Final = 5
STOPPED: Final = 1 << 10
"""The Parry or Evade wins."""
MAY_TRADE: Final = 1 << 11
"""The counterattack may count as a won Parry."""


class Test:
    """A d20 roll against a skill, with Favor (above 0) or Disfavor (below 0)."""

    def __init__(self, id: int, skill: int, favor: int, higher: bool) -> None:
        self.id = id
        self.skill = skill
        self.favor = favor
        self.ranks = [_rank(face, skill, higher) for face in range(21)]
        """By face: 0 for a failure, more for a better success."""
        order = sorted(range(1, 21), key=lambda face: (self.ranks[face], -face), reverse=favor < 0)
        count = abs(favor) + 1
        text = "d20" if count == 1 else f"{count}d20, keeping the {'best' if favor > 0 else 'worst'}"
        self.roll: Roll = Keep(tuple(order), count, text)

    def bits(self, face: int, armor: int, threshold: int) -> int:
        """How a blow with this kept die goes against an Armor Rating and a Stunt Threshold."""
        rank = self.ranks[face]
        if rank == 0:
            return 0
        bits = SUCCESS | (ACE if rank == ACE_RANK else BULLSEYE if rank == BULLSEYE_RANK else 0)
        if face > armor or rank == ACE_RANK:
            bits |= OVER
        if threshold != NO_STUNT and (face > threshold or rank == ACE_RANK):
            bits |= STUNT
        return bits


def _rank(face: int, skill: int, higher: bool) -> int:
    if face > skill or face == 0:
        return 0
    if face == skill:
        return BULLSEYE_RANK
    return ACE_RANK if face == 1 else face if higher else 21 - face


class Shrug(Roll):
    """An attack roll with a stunt that ignores one source of Disfavor.

    One d20 makes the difference between rolling with and without it. It is read in the attacker's favor if the die
    that this leaves passes the Stunt Threshold; otherwise the Disfavor counts.
    """

    def __init__(self, hampered: Test, unhampered: Test, threshold: int) -> None:
        super().__init__(f"{abs(hampered.favor) + (1 if hampered.favor < 0 else 2)}d20")
        self.test = hampered
        self.shared = unhampered.roll if hampered.favor < 0 else hampered.roll
        self.threshold = threshold

    def _kept(self, shared: int, last: int) -> int:
        test = self.test
        better = test.ranks[last] > test.ranks[shared]
        if test.favor < 0:
            return shared if better or test.bits(shared, 0, self.threshold) & STUNT else last
        return last if better and test.bits(last, 0, self.threshold) & STUNT else shared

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


class Exchange(Contest):
    """An attack roll and the reaction to it. `armor` and `armor_back` are what each die must be higher than."""

    def __init__(
        self, attack: Test, threshold: int, armor: int, reaction: int, guard: Test | None, armor_back: int
    ) -> None:
        why = "counterattack" if reaction >= COUNTER else "Evade" if reaction < 2 else "Parry"
        super().__init__(attack.roll, "attack", guard.roll if guard is not None else None, why)
        self.attack = attack
        self.guard = guard
        self.reaction = reaction
        self.armor_back = armor_back
        self.blows = [attack.bits(face, armor, threshold) for face in range(21)]
        self.guard_ranks = [0] if guard is None else guard.ranks
        self.answers = [0]
        """By the reaction's face: STOPPED if it may stop the blow, the counterattack's bits, or 0 for a failure."""
        if guard is not None:
            self.answers = [
                guard.bits(face, armor_back, NO_STUNT) << BACK if reaction >= COUNTER else STOPPED if rank else 0
                for face, rank in enumerate(guard.ranks)
            ]
        self.forecast: Forecast | None = None

    def judge(self, first: int, second: int) -> int:
        answer = self.answers[second]
        if not answer:
            return self.blows[first]
        rank, guard_rank = self.attack.ranks[first], self.guard_ranks[second]
        can_stop = rank < ACE_RANK or guard_rank >= ACE_RANK
        if answer == STOPPED:
            return self.blows[first] | (STOPPED if can_stop and (guard_rank > rank or rank >= ACE_RANK) else 0)
        if rank and can_stop and (second < first or guard_rank == BULLSEYE_RANK):
            answer |= MAY_TRADE
        return self.blows[first] | answer


def keeps_blow(outcome: int) -> bool:
    """Whether a counterattack that counts as a Parry hits as well, as a Bullseye does."""
    return bool(outcome >> BACK & BULLSEYE)


def traded(outcome: int) -> int:
    """The outcome once a counterattack has been counted as a won Parry."""
    return outcome | STOPPED if keeps_blow(outcome) else outcome & BLOW | STOPPED


def landed(outcome: int) -> int:
    """The attack's bits, or 0 if it was stopped."""
    return 0 if outcome & STOPPED else outcome & BLOW


class Forecast:
    """An exchange's chances, in the few sums that bots weigh. Bullseyes bypass armor, and count as Parries."""

    def __init__(self, exchange: Exchange) -> None:
        self.plain = self.doubled = self.plain_back = self.doubled_back = 0.0
        self.stunt = self.extra = self.parried = 0.0
        weights = exchange.weights()
        total = sum(weights.values())
        for outcome, ways in weights.items():
            chance = ways / total
            if outcome & MAY_TRADE and keeps_blow(outcome):
                outcome = traded(outcome)
            blow, back = landed(outcome), outcome >> BACK & BLOW
            if blow & BULLSEYE:
                self.doubled += chance
            elif blow & OVER:
                self.plain += chance
            if back & BULLSEYE:
                self.doubled_back += chance
            elif back & OVER:
                self.plain_back += chance
            if blow & STUNT:
                self.stunt += chance
                if blow & (OVER | BULLSEYE):
                    self.extra += chance
            if outcome & STOPPED and outcome & SUCCESS:
                self.parried += chance


def forecast(exchange: Exchange) -> Forecast:
    """The exchange's forecast, made once."""
    made = exchange.forecast
    if made is None:
        made = exchange.forecast = Forecast(exchange)
    return made


class Opposed(Contest):
    """A contested action. Whoever starts it wins (1) by succeeding and ranking at least as high as the opponent."""

    def __init__(self, starter: Test, opponent: Test, why: str) -> None:
        super().__init__(starter.roll, why, opponent.roll, f"roll against the {why}")
        self.starter = starter
        self.opponent = opponent

    def judge(self, first: int, second: int) -> int:
        rank = self.starter.ranks[first]
        return 1 if rank and rank >= self.opponent.ranks[second] else 0

    def chance(self) -> float:
        """The starter's chance to win."""
        weights = self.weights()
        return weights.get(1, 0) / sum(weights.values())


class Rolls:
    """Makes each distinct test and contest once for a scene."""

    def __init__(self, higher: bool) -> None:
        self.higher = higher
        self._tests: dict[tuple[int, int, int], Test] = {}
        self._exchanges: dict[int, Exchange] = {}
        self._opposed: dict[tuple[int, int, str], Opposed] = {}

    def test(self, skill: int, favor: int) -> Test:
        """A roll against a skill, or against an attribute, which counts as a skill of 2 to 19."""
        key = (max(2, min(skill, 19)), favor, NO_STUNT)
        if key not in self._tests:
            self._tests[key] = Test(len(self._tests), key[0], favor, self.higher)
        return self._tests[key]

    def shrugging(self, hampered: Test, threshold: int) -> Test:
        """The same test under a stunt that ignores one source of Disfavor."""
        key = (hampered.skill, hampered.favor, threshold)
        if key not in self._tests:
            roll = Shrug(hampered, self.test(hampered.skill, hampered.favor + 1), threshold)
            test = self._tests[key] = Test(len(self._tests), hampered.skill, hampered.favor, self.higher)
            test.roll = roll
        return self._tests[key]

    def exchange(
        self, attack: Test, threshold: int, armor: int, reaction: int, guard: Test | None, armor_back: int
    ) -> Exchange:
        """See `Exchange`. Ratings and Thresholds are under 128."""
        key = ((attack.id * 128 + threshold + 1) * 128 + armor) * 8 + reaction
        key = (key * 4096 + (0 if guard is None else guard.id)) * 128 + armor_back
        made = self._exchanges.get(key)
        if made is None:
            made = self._exchanges[key] = Exchange(attack, threshold, armor, reaction, guard, armor_back)
        return made

    def opposed(self, starter: Test, opponent: Test, why: str) -> Opposed:
        """See `Opposed`."""
        key = (starter.id, opponent.id, why)
        made = self._opposed.get(key)
        if made is None:
            made = self._opposed[key] = Opposed(starter, opponent, why)
        return made
