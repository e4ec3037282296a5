"""Wards, and who is caught in an area. `defenses` has Channeling, and `aims` the Test of a Gift."""

from __future__ import annotations

from simulator.board import EPSILON, WALL
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import movement
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.state import Combatant, everyone, with_id

# Wards


def put_ward(fight: Fight, table: Table, me: Combatant, ward: int) -> None:
    """A ward adds Resistance to every type of damage until the end of the next round. Wards do not add up."""
    table.count("ward")
    if ward >= me.ward:
        me.ward, me.ward_until = ward, fight.round + 1
        me.refresh()
    if table.logs:
        table.note(f"{me.name} is warded: Resistance +{me.ward} to all damage through round {me.ward_until}.", me)


def let_ward_fade(fight: Fight, table: Table, me: Combatant) -> None:
    """As a round begins, end a ward whose time is up."""
    if me.ward and me.ward_until < fight.round:
        me.ward = 0
        me.refresh()
        if table.logs:
            table.note(f"The ward on {me.name} fades.", me)


def cast_ward(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """A Gift that only wards can be cast on oneself or an ally, for an Action and with no Test."""
    aim = me.kit.aims[action.option]
    movement.spend_action(fight, table, me)
    if table.logs:
        table.note(f"{me.name} casts {aim.name}.", me)
    put_ward(fight, table, with_id(fight, action.target), aim.ward)


# Areas


def can_centre(fight: Fight, me: Combatant, aim: Aim, cell: int) -> bool:
    """An area is centred on a cell in range and sight."""
    if fight.board.terrain[cell] == WALL:
        return False
    return reach.between(fight, me, me.cell, aim.reach, aim.mode, cell, 1, None) != reach.NO


def _covers(fight: Fight, centre: int, radius: float, cell: int) -> bool:
    """An area stops at walls."""
    board = fight.board
    if board.distance(centre, cell) > radius + EPSILON or board.terrain[cell] == WALL:
        return False
    return cell == centre or board.line(centre, cell, fight.shut).obstacle != WALL


def area_cells(fight: Fight, centre: int, radius: float) -> list[int]:
    """The cells of an area."""
    return [cell for cell in (centre, *fight.board.around(centre, radius)) if _covers(fight, centre, radius, cell)]


def caught(fight: Fight, me: Combatant, centre: int, radius: float) -> list[Combatant]:
    """An area catches allies and the fallen, but never its caster."""
    found = []
    for other in everyone(fight):
        if other is not me and (other.in_fight or (other.down and not other.dead)):
            for part in fight.board.footprint(other.cell, other.size):
                if _covers(fight, centre, radius, part):
                    found.append(other)
                    break
    return found
