"""The selected fighter: its state, its sheet, and the GM's changes."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from simulator.fight.actions import GM_CONDITION, Action
from simulator.fight.fighter import Fighter
from ui.fight.aim import Aim
from ui.widgets import FoldButton, column, tip

if TYPE_CHECKING:
    from ui.fight.sheet_panel import SheetPanel


class Inspector(QWidget):
    """It folds down to one line. While it is open, the selection stays put as turns pass."""

    toggled = Signal()

    def __init__(self, aim: Aim, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._aim = aim
        self.fold = FoldButton("Sheet and GM changes", lambda: self.set_open(not self.open))
        self.fold.setToolTip(tip("The selected fighter (G)"))
        self._layout = column(self.fold, spacing=2)
        self.setLayout(self._layout)
        self.open = False

    @cached_property
    def sheet(self) -> SheetPanel:
        """The part that folds away, which is made when it is first opened."""
        from ui.fight.sheet_panel import SheetPanel

        sheet = SheetPanel(self._aim, self)
        self._layout.addWidget(sheet)
        sheet.hide()
        for first, second in pairwise((self.fold, sheet.hp, sheet.place, sheet.conditions)):
            QWidget.setTabOrder(first, second)
        return sheet

    def minimumSizeHint(self) -> QSize:
        return QSize(100, super().minimumSizeHint().height())

    def set_open(self, open: bool) -> None:
        """Unfold it, or fold it away."""
        self.open = self._aim.pinned = open
        self.fold.show_open(open)
        self.sheet.setVisible(open)
        self.refresh()
        self.toggled.emit()

    def edit_hp(self) -> None:
        """Open, ready for new HP to be typed."""
        self.set_open(True)
        self.sheet.hp.setFocus()
        self.sheet.hp.selectAll()

    def fighter(self) -> Fighter | None:
        """The fighter on show."""
        return self._aim.bridge.fight.fighters[self._aim.selected] if self._aim.selected >= 0 else None

    def conditions(self) -> list[str]:
        """Those that the GM can give that fighter, and those made up for it, which can be lifted."""
        me = self.fighter()
        had = [each.name for each in me.conditions.listed if each.given] if me else []
        return list(dict.fromkeys([*self._aim.bridge.scene.system.given_conditions, *had]))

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
        if self.open:
            self.sheet.refresh()
