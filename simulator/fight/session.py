# not compiled
"""A fight as people play it: a line of moments that can be stepped, answered, undone and scrubbed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

import attrs

from simulator.errors import IllegalAction
from simulator.fight import menu, turns
from simulator.fight.actions import START, Action
from simulator.fight.display import DiceRequest, Event, Question
from simulator.fight.play import CHOSEN, TYPED, WAIVED, Note, Pause, PlayTable, StaleTape
from simulator.fight.scene import Scene
from simulator.fight.state import Fight

CHOICE, DICE = "choice", "dice"
_GM = -1
"""Whose roll it is when it is no fighter's."""


@attrs.frozen(eq=False)
class Moment:
    """One point on the timeline: the end of a step, or a pause in the middle of one."""

    fight: Fight
    events: tuple[Event, ...] = ()
    """What has happened since the moment before."""
    action: Action | None = None
    tape: tuple[Note, ...] = ()
    """The step's dice and answers so far."""
    paused: str = ""
    """CHOICE or DICE, if the step waits for one."""
    human: bool = False
    """A person's decision led here."""


class Session:
    """Plays one fight. A refused action or answer raises `IllegalAction` and changes nothing."""

    def __init__(self, scene: Scene, seed: int = 0, humans: Iterable[int] = (), start: Fight | None = None) -> None:
        self.scene = scene
        self.moments = [Moment(start or scene.start(seed))]
        self.index = 0
        self.humans = frozenset(humans)
        """The fighters that people play. While there are any, the GM's questions are asked too."""
        self.typed = False
        """Dice are typed in."""
        self.typed_players_only = False
        """Of those, only the players' dice."""
        self.searches_elsewhere = False
        """A step pauses at each choice of an expert, so that the caller can search and give `step` the result."""
        self._asked: tuple[Moment, Question | DiceRequest | None, str] | None = None

    @property
    def moment(self) -> Moment:
        """The moment on show."""
        return self.moments[self.index]

    @property
    def fight(self) -> Fight:
        """The state on show. Do not change it."""
        return self.moment.fight

    @property
    def at_end(self) -> bool:
        """Whether no recorded moment follows."""
        return self.index == len(self.moments) - 1

    @property
    def question(self) -> Question | DiceRequest | None:
        """What a paused step waits for."""
        moment = self.moment
        if not moment.paused:
            return None
        if self._asked is None or self._asked[0] is not moment:
            everyone = frozenset(range(len(moment.fight.fighters)))
            typed = everyone | {_GM} if moment.paused == DICE else frozenset()
            table = PlayTable(self.settled.copy(), self.scene.bot, moment.tape, everyone, typed)
            assert moment.action is not None
            with suppress(Pause, StaleTape):
                turns.perform(table.fight, table, moment.action)
            self._asked = (moment, table.waiting, table.topic)
        return self._asked[1]

    @property
    def settled(self) -> Fight:
        """The latest state between steps: the one on show, or the one that a paused step began from."""
        return self.moments[self._step_start()].fight

    @property
    def needs_human(self) -> bool:
        """Whether the next decision is a person's."""
        if not self.moment.paused:
            return self.fight.actor in self.humans
        question = self.question
        if isinstance(question, Question):
            return bool(self.humans) if question.gm else question.who in self.humans
        return question is not None and question.who in self._typed_for()

    @property
    def needs_search(self) -> bool:
        """Whether `step` would have an expert think."""
        if not self.at_end or self.finished:
            return False
        return self._is_searched(self.question) if self.moment.paused else self.scene.bot.searches_for(self.fight.actor)

    def _is_searched(self, question: Question | DiceRequest | None) -> bool:
        return isinstance(question, Question) and not question.gm and self.scene.bot.searches_for(question.who)

    @property
    def finished(self) -> bool:
        """Whether the fight is over at the moment on show."""
        return self.fight.over and not self.moment.paused

    def events(self) -> list[Event]:
        """The log up to the moment on show."""
        return [event for moment in self.moments[: self.index + 1] for event in moment.events]

    def act(self, action: Action) -> None:
        """Take a person's action, or make a change as the GM. Later moments are dropped."""
        if self.moment.paused:
            raise IllegalAction("Answer the open question first")
        action = menu.with_path(self.fight, action)
        if refusal := menu.refusal(self.fight, action):
            raise IllegalAction(refusal)
        self._run(action, (), True)

    def answer(self, value: str) -> None:
        """Answer the open question with the `value` of one of its options."""
        question = self.question
        if not isinstance(question, Question) or self._asked is None:
            raise IllegalAction("No question is open")
        option = next((option for option in question.options if option.value == value), None)
        if option is None or option.refusal:
            raise IllegalAction(option.refusal if option else "That is not one of the options")
        self._resume([(CHOSEN, self._asked[2], value)], True)

    def give_dice(self, faces: Sequence[int] | None) -> None:
        """Supply the faces that the open request waits for, or None to let the seeded dice roll."""
        request = self.question
        if not isinstance(request, DiceRequest):
            raise IllegalAction("No dice are asked for")
        if faces is None:
            self._resume([(WAIVED, "", 0)], True)
            return
        if len(faces) != len(request.sides):
            raise IllegalAction(f"Type one number for each die: {', '.join(f'd{sides}' for sides in request.sides)}")
        for face, sides in zip(faces, request.sides, strict=True):
            if not 1 <= face <= sides:
                raise IllegalAction(f"A d{sides} shows 1 to {sides}, not {face}")
        # A face that explodes asks for a die of its own before the next one is read.
        for place, (face, sides) in enumerate(zip(faces, request.sides, strict=True)):
            self._resume([(TYPED, str(sides), face)], True, merge=place > 0)
            after = self.question
            if not isinstance(after, DiceRequest) or after.sides != request.sides[place + 1 :]:
                break

    def step(self, searched: Action | str | None = None) -> bool:
        """Go to the next recorded moment, or else let a bot make the next decision, whoever's it is.

        Where the session `needs_search`, the caller may supply what the expert decided.
        """
        if not self.at_end:
            self.index += 1
        elif self.finished:
            return False
        elif isinstance(searched, Action):
            self._run(searched, (), False)
        elif self.moment.paused and self.needs_search:
            assert self._asked is not None and self.moment.action is not None
            name = searched or self.scene.bot.search(self.settled, self.moment.action, self.moment.tape)
            self._resume([(CHOSEN, self._asked[2], name)], False)
        elif self.moment.paused:
            self._resume([], False, unasked=True)
        else:
            fight = self.fight
            starting = fight.actor < 0
            self._run(Action(START) if starting else self.scene.bot.act(fight, fight.fighters[fight.actor]), (), False)
        return True

    def play_on(self) -> None:
        """Step until a person is needed or the fight is over."""
        while not self.needs_human and self.step():
            pass

    def seek(self, index: int) -> None:
        """Show another moment."""
        self.index = max(0, min(index, len(self.moments) - 1))

    def branch(self) -> None:
        """Drop the moments after the one on show, so that play goes on afresh from here."""
        del self.moments[self.index + 1 :]

    def undo(self) -> None:
        """Go back to before the last decision by a person, bots' replies included; one step if there was none."""
        decided = [index for index in range(1, self.index + 1) if self.moments[index].human]
        self.seek((decided[-1] if decided else self.index) - 1)

    def redo(self) -> None:
        """Go forward over one decision by a person and the bots' replies, or over one step by a bot."""
        self.seek(self.index + 1)
        if self.moment.human:
            while not self.at_end and not self.moments[self.index + 1].human:
                self.index += 1

    def _typed_for(self) -> frozenset[int]:
        """Whose dice are typed in. A GM who plays both sides is not one of the players."""
        if not self.typed:
            return frozenset()
        if not self.typed_players_only:
            return frozenset(range(len(self.fight.fighters))) | {_GM}
        players = frozenset(id for id, entry in enumerate(self.scene.entries) if entry.player)
        return self.humans & players or self.humans

    def _step_start(self) -> int:
        index = self.index
        while self.moments[index].paused:
            index -= 1
        return index

    def _resume(self, notes: list[Note], human: bool, merge: bool = False, unasked: bool = False) -> None:
        moment = self.moment
        assert moment.action is not None
        if unasked and (question := self.question) is not None:
            if isinstance(question, DiceRequest):
                notes = [(WAIVED, "", 0)]
            else:
                table = PlayTable(self.settled.copy(), self.scene.bot, moment.tape)
                turns.perform(table.fight, table, moment.action)
                notes = [table.tape[len(moment.tape)]]
        self._run(moment.action, (*moment.tape, *notes), human, merge)

    def _run(self, action: Action, tape: tuple[Note, ...], human: bool, merge: bool = False) -> None:
        """Run a step from its start. With `merge`, the result takes the place of the paused moment on show."""
        start, last = self._step_start(), self.index - merge
        before = self.moments[start].fight
        told = sum(len(moment.events) for moment in self.moments[start + 1 : last + 1])
        table = PlayTable(before.copy(), self.scene.bot, tape, self.humans, self._typed_for())
        table.stops_for_search = True
        paused = ""
        try:
            turns.perform(table.fight, table, action)
        except Pause:
            asked = table.waiting
            if asked and self._is_searched(asked) and not (self.searches_elsewhere or asked.who in self.humans):
                name = self.scene.bot.search(before, action, tuple(table.tape))
                self._run(action, (*table.tape, (CHOSEN, table.topic, name)), human, merge)
                return
            paused = DICE if isinstance(table.waiting, DiceRequest) else CHOICE
        except StaleTape:
            note = Event("note", "The rules have changed since this was saved, so the unfinished action is taken back.")
            self._add(last, Moment(before, (note,)))
            return
        table.fight.share_with(self.fight)
        moment = Moment(table.fight, tuple(table.events[told:]), action, tuple(table.tape), paused, human)
        self._asked = (moment, table.waiting, table.topic)
        self._add(last, moment)

    def _add(self, after: int, moment: Moment) -> None:
        self.moments[after + 1 :] = [moment]
        self.index = after + 1
