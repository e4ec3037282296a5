"""Quick ways round other fighters. They need not be the cheapest, which is what makes them quicker than a search."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, LOW, Step
from simulator.fight.fighter import Fighter
from simulator.fight.paths import blocked
from simulator.fight.reach import between
from simulator.fight.state import Fight

_SIDESTEPS: Final = [(0, 0), (4, 2), (3, 1), (6, 2), (7, 1), (0, 0), (9, 3), (4, 8), (9, 7), (6, 8)]
"""By sign, as in `Guides`: the two beside it. Beside a diagonal, the one across comes first."""
_CLOCKWISE: Final = [2, 3, 6, 9, 8, 7, 4, 1]


def beeline(fight: Fight, me: Fighter, goal: int, budget: float) -> tuple[int, ...]:
    """A path to `goal` that heads straight for it and sidesteps what is in the way; empty if that finds none."""
    guides, xs, ys, large = fight.guides_for(me), fight.board.xs, fight.board.ys, me.size > 1
    exits = guides.exits[me.size]
    path: list[int] = []
    cell, left, odd = me.cell, budget + EPSILON, me.odd
    while cell != goal:
        ways = exits[cell] or guides.ways_out(cell, me.size)
        dx, dy = xs[goal] - xs[cell], ys[goal] - ys[cell]
        sign = (6 if dx > 0 else 4 if dx else 5) + (3 if dy > 0 else -3 if dy else 0)
        step = ways[sign]
        if step is None or ((step.doors or large or step.to in fight.occupant) and not _open(fight, me, step)):
            first, second = _SIDESTEPS[sign]
            if 2 * (dx * dx - dy * dy) * (sign & 1) + (fight.luck & 1) <= 0:
                first, second = second, first
            step = ways[first]
            if step is None or not _open(fight, me, step):
                step = ways[second]
                if step is None or not _open(fight, me, step):
                    return ()
            if step.to in path:
                return ()
        if step.simple:
            left -= step.cost
        else:
            left -= step.odd_cost if odd else step.cost
            odd ^= step.diagonal
        if left < 0.0:
            return ()
        cell = step.to
        path.append(cell)
    return tuple(path)


def _open(fight: Fight, me: Fighter, step: Step) -> bool:
    return not (step.doors or blocked(fight.occupant, me.side, step))


def nearest_post(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> int:
    """The empty cell nearest to `me` that strikes `foe`, or -1. Both are of size 1."""
    board, occupant = fight.board, fight.occupant
    squares, spots = board.squares or board.measure(), board.spots
    home, flip = spots[me.cell], fight.luck & 1
    best, least = -1, 1 << 29
    zone = fight.rules.zones.of(foe.cell)
    for cell in board.around(foe.cell, reach):
        if squares[spots[cell] - home] < least and zone[cell] and cell not in occupant and board.terrain[cell] < LOW:  # noqa: SIM102
            if fight.rules.zones.rays[zone[cell]].open or between(fight, me, cell, reach, mode, foe.cell, 1, foe):
                best, least = cell, squares[spots[cell] - home] + flip
    return best


def nearest_beside(fight: Fight, me: Fighter, cell: int) -> int:
    """The empty cell nearest to `me` that is one step from `cell`, with no door between; -1 if there is none."""
    board, guides = fight.board, fight.guides_for(me)
    squares, spots = board.squares or board.measure(), board.spots
    best, least = -1, 1 << 29
    for step in guides.exits[1][cell] or guides.ways_out(cell, 1):
        if step is not None and not step.doors and step.to not in fight.occupant:
            apart = squares[spots[step.to] - spots[me.cell]]
            if apart < least:
                best, least = step.to, apart + (fight.luck & 1)
    return best


def abreast(fight: Fight, me: Fighter, goal: int, budget: float) -> tuple[int, ...]:
    """A path out of a column of allies, to an empty cell nearer to `goal`; empty if no beeline leads to one."""
    board = fight.board
    ranked = [
        (board.distance(cell, goal), cell if fight.luck & 1 else -cell)
        for cell in board.around(goal, board.distance(me.cell, goal) - board.cell_m)
        if cell not in fight.occupant and board.distance(me.cell, cell) <= budget + EPSILON
    ]
    for _, cell in sorted(ranked):
        path = beeline(fight, me, abs(cell), budget)
        if path:
            return path
    return ()


class _Edging:
    """A walk along the edge of enemies and walls, keeping them on one hand."""

    def __init__(self, cell: int, heading: int, turn: int) -> None:
        self.cell = cell
        self.heading = heading
        """The place in `_CLOCKWISE` of the next direction to try."""
        self.turn = turn
        self.path: list[int] = []

    def arrives(self, fight: Fight, me: Fighter, reach: float, mode: int) -> bool:
        """Whether `me` could stop here and strike an enemy that it is passing. If not, take one step more."""
        guides, cell = fight.guides_for(me), self.cell
        ways = guides.exits[1][cell] or guides.ways_out(cell, 1)
        for _ in range(8):
            step = ways[_CLOCKWISE[self.heading & 7]]
            if step is not None:
                other = fight.occupant.get(step.to)
                if other is None or other.side == me.side:
                    self.heading -= 2 * self.turn
                    self.cell = step.to
                    self.path.append(step.to)
                    break
                if cell not in fight.occupant and between(fight, me, cell, reach, mode, step.to, 1, other):
                    return True
            self.heading += self.turn
        return False


def flank(fight: Fight, me: Fighter, barred: list[int], reach: float, mode: int, most_steps: int) -> tuple[int, ...]:
    """A path along the enemy's line to the first empty cell that strikes; empty if there is none. All are of size 1.

    `barred` is a path that ends on an enemy. Both ways along the line are tried from there.
    """
    board, start = fight.board, barred[-2] if len(barred) > 1 else me.cell
    sign = fight.guides_for(me).sign(start, barred[-1])
    heading, turn = _CLOCKWISE.index(sign), 1 if fight.luck & 2 else -1
    walks = [_Edging(start, heading, turn), _Edging(start, heading, -turn)]
    for _ in range(most_steps):
        for walk in walks:
            if walk.arrives(fight, me, reach, mode):
                path = barred[:-1] + walk.path
                return beeline(fight, me, walk.cell, len(path) * board.cell_m) or _without_loops(me.cell, path)
    return ()


def _without_loops(start: int, path: list[int]) -> tuple[int, ...]:
    kept = [start]
    for cell in path:
        if cell in kept:
            del kept[kept.index(cell) :]
        kept.append(cell)
    return tuple(kept[1:])


def flood(fight: Fight, me: Fighter, reach: float, mode: int) -> tuple[int, ...]:
    """The fewest steps to an empty cell that strikes some enemy; empty if there is none. All are of size 1."""
    guides, zones, foes = fight.guides_for(me), fight.rules.zones, fight.enemies[me.side]
    links = guides.links[1]
    posts: set[int] = set()
    seen = {me.cell}
    for foe in foes:
        posts.update(zones.within(foe.cell, reach))
        seen.add(foe.cell)
    posts.difference_update(fight.occupant)
    rings = [{me.cell}]
    while posts and rings[-1]:
        ring: set[int] = set()
        for cell in rings[-1]:
            ring.update(links[cell] or guides.link(cell, 1))
        ring -= seen
        for post in sorted(ring & posts, reverse=bool(fight.luck & 1)):
            for cell in zones.within(post, reach):
                other = fight.occupant.get(cell)
                if (
                    other is not None
                    and other.side != me.side
                    and between(fight, me, post, reach, mode, cell, 1, other)
                ):
                    return _way_back(fight, me, rings, post)
        seen |= ring
        rings.append(ring)
    return ()


def _way_back(fight: Fight, me: Fighter, rings: list[set[int]], end: int) -> tuple[int, ...]:
    """The path to `end` through one cell of each ring but the first, by straight steps where it can."""
    guides, turn = fight.guides_for(me), 1 if fight.luck & 1 else -1
    path = [end]
    for ring in rings[:0:-1]:
        exits = guides.links[1][path[-1]] or guides.link(path[-1], 1)
        path.append(abs(min([(step.cost, step.diagonal, to * turn) for to, step in exits.items() if to in ring])[2]))
    path.reverse()
    return tuple(path)
