"""The changes that a fit can make to the fighters' plans."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from simulator.analysis.batch import Fit
from simulator.bots import plans, spacing
from simulator.fight.scene import Scene
from simulator.files.plan_lines import Line, orders_of, read_lines, weapon_names

_DEFAULTS: Final = ("wait", "target_best")
_PASSIVE: Final = ("hold", "fall_back", "dodge", "keep_action")
"""Given always, these would never end a stand-off, so they are tried only where that can win."""
_CONDITIONAL: Final = {
    "first_round": (*_PASSIVE, "charge", "stand_ground"),
    "below_half": (*_PASSIVE, "careful", "reckless", "keep_distance"),
}
_WHILE_IT_PAYS: Final = "foe_above_half"
"""A trick pays over the blows that follow it. One who always tried it would pass up the blow that ends the fight."""


class Dial(NamedTuple):
    """One decision of some fighters of one side, under one condition."""

    side: int
    ids: tuple[int, ...]
    when: str
    slot: str


class Change(NamedTuple):
    """An order for a dial. An empty one leaves the decision to the bot again."""

    dial: Dial
    order: str


def unfitted(scene: Scene) -> Fit:
    """The fit that adds nothing."""
    return ((),) * len(scene.entries)


def is_fitted(fighter: dict[str, object]) -> bool:
    """Whether a fighter, as a scene file has it, is played by the default bot, or by the expert on top of it."""
    plan = fighter.get("plan", "default")
    return plan != "basic"


def changed(fit: Fit, changes: Iterable[Change]) -> Fit:
    """A fit with changes, of which later ones prevail. Each fighter's lines have one order: conditional ones first."""
    own: dict[int, dict[tuple[str, str], str]] = {}
    for (_, ids, when, slot), order in changes:
        for id in ids:
            if id not in own:
                own[id] = {line[:2]: line[2] for line in fit[id]}
            own[id][when, slot] = order
    lines = list(fit)
    for id, orders in own.items():
        lines[id] = tuple(sorted([(*key, order) for key, order in orders.items() if order], key=_precedence))
    return tuple(lines)


def with_side(scene: Scene, fit: Fit, other: Fit, side: int) -> Fit:
    """A fit with one side's lines taken from another."""
    return tuple((other if seat.side == side else fit)[id] for id, seat in enumerate(scene.rules.seats))


def _precedence(line: Line) -> tuple[bool, Line]:
    return line[0] == "always", line


def kinds(scene: Scene) -> list[tuple[int, ...]]:
    """The fighters that are fitted, grouped by side, sheet and plan. One whom a goal names is a kind alone."""
    found: dict[object, list[int]] = {}
    named = [goal.who for goal in scene.rules.encounter.goals]
    for id, entry in enumerate(scene.entries):
        if is_fitted(scene.document["fighters"][id]):
            found.setdefault(id if id in named else _kind(scene, id) + repr(entry.plan.lines), []).append(id)
    return [tuple(ids) for ids in found.values()]


def _kind(scene: Scene, id: int) -> str:
    entry = scene.entries[id]
    return repr((scene.rules.seats[id].side, entry.size, entry.sheet))


def _pointless(scene: Scene, id: int) -> tuple[str, ...]:
    """The orders that cannot win for a fighter who always follows them."""
    goals = scene.encounter.goals
    if goals:
        return () if any(goal.area is not None for goal in goals) else ("clear_the_way",)
    shoots = spacing.shoots(scene.rules.new_fighter(id))
    return ("clear_the_way", *(("dodge", "keep_action") if shoots else _PASSIVE))


def _tricks(scene: Scene) -> list[str]:
    return [order.key for order in scene.system.orders if order.is_trick]


def _open_lines(scene: Scene, id: int) -> list[Line]:
    """Every line that a fit may give a fighter."""
    entry, system = scene.entries[id], scene.system
    keys = [order.key for order in orders_of(system)]
    named = {order.partition(":")[2] for _, _, order in entry.plan.lines}
    weapons = [name for name in weapon_names(system, entry.sheet) if name not in named]
    left_out = _DEFAULTS + plans.WEAPON_ORDERS + _pointless(scene, id)
    written = [{"when": "always", "do": key} for key in keys if key not in left_out]
    written += [{"when": "always", "do": key, "weapon": name} for key in plans.WEAPON_ORDERS for name in weapons]
    written += [{"when": when, "do": key} for when, some in _CONDITIONAL.items() for key in some if key in keys]
    written += [{"when": _WHILE_IT_PAYS, "do": key} for key in _tricks(scene)]
    fixed = {slot for _, slot, _ in entry.plan.lines}
    return [line for line in read_lines(system, written) if line[1] not in fixed]


def candidates(scene: Scene) -> list[Change]:
    """Each open line for each kind of fighter, and then for all of a side at once."""
    own, sides = [], dict[tuple[int, Line], tuple[int, ...]]()
    for ids in kinds(scene):
        side = scene.rules.seats[ids[0]].side
        for line in _open_lines(scene, ids[0]):
            own.append(Change(Dial(side, ids, *line[:2]), line[2]))
            sides[side, line] = (*sides.get((side, line), ()), *ids)
    together = [Change(Dial(side, ids, *line[:2]), line[2]) for (side, line), ids in sides.items()]
    return list(dict.fromkeys([*own, *together]))


def likeliest(scene: Scene, changes: Iterable[Change]) -> list[Change]:
    """The changes to try first: a trick while it pays, and any other order for the whole fight."""
    tricks = _tricks(scene)
    return [each for each in changes if each.dial.when == (_WHILE_IT_PAYS if each.order in tricks else "always")]


def removals(scene: Scene, fit: Fit) -> Iterator[Change]:
    """The changes that each take one line of a fit back."""
    for ids in kinds(scene):
        for when, slot, _ in fit[ids[0]]:
            yield Change(Dial(scene.rules.seats[ids[0]].side, ids, when, slot), "")


def _forerunner(first: Scene, scene: Scene, id: int) -> int | None:
    """The fighter of `first` whom one of `scene` stands for: by name, or else by sheet, or else by place."""
    side = scene.rules.seats[id].side
    allies = [other for other, seat in enumerate(first.rules.seats) if seat.side == side]
    named = (other for other in allies if first.entries[other].name == scene.entries[id].name)
    alike = (other for other in allies if _kind(first, other) == _kind(scene, id))
    placed = (other for other in allies if other == id)
    return next((other for found in (named, alike, placed) for other in found), None)


def carried(first: Scene, fit: Fit, scene: Scene) -> Fit:
    """The fit of `first`, as far as it applies to a variant of the same system."""
    lines = list(unfitted(scene))
    for ids in kinds(scene):
        if (before := _forerunner(first, scene, ids[0])) is not None:
            allowed = _open_lines(scene, ids[0])
            for id in ids:
                lines[id] = tuple(line for line in fit[before] if line in allowed)
    return tuple(lines)


def additions(first: Scene, scene: Scene) -> list[Change]:
    """Leading with, and leaving unused, each weapon or Gift that a variant adds to a sheet which keeps its own."""
    found = []
    for ids in kinds(scene):
        if (before := _forerunner(first, scene, ids[0])) is not None:
            had = set(weapon_names(first.system, first.entries[before].sheet))
            has = set(weapon_names(scene.system, scene.entries[ids[0]].sheet))
            side = scene.rules.seats[ids[0]].side
            for when, slot, order in _open_lines(scene, ids[0]) if has > had else ():
                if order.partition(":")[2] in has - had:
                    found.append(Change(Dial(side, ids, when, slot), order))
    return found
