"""Work off the window's thread, and the worker processes that a window's studies share."""

from __future__ import annotations

import gc
import queue
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from simulator import collector
from simulator.analysis import Pool, Result, Study
from simulator.analysis.pool import all_cores
from simulator.errors import MeleeLabError
from ui.analyse.unfitted import unfitted_first
from ui.workspace import Workspace

T = TypeVar("T")
Recipe = Callable[[], Study]
"""Makes a study. It is called on another thread, so it must hold plain data and no widget."""
_USUAL_SWITCH, _BUSY_SWITCH = sys.getswitchinterval(), 0.0002
"""A repaint takes the interpreter's lock hundreds of times, and waits this long for a busy thread each time."""
_POLL_MS = 30
_IDLE_SHARE = 15
"""After showing an update, the window rests for this many times as long, up to a second."""


class BackgroundTask:
    """One piece of work on a thread of its own. It talks to the window through queues, never through Qt."""

    def __init__(self, work: Callable[[BackgroundTask], Iterable[object]]) -> None:
        self.cancel = threading.Event()
        self.found: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.favours: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self.error: Exception | None = None
        self.under_way = False
        """It has given something, so it will heed `cancel` soon."""
        self.thread = threading.Thread(target=self._run, args=(work,), name="analysis", daemon=True)

    def in_window(self, call: Callable[[], T]) -> T:
        """Have the window's thread make a call, such as one that paints, and wait for its answer."""
        answer: Future[T] = Future()
        self.favours.put((call, answer))
        while not wait([answer], 0.05).done:
            if self.cancel.is_set():
                answer.cancel()
                break
        return answer.result()

    def _run(self, work: Callable[[BackgroundTask], Iterable[object]]) -> None:
        try:
            for each in work(self):
                self.under_way = True
                self.found.put(each)
        except Exception as error:
            self.error = error


class Task(QObject):
    """Runs one task at a time, and signals what it yields. If the window falls behind, only the latest is sent.

    Python collects cycles on whichever thread happens to allocate, and Qt crashes when its objects die on the wrong
    one. So while any task runs, collection is left to the window's thread.
    """

    progressed = Signal(object)
    failed = Signal(str)
    finished = Signal()
    """Follows every `start`, also after a failure or a cancel, unless another `start` comes first."""
    _busy: ClassVar[set[BackgroundTask]] = set()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._current: BackgroundTask | None = None
        self._errands: list[BackgroundTask] = []
        self._due = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        """Whether `finished` is still to come."""
        return self._current is not None

    def start(self, work: Callable[[BackgroundTask], Iterable[object]]) -> None:
        """Begin, dropping any task in progress."""
        self.drop()
        self._current = task = BackgroundTask(work)
        self._errands.append(task)
        self._busy.add(task)
        collector.pause()
        sys.setswitchinterval(_BUSY_SWITCH)
        task.thread.start()
        self._timer.start(_POLL_MS)

    def cancel(self) -> None:
        """Ask the task to wind up. One that is still preparing is not waited for."""
        if self._current is not None:
            self._current.cancel.set()
            if not self._current.under_way:
                self._current = None
                self.finished.emit()

    def drop(self) -> None:
        """Stop the task, and hear no more of it."""
        if self._current is not None:
            self._current.cancel.set()
            self._current = None

    def shut_down(self) -> None:
        """Stop everything, and wait briefly for the threads."""
        self.drop()
        for task in list(self._errands):
            task.thread.join(1)
            self._retire(task)

    def _retire(self, task: BackgroundTask) -> None:
        self._errands.remove(task)
        self._busy.discard(task)
        collector.resume()
        if not self._errands:
            self._timer.stop()
        if not self._busy:
            sys.setswitchinterval(_USUAL_SWITCH)

    def _poll(self) -> None:
        if gc.get_count()[0] > gc.get_threshold()[0]:
            gc.collect(1)
        for task in list(self._errands):
            if task in self._errands:
                over = not task.thread.is_alive()
                if over:
                    self._retire(task)
                self._hear(task, over)

    def _hear(self, task: BackgroundTask, over: bool) -> None:
        while not task.favours.empty():
            call, answer = task.favours.get()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(call())
                except Exception as error:
                    answer.set_exception(error)
        if over or monotonic() >= self._due:
            found = [task.found.get() for _ in range(task.found.qsize())]
            if found and task is self._current:
                began = monotonic()
                self.progressed.emit(found[-1])
                self._due = monotonic() + min(1.0, _IDLE_SHARE * (monotonic() - began))
        if over and task is self._current:
            self._current = None
            if isinstance(task.error, MeleeLabError):
                self.failed.emit(str(task.error))
            self.finished.emit()
            if task.error is not None and not isinstance(task.error, MeleeLabError):
                raise task.error


class Workers:
    """The worker processes of one window. They start with the first study and stay for the next."""

    def __init__(self) -> None:
        self.count = all_cores()
        """How many the next study gets."""
        self._lock = threading.Lock()
        self._pools: dict[int, Pool] = {}
        self._users: Counter[int] = Counter()

    @staticmethod
    def of(workspace: Workspace) -> Workers:
        """The one set that belongs to a workspace."""
        workers: Workers | None = workspace.property("workers")
        if workers is None:
            workspace.setProperty("workers", workers := Workers())
        return workers

    def playing(self, recipe: Recipe) -> Callable[[BackgroundTask], Iterator[Result]]:
        """Work for a `Task`: make a study and stream its results."""
        return partial(self._play, recipe, self.count)

    def process_ids(self) -> list[int]:
        """The workers that are alive."""
        return [id for pool in list(self._pools.values()) for id in pool.process_ids()]

    def close(self) -> None:
        """End the workers now. Stop the tasks that use them first."""
        with self._lock:
            for pool in self._pools.values():
                pool.close()

    def _play(self, recipe: Recipe, count: int, task: BackgroundTask) -> Iterator[Result]:
        study = recipe()
        with self._borrowed(count) as pool:
            yield from unfitted_first(study, pool, task.cancel)

    @contextmanager
    def _borrowed(self, count: int) -> Iterator[Pool]:
        with self._lock:
            for size in [size for size in self._pools if size != count and not self._users[size]]:
                self._pools.pop(size).close()
            pool = self._pools.setdefault(count, Pool(count))
            self._users[count] += 1
        try:
            yield pool
        finally:
            with self._lock:
                self._users[count] -= 1
