"""Opens and saves the workspace's scene and fight, and sees that no work is lost.

Readers, writers and dialogs are imported where they are used, as the window starts without them.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.building import ONE_SIDE, build_scene
from simulator.files.reading import naming
from simulator.files.shipped import Example
from simulator.wording import counted
from ui.mode import Command
from ui.storage import recent
from ui.storage.drafts import clear_drafts_of
from ui.storage.menu import file_commands
from ui.storage.recovery import Recovery
from ui.workspace import Workspace, stamp_of

if TYPE_CHECKING:
    from ui.storage.dialogs import Dialogs

T = TypeVar("T")
_MAPS = "*.dd2vtt *.uvtt *.df2vtt *.json *.png *.jpg *.jpeg *.webp"
_SCENES, _FIGHTS, _ROSTERS = "Scenes (*.toml)", "Saved fights (*.json)", "Fighters (*.csv *.tsv *.txt)"
_ANY = "All files (*)"


class Storage(QObject):
    """The File menu. A failure is told through `workspace.failed`, and leaves what is open as it was."""

    commands_changed = Signal()

    def __init__(self, workspace: Workspace, window: QWidget | None = None) -> None:
        super().__init__(window)
        self.workspace, self._window = workspace, window
        self.recovery = Recovery(workspace, self)
        self._enabled = self._what_is_enabled()
        for signal in (workspace.scene_changed, workspace.fight_changed, workspace.fight_offered):
            signal.connect(self._changed)

    @cached_property
    def dialogs(self) -> Dialogs:
        """The questions that it puts to the user."""
        from ui.storage.dialogs import Dialogs

        return Dialogs(self._window)

    def commands(self) -> list[Command]:
        """Its menu entries."""
        return file_commands(self)

    # Opening

    def open(self) -> None:
        """Ask for a file of any kind, and open it."""
        kinds = f"Scenes, fights, maps and fighters (*.toml *.csv *.xlsx {_MAPS});;{_SCENES};;{_FIGHTS}"
        self._choose_and_open("Open", kinds)

    def import_map(self) -> None:
        """Ask for a map file or a picture, and open it."""
        self._choose_and_open("Import a map or picture", f"Maps and pictures ({_MAPS})")

    def import_roster(self) -> None:
        """Ask for a spreadsheet, and preview its fighters."""
        self._choose_and_open("Import fighters", "Fighters (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods)")

    def _choose_and_open(self, title: str, kinds: str) -> None:
        if path := self.dialogs.file_to_open(title, recent.last_folder(), f"{kinds};;{_ANY}"):
            self.open_path(path)

    def open_path(self, path: Path | str) -> bool:
        """Open a scene, a saved fight or a map file; preview a roster; or offer a picture to Set up."""
        from simulator.files.opening import FileKind, kind_of

        file = Path(os.path.abspath(path))
        opener = {
            FileKind.SCENE: self._open_scene,
            FileKind.FIGHT: self._open_fight,
            FileKind.MAP: self._open_map,
            FileKind.PICTURE: self._offer_picture,
            FileKind.ROSTER: self._add_roster,
        }[kind_of(file)]
        done = self._attempt(lambda: opener(file))
        if done:
            recent.remember_folder(file)
            clear_drafts_of(file)
        elif not os.path.exists(file):
            recent.forget(file)
        self.commands_changed.emit()
        return done

    def open_example(self, example: Example) -> None:
        """Open one of the examples."""
        if self.confirm_leaving():
            self.workspace.open(example.load())

    def clear_recent(self) -> None:
        """Empty the list of recent files."""
        recent.forget()
        self.commands_changed.emit()

    def _replacement(self, load: Callable[[Path], T], path: Path) -> T | None:
        """Read a file, and only if it is sound ask about unsaved work. Saving that work may change the file."""
        stamp, loaded = stamp_of(path), self._read(load, path)
        if loaded is None or not self.confirm_leaving():
            return None
        return loaded if stamp_of(path) == stamp else self._read(load, path)

    def _read(self, load: Callable[[Path], T], path: Path) -> T | None:
        """None if the user does not wait for a slow file."""
        from ui.widgets.waiting import wait_for

        return wait_for(self._window, f"Reading {path.name}…", lambda: load(path))

    def _open_scene(self, path: Path) -> bool:
        from simulator.files.scenes import load_scene

        if scene := self._replacement(load_scene, path):
            self.workspace.open(scene, path)
            recent.remember(path)
            studied = bool(self.workspace.studies)  # A study brings its own foes.
            if len(scene.sides) < 2:
                self.workspace.mode_requested.emit("analyse" if studied else "setup")
            warnings = [each for each in scene.warnings if not (studied and each == ONE_SIDE)]
            self.workspace.told.emit("; ".join([f"Opened {path.name}", *warnings[:3]]))
        return scene is not None

    def _open_fight(self, path: Path) -> bool:
        from simulator.files.fights import load_fight

        if session := self._replacement(load_fight, path):
            self.workspace.open(session.scene)
            self.workspace.offer_fight(session, path)
            recent.remember(path)
            self.workspace.told.emit("; ".join([f"Opened {path.name}", *session.scene.warnings[:3]]))
        return session is not None

    def _open_map(self, path: Path) -> bool:
        from simulator.files.maps import ImportedMap, import_map
        from simulator.files.opening import scene_of_map

        system = self.workspace.scene.system.key

        def load(path: Path) -> tuple[ImportedMap, Scene]:
            imported = import_map(path)
            with naming(path):
                return imported, build_scene(scene_of_map(imported, system))

        if (found := self._replacement(load, path)) is None:
            return False
        imported, scene = found
        self.workspace.open(scene, unsaved=True)
        self.workspace.mode_requested.emit("setup")
        if imported.square_px is None or self._window is None:
            self._report(imported.summary(path), list(imported.warnings))
        else:
            from ui.storage.foundry_dialog import FoundryDialog

            FoundryDialog(self.workspace, self._window, path, imported).open()
        return True

    def _offer_picture(self, path: Path) -> bool:
        from simulator.files import pictures

        with naming(path):
            pictures.upright_size(pictures.read_bytes(path))
        self.workspace.mode_requested.emit("setup")
        self.workspace.picture_offered.emit(path)
        return True

    def _add_roster(self, path: Path) -> bool:
        from simulator.files.rosters import Roster
        from ui.setup.dialogs.roster import RosterDialog

        system = self.workspace.scene.system
        if roster := self._read(lambda path: Roster(path, system), path):
            self.workspace.note_file(path)
            RosterDialog(self.workspace, roster, self._window).open()
        return roster is not None

    def _report(self, heading: str, warnings: list[str]) -> None:
        if warnings:
            self.dialogs.summary(heading, warnings)
        else:
            self.workspace.told.emit(heading)

    # Saving

    def save_work(self) -> bool:
        """Save the scene; or the fight on show if it has decisions or a file, and then the scene only if edited."""
        space = self.workspace
        if not (space.mode_key == "fight" and (space.fight_unsaved or space.fight_path)):
            return self.save()
        return (space.edits.isClean() or self.save()) and self.save_fight(space.fight_path)

    def save(self) -> bool:
        """Save the scene to its file, asking for one if it has none."""
        path = self.workspace.path
        return self.save_as() if path is None else self._save_scene(path)

    def save_as(self) -> bool:
        """Ask for a file, and save the scene there."""
        path = self._choose_target("Save scene", self.workspace.path, ".toml", _SCENES)
        return path is not None and self._save_scene(path)

    def _save_scene(self, path: Path) -> bool:
        from simulator.files.scenes import layout_of, save_scene

        space = self.workspace
        if not self._write(
            path,
            "this scene",
            lambda: save_scene(space.scene.document, path, layout_of(space.path) if space.path else ""),
        ):
            return False
        space.mark_saved(path)
        return self._saved(path, ", without the fight so far" * space.fight_unsaved)

    def save_fight(self, path: Path | None = None) -> bool:
        """Save the fight, asking for a file if none is given."""
        from simulator.files.fights import SUFFIX, save_fight

        session = self.workspace.session
        if session is None:
            return False
        path = path or self._choose_target("Save fight", self.workspace.fight_path, SUFFIX, _FIGHTS)
        if path is None or not self._write(path, "this fight", lambda: save_fight(session, path)):
            return False
        self.workspace.mark_fight_saved(path)
        return self._saved(path)

    def export_roster(self) -> None:
        """Ask for a file, and write the scene's fighters there as CSV."""
        from simulator.files.rosters import write_roster

        scene = self.workspace.scene
        path = self._choose_target("Export fighters", None, ".csv", _ROSTERS)
        if path and self._write(
            path, "these fighters", lambda: write_roster(scene.document["fighters"], scene.system, path)
        ):
            recent.remember_folder(path)
            self.workspace.told.emit(f"Exported {counted(len(scene.entries), 'fighter')} to {path.name}")

    def _choose_target(self, title: str, current: Path | None, suffix: str, kinds: str) -> Path | None:
        stem = "-".join(re.findall(r"\w+", self.workspace.scene.name.lower()))[:60] or "scene"
        path = self.dialogs.file_to_save(title, current or recent.last_folder() / f"{stem}{suffix}", kinds)
        if path is not None and not path.suffix:
            path = path.with_name(path.name + suffix)
            if path.exists() and not self.dialogs.replace(f"{path.name} exists already. Replace it?"):
                return None
        return path and Path(os.path.abspath(path))

    def _write(self, path: Path, what: str, write: Callable[[], object]) -> bool:
        """Every save comes through here, so that none replaces someone else's changes unasked."""
        question = f"{path.name} has been changed by another window or program. Replace those changes with {what}?"
        if (self.workspace.changed_on_disk(path) and not self.dialogs.replace(question)) or not self._attempt(write):
            return False
        self.workspace.note_file(path)
        clear_drafts_of(path)
        return True

    def _saved(self, path: Path, note: str = "") -> bool:
        recent.remember(path)
        self.workspace.told.emit(f"Saved {path.name}{note}")
        self.commands_changed.emit()
        return True

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            return work() is not False
        except InputError as error:
            self.workspace.failed.emit(str(error))
            return False

    # Unsaved work

    def confirm_leaving_fight(self) -> bool:
        """Whether the fight may give way to another: nobody has played in it, or the user agrees."""
        space = self.workspace
        if space.session is None or not (space.fight_unsaved or space.fight_under_way):
            return True
        if space.fight_unsaved or space.fight_path is None:
            return self._settle_fight()
        name, saved = space.session.scene.name, space.fight_path.name
        return self.dialogs.leave(f"Leave the fight in “{name}”? It is not over, and stays saved in {saved}.")

    def confirm_leaving(self) -> bool:
        """The same for the scene and its fight together."""
        return self._settle_scene() and self.confirm_leaving_fight()

    def confirm_close(self) -> bool:
        """Whether the window may close. If so, its autosaves are deleted."""
        if not self._settle_scene() or (self.workspace.fight_unsaved and not self._settle_fight()):
            return False
        self.recovery.finish()
        return True

    def _settle_scene(self) -> bool:
        space = self.workspace
        return space.edits.isClean() or self._settle(f"Save the changes to “{space.scene.name}”?", self.save)

    def _settle_fight(self) -> bool:
        space = self.workspace
        name = (space.session.scene if space.session else space.scene).name
        return self._settle(f"Save the fight in “{name}”?", lambda: self.save_fight(space.fight_path))

    def _settle(self, question: str, save: Callable[[], bool]) -> bool:
        from ui.storage.dialogs import Answer

        answer = self.dialogs.unsaved(question)
        return save() if answer is Answer.SAVE else answer is Answer.DISCARD

    def _what_is_enabled(self) -> tuple[bool, bool]:
        return self.workspace.session is not None, bool(self.workspace.scene.entries)

    def _changed(self) -> None:
        if (enabled := self._what_is_enabled()) != self._enabled:
            self._enabled = enabled
            self.commands_changed.emit()

    def autosave_now(self) -> Path | None:
        """Write an autosave, and return its scene file; None if that failed."""
        return self.recovery.autosave()

    def offer_recovery(self) -> bool:
        """Offer the autosaves that a crash left behind. False if there are none."""
        if not (found := self.recovery.left_behind()):
            return False
        from ui.storage.dialogs import Answer

        answer = self.dialogs.recovery(found)
        if not isinstance(answer, Answer):
            self._attempt(lambda: self.recovery.restore(answer, self.confirm_leaving))
        elif answer is Answer.DISCARD:
            self.recovery.autosaves.discard(found)
        return True

    def recover(self) -> None:
        """`offer_recovery`, asked for from the menu."""
        if not self.offer_recovery():
            self.workspace.told.emit("There is no unsaved work to recover")
