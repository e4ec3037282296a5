"""A kit is all that a Clash reads of a fighter: its sheet, hands, conditions and ward. Like fighters share one."""

from __future__ import annotations

from typing import Any, Final

from simulator.board import EPSILON
from simulator.cache import Cache
from simulator.fight.actions import MAIN, OFF
from simulator.fight.checks import Check
from simulator.fight.conditions import Conditions
from simulator.fight.reach import mode_for
from simulator.fight.scene_data import SceneData
from simulator.rules.clash import aims
from simulator.rules.clash.aims import Aim, AimSet, set_of
from simulator.rules.clash.conditions import CLOSE_QUARTERS, GRAPPLED, GRAPPLING, NO_RESISTANCE
from simulator.rules.clash.sheet import Settings, Sheet, Weapon
from simulator.rules.clash.terms import MAGIC

_KIT_SIZE: Final = 10
"""What a kit, with its aims, takes of the budget for caches."""


class Band:
    """The aims of a kit that share one reach and one way of striking."""

    def __init__(self, reach: float, mode: int, members: AimSet) -> None:
        self.reach = reach
        self.mode = mode
        self.aims = members


class Kit:
    """One sheet with one pair of hands, one set of conditions and one ward."""

    def __init__(
        self, armory: Armory, sheet: Sheet, main: Weapon | None, off: Weapon | None, conditions: Conditions, ward: int
    ) -> None:
        self.armory = armory
        self.settings = armory.settings
        self.serial = armory.next_serial()
        self.sheet = sheet
        self.conditions = conditions
        self.ward = ward
        self.profile: Any = None
        """For the advice."""
        self.pace = conditions.speed(sheet.pace)
        self.in_grapple = conditions.has(GRAPPLED) or conditions.has(GRAPPLING)
        self.is_exposed = conditions.has_trait(NO_RESISTANCE)

        self.held_main = main
        self.held_off = off
        self.main = main if main is not None and not main.shield else None
        """With `off`: the weapon in that hand. A shield is not one."""
        self.off = off if off is not None and not off.shield else None
        self.shield = max([0, *[item.shield for item in (main, off) if item is not None]])
        self.has_two_weapons = self.main is not None and self.off is not None
        self.arm = aims.melee_reach(self.main, self.off)
        """How far it reaches in melee."""
        self.arm_mode = mode_for(self.arm)
        self.arm_cells = armory.cells_within(self.arm)

        every = aims.aims_of(sheet, self.main, self.off, self.settings, conditions.has_trait(CLOSE_QUARTERS))
        self.aims = {aim.key: aim for aim in every}
        self.first = every[0]
        """Damage with the main hand."""
        self.position = self.aims[aims.FOR_POSITION]
        self.gifts = [aim for aim in every if aim.kind is MAGIC]
        self.wards = [aim for aim in self.gifts if not aim.hostile]
        self.attacks = [aim for aim in every if aim.hostile and not (aim.grapples and self.in_grapple)]
        """The aims that it can use against a foe."""
        self.sweeps = [aim for aim in self.attacks if aim.area or aim.more_targets]
        """Those that can take several targets."""
        order = [MAIN, OFF, aims.FIST] if self.main is not None else [OFF, MAIN]
        self.blows = [self.aims[key] for key in order if key in self.aims]
        """Its aims for Damage that throw nothing, weapons before bare hands."""
        self.with_hands = set_of([aim for aim in self.blows if aim.hand])
        self.charging = set_of([aim for aim in self.attacks if aim.charges])
        self.grappling = set_of([aim for aim in self.attacks if aim.grapples])
        self.lead = _strongest(self.attacks, armory.cell_m) or self.first
        """Its strongest attack."""
        self.bands = _bands(self.attacks)
        self.far = armory.cells_within(self.bands[0].reach)
        """No foe who is more cells away than this is in range."""
        self.near_m = max([aim.reach for aim in self.attacks if not aim.is_thrown])
        self.near = armory.cells_within(self.near_m)
        """The same, throws apart."""

        self.matchups: Cache[int, Any] = Cache(armory.budget)
        """With the next two: for `checks.between_kits`."""
        self.attack_checks: Cache[tuple[int, Conditions, bool], Check] = Cache(armory.budget)
        self.defense_checks: Cache[int, Check] = Cache(armory.budget)
        self.ranges: Cache[int, Any] = Cache(armory.budget)
        """For `ranges.both_ways`."""
        self._under: Cache[Conditions, Kit] = Cache(armory.budget)

    def loose_hand(self) -> str:
        """The hand that a Disarm empties, the main hand first; empty if neither holds a weapon that it can lose."""
        if self.main is not None and not self.main.natural:
            return MAIN
        return OFF if self.off is not None and not self.off.natural else ""

    def resistance(self, damage_type: str) -> int:
        """Its Resistance to the next hit of a type."""
        return 0 if self.is_exposed else self.sheet.resistance.get(damage_type, 0) + self.ward

    def vulnerability(self, damage_type: str) -> int:
        """Its Vulnerability to a type of damage."""
        return self.sheet.vulnerability.get(damage_type, 0)

    def under(self, conditions: Conditions) -> Kit:
        """The same fighter under other conditions."""
        return self._under.get(conditions) or self._under.put(
            conditions, self.armory.kit(self.sheet, self.held_main, self.held_off, conditions, self.ward)
        )


def _strongest(attacks: list[Aim], cell_m: float) -> Aim | None:
    """The one with the highest mean damage, of those that reach the next cell and throw nothing."""
    best: Aim | None = None
    most = 0.0
    for aim in attacks:
        serves = not aim.is_thrown and aim.reach >= cell_m - EPSILON
        if serves and aim.dice is not None and (best is None or aim.dice.mean() > most):
            best, most = aim, aim.dice.mean()
    return best


def _bands(attacks: list[Aim]) -> list[Band]:
    """Aims grouped by their reach, the longest first."""
    grouped: dict[tuple[float, int], list[Aim]] = {}
    for aim in attacks:
        grouped.setdefault((aim.reach, aim.mode), []).append(aim)
    return [Band(reach, mode, set_of(grouped[reach, mode])) for reach, mode in sorted(grouped, reverse=True)]


class Armory:
    """One scene's items, sheets and kits. It makes each distinct one only once."""

    def __init__(self, scene: SceneData, settings: Settings) -> None:
        self.settings = settings
        self.budget = scene.budget
        self.cell_m: float = scene.board.cell_m
        self.largest = scene.largest
        self.aim_count = len(aims.keys_in(settings))
        self.items: list[Weapon] = []
        """By item id, as are `owners`."""
        self.owners: list[int] = []
        self.spans: Cache[int, Any] = Cache(scene.budget)
        """With `distinct_ranges`: for `ranges.both_ways`."""
        self.distinct_ranges: Cache[tuple[int, int, int, int], Any] = Cache(scene.budget)
        self._borrowed: list[Weapon] = []
        self._serial = 0
        self._sheets: dict[str, Sheet] = {}
        self._weapons: dict[str, Weapon] = {}
        self._kits: Cache[tuple[Sheet, Weapon | None, Weapon | None, Conditions, int], Kit] = Cache(scene.budget)

    def add(self, data: dict[str, Any], owner: int) -> Weapon:
        """Add the scene's next item."""
        self.items.append(self._weapon(data))
        self._borrowed.append(self._weapon({**data, "skilled": False}))
        self.owners.append(owner)
        return self.items[-1]

    def _weapon(self, data: dict[str, Any]) -> Weapon:
        text = repr(data)
        if text not in self._weapons:
            self._weapons[text] = Weapon(data)
        return self._weapons[text]

    def wielded(self, item: int, holder: int) -> Weapon | None:
        """An item in the hand of fighter `holder`, or None for no item. Skill with a weapon is its owner's alone."""
        if item < 0:
            return None
        return self.items[item] if self.owners[item] == holder else self._borrowed[item]

    def sheet(self, data: dict[str, Any]) -> Sheet:
        """The sheet with these keys."""
        text = repr(data)
        if text not in self._sheets:
            self._sheets[text] = Sheet(data, self.settings)
        return self._sheets[text]

    def kit(self, sheet: Sheet, main: Weapon | None, off: Weapon | None, conditions: Conditions, ward: int) -> Kit:
        """The kit with these parts."""
        key = (sheet, main, off, conditions, ward)
        return self._kits.get(key) or self._kits.put(key, Kit(self, sheet, main, off, conditions, ward), _KIT_SIZE)

    def next_serial(self) -> int:
        """A number that no other kit of the scene has."""
        self._serial += 1
        return self._serial

    def cells_within(self, metres: float) -> int:
        """The most cells, along a row or a column, that two fighters within this distance can be apart."""
        return int(metres / self.cell_m + EPSILON) + self.largest - 1
