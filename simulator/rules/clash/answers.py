"""How bots answer the questions inside a Clash. None of them is told the attacker's aim."""

from __future__ import annotations

from typing import Final

from simulator.bots import plans, spacing, walking
from simulator.fight.actions import MOVE
from simulator.fight.paths import Search
from simulator.fight.reach import MISSILE
from simulator.fight.state import Fight
from simulator.rules.clash import aims, checks, movement, orders, ranges, worth
from simulator.rules.clash.names import GO_ON, PASS, SLAY, SPARE
from simulator.rules.clash.state import Clasher, Threat, fighter, foes_of

REELING_HP: Final = 6
"""A foe with no more HP than this is finished off, not hampered."""


def allies_beside(fight: Fight, me: Clasher, foe: Clasher) -> int:
    """Roughly how many others of the side of `me` stand next to `foe`."""
    count = 0
    occupant, side = fight.occupant, me.side
    for cell in fight.board.neighbours(foe.cell):
        if cell in occupant:
            other = occupant[cell]
            if other.side == side and other is not me:
                count += 1
    return count


def aim(fight: Fight, me: Clasher, threat: Threat) -> int:
    """A defender's aim."""
    foe = threat.attacker
    bout = ranges.bout(fight, me, me.cell, foe)
    if me.plan.basic:
        return plain_reply(me, ranges.reply_mask(me, bout.mask, foe))
    wanted = orders.ordered(me.stance, plans.order(fight, me, foe, orders.REACTION)) if me.plan.lines else 0
    reeling = foe.hp <= REELING_HP
    key = wanted * 8 + (4 if me.response else 0) + (2 if reeling else 0) + (1 if foe.wary else 0)
    best = bout.replies.get(key)
    if best is None:
        mask = ranges.reply_mask(me, bout.mask, foe)
        mask = mask & wanted or (mask & ~aims.EVERY_MANEUVER if reeling and mask & me.stance.lead.bit else mask)
        best = bout.replies[key] = worth.replies(me.stance, foe.stance, bout, mask, foe.wary)
    # An attacker with an Action left can recover before anyone takes advantage.
    if len(best) == 1 or foe.actions > 0:
        return best[0]
    return best[min(2 + allies_beside(fight, me, foe), worth.MOST_FOLLOWING)]


def plain_reply(me: Clasher, mask: int) -> int:
    """Damage with the first weapon that reaches, or else Position."""
    if mask >> aims.OFF & 1 and (me.stance.main is None or not mask & 1):
        return aims.OFF
    return aims.MAIN if mask & 1 else aims.FIST if mask >> aims.FIST & 1 else aims.MOVE_AWAY


def guard(me: Clasher, threat: Threat) -> int:
    """What a defender Tests with."""
    if me.plan.basic:
        return checks.free_guard(me.stance, threat.defense)
    return worth.best_guard(me.stance, threat.attacker.stance, -1, threat.defense, me.can_respond())


def position(fight: Fight, me: Clasher, interrupted: bool) -> int:
    """Where a won Position goes."""
    if interrupted:
        return GO_ON
    foes, stance = foes_of(fight, me), me.stance
    if not foes or me.grip >= 0:
        return me.cell
    lead, pace = stance.first if me.plan.basic else stance.lead, stance.profile.pace
    order = plans.order(fight, me, None, plans.TURN) if me.plan.lines else ""
    if order == "hold":
        return me.cell
    if order == "fall_back":
        return spacing.safest(fight, me, list(Search(fight, me, pace).costs))
    if lead.mode == MISSILE and not me.plan.basic and ranges.obstructor(fight, me, me.cell) is not None:
        return vantage(fight, me, Search(fight, me, pace))
    foe = fighter(fight, plans.nearest(fight, me, fight.foes(me)).id)
    if ranges.in_range(fight, me, me.cell, foe) & lead.bit:
        return me.cell
    if me.plan.basic:
        move = walking.hunt(fight, me, lead.reach, lead.mode, pace)
    else:
        move = walking.close_in(fight, me, foe, lead.reach, lead.mode, pace, pace)
    return move.cell if move is not None and move.kind == MOVE else me.cell


def vantage(fight: Fight, me: Clasher, search: Search) -> int:
    """The cell of a search that is farthest from the nearest foe and still has it in range."""
    foe = fighter(fight, plans.nearest(fight, me, fight.foes(me)).id)
    turn = 1 if fight.luck & 1 else -1
    ranked = sorted([(-fight.board.gap(cell, me.size, foe.cell, foe.size), cell * turn) for cell in search.costs])
    for _, signed in ranked[:24]:
        cell = abs(signed)
        if ranges.in_range(fight, me, cell, foe) & me.stance.lead.bit and ranges.obstructor(fight, me, cell) is None:
            return cell
    return me.cell


def interrupt(fight: Fight, me: Clasher, mover: Clasher) -> int:
    """Whether, and with which hand, to strike at a foe who is moving out of reach."""
    if me.plan.basic:
        return PASS
    mask = sum([each.bit for each in movement.melee_hands(fight, me, mover, mover.cell)])
    blow = worth.best_blow(me.stance, mover.stance, mask, ranges.in_range(fight, mover, mover.cell, me))
    return blow.aim.code if blow is not None and blow.gain >= blow.loss else PASS


def mercy(fight: Fight, me: Clasher, fallen: Clasher) -> int:
    """Whether to leave a fallen fighter unconscious: a friend always, and a foe on orders."""
    ordered = bool(me.plan.lines) and plans.order(fight, me, fallen, orders.MERCY) == orders.KNOCK_OUT
    return SPARE if ordered or fallen.side == me.side else SLAY
