"""Playing a chunk of a batch: the work of a worker process."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter
from typing import Any, Final

import attrs

from simulator import collector
from simulator.analysis.batch import Batch, Fit, Past, carry_in, remember, seed_of
from simulator.analysis.tally import Ledger, Outcome, outcome_of, tally_of, won
from simulator.fight import turns
from simulator.fight.actions import START, Action
from simulator.fight.bot import Bot
from simulator.fight.records import Records, Watcher
from simulator.fight.scene import Scene
from simulator.fight.scene_data import Plan
from simulator.fight.state import Fight
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene
from simulator.schema import Data, without

_QUICK: Final = 0.005
"""Fights of under this many seconds are played in one call. Slower ones go step by step, so that they can stop."""
_KEPT_FOR_TASKS: Final = 8


@attrs.frozen
class Parcel:
    """A scene without pictures, studies or lessons, packed once and unpacked only by a worker that lacks it."""

    map_key: bytes
    map: bytes
    rest: bytes


class Packer:
    """Packs the scenes of one study. Those that share a map share its bytes."""

    def __init__(self) -> None:
        self._maps: dict[int, tuple[Data, bytes, bytes]] = {}

    def pack(self, document: Data) -> Parcel:
        """One scene's parcel."""
        table = document["map"]
        if id(table) not in self._maps:
            packed = pickle.dumps(without(table, "picture"))
            self._maps[id(table)] = table, hashlib.blake2b(packed, digest_size=16).digest(), packed
        rest = {
            **without(document, "map", "studies", "lessons"),
            "fighters": [without(each, "picture") for each in document["fighters"]],
        }
        return Parcel(*self._maps[id(table)][1:], pickle.dumps(rest))


@attrs.frozen(eq=False)
class Job:
    """Fights `start` to `stop` - 1 of a batch, whose arms' documents travel as `parcels`.

    Of the batch's `tries`, it holds only its own.
    """

    batch: Batch
    parcels: tuple[Parcel, ...]
    start: int
    stop: int
    keep: int
    """How many built scenes are worth keeping."""


@attrs.frozen(eq=False)
class Task:
    """Other work on one scene: `work(scene, wanted, *arguments)`, where `work` is a module's own function."""

    parcel: Parcel
    work: Callable[..., Any]
    arguments: tuple[Any, ...]


class Stopped(Exception):
    """The job is no longer wanted."""


class Player:
    """Plays jobs. It keeps the scenes that it has built, with their warm caches, from one job to the next."""

    def __init__(self) -> None:
        self._scenes: dict[tuple[bytes, bytes], Scene] = {}

    def do(self, job: Job | Task, wanted: Callable[[], bool]) -> Any:
        """The result of a job or a task. The collector is paused, as it would only walk the warm caches again."""
        with collector.paused():
            if isinstance(job, Task):
                return job.work(self._scene(job.parcel, _KEPT_FOR_TASKS), wanted, *job.arguments)
            return self.play(job, wanted)

    def play(self, job: Job, wanted: Callable[[], bool]) -> tuple[Ledger, float]:
        """What the job's fights came to, and the seconds that they took. Raises `Stopped` once not `wanted`."""
        scenes = []
        for parcel in job.parcels:
            if not wanted():
                raise Stopped
            scenes.append(self._scene(parcel, job.keep))
        began = perf_counter()
        ledger = Ledger(1)
        ledger.done = job.stop - job.start
        if job.batch.tries:
            ledger.outcomes = _Chunk(job, wanted).try_fits(scenes[0])
            return ledger, perf_counter() - began
        arms = list(zip(_Chunk(job, wanted).play(scenes), job.batch.arms, strict=True))
        ledger.tallies = [tally_of(records, arm.side) for records, arm in arms]
        wins = [won(records, arm.side, job.start) for records, arm in arms] if len(arms) > 1 else [0]
        ledger.only = [[(own & ~other).bit_count() for other in wins] for own in wins]
        return ledger, perf_counter() - began

    def _scene(self, parcel: Parcel, keep: int) -> Scene:
        key = parcel.map_key, parcel.rest
        scene = self._scenes.pop(key, None) or self._build(parcel)
        self._scenes[key] = scene
        while len(self._scenes) > keep:
            del self._scenes[next(iter(self._scenes))]
        return scene

    def _build(self, parcel: Parcel) -> Scene:
        rest = pickle.loads(parcel.rest)
        kin = [scene for key, scene in self._scenes.items() if key[0] == parcel.map_key]
        if not kin:
            return build_scene({**rest, "map": pickle.loads(parcel.map)})
        scene = build_scene({**rest, "map": kin[0].document["map"]}, kin[0].board)
        # Guides serve only the sizes of fighter that they were made for.
        scene.rules.guides = next(each for each in (*kin, scene) if _sizes(each) >= _sizes(scene)).rules.guides
        return scene


def _sizes(scene: Scene) -> set[int]:
    return {entry.size for entry in scene.entries}


@contextmanager
def _moved(scene: Scene, move: tuple[int, int] | None) -> Iterator[None]:
    """Let a fighter start elsewhere. The scene is this worker's own, and only a new fighter reads its seat's cell."""
    if move is None:
        yield
        return
    seat = scene.rules.seats[move[0]]
    home, seat.cell = seat.cell, move[1]
    try:
        yield
    finally:
        seat.cell = home


@contextmanager
def _plans_restored(scene: Scene) -> Iterator[None]:
    """Let fighters play by other plans, in the same way."""
    try:
        yield
    finally:
        for seat, entry in zip(scene.rules.seats, scene.entries, strict=True):
            seat.plan = entry.plan


def _give_plans(scene: Scene, fit: Fit) -> None:
    for id, (seat, entry) in enumerate(zip(scene.rules.seats, scene.entries, strict=True)):
        seat.plan = Plan(False, entry.plan.lines + fit[id], entry.plan.expert) if fit and fit[id] else entry.plan


class _Chunk:
    def __init__(self, job: Job, wanted: Callable[[], bool]) -> None:
        self.batch = job.batch
        self.indexes = range(job.start, job.stop)
        self.wanted = wanted
        self.table = SampleTable()
        self.quick = False

    def play(self, scenes: list[Scene]) -> list[Records]:
        batch = self.batch
        books = [Records(len(scene.entries), len(scene.sides), batch.detailed) for scene in scenes]
        with ExitStack() as stack:
            for scene in scenes:
                stack.enter_context(_plans_restored(scene))
            if batch.party:
                for index in self.indexes:
                    self._gauntlet(scenes, books, index)
                return books
            for scene, arm, records in zip(scenes, batch.arms, books, strict=True):
                _give_plans(scene, arm.fitted)
                with _moved(scene, batch.moved):
                    self._arm(scene, records)
        return books

    def try_fits(self, scene: Scene) -> list[Outcome]:
        """Play the batch's `tries`. An expert is too slow for that, so the default bot stands in for it."""
        outcomes, first, given = [], seed_of(self.batch.seed, 0, self.batch.lane), None
        with _plans_restored(scene):
            for fit, index in self.batch.tries:
                if fit is not given:
                    _give_plans(scene, given := fit)
                fight = scene.rules.new_fight(first + index)
                self.table.reseed(first + index, fight.draws)
                self._finish(fight, scene.bot.without_search())
                outcomes.append(outcome_of(fight))
        return outcomes

    def _arm(self, scene: Scene, records: Records) -> None:
        batch, table, position = self.batch, self.table, self.batch.position
        settled = position.settled(scene) if position else None
        new_fight, first = scene.rules.new_fight, seed_of(batch.seed, 0, batch.lane)
        self.quick = False
        for index in self.indexes:
            if position is None or settled is None:
                fight = new_fight(first + index)
            else:
                fight = position.resume(scene, settled, first + index)[-1].fight
            table.reseed(first + index, fight.draws)
            self._finish(fight, scene.bot, records if index < batch.watched else None)
            records.note(fight, index, table.counts)

    def _gauntlet(self, scenes: list[Scene], books: list[Records], index: int) -> None:
        batch, table = self.batch, self.table
        past: Past = {}
        for stage, arm in enumerate(batch.arms):
            _give_plans(scenes[stage], arm.fitted)
            fight = scenes[stage].start(seed_of(batch.seed, index, stage))
            if arm.rest:
                table.reseed(seed_of(batch.seed, index, stage, resting=True))
            carry_in(fight, past, table if arm.rest else None)
            carried_in = tuple(fighter.id for fighter in fight.fighters if fighter.down)
            table.reseed(fight.seed)
            self.quick = False  # One stage's speed says nothing of the next one's.
            self._finish(fight, scenes[stage].bot, books[stage] if index < batch.watched else None)
            books[stage].note(fight, index, table.counts, carried_in)
            if fight.winner != arm.side:
                return
            remember(past, batch.party, fight)

    def _finish(self, fight: Fight, bot: Bot, watching: Records | None = None) -> None:
        """Compiled code lets no other thread or signal in, so only a fight that should be quick is left to it whole."""
        table, wanted, began = self.table, self.wanted, perf_counter()
        if not wanted():
            raise Stopped
        table.witness = None
        if self.quick and watching is None:
            turns.play_out(fight, table, bot)
        else:
            watcher = Watcher(fight, bot, watching.habits) if watching else None
            table.chooser, table.witness = watcher or bot, watcher.witness if watcher else None
            while not fight.over:
                if not wanted():
                    raise Stopped
                action = bot.act(fight, fight.fighters[fight.actor]) if fight.round else Action(START)
                if watcher:
                    watcher.before(fight.fighters[fight.actor], action)
                turns.perform(fight, bot.table_for(fight, table, action), action)
                if watcher:
                    watcher.after()
        self.quick = perf_counter() - began < _QUICK
