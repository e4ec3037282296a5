"""On the plain engine a fit takes a while, so the answer of the unfitted bots is shown until it is done."""

from __future__ import annotations

import copy
import threading
from collections.abc import Iterator
from contextlib import closing

import attrs

import simulator
from simulator.analysis import Pool, Result, Study
from simulator.analysis.fit.fitting import NONE
from ui.shell import fast_engine

NOTICE = "This is a first answer, from bots that are not yet fitted to the scene."
_MOST_SECONDS = 3


def unfitted_first(study: Study, pool: Pool, cancel: threading.Event) -> Iterator[Result]:
    """A study's results. While it fits on the plain engine, they carry the unfitted answer and the fit's progress."""
    first: Result | None = None
    for result in study.stream(pool, cancel):
        if first is None and result.fitting and result.fit_fights and simulator.engine_build() == "plain":
            with closing(copy.copy(study).with_fit(NONE).stream(pool, cancel)) as answers:
                for first in answers:
                    yield _standing_in(first, result)
                    if first.seconds > _MOST_SECONDS:
                        break
        yield _standing_in(first, result) if first and not result.fights else result


def _standing_in(first: Result, real: Result) -> Result:
    warnings = (f"{NOTICE} {fast_engine.advice()}", *first.warnings)
    return attrs.evolve(first, warnings=warnings, fitting=True, status=real.status, progress=real.progress)
