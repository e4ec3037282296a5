"""What bots do on their turn."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.bots.threshold import arming
from simulator.bots.threshold.weighing import Offense, Values
from simulator.fight import holds, reach
from simulator.fight.actions import END_TURN, Action
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.rules.threshold import stunts, terms
from simulator.rules.threshold.conditions import GRAPPLING, HOLD, PRONE
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.movement import movement_left, standing_cost
from simulator.rules.threshold.state import Combatant, combatant

_STATIONARY: Final = frozenset(("hold", "fall_back"))
"""The orders under which it does not close in."""
_STAND: Final = Action(terms.STAND)


def basic(fight: Fight, me: Combatant) -> Action:
    """The baseline: stand up, fetch the weapon, close on the nearest enemy and attack with the main hand."""
    if me.conditions.has(PRONE) and movement_left(me)[1] >= standing_cost(me) - EPSILON:
        return _STAND
    farthest = fight.rules.allowance(me)[1]
    if me.main < 0 and me.outfit.main >= 0:
        fetching = arming.fetch(fight, me, me.outfit.main, "both" if me.outfit.grip else "", farthest)
        if fetching is not None:
            return fetching
    wield = me.kit.main if me.kit.main.allowed else me.kit.bare
    near = reach.in_reach(fight, me, wield.reach, wield.mode)
    if near:
        if not me.actions:
            return END_TURN
        gaps = [fight.board.gap(me.cell, me.size, foe.cell, foe.size) for foe in near]
        least = min(gaps) + EPSILON
        target = plans.by_luck(fight, [foe for place, foe in enumerate(near) if gaps[place] < least])
        return Action(terms.ATTACK, target.id, hand=wield.hand)
    return walking.hunt(fight, me, wield.reach, wield.mode, farthest) or END_TURN


def under_orders(values: Values, fight: Fight, me: Combatant) -> Action:
    """The default bot's next action, bent by the lines of its plan."""
    wanted = plans.ordered_target(fight, me)
    order = plans.order(fight, me, wanted, plans.TURN)
    if order == "fall_back" and not me.conditions.has(PRONE):
        if me.conditions.has(GRAPPLING):
            return Action(terms.LET_GO)
        stride = fight.rules.allowance(me)[0]
        retreat = spacing.fall_back(fight, me, stride) if stride > EPSILON else None
        if retreat is not None:
            return retreat
    return think(values, fight, me, order, wanted)


def think(values: Values, fight: Fight, me: Combatant, order: str, wanted: Fighter | None) -> Action:
    """The default bot's next action."""
    kit = me.kit
    wield = kit.main
    if me.conditions.has(PRONE) and me.move_left >= standing_cost(me) - EPSILON:
        return _STAND
    mobile = me.conditions.moves and (order == "" or order not in _STATIONARY)
    if me.ready or me.main < 0 or not wield.allowed or wield.too_heavy or wield.damaged:
        stride, farthest = movement_left(me) if mobile else (0.0, 0.0)
        rearming = arming.rearm(values, fight, me, stride, farthest) if me.actions else None
        if rearming is not None:
            return rearming
        if me.main < 0 or not wield.allowed:
            wield = values.best_wield(kit, combatant(plans.nearest(fight, me, fight.foes(me))).kit)
    near = reach.in_reach(fight, me, wield.reach, wield.mode)
    if not near:
        return _approach(fight, me, wield, wanted, mobile) or END_TURN
    if wanted is not None and wanted not in near:
        approach = _approach(fight, me, wield, wanted, mobile) if me.actions else None
        if approach is not None:
            return approach
        wanted = None
    target = wanted or (near[0] if len(near) == 1 else _pick(values, fight, me, near))
    assert isinstance(target, Combatant)
    if wield.mode != reach.SHORT and mobile and not me.moved:
        step = spacing.keep_off(fight, me, target, wield.reach, wield.mode, me.move_left)
        if step is not None:
            return step
    return _act(values, fight, me, target, wield, near, order) if me.actions else END_TURN


def _refused(fight: Fight, me: Combatant, action: Action) -> str:
    return fight.rules.actions[action.kind].refusal(fight, me, action)


def _approach(fight: Fight, me: Combatant, wield: Wield, wanted: Fighter | None, mobile: bool) -> Action | None:
    foe = wanted or plans.nearest(fight, me, fight.enemies[me.side])
    stride, farthest = movement_left(me) if mobile else (0.0, 0.0)
    throw = me.kit.throw
    if throw is not None and me.actions and throw.allowed and (me.ready or not mobile):
        beyond = fight.board.gap(me.cell, me.size, foe.cell, foe.size) > stride + wield.reach
        if beyond and reach.strikes(fight, me, foe, throw.reach, throw.mode) != reach.NO:
            return Action(terms.ATTACK, foe.id, hand=terms.THROW)
    if me.held_by >= 0 and me.actions and not me.drew:
        return Action(terms.BREAK_FREE)
    return walking.close_in(fight, me, foe, wield.reach, wield.mode, stride, farthest)


def _pick(values: Values, fight: Fight, me: Combatant, near: list[Fighter]) -> Fighter:
    """The enemy whose attacks it can end soonest, the more so if that one cannot react."""
    tied: list[Fighter] | None = None
    best, most = near[0], -1.0
    for foe in near:
        assert isinstance(foe, Combatant)
        worth = values.offense(me.kit, foe.kit).urgency / foe.hp
        if not foe.reactions:
            worth *= 1.3
        if worth > most:
            best, most, tied = foe, worth, None
        elif worth == most:
            tied = [best, foe] if tied is None else [*tied, foe]
    return best if tied is None else plans.by_luck(fight, tied)


def _act(
    values: Values, fight: Fight, me: Combatant, foe: Combatant, wield: Wield, near: list[Fighter], order: str
) -> Action:
    offense = values.offense(me.kit, foe.kit)
    best = offense.hand == wield.hand
    if not best:
        other = me.kit.wield(offense.hand)
        if other is not None and reach.strikes(fight, me, foe, other.reach, other.mode) != reach.NO:
            wield, best = other, True
    if order and order not in _STATIONARY:
        ordered = _ordered(me, foe, wield, order)
        if not _refused(fight, me, ordered):
            return ordered
    special = None
    if HOLD.binds(me):
        special = _in_a_hold(values, fight, me)
    elif best:
        friends = len(fight.enemies[foe.side])
        if foe.hp > friends * offense.total and (
            (friends - 1) * offense.per_friend + offense.contest_worth
            > (len(fight.enemies[me.side]) - 1) * offense.per_foe + 1
        ):
            special = _contest(fight, me, foe, wield, offense)
    if special is not None:
        return special
    if not best:
        return values.attacks(wield.hand, "")[foe.id]
    if len(near) > 1 and wield.hand != terms.THROW:
        special = _area(values, fight, me, foe, wield, offense, near)
    return special or (offense.usual or values.attacks(wield.hand, _stunt(fight, me, foe, wield, offense)))[foe.id]


def _in_a_hold(values: Values, fight: Fight, me: Combatant) -> Action | None:
    """Break free or let go, if the hold does not pay."""
    partner = combatant(holds.captives(fight, me)[0] if me.held_by < 0 else fight.fighters[me.held_by])
    hold = values.offense(me.kit, partner.kit)
    if me.held_by >= 0:
        return Action(terms.BREAK_FREE) if hold.escape_pays and not me.drew else None
    return Action(terms.LET_GO) if not hold.hold_pays and len(fight.foes(partner)) == 1 else None


def _stunt(fight: Fight, me: Combatant, foe: Combatant, wield: Wield, offense: Offense) -> str:
    """The best stunt that can be made from here, if any pays."""
    for stunt in offense.stunts:
        if stunt == stunts.BOTH_HANDS.key:
            off = me.kit.off
            if off is not None and (off.reach >= wield.reach or reach.strikes(fight, me, foe, off.reach, off.mode)):
                return stunt
        elif stunt != stunts.SHOVE.key or not HOLD.binds(foe):
            return stunt
    return ""


def _ordered(me: Combatant, foe: Combatant, wield: Wield, order: str) -> Action:
    if order == terms.DISARM or order == terms.GRAPPLE:
        return Action(order, foe.id, hand=terms.BARE if wield.missile else wield.hand)
    stunt = order.removeprefix("stunt_") if order != "attack" else ""
    if stunt == "area":
        stunt = stunts.VOLLEY.key if wield.weapon.bow else stunts.SWEEP.key
    return Action(terms.ATTACK, foe.id, foe.cell if stunt == stunts.VOLLEY.key else -1, option=stunt, hand=wield.hand)


def _contest(fight: Fight, me: Combatant, foe: Combatant, wield: Wield, offense: Offense) -> Action | None:
    """A disarm or grapple, if it takes a greater share from the enemy's attacks than it costs of its own side's."""
    friends, own = len(fight.enemies[foe.side]), offense.total
    their_share = offense.threat / (offense.threat + (len(fight.enemies[me.side]) - 1) * max(own, offense.threat / 2))
    my_share = own / (own + (friends - 1) * offense.threat) if own > 0 else 0.0
    disarm = offense.disarm * (0.3 if foe.ready else 1.0) * their_share - my_share
    grapple = offense.grapple * their_share - my_share * offense.grapple_cost
    if disarm <= 0 and grapple <= 0:
        return None
    action = Action(terms.DISARM if disarm >= grapple else terms.GRAPPLE, foe.id, hand=wield.hand)
    return None if _refused(fight, me, action) else action


def _area(
    values: Values, fight: Fight, me: Combatant, foe: Combatant, wield: Wield, offense: Offense, near: list[Fighter]
) -> Action | None:
    """A sweep or volley, if it beats the best other stunt; HP go into it while each buys more than one."""
    stunt, cell, further = stunts.SWEEP.key, -1, len(near) - 1
    if wield.missile:
        stunt, cell = stunts.VOLLEY.key, foe.cell
        action = Action(terms.ATTACK, foe.id, cell, option=stunt, hand=wield.hand)
        caught = stunts.area_blows(fight, me, action)
        if any([blow.target.side == me.side for blow in caught]) or _refused(fight, me, action):  # noqa: C419
            return None
        further = len(caught) - 1
    gain = further * offense.hit / 20
    spent = 0
    if gain > 1.25:
        spent = max(0, min(me.hp - me.max_hp // 2 - 1, me.settings.threshold(stunts.SWEEP) - max(foe.kit.rating, 1), 4))
    if further * offense.sweep + spent * (gain - 1) <= offense.bonus:
        return None
    if spent or wield.missile:
        return Action(terms.ATTACK, foe.id, cell, option=stunt, amount=spent, hand=wield.hand)
    return values.attacks(wield.hand, stunt)[foe.id]
