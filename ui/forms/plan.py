"""The editor of a bot's plan."""

from __future__ import annotations

from typing import Any

from PySide6.QtWidgets import QFormLayout

from simulator.bots import plans
from simulator.fight.system import System
from simulator.files.building import orders_of
from simulator.schema import Field, Kind
from ui.forms.editors import Editor, Steps
from ui.forms.inputs import Picker
from ui.forms.lists import ListEditor
from ui.widgets import Button, Label, column

PLAN = Field("plan", Kind.TABLES, "Bot plan")
_ORDERS = "orders"
_KINDS = {
    "default": ("Default bot", "Weighs its options by the odds."),
    "basic": ("Basic bot", "Closes in and attacks: a baseline to compare against."),
    _ORDERS: (
        "Default bot with orders",
        "For each kind of decision, it follows the first line whose condition holds. The rest is left to the bot.",
    ),
}


class LineEditor(Editor):
    """A condition above an order."""

    def __init__(self, system: System) -> None:
        super().__init__()
        self.when = Picker(((label, key) for key, label in plans.CONDITIONS.items()), "Condition")
        self.do = Picker(((order.label, order.key) for order in orders_of(system)), "Order")
        for box in (self.when, self.do):
            box.activated.connect(self._finish)
        grid = QFormLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        grid.addRow(Label("When", "muted"), self.when)
        grid.addRow(Label("Do", "muted"), self.do)
        self.setFocusProxy(self.when)

    def value(self) -> Any:
        return {"when": self.when.chosen(), "do": self.do.chosen()}

    def set_value(self, value: Any) -> None:
        self.when.choose(value["when"])
        self.do.choose(value["do"])


class PlanEditor(Editor):
    """Default, basic, or an ordered list of conditions and orders."""

    wide = True

    def __init__(self, system: System) -> None:
        super().__init__()
        self._orders = orders_of(system)
        self.box = Picker(((label, key) for key, (label, _) in _KINDS.items()), PLAN.label)
        self.box.activated.connect(self._picked)
        self._meaning = Label(role="muted", wrap=True)
        self.lines = ListEditor(lambda: LineEditor(system), ordered=True)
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
    slots = {order.key: order.slot for order in orders_of(system)}
    first: dict[tuple[str, str], int] = {}
    warnings = []
    for n, line in enumerate(plan if isinstance(plan, list) else (), 1):
        slot = slots[line["do"]]
        if earlier := first.get((slot, "always")) or first.get((slot, line["when"])):
            warnings.append(f"plan[{n}]: never followed, as line {earlier} always settles this first")
        first.setdefault((slot, line["when"]), n)
    return warnings
