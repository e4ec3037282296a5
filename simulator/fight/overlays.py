# not compiled
"""The marks that all systems draw: reach, threat, and cells to slip away to."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.fight import hazards
from simulator.fight.display import Mark
from simulator.fight.fighter import Fighter
from simulator.fight.reach import PAST, reach_cells, sight, threats_at
from simulator.fight.state import Fight
from simulator.fight.system import Overlay
from simulator.wording import listed


def reach_marks(fight: Fight, me: Fighter, other: Fighter | None = None) -> list[Mark]:
    """The cells that its main hand reaches."""
    cells = reach_cells(fight, me, me.reach, me.mode)
    return [Mark("past" if result == PAST else "reach", cell) for cell, result in cells.items()]


def why_out_of_reach(fight: Fight, me: Fighter, cell: int) -> list[Mark]:
    """The blocked line to an open cell that is within the distance of its main hand, but not in its reach."""
    board = fight.board
    if not 0 < board.gap(me.cell, me.size, cell, 1) <= me.reach + EPSILON or not board.fits(cell, 1, 0):
        return []
    target = fight.rules.new_fighter(me.id)
    target.cell, target.size = cell, 1
    weapon = f"the {fight.rules.item_names[me.main]}" if me.main >= 0 else "a bare hand"
    line = sight(fight, me, target, me.reach, me.mode, weapon)
    return [line.mark()] if line.refusal else []


def threat_marks(fight: Fight, me: Fighter, other: Fighter | None = None) -> list[Mark]:
    """How many enemies of `me` reach each cell."""
    names: dict[int, list[str]] = {}
    for foe in fight.foes(me):
        for cell in reach_cells(fight, foe, foe.reach, foe.mode):
            names.setdefault(cell, []).append(foe.name)
    return [
        Mark("threat", cell, str(len(who)), float(len(who)), note=f"Reached by {listed(who)}")
        for cell, who in sorted(names.items())
    ]


def refuge_marks(fight: Fight, me: Fighter, cells: list[int]) -> list[Mark]:
    """Cells that a free move can end on, each with the enemies who still reach it."""
    marks = []
    for cell in cells:
        who = [foe.name for foe in threats_at(fight, me, cell)]
        note = f"Reached by {listed(who)}" if who else "Out of every enemy's reach"
        mark = Mark("evade", cell, str(len(who)), float(len(who)), note=note)
        marks.append(hazards.with_damage_warning(fight, me, mark))
    return marks


REACH: Final = Overlay(
    "reach", "Reach", "R", (("reach", "Reach"), ("past", "Only past an ally or barrier")), reach_marks
)
THREAT: Final = Overlay("threat", "Threat", "T", (("threat", "Enemies that reach the cell"),), threat_marks)
