"""Start the window, or say plainly why it cannot start."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from ui import launching

_WITHOUT = "Every other command works without a display; see `meleelab --help`."
_LIBRARIES = (
    "On Debian or Ubuntu, install them with: sudo apt-get install libegl1 libgl1 libglib2.0-0 libdbus-1-3 "
    "libfontconfig1 libxkbcommon0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0 "
    "libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0"
)


def missing_qt(error: ImportError) -> str:
    """What to tell the user if `error` means that Qt cannot be loaded; empty for any other import error."""
    if "shared object" in str(error):
        return f"Qt needs system libraries that are missing ({error}).\n{_LIBRARIES}"
    if "DLL load" in str(error) or (isinstance(error, ModuleNotFoundError) and error.name == "PySide6"):
        return f"Qt cannot be loaded ({error}). Install Melee Lab again."
    return ""


def open_window(path: Path | None, console: bool = True) -> int:
    """Run the window until it is closed. Without a `path`, it reopens the last file."""
    if console and path is not None and not os.path.isfile(path):
        return _fail(f"{path}: {'is not a file' if os.path.exists(path) else 'no such file'}", 2)
    shown_on = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    if sys.platform not in ("win32", "darwin") and not shown_on:
        return _fail(f"The window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.\n{_WITHOUT}")
    with launching.without_collecting():
        try:
            _start_qt()
            from ui import app
            from ui.storage.recent import last_file
        except ImportError as error:
            if message := missing_qt(error):
                return _fail(message)
            raise
        window = app.make_window()
    return 1 if window is None else app.run(window, path or last_file())


def _start_qt() -> None:
    """Make the application. Qt aborts the process if it finds no way to draw, so that is caught as a message."""
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    heard: list[str] = []

    def hear(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            heard.append(text)
            return
        cause = (heard or [text])[0].strip()
        advice = _WITHOUT if "connect to display" in cause else f"System libraries may be missing. {_LIBRARIES}"
        os._exit(_fail(f"The window cannot open: {cause}\n{advice}"))

    if QApplication.instance() is None:
        before = qInstallMessageHandler(hear)
        QApplication(["meleelab"])
        qInstallMessageHandler(before)


def _fail(message: str, status: int = 1) -> int:
    print(message, file=sys.stderr, flush=True)
    return status
