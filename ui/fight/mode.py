"""Fight mode: it joins the bridge, the board and the panels."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint

from simulator.fight.actions import Action
from simulator.fight.session import Session
from ui.board.view import BoardView
from ui.fight.aim import Aim
from ui.fight.bridge import SPEEDS, Bridge, fresh_seed
from ui.fight.commands import fight_commands
from ui.fight.gm_menu import fighter_menu
from ui.fight.prompt import PromptPanel
from ui.fight.side_panel import SidePanel
from ui.fight.timeline import TimelinePanel
from ui.fight.tool import FightTool
from ui.mode import Command, Mode
from ui.storage.folders import settings
from ui.workspace import Workspace

if TYPE_CHECKING:
    from ui.analyse.timeline import WinChance
    from ui.fight.hints import Hints
    from ui.fight.review import ReviewPanel
    from ui.fight.thinking import Thinker


class FightMode(Mode):
    """Plays the open scene. It asks `may_leave_fight` before it gives up a fight that is under way."""

    def __init__(self, workspace: Workspace, board: BoardView, parent: QObject | None = None) -> None:
        super().__init__(workspace, board, parent)
        self._active = False
        self._resume = False
        """Bots were playing when the user left for another mode."""
        self.win_chance: WinChance | None = None
        self.hints: Hints | None = None
        self.review_panel: ReviewPanel | None = None
        self._thinker: Thinker | None = None
        self.first_seed: int | None = None
        """The seed of the first fight, in place of a random one."""
        self.bridge = bridge = Bridge(Session(workspace.scene), self)
        bridge.animated, bridge.busy = lambda: board.animated, lambda: board.animating
        bridge.search = self._search
        remembered = str(settings().value("fight/speed", ""))
        bridge.speed = remembered if remembered in SPEEDS else bridge.speed
        self.aim = Aim(bridge, self)
        self.tool = FightTool(board, self.aim, self._fighter_menu)
        self.left = self.side_panel = SidePanel(self.aim)
        self.right = self.prompt = PromptPanel(self.aim, self.run, board)
        self.below = self.timeline = TimelinePanel(bridge, self.run, lambda: fight_commands(self))
        self.inspector = self.side_panel.inspector
        self._connect()

    def commands(self) -> list[Command]:
        return fight_commands(self) + (self.win_chance.commands() if self.win_chance else [])

    def activate(self) -> None:
        self._active = self.tool.active = True
        self.board.set_tool(self.tool)
        if not self._follow_scene():
            self.bridge.show_again()
            if self._resume:
                self.bridge.resume()

    def deactivate(self) -> None:
        self._active, self._resume = False, self.bridge.running and not self.bridge.autoplay
        self.tool.clear()
        self.bridge.hold()
        if self.hints is not None:
            self.hints.stop()

    def shut_down(self) -> None:
        self.bridge.hold()
        for part in (self.win_chance, self.hints, self.review_panel, self._thinker):
            if part is not None:
                part.shut_down()

    def run(self, key: str) -> None:
        """Run one of its commands, or "mode.<key>", for a button."""
        if key.startswith("mode."):
            self.workspace.mode_requested.emit(key.removeprefix("mode."))
        else:
            next(command for command in self.commands() if command.key == key).run()

    def restart(self, seed: int) -> None:
        """Begin again, on the open scene if that has been edited. A fight still under way is asked about."""
        self.bridge.hold()
        if not self.bridge.finished and not self.may_leave_fight():
            return
        if self.workspace.fight_outdated:
            self._begin(seed, edited=True)
            self.bridge.resume()
        else:
            self.bridge.restart(seed)

    def ask_seed(self) -> None:
        """Restart with a seed that the user types."""
        from ui.fight.seed_dialog import SeedDialog

        dialog = SeedDialog(self.bridge.fight.seed, self.board.window())
        dialog.accepted.connect(lambda: self.restart(dialog.seed))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def switch(self, id: int) -> None:
        """Hand a fighter from the user to its bot, or back."""
        self.bridge.set_control([id], id not in self.bridge.humans)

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

    def toggle_hints(self) -> None:
        """Put a win chance on the options of each decision, or stop doing so."""
        if self.hints is None:
            from ui.fight.hints import Hints

            self.hints = Hints(self.workspace, self.board, self.aim, self.prompt)
            self.hints.marked.connect(self.tool.redraw)
        self.hints.on = not self.hints.on
        self.prompt.set_hinting(self.hints.on)
        self.tool.redraw()

    def review(self) -> None:
        """Weigh the decisions on record, beside the log."""
        if self.review_panel is None:
            from ui.fight.review import ReviewPanel

            self.review_panel = ReviewPanel(self.workspace, self.bridge, self.timeline.slider)
            self.timeline.reading.addWidget(self.review_panel, 1)
            self.timeline.reading.setStretch(0, 1)
        self.review_panel.start()

    def _search(self, session: Session, then: Callable[[Action | str], None]) -> None:
        if self._thinker is None:
            from ui.fight.thinking import Thinker

            self._thinker = Thinker(self.workspace, self)
            self._thinker.failed.connect(self.bridge.pause)
            self._thinker.failed.connect(self.workspace.failed)
        self._thinker.search(session, then)

    def _connect(self) -> None:
        workspace, bridge, aim, roster = self.workspace, self.bridge, self.aim, self.side_panel.roster_view
        workspace.scene_changed.connect(self._follow_scene)
        workspace.fight_offered.connect(self._adopt)
        bridge.recorded.connect(self._record)
        bridge.refused.connect(workspace.told)
        aim.selected_changed.connect(self.commands_changed)
        aim.armed_changed.connect(self._rearmed)
        roster.picked.connect(self._picked)
        roster.opened.connect(self._open_sheet)
        roster.menu_asked.connect(self._fighter_menu)
        roster.switched.connect(self.switch)
        self.inspector.toggled.connect(aim.selected_changed)
        self.prompt.looked.connect(self.tool.look)
        self.prompt.renumbered.connect(self.commands_changed)
        self.timeline.speed_chosen.connect(self.set_speed)
        self.board.cell_hovered.connect(self.prompt.point_at)

    # Which fight is on

    def _follow_scene(self) -> bool:
        """Begin a fight on the open scene, unless the one on show is on it or would be missed."""
        workspace = self.workspace
        if not self._active:
            return False
        if workspace.session is None:
            seed, self.first_seed = self.first_seed, None
            self._begin(fresh_seed() if seed is None else seed, edited=False)
        elif not self.bridge.shows(workspace.session):
            self._adopt(workspace.session)
        elif workspace.fight_outdated and not workspace.fight_matters:
            self._begin(self.bridge.fight.seed, edited=True)
        else:
            self.prompt.set_outdated(workspace.fight_outdated)
            return False
        return True

    def _begin(self, seed: int, edited: bool) -> None:
        self.prompt.set_outdated(False)
        self.bridge.begin(self.workspace.scene, seed, edited)

    def _adopt(self, session: Session) -> None:
        self._resume = False
        self.prompt.set_outdated(self.workspace.fight_outdated)
        self.bridge.show(session)

    def _record(self, session: Session, decided: bool, opening: bool) -> None:
        if self._active:
            self.workspace.track_fight(session, decided, opening)

    # What one panel asks of another

    def _rearmed(self) -> None:
        if (self.aim.armed is not None or self.aim.gm_click) and not self.prompt.typing():
            self.board.setFocus()
        self.commands_changed.emit()

    def _picked(self, id: int) -> None:
        me = self.bridge.fight.fighters[id]
        self.aim.select(id)
        self.board.reveal(me.cell, me.size)
        if self.aim.can_target(id):
            self.aim.pick(id)

    def _open_sheet(self, id: int) -> None:
        self.aim.select(id)
        self.inspector.set_open(True)

    def _fighter_menu(self, id: int, at: QPoint) -> None:
        self.bridge.hold()  # Or the selection would move on with the turn.
        self.aim.select(id)
        fighter_menu(self).popup(at)
