"""When autosaves are written and deleted, and how one is brought back."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from simulator.errors import InputError
from ui.storage.folders import data_folder
from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.storage.autosaves import Autosave, Autosaves

AUTOSAVE_MS = 30_000


class Recovery(QObject):
    """Autosaves unsaved work within AUTOSAVE_MS of each change."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self._root = data_folder() / "autosaves"
        self.timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self.timer.timeout.connect(self._due)
        self._failing = False
        workspace.scene_changed.connect(self._changed)
        workspace.fight_changed.connect(self._changed)
        workspace.path_changed.connect(self._saved)

    @cached_property
    def autosaves(self) -> Autosaves:
        """The files. Most starts find none, and so need none of the code that reads and writes them."""
        from ui.storage.autosaves import Autosaves

        return Autosaves(self._root)

    def left_behind(self) -> list[Autosave]:
        """The autosaves of windows that crashed, newest first."""
        return self.autosaves.left_behind() if any(self._root.glob("*")) else []

    def autosave(self) -> Path | None:
        """Write an autosave, and return its scene file; None if that failed, which the user is told once."""
        try:
            written = self.autosaves.write(self.workspace)
        except InputError as error:
            if not self._failing:
                self.workspace.failed.emit(f"Autosave failed. {error}")
            self._failing = True
            return None
        self._failing = False
        return written

    def restore(self, autosave: Autosave, confirm: Callable[[], bool]) -> None:
        """Open an autosave as unsaved work, if it is sound and `confirm` then agrees."""
        from simulator.files.fights import load_fight
        from simulator.files.scenes import load_scene

        space, scene = self.workspace, load_scene(autosave.scene_file)
        session = load_fight(autosave.fight_file) if autosave.fight_file.exists() else None
        if not confirm():
            return
        if session is not None and session.scene.document == scene.document:
            scene = session.scene
        self.autosaves.adopt(autosave)
        space.open(scene, autosave.path, autosave.scene_unsaved)
        space.stamp = autosave.stamp
        if session is not None:
            space.offer_fight(session)
            space.track_fight(session, decided=True)
        space.told.emit(f"Recovered “{scene.name}”")

    def finish(self) -> None:
        """The window is closing with the user's consent, so nothing is left to recover."""
        self.timer.stop()
        self.autosaves.clear(recovered_too=True)

    def _changed(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def _due(self) -> None:
        if self.workspace.unsaved:
            self.autosave()

    def _saved(self) -> None:
        if not self.workspace.unsaved:
            self.autosaves.clear()
