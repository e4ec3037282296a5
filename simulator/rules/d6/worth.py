"""How the default bot weighs its options. The unit is one fighter put down; an attack is worth its share of that."""

from __future__ import annotations

from typing import Final

from simulator.fight.state import Fight
from simulator.rules.d6 import abilities
from simulator.rules.d6.blows import (
    DEFEND,
    PARRY,
    PART,
    VITAL,
    VITAL_PENALTY,
    Blow,
    attack_bonus,
    attack_edge,
    guard_bonus,
    guard_edge,
    hit_chance,
    is_parry,
    standing_guard,
)
from simulator.rules.d6.conditions import (
    BLEEDING,
    BLINDED,
    DEAFENED,
    DISARMED,
    ENSNARED,
    HELPLESS,
    HURT_ARM,
    HURT_HAND,
    NEXT_ACTION,
    OFF_BALANCE,
    PRONE,
    SHAKEN,
    SLOWED,
    STUNNED,
    TIMED,
    UNCONSCIOUS,
)
from simulator.rules.d6.sheets import PARRY_WON, Grip, Settings
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.tactics import can_be_disarmed

_TURNS_LOST: Final = {
    UNCONSCIOUS: 1.2,
    STUNNED: 1.0,
    DISARMED: 0.9,
    BLINDED: 0.45,
    HURT_ARM: 0.3,
    PRONE: 0.25,
    OFF_BALANCE: 0.2,
    DEAFENED: 0.15,
    SHAKEN: 0.12,
    ENSNARED: 0.1,
    SLOWED: 0.05,
    HURT_HAND: 0.04,
}
"""Roughly how many turns each effect costs its victim, the worst first."""
_LONG_EFFECT_TURNS: Final = 3.0


def share(grip: Grip, target: Combatant) -> float:
    """One hit's share of the hits that would put the target down."""
    damage, armor = grip.weapon.mean, target.armor
    body: float = target.hp + target.sheet.wound_limit - target.wounds
    hits = 0.0
    if armor:
        soaked = damage - target.sheet.soak
        if soaked <= 0:
            return 0.01 if grip.weapon.damage.high > target.sheet.soak else 0.0
        hits = -(-armor // soaked)
        body -= hits * soaked - armor
    elif damage <= 0:
        return 0.0
    return 1.0 / (hits - (-body // damage) if body > 0 else hits)


def kills_by_peril(grip: Grip, target: Combatant) -> bool:
    """Whether a vital shot that hits is likely to be a fatal peril."""
    peril = target.sheet.settings.fatal_peril
    if peril == "if_hp_lost":
        return grip.weapon.mean > (target.armor + target.sheet.soak if target.armor else 0)
    return peril == "always"


def menace(me: Combatant, target: Combatant) -> float:
    """What a turn of attacks by `me` on the target is worth, at a glance."""
    grip, checks = me.grip, me.sheet.settings.checks
    lead = grip.bonus - me.wounds - target.defense
    worth = checks.chance(0, lead, 0) * share(grip, target)
    if kills_by_peril(grip, target):
        worth = max(worth, checks.chance(-1, lead - VITAL_PENALTY, 0))
    worth *= me.sheet.attacks
    return worth if worth < 1.0 else 1.0


def effect_worth(effect: int, victim: Combatant, threat: float) -> float:
    """What it is worth to give an effect to a victim whose turn is worth `threat`."""
    if victim.flags & effect or (effect == DISARMED and not can_be_disarmed(victim)):
        return 0.0
    turns = _LONG_EFFECT_TURNS if effect & TIMED and victim.sheet.settings.duration != NEXT_ACTION else 1.0
    if effect == BLEEDING:
        return turns / (victim.endurance() - victim.armor + 1)
    if victim.flags & HELPLESS and not victim.had_turn:
        return 0.0
    return _TURNS_LOST[effect] * turns * threat


def effects_by_worth(settings: Settings) -> list[int]:
    """The effects of the Body Roll Table that hinder their victim, the worst first."""
    return [effect for effect in _TURNS_LOST if effect in settings.part_for]


class Aim:
    """The best attack by one fighter on another: its worth, its kind of called shot, and the effect that it seeks."""

    def __init__(self, fight: Fight, me: Combatant, target: Combatant, grip: Grip, effects: list[int]) -> None:
        settings = me.sheet.settings
        checks = settings.checks
        guard = standing_guard(fight, target)
        lead = attack_bonus(me, grip) - guard_bonus(target, guard)
        against, parried = guard_edge(target, guard), is_parry(guard)
        gain = share(grip, target)
        self.worth = checks.chance(attack_edge(me, target, 0), lead, against, parried) * gain
        self.shot = ""
        self.effect = 0
        if gain >= 1.0:
            return
        edge = attack_edge(me, target, -1)
        if kills_by_peril(grip, target):
            worth = checks.chance(edge, lead - VITAL_PENALTY, against, parried)
            if worth > self.worth:
                self.worth, self.shot = worth, VITAL
        best, extra = 0, 0.0
        for effect in effects:
            if not target.flags & effect and (effect != DISARMED or can_be_disarmed(target)):
                best, extra = effect, effect_worth(effect, target, menace(target, me))
                break
        if target.armor and BLEEDING in settings.part_for and gain < 0.1:
            bleeding = effect_worth(BLEEDING, target, 0.0)
            if bleeding > extra or (gain <= 0.01 and bleeding > 0):
                best, extra = BLEEDING, bleeding
        if best and (gain > 0.01 or best == BLEEDING or not target.flags & BLEEDING or extra > 0):
            worth = checks.chance(edge, lead, against, parried) * (gain + extra * (1.0 - gain))
            if worth > self.worth:
                self.worth, self.shot, self.effect = worth, PART, best


def parry_gain(fight: Fight, blow: Blow, guard: int, price: float) -> float:
    """How much better a parry is than another guard, for a target whose action is worth `price`."""
    me, foe = blow.target, blow.attacker
    hit, hit_anyway = hit_chance(blow, guard), hit_chance(blow, PARRY)
    if hit_anyway >= hit and not me.sheet.abilities:
        return -1.0
    loss = 1.0 if blow.shot == VITAL and kills_by_peril(blow.grip, me) else share(blow.grip, me)
    kept = 1.0 - hit if loss >= 1.0 else 1.0
    if loss < 1.0 and blow.shot == PART and STUNNED in me.sheet.settings.parts[blow.row].effects:
        kept = 1.0 - hit
        if not price:
            loss += menace(me, foe) * (1.0 - loss)
    gain = (hit - hit_anyway) * loss
    if me.sheet.abilities:
        for ability in abilities.ready(fight, me, foe, PARRY_WON, False, 0, me.mp)[:1]:
            gain += (1.0 - hit_anyway) * hit_chance(Blow(me, foe, me.grip, "", ability), DEFEND) * share(me.grip, foe)
    return gain * (foe.swings + 1) - price * kept
