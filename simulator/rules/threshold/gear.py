"""Weapons, and what a fighter can do with them as it stands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from simulator.dice import Dice, parse
from simulator.fight.reach import MISSILE, SHORT, mode_for
from simulator.rules.threshold.rolls import Rolls, Test
from simulator.rules.threshold.terms import BARE, DAMAGED, DAZED, EXHAUSTED, MAIN, OFF, PRONE, STUNT_TIERS, THROW

if TYPE_CHECKING:
    from simulator.rules.threshold.strokes import Stroke
    from simulator.rules.threshold.weighing import Offense

READY_ITEMS: Final = 3
UNLISTED_SKILL: Final = 5
UNBREAKABLE: Final = 1 << 30
_MOST_REMEMBERED: Final = 50_000

# A fighter's state, as far as it changes its rolls.
IS_PRONE: Final = 1
IS_DAZED: Final = 2
IS_EXHAUSTED: Final = 4
IS_HELD: Final = 8
IS_HOLDING: Final = 16
BOTH_HANDS_ON: Final = 32
MAIN_DAMAGED: Final = 64
OFF_DAMAGED: Final = 128
STATE_BITS: Final = {PRONE: IS_PRONE, DAZED: IS_DAZED, EXHAUSTED: IS_EXHAUSTED}


class Weapon:
    """A weapon or shield as a sheet gives it."""

    def __init__(self, data: dict[str, Any]) -> None:
        traits = data["traits"]
        self.id = 0
        """The same for equal weapons in a scene."""
        self.name: str = data["name"]
        self.skill: str = data["skill"]
        self.dice = parse(str(data["damage"]))
        self.attribute: str = data["attribute"]
        self.reach: float = data["reach_m"]
        self.range: float = data["range_m"]
        self.hands: int = data["hands"]
        self.str_required: int = data["str_required"]
        self.durability: int = UNBREAKABLE if data["durability"] is None else data["durability"]
        self.piercing = "piercing" in traits
        self.shield = "shield" in traits
        self.natural = "natural" in traits
        self.thrown = "thrown" in traits and self.range > 0
        self.bow = self.range > 0 and not self.thrown
        self.grappling = self.skill == "brawling" or "subtle" in traits or "special" in traits
        """A grappler may attack with it."""

    def needs(self, both_hands: bool, off_hand: bool) -> int:
        """The STR that it needs in this grip."""
        if off_hand:
            return self.str_required + (0 if self.shield else 3)
        return self.str_required - (3 if both_hands and self.hands == 1 else 0)


def bare_hands() -> Weapon:
    """The unarmed attack."""
    numbers = {"reach_m": 2.0, "range_m": 0.0, "hands": 1, "str_required": 0, "durability": None}
    words = {"name": "bare hands", "skill": "brawling", "damage": "d6", "attribute": "str"}
    return Weapon({**numbers, **words, "traits": ["natural"]})


class Body:
    """The figures on a sheet that are not gear."""

    def __init__(self, id: int, sheet: dict[str, Any]) -> None:
        self.id = id
        self.attributes: dict[str, int] = sheet["attributes"]
        self.skills: dict[str, int] = sheet["skills"]
        self.strength = self.attributes["str"]
        self.con = self.attributes["con"]
        self.armor: int = sheet["armor"]

    def skill(self, name: str) -> int:
        """A skill's value."""
        return self.skills.get(name, UNLISTED_SKILL)

    def with_talent(self, dice: Dice, attribute: str) -> Dice:
        """Damage dice with the attribute's Talent Die."""
        score = self.attributes[attribute]
        return dice if score <= 12 else dice.plus(parse("d4" if score <= 16 else "d6"))


class Wield:
    """One way of attacking, with everything that follows from grip, wear and conditions worked out."""

    def __init__(self, rolls: Rolls, body: Body, weapon: Weapon, hand: int, state: int, reach_past: bool) -> None:
        self.weapon = weapon
        self.hand = hand
        self.missile = weapon.bow or hand == THROW
        self.reach = weapon.range if self.missile else weapon.reach
        self.mode = MISSILE if self.missile else mode_for(weapon.reach) if reach_past else SHORT
        self.dice = body.with_talent(weapon.dice, weapon.attribute)
        self.doubled = body.with_talent(weapon.dice.doubled(), weapon.attribute)
        self.damaged = hand != BARE and bool(state & (OFF_DAMAGED if hand == OFF else MAIN_DAMAGED))
        self.durability = weapon.durability // 2 if self.damaged else weapon.durability
        self.allowed = weapon.grappling or not state & IS_HOLDING
        self.parries = not (self.missile or weapon.natural)
        self.counters = self.parries and self.allowed and not weapon.shield

        needed = weapon.needs(bool(state & BOTH_HANDS_ON), hand == OFF)
        self.too_heavy = body.strength < needed
        self.guard_disfavor = _by_attribute(weapon.attribute, state)
        """The sources of Disfavor on a Parry, by name."""
        if self.too_heavy:
            self.guard_disfavor.append(f"STR {body.strength} is under {needed}")
        if self.damaged:
            self.guard_disfavor.append(f"damaged {weapon.name}")
        self.attack_disfavor = list(self.guard_disfavor)
        for applies, source in ((hand == OFF, "off hand"), (state & IS_PRONE, PRONE), (state & IS_HELD, "grappled")):
            if applies:
                self.attack_disfavor.append(source)
        skill = body.skill(weapon.skill)
        self.guard = rolls.test(skill, -len(self.guard_disfavor))
        self.attack = rolls.test(skill, -len(self.attack_disfavor))
        self.attack_prone = self.attack if self.missile else rolls.test(skill, 1 - len(self.attack_disfavor))
        """The attack on a prone target."""
        self.strokes: dict[str, dict[Kit, Stroke]] = {stunt: {} for stunt in ("", *STUNT_TIERS)}
        """A cache for `blows.aimed`, by stunt and target."""


def _by_attribute(attribute: str, state: int) -> list[str]:
    if attribute == "agl":
        return [DAZED] if state & IS_DAZED else []
    return [EXHAUSTED] if state & IS_EXHAUSTED else []


class Kit:
    """Every roll of a fighter in one state. Equal states share one kit, so that odds can be cached by it."""

    def __init__(
        self, armory: Armory, id: int, body: Body, main: Weapon | None, off: Weapon | None, state: int
    ) -> None:
        rolls, past = armory.rolls, armory.reach_past
        self.id = id
        self.body = body
        self.state = state
        self.main_weapon = main
        self.off_weapon = off
        self.prone = bool(state & IS_PRONE)
        self.pinned = bool(state & (IS_PRONE | IS_HELD | IS_HOLDING))
        """It cannot move."""
        self.bare = Wield(rolls, body, armory.bare, BARE, state, past)
        self.main = self.bare if main is None else Wield(rolls, body, main, MAIN, state, past)
        self.off = None if off is None else Wield(rolls, body, off, OFF, state, past)
        self.throw = Wield(rolls, body, main, THROW, state, past) if main is not None and main.thrown else None
        self.hands: list[Wield | None] = [self.main, self.off, self.bare, self.throw]
        self.rating = 0 if armory.reduction else body.armor
        """What an attack die must be higher than."""
        self.reduction = body.armor if armory.reduction else 0
        self.agility_disfavor = _by_attribute("agl", state)
        self.evade = rolls.test(body.skill("evade"), -len(self.agility_disfavor))
        self.agility = rolls.test(body.attributes["agl"], -len(self.agility_disfavor))
        self.well_armed = main is not None and self.main.allowed and not (self.main.too_heavy or self.main.damaged)
        self.constitution = rolls.test(body.con, 0)
        self.brawl = self.bare.guard
        self.offenses: dict[Kit, Offense] = {}
        """A cache for `Scales.offense`."""

    def attack_on(self, wield: Wield, target: Kit) -> Test:
        """The roll for attacking `target` with one of its wields."""
        return wield.attack_prone if target.prone else wield.attack


class Armory:
    """The weapons of a scene, by item id, and the kits made of them."""

    def __init__(self, rolls: Rolls, reach_past: bool, reduction: bool) -> None:
        self.rolls = rolls
        self.reach_past = reach_past
        self.reduction = reduction
        self.bare = bare_hands()
        self.items: list[Weapon] = []
        self._weapons: dict[str, Weapon] = {}
        self._bodies: dict[str, Body] = {}
        self._kits: dict[int, Kit] = {}
        self._filled: list[dict[Kit, Any]] = []

    def remember(self, cache: dict[Kit, Any], other: Kit, value: object) -> None:
        """Add to one of the caches that kits keep about each other. All are emptied when they hold too much."""
        if len(self._filled) > _MOST_REMEMBERED:
            while self._filled:
                self._filled.pop().clear()
        self._filled.append(cache)
        cache[other] = value

    def add(self, data: dict[str, Any]) -> int:
        """Add an item, and give its id."""
        key = repr({**data, "damaged": False})
        if key not in self._weapons:
            self._weapons[key] = Weapon(data)
            self._weapons[key].id = len(self._weapons)
        self.items.append(self._weapons[key])
        return len(self.items) - 1

    def body(self, sheet: dict[str, Any]) -> Body:
        """The body that a sheet describes."""
        key = repr((sheet["attributes"], sheet["skills"], sheet["armor"]))
        if key not in self._bodies:
            self._bodies[key] = Body(len(self._bodies), sheet)
        return self._bodies[key]

    def kit(self, body: Body, main: Weapon | None, off: Weapon | None, state: int) -> Kit:
        """The kit for these weapons in this state."""
        key = (body.id * 16384 + (0 if main is None else main.id)) * 16384 + (0 if off is None else off.id)
        key = key * 256 + state
        kit = self._kits.get(key)
        if kit is None:
            kit = self._kits[key] = Kit(self, len(self._kits), body, main, off, state)
        return kit

    def holding(self, body: Body, main: int, off: int, state: int, wear: tuple[int, ...]) -> Kit:
        """The kit for these items, whose wear is added to `state`."""
        if main >= 0 and wear[main] == DAMAGED:
            state |= MAIN_DAMAGED
        if off >= 0 and wear[off] == DAMAGED:
            state |= OFF_DAMAGED
        return self.kit(body, self.items[main] if main >= 0 else None, self.items[off] if off >= 0 else None, state)

    def restated(self, kit: Kit, state: int) -> Kit:
        """The same weapons in another state."""
        return self.kit(kit.body, kit.main_weapon, kit.off_weapon, state)
