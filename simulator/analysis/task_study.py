"""How a study runs when its work is a list of tasks on one scene, and not batches of whole fights."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from time import monotonic
from typing import Any, Final

import attrs

from simulator.analysis.playing import Packer, Stopped, Task
from simulator.analysis.pool import Pool
from simulator.analysis.results import CANCELLED, DONE, RUNNING, Result
from simulator.analysis.study import Study

Work = tuple[Callable[..., Any], tuple[Any, ...]]
"""A `Task`'s function and arguments."""
_UPDATE_SECONDS: Final = 0.25
_POLL_SECONDS: Final = 0.05


class TaskStudy(Study):
    """Each task gives the same answer on any worker, so the number of workers changes nothing."""

    def task_count(self) -> int:
        """How many tasks there are."""
        raise NotImplementedError

    def work(self, number: int) -> Work:
        """One task."""
        raise NotImplementedError

    def report(self, answers: Mapping[int, Any]) -> Result:
        """The findings, and the fights behind them, from the tasks that are done."""
        raise NotImplementedError

    def results(self, pool: Pool, cancel: threading.Event, updates: bool) -> Generator[Result, None, None]:
        answers: dict[int, Any] = {}
        began = due = monotonic()
        status = CANCELLED
        try:
            with suppress(Stopped):
                for _ in self._play(pool, cancel, answers):
                    if updates and monotonic() >= due:
                        yield self._result(answers, RUNNING, began)
                        due = monotonic() + _UPDATE_SECONDS
                status = DONE
        except Exception:
            yield self._result(answers, CANCELLED, began)
            raise
        yield self._result(answers, status, began)

    def _play(self, pool: Pool, cancel: threading.Event, answers: dict[int, Any]) -> Iterator[None]:
        parcel, numbers = Packer().pack(self.documents[0]), range(self.task_count())
        out: dict[Future[Any], int] = {}
        early: dict[int, Any] = {}
        with pool.booking(cancel) as submit:
            yield
            while len(answers) < len(numbers):
                sent = len(answers) + len(early) + len(out)
                for number in numbers[sent : sent + (1 if pool.in_process else 2 * pool.workers) - len(out)]:
                    out[submit(Task(parcel, *self.work(number)))] = number
                for future in wait(out, _POLL_SECONDS, FIRST_COMPLETED).done:
                    early[out.pop(future)] = future.result()
                while len(answers) in early:
                    answers[len(answers)] = early.pop(len(answers))
                if cancel.is_set():
                    raise Stopped
                yield

    def _result(self, answers: Mapping[int, Any], status: str, began: float) -> Result:
        result, seconds, done = self.report(answers), monotonic() - began, len(answers) / max(1, self.task_count())
        warnings = result.warnings
        if status == CANCELLED:
            warnings = (f"Stopped early, with {done:.0%} of the work done.", *warnings)
        common = {"seed": self.seed, "complete": status == DONE, "verdict": result.verdict, "warnings": list(warnings)}
        return attrs.evolve(
            result,
            data={**result.data, **common},
            warnings=warnings,
            documents=self.documents,
            seed=self.seed,
            status=status,
            progress=1.0 if status == DONE else done,
            seconds=seconds,
            seconds_left=0.0 if status != RUNNING else seconds * (1 - done) / done if done else None,
        )
