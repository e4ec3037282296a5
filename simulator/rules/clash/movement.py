"""A turn's Actions, and the moves that they buy."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import triggers
from simulator.fight.attachments import fire
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash.state import Combatant


def spend_action(fight: Fight, table: Table, me: Combatant) -> None:
    """Use an Action on anything but moving. A move may be made in several legs, but anything else ends it."""
    me.end_move()
    _give_up_action(fight, table, me)


def _give_up_action(fight: Fight, table: Table, me: Combatant) -> None:
    me.actions -= 1
    fire(fight, table, triggers.ACTED, me)


def farthest(me: Combatant) -> float:
    """The metres that it can still move this turn."""
    return me.move_left + me.actions * me.kit.pace if me.conditions.moves else 0.0


def movement_left(me: Combatant) -> tuple[float, float]:
    """The metres left with an attack still to come, which a Charge makes free, and without one."""
    most = farthest(me)
    return most if me.kit.lead.charges else max(most - me.kit.pace, 0.0), most


def pay(fight: Fight, table: Table, me: Combatant, cost: float) -> None:
    """Use movement. Each Pace that is begun takes an Action, and two moves in a row pool their metres."""
    while cost > me.move_left + EPSILON and me.actions > 0:
        _begin_move(fight, table, me)
    me.move_left = max(0.0, me.move_left - cost)
    me.moved = True


def commit_to_move(fight: Fight, table: Table, me: Combatant) -> None:
    """A move that is interrupted before its first step has cost its Action all the same."""
    if not me.is_moving():
        step = fight.board.cell_m
        pay(fight, table, me, step)
        me.move_left += step


def _begin_move(fight: Fight, table: Table, me: Combatant) -> None:
    me.move_left += me.kit.pace
    me.charge_from = me.cell
    _give_up_action(fight, table, me)
