"""Exact odds of a blow, from running the rules over every way that its dice can fall."""

from __future__ import annotations

from typing import Any

from simulator.fight import house_rules, reach
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.choices import Choice, Chooser
from simulator.fight.exact import by_text, mix, outcomes, plus_rolls
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import attacks, blows, counterattack, damage, reactions, refusals, stunts, terms
from simulator.rules.threshold.blows import Blow, Exchange
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.counterattack import TradeChoice
from simulator.rules.threshold.state import Combatant
from simulator.rules.threshold.terms import Reaction


class Chances:
    """What one blow can come to. A Bullseye bypasses armor; an Ace's extra effect is left out."""

    def __init__(self, blow: Blow, reaction: Reaction, settled: dict[Exchange, float]) -> None:
        self.stunt = self.item_harmed = 0.0
        parried: dict[Result, float] = {}
        landed: dict[Result, float] = {}
        countered: dict[Result, float] = {}
        for exchange, chance in settled.items():
            landed[exchange.landed] = landed.get(exchange.landed, 0.0) + chance
            countered[exchange.counter] = countered.get(exchange.counter, 0.0) + chance
            if exchange.landed.passes_stunt:
                self.stunt += chance
            if exchange.is_stopped and exchange.attack.succeeds and reaction.uses_weapon:
                parried[exchange.attack] = parried.get(exchange.attack, 0.0) + chance
        if house_rules.hurt_after_blows(blow.fight):
            self.damage, self.back = _with_outright_damage(blow, reaction, settled)
        else:
            self.damage = _damage(blow, landed)
            self.back = (
                _damage(counterattack.blow_back(blow, reaction.hand), countered) if reaction.is_counter else {0: 1.0}
            )
        for passes in (False, True):
            alike = [attack for attack in parried if attack.passes_stunt == passes]
            if alike:
                self.item_harmed += sum([parried[each] for each in alike]) * _overcomes(blow, reaction, alike[0])


def _overcomes(blow: Blow, reaction: Reaction, attack: Result) -> float:
    guard = blow.target.kit.held(reaction.hand)
    return outcomes(lambda table: reactions.overcomes(table, blow, guard, attack)).get(True, 0.0)


def _with_outright_damage(
    blow: Blow, reaction: Reaction, settled: dict[Exchange, float]
) -> tuple[dict[int, float], dict[int, float]]:
    """The damage to each side, with what house rules deal after the blow and after a counterattack."""
    counter = counterattack.blow_back(blow, reaction.hand) if reaction.is_counter else None
    to_target: dict[int, float] = {}
    to_attacker: dict[int, float] = {}
    for exchange, chance in settled.items():
        after = _outright(blow, exchange.landed)
        dealt, back = plus_rolls(_damage(blow, {exchange.landed: 1.0}), after.to_other), {0: 1.0}
        if counter is not None and (exchange.counter.succeeds or not exchange.is_stopped):
            after_counter = _outright(counter, exchange.counter)
            dealt = plus_rolls(dealt, after_counter.to_self)
            back = plus_rolls(_damage(counter, {exchange.counter: 1.0}), after_counter.to_other)
        mix(to_target, dealt, chance)
        mix(to_attacker, plus_rolls(back, after.to_self), chance)
    return to_target, to_attacker


def _outright(blow: Blow, result: Result) -> house_rules.Outright:
    is_critical = result.is_critical and not blow.is_beside
    return house_rules.outright(
        blow.fight, blow.attacker, blow.target, blow.matchup.means, result.succeeds, is_critical
    )


def _damage(blow: Blow, results: dict[Result, float]) -> dict[int, float]:
    chances: dict[int, float] = {}
    for result, chance in results.items():
        mix(chances, damage_of(blow, result, result.is_bullseye and not blow.is_beside), chance)
    return chances


def damage_of(blow: Blow, result: Result, bypass: bool) -> dict[int, float]:
    """The chance of each amount of damage from a blow that went so."""
    return outcomes(lambda table: damage.roll(table, blow, result, bypass))


class _Trader(Chooser):
    """Takes the won Parry that a countering Bullseye gets for nothing; if `always`, any that is on offer."""

    def __init__(self, always: bool) -> None:
        self.always = always

    def answer(self, choice: Choice[Any]) -> Any:
        assert isinstance(choice, TradeChoice)
        return self.always or choice.rolled.counter.is_bullseye


def chances(blow: Blow, reaction: Reaction, convert: bool = False) -> Chances:
    """The odds against a reaction. With `convert`, a counterattack is traded for a Parry whenever it may be."""
    contest = reactions.contest(blow.matchup, reaction)

    def run(table: Table) -> Exchange:
        return attacks.settle(table, blow, table.contest(contest, blow.attacker.id, blow.target.id))

    return Chances(blow, reaction, outcomes(run, _Trader(convert)))


def command(fight: Fight, me: Combatant, target: Combatant, flags: dict[str, Any]) -> dict[str, Any]:
    """The result of `meleelab odds`."""
    hand, spent = flags["hand"], flags["spend_hp"]
    if hand == MAIN and me.kit.throw is not None and not reach.strikes(fight, me, target, me.reach, me.mode):
        hand = terms.THROW
    me.actions = 1
    stunt = "" if flags["stunt"] is None else stunts.FLOURISH.key
    reason = refusals.attack(fight, me, Action(terms.ATTACK, target.id, option=stunt, amount=spent, hand=hand))
    if reason:
        return {"legal": False, "reason": reason}
    blow = blows.aim(fight, me, target, hand, stunts.FLOURISH if stunt else None)
    if stunt:
        blow.matchup = blow.matchup.at_threshold(stunts.FLOURISH, max(0, flags["stunt"] - spent))
    off_hand = flags["parry_with"] == OFF
    named = [each for each in terms.REACTIONS if each.kind == flags["reaction"]]
    reaction = named[-1] if off_hand else named[0]
    reason = reactions.refusal(blow, reaction)
    if reason:
        return {"legal": False, "reason": reason}
    found = chances(blow, reaction, flags["convert"])
    return {
        "legal": True,
        "target_damage": by_text(found.damage),
        "attacker_damage": by_text(found.back),
        "weapon_damaged": found.item_harmed,
        "stunt_succeeds": found.stunt,
    }
