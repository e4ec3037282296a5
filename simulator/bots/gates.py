"""The gate of an area: the few cells that its defenders must fill to shut the enemy out, such as a bridge or a door."""

from __future__ import annotations

from typing import Final

from simulator.fight.encounter import Area
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.ways import Ways

_WIDEST: Final = 6
"""In cells."""
_SOURCE: Final = -1


class Gate:
    """Its `posts`, and all the ground that they guard, themselves included."""

    def __init__(self, posts: set[int], guarded: set[int]) -> None:
        self.posts = Area("", posts, None, False, False, "")
        self.guarded = Area("", guarded, None, False, False, "")


def gate_of(start: Fight, area: Area, runners: list[Fighter], defenders: list[Fighter]) -> Gate | None:
    """That of an area as a fight starts, if it is narrower than the area and the defenders are the nearer to it.

    Those who could fill the area itself gain more by the enemy's longer walk, unless they already stand in the gate.
    """
    barred = start.shut
    for runner in runners:
        barred &= start.barred_to(runner)
    guides = start.rules.guides_without(barred) if start.rules.hindered else start.rules.guides
    gate = narrowest(guides.ways, area.cells, {each.cell for each in runners}, min(len(area.cells) - 1, _WIDEST))
    if gate is None or not gate.posts.cells or not defenders:
        return None
    posts = gate.posts.cells
    last = sorted([_away(start, each, posts) for each in defenders])[: len(posts)][-1]
    if last > 0 and can_fill(defenders, area):
        return None
    return gate if last <= min([_away(start, each, posts) for each in runners]) else None


def can_fill(fighters: list[Fighter], area: Area) -> bool:
    """Whether they have the bodies to leave an enemy no room in an area."""
    return len(area.cells) <= sum([each.size * each.size for each in fighters])


def _away(fight: Fight, fighter: Fighter, cells: set[int]) -> float:
    return min([fight.board.gap(fighter.cell, fighter.size, cell, 1) for cell in cells])


def narrowest(ways: Ways, inside: set[int], outside: set[int], most: int) -> Gate | None:
    """The fewest cells, and no more than `most`, that part `inside` from `outside`. Of several, the innermost.

    There are as many as there are paths between the two that share no cell (Menger's theorem). Paths are added until
    no more can be, and the gate is where the last search got stuck. A cell is two nodes: its entry and, odd, its exit.
    """
    before: dict[int, int] = {}  # For each cell on a path, the one that the path came from.
    for _ in range(most + 1):
        parents, node = _another_path(ways, inside, outside, before)
        if node < 0:
            reached = {each // 2 for each in parents if each % 2 == 0}
            return Gate({cell for cell in reached if 2 * cell + 1 not in parents}, reached)
        while (node := parents[node]) != _SOURCE:
            if node % 2 == 0 and parents[node] == node + 1:
                del before[node // 2]
            elif node % 2 == 0:
                before[node // 2] = parents[node] // 2
    return None


def _another_path(
    ways: Ways, inside: set[int], outside: set[int], before: dict[int, int]
) -> tuple[dict[int, int], int]:
    """The parent of each node reached, and the node `outside`, or -1. It may turn earlier paths aside."""
    ahead = [2 * cell for cell in sorted(inside)]
    parents = dict.fromkeys(ahead, _SOURCE)
    for node in ahead:
        cell = node // 2
        if node % 2:
            onward = [2 * step.to for step in ways.steps(cell, 1)] + ([node - 1] if cell in before else [])
        elif cell in outside:
            return parents, node
        elif cell in before:
            onward = [] if before[cell] == _SOURCE else [2 * before[cell] + 1]
        else:
            onward = [node + 1]
        for other in onward:
            if other not in parents:
                parents[other] = node
                ahead.append(other)
    return parents, -1
