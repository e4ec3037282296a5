"""An attack from start to end."""

from __future__ import annotations

from simulator.fight import house_rules, reach, triggers
from simulator.fight.actions import OFF, Action
from simulator.fight.damage import deal
from simulator.fight.effects import ANY_MELEE
from simulator.fight.harm import Harm
from simulator.fight.house_rules import after_blow
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import blows, called_shots, damage, defense, reactions, rounds, tactics
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import beats
from simulator.rules.d6.display import log
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import ALLY_DAMAGED, DAMAGED, Guard


def attack(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """One attack of the attack action, which holds as many as the sheet says."""
    if me.attacks_left:
        me.attacks_left -= 1
    else:
        rounds.spend_action(fight, table, me)
        me.attacks_left = me.sheet.attacks - 1
    strike(table, blows.of_action(fight, me, action))


def free_attack(fight: Fight, table: Table, me: Combatant, target: Combatant, hand: str) -> None:
    """A plain melee attack that costs nothing, on a target in reach."""
    wield = me.kit.melee() if hand == ANY_MELEE else me.kit.off if hand == OFF else me.kit.main
    if wield.mode != reach.MISSILE and reach.strikes(fight, me, target, wield.reach, wield.mode):
        strike(table, Blow(fight, me, target, wield))


def react(fight: Fight, table: Table, me: Combatant, foe: Combatant, trigger: str) -> None:
    """Let `me` strike `foe` out of turn, if one of its abilities answers the trigger."""
    ability = reactions.to_strike(fight, table, me, foe, trigger)
    if ability is not None:
        strike(table, blows.granted(fight, me, foe, ability))


def strike(table: Table, blow: Blow) -> None:
    """An attack that has been paid for. It hits if it equals or beats a defense score, or beats a parry."""
    me, target = blow.attacker, blow.target
    if target.id not in me.attacked:
        me.attacked = (*me.attacked, target.id)
    if table.logs:
        log.declared(table, blow)
    guard = defense.declare(table, blow)
    _roll(table, blow, guard)
    score = defense.total(table, blow, guard)
    hits = beats(blow.total, score, loses_ties=guard.is_parry)
    if table.logs:
        log.result(table, blow, guard, score, hits)
    if hits:
        _hit(table, blow)
    else:
        _miss(table, blow, guard)


def _roll(table: Table, blow: Blow, guard: Guard) -> None:
    if guard.stands:
        score = defense.standing_total(blow.target, guard)
        blow.total = blow.check.roll_against(table, blow.attacker.id, "attack check", score, guard.is_parry)
    else:
        if table.logs:
            table.goal = log.attack_goal(blow, guard, defense.check(blow, guard))
        blow.total = blow.check.roll(table, blow.attacker.id, "attack check")
    blow.fight.attacks += 1
    if blow.shot.is_called:
        table.count("called_shots")
    if table.logs:
        log.attack_roll(table, blow)
    house_rules.rolled(blow.fight, table, blow.attacker, blow.check)


def _miss(table: Table, blow: Blow, guard: Guard) -> None:
    if guard.is_parry:
        table.count("parries")
    table.avoided(blow.target, "parry" if guard.is_parry else "defense")
    after_blow(blow.fight, table, triggers.MISS, blow.attacker, blow.target, blow.wield.means)
    if blow.target.sheet.abilities and not blow.is_reaction:
        react(blow.fight, table, blow.target, blow.attacker, reactions.trigger_of(guard))


def _hit(table: Table, blow: Blow) -> None:
    """A hit deals damage, or a tactic takes its place."""
    fight, me, target = blow.fight, blow.attacker, blow.target
    if reach.strikes_past(fight, me, target, blow.wield.reach, blow.wield.mode):
        table.count("past_ally_hits")
    tactic = tactics.usable(blow)
    if tactic is not None and not tactic.is_extra and table.choose(tactics.TacticChoice(blow, tactic)):
        tactics.use_instead_of_damage(table, blow, tactic)
    else:
        _hurt(table, blow)
        if tactic is not None and tactic.is_extra:
            tactics.add_to_damage(table, blow, tactic)
        if blow.shot.is_called and target.in_fight:
            called_shots.follow_through(table, blow)
    after_blow(fight, table, triggers.HIT, me, target, blow.wield.means)
    if blow.damage and not blow.is_reaction:
        _allies_react(table, blow)


def _hurt(table: Table, blow: Blow) -> None:
    """Deal a hit's damage. The target takes one reaction to it: it absorbs some, or else it strikes back."""
    fight, me, target = blow.fight, blow.attacker, blow.target
    rolled = damage.roll(table, blow.wield.weapon, me.id, blow.added_damage())
    soaked = damage.after_soak(target, rolled)
    absorbing = reactions.to_absorb(fight, table, target, me, soaked)
    blow.damage = soaked if absorbing is None else absorbing.lessen(soaked)
    detail = log.damage_steps(table, blow, rolled, soaked, absorbing) if table.logs else ""
    if not blow.damage:
        if table.logs:
            table.note(f"{target.name} takes no damage{detail}.", target)
        return
    house_rules.landed(fight, table, me, blow.check)
    harm = Harm(me, target, blow.damage)
    harm.detail = detail
    blow.past_armor = damage.past_armor(target, blow.damage)
    deal(fight, table, harm)
    if target.sheet.abilities and absorbing is None and not blow.is_reaction:
        react(fight, table, target, me, DAMAGED)


def _allies_react(table: Table, blow: Blow) -> None:
    fight, target = blow.fight, blow.target
    if ALLY_DAMAGED in target.outfit.armory.triggers:
        for id in fight.order:
            ally = combatant(fight.fighters[id])
            if ally.side == target.side and ally is not target:
                react(fight, table, ally, blow.attacker, ALLY_DAMAGED)
