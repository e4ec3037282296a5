"""Files that come from outside the window: dropped on it, named at the start, or sent by the Finder."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

_RETRY_MS = 100


class Arrivals(QObject):
    """Opens them in turn, and never behind a dialog, whose answer is about the work that is open now."""

    def __init__(self, open_path: Callable[[Path], object], parent: QObject) -> None:
        super().__init__(parent)
        self._open_path = open_path
        self._waiting: list[Path] = []
        self._opening = False

    def add(self, paths: Iterable[Path]) -> None:
        """Open files soon. Opening may ask a question, and the program that sent them waits until this returns."""
        self._waiting = list(dict.fromkeys([*self._waiting, *(path.absolute() for path in paths)]))
        QTimer.singleShot(0, self, self._open)

    @contextmanager
    def from_finder(self, app: QCoreApplication) -> Iterator[None]:
        """Take the files that macOS sends to the application."""

        def hear(event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent) and event.file():
                self.add([Path(event.file())])
                return True
            return type(app).event(app, event)

        # An event filter on the application would run Python for every event of every widget.
        app.event = hear  # type: ignore[method-assign]
        try:
            yield
        finally:
            del app.event

    def _open(self) -> None:
        while self._waiting and not self._opening:
            if QApplication.activeModalWidget() is not None:
                QTimer.singleShot(_RETRY_MS, self, self._open)
                return
            self._opening = True
            try:
                self._open_path(self._waiting[0])
            finally:
                self._opening = False
                del self._waiting[0]
