"""How far the default bot is from the expert."""

from __future__ import annotations

import math

from simulator.bots.decisions import Decision, Pick, is_same
from simulator.bots.expert import STEPS, Expert, best_pick
from simulator.bots.rollouts import FRESH, Rollouts
from simulator.fight import turns
from simulator.fight.bot import Bot
from simulator.fight.state import Rules
from simulator.fight.tables import SampleTable, fight_seed


class Distance:
    """The win chance that a side gains by having the expert play it, from some fights."""

    def __init__(self) -> None:
        self.gains: list[float] = []
        """For each fight, the summed advantage of the decisions that the expert changed."""
        self.decisions = 0
        self.changes: list[tuple[Decision, Pick, float]] = []
        """Each changed decision, with the expert's pick and its advantage."""

    def mean(self) -> float:
        """The gain, as a share of fights."""
        return sum(self.gains) / len(self.gains)

    def error(self) -> float:
        """The standard error of `mean`."""
        count, mean = len(self.gains), self.mean()
        return math.sqrt(sum([(gain - mean) ** 2 for gain in self.gains]) / (count * max(1, count - 1)))


class _Measured(Expert):
    def __init__(self, default: Bot, ids: frozenset[int], steps: int, pairs: int) -> None:
        super().__init__(default, ids, steps)
        self.pairs = pairs
        self.found = Distance()

    def pick(self, decision: Decision) -> Pick:
        pick, found = best_pick(decision, self.steps), self.found
        found.decisions += 1
        if not is_same(pick, decision.usual):
            rollouts = Rollouts(decision, len(found.changes) + 1)
            advantage = rollouts.compare(pick, decision.usual, 2 * FRESH, self.pairs).mean()
            found.changes.append((decision, pick, advantage))
            found.gains[-1] += advantage
        return pick


def distance(
    rules: Rules, bot: Bot, side: int, fights: int, seed: int = 0, pairs: int = 200, steps: int = STEPS
) -> Distance:
    """Let the expert play `side`, and measure each decision that it changes on `pairs` fresh pairs of rollouts.

    The sum of those advantages has the same mean as the difference in win rate, and far less noise.
    """
    ids = frozenset([id for id, seat in enumerate(rules.seats) if seat.side == side])
    expert = _Measured(bot.without_search(), ids, steps, pairs)
    for index in range(fights):
        expert.found.gains.append(0.0)
        turns.play_out(rules.new_fight(fight_seed(seed, index)), SampleTable(fight_seed(seed, index)), expert)
    return expert.found
