"""Every question that opening and saving put to the user. Tests replace `Storage.dialogs`, or its methods."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLabel,
    QListWidget,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from ui.storage.autosaves import Autosave
from ui.widgets import set_role

_Button = QMessageBox.StandardButton


class Answer(Enum):
    """What to do with unsaved work."""

    SAVE = "save"
    DISCARD = "discard"
    CANCEL = "cancel"


class Dialogs:
    """The dialogs, over `window`."""

    def __init__(self, window: QWidget | None) -> None:
        self.window = window

    def file_to_open(self, title: str, folder: Path, kinds: str) -> Path | None:
        """An existing file, or None if the user cancels."""
        name, _ = QFileDialog.getOpenFileName(self.window, title, str(folder), kinds)
        return Path(name) if name else None

    def file_to_save(self, title: str, suggested: Path, kinds: str) -> Path | None:
        """A file to write, or None if the user cancels. Replacing it has been agreed to."""
        name, _ = QFileDialog.getSaveFileName(self.window, title, str(suggested), kinds)
        return Path(name) if name else None

    def unsaved(self, question: str) -> Answer:
        """Ask whether to save some work before it is closed."""
        box = self._box(QMessageBox.Icon.Warning, "Unsaved work", f"{question}\n\nWhat is not saved will be lost.")
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.button(_Button.Discard).setText("Do&n't save")
        box.setDefaultButton(_Button.Save)
        set_role(box.button(_Button.Save), "primary")
        return {_Button.Save: Answer.SAVE, _Button.Discard: Answer.DISCARD}.get(_ask(box), Answer.CANCEL)

    def replace(self, question: str) -> bool:
        """Ask whether to write over a file."""
        return self._agree("Replace the file?", question, "&Replace")

    def leave(self, question: str) -> bool:
        """Ask whether to leave a fight that is under way, and saved."""
        return self._agree("Leave the fight?", question, "&Leave the fight")

    def summary(self, heading: str, lines: Sequence[str]) -> None:
        """Show what an import skipped. Work can go on while it is open."""
        listed = [f"• {line}" for line in lines]
        box = self._box(QMessageBox.Icon.Information, "Import summary", "\n".join([heading, "", *listed[:12]]))
        if len(listed) > 12:
            box.setDetailedText("\n".join(listed))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowModality(Qt.WindowModality.NonModal)
        box.show()

    def recovery(self, found: Sequence[Autosave]) -> Autosave | Answer:
        """The autosave to recover; or DISCARD to delete them all, or CANCEL to leave them for later."""
        dialog = RecoveryDialog(found, self.window)
        dialog.exec()
        dialog.deleteLater()
        return dialog.answer

    def _agree(self, title: str, question: str, verb: str) -> bool:
        box = self._box(QMessageBox.Icon.Warning, title, question)
        box.setStandardButtons(_Button.Yes | _Button.Cancel)
        box.button(_Button.Yes).setText(verb)
        box.setDefaultButton(_Button.Cancel)
        return _ask(box) == _Button.Yes

    def _box(self, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
        box = QMessageBox(icon, title, "", _Button.Ok, self.window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        return box


def _ask(box: QMessageBox) -> QMessageBox.StandardButton:
    box.exec()
    box.deleteLater()
    return box.standardButton(box.clickedButton())


class RecoveryDialog(QDialog):
    """Lists autosaves, newest first."""

    def __init__(self, found: Sequence[Autosave], parent: QWidget | None) -> None:
        super().__init__(parent)
        self.answer: Autosave | Answer = Answer.CANCEL
        self.setWindowTitle("Recover unsaved work")
        self._found = found
        self.list = QListWidget()
        self.list.setAccessibleName("Autosaves")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([each.label for each in found])
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self._recover)
        buttons, role = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self.recover = buttons.addButton("&Recover", role.AcceptRole)
        self.discard = buttons.addButton("&Delete all", role.DestructiveRole)
        self.later = buttons.addButton("&Later", role.RejectRole)
        self.recover.setDefault(True)
        set_role(self.recover, "primary")
        self.recover.clicked.connect(self._recover)
        self.discard.clicked.connect(self._discard)
        self.later.clicked.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(QLabel("Melee Lab did not close properly. Choose an autosave to go on from."))
        layout.addWidget(self.list)
        layout.addWidget(buttons)
        self.resize(600, 280)

    def _recover(self) -> None:
        self.answer = self._found[self.list.currentRow()]
        self.accept()

    def _discard(self) -> None:
        self.answer = Answer.DISCARD
        self.accept()
