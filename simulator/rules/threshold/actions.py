"""Every kind of action, with the rule that allows it and the rule that carries it out."""

from __future__ import annotations

from typing import Final

from simulator.fight import moves, recovery, supplies
from simulator.fight.actions import Action, ActionRule
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import attacks, contests, hands, movement, refusals, terms
from simulator.rules.threshold.state import Combatant


def _repair(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    hands.repair(fight, table, me, action.item)


ACTIONS: Final[dict[str, ActionRule]] = {
    **moves.ACTIONS,
    **recovery.ACTIONS,
    **supplies.ACTIONS,
    terms.ATTACK: ActionRule(refusals.attack, attacks.attack),
    terms.DISARM: ActionRule(refusals.disarm, contests.disarm),
    terms.GRAPPLE: ActionRule(refusals.grapple, contests.grapple),
    terms.BREAK_FREE: ActionRule(refusals.break_free, contests.break_free),
    terms.LET_GO: ActionRule(refusals.let_go, contests.let_go),
    terms.DRAW: ActionRule(refusals.draw, hands.draw),
    terms.TAKE: ActionRule(refusals.take, hands.take),
    terms.STAND: ActionRule(refusals.stand, movement.stand),
    terms.DASH: ActionRule(refusals.dash, movement.dash),
    terms.REPAIR: ActionRule(refusals.repair, _repair),
}
