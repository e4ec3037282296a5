"""How the planner deals with enemies who have not yet woken."""

from __future__ import annotations

from simulator.bots import plans, spacing, walking
from simulator.bots.goals import Strike
from simulator.bots.parted import Parted
from simulator.bots.styles import Style, Styles
from simulator.fight import reach
from simulator.fight.actions import END_TURN, Action
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search
from simulator.fight.state import FIGHT_FIELDS, Fight


def without_sleepers(fight: Fight, me: Fighter) -> Fight:
    """The fight as `me` should see it: while it can get at an enemy who is awake, sleepers are no enemies.

    When it cannot, its enemies are the sleepers that it has the shortest way to.
    """
    foes = fight.enemies[me.side]
    awake = [foe for foe in foes if not foe.is_asleep]
    if len(awake) == len(foes):
        return fight
    is_engaged = any(reach.can_meet(fight, me, foe, me.reach, me.mode) for foe in awake)
    heeded = awake if is_engaged else _first_sleepers(fight, me)
    if len(heeded) == len(foes):
        return fight
    view = Fight(fight.rules, fight.fighters, fight.seed)
    for name in FIGHT_FIELDS:
        setattr(view, name, getattr(fight, name))
    view.enemies[me.side] = heeded
    return view


def _first_sleepers(fight: Fight, me: Fighter) -> list[Fighter]:
    """The nearest enemies by path, and any that a goal names; all of them if it has no way to go."""
    foes = fight.enemies[me.side]
    open_to = [foe for foe in foes if reach.can_meet(fight, me, foe, me.reach, me.mode)]
    if len(open_to) < 2 or reach.in_reach(fight, me, me.reach, me.mode):
        return foes
    strike = Strike(fight, me, open_to, me.reach, me.mode, True)
    Search(fight, me, FAR / 2, strike)
    named = [goal.who for goal in fight.rules.encounter.goals]
    return [foe for foe in foes if foe.id in strike.posts or foe.id in named] if strike.posts else foes


def bring_up_the_rear(fight: Fight, me: Fighter, styles: Styles, parted: Parted) -> Action | None:
    """With a missile, and only sleepers to find, it follows an ally who fights hand to hand."""
    foes = fight.enemies[me.side]
    if me.mode != reach.MISSILE or not (foes and all(foe.is_asleep for foe in foes)):
        return None
    allies = [each for each in fight.fighters if each.in_fight and each.side == me.side]
    leaders = [each for each in allies if _leads_on(fight, each, styles.of(fight, each), parted)]
    if not leaders or not me.conditions.moves or spacing.has_a_mark(fight, me):
        return None
    leader, budget = plans.nearest(fight, me, leaders), fight.rules.allowance(me)[1]
    if reach.adjacent(fight, me, leader) or budget < fight.rules.least_move:
        return END_TURN
    move = walking.go_beside(fight, me, leader.cell, leader.size, FAR / 2, budget)
    return END_TURN if move is None and me.moved else move


def _leads_on(fight: Fight, ally: Fighter, style: Style, parted: Parted) -> bool:
    """Whether it will go up to an enemy."""
    if ally.mode == reach.MISSILE or ally.is_asleep or ally.fleeing or style.holds or style.falls_back:
        return False
    foes = fight.enemies[ally.side] if ally.conditions.moves else []
    return any(parted.can_get_at(fight, ally, ally.reach, ally.mode, foe.cell, foe.size) for foe in foes)
