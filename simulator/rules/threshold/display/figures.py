"""A blow's figures, modifiers and odds, as the menu and the questions both show them."""

from __future__ import annotations

from simulator.fight.display import Odds, damage_odds
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import SkillCheck
from simulator.rules.threshold.odds import Chances
from simulator.wording import percent


def modifiers(check: SkillCheck, roller: str = "", target: str = "") -> tuple[str, ...]:
    """Everything that changes a roll. Name the `roller` if it is not the reader's fighter."""
    whose = f" for {roller}" if roller else ""
    lines = []
    for each in [*check.hindering(), *check.helping(), *check.bonuses()]:
        if each.of_target and not target:
            continue
        what = "Favor" if each.advantage > 0 else "Disfavor" if each.advantage < 0 else f"Skill {each.bonus:+d}"
        lines.append(f"{what}{whose}: {f'{target} is ' if each.of_target else ''}{each.source}")
    return tuple(lines)


def attack_modifiers(blow: Blow) -> tuple[str, ...]:
    """Everything that changes an attack roll. An area's one die goes by the conditions of the one aimed at."""
    return modifiers(blow.matchup.check, target="" if blow.is_beside else blow.target.name)


def attack_figures(blow: Blow) -> str:
    """Such as "Skill 12 · 2d6 · must beat armor 2"."""
    kit = blow.target.kit
    parts = [f"Skill {blow.matchup.check.skill}", blow.wield.dice.text]
    if kit.sheet.armor:
        parts.append(f"must beat armor {kit.rating}" if kit.rating else f"less armor {kit.reduction}")
    return " · ".join(parts)


def blow_odds(blow: Blow, found: Chances) -> Odds:
    """A blow's chances, to show."""
    further = [] if blow.matchup.stunt is None else [("Stunt", percent(found.stunt))]
    if found.item_harmed > 0:
        further.append(("Item harmed", percent(found.item_harmed)))
    return damage_odds(found.damage, blow.target.hp, found.back, blow.attacker.hp, tuple(further))
