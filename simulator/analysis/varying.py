"""The values of a scene that can be varied, each named by a dotted path."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

import attrs

from simulator import limits
from simulator.analysis.scenes import variant
from simulator.bots.plans import WEAPON_ORDERS
from simulator.errors import InputError, suggestion
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.building import GRID, SEAT
from simulator.files.house_lists import switchable_rules, with_rule_switched
from simulator.files.placing import add_fighters
from simulator.files.plan_lines import EXPERT, orders_of
from simulator.schema import Data, Field, Kind, complete, whole_entry
from simulator.validation import clean_value, fold, shown

MAX_VALUES: Final = 60
COPIES: Final = Field(
    "copies", Kind.INT, "Copies", help="Copies are placed beside the others.", low=0, high=limits.MAX_FIGHTERS
)
_PLAN: Final = Field("plan", Kind.CHOICE, "Bot", "default", choices=("default", "basic", "expert"))
_SWITCH: Final = Field("enabled", Kind.BOOL, "On", True)
_DIE_SIZES: Final = (4, 6, 8, 10, 12, 20)
_RANGE: Final = re.compile(r"(-?[\d.]{1,9}?)\s*(?:\.\.|to)\s*(-?[\d.]{1,9})(?:\s*(?:by|step|:)\s*([\d.]{1,9}))?")
_LISTS: Final = (Kind.INTS, Kind.NAMES, Kind.ENTRIES)


@attrs.frozen
class Knob:
    """One value that can be swept."""

    path: str
    """Such as rules.evade_m, map.cell_m, fighters.Pike.attributes.str, fighters.Guard.copies or sides.Red.hp."""
    group: str
    """"Rules", "Map", or whose sheet it is on."""
    label: str
    field: Field
    value: Any
    """As the scene has it; None if it is absent, or differs among the fighters."""
    keys: tuple[str, ...] = attrs.field(repr=False)
    ids: tuple[int, ...] = ()
    """The fighters that it belongs to, if any."""

    @property
    def title(self) -> str:
        """Its label, with its owner."""
        if self.field is COPIES:
            return f"Copies of {self.group}"
        return f"{self.group}: {self.label}" if self.ids else self.label

    def text(self, value: Any) -> str:
        """A value as people read and type it."""
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, int | float):
            return f"{value:g} {self.field.unit}".strip()
        if isinstance(value, str) and value in self.field.choices:
            return value.replace("_", " ")
        if isinstance(value, list | tuple):
            return "; ".join(map(self.text, value)) or "none"
        return str(value.get("name") or "custom") if isinstance(value, Mapping) else str(value or "none")

    def clean(self, value: Any) -> Any:
        """A value in its one spelling."""
        if self.field.kind in _LISTS and isinstance(value, str) and fold(value) == "none":
            return []
        return clean_value(self.field, value, self.path)

    def parse(self, typed: str) -> list[Any]:
        """The values in text such as "2, 4, 6", "3..8" or "10 to 20 by 5". A list's own items are parted by ";"."""
        values: list[Any] = []
        for part in filter(None, (part.strip() for part in typed.split(","))):
            span = _RANGE.fullmatch(part.casefold()) if self.field.kind in (Kind.INT, Kind.NUMBER) else None
            values += self._span(*span.groups("1")) if span else [self.clean(part)]
        return values

    def _span(self, first: str, last: str, step: str) -> list[Any]:
        low, high = sorted((self.clean(first), self.clean(last)))
        by = clean_value(Field("", Kind.NUMBER, "", low=0.001, high=1e9), step, self.path)
        count = int((high - low) / by + 1e-9) + 1
        if count > MAX_VALUES:
            raise InputError(f"that is {count:,} values; a sweep takes at most {MAX_VALUES}", self.path)
        return [self.clean(round(low + n * by, 9)) for n in range(count)]

    def suggested(self) -> list[Any]:
        """Values worth trying, the present one among them: all of a choice, or the neighbours of a number."""
        field, value = self.field, self.value
        found: list[Any] = [value]
        if field.kind is Kind.BOOL:
            found = [False, True]
        elif field.kind is Kind.CHOICE:
            found = list(_PLAN.choices if self.keys == ("plan",) else field.choices)
        elif field.kind is Kind.NAMES:
            value = value or []
            found += [[n for n in value if n != name] if name in value else [*value, name] for name in field.choices]
        elif field.kind is Kind.ENTRY and field.catalogue is not None:
            found = list(field.catalogue.load())
        elif field.kind is Kind.INTS:
            found = [[min(field.high, max(field.low, each + by)) for each in value or ()] for by in (-1, 0, 1)]
        elif field.kind is Kind.DICE:
            found = _other_dice(value)
        elif field.kind in (Kind.INT, Kind.NUMBER):
            base = max(field.low, 1) if value is None else value
            step = max(1, abs(base) // 10)
            near = (
                [base + n * step for n in range(-2, 3)] if field.kind is Kind.INT else [base / 2, base, base * 2 or 2]
            )
            found = [each for each in near if field.low <= each <= field.high]
        cleaned = [self.clean(each) for each in found if each is not None]
        return [each for n, each in enumerate(cleaned) if each not in cleaned[:n]]

    def apply(self, scene: Scene, value: Any) -> Scene:
        """The scene with this value changed."""
        return variant(scene, self.changed(scene, scene.document, self.clean(value)))

    def changed(self, scene: Scene, document: Data, value: Any) -> Data:
        """`document`, which has the fighters of `scene`, with a clean value set. It is not checked."""
        if self.field is COPIES:
            return _with_copies(scene, self.ids, value)
        if self.field is _SWITCH:
            return with_rule_switched(document, self.keys[1], value)
        if not self.ids:
            return with_value(document, self.keys, value)
        fighters = list(document["fighters"])
        for id in self.ids:
            if self.keys[0] == "plan" and (len(self.keys) > 1 or value not in _PLAN.choices):
                fighters[id] = _with_order(scene.system, fighters[id], self.keys[1:], value)
            else:
                fighters[id] = with_value(self._opened(scene, fighters[id]), self.keys, value)
        return {**document, "fighters": fighters}

    def _opened(self, scene: Scene, fighter: Data) -> Data:
        """The fighter with its catalogue entry written out in full, if this value lies inside that entry."""
        outer = next((field for field in scene.system.sheet if field.key == self.keys[0]), None)
        if len(self.keys) == 1 or outer is None or outer.catalogue is None or not fighter.get(outer.key):
            return fighter
        whole = whole_entry(outer.catalogue, fighter[outer.key])
        return {**fighter, outer.key: {key: value for key, value in whole.items() if value is not None}}


def _slots(system: System) -> dict[str, str]:
    """The decision that each order settles, for the orders that name no weapon."""
    return {order.key: order.slot for order in orders_of(system) if order.key not in WEAPON_ORDERS}


def _with_order(system: System, fighter: Data, slot: Sequence[str], order: str) -> Data:
    """The fighter with one order in the place of all that its plan says about that decision."""
    slots, plan = _slots(system), fighter.get("plan")
    lines = plan if isinstance(plan, list) else [{"when": "always", "do": EXPERT.key}] * (plan == EXPERT.key)
    lines = [line for line in lines if slots.get(line["do"]) != (slot[0] if slot else slots[order])]
    lines += [{"when": "always", "do": order}] * (order in slots)
    return {**fighter, "plan": lines or "default"}


def _order_knobs(scene: Scene, root: str, group: str, ids: tuple[int, ...]) -> Iterator[Knob]:
    slots = _slots(scene.system)
    for slot in dict.fromkeys(slots.values()):
        choices = ("default", *(order for order in slots if slots[order] == slot))
        given = {tuple((when, do) for when, own, do in scene.entries[id].plan.lines if own == slot) for id in ids}
        values: dict[object, str] = {(("always", order),): order for order in choices}
        values[()] = "default"
        value = values.get(given.pop()) if len(given) == 1 and not scene.entries[ids[0]].plan.basic else None
        field = Field(slot, Kind.CHOICE, f"Plan, {slot}", "default", choices=choices)
        yield Knob(f"{root}.plan.{slot}", group, field.label, field, value, ("plan", slot), ids)


def _other_dice(value: Any) -> list[Any]:
    die = re.search(r"d(\d+)", str(value))
    if die is None:
        return [max(0, value - 1), value, value + 1] if isinstance(value, int) else [value]
    sides = int(die[1])
    sizes = [*[size for size in _DIE_SIZES if size < sides][-1:], sides, *[s for s in _DIE_SIZES if s > sides][:1]]
    return [f"{value[: die.start(1)]}{size}{value[die.end(1) :]}" for size in sizes]


def with_value(data: Data, keys: Sequence[str], value: Any) -> Data:
    """A copy of `data` with a nested value set, or removed if None."""
    if len(keys) > 1:
        value = with_value(data.get(keys[0]) or {}, keys[1:], value)
    return {key: each for key, each in {**data, keys[0]: value}.items() if each is not None}


def _with_copies(scene: Scene, ids: tuple[int, ...], count: int) -> Data:
    document = scene.document
    if count <= len(ids):
        return {**document, "fighters": [f for id, f in enumerate(document["fighters"]) if id not in ids[count:]]}
    model = document["fighters"][ids[-1]]
    return add_fighters(document, scene.board, [model] * (count - len(ids)), model["side"], scene.entries[ids[-1]].cell)


_Leaf = tuple[tuple[str, ...], str, Field, Any]


def leaves(fields: Sequence[Field], values: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[_Leaf]:
    """(keys, label, field, value) for each value in complete `values`, which were written as `given`."""
    for field in fields:
        value, written = values.get(field.key), given.get(field.key)
        inner: Iterator[_Leaf] = iter(())
        if field.kind is Kind.TABLE:
            inner = leaves(field.fields, values[field.key], written or {})
        elif field.kind is Kind.SCORES:
            score = attrs.evolve(field, kind=Kind.INT, choices=())
            names = dict.fromkeys([*values[field.key], *field.choices])
            inner = iter([((name,), name, score, values[field.key].get(name, field.default)) for name in names])
        elif field.kind not in (Kind.TEXT, Kind.TABLES):
            yield (field.key,), field.label, field, written if field.catalogue else value
            if field.kind is Kind.ENTRY and field.catalogue is not None and value:
                inner = leaves(field.catalogue.fields, value, {})
        for keys, label, part, amount in inner:
            yield (field.key, *keys), label if field.kind is Kind.TABLE else f"{field.label}, {label}", part, amount


def _sheet_knobs(scene: Scene, root: str, group: str, ids: tuple[int, ...]) -> list[Knob]:
    bots = attrs.evolve(_PLAN, choices=(*_PLAN.choices, *_slots(scene.system)))
    fields = (*scene.system.sheet, *(field for field in SEAT if field.key == "size"), bots)
    start, sheets = scene.start().fighters, []
    for id in ids:
        entry, given = scene.entries[id], scene.document["fighters"][id]
        plan = given.get("plan", "default")
        sheet = {**entry.sheet, "size": entry.size, "plan": plan if isinstance(plan, str) else None}
        if sheet.get("hp", 0) is None:
            sheet["hp"] = start[id].max_hp
        sheets.append({leaf[0]: leaf for leaf in leaves(fields, sheet, given)})
    found = []
    for keys, label, field, value in sheets[0].values():
        if all(keys in sheet for sheet in sheets):
            shared = value if all(sheet[keys][3] == value for sheet in sheets) else None
            found.append(Knob(".".join((root, *keys)), group, label, field, shared, keys, ids))
    return [*found, *_order_knobs(scene, root, group, ids)]


def _stem(name: str) -> str:
    return re.sub(r"\s*\d+$", "", name) or name


def _owners(scene: Scene) -> dict[str, tuple[str, tuple[int, ...]]]:
    """By the start of a path: a label and the fighters meant. "Guard" stands for Guard 1, Guard 2 and so on."""
    owners: dict[str, tuple[str, tuple[int, ...]]] = {}
    for id, entry in enumerate(scene.entries):
        if len(kin := _kin(scene, id)) > 1:
            owners.setdefault(f"fighters.{_stem(entry.name)}", (f"Every {_stem(entry.name)}", kin))
        owners[f"fighters.{entry.name}"] = entry.name, (id,)
    for side in scene.sides:
        owners[f"sides.{side}"] = f"All of {side}", tuple(n for n, e in enumerate(scene.entries) if e.side == side)
    return owners


def _kin(scene: Scene, id: int) -> tuple[int, ...]:
    stem, side = _stem(scene.entries[id].name), scene.entries[id].side
    return tuple(
        n for n, e in enumerate(scene.entries) if e.name.startswith(stem) and (_stem(e.name), e.side) == (stem, side)
    )


def groups(scene: Scene) -> dict[str, str]:
    """The starts of paths, such as "rules" and "fighters.Pike", each with a label."""
    owners = {root: label for root, (label, _) in _owners(scene).items()}
    return {"rules": "Rules", "house_rules": "House rules", "map": "Map", **owners}


def knobs(scene: Scene, root: str) -> list[Knob]:
    """What can be swept in one of the `groups`."""
    if root == "house_rules":
        switches = {rule["name"]: rule.get("enabled", True) for rule in switchable_rules(scene.document)}
        return [Knob(f"{root}.{name}", "House rules", name, _SWITCH, on, (root, name)) for name, on in switches.items()]
    if root in ("rules", "map"):
        fields, given = scene.system.settings if root == "rules" else GRID, scene.document.get(root, {})
        return [
            Knob(".".join((root, *keys)), root.capitalize(), label, field, value, (root, *keys))
            for keys, label, field, value in leaves(fields, complete(fields, given), given)
        ]
    group, ids = _owners(scene)[root]
    found = _sheet_knobs(scene, root, group, ids)
    if root.startswith("fighters."):
        kin = _kin(scene, ids[0])
        found.insert(
            0, Knob(f"{root}.copies", _stem(scene.entries[ids[0]].name), COPIES.label, COPIES, len(kin), (), kin)
        )
    return found


def find_knob(scene: Scene, path: str) -> Knob:
    """The knob at a path. Its leading "rules.", "map.", "fighters." or "sides." may be left out."""
    roots, near = groups(scene), []
    for whole in (path, *(f"{start}.{path}" for start in ("rules", "map", "fighters", "sides", "house_rules"))):
        for root in (root for root in roots if fold(whole).startswith(f"{fold(root)}.")):
            for knob in knobs(scene, root):
                if fold(knob.path) == fold(whole):
                    return knob
                near.append(knob.path)
    hint = suggestion(path, near) or suggestion(f"fighters.{path}", near) or suggestion(path, roots)
    raise InputError(f"nothing to vary is called {shown(path)}{hint}", "path")


def with_changes(scene: Scene, changes: Mapping[str, Any]) -> Scene:
    """The scene with a value at each path. Numbers of copies change last, so that the copies have the rest too."""
    found = [(find_knob(scene, path), value) for path, value in changes.items()]
    document = scene.document
    for knob, value in found:
        if knob.field is not COPIES:
            document = knob.changed(scene, document, knob.clean(value))
    scene = scene if document is scene.document else variant(scene, document)
    for knob, value in found:
        if knob.field is COPIES:
            scene = find_knob(scene, knob.path).apply(scene, value)
    return scene
