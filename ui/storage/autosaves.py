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
from simulator.files.json_reading import read_json
from ui.storage.drafts import clear_drafts_under
from ui.workspace import Workspace

KEPT = 5
_ABOUT = ".about"
"""The file of an autosave's facts, which is written last."""
_PARTS = "[0-9]*.*"


@attrs.frozen
class Autosave:
    """One moment's scene, and its fight if one was under way."""

    about: Path
    time: float
    name: str = "An autosave whose details were lost"
    whole: bool = False
    """Whether its facts could be read. If not, all that it holds counts as unsaved."""
    path: Path | None = None
    """The file that the scene came from."""
    stamp: str = ""
    """The workspace's stamp of that file."""
    scene_unsaved: bool = True
    mode: str = ""
    """The mode that was on show, if that is known."""
    round: int = 0
    fight_path: Path | None = None
    fight_stamp: str = ""
    fight_unsaved: bool = True
    fight_played: bool = True
    fight_outdated: bool = True
    """If false, a fight on another scene than the autosave's is on a variant of it."""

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
        """Add an autosave and drop the oldest, or raise `InputError`. Returns its scene file.

        The scene is kept even if the fight cannot be. The next try then takes this one's place, and drops no other.
        """
        from simulator.files.scenes import save_scene
        from simulator.files.writing import write_atomically

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot be made: {error.strerror}", file=str(self.folder)) from None
        self._lock(self.folder)
        about, session = self.folder / f"{self._count + 1:06}{_ABOUT}", workspace.session
        save_scene(workspace.scene.document, about.with_suffix(".toml"), "")
        with suppress(OSError):
            about.with_suffix(".json").unlink()
        if not (workspace.fight_matters or workspace.mode_key == "fight"):
            session = None
        try:
            if session is not None:
                from simulator.files.fights import save_fight

                save_fight(session, about.with_suffix(".json"))
        finally:
            write_atomically(about, json.dumps(_facts(workspace, session.fight.round if session else 0)).encode())
        self._count += 1
        for part in self.folder.glob(_PARTS):
            if part.stem <= f"{self._count - KEPT:06}":
                with suppress(OSError):
                    part.unlink()
        return about.with_suffix(".toml")

    def left_behind(self) -> list[Autosave]:
        """The autosaves of windows that no longer run, whole and new ones first. Their litter is cleared."""
        found = []
        for folder in self.root.glob("*-*"):
            if folder != self.folder and folder.is_dir() and self._lock(folder):
                clear_drafts_under(folder, abandoned=True)
                parts = {part.stem: part for part in folder.glob(_PARTS) if part.suffix in (".toml", ".json")}
                found += [each for part in parts.values() if (each := _read(part))]
                if not parts:
                    self._delete(folder)
                elif folder not in self._recovered:
                    self._locks.pop(folder).unlock()
        return sorted(found, key=lambda each: (each.whole, each.time, each.about), reverse=True)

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


def _facts(workspace: Workspace, round: int) -> dict[str, object]:
    return {
        "name": workspace.scene.name,
        "path": str(workspace.path or ""),
        "stamp": workspace.noted_stamp(workspace.path),
        "scene_unsaved": not workspace.edits.isClean(),
        "mode": workspace.mode_key,
        "round": round,
        "fight_path": str(workspace.fight_path or ""),
        "fight_stamp": workspace.noted_stamp(workspace.fight_path),
        "fight_unsaved": workspace.fight_unsaved,
        "fight_played": workspace.fight_played,
        "fight_outdated": workspace.fight_outdated,
    }


def _read(part: Path) -> Autosave | None:
    """The autosave that a scene or fight file belongs to."""
    try:
        bare = Autosave(part.with_suffix(_ABOUT), part.stat().st_mtime)
    except OSError:
        return None
    try:
        facts = read_json(bare.about)
        return attrs.evolve(
            bare,
            name=str(facts["name"]),
            whole=True,
            path=Path(facts["path"]) if facts["path"] else None,
            stamp=str(facts["stamp"]),
            scene_unsaved=bool(facts["scene_unsaved"]),
            mode=facts["mode"] if facts.get("mode") in ("setup", "fight", "analyse", "lesson") else "",
            round=int(facts["round"]),
            fight_path=Path(facts["fight_path"]) if facts.get("fight_path") else None,
            fight_stamp=str(facts.get("fight_stamp", "")),
            fight_unsaved=bool(facts.get("fight_unsaved", True)),
            fight_played=bool(facts.get("fight_played", True)),
            fight_outdated=bool(facts.get("fight_outdated", True)),
        )
    except (InputError, KeyError, TypeError, ValueError):
        return bare
