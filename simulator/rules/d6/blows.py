"""One attack and what modifies it. Rules, odds and bots all take their numbers from here."""

from __future__ import annotations

from typing import Final

from simulator.fight.state import Fight
from simulator.rules.d6.checks import SKILL_BONUS, STANDING, signed
from simulator.rules.d6.conditions import (
    DEAFENED,
    DODGING,
    EXPOSED,
    HAMPERED,
    HELPLESS,
    HURT_ARM,
    OFF_BALANCE,
    SHAKEN,
    UNSTEADY,
    named,
)
from simulator.rules.d6.sheets import Ability, Grip
from simulator.rules.d6.state import Combatant, span

PART: Final = "part"
ROLLED: Final = "rolled"
PRECISE: Final = "precise"
VITAL: Final = "vital"
SHOTS: Final = ("", PART, ROLLED, PRECISE, VITAL)
VITAL_PENALTY: Final = 2
CONDITION_PENALTY: Final = 2

DEFEND: Final = 0
DEFEND_WITH_MP: Final = 1
PARRY: Final = 2
OLD_SCORE: Final = 3
OLD_PARRY: Final = 4
"""With the four above, the guards: the ways in which a blow can be met."""


class Blow:
    """An attack. `ability` is the one that grants it, if it is a reaction."""

    row: int = -1
    """The part aimed at or rolled, as a row of the Body Roll Table."""
    aim: str = ""
    """What a precise shot aims at, in the user's words."""
    total: int = 0
    damage: int = 0
    hp_lost: int = 0
    """Wounds included."""
    effect: int = 0

    def __init__(
        self, attacker: Combatant, target: Combatant, grip: Grip, shot: str = "", ability: Ability | None = None
    ) -> None:
        self.attacker = attacker
        self.target = target
        self.grip = grip
        self.shot = shot
        self.ability = ability
        own = -1 if shot else 0 if ability is None else ability.edge
        self.edge = attack_edge(attacker, target, own) if attacker.flags or target.flags else own
        bonus = attack_bonus(attacker, grip) if attacker.flags or attacker.wounds else grip.bonus
        self.bonus = bonus - VITAL_PENALTY if shot == VITAL else bonus


def hindrance(me: Combatant) -> int:
    """What comes off each of its actions."""
    return me.wounds + (1 if me.flags & SHAKEN else 0)


def attack_bonus(me: Combatant, grip: Grip) -> int:
    """The bonus of an attack or a parry."""
    if not me.flags:
        return grip.bonus - me.wounds
    return grip.bonus - hindrance(me) - (CONDITION_PENALTY if me.flags & HURT_ARM else 0)


def attack_edge(me: Combatant, target: Combatant, own: int) -> int:
    """1 for advantage and -1 for disadvantage, given the attack's `own`. Neither stacks, and together they cancel."""
    better = 1 if own > 0 or target.flags & EXPOSED else 0
    return better - (1 if own < 0 or me.flags & HAMPERED or target.flags & DODGING else 0)


def guard_edge(me: Combatant, guard: int) -> int:
    """The edge of the roll that meets a blow."""
    if guard == PARRY:
        return -1 if me.flags & HAMPERED else 0
    if guard > PARRY:
        return STANDING
    return (1 if guard == DEFEND_WITH_MP else 0) - (1 if me.flags & DEAFENED else 0)


def guard_bonus(me: Combatant, guard: int) -> int:
    """The bonus of the roll that meets a blow, or the whole of a score that stands."""
    if guard < PARRY:
        return me.defense - CONDITION_PENALTY if me.flags & OFF_BALANCE else me.defense
    if guard == PARRY:
        return attack_bonus(me, me.grip)
    return me.score if guard == OLD_SCORE else me.parry


def standing_guard(fight: Fight, me: Combatant, reaction: bool = False) -> int:
    """OLD_PARRY or OLD_SCORE if one stands against an attack now, and otherwise DEFEND. No parry meets a reaction."""
    now = span(fight, me)
    if me.parry_at == now and not reaction and not me.flags & HELPLESS:
        return OLD_PARRY
    return OLD_SCORE if me.score_at == now else DEFEND


def is_parry(guard: int) -> bool:
    """Whether a guard is a parry, new or standing."""
    return guard in (PARRY, OLD_PARRY)


def can_parry(me: Combatant) -> bool:
    """Whether it is free to parry."""
    return (me.actions > 0 or not me.sheet.settings.parry_costs_action) and not me.flags & HELPLESS


def can_spend_mp(me: Combatant) -> bool:
    """Whether it can buy advantage on a defense score."""
    return 0 < me.sheet.defense_mp <= me.mp and not me.flags & HELPLESS


def guard_refusal(blow: Blow, guard: int) -> str:
    """Why the target cannot choose this guard."""
    me = blow.target
    if guard == PARRY and blow.ability is not None:
        return "A reaction cannot be parried"
    if guard == DEFEND or (can_parry(me) if guard == PARRY else can_spend_mp(me)):
        return ""
    if me.flags & HELPLESS:
        return f"{me.name} is {named(me.flags & HELPLESS)[0]}"
    if guard == PARRY:
        return f"{me.name} has used this round's action"
    if not me.sheet.defense_mp:
        return f"{me.name} has no ability, such as Swashbuckler, that spends MP on defense"
    return f"That takes {me.sheet.defense_mp} MP; {me.name} has {me.mp}"


def hit_chance(blow: Blow, guard: int) -> float:
    """The exact chance that a blow gets past a guard."""
    target = blow.target
    checks = target.sheet.settings.checks
    if guard == DEFEND and not target.flags & UNSTEADY:
        return checks.chance(blow.edge, blow.bonus - target.defense, 0)
    return checks.chance(blow.edge, blow.bonus - guard_bonus(target, guard), guard_edge(target, guard), is_parry(guard))


def hindrance_sources(me: Combatant) -> list[str]:
    """The parts of `hindrance`, in words."""
    sources = [f"{signed(-me.wounds)}: wounds"] if me.wounds else []
    return sources + (["−1: shaken"] if me.flags & SHAKEN else [])


def _weapon_sources(me: Combatant, grip: Grip) -> list[str]:
    sources = [f"{signed(me.sheet.attributes[grip.attribute])}: {grip.attribute.title()}"]
    if grip.skilled:
        sources.append(f"{signed(SKILL_BONUS)}: {grip.weapon.kind.title()} skill")
    sources += hindrance_sources(me)
    if me.flags & HURT_ARM:
        sources.append(f"{signed(-CONDITION_PENALTY)}: hurt in the arm")
    return sources + [f"Disadvantage: {name}" for name in named(me.flags & HAMPERED)]


def attack_sources(blow: Blow) -> list[str]:
    """Every modifier of an attack, with its source."""
    target, ability = blow.target, blow.ability
    sources = _weapon_sources(blow.attacker, blow.grip)
    if blow.shot == VITAL:
        sources.append(f"{signed(-VITAL_PENALTY)}: vital shot")
    if blow.shot:
        sources.append("Disadvantage: called shot")
    if ability is not None and ability.edge:
        sources.append(f"{'Advantage' if ability.edge > 0 else 'Disadvantage'}: {ability.name}")
    if target.flags & DODGING:
        sources.append(f"Disadvantage: {target.name} is dodging")
    sources += [f"Advantage: {target.name} is {name}" for name in named(target.flags & EXPOSED)]
    if target.armor and target.sheet.soak:
        sources.append(f"{signed(-target.sheet.soak)} damage: soak")
    return sources


def guard_sources(me: Combatant, guard: int) -> list[str]:
    """Every modifier of a guard, with its source."""
    if guard > PARRY:
        return [f"{'Parry' if guard == OLD_PARRY else 'Defense score'} of {guard_bonus(me, guard)} stands"]
    if guard == PARRY:
        return [f"Parry {source[:1].lower()}{source[1:]}" for source in _weapon_sources(me, me.grip)]
    sheet = me.sheet
    if sheet.given_defense >= 0:
        sources = [f"Defense {signed(me.defense)}: sheet"]
    else:
        sources = [f"Defense {signed(sheet.deft)}: Deft"]
        if me.defense > sheet.deft:
            sources.append(f"Defense {signed(me.defense - sheet.deft)}: shield")
    if me.flags & OFF_BALANCE:
        sources.append(f"Defense {signed(-CONDITION_PENALTY)}: off balance")
    if me.flags & DEAFENED:
        sources.append("Defense disadvantage: deafened")
    return sources + ([f"Defense advantage: {sheet.defense_mp} MP"] if guard == DEFEND_WITH_MP else [])
