"""Every kind of action, with the rule that allows it and the rule that carries it out."""

from __future__ import annotations

from typing import Final

from simulator.fight import afflictions, house_rules, items, moves, recovery, supplies
from simulator.fight.actions import MOVE, Action, ActionRule
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import attacks, damage, movement, refusals, rounds, snares, terms
from simulator.rules.d6.conditions import DODGING
from simulator.rules.d6.state import Combatant, combatant


def _dodge(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    rounds.spend_action(fight, table, me)
    afflictions.give(fight, me, DODGING)
    table.count("dodges")
    if table.logs:
        table.note(f"{me.name} dodges: {DODGING.meaning}.", me)


def _pick_up(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    rounds.spend_action(fight, table, me)
    items.fetch(fight, me, action.item)
    me.main = action.item
    me.refresh()
    if table.logs:
        table.note(f"{me.name} picks up the {me.kit.main.weapon.name}.", me)


def _stabilise(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    rounds.spend_action(fight, table, me)
    damage.stabilise(table, me, combatant(fight.fighters[action.target]))
    house_rules.rolled(fight, table, me, damage.stabilise_check(me))


def _tend(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Once a fight is over, each ally still standing has one try for each of the dying."""
    me.tended = (*me.tended, action.item)
    damage.stabilise(table, me, combatant(fight.fighters[action.item]))


ACTIONS: Final[dict[str, ActionRule]] = {
    **moves.ACTIONS,
    **recovery.ACTIONS,
    **supplies.ACTIONS,
    MOVE: ActionRule(moves.move_refusal, movement.move),
    terms.ATTACK: ActionRule(refusals.attack, attacks.attack),
    terms.DODGE: ActionRule(refusals.dodge, _dodge),
    terms.RUN: ActionRule(refusals.run, movement.run),
    terms.STAND: ActionRule(refusals.stand, movement.stand),
    terms.BREAK_FREE: ActionRule(refusals.break_free, snares.break_free),
    terms.PICK_UP: ActionRule(refusals.pick_up, _pick_up),
    terms.STABILISE: ActionRule(refusals.stabilise, _stabilise),
    terms.TEND: ActionRule(refusals.tend, _tend),
}
