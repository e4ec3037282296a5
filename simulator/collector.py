"""The one switch of the garbage collector. Pauses are counted, so they may overlap and end on any thread."""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.RLock()
_pauses = 0
_was_running = False


def pause() -> None:
    """Stop automatic collection until every `pause` has had its `resume`."""
    global _pauses, _was_running
    with _lock:
        if not _pauses:
            _was_running = gc.isenabled()
            gc.disable()
        _pauses += 1


def resume() -> None:
    """End one pause. The last leaves the collector as the first found it."""
    global _pauses
    with _lock:
        _pauses -= 1
        if not _pauses and _was_running:
            gc.enable()


@contextmanager
def paused() -> Iterator[None]:
    """A pause for the length of a block."""
    pause()
    try:
        yield
    finally:
        resume()
