"""Widens doors that no step from centre to centre can pass."""

from __future__ import annotations

import math
from itertools import product
from typing import Final

import attrs

from simulator.board import Board, Segment
from simulator.board.edges import TOUCH
from simulator.files.maps.walls import Point, Walls, ends, length, towards
from simulator.wording import counted

# How far each end of a door may move along its wall, in cells, the least change first.
_SHIFTS: Final = sorted(product((0.0, 0.06, 0.27, 0.56), repeat=2), key=sum)[1:]
_MARGIN: Final = 2  # cells round a door that a trial looks at
_MAX_DOORS: Final = 2000
_MAX_WORK: Final = 100_000


def widen_doorways(rows: list[str], segments: list[Segment], warnings: list[str]) -> list[Segment]:
    """The segments with every doorway passable that a small change can make so. The rest are named in `warnings`."""
    doors = [number for number, segment in enumerate(segments) if segment.kind == "door"]
    if not doors:
        return segments
    plan = _Plan(Walls(segments, len(rows[0]), len(rows)))
    widened = 0
    blocked: list[str] = []
    for done, door in enumerate(doors):
        if done >= _MAX_DOORS or plan.walls.looked_at > _MAX_WORK:
            warnings.append(f"Did not check whether the last {counted(len(doors) - done, 'door')} can be passed.")
            break
        if plan.leads_off_the_map(door) or plan.passable(door, {}):
            continue
        if plan.widen(door):
            widened += 1
        else:
            (x1, y1), (x2, y2) = ends(segments[door])
            blocked.append(f"({int((x1 + x2) / 2)}, {int((y1 + y2) / 2)})")
    if widened:
        warnings.append(f"Widened {counted(widened, 'door')} so that a fighter can step through.")
    if blocked:
        places = ", ".join(blocked[:8]) + (" and more" if len(blocked) > 8 else "")
        warnings.append(f"No fighter can step through {counted(len(blocked), 'door')}, at {places}.")
    return [segment for segment in plan.segments if segment is not None]


class _Plan:
    """The segments as changed so far. A removed one is None, so that the others keep their numbers."""

    def __init__(self, walls: Walls) -> None:
        self.walls = walls
        self.segments: list[Segment | None] = list(walls.segments)

    def leads_off_the_map(self, door: int) -> bool:
        """Whether it lies wholly beyond the outermost cell centres."""
        (x1, y1), (x2, y2) = ends(self.walls.segments[door])
        width, height = self.walls.width, self.walls.height
        return min(max(x1, x2), max(y1, y2), width - min(x1, x2), height - min(y1, y2)) <= 0.5

    def passable(self, door: int, changes: dict[int, Segment | None]) -> bool:
        """Whether, after these changes, some step needs this door open and can be taken once it is."""
        start, end = ends(self.walls.segments[door])
        left, top = (max(0, int(min(start[axis], end[axis])) - _MARGIN) for axis in (0, 1))
        width = min(self.walls.width, int(max(start[0], end[0])) + _MARGIN + 1) - left
        height = min(self.walls.height, int(max(start[1], end[1])) + _MARGIN + 1) - top
        numbers = [door, *(number for number in self.walls.near(start, end, _MARGIN) if number != door)]
        nearby = [
            Segment(s.x1 - left, s.y1 - top, s.x2 - left, s.y2 - top, s.kind)
            for number in numbers
            if (s := changes.get(number, self.segments[number])) is not None
        ]
        board = Board(["." * width] * height, segments=nearby)
        return any(step.doors & 1 for cell in board.door_cells(0) for step in board.steps(cell, 1))

    def widen(self, door: int) -> bool:
        segment = self.walls.segments[door]
        for shifts in _SHIFTS:
            changes: dict[int, Segment | None] = {}
            start, end = (self._slide(door, *pair, changes) for pair in zip(ends(segment), shifts, strict=True))
            if start is None or end is None or math.dist(start, end) <= length(segment):
                continue
            changes[door] = attrs.evolve(segment, x1=start[0], y1=start[1], x2=end[0], y2=end[1])
            if self.passable(door, changes):
                for number, changed in changes.items():
                    self.segments[number] = changed
                return True
        return False

    def _slide(self, number: int, point: Point, distance: float, changes: dict[int, Segment | None]) -> Point | None:
        """Move a door's end along the wall that it meets, which gives way. It cannot move past a junction."""
        while distance > TOUCH:
            others = [other for other in self.walls.near(point, point, TOUCH) if other != number]
            others = [other for other in others if self.walls.edge(other).touches(*point)]
            if len(others) != 1:
                return None
            number = others[0]
            wall = changes.get(number, self.segments[number])
            if wall is None or wall.kind != "wall":
                return None
            near, far = sorted(ends(wall), key=lambda end: math.dist(end, point))
            if math.dist(near, point) > 2 * TOUCH:
                return None
            reached = far if length(wall) <= distance + 2 * TOUCH else towards(near, far, distance)
            if self._is_met(number, near, reached):
                return None
            changes[number] = None if reached == far else Segment(*reached, *far, "wall")
            point, distance = reached, distance - length(wall)
        return point

    def _is_met(self, number: int, start: Point, end: Point) -> bool:
        """Whether another segment ends on a stretch of wall, and would be left hanging without it."""
        edge = self.walls.edge(number)
        tips = [tip for other in self.walls.near(start, end, TOUCH) for tip in ends(self.walls.segments[other])]
        short = math.dist(start, end) - 2 * TOUCH
        return any(edge.touches(*tip) and max(math.dist(tip, start), math.dist(tip, end)) < short for tip in tips)
