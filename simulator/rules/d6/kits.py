"""The checks that follow from a fighter's sheet, hands, wounds and conditions. Each is made once for a scene."""

from __future__ import annotations

from simulator.cache import Budget, Cache
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, MELEE_ROLL, Check, Means, Modifier, Modifiers
from simulator.fight.conditions import Conditions
from simulator.fight.reach import MISSILE
from simulator.rules.d6.checks import D6Check
from simulator.rules.d6.sheet import CLASS_ATTRIBUTES, Ability, Settings, Sheet, Weapon
from simulator.rules.d6.terms import ACTION_ROLL, DEFENSE_CHECK, Shot, Tactic


class Wield:
    """One weapon in one fighter's hand. The weapon's class picks the attribute and the skill."""

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        self.weapon = weapon
        self.modifiers = sheet.modifiers(CLASS_ATTRIBUTES[weapon.kind], weapon.kind)
        self.bonus = Check(self.modifiers).bonus
        self.skilled = weapon.kind in sheet.skills
        self.tactic: Tactic | None = weapon.tactic if self.skilled else None
        self.reach = weapon.reach
        self.mode = weapon.mode
        self.means = Means(self.reach, self.mode, (weapon.kind,))
        self.kinds_of_roll = [ATTACK_ROLL] if self.mode == MISSILE else [ATTACK_ROLL, MELEE_ROLL]


def for_wounds(wounds: int) -> Modifiers:
    """Each wound is −1 on actions."""
    return (Modifier("wounds", bonus=-wounds),) if wounds else ()


def defense_of(sheet: Sheet, main: Weapon, off: Weapon) -> Modifiers:
    """Defense is Deft plus a shield, unless the sheet gives it."""
    if sheet.given_defense is not None:
        return (Modifier("sheet", bonus=sheet.given_defense),)
    shield = max(main.defense, off.defense)
    return sheet.modifiers("deft") + ((Modifier("shield", bonus=shield),) if shield else ())


class Kit:
    """A sheet with what it holds, its wounds and its conditions. An empty hand wields bare hands."""

    def __init__(
        self, sheet: Sheet, main: Wield, off: Wield, wounds: int, conditions: Conditions, armory: Armory
    ) -> None:
        self.sheet = sheet
        self.main = main
        self.off = off
        self._rolls = armory.settings.rolls
        self._conditions = conditions
        self._hindrance = for_wounds(wounds) + conditions.modifiers(ACTION_ROLL)
        self._attacks: Cache[tuple[Wield, Conditions, Shot, Ability | None], D6Check] = Cache(armory.budget)
        self._plain_attack = self._with_weapon(main)
        defense = defense_of(sheet, main.weapon, off.weapon)
        self.defense = D6Check(self._rolls, defense + self._from_conditions([DEFENSE_CHECK, DEFENSE_ROLL]))
        self.defense_with_mp = self.defense.plus((Modifier(f"{sheet.defense_mp} MP", advantage=1),))
        self.parry = self._plain_attack.plus(conditions.modifiers(DEFENSE_ROLL))
        self.bare_mighty = D6Check(self._rolls, sheet.modifiers("mighty"))
        """The check that resists a tactic or keeps up a snare, on which wounds do not count."""

    def melee(self) -> Wield:
        """What it strikes with in melee: the main hand, unless that holds a missile weapon."""
        return self.off if self.main.mode == MISSILE else self.main

    def action(self, attribute: str, skill: str = "") -> D6Check:
        """The check for an action other than an attack."""
        return D6Check(self._rolls, self.sheet.modifiers(attribute, skill) + self._hindrance)

    def attack(self, wield: Wield, target: Conditions, shot: Shot, ability: Ability | None) -> D6Check:
        """The check of an attack on a fighter in the conditions `target`. `ability` is one that grants it."""
        if wield is self.main and ability is None and not (shot.is_called or target.any):
            return self._plain_attack
        key = (wield, target, shot, ability)
        return self._attacks.get(key) or self._attacks.put(key, self._attack(wield, target, shot, ability))

    def _attack(self, wield: Wield, target: Conditions, shot: Shot, ability: Ability | None) -> D6Check:
        granted = () if ability is None else ability.modifiers
        openings = [modifier for roll in wield.kinds_of_roll for modifier in target.for_attackers(roll)]
        openings.sort(key=lambda modifier: modifier.advantage)
        return self._with_weapon(wield).plus(shot.modifiers + granted + tuple(openings))

    def _with_weapon(self, wield: Wield) -> D6Check:
        return D6Check(self._rolls, wield.modifiers + self._hindrance + self._from_conditions(wield.kinds_of_roll))

    def _from_conditions(self, kinds_of_roll: list[str]) -> Modifiers:
        """Bonuses are listed before advantages."""
        found = [modifier for roll in kinds_of_roll for modifier in self._conditions.modifiers(roll)]
        return tuple(sorted(found, key=lambda modifier: modifier.advantage != 0))


class Armory:
    """A scene's weapons, and the wields and kits made of them so far."""

    def __init__(self, settings: Settings, bare_hands: Weapon, budget: Budget) -> None:
        self.settings = settings
        self.bare_hands = bare_hands
        self.budget = budget
        self.items: list[Weapon] = []
        """By item id."""
        self.triggers: set[str] = set()
        """Those that some fighter in the scene reacts to."""
        self._wields: Cache[tuple[Sheet, int], Wield] = Cache(budget)
        self._kits: Cache[tuple[Sheet, int, int, int, Conditions], Kit] = Cache(budget)

    def wield(self, sheet: Sheet, item: int) -> Wield:
        """How a fighter wields an item or, for -1, its bare hands."""
        key, weapon = (sheet, item), self.items[item] if item >= 0 else self.bare_hands
        return self._wields.get(key) or self._wields.put(key, Wield(sheet, weapon))

    def kit(self, sheet: Sheet, main: int, off: int, wounds: int, conditions: Conditions) -> Kit:
        """The kit of a fighter with these items in hand."""
        key = (sheet, main, off, wounds, conditions)
        found = self._kits.get(key)
        if found is None:
            found = Kit(sheet, self.wield(sheet, main), self.wield(sheet, off), wounds, conditions, self)
            self._kits.put(key, found)
        return found
