"""One question's state: its run in progress, and its latest two results."""

from __future__ import annotations

from collections.abc import Sequence

import attrs
from PySide6.QtCore import QObject, Signal

from simulator.analysis import Play, Result
from simulator.analysis.batch import with_lines
from simulator.analysis.scenes import in_place_of
from simulator.errors import InputError
from simulator.files.lessons import plays_alike
from simulator.schema import Data
from simulator.wording import listed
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
        return finding.document is not None and not plays_alike(finding.document, now)

    def keepable(self) -> list[Play]:
        """The fitted plays on show whose fighters are in the open scene, with the sheets and plans that they had."""
        if self.shown is None or self.running:
            return []
        now = {fighter["name"]: fighter for fighter in self._workspace.scene.document["fighters"]}
        fitted = [play for play in self.shown.result.plays if play.fitted and play.name in now]
        return [play for play in fitted if in_place_of(now[play.name], play.fighter) == now[play.name]]

    def keep(self, plays: Sequence[Play]) -> None:
        """Add fitted lines to their fighters' plans, as one step of the scene's history. A fighter's first counts."""
        lines, document = {play.name: play.fitted for play in reversed(plays)}, self._workspace.scene.document
        fighters = [with_lines(each, lines.get(each["name"], ())) for each in document["fighters"]]
        text = f"Keep the fitted plan of {listed(reversed(lines), 3)}"
        self._workspace.edit(text, {**document, "fighters": fighters})
        self._workspace.told.emit(f"{text}: done. Edit > Undo takes it back.")

    def start(self, seed: int, fit: str) -> None:
        """Ask the form's question. A run in progress gives way."""
        self.error, self.live, self.showing_previous = "", None, False
        try:
            request = self.form.request(seed)
        except InputError as error:
            self.error = str(error)
        else:
            self._asked = request, self._workspace.scene.document if request.uses_scene else None, self._opening
            self._task.start(Workers.of(self._workspace).playing(lambda: request.recipe().with_fit(fit)))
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
