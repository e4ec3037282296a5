"""What a fighter can aim for in a Clash, each with its range, its Test and its effect."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice, parse
from simulator.fight.reach import MISSILE, SHORT, mode_for
from simulator.rules.clash.gear import ARM_M, PHYSICAL, Gift, Profile, Settings, Weapon

# The four kinds of aim.
DAMAGE: Final = 0
POSITION: Final = 1
MANEUVER: Final = 2
MAGIC: Final = 3

# The Defense that a threat calls for. The first three also name what a defender Tests with, as do the last two.
REFLEX: Final = 0
VIGOR: Final = 1
WILL: Final = 2
EITHER: Final = 3
SHIELD: Final = 4
CHANNEL: Final = 5
UNSEEN: Final = -1
"""In place of a Defense while aims are chosen, as naming it would give the attacker's away."""
DEFENSE_NAMES: Final = ("Reflex", "Vigor", "Will", "Reflex or Vigor", "Reflex behind a shield", "Attunement")

# An aim's code is its answer to a question, and its bit in a mask of aims.
MAIN: Final = 0
OFF: Final = 1
FIST: Final = 2
THROW_MAIN: Final = 3
THROW_OFF: Final = 4
MOVE_AWAY: Final = 5
DISARM: Final = 6
SHOVE: Final = 7
FLOOR: Final = 8
DAZE: Final = 9
BLIND: Final = 10
GRAPPLE: Final = 11
GAP: Final = 12
FIRST_GIFT: Final = 13
MOST_GIFTS: Final = 8
THROWS: Final = 1 << THROW_MAIN | 1 << THROW_OFF
EVERY_MANEUVER: Final = (1 << FIRST_GIFT) - (1 << DISARM)
HANDS: Final = 1 << MAIN | 1 << OFF

MANEUVERS: Final = {
    "disarm": "Disarm",
    "shove": "Shove back",
    "floor": "Shove to the floor",
    "daze": "Daze",
    "blind": "Blind",
    "grapple": "Grapple",
    "gap": "Find the Gap",
}
KEYS: Final[list[str]] = [
    *["main", "off", "fist", "throw_main", "throw_off", "position"],
    *MANEUVERS,
    *[f"gift{number + 1}" for number in range(MOST_GIFTS)],
]
"""By code: how an action's `option` names each aim."""


class Aim:
    """One aim of one stance."""

    def __init__(self, code: int, kind: int, name: str, reach: float, mode: int, prowess: str, skilled: bool) -> None:
        self.code = code
        self.key = KEYS[code]
        self.bit = 1 << code
        self.kind = kind
        self.name = name
        """The weapon, Maneuver or Gift."""
        self.reach = reach
        self.mode = mode
        self.prowess = prowess
        self.skilled = skilled
        self.threat = REFLEX
        self.dice: Dice | None = None
        self.damage_type = PHYSICAL
        self.maneuvers: tuple[str, ...] = ()
        self.gift: Gift | None = None
        self.ward = 0
        self.hostile = True
        self.shot = mode == MISSILE and kind != MAGIC
        """It can be obstructed."""
        self.thrown = code in (THROW_MAIN, THROW_OFF)
        self.charges = mode != MISSILE or self.thrown
        self.cramped = False
        """Close quarters keep its dice from being rolled."""

    def held(self) -> str:
        """The weapon of a Damage aim, told apart from a like one in the other hand."""
        return f"{self.name} (off hand)" if self.code in (OFF, THROW_OFF) else self.name

    def label(self) -> str:
        """Such as "Damage with sword"."""
        if self.kind == DAMAGE:
            return f"Damage with {'thrown ' if self.thrown else ''}{self.held()}"
        if self.kind == POSITION:
            return "Position"
        return f"{'Maneuver' if self.kind == MANEUVER else 'Magic'}: {self.name}"


def _blow(code: int, weapon: Weapon, profile: Profile, settings: Settings, close: bool) -> Aim:
    if code in (THROW_MAIN, THROW_OFF):
        reach, mode = weapon.throw, MISSILE
    else:
        reach, mode = weapon.reach, MISSILE if weapon.missile else mode_for(weapon.reach)
    aim = Aim(code, DAMAGE, weapon.name, reach, mode, weapon.prowess, weapon.skilled)
    dice = weapon.dice
    if close and not weapon.intimate:
        aim.cramped = True
        dice = parse(f"1{dice.flat_part():+d}" if dice.first_sides and dice.flat_part() else "1")
    bonus = profile.prowess[weapon.prowess] if settings.prowess_adds_damage else 0
    aim.dice = dice.plus(parse(str(bonus))) if bonus else dice
    aim.damage_type = weapon.damage_type
    return aim


def _magic(code: int, gift: Gift, profile: Profile) -> Aim:
    aim = Aim(code, MAGIC, gift.name, gift.range, MISSILE, "attunement", "magic" in profile.skills)
    aim.threat = REFLEX if gift.defense == "reflex" else VIGOR if gift.defense == "vigor" else WILL
    aim.dice, aim.damage_type, aim.maneuvers = gift.dice, gift.damage_type, gift.maneuvers
    aim.gift, aim.ward, aim.hostile = gift, gift.ward, gift.hostile
    return aim


def melee_reach(main: Weapon | None, off: Weapon | None) -> float:
    """How far a fighter with these weapons reaches in melee."""
    return max([ARM_M, *[weapon.reach for weapon in (main, off) if weapon is not None and not weapon.missile]])


def aims_of(profile: Profile, main: Weapon | None, off: Weapon | None, settings: Settings, close: bool) -> list[Aim]:
    """Every aim of a fighter who holds these weapons, in or out of close quarters."""
    first = _blow(MAIN, main or profile.hands, profile, settings, close)
    found = [first]
    if off is not None:
        found.append(_blow(OFF, off, profile, settings, close))
    if main is not None and (main.missile or main.reach < ARM_M):
        found.append(_blow(FIST, profile.hands, profile, settings, close))
    for code, weapon in ((THROW_MAIN, main), (THROW_OFF, off)):
        if weapon is not None and weapon.throw:
            found.append(_blow(code, weapon, profile, settings, close))
    found.append(Aim(MOVE_AWAY, POSITION, first.name, first.reach, first.mode, first.prowess, first.skilled))
    skilled = "maneuvers" in profile.skills
    arm = melee_reach(main, off)
    for key, name in MANEUVERS.items():
        code = KEYS.index(key)
        if code == GAP:
            far = first.reach > arm
            reach, mode = (first.reach, first.mode) if far else (arm, mode_for(arm))
            aim = Aim(code, MANEUVER, name, reach, mode, "awareness", skilled)
            aim.threat, aim.shot = WILL, False
        else:
            reach, mode = (ARM_M, SHORT) if code == GRAPPLE else (arm, mode_for(arm))
            aim = Aim(code, MANEUVER, name, reach, mode, "strength", skilled)
            aim.threat = EITHER
        aim.maneuvers = (key,)
        found.append(aim)
    return found + [_magic(FIRST_GIFT + place, gift, profile) for place, gift in enumerate(profile.gifts)]
