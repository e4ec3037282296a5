"""How the default bot weighs its options. The unit is one fighter put down; an attack is worth its share of that."""

from __future__ import annotations

from typing import Final

from simulator.cache import Budget, Cache
from simulator.fight.conditions import NEXT_ACTION
from simulator.fight.state import Fight
from simulator.rules.d6 import blows, called_shots, defense, reactions, tactics
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import DISADVANTAGE, PLAIN
from simulator.rules.d6.conditions import BLEEDING, STUNNED
from simulator.rules.d6.defense import hit_chance
from simulator.rules.d6.kits import Wield
from simulator.rules.d6.sheet import Settings, Sheet
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import (
    DEFEND,
    PARRY,
    PARRY_WON,
    PART,
    UNCALLED,
    VITAL,
    VITAL_PENALTY,
    Guard,
    NamedEffect,
)

_TURNS_LOST: Final = {
    "unconscious": 1.2,
    "stunned": 1.0,
    "disarmed": 0.9,
    "blinded": 0.45,
    "hurt in the arm": 0.3,
    "prone": 0.25,
    "off balance": 0.2,
    "deafened": 0.15,
    "shaken": 0.12,
    "ensnared": 0.1,
    "slowed": 0.05,
    "hurt in the hand": 0.04,
}
"""Roughly how many turns each effect costs its victim."""
_USUAL_TURNS_LOST: Final = 0.1
_LONG_EFFECT_TURNS: Final = 3.0
_A_SCRATCH: Final = 0.01
"""The share of a hit that gets through soak only on a high roll."""
_ARMORED: Final = 1 << 20
_THIN_ARMOR: Final = 3


def _share(wield: Wield, sheet: Sheet, armor: int, hp: int) -> float:
    """`hp` is less than 0 by its wounds."""
    damage = wield.weapon.mean
    body = float(hp + sheet.wound_limit)
    hits = 0.0
    if armor:
        soaked = damage - sheet.soak
        if soaked <= 0:
            return _A_SCRATCH if wield.weapon.damage.high > sheet.soak else 0.0
        hits = -(-armor // soaked)
        body -= hits * soaked - armor
    elif damage <= 0:
        return 0.0
    if body > 0:
        hits -= -body // damage
    return 1.0 / hits if hits > 1 else 1.0


def health(me: Combatant) -> int:
    """How it stands, at a glance: its HP less its wounds or, while it has armor points, a number above any HP."""
    if not me.armor:
        return me.hp - me.wounds
    return _ARMORED + (1 if me.armor <= _THIN_ARMOR else me.sheet.armor)


class Aim:
    """The best attack by one fighter on another: its worth, its kind of called shot, and the effect that it seeks."""

    def __init__(self, worth: float) -> None:
        self.worth = worth
        self.shot = UNCALLED
        self.effect = ""


class Values:
    """What has been weighed so far in one scene."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings = settings
        self.part_for = {effect.name: part for part in settings.parts[::-1] for effect in part.effects}
        """The first part that brings each effect."""
        effects = [each for each in settings.effects.values() if each.name in self.part_for]
        self._hindrances = sorted(
            [each for each in effects if each.name != BLEEDING.name], key=self._turns_lost, reverse=True
        )
        self._shares: Cache[object, float] = Cache(budget)
        self._menaces: Cache[object, float] = Cache(budget)
        self._aims: Cache[object, Aim] = Cache(budget)

    def share(self, wield: Wield, target: Combatant) -> float:
        """One hit's share of the hits that would put the target down."""
        key: object = (wield, target.sheet, target.armor, target.hp - target.wounds)
        found = self._shares.get(key)
        if found is None:
            found = self._shares.put(key, _share(wield, target.sheet, target.armor, target.hp - target.wounds))
        return found

    def kills_by_peril(self, wield: Wield, sheet: Sheet, armor: int) -> bool:
        """Whether a vital shot that hits a fighter with this sheet and armor is likely to be a fatal peril."""
        return called_shots.is_fatal(self.settings, wield.weapon.mean > (armor + sheet.soak if armor else 0))

    def menace(self, me: Combatant, target: Combatant) -> float:
        """What a turn of attacks by `me` on the target is worth, at a glance."""
        key: object = (me.kit.main, target.sheet, health(target), me.wounds + target.kit.usual_defense)
        found = self._menaces.get(key)
        return self._menaces.put(key, self._menace(me, target)) if found is None else found

    def _menace(self, me: Combatant, target: Combatant) -> float:
        wield, sheet, rolls = me.kit.main, target.sheet, self.settings.rolls
        armor, hp = 0, health(target)
        if hp > _ARMORED:
            armor, hp = (hp - _ARMORED + 1) // 2, sheet.hp
        lead = wield.bonus - me.wounds - target.kit.usual_defense
        worth = rolls.chance(PLAIN, lead, PLAIN) * _share(wield, sheet, armor, hp)
        if self.kills_by_peril(wield, sheet, armor):
            worth = max(worth, rolls.chance(DISADVANTAGE, lead + VITAL_PENALTY.bonus, PLAIN))
        worth *= me.sheet.attacks
        return worth if worth < 1.0 else 1.0

    def _turns(self, effect: NamedEffect) -> float:
        return _LONG_EFFECT_TURNS if effect.is_timed and self.settings.duration is not NEXT_ACTION else 1.0

    def _turns_lost(self, effect: NamedEffect) -> float:
        return _TURNS_LOST.get(effect.name, _USUAL_TURNS_LOST) * self._turns(effect)

    def effect_worth(self, effect: NamedEffect, me: Combatant, victim: Combatant, threat: float) -> float:
        """What it is worth to give an effect to a victim whose turn is worth `threat`."""
        if not tactics.would_tell(effect.then, me, victim):
            return 0.0
        if effect.then.condition is BLEEDING:
            return self._turns(effect) / (victim.sheet.hp + victim.sheet.wound_limit + 1)
        if not victim.conditions.acts and not victim.had_turn:
            return 0.0
        return self._turns_lost(effect) * threat

    def best_aim(self, fight: Fight, me: Combatant, target: Combatant, wield: Wield) -> Aim:
        """The best attack by `me` on the target."""
        guard = defense.usual_guard(fight, target)
        if guard.stands or fight.rules.roll_rules:
            return self._aim(fight, me, target, wield, guard)
        key: object = (
            wield,
            me.kit,
            health(me),
            target.kit,
            self.share(wield, target),
            self.kills_by_peril(wield, target.sheet, target.armor),
            target.had_turn and not target.conditions.acts,
        )
        return self._aims.get(key) or self._aims.put(key, self._aim(fight, me, target, wield, guard))

    def _aim(self, fight: Fight, me: Combatant, target: Combatant, wield: Wield, guard: Guard) -> Aim:
        gain = self.share(wield, target)
        aim = Aim(hit_chance(Blow(fight, me, target, wield), guard) * gain)
        if gain >= 1.0:
            return aim
        if self.kills_by_peril(wield, target.sheet, target.armor):
            worth = hit_chance(Blow(fight, me, target, wield, VITAL), guard)
            if worth > aim.worth:
                aim.worth, aim.shot = worth, VITAL
        chance = hit_chance(Blow(fight, me, target, wield, PART), guard)
        if chance <= aim.worth:
            return aim
        threat = self.menace(target, me)
        best, most = "", 0.0
        for effect in self._hindrances:
            most = self.effect_worth(effect, me, target, threat)
            if most > 0:
                best = effect.name
                break
        if gain <= _A_SCRATCH:
            most *= 0.1  # Hindering a foe that it cannot hurt only puts off the end.
        if BLEEDING.name in self.part_for:
            # Blows that get through will do most of bleeding's work anyway.
            bleeding = self.effect_worth(self.settings.effects[BLEEDING.name], me, target, threat)
            bleeding *= 0.5 if gain > _A_SCRATCH else 1.0
            if bleeding > most:
                best, most = BLEEDING.name, bleeding
        worth = chance * (gain + min(most, 1.0) * (1.0 - gain))
        if best and worth > aim.worth:
            aim.worth, aim.shot, aim.effect = worth, PART, best
        return aim

    def parry_gain(self, blow: Blow, guard: Guard, price: float) -> float:
        """How much better a parry is than another guard, for a target whose action is worth `price`."""
        fight, me, foe = blow.fight, blow.target, blow.attacker
        hit, hit_anyway = hit_chance(blow, guard), hit_chance(blow, PARRY)
        ripostes = PARRY_WON in me.sheet.triggers
        if hit_anyway >= hit and not ripostes:
            return -1.0
        fatal = blow.shot is VITAL and self.kills_by_peril(blow.wield, me.sheet, me.armor)
        loss = 1.0 if fatal else self.share(blow.wield, me)
        kept = 1.0 - hit if loss >= 1.0 else 1.0
        if loss < 1.0 and blow.shot is PART and self.settings.effects[STUNNED.name] in blow.part().effects:
            kept = 1.0 - hit
            if not price:
                loss += self.menace(me, foe) * (1.0 - loss)
        gain = (hit - hit_anyway) * loss
        if ripostes:
            for ability in reactions.striking(fight, me, foe, PARRY_WON, 0, me.mp)[:1]:
                riposte = blows.granted(fight, me, foe, ability)
                gain += (1.0 - hit_anyway) * hit_chance(riposte, DEFEND) * self.share(me.kit.main, foe)
        return gain * (foe.attacks_left + 1) - price * kept
