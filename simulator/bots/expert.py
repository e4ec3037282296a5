"""The expert: it finishes the fight from each candidate, and overrules the default bot only on clear evidence."""

from __future__ import annotations

from typing import Any, Final

from simulator.bots import candidates
from simulator.bots.decisions import Decision, Pick, TapeTable
from simulator.bots.rollouts import FRESH, Pairs, Rollouts
from simulator.fight import turns
from simulator.fight.actions import Action
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice
from simulator.fight.fighter import Fighter
from simulator.fight.play import CHOSEN, Note
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import SampleTable, Table

STEPS: Final = 12_000
"""The work of one decision. In a duel, where a step costs less, it gets half as many again."""
_PILOT: Final = 48
"""The rollouts that show how long one is, and whether the fight is as good as won."""
_FEWEST: Final = 60
"""With fewer rollouts than this, no evidence could be clear."""
_MOST: Final = 3000
_EACH: Final = 5
"""The race has at least this many rollouts for each candidate, or else the last ones give way."""
_CLEAR: Final = 1.5
"""Standard errors."""


def best_pick(decision: Decision, steps: int = STEPS) -> Pick:
    """What the expert decides, within about `steps` steps of rollouts."""
    usual = decision.usual
    picks = [pick for pick in decision.picks()[1:] if isinstance(pick, str) or _gets_on(decision, pick)]
    if not picks:
        return usual
    steps = 3 * steps // 2 if len(decision.before.fighters) == 2 else steps
    rollouts, wins = Rollouts(decision), 0
    while rollouts.played < _PILOT and rollouts.steps < steps // 8:
        wins += int(rollouts.wins(usual, rollouts.played))
    count = min(_MOST, (steps - rollouts.steps) * rollouts.played // rollouts.steps)
    if wins == _PILOT or count < _FEWEST:
        return usual
    challenger = rollouts.race(_most_unlike_first(picks)[: count // 2 // _EACH], count // 2)
    pairs = Pairs()
    while rollouts.steps < steps and rollouts.played < _MOST:
        rollouts.add_pair(pairs, challenger, usual, FRESH)
        if pairs.count == count // 8 and pairs.gained <= pairs.lost:
            break
    return challenger if pairs.is_clear(_CLEAR) else usual


def _most_unlike_first(picks: list[Pick]) -> list[Pick]:
    """One of each kind of action for each target or cell, then a second of each, and so on."""
    seen: dict[object, int] = {}
    ranked = []
    for place, pick in enumerate(picks):
        like = pick if isinstance(pick, str) else (pick.kind, pick.target, pick.cell)
        seen[like] = seen.get(like, 0) + 1
        ranked.append((seen[like], place))
    return [picks[place] for _, place in sorted(ranked)]


def _gets_on(decision: Decision, action: Action) -> bool:
    """Whether an action uses something up. One that is free and can be taken back could be repeated for ever."""
    before, after, me = decision.before, decision.before.copy(), decision.who
    turns.perform(after, SampleTable(0, decision.bot), action)
    twin = after.fighters[me.id]
    if after.over or (after.tick, after.attacks) != (before.tick, before.attacks):
        return True
    if twin.actions < me.actions or after.rules.allowance(twin)[1] < before.rules.allowance(me)[1]:
        return True
    return _offered(after, twin, action.kind) < _offered(before, me, action.kind)


def _offered(fight: Fight, me: Fighter, kind: str) -> int:
    return len([offer for offer in candidates.offers(fight, me) if offer.action.kind == kind])


class Expert(Bot):
    """Searches for the fighters in `ids`, and leaves the others, and everyone in its rollouts, to the default bot."""

    def __init__(self, default: Bot, ids: frozenset[int], steps: int = STEPS) -> None:
        self.default = default
        self.ids = ids
        self.steps = steps

    def pick(self, decision: Decision) -> Pick:
        """What it decides."""
        return best_pick(decision, self.steps)

    def act(self, fight: Fight, me: Fighter) -> Action:
        if me.id not in self.ids or me.fleeing or not fight.foes(me):
            return self.default.act(fight, me)
        action = self.pick(Decision(self.default, fight.copy()))
        assert isinstance(action, Action)
        return action

    def answer(self, choice: Choice[Any]) -> Any:
        return self.default.answer(choice)

    def advise(self, choice: Choice[Any]) -> Any:
        return self.default.advise(choice)

    def searches_for(self, id: int) -> bool:
        return id in self.ids

    def search(self, before: Fight, action: Action, tape: tuple[Note, ...]) -> str:
        return str(self.pick(Decision(self.default, before, action, tape)))

    def table_for(self, fight: Fight, table: Table, action: Action) -> Table:
        return _Searching(self, fight.copy(), table, action)

    def without_search(self) -> Bot:
        return self.default


class _Searching(TapeTable):
    """Keeps what the expert needs to play a step again from its start."""

    def __init__(self, expert: Expert, before: Fight, inner: Table, action: Action) -> None:
        super().__init__(inner)
        self.expert = expert
        self.before = before
        self.action = action

    def untaped(self, choice: Choice[Any]) -> Any:
        if choice.gm or not self.expert.searches_for(choice.who.id):
            return TapeTable.untaped(self, choice)
        name = self.expert.search(self.before, self.action, tuple(self.tape))
        self.tape.append((CHOSEN, choice.topic, name))
        return choice.answers()[name]


def with_experts(default: Bot, rules: Rules) -> Bot:
    """The bot of a scene in which some plans may call for the expert."""
    ids = frozenset([id for id, seat in enumerate(rules.seats) if seat.plan.expert])
    return Expert(default, ids) if ids else default
