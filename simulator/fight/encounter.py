"""What a scene adds to a brawl: groups, areas, goals and staging. docs/encounters.md has the rules."""

from __future__ import annotations

from typing import Final

from simulator.board import Board
from simulator.dice import Dice
from simulator.fight.conditions import Condition

# When a group wakes.
AT_START: Final = "start"
ON_SIGHT: Final = "sight"
WHEN_ATTACKED: Final = "attacked"

# When it flees.
NEVER: Final = "never"
LEADER_DOWN: Final = "leader_down"
HALF_DOWN: Final = "half_down"

# Kinds of goal.
SURVIVE: Final = "survive"
REACH: Final = "reach"
HOLD: Final = "hold"
DEFEAT: Final = "defeat"
PROTECT: Final = "protect"


class Group:
    """Fighters who wake, arrive and flee together."""

    def __init__(self, name: str, wakes: str, arrives: int, flees: str, entry: int, note: str) -> None:
        self.name = name
        self.wakes = wakes
        self.arrives = arrives
        """The round at whose start it comes onto the map."""
        self.flees = flees
        self.entry = entry
        """The cell near which the party starts when this group is taken alone, or -1."""
        self.note = note
        self.members: list[int] = []
        self.leaders: list[int] = []


class Area:
    """Some cells with a name, which may harm, swallow or let out whoever is on them."""

    def __init__(self, name: str, cells: set[int], damage: Dice | None, pit: bool, exit: bool, note: str) -> None:
        self.number = 0
        """Its place among the scene's areas."""
        self.name = name
        self.cells = cells
        self.damage = damage
        self.cause = Condition(f"in {name}", "" if damage is None else damage.text)
        """What its damage is put down to. Its meaning is the dice."""
        self.pit = pit
        self.exit = exit
        self.note = note

    def holds(self, board: Board, cell: int, size: int) -> bool:
        """Whether any part of a footprint is in it."""
        return cell in self.cells if size == 1 else not self.cells.isdisjoint(board.footprint(cell, size))


class SideGoal:
    """Another way for a side to win or lose."""

    def __init__(self, side: int, kind: str, rounds: int, area: Area | None, who: int) -> None:
        self.side = side
        self.kind = kind
        self.rounds = rounds
        self.area = area
        self.who = who
        """A fighter, or -1."""


class Role:
    """One fighter's part in the encounter."""

    def __init__(self) -> None:
        self.group: Group | None = None
        self.turns = 1
        self.opens_doors = True
        self.hp = 0
        """The HP that it starts with, or 0 for all."""
        self.conditions: list[str] = []
        self.disarmed = False
        self.held_by = -1
        self.reserve = False
        """It is off the map until the GM brings it in."""

    def is_staged(self) -> bool:
        """Whether it may start otherwise than on the map, awake and fresh."""
        is_hindered = bool(self.hp or self.conditions) or self.disarmed or self.held_by >= 0
        return is_hindered or self.reserve or self.group is not None


class Encounter:
    """All of these for one scene."""

    def __init__(
        self, groups: list[Group], areas: list[Area], goals: list[SideGoal], order: list[int], roles: list[Role]
    ) -> None:
        self.groups = groups
        self.areas = areas
        self.goals = goals
        self.order = order
        """Who acts first in round 1."""
        self.roles = roles
        """By fighter."""
        self.has_hold = any(goal.kind == HOLD for goal in goals)
        self.harmful = [area for area in areas if area.damage is not None]
        self.harmful_cells: set[int] = {cell for area in self.harmful for cell in area.cells}
        self.pit_cells: set[int] = {cell for area in areas if area.pit for cell in area.cells}
        self.exit_cells: set[int] = {cell for area in areas if area.exit for cell in area.cells}
        for number, area in enumerate(areas):
            area.number = number

    def pit_at(self, cell: int) -> str:
        """The name of the pit that covers a cell."""
        return next(area.name for area in self.areas if area.pit and cell in area.cells)

    def over_pit(self, board: Board, cell: int, size: int) -> bool:
        """Whether a footprint is wholly over pits."""
        return cell in self.pit_cells and (size == 1 or self.pit_cells.issuperset(board.footprint(cell, size)))

    def harming(self, board: Board, cell: int, size: int) -> list[Area]:
        """The areas that deal damage to a footprint."""
        return [area for area in self.harmful if area.holds(board, cell, size)]


def brawl(fighters: int) -> Encounter:
    """The encounter of a scene that has none of the keys."""
    return Encounter([], [], [], [], [Role() for _ in range(fighters)])
