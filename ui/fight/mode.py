"""Fight mode: it joins the bridge, the board and the panels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu, QWidget

from simulator.fight.display import Event
from simulator.fight.scene import Scene
from simulator.fight.session import Session
from ui.board.tools import Pointer
from ui.board.view import BoardView
from ui.fight.aim import Aim
from ui.fight.bridge import SPEEDS, Bridge, fresh_seed, players_of
from ui.fight.commands import fight_commands
from ui.fight.pages import QuestionPage
from ui.fight.prompt import PromptPanel
from ui.fight.side_panel import SidePanel
from ui.fight.timeline import TimelinePanel
from ui.fight.tool import FightTool
from ui.mode import Command, Mode
from ui.storage.folders import settings
from ui.widgets import literal
from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.analyse.timeline import WinChance


class FightMode(Mode):
    """Plays the open scene. It asks `may_leave` before it gives up a fight that is under way."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(workspace, board, parent)
        self._active = False
        self._resume = False
        """Bots were playing when the user left for another mode."""
        self._decided = False
        self.win_chance: WinChance | None = None
        self.first_seed: int | None = None
        """The seed of the first fight, in place of a random one."""
        self.bridge = bridge = Bridge(Session(workspace.scene), self)
        bridge.animated, bridge.busy = lambda: board.animated, lambda: board.animating
        remembered = str(settings().value("fight/speed", ""))
        bridge.speed = remembered if remembered in SPEEDS else bridge.speed
        self.aim = Aim(bridge, self)
        self.tool = FightTool(board, self.aim, self._fighter_menu)
        self.left = self.side_panel = SidePanel(self.aim)
        self.right = self.prompt = PromptPanel(self.aim, self.run, board)
        self.below = self.timeline = TimelinePanel(bridge, self.run)
        self.inspector = self.side_panel.inspector
        self._connect()

    def commands(self) -> list[Command]:
        return fight_commands(self) + (self.win_chance.commands() if self.win_chance else [])

    def activate(self) -> None:
        self._active = True
        self.board.set_tool(self.tool)
        if not self._follow_scene():
            self._replaced()
            self._changed(())
            if self._resume:
                self.bridge.resume()

    def deactivate(self) -> None:
        self._active, self._resume = False, self.bridge.running and not self.bridge.autoplay
        self.bridge.hold()
        self.tool.clear()
        self.board.set_selection(())
        self.board.set_other(None)

    def shut_down(self) -> None:
        self.bridge.hold()
        if self.win_chance is not None:
            self.win_chance.shut_down()

    def run(self, key: str) -> None:
        """Run one of its commands, or "mode.<key>", for a button."""
        if key.startswith("mode."):
            self.workspace.mode_requested.emit(key.removeprefix("mode."))
        else:
            next(command for command in self.commands() if command.key == key).run()

    def restart(self, seed: int) -> None:
        """Begin again, on the open scene if that has been edited. A fight still under way is asked about."""
        old = self.bridge.session
        self.bridge.hold()
        if not old.finished and not self.may_leave():
            return
        if self.workspace.fight_outdated:
            self._begin(seed, old)
            return
        start = old.moments[0].fight.copy()
        start.seed = seed
        session = Session(old.scene, humans=old.humans, start=start)
        session.typed = old.typed
        self.bridge.start(session)

    def ask_seed(self) -> None:
        """Restart with a seed that the user types."""
        from ui.fight.seed_dialog import SeedDialog

        dialog = SeedDialog(self.bridge.fight.seed, self.board.window())
        dialog.accepted.connect(lambda: self.restart(dialog.seed))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def switch(self, id: int) -> None:
        """Hand a fighter from the user to its bot, or back."""
        self.bridge.set_control([id], id not in self.bridge.session.humans)

    def set_speed(self, speed: str) -> None:
        """Choose, and remember, how fast bots play."""
        self.bridge.speed = speed
        self.timeline.speed.setCurrentText(speed)
        settings().setValue("fight/speed", speed)

    def toggle_win_chance(self) -> None:
        """Show the win chance beside the log and start working it out, or put it away."""
        show = self.win_chance is None or self.win_chance.isHidden()
        if self.win_chance is None:
            from ui.analyse.timeline import WinChance

            self.win_chance = WinChance(self.workspace, self.timeline)
            self.win_chance.seek_requested.connect(self.bridge.seek)
            self.win_chance.commands_changed.connect(self.commands_changed)
            self.timeline.reading.addWidget(self.win_chance, 1)
            self.timeline.reading.setStretch(0, 1)
        self.win_chance.setVisible(show)
        self.timeline.chance.setChecked(show)
        if show:
            self.win_chance.start()
        self.commands_changed.emit()

    def _connect(self) -> None:
        workspace, bridge, aim, roster = self.workspace, self.bridge, self.aim, self.side_panel.roster_view
        workspace.scene_changed.connect(self._follow_scene)
        workspace.fight_offered.connect(self._adopt)
        bridge.replaced.connect(self._replaced)
        bridge.decided.connect(self._note_decision)
        bridge.changed.connect(self._changed)
        bridge.refused.connect(workspace.told)
        aim.selected_changed.connect(self._selected)
        aim.target_changed.connect(self._retargeted)
        aim.armed_changed.connect(self._rearmed)
        aim.tried.connect(self._show_armed)
        roster.picked.connect(self._picked)
        roster.opened.connect(self._open_sheet)
        roster.switched.connect(self.switch)
        self.inspector.toggled.connect(self._selected)
        self.prompt.looked.connect(self._look)
        self.prompt.renumbered.connect(self.commands_changed)
        self.timeline.speed_chosen.connect(self.set_speed)
        self.board.cell_hovered.connect(self._pointed)

    # Which fight is on

    def _follow_scene(self) -> bool:
        """Begin a fight on the open scene, unless the one on show is on it or would be missed."""
        workspace, old = self.workspace, self.bridge.session
        if not self._active:
            return False
        if workspace.session is None:
            seed, self.first_seed = self.first_seed, None
            self._begin(fresh_seed() if seed is None else seed, None)
        elif workspace.session is not old:
            self._adopt(workspace.session)
        elif workspace.fight_outdated and not workspace.fight_matters:
            self._begin(old.fight.seed, old)
        else:
            self.prompt.set_outdated(workspace.fight_outdated)
            return False
        return True

    def _begin(self, seed: int, old: Session | None) -> None:
        scene = self.workspace.scene
        session = Session(scene, seed, _humans(scene, old))
        session.typed = old is not None and old.typed
        self.prompt.set_outdated(False)
        self.bridge.start(session)

    def _adopt(self, session: Session) -> None:
        self._resume = False
        self.prompt.set_outdated(self.workspace.fight_outdated)
        self.bridge.show(session)

    # Keeping the window in step

    def _replaced(self) -> None:
        self.aim.reset()
        if self._active:
            self.board.set_scene(self.bridge.session.scene)

    def _note_decision(self) -> None:
        self._decided = True

    def _changed(self, events: tuple[Event, ...]) -> None:
        if not self._active:
            return
        bridge, board, decided, self._decided = self.bridge, self.board, self._decided, False
        fight = bridge.fight
        self.aim.follow()
        if board.fight is not fight:
            board.set_fight(fight, events)
            if (who := bridge.decider) >= 0 and bridge.asking:
                board.reveal(fight.fighters[who].cell, fight.fighters[who].size)
        board.set_other(fight.actor if fight.actor >= 0 else None)
        self._ring_selected()
        self.side_panel.refresh()
        self.workspace.track_fight(bridge.session, decided, bridge.opening)
        self.tool.refresh()
        self.prompt.refresh()
        able = {each.key: each.enabled is None or each.enabled() for each in fight_commands(self)}
        self.timeline.refresh(able.__getitem__)

    def _ring_selected(self) -> None:
        """The acting fighter has a ring of its own."""
        ringed = {self.aim.selected} if self.aim.singled_out or self.aim.pinned else set()
        self.board.set_selection(ringed - {-1, self.bridge.fight.actor})

    def _selected(self) -> None:
        self._ring_selected()
        self.side_panel.show_selected()
        self.commands_changed.emit()

    def _retargeted(self) -> None:
        target = self.bridge.fight.fighters[self.aim.target]
        self.board.reveal(target.cell, target.size)
        self.tool.look(None)
        self.prompt.refresh()

    def _rearmed(self) -> None:
        if (self.aim.armed is not None or self.aim.placing) and not self.prompt.typing():
            self.board.setFocus()
        self.tool.redraw()
        self.commands_changed.emit()

    def _show_armed(self) -> None:
        """Its card grows as the pointer gives it odds."""
        if isinstance(self.aim.armed_by, QWidget):
            self.prompt.page.bring_up(self.aim.armed_by)

    def _look(self, marks: object) -> None:
        if self._active:
            self.tool.look(marks if isinstance(marks, tuple) else None)

    def _pointed(self, cell: int) -> None:
        if self._active and isinstance(self.prompt.page, QuestionPage):
            self.prompt.page.point_at(cell)

    def _picked(self, id: int) -> None:
        me = self.bridge.fight.fighters[id]
        self.aim.select(id)
        self.board.reveal(me.cell, me.size)
        if self.aim.can_target(id):
            self.aim.pick(id)

    def _open_sheet(self, id: int) -> None:
        self.aim.select(id)
        self.inspector.set_open(True)

    def _fighter_menu(self, id: int, at: Pointer) -> None:
        self.aim.select(id)
        menu = QMenu(self.board)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for command in self.commands():
            if command.key in ("fight.control", "fight.sheet", "fight.gm_hp", "fight.gm_place"):
                action = menu.addAction(literal(command.label), command.run)
                action.setEnabled(command.enabled is None or command.enabled())
                action.setCheckable(command.checked is not None)
                action.setChecked(command.checked is not None and command.checked())
        menu.popup(at.screen)


def _humans(scene: Scene, old: Session | None) -> frozenset[int]:
    """Who the user plays on an edited scene: as before, and newcomers to a side that was all theirs."""
    if old is None or old.scene.document.get("players") != scene.document.get("players"):
        return players_of(scene)
    was = {entry.name: id in old.humans for id, entry in enumerate(old.scene.entries)}
    theirs = set(old.scene.sides) - {entry.side for entry in old.scene.entries if not was[entry.name]}
    kept = frozenset(id for id, entry in enumerate(scene.entries) if was.get(entry.name, entry.side in theirs))
    return kept or players_of(scene)
