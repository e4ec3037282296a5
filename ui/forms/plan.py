"""The editor of a bot's plan."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QFormLayout

from simulator.bots import plans
from simulator.fight.system import System
from simulator.files.plan_lines import EXPERT, orders_of, read_lines
from simulator.schema import Field, Kind
from ui.forms.editors import Editor, Steps
from ui.forms.inputs import Picker, Typing
from ui.forms.lists import ListEditor
from ui.widgets import Button, Label, column

PLAN = Field("plan", Kind.TABLES, "Bot plan")
_ORDERS = "orders"
_KINDS = {
    "default": ("Default bot", "Weighs its options by the odds."),
    "basic": ("Basic bot", "Closes in and attacks: a baseline to compare against."),
    "expert": ("Expert bot", "Plays each decision out many times. It is stronger, and thousands of times slower."),
    _ORDERS: (
        "Default bot with orders",
        "For each kind of decision, it follows the first line whose condition holds. The rest is left to the bot.",
    ),
}


class LineEditor(Editor):
    """A condition above an order, and the weapon if the order names one."""

    def __init__(self, system: System, weapons: list[str]) -> None:
        super().__init__()
        self.weapon = Picker(((name, name) for name in weapons), "Weapon or Gift", editable=True)
        self._typing = Typing(self.weapon)
        self._typing.edited.connect(self.edited)
        if line := self.weapon.lineEdit():
            line.textEdited.connect(self._typing.note)
        self.when = Picker(((label, key) for key, label in plans.CONDITIONS.items()), "Condition")
        self.do = Picker(((order.label, order.key) for order in (*orders_of(system), EXPERT)), "Order")
        self.do.activated.connect(self._show)
        for box in (self.when, self.do, self.weapon):
            box.activated.connect(self._finish)
        self._grid = grid = QFormLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        grid.addRow(Label("When", "muted"), self.when)
        grid.addRow(Label("Do", "muted"), self.do)
        grid.addRow(Label("Which", "muted"), self.weapon)
        self.setFocusProxy(self.when)

    def value(self) -> Any:
        line = {"when": self.when.chosen(), "do": self.do.chosen()}
        return line | {"weapon": self.weapon.currentText()} if line["do"] in plans.WEAPON_ORDERS else line

    def set_value(self, value: Any) -> None:
        self.when.choose(value["when"])
        self.do.choose(value["do"])
        self._typing.forget()
        if value.get("weapon", "") != self.weapon.currentText():
            self.weapon.setEditText(value.get("weapon", ""))
        self._grid.setRowVisible(self.weapon, value["do"] in plans.WEAPON_ORDERS)

    def _show(self) -> None:
        self._grid.setRowVisible(self.weapon, self.do.chosen() in plans.WEAPON_ORDERS)
        if not self.weapon.currentText():
            self.weapon.setEditText(self.weapon.itemText(0))


class PlanEditor(Editor):
    """Default, basic, expert, or an ordered list of conditions and orders."""

    wide = True

    def __init__(self, system: System) -> None:
        super().__init__()
        self._orders = orders_of(system)
        self._weapons: list[str] = []
        self.box = Picker(((label, key) for key, (label, _) in _KINDS.items()), PLAN.label)
        self.box.activated.connect(self._picked)
        self._meaning = Label(role="muted", wrap=True)
        self.lines = ListEditor(lambda: LineEditor(system, self._weapons), ordered=True)
        self.lines.set_adder(Button("Add a line", lambda: self.lines.add(self._new_line())))
        self.lines.edited.connect(self.edited)
        self.setLayout(column(self.box, self._meaning, self.lines, spacing=4))
        self.setFocusProxy(self.box)

    def value(self) -> Any:
        kind = self.box.chosen()
        return self.lines.value() if kind == _ORDERS else None if kind == "default" else kind

    def set_value(self, value: Any) -> None:
        listed = isinstance(value, list)
        self.box.choose(_ORDERS if listed else value or "default")
        self.lines.set_value(value if listed else [])
        self._show()

    def offer_weapons(self, names: list[str]) -> None:
        """Name the weapons and Gifts that a line can pick from."""
        self._weapons = names
        for editor in self.findChildren(LineEditor):
            editor.weapon.offer((name, name) for name in names)

    def flag(self, steps: Steps, text: str, role: str) -> bool:
        return self.lines.flag(steps, text, role)

    def unflag(self) -> None:
        self.lines.unflag()

    def _new_line(self) -> dict[str, str]:
        """One for a decision that no line speaks of yet, if any is left."""
        given = {line["do"] for line in self.lines.value() or ()}
        settled = {order.slot for order in self._orders if order.key in given}
        return {"when": "always", "do": min(self._orders, key=lambda order: order.slot in settled).key}

    def _show(self) -> None:
        self._meaning.setText(_KINDS[str(self.box.chosen())][1])
        self.lines.setVisible(self.box.chosen() == _ORDERS)

    def _picked(self) -> None:
        if not self.lines.items:
            self.lines.set_value([self._new_line()])
        self._show()
        self._finish()


def plan_warnings(system: System, plan: object) -> list[str]:
    """Lines that can never be followed, as an earlier one always settles the same decision."""
    first: dict[tuple[str, str], int] = {}
    warnings = []
    for n, (when, slot, _) in enumerate(read_lines(system, plan if isinstance(plan, list) else ()), 1):
        if earlier := first.get((slot, "always")) or first.get((slot, when)):
            warnings.append(f"plan[{n}]: never followed, as line {earlier} always settles this first")
        first.setdefault((slot, when), n)
    return warnings
