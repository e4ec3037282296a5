"""Where the user's own data and settings live. MELEELAB_HOME moves both into one folder."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings


def data_folder() -> Path:
    """The folder for the library, autosaves and the error log. It may not exist yet."""
    return _home() or platformdirs.user_data_path("meleelab", appauthor=False)


def library_folder() -> Path:
    """The folder of the personal library."""
    return data_folder() / "library"


def settings() -> QSettings:
    """What the window remembers between runs."""
    folder = _home() or platformdirs.user_config_path("meleelab", appauthor=False)
    return QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)


def _home() -> Path | None:
    home = os.environ.get("MELEELAB_HOME")
    return Path(home).expanduser() if home else None
