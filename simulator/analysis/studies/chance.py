"""The chance of winning from a moment of a fight, and along its timeline."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import attrs

from simulator.analysis.batch import Arm, Batch, Position
from simulator.analysis.figures import WAITING, Reading, certain, draw_warnings, estimate, points, samples_of, spelled
from simulator.analysis.results import RATE, Chart, Figure, Headline, Point, Result, Series, Table
from simulator.analysis.scenes import side_of
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.errors import InputError
from simulator.fight.session import Session
from simulator.files.fight_states import dump_fight_state
from simulator.files.plan_lines import without_expert
from simulator.side_styles import side_styles

MOST_POINTS: Final = 60


def moment_of(session: Session, moment: int | None) -> int:
    """The moment that was asked for, or else the one on show."""
    if moment is not None and not 0 <= moment < len(session.moments):
        raise InputError(f"there is no moment {moment}; this fight has 0 to {len(session.moments) - 1}", "moment")
    return session.index if moment is None else moment


def position_at(session: Session, index: int) -> Position:
    """One of a session's moments, as plain data."""
    moment = session.moments[index]
    while session.moments[index].paused:
        index -= 1
    state = dump_fight_state(session.moments[index].fight)
    if moment.paused and moment.action is not None:
        return Position(state, attrs.astuple(moment.action, recurse=False), moment.tape)
    return Position(state)


class _FromMoments(Study):
    """Copies what it needs from the session, which is then free to move on.

    The default bot stands in for the expert, as it does in the expert's own rollouts.
    """

    fit = "none"  # A fight in the window is played by the plans as they stand.

    def __init__(self, session: Session, moments: Sequence[int], side: str | None, fights: int, seed: int) -> None:
        super().__init__([session.scene.document], fights, seed)
        self.scene = session.scene
        self.side = side_of(self.scene, side)
        self.moments = [(index, session.moments[index]) for index in moments]
        fighters = [without_expert(each) for each in self.scene.document["fighters"]]
        arms = (Arm(self.scene.document | {"fighters": fighters}, self.side),)
        self.batches = [Batch(arms, seed, 0, False, position_at(session, index)) for index in moments]

    def _outcomes(self, place: int, read: Reading) -> list[Figure]:
        """Each side's chance to win, and last the chance of a draw."""
        moment, sides = self.moments[place][1], self.scene.sides
        if moment.fight.over and not moment.paused:
            return [certain(moment.fight.winner == winner) for winner in (*range(len(sides)), -1)]
        return [
            *(read.rate(("win", n), f"win:{name}", f"A win for {name}") for n, name in enumerate(sides)),
            read.draws(),
        ]


class WinChance(_FromMoments):
    """Bots play the fight out from one `moment`, by default the one on show. Dice already rolled stand."""

    def __init__(
        self, session: Session, fights: int = 1000, seed: int = 0, side: str | None = None, moment: int | None = None
    ) -> None:
        super().__init__(session, [moment_of(session, moment)], side, fights, seed)

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        (index, moment), sides = self.moments[0], self.scene.sides
        read = Reading(self.batches[0], 0, ledgers[0].tallies[0])
        outcomes, labels = self._outcomes(0, read), [*(f"A win for {name}" for name in sides), "Draw"]
        outcomes[:-1] = [
            attrs.evolve(each, look=look) for each, look in zip(outcomes, side_styles(sides), strict=False)
        ]
        when = f"round {moment.fight.round}" if moment.fight.round else "the start"
        chance = spelled(outcomes[self.side])
        verdict = f"From here, with bots playing everyone, the win chance of {sides[self.side]} is {chance}."
        data = {
            "fights": read.tally.fights,
            "moment": index,
            "round": moment.fight.round,
            "side": sides[self.side],
            "wins": {name: estimate(figure) for name, figure in zip(sides, outcomes, strict=False)},
            "draw": estimate(outcomes[-1]),
        }
        bars = Series("Fights", tuple(map(Point, labels, range(len(labels)), outcomes)))
        return Result(
            "chance",
            f"{self.scene.name}: the win chance from {when}",
            verdict if read.tally.fights else WAITING,
            data,
            draw_warnings([read.tally]),
            (Headline(labels[self.side], outcomes[self.side]), Headline("Draw", outcomes[-1])),
            (
                Table(
                    "outcomes",
                    "Outcomes",
                    ("Outcome", "Chance"),
                    tuple(zip(map(Figure, labels), outcomes, strict=True)),
                ),
            ),
            (Chart("outcomes", "Who wins from here", "bars", RATE, (bars,)),) if read.tally.fights else (),
            samples=samples_of(read.rounds(), read.wins(), read.losses(), read.draws()),
        )


class Timeline(_FromMoments):
    """The win chance at up to `most` recorded moments, evenly spread. A point's `x` is its place in `moments`."""

    together = False

    def __init__(
        self, session: Session, fights: int = 200, seed: int = 0, side: str | None = None, most: int = MOST_POINTS
    ) -> None:
        if most < 2:
            raise InputError(f"a timeline needs at least 2 points, not {most}", "points")
        last = len(session.moments) - 1
        count = min(most - 1, last)
        super().__init__(session, [step * last // max(1, count) for step in range(count + 1)], side, fights, seed)
        rounds = {moment.fight.round: index for index, moment in reversed(list(enumerate(session.moments)))}
        self.ticks = tuple((float(index), str(number)) for number, index in sorted(rounds.items()) if number)
        self.stories = [
            _story(session, before + 1, after)
            for before, (after, _) in zip([-1, *(index for index, _ in self.moments)], self.moments, strict=False)
        ]

    def phases(self) -> Iterator[Mapping[int, int]]:
        for fights in (max(1, self.fights // 8), self.fights):
            yield dict.fromkeys(range(len(self.batches)), fights)

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        sides, rows, data = self.scene.sides, [], []
        lines: list[list[Point]] = [[] for _ in sides]
        for place, (index, moment) in enumerate(self.moments):
            if not ledgers[place].done:
                continue
            read = Reading(self.batches[place], 0, ledgers[place].tallies[0], str(index), f"From moment {index}")
            outcomes, story = self._outcomes(place, read), self.stories[place]
            for line, figure in zip(lines, outcomes, strict=False):
                line.append(Point(f"Round {moment.fight.round}: {story}" if index else "The start", index, figure))
            rows.append((Figure(str(index)), Figure(str(moment.fight.round)), outcomes[self.side], Figure(story)))
            wins = {name: estimate(figure) for name, figure in zip(sides, outcomes, strict=False)}
            data.append({"moment": index, "round": moment.fight.round, "wins": wins, "draw": estimate(outcomes[-1])})
        series = tuple(Series(name, tuple(lines[n]), side_styles(sides)[n]) for n, name in enumerate(sides))
        columns = ("Moment", "Round", f"Win chance of {sides[self.side]}", "What had just happened")
        return Result(
            "timeline",
            f"{self.scene.name}: the win chance through the fight",
            self._verdict(lines[self.side]),
            {"fights": min(ledger.done for ledger in ledgers), "side": sides[self.side], "moments": data},
            tables=(Table("moments", "Moments", columns, tuple(rows)),),
            charts=(Chart("timeline", "Win chance", "line", RATE, series, "Round", self.ticks),) if rows else (),
        )

    def _verdict(self, line: list[Point]) -> str:
        if not line:
            return WAITING
        name, values = self.scene.sides[self.side], [point.figure.value or 0.0 for point in line]
        if len(set(values)) == 1:
            return f"The win chance of {name} is {spelled(line[0].figure)}."
        turn = max(range(1, len(line)), key=lambda place: abs(values[place] - values[place - 1]))
        moment = next(moment for index, moment in self.moments if index == line[turn].x)
        return (
            f"The win chance of {name} goes from {line[0].figure.text} to {line[-1].figure.text}; its largest swing, "
            f"{points(values[turn] - values[turn - 1])} points, is in round {moment.fight.round}."
        )


def _story(session: Session, first: int, last: int) -> str:
    """The weightiest sentence that the log has for some moments."""
    events = [event for moment in session.moments[first : last + 1] for event in moment.events]
    weights = {"end": 5, "down": 4, "damage": 2, "attack": 1, "round": -1, "turn": -1}
    weightiest = max(reversed(events), key=lambda event: weights.get(event.kind, 3 * event.notable), default=None)
    return weightiest.text if weightiest else ""
