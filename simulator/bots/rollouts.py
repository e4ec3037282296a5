"""Finishing a fight many times from each pick at a decision, on dice that the picks share."""

from __future__ import annotations

from typing import Any, Final, TypeVar

from simulator.bots.decisions import Decision, Pick, TapeTable
from simulator.dice import Roll
from simulator.dice.stream import BASE, digits
from simulator.fight import turns
from simulator.fight.choices import Choice
from simulator.fight.play import CHOSEN
from simulator.fight.state import Fight
from simulator.fight.tables import Contest, SampleTable

T = TypeVar("T")
_LANES: Final = 3
"""For each fighter: its contests, the rolls against it in those, and its other rolls."""
_LOTS: Final = -1
FRESH: Final = 1 << 32
"""Rollouts whose numbers are this far apart are never in one sample."""


class LaneTable(SampleTable):
    """Gives each fighter dice of its own, so that its third attack rolls alike whatever was decided before.

    On a single stream, one die more or less would shift all the others, and two picks would share no luck.
    """

    def __init__(self, fighters: int) -> None:
        super().__init__()
        self._width = _LANES * (fighters + 1)
        self._lane = _LOTS
        self._places: list[int] = []
        self._row = b""
        """The lanes' digits, interleaved."""
        self._row_seed = 0

    def deal(self, seed: int) -> None:
        """Start a rollout."""
        self.reseed(2 * seed)
        self._row_seed, self._row = 2 * seed + 1, b""
        self._places = list(range(self._width))

    def die(self, sides: int) -> int:
        lane = self._lane
        if lane == _LOTS or BASE % sides:
            return SampleTable.die(self, sides)
        place = self._places[lane]
        self._places[lane] = place + self._width
        if place >= len(self._row):
            self._row = digits(self._row_seed, place + 8 * self._width)
        return self._row[place] % sides + 1

    def _roll_in(self, lane: int, roll: Roll) -> int:
        self._lane = lane
        value = self.die(roll.single) if roll.single else roll.roll(self)
        self._lane = _LOTS
        return value

    def roll(self, roll: Roll, who: int, why: str) -> int:
        return self._roll_in(_LANES * (who + 1) + 2, roll)

    def contest(self, contest: Contest[T], first: int, second: int) -> T:
        lane, other = _LANES * (first + 1), contest.second
        while True:
            value = self._roll_in(lane, contest.first)
            outcome = contest.outcome(value, 0 if other is None else self._roll_in(lane + 1, other))
            if outcome is not None:
                return outcome


class _Resuming(TapeTable):
    """Once the tape has run out, the step goes on as any other of the rollout."""

    def roll(self, roll: Roll, who: int, why: str) -> int:
        return self.inner.roll(roll, who, why) if self.read >= len(self.tape) else roll.roll(self)

    def contest(self, contest: Contest[T], first: int, second: int) -> T:
        if self.read >= len(self.tape):
            return self.inner.contest(contest, first, second)
        return TapeTable.contest(self, contest, first, second)

    def untaped(self, choice: Choice[Any]) -> Any:
        return self.chooser.answer(choice)

    def die(self, sides: int) -> int:
        return self.inner.die(sides) if self.read >= len(self.tape) else TapeTable.die(self, sides)


class Pairs:
    """How one pick fared against another, on the same dice."""

    def __init__(self) -> None:
        self.count = 0
        self.gained = 0
        """The rollouts that only the first won."""
        self.lost = 0

    def add(self, won: bool, other_won: bool) -> None:
        """Count one pair."""
        self.count += 1
        if won and not other_won:
            self.gained += 1
        elif other_won and not won:
            self.lost += 1

    def mean(self) -> float:
        """The first's advantage in win chance."""
        return (self.gained - self.lost) / self.count if self.count else 0.0

    def variance(self) -> float:
        """That of `mean`."""
        return ((self.gained + self.lost) / self.count - self.mean() ** 2) / self.count if self.count else 0.0

    def is_clear(self, z: float) -> bool:
        """Whether the first leads by more than `z` standard errors of two picks that are equally good."""
        lead = self.gained - self.lost - 1
        return lead > 0 and lead * lead > z * z * (self.gained + self.lost)


class Rollouts:
    """Plays one decision out. Rollout N has the same dice for every pick, and they are not the fight's own."""

    def __init__(self, decision: Decision, seed: int = 0) -> None:
        self.decision = decision
        self.side = decision.who.side
        """Whose wins count."""
        self.steps = 0
        """The work so far. Setting a rollout up counts as a step for each fighter."""
        self.played = 0
        self._first = ((seed << 24) + decision.seed()) << 36
        self._table = LaneTable(len(decision.before.fighters))
        self._table.chooser = decision.bot

    def finish(self, pick: Pick, number: int) -> Fight:
        """The end of one rollout."""
        decision, table, bot = self.decision, self._table, self.decision.bot
        fight = decision.before.copy()
        table.deal(self._first + number)
        if isinstance(pick, str):
            assert decision.choice is not None
            step = decision.steps[number % len(decision.steps)]
            turns.perform(fight, _Resuming(table, (*step.tape, (CHOSEN, decision.choice.topic, pick))), step.action)
        else:
            turns.perform(fight, table, pick)
        fighters = fight.fighters
        steps = 1 + len(fighters)
        while not fight.over:
            turns.perform(fight, table, bot.act(fight, fighters[fight.actor]))
            steps += 1
        self.steps += steps
        self.played += 1
        return fight

    def wins(self, pick: Pick, number: int) -> bool:
        """Whether one rollout is won."""
        return self.finish(pick, number).winner == self.side

    def add_pair(self, pairs: Pairs, one: Pick, other: Pick, first: int) -> None:
        """Play the next pair of a sample whose rollouts are numbered from `first`."""
        pairs.add(self.wins(one, first + pairs.count), self.wins(other, first + pairs.count))

    def compare(self, one: Pick, other: Pick, first: int, count: int) -> Pairs:
        """A sample of `count` pairs."""
        pairs = Pairs()
        while pairs.count < count:
            self.add_pair(pairs, one, other, first)
        return pairs

    def race(self, picks: list[Pick], count: int) -> Pick:
        """The most promising pick, by successive halving within about `count` rollouts. Ties go to the earlier.

        Its lead here is partly luck, so it must be measured again on fresh dice.
        """
        totals = [0.0] * len(picks)
        alive, number = list(range(len(picks))), 0
        share = count // max(1, (len(picks) - 1).bit_length())
        while len(alive) > 1:
            each = max(1, share // len(alive))
            for place in alive:
                for offset in range(each):
                    totals[place] += self._promise(self.finish(picks[place], number + offset))
            number += each
            ranked = sorted([(-totals[place], place) for place in alive])
            alive = [place for _, place in ranked[: (len(alive) + 1) // 2]]
        return picks[alive[0]]

    def _promise(self, fight: Fight) -> float:
        """A win, and by how much. The margin tells picks apart in fewer rollouts than wins alone would."""
        left = whole = 0
        for fighter in fight.fighters:
            if fighter.side == fight.winner:
                whole += fighter.max_hp
                left += fighter.hp if fighter.in_fight else 0
        margin = left / whole if whole else 0.0
        return 1.0 + margin if fight.winner == self.side else -margin
