"""What the window has open: one scene, its edit history, and the fight on it. Modes meet only here."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from simulator.fight.scene import Scene
from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.schema import Data


def stamp_of(path: Path | None) -> str:
    """Text that changes when a file does; empty if there is no file."""
    with suppress(OSError):
        if path is not None:
            facts = path.stat()
            return f"{facts.st_mtime_ns} {facts.st_size}"
    return ""


class Workspace(QObject):
    """The open document."""

    opened = Signal(object)
    """Another scene was opened. `scene_changed` comes first."""
    scene_changed = Signal(object)
    """The scene was opened, edited, or an edit was undone."""
    history_changed = Signal()
    """What Undo and Redo would do has changed. The stack's own signals also fire while it is being freed."""
    fight_offered = Signal(object)
    """A `Session` is to be shown in Fight mode. Its scene may be a variant of the open one."""
    fight_changed = Signal()
    mode_requested = Signal(str)
    """"setup", "fight" or "analyse"."""
    picture_offered = Signal(object)
    """The `Path` of a plain picture to lay under the map. Set up mode has been requested first."""
    path_changed = Signal()
    """The scene or the fight was saved, perhaps under another name."""
    told = Signal(str)
    """A passing message for the user."""
    failed = Signal(str)
    """An error for the user, which stays until it is dismissed."""

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = scene
        self.path: Path | None = None
        """The scene's file; None for an example, an import or a new scene."""
        self.stamp = ""
        """That file as it was when last read or written, to notice a change by another program."""
        self.edits = QUndoStack(self)
        """Set up's one history. It is clean while the scene matches its file."""
        self.edits.indexChanged.connect(self.history_changed)
        self.session: Session | None = None
        """The fight in progress, which Fight mode keeps up to date through `track_fight`."""
        self.fight_path: Path | None = None
        self.fight_unsaved = False
        """A person has made decisions in the fight since it was last saved."""

    @property
    def unsaved(self) -> bool:
        """Whether closing now would lose work."""
        return not self.edits.isClean() or self.fight_unsaved

    def open(self, scene: Scene, path: Path | None = None, unsaved: bool = False) -> None:
        """Replace the document."""
        self.path, self.stamp = path, stamp_of(path)
        self.session, self.fight_path, self.fight_unsaved = None, None, False
        self.edits.clear()
        if unsaved:
            self.edits.resetClean()
        self.show(scene)
        self.opened.emit(scene)

    def edit(self, text: str, document: Data) -> None:
        """Change the scene, as one step of the history. A bad `document` raises `InputError` and changes nothing.

        Build `document` from `scene.document` without changing that; reuse its "map" object if the map is the same.
        """
        same_map = document.get("map") is self.scene.document["map"]
        scene = build_scene(document, self.scene.board if same_map else None)
        if scene.document != self.scene.document:
            self.edits.push(_Swap(self, text, scene))

    def mark_saved(self, path: Path) -> None:
        """Record that the scene now matches the file at `path`."""
        self.path, self.stamp = path, stamp_of(path)
        self.edits.setClean()
        self.path_changed.emit()

    def mark_fight_saved(self, path: Path) -> None:
        """Record that the fight now matches the file at `path`."""
        self.fight_path, self.fight_unsaved = path, False
        self.path_changed.emit()

    def show(self, scene: Scene) -> None:
        """Make `scene` the current one, outside the history."""
        self.scene = scene
        self.scene_changed.emit(scene)

    def offer_fight(self, session: Session, path: Path | None = None) -> None:
        """Show a saved or sampled fight in Fight mode."""
        self.session, self.fight_path, self.fight_unsaved = session, path, False
        self.fight_offered.emit(session)
        self.mode_requested.emit("fight")

    def track_fight(self, session: Session, decided: bool) -> None:
        """Record that the fight has moved on; `decided` if a person's decision moved it."""
        if session is not self.session:
            self.session, self.fight_path, self.fight_unsaved = session, None, False
        self.fight_unsaved |= decided
        self.fight_changed.emit()


class _Swap(QUndoCommand):
    """Swaps two documents. It keeps plain data, as a built scene holds large caches."""

    def __init__(self, workspace: Workspace, text: str, after: Scene) -> None:
        super().__init__(text)
        self._workspace = workspace
        self._before, self._after = workspace.scene.document, after.document
        self._built: Scene | None = after

    def _show(self, document: Data) -> None:
        current = self._workspace.scene
        built, self._built = self._built, None
        same_map = document["map"] is current.document["map"]
        self._workspace.show(built or build_scene(document, current.board if same_map else None))

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)
