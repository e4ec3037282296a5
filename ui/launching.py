"""Work that Python and PySide would do while the window starts, and that the app has no use for."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """Hold the garbage collector back. What is made meanwhile lives as long as the window, so it is never searched."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()


def skip_feature_search() -> None:
    """Stop PySide reading the source of each module that is imported after it, to support `__feature__` imports.

    The app has none. PySide offers no switch, so this gives the answer that it reaches itself in a bundle, which has no
    source. If a later PySide drops the function, this does nothing.
    """
    if (feature := sys.modules.get("shibokensupport.feature")) is not None:
        vars(feature)["_mod_uses_pyside"] = lambda module: False
