"""The window: one board, the modes around it, and menus made of everyone's commands."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QWidget

from simulator.fight.scene import Scene
from simulator.files import shipped
from ui import export, lessons, theme
from ui.board.legend import Legend
from ui.board.overlays import Overlays
from ui.board.view import BoardView
from ui.lessons.offer import LessonOffer
from ui.mode import Command, Mode
from ui.shell.arrivals import Arrivals
from ui.shell.commands import MODES, shell_commands
from ui.shell.header import Header
from ui.shell.menus import Menus
from ui.shell.messages import Banner, Toast
from ui.shell.panels import Panels
from ui.shell.style import style_sheet
from ui.storage import Storage
from ui.storage.folders import settings
from ui.widgets import column, set_role
from ui.workspace import Workspace

_USUAL_SIZE = QSize(1440, 880)
_OFFERED = "lessons/offered"
_FRAME = QSize(16, 48)
"""Room for the title bar and borders, whose size is unknown until the window is shown."""


class MainWindow(QMainWindow):
    """Opens in Fight mode on `scene`, or on the welcome scene."""

    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        self.settings = settings()
        self.theme_choice = str(self.settings.value("theme", "system"))
        self.choose_theme(self.theme_choice)
        self._restyle()
        self.workspace = Workspace(scene or shipped.welcome(), self)
        self._welcoming = scene is None
        self.board = BoardView()
        self.overlays = Overlays(self.board)
        self.storage = Storage(self.workspace, self)
        self.modes: dict[str, Mode] = {}
        """Those that have been used."""
        self.arrivals = Arrivals(self.storage.open_path, self)
        self.menus = Menus(self, self._commands)
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)
        self._cramped = self._offering = False
        self._restore_geometry()
        self.set_mode("fight")

    @property
    def mode_key(self) -> str:
        """Which mode is active."""
        return self.workspace.mode_key

    @property
    def mode(self) -> Mode:
        """The active mode."""
        return self.modes[self.mode_key]

    def present(self) -> None:
        """Show the window. On its first start it fills a small screen, and offers the lessons."""
        self._offer_lessons(self._welcoming and not self.settings.contains(_OFFERED))
        if self._cramped:
            self.showMaximized()
        else:
            self.show()

    def set_mode(self, key: str) -> None:
        """Switch to "setup", "fight", "analyse" or "lesson"."""
        self.header.show_mode(self.mode_key)
        if key == self.mode_key:
            return
        if key not in self.modes:
            mode = self.modes[key] = self._make_mode(key)
            mode.may_leave, mode.may_leave_fight = self.storage.confirm_leaving, self.storage.confirm_leaving_fight
            mode.commands_changed.connect(self._refresh)
            mode.panels_changed.connect(lambda: self.panels.show_mode(self.mode_key, self.mode))
            mode.rearranged.connect(lambda: self.panels.rearrange(self.mode_key, self.mode))
        if self.mode_key:
            self.mode.deactivate()
        self.board.set_tool(None)
        self.board.setFocus()
        self.workspace.show_mode(key)
        self.header.show_mode(key)
        self._offer_lessons(self._offering)
        self.panels.show_mode(key, self.mode)
        self.mode.activate()
        self._refresh()

    def open_lesson(self, example: shipped.Example) -> None:
        """Open one of the shipped lessons, at its first step."""
        if self.storage.confirm_leaving():
            self._end_offer()
            self.workspace.open(example.load())
            self.set_mode("lesson")

    def action(self, key: str) -> QAction:
        """The menu entry of a command that is on offer now."""
        self.menus.refresh()
        return self.menus.actions[key]

    def choose_theme(self, choice: str) -> None:
        """Use and remember "system", "light" or "dark"."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        if choice != self.theme_choice:
            self.theme_choice = choice
            self.settings.setValue("theme", choice)
        theme.apply(app, choice)

    def next_pane(self) -> None:
        """Move the keyboard's focus on: board, right panel, left panel, lower panel."""
        shown, focused = self.panels.shown(), QApplication.focusWidget()
        panes = [self.board, *(shown[place] for place in ("right", "left", "below") if place in shown)]
        here = next(
            (n for n, pane in enumerate(panes) if focused and (pane is focused or pane.isAncestorOf(focused))), -1
        )
        for pane in panes[here + 1 :] + panes[: here + 1]:
            for widget in (pane, *pane.findChildren(QWidget)):
                if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                    widget.setFocus(Qt.FocusReason.TabFocusReason)
                    return

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files(event.mimeData()):
            self.arrivals.add(paths)
            event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if (focused := self.focusWidget()) is not None:
            focused.clearFocus()  # Words that were still being typed count as work to save.
        if not self.storage.confirm_close():
            event.ignore()
            return
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.sync()
        for mode in self.modes.values():
            mode.shut_down()

    def _make_mode(self, key: str) -> Mode:
        """Modes are imported on first use, which keeps start-up short."""
        if key == "setup":
            from ui.setup.mode import SetupMode

            return SetupMode(self.workspace, self.board, self)
        if key == "analyse":
            from ui.analyse.mode import AnalyseMode

            return AnalyseMode(self.workspace, self.board, self)
        if key == "lesson":
            from ui.lessons.mode import LessonMode

            return LessonMode(self.workspace, self.board, self)
        from ui.fight.bridge import leading_seed
        from ui.fight.mode import FightMode

        mode = FightMode(self.workspace, self.board, self)
        if self._welcoming:  # A newcomer's first sight is their own turn, with what the scene's description names.
            mode.first_seed = leading_seed(self.workspace.scene)
        return mode

    def _lay_out(self) -> None:
        self.header, self.banner, self.legend = Header(MODES | {"lesson": "Lessons"}), Banner(), Legend(self.board)
        self.offer = LessonOffer(self.open_lesson, self._end_offer)
        self.toast = Toast(self.board)
        stage = QFrame()
        set_role(stage, "stage")
        around = column(self.board, self.legend, spacing=4)
        around.setContentsMargins(10, 10, 10, 2)
        around.setStretch(0, 1)
        stage.setLayout(around)
        self.panels = Panels(stage, self.settings)
        whole = column(self.header, self.banner, self.offer, self.panels, spacing=0)
        whole.setStretch(3, 1)
        central = QWidget()
        central.setLayout(whole)
        self.setCentralWidget(central)

    def _connect(self) -> None:
        workspace = self.workspace
        self.header.mode_clicked.connect(self.set_mode)
        self.header.overlay_clicked.connect(self._toggle_overlay)
        workspace.mode_requested.connect(self.set_mode)
        workspace.told.connect(self.toast.tell)
        workspace.failed.connect(self.banner.tell)
        workspace.opened.connect(self._opened)
        workspace.fight_changed.connect(self._name)
        for signal in (
            workspace.scene_changed,
            workspace.path_changed,
            workspace.edits.cleanChanged,
            self.storage.commands_changed,
            self.board.commands_changed,
            self.overlays.commands_changed,
        ):
            signal.connect(self._refresh)
        theme.changed.connect(self._restyle)

    def _restore_geometry(self) -> None:
        saved = self.settings.value("geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            room = self.screen().availableGeometry()
            self.resize(_USUAL_SIZE.boundedTo(room.size() - _FRAME))
            self._cramped = self.size() != _USUAL_SIZE

    def _commands(self) -> list[Command]:
        return [
            *self.storage.commands(),
            *export.commands(self.workspace, self.board, self),
            *shell_commands(self),
            *lessons.commands(self),
            *self.mode.commands(),
            *self.overlays.commands(),
            *self.board.commands(),
        ]

    def _refresh(self) -> None:
        if self.mode_key:
            self.menus.refresh()
            self.header.modes["lesson"].setVisible(
                self.mode_key == "lesson" or "lessons" in self.workspace.scene.document
            )
            declared = self.overlays.declared
            self.header.show_overlays(declared, [each.key for each in declared if self.overlays.is_on(each.key)])
            self._name()

    def _name(self) -> None:
        workspace = self.workspace
        session = workspace.session if self.mode_key == "fight" else None
        self.header.show_scene(session.scene if session else workspace.scene, session.fight if session else None)
        path = (workspace.fight_path if session else None) or workspace.path
        names = [path.name, workspace.scene.name] if path else [workspace.scene.name]
        names[0] += "*" * workspace.unsaved
        self.setWindowTitle(" – ".join([*names, "Melee Lab"]).replace("[*]", "[*][*]"))
        if self.windowFilePath() != str(path or ""):
            self.setWindowFilePath(str(path or ""))

    def _opened(self) -> None:
        self.banner.hide()
        self._offer_lessons(False)
        self.toast.hide()
        self.board.start_afresh()

    def _offer_lessons(self, on: bool) -> None:
        """Only in Fight, as the forms of the other modes need the height."""
        self._offering = on
        self.offer.setVisible(on and self.mode_key == "fight")

    def _end_offer(self) -> None:
        self._offer_lessons(False)
        self.settings.setValue(_OFFERED, True)

    def _toggle_overlay(self, key: str) -> None:
        self.overlays.set_on(key, not self.overlays.is_on(key))

    def _restyle(self) -> None:
        self.setStyleSheet(style_sheet())


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
