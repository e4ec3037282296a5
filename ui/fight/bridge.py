"""The one object that changes a fight. Widgets call its methods and follow its signals."""

from __future__ import annotations

import copy
import random
import time
from collections.abc import Callable, Iterable, Sequence

import attrs
from PySide6.QtCore import QObject, QTimer, Signal

from simulator.errors import IllegalAction, InputError
from simulator.fight.actions import Action
from simulator.fight.display import DiceRequest, Event, Question
from simulator.fight.scene import Scene
from simulator.fight.session import Moment, Session
from simulator.fight.state import Fight
from simulator.files.building import build_scene
from simulator.schema import Data
from ui.fight.levels import recast, with_levels

SPEEDS = {"Slow": 900, "Normal": 350, "Fast": 80, "Instant": 0}
"""The pause after each step by a bot, in milliseconds."""
_SLICE = 0.04
"""The seconds that bots may think before the window gets a turn."""
_POLL = 25


def fresh_seed() -> int:
    """A seed that is short enough to note down."""
    return random.randrange(1, 100_000)


def players_of(scene: Scene) -> frozenset[int]:
    """The fighters that the user plays when a scene opens."""
    return frozenset(id for id, entry in enumerate(scene.entries) if entry.side == scene.party)


def _humans_after_edit(scene: Scene, old: Session) -> frozenset[int]:
    """Who the user plays on an edited scene: as before, and newcomers to a side that was all theirs."""
    if old.scene.document.get("players") != scene.document.get("players"):
        return players_of(scene)
    was = {entry.name: id in old.humans for id, entry in enumerate(old.scene.entries)}
    theirs = set(old.scene.sides) - {entry.side for entry in old.scene.entries if not was[entry.name]}
    kept = frozenset(id for id, entry in enumerate(scene.entries) if was.get(entry.name, entry.side in theirs))
    return kept or players_of(scene)


def leading_seed(scene: Scene) -> int:
    """The least seed, of the first few hundred, with which the first fighter listed acts first."""
    for seed in range(1, 300):
        session = Session(scene, seed)
        session.step()
        if session.fight.actor == 0:
            return seed
    return 1


class Bridge(QObject):
    """Owns a `Session`, which no widget sees, and lets its bots play at a pace that people can follow."""

    began = Signal()
    """Another fight has taken the place of the last. `replaced` follows."""
    replaced = Signal()
    """Another fight is on show. `changed` follows."""
    changed = Signal(object)
    """The moment on show, or who decides it, has changed. It carries the events to animate."""
    recorded = Signal(object, bool, bool)
    """It follows `changed`, for whoever keeps the fight, with the arguments of `Workspace.track_fight`."""
    refused = Signal(str)

    def __init__(self, session: Session, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self.speed = "Normal"
        self.animated: Callable[[], bool] = lambda: False
        """Whether steps are animated. If not, the bots' replies to a person come all at once."""
        self.busy: Callable[[], bool] = lambda: False
        """Whether an animation is still playing; the next step waits for it."""
        self.search: Callable[[Session, Callable[[Action | str], None]], None] | None = None
        """Has the expert think elsewhere, and later calls back with its pick. Without it, the expert thinks here."""
        self._thought: object = None
        self._levels: dict[str, str] = {}
        """By side: the bot that the user chose in place of the plans of `_written`."""
        self._written = session.scene
        self.running = False
        """Bots are playing."""
        self.autoplay = False
        """Bots play the user's fighters too."""
        self.opening = False
        """Nothing has happened yet but the moves of the bots who come before the first person."""
        self._hurried = False
        self._decided = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)

    # What is on show

    @property
    def scene(self) -> Scene:
        """The scene that the fight began on."""
        return self._session.scene

    @property
    def moment(self) -> Moment:
        """The moment on show."""
        return self._session.moment

    @property
    def past(self) -> list[Moment]:
        """The moments from the start up to the one on show."""
        return self._session.moments[: self.index + 1]

    @property
    def index(self) -> int:
        """The place of the moment on show on the timeline."""
        return self._session.index

    @property
    def ahead(self) -> int:
        """How many recorded moments follow it."""
        return len(self._session.moments) - 1 - self.index

    @property
    def finished(self) -> bool:
        """Whether the fight is over at the moment on show."""
        return self._session.finished

    @property
    def question(self) -> Question | DiceRequest | None:
        """What a paused step waits for."""
        return self._session.question

    @property
    def humans(self) -> frozenset[int]:
        """The fighters that the user plays."""
        return self._session.humans

    @property
    def typed(self) -> bool:
        """Whether dice are typed in."""
        return self._session.typed

    @property
    def typed_players_only(self) -> bool:
        """Whether, of those, only the players' dice are."""
        return self._session.typed_players_only

    @property
    def fight(self) -> Fight:
        """The state on show."""
        return self._session.fight

    @property
    def playable(self) -> bool:
        """Whether there are sides enough for a fight."""
        return len(self._session.scene.sides) > 1

    @property
    def asking(self) -> bool:
        """Whether the fight waits for a person."""
        return not self.running and self._session.needs_human

    @property
    def ready(self) -> bool:
        """Whether the bots who come first wait to be told to play."""
        return self.opening and not self.running and self._can_step()

    @property
    def decider(self) -> int:
        """The fighter whom the next decision is about, or -1."""
        question = self._session.question
        return self.fight.actor if question is None else question.who

    @property
    def thinking(self) -> bool:
        """Whether the fight waits for the expert."""
        return self._thought is not None

    def snapshot(self) -> Session:
        """A copy of the fight for a study, which no later step changes."""
        session = copy.copy(self._session)
        session.moments = list(session.moments)
        return session

    def holds(self, moment: Moment) -> bool:
        """Whether a moment is still part of the record."""
        return moment in self._session.moments

    # Whole fights

    def shows(self, session: Session) -> bool:
        """Whether this is the fight on show."""
        return session is self._session

    def show(self, session: Session) -> None:
        """Show a fight at the moment that it is on, paused."""
        self._written, self._levels = session.scene, {}
        self._replace(session)
        self._announce(())

    def show_again(self) -> None:
        """Announce the fight on show as if it were new, once another mode has had the board."""
        self.replaced.emit()
        self._announce(())

    def begin(self, scene: Scene, seed: int, edited: bool = False) -> None:
        """Begin a fight on a scene, with its bots `ready`. On an `edited` one, the user plays and types as before."""
        self._written, self._levels = scene, self._levels if edited else {}
        scene = with_levels(scene, self._levels)
        session = Session(scene, seed, _humans_after_edit(scene, self._session) if edited else players_of(scene))
        if edited:
            session.typed, session.typed_players_only = self.typed, self.typed_players_only
        self._start(session)
        self._announce(())

    def restart(self, seed: int) -> None:
        """Begin the fight on show again, and let bots play until a person is needed."""
        start = self._session.moments[0].fight.copy()
        start.seed = seed
        session = Session(self.scene, humans=self.humans, start=start)
        session.typed, session.typed_players_only = self.typed, self.typed_players_only
        self._start(session)
        self.resume()

    # A person's decisions

    def act(self, action: Action) -> bool:
        """Take an action, or make a change as the GM. False, after `refused`, if the rules forbid it."""
        return self._decide(lambda: self._session.act(action))

    def overrule(self, action: Action) -> bool:
        """Make a change as the GM. A fight that was paused stays paused."""
        return self._decide(lambda: self._session.act(action), self.running or self.asking)

    def add_fighter(self, sheet: Data, side: str, cell: int) -> bool:
        """Bring a new fighter in as the GM. The session stays the same object, so the fight keeps its file."""
        from simulator.files.reinforcing import with_fighter_added

        session = self._session

        def add() -> None:
            try:
                grown = with_fighter_added(session, sheet, side, cell)
            except InputError as error:
                raise IllegalAction(f"{sheet['name']} cannot be added: {error.cause}") from None
            session.scene, session.moments, session.index = grown.scene, grown.moments, grown.index
            session.humans, written = grown.humans, self._written.document
            fighters = [*written["fighters"], grown.scene.document["fighters"][-1]]
            self._written = build_scene(grown.scene.document | {"fighters": fighters}, grown.scene.board)
            if side in self._levels:
                recast(session, with_levels(self._written, self._levels))
            self.replaced.emit()

        return self._decide(add, self.running or self.asking)

    def answer(self, value: str) -> bool:
        """Answer the open question."""
        return self._decide(lambda: self._session.answer(value))

    def give_dice(self, faces: Sequence[int] | None) -> bool:
        """Supply the dice that are asked for; None lets the seeded dice roll."""
        return self._decide(lambda: self._session.give_dice(faces))

    def delegate(self) -> None:
        """Let the bot make this one decision. It counts as the person's, so one undo takes it back."""
        session = self._session

        def decide(pick: Action | str | None) -> None:
            session.step(pick)
            session.moments[-1] = attrs.evolve(session.moment, human=True)

        if self.asking:
            session.branch()
            self._with_pick(lambda pick: self._decide(lambda: decide(pick)))

    # Who plays

    def set_control(self, ids: Iterable[int], human: bool) -> None:
        """Hand fighters to the user or to their bots."""
        humans = self._session.humans
        self._switch(humans.union(ids) if human else humans.difference(ids), self.typed, self.typed_players_only)

    def set_typed(self, typed: bool) -> None:
        """Choose whether dice are typed in."""
        self._switch(self.humans, typed, self.typed_players_only)

    def set_typed_players_only(self, only: bool) -> None:
        """Choose whether only the players' dice are typed in. Choosing that turns typing on."""
        self._switch(self.humans, self.typed or only, only)

    def set_level(self, side: int, level: str) -> None:
        """Have a side's bots play at one of the `LEVELS`, in this fight and its restarts."""
        self._levels[self.scene.sides[side]] = level
        recast(self._session, with_levels(self._written, self._levels))
        self.recorded.emit(self._session, False, True)  # The moments are new, but nothing has been played.
        self.set_control((), False)

    def side_members(self, side: int) -> list[int]:
        """The fighters of a side."""
        return [fighter.id for fighter in self.fight.fighters if fighter.side == side]

    def take_over(self) -> None:
        """Drop the later moments and play on. A user who has no fighter yet gets the players' side."""
        session, who = self._session, self.decider
        session.branch()
        if not session.humans:
            session.humans = players_of(session.scene)
            if who >= 0 and all(self.fight.fighters[id].down for id in session.humans):
                session.humans = frozenset(self.side_members(self.fight.fighters[who].side))
        self._stop()
        self._go_on(())

    # Time

    def resume(self) -> None:
        """Play on, by the record while there is one, until a person is needed."""
        self._go_on(())

    def set_autoplay(self, on: bool) -> None:
        """Play on without asking anyone, or pause."""
        self._stop()
        if on:
            if self._session.finished and self._session.at_end:
                self._session.seek(0)
            self.autoplay = True
            self._go_on(())
        else:
            self._announce(())

    def pause(self) -> None:
        """Stop the bots."""
        self.set_autoplay(False)

    def hold(self) -> None:
        """Stop the bots, if any are playing."""
        if self.running:
            opening = self.opening
            self.pause()
            self.opening = opening

    def skip(self) -> None:
        """Let the bots that are playing finish without pauses or animation."""
        if self.running:
            self._hurried = True
            self._tick()

    def step(self) -> None:
        """Go one step on: to the next recorded moment, or by a bot's decision."""
        self._stop()

        def step(pick: Action | str | None) -> None:
            stepped = self.playable and self._session.step(pick)
            self._announce(self._shown(self._session.moment.events) if stepped else ())

        self._with_pick(step)

    def seek(self, index: int) -> None:
        """Show another moment, paused."""
        self._travel(lambda: self._session.seek(index))

    def undo(self) -> None:
        """Take back the last decision by a person, with the bots' replies."""
        self._travel(self._session.undo)

    def redo(self) -> None:
        """Make that decision again. Replies that had not been played yet follow."""
        self._travel(self._session.redo)
        if self._session.at_end and any(moment.human for moment in self._session.moments):
            self.resume()

    # Inside

    def _announce(self, events: tuple[Event, ...]) -> None:
        decided, self._decided = self._decided, False
        self.changed.emit(events)
        self.recorded.emit(self._session, decided, self.opening)

    def _with_pick(self, then: Callable[[Action | str | None], object]) -> None:
        """Go on at once or, if the next decision is an expert's, once it has thought and nothing has intervened."""
        if self.search is None or not self._session.needs_search:
            then(None)
            return
        self._thought = thought = object()
        moment = self.moment

        def done(pick: Action | str) -> None:
            if self._thought is thought and self.moment is moment:
                self._thought = None
                then(pick)

        self.search(self._session, done)
        self._announce(())

    def _start(self, session: Session) -> None:
        if len(session.scene.sides) > 1:
            session.step()
        self._replace(session)
        self.opening = bool(session.humans) and self._can_step()

    def _replace(self, session: Session) -> None:
        self._stop()
        self._session = session
        session.searches_elsewhere = self.search is not None
        self.began.emit()
        self.replaced.emit()

    def _travel(self, move: Callable[[], None]) -> None:
        self._stop()
        move()
        self._announce(())

    def _switch(self, humans: frozenset[int], typed: bool, players_only: bool) -> None:
        live = self.running or (self.asking and self._session.at_end)
        self._session.humans, self._session.typed, self._session.typed_players_only = humans, typed, players_only
        if live:
            self._go_on(())
        else:
            self._announce(())

    def _decide(self, change: Callable[[], None], go_on: bool = True) -> bool:
        try:
            change()
        except IllegalAction as error:
            self.refused.emit(str(error))
            return False
        self._decided = True
        events = self._shown(self._session.moment.events)
        if go_on:
            self._go_on(events)
        else:
            self._announce(events)
        return True

    def _shown(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return events if self.animated() and SPEEDS[self.speed] else ()

    def _stop(self) -> None:
        self._timer.stop()
        self._thought = None
        self.running = self.autoplay = self.opening = self._hurried = False

    def _can_step(self) -> bool:
        session = self._session
        if not self.playable or (session.finished and session.at_end):
            return False
        if not session.needs_human:
            return True
        return self.autoplay and not (session.at_end and isinstance(session.question, DiceRequest))

    def _at_once(self) -> bool:
        return self._hurried or not SPEEDS[self.speed] or not (self.animated() or self.autoplay)

    def _go_on(self, events: tuple[Event, ...], pause: bool = True) -> None:
        """Announce the moment on show, and arrange the next step if it is a bot's."""
        self._timer.stop()
        self._thought = None
        self.running = self._can_step()
        if self.running:
            self._timer.start(SPEEDS[self.speed] if pause and not self._at_once() else 0)
        else:
            self._hurried = False
            self.autoplay = self.autoplay and isinstance(self._session.question, DiceRequest)
        self._announce(events)
        self.opening &= self.running

    def _tick(self) -> None:
        if not self._at_once() and self.busy():
            self._timer.start(_POLL)
        elif not self.thinking:
            self._with_pick(self._play)

    def _play(self, pick: Action | str | None) -> None:
        at_once, session = self._at_once(), self._session
        deadline = time.perf_counter() + _SLICE
        try:
            while self._can_step() and session.step(pick):
                pick = None
                if time.perf_counter() > deadline or (session.moment.events and not at_once) or session.needs_search:
                    break
        except Exception:
            self.pause()
            raise
        self._go_on(() if at_once else self._shown(session.moment.events), bool(session.moment.events))
