"""Slow work that the user waits for, with the window still alive."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QWidget

from simulator import collector
from ui.widgets.card import column
from ui.widgets.text import Label

T = TypeVar("T")
PATIENCE = 0.25
"""Work that takes fewer seconds than this shows nothing."""


class WaitDialog(QDialog):
    """Closes once `ready` is true."""

    def __init__(self, parent: QWidget | None, text: str, ready: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._ready = ready
        self.setWindowTitle("Melee Lab")
        self.setMinimumWidth(360)
        self.label = Label(text, wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.label, QProgressBar(maximum=0, textVisible=False), buttons, spacing=12, margin=16))
        timer = QTimer(self, interval=20)
        timer.timeout.connect(self._look)
        timer.start()

    def _look(self) -> None:
        if self.isVisible() and self._ready():
            self.accept()


def wait_for(parent: QWidget | None, text: str, work: Callable[[], T]) -> T | None:
    """What `work` returns or raises; None if the user cancels. It runs on a thread: no writing, and no Qt."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            collector.resume()

    # A collection on that thread could destroy widgets, which only the main thread may. The thread has a pause of its
    # own, as it runs on after a cancel.
    with collector.paused():
        collector.pause()
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        thread.join(PATIENCE)
        if not outcome.done():
            dialog = WaitDialog(parent, text, outcome.done)
            waited = dialog.exec()
            dialog.deleteLater()
            if not waited:
                return None
        thread.join()
    return outcome.result()
