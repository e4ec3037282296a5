"""What a scene settles before its fights begin: the board, the fighters and their items."""

from __future__ import annotations

from typing import Any

import attrs

from simulator.board import EPSILON, Board
from simulator.cache import Budget
from simulator.fight.encounter import brawl
from simulator.fight.guides import Guides
from simulator.fight.zones import Zones


class Plan:
    """How a bot plays a fighter: as the `basic` baseline, the `expert`, or the default bot under optional orders."""

    def __init__(self, basic: bool = False, lines: tuple[tuple[str, str, str], ...] = (), expert: bool = False) -> None:
        self.basic = basic
        self.expert = expert
        self.lines = lines
        """(condition, slot, order). For each slot, the first line whose condition holds is followed."""


@attrs.frozen(eq=False)
class Entry:
    """A fighter as the scene sets it up."""

    name: str
    side: str
    cell: int
    size: int
    plan: Plan
    sheet: dict[str, Any]
    """The system's keys, complete."""
    player: bool = False
    """It is on the players' side."""
    hidden: bool = False
    picture: str = ""


class Seat:
    """The part of an `Entry` that each new fight reads, in a form that is quick to read when compiled."""

    def __init__(self, entry: Entry, side: int) -> None:
        self.name: str = entry.name
        self.side = side
        self.cell: int = entry.cell
        self.size: int = entry.size
        self.plan: Plan = entry.plan
        self.items: list[int] = []
        """All that it brings to the fight."""


class SceneData:
    """What never changes in a fight, and caches that alter no result."""

    def __init__(self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        self.board = board
        self.entries = entries
        self.settings = settings
        self.max_rounds: int = settings["max_rounds"]
        self.sides: tuple[str, ...] = tuple(dict.fromkeys([entry.side for entry in entries]))
        self.seats = [Seat(entry, self.sides.index(entry.side)) for entry in entries]
        self.encounter = brawl(len(entries))
        self.largest = max([1, *[seat.size for seat in self.seats]])
        self.least_move = board.cell_m - EPSILON
        """Fewer metres than this buy no step."""
        self.item_names: list[str] = []
        """By item id."""
        self.damaged_at_start: tuple[int, ...] = ()
        self.guides = Guides(board, {seat.size for seat in self.seats})
        self.zones = Zones(board)
        self.budget = Budget()
        """For the caches of the rules and the bots."""

    def add_item(self, name: str, owner: int, damaged: bool = False) -> int:
        """Add something that fighter `owner` carries, and give its id."""
        item = len(self.item_names)
        self.item_names.append(name)
        self.seats[owner].items.append(item)
        if damaged:
            self.damaged_at_start = (*self.damaged_at_start, item)
        return item
