"""An open decision, as the one who makes it sees it: an action to take, or a `Choice` in the middle of a step."""

from __future__ import annotations

from hashlib import blake2b
from typing import Any, Final, TypeVar

import attrs

from simulator.bots import candidates
from simulator.fight import menu, turns
from simulator.fight.actions import MOVE, Action
from simulator.fight.bot import Bot
from simulator.fight.choices import Choice, Chooser
from simulator.fight.play import CHOSEN, DRAWN, WAIVED, Note, Pause, StaleTape
from simulator.fight.state import Fight
from simulator.fight.tables import Table

T = TypeVar("T")
Pick = Action | str
"""What is decided: an action, or the name of an answer."""
_LIKELY: Final = 3
"""A hidden decision is taken to be the likeliest one this many times as often as all the others together."""
_MOST_ANSWERS: Final = 16


class TapeTable(Table):
    """The table for one step, with no log. It replays a tape, and then goes on at another table."""

    def __init__(self, inner: Table, tape: tuple[Note, ...] = ()) -> None:
        super().__init__(inner.chooser)
        self.inner = inner
        self.witness = inner.witness
        self.tape = list(tape)
        self.read = 0
        self.replayed: list[tuple[int, Choice[Any]]] = []
        """The choices that the tape has answered, each with its place on the tape."""

    def _next(self) -> Note | None:
        self.read += 1
        return self.tape[self.read - 1] if self.read <= len(self.tape) else None

    def die(self, sides: int) -> int:
        note = self._next()
        if note is None:
            face = self.inner.die(sides)
            self.tape.append((DRAWN, str(sides), face))
            return face
        noted = note[2]
        if not isinstance(noted, int) or note[1] != str(sides):
            raise StaleTape
        return noted

    def choose(self, choice: Choice[T]) -> T:
        note = self._next()
        if note is None:
            answer: T = self.untaped(choice)
            return answer
        answers = choice.answers()
        if note[0] != CHOSEN or note[1] != choice.topic or str(note[2]) not in answers:
            raise StaleTape
        self.replayed.append((self.read - 1, choice))
        return answers[str(note[2])]

    def untaped(self, choice: Choice[Any]) -> Any:
        """The answer to a choice beyond the end of the tape."""
        answer = self.chooser.answer(choice)
        self.tape.append((CHOSEN, choice.topic, choice.name_of(answer)))
        return answer

    def count(self, key: str) -> None:
        self.inner.count(key)


class _NoDice(Table):
    def die(self, sides: int) -> int:
        raise StaleTape


class _Probe(TapeTable):
    """Stops at the choice that comes right after the tape."""

    def __init__(self, tape: tuple[Note, ...]) -> None:
        super().__init__(_NoDice(Chooser()), tape)
        self.open: Choice[Any] | None = None

    def untaped(self, choice: Choice[Any]) -> Any:
        self.open = choice
        raise Pause


class Step:
    """A step as far as it has gone."""

    def __init__(self, action: Action, tape: tuple[Note, ...]) -> None:
        self.action = action
        self.tape = tape

    def probe(self, before: Fight) -> _Probe:
        """Play it that far again."""
        table = _Probe(self.tape)
        try:  # noqa: SIM105 - `suppress` is slow when compiled
            turns.perform(before.copy(), table, self.action)
        except (Pause, StaleTape):
            pass
        return table


class Decision:
    """The next action from `before` or, given the `action` and `tape` of an unfinished step, its open choice.

    Raises `StaleTape` if no choice is open there.
    """

    def __init__(self, bot: Bot, before: Fight, action: Action | None = None, tape: tuple[Note, ...] = ()) -> None:
        self.bot = bot
        self.before = before
        self.choice: Choice[Any] | None = None
        self.steps: list[Step] = []
        """What the unfinished step may be, for all that the chooser knows. The likelier ones are repeated."""
        if action is None:
            self.who = before.fighters[before.actor]
            self.usual: Pick = menu.with_path(before, bot.act(before, self.who))
            """What the bot decides."""
            return
        step = Step(action, tuple([note for note in tape if note[0] != WAIVED]))
        table = step.probe(before)
        choice = self.choice = table.open
        if choice is None:
            raise StaleTape
        self.who = choice.who
        self.usual = choice.name_of(bot.answer(choice))
        self.steps = [step] if choice.unseen() < 0 else self._guesses(step, choice, table.replayed)

    def _guesses(self, step: Step, choice: Choice[Any], replayed: list[tuple[int, Choice[Any]]]) -> list[Step]:
        """The step with each decision that its secretive fighter might have made, whichever it did make."""
        secrets = [each for each in replayed if each[1].who.id == choice.unseen()]
        if choice.unseen() != self.before.actor:
            place, secret = secrets[-1]
            names = dict.fromkeys([secret.name_of(self.bot.answer(secret)), *secret.answers()])
            head, tail = step.tape[:place], step.tape[place + 1 :]
            steps = [Step(step.action, (*head, (CHOSEN, secret.topic, name), *tail)) for name in names]
        else:
            steps = [Step(action, step.tape) for action in self._lookalikes(step.action, choice.who.id)]
        steps = [each for each in steps if _is_alike(each.probe(self.before).open, choice)]
        guesses: list[Step] = []
        for other in steps[1:]:
            guesses += [*[steps[0]] * _LIKELY, other]
        return guesses or steps

    def _lookalikes(self, seen: Action, chooser: int) -> list[Action]:
        """The legal actions of the same kind, along the same path. The bot's own is first, if it is among them."""
        if seen.kind == MOVE:
            return [seen]
        fight = self.before
        actions = [self.bot.act(fight, fight.fighters[fight.actor])]
        actions += [offer.action for offer in menu.offers(fight, seen.target if seen.path else chooser)]
        actions = [attrs.evolve(action, path=seen.path) for action in actions if action.kind == seen.kind]
        return [action for action in candidates.distinct(actions) if not menu.refusal(fight, action)]

    def picks(self) -> list[Pick]:
        """What is worth trying, with the usual pick first."""
        usual, choice = self.usual, self.choice
        if choice is None:
            assert isinstance(usual, Action)
            return [*candidates.distinct([usual, *candidates.actions(self.before, self.who)])]
        if not self.steps:
            return [usual]
        names = [name for name in choice.answers() if name != usual]
        cells = [name for name in names if name.isdecimal()]
        return [usual, *[name for name in names if not name.isdecimal()], *cells[:: 1 + len(cells) // _MOST_ANSWERS]]

    def seed(self) -> int:
        """A number that follows from what the chooser can see, and from nothing else."""
        fight = self.before
        fighters = [(each.cell, each.hp, each.actions, each.main) for each in fight.fighters]
        asked = "" if self.choice is None else self.choice.topic
        seen = (fight.round, fight.tick, fight.luck, fight.attacks, fight.shut, fighters, self.who.id, asked)
        return int.from_bytes(blake2b(repr(seen).encode(), digest_size=3).digest(), "big")


def _is_alike(guessed: Choice[Any] | None, real: Choice[Any]) -> bool:
    return (
        guessed is not None
        and (guessed.topic, guessed.who.id, guessed.clue()) == (real.topic, real.who.id, real.clue())
        and list(guessed.answers()) == list(real.answers())
    )


def is_same(one: Pick, other: Pick) -> bool:
    """Whether two picks come to the same."""
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return candidates.key_of(one) == candidates.key_of(other)
