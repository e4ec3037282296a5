"""A study that searches first, and then counts the fights of what it found."""

from __future__ import annotations

import copy
import threading
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Final

import attrs

from simulator.analysis.batch import Batch
from simulator.analysis.pool import Pool
from simulator.analysis.results import CANCELLED, DONE, RUNNING, Result
from simulator.analysis.study import MAX_FIGHTS, Preparing, Study, Trial
from simulator.analysis.tally import Ledger

ROUGH: Final = "These figures come from the search itself, so they flatter the leaders."
_FIRST_LANE: Final = 1 << 24
"""The search's dice begin here, far from those of the fit and of any counted fight."""
_SEARCH_SHARE: Final = 0.9
"""Of the progress bar."""


class SearchStudy(Study):
    """It searches in `fit_batches`, and has no batches until then. `describe` gives the leaders meanwhile."""

    searched = 0
    """The fights that the search has played, without those of fits."""
    _lane = _FIRST_LANE

    def fresh_lane(self) -> int:
        """Dice that nothing has used."""
        self._lane += 1
        return self._lane

    def play(self, batches: Sequence[Batch], fights: int) -> Preparing[list[Ledger]]:
        """Play each batch so many times."""
        ledgers: list[Ledger] = yield Trial(batches, fights)
        self.searched += fights * len(batches)
        return ledgers

    def checkpoint(self, after: int) -> int:
        return MAX_FIGHTS

    def results(self, pool: Pool, cancel: threading.Event, updates: bool) -> Generator[Result, None, None]:
        run = copy.copy(self)  # What one run finds must not be left for the next.
        with closing(Study.results(run, pool, cancel, updates)) as results:
            for result in results:
                yield run._as_a_whole(result)

    def _as_a_whole(self, result: Result) -> Result:
        """A result whose progress spans the search and the count."""
        searching, warnings = not self.batches, result.warnings
        progress = result.progress * _SEARCH_SHARE if searching else 1 - (1 - result.progress) * (1 - _SEARCH_SHARE)
        left = result.seconds_left
        if searching and result.status == RUNNING and self.searched:
            left = result.seconds * (1 - progress) / max(progress, 0.01)
        if searching and result.status == CANCELLED:
            warnings = ("Stopped early, before the search had ended.", *warnings[1:])
        return attrs.evolve(
            result,
            data={**result.data, "warnings": list(warnings), "searched": self.searched},
            warnings=warnings,
            fights=result.fights + self.searched,
            fitting=result.fitting and not self.searched,
            fit_fights=max(0, result.fit_fights - self.searched),
            progress=1.0 if result.status == DONE else progress,
            seconds_left=left,
        )
