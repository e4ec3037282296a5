"""Where items are: in a hand, ready, in a pack or on the ground. An item is known by its id."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table


def carried(me: Fighter) -> list[int]:
    """All that a fighter has on it, hands first."""
    return [item for item in (me.main, me.off, *me.ready, *me.pack) if item >= 0]


def lies_at(fight: Fight, item: int) -> int:
    """The cell where an item lies, or -1."""
    for lying, cell in fight.ground:
        if lying == item:
            return cell
    return -1


def within_grasp(fight: Fight, me: Fighter, item: int) -> bool:
    """Whether an item lies on or next to the fighter's cells, over a clear line."""
    cell = lies_at(fight, item)
    return cell >= 0 and reach.touches(fight, me.cell, me.size, cell)


def fetch(fight: Fight, me: Fighter, item: int) -> None:
    """Take an item from the ground or from among the fighter's things. The caller then puts it in a hand."""
    fight.ground = tuple([lying for lying in fight.ground if lying[0] != item])
    me.ready = _without(me.ready, item)
    me.pack = _without(me.pack, item)


def lose(fight: Fight, me: Fighter, item: int) -> None:
    """Take an item away from a fighter."""
    fetch(fight, me, item)
    if me.main == item:
        me.main = -1
    if me.off == item:
        me.off = -1
    fight.rules.refresh(fight, me)


def drop(fight: Fight, me: Fighter, item: int, cell: int) -> None:
    """An item leaves a fighter, and lies on a cell. In a pit, it is gone for good."""
    if cell in fight.rules.encounter.pit_cells:
        destroy(fight, me, item)
        return
    lose(fight, me, item)
    fight.ground = (*fight.ground, (item, cell))


def landing_cells(fight: Fight, beside: Fighter) -> list[int]:
    """The equally likely cells where an item lands beside a fighter: the free ones, or else its own."""
    return reach.free_beside(fight, beside) or [beside.cell]


def drop_beside(fight: Fight, table: Table, me: Fighter, item: int, beside: Fighter) -> int:
    """An item leaves `me`, and lands on one of the `landing_cells` of a fighter. Gives that cell."""
    cells = landing_cells(fight, beside)
    cell = cells[table.draw(len(cells))] if len(cells) > 1 else cells[0]
    drop(fight, me, item, cell)
    return cell


def set_damaged(fight: Fight, me: Fighter, item: int, damaged: bool) -> None:
    """Damage or repair one of a fighter's items."""
    rest = _without(fight.damaged, item)
    fight.damaged = tuple(sorted([*rest, item])) if damaged else rest
    fight.rules.refresh(fight, me)


def destroy(fight: Fight, me: Fighter, item: int) -> None:
    """Break one of a fighter's items for good."""
    fight.damaged = _without(fight.damaged, item)
    fight.broken = tuple(sorted([*fight.broken, item]))
    lose(fight, me, item)


def _without(items: tuple[int, ...], item: int) -> tuple[int, ...]:
    return tuple([other for other in items if other != item]) if item in items else items
