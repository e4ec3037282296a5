"""What the GM does to an encounter in mid-fight: bring fighters in, take them out, hide, wake, reorder, work doors."""

from __future__ import annotations

from typing import Final

from simulator.fight import groups, moves, passage, staging
from simulator.fight.actions import GM_DOOR, GM_ENTER, GM_HIDE, GM_ORDER, GM_REMOVE, GM_WAKE, Action, ActionRule
from simulator.fight.display import Event
from simulator.fight.fighter import ABSENT, Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.wording import listed

_CHOOSE: Final = "Choose a fighter"


def _enter_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    if action.target < 0:
        return _CHOOSE
    if not me.away:
        return f"{me.name} is on the map already"
    return moves.room_refusal(fight, me, action.cell) or moves.pit_refusal(fight, me, action.cell)


def _enter(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    """A newcomer acts last in this round."""
    table.note(f"The GM brings {me.name} in at {moves.place_name(fight, action.cell)}.", me, kind="gm")
    staging.bring_in(fight, me, action.cell)
    fight.rules.renew_action(me)
    if fight.round and me.id not in fight.order:
        fight.order += (me.id,) * fight.rules.encounter.roles[me.id].turns
        fight.usual_order += (me.id,) if fight.usual_order else ()
    passage.after_shift(fight, table, me, me.cell, (me.cell,))


def _remove_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    if action.target < 0:
        return _CHOOSE
    return f"{me.name} is down" if me.down else f"{me.name} is not on the map" if me.away == ABSENT else ""


def _remove(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    table.note(f"The GM removes {me.name} from the fight.", me, kind="gm")
    groups.take_out(fight, table, me, ABSENT)
    fight.shaken = True


def _hide_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    if action.target < 0:
        return _CHOOSE
    return f"{me.name} is {'hidden' if me.hidden else 'in view'} already" if me.hidden == bool(action.amount) else ""


def _hide(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    me.hidden = bool(action.amount)
    table.note(f"The GM {'hides' if me.hidden else 'reveals'} {me.name}.", me, kind="gm")


def _wake_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    return _CHOOSE if action.target < 0 else "" if me.is_asleep else f"{me.name} is awake"


def _wake(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    groups.wake(fight, table, me, "The GM raises the alarm")


def _order_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    if fight.actor < 0:
        return "The fight is over" if fight.over else "The fight has not begun"
    if sorted(action.others) != sorted(fight.order):
        return "The new order must have the same fighters as the old one"
    return "That is the order already" if action.others == fight.order else ""


def _reorder(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    """The turn in progress goes on from its new place. Whoever is put after it has a whole turn there."""
    had = fight.order[: fight.turn]
    fight.turn = [place for place, id in enumerate(action.others) if id == fight.actor][had.count(fight.actor)]
    fight.order, fight.usual_order = action.others, ()
    for id in fight.order[fight.turn + 1 :]:
        if id in had and id != fight.actor:
            fight.rules.renew_action(fight.fighters[id])
    names = listed([fight.fighters[id].name for id in fight.order if fight.fighters[id].in_fight])
    table.emit(Event("gm", f"The GM changes the order to {names}."))


def _door_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    if not 0 <= action.item < len(fight.board.doors):
        return "There is no such door"
    return moves.doorway_refusal(fight, action.item)


def _door(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    door = fight.board.doors[action.item]
    verb, place = "opens" if fight.shut >> action.item & 1 else "shuts", f"({door.x1:g}, {door.y1:g})"
    table.emit(Event("gm", f"The GM {verb} the door at {place}."))
    moves.swing(fight, action.item)
    groups.look_around(fight, table)


ACTIONS: Final[dict[str, ActionRule]] = {
    GM_ENTER: ActionRule(_enter_refusal, _enter),
    GM_REMOVE: ActionRule(_remove_refusal, _remove),
    GM_HIDE: ActionRule(_hide_refusal, _hide),
    GM_WAKE: ActionRule(_wake_refusal, _wake),
    GM_ORDER: ActionRule(_order_refusal, _reorder),
    GM_DOOR: ActionRule(_door_refusal, _door),
}
"""Each is given the action's target as `me`. Those that have none ignore it."""
