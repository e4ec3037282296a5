"""Clears away the temporary files that a crash in the middle of a save leaves."""

from __future__ import annotations

import glob
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_ENDING = f".{'[0-9a-f]' * 8}.tmp"
_STALE_SECONDS = 600
"""A younger one may be a save that another window is still making."""


def clear_drafts_of(path: Path) -> None:
    """Those of one file. Nothing else in a folder of the user's is touched."""
    target = Path(os.path.realpath(path))
    _clear(target.parent.glob(f".{glob.escape(target.name[:40])}{_ENDING}"), _STALE_SECONDS)


def clear_drafts_under(folder: Path, abandoned: bool = False) -> None:
    """All in one of the program's own folders; however young, if its window no longer runs."""
    _clear(folder.rglob(f".*{_ENDING}"), 0 if abandoned else _STALE_SECONDS)


def _clear(drafts: Iterable[Path], age: float) -> None:
    with suppress(OSError):
        for draft in drafts:
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime >= age:
                    draft.unlink()
