"""Position: the winner moves up to its Pace, or finishes a move that was interrupted."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.fight import afflictions, moves, triggers
from simulator.fight.attachments import fire
from simulator.fight.choices import Choice, cell_answers
from simulator.fight.display import Event
from simulator.fight.passage import after_shift
from simulator.fight.paths import Search, Walk
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import grapples
from simulator.rules.clash.conditions import FLOORED, GRAPPLED, GRAPPLING
from simulator.rules.clash.state import Combatant
from simulator.wording import metres

FINISH_MOVE: Final = -1
"""The answer, in place of a cell, that goes on with an interrupted move."""
FINISH_MOVE_NAME: Final = "finish_move"


class PositionChoice(Choice[int]):
    """Where a won Position goes. `rest` is the path left of a move that was interrupted."""

    topic: ClassVar[str] = "position"

    def __init__(self, fight: Fight, me: Combatant, rest: tuple[int, ...]) -> None:
        super().__init__(me)
        self.fight = fight
        self.me = me
        self.rest = rest

    def answers(self) -> dict[str, int]:
        found = cell_answers([self.me.cell, *search(self.fight, self.me).costs])
        if self.rest:
            found[FINISH_MOVE_NAME] = FINISH_MOVE
        return found


def can_move(me: Combatant) -> bool:
    """Whatever stops a move stops a Position, except that a holder may let go by moving."""
    return me.conditions.minus(GRAPPLING).moves


def search(fight: Fight, me: Combatant) -> Search:
    """Where a won Position can take a fighter. It pays for rough ground and doors."""
    return Search(fight, me, me.kit.pace if can_move(me) else 0.0)


def take(fight: Fight, table: Table, me: Combatant, rest: tuple[int, ...]) -> bool:
    """Carry out a won Position. True if the winner goes on with its interrupted move."""
    table.count("position")
    if not can_move(me):
        _stay_put(fight, table, me)
        return False
    cell = table.choose(PositionChoice(fight, me, rest))
    goes_on = cell == FINISH_MOVE
    if not goes_on and cell != me.cell:
        _move_to(fight, table, me, cell)
    elif table.logs:
        table.note(f"{me.name} {'goes on with its move' if goes_on else 'stays where it is'}.", me)
    return goes_on


def _stay_put(fight: Fight, table: Table, me: Combatant) -> None:
    """A floored winner stands up instead, and a grappled one stays where it is."""
    if me.conditions.has(FLOORED):
        afflictions.lift(fight, me, FLOORED)
        if table.logs:
            table.note(f"{me.name} stands up.", me)
    elif table.logs:
        why = "is held" if me.conditions.has(GRAPPLED) else me.conditions.minus(GRAPPLING).why_stuck()
        table.note(f"{me.name} {why}, and cannot move.", me)


def _move_to(fight: Fight, table: Table, me: Combatant, cell: int) -> None:
    """Nobody can interrupt this move, so its path matters only to shut doors, to an encounter and to the log."""
    grapples.end(fight, table, me)
    start = me.cell
    path: tuple[int, ...] = ()
    if table.logs or fight.shut or fight.rules.eventful:
        path = search(fight, me).path(cell)
        walk = Walk(fight, me)
        for step in path:
            walk.go(step)
        if table.logs:
            if walk.shut != fight.shut:
                table.note(f"{me.name} opens a door on the way.", me, kind="door")
            text = f"{me.name} takes Position, {metres(walk.cost)} to {moves.place_name(fight, cell)}."
            table.emit(Event("move", text, me.id, cells=(me.cell, *path), overlay="position"))
        fight.shut = walk.shut
    fight.place(me, cell)
    me.end_move()
    after_shift(fight, table, me, start, path)
    fire(fight, table, triggers.STEP, me)
