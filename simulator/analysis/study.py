"""How every study runs: its batches are cut into chunks for a pool, and the answers are counted in order."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from time import monotonic
from typing import Any, Final, NamedTuple, Self, TypeVar

import attrs

from simulator.analysis.batch import MAX_SEED, Batch
from simulator.analysis.fit.fitting import FULL, NONE, Fitter
from simulator.analysis.fit.gains import lost_gains
from simulator.analysis.fit.words import play_data, plays_of
from simulator.analysis.playing import Job, Packer, Parcel, Stopped
from simulator.analysis.pool import Pool, Submit
from simulator.analysis.results import CANCELLED, DONE, RUNNING, Play, Result
from simulator.analysis.tally import Ledger
from simulator.errors import InputError
from simulator.schema import Data
from simulator.validation import match, shown

MAX_FIGHTS: Final = 1_000_000_000
_CHUNK_SECONDS: Final = 0.12
_CHUNK_MOST: Final = 4000
_UPDATE_SECONDS: Final = 0.25
_POLL_SECONDS: Final = 0.05
_KEPT_SCENES: Final = 8
_KEPT_FOR_TRIALS: Final = 64
T = TypeVar("T")


class Trial(NamedTuple):
    """Batches that a search wants played so many times each."""

    batches: Sequence[Batch]
    fights: int


Preparing = Generator[Batch | Trial, Any, T]
"""What is played before any fight is counted: a fit's `Steps`, and trials, which are sent a ledger for each batch."""


class Study:
    """A question that fights can answer. Making one checks its input; it can then be run any number of times."""

    together = True
    """Its batches advance side by side. Otherwise each reaches its target before the next begins."""
    fit = FULL
    watched = 60
    """How many fights of each case the account of its play is taken from."""

    def __init__(self, documents: Sequence[Data], fights: int, seed: int) -> None:
        if type(fights) is not int or not 1 <= fights <= MAX_FIGHTS:
            raise InputError(f"expected a whole number from 1 to {MAX_FIGHTS:,}, found {shown(fights)}", "fights")
        if type(seed) is not int or not -MAX_SEED < seed < MAX_SEED:
            raise InputError(f"expected a whole number of at most 19 digits, found {shown(seed)}", "seed")
        self.documents = tuple(documents)
        self.fights = fights
        self.seed = seed
        self.batches: list[Batch] = []

    def with_fit(self, fit: str) -> Self:
        """Choose whether the bots are fitted to the scenes before any fight is counted: "full" or "none"."""
        self.fit = match(str(fit), (FULL, NONE), "fit", "fit")
        return self

    def stream(self, pool: Pool, cancel: threading.Event | None = None) -> Generator[Result, None, None]:
        """Results so far, a few times a second. The last is DONE, or CANCELLED once `cancel` is set from any thread.

        If a worker dies, what was counted comes as a CANCELLED result, and then `WorkerDied` is raised.
        """
        return self.results(pool, cancel or threading.Event(), True)

    def run(
        self,
        workers: Pool | int | None = None,
        cancel: threading.Event | None = None,
        on_update: Callable[[Result], object] | None = None,
    ) -> Result:
        """The last result, from a pool or from this many workers of its own: all cores if None, this process if 1."""
        if not isinstance(workers, Pool):
            with Pool(workers, in_process=True) as pool:
                return self.run(pool, cancel, on_update)
        for result in self.results(workers, cancel or threading.Event(), on_update is not None):
            if on_update is not None:
                on_update(result)
        return result

    def results(self, pool: Pool, cancel: threading.Event, updates: bool) -> Generator[Result, None, None]:
        """What `stream` gives; without `updates`, only the last."""
        return _Running(self, pool, cancel).results(updates)

    # What each study fills in

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        """The findings, given a ledger for each batch. Any of them may be empty."""
        raise NotImplementedError

    def cases(self) -> Mapping[int, Sequence[str]]:
        """By batch, the names of the arms whose play is told: its first, or as many as are named."""
        return {0: [""]}

    def fit_size(self) -> int:
        """The number of counted fights that each fit serves."""
        return self.fights

    def fit_batches(self, fitter: Fitter) -> Preparing[list[Batch]]:
        """The batches with their fits; see `simulator.analysis.fit`."""
        return fitter.batches(self.batches)

    def phases(self) -> Iterator[Mapping[int, int]]:
        """For each phase, the number of fights that each of its batches is to reach."""
        yield dict.fromkeys(range(len(self.batches)), self.fights)

    def decided(self, ledgers: Sequence[Ledger]) -> bool:
        """Whether to stop after the phase that has just ended."""
        return False

    def checkpoint(self, after: int) -> int:
        """The next count of fights at which to ask whether there are `enough`."""
        return self.fights

    def enough(self, ledger: Ledger) -> bool:
        """Whether to stop early."""
        return False

    def expected(self, ledger: Ledger) -> int:
        """The number of fights that a batch will probably come to."""
        return self.fights


class _Account:
    """One batch's progress. Chunks that come back early wait their turn, so the ledger never has a gap."""

    def __init__(self, batch: Batch, target: int = 0) -> None:
        self.batch = batch
        self.ledger = Ledger(len(batch.arms))
        self.sent = 0
        self.target = target
        self.early: dict[int, Ledger] = {}
        self.packed: tuple[Batch, tuple[Parcel, ...]] | None = None


class _Running:
    def __init__(self, study: Study, pool: Pool, cancel: threading.Event) -> None:
        self.study = study
        self.pool = pool
        self.cancel = cancel
        self.accounts = [_Account(batch) for batch in study.batches]
        self.fitter = Fitter(study.seed, study.fit_size() if study.fit == FULL else 0)
        self.fitting = bool(self.fitter.fights)
        self.packer = Packer()
        self.keep = _KEPT_SCENES + sum(len(batch.arms) for batch in study.batches[: None if study.together else 1])
        self.out: dict[Future[tuple[Ledger, float]], tuple[_Account, int]] = {}
        self.waiting = 0
        self.stride = 1.0
        """The fights, over all arms, that a chunk should hold."""
        self.began = monotonic()
        self.first: tuple[float, float] | None = None
        """The time and the progress at the first answer, by when the workers have started."""

    def results(self, updates: bool = True) -> Generator[Result, None, None]:
        status, due = CANCELLED, self.began
        try:
            with suppress(Stopped), self.pool.booking(self.cancel) as submit:
                for _ in self._play(submit):
                    if updates and (now := monotonic()) >= due:
                        result = self._result(RUNNING)
                        due = now + max(_UPDATE_SECONDS, 10 * (monotonic() - now))
                        yield result
                status = DONE
        except Exception:
            yield self._result(CANCELLED)
            raise
        yield self._result(status)

    def _play(self, submit: Submit) -> Iterator[None]:
        yield
        yield from self._fit(submit)
        for targets in self.study.phases():
            for number, target in targets.items():
                self.accounts[number].target = target
            if (yield from self._reach(submit, deque(self.accounts[number] for number in targets))):
                return
            if self.study.decided([account.ledger for account in self.accounts]):
                return

    def _fit(self, submit: Submit) -> Iterator[None]:
        """Play what the fit asks for, and then give the study its fitted batches."""
        study, steps = self.study, self.study.fit_batches(self.fitter)
        try:
            asked = next(steps)
            while True:
                trial = asked if isinstance(asked, Trial) else Trial([asked], len(asked.tries))
                accounts, before = [_Account(batch, trial.fights) for batch in trial.batches], self.fitter.played
                self.keep = max(self.keep, min(len(accounts), _KEPT_FOR_TRIALS))
                for _ in self._reach(submit, deque(accounts)):
                    self.fitter.played = before + sum(account.ledger.done for account in accounts)
                    yield
                ledgers = [account.ledger for account in accounts]
                asked = steps.send(ledgers if asked is trial else ledgers[0].outcomes)
        except StopIteration as end:
            cases = study.cases()
            study.batches = [
                attrs.evolve(each, watched=study.watched * (n in cases)) for n, each in enumerate(end.value)
            ]
        self.accounts, self.fitting = [_Account(batch) for batch in study.batches], False
        self.stride, self.first = 1.0, None
        self.keep = max(self.keep, min(sum(len(batch.arms) for batch in study.batches), _KEPT_FOR_TRIALS))

    def _reach(self, submit: Submit, queue: deque[_Account]) -> Generator[None, None, bool]:
        """Bring each account to its target, and say whether the study had enough before that."""
        room = 1 if self.pool.in_process else 2 * self.pool.workers
        while queue or self.out:
            while queue and len(self.out) < room and self.waiting < 16 * room and not self.cancel.is_set():
                if queue[0].sent >= queue[0].target:
                    queue.popleft().packed = None
                    continue
                account, start = queue[0], queue[0].sent
                self.out[submit(self._job(account, len(queue)))] = account, start
                if self.study.together:
                    queue.rotate(-1)
            for future in wait(self.out, _POLL_SECONDS, FIRST_COMPLETED).done:
                if self._count(*self.out.pop(future), *future.result()):
                    return True
            if self.cancel.is_set():
                raise Stopped
            yield
        return False

    def _job(self, account: _Account, batches_left: int) -> Job:
        batch, start = account.batch, account.sent
        if account.packed is None:
            bare = attrs.evolve(batch, tries=(), arms=tuple(attrs.evolve(arm, document={}) for arm in batch.arms))
            account.packed = bare, tuple(self.packer.pack(arm.document) for arm in batch.arms)
        size = min(self.stride / len(batch.arms), _CHUNK_MOST)
        if self.pool.workers > 1:  # Smaller chunks toward the end, so that no worker is left to finish alone.
            size = min(size, max(size / 8, (account.target - start) * batches_left / self.pool.workers))
        bare, parcels = account.packed
        account.sent = min(start + max(1, int(size)), account.target)
        if batch.tries:
            bare = attrs.evolve(bare, tries=batch.tries[start : account.sent])
        else:
            account.sent = min(account.sent, self.study.checkpoint(start))
        return Job(bare, parcels, start, account.sent, self.keep)

    def _count(self, account: _Account, start: int, chunk: Ledger, seconds: float) -> bool:
        """Count a chunk, and say whether the study has enough."""
        fights = chunk.done * len(chunk.tallies)
        self.stride = min(4 * max(self.stride, fights), fights * _CHUNK_SECONDS / max(seconds, 1e-6))
        ledger = account.ledger
        account.early[start] = chunk
        self.waiting += 1
        while ledger.done in account.early:
            checkpoint = self.study.checkpoint(ledger.done)
            ledger.add(account.early.pop(ledger.done))
            self.waiting -= 1
            if not account.batch.tries and ledger.done == checkpoint and self.study.enough(ledger):
                return True
        if not account.batch.tries:
            self.first = self.first or (monotonic(), self._work()[0])
        return False

    def _work(self) -> tuple[int, int]:
        """Fights done, and fights expected in all."""
        ledgers = [account.ledger for account in self.accounts]
        return (
            sum(ledger.done * len(ledger.tallies) for ledger in ledgers),
            sum(max(ledger.done, self.study.expected(ledger)) * len(ledger.tallies) for ledger in ledgers),
        )

    def _result(self, status: str) -> Result:
        study, ledgers, now = self.study, [account.ledger for account in self.accounts], monotonic()
        result, (done, total) = study.describe(ledgers), self._work()
        left = None if status == RUNNING else 0.0
        if status == RUNNING and self.first and done > self.first[1] and now - self.first[0] > _UPDATE_SECONDS:
            left = (total - done) * (now - self.first[0]) / (done - self.first[1])
        fights = sum(tally.fights for ledger in ledgers for tally in ledger.tallies)
        plays: list[Play] = []
        warnings = result.warnings
        for number, names in study.cases().items():
            batch, ledger = study.batches[number], ledgers[number]
            for name, arm, tally in zip(names, batch.arms, ledger.tallies, strict=False):
                plays += plays_of(name, arm, tally) if tally.fights else ()
            if len(names) == len(batch.arms) and not batch.party:
                warnings += tuple(lost_gains(batch, ledger, names))
        if self.fitting or not study.batches:
            done, total = (self.fitter.played, self.fitter.expected) if status == RUNNING else (0, total)
        if status == CANCELLED:
            exact = study.checkpoint(0) == study.fights and not any(batch.party for batch in study.batches)
            warnings = (f"Stopped early, after {fights:,} of {'' if exact else 'about '}{total:,} fights.", *warnings)
        samples = {sample.key: sample.index for sample in result.samples}
        common = {"seed": study.seed, "complete": status == DONE, "verdict": result.verdict, "warnings": list(warnings)}
        return attrs.evolve(
            result,
            data={**result.data, **common, "samples": samples, "fit": study.fit, **play_data(plays)},
            plays=tuple(plays),
            fitting=self.fitting,
            fit_fights=self.fitter.played,
            warnings=warnings,
            documents=study.documents,
            seed=study.seed,
            fights=fights,
            status=status,
            progress=1.0 if status == DONE else min(1.0, done / max(1, total)),
            seconds=now - self.began,
            seconds_left=left,
        )
