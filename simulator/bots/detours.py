"""Quick ways round other fighters. They need not be the cheapest, which is what makes them quicker than a search."""

from __future__ import annotations

from simulator.board import EPSILON, LOW, Step
from simulator.fight.paths import blocked
from simulator.fight.reach import between
from simulator.fight.state import Fight, Fighter


def beeline(fight: Fight, me: Fighter, goal: int, budget: float) -> tuple[int, ...]:
    """A path to `goal` that heads straight for it and sidesteps what is in the way; empty if that finds none."""
    guides, board, large = fight.rules.guides, fight.board, me.size > 1
    links, xs, ys = guides.links[me.size], board.xs, board.ys
    path: tuple[int, ...] = ()
    cell, left, odd = me.cell, budget + EPSILON, me.odd
    while cell != goal:
        exits = links[cell] or guides.link(cell, me.size)
        dx, dy = xs[goal] - xs[cell], ys[goal] - ys[cell]
        across, along = (1 if dx > 0 else -1 if dx else 0), (board.width if dy > 0 else -board.width if dy else 0)
        step = exits.get(cell + across + along)
        if step is None or ((step.doors or large or step.to in fight.occupant) and not _open(fight, me, step)):
            turn = 1 if fight.luck & 1 else -1
            if not dx:
                first, second = along + turn, along - turn
            elif not dy:
                first, second = across + board.width * turn, across - board.width * turn
            else:
                first, second = (across, along) if 2 * dx * dx + turn > 2 * dy * dy else (along, across)
            step = exits.get(cell + first)
            if step is None or not _open(fight, me, step):
                step = exits.get(cell + second)
                if step is None or not _open(fight, me, step):
                    return ()
            if step.to in path:
                return ()
        left -= step.odd_cost if odd else step.cost
        if left < 0:
            return ()
        odd ^= step.diagonal
        cell = step.to
        path += (cell,)
    return path


def _open(fight: Fight, me: Fighter, step: Step) -> bool:
    return not (step.doors or blocked(fight.occupant, me.side, step))


def nearest_post(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> int:
    """The empty cell nearest to `me` that strikes `foe`, or -1. Both are of size 1."""
    board, occupant = fight.board, fight.occupant
    squares, spots = board.squares or board.measure(), board.spots
    home, flip = spots[me.cell], fight.luck & 1
    best, least = -1, 1 << 30
    zone = fight.rules.zones.of(foe.cell, reach)
    for cell in zone:
        if cell not in occupant and squares[spots[cell] - home] < least and board.terrain[cell] < LOW:  # noqa: SIM102
            if zone[cell].open or between(fight, me, cell, reach, mode, foe.cell, 1, foe):
                best, least = cell, squares[spots[cell] - home] + flip
    return best


def flood(fight: Fight, me: Fighter, reach: float, mode: int, most_steps: int) -> tuple[int, ...]:
    """The fewest steps to an empty cell that strikes some enemy; empty if there is none. All are of size 1."""
    guides, zones, foes = fight.rules.guides, fight.rules.zones, fight.enemies[me.side]
    links = guides.links[1]
    posts: set[int] = set()
    seen = {me.cell}
    for foe in foes:
        posts.update(zones.of(foe.cell, reach))
        seen.add(foe.cell)
    posts.difference_update(fight.occupant)
    rings = [{me.cell}]
    while posts and rings[-1] and len(rings) <= most_steps:
        ring: set[int] = set()
        for cell in rings[-1]:
            ring.update(links[cell] or guides.link(cell, 1))
        ring -= seen
        for post in sorted(ring & posts, reverse=bool(fight.luck & 1)):
            for cell in zones.of(post, reach):
                other = fight.occupant.get(cell)
                if (
                    other is not None
                    and other.side != me.side
                    and between(fight, me, post, reach, mode, cell, 1, other)
                ):
                    return _way_back(fight, rings, post)
        seen |= ring
        rings.append(ring)
    return ()


def _way_back(fight: Fight, rings: list[set[int]], end: int) -> tuple[int, ...]:
    """The path to `end` through one cell of each ring but the first, by straight steps where it can."""
    guides, turn = fight.rules.guides, 1 if fight.luck & 1 else -1
    path = [end]
    for ring in rings[:0:-1]:
        exits = guides.links[1][path[-1]] or guides.link(path[-1], 1)
        path.append(abs(min([(step.cost, step.diagonal, to * turn) for to, step in exits.items() if to in ring])[2]))
    path.reverse()
    return tuple(path)
