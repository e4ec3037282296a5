"""What the board says about the cell under the pointer."""

from __future__ import annotations

from collections.abc import Iterable

from simulator.board import LOW, ROUGH, WALL
from simulator.wording import listed
from ui.board.areas import effects_of
from ui.board.canvas import NO_BRUSH, Canvas, inset, pen
from ui.board.marks import MarkSet
from ui.board.position import Position
from ui.board.tools import Pointer
from ui.theme import faded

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


def describe(position: Position, layers: Iterable[MarkSet], cell: int, more: Iterable[str] = ()) -> str:
    """One line: where the cell is, who and what is on it, its notes, and any `more`."""
    if cell < 0:
        return ""
    fight = position.fight
    parts = ["{}, {}".format(*fight.board.xy(cell)), _TERRAIN.get(fight.board.terrain[cell], "")]
    for area in fight.rules.encounter.areas:
        if cell in area.cells:
            does = effects_of(area)
            parts.append(f"{area.name} ({', '.join(does)})" if does else area.name)
    for id in position.heaps.get(cell, ()):
        me, token = fight.fighters[id], position.tokens[id]
        state = ["dead" if me.dead else "down" if me.down else f"{me.hp}/{me.max_hp}", *token.conditions]
        parts.append(f"{me.name} ({', '.join(dict.fromkeys(state + ['hidden from players'] * token.hidden))})")
    if cell in position.lying:
        parts.append(f"On the ground: {listed(position.lying[cell])}")
    return "  ·  ".join(filter(None, [*parts, *notes(layers, cell), *more]))


def paint_cursor(canvas: Canvas, at: Pointer) -> None:
    """Outline the cell: faintly for the mouse, boldly for the keyboard."""
    if at.cell >= 0:
        canvas.painter.setBrush(NO_BRUSH)
        canvas.painter.setPen(pen(canvas.theme.warning, 3) if at.keyboard else pen(faded(canvas.theme.text, 0.5), 1))
        canvas.painter.drawRect(inset(canvas.rect(at.cell), 0.5))
