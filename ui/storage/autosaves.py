"""Autosaves. Each running window has a folder of its own, and a lock that shows that it still runs."""

from __future__ import annotations

import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import attrs
from PySide6.QtCore import QLockFile

from simulator.errors import InputError
from simulator.files.reading import parse_json, read_text
from ui.workspace import Workspace

KEPT = 5
_ABOUT = ".about"
"""Written last, so an autosave that has this file is whole."""


@attrs.frozen
class Autosave:
    """One moment's scene, and its fight if one was under way."""

    about: Path
    name: str
    time: float
    path: Path | None
    """The file that the scene came from."""
    stamp: str
    """The workspace's stamp of that file."""
    scene_unsaved: bool
    round: int

    @property
    def scene_file(self) -> Path:
        return self.about.with_suffix(".toml")

    @property
    def fight_file(self) -> Path:
        return self.about.with_suffix(".json")

    @property
    def label(self) -> str:
        """How the user is shown it."""
        fight = f"Round {self.round} of " if self.round else ""
        return f"{time.strftime('%d %b %Y, %H:%M:%S', time.localtime(self.time))}    {fight}{self.name}"


class Autosaves:
    """This window's autosaves, and those left by windows that crashed."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / f"{os.getpid()}-{os.urandom(4).hex()}"
        self._count = 0
        self._locks: dict[Path, QLockFile] = {}
        self._recovered: set[Path] = set()

    def write(self, workspace: Workspace) -> Path:
        """Add an autosave and drop the oldest, or raise `InputError`. Returns its scene file."""
        from simulator.files.scenes import save_scene
        from simulator.files.writing import write_atomically

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot be made: {error.strerror}", file=str(self.folder)) from None
        self._lock(self.folder)
        self._count += 1
        about, session = self.folder / f"{self._count:06}{_ABOUT}", workspace.session
        save_scene(workspace.scene.document, about.with_suffix(".toml"), "")
        if session is not None and len(session.moments) > 1:
            from simulator.files.fights import save_fight

            save_fight(session, about.with_suffix(".json"))
        facts = {
            "name": workspace.scene.name,
            "path": str(workspace.path or ""),
            "stamp": workspace.stamp,
            "scene_unsaved": not workspace.edits.isClean(),
            "round": session.fight.round if session else 0,
        }
        write_atomically(about, json.dumps(facts).encode())
        for old in sorted(self.folder.glob(f"*{_ABOUT}"))[:-KEPT]:
            for part in self.folder.glob(f"{old.stem}.*"):
                with suppress(OSError):
                    part.unlink()
        return about.with_suffix(".toml")

    def left_behind(self) -> list[Autosave]:
        """The autosaves of windows that no longer run, newest first."""
        found = []
        for folder in self.root.glob("*-*"):
            if folder != self.folder and folder.is_dir() and self._lock(folder):
                found += [each for about in folder.glob(f"*{_ABOUT}") if (each := _read(about))]
                if folder not in self._recovered:
                    self._locks.pop(folder).unlock()
        return sorted(found, key=lambda each: (each.time, each.about), reverse=True)

    def adopt(self, autosave: Autosave) -> None:
        """Keep a recovered autosave and its neighbours from other windows, until `clear` deletes them."""
        if self._lock(autosave.about.parent):
            self._recovered.add(autosave.about.parent)

    def discard(self, found: list[Autosave]) -> None:
        """Delete autosaves that were left behind."""
        for folder in {each.about.parent for each in found}:
            self._delete(folder)

    def clear(self, recovered_too: bool = False) -> None:
        """Delete this window's autosaves, as nothing is left unsaved."""
        for folder in (self.folder, *(self._recovered if recovered_too else ())):
            self._delete(folder)

    def _lock(self, folder: Path) -> bool:
        if folder not in self._locks:
            lock = QLockFile(str(folder / "lock"))
            lock.setStaleLockTime(0)  # Stale only once its process has gone, however old it is.
            if not lock.tryLock(0):
                return False
            self._locks[folder] = lock
        return True

    def _delete(self, folder: Path) -> None:
        if lock := self._locks.pop(folder, None):
            lock.unlock()
        self._recovered.discard(folder)
        shutil.rmtree(folder, ignore_errors=True)


def _read(about: Path) -> Autosave | None:
    try:
        facts = parse_json(read_text(about))
        path = Path(facts["path"]) if facts["path"] else None
        name, when, stamp = str(facts["name"]), about.stat().st_mtime, str(facts["stamp"])
        return Autosave(about, name, when, path, stamp, bool(facts["scene_unsaved"]), int(facts["round"]))
    except (InputError, OSError, KeyError, TypeError, ValueError):
        return None
