"""What an action would bring, and the overlays."""

from __future__ import annotations

from simulator.fight import overlays, paths, reach
from simulator.fight.actions import MAIN, Action
from simulator.fight.display import Mark, Odds, Preview, at_least
from simulator.fight.exact import outcomes
from simulator.fight.fighter import Fighter
from simulator.fight.hazards import with_landing_warning
from simulator.fight.state import Fight
from simulator.rules.threshold import blows, contests, odds, reactions, stunts, terms
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import Opposed
from simulator.rules.threshold.display.figures import attack_modifiers, blow_odds, modifiers
from simulator.rules.threshold.display.log import weapon_name
from simulator.rules.threshold.state import Combatant, combatant
from simulator.wording import percent


def evade_marks(fight: Fight, me: Combatant, other: Fighter | None) -> list[Mark]:
    """Where a won Evade can end."""
    return overlays.refuge_marks(fight, me, reactions.evade_cells(fight, me))


def scatter_marks(fight: Fight, me: Combatant, disarmer: Fighter | None) -> list[Mark]:
    """The chance of each cell where its weapon would land."""
    landings = outcomes(lambda table: contests.scatter(fight, table, me, disarmer, "")[-1])
    marks = [
        Mark("scatter", cell, percent(chance, 0), chance, note=f"The weapon lands here {percent(chance)} of the time")
        for cell, chance in sorted(landings.items())
    ]
    return [with_landing_warning(fight, mark) for mark in marks]


def preview(fight: Fight, me: Combatant, action: Action) -> Preview:
    """The odds and marks of an action."""
    kind, marks = action.kind, _line(fight, me, action)
    if fight.rules.actions[kind].refusal(fight, me, action):
        return Preview(marks=marks)
    if kind == terms.ATTACK:
        return _attack(fight, me, action, marks)
    if kind == terms.DISARM:
        return _disarm(fight, me, action, marks)
    if kind == terms.GRAPPLE:
        other = combatant(fight.fighters[action.target])
        return _brawl("Held", contests.grappling(me.kit, other.kit), me, other)
    if kind == terms.BREAK_FREE:
        other = combatant(fight.fighters[me.held_by])
        return _brawl("Free", contests.escaping(me.kit, other.kit), me, other)
    if kind == terms.REPAIR:
        return Preview(Odds((("Repaired", percent(me.kit.crafts.d20.chance())),)))
    return Preview()


def _line(fight: Fight, me: Combatant, action: Action) -> tuple[Mark, ...]:
    if action.kind not in (terms.ATTACK, terms.DISARM):
        return ()
    if action.option == stunts.VOLLEY.key:
        cells = stunts.volley_cells(fight, action.cell) if action.cell >= 0 else []
        return tuple([Mark("area", cell) for cell in cells])
    wield = me.kit.wield(action.hand)
    if wield is None or action.target < 0:
        return ()
    return (reach.sight(fight, me, fight.fighters[action.target], wield.reach, wield.mode, weapon_name(wield)).mark(),)


def _attack(fight: Fight, me: Combatant, action: Action, marks: tuple[Mark, ...]) -> Preview:
    stunt = stunts.of_action(me, action)
    if stunt is not None and stunt.is_area:
        caught = stunts.area_blows(fight, me, action)
        marks += tuple([Mark("target" if blow.is_beside else "main", blow.target.cell) for blow in caught])
    else:
        caught = [blows.aim(fight, me, combatant(fight.fighters[action.target]), action.hand, stunt, action.amount)]
    blow = caught[0]
    if stunt is not None and stunt.then.push_m and not stunt.then.on_self:
        marks += tuple([Mark("area", cell) for cell in paths.pushed(fight, blow.target, me, stunt.then.push_m)[-1:]])
    notes = attack_modifiers(blow)
    if action.amount:
        notes += (f"Threshold {blow.matchup.threshold}: {action.amount} HP spent",)
    if len(caught) > 1:
        notes += (f"{len(caught)} targets; the odds are for {blow.target.name}",)
    if blow.target.can_react():
        notes += (f"Before {blow.target.name}'s reaction",)
    return Preview(blow_odds(blow, odds.chances(blow, terms.TAKE_IT)), notes, marks, _risk(blow, action.amount))


def _risk(blow: Blow, hp_spent: int) -> tuple[str, float] | None:
    """The attacker's chance of going down to the target's best counterattack, if it has one."""
    counters = [each for each in terms.REACTIONS if each.is_counter and not reactions.refusal(blow, each)]
    chances = [at_least(odds.chances(blow, each).back, blow.attacker.hp - hp_spent) for each in counters]
    return ("if countered", max(chances)) if chances else None


def _disarm(fight: Fight, me: Combatant, action: Action, marks: tuple[Mark, ...]) -> Preview:
    other = combatant(fight.fighters[action.target])
    wield, held = me.kit.held(action.hand), other.kit.held(action.option or MAIN)
    notes = modifiers(wield.attack) + modifiers(held.guard, other.name)
    return Preview(
        _wins("Disarmed", contests.disarming(wield, held)), notes, (*marks, *scatter_marks(fight, other, me))
    )


def _brawl(label: str, contest: Opposed, me: Combatant, other: Combatant) -> Preview:
    return Preview(_wins(label, contest), modifiers(me.kit.brawl) + modifiers(other.kit.brawl, other.name))


def _wins(label: str, contest: Opposed) -> Odds:
    return Odds(((label, percent(contest.chance_of(True))),))
