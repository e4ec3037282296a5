"""One question's state: its run in progress, and its latest two results."""

from __future__ import annotations

import attrs
from PySide6.QtCore import QObject, Signal

from simulator.analysis import Result
from simulator.errors import InputError
from simulator.schema import Data
from ui.analyse.forms.base import Form, Request
from ui.analyse.tasks import Task, Workers
from ui.workspace import Workspace


@attrs.frozen(eq=False)
class Finding:
    """A result, and what was asked."""

    result: Result
    request: Request
    document: Data | None
    """The open scene at the time, if the result depends on it."""
    opening: int
    """How many scenes had been opened by then."""

    def shares_scenes(self, other: Finding) -> bool:
        """Whether both are about the same scenes under the same systems, however these were edited in between."""
        own, others = ([(each.get("name"), each["system"]) for each in it.result.documents] for it in (self, other))
        return own == others and (self.document is None or self.opening == other.opening)


class Inquiry(QObject):
    """Runs what its form asks. The latest result becomes the previous one only once a new run has counted a fight."""

    changed = Signal()
    settled = Signal()
    """A run has begun or ended."""

    def __init__(self, form: Form, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.form = form
        self.latest: Finding | None = None
        self.previous: Finding | None = None
        self.showing_previous = False
        self.live: Result | None = None
        """The last word from the run in progress."""
        self.error = ""
        self._workspace = workspace
        self._asked: tuple[Request, Data | None, int] | None = None
        self._opening = 0
        workspace.opened.connect(self._count_opening)
        self._task = Task(self)
        self._task.progressed.connect(self._progress)
        self._task.failed.connect(self._fail)
        self._task.finished.connect(self._settle)

    @property
    def running(self) -> bool:
        """Whether a run is in progress."""
        return self._task.running

    @property
    def shown(self) -> Finding | None:
        """The finding on show."""
        return self.previous if self.showing_previous else self.latest

    def is_stale(self, finding: Finding) -> bool:
        """Whether the scene has changed since a finding was made."""
        now = self._workspace.scene.document
        return finding.document is not None and finding.document is not now and finding.document != now

    def start(self, seed: int) -> None:
        """Ask the form's question. A run in progress gives way."""
        self.error, self.live, self.showing_previous = "", None, False
        try:
            request = self.form.request(seed)
        except InputError as error:
            self.error = str(error)
        else:
            self._asked = request, self._workspace.scene.document if request.uses_scene else None, self._opening
            self._task.start(Workers.of(self._workspace).playing(request.recipe))
        self._settle()

    def cancel(self) -> None:
        """Stop, keeping what has been counted."""
        self._task.cancel()

    def show_previous(self, on: bool) -> None:
        """Switch between the two results."""
        self.showing_previous = on and self.previous is not None
        self._settle()

    def shut_down(self) -> None:
        """Stop for good."""
        self._task.shut_down()

    def _count_opening(self) -> None:
        self._opening += 1

    def _progress(self, result: Result) -> None:
        self.live = result
        if result.fights and self._asked is not None:
            if self.latest is not None and self.latest.request is not self._asked[0]:
                self.previous = self.latest
            self.latest = Finding(result, *self._asked)
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self.error = message

    def _settle(self) -> None:
        self.changed.emit()
        self.settled.emit()
