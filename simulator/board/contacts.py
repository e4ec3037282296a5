"""Where a straight line meets segments and corners, and whether it gets past.

Every place of contact has a left and a right side. A segment that ends on the line closes the side on which it
lies; one that crosses the line, or runs along it, closes both. Terrain at a grid corner closes its own side.
The line gets past by the more open side, so a free end or an outer corner lets it by, and no joint does.
"""

from __future__ import annotations

import math
from typing import Final

from simulator.board.edges import TOUCH, Edge
from simulator.board.terrain import CLEAR, WALL

# A centre that lies on a door counts as lying a hair's breadth this way from it: south of a level door and east of
# an upright one. The slope is irrational, so that no line between two centres is parallel to it.
_ASIDE_X: Final = 1.0
_ASIDE_Y: Final = 0.6180339887498949


class Contact:
    """A stretch of a line, mostly one point, with the obstacle and the mask of doors on each side of it."""

    def __init__(self, start: float, end: float, left: int, right: int, left_doors: int, right_doors: int) -> None:
        self.start = start
        self.end = end
        self.left = left
        self.right = right
        self.left_doors = left_doors
        self.right_doors = right_doors

    def obstacle(self, shut: int) -> int:
        left = WALL if self.left_doors & shut else self.left
        right = WALL if self.right_doors & shut else self.right
        return left if left < right else right

    def closing(self, shut: int) -> int:
        """The mask of those shut doors that make it a worse obstacle than it is with every door open."""
        level = self.obstacle(shut)
        doors = (self.left_doors if self.left < level else 0) | (self.right_doors if self.right < level else 0)
        return doors & shut


class Probe:
    """Collects the contacts of the line from one point to another."""

    def __init__(self, ax: float, ay: float, bx: float, by: float) -> None:
        self._ax = ax
        self._ay = ay
        self._bx = bx
        self._by = by
        self._length = math.sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay))
        self._ux = (bx - ax) / self._length
        self._uy = (by - ay) / self._length
        self._found: list[Contact] = []

    def corner(self, share: float, left: int, right: int) -> None:
        """Note the terrain on the two sides of a grid corner, `share` of the way along."""
        at = share * self._length
        self._found.append(Contact(at, at, left, right, 0, 0))

    def meet(self, edge: Edge) -> None:
        """Note what an edge does to the line, if anything."""
        ux, uy = self._ux, self._uy
        x1, y1, x2, y2 = edge.x1 - self._ax, edge.y1 - self._ay, edge.x2 - self._ax, edge.y2 - self._ay
        left1, left2 = x1 * uy - y1 * ux, x2 * uy - y2 * ux
        if (left1 > TOUCH and left2 > TOUCH) or (left1 < -TOUCH and left2 < -TOUCH):
            return
        at1, at2 = x1 * ux + y1 * uy, x2 * ux + y2 * uy
        on1, on2 = abs(left1) <= TOUCH, abs(left2) <= TOUCH
        if on1 and on2:
            self._run_along(edge, max(0.0, min(at1, at2)), min(self._length, max(at1, at2)))
        elif edge.touches(self._ax, self._ay):
            self._leave(edge, self._ax, self._ay, ux, uy, 0.0)
        elif edge.touches(self._bx, self._by):
            self._leave(edge, self._bx, self._by, -ux, -uy, self._length)
        else:
            at = at1 if on1 else at2 if on2 else at1 + (at2 - at1) * left1 / (left1 - left2)
            if 0.0 < at < self._length:
                self._close(edge, at, at, max(left1, left2) > TOUCH, min(left1, left2) < -TOUCH)

    def contacts(self) -> list[Contact]:
        """The places of contact in order, with those that touch each other joined into one."""
        joined: list[Contact] = []
        for contact in sorted(self._found, key=_start):
            if joined and contact.start <= joined[-1].end + 2 * TOUCH:
                last = joined[-1]
                last.end = max(last.end, contact.end)
                last.left = max(last.left, contact.left)
                last.right = max(last.right, contact.right)
                last.left_doors |= contact.left_doors
                last.right_doors |= contact.right_doors
            else:
                joined.append(contact)
        return joined

    def _close(self, edge: Edge, start: float, end: float, left: bool, right: bool) -> None:
        level, bit = edge.level, edge.bit()
        self._found.append(
            Contact(
                start, end, level if left else CLEAR, level if right else CLEAR, bit if left else 0, bit if right else 0
            )
        )

    def _run_along(self, edge: Edge, start: float, end: float) -> None:
        """An edge in line blocks, except a door on which the line begins or ends: the line runs beside that one."""
        if end - start <= TOUCH:
            return
        if edge.door >= 0 and (start <= TOUCH or end >= self._length - TOUCH):
            line_is_left = _ASIDE_X * self._uy - _ASIDE_Y * self._ux > 0.0
            self._close(edge, start, end, not line_is_left, line_is_left)
        else:
            self._close(edge, start, end, True, True)

    def _leave(self, edge: Edge, x: float, y: float, ux: float, uy: float, at: float) -> None:
        """An edge through an end of the line blocks if it comes between the line and the side that end belongs to."""
        turn = _ASIDE_X * uy - _ASIDE_Y * ux
        for dx, dy in [(edge.x1 - x, edge.y1 - y), (edge.x2 - x, edge.y2 - y)]:
            between = (_ASIDE_X * dy - _ASIDE_Y * dx) * turn > 0.0 and (dx * uy - dy * ux) * turn > 0.0
            if between and dx * dx + dy * dy > TOUCH * TOUCH:
                self._close(edge, at, at, True, True)


def _start(contact: Contact) -> float:
    return contact.start
