"""The win chance after each option of the open decision."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

from simulator.analysis.batch import Position
from simulator.analysis.figures import WAITING, change, estimate, is_gain, rate, spelled
from simulator.analysis.results import Figure, Result, Table
from simulator.analysis.studies.chance import moment_of, position_at
from simulator.analysis.studies.picks import Packed, decision_at, labels, pack, unpack, winners
from simulator.analysis.task_study import TaskStudy, Work
from simulator.bots import candidates
from simulator.bots.decisions import Decision, Pick
from simulator.bots.rollouts import Rollouts
from simulator.errors import InputError
from simulator.fight.actions import Action
from simulator.fight.play import StaleTape
from simulator.fight.scene import Scene
from simulator.fight.session import DICE, Session

FIGHTS: Final = 400
_CHUNK: Final = 10
"""The rollouts of each option in one task."""


class Hint(TaskStudy):
    """Plays on from each candidate of the expert, and from any legal actions in `also`, on shared dice."""

    def __init__(
        self,
        session: Session,
        fights: int = FIGHTS,
        seed: int = 0,
        moment: int | None = None,
        also: Sequence[Action] = (),
    ) -> None:
        super().__init__([session.scene.document], fights, seed)
        self.scene = session.scene
        self.moment = moment_of(session, moment)
        self.position = position_at(session, self.moment)
        decision = self._decision(session)
        self.who, self.side = decision.who.name, self.scene.sides[decision.who.side]
        self.picks: list[Pick] = decision.picks()
        """The bot's own pick is first. Each option in a result's data gives its `place` here."""
        if decision.choice is None:
            self.picks = [*candidates.distinct([*(each for each in self.picks if isinstance(each, Action)), *also])]
        self.labels = labels(decision, self.picks)

    def _decision(self, session: Session) -> Decision:
        moment = session.moments[self.moment]
        if moment.paused == DICE:
            why = "the fight waits for dice to be typed in"
        elif not moment.paused and moment.fight.actor < 0:
            why = "the fight is over" if moment.fight.over else "the fight has not begun"
        else:
            try:
                decision = decision_at(self.scene, self.position)
            except StaleTape:
                why = "the rules have changed since its action began"
            else:
                if decision.choice is None or (decision.steps and not decision.choice.gm):
                    return decision
                why = "the question is for the GM" if decision.choice.gm else "the attacker's aim cannot be guessed"
        raise InputError(f"there is nothing to weigh at moment {self.moment}, as {why}", "moment")

    def task_count(self) -> int:
        return -(-self.fights // _CHUNK)

    def work(self, number: int) -> Work:
        numbers = range(self.fights)[number * _CHUNK : (number + 1) * _CHUNK]
        return _wins, (self.position, [pack(pick) for pick in self.picks], self.seed, numbers)

    def report(self, answers: Mapping[int, Any]) -> Result:
        count = min(self.fights, len(answers) * _CHUNK)
        places = range(len(self.picks) if count else 0)
        wins = [sum(chunk[place].bit_count() for chunk in answers.values()) for place in places]
        ranked = sorted(places, key=lambda place: -wins[place])
        rates = [rate(each, count) for each in wins]

        def lead(one: int, other: int) -> Figure:
            gained = sum((chunk[one] & ~chunk[other]).bit_count() for chunk in answers.values())
            return change(gained, gained - wins[one] + wins[other], count)

        rows = tuple(
            (Figure(self.labels[place]), rates[place], Figure("") if place == ranked[0] else lead(place, ranked[0]))
            for place in ranked
        )
        verdict = WAITING
        if ranked:
            verdict = f"“{self.labels[ranked[0]]}” did best: {self.side} then wins {spelled(rates[ranked[0]])}."
            if len(ranked) > 1 and not is_gain(lead(ranked[0], ranked[1])):
                verdict += f" “{self.labels[ranked[1]]}” may be just as good."
        options = [{"label": self.labels[place], "win": estimate(rates[place]), "place": place} for place in ranked]
        note = "After each option, bots play everyone to the end."
        return Result(
            "hint",
            f"{self.scene.name}: the options of {self.who}",
            verdict,
            {"options": options, "moment": self.moment, "fighter": self.who, "side": self.side, "fights": count},
            tables=(Table("options", "Options", ("Option", "Win chance", "Points behind the best"), rows, note),),
            fights=count * len(self.picks),
        )


def _wins(
    scene: Scene, wanted: Callable[[], bool], position: Position, picks: list[Packed], seed: int, numbers: range
) -> list[int]:
    """For each pick, a bit for each rollout that it won."""
    rollouts = Rollouts(decision_at(scene, position), seed)
    ends = [winners(rollouts, unpack(pick), numbers, wanted) for pick in picks]
    return [sum(1 << n for n, winner in enumerate(each) if winner == rollouts.side) for each in ends]
