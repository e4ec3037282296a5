"""Write a result as CSV or as an HTML report, off the window's thread."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from simulator.analysis import Result
from simulator.analysis.scenes import variant
from simulator.fight.scene import Scene
from simulator.files.writing import check_target, write_export
from simulator.schema import Data
from ui.analyse import dialogs
from ui.analyse.tasks import BackgroundTask, Task
from ui.workspace import Workspace

CSV, HTML = ".csv", ".html"
_KINDS = {CSV: "CSV", HTML: "HTML report"}


class Exporter(QObject):
    """Asks where to, writes, and tells the user how it went."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._folder: Path | None = None
        self.task = Task(self)
        self.task.progressed.connect(self._tell)
        self.task.failed.connect(workspace.failed)

    def export(self, result: Result, suffix: str, parent: QWidget, command: str, study: Data | None) -> None:
        """Write a result to a file of the user's choosing. A report tells of the `command` that runs its `study`."""
        folder = self._folder or self._workspace.folder or Path.home()
        name = "-".join(re.findall(r"\w+", result.title.lower()))[:60] or "result"
        if path := dialogs.ask_target(parent, folder / f"{name}{suffix}", _KINDS[suffix]):
            self._folder = path.parent
            self.task.start(partial(_write, result, suffix, path, command, study))

    def _tell(self, path: Path) -> None:
        self._workspace.told.emit(f"Exported {path.name}")


def _write(
    result: Result, suffix: str, path: Path, command: str, study: Data | None, task: BackgroundTask
) -> Iterator[Path]:
    from simulator.analysis.export import csv_of
    from simulator.analysis.report import html_of

    check_target(path)
    if suffix == CSV:
        write_export(path, csv_of(result).encode("utf-8-sig"))
    else:
        write_export(path, html_of(result, partial(_picture, task), command, study).encode())
    yield path


def _picture(task: BackgroundTask, scene: Scene) -> bytes | None:
    """A map that has a picture, without its fighters. The report draws plain maps itself, in the reader's theme."""
    if not scene.document["map"].get("picture"):
        return None
    bare = variant(scene, {key: value for key, value in scene.document.items() if key != "players"} | {"fighters": []})
    return task.in_window(partial(_paint, bare))


def _paint(scene: Scene) -> bytes:
    from ui.export.figure import map_png

    return map_png(scene, cell_px=max(6, min(96, 1600 // max(scene.board.width, scene.board.height))))
