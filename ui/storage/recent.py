"""The files and the folder that were used last."""

from __future__ import annotations

import json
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
    """Where a dialog starts."""
    name = str(settings().value(_FOLDER, ""))
    return Path(name) if name and Path(name).is_dir() else Path.home()


def _store(paths: list[Path]) -> None:
    settings().setValue(_FILES, json.dumps([str(path) for path in paths[:MOST]]))
