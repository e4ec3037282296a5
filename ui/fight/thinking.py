"""The expert's searches, which run on the worker processes so that the window stays free."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from simulator.analysis import DONE, Result
from simulator.analysis.studies.picks import ExpertsPick, unpack
from simulator.fight.actions import Action
from simulator.fight.session import Session
from ui.analyse.tasks import Task, Workers
from ui.workspace import Workspace


class Thinker(QObject):
    """Runs one search at a time."""

    failed = Signal(str)

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._workers = Workers.of(workspace)
        self._then: Callable[[Action | str], None] = lambda pick: None
        self._task = Task(self)
        self._task.progressed.connect(self._take)
        self._task.failed.connect(self.failed)

    def search(self, session: Session, then: Callable[[Action | str], None]) -> None:
        """Find what the expert decides at the moment on show, and pass that to `then`."""
        study, self._then = ExpertsPick(session), then
        self._task.start(self._workers.playing(lambda: study))

    def shut_down(self) -> None:
        """The window is closing: end the workers."""
        self._task.shut_down()
        self._workers.close()

    def _take(self, result: Result) -> None:
        if result.status == DONE:
            self._then(unpack(result.data["pick"]))
