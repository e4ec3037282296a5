"""What each Maneuver does to the loser."""

from __future__ import annotations

from typing import Final

from simulator.fight import moves, paths, reach
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import holds
from simulator.rules.clash.aims import MAIN
from simulator.rules.clash.stances import INFLICTS
from simulator.rules.clash.state import Clasher

SHOVE_M: Final = 2.0
EFFECTS: Final = {
    "disarm": "its weapon lands in a free cell beside it",
    "shove": "it is pushed back 2 m",
    "floor": "it attacks at Disadvantage, and is struck at Advantage, until it stands",
    "daze": "it has no Responses until it spends an Action",
    "blind": "it has Disadvantage on attacks and Reflex until it spends an Action",
    "grapple": "it has Disadvantage until it escapes, and both are in close quarters",
    "gap": "the next hit on it ignores Resistance",
}
_STATES: Final = {"floor": "floored", "daze": "dazed", "blind": "blinded", "gap": "exposed"}


def suffer(fight: Fight, table: Table, me: Clasher, foe: Clasher, maneuver: str) -> None:
    """Make `foe` suffer a Maneuver by `me`."""
    table.count(maneuver)
    if maneuver == "disarm":
        hand = foe.stance.loose_hand()
        if hand >= 0:
            let_fly(fight, table, foe, hand == MAIN, foe, f"{foe.name} is disarmed: its")
        elif table.logs:
            table.note(f"{foe.name} has no weapon to lose.", foe)
    elif maneuver == "shove":
        _push(fight, table, me, foe)
    elif maneuver == "grapple":
        if me.grip < 0 and foe.grip < 0 and reach.adjacent(fight, me, foe):
            holds.seize(table, me, foe)
            foe.end_move()
        elif table.logs:
            table.note(f"{me.name} cannot get a hold on {foe.name}.", foe)
    else:
        foe.set_flag(INFLICTS[maneuver], True)
        if table.logs:
            table.note(f"{foe.name} is {_STATES[maneuver]}: {EFFECTS[maneuver]}.", foe, True)


def _push(fight: Fight, table: Table, me: Clasher, foe: Clasher) -> None:
    cells = paths.pushed(fight, foe, me, SHOVE_M)
    if not cells:
        if table.logs:
            table.note(f"{foe.name} is shoved, but has nowhere to go.", foe)
        return
    moves.shift(fight, table, foe, cells[-1], "is shoved back")
    foe.end_move()
    holds.part(fight, table, foe)


def landings(fight: Fight, beside: Clasher) -> list[int]:
    """The equally likely cells where a weapon lands beside a fighter: the free ones, or else its own."""
    return reach.free_beside(fight, beside) or [beside.cell]


def let_fly(fight: Fight, table: Table, me: Clasher, main: bool, beside: Clasher, whose: str) -> None:
    """A weapon leaves a hand of `me`, and lands beside a fighter."""
    item = me.main if main else me.off
    if main:
        me.main = -1
    else:
        me.off = -1
    me.restance()
    cells = landings(fight, beside)
    cell = cells[table.draw(len(cells))] if len(cells) > 1 else cells[0]
    fight.drop(item, cell)
    if table.logs:
        text = f"{whose} {fight.rules.item_names[item]} lands at {moves.place_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell), notable=beside is me))
