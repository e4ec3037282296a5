"""The files and the folder that were used last."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from ui.storage.folders import settings

MOST = 10
_FILES, _FOLDER = "files/recent", "files/folder"


def recent_files() -> list[Path]:
    """The latest first."""
    try:
        return [Path(name) for name in json.loads(str(settings().value(_FILES, "[]")))][:MOST]
    except (ValueError, TypeError):
        return []


def last_file() -> Path | None:
    """The file that was opened or saved last, if it is still there."""
    return next((path for path in recent_files()[:1] if os.path.isfile(path)), None)


def remember(path: Path) -> None:
    """Put a file at the head of the list."""
    _store([path, *(each for each in recent_files() if each != path)])
    remember_folder(path)


def forget(path: Path | None = None) -> None:
    """Take a file off the list, or all of them."""
    _store([each for each in recent_files() if path not in (None, each)])


def remember_folder(path: Path) -> None:
    """Make the next dialog start beside this file."""
    settings().setValue(_FOLDER, str(path.parent))


def last_folder() -> Path:
    """Where a dialog starts: where the last one ended, or else where the user started the program, or at home."""
    name = str(settings().value(_FOLDER, ""))
    if name and Path(name).is_dir():
        return Path(name)
    with suppress(OSError):
        # A desktop's launcher starts a program in the root folder, or in its own.
        if (here := Path.cwd()) not in (here.parent, Path(sys.executable).parent) and os.access(here, os.W_OK):
            return here
    return Path.home()


def _store(paths: list[Path]) -> None:
    settings().setValue(_FILES, json.dumps([str(path) for path in paths[:MOST]]))
