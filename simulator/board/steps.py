"""Where a footprint can stand, the single steps it can take, and where doors are worked from."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from simulator.board.contacts import Probe
from simulator.board.edges import TOUCH, Edge
from simulator.board.grid import DIRECTIONS, MAX_CACHED
from simulator.board.lines import LineGrid
from simulator.board.terrain import CLEAR, LOW, ROUGH, WALL, Segment
from simulator.cache import Budget, Cache

DOOR_COST_M: Final = 2.0

BLOCKED: Final = -1
_ARM: Final = 0.75  # cells from a centre to a door that is next to it


class Step:
    """One step of a footprint, to the top-left cell `to`. It needs the doors in the mask `doors` to be open.

    `cost` is in metres after an even number of diagonal steps, `odd_cost` after an odd number.
    """

    def __init__(
        self, to: int, diagonal: bool, rough: bool, doors: int, entered: tuple[int, ...], cost: float, odd_cost: float
    ) -> None:
        self.to = to
        self.diagonal = diagonal
        self.rough = rough
        self.doors = doors
        self.entered = entered
        self.cost = cost
        self.odd_cost = odd_cost
        self.simple = not doors and cost == odd_cost  # it always costs `cost`, and changes the cost of no later step


class StepGrid(LineGrid):
    """A grid that can be walked on."""

    def __init__(self, rows: Sequence[str], cell_m: float, diagonal: str, segments: Sequence[Segment]) -> None:
        super().__init__(rows, cell_m, diagonal, segments)
        self._diagonal_cost = self.span(1, 1)
        self._odd_diagonal_cost = 2 * cell_m if diagonal == "alternating" else self._diagonal_cost
        self.even = self._odd_diagonal_cost == cell_m and not self.doors and ROUGH not in self.terrain
        """Every step costs one cell."""
        self._rooms: dict[int, int] = {}
        self._steps: Cache[int, tuple[Step, ...]] = Cache(Budget(MAX_CACHED // 2))
        self._plain_steps: dict[int, Step] = {}
        self._door_cells: dict[int, tuple[int, ...]] = {}
        self._doors_near: dict[int, tuple[int, ...]] = {}

    def fits(self, cell: int, size: int, shut: int) -> bool:
        """Whether a footprint stands on floor or rough ground and, if large, has no blocking segment inside it."""
        doors = self._room(cell, size)
        return doors != BLOCKED and not doors & shut

    def steps(self, cell: int, size: int) -> tuple[Step, ...]:
        """The steps that a footprint can take with every door open, clockwise from north."""
        key = size * self._count + cell
        steps = self._steps.get(key)
        if steps is None:
            found: list[Step] = []
            for dx, dy in DIRECTIONS:
                doors = self._passage(cell, size, dx, dy)
                if doors != BLOCKED:
                    found.append(self._step(cell, size, cell + dy * self.width + dx, dx != 0 and dy != 0, doors))
            steps = self._steps.put(key, tuple(found))
        return steps

    def door_cells(self, door: int) -> tuple[int, ...]:
        """The cells from which a door can be opened or shut."""
        cells = self._door_cells.get(door)
        if cells is None:
            edge = self._index.doors[door]
            found: list[int] = []
            top, bottom = math.floor(min(edge.y1, edge.y2)) - 2, math.floor(max(edge.y1, edge.y2)) + 2
            for y in range(max(0, top), min(self.height, bottom + 1)):
                least, greatest = edge.between(y - 1.5, y + 2.5)
                if least <= greatest:
                    for x in range(max(0, math.floor(least) - 2), min(self.width, math.floor(greatest) + 3)):
                        if door in self.doors_near(self.cell(x, y)):
                            found.append(self.cell(x, y))
            cells = self._door_cells[door] = tuple(found)
        return cells

    def doors_near(self, cell: int) -> tuple[int, ...]:
        """The doors that can be opened or shut from a cell: those a step away, and those right beside it."""
        doors = self._doors_near.get(cell)
        if doors is None:
            found: list[int] = []
            if self.doors and self.terrain[cell] < LOW:
                edges = self._edges_at([cell, *self.neighbours(cell)])
                for edge in edges:
                    if edge.door >= 0 and (self._steps_through(cell, edge) or self._beside(cell, edge, edges)):
                        found.append(edge.door)
            doors = self._doors_near[cell] = tuple(sorted(found))
        return doors

    def _steps_through(self, cell: int, door: Edge) -> bool:
        bit = door.bit()
        return any(step.doors & bit != 0 for step in self.steps(cell, 1))

    def _beside(self, cell: int, door: Edge, edges: list[Edge]) -> bool:
        """Whether an arm from the cell's centre gets to the door without passing a wall or another door."""
        x, y = self.xs[cell] + 0.5, self.ys[cell] + 0.5
        px, py = door.nearest(x, y, min(0.5, 0.25 / door.length()))
        distance = math.sqrt((px - x) * (px - x) + (py - y) * (py - y))
        if distance > _ARM + TOUCH:
            return False
        if distance <= 20 * TOUCH:
            return True
        short = 10 * TOUCH / distance
        px, py = px + (x - px) * short, py + (y - py) * short
        column, row = math.floor(px), math.floor(py)
        if not self.inside(column, row) or self.rows[row][column] == "#":
            return False
        probe = Probe(x, y, px, py)
        for edge in edges:
            probe.meet(edge)
        return all(contact.obstacle(-1) != WALL for contact in probe.contacts())

    def _room(self, cell: int, size: int) -> int:
        """The mask of the doors inside a footprint, or BLOCKED if it cannot stand there whatever the doors do."""
        if size == 1:
            return 0 if self.terrain[cell] < LOW else BLOCKED
        key = size * self._count + cell
        known = self._rooms.get(key)
        if known is not None:
            return known
        cells = self.footprint(cell, size)
        doors = 0 if cells else BLOCKED
        for covered in cells:
            if self.terrain[covered] >= LOW:
                doors = BLOCKED
        if doors == 0 and self._has_edges:
            for edge in self._edges_at(cells):
                if edge.enters(self.xs[cell], self.ys[cell], size):
                    doors |= edge.bit() if edge.door >= 0 else BLOCKED
        self._rooms[key] = doors
        return doors

    def _passage(self, cell: int, size: int, dx: int, dy: int) -> int:
        """The mask of the doors that one step needs open, or BLOCKED."""
        x, y = self.xs[cell] + dx, self.ys[cell] + dy
        if x < 0 or y < 0 or x >= self.width or y >= self.height:
            return BLOCKED
        down = dy * self.width
        doors = self._room(cell + down + dx, size)
        if doors == BLOCKED:
            return BLOCKED
        filling = self.filling
        if size == 1 and not self._has_edges:
            return BLOCKED if dx and dy and filling[cell + dx] >= LOW and filling[cell + down] >= LOW else 0
        cells = self.footprint(cell, size)
        for start in cells:
            end = start + down + dx
            if dx and dy and filling[start + dx] >= LOW and filling[start + down] >= LOW:
                return BLOCKED
            if self._has_edges and (
                self._index.at(self.xs[start], self.ys[start]) or self._index.at(self.xs[end], self.ys[end])
            ):
                line = self.line(start, end, 0) if start < end else self.line(end, start, 0)
                if line.obstacle != CLEAR:
                    return BLOCKED
                doors |= line.doors
        return doors if cells else BLOCKED

    def _step(self, cell: int, size: int, to: int, diagonal: bool, doors: int) -> Step:
        """A step known to be possible. Small fighters' steps into one cell share two objects, straight and diagonal."""
        if size > 1 or doors:
            before = self.footprint(cell, size)
            return self._priced(to, diagonal, doors, tuple([c for c in self.footprint(to, size) if c not in before]))
        key = 2 * to + (1 if diagonal else 0)
        step = self._plain_steps.get(key)
        if step is None:
            step = self._plain_steps[key] = self._priced(to, diagonal, 0, (to,))
        return step

    def _priced(self, to: int, diagonal: bool, doors: int, entered: tuple[int, ...]) -> Step:
        rough = False
        for cell in entered:
            rough = rough or self.terrain[cell] == ROUGH
        factor = 2.0 if rough else 1.0
        cost = self._diagonal_cost if diagonal else self.cell_m
        odd_cost = self._odd_diagonal_cost if diagonal else self.cell_m
        return Step(to, diagonal, rough, doors, entered, cost * factor, odd_cost * factor)
