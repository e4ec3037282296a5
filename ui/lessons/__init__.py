"""Playing and making lessons; see docs/exporting.md. The mode is imported only when a command needs it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from simulator.files import shipped
from ui.mode import Command

if TYPE_CHECKING:
    from ui.main_window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    """The entries that are there in every mode."""
    workspace = window.workspace

    def add_step() -> None:
        from ui.lessons.editor import LessonEditor

        LessonEditor(workspace).add_board(window.board)

    return [
        Command(
            "mode.lesson",
            "View",
            "Lessons",
            partial(window.set_mode, "lesson"),
            "Ctrl+4",
            checked=lambda: workspace.mode_key == "lesson",
        ),
        Command(
            "lesson.capture",
            "Edit",
            "Add this position to a lesson",
            add_step,
            "Ctrl+K",
            lambda: workspace.mode_key in ("setup", "fight"),
            section=20,
        ),
        *(
            Command(f"help.{each.key}", "Help/Lessons", each.name, partial(window.open_lesson, each), section=1)
            for each in shipped.lessons()
        ),
    ]
