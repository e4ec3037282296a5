"""Bots' answers to the choices within an attack."""

from __future__ import annotations

from typing import Final

from simulator.bots import plans, spacing
from simulator.fight import reach
from simulator.fight.state import Fight, Fighter
from simulator.rules.threshold import attacks, blows, terms
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.rolls import BACK, BULLSEYE, OVER, keeps_blow
from simulator.rules.threshold.status import Warrior, warrior
from simulator.rules.threshold.weighing import Guard, Punch, Scales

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
    me, foe, defense = blow.target, blow.attacker, blow.stroke.defense
    if defense is None:
        defense = blow.stroke.defense = scales.defense(foe.kit, blow.wield, me.kit)
    guards = defense.worthwhile
    if ordered or me.book.reaction_costs_action:
        guards = [_biased(scales, blow, guard, ordered) for guard in defense.guards]
    plain = defense.punch.shares[me.hp]
    if blow.beside:
        plain = doubled = plain * _CAUGHT
    else:
        doubled = defense.punch.doubled_shares[me.hp]
    best, least = terms.TAKE_IT, 1e9
    for guard in guards:
        cost = guard.plain * plain + guard.doubled * doubled + guard.wear
        back = guard.back
        if back is None:
            if cost < least:
                best, least = guard.reaction, cost
            continue
        cost -= guard.plain_back * back.shares[foe.hp] + guard.doubled_back * back.doubled_shares[foe.hp]
        wield = guard.wield
        if cost < least and wield is not None:  # noqa: SIM102
            if reach.between(fight, me, me.cell, wield.reach, wield.mode, foe.cell, foe.size, foe):
                best, least = guard.reaction, cost
    return best


def _biased(scales: Scales, blow: Blow, guard: Guard, ordered: str) -> Guard:
    """A guard whose cost takes in a plan's order, or the action that reacting would use up."""
    me, foe, bias = blow.target, blow.attacker, 0.0
    if ordered == _kind(guard.reaction):
        bias = -100.0
    elif guard.reaction != terms.TAKE_IT and me.book.reaction_costs_action:
        offense = scales.offense(me.kit, foe.kit)
        bias = offense.mean / max(foe.hp, offense.hit, 1)
    return Guard(guard.reaction, guard.odds, guard.wield, guard.back, guard.wear + bias)


def _kind(reaction: int) -> str:
    """The order that calls for a reaction."""
    if reaction >= terms.PARRY:
        return "counter" if reaction >= terms.COUNTER else "parry"
    return "evade" if reaction == terms.EVADE else "no_reaction"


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
    return spacing.safest(fight, me, [me.cell, *attacks.evade_cells(fight, me)])


def reversal(scales: Scales, me: Warrior, foe: Fighter) -> int:
    """Take the hold if it hampers the other more."""
    return 1 if scales.offense(me.kit, warrior(foe).kit).hold_pays else 0
