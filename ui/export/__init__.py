"""Figures, handouts, animations and logs; see docs/exporting.md. The work is imported only when a command runs."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ui.mode import Command

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from ui.board.view import BoardView
    from ui.workspace import Workspace


def commands(workspace: Workspace, board: BoardView, window: QWidget) -> list[Command]:
    """The entries of File > Export, and Print."""

    def export(kind: str, printing: bool = False) -> None:
        from ui.export.dialog import ExportDialog

        ExportDialog(workspace, board, kind, window, printing).open()

    def copy() -> None:
        from ui.export.dialog import copy_board

        copy_board(workspace, board)

    def fought() -> bool:
        return workspace.session is not None and len(workspace.session.moments) > 1

    def taught() -> bool:
        return "lessons" in workspace.scene.document

    entry = partial(Command, menu="File/Export", section=30)
    return [
        entry("export_figure", label="Figure…", run=partial(export, "figure"), shortcut="Ctrl+E"),
        entry("export_players", label="Player's map…", run=partial(export, "players")),
        entry("export_gm", label="GM's page…", run=partial(export, "gm")),
        entry("export_mat", label="Battle mat at true scale…", run=partial(export, "mat")),
        entry("export_vtt", label="Universal VTT…", run=partial(export, "vtt")),
        entry("export_movie", label="Fight as an animation…", run=partial(export, "movie"), enabled=fought),
        entry("export_page", label="Fight as a web page…", run=partial(export, "page"), enabled=fought),
        entry("export_log", label="Log as Markdown…", run=partial(export, "log"), enabled=fought),
        entry("export_lesson", label="Lesson…", run=partial(export, "lesson"), enabled=taught),
        entry("export_copy", label="Copy the figure", run=copy, shortcut="Ctrl+Shift+C"),
        entry("print", menu="File", label="Print a handout…", run=partial(export, "players", True), shortcut="Ctrl+P"),
        entry("print_mat", menu="File", label="Print a battle mat…", run=partial(export, "mat", True)),
    ]
