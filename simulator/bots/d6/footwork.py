"""Where the default bot goes. Each function gives a legal action, or None if it has nothing to offer."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.bots.d6.worth import Values
from simulator.fight import items, reach
from simulator.fight.actions import END_TURN, Action
from simulator.fight.paths import pushed
from simulator.fight.state import Fight
from simulator.rules.d6 import damage, movement, terms
from simulator.rules.d6.state import Combatant, combatant

DODGE: Final = Action(terms.DODGE)
_PATIENCE: Final = 2
"""How many rounds it waits for the enemy to come to it, before any blow has been struck."""
_FETCH_M: Final = 16.0
_WORTH_TENDING: Final = 0.1


def approach(fight: Fight, me: Combatant, foe: Combatant) -> Action | None:
    """Close on a foe; but rather than run up and be struck first, wait a little just outside its stride."""
    wield, stride = me.kit.main, me.move_left
    farthest = stride + movement.run_metres(me)
    if not fight.attacks and me.dodges < _PATIENCE and foe.mode != reach.MISSILE and wield.mode != reach.MISSILE:
        board = fight.board
        gap = board.gap(me.cell, me.size, foe.cell, foe.size)
        room = gap - foe.speed() - foe.reach - board.cell_m
        if gap > stride + wield.reach + EPSILON and -EPSILON < room < farthest:
            action = None
            if room > board.cell_m + EPSILON:
                action = walking.advance(fight, me, foe, wield.reach, wield.mode, room)
            return action or (DODGE if me.actions else END_TURN)
    return walking.close_in(fight, me, foe, wield.reach, wield.mode, stride, farthest)


def keep_distance(fight: Fight, me: Combatant) -> Action | None:
    """After attacking with the longer weapon, step to where the nearest foe must run, or behind an ally."""
    wield, board = me.kit.main, fight.board
    foe = combatant(fight.fighters[me.attacked[-1]])
    if wield.mode == reach.MISSILE:
        foe = combatant(plans.nearest(fight, me, fight.foes(me)))
    if not foe.in_fight or foe.reach >= wield.reach or not foe.conditions.acts:
        return None
    latest = foe.attacked or foe.attacked_last_round
    if latest and me.id not in latest and fight.fighters[latest[-1]].in_fight:
        return None  # It is busy with someone else.
    gap = board.gap(me.cell, me.size, foe.cell, foe.size)
    danger = foe.speed() + foe.reach + EPSILON
    action = None
    if gap <= foe.reach + EPSILON and gap + me.move_left <= danger:
        action = spacing.keep_off(fight, me, foe, wield.reach, wield.mode, me.move_left)
    elif gap + me.move_left > danger and gap <= (2 * danger if wield.mode == reach.MISSILE else danger):
        action = walking.follow(fight, me, pushed(fight, me, foe, me.move_left), me.move_left)
        if action is not None and board.gap(action.cell, me.size, foe.cell, foe.size) <= danger:
            return None
    return action if action is not None and not movement.interruptions(fight, me, action.path) else None


def fetch(fight: Fight, me: Combatant) -> Action | None:
    """Pick up a weapon, or head for one. The `basic` plan wants its own; the default bot, any that is worth a turn."""
    best, best_worth = -1, 0.0
    if me.plan.basic:
        best = me.outfit.main if items.lies_at(fight, me.outfit.main) >= 0 else -1
    else:
        held = max(me.kit.main.weapon.mean, me.kit.off.weapon.mean)
        for item, cell in fight.ground:
            wield = me.wield_of(item)
            worth = wield.weapon.mean + (1.0 if wield.skilled else 0.0) - fight.board.distance(me.cell, cell) / 8
            if wield.weapon.mean > 1.4 * held and worth > best_worth:
                best, best_worth = item, worth
    if best < 0:
        return None
    cell = items.lies_at(fight, best)
    if items.within_grasp(fight, me, best):
        return Action(terms.PICK_UP, item=best) if me.actions else END_TURN
    if not me.conditions.moves:
        return None
    farthest = me.move_left + movement.run_metres(me)
    if farthest < fight.rules.least_move:
        return END_TURN
    return walking.go_beside(fight, me, cell, 1, 4 * _FETCH_M if me.plan.basic else _FETCH_M, farthest)


def tend(fight: Fight, me: Combatant, ordered: bool) -> Action | None:
    """Stabilise a dying ally who is within a move, if the check has a fair chance; under orders, go further."""
    within = me.move_left + 2 * fight.board.cell_m + EPSILON
    for fighter in fight.fighters:
        if not fighter.down or fighter.side != me.side:
            continue
        ally = combatant(fighter)
        if not ally.dies_after or (not ordered and fight.board.gap(me.cell, me.size, ally.cell, ally.size) > within):
            continue
        if not ordered and damage.stabilise_check(me).chance_to_beat(damage.stabilise_target(ally)) < _WORTH_TENDING:
            continue
        if reach.adjacent(fight, me, ally):
            return Action(terms.STABILISE, ally.id)
        if me.conditions.moves:
            budget = me.move_left + (movement.run_metres(me) if ordered else 0.0)
            action = walking.go_beside(fight, me, ally.cell, ally.size, _FETCH_M if ordered else budget, budget)
            if action is not None:
                return action
    return None


def wait(values: Values, fight: Fight, me: Combatant, foe: Combatant) -> Action:
    """With nobody to attack: dodge if a foe is still to strike, unless a parry is the better use of the action."""
    if me.actions and not foe.had_turn and me.kit.main.bonus - me.wounds <= me.kit.usual_defense + 1:
        gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size)
        if gap <= foe.reach + foe.speed() + EPSILON and values.menace(foe, me) > 0:
            return DODGE
    return END_TURN
