"""The personal library as the window uses it: read once, and announcing its changes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from simulator import rules
from simulator.errors import InputError
from simulator.fight.system import System
from simulator.files.house_edits import standing_alone
from simulator.files.library import FIGHTERS, PARTIES, RULE_SETS, Library
from simulator.schema import Data
from ui.storage.folders import library_folder


def confirm(parent: QWidget, question: str, verb: str, then: Callable[[], object]) -> None:
    """Ask before something that Undo cannot take back."""
    box = QMessageBox(QMessageBox.Icon.Question, "Library", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: then())
    box.finished.connect(box.deleteLater)
    box.open()


class Shelves(QObject):
    """One system's personal library. Replacing and removing ask first, over the widget `asker`."""

    changed = Signal()
    told = Signal(str)
    failed = Signal(str)

    def __init__(self, system: System, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.library = Library(library_folder(), rules.system(system.key))
        self.scene: Data = {"system": system.key}
        """The scene that fighters are saved from. They take copies of its own weapons and items with them."""
        self._entries: dict[str, list[Data]] = {}

    def entries(self, catalogue: str) -> list[Data]:
        """The user's own entries of a catalogue."""
        if catalogue not in self._entries:
            self._entries[catalogue] = self.library.entries(catalogue)
        return self._entries[catalogue]

    def reload(self) -> None:
        """Read the folder again."""
        self._entries = {}
        self.changed.emit()

    def save_fighter(self, asker: QWidget, fighter: Data) -> None:
        """Keep a fighter."""
        alone = standing_alone(self.scene, fighter)
        self._save(asker, FIGHTERS, fighter["name"], lambda: self.library.save_fighter(alone))

    def save_party(self, asker: QWidget, name: str, fighters: Sequence[Data]) -> None:
        """Keep several fighters under one name."""
        alone = [standing_alone(self.scene, each) for each in fighters]
        self._save(asker, PARTIES, name, lambda: self.library.save_party(name, alone))

    def save_rule_set(self, asker: QWidget, name: str, lists: Data) -> None:
        """Keep house rules, open lists and weapons under one name."""
        self._save(asker, RULE_SETS, name, lambda: self.library.save_rule_set(name, lists))

    def save_entry(self, asker: QWidget, catalogue: str, entry: Data) -> None:
        """Keep a custom weapon, ability or the like."""
        self._save(asker, catalogue, entry["name"], lambda: self.library.save_entry(catalogue, entry))

    def remove(self, asker: QWidget, shelf: str, name: str) -> None:
        """Delete something. Scenes that use it keep their copies."""
        question = f"Remove “{name}” from your library? Scenes that use it keep their copies."
        done = f"Removed {name} from your library."
        confirm(asker, question, "Remove", lambda: self._do(lambda: self.library.remove(shelf, name), done))

    def _save(self, asker: QWidget, shelf: str, name: str, write: Callable[[], None]) -> None:
        done = f"Saved {name} to your library."
        if self.library.has(shelf, name):
            confirm(asker, f"Your library already has “{name}”. Replace it?", "Replace", lambda: self._do(write, done))
        else:
            self._do(write, done)

    def _do(self, change: Callable[[], None], done: str) -> None:
        try:
            change()
        except InputError as error:
            self.failed.emit(str(error))
        else:
            self.reload()
            self.told.emit(done)
