"""An attack from start to end."""

from __future__ import annotations

from simulator.fight import damage, items, moves, reach, triggers
from simulator.fight.actions import Action
from simulator.fight.attachments import fire
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import blows, counterattack, criticals, movement, reactions, stunts
from simulator.rules.threshold.blows import Blow, Exchange
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.damage import Wound
from simulator.rules.threshold.display import log
from simulator.rules.threshold.state import Combatant, combatant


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
    wield = me.kit.wield(hand)
    if wield is not None and reach.strikes(fight, me, target, wield.reach, wield.mode):
        blow = blows.aim(fight, me, target, hand)
        blow.is_free = True
        strike(table, blow, "")


def strike(table: Table, blow: Blow, words: str) -> None:
    """One attack on one target. `words` are the user's, for a flourish."""
    aimed_at = blow.target.cell
    _declare(table, blow)
    blow.fight.attacks += 1
    rolled = table.contest(reactions.contest(blow.matchup, blow.reaction), blow.attacker.id, blow.target.id)
    if table.logs:
        log.attack_roll(table, blow)
        reactions.tell_roll(table, blow, rolled)
    _resolve(table, blow, rolled, words)
    if blow.wield.is_thrown:
        _let_fly(table, blow, aimed_at)
    _aces(table, blow)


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
        _aces(table, blow)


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
        if wound.amount and _strikes_past(blow):
            table.count("past")
        _hurt(table, blow, wound)
        if blow.matchup.stunt is not None:
            stunts.follow_through(table, blow, blow.matchup.stunt)
    _fire(table, blow, exchange.landed)
    if blow.counter is not None:
        _fire(table, blow.counter, exchange.counter)


def _hurt(table: Table, blow: Blow, wound: Wound) -> None:
    if wound.amount and blow.target.in_fight:
        damage.deal(blow.fight, table, wound)


def _strikes_past(blow: Blow) -> bool:
    wield = blow.wield
    if wield.mode != reach.LONG:
        return False
    return reach.strikes(blow.fight, blow.attacker, blow.target, wield.reach, wield.mode) == reach.PAST


def _fire(table: Table, blow: Blow, result: Result) -> None:
    fire(blow.fight, table, triggers.HIT if result.succeeds else triggers.MISS, blow.attacker, blow.target)
    if result.is_critical and not blow.is_beside:
        fire(blow.fight, table, triggers.CRITICAL, blow.attacker, blow.target)


def _aces(table: Table, blow: Blow) -> None:
    if blow.exchange.landed.is_ace and not blow.is_beside:
        criticals.ace(table, blow)
    if blow.counter is not None and blow.exchange.counter.is_ace:
        criticals.ace(table, blow.counter)


def _let_fly(table: Table, blow: Blow, cell: int) -> None:
    """A thrown weapon lands where it was aimed, though its target may have slipped away."""
    fight, me = blow.fight, blow.attacker
    items.drop(fight, me, me.main, cell)
    if table.logs:
        text = f"The {blow.wield.weapon.name} lands at {moves.landing_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell)))
