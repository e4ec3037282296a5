"""Every kind of action, with the rule that allows it and the rule that carries it out."""

from __future__ import annotations

from typing import Final

from simulator.fight import moves, recovery, supplies
from simulator.fight.actions import MOVE, ActionRule
from simulator.rules.clash import attacks, charges, grapples, hands, magic, refusals, terms, two_weapons

ACTIONS: Final[dict[str, ActionRule]] = {
    **moves.ACTIONS,
    **recovery.ACTIONS,
    **supplies.ACTIONS,
    MOVE: ActionRule(moves.move_refusal, two_weapons.move),
    terms.ATTACK: ActionRule(refusals.attack, attacks.attack),
    terms.CHARGE: ActionRule(refusals.charge, charges.charge),
    terms.TWO_WEAPONS: ActionRule(refusals.two_weapons, two_weapons.attack),
    terms.FINISH: ActionRule(refusals.finish, attacks.finish),
    terms.WARD: ActionRule(refusals.ward, magic.cast_ward),
    terms.ESCAPE: ActionRule(refusals.escape, grapples.escape),
    terms.RELEASE: ActionRule(refusals.release, grapples.release),
    terms.READY: ActionRule(refusals.ready, hands.ready),
}
