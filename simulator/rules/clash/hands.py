"""Weapons in hand: preparing one, and losing one."""

from __future__ import annotations

from simulator.fight import items, moves
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import movement
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.state import Combatant


def after_taking(me: Combatant, item: int, hand: str) -> tuple[int, int]:
    """What its main and off hands hold once it has taken an item in one of them."""
    weapons = me.kit.armory.items
    if weapons[item].two_handed:
        return item, -1
    if hand == OFF:
        return -1 if me.main >= 0 and weapons[me.main].two_handed else me.main, item
    return item, me.off


def stowed_for(me: Combatant, item: int, hand: str) -> list[int]:
    """What it must put away to take an item in a hand."""
    main, off = after_taking(me, item, hand)
    return [held for held in (me.main, me.off) if held >= 0 and held != main and held != off]


def ready(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Drawing or picking up a weapon takes an Action, and stows what the hand held."""
    movement.spend_action(fight, table, me)
    item = action.item
    was_carried, stowed = item in me.pack, stowed_for(me, item, action.option)
    items.fetch(fight, me, item)
    me.main, me.off = after_taking(me, item, action.option)
    me.pack = (*me.pack, *stowed)
    me.refresh()
    if table.logs:
        called = fight.rules.item_names
        away = f", and stows its {' and '.join([called[each] for each in stowed])}" if stowed else ""
        table.note(f"{me.name} {'draws its' if was_carried else 'picks up the'} {called[item]}{away}.", me)


def let_fly(fight: Fight, table: Table, me: Combatant, aim: Aim, target: Combatant) -> None:
    """A thrown weapon lands beside its target, hit or miss."""
    lose(fight, table, me, aim.hand, target)


def lose(fight: Fight, table: Table, me: Combatant, hand: str, beside: Combatant) -> None:
    """The weapon in a hand lands in a free cell, drawn by lot: beside a target if thrown, or beside `me` if not."""
    item = me.main if hand == MAIN else me.off
    cell = items.drop_beside(fight, table, me, item, beside)
    if table.logs:
        whose = f"{me.name} is disarmed: its" if beside is me else "The thrown"
        text = f"{whose} {fight.rules.item_names[item]} lands at {moves.landing_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell), notable=beside is me))
