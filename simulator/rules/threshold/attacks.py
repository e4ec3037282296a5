"""An attack from start to end."""

from __future__ import annotations

from simulator.fight import damage, house_rules, items, moves, reach, triggers
from simulator.fight.actions import Action
from simulator.fight.display import Event
from simulator.fight.effects import ANY_MELEE
from simulator.fight.house_rules import after_blow
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import blows, counterattack, criticals, movement, reactions, stunts
from simulator.rules.threshold.blows import Blow, Exchange
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.damage import Wound
from simulator.rules.threshold.display import log
from simulator.rules.threshold.state import Combatant, combatant
from simulator.rules.threshold.terms import TAKE_IT


def attack(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """The attack action."""
    movement.spend_action(fight, table, me)
    me.struck = action.target
    if action.amount:
        stunts.spend_hp(table, me, action.amount)
    stunt = stunts.of_action(me, action)
    if stunt is not None and stunt.is_area:
        _strike_area(table, stunts.area_blows(fight, me, action))
    else:
        target = combatant(fight.fighters[action.target])
        strike(table, blows.aim(fight, me, target, action.hand, stunt, action.amount), action.text)


def free_attack(fight: Fight, table: Table, me: Combatant, target: Combatant, hand: str) -> None:
    """A plain attack that costs nothing, on a target in reach."""
    wield = me.kit.melee() if hand == ANY_MELEE else me.kit.wield(hand)
    if wield is not None and reach.strikes(fight, me, target, wield.reach, wield.mode):
        strike(table, blows.aim(fight, me, target, wield.hand), "")


def strike(table: Table, blow: Blow, words: str) -> None:
    """One attack on one target. `words` are the user's, for a flourish."""
    aimed_at, item = blow.target.cell, blow.attacker.main
    _declare(table, blow)
    blow.fight.attacks += 1
    rolled = table.contest(reactions.contest(blow.matchup, blow.reaction), blow.attacker.id, blow.target.id)
    if table.logs:
        log.attack_roll(table, blow)
        reactions.tell_roll(table, blow, rolled)
    house_rules.rolled(blow.fight, table, blow.attacker, blow.matchup.check)
    _resolve(table, blow, rolled, words)
    if blow.wield.is_thrown and blow.attacker.main == item:
        _let_fly(table, blow, aimed_at)
    _fire_triggers(table, blow)
    _criticals(table, blow)


def _strike_area(table: Table, caught: list[Blow]) -> None:
    """One attack die against several targets. Each may react before it is rolled, and takes its own damage roll."""
    for blow in caught:
        _declare(table, blow)
    first = caught[0]
    first.fight.attacks += 1
    if table.logs:
        table.goal = reactions.contest(first.matchup, first.reaction).first_goal()
    die = table.roll(first.matchup.d20().roll, first.attacker.id, "attack")
    if table.logs:
        log.attack_roll(table, first)
    house_rules.rolled(first.fight, table, first.attacker, first.matchup.check)
    for blow in caught:
        contest = reactions.contest(blow.matchup, blow.reaction)
        if table.logs:
            table.goal = contest.second_goal(die)
        answer = 0 if contest.second is None else table.roll(contest.second, blow.target.id, contest.second_why)
        rolled = contest.outcome(die, answer)
        assert rolled is not None
        if table.logs:
            reactions.tell_roll(table, blow, rolled)
        _resolve(table, blow, rolled, "")
    for blow in caught:
        _fire_triggers(table, blow)
    for blow in caught:
        _criticals(table, blow)


def _declare(table: Table, blow: Blow) -> None:
    if table.logs:
        log.declared(table, blow)
    reactions.declare(table, blow)


def settle(table: Table, blow: Blow, rolled: Exchange) -> Exchange:
    """What the dice come to, once an area and a counterattack's trade have had their say. It changes nothing."""
    return counterattack.offer_trade(table, blow, stunts.spare_bystander(blow, rolled))


def _resolve(table: Table, blow: Blow, rolled: Exchange, words: str) -> None:
    """Carry out an exchange. An attack and its counterattack land at once, so both are rolled before either hurts."""
    exchange = blow.exchange = settle(table, blow, rolled)
    if exchange.counter.succeeds:
        blow.counter = counterattack.blow_back(blow, blow.reaction.hand)
        if exchange.attack.succeeds and not exchange.landed.succeeds:
            table.avoided(blow.target, "counterattack")
    if blow.reaction is not TAKE_IT and (blow.fight.rules.house_rules or blow.target.conditions.any):
        house_rules.rolled(blow.fight, table, blow.target, reactions.check(blow.matchup, blow.reaction))
    if exchange.is_stopped:
        reactions.stop(table, blow)
    if table.logs and exchange.landed.succeeds and blow.matchup.stunt is not None:
        stunts.tell_result(table, blow, blow.matchup.stunt, words)
    wound = criticals.roll_wound(table, blow, exchange.landed) if exchange.landed.succeeds else None
    if blow.counter is not None:
        wound_back = criticals.roll_wound(table, blow.counter, exchange.counter)
        if wound_back.amount:
            table.count("counter")
        _hurt(table, blow.counter, wound_back)
    if wound is not None:
        wield = blow.wield
        if wound.amount and reach.strikes_past(blow.fight, blow.attacker, blow.target, wield.reach, wield.mode):
            table.count("past")
        _hurt(table, blow, wound)
        if blow.matchup.stunt is not None:
            stunts.follow_through(table, blow, blow.matchup.stunt)


def _hurt(table: Table, blow: Blow, wound: Wound) -> None:
    if wound.amount and blow.target.in_fight:
        house_rules.landed(blow.fight, table, blow.attacker, blow.matchup.check)
        damage.deal(blow.fight, table, wound)


def _fire_triggers(table: Table, blow: Blow) -> None:
    """A counterattack hits or misses as an attack does. One that was traded for a Parry does neither."""
    _fire(table, blow, blow.exchange.landed)
    if blow.counter is not None:
        _fire(table, blow.counter, blow.exchange.counter)
    elif blow.reaction.is_counter and not blow.exchange.is_stopped:
        means = blow.matchup.target.held(blow.reaction.hand).means
        after_blow(blow.fight, table, triggers.MISS, blow.target, blow.attacker, means)


def _fire(table: Table, blow: Blow, result: Result) -> None:
    fight, me, means = blow.fight, blow.attacker, blow.matchup.means
    after_blow(fight, table, triggers.HIT if result.succeeds else triggers.MISS, me, blow.target, means)
    if result.is_critical and not blow.is_beside:
        after_blow(fight, table, triggers.CRITICAL, me, blow.target, means)


def _criticals(table: Table, blow: Blow) -> None:
    if blow.exchange.landed.is_critical and not blow.is_beside:
        _critical(table, blow, blow.exchange.landed)
    if blow.counter is not None and blow.exchange.counter.is_critical:
        _critical(table, blow.counter, blow.exchange.counter)


def _critical(table: Table, blow: Blow, result: Result) -> None:
    if result.is_ace:
        criticals.ace(table, blow)
    else:
        criticals.bring(table, blow, blow.critical, blow.target)


def _let_fly(table: Table, blow: Blow, cell: int) -> None:
    """A thrown weapon lands where it was aimed, though its target may have slipped away."""
    fight, me = blow.fight, blow.attacker
    items.drop(fight, me, me.main, cell)
    if table.logs:
        text = f"The {blow.wield.weapon.name} lands at {moves.landing_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell)))
