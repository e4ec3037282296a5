"""What happens after an error that nothing expected."""

from __future__ import annotations

import sys
import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from simulator.errors import MeleeLabError
from ui.storage.folders import data_folder

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_LARGEST_LOG = 1_000_000


def write_log(error: BaseException) -> Path | None:
    """Add an error to the log in the user's data folder; None if that cannot be written."""
    text = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}\n{''.join(traceback.format_exception(error))}\n"
    if sys.stderr is not None:
        sys.stderr.write(text)
    try:
        path = data_folder() / "errors.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(text)
    except OSError:
        return None
    return path


def describe(error: BaseException, log: Path | None) -> str:
    """An unexpected error, for the user."""
    where = f" The details are in {log}." if log else ""
    return f"Something went wrong inside Melee Lab ({type(error).__name__}: {str(error)[:200]}).{where}"


class FaultHandler:
    """A `sys.excepthook` that logs the error, autosaves, and says so in the window, which stays open."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._last = ""

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        window = self._window
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif isinstance(error, MeleeLabError):
            window.workspace.failed.emit(str(error))
        elif (text := "".join(traceback.format_exception(error))) != self._last or window.banner.isHidden():
            # An error in painting comes again with each frame, the one that shows this message included.
            self._last = text
            message = describe(error, write_log(error))
            try:
                saved = window.storage.autosave_now() is not None
            except Exception as second:
                write_log(second)
                saved = False
            message += " Your work has been autosaved." if saved else " The autosave failed too, so save your work now."
            window.workspace.failed.emit(message)
