"""The contract between the main window and its modes, which share one board."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.board.view import BoardView


@attrs.frozen
class Command:
    """A menu entry, declared as data. The main window makes a `QAction` of it, with `key` as its object name."""

    key: str
    menu: str
    """Such as "Edit", or "File/Export" for a submenu."""
    label: str
    run: Callable[[], object]
    shortcut: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    """Given for an entry that is a toggle."""
    section: int = 0
    """Entries of a menu are sorted by section, with a line between sections."""


class Mode(QObject):
    """One of Set up, Fight, Analyse and Lessons. It is made on first use, and its commands apply while it is active."""

    commands_changed = Signal()
    """What `commands` returns, or whether they are enabled or checked, has changed."""
    panels_changed = Signal()
    """`left`, `right` or `below` is now another panel, or none."""
    rearranged = Signal()
    """`arrangement` has changed."""
    arrangement = ""
    """"wide" while the right panel matters more than the board, and "whole" while it takes the board's place."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.board = board
        self.may_leave: Callable[[], bool] = lambda: True
        """Asks the user whether the open scene and its fight may go. The window sets it."""
        self.may_leave_fight: Callable[[], bool] = lambda: True
        """The same for the fight alone."""
        self.left: QWidget | None = None
        self.right: QWidget | None = None
        self.below: QWidget | None = None
        """The panel under the board and its legend."""

    def commands(self) -> list[Command]:
        """Its menu entries, Undo and Redo among them if it has a history."""
        return []

    def activate(self) -> None:
        """Take over the board: set its scene, fight, marks and tool."""

    def deactivate(self) -> None:
        """Stop timers, and clear its own layers of marks."""

    def shut_down(self) -> None:
        """The window is closing: end any worker."""
