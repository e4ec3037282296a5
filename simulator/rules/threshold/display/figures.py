"""A blow's figures, modifiers and odds, as the menu and the questions both show them."""

from __future__ import annotations

from simulator.fight.checks import with_added
from simulator.fight.display import Odds, damage_odds
from simulator.rules.threshold import contests
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import SkillCheck
from simulator.rules.threshold.odds import Chances
from simulator.rules.threshold.terms import DISARM, GRAPPLE
from simulator.wording import percent


def modifiers(check: SkillCheck, roller: str = "", target: str = "") -> tuple[str, ...]:
    """Everything that changes a roll. Name the `roller` if it is not the reader's fighter."""
    whose = f" for {roller}" if roller else ""
    lines = []
    swaying = [(each, "Favor" if each.advantage > 0 else "Disfavor") for each in check.hindering() + check.helping()]
    counted = [(each, f"{abs(each.advantage)} {what}" if abs(each.advantage) > 1 else what) for each, what in swaying]
    for each, what in counted + [(each, f"Skill {each.bonus:+d}") for each in check.bonuses()]:
        if target or not each.of_target:
            lines.append(f"{what}{whose}: {f'{target} is ' if each.of_target else ''}{each.source}")
    return tuple(lines + check.damage_lines())


def attack_modifiers(blow: Blow) -> tuple[str, ...]:
    """Everything that changes an attack roll. An area's one die goes by the conditions of the one aimed at."""
    return modifiers(blow.matchup.check, target="" if blow.is_beside else blow.target.name)


def attack_figures(blow: Blow) -> str:
    """Such as "Skill 12 · 2d6 · must beat armor 2"."""
    kit = blow.target.kit
    parts = [f"Skill {blow.matchup.check.skill}", with_added(blow.wield.dice, blow.matchup.check.damage).text]
    if kit.sheet.armor:
        parts.append(f"must beat armor {kit.rating}" if kit.rating else f"less armor {kit.reduction}")
    return " · ".join(parts)


def blow_odds(blow: Blow, found: Chances) -> Odds:
    """A blow's chances, to show."""
    further = [] if blow.matchup.stunt is None else [("Stunt", percent(found.stunt))]
    kit, contest = blow.attacker.kit, "" if blow.matchup.stunt is None else blow.matchup.stunt.contest
    if contest == DISARM:
        wins = contests.disarming(blow.wield, blow.target.kit.main).chance_of(True)
        further.append(("Disarmed", percent(found.stunt * wins)))
    elif contest == GRAPPLE:
        further.append(("Held", percent(found.stunt * contests.grappling(kit, blow.target.kit).chance_of(True))))
    if found.item_harmed > 0:
        further.append(("Item harmed", percent(found.item_harmed)))
    return damage_odds(found.damage, blow.target.hp, found.back, blow.attacker.hp, tuple(further))
