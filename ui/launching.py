"""Spares the window's start the work of the garbage collector."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from simulator import collector


@contextmanager
def without_collecting() -> Iterator[None]:
    """Hold the garbage collector back. What is made meanwhile lives as long as the window, so it is never searched."""
    with collector.paused():
        try:
            yield
        finally:
            gc.freeze()
