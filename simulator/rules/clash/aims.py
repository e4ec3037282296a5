"""What a fighter can aim for in a Clash, each with its range, its Test and its effect."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice, parse
from simulator.fight.actions import MAIN, OFF
from simulator.fight.checks import Means, summed
from simulator.fight.reach import MISSILE, SHORT, mode_for
from simulator.rules.clash.sheet import ARM_M, MOST_GIFTS, PHYSICAL, Gift, Settings, Sheet, Weapon
from simulator.rules.clash.terms import AGAINST_REFLEX, DAMAGE, MAGIC, MANEUVER, POSITION, AimKind, Maneuver

# An aim's key is how an action's `option` and a defender's answer name it. A Maneuver has its own.
FIST: Final = "fist"
THROW_MAIN: Final = "throw_main"
THROW_OFF: Final = "throw_off"
FOR_POSITION: Final = "position"
GIFT_KEYS: Final = [f"gift{number + 1}" for number in range(MOST_GIFTS)]
FIXED_KEYS: Final = [MAIN, OFF, FIST, THROW_MAIN, THROW_OFF, FOR_POSITION, *GIFT_KEYS]
"""The keys of all aims but Maneuvers."""
_HANDS: Final = {MAIN: MAIN, THROW_MAIN: MAIN, OFF: OFF, THROW_OFF: OFF}


class Aim:
    """One aim of one kit."""

    def __init__(
        self, key: str, kind: AimKind, name: str, reach: float, mode: int, prowess: str, skilled: bool
    ) -> None:
        self.key = key
        self.kind = kind
        self.name = name
        """The weapon, Maneuver or Gift."""
        self.reach = reach
        self.mode = mode
        self.prowess = prowess
        self.skilled = skilled
        self.number = 0
        """With `bit`: its place among the scene's aims, for caches and for `AimSet`."""
        self.bit = 0
        self.threat = AGAINST_REFLEX
        self.dice: Dice | None = None
        self.damage_type = PHYSICAL
        self.maneuvers: list[Maneuver] = []
        self.gift: Gift | None = None
        self.ward = 0
        self.more_targets = 0
        self.area = 0.0
        self.means = Means(reach, mode)
        self.hostile = True
        """It can be used to attack, as a Gift that only wards cannot."""
        self.hand = _HANDS.get(key, "")
        """The hand whose weapon it uses, if it is for Damage with one."""
        self.is_melee = mode != MISSILE
        self.is_shot = mode == MISSILE and (kind is DAMAGE or kind is POSITION)
        """It can be obstructed."""
        self.is_thrown = key in (THROW_MAIN, THROW_OFF)
        self.charges = self.is_melee or self.is_thrown
        self.grapples = False
        self.is_cramped = False
        """Close quarters keep its dice from being rolled."""

    def added_damage(self) -> Dice | None:
        """What its Maneuvers add to its damage."""
        added: Dice | None = None
        for maneuver in self.maneuvers:
            added = summed(added, maneuver.then.added)
        return added

    def held(self) -> str:
        """The weapon of a Damage aim, told apart from a like one in the other hand."""
        return f"{self.name} (off hand)" if self.hand == OFF else self.name

    def label(self) -> str:
        """Such as "Damage with sword"."""
        if self.kind is DAMAGE:
            return f"Damage with {'thrown ' if self.is_thrown else ''}{self.held()}"
        return self.kind.name if self.kind is POSITION else f"{self.kind.name}: {self.name}"


class AimSet:
    """Some of a fighter's aims. Get one from `set_of`."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.any = bits != 0

    def has(self, aim: Aim) -> bool:
        """Whether an aim is among them."""
        return self.bits & aim.bit != 0

    def meets(self, other: AimSet) -> bool:
        """Whether the two sets share an aim."""
        return self.bits & other.bits != 0

    def among(self, other: AimSet) -> AimSet:
        """Those that are in the other set too."""
        return AimSet(self.bits & other.bits)

    def plus(self, other: AimSet) -> AimSet:
        """These and the others."""
        return AimSet(self.bits | other.bits)

    def without(self, other: AimSet) -> AimSet:
        """Those that are not in the other set."""
        return AimSet(self.bits & ~other.bits)


NO_AIMS: Final = AimSet(0)


def set_of(aims: list[Aim]) -> AimSet:
    """The set of these aims."""
    return AimSet(sum([aim.bit for aim in aims]))


def keys_in(settings: Settings) -> list[str]:
    """The key of every aim that a fighter in this scene could have, by `Aim.number`."""
    return [*FIXED_KEYS, *settings.maneuvers]


def aims_of(sheet: Sheet, main: Weapon | None, off: Weapon | None, settings: Settings, is_close: bool) -> list[Aim]:
    """Every aim of a fighter who holds these weapons, in or out of close quarters. The main hand's comes first."""
    found = [_damage(key, weapon, sheet, settings, is_close) for key, weapon in _prepared(sheet, main, off)]
    main_hand = found[0]
    found.append(_position(main_hand))
    found += [_maneuver(each, sheet, melee_reach(main, off), main_hand) for each in settings.maneuvers.values()]
    found += [_magic(GIFT_KEYS[place], gift, sheet) for place, gift in enumerate(sheet.gifts)]
    keys = keys_in(settings)
    for aim in found:
        aim.number = keys.index(aim.key)
        aim.bit = 1 << aim.number
    return found


def melee_reach(main: Weapon | None, off: Weapon | None) -> float:
    """How far a fighter with these weapons reaches in melee."""
    return max([ARM_M, *[weapon.reach for weapon in (main, off) if weapon is not None and not weapon.missile]])


def _prepared(sheet: Sheet, main: Weapon | None, off: Weapon | None) -> list[tuple[str, Weapon]]:
    """Prepared means in a hand. An empty main hand can always strike, as can one whose weapon is no use up close."""
    found = [(MAIN, main or sheet.hands)]
    if off is not None:
        found.append((OFF, off))
    if main is not None and (main.missile or main.reach < ARM_M):
        found.append((FIST, sheet.hands))
    for key, weapon in ((THROW_MAIN, main), (THROW_OFF, off)):
        if weapon is not None and weapon.throw:
            found.append((key, weapon))
    return found


def _damage(key: str, weapon: Weapon, sheet: Sheet, settings: Settings, is_close: bool) -> Aim:
    if key in (THROW_MAIN, THROW_OFF):
        reach, mode = weapon.throw, MISSILE
    else:
        reach, mode = weapon.reach, MISSILE if weapon.missile else mode_for(weapon.reach)
    aim = Aim(key, DAMAGE, weapon.name, reach, mode, weapon.prowess, weapon.skilled)
    aim.is_cramped = is_close and not weapon.intimate
    dice = _in_close_quarters(weapon.dice) if aim.is_cramped else weapon.dice
    bonus = sheet.prowess[weapon.prowess] if settings.prowess_adds_damage else 0
    aim.dice = dice.plus(parse(str(bonus))) if bonus else dice
    aim.damage_type, aim.more_targets, aim.area = weapon.damage_type, weapon.more_targets, weapon.area
    aim.means = Means(reach, mode, weapon.traits)
    return aim


def _in_close_quarters(dice: Dice) -> Dice:
    """In close quarters, a weapon that is not Intimate deals 1 plus its bonuses."""
    return parse(f"1{dice.flat_part():+d}" if dice.first_sides and dice.flat_part() else "1")


def _position(main_hand: Aim) -> Aim:
    """An attack for Position uses the range and the Test of the main hand."""
    return Aim(
        FOR_POSITION, POSITION, main_hand.name, main_hand.reach, main_hand.mode, main_hand.prowess, main_hand.skilled
    )


def _maneuver(maneuver: Maneuver, sheet: Sheet, arm: float, main_hand: Aim) -> Aim:
    """A Maneuver reaches as far as the fighter does in melee, but one that grapples needs an adjacent foe."""
    reach, mode = arm, mode_for(arm)
    if maneuver.then.grapple:
        reach, mode = ARM_M, SHORT
    elif maneuver.at_range and main_hand.reach > arm:
        reach, mode = main_hand.reach, main_hand.mode
    aim = Aim(maneuver.key, MANEUVER, maneuver.name, reach, mode, maneuver.prowess, "maneuvers" in sheet.skills)
    aim.threat, aim.maneuvers, aim.grapples = maneuver.threat, [maneuver], maneuver.then.grapple
    return aim


def _magic(key: str, gift: Gift, sheet: Sheet) -> Aim:
    """Magic always Tests Attunement."""
    aim = Aim(key, MAGIC, gift.name, gift.range, MISSILE, "attunement", "magic" in sheet.skills)
    aim.threat, aim.dice, aim.damage_type, aim.maneuvers = gift.threat, gift.dice, gift.damage_type, gift.maneuvers
    aim.gift, aim.ward, aim.hostile = gift, gift.ward, gift.hostile
    aim.more_targets, aim.area = gift.more_targets, gift.area
    return aim
