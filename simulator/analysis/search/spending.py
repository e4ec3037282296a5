"""The builds that some points can buy for one fighter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Final, NamedTuple

import attrs

from simulator.analysis.search import defaults
from simulator.analysis.training import trained
from simulator.analysis.varying import Knob, knobs, with_value
from simulator.errors import InputError, suggestion
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.schema import Data, Field, Kind, complete, whole_entry
from simulator.validation import clean, clean_value, fold, shown
from simulator.wording import capitalised

MAX_POINTS: Final = 100
WEAPONS: Final = "weapons"
"""The start of the paths that price or lock a weapon."""
_POINTS: Final = Field("points", Kind.INT, "Points", low=0, high=MAX_POINTS)
_CAP: Final = Field("cap", Kind.INT, "Cap", low=-9999)


@attrs.frozen
class Price:
    """Something that points can go to: a number to raise, a name to add to a list, a hand, or a weapon."""

    path: str
    """Within the sheet, such as attributes.str, skills.edged, main_hand or weapons.greatsword."""
    label: str
    cost: int
    """Of each +1, or of the weapon."""
    now: int | None = None
    """The number as it is; for a name, 1 if the list has it. None for gear."""
    cap: int | None = None
    locked: bool = False


class Purchase(NamedTuple):
    """A build, as what it has beyond the fighter as it is."""

    steps: tuple[int, ...]
    """For each of `Shop.scores`."""
    gear: tuple[str | bool | None, ...]
    """For each of `Shop.slots`: a weapon's name, "" for an empty hand, a grip, or None for what it has now."""


def prices(
    scene: Scene,
    id: int,
    vary: Sequence[str] = (),
    costs: Mapping[str, Any] | None = None,
    caps: Mapping[str, Any] | None = None,
    locks: Sequence[str] = (),
) -> list[Price]:
    """The system's prices with the user's changes. A path such as "skills" stands for all that lie under it."""
    system, usual, root = scene.system, defaults.defaults(scene.system.key), f"fighters.{scene.entries[id].name}"
    gear = [*(each.key for each in defaults.hands(system)), *defaults.grips(system)]
    listed = [each for knob in knobs(scene, root) for each in _offered(knob, gear)]
    listed += [Price(f"{WEAPONS}.{name}", capitalised(name), 0) for each in defaults.armory(system) for name in each]

    def checked(given: Mapping[str, Any], field: Field | None, flag: str) -> Data:
        found = {}
        for path, value in given.items():
            inner = fold(path)
            for start in (root, scene.entries[id].name):
                inner = inner.removeprefix(f"{fold(start)}.")
            if not any(_under({inner: 1}, each.path) for each in listed):
                hint = suggestion(inner, [each.path for each in listed])
                raise InputError(
                    f"points cannot go to {shown(path)} on the sheet of {scene.entries[id].name}{hint}", flag
                )
            found[inner] = clean_value(field, value, f"{flag} {path}") if field else value
        return found

    own_costs, own_caps = checked(costs or {}, _POINTS, "cost"), checked(caps or {}, _CAP, "cap")
    varied, locked = (checked(dict.fromkeys(each, 1), None, flag) for each, flag in ((vary, "vary"), (locks, "lock")))
    found = []
    for price in listed:
        path = price.path
        cost = next(iter([*_under(own_costs, path), *_under(usual["costs"], path)]), None)
        if price.now is None:
            offered = path.startswith(f"{WEAPONS}.") or not varied or bool(_under(varied, path))
        elif varied:
            offered = bool(_under(varied, path))
        else:
            offered = fold(path) in own_costs or (cost is not None and not _under(dict.fromkeys(usual["locks"]), path))
        if cost == 0 and price.now is not None:
            raise InputError("a +1 costs at least one point", f"cost {path}")
        cap = price.cap and min([price.cap, *[*_under(own_caps, path), *_under(usual["caps"], path)][:1]])
        shut = not offered or bool(_under(locked, path))
        found.append(attrs.evolve(price, cost=price.cost if cost is None else cost, cap=cap, locked=shut))
    return found


def clean_price(_: System, edit: Any, where: str) -> Data:
    """One row of a saved study's prices: a `path`, with any of `cost`, `cap` and `locked`."""
    path, locked = Field("path", Kind.TEXT, "Path", required=True), Field("locked", Kind.BOOL, "Locked")
    return clean((path, attrs.evolve(_POINTS, key="cost"), _CAP, locked), edit, where)


def edited_prices(edits: Sequence[Data]) -> tuple[Data, Data, list[str]]:
    """Such rows as the costs, caps and locks that `prices` takes."""
    costs, caps = ({each["path"]: each[key] for each in edits if key in each} for key in ("cost", "cap"))
    return costs, caps, [each["path"] for each in edits if each.get("locked")]


def _offered(knob: Knob, gear: Sequence[str]) -> Iterator[Price]:
    path, field = ".".join(knob.keys), knob.field
    if path in gear:
        yield Price(path, knob.label, 0)
    elif not knob.keys or knob.keys[0] in (*gear, "size"):
        return
    elif field.kind is Kind.INT and knob.value is not None:
        yield Price(path, capitalised(knob.label.removeprefix("Skills, ")), 1, knob.value, int(field.high))
    elif field.kind is Kind.NAMES and field.trains:
        for name in field.choices:
            yield Price(f"{path}.{name}", f"{capitalised(name)} skill", 1, int(name in knob.value), 1)


def _under(values: Mapping[str, Any], path: str) -> list[Any]:
    """The values that are given for a path or for a start of it, the most particular first."""
    starts = [start for start in values if f"{fold(path)}.".startswith(f"{fold(start)}.")]
    return [values[start] for start in sorted(starts, key=len, reverse=True)]


class Shop:
    """Turns purchases into sheets, and says which can be made."""

    def __init__(self, scene: Scene, id: int, points: int, listed: Sequence[Price]) -> None:
        self.system = system = scene.system
        self.fighter: Data = scene.document["fighters"][id]
        self.points = int(clean_value(_POINTS, points, "points"))
        offered = {each.path: each for each in listed if not each.locked}
        self.scores = [each for each in offered.values() if each.now is not None and each.now < (each.cap or 0)]
        self.hands = [each.key for each in defaults.hands(system)]
        self.slots = [*self.hands, *defaults.grips(system)]
        self._open = [slot in offered for slot in self.slots]
        self._costs = {path.partition(".")[2]: each.cost for path, each in offered.items() if path.startswith(WEAPONS)}
        self._fields = {each.key: each for each in system.sheet}
        self._useful: dict[object, list[int]] = {}
        self._troubles: dict[Purchase, int | None] = {}
        self.as_it_is = Purchase((0,) * len(self.scores), (None,) * len(self.slots))
        if not any(self._open) and not (self.scores and self.points):
            raise InputError("nothing can change: all is locked or at its cap, or there are no points", "vary")

    def choices(self, slot: int, second_weapon: bool = False) -> list[str | bool | None]:
        """What a slot can hold. The off hand has a shield or nothing, unless it may take a `second_weapon`."""
        key, (arms, shields) = self.slots[slot], defaults.armory(self.system)
        now = self.fighter.get(key)
        if not self._open[slot]:
            return [None]
        if key not in self.hands:
            return [None, not now]
        names = arms if slot == 0 else [*shields, *(arms if second_weapon else ())]
        others = [name for name in names if name in self._costs and self._held(key, name) != self._held(key, None)]
        return [None, *others, *([""] if slot and now else [])]

    def loadouts(self) -> list[Purchase]:
        """Each way to fill the hands that the points allow, with none spent otherwise."""
        slots = product(*(self.choices(slot) for slot in range(len(self.slots))))
        return [each for gear in slots if self.left(each := Purchase(self.as_it_is.steps, gear)) >= 0]

    def left(self, purchase: Purchase) -> int:
        """The points that it leaves unspent."""
        gear = sum(self._costs[name] for name in purchase.gear if name and isinstance(name, str))
        return self.points - gear - sum(n * price.cost for n, price in zip(purchase.steps, self.scores, strict=True))

    def room(self, purchase: Purchase, score: int) -> int:
        """How many more steps of a score its cap and the points allow."""
        price = self.scores[score]
        return min((price.cap or 0) - (price.now or 0) - purchase.steps[score], self.left(purchase) // price.cost)

    def useful(self, purchase: Purchase) -> list[int]:
        """The scores that can matter with its gear: all but the skills of weapons that it does not carry."""
        if purchase.gear not in self._useful:
            skills, sheet = self.system.weapon_skills, complete(self.system.sheet, self.sheet(purchase))
            carried = [sheet[key] for key in self.hands if sheet[key]]
            carried += [each for field in defaults.stowed(self.system) for each in sheet[field.key]]
            known = defaults.weapons(self.system).load().values()
            sold, used = ({each.get(skills.weapon_key) for each in some} for some in (known, carried))
            idle = {f"{skills.sheet_key}.{name}" for name in sold - used if carried}
            self._useful[purchase.gear] = [n for n, price in enumerate(self.scores) if price.path not in idle]
        return self._useful[purchase.gear]

    def skill(self, purchase: Purchase) -> object:
        """What its main weapon says of the skill that it takes."""
        weapon = complete(self.system.sheet, self.sheet(purchase))[self.hands[0]]
        return weapon and weapon[self.system.weapon_skills.weapon_key]

    def trouble(self, purchase: Purchase) -> int | None:
        """How many warnings its sheet has, such as for too little strength. None if the sheet is not legal."""
        if purchase not in self._troubles:
            try:
                count = len(self.system.check_sheet(complete(self.system.sheet, self.sheet(purchase))))
            except InputError:
                count = None
            self._troubles[purchase] = count
        return self._troubles[purchase]

    def _held(self, key: str, name: str | None) -> Data | None:
        entry = self.fighter.get(key) if name is None else self._entry(key, name)
        return whole_entry(defaults.weapons(self.system), entry) if entry else None

    def _entry(self, key: str, name: str) -> Any:
        """A weapon for a hand. Where skill is a mark on the weapon, which no point buys, it keeps that mark."""
        if self.system.weapon_skills.sheet_key:
            return name
        return trained(self.system, self.fighter, {**self.fighter, key: name})[key]

    def changes(self, purchase: Purchase) -> Data:
        """The new values, by their paths within the sheet."""
        found: Data = {}
        for steps, price in zip(purchase.steps, self.scores, strict=True):
            key, _, name = price.path.partition(".")
            if steps and self._fields[key].kind is Kind.NAMES:
                found[key] = [*(found.get(key) or self.fighter.get(key, ())), name]
            elif steps:
                found[price.path] = (price.now or 0) + steps
        for key, choice in zip(self.slots, purchase.gear, strict=True):
            if choice is not None:
                found[key] = choice if isinstance(choice, bool) else self._entry(key, choice) if choice else "none"
        return found

    def sheet(self, purchase: Purchase) -> Data:
        """The fighter as a scene file would have it."""
        fighter = self.fighter
        for path, value in self.changes(purchase).items():
            fighter = with_value(fighter, path.split(".", 1), None if value == "none" else value)
        return fighter

    def words(self, purchase: Purchase) -> str:
        """Such as "Greatsword, empty off hand, STR 16"."""
        parts = []
        for slot, (key, choice) in enumerate(zip(self.slots, purchase.gear, strict=True)):
            label = self._fields[key].label.lower()
            if isinstance(choice, bool):
                parts.append(label if choice else f"no {label}")
            elif choice is not None:
                parts.append(f"empty {label}" if not choice else f"{choice} in the {label}" if slot else choice)
        for steps, price in zip(purchase.steps, self.scores, strict=True):
            if steps:
                named = self._fields[price.path.partition(".")[0]].kind is Kind.NAMES
                parts.append(price.label if named else f"{price.label} {(price.now or 0) + steps}")
        return capitalised(", ".join(parts)) or "As it is"
