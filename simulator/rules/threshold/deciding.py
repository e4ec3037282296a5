"""Bots' answers to the choices within an attack."""

from __future__ import annotations

from typing import Final

from simulator.bots import plans, walking
from simulator.fight import reach
from simulator.fight.state import Fight, Fighter
from simulator.rules.threshold import attacks, blows, terms
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.rolls import BACK, BULLSEYE, OVER, keeps_blow
from simulator.rules.threshold.status import Warrior, warrior
from simulator.rules.threshold.weighing import Punch, Scales

_CAUGHT: Final = 0.3
"""About how often an area stunt that hits its main target also passes its Threshold."""


def decide(scales: Scales, fight: Fight, me: Warrior, topic: str, about: object) -> int:
    """A bot's answer, by its plan."""
    if not isinstance(about, Blow):
        assert isinstance(about, Warrior)
        return 0 if me.plan.basic else reversal(scales, me, about)
    if topic == terms.REACTION:
        if me.plan.basic:
            return terms.TAKE_IT
        return reaction(
            scales, fight, about, plans.order(fight, me, about.attacker, "reaction") if me.plan.lines else ""
        )
    if topic == terms.TRADE:
        return trade(scales, about)
    if topic == terms.BULLSEYE_EFFECT:
        ordered = me.plan.lines and plans.order(fight, me, about.target, "critical")
        return terms.DEATH_CLOCK if ordered else bullseye(scales, about)
    if topic == terms.ACE_EFFECT:
        return ace(fight, about)
    return evade_to(fight, me)


def reaction(scales: Scales, fight: Fight, blow: Blow, ordered: str) -> int:
    """The reaction that costs the least share of its own life against the share that it takes of the attacker's."""
    me, foe = blow.target, blow.attacker
    if ordered == "no_reaction":
        return terms.TAKE_IT
    defense = scales.defense(foe.kit, blow.wield, me.kit)
    punch, hp = defense.punch, me.hp
    plain, doubled = punch.shares[hp], punch.doubled_shares[hp]
    if blow.beside:
        plain = doubled = plain * _CAUGHT
    biased = bool(ordered) or me.book.reaction_costs_action
    best, least = terms.TAKE_IT, 1e9
    for guard in defense.guards if biased else defense.worthwhile:
        cost = guard.plain * plain + guard.doubled * doubled + guard.wear
        back = guard.back
        if back is not None:
            cost -= guard.odds.plain_back * back.shares[foe.hp] + guard.odds.doubled_back * back.doubled_shares[foe.hp]
        if biased:
            cost += _bias(scales, blow, guard.reaction, ordered)
        if cost < least:
            wield = guard.wield
            if (
                back is None
                or wield is None
                or reach.between(fight, me, me.cell, wield.reach, wield.mode, foe.cell, foe.size, foe)
            ):
                best, least = guard.reaction, cost
    return best


def _bias(scales: Scales, blow: Blow, reaction: int, ordered: str) -> float:
    """What a plan's order, or the action that a reaction would cost, adds to its cost."""
    me, foe = blow.target, blow.attacker
    if ordered and ordered == _kind(reaction):
        return -100.0
    if reaction == terms.TAKE_IT or not me.book.reaction_costs_action:
        return 0.0
    offense = scales.offense(me.kit, foe.kit)
    return offense.mean / max(foe.hp, offense.hit, 1)


def _kind(reaction: int) -> str:
    return "counter" if reaction >= terms.COUNTER else "parry" if reaction >= terms.PARRY else "evade" * reaction


def _share(punch: Punch, bits: int, victim: Fighter) -> float:
    return punch.doubled_shares[victim.hp] if bits & BULLSEYE else punch.shares[victim.hp] if bits & OVER else 0.0


def trade(scales: Scales, blow: Blow) -> int:
    """Parry when the blow would cost more than the counterattack gains."""
    me, foe = blow.target, blow.attacker
    held = blows.hand_of(me.kit, blow.reaction)
    saved = _share(scales.defense(foe.kit, blow.wield, me.kit).punch, blow.outcome, me) - scales.wear(blow.wield, held)
    if keeps_blow(blow.outcome):
        return 1 if saved >= 0 else 0
    return 1 if saved > _share(scales.defense(me.kit, held, foe.kit).punch, blow.outcome >> BACK, foe) else 0


def bullseye(scales: Scales, blow: Blow) -> int:
    """Bypass armor, unless the Death Clock is the quicker way to end the target."""
    if blow.attacker.plan.basic or not blow.bits & OVER:
        return terms.BYPASS
    target = blow.target
    punch = scales.defense(blow.attacker.kit, blow.wield, target.kit).punch
    quicker = punch.shares[2 * target.clock] > punch.doubled_shares[target.hp]
    return terms.DEATH_CLOCK if quicker else terms.BYPASS


def ace(fight: Fight, blow: Blow) -> int:
    """Take the free attack; without a second target, the default bot trips the first."""
    others: list[Fighter] = list(attacks.free_targets(fight, blow))
    if others:
        return terms.FREE_ATTACK + plans.weakest(fight, others).id
    return terms.NO_EFFECT if blow.attacker.plan.basic or not attacks.can_trip(blow) else terms.TRIP


def evade_to(fight: Fight, me: Warrior) -> int:
    """The cell that the fewest enemies reach."""
    return walking.safest(fight, me, [me.cell, *attacks.evade_cells(fight, me)])


def reversal(scales: Scales, me: Warrior, foe: Fighter) -> int:
    """Take the hold if it hampers the other more."""
    return 1 if scales.offense(me.kit, warrior(foe).kit).hold_pays else 0
