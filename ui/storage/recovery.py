"""When autosaves are written and deleted, and how one is brought back."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer

from simulator.errors import InputError
from ui.storage.drafts import clear_drafts_under
from ui.storage.folders import data_folder, library_folder
from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.storage.autosaves import Autosave, Autosaves

T = TypeVar("T")
AUTOSAVE_MS = 30_000


class Recovery(QObject):
    """Autosaves unsaved work within AUTOSAVE_MS of each change, and tries again as often if that fails."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self._root = data_folder() / "autosaves"
        self.timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self.timer.timeout.connect(self._due)
        self._failing = False
        workspace.scene_changed.connect(self._changed)
        workspace.studies_changed.connect(self._changed)
        workspace.fight_changed.connect(self._changed)
        workspace.mode_shown.connect(self._changed)
        workspace.path_changed.connect(self._saved)

    @cached_property
    def autosaves(self) -> Autosaves:
        """The files. Most starts find none, and so need none of the code that reads and writes them."""
        from ui.storage.autosaves import Autosaves

        return Autosaves(self._root)

    def left_behind(self) -> list[Autosave]:
        """The autosaves of windows that crashed, newest first. Their temporary files are cleared."""
        clear_drafts_under(library_folder())
        return self.autosaves.left_behind() if any(self._root.glob("*")) else []

    def autosave(self) -> Path | None:
        """Write an autosave, and return its scene file; None if that failed, which the user is told once."""
        self.timer.start()
        try:
            written = self.autosaves.write(self.workspace)
        except InputError as error:
            if not self._failing:
                self.workspace.failed.emit(f"Autosave failed, and will be tried again. {error}")
            self._failing = True
            return None
        self.timer.stop()
        if self._failing:
            self.workspace.told.emit("Autosave works again")
        self._failing = False
        return written

    def restore(self, autosave: Autosave, confirm: Callable[[], bool]) -> None:
        """Open what is sound in an autosave as it was on show, if `confirm` agrees. `InputError` if nothing is."""
        from simulator.files.fights import load_fight
        from simulator.files.scenes import load_scene

        space, errors = self.workspace, list[InputError]()
        saved = _sound(load_scene, autosave.scene_file, errors)
        fought = autosave.round > 0 or autosave.fight_file.exists()
        session = _sound(load_fight, autosave.fight_file, errors) if fought else None
        scene = session.scene if session and (saved is None or saved.document == session.scene.document) else saved
        if scene is None:
            raise errors[0]
        if not confirm():
            return
        self.autosaves.adopt(autosave)
        # The fight's copy of the scene may be older than the scene's file, so Save must not put it there.
        space.open(scene, autosave.path if saved else None, autosave.scene_unsaved)
        space.note_file(space.path, autosave.stamp)
        if session is not None:
            space.restore_fight(
                session, autosave.fight_path, autosave.fight_unsaved, autosave.fight_played, autosave.fight_outdated
            )
            space.note_file(autosave.fight_path, autosave.fight_stamp)
        mode = autosave.mode or ("fight" if session and not space.fight_outdated else "setup")
        space.mode_requested.emit("setup" if mode == "fight" and errors and not session else mode)
        if errors:
            found = (
                "The scene was recovered, but not its fight" if saved else "Only the fight and its scene were recovered"
            )
            space.failed.emit(f"{found}. {errors[0]}\nFile > Recover unsaved work lists any earlier autosaves.")
        else:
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
        elif self._root.exists():
            self.autosaves.clear()

    def _saved(self) -> None:
        if self.workspace.unsaved:
            self._changed()
        else:
            self.autosaves.clear()


def _sound(load: Callable[[Path], T], path: Path, errors: list[InputError]) -> T | None:
    try:
        return load(path)
    except InputError as error:
        errors.append(error)
        return None
