"""The table for a fight that people watch: it keeps a tape, builds the log, and can stop to ask."""

from __future__ import annotations

from typing import Any, Final, TypeVar

import attrs

from simulator.dice import Roll
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice
from simulator.fight.display import DiceRequest, Event, Question
from simulator.fight.state import Fight
from simulator.fight.tables import Contest, Rolled, SampleTable, Table

T = TypeVar("T")
Note = tuple[str, str, int | str]
"""One entry of a tape: (DRAWN or TYPED, the die's size, its face), (CHOSEN, topic, name) or (WAIVED, "", 0)."""
DRAWN: Final = "drawn"
TYPED: Final = "typed"
CHOSEN: Final = "chosen"
WAIVED: Final = "waived"
"""The user let the seeded dice make the rest of one roll."""


class Pause(Exception):
    """The step needs something from a person. The table holds the question."""


class StaleTape(Exception):
    """The tape was made under rules that asked for something else."""


class PlayTable(Table):
    """Replays a tape, then goes on with seeded or typed dice and with people's or bots' choices."""

    def __init__(
        self,
        fight: Fight,
        bot: Bot,
        tape: tuple[Note, ...] = (),
        humans: frozenset[int] = frozenset(),
        typed: frozenset[int] = frozenset(),
    ) -> None:
        """While people play any fighter, the GM's questions are asked too. `typed` is whose dice are asked for."""
        super().__init__(bot)
        self.bot = bot
        self.logs = True
        self.fight = fight
        self.tape = list(tape)
        self.humans = humans
        self.typed = typed
        self.events: list[Event] = []
        self.waiting: Question | DiceRequest | None = None
        self.topic = ""
        self.stops_for_search = False
        """The step also pauses at a choice that the bot would search for."""
        self._read = 0
        self._stream = SampleTable()
        self._stream.reseed(fight.seed, fight.draws)
        self._asking: tuple[Roll, int, str, str] | None = None
        self._faces: list[int] = []

    def _next(self) -> Note | None:
        if self._read == len(self.tape):
            return None
        self._read += 1
        return self.tape[self._read - 1]

    def _write(self, note: Note) -> None:
        self.tape.append(note)
        self._read += 1

    def _seeded(self, sides: int) -> int:
        face = self._stream.die(sides)
        self.fight.draws = self._stream.used
        return face

    def die(self, sides: int) -> int:
        note = self._next()
        if note is not None and note[0] == WAIVED:
            self._asking = None
            note = self._next()
        if note is None:
            if self._asking is not None:
                roll, who, why, goal = self._asking
                self.waiting = DiceRequest(who, why, roll.text, roll.needed(self._faces), goal)
                raise Pause
            face = self._seeded(sides)
            self._write((DRAWN, str(sides), face))
        else:
            noted = note[2]
            if not isinstance(noted, int) or note[1] != str(sides) or not 1 <= noted <= sides:
                raise StaleTape
            face = noted
            if note[0] == DRAWN:
                self._seeded(sides)
        self._faces.append(face)
        return face

    def _roll(self, roll: Roll, who: int, why: str) -> int:
        self._faces = []
        self._asking = (roll, who, why, self.goal) if who in self.typed else None
        self.goal = ""
        value = roll.roll(self)
        self._asking = None
        self.rolled.append(Rolled(value, tuple(self._faces)))
        return value

    def roll(self, roll: Roll, who: int, why: str) -> int:
        self.rolled = []
        return self._roll(roll, who, why)

    def contest(self, contest: Contest[T], first: int, second: int) -> T:
        self.rolled = []
        other = contest.second
        while True:
            self.goal = contest.first_goal() if first in self.typed else ""
            value = self._roll(contest.first, first, contest.first_why)
            self.goal = contest.second_goal(value) if other is not None and second in self.typed else ""
            outcome = contest.outcome(value, 0 if other is None else self._roll(other, second, contest.second_why))
            if outcome is not None:
                return outcome

    def choose(self, choice: Choice[T]) -> T:
        note = self._next()
        if note is not None:
            answers = choice.answers()
            if note[0] != CHOSEN or note[1] != choice.topic or str(note[2]) not in answers:
                raise StaleTape
            return answers[str(note[2])]
        searched = self.stops_for_search and not choice.gm and self.bot.searches_for(choice.who.id)
        if searched or (self.humans and (choice.gm or choice.who.id in self.humans)):
            self.waiting = self._question(choice)
            self.topic = choice.topic
            raise Pause
        answer: T = self.bot.answer(choice)
        self._write((CHOSEN, choice.topic, choice.name_of(answer)))
        return answer

    def _question(self, choice: Choice[Any]) -> Question:
        """A choice in the system's words, with the bot's advice."""
        question = self.fight.rules.system.display.questions[choice.topic](choice)
        advised = self.bot.advise(choice)
        best = None if advised is None else choice.name_of(advised)
        options = tuple([attrs.evolve(option, best=option.value == best) for option in question.options])
        return attrs.evolve(question, options=options, gm=choice.gm, topic=choice.topic)

    def emit(self, event: Event) -> None:
        self.events.append(attrs.evolve(event, upkeep=True) if self.upkeep else event)
