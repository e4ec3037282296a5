"""The costliest decisions of a recorded fight, and how much of its result was play and how much luck."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Final

import attrs

from simulator.analysis import stats
from simulator.analysis.batch import Position, seed_of
from simulator.analysis.figures import WAITING, bounds, certain, change, estimate, is_gain, points, rate, spelled
from simulator.analysis.playing import Stopped
from simulator.analysis.results import CHANGE, Figure, Headline, Result, Table
from simulator.analysis.scenes import side_of
from simulator.analysis.studies.chance import position_at
from simulator.analysis.studies.picks import Packed, decision_at, labels, pack, unpack, winners
from simulator.analysis.task_study import TaskStudy, Work
from simulator.bots.decisions import Decision, Pick, is_same
from simulator.bots.rollouts import FRESH, Pairs, Rollouts
from simulator.errors import InputError
from simulator.fight import turns
from simulator.fight.actions import GM_KINDS
from simulator.fight.play import CHOSEN, StaleTape
from simulator.fight.scene import Scene
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from simulator.schema import Data
from simulator.wording import counted

FIGHTS: Final = 400
_RACE_EACH: Final = 16
"""The race has at least this many rollouts for each candidate."""
_SETTLED: Final = 100
"""A pick that wins this many rollouts in a row can have cost next to nothing."""


@attrs.frozen(eq=False)
class _Made:
    """A decision that was made."""

    moment: int
    """The last moment before it."""
    round: int
    position: Position
    pick: Packed
    who: str
    side: int
    human: bool


@attrs.frozen
class _Finding:
    fights: int
    play: float = 0.0
    """What the pick gained the measured side, against the bot's own pick."""
    variance: float = 0.0
    chosen: str = ""
    better: str = ""
    """Empty unless the pick was a clear mistake."""
    cost: Figure = Figure("")  # noqa: RUF009 - frozen


class Review(TaskStudy):
    """Judges the decisions of `side`. Without one, it judges those of people or, if bots played all, the party's."""

    def __init__(self, session: Session, fights: int = FIGHTS, seed: int = 0, side: str | None = None) -> None:
        super().__init__([session.scene.document], fights, seed)
        self.scene = session.scene
        self.made = list(_decisions(session))
        if not self.made:
            raise InputError("nobody has decided anything in this fight yet")
        played = [] if side else [each.side for each in self.made if each.human]
        self.side = side_of(self.scene, side)
        if played and self.side not in played:
            self.side = played[0]
        self.judged = [each.human if played else each.side == self.side for each in self.made]
        self.ends = position_at(session, 0), position_at(session, len(session.moments) - 1)
        last = session.moments[-1]
        self.winner = last.fight.winner if last.fight.over and not last.paused else None
        self.overruled = any(each.action and each.action.kind in GM_KINDS for each in session.moments)

    def task_count(self) -> int:
        return len(self.ends) + len(self.made)

    def work(self, number: int) -> Work:
        if number < len(self.ends):
            return _wins_from, (self.ends[number], self.side, self.seed, self.fights)
        place = number - len(self.ends)
        z = stats.z_for(2 * sum(self.judged)) if self.judged[place] else None
        return _examine, (self.made[place], self.side, self.seed, self.fights, z)

    def report(self, answers: Mapping[int, Any]) -> Result:
        found: list[tuple[_Made, _Finding]] = list(
            zip(self.made, list(answers.values())[len(self.ends) :], strict=False)
        )
        mistakes = sorted((each for each in found if each[1].better), key=lambda each: -(each[1].cost.value or 0))
        name, judged = self.scene.sides[self.side], sum(self.judged[: len(found)])
        data: Data = {"decisions": [_listed(*each) for each in mistakes], "side": name, "reviewed": judged}
        rows = tuple(
            (*map(Figure, (str(made.moment), str(made.round), made.who, finding.chosen, finding.better)), finding.cost)
            for made, finding in mistakes
        )
        columns = ("Moment", "Round", "Fighter", "Chosen", "Better", "Points lost")
        verdict = f"Decisions weighed so far: {judged} of {sum(self.judged)}." if found else WAITING
        headlines: tuple[Headline, ...] = ()
        if len(answers) == self.task_count():
            start = rate(answers[0], self.fights)
            end = rate(answers[1], self.fights) if self.winner is None else certain(self.winner == self.side)
            shares = self._shares(start, end, found)
            data |= {"start": estimate(start), "end": estimate(end)}
            data |= {key: {"change": figure.value, "interval": bounds(figure)} for key, figure in shares.items()}
            titles = {"play": "Play", "others": "Others' play", "luck": "Luck"}
            headlines = (Headline("At the start", start), *(Headline(titles[key], shares[key]) for key in shares))
            verdict = f"{self._story(start, end, shares)} {_count(judged, len(mistakes))}"
        return Result(
            "review",
            f"{self.scene.name}: a review of the fight",
            verdict,
            {**data, "fights": self.fights},
            ("The GM changed things by hand, which is counted here as luck.",) if self.overruled else (),
            headlines,
            (Table("decisions", "Costliest decisions", columns, rows),) if rows else (),
            fights=sum(finding.fights for _, finding in found) + self.fights * min(len(answers), len(self.ends)),
        )

    def _shares(self, start: Figure, end: Figure, found: list[tuple[_Made, _Finding]]) -> dict[str, Figure]:
        """The change in win chance, parted by cause. Luck is what no decision accounts for."""
        shares = {}
        luck = (end.value or 0) - (start.value or 0)
        noise = sum(each * (1 - each) / self.fights for each in (start.value or 0, end.value or 0))
        for key, own in (("play", True), ("others", False)):
            findings = [finding for made, finding in found if (made.side == self.side) == own]
            gain, variance = sum(each.play for each in findings), sum(each.variance for each in findings)
            shares[key] = _change(gain, variance)
            luck, noise = luck - gain, noise + variance
        return {**shares, "luck": _change(luck, noise)}

    def _story(self, start: Figure, end: Figure, shares: dict[str, Figure]) -> str:
        ended = {None: f"now has {end.text}", self.side: "won", -1: "drew"}.get(self.winner, "lost")
        play, others = shares["play"], shares["others"]
        return (
            f"{self.scene.sides[self.side]} began with a win chance of {start.text}, and {ended}. "
            f"Luck was worth {spelled(shares['luck'])}, and "
            + (f"its play {spelled(play)} against the bot's" if play.interval else "its play was as good as the bot's")
            + (f"; the others' play was worth {spelled(others)} to it." if others.interval else ".")
        )


def _count(judged: int, mistakes: int) -> str:
    found = counted(mistakes, "clear mistake") if mistakes else "no clear mistake"
    return f"The review of {counted(judged, 'decision')} found {found}."


def _change(value: float, variance: float) -> Figure:
    half = stats.Z95 * math.sqrt(variance)
    low, high = value - half, value + half
    value = round(value, 12)
    return Figure(points(value), value, CHANGE, low, high, f"{points(low)} to {points(high)}" if half or value else "")


def _listed(made: _Made, finding: _Finding) -> Data:
    return {
        "moment": made.moment,
        "chosen": finding.chosen,
        "better": finding.better,
        "cost": finding.cost.value,
        "interval": bounds(finding.cost),
        "round": made.round,
        "fighter": made.who,
    }


def _decisions(session: Session) -> Iterator[_Made]:
    """Every action and answer of a fighter. The GM's changes and answers are left out."""
    bot, moments, start = session.scene.bot.without_search(), session.moments, 0
    for index, moment in enumerate(moments[1:], 1):
        earlier, action = moments[index - 1], moment.action
        start = start if earlier.paused else index - 1
        before = moments[start].fight
        if action is None or action.kind in GM_KINDS or before.over:
            continue
        settled, known = position_at(session, start), len(earlier.tape) if earlier.paused else 0
        if not earlier.paused and before.actor >= 0:
            me = before.fighters[before.actor]
            yield _Made(index - 1, before.round, settled, pack(action), me.name, me.side, moment.human)
        for place, note in enumerate(moment.tape[known:], known):
            if note[0] != CHOSEN:
                continue
            try:
                decision = Decision(bot, before, action, moment.tape[:place])
            except StaleTape:
                break
            if decision.choice and not decision.choice.gm and decision.steps and note[2] in decision.choice.answers():
                position = Position(settled.state, attrs.astuple(action, recurse=False), moment.tape[:place])
                human, me = moment.human and bool(earlier.paused) and place == known, decision.who
                yield _Made(index - 1, before.round, position, str(note[2]), me.name, me.side, human)


# The rest runs in the workers.


def _wins_from(scene: Scene, wanted: Callable[[], bool], position: Position, side: int, seed: int, fights: int) -> int:
    settled, table, wins = position.settled(scene), SampleTable(), 0
    for index in range(fights):
        if not wanted():
            raise Stopped
        fight = position.resume(scene, settled, seed_of(seed, index))[-1].fight
        table.reseed(fight.seed, fight.draws)
        turns.play_out(fight, table, scene.bot.without_search())
        wins += fight.winner == side
    return wins


def _examine(
    scene: Scene, wanted: Callable[[], bool], made: _Made, side: int, seed: int, fights: int, z: float | None
) -> _Finding:
    """Set a pick against the bot's and, given the `z` that evidence must pass, look for a better one.

    Three samples are kept apart: one finds a rival, one tests it, and one measures the cost that is reported. So a
    rival's good luck in being found, or in passing, is no part of that cost.
    """
    decision, chosen = decision_at(scene, made.position), unpack(made.pick)
    rollouts, differs = Rollouts(decision, seed), not is_same(chosen, decision.usual)
    if z is None and not differs:
        return _Finding(0)
    tested = range(FRESH, FRESH + fights)
    own = winners(rollouts, chosen, tested[:_SETTLED], wanted)
    rivals: list[Pick] = [decision.usual] if differs else []
    if z is not None and own.count(made.side) < _SETTLED:
        picks = [pick for pick in decision.picks() if not is_same(pick, chosen)]
        if picks:
            rival = rollouts.race(picks, max(fights, _RACE_EACH * len(picks)))
            if rival is not decision.usual:
                rivals.append(rival)
    if not rivals:
        return _Finding(rollouts.played)
    own += winners(rollouts, chosen, tested[_SETTLED:], wanted)
    ends = [winners(rollouts, rival, tested, wanted) for rival in rivals]
    play = _pairs(own, ends[0], side) if differs else Pairs()
    leads = [_pairs(each, own, made.side) for each in ends]
    best = max(range(len(rivals)), key=lambda place: leads[place].mean())
    if z is not None and leads[best].is_clear(z):
        measured = range(2 * FRESH, 2 * FRESH + fights)
        better_ends, own = (winners(rollouts, pick, measured, wanted) for pick in (rivals[best], chosen))
        lead = _pairs(better_ends, own, made.side)
        cost = change(lead.gained, lead.lost, lead.count)
        if is_gain(cost):
            cost = attrs.evolve(cost, text=cost.text.lstrip("+"), interval=cost.interval.replace("+", ""))
            worse, better = labels(decision, [chosen, rivals[best]])
            return _Finding(rollouts.played, play.mean(), play.variance(), worse, better, cost)
    return _Finding(rollouts.played, play.mean(), play.variance())


def _pairs(one: list[int], other: list[int], side: int) -> Pairs:
    pairs = Pairs()
    for winner, other_winner in zip(one, other, strict=True):
        pairs.add(winner == side, other_winner == side)
    return pairs
