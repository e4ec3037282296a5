"""What the board says about the cell under the pointer."""

from __future__ import annotations

from collections.abc import Iterable

from simulator.board import LOW, ROUGH, WALL
from simulator.fight.display import listed
from ui.board.marks import MarkSet
from ui.board.position import Position

_TERRAIN = {ROUGH: "Rough ground", LOW: "Low barrier", WALL: "Wall"}


def notes(layers: Iterable[MarkSet], cell: int) -> list[str]:
    """The notes of the marks on a cell. A figure that may be too small to read on the board stands in for one."""
    found = []
    for marks in layers:
        for mark in marks.at(cell):
            if mark.note:
                found.append(mark.note)
            elif mark.label and mark.style in ("scatter", "heat"):
                found.append(f"{marks.legend[mark.style]}: {mark.label}" if mark.style in marks.legend else mark.label)
    return list(dict.fromkeys(found))


def describe(position: Position, layers: Iterable[MarkSet], cell: int) -> str:
    """One line: where the cell is, who and what is on it, and its notes."""
    if cell < 0:
        return ""
    fight = position.fight
    parts = ["{}, {}".format(*fight.board.xy(cell)), _TERRAIN.get(fight.board.terrain[cell], "")]
    if (id := position.fighter_at.get(cell)) is not None:
        me, token = fight.fighters[id], position.tokens[id]
        state = ["dead" if me.dead else "down" if me.down else f"{me.hp}/{me.max_hp}", *token.conditions]
        parts.append(f"{me.name} ({', '.join(dict.fromkeys(state + ['hidden from players'] * token.hidden))})")
    if cell in position.lying:
        parts.append(f"On the ground: {listed(position.lying[cell])}")
    return "  ·  ".join(filter(None, parts + notes(layers, cell)))
