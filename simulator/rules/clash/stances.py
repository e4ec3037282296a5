"""A stance is all that a Clash reads of a fighter: sheet, hands and conditions. Each is made once, and holds caches."""

from __future__ import annotations

from itertools import count
from typing import Any, Final

from simulator.board import EPSILON
from simulator.fight.reach import mode_for
from simulator.rules.clash import aims
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.contests import Opposed
from simulator.rules.clash.gear import Profile, Settings, Weapon

DAZED: Final = 1
BLINDED: Final = 2
FLOORED: Final = 4
EXPOSED: Final = 8
"""The Gap has been found: the next hit ignores Resistance."""
HELD: Final = 16
HOLDING: Final = 32
CRAMPED: Final = 64
FAVOURED: Final = 128
HINDERED: Final = 256
CLOSE_QUARTERS: Final = HELD | HOLDING | CRAMPED
CONDITIONS: Final = {
    "dazed": DAZED,
    "blinded": BLINDED,
    "floored": FLOORED,
    "exposed": EXPOSED,
    "in close quarters": CRAMPED,
    "at Advantage": FAVOURED,
    "at Disadvantage": HINDERED,
}
"""Those that the GM can give and lift."""
INFLICTS: Final = {"daze": DAZED, "blind": BLINDED, "floor": FLOORED, "gap": EXPOSED, "grapple": HELD}
MOST_CACHED: Final = 4096


class Choice:
    """An aim as a bot values it, in HP that it expects to take and to lose."""

    def __init__(self, aim: Aim, gain: float, loss: float) -> None:
        self.aim = aim
        self.gain = gain
        self.loss = loss


class Span:
    """The line between two cells. `kind` stands for its length and terrain, with the three lowest bits clear."""

    def __init__(self, kind: int, cells: tuple[int, ...]) -> None:
        self.kind = kind
        self.cells = cells


class Bout:
    """Two stances at one range, seen from the first, with what a bot has found best there."""

    def __init__(self, mask: int, back: int) -> None:
        self.mask = mask
        """The aims of the first that reach the second."""
        self.back = back
        self.attacks: dict[int, list[Choice]] = {}
        self.replies: dict[int, list[int]] = {}


class Stance:
    """One sheet with one pair of hands and one set of conditions."""

    def __init__(
        self, pool: Stances, profile: Profile, main: Weapon | None, off: Weapon | None, flags: int, ward: int
    ) -> None:
        self.pool = pool
        self.serial: int = next(pool.serials)
        self.key = self.serial << 21
        """The serial, with room below it for a `Span.kind`."""
        self.profile = profile
        self.held_main = main
        self.held_off = off
        self.flags = flags
        self.ward = ward
        self.main = main if main is not None and not main.shield else None
        self.off = off if off is not None and not off.shield else None
        self.shield = max([0, *[item.shield for item in (main, off) if item is not None]])
        self.paired = self.main is not None and self.off is not None
        self.arm = aims.melee_reach(self.main, self.off)
        self.arm_cells = int(self.arm / pool.cell_m + EPSILON) + pool.largest - 1
        self.arm_mode = mode_for(self.arm)
        every = aims.aims_of(profile, self.main, self.off, pool.settings, bool(flags & CLOSE_QUARTERS))
        self.aims = {aim.code: aim for aim in every}
        self.by_key = {aim.key: aim for aim in every}
        self.first = every[0]
        usable = [aim for aim in every if aim.hostile and not (aim.code == aims.GRAPPLE and flags & (HELD | HOLDING))]
        self.charging = sum([aim.bit for aim in usable if aim.charges])
        self.magic = sum([aim.bit for aim in every if aim.kind == aims.MAGIC])
        self.wards = sum([aim.bit for aim in every if not aim.hostile])
        barred = [aim for aim in every if aim.kind == aims.DAMAGE and aim.shot and not pool.settings.defender_shoots]
        self.no_reply = aims.THROWS | sum([aim.bit for aim in barred])
        """The aims that it cannot take as a defender."""
        self.proof = self._proof()
        """The Maneuvers that would do nothing to it."""
        grouped: dict[tuple[float, int], int] = {}
        for aim in usable:
            grouped[aim.reach, aim.mode] = grouped.get((aim.reach, aim.mode), 0) | aim.bit
        self.ranges = sorted([(reach, mode, mask) for (reach, mode), mask in grouped.items()], reverse=True)
        step = pool.cell_m - EPSILON
        self.beside = sum([aim.bit for aim in usable if aim.reach >= step])
        """The aims that reach the next cell."""
        blows = [aim for aim in usable if aim.dice is not None and not aim.thrown and aim.reach >= step]
        self.lead = self.first
        """The aim whose range a bot keeps to."""
        best = -1e9
        for aim in blows:
            if aim.dice is not None and aim.dice.mean() > best:
                self.lead, best = aim, aim.dice.mean()
        self.near_m = max([aim.reach for aim in usable if not aim.thrown])
        self.near = int(self.near_m / pool.cell_m + EPSILON) + pool.largest - 1
        """No foe more cells away than this is in range, throws apart."""
        self.far = int(self.ranges[0][0] / pool.cell_m + EPSILON) + pool.largest - 1
        self.sweeps = [aim for aim in usable if aim.gift is not None and (aim.gift.area or aim.gift.more_targets)]
        self.contests: dict[int, Opposed] = {}
        self.blows: dict[tuple[int, int, int], Choice | None] = {}
        self.bouts: dict[int, Bout] = {}
        self.distinct_bouts: dict[tuple[int, int, int], Bout] = {}
        self.balances: dict[int, float] = {}
        self.variants: dict[int, Stance] = {}

    def _proof(self) -> int:
        mask = sum([1 << aims.KEYS.index(key) for key, flag in INFLICTS.items() if self.flags & flag])
        if self.flags & HOLDING:
            mask |= 1 << aims.GRAPPLE
        return mask if self.loose_hand() >= 0 else mask | 1 << aims.DISARM

    def loose_hand(self) -> int:
        """The hand that a Disarm empties, MAIN or OFF; -1 if neither."""
        if self.main is not None and not self.main.natural:
            return aims.MAIN
        return aims.OFF if self.off is not None and not self.off.natural else -1

    def resistance(self, damage_type: str) -> int:
        """Its Resistance to the next hit of a type."""
        return 0 if self.flags & EXPOSED else self.profile.resistance.get(damage_type, 0) + self.ward

    def with_flags(self, flags: int) -> Stance:
        """The same fighter under other conditions."""
        found = self.variants.get(flags)
        if found is None:
            found = self.pool.stance(self.profile, self.held_main, self.held_off, flags, self.ward)
            self.variants[flags] = found
        return found


class Stances:
    """The stances for one kind of grid and one set of settings. Scenes share it, so a variant starts warm."""

    def __init__(self, cell_m: float, largest: int, settings: Settings) -> None:
        self.cell_m = cell_m
        self.largest = largest
        self.settings = settings
        self.serials = count()
        self.made: dict[tuple[Profile, Weapon | None, Weapon | None, int, int], Stance] = {}
        self._profiles: dict[str, Profile] = {}
        self._weapons: dict[str, Weapon] = {}

    def profile(self, sheet: dict[str, Any]) -> Profile:
        """The one profile of a sheet."""
        text = repr(sheet)
        if text not in self._profiles:
            self._profiles[text] = Profile(sheet)
        return self._profiles[text]

    def weapon(self, data: dict[str, Any]) -> Weapon:
        """The one weapon with these keys."""
        text = repr(data)
        if text not in self._weapons:
            self._weapons[text] = Weapon(data)
        return self._weapons[text]

    def stance(self, profile: Profile, main: Weapon | None, off: Weapon | None, flags: int, ward: int) -> Stance:
        """The one stance with these parts."""
        key = (profile, main, off, flags, ward)
        found = self.made.get(key)
        if found is None:
            found = self.made[key] = Stance(self, profile, main, off, flags, ward)
        return found
