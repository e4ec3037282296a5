"""Rounds and turns: initiative, and the one action of a round."""

from __future__ import annotations

from typing import Final

from simulator.dice import parse
from simulator.fight import afflictions, triggers
from simulator.fight.attachments import fire
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6.display import log
from simulator.rules.d6.state import Combatant, combatant

_INITIATIVE: Final = parse("1d6")


def enter_round(fight: Fight, table: Table, fighter: Fighter, other: Fighter | None) -> None:
    """Each round a fighter has a new action, and rolls a d6 for initiative. That die does not explode."""
    me = combatant(fighter)
    if me.dead:
        return
    me.actions = 1
    me.attacks_left = 0
    me.had_turn = False
    me.attacked_last_round = me.attacked
    me.attacked = ()
    if me.in_fight:
        me.initiative = table.roll(_INITIATIVE, me.id, "initiative") + me.sheet.initiative_bonus


def set_order(fight: Fight, table: Table) -> None:
    """The highest initiative goes first, and ties fall to a lot. The dying come last."""
    scores = {me.id: combatant(me).initiative for me in fight.fighters if me.in_fight}
    order = list(scores)
    table.shuffle(order)
    order.sort(key=scores.__getitem__, reverse=True)
    if table.logs:
        log.initiative(table, [combatant(fight.fighters[id]) for id in order])
    fight.order = tuple(order + [me.id for me in fight.fighters if me.down and combatant(me).dies_after])


def begin_turn(fight: Fight, table: Table, me: Combatant) -> None:
    """A turn brings a move. One that begins with the action unspent counts as the next action, for an effect."""
    me.had_turn = True
    me.slipped = ()
    me.move_left = me.speed()
    if table.logs:
        acted = "" if me.actions or not me.conditions.acts else ", with the round's action already spent"
        table.note(f"{me.name}'s turn{acted}.", me, kind="turn")
    if me.actions and me.conditions.any:
        afflictions.expire(fight, table, me, triggers.ACTED)


def end_turn(me: Combatant) -> None:
    """What is left of the move is lost. An unspent action is kept for the round, and so are attacks left over."""
    me.move_left = 0.0


def spend_action(fight: Fight, table: Table, me: Combatant) -> None:
    """Use the round's action, in its turn or out of it."""
    me.actions = 0
    fire(fight, table, triggers.ACTED, me)
