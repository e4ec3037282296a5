"""What a scene settles before its fights begin: the board, the fighters and their items."""

from __future__ import annotations

from typing import Any, Final

import attrs

from simulator.board import EPSILON, Board
from simulator.cache import Budget, Cache
from simulator.fight.encounter import Encounter, brawl
from simulator.fight.guides import Guides
from simulator.fight.ways import Ways
from simulator.fight.zones import Zones

_MOST_KEPT: Final = 400_000
"""Of kits and what follows from them. Whenever they are forgotten, the bots must weigh everything again."""
_MOST_GUIDES: Final = 48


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
        self.hidden: bool = entry.hidden
        self.barred = 0
        """The mask of doors that it can never open."""
        self.secret = 0
        """Those that are walls to it until they have been opened."""
        self.items: list[int] = []
        """All that it brings to the fight."""
        self.supplies: list[Any] = []
        """Those of its items that are not weapons, each a `supplies.Supply`."""
        self.tags: list[str] = entry.sheet.get("tags", [])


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
        self.eventful = False
        """The scene has groups, areas, goals or a staged order."""
        self.hindered = False
        """It has pits, or doors that someone cannot open."""
        self.largest = max([1, *[seat.size for seat in self.seats]])
        self.least_move = board.cell_m - EPSILON
        """Fewer metres than this buy no step."""
        self.item_names: list[str] = []
        """By item id."""
        self.damaged_at_start: tuple[int, ...] = ()
        self.guides = Guides(Ways(board, 0, set(), set()), {seat.size for seat in self.seats})
        """For the board alone. `Fight.guides_for` gives those that suit a fighter."""
        self._hindered_guides: Cache[int, Guides] = Cache(Budget(_MOST_GUIDES))
        self.zones = Zones(board)
        self.budget = Budget(_MOST_KEPT)
        """For the caches of the rules and the bots."""

    def set_encounter(self, encounter: Encounter) -> None:
        """Take on an encounter. Without a players' side, secret doors are kept from the first."""
        board, roles = self.board, encounter.roles
        players = next((seat.side for seat, entry in zip(self.seats, self.entries, strict=True) if entry.player), 0)
        for seat, role in zip(self.seats, roles, strict=True):
            seat.barred = board.locked if role.opens_doors else (1 << len(board.doors)) - 1
            seat.secret = board.secret if seat.side == players else 0
        self.encounter = encounter
        self.hindered = bool(encounter.pit_cells) or any(seat.barred or seat.secret for seat in self.seats)
        has_parts = bool(encounter.groups or encounter.areas or encounter.goals or encounter.order)
        self.eventful = has_parts or any(role.turns > 1 for role in roles)

    def guides_without(self, barred: int) -> Guides:
        """The guides that lead into no pit, and through none of these doors."""
        pits = self.encounter.pit_cells
        if not (barred or pits):
            return self.guides
        guides = self._hindered_guides.get(barred)
        if guides is None:
            guides = Guides(Ways(self.board, barred, pits, set()), {seat.size for seat in self.seats})
            self._hindered_guides.put(barred, guides)
        return guides

    def add_item(self, name: str, owner: int, damaged: bool = False) -> int:
        """Add something that fighter `owner` carries, and give its id."""
        item = len(self.item_names)
        self.item_names.append(name)
        self.seats[owner].items.append(item)
        if damaged:
            self.damaged_at_start = (*self.damaged_at_start, item)
        return item
