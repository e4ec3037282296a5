"""The panel left of the board: who plays, the turn order, and the selected fighter."""

from __future__ import annotations

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from ui.fight.aim import Aim
from ui.fight.inspector import Inspector
from ui.fight.roster_view import RosterView, SideSwitches
from ui.models.roster import RosterModel
from ui.widgets import Heading, column


class SidePanel(QWidget):
    """Keeps its parts in step with the fight and the selection."""

    def __init__(self, aim: Aim) -> None:
        super().__init__()
        self._aim = aim
        self.roster = RosterModel(self)
        self.roster_view = RosterView(self.roster)
        self.sides = SideSwitches(aim.bridge)
        self.inspector = Inspector(aim)
        top = column(Heading("Who plays"), self.sides, spacing=6)
        top.addSpacing(6)
        top.addWidget(Heading("Turn order"))
        top.setContentsMargins(6, 6, 2, 2)
        self._layout = column(top, self.roster_view, self.inspector, spacing=4, margin=8)
        self._layout.setStretch(1, 2)
        self.setLayout(self._layout)
        self.setMinimumWidth(200)
        self.inspector.toggled.connect(self._make_room)
        aim.followed.connect(self._show_fight)
        aim.selected_changed.connect(self._show_selected)

    def sizeHint(self) -> QSize:
        return QSize(244, 400)

    def _show_fight(self) -> None:
        self.roster.follow(self._aim.bridge.fight, self._aim.bridge.humans)
        self._show_selected()
        self.roster_view.follow_turn()

    def _show_selected(self) -> None:
        self.roster_view.select(self._aim.selected)
        self.inspector.refresh()

    def _make_room(self) -> None:
        self._layout.setStretch(2, 3 if self.inspector.open else 0)
