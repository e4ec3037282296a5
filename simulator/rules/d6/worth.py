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
    HAMPERED,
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
from simulator.rules.d6.sheets import PARRY_WON, Grip, Settings, Sheet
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
"""Roughly how many turns each effect costs its victim."""
_LONG_EFFECT_TURNS: Final = 3.0
_A_SCRATCH: Final = 0.01
"""The share of a hit that gets through soak only on a high roll."""
_OWN_FLAGS: Final = HAMPERED | HURT_ARM | SHAKEN
_ARMORED: Final = 1 << 20
_THIN_ARMOR: Final = 3
_MOST_CACHED: Final = 40_000
_MOST_PER_GRIP: Final = 1000


def share(grip: Grip, target: Combatant) -> float:
    """One hit's share of the hits that would put the target down."""
    key = (target.sheet, target.armor, target.hp - target.wounds)
    found = grip.shares.get(key)
    if found is None:
        if len(grip.shares) >= _MOST_PER_GRIP:
            grip.shares.clear()
        found = grip.shares[key] = _share(grip, target.sheet, target.armor, target.hp - target.wounds)
    return found


def _share(grip: Grip, sheet: Sheet, armor: int, hp: int) -> float:
    """`hp` is less than 0 by its wounds."""
    damage = grip.weapon.mean
    body = float(hp + sheet.wound_limit)
    hits = 0.0
    if armor:
        soaked = damage - sheet.soak
        if soaked <= 0:
            return _A_SCRATCH if grip.weapon.damage.high > sheet.soak else 0.0
        hits = -(-armor // soaked)
        body -= hits * soaked - armor
    elif damage <= 0:
        return 0.0
    if body > 0:
        hits -= -body // damage
    return 1.0 / hits if hits > 1 else 1.0


def kills_by_peril(grip: Grip, sheet: Sheet, armor: int) -> bool:
    """Whether a vital shot that hits a fighter with this sheet and armor is likely to be a fatal peril."""
    peril = sheet.settings.fatal_peril
    if peril == "if_hp_lost":
        return grip.weapon.mean > (armor + sheet.soak if armor else 0)
    return peril == "always"


def health(me: Combatant) -> int:
    """How it stands, at a glance: its HP less its wounds or, while it has armor points, a number above any HP."""
    if not me.armor:
        return me.hp - me.wounds
    return _ARMORED + (1 if me.armor <= _THIN_ARMOR else me.sheet.armor)


def menace(me: Combatant, target: Combatant) -> float:
    """What a turn of attacks by `me` on the target is worth, at a glance."""
    known = me.grip.menaces
    key = (target.sheet, health(target), me.wounds + target.defense)
    found = known.get(key)
    if found is None:
        if len(known) >= _MOST_PER_GRIP:
            known.clear()
        found = known[key] = _menace(me, target)
    return found


def _menace(me: Combatant, target: Combatant) -> float:
    grip, sheet, checks = me.grip, target.sheet, me.sheet.settings.checks
    armor, hp = 0, health(target)
    if hp > _ARMORED:
        armor, hp = (hp - _ARMORED + 1) // 2, sheet.hp
    lead = grip.bonus - me.wounds - target.defense
    worth = checks.chance(0, lead, 0) * _share(grip, sheet, armor, hp)
    if kills_by_peril(grip, sheet, armor):
        worth = max(worth, checks.chance(-1, lead - VITAL_PENALTY, 0))
    worth *= me.sheet.attacks
    return worth if worth < 1.0 else 1.0


def _turns(effect: int, settings: Settings) -> float:
    return _LONG_EFFECT_TURNS if effect & TIMED and settings.duration != NEXT_ACTION else 1.0


def effect_worth(effect: int, victim: Combatant, threat: float) -> float:
    """What it is worth to give an effect to a victim whose turn is worth `threat`."""
    if victim.flags & effect or (effect == DISARMED and not can_be_disarmed(victim)):
        return 0.0
    turns = _turns(effect, victim.sheet.settings)
    if effect == BLEEDING:
        return turns / (victim.sheet.hp + victim.sheet.wound_limit + 1)
    if victim.flags & HELPLESS and not victim.had_turn:
        return 0.0
    return _TURNS_LOST[effect] * turns * threat


class Aim:
    """The best attack by one fighter on another: its worth, its kind of called shot, and the effect that it seeks.

    `hindrances` are the effects that a part can bring, bleeding apart, the gravest first.
    """

    def __init__(self, me: Combatant, target: Combatant, grip: Grip, guard: int, hindrances: list[int]) -> None:
        settings = me.sheet.settings
        checks = settings.checks
        lead = attack_bonus(me, grip) - guard_bonus(target, guard)
        against, parried = guard_edge(target, guard), is_parry(guard)
        gain = share(grip, target)
        self.worth = checks.chance(attack_edge(me, target, 0), lead, against, parried) * gain
        self.shot = ""
        self.effect = 0
        if gain >= 1.0:
            return
        edge = attack_edge(me, target, -1)
        if kills_by_peril(grip, target.sheet, target.armor):
            worth = checks.chance(edge, lead - VITAL_PENALTY, against, parried)
            if worth > self.worth:
                self.worth, self.shot = worth, VITAL
        chance = checks.chance(edge, lead, against, parried)
        if chance <= self.worth:
            return
        threat = menace(target, me)
        best, most = 0, 0.0
        for effect in hindrances:
            most = effect_worth(effect, target, threat)
            if most > 0:
                best = effect
                break
        if gain <= _A_SCRATCH:
            most *= 0.1  # Hindering a foe that it cannot hurt only puts off the end.
        if BLEEDING in settings.part_for:
            # Blows that get through will do most of bleeding's work anyway.
            bleeding = effect_worth(BLEEDING, target, threat) * (0.5 if gain > _A_SCRATCH else 1.0)
            if bleeding > most:
                best, most = BLEEDING, bleeding
        worth = chance * (gain + min(most, 1.0) * (1.0 - gain))
        if best and worth > self.worth:
            self.worth, self.shot, self.effect = worth, PART, best


class Aims:
    """The aims worked out so far in one scene, by everything that an aim depends on."""

    def __init__(self, settings: Settings) -> None:
        self._by_round = settings.scores_last_round
        self._known: dict[object, Aim] = {}
        ranked = [(-_TURNS_LOST[each] * _turns(each, settings), each) for each in settings.part_for if each != BLEEDING]
        self._hindrances = [effect for _, effect in sorted(ranked)]

    def best(self, fight: Fight, me: Combatant, target: Combatant, grip: Grip) -> Aim:
        """The best attack by `me` on the target."""
        now = fight.round if self._by_round else fight.tick
        if target.score_at == now or target.parry_at == now:
            return Aim(me, target, grip, standing_guard(fight, target), self._hindrances)
        flags, armor = target.flags, target.armor
        key = (
            grip,
            me.flags & _OWN_FLAGS,
            me.wounds,
            me.defense,
            health(me) if me.armor else me.hp,
            target.grip,
            target.defense,
            share(grip, target),
            armor == 0,
            grip.weapon.mean > armor + target.sheet.soak,  # With the last, this settles `kills_by_peril`.
            target.wounds,
            -flags if flags & HELPLESS and target.had_turn else flags,
        )
        aim = self._known.get(key)
        if aim is None:
            if len(self._known) >= _MOST_CACHED:
                self._known = {}
            aim = self._known[key] = Aim(me, target, grip, DEFEND, self._hindrances)
        return aim


def parry_gain(fight: Fight, blow: Blow, guard: int, price: float) -> float:
    """How much better a parry is than another guard, for a target whose action is worth `price`."""
    me, foe = blow.target, blow.attacker
    hit, hit_anyway = hit_chance(blow, guard), hit_chance(blow, PARRY)
    if hit_anyway >= hit and not me.sheet.ripostes:
        return -1.0
    loss = 1.0 if blow.shot == VITAL and kills_by_peril(blow.grip, me.sheet, me.armor) else share(blow.grip, me)
    kept = 1.0 - hit if loss >= 1.0 else 1.0
    if loss < 1.0 and blow.shot == PART and STUNNED in me.sheet.settings.parts[blow.row].effects:
        kept = 1.0 - hit
        if not price:
            loss += menace(me, foe) * (1.0 - loss)
    gain = (hit - hit_anyway) * loss
    if me.sheet.ripostes:
        for ability in abilities.ready(fight, me, foe, PARRY_WON, False, 0, me.mp)[:1]:
            gain += (1.0 - hit_anyway) * hit_chance(Blow(me, foe, me.grip, "", ability), DEFEND) * share(me.grip, foe)
    return gain * (foe.swings + 1) - price * kept
