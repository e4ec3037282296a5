"""What the window has open: one scene, its edit history, and the fight on it. Modes meet only here."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

import attrs
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from simulator.fight.scene import Scene
from simulator.fight.session import Moment, Session
from simulator.files.building import build_scene
from simulator.files.lessons import plays_alike, with_renames_followed, with_teaching_of
from simulator.files.studies import clean_studies, following_names, with_studies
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
    studies_changed = Signal()
    """Only the scene's saved studies have changed, which bears on no fight."""
    history_changed = Signal()
    """What Undo and Redo would do has changed. The stack's own signals also fire while it is being freed."""
    fight_offered = Signal(object)
    """A `Session` is to be shown in Fight mode. Its scene may be a variant of the open one."""
    fight_changed = Signal()
    mode_requested = Signal(str)
    """"setup", "fight", "analyse" or "lesson"."""
    mode_shown = Signal()
    """`mode_key` has changed."""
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
        self.mode_key = ""
        """The mode on show."""
        self.lesson = self.lesson_step = 0
        """The places of the lesson that is played, added to and exported, and of its present step."""
        self._stamps: dict[str, str] = {}
        self.edits = QUndoStack(self)
        """Set up's one history. It is clean while the scene matches its file."""
        self.edits.indexChanged.connect(self.history_changed)
        self.session: Session | None = None
        """The fight in progress, which Fight mode keeps up to date through `track_fight`."""
        self.fight_path: Path | None = None
        self.fight_unsaved = False
        """A person has made decisions in the fight since it was last saved, or it has gone on beyond its file."""
        self.fight_played = False
        """It has been played on, beyond the bots' opening moves or the record that it came with."""
        self.fight_basis = scene.document
        """The open scene as it was when the fight began."""
        self._latest: Moment | None = None

    @property
    def folder(self) -> Path | None:
        """The folder of the scene's file, if it has one."""
        return self.path.parent if self.path else None

    @property
    def studies(self) -> list[Data]:
        """The scene's saved studies."""
        return list(self.scene.document.get("studies", ()))

    @property
    def unsaved(self) -> bool:
        """Whether closing now would lose work."""
        return not self.edits.isClean() or self.fight_unsaved

    @property
    def fight_under_way(self) -> bool:
        """Whether the fight has been played in or saved, and is not over at the moment on show."""
        begun = self.fight_played or self.fight_path is not None
        return begun and self.session is not None and not self.session.finished

    @property
    def fight_matters(self) -> bool:
        """Whether the user would miss the fight if an edit of the scene restarted it."""
        return self.fight_under_way or self.fight_unsaved or self.fight_path is not None

    @property
    def fight_outdated(self) -> bool:
        """Whether the scene has been edited since the fight began, but for annotations, lessons and studies."""
        return not plays_alike(with_studies(self.scene.document), with_studies(self.fight_basis))

    def note_file(self, path: Path | None, stamp: str | None = None) -> None:
        """Record that a file has just been read or written; or that it was when it had `stamp`."""
        if path is not None:
            self._stamps[os.path.realpath(path)] = stamp_of(path) if stamp is None else stamp

    def noted_stamp(self, path: Path | None) -> str:
        """The stamp that a file had when this window last read or wrote it; empty if it never has."""
        return self._stamps.get(os.path.realpath(path), "") if path else ""

    def changed_on_disk(self, path: Path) -> bool:
        """Whether something else has written to a file since then."""
        return os.path.realpath(path) in self._stamps and stamp_of(path) not in ("", self.noted_stamp(path))

    def open(self, scene: Scene, path: Path | None = None, unsaved: bool = False) -> None:
        """Replace the document."""
        self.path, self.lesson, self.lesson_step = path, 0, 0
        self.note_file(path)
        self._set_fight(None)
        self.edits.clear()
        if unsaved:
            self.edits.resetClean()
        self.show(scene)
        self.opened.emit(scene)

    def edit(self, text: str, document: Data) -> None:
        """Change the scene, as one step of the history. A bad `document` raises `InputError` and changes nothing.

        Build `document` from `scene.document` without changing that; reuse its "map" object if the map is the same.
        The scene keeps its studies, whatever `document` has.
        """
        same_map = document.get("map") is self.scene.document["map"]
        scene = build_scene(with_studies(document), self.scene.board if same_map else None)
        if (followed := with_renames_followed(scene.document, self.scene.document)) is not scene.document:
            scene = build_scene(followed, scene.board)
        studies = following_names(self.studies, self.scene.document, scene.document)
        scene = attrs.evolve(scene, document=with_studies(scene.document, studies))
        if scene.document != self.scene.document:
            self.edits.push(_Swap(self, text, scene))

    def edit_studies(self, text: str, studies: list[Data], merge: str = "") -> None:
        """Change the saved studies, as one step. Steps in a row with the same `merge` key, as in typing, become one."""
        if (studies := clean_studies(studies)) != self.studies:
            self.edits.push(_SwapStudies(self, text, studies, merge))

    def mark_saved(self, path: Path) -> None:
        """Record that the scene now matches the file at `path`."""
        self.path = path
        self.note_file(path)
        self.edits.setClean()
        self.path_changed.emit()

    def mark_fight_saved(self, path: Path) -> None:
        """Record that the fight now matches the file at `path`."""
        self.fight_path, self.fight_unsaved = path, False
        self.note_file(path)
        self.path_changed.emit()

    def show(self, scene: Scene) -> None:
        """Make `scene` the current one, outside the history. A fight on it takes its annotations and lessons."""
        self.scene, session = scene, self.session
        if session and not self.fight_outdated and session.scene.document["map"] == scene.document["map"]:
            session.scene = attrs.evolve(
                session.scene, document=with_teaching_of(session.scene.document, scene.document)
            )
        self.scene_changed.emit(scene)

    def show_mode(self, key: str) -> None:
        """Record which mode is on show."""
        self.mode_key = key
        self.mode_shown.emit()

    def offer_fight(self, session: Session, path: Path | None = None) -> None:
        """Show a saved or sampled fight in Fight mode."""
        self._set_fight(session, path)
        self.fight_offered.emit(session)
        self.mode_requested.emit("fight")

    def restore_fight(self, session: Session, path: Path | None, unsaved: bool, played: bool, outdated: bool) -> None:
        """Put back a recovered fight, without going to Fight mode."""
        self._set_fight(session, path)
        self.fight_unsaved, self.fight_played = unsaved, played
        if outdated:
            self.fight_basis = session.scene.document
        self.fight_offered.emit(session)

    def track_fight(self, session: Session, decided: bool, opening: bool = False) -> None:
        """Record that the fight has moved on: `decided` if a person moved it, `opening` if bots who come first did."""
        if session is not self.session:
            self._set_fight(session)
        grown, self._latest = session.moments[-1] is not self._latest, session.moments[-1]
        self.fight_played |= decided or (grown and not opening)
        self.fight_unsaved |= decided or (grown and self.fight_path is not None)
        self.fight_changed.emit()

    def _set_fight(self, session: Session | None, path: Path | None = None) -> None:
        self.session, self.fight_path, self.fight_basis = session, path, self.scene.document
        self.fight_unsaved = self.fight_played = False
        self._latest = session.moments[-1] if session else None
        self.note_file(path)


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


class _SwapStudies(QUndoCommand):
    def __init__(self, workspace: Workspace, text: str, after: list[Data], merge: str) -> None:
        super().__init__(text)
        self._workspace, self._merge = workspace, merge
        self._before, self._after = workspace.studies, after

    def _show(self, studies: list[Data]) -> None:
        scene = self._workspace.scene
        self._workspace.scene = attrs.evolve(scene, document=with_studies(scene.document, studies))
        self._workspace.studies_changed.emit()

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _SwapStudies) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setText(other.text())
        return True
