"""What the inspector shows once it is unfolded."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QVBoxLayout

from simulator.fight.actions import GM_HP, Action
from ui.fight.aim import Aim
from ui.fight.hp_field import HpField
from ui.widgets import (
    Button,
    Heading,
    Label,
    NameLabel,
    ScrollPanel,
    clear_layout,
    column,
    literal,
    row,
    tip,
)

if TYPE_CHECKING:
    from ui.fight.inspector import Inspector


class SheetPanel(ScrollPanel):
    """The GM's controls for the selected fighter, over its state and its sheet."""

    def __init__(self, aim: Aim, inspector: Inspector) -> None:
        super().__init__(200)
        self._aim, self._inspector = aim, inspector
        self._written: list[list[tuple[str, str]]] = [[], []]
        self.name = NameLabel(role="strong")
        self.hp = HpField()
        self.hp.valueChanged.connect(self._set_hp)
        self.conditions = Button("Conditions")
        self.condition_menu = QMenu(self.conditions)
        self.condition_menu.aboutToShow.connect(self._list_conditions)
        self.conditions.setMenu(self.condition_menu)
        self.place = Button("Move", aim.start_placing)
        self.place.setToolTip(tip("Then click a cell on the board"))
        self.locked = Label("The GM can make changes once the open question is answered.", "muted", wrap=True)
        self._state, self._sheet = column(spacing=3), column(spacing=3)
        self.body.setContentsMargins(6, 2, 4, 4)
        hp = row(Label("HP", "muted"), self.hp, self.place)
        hp.setStretch(1, 1)
        self.body.addLayout(
            column(self.name, hp, self.conditions, self.locked, self._state, Heading("Sheet"), self._sheet, None)
        )

    def refresh(self) -> None:
        """Follow the fight and the selection."""
        me, bridge = self._inspector.fighter(), self._aim.bridge
        self.setEnabled(me is not None)
        if me is None:
            return
        fight, settled = bridge.fight, not bridge.moment.paused
        status = fight.rules.status(fight, me)
        self.name.setText(me.name)
        self.hp.blockSignals(True)
        self.hp.setRange(0, me.max_hp)
        self.hp.setSuffix(f" / {me.max_hp}")
        self.hp.setValue(me.hp)
        self.hp.blockSignals(False)
        self.hp.setEnabled(settled and not me.away)
        self.conditions.setEnabled(settled and not me.away)
        self.place.setEnabled(settled)
        self.place.setText("Bring in" if me.away else "Move")
        self.locked.setVisible(not settled)
        state = [("Side", fight.rules.sides[me.side]), ("Holds", status.gear)]
        state += [("Conditions", ", ".join(status.conditions))] if status.conditions else []
        written = [[*state, *status.details], fight.rules.stat_block(me.id)]
        for layout, lines, before in zip((self._state, self._sheet), written, self._written, strict=True):
            if lines != before:
                _write(layout, lines)
        self._written = written

    def _set_hp(self, hp: int) -> None:
        me = self._inspector.fighter()
        if me is not None and hp != me.hp and not self._aim.bridge.overrule(Action(GM_HP, me.id, amount=hp)):
            self.refresh()

    def _list_conditions(self) -> None:
        self.condition_menu.clear()
        for condition in self._inspector.conditions():
            action = self.condition_menu.addAction(literal(condition.capitalize()))
            action.setCheckable(True)
            action.setChecked(self._inspector.has(condition))
            action.triggered.connect(partial(self._chosen, condition))

    def _chosen(self, condition: str, _checked: bool = False) -> None:
        self._inspector.switch(condition)


def _write(layout: QVBoxLayout, lines: Iterable[tuple[str, str]]) -> None:
    clear_layout(layout)
    for name, text in lines:
        label, value = Label(name, "detail", wrap=True), Label(text, "small", wrap=True)
        for part in (label, value):
            part.setAlignment(Qt.AlignmentFlag.AlignTop)
        label.setFixedWidth(84)
        layout.addLayout(row(label, value))
