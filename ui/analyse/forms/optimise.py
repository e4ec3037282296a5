"""The best build for some points."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from simulator.analysis.questions import Question
from simulator.analysis.scenes import fighter_of
from simulator.analysis.search.spending import WEAPONS, Price, edited_prices, prices
from simulator.errors import InputError
from simulator.schema import Data
from simulator.wording import capitalised
from ui.analyse.forms.base import MENU
from ui.analyse.forms.searching import SearchForm
from ui.mode import Command
from ui.widgets import Label, column, tip
from ui.widgets.buttons import FoldButton
from ui.workspace import Workspace

_NAME, _NOW, _COST, _CAP = range(4)
_ROW = 22


class OptimiseForm(SearchForm):
    """The points, and a table of what they can buy. The study keeps only the rows that the user has changed."""

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self._listed: list[Price] = []
        self.fold = FoldButton("Costs, caps and locks", lambda: self._open(self.table.isHidden()))
        self.model, self.table = QStandardItemModel(0, 4, self), QTableView()
        self.model.setHorizontalHeaderLabels(["May change", "Now", "Cost", "Cap"])
        self.model.itemChanged.connect(self._edit)
        self.table.setModel(self.model)
        self.table.setAccessibleName("Costs, caps and locks")
        self.table.setToolTip(tip("Untick what must not change. Click a cost or a cap, and type another."))
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.AllEditTriggers)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setFixedHeight(9 * _ROW)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(_ROW)
        self.table.horizontalHeader().setDefaultSectionSize(42)
        self.table.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.problem = Label(role="danger", wrap=True)
        self.below.addLayout(column(self.fold, self.table, self.problem, spacing=2))
        self._open(False)

    def refresh(self) -> None:
        try:
            listed, problem = self._prices(self.values.get("prices", [])), ""
        except InputError as error:
            listed, problem = [], capitalised(str(error))
        self.problem.say(problem)
        if [each.path for each in listed] != [each.path for each in self._listed]:
            self.model.setRowCount(0)
            for price in listed:
                self.model.appendRow(_row(price))
        self._listed = listed
        with QSignalBlocker(self.model):
            for row, price in enumerate(listed):
                self.model.item(row, _NAME).setCheckState(
                    Qt.CheckState.Unchecked if price.locked else Qt.CheckState.Checked
                )
                priced = price.now is not None or price.path.startswith(WEAPONS)
                for place, value in ((_NOW, price.now), (_COST, price.cost if priced else None), (_CAP, price.cap)):
                    self.model.item(row, place).setText("" if value is None else str(value))
        self.table.viewport().update()

    def commands(self) -> list[Command]:
        entry = Command("analyse.prices", MENU, "Costs, caps and locks", lambda: self._open(True, True), section=2)
        return [entry, *super().commands()]

    def _open(self, on: bool, focus: bool = False) -> None:
        self.table.setVisible(on)
        self.fold.show_open(on)
        if focus:
            self.table.setFocus()

    def _prices(self, edits: list[Data]) -> list[Price]:
        scene, name = self.workspace.scene, self.fighter_name()
        return prices(scene, fighter_of(scene, name), (), *edited_prices(edits)) if name else []

    def _edit(self, item: QStandardItem) -> None:
        price, edits = self._listed[item.row()], {each["path"]: each for each in self.values.get("prices", ())}
        edit = dict(edits.get(price.path, {"path": price.path}))
        if item.column() == _NAME:
            edit["locked"] = item.checkState() == Qt.CheckState.Unchecked
            if not edit["locked"] and price.now is not None:
                edit["cost"] = price.cost
        else:
            edit |= {"cost" if item.column() == _COST else "cap": item.text(), "locked": price.locked}
        edits[price.path] = {key: value for key, value in edit.items() if value != ""}
        try:
            found = next(each for each in self._prices(list(edits.values())) if each.path == price.path)
        except InputError as error:
            self.refresh()
            self.problem.say(f"{price.label}: {error.cause}.")
        else:
            edits[price.path] |= {key: getattr(found, key) for key in ("cost", "cap") if key in edits[price.path]}
            self.set(prices=list(edits.values()))
            self.refresh()


def _row(price: Price) -> list[QStandardItem]:
    items = [QStandardItem(price.label), *(QStandardItem() for _ in range(3))]
    items[_NAME].setCheckable(True)
    items[_NAME].setToolTip(tip(price.path))
    editable = False, False, price.now is not None or price.path.startswith(WEAPONS), price.now is not None
    for item, on in zip(items, editable, strict=True):
        item.setEditable(on)
    for item in items[1:]:
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    return items
