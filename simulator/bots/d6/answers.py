"""How bots answer the choices that the rules put to them. For the GM's choices they follow the settings."""

from __future__ import annotations

from typing import Any, Final

from simulator.bots import plans
from simulator.bots.d6.orders import ABILITY, OPPORTUNITY, REACTION, SHOT, SHOT_EFFECTS, TACTIC
from simulator.bots.d6.worth import Values
from simulator.fight import reach
from simulator.fight.choices import Choice
from simulator.fight.state import Fight
from simulator.rules.d6 import blows, called_shots, defense, opportunity, reactions, tactics
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.conditions import PRONE
from simulator.rules.d6.defense import can_spend_mp, hit_chance
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import (
    DEFEND,
    DEFEND_WITH_MP,
    NO_EFFECT,
    PARRY,
    Guard,
    NamedEffect,
    Tactic,
)

_URGENCY: Final = 6.0


def decide(values: Values, choice: Choice[Any]) -> Any:
    """A bot's answer."""
    basic = choice.who.plan.basic
    if isinstance(choice, defense.GuardChoice):
        return DEFEND if basic else _guard(values, choice.blow)
    if isinstance(choice, tactics.TacticChoice):
        return not basic and _uses_tactic(values, choice.blow, choice.tactic)
    if isinstance(choice, called_shots.DurationChoice):
        return choice.blow.target.settings.duration
    if isinstance(choice, called_shots.PerilChoice):
        return called_shots.is_fatal(choice.blow.target.settings, choice.blow.past_armor > 0)
    if isinstance(choice, called_shots.PartEffectChoice):
        return _effect(values, choice.blow)
    if isinstance(choice, called_shots.OtherEffectChoice):
        return NO_EFFECT
    if isinstance(choice, reactions.ReactionChoice):
        return not basic and _reacts(values, choice)
    if isinstance(choice, opportunity.OpportunityChoice):
        return _takes_opportunity(values, choice.blow)
    if isinstance(choice, opportunity.BreakAwayChoice):
        return choice.blow.target.settings.break_away_target
    raise LookupError(f"the bot has no answer to the question {choice.topic!r}")


def _action_price(values: Values, fight: Fight, me: Combatant, foe: Combatant) -> float:
    """What `me` gives up by spending its action out of turn."""
    if me.had_turn and fight.actor != me.id:
        return 0.0
    # Trading every action for a parry would drag the fight to the round cap, so the price rises as that nears.
    price = values.menace(me, foe) * (1.0 + _URGENCY * (fight.round - 1) / fight.rules.max_rounds)
    return price if fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= me.reach + me.speed() else price / 2


def _guard(values: Values, blow: Blow) -> Guard:
    fight, me, foe = blow.fight, blow.target, blow.attacker
    may_parry, may_spend = defense.can_be_parried(blow), can_spend_mp(me)
    wanted = plans.order(fight, me, foe, REACTION) if me.plan.lines else ""
    if wanted:
        if wanted == "parry":
            return PARRY if may_parry else DEFEND
        return DEFEND_WITH_MP if wanted == "spend_mp" and may_spend else DEFEND
    guard = DEFEND
    if may_spend:
        # The last MP keep a riposte alive, so they go only on a blow that would put it down.
        loss = values.share(blow.wield, me)
        saved = hit_chance(blow, DEFEND) - hit_chance(blow, DEFEND_WITH_MP)
        if loss > 0 and saved > 0.04 and (me.mp > me.sheet.defense_mp or loss >= 1.0 or blow.shot.is_called):
            guard = DEFEND_WITH_MP
    if may_parry:
        price = _action_price(values, fight, me, foe) if me.settings.parry_costs_action else 0.0
        if values.parry_gain(blow, guard, price) > 0:
            return PARRY
    return guard


def _uses_tactic(values: Values, blow: Blow, tactic: Tactic) -> bool:
    fight, me, target, then = blow.fight, blow.attacker, blow.target, tactic.effect.then
    if me.plan.lines:
        wanted = plans.order(fight, me, target, TACTIC)
        if wanted or plans.order(fight, me, target, plans.TURN) == "attack":
            return wanted == "use_tactic"
    gain = values.share(blow.wield, target)
    if gain >= 1.0 or not target.conditions.acts:
        return False
    threat = values.menace(target, me)
    worth = values.effect_worth(tactic.effect, me, target, threat)
    if (then.grapple or then.condition is PRONE) and fight.actor == target.id:
        worth += 0.5 * threat  # It stops a move under way.
    elif then.condition is PRONE and not reach.strikes(fight, target, me, target.reach, target.mode):
        worth += 0.7 * threat  # Standing up leaves no move to close with.
    elif then.grapple and target.reach != blow.wield.reach:
        worth += 0.5 * threat  # It cannot get to its own distance.
    return tactics.success_chance(blow, tactic) * worth > gain


def _reacts(values: Values, reaction: reactions.ReactionChoice) -> bool:
    fight, me, foe, ability = reaction.fight, reaction.me, reaction.foe, reaction.ability
    wanted = plans.order(fight, me, foe, ABILITY) if me.plan.lines else ""
    if wanted:
        return wanted == "use_abilities"
    if ability.absorbs:
        gain = min(ability.absorbs, reaction.damage) / me.endurance()
        if reaction.damage >= me.endurance():
            return ability.lessen(reaction.damage) < me.endurance()
    else:
        gain = hit_chance(blows.granted(fight, me, foe, ability), DEFEND) * values.share(me.kit.main, foe)
    # Striking first is worth something in itself.
    return gain > (0.7 * _action_price(values, fight, me, foe) if ability.spends_action else 0.0)


def _takes_opportunity(values: Values, blow: Blow) -> bool:
    fight, me, mover = blow.fight, blow.attacker, blow.target
    if me.plan.basic:
        return True
    wanted = plans.order(fight, me, mover, OPPORTUNITY) if me.plan.lines else ""
    if wanted:
        return wanted == "take_opportunities"
    worth = hit_chance(blow, DEFEND) * values.share(blow.wield, mover)
    return worth > (0.0 if me.had_turn else 0.5 * values.menace(me, mover))


def _effect(values: Values, blow: Blow) -> NamedEffect:
    fight, me, target = blow.fight, blow.attacker, blow.target
    effects = blow.part().effects
    wanted = SHOT_EFFECTS.get(plans.order(fight, me, target, SHOT), "")
    for effect in effects:
        if effect.name == wanted:
            return effect
    threat = values.menace(target, me)
    worths = [values.effect_worth(effect, me, target, threat) for effect in effects]
    return effects[worths.index(max(worths))]
