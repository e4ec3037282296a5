"""A turn's move and action, dashing, and standing up."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import afflictions, triggers
from simulator.fight.actions import Action
from simulator.fight.attachments import fire
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold.conditions import PRONE
from simulator.rules.threshold.state import Combatant


def speed(me: Combatant) -> float:
    """The metres of one move."""
    return me.conditions.speed(me.settings.move_m)


def movement_left(me: Combatant) -> tuple[float, float]:
    """The metres left without and with a dash."""
    return me.move_left, me.move_left + (speed(me) if me.actions and not me.drew else 0.0)


def spend_action(fight: Fight, table: Table, me: Combatant) -> None:
    """Use the turn's action. The move comes before it or after it, so one that has begun is over."""
    if me.moved:
        me.move_left = 0.0
    _give_up_action(fight, table, me)


def _give_up_action(fight: Fight, table: Table, me: Combatant) -> None:
    me.actions = 0
    me.acted = True
    fire(fight, table, triggers.ACTED, me)


def dash(fight: Fight, table: Table, me: Combatant, action: Action | None = None) -> None:
    """Spend the action on a second move."""
    me.move_left += speed(me)
    _give_up_action(fight, table, me)
    if table.logs:
        table.note(f"{me.name} dashes.", me)


def pay(fight: Fight, table: Table, me: Combatant, cost: float) -> None:
    """Use movement, dashing if what is left falls short."""
    if cost > me.move_left + EPSILON:
        dash(fight, table, me)
    me.move_left = max(0.0, me.move_left - cost)
    me.moved = True


def standing_cost(me: Combatant) -> float:
    """Standing up takes half a move."""
    return speed(me) / 2


def stand(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Stand up."""
    pay(fight, table, me, standing_cost(me))
    afflictions.lift(fight, me, PRONE)
    if table.logs:
        table.note(f"{me.name} stands up.", me)
