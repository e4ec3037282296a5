"""Starts the desktop app."""

from __future__ import annotations

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from simulator.resource_folder import RESOURCES
from ui.main_window import MainWindow
from ui.shell import fast_engine, faults


def make_window() -> MainWindow | None:
    """The window, not yet shown; or None, once the user has been told why there is none."""
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName("Melee Lab")
    app.setDesktopFileName("meleelab")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    try:
        return MainWindow()
    except Exception as error:
        from PySide6.QtWidgets import QMessageBox

        QMessageBox.critical(None, "Melee Lab cannot start", faults.describe(error, faults.write_log(error)))
        return None


def run(window: MainWindow, path: Path | None = None) -> int:
    """Show the window, with the file at `path` if one is given, until it is closed. Returns the exit code."""
    earlier, sys.excepthook = sys.excepthook, faults.FaultHandler(window)
    try:
        if path is not None:
            window.arrivals.add([path])
        QTimer.singleShot(0, window, window.storage.offer_recovery)
        fast_engine.announce_when_ready(window.toast.tell, window)
        window.present()
        app = QApplication.instance()
        assert app is not None
        with window.arrivals.from_finder(app):
            return QApplication.exec()
    finally:
        sys.excepthook = earlier
