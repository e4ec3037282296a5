"""Items that are not weapons, such as a torch or a potion: what a sheet lists under `items`."""

from __future__ import annotations

from typing import Any, Final

from simulator.fight import effects, items
from simulator.fight.actions import USE_ITEM, Action, ActionRule
from simulator.fight.display import Offer
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table


class Supply:
    """One such item, whose id is `item`."""

    def __init__(self, rules: Rules, owner: int, data: dict[str, Any]) -> None:
        self.name: str = data["name"]
        self.item = rules.add_item(self.name, owner)
        self.then = effects.written(rules, "items", data, "item")
        self.is_usable = any(value for key, value in data["then"].items() if key != "on")
        self.is_used_up: bool = data["used_up"]


def attach_to(rules: Rules) -> None:
    """Hand each fighter the items on its sheet."""
    for owner, entry in enumerate(rules.entries):
        rules.seats[owner].supplies.extend([Supply(rules, owner, data) for data in entry.sheet.get("items", [])])


def carried(fight: Fight, me: Fighter) -> list[Supply]:
    """Those that it has not used up."""
    brought: list[Supply] = fight.rules.seats[me.id].supplies
    return [each for each in brought if each.item not in fight.broken]


def details(fight: Fight, me: Fighter) -> list[tuple[str, str]]:
    """A line for its `Status`, if it has any."""
    names = [each.name if each.is_usable else f"{each.name} (no effect)" for each in carried(fight, me)]
    return [("Items", ", ".join(names))] if names else []


def offers(fight: Fight, me: Fighter) -> list[Offer]:
    """A menu entry for each kind of item that it can use."""
    usable = {each.name: each for each in carried(fight, me) if each.is_usable}
    return [
        Offer(Action(USE_ITEM, item=each.item), f"Use the {each.name}", f"An action: {each.then.words}")
        for each in usable.values()
    ]


def _named(fight: Fight, me: Fighter, action: Action) -> Supply | None:
    for each in carried(fight, me):
        if each.item == action.item:
            return each
    return None


def _refusal(fight: Fight, me: Fighter, action: Action) -> str:
    supply = _named(fight, me, action)
    if supply is None:
        return f"{me.name} has no such item"
    return fight.rules.action_refusal(me) if supply.is_usable else f"Using the {supply.name} does nothing"


def _use(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    supply = _named(fight, me, action)
    assert supply is not None
    fight.rules.spend_action(fight, table, me)
    if supply.is_used_up:
        items.destroy(fight, me, supply.item)
    if table.logs:
        table.note(f"{me.name} uses the {supply.name}.", me)
    effects.apply(fight, table, supply.then, me, None)


ACTIONS: Final[dict[str, ActionRule]] = {USE_ITEM: ActionRule(_refusal, _use)}
