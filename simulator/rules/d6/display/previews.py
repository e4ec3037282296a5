"""What an action would bring: its odds, its modifiers and its marks on the board."""

from __future__ import annotations

from typing import Final

from simulator.fight import menu
from simulator.fight.actions import Action
from simulator.fight.checks import Check
from simulator.fight.display import Mark, Odds, Preview, at_least, damage_odds
from simulator.fight.state import Fight
from simulator.rules.d6 import blows, damage, defense, movement, odds, refusals, snares, terms
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import D6Check
from simulator.rules.d6.display.log import signed
from simulator.rules.d6.odds import Forecast
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import DEFEND, DEFEND_WITH_MP, PARRY, Guard
from simulator.wording import listed, percent

_ROUNDING: Final = 1e-12


def modifiers(check: Check, target_name: str = "") -> list[str]:
    """Every modifier of a check, with its source."""
    lines = []
    for each in check.of_roll():
        source = f"{target_name} is {each.source}" if each.of_target else each.source
        if each.bonus or not each.advantage:
            lines.append(f"{signed(each.bonus)}: {source}")
        if each.advantage:
            lines.append(f"{'Advantage' if each.advantage > 0 else 'Disadvantage'}: {source}")
    return lines + check.damage_lines()


def attack_modifiers(blow: Blow) -> list[str]:
    """Those of an attack, and of its damage."""
    soak = damage.soak(blow.target)
    return modifiers(blow.check, blow.target.name) + ([f"{signed(-soak)} damage: soak"] if soak else [])


def guard_modifiers(blow: Blow, guard: Guard) -> list[str]:
    """Those of a guard."""
    if guard.stands:
        total = defense.standing_total(blow.target, guard)
        return [f"{'Parry' if guard.is_parry else 'Defense score'} of {total} stands"]
    return _after("Parry" if guard.is_parry else "Defense", modifiers(defense.check(blow, guard)))


def _after(word: str, lines: list[str]) -> list[str]:
    return [f"{word} {line[:1].lower()}{line[1:]}" for line in lines]


def figures(forecast: Forecast, further: tuple[tuple[str, str], ...] = ()) -> Odds:
    """The figures of a forecast. Where a hit can deal no damage, the chance that it lands is given too."""
    blow = forecast.blow
    if forecast.hit - at_least(forecast.damage, 1) > _ROUNDING:
        further = (("Lands", percent(forecast.hit)), *further)
    return damage_odds(forecast.damage, odds.lethal(blow), forecast.back, blow.attacker.endurance(), further)


def line_marks(blow: Blow) -> tuple[Mark, ...]:
    """The line of a blow, if it has one."""
    sight = blow.sight()
    return () if sight.refusal else (sight.mark(),)


def of_blow(blow: Blow) -> Preview:
    """A blow's odds against the score that stands, or else a defense check, with the target's other guards beside."""
    guard = defense.usual_guard(blow.fight, blow.target, blow.is_reaction)
    further, risk = [], None
    if guard is DEFEND and defense.can_spend_mp(blow.target):
        further.append(("Hit if it spends MP", percent(defense.hit_chance(blow, DEFEND_WITH_MP))))
    if guard is DEFEND and defense.can_be_parried(blow):
        parried = Forecast(blow, PARRY)
        further.append(("Hit if it parries", percent(parried.hit)))
        if at_least(parried.back, 1) > 0:
            further.append(("Riposte hits", percent(at_least(parried.back, 1))))
            risk = ("if it parries", at_least(parried.back, blow.attacker.endurance()))
    lines = attack_modifiers(blow) + _after("Target's", guard_modifiers(blow, guard))
    return Preview(figures(Forecast(blow, guard), tuple(further)), tuple(lines), line_marks(blow), risk)


def of_check(label: str, check: D6Check, target: int) -> Preview:
    """The chance that a check reaches its target."""
    return Preview(Odds(((label, percent(check.chance_to_beat(target))),)), tuple(modifiers(check)))


def preview(fight: Fight, me: Combatant, action: Action) -> Preview:
    """The odds, modifiers and marks of an action."""
    refused = menu.refusal(fight, action)
    if action.kind == terms.ATTACK and not refusals.aim(fight, me, action):
        blow = blows.of_action(fight, me, action)
        return Preview(marks=(blow.sight().mark(),)) if refused else of_blow(blow)
    if action.kind == terms.BREAK_FREE and not refused:
        against = f"Against d6 {signed(snares.snare_check(fight, me).bonus)}: the holder's Mighty"
        chance = Odds((("Breaks free", percent(snares.escape_chance(fight, me))),))
        return Preview(chance, (*modifiers(snares.escape_check(me)), against))
    if action.kind in (terms.STABILISE, terms.TEND) and not refused:
        ally = combatant(fight.fighters[action.item if action.kind == terms.TEND else action.target])
        return of_check("Stabilised", damage.stabilise_check(me), damage.stabilise_target(ally))
    return Preview()


def path_marks(fight: Fight, me: Combatant, path: tuple[int, ...]) -> list[Mark]:
    """A mark on each step that would draw an attack."""
    names: dict[int, list[str]] = {}
    for stop in movement.interruptions(fight, me, path):
        names.setdefault(path[stop.steps - 1 if stop.is_closing else stop.steps], []).append(stop.foe.name)
    return [
        Mark("provoke", cell, f"Provokes {listed(who)}", note=f"This step lets {listed(who)} attack")
        for cell, who in names.items()
    ]
