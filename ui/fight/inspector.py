"""The selected fighter: its state, its sheet, and the GM's changes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from simulator.fight.actions import GM_CONDITION, GM_HP, Action
from simulator.fight.state import Fighter
from ui.fight.aim import Aim
from ui.widgets import (
    Button,
    FoldButton,
    Heading,
    Label,
    NameLabel,
    NumberField,
    ScrollPanel,
    clear_layout,
    column,
    literal,
    row,
    tip,
)


class Inspector(QWidget):
    """It folds down to one line. While it is open, the selection stays put as turns pass."""

    toggled = Signal()

    def __init__(self, aim: Aim, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._aim = aim
        self._written: list[list[tuple[str, str]]] = [[], []]
        self.fold = FoldButton("Sheet and GM changes", lambda: self.set_open(not self.open))
        self.fold.setToolTip(tip("The selected fighter (G)"))
        self.name = NameLabel(role="strong")
        self.hp = NumberField("HP")
        self.hp.setKeyboardTracking(False)
        self.hp.valueChanged.connect(self._set_hp)
        self.conditions = Button("Conditions")
        self.condition_menu = QMenu(self.conditions)
        self.condition_menu.aboutToShow.connect(self._list_conditions)
        self.conditions.setMenu(self.condition_menu)
        self.place = Button("Move", aim.start_placing)
        self.place.setToolTip(tip("Then click a cell on the board"))
        self.locked = Label("The GM can make changes once the open question is answered.", "muted", wrap=True)
        self._state, self._sheet = column(spacing=3), column(spacing=3)
        self._panel = ScrollPanel(200)
        self._panel.body.setContentsMargins(6, 2, 4, 4)
        hp = row(Label("HP", "muted"), self.hp, self.place)
        hp.setStretch(1, 1)
        self._panel.body.addLayout(
            column(self.name, hp, self.conditions, self.locked, self._state, Heading("Sheet"), self._sheet, None)
        )
        self.setLayout(column(self.fold, self._panel, spacing=2))
        self.open = False
        self.set_open(False)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, super().minimumSizeHint().height())

    def set_open(self, open: bool) -> None:
        """Unfold it, or fold it away."""
        self.open = self._aim.pinned = open
        self.fold.show_open(open)
        self._panel.setVisible(open)
        self.refresh()
        self.toggled.emit()

    def edit_hp(self) -> None:
        """Open, ready for new HP to be typed."""
        self.set_open(True)
        self.hp.setFocus()
        self.hp.selectAll()

    def fighter(self) -> Fighter | None:
        """The fighter on show."""
        return self._aim.bridge.fight.fighters[self._aim.selected] if self._aim.selected >= 0 else None

    def has(self, condition: str) -> bool:
        """Whether that fighter has a condition."""
        fight, me = self._aim.bridge.fight, self.fighter()
        return me is not None and condition in fight.rules.status(fight, me).conditions

    def switch(self, condition: str) -> None:
        """Give or lift a condition."""
        give = not self.has(condition)
        self._aim.bridge.overrule(Action(GM_CONDITION, self._aim.selected, option=condition, amount=int(give)))

    def refresh(self) -> None:
        """Follow the fight and the selection."""
        me, bridge = self.fighter(), self._aim.bridge
        self._panel.setEnabled(me is not None)
        if not self.open or me is None:
            return
        fight, settled = bridge.fight, not bridge.session.moment.paused
        status = fight.rules.status(fight, me)
        self.name.setText(me.name)
        self.hp.blockSignals(True)
        self.hp.setRange(0, me.max_hp)
        self.hp.setSuffix(f" / {me.max_hp}")
        self.hp.setValue(me.hp)
        self.hp.blockSignals(False)
        for control in (self.hp, self.conditions, self.place):
            control.setEnabled(settled)
        self.locked.setVisible(not settled)
        state = [("Side", fight.rules.sides[me.side]), ("Holds", status.gear)]
        state += [("Conditions", ", ".join(status.conditions))] if status.conditions else []
        written = [[*state, *status.details], fight.rules.stat_block(me.id)]
        for layout, lines, before in zip((self._state, self._sheet), written, self._written, strict=True):
            if lines != before:
                _write(layout, lines)
        self._written = written

    def _set_hp(self, hp: int) -> None:
        if not self._aim.bridge.overrule(Action(GM_HP, self._aim.selected, amount=hp)):
            self.refresh()

    def _list_conditions(self) -> None:
        self.condition_menu.clear()
        for condition in self._aim.bridge.session.scene.system.conditions:
            action = self.condition_menu.addAction(literal(condition.capitalize()))
            action.setCheckable(True)
            action.setChecked(self.has(condition))
            action.triggered.connect(partial(self._chosen, condition))

    def _chosen(self, condition: str, _checked: bool = False) -> None:
        self.switch(condition)


def _write(layout: QVBoxLayout, lines: Iterable[tuple[str, str]]) -> None:
    clear_layout(layout)
    for name, text in lines:
        label, value = Label(name, "detail", wrap=True), Label(text, "small", wrap=True)
        for part in (label, value):
            part.setAlignment(Qt.AlignmentFlag.AlignTop)
        label.setFixedWidth(84)
        layout.addLayout(row(label, value))
