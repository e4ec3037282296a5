"""Bots' answers to the choices within an attack."""

from __future__ import annotations

from typing import Any, Final

from simulator.bots import plans, spacing
from simulator.bots.threshold.weighing import Guard, Punch, Values
from simulator.fight import reach
from simulator.fight.choices import Choice
from simulator.fight.fighter import Fighter
from simulator.rules.threshold import blows, criticals, terms
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.contests import ReversalChoice
from simulator.rules.threshold.counterattack import TradeChoice
from simulator.rules.threshold.criticals import AceChoice, BullseyeChoice, Critical
from simulator.rules.threshold.reactions import EvadeChoice, ReactionChoice
from simulator.rules.threshold.state import Combatant, combatant
from simulator.rules.threshold.terms import Reaction

_CAUGHT: Final = 0.3
"""About how often an area stunt that hits its main target also passes its Threshold."""


def planned(values: Values, choice: Choice[Any]) -> Any:
    """The answer of a fighter that has the `basic` plan, or orders."""
    me = choice.who
    if isinstance(choice, ReactionChoice):
        blow = choice.blow
        return (
            terms.TAKE_IT
            if me.plan.basic
            else reaction(values, blow, plans.order(blow.fight, me, blow.attacker, "reaction"))
        )
    if isinstance(choice, BullseyeChoice) and plans.order(choice.blow.fight, me, choice.blow.target, "critical"):
        return criticals.DEATH_CLOCK
    if isinstance(choice, ReversalChoice) and me.plan.basic:
        return False
    return best(values, choice)


def best(values: Values, choice: Choice[Any]) -> Any:
    """The answer that the bot thinks best."""
    if isinstance(choice, ReactionChoice):
        return reaction(values, choice.blow, "")
    if isinstance(choice, TradeChoice):
        return trade(values, choice)
    if isinstance(choice, BullseyeChoice):
        return bullseye(values, choice)
    if isinstance(choice, AceChoice):
        return ace(choice)
    if isinstance(choice, EvadeChoice):
        return spacing.safest(choice.fight, choice.who, [choice.who.cell, *choice.cells])
    if isinstance(choice, ReversalChoice):
        return values.offense(combatant(choice.who).kit, choice.foe.kit).hold_pays
    raise LookupError(f"the bot has no answer to the question {choice.topic!r}")


def reaction(values: Values, blow: Blow, ordered: str) -> Reaction:
    """The reaction that costs the least share of its own life against the share that it takes of the attacker's."""
    fight, me, foe = blow.fight, blow.target, blow.attacker
    defense = values.defense(blows.matchup(foe.kit, blow.wield, me.kit))
    guards = defense.worthwhile
    if ordered or me.settings.reaction_costs_action:
        guards = [_biased(values, blow, guard, ordered) for guard in defense.guards]
    plain = defense.punch.shares[me.hp]
    if blow.is_beside:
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


def _biased(values: Values, blow: Blow, guard: Guard, ordered: str) -> Guard:
    """A guard whose cost takes in a plan's order, or the action that reacting would use up."""
    me, foe, bias = blow.target, blow.attacker, 0.0
    if ordered == ("no_reaction" if guard.reaction is terms.TAKE_IT else guard.reaction.kind):
        bias = -100.0
    elif guard.reaction is not terms.TAKE_IT and me.settings.reaction_costs_action:
        offense = values.offense(me.kit, foe.kit)
        bias = offense.mean / max(foe.hp, offense.hit, 1)
    return Guard(guard.reaction, guard.odds, guard.wield, guard.back, guard.wear + bias)


def _share(punch: Punch, result: Result, victim: Fighter) -> float:
    if result.is_bullseye:
        return punch.doubled_shares[victim.hp]
    return punch.shares[victim.hp] if result.beats_armor else 0.0


def trade(values: Values, choice: TradeChoice) -> bool:
    """Parry when the blow would cost more than the counterattack gains."""
    blow, rolled = choice.blow, choice.rolled
    me, foe = blow.target, blow.attacker
    held = me.kit.held(blow.reaction.hand)
    saved = _share(values.punch(blow.wield, me.kit), rolled.attack, me) - values.wear(blow.wield, held)
    if rolled.counter.is_bullseye:
        return saved >= 0
    return saved > _share(values.punch(held, foe.kit), rolled.counter, foe)


def bullseye(values: Values, choice: BullseyeChoice) -> Critical:
    """Bypass armor, unless the Death Clock is the quicker way to end the target."""
    blow = choice.blow
    if blow.attacker.plan.basic or not choice.result.beats_armor:
        return criticals.BYPASS
    punch = values.punch(blow.wield, blow.target.kit)
    quicker = punch.shares[criticals.DEATH_CLOCK.least_to_fell(blow)] > punch.doubled_shares[blow.target.hp]
    return criticals.DEATH_CLOCK if quicker else criticals.BYPASS


def ace(choice: AceChoice) -> tuple[Critical, Combatant]:
    """Take the free attack; without a second target, the default bot trips the first."""
    blow = choice.blow
    if choice.free_targets:
        return criticals.FREE_ATTACK, combatant(plans.weakest(blow.fight, list(choice.free_targets)))
    return criticals.TRIP if choice.can_trip and not blow.attacker.plan.basic else criticals.NO_EFFECT, blow.target
