"""Where a walk leaves the melee reach of enemies."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


class Leaving:
    """Step number `step` of a path, from 0, leaves the reach of `foe`."""

    def __init__(self, step: int, halt: int, foe: Fighter) -> None:
        self.step = step
        self.halt = halt
        """The steps to the last cell before it with room to stop on."""
        self.foe = foe


def has_in_reach(fight: Fight, foe: Fighter, me: Fighter, cell: int) -> bool:
    """Whether `me`, on `cell`, is within the melee reach of an enemy."""
    metres, mode = fight.rules.melee_reach(foe)
    return reach.between(fight, foe, foe.cell, metres, mode, cell, me.size, me) != reach.NO


def leavings(fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[Leaving]:
    """Each time that a path leaves an enemy's reach, in order."""
    found: list[Leaving] = []
    for foe in fight.foes(me):
        halt, was_in = 0, has_in_reach(fight, foe, me, me.cell)
        for step, cell in enumerate(path):
            is_in = has_in_reach(fight, foe, me, cell)
            if was_in and not is_in:
                found.append(Leaving(step, halt, foe))
            was_in = is_in
            if fight.is_free(me, cell):
                halt = step + 1
    found.sort(key=_step)
    return found


def _step(leaving: Leaving) -> int:
    return leaving.step
