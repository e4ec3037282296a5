"""The options of the annotating tool: what to draw, and the words of the chosen annotation."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from simulator.files.annotations import KINDS, MAX_WORDS
from ui.setup.tools.annotate import AnnotateTool
from ui.widgets import IconButton, row, tip

_TYPING_MS = 700


class AnnotationBar(QWidget):
    """Words are kept whenever the typing pauses."""

    def __init__(self, tool: AnnotateTool) -> None:
        super().__init__()
        self._tool = tool
        self.kinds = {
            kind: IconButton(f"annotate-{kind}" if kind else "select", label, partial(self._take, kind))
            for kind, label in {"": "Move or edit", **KINDS}.items()
        }
        for button in self.kinds.values():
            button.setCheckable(True)
            button.setIconSize(QSize(16, 16))
        self.words = QLineEdit(maxLength=MAX_WORDS)
        self.words.setAccessibleName("Words of the annotation")
        self.secret = QCheckBox("GM only")
        self.secret.setToolTip(tip("Leave it off the player's map"))
        self.delete = IconButton("trash", "Delete the annotation (Del)", tool.delete)
        line = row(row(*self.kinds.values(), spacing=0), self.words, self.secret, self.delete, spacing=6)
        line.setStretchFactor(self.words, 1)
        self.setLayout(line)

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._pause)
        self.words.textEdited.connect(lambda: self._typing.start())
        self.words.editingFinished.connect(self._keep)
        self.words.returnPressed.connect(tool.board.setFocus)
        self.secret.clicked.connect(lambda: tool.set_key("hidden", self.secret.isChecked()))
        tool.signals.changed.connect(self.refresh)
        tool.signals.words_wanted.connect(self._edit)
        self.refresh()

    def refresh(self) -> None:
        """Show the kind in hand and the chosen annotation."""
        chosen = self._tool.chosen or {}
        for kind, button in self.kinds.items():
            button.setChecked(kind == self._tool.kind)
        text = chosen.get("text", "")
        if not chosen or (not self.words.isModified() and text != self.words.text().strip()):
            self.words.setText(text)
        self.words.setPlaceholderText(f"{KINDS[chosen['kind']]}: its words" if chosen else "")
        self.words.setEnabled(bool(chosen) and chosen["kind"] != "frame")
        self.secret.setEnabled(bool(chosen))
        self.secret.setChecked(chosen.get("hidden", False))
        self.delete.setEnabled(bool(chosen))

    def _take(self, kind: str) -> None:
        self._tool.board.setFocus()
        self._tool.take(kind)

    def _edit(self) -> None:
        self.words.setFocus()
        self.words.selectAll()

    def _pause(self) -> None:
        if self.words.text().strip():
            self._keep()

    def _keep(self) -> None:
        self._typing.stop()
        if self.words.isModified():
            self.words.setModified(False)
            self._tool.set_key("text", self.words.text().strip())
