"""Set up mode: it joins the scene editor, the board's tools and the panels."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from simulator.fight.display import Mark
from simulator.schema import Data
from ui.board.view import BoardView
from ui.mode import Command, Mode
from ui.setup import dialogs
from ui.setup.commands import setup_commands
from ui.setup.encounter.estimate import EstimateCard, is_hostile
from ui.setup.encounter.page import EncounterPage
from ui.setup.panels.fighter import FighterPage
from ui.setup.panels.library import DELETE_KEYS, LibraryPanel
from ui.setup.panels.map import MapPage
from ui.setup.panels.page import WIDTH, Page
from ui.setup.panels.roster import RosterPanel
from ui.setup.panels.rules import RulesPage
from ui.setup.panels.scene import ScenePage
from ui.setup.panels.toolbar import ToolBar
from ui.setup.scene_editor import SceneEditor
from ui.setup.toolbox import Toolbox
from ui.widgets import column
from ui.workspace import Workspace


class _Left(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(244, 400)


class _Right(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(WIDTH, 400)


class SetupMode(Mode):
    """Edits the open scene. It asks `may_leave` before that gives way to a new one."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(workspace, board, parent)
        self._active = False
        self._selection: tuple[int, ...] = ()
        self.scene_editor = scene_editor = SceneEditor(workspace, board, self)
        self.roster, self.library = RosterPanel(scene_editor), LibraryPanel(scene_editor)
        self.left = _Left()
        lists = column(self.roster, self.library, spacing=12, margin=10)
        lists.setStretch(0, 2)
        lists.setStretch(1, 3)
        self.left.setLayout(lists)
        self.tools = Toolbox(scene_editor, self.library.batch)
        self.below = self.toolbar = ToolBar(self.tools)
        self.fighter_page, self.map_page = FighterPage(scene_editor), MapPage(scene_editor, self.run)
        self.scene_page, self.rules_page = ScenePage(scene_editor), RulesPage(scene_editor)
        self.encounter_page = EncounterPage(self.tools)
        self.estimate = EstimateCard(scene_editor, lambda: self.may_leave_fight())
        self.right, self.tabs = _Right(), QTabWidget()
        under = column(self.estimate)
        under.setContentsMargins(8, 0, 8, 8)
        self.right.setLayout(column(self.tabs, under, spacing=0))
        self.tabs.setUsesScrollButtons(False)
        pages = {"Fighter": self.fighter_page, "Map": self.map_page, "Scene": self.scene_page, "Rules": self.rules_page}
        for label, page in pages.items():
            self.tabs.addTab(page, label)
        self.tabs.insertTab(1, self.encounter_page, "Encounter")
        self._connect()

    def commands(self) -> list[Command]:
        return setup_commands(self)

    def activate(self) -> None:
        self._active = True
        self.scene_editor.catch_up()
        self.tools.use("select")

    def deactivate(self) -> None:
        self.tools.use("select")
        self._active = False
        self.board.set_selection(())
        self._follow_encounter()

    def shut_down(self) -> None:
        self.estimate.shut_down()

    def run(self, key: str) -> None:
        """Run one of its commands, for a button."""
        next(command for command in self.commands() if command.key == key).run()

    def open_tab(self, page: Page) -> None:
        """Show a tab, with the keyboard in it."""
        self.tabs.setCurrentWidget(page)
        page.focus_form()

    def open_section(self, name: str) -> None:
        """Show a section of the Encounter tab, with the keyboard in it."""
        self.encounter_page.show_section(name)
        self.open_tab(self.encounter_page)
        self._follow_encounter()

    def edit_plan(self) -> None:
        """Put the keyboard in the selected fighters' bot plan."""
        self.tabs.setCurrentWidget(self.fighter_page)
        self.fighter_page.focus_plan()

    def take_picture(self, path: Path) -> None:
        """Ask how a picture's grid lies, and make it the background."""
        if dialog := dialogs.picture_dialog(self.scene_editor, path, self.may_leave):
            dialog.accepted.connect(partial(self.tabs.setCurrentWidget, self.map_page))
            dialog.open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the library and the forms, a delete key is meant for what has the focus, not for the selected fighters."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in DELETE_KEYS:
            event.accept()
            return True
        return False

    def _connect(self) -> None:
        for panel in (self.library, self.tabs):
            panel.installEventFilter(self)
        workspace, scene_editor, tools = self.workspace, self.scene_editor, self.tools
        workspace.scene_changed.connect(self._follow_scene)
        workspace.opened.connect(self._opened)
        workspace.picture_offered.connect(self.take_picture)
        workspace.history_changed.connect(self.commands_changed)
        scene_editor.changed.connect(self._scene_editor_changed)
        scene_editor.sheet_wanted.connect(partial(self.open_tab, self.fighter_page))
        scene_editor.group_made.connect(partial(self.open_section, "Groups"))
        scene_editor.dragged.connect(self._follow_encounter)
        self.tabs.currentChanged.connect(lambda: self._follow_encounter())
        for button in self.encounter_page.buttons.values():
            button.clicked.connect(lambda: self._follow_encounter())
        tools.changed.connect(self.commands_changed)
        self.library.taken.connect(partial(tools.use, "place"))
        self.library.dropped.connect(partial(tools.put_away, "place"))
        self.library.list.selection_changed.connect(self.commands_changed)

    def _follow_scene(self) -> None:
        if self._active:
            self.tools.tool.cancel()
            self.scene_editor.catch_up()
            if "picture" not in self.scene_editor.document["map"]:
                self.tools.put_away("align")
            if "areas" not in self.scene_editor.document and not self.tools.area.new:
                self.tools.put_away("area")

    def _opened(self) -> None:
        self.scene_editor.selection = ()
        if self._active:
            self.activate()
        self.library.start_afresh()

    def _scene_editor_changed(self) -> None:
        before, self._selection = self._selection, self.scene_editor.selection
        if self._selection and self._selection != before and self.tabs.currentWidget() is not self.encounter_page:
            self.tabs.setCurrentWidget(self.fighter_page)
        self._follow_encounter()

    def _follow_encounter(self, dragged: Data | None = None) -> None:
        """Estimate the group on show or selected, or else under the Encounter tab the whole scene; mark its entry."""
        scene_editor, scene = self.scene_editor, self.scene_editor.scene
        on_show, place = self.tabs.currentWidget() is self.encounter_page, scene_editor.places["groups"]
        listed = self._active and on_show and self.encounter_page.shown == "Groups" and place >= 0
        group = scene.encounter.groups[place].name if listed else "" if on_show else scene_editor.selected_group()
        group = group if is_hostile(scene.document, group) else ""
        wanted = self._active and len(scene.sides) > 1 and (on_show or bool(group))
        self.estimate.setVisible(wanted)
        if wanted:
            self.estimate.ask(dragged or scene.document, group)
        else:
            self.estimate.stop()
        entry = scene.encounter.groups[place].entry if listed else -1
        self.board.set_marks("entry", [Mark("select", entry)] * (entry >= 0), {"select": "Where the party starts"})
        self.commands_changed.emit()
