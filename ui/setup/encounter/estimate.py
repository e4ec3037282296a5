"""A rough estimate of how the party fares against a group, which follows edits and drags from the background."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from simulator.errors import InputError
from simulator.fight.scene import Scene, party_of
from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.schema import Data
from simulator.wording import counted, percent
from ui.fight.bridge import fresh_seed, players_of
from ui.setup.edits.encounters import members_of
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Card, ElidedLabel, Label, row, set_role, tip

if TYPE_CHECKING:
    from simulator.analysis import Result, Study
    from ui.analyse.tasks import Task

FIGHTS = 200
_FEWEST = 20
"""No figure is shown from fewer fights."""
_UNEXPLAINED = 0.05
"""Losses and draws are given too once this share of fights ends in neither a win nor a wipe."""
_PAUSE_MS = 250


def _alone(document: Data, group: str) -> Scene:
    """It is built afresh, as a board's caches belong to one thread."""
    from simulator.analysis.group_scenes import group_scene

    return group_scene(build_scene(document), group) if group else build_scene(document)


def _study(document: Data, group: str) -> Study:
    from simulator.analysis import Run

    return Run(_alone(document, group), FIGHTS).with_fit("none")


def is_hostile(document: Data, group: str) -> bool:
    """Whether a group has an enemy of the party in it."""
    party = party_of(document)
    return any(document["fighters"][id]["side"] != party for id in members_of(document, group))


class EstimateCard(Card):
    """Every estimate uses the same dice, so that a change in it comes from the edit."""

    def __init__(self, scene_editor: SceneEditor, may_leave_fight: Callable[[], bool]) -> None:
        super().__init__()
        self._scene_editor, self._may_leave_fight = scene_editor, may_leave_fight
        self._asked: tuple[Data, str] | None = None
        self._task: Task | None = None
        self.title, self.figures, self.note = ElidedLabel(role="strong"), Label(wrap=True), Label("", "detail", True)
        self.play = Button("Play it", self.play_alone, "chip")
        self.play.setToolTip(tip("Fight this group alone, present and awake."))
        self.head = row(self.title, self.play, spacing=4)
        self.head.setStretch(0, 1)
        self.body.setSpacing(2)
        self.body.addLayout(self.head)
        self.body.addWidget(self.figures)
        self.body.addWidget(self.note)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        self.hide()

    @property
    def group(self) -> str:
        """The group that it is about; none for the whole scene."""
        return self._asked[1] if self._asked else ""

    @property
    def busy(self) -> bool:
        """Whether the figures are still to change."""
        return self._pause.isActive() or (self._task is not None and self._task.running)

    def ask(self, document: Data, group: str) -> None:
        """Estimate a group, or without one the whole scene, once the edits pause. Old figures fade until then."""
        if (document, group) == self._asked:
            return
        if self._asked is None or group != self.group:
            self.figures.setText("Playing some fights…")
        self.stop()
        self._asked = document, group
        self.title.setText(f"{party_of(document)} against {group or 'everyone'}")
        self.play.setVisible(bool(group))
        self.note.setText("Rough estimate: working…")
        set_role(self.figures, "muted")
        self._pause.start()

    def stop(self) -> None:
        """Estimate nothing."""
        self._asked = None
        self._pause.stop()
        if self._task is not None:
            self._task.drop()

    def shut_down(self) -> None:
        """End the work and the workers."""
        self.stop()
        if self._task is not None:
            from ui.analyse.tasks import Workers

            self._task.shut_down()
            Workers.of(self._scene_editor.workspace).close()

    def play_alone(self) -> None:
        """Go to Fight mode with the group against the party."""
        workspace = self._scene_editor.workspace
        try:
            scene = _alone(self._scene_editor.document, self.group)
        except InputError as error:
            workspace.told.emit(f"Not done: {error.cause}.")
            return
        if self._may_leave_fight():
            workspace.offer_fight(Session(scene, fresh_seed(), players_of(scene)))

    def _start(self) -> None:
        from ui.analyse.tasks import Task, Workers

        if self._task is None:
            self._task = Task(self)
            self._task.progressed.connect(self._show)
            self._task.failed.connect(self._fail)
        if self._asked is not None:
            self._task.start(Workers.of(self._scene_editor.workspace).playing(partial(_study, *self._asked)))

    def _show(self, result: Result) -> None:
        if result.fights >= _FEWEST:
            own = result.data["sides"][result.data["side"]]
            win, wipe, death = (percent(own[key]["rate"], 0) for key in ("win", "wipe", "death"))
            margin = max(abs(end - each["rate"]) for each in own.values() for end in each["interval"])
            lines = [f"Wins {win}  ·  Wipe {wipe}  ·  A death {death}"]
            not_won, drawn = 1 - own["win"]["rate"], result.data["draw"]["rate"]
            if not_won - own["wipe"]["rate"] >= _UNEXPLAINED:
                lines.append(f"Loses {percent(max(0, not_won - drawn), 0)}  ·  Draws {percent(drawn, 0)}")
            self.figures.setText("\n".join(lines))
            self.note.setText(
                f"Rough: ±{margin * 100:.0f} points, from {counted(result.fights, 'fight')} by unfitted bots."
            )
            set_role(self.figures, "")

    def _fail(self, cause: str) -> None:
        self.figures.setText("No estimate.")
        self.note.setText(cause)
