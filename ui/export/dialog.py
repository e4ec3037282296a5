"""File > Export: the choices, a live preview, and Save, Print or Copy."""

from __future__ import annotations

import re
from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from simulator.errors import InputError
from simulator.files.writing import check_target, write_export
from simulator.wording import capitalised, listed
from ui.board.view import BoardView
from ui.export import clipboard, memory
from ui.export.form import ExportForm, board_request
from ui.export.job import Job
from ui.export.log import markdown
from ui.export.preview import Preview
from ui.export.request import Request
from ui.storage import recent
from ui.storage.folders import settings
from ui.widgets import Label, set_role
from ui.workspace import Workspace

_FOLDER = "export/folder"
_ENDINGS = {"players": " - players", "gm": " - GM", "log": " - log", "mat": " - mat"}
_TYPING_MS = 120


def copy_board(workspace: Workspace, board: BoardView) -> None:
    """Copy a figure of what is on the board."""
    try:
        clipboard.copy(board_request(board))
    except InputError as error:
        workspace.failed.emit(f"The figure cannot be copied: {error.cause}")
    else:
        workspace.told.emit("Copied the figure.")


class ExportDialog(QDialog):
    """Exports the position, and the fight, as they were when it opened."""

    def __init__(
        self, workspace: Workspace, board: BoardView, kind: str, parent: QWidget | None = None, printing: bool = False
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._terrain = workspace, board.terrain
        self._job: Job | None = None
        self._saving: tuple[Generator[float, None, bytes], Path] | None = None
        self.form = ExportForm(board, workspace, kind)
        memory.recall(workspace, self.form)
        self.preview = Preview()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview")
        self.page = QSpinBox(minimum=1, prefix="Page ")
        self.page.setAccessibleName("Page on show")
        self.note = Label(wrap=True)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.copy_button = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.print_button = buttons.addButton("P&rint…", QDialogButtonBox.ButtonRole.ActionRole)
        self.save_button = buttons.addButton("&Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        top, foot, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.setSpacing(16)
        for widget, stretch in ((self.form, 0), (self.preview, 1), (self.text, 1)):
            top.addWidget(widget, stretch)
        for part, stretch in ((self.note, 2), (self.progress, 1), (self.page, 0), (buttons, 0)):
            foot.addWidget(part, stretch)
        whole.addLayout(top, 1)
        whole.addLayout(foot)
        main = self.print_button if printing else self.save_button
        main.setDefault(True)
        set_role(main, "primary")
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.refresh)
        self._worker = QTimer(self)
        self._worker.timeout.connect(self._work)
        self.form.changed.connect(self._typing.start)
        self.page.valueChanged.connect(lambda page: self.preview.show_job(self._job, page - 1))
        self.copy_button.clicked.connect(self._copy)
        self.print_button.clicked.connect(self._print)
        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)
        self.resize(1020, 640)
        self.refresh()

    def refresh(self) -> None:
        """Lay the export out again, and show it or what is wrong with it."""
        self._typing.stop()
        request = self.form.request()
        terrain = self._terrain if self._terrain and self._terrain.board is request.scene.board else None
        try:
            self._job = Job(request, terrain)
        except InputError as error:
            self._job = None
            self._say(f"{capitalised(error.cause)}.", "danger")
        else:
            notes = [f"{self._job.summary()}  {_secrecy_note(request)}".strip(), *self._job.warnings]
            self._say("\n".join(notes), "warning" if self._job.warnings else "muted")
        log, pages = request.format == "md", self._job.pages.count if self._job and self._job.pages else 1
        self.text.setPlainText(markdown(request) if log else "")
        self.text.setVisible(log)
        self.preview.setVisible(not log)
        self.page.setPrefix("Step " if request.format == "html" else "Page ")
        self.page.setVisible(pages > 1)
        to_key = request.tile_mm is not None and pages != self.page.maximum()
        self.page.setMaximum(pages)
        if to_key:
            self.page.setValue(pages)
        self.preview.show_job(self._job, self.page.value() - 1)
        self.save_button.setEnabled(self._job is not None)
        still = self._job is not None and self._job.pages is not None and request.format not in ("dd2vtt", "html")
        still = still and request.lesson is None
        self.print_button.setEnabled(still)
        self.copy_button.setEnabled((still or log) and not request.stat_blocks and request.tile_mm is None)

    def save(self, path: Path) -> None:
        """Start writing the file. The window stays live meanwhile, and the dialog closes once it is written."""
        self.refresh()
        try:
            check_target(path)
        except InputError as error:
            self._say(str(error), "danger")
            return
        if self._job is not None:
            self._saving = (self._job.steps(), path)
            self.preview.pause()
            self._set_busy(True)
            self._say(f"Writing {path.name}…")
            self._worker.start(0)

    def done(self, result: int) -> None:
        self._worker.stop()
        self._typing.stop()
        self.preview.pause()
        if result == QDialog.DialogCode.Accepted:
            memory.remember(self._workspace, self.form)
        super().done(result)

    def _say(self, text: str, role: str = "muted") -> None:
        self.note.setText(text)
        set_role(self.note, role)

    def _set_busy(self, busy: bool) -> None:
        self.progress.setValue(0)
        self.progress.setVisible(busy)
        for widget in (self.form, self.save_button, self.print_button, self.copy_button):
            widget.setEnabled(not busy)

    def _copy(self) -> None:
        try:
            clipboard.copy(self.form.request())
        except InputError as error:
            self._say(f"It cannot be copied: {error.cause}.", "danger")
        else:
            memory.remember(self._workspace, self.form)
            self._say("Copied.", "good")

    def _print(self) -> None:
        from ui.export.printing import print_request

        self.refresh()
        try:
            if self.print_button.isEnabled() and print_request(self.form.request(), self._terrain, self):
                self._workspace.told.emit("Sent to the printer.")
                self.accept()
        except InputError as error:
            self._say(f"It cannot be printed: {error.cause}.", "danger")

    def _choose_file(self) -> None:
        request, opened = self.form.request(), self._workspace.path
        folder = Path(str(settings().value(_FOLDER, "") or (opened.parent if opened else recent.last_folder())))
        name = request.lesson["name"] if request.lesson else request.scene.name
        stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", name)[:60].strip(" .") or "Map"
        suffix = f".{request.format}"
        offered = folder / f"{stem}{_ENDINGS.get(self.form.kind.currentData(), '')}{suffix}"
        name, _ = QFileDialog.getSaveFileName(
            self, "Export", str(offered), f"{self.form.format.currentText()} (*{suffix})"
        )
        if not name:
            return
        path = Path(name if name.lower().endswith(suffix) else name + suffix)
        if path == Path(name) or not path.exists() or self._may_replace(path):
            settings().setValue(_FOLDER, str(path.parent))
            self.save(path)

    def _may_replace(self, path: Path) -> bool:
        """The file dialog has asked only about the name as it was typed."""
        answers = QMessageBox.StandardButton
        box = QMessageBox(QMessageBox.Icon.Question, "Export", f"Replace {path.name}?", answers.Yes | answers.No, self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        return box.exec() == answers.Yes

    def _work(self) -> None:
        assert self._saving is not None
        steps, path = self._saving
        self._worker.stop()
        try:
            try:
                self.progress.setValue(round(1000 * next(steps)))
                self._worker.start(0)
            except StopIteration as finished:
                write_export(path, finished.value)
                self._workspace.told.emit(f"Exported {path.name}.")
                self.accept()
        except InputError as error:
            self._set_busy(False)
            self.refresh()
            self._say(str(error), "danger")


def _secrecy_note(request: Request) -> str:
    hidden = sum(me.hidden for me in request.fight.fighters)
    if request.format == "dd2vtt" or not request.tokens:
        return ""
    if not hidden:
        return "(No fighter is hidden.)" if request.players and request.tile_mm is None else ""
    fighters = "1 hidden fighter is" if hidden == 1 else f"{hidden} hidden fighters are"
    if not request.players:
        return f"({fighters} shown.)"
    muted = [overlay.label for overlay, id in request.overlays if request.fight.fighters[id].hidden]
    return f"({fighters} left out.)" + f" For {listed(muted)}, choose a fighter who is not hidden." * bool(muted)
