"""The GM's changes that wait for a click on the board."""

from __future__ import annotations

import math
from collections.abc import Callable

import attrs

from simulator.board.terrain import Segment
from simulator.fight import menu
from simulator.fight.actions import GM_DOOR, GM_ENTER, GM_PLACE, Action
from simulator.schema import Data
from ui.board.tools import Pointer
from ui.fight.bridge import Bridge

_DOOR_RANGE = 0.75
"""In cells. The middle of a cell beside a door is within it, for those who click by keyboard."""


@attrs.frozen
class GmClick:
    """One such change."""

    prompt: str
    preview: Callable[[Pointer], tuple[str, str]]
    """A label for the cell, and why a click there would be refused."""
    click: Callable[[Pointer], object]


def placing(bridge: Bridge, id: int) -> GmClick:
    """Moves a fighter, or brings it in if it is out of the fight."""
    me = bridge.fight.fighters[id]

    def action(at: Pointer) -> Action:
        return Action(GM_ENTER if me.away else GM_PLACE, id, at.cell)

    return GmClick(
        f"Click where the GM puts {me.name}",
        lambda at: (me.name, menu.refusal(bridge.fight, action(at))),
        lambda at: bridge.overrule(action(at)),
    )


def adding(bridge: Bridge, sheet: Data, side: str) -> GmClick:
    """Adds a new fighter to a side."""
    name, size = sheet["name"], sheet.get("size", 1)

    def refusal(cell: int) -> str:
        fight = bridge.fight
        if not fight.board.fits(cell, size, fight.shut):
            return f"{name} has no room there"
        parts = fight.board.footprint(cell, size)
        return next((f"{fight.occupant[part].name} stands there" for part in parts if part in fight.occupant), "")

    return GmClick(
        f"Click where the GM puts {name}",
        lambda at: (name, refusal(at.cell)),
        lambda at: bridge.add_fighter(sheet, side, at.cell),
    )


def working_a_door(bridge: Bridge) -> GmClick:
    """Opens or shuts the door nearest to the click, even a locked or a secret one."""
    doors = bridge.fight.board.doors

    def action(at: Pointer) -> Action:
        gap, door = min((_gap(door, at), number) for number, door in enumerate(doors))
        return Action(GM_DOOR, item=door if gap <= _DOOR_RANGE else -1)

    def preview(at: Pointer) -> tuple[str, str]:
        aimed = action(at)
        if aimed.item < 0:
            return "No door", "There is no door there"
        door, verb = doors[aimed.item], "Open" if bridge.fight.shut >> aimed.item & 1 else "Shut"
        return f"{verb} the {'locked ' * door.locked}{'secret ' * door.secret}door", menu.refusal(bridge.fight, aimed)

    def click(at: Pointer) -> None:
        if refusal := preview(at)[1]:
            bridge.refused.emit(refusal)
        else:
            bridge.overrule(action(at))

    return GmClick("Click the door that the GM opens or shuts", preview, click)


def _gap(door: Segment, at: Pointer) -> float:
    dx, dy = door.x2 - door.x1, door.y2 - door.y1
    along = min(1.0, max(0.0, ((at.x - door.x1) * dx + (at.y - door.y1) * dy) / (dx * dx + dy * dy or 1)))
    return math.hypot(door.x1 + along * dx - at.x, door.y1 + along * dy - at.y)
