"""What the GM is asked in mid-fight: whom to add, what a new condition does, and the order of turns."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from simulator import rules
from simulator.errors import InputError
from simulator.fight import menu
from simulator.fight.actions import GM_MAKE_UP, GM_ORDER, Action
from simulator.fight.house_conditions import clean_condition, from_recipe, recipe_of
from simulator.fight.house_fields import CONDITION
from simulator.files.library import Library
from simulator.schema import Data
from ui.fight import gm_clicks
from ui.fight.aim import Aim
from ui.setup.dialogs.base import FormDialog
from ui.setup.panels.house_entries import special_editors
from ui.setup.stock import stock_of
from ui.storage.folders import library_folder
from ui.widgets import Button, ElidedCombo, Label, column, row, set_role, tip

_PLACE = Qt.ItemDataRole.UserRole


class ConditionDialog(FormDialog):
    """Gives the selected fighter a condition that the scene does not have."""

    def __init__(self, parent: QWidget, aim: Aim) -> None:
        self._bridge, self._me = aim.bridge, aim.bridge.fight.fighters[aim.selected]
        special = special_editors(CONDITION, aim.bridge.scene.system.house_terms)
        super().__init__(parent, f"Make up a condition for {self._me.name}", "Give it", CONDITION, special)
        self.start({"name": "shaken", "attack": -1})

    def check(self, draft: Data) -> tuple[Data, list[str]]:
        condition = clean_condition(draft)
        if refusal := menu.refusal(self._bridge.fight, self._action(condition)):
            raise InputError(refusal, "name")
        return condition, []

    def describe(self, data: Data) -> str:
        made = from_recipe(self._bridge.scene.system.house_terms, recipe_of(data))
        return f"{self._me.name} is {made.name} {made.ends.words}: {made.meaning}."

    def carry_out(self, data: Data) -> bool:
        return self._bridge.overrule(self._action(data))

    def _action(self, condition: Data) -> Action:
        return Action(GM_MAKE_UP, self._me.id, text=recipe_of(condition))


class _ListDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setSpacing(2)
        self.list.setMinimumSize(340, 240)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.ok = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        set_role(self.ok, "primary")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)


class AddDialog(_ListDialog):
    """Picks a fighter and a side. The next click on the board adds it."""

    def __init__(self, parent: QWidget, aim: Aim) -> None:
        super().__init__(parent, "Add a fighter", "Place it")
        self._aim, scene = aim, aim.bridge.scene
        stock = stock_of(Library(library_folder(), rules.system(scene.system.key)))
        # A blank sheet could not be filled in here.
        self._stock = [each for each in stock if len(each.fighters) == 1 and len(each.fighters[0]) > 1]
        self.search = QLineEdit(placeholderText="Search names and gear", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the library")
        self.list.setAccessibleName("Library")
        self.side = ElidedCombo()
        self.side.setAccessibleName("Side")
        self.side.addItems(scene.sides)
        self.side.setCurrentText(next((side for side in scene.sides if side != scene.party), scene.party))
        self.note = Label(role="muted", wrap=True)
        joins = row(Label("Joins"), self.side)
        joins.setStretch(1, 1)
        self.setLayout(column(self.search, self.list, joins, self.note, self.buttons, spacing=8, margin=16))
        self.search.textChanged.connect(self._fill)
        self.list.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(self._take)
        self._fill("")

    def _fill(self, search: str) -> None:
        self.list.clear()
        for place, each in enumerate(self._stock):
            if each.matches(search):
                item = QListWidgetItem(" · ".join(filter(None, (each.name, each.detail, each.shelf and "yours"))))
                item.setData(_PLACE, place)
                item.setToolTip(tip(each.help))
                self.list.addItem(item)
        self.list.setCurrentRow(0)
        found = self.list.count() > 0
        self.ok.setEnabled(found)
        self.note.say("Then click a cell. It acts last in this round." if found else "No fighter matches the search.")

    def _take(self) -> None:
        sheet = self._stock[self.list.currentItem().data(_PLACE)].fighters[0]
        self._aim.await_click(gm_clicks.adding(self._aim.bridge, sheet, self.side.currentText()))


class OrderDialog(_ListDialog):
    """Reorders those who are in the fight. The others keep their places."""

    def __init__(self, parent: QWidget, aim: Aim) -> None:
        super().__init__(parent, "Change the turn order", "Change it")
        self._bridge, fight = aim.bridge, aim.bridge.fight
        self._places = [place for place, id in enumerate(fight.order) if fight.fighters[id].in_fight]
        self.list.setAccessibleName("Turn order")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        for place in self._places:
            me = fight.fighters[fight.order[place]]
            item = QListWidgetItem(me.name + " · acting" * (place == fight.turn), self.list)
            item.setData(_PLACE, me.id)
            if me.id == aim.selected:
                self.list.setCurrentItem(item)
        self.earlier, self.later = Button("Earlier", lambda: self._shift(-1)), Button("Later", lambda: self._shift(1))
        note = "Drag a fighter, or use the buttons. Everyone below the acting fighter has a turn to come in this round."
        buttons = row(self.earlier, self.later, None)
        self.setLayout(column(self.list, buttons, Label(note, "muted", wrap=True), self.buttons, spacing=8, margin=16))
        self.accepted.connect(self._reorder)

    def _shift(self, step: int) -> None:
        place = self.list.currentRow()
        if place >= 0 and 0 <= place + step < self.list.count():
            self.list.insertItem(place + step, self.list.takeItem(place))
            self.list.setCurrentRow(place + step)

    def _reorder(self) -> None:
        order = list(self._bridge.fight.order)
        for line, place in enumerate(self._places):
            order[place] = self.list.item(line).data(_PLACE)
        if tuple(order) != self._bridge.fight.order:
            self._bridge.overrule(Action(GM_ORDER, others=tuple(order)))
