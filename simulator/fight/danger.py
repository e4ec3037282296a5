# not compiled
"""The danger overlay: the mean damage that awaits a fighter on each cell that it can move to.

Each enemy counts for one plain attack, as `meleelab odds` gives it. Each is taken by itself, with the others where
they stand now.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from simulator.board import DOOR_COST_M, EPSILON
from simulator.fight import moves, reach
from simulator.fight.display import Mark
from simulator.fight.fighter import Fighter
from simulator.fight.paths import Search, Walk
from simulator.fight.state import Fight
from simulator.fight.system import Overlay
from simulator.fight.tables import SampleTable
from simulator.schema import complete
from simulator.wording import listed, rounded

STANDING, MOVING = "danger", "danger-moving"
"""The styles of the two marks on each cell."""
_LEGEND = (
    (STANDING, "Mean damage, one attack from each enemy"),
    (MOVING, "If they move first"),
)
_MOST_NAMED = 6

ThrowRange = Callable[[Any], float]
"""How far a fighter can throw what is in its main hand; 0 if it cannot."""


def danger_overlay(throw_range: ThrowRange = lambda fighter: 0.0) -> Overlay:
    """The overlay, for a system's declaration."""

    def stream(fight: Fight, me: Fighter) -> Iterator[Mark | None]:
        return _Survey(fight, me, throw_range).marks()

    return Overlay(
        "danger", "Danger", "Z", _LEGEND, lambda fight, me, other: list(filter(None, stream(fight, me))), stream
    )


class _Post(NamedTuple):
    """Where an enemy can stand to strike, with the doors as it leaves them and the cells that it has crossed."""

    cell: int
    shut: int
    crossed: frozenset[int] = frozenset()


class _Survey:
    """Moves fighters about on a copy of the fight, and asks the system for the odds."""

    def __init__(self, fight: Fight, me: Fighter, throw_range: ThrowRange) -> None:
        self.fight = fight.copy()
        self.fight.index()
        self.me = self.fight.fighters[me.id]
        self.throw_range = throw_range
        self.flags = complete(fight.rules.system.odds_flags, {})
        self.foes = [foe for foe in self.fight.foes(self.me) if foe.conditions.acts]
        self.later = with_turns_begun(fight, [me, *self.foes])
        self.metres = {foe.id: fight.rules.allowance(self.later.fighters[foe.id])[0] for foe in self.foes}
        """How far each enemy can move and still attack, and how far the fighter can move at all."""
        self.metres[me.id] = fight.rules.allowance(me if fight.actor == me.id else self.later.fighters[me.id])[1]
        for each in self.fight.fighters:
            each.odd = each.odd and each.id == me.id == fight.actor
        self._posts: dict[tuple[int, int], list[_Post]] = {}
        self._means: dict[tuple[object, ...], float] = {}

    def marks(self) -> Iterator[Mark | None]:
        """Two marks for each cell, nearest first, and a None after the work on each enemy."""
        fight, me = self.fight, self.me
        for post in list(self._walks(me, self.metres[me.id])):
            fight.place(me, post.cell)
            fight.shut = post.shut
            standing, moving = {}, {}
            for foe in self.foes:
                standing[foe.name] = self._from_here(foe)
                moving[foe.name] = max(standing[foe.name], self._after_moving(foe))
                yield None
            for style, means, lead in ((STANDING, standing, "Mean damage"), (MOVING, moving, "If they move first")):
                total = sum(means.values(), 0.0)
                yield Mark(style, post.cell, rounded(total) if total else "0", total, note=_note(lead, means))

    def _walks(self, who: Fighter, metres: float, opening: bool = False) -> Iterator[_Post]:
        """Where a move can end, cheapest first. With `opening`, also with a door there opened by what is left."""
        fight, board = self.fight, self.fight.board
        search = Search(fight, who, metres)
        for cell, cost in search.costs.items():
            path, walk = search.path(cell), Walk(fight, who)
            if fight.shut:
                walk.along(path, metres)
            crossed = frozenset(part for step in path for part in board.footprint(step, who.size))
            yield _Post(cell, walk.shut, crossed)
            if opening and walk.shut and cost + DOOR_COST_M <= metres + EPSILON:
                there = self.later.fighters[who.id]
                there.cell, self.later.shut = cell, walk.shut
                for door in moves.doors_beside(self.later, there):
                    if walk.shut >> door & 1 and not moves.door_refusal(self.later, there, door):
                        yield _Post(cell, walk.shut & ~(1 << door), crossed)

    def _attacks(self, foe: Fighter) -> list[tuple[float, int]]:
        """The reach and mode of its main hand, and then of a throw."""
        thrown = self.throw_range(foe)
        return [(foe.reach, foe.mode), (thrown, reach.MISSILE)] if thrown else [(foe.reach, foe.mode)]

    def _from_here(self, foe: Fighter) -> float:
        """The mean damage of its attack with everyone where they are, or 0."""
        fight, me = self.fight, self.me
        for distance, mode in self._attacks(foe):
            if how := reach.strikes(fight, foe, me, distance, mode):
                return self._mean(foe, mode, how)
        return 0.0

    def _after_moving(self, foe: Fighter) -> float:
        """The same from the nearest place where its main hand strikes, or failing that, its throw."""
        fight, me, metres = self.fight, self.me, self.metres[foe.id]
        gap = fight.board.gap(foe.cell, foe.size, me.cell, me.size)
        for distance, mode in self._attacks(foe):
            # Alternating diagonals are counted afresh for the blow, which can save a cell.
            if gap > metres + distance + fight.board.cell_m + EPSILON:
                continue
            post = self._first(foe, self._open_posts(foe), distance, mode)
            if post and not post.crossed.isdisjoint(fight.board.footprint(me.cell, me.size)):
                post = self._first(foe, list(self._walks(foe, metres, True)), distance, mode)
            if post:
                home, shut = foe.cell, fight.shut
                fight.place(foe, post.cell)
                fight.shut = post.shut
                mean = self._from_here(foe)
                fight.place(foe, home)
                fight.shut = shut
                return mean
        return 0.0

    def _open_posts(self, foe: Fighter) -> list[_Post]:
        """Where it could go if the fighter were not in its way, which serves for most of the fighter's cells."""
        key = (foe.id, self.fight.shut)
        if key not in self._posts:
            self.fight.set_in_fight(self.me, False)
            self._posts[key] = list(self._walks(foe, self.metres[foe.id], True))
            self.fight.set_in_fight(self.me, True)
        return self._posts[key]

    def _first(self, foe: Fighter, posts: list[_Post], distance: float, mode: int) -> _Post | None:
        fight, me, shut = self.fight, self.me, self.fight.shut
        xs, ys = fight.board.xs, fight.board.ys
        x, y, near = xs[me.cell], ys[me.cell], distance / fight.board.cell_m + max(me.size, foe.size) - 1 + EPSILON
        found = None
        for post in posts:
            if abs(xs[post.cell] - x) <= near and abs(ys[post.cell] - y) <= near and fight.is_free(foe, post.cell):
                fight.shut = post.shut
                if reach.between(fight, foe, post.cell, distance, mode, me.cell, me.size, me):
                    found = post
                    break
        fight.shut = shut
        return found

    def _mean(self, foe: Fighter, mode: int, how: int) -> float:
        """The odds are asked for once for each set of circumstances that a system's rules can tell apart."""
        fight, me = self.fight, self.me
        gap = fight.board.gap(foe.cell, foe.size, me.cell, me.size)
        key: tuple[object, ...] = (foe.id, mode, how, gap, reach.strikes(fight, me, foe, me.reach, me.mode))
        if mode == reach.MISSILE:
            pressing = reach.threats_at(fight, foe, foe.cell)
            key += tuple((each.id, reach.adjacent(fight, foe, each)) for each in pressing)
        if fight.rules.roll_rules:  # A house rule may ask anything about where the two stand.
            key += (foe.cell, me.cell)
        if key not in self._means:
            odds = fight.rules.system.odds(fight, foe, me, self.flags)
            chances = odds["target_damage"] if odds["legal"] else {}
            self._means[key] = sum((int(amount) * chance for amount, chance in chances.items()), 0.0)
        return self._means[key]


def with_turns_begun(fight: Fight, fighters: list[Fighter]) -> Fight:
    """A copy in which each of these has the movement and actions of a whole new turn."""
    later, table = fight.copy(), SampleTable()
    later.index()
    table.reseed(0)
    later.rules.begin_round(later, table)
    for each in (later.fighters[fighter.id] for fighter in fighters):
        each.moved = each.odd = False
        each.move_left, later.actor = 0.0, each.id
        later.rules.begin_turn(later, table, each)
    return later


def _note(lead: str, means: dict[str, float]) -> str:
    """Such as "Mean damage: 5.5 (Orc 3.5 and Wolf 2.0)"."""
    ranked = sorted((name for name, mean in means.items() if mean), key=lambda name: -means[name])
    if not ranked:
        return f"{lead}: none"
    parts = [f"{name} {rounded(means[name])}" for name in ranked]
    return f"{lead}: {rounded(sum(means.values()))} ({listed(parts, _MOST_NAMED) if len(parts) > 1 else ranked[0]})"
