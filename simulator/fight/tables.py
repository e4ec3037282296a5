"""The table that rules are played on: it supplies their dice and choices, and hears what happens."""

from __future__ import annotations

from typing import Final, Generic, TypeVar

from simulator.dice import Roll, Source
from simulator.dice.stream import BASE, MOST_QUICK, digits
from simulator.fight.choices import Choice, Chooser
from simulator.fight.display import Event
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm

T = TypeVar("T")
_FACES: Final = 21
"""Outcomes are remembered for rolls below this."""


class Contest(Generic[T]):
    """One or two rolls, and the outcome that they come to.

    Subclass it, and make each distinct contest and outcome only once. An outcome is a small object with named fields.
    """

    def __init__(self, first: Roll, first_why: str, second: Roll | None = None, second_why: str = "") -> None:
        self.first = first
        self.first_why = first_why
        self.second = second
        self.second_why = second_why
        self._weights: dict[T, int] = {}
        self._judged: list[T | None] = []

    def judge(self, first: int, second: int) -> T | None:
        """The rule: the outcome of two rolls, or None to roll again. Without a second roll, `second` is 0."""
        raise NotImplementedError

    def first_goal(self) -> str:
        """What the first roll must show, for someone who types it in."""
        return ""

    def second_goal(self, first: int) -> str:
        """The same for the second roll, once the first is known."""
        return ""

    def outcome(self, first: int, second: int) -> T | None:
        """What `judge` gives, which is asked only once for each pair of faces."""
        if not (0 <= first < _FACES and 0 <= second < _FACES):
            return self.judge(first, second)
        if not self._judged:
            self._judged = [None] * (_FACES * _FACES)
        known = self._judged[second * _FACES + first]
        if known is None:
            known = self._judged[second * _FACES + first] = self.judge(first, second)
        return known

    def weights(self) -> dict[T, int]:
        """How many ways lead to each outcome."""
        if not self._weights:
            self._weights = self._count()
        return self._weights

    def ways_after(self, first: int) -> dict[T, int]:
        """How many ways lead to each outcome once the first roll is known."""
        ways: dict[T, int] = {}
        for second, second_ways in (self.second.weights() if self.second is not None else {0: 1}).items():
            outcome = self.judge(first, second)
            if outcome is not None:
                ways[outcome] = ways.get(outcome, 0) + second_ways
        return ways

    def _count(self) -> dict[T, int]:
        ways: dict[T, int] = {}
        for first, first_ways in self.first.weights().items():
            for outcome, second_ways in self.ways_after(first).items():
                ways[outcome] = ways.get(outcome, 0) + first_ways * second_ways
        return ways

    def chance_of(self, outcome: T) -> float:
        """The chance of one outcome."""
        weights = self.weights()
        return weights.get(outcome, 0) / sum(weights.values())


class Known(Roll):
    """A roll that has been made already, for a contest that meets it again."""

    def __init__(self, value: int) -> None:
        super().__init__(str(value))
        self.value = value

    def roll(self, source: Source) -> int:
        return self.value


class Rolled:
    """A roll as it fell. It is for the log alone: rules decide on totals and outcomes."""

    def __init__(self, value: int, faces: tuple[int, ...]) -> None:
        self.value = value
        self.faces = faces

    def all_faces(self) -> str:
        """The dice behind a roll of several, such as " (4, 17)"; nothing for a single die."""
        shown = ", ".join([str(face) for face in self.faces[:20]]) + (", ..." if len(self.faces) > 20 else "")
        return f" ({shown})" if len(self.faces) > 1 else ""


class Witness:
    """Hears how the blows of a fight turn out, for the account of how a fighter wins."""

    def harmed(self, harm: Harm) -> None:
        """Damage was dealt."""

    def avoided(self, me: Fighter, reaction: str) -> None:
        """A fighter's reaction has stopped a hit."""


class Table(Source):
    """What a rule may ask of the world. Build events only `if table.logs`."""

    def __init__(self, chooser: Chooser | None = None) -> None:
        self.chooser = chooser or Chooser()
        self.witness: Witness | None = None
        self.logs = False
        self.goal = ""
        """The number that the next roll must beat, for someone who types it in. Set it only `if table.logs`."""
        self.upkeep = False
        """The step's action is over, and turns and rounds are passing. It is for the log alone."""
        self.rolled: list[Rolled] = []
        """While `logs` is true: the latest roll, or the rolls of the latest contest, re-rolled ones first."""

    def roll(self, roll: Roll, who: int, why: str) -> int:
        """Roll for fighter `who`. `why` names the roll to someone who types it in: "damage"."""
        return roll.roll(self)

    def contest(self, contest: Contest[T], first: int, second: int) -> T:
        """The outcome of a contest whose rolls are made by the fighters `first` and `second`."""
        other = contest.second
        while True:
            value = self.roll(contest.first, first, "")
            outcome = contest.outcome(value, 0 if other is None else self.roll(other, second, ""))
            if outcome is not None:
                return outcome

    def draw(self, count: int) -> int:
        """One of 0 to `count` - 1, by a lot that nobody types in."""
        return self.die(count) - 1

    def shuffle(self, ids: list[int]) -> None:
        """Put a list in an order drawn by lot."""
        for last in range(len(ids) - 1, 0, -1):
            other = self.die(last + 1) - 1
            ids[last], ids[other] = ids[other], ids[last]

    def choose(self, choice: Choice[T]) -> T:
        """Put a choice to its fighter, or to the GM."""
        answer: T = self.chooser.answer(choice)
        return answer

    def emit(self, event: Event) -> None:
        """Tell the log."""

    def note(self, text: str, who: Fighter, notable: bool = False, kind: str = "note", gist: str = "") -> None:
        """Tell the log one sentence about a fighter."""
        self.emit(Event(kind, text, who.id, notable=notable, gist=gist))

    def count(self, key: str) -> None:
        """Note that a rule mattered, for a batch's tallies."""

    def avoided(self, me: Fighter, reaction: str) -> None:
        """Note that a reaction, such as "parry", has saved a fighter from a hit."""
        if self.witness is not None:
            self.witness.avoided(me, reaction)


def fight_seed(seed: int, index: int) -> int:
    """The seed of fight number `index` in the batch that has `seed`. Distinct pairs give distinct seeds."""
    return ((2 * seed if seed >= 0 else -2 * seed - 1) << 32) + index


class SampleTable(Table):
    """Seeded dice and bots, with no log: the table for batches. One table serves many fights."""

    def __init__(self, seed: int = 0, chooser: Chooser | None = None) -> None:
        super().__init__(chooser)
        self.counts: dict[str, int] = {}
        self.used = 0
        """How many of the seed's digits have been read."""
        self._seed = seed
        self._digits = b""
        self._enough = -1
        """While `used` is no more than this, `MOST_QUICK` digits are at hand."""

    def reseed(self, seed: int, used: int = 0) -> None:
        """Take up the stream that a fight with this seed is played with."""
        self._seed, self.used, self._enough = seed, used, -1

    def _extend(self) -> None:
        self._digits = digits(self._seed, self.used + MOST_QUICK)
        self._enough = len(self._digits) - MOST_QUICK

    def die(self, sides: int) -> int:
        if BASE % sides:
            return self._odd_die(sides)
        if self.used > self._enough:
            self._extend()
        self.used += 1
        return self._digits[self.used - 1] % sides + 1

    def _odd_die(self, sides: int) -> int:
        """Read a number of enough digits, and read again if it is among the few that would favour low faces."""
        while True:
            number, span = 0, 1
            while span < sides:
                number, span = number * BASE + self.die(BASE) - 1, span * BASE
            if number < span - span % sides:
                return number % sides + 1

    def roll(self, roll: Roll, who: int, why: str) -> int:
        if roll.quick is None:
            return roll.roll(self)
        if self.used > self._enough:
            self._extend()
        total, used = roll.bonus, self.used
        for sides in roll.quick:
            total += self._digits[used] % sides + 1
            used += 1
        self.used = used
        return total

    def contest(self, contest: Contest[T], first: int, second: int) -> T:
        one, other = contest.first, contest.second
        if not one.single or (other is not None and not other.single):
            return super().contest(contest, first, second)
        while True:
            if self.used > self._enough:
                self._extend()
            used = self.used
            value = self._digits[used] % one.single + 1
            if other is None:
                self.used = used + 1
                outcome = contest.outcome(value, 0)
            else:
                self.used = used + 2
                outcome = contest.outcome(value, self._digits[used + 1] % other.single + 1)
            if outcome is not None:
                return outcome

    def count(self, key: str) -> None:
        self.counts[key] = self.counts.get(key, 0) + 1
