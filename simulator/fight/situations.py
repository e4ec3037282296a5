"""The tests that a house rule can make: how its owner stands toward the other fighter, and with what."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from simulator.board import CLEAR, EPSILON, WALL, Line
from simulator.fight import reach
from simulator.fight.checks import Means
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


class Situation:
    """A rule's owner `me` on `cell`, where it stands or might. With `defends`, the attack is the other's."""

    def __init__(self, fight: Fight, me: Fighter, cell: int, other: Fighter, means: Means, defends: bool) -> None:
        self.fight = fight
        self.me = me
        self.cell = cell
        self.other = other
        self.means = means
        self.defends = defends

    def attacker(self) -> Fighter:
        """The one whose attack it is."""
        return self.other if self.defends else self.me

    def helpers(self) -> list[Fighter]:
        """The owner's allies who have the other fighter in melee reach."""
        found = []
        for ally in self.fight.fighters:
            if ally.side == self.me.side and ally.in_fight and ally is not self.me and ally is not self.other:
                metres, mode = self.fight.rules.melee_reach(ally)
                if reach.strikes(self.fight, ally, self.other, metres, mode) != reach.NO:
                    found.append(ally)
        return found

    def between(self, line: Line) -> list[Fighter]:
        """Those who stand on a line, apart from the two."""
        standing = [self.fight.occupant.get(cell) for cell in line.cells]
        return [each for each in standing if each is not None and each is not self.me and each is not self.other]

    def line(self) -> Line | None:
        """The attack's line. Between large fighters, it is the clearest and then the shortest."""
        fight, board, side = self.fight, self.fight.board, self.attacker().side
        best: Line | None = None
        least = 0.0
        for own in board.footprint(self.cell, self.me.size):
            for theirs in board.footprint(self.other.cell, self.other.size):
                line = board.line(theirs, own, fight.shut) if self.defends else board.line(own, theirs, fight.shut)
                passed, distance = self.between(line), board.distance(own, theirs)
                is_blocked = self.means.mode != reach.MISSILE and any(each.side != side for each in passed)
                if line.obstacle == WALL or is_blocked or distance > self.means.reach + EPSILON:
                    continue
                cost = distance + (_HINDERED if passed or line.obstacle != CLEAR else 0.0)
                if best is None or cost < least:
                    best, least = line, cost
        return best


_HINDERED: Final = 1e6


def _melee(at: Situation, name: str) -> bool:
    return at.means.mode != reach.MISSILE


def _missile(at: Situation, name: str) -> bool:
    return at.means.mode == reach.MISSILE


def _stunt(at: Situation, name: str) -> bool:
    return at.means.is_stunt


def _moved(at: Situation, name: str) -> bool:
    return at.cell != at.me.cell or (at.me.moved and at.fight.actor == at.me.id)


def _adjacent(at: Situation, name: str) -> bool:
    return reach.touches(at.fight, at.cell, at.me.size, at.other.cell, at.other.size)


def _long_reach(at: Situation, name: str) -> bool:
    return at.means.mode != reach.MISSILE and reach.mode_for(at.means.reach) == reach.LONG


def _past_ally(at: Situation, name: str) -> bool:
    line, side = at.line(), at.attacker().side
    return line is not None and any(each.side == side for each in at.between(line))


def _past_barrier(at: Situation, name: str) -> bool:
    line = at.line()
    return line is not None and line.obstacle != CLEAR


def _outnumbering(at: Situation, name: str) -> bool:
    return len(at.helpers()) > 0


def _flanking(at: Situation, name: str) -> bool:
    if not _adjacent(at, name):
        return False
    own = _bearing(at.fight, at.cell, at.me.size, at.other)
    for ally in at.helpers():
        if _bearing(at.fight, ally.cell, ally.size, at.other) == -own and reach.adjacent(at.fight, ally, at.other):
            return True
    return False


def _bearing(fight: Fight, cell: int, size: int, other: Fighter) -> int:
    """The side or corner of `other` that a footprint is on. Opposite ones have opposite numbers."""
    xs, ys = fight.board.xs, fight.board.ys
    return 3 * _way(ys[cell] - ys[other.cell], size, other.size) + _way(xs[cell] - xs[other.cell], size, other.size)


def _way(offset: int, size: int, other_size: int) -> int:
    return -1 if offset + size <= 0 else 1 if offset >= other_size else 0


def _trait(at: Situation, name: str) -> bool:
    return name in at.means.traits


def _tag(at: Situation, name: str) -> bool:
    return name in at.fight.rules.seats[at.me.id].tags


def _condition(at: Situation, name: str) -> bool:
    return at.me.conditions.named(name) is not None


def _other_condition(at: Situation, name: str) -> bool:
    return at.other.conditions.named(name) is not None


def _in(at: Situation, name: str) -> bool:
    return _is_in(at.fight, at.cell, at.me.size, name)


def _other_in(at: Situation, name: str) -> bool:
    return _is_in(at.fight, at.other.cell, at.other.size, name)


def _is_in(fight: Fight, cell: int, size: int, name: str) -> bool:
    return any(area.name == name and area.holds(fight.board, cell, size) for area in fight.rules.encounter.areas)


TESTS: Final[dict[str, Callable[[Situation, str], bool]]] = {
    "melee": _melee,
    "missile": _missile,
    "stunt": _stunt,
    "moved": _moved,
    "adjacent": _adjacent,
    "long_reach": _long_reach,
    "past_ally": _past_ally,
    "past_barrier": _past_barrier,
    "outnumbering": _outnumbering,
    "flanking": _flanking,
    "trait": _trait,
    "tag": _tag,
    "condition": _condition,
    "other_condition": _other_condition,
    "in": _in,
    "other_in": _other_in,
}
POSITIONAL: Final = frozenset(["adjacent", "past_ally", "past_barrier", "flanking", "in"])
"""The tests that depend on the cell where the owner stands."""


class Test:
    """One item of a rule's `if`."""

    def __init__(self, is_reversed: bool, kind: str, name: str) -> None:
        self.is_reversed = is_reversed
        self.kind = kind
        self.name = name
        self._check = TESTS[kind]

    def holds(self, at: Situation) -> bool:
        """Whether it is passed."""
        return self._check(at, self.name) != self.is_reversed
