"""How bots answer the questions inside a Clash. None of them is told the attacker's aim."""

from __future__ import annotations

from typing import Final

from simulator.bots import plans, spacing, walking
from simulator.bots.clash import masks, orders, worth
from simulator.bots.clash.memo import Memo
from simulator.fight.actions import MOVE
from simulator.fight.nearness import nearest
from simulator.fight.paths import Search
from simulator.fight.reach import MISSILE
from simulator.fight.state import Fight
from simulator.rules.clash import (
    clashes,
    defenses,
    ranges,
)
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.position import FINISH_MOVE
from simulator.rules.clash.state import Combatant, foes_of, with_id
from simulator.rules.clash.terms import Defense, Threat
from simulator.rules.clash.two_weapons import LET_IT_GO

REELING_HP: Final = 6
"""A foe with no more HP than this is finished off, not hampered."""


def allies_beside(fight: Fight, me: Combatant, foe: Combatant) -> int:
    """Roughly how many others of the side of `me` stand next to `foe`."""
    count = 0
    occupant, side = fight.occupant, me.side
    for cell in fight.board.neighbours(foe.cell):
        if cell in occupant:
            other = occupant[cell]
            if other.side == side and other is not me:
                count += 1
    return count


def aim(memo: Memo, fight: Fight, me: Combatant, foe: Combatant) -> Aim:
    """A defender's aim."""
    if me.plan.basic:
        return clashes.plain_reply(me, foe, ranges.in_range(fight, me, foe))
    bout = memo.bout(fight, me, me.cell, foe)
    wanted = orders.ordered(me.kit, plans.order(fight, me, foe, orders.REACTION)) if me.plan.lines else 0
    reeling = foe.hp <= REELING_HP
    key = wanted * 8 + (4 if me.response else 0) + (2 if reeling else 0) + (1 if foe.wary else 0)
    best = bout.replies.get(key)
    if best is None:
        mask = masks.replies(me, bout.mask, foe)
        mask = mask & wanted or (mask & ~masks.EVERY_MANEUVER if reeling and mask & me.kit.lead.bit else mask)
        best = bout.replies[key] = worth.replies(memo, me.kit, foe.kit, bout, mask, foe.wary)
    # An attacker with an Action left can recover before anyone takes advantage.
    if len(best) == 1 or foe.actions > 0:
        return best[0]
    return best[min(2 + allies_beside(fight, me, foe), worth.MOST_FOLLOWING)]


def guard(me: Combatant, attacker: Combatant, threat: Threat) -> Defense:
    """What a defender Tests with."""
    if me.plan.basic:
        return defenses.best_free(me.kit, threat)
    return worth.best_guard(me.kit, attacker.kit, threat, defenses.can_raise_shield(me, threat))


def position(fight: Fight, me: Combatant, interrupted: bool) -> int:
    """Where a won Position goes."""
    if interrupted:
        return FINISH_MOVE
    foes, kit = foes_of(fight, me), me.kit
    if not foes or me.kit.in_grapple:
        return me.cell
    lead, pace = kit.first if me.plan.basic else kit.lead, kit.pace
    order = plans.order(fight, me, None, plans.TURN) if me.plan.lines else ""
    if order == "hold":
        return me.cell
    if order == "fall_back":
        return spacing.safest(fight, me, list(Search(fight, me, pace).costs))
    if lead.mode == MISSILE and not me.plan.basic and ranges.obstructor(fight, me, me.cell) is not None:
        return vantage(fight, me, Search(fight, me, pace))
    foe = with_id(fight, nearest(fight, me, fight.foes(me)).id)
    if masks.in_range(fight, me, me.cell, foe) & lead.bit:
        return me.cell
    if me.plan.basic:
        move = walking.hunt(fight, me, lead.reach, lead.mode, pace)
    else:
        move = walking.close_in(fight, me, foe, lead.reach, lead.mode, pace, pace)
    return move.cell if move is not None and move.kind == MOVE else me.cell


def vantage(fight: Fight, me: Combatant, search: Search) -> int:
    """The cell of a search that is farthest from the nearest foe and still has it in range."""
    foe = with_id(fight, nearest(fight, me, fight.foes(me)).id)
    turn = 1 if fight.luck & 1 else -1
    ranked = sorted([(-fight.board.gap(cell, me.size, foe.cell, foe.size), cell * turn) for cell in search.costs])
    for _, signed in ranked[:24]:
        cell = abs(signed)
        if masks.in_range(fight, me, cell, foe) & me.kit.lead.bit and ranges.obstructor(fight, me, cell) is None:
            return cell
    return me.cell


def interrupt(memo: Memo, fight: Fight, me: Combatant, mover: Combatant, weapons: list[Aim]) -> str:
    """Whether, and with which hand, to strike at a foe who is moving out of reach."""
    if me.plan.basic:
        return LET_IT_GO
    mask = masks.of(weapons)
    blow = worth.best_blow(memo, me.kit, mover.kit, mask, masks.in_range(fight, mover, mover.cell, me))
    return blow.aim.key if blow is not None and blow.gain >= blow.loss else LET_IT_GO


def mercy(fight: Fight, me: Combatant, fallen: Combatant) -> bool:
    """Whether to leave a fallen fighter unconscious: a friend always, and a foe on orders."""
    ordered = bool(me.plan.lines) and plans.order(fight, me, fallen, orders.MERCY) == orders.KNOCK_OUT
    return ordered or fallen.side == me.side
