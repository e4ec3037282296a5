"""Moving and doors, which work alike in every system."""

from __future__ import annotations

from typing import Final

from simulator.board import DOOR_COST_M, EPSILON
from simulator.fight import groups, triggers
from simulator.fight.actions import DOOR, MOVE, Action, ActionRule
from simulator.fight.attachments import fire
from simulator.fight.display import Event, Offer
from simulator.fight.endings import wins_on
from simulator.fight.fighter import Fighter
from simulator.fight.leaving import has_in_reach, leavings
from simulator.fight.passage import Passage, after_shift
from simulator.fight.paths import FAR, Search, Walk, path_cost, pushed
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.wording import metres


def place_name(fight: Fight, cell: int) -> str:
    """A cell as the log writes it."""
    return f"({fight.board.xs[cell]}, {fight.board.ys[cell]})"


def landing_name(fight: Fight, cell: int) -> str:
    """A cell where an item lands, as the log writes it."""
    encounter = fight.rules.encounter
    return place_name(fight, cell) + (
        f", and is lost in {encounter.pit_at(cell)}" if cell in encounter.pit_cells else ""
    )


def pit_refusal(fight: Fight, me: Fighter, cell: int) -> str:
    """Why `me` will not stand on a cell that has room for it."""
    encounter = fight.rules.encounter
    return (
        f"{me.name} would fall into {encounter.pit_at(cell)}" if encounter.over_pit(fight.board, cell, me.size) else ""
    )


def room_refusal(fight: Fight, me: Fighter, cell: int, opening: bool = False) -> str:
    """Why `me` cannot stand on `cell`; with `opening`, once it has opened any door there."""
    board = fight.board
    if not 0 <= cell < board.width * board.height:
        return "That is off the map"
    if not board.fits(cell, me.size, 0 if opening else fight.shut):
        return "Nobody can stand there" if me.size == 1 else f"{me.name} has no room there"
    for part in board.footprint(cell, me.size):
        other = fight.occupant.get(part)
        if other is not None and other is not me:
            return f"{other.name} stands there"
    return ""


def route(fight: Fight, me: Fighter, cell: int) -> tuple[int, ...]:
    """The cheapest path to `cell` that `me` can still afford this turn; empty if there is none."""
    search = Search(fight, me, fight.rules.allowance(me)[1])
    return search.path(cell) if cell in search.costs else ()


def move_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    """Why a move, whose path has been filled in where there is one, cannot be made."""
    refusal = fight.rules.held(me) or room_refusal(fight, me, action.cell, True) or pit_refusal(fight, me, action.cell)
    if refusal:
        return refusal
    if action.cell == me.cell:
        return f"{me.name} is there already"
    farthest = fight.rules.allowance(me)[1]
    if farthest < EPSILON:
        return f"{me.name} has no movement left"
    if not action.path:
        return f"No path of {metres(farthest)} or less leads there"
    cost = path_cost(fight, me, action.path) if action.path[-1] == action.cell else FAR
    if cost >= FAR:
        return "That path is blocked"
    return f"That costs {metres(cost)}; {me.name} has {metres(farthest)}" if cost > farthest + EPSILON else ""


def walk(fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
    """Take a legal path to a free cell, and pay for it. A rule that is attached to steps may cut it short."""
    if fight.rules.attached[triggers.LEAVES_REACH]:
        _walk_watched(fight, table, me, path)
    else:
        _walk_on(fight, table, me, path)


def _walk_watched(fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
    """Halt before each step out of an enemy's reach. A walk that is stopped there has cost that step all the same."""
    done, cell = 0, me.cell
    for each in leavings(fight, me, path):
        if each.halt > done and _can_go_on(fight, me, cell, path[done:]):
            _walk_on(fight, table, me, path[done : each.halt])
            done, cell = each.halt, path[each.halt - 1]
        if not _can_go_on(fight, me, cell, path[done:]):
            return
        if each.foe.in_fight and has_in_reach(fight, each.foe, me, cell):
            fire(fight, table, triggers.LEAVES_REACH, each.foe, me)
            if me.in_fight and not _can_go_on(fight, me, cell, path[done:]):
                fight.rules.pay_move(fight, table, me, min(fight.board.cell_m, fight.rules.allowance(me)[1]))
                return
    if _can_go_on(fight, me, cell, path[done:]):
        _walk_on(fight, table, me, path[done:])


def _can_go_on(fight: Fight, me: Fighter, cell: int, rest: tuple[int, ...]) -> bool:
    """Whether a mover is still on `cell`, and the rest of its path is still open and within its means."""
    if not (rest and me.in_fight and me.cell == cell and fight.is_free(me, rest[-1])):
        return False
    return path_cost(fight, me, rest) <= fight.rules.allowance(me)[1] + EPSILON


def _walk_on(fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
    if not fight.rules.attached[triggers.STEP]:
        _take_leg(fight, table, me, path)
        return
    done = 0
    for steps, cell in enumerate(path, 1):
        if fight.is_free(me, cell):
            _take_leg(fight, table, me, path[done:steps])
            done = steps
            fire(fight, table, triggers.STEP, me)
            if not (me.in_fight and me.conditions.moves and me.cell == cell):
                return


def _take_leg(fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
    if not fight.rules.eventful:
        _pay_and_go(fight, table, me, path)
        return
    while path:
        passage = Passage(fight, me)
        steps = passage.on_foot(table, path)
        _pay_and_go(fight, table, me, path[:steps])
        passage.end(table)
        if not (me.in_fight and me.conditions.moves) or wins_on(fight, me, me.cell):
            return
        path = path[steps:]


def _pay_and_go(fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
    if not path:
        return
    shut = fight.shut
    if fight.board.even:
        cost = float(len(path)) * fight.board.cell_m
    else:
        taken = Walk(fight, me)
        taken.along(path, FAR)
        cost, me.odd, fight.shut = taken.cost, taken.odd, taken.shut
    fight.rules.pay_move(fight, table, me, cost)
    if table.logs:
        if fight.shut != shut:
            table.note(f"{me.name} opens a door on the way.", me, kind="door")
        text = f"{me.name} moves {metres(cost)} to {place_name(fight, path[-1])}."
        table.emit(Event("move", text, me.id, cells=(me.cell, *path)))
    fight.place(me, path[-1])


def shift(fight: Fight, table: Table, me: Fighter, cell: int, verb: str, through: tuple[int, ...] = ()) -> None:
    """Put a fighter on a free cell at no cost, and log "<name> <verb> to <cell>"."""
    if table.logs:
        table.emit(Event("move", f"{me.name} {verb} to {place_name(fight, cell)}.", me.id, cells=(me.cell, cell)))
    start = me.cell
    fight.place(me, cell)
    if fight.rules.eventful:
        after_shift(fight, table, me, start, (*through, cell))
    fire(fight, table, triggers.STEP, me)


def push(fight: Fight, table: Table, me: Fighter, other: Fighter, distance: float, verb: str) -> bool:
    """Shift `other` straight away from `me`, as far as there is room. False if there is none."""
    cells = pushed(fight, other, me, distance)
    if cells:
        shift(fight, table, other, cells[-1], verb, cells[:-1])
    return bool(cells)


def doors_beside(fight: Fight, me: Fighter) -> list[int]:
    """The doors that `me` knows of, and could lay a hand on from where it stands."""
    board, unknown = fight.board, fight.rules.seats[me.id].secret & ~fight.known_doors & fight.shut
    near = {door for part in board.footprint(me.cell, me.size) for door in board.doors_near(part)}
    return sorted([door for door in near if not unknown >> door & 1])


def door_refusal(fight: Fight, me: Fighter, door: int) -> str:
    """Why `me` cannot open or shut a door."""
    if door not in doors_beside(fight, me):
        return f"{me.name} is not beside that door"
    if fight.barred_to(me) >> door & 1:
        return "That door is locked" if fight.board.locked >> door & 1 else f"{me.name} cannot open doors"
    held = fight.rules.held(me)
    if held:
        return held
    if fight.rules.allowance(me)[1] < DOOR_COST_M - EPSILON:
        return f"A door takes {metres(DOOR_COST_M)} of movement"
    return doorway_refusal(fight, door)


def doorway_refusal(fight: Fight, door: int) -> str:
    """Why an open door cannot be shut."""
    if not fight.shut >> door & 1:
        for other in fight.fighters:
            if (
                other.in_fight
                and other.size > 1
                and not fight.board.fits(other.cell, other.size, fight.shut | 1 << door)
            ):
                return f"{other.name} stands in the doorway"
    return ""


def work_door(fight: Fight, table: Table, me: Fighter, door: int) -> None:
    """Open a shut door, or shut an open one."""
    fight.rules.pay_move(fight, table, me, DOOR_COST_M)
    swing(fight, door)
    if table.logs:
        table.note(f"{me.name} {'shuts' if fight.shut >> door & 1 else 'opens'} a door.", me, kind="door")
    groups.look_around(fight, table)


def swing(fight: Fight, door: int) -> None:
    """Open or shut a door, which is then no secret."""
    fight.shut ^= 1 << door
    fight.known_doors |= fight.board.secret & 1 << door


def door_offers(fight: Fight, me: Fighter) -> list[Offer]:
    """A menu entry for each door beside `me`."""
    offers = []
    for door in doors_beside(fight, me):
        segment = fight.board.doors[door]
        dx = (segment.x1 + segment.x2 - me.size) / 2 - fight.board.xs[me.cell]
        dy = (segment.y1 + segment.y2 - me.size) / 2 - fight.board.ys[me.cell]
        way = ("east" if dx > 0 else "west") if abs(dx) > abs(dy) else ("south" if dy > 0 else "north")
        label = f"{'Open' if fight.shut >> door & 1 else 'Shut'} the door to the {way}"
        offers.append(Offer(Action(DOOR, item=door), label, f"{metres(DOOR_COST_M)} of movement"))
    return offers


def _move(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    walk(fight, table, me, action.path)


def _door_refusal(fight: Fight, me: Fighter, action: Action) -> str:
    return door_refusal(fight, me, action.item)


def _door(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    work_door(fight, table, me, action.item)


ACTIONS: Final[dict[str, ActionRule]] = {MOVE: ActionRule(move_refusal, _move), DOOR: ActionRule(_door_refusal, _door)}
"""A system in which moves can be interrupted has its own MOVE, which calls `walk` for each leg."""
