"""What bots search the map for."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Goal
from simulator.fight.reach import NO, between, touches
from simulator.fight.state import Fight


class _Toward(Goal):
    """A goal within `reach` of a box of cells."""

    def __init__(self, fight: Fight, me: Fighter, box: tuple[int, int, int, int], reach: float) -> None:
        self.fight = fight
        self.me = me
        self.reach = reach
        self.left, self.top = box[0] - me.size + 1, box[1] - me.size + 1
        self.right, self.bottom = box[2], box[3]
        # An alternating path can be one diagonal cheaper than the ruler says.
        self.slack = reach + (fight.board.cell_m if fight.board.diagonal == "alternating" else 0.0)

    def estimate(self, cell: int) -> float:
        board = self.fight.board
        x, y = board.xs[cell], board.ys[cell]
        dx = self.left - x if x < self.left else x - self.right if x > self.right else 0
        dy = self.top - y if y < self.top else y - self.bottom if y > self.bottom else 0
        left = board.span(dx, dy) - self.slack
        return left if left > 0 else 0.0

    def pull(self, cell: int) -> int:
        dx = 2 * self.fight.board.xs[cell] - self.left - self.right
        dy = 2 * self.fight.board.ys[cell] - self.top - self.bottom
        return dx * dx + dy * dy


def _box(fight: Fight, fighters: list[Fighter]) -> tuple[int, int, int, int]:
    xs, ys = fight.board.xs, fight.board.ys
    left, top, right, bottom = 1 << 20, 1 << 20, 0, 0
    for other in fighters:
        x, y = xs[other.cell], ys[other.cell]
        left, top = min(left, x), min(top, y)
        right, bottom = max(right, x + other.size - 1), max(bottom, y + other.size - 1)
    return left, top, right, bottom


class Strike(_Toward):
    """A cell from which one of `foes` can be struck, if need be after opening a door."""

    def __init__(self, fight: Fight, me: Fighter, foes: list[Fighter], reach: float, mode: int, ties: bool) -> None:
        super().__init__(fight, me, _box(fight, foes), reach)
        self.foes = foes
        self.mode = mode
        self.ties = ties
        self.least = FAR
        self.posts: dict[int, int] = {}
        """For each of the nearest foes, by id, the cell to strike it from."""

    def met(self, cell: int, cost: float) -> bool:
        ahead = self.estimate(cell)
        if cost + ahead > self.least + EPSILON:
            return True
        if ahead > EPSILON:
            return False
        for foe in self.foes:
            if foe.id not in self.posts and (
                between(self.fight, self.me, cell, self.reach, self.mode, foe.cell, foe.size, foe) != NO
                or door_between(self.fight, self.me, cell, foe, self.reach) >= 0
            ):
                self.posts[foe.id] = cell
                self.least = cost
        return bool(self.posts) and (not self.ties or len(self.posts) == len(self.foes))


class Beside(_Toward):
    """A cell on or adjacent to a footprint."""

    def __init__(self, fight: Fight, me: Fighter, cell: int, size: int) -> None:
        x, y = fight.board.xy(cell)
        super().__init__(fight, me, (x, y, x + size - 1, y + size - 1), fight.board.span(1, 1))
        self.cell = cell
        self.size = size

    def met(self, cell: int, cost: float) -> bool:
        return self.estimate(cell) <= EPSILON and touches(self.fight, cell, self.me.size, self.cell, self.size)


def door_between(fight: Fight, me: Fighter, cell: int, foe: Fighter, reach: float) -> int:
    """A shut door beside `cell` that is all that parts `me` there from `foe`; -1 if there is none."""
    board = fight.board
    if fight.shut and board.gap(cell, me.size, foe.cell, foe.size) <= reach + EPSILON:
        for own in board.footprint(cell, me.size):
            for door in board.doors_near(own):
                for other in (
                    board.footprint(foe.cell, foe.size) if (fight.shut & ~fight.barred_to(me)) >> door & 1 else ()
                ):
                    if (
                        board.distance(own, other) <= reach + EPSILON
                        and board.line(own, other, fight.shut).obstacle
                        and not board.line(own, other, fight.shut ^ 1 << door).obstacle
                    ):
                        return door
    return -1
