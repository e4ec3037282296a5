"""Worker processes: started when first needed, reused from study to study, and never left behind."""

from __future__ import annotations

import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, Final, Self

from simulator.analysis.playing import Job, Player, Stopped, Task
from simulator.errors import InputError, MeleeLabError

MAX_WORKERS: Final = 61 if sys.platform == "win32" else 256
_SLOTS: Final = 1024
_STARTING: Final = threading.Lock()
_SAFE_PATH: Final = "PYTHONSAFEPATH"

Submit = Callable[[Job | Task], Future[Any]]


class WorkerDied(MeleeLabError):
    """A worker process ended in the middle of its work."""

    def __str__(self) -> str:
        return (
            "A worker process stopped unexpectedly; it may have run out of memory or been ended from outside. "
            "Run the analysis again, with fewer workers if it recurs."
        )


def all_cores() -> int:
    """The number of cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min(MAX_WORKERS, len(affinity(0)) if affinity else os.cpu_count() or 1)


class Pool:
    """Where fights are played. Several studies may use one pool at once, each from its own thread.

    With `in_process`, a single worker is the calling thread itself, which spares a script the start of a process.
    """

    def __init__(self, workers: int | None = None, in_process: bool = False) -> None:
        if workers is not None and (type(workers) is not int or not 1 <= workers <= MAX_WORKERS):
            raise InputError(f"expected a whole number from 1 to {MAX_WORKERS}, found {workers}", "workers")
        self.workers = workers or all_cores()
        self.in_process = in_process and self.workers == 1
        self._lock = threading.Lock()
        self._executor: Executor | None = None
        self._context = _Context()
        self._tickets = itertools.count(1)
        self._live: Any = None
        """Shared with the workers: the tickets of the studies that are running."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def process_ids(self) -> list[int]:
        """The workers that are alive."""
        return [process.pid for process in self._context.processes if process.pid and process.is_alive()]

    def close(self) -> None:
        """End the workers now. A study that is running ends as if cancelled; a later one starts new workers."""
        with self._lock:
            if self._live is not None:
                self._live[:] = [0] * _SLOTS
            self._discard()

    def _discard(self) -> None:
        executor, self._executor = self._executor, None
        processes, self._context = self._context.processes, _Context()
        if executor is not None:
            for process in processes:
                if process.pid:
                    process.kill()
            executor.shutdown()

    @contextmanager
    def booking(self, cancel: threading.Event) -> Iterator[Submit]:
        """A way to submit one study's jobs. On leaving, those that are still being played stop at their next step."""
        if self.in_process:
            yield _in_process(cancel)
            return
        with self._lock:
            if self._live is None:
                self._live = self._context.RawArray("q", _SLOTS)
            ticket = next(self._tickets)
            self._live[ticket % _SLOTS] = ticket
        used: list[Executor] = []
        try:
            yield lambda job: self._submit(job, ticket, used)
        except BrokenExecutor:
            if self._live[ticket % _SLOTS] != ticket:
                raise Stopped from None
            raise WorkerDied from None
        finally:
            self._live[ticket % _SLOTS] = 0

    def _submit(self, job: Job | Task, ticket: int, used: list[Executor]) -> Future[Any]:
        with self._lock:
            if self._live[ticket % _SLOTS] != ticket:
                raise Stopped
            if used:
                return self._submit_to(used[0], job, ticket)
            try:
                future = self._started().submit(_work, job, ticket)
            except BrokenExecutor:  # A worker died before this study began, which need not trouble it.
                self._discard()
                future = self._started().submit(_work, job, ticket)
            used.append(self._started())
            return future

    def _submit_to(self, executor: Executor, job: Job | Task, ticket: int) -> Future[Any]:
        if executor is not self._executor:
            raise BrokenExecutor
        return executor.submit(_work, job, ticket)

    def _started(self) -> Executor:
        if self._executor is None:
            with _starting():  # Its locks start Python's resource tracker, which is a process too.
                self._executor = ProcessPoolExecutor(self.workers, self._context, _begin, (self._live,))
        return self._executor


def _in_process(cancel: threading.Event) -> Submit:
    player = Player()

    def submit(job: Job | Task) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(player.do(job, lambda: not cancel.is_set()))
        return future

    return submit


class _Process(SpawnProcess):
    def start(self) -> None:
        """Start without the caller's main module, which a spawned process would otherwise run again."""
        with _starting(), _interrupts_held():
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


@contextmanager
def _starting() -> Iterator[None]:
    """Start processes one at a time, and without the current folder on their import path, where `-c` would put it."""
    with _STARTING:
        added = not os.environ.get(_SAFE_PATH)
        if added:
            os.environ[_SAFE_PATH] = "1"
        try:
            yield
        finally:
            if added:
                del os.environ[_SAFE_PATH]


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits the mask, so Ctrl-C cannot reach it even while it is still importing."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Context(SpawnContext):
    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, *arguments: Any, **named: Any) -> SpawnProcess:  # type: ignore[override]
        self.processes.append(_Process(*arguments, **named))
        return self.processes[-1]


# The rest runs in the workers.

_player = Player()
_tickets: Any = None


def _begin(live: Any) -> None:
    global _tickets
    _tickets = memoryview(live).cast("B").cast("q")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(job: Job | Task, ticket: int) -> Any:
    live, slot = _tickets, ticket % _SLOTS
    return _player.do(job, lambda: live[slot] == ticket)
