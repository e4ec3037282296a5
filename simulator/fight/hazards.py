"""Areas that deal damage, and pits."""

from __future__ import annotations

import attrs

from simulator.fight import damage, groups
from simulator.fight.display import Mark
from simulator.fight.encounter import Area
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm
from simulator.fight.state import Fight
from simulator.fight.tables import Table


def entered(fight: Fight, me: Fighter, before: int, cell: int) -> list[Area]:
    """The harmful areas that a step from `before` to `cell` enters."""
    areas = fight.rules.encounter.harming(fight.board, cell, me.size)
    return [area for area in areas if not area.holds(fight.board, before, me.size)]


def is_spared(fight: Fight, me: Fighter, area: Area) -> bool:
    """An area hurts a fighter at most once in a turn, whoever's turn that is."""
    return me.harmed_at == fight.tick and area.number in me.harmed_by


def roll(fight: Fight, table: Table, me: Fighter, areas: list[Area]) -> list[Harm]:
    """The damage of those of `areas` that have not yet hurt `me` this turn."""
    found = []
    for area in areas:
        if area.damage is not None and not is_spared(fight, me, area):
            me.harmed_by = (*me.harmed_by, area.number) if me.harmed_at == fight.tick else (area.number,)
            me.harmed_at = fight.tick
            harm = Harm(None, me, max(0, table.roll(area.damage, me.id, f"damage from {area.name}")))
            harm.cause = area.cause
            found.append(harm)
    return found


def suffer(fight: Fight, table: Table, harms: list[Harm]) -> None:
    """Deal what was rolled."""
    for harm in harms:
        me, cause = harm.target, harm.cause
        if me.in_fight and cause is not None:
            if table.logs:
                dice = "" if cause.meaning == str(harm.amount) else f"{cause.meaning} = "
                table.note(f"{me.name} is {cause.name}: {dice}{harm.amount} damage.", me, kind="roll")
            if harm.amount:
                damage.deal(fight, table, harm)
                groups.wake_hurt(fight, table, me)


def fall_if_over_pit(fight: Fight, table: Table, me: Fighter) -> None:
    """Whoever is wholly over a pit is down."""
    encounter = fight.rules.encounter
    if me.in_fight and encounter.over_pit(fight.board, me.cell, me.size):
        if table.logs:
            table.note(f"{me.name} falls into {encounter.pit_at(me.cell)}.", me, True)
        me.hp = 0
        damage.fall(fight, table, me)


def start_turn(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    """An area hurts whoever starts a turn in it."""
    fall_if_over_pit(fight, table, me)
    if me.in_fight:
        suffer(fight, table, roll(fight, table, me, fight.rules.encounter.harming(fight.board, me.cell, me.size)))


def _warned(mark: Mark, hazard: str) -> Mark:
    if not hazard:
        return mark
    return attrs.evolve(mark, label=f"{mark.label}!", note=f"{mark.note}. {hazard}".removeprefix(". "), hazard=hazard)


def with_damage_warning(fight: Fight, me: Fighter, mark: Mark) -> Mark:
    """The mark of a cell that `me` could move to, with the damage that awaits it there."""
    areas = fight.rules.encounter.harming(fight.board, mark.cell, me.size)
    return _warned(mark, ". ".join([f"{area.name} deals {area.cause.meaning}" for area in areas]))


def with_landing_warning(fight: Fight, mark: Mark) -> Mark:
    """The mark of a cell where a weapon could land, with what that would mean."""
    encounter = fight.rules.encounter
    if mark.cell in encounter.pit_cells:
        return _warned(mark, f"It is lost in {encounter.pit_at(mark.cell)}")
    return _warned(
        mark, ". ".join([f"It lies in {area.name}" for area in encounter.harming(fight.board, mark.cell, 1)])
    )


def path_marks(fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[Mark]:
    """A warning on each step of a path at which an area would hurt `me`."""
    marks: dict[int, Mark] = {}
    for before, cell in zip((me.cell, *path), path, strict=False):
        for area in entered(fight, me, before, cell):
            if not is_spared(fight, me, area):
                hazard = f"{area.name} deals {area.cause.meaning}"
                marks.setdefault(area.number, Mark("provoke", cell, hazard, hazard=hazard))
    return list(marks.values())
