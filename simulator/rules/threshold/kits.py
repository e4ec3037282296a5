"""Every check of a fighter as it stands: its sheet, with what it holds and the conditions that it is in."""

from __future__ import annotations

from typing import Any

from simulator.cache import Budget, Cache
from simulator.fight.actions import MAIN, OFF
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, MELEE_ROLL, Means, Modifier
from simulator.fight.conditions import Condition, Conditions
from simulator.fight.reach import MISSILE, SHORT, mode_for
from simulator.rules.threshold.checks import ROLLS, SkillCheck
from simulator.rules.threshold.conditions import CLOSE_WEAPONS_ONLY
from simulator.rules.threshold.sheet import BARE_HANDS, Settings, Sheet, Weapon
from simulator.rules.threshold.terms import AGL_ROLL, BARE, STR_ROLL, THROW


class Hands:
    """What a fighter holds, and how."""

    def __init__(
        self, main: Weapon | None, off: Weapon | None, both: bool, main_damaged: bool, off_damaged: bool
    ) -> None:
        self.main = main
        self.off = off
        self.both = both
        """Both are on a one-handed weapon."""
        self.main_damaged = main_damaged
        self.off_damaged = off_damaged


class Wield:
    """One way of attacking: a weapon in one hand of one kit."""

    def __init__(self, kit: Kit, weapon: Weapon, hand: str, damaged: bool) -> None:
        sheet, conditions, armory = kit.sheet, kit.conditions, kit.armory
        self.weapon = weapon
        self.hand = hand
        self.is_thrown = hand == THROW
        self.missile = weapon.bow or self.is_thrown
        self.reach = weapon.range if self.missile else weapon.reach
        self.mode = MISSILE if self.missile else armory.melee_mode(weapon)
        self.means = Means(self.reach, self.mode, weapon.traits)
        self.stunt_means = Means(self.reach, self.mode, weapon.traits, is_stunt=True)
        self.dice = sheet.with_talent(weapon.dice, weapon.attribute)
        self.doubled = sheet.with_talent(weapon.dice.doubled(), weapon.attribute)
        self.damaged = damaged
        self.durability = weapon.durability // 2 if damaged else weapon.durability
        self.allowed = weapon.close or not conditions.has_trait(CLOSE_WEAPONS_ONLY)
        self.parries = not (self.missile or weapon.natural)
        needed = weapon.needs(kit.hands.both, hand == OFF)
        self.too_heavy = sheet.strength < needed

        handling = SkillCheck(armory.rolls, sheet.skill(weapon.skill), conditions.modifiers(weapon.attribute))
        if self.too_heavy:
            handling = handling.plus((Modifier(f"STR {sheet.strength} is under {needed}", -1),))
        if damaged:
            handling = handling.plus((Modifier(f"damaged {weapon.name}", -1),))
        self.guard = handling.plus(conditions.modifiers(DEFENSE_ROLL))
        """For a Parry, and for holding on against a disarm."""
        attack = handling.plus((Modifier("off hand", -1),)) if hand == OFF else handling
        attack = attack.plus(conditions.modifiers(ATTACK_ROLL))
        self.attack = attack if self.missile else attack.plus(conditions.modifiers(MELEE_ROLL))
        self.matchups: Cache[Kit, Any] = Cache(armory.budget)
        """For `blows.matchup`, by target."""

    def attack_on(self, target: Kit) -> SkillCheck:
        """Its attack, with what the target's conditions give to attackers."""
        attack = self.attack.plus(target.conditions.for_attackers(ATTACK_ROLL))
        return attack if self.missile else attack.plus(target.conditions.for_attackers(MELEE_ROLL))

    def is_hampered_by(self, condition: Condition) -> bool:
        """Whether a condition of its wielder's gives its attacks Disfavor."""
        return any(modifier.source == condition.name for modifier in self.attack.hindering())


class Kit:
    """One sheet with one pair of hands and one set of conditions. Equal fighters share one, so caches can go by it."""

    def __init__(self, armory: Armory, sheet: Sheet, hands: Hands, conditions: Conditions) -> None:
        rolls = armory.rolls
        self.armory = armory
        self.sheet = sheet
        self.hands = hands
        self.conditions = conditions
        self.rating = 0 if armory.settings.armor_reduces else sheet.armor
        """What an attack die must be higher than."""
        self.reduction = sheet.armor - self.rating
        """What comes off the damage."""
        nimble = conditions.modifiers(AGL_ROLL)
        self.evade = SkillCheck(rolls, sheet.skill("evade"), nimble + conditions.modifiers(DEFENSE_ROLL))
        self.agility = SkillCheck(rolls, sheet.attributes["agl"], nimble)
        self.brawl = SkillCheck(rolls, sheet.skill("brawling"), conditions.modifiers(STR_ROLL))
        self.constitution = SkillCheck(rolls, sheet.con)
        self.crafts = SkillCheck(rolls, sheet.skill("crafts"))
        main, off = hands.main, hands.off
        self.bare = Wield(self, BARE_HANDS, BARE, False)
        self.main = self.bare if main is None else Wield(self, main, MAIN, hands.main_damaged)
        self.off = None if off is None else Wield(self, off, OFF, hands.off_damaged)
        self.throw = Wield(self, main, THROW, hands.main_damaged) if main is not None and main.thrown else None
        self.profile: Any = None
        """For the advice."""

    def wield(self, hand: str) -> Wield | None:
        """How it attacks with a hand; None if it cannot, or if there is no such hand."""
        if hand == MAIN:
            return self.main
        return self.off if hand == OFF else self.bare if hand == BARE else self.throw if hand == THROW else None

    def held(self, hand: str) -> Wield:
        """The `wield` of a hand that is known to have one."""
        wield = self.wield(hand)
        assert wield is not None
        return wield

    def melee(self) -> Wield:
        """What it strikes with in melee: the main hand, or else the off hand, or else a bare one."""
        for wield in (self.main, self.off):
            if wield is not None and wield.allowed and not wield.missile:
                return wield
        return self.bare

    def under(self, conditions: Conditions) -> Kit:
        """The same kit in other conditions."""
        return self.armory.kit(self.sheet, self.hands, conditions)


class Armory:
    """The weapons of a scene, by item id, and the kits that are made of them."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings = settings
        self.budget = budget
        self.rolls = ROLLS[settings.higher_wins]
        self.items: list[Weapon] = []
        self._weapons: dict[str, Weapon] = {}
        self._sheets: dict[str, Sheet] = {}
        self._hands: Cache[object, Hands] = Cache(budget)
        self._kits: Cache[object, Kit] = Cache(budget)

    def add(self, data: dict[str, Any]) -> None:
        """Add the next item. Equal weapons are one object."""
        self.items.append(self._weapons.setdefault(repr({**data, "damaged": False}), Weapon(data)))

    def sheet(self, data: dict[str, Any]) -> Sheet:
        """The sheet with these figures. Equal sheets are one object."""
        return self._sheets.setdefault(repr((data["attributes"], data["skills"], data["armor"])), Sheet(data))

    def melee_mode(self, weapon: Weapon) -> int:
        """A reach over 2 m passes allies and low barriers, unless the setting says that it does not."""
        return mode_for(weapon.reach) if self.settings.reach_past else SHORT

    def hands(self, main: int, off: int, both: bool, damaged: tuple[int, ...]) -> Hands:
        """Hands that hold these items, given the fight's damaged ones."""
        first, second = self.items[main] if main >= 0 else None, self.items[off] if off >= 0 else None
        return self.hands_with(first, second, both, main in damaged, off in damaged)

    def hands_with(
        self, main: Weapon | None, off: Weapon | None, both: bool, main_damaged: bool, off_damaged: bool
    ) -> Hands:
        """Hands that hold these weapons."""
        key = (main, off, both, main_damaged, off_damaged)
        return self._hands.get(key) or self._hands.put(key, Hands(main, off, both, main_damaged, off_damaged))

    def kit(self, sheet: Sheet, hands: Hands, conditions: Conditions) -> Kit:
        """The kit with these parts."""
        key = (sheet, hands, conditions)
        return self._kits.get(key) or self._kits.put(key, Kit(self, sheet, hands, conditions), 10)
