"""Exact odds of a blow, from running the rules in `blows` over every outcome."""

from __future__ import annotations

from typing import Any, Final

from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.exact import by_text, mix, outcomes
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import blows, refusals, terms
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.rolls import BACK, BLOW, BULLSEYE, OVER, STOPPED, STUNT, SUCCESS, keeps_blow, landed
from simulator.rules.threshold.status import Warrior
from simulator.rules.threshold.strokes import Stroke

_REACTIONS: Final = {"none": terms.TAKE_IT, "evade": terms.EVADE, "parry": terms.PARRY, "counter": terms.COUNTER}


class Chances:
    """What one blow can come to. A Bullseye bypasses armor; an Ace's extra effect is left out."""

    def __init__(self, blow: Blow, reaction: int, settled: dict[int, float]) -> None:
        """`settled` holds the chance of each final outcome of the exchange."""
        self.damage: dict[int, float] = {}
        self.back: dict[int, float] = {}
        self.stunt = self.stopped = self.item_harmed = 0.0
        hits: dict[int, float] = {}
        hits_back: dict[int, float] = {}
        parried = 0.0
        for outcome, chance in settled.items():
            mix(hits, {landed(outcome) & (BULLSEYE | OVER | STUNT): 1.0}, chance)
            mix(hits_back, {outcome >> BACK & BLOW & (BULLSEYE | OVER): 1.0}, chance)
            if landed(outcome) & STUNT:
                self.stunt += chance
            if outcome & STOPPED:
                self.stopped += chance
                if outcome & SUCCESS and reaction >= terms.PARRY:
                    parried += chance
        for bits, chance in hits.items():
            mix(self.damage, damage_of(blow, bits, bool(bits & BULLSEYE) and not blow.beside), chance)
        for bits, chance in hits_back.items():
            part = damage_of(blow.answer(reaction), bits, bool(bits & BULLSEYE)) if bits else {0: 1.0}
            mix(self.back, part, chance)
        if parried:
            guard = blows.hand_of(blow.target.kit, reaction)
            self.item_harmed = parried * outcomes(lambda table: blows.overcomes(table, blow, guard)).get(True, 0.0)


def damage_of(blow: Blow, bits: int, bypass: bool) -> dict[int, float]:
    """The chance of each amount of damage from a blow that went so."""
    return outcomes(lambda table: blows.damage(table, blow, bits, bypass))


def chances(fight: Fight, blow: Blow, reaction: int, convert: bool = False) -> Chances:
    """The odds against a reaction. A countering Bullseye parries too; with `convert`, so does any that may."""
    exchange, before = blow.stroke.exchange(reaction), blow.outcome

    def run(table: Table) -> int:
        return blows.settle(fight, table, blow, table.contest(exchange, blow.attacker.id, blow.target.id))

    settled = outcomes(run, lambda *_: 1 if convert or keeps_blow(blow.outcome) else 0)
    blow.outcome = before
    return Chances(blow, reaction, settled)


def command(fight: Fight, me: Warrior, target: Warrior, flags: dict[str, Any]) -> dict[str, Any]:
    """The result of `meleelab odds`."""
    hand = terms.OFF if flags["hand"] == "off" else terms.MAIN
    main = me.kit.main
    if hand == terms.MAIN and me.kit.throw is not None and not reach.strikes(fight, me, target, main.reach, main.mode):
        hand = terms.THROW
    stunt, spent = flags["stunt"] is not None, flags["spend_hp"]
    me.actions = 1
    action = Action(terms.ATTACK, target.id, item=hand, option=terms.FLOURISH if stunt else "", amount=spent)
    reason = refusals.refusal(fight, me, action)
    wield = me.kit.hands[hand]
    if reason or wield is None:
        return {"legal": False, "reason": reason}
    threshold = max(0, flags["stunt"] - spent) if stunt else terms.NO_STUNT
    blow = Blow(me, target, Stroke(me.book.rolls, me.kit, target.kit, wield, action.option, threshold))
    reaction = _REACTIONS[flags["reaction"]]
    if reaction >= terms.PARRY and flags["parry_with"] == "off":
        reaction += terms.OFF
    reason = blows.reaction_refusal(fight, blow, reaction)
    if reason:
        return {"legal": False, "reason": reason}
    found = chances(fight, blow, reaction, flags["convert"])
    return {
        "legal": True,
        "target_damage": by_text(found.damage),
        "attacker_damage": by_text(found.back),
        "weapon_damaged": found.item_harmed,
        "stunt_succeeds": found.stunt,
    }
