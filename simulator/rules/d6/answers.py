"""How bots answer the choices that the rules put to them. For the GM's choices they follow the settings."""

from __future__ import annotations

from typing import Final

from simulator.bots import plans
from simulator.fight import reach
from simulator.fight.state import Fight
from simulator.rules.d6 import topics
from simulator.rules.d6.abilities import Reaction
from simulator.rules.d6.blows import (
    DEFEND,
    DEFEND_WITH_MP,
    PARRY,
    Blow,
    can_parry,
    can_spend_mp,
    hit_chance,
)
from simulator.rules.d6.called import is_fatal
from simulator.rules.d6.conditions import ENSNARED, HELPLESS, PRONE
from simulator.rules.d6.movement import speed
from simulator.rules.d6.orders import ABILITY, OPPORTUNITY, REACTION, SHOT, SHOT_EFFECTS, TACTIC
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.tactics import success_chance
from simulator.rules.d6.worth import effect_worth, menace, parry_gain, share

_URGENCY: Final = 6.0


def decide(fight: Fight, me: Combatant, topic: str, about: object) -> int:
    """A bot's answer."""
    if topic == topics.DURATION:
        return me.sheet.settings.duration
    if isinstance(about, Reaction):
        return 0 if me.plan.basic else int(_reacts(fight, about))
    assert isinstance(about, Blow)
    if topic == topics.GUARD:
        return DEFEND if me.plan.basic else _guard(fight, about)
    if topic == topics.TACTIC:
        return 0 if me.plan.basic else int(_uses_tactic(fight, about))
    if topic == topics.PERIL:
        return int(is_fatal(me.sheet.settings, about.hp_lost))
    if topic == topics.OPPORTUNITY:
        return int(_takes_opportunity(fight, about))
    if topic == topics.BREAK_AWAY:
        return me.sheet.settings.break_away_target
    return _effect(fight, about) if topic == topics.PICK_EFFECT else 0


def _action_price(fight: Fight, me: Combatant, foe: Combatant) -> float:
    """What `me` gives up by spending its action out of turn."""
    if me.had_turn and fight.actor != me.id:
        return 0.0
    # Trading every action for a parry would drag the fight to the round cap, so the price rises as that nears.
    price = menace(me, foe) * (1.0 + _URGENCY * (fight.round - 1) / fight.rules.max_rounds)
    return price if fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= me.grip.reach + speed(me) else price / 2


def _guard(fight: Fight, blow: Blow) -> int:
    me, foe = blow.target, blow.attacker
    may_parry, may_spend = blow.ability is None and can_parry(me), me.mp > 0 and can_spend_mp(me)
    wanted = plans.order(fight, me, foe, REACTION) if me.plan.lines else ""
    if wanted:
        if wanted == "parry":
            return PARRY if may_parry else DEFEND
        return DEFEND_WITH_MP if wanted == "spend_mp" and may_spend else DEFEND
    guard = DEFEND
    if may_spend:
        # The last MP keep a riposte alive, so they go only on a blow that would put it down.
        loss = share(blow.grip, me)
        saved = hit_chance(blow, DEFEND) - hit_chance(blow, DEFEND_WITH_MP)
        if loss > 0 and saved > 0.04 and (me.mp > me.sheet.defense_mp or loss >= 1.0 or blow.shot):
            guard = DEFEND_WITH_MP
    if may_parry:
        price = _action_price(fight, me, foe) if me.sheet.settings.parry_costs_action else 0.0
        if parry_gain(fight, blow, guard, price) > 0:
            return PARRY
    return guard


def _uses_tactic(fight: Fight, blow: Blow) -> bool:
    me, target, tactic = blow.attacker, blow.target, blow.grip.tactic
    if me.plan.lines:
        wanted = plans.order(fight, me, target, TACTIC)
        if wanted or plans.order(fight, me, target, plans.TURN) == "attack":
            return wanted == "use_tactic"
    gain = share(blow.grip, target)
    if gain >= 1.0 or target.flags & HELPLESS:
        return False
    threat = menace(target, me)
    worth = effect_worth(tactic, target, threat)
    if tactic in (ENSNARED, PRONE) and fight.actor == target.id:
        worth += 0.5 * threat  # It stops a move under way.
    elif tactic == PRONE and not reach.strikes(fight, target, me, target.grip.reach, target.grip.mode):
        worth += 0.7 * threat  # Standing up leaves no move to close with.
    elif tactic == ENSNARED and target.grip.reach != blow.grip.reach:
        worth += 0.5 * threat  # It cannot get to its own distance.
    return success_chance(blow) * worth > gain


def _reacts(fight: Fight, reaction: Reaction) -> bool:
    me, foe, ability = reaction.me, reaction.foe, reaction.ability
    wanted = plans.order(fight, me, foe, ABILITY) if me.plan.lines else ""
    if wanted:
        return wanted == "use_abilities"
    if ability.absorbs:
        gain = min(ability.absorbs, reaction.damage) / me.endurance()
        if reaction.damage >= me.endurance():
            return reaction.damage - ability.absorbs < me.endurance()
    else:
        gain = hit_chance(Blow(me, foe, me.grip, "", ability), DEFEND) * share(me.grip, foe)
    # Striking first is worth something in itself.
    return gain > (0.7 * _action_price(fight, me, foe) if ability.spends_action else 0.0)


def _takes_opportunity(fight: Fight, blow: Blow) -> bool:
    me, mover = blow.attacker, blow.target
    if me.plan.basic:
        return True
    wanted = plans.order(fight, me, mover, OPPORTUNITY) if me.plan.lines else ""
    if wanted:
        return wanted == "take_opportunities"
    worth = hit_chance(blow, DEFEND) * share(blow.grip, mover)
    return worth > (0.0 if me.had_turn else 0.5 * menace(me, mover))


def _effect(fight: Fight, blow: Blow) -> int:
    me, target = blow.attacker, blow.target
    effects = me.sheet.settings.parts[blow.row].effects
    wanted = SHOT_EFFECTS.get(plans.order(fight, me, target, SHOT), 0)
    if wanted in effects:
        return wanted
    threat = menace(target, me)
    worths = [effect_worth(effect, target, threat) for effect in effects]
    return effects[worths.index(max(worths))]
