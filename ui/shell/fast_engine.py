"""What the window says about the compiled engine, which `packaging/run.py` builds in the background."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

READY = "The fast engine is ready. Melee Lab will use it from its next start."
_LOOK_MS = 2000


def advice() -> str:
    """For someone who is waiting on the plain engine: how to get the fast one."""
    coming = _coming()
    if coming and coming.is_dir():
        return READY
    if coming:
        try:
            step = coming.with_suffix(".failed").read_text(encoding="utf-8")
        except OSError:
            step = "It is being compiled now, which takes a few minutes, and will be used from the next start."
    elif getattr(sys, "frozen", False):
        step = "This copy of Melee Lab was built without it."
    elif os.environ.get("MELEELAB_COMPILE") == "0":
        step = "It is turned off by MELEELAB_COMPILE=0."
    else:
        step = "To get it, install a C compiler and Python's headers, and run “pip install .” in Melee Lab's folder."
    return f"The fast engine fits them several times sooner. {step}"


def announce_when_ready(tell: Callable[[str], None], parent: QObject) -> None:
    """Tell the user once, if an engine is being compiled and it arrives."""
    coming = _coming()
    if coming is None:
        return

    def look() -> None:
        if coming.is_dir():
            tell(READY)
        else:
            QTimer.singleShot(_LOOK_MS, parent, look)

    QTimer.singleShot(_LOOK_MS, parent, look)


def _coming() -> Path | None:
    folder = os.environ.get("MELEELAB_ENGINE_COMING")
    return Path(folder) if folder else None
