"""The lines of a plan, as a scene file writes them and as the bots read them."""

from __future__ import annotations

from collections.abc import Iterable

from simulator.bots import plans
from simulator.errors import InputError
from simulator.fight.system import Order, System
from simulator.schema import Data, Field, Kind
from simulator.validation import clean_value, shown

Line = tuple[str, str, str]
"""(condition, slot, order), as in `Plan.lines`."""
EXPERT = Order("expert", "Search as the expert does", "expert")
"""The line that puts the expert on top of a plan's other lines. It is no order for the default bot."""
_WIELDED = ("weapon", "Gift")


def orders_of(system: System) -> tuple[Order, ...]:
    """Every order that a plan can give in this system."""
    return (*(Order(*order) for order in plans.ORDERS), *system.orders)


def clean_lines(system: System, plan: object, where: str) -> list[Data]:
    """A plan's lines in their one spelling."""
    fields = (
        Field("when", Kind.CHOICE, "When", choices=tuple(plans.CONDITIONS)),
        Field("do", Kind.CHOICE, "Do", choices=tuple(each.key for each in (*orders_of(system), EXPERT)), required=True),
        Field("weapon", Kind.TEXT, "Weapon"),
    )
    lines = clean_value(Field("plan", Kind.TABLES, "Plan", fields=fields), plan, where)
    for n, line in enumerate(lines, 1):
        if line["do"] == EXPERT.key and line.get("when", "always") != "always":
            raise InputError("the expert plays a whole fight, so this must be always", f"{where}[{n}].when")
        if line["do"] in plans.WEAPON_ORDERS and not line.get("weapon"):
            raise InputError(f"missing; {line['do']} needs the name of a weapon or Gift", f"{where}[{n}].weapon")
        if line["do"] not in plans.WEAPON_ORDERS and "weapon" in line:
            raise InputError(f"only {' and '.join(plans.WEAPON_ORDERS)} name a weapon", f"{where}[{n}].weapon")
    return [{"when": "always", **line} for line in lines]


def is_expert(fighter: Data) -> bool:
    """Whether a clean fighter's plan calls for the expert."""
    plan = fighter.get("plan")
    return any(line["do"] == EXPERT.key for line in plan) if isinstance(plan, list) else plan == EXPERT.key


def without_expert(fighter: Data) -> Data:
    """A clean fighter, left to the default bot and its other lines if the expert played it."""
    if not is_expert(fighter):
        return fighter
    lines = [] if fighter["plan"] == EXPERT.key else [line for line in fighter["plan"] if line["do"] != EXPERT.key]
    return fighter | {"plan": lines or "default"}


def read_lines(system: System, written: Iterable[Data]) -> tuple[Line, ...]:
    """Clean lines as the bots read them."""
    slots = {order.key: order.slot for order in (*orders_of(system), EXPERT)}
    lines = []
    for line in written:
        order, slot = line["do"], slots[line["do"]]
        if order in plans.WEAPON_ORDERS:
            weapon = line["weapon"].lower()
            order, slot = f"{order}:{weapon}", f"{slot}:{weapon}" if slot == plans.UNUSED else slot
        lines.append((line["when"], slot, order))
    return tuple(lines)


def write_lines(lines: Iterable[Line]) -> list[Data]:
    """The reverse of `read_lines`."""
    parted = [(when, *order.partition(":")) for when, _, order in lines]
    return [{"when": when, "do": do} | ({"weapon": weapon} if weapon else {}) for when, do, _, weapon in parted]


def weapon_names(system: System, sheet: Data) -> list[str]:
    """The lower-case names of the weapons and Gifts on a complete sheet, each once."""
    names: list[str] = []
    for field in system.sheet:
        if field.catalogue is not None and field.catalogue.noun in _WIELDED:
            entries = sheet[field.key] if field.kind is Kind.ENTRIES else [sheet[field.key]]
            names += [entry["name"].lower() for entry in entries if entry and entry["name"]]
    return list(dict.fromkeys(names))


def missing_weapons(system: System, sheet: Data, plan: object) -> list[str]:
    """Warnings for the lines that name a weapon which a complete sheet lacks."""
    return [
        f"plan[{n}]: never followed, as the sheet has no {shown(line['weapon'])}"
        for n, line in enumerate(plan if isinstance(plan, list) else (), 1)
        if "weapon" in line and line["weapon"].lower() not in weapon_names(system, sheet)
    ]
