"""Editors for a fighter's side and token picture."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFileDialog, QWidget

from simulator.errors import InputError
from simulator.files.embedding import TOKEN_PIXELS
from simulator.files.pictures import read_picture
from simulator.schema import Field, Kind
from ui.board.pictures import token_picture
from ui.forms.editors import ChoiceEditor, Editor, Note
from ui.storage import recent
from ui.widgets import Button, IconButton, column, row
from ui.widgets.waiting import wait_for

PICTURE = Field("picture", Kind.TEXT, "Token picture", help="A PNG, JPEG or WebP. The scene carries a small copy.")


def ask_for_picture(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    """Let the user choose a picture file."""
    kinds = "Pictures (*.png *.jpg *.jpeg *.webp);;All files (*)"
    name, _ = QFileDialog.getOpenFileName(parent, title, str(recent.last_folder()), kinds)
    if name:
        recent.remember_folder(Path(name))
        then(Path(name))


def read_token(parent: QWidget, path: Path) -> str | None:
    """A picture file as a token carries it; None if the user does not wait for it."""
    return wait_for(parent, f"Reading {path.name}…", lambda: read_picture(path, TOKEN_PIXELS))


def side_editor(label: str = "Side") -> ChoiceEditor:
    """Picks a side, or takes the name of a new one. Its box is offered the sides."""
    return ChoiceEditor(Field("side", Kind.CHOICE, label, help="Choose a side, or type a new one.", open=True))


class PictureEditor(Editor):
    """A picture that the scene embeds."""

    def __init__(self) -> None:
        super().__init__()
        self._value: str | None = None
        self.choose = Button("Choose…", lambda: ask_for_picture(self, "Token picture", self._read))
        self.remove = IconButton("close", "Remove the picture", lambda: self._take(None))
        self._note = Note()
        self.setLayout(column(row(self.choose, self.remove, None), self._note, spacing=2))

    def value(self) -> Any:
        return self._value

    def set_value(self, value: Any) -> None:
        self._value = value
        self._note.wipe()
        self.choose.setIcon(QIcon(QPixmap.fromImage(token_picture(value))) if value else QIcon())
        self.choose.setText("Change…" if value else "Choose…")
        self.remove.setVisible(bool(value))

    def _read(self, path: Path) -> None:
        try:
            if picture := read_token(self, path):
                self._take(picture)
        except InputError as error:
            self._note.wipe()
            self._note.add(f"{path.name}: {error.cause}", "danger")

    def _take(self, value: str | None) -> None:
        if self.remove.hasFocus():
            self.choose.setFocus(Qt.FocusReason.OtherFocusReason)
        self.set_value(value)
        self._finish()
