"""Who can strike whom. Rules, bots and overlays all ask here."""

from __future__ import annotations

from typing import Final

from simulator.board import CLEAR, EPSILON, WALL, Line
from simulator.fight.display import Mark
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.wording import capitalised, listed, metres

SHORT: Final = 0
"""A blow that allies and low barriers block."""
LONG: Final = 1
"""A blow that passes allies and low barriers, but not enemies."""
MISSILE: Final = 2
"""A shot that only walls block."""

NO: Final = 0
PAST: Final = 1
"""It can be struck, but only past a fighter or a low barrier."""
DIRECT: Final = 2

A_WALL: Final = "a wall"
A_BARRIER: Final = "a low barrier"


def mode_for(reach: float) -> int:
    """How a melee weapon of this reach strikes."""
    return LONG if reach > 2 + EPSILON else SHORT


def _along(fight: Fight, me: Fighter, start: int, end: int, mode: int, target: Fighter | None) -> int:
    return _passes(fight, me, fight.board.line(start, end, fight.shut), 0, mode, target)


def _passes(fight: Fight, me: Fighter, line: Line, origin: int, mode: int, target: Fighter | None) -> int:
    """How a blow gets along a line whose cells count from `origin`."""
    result = DIRECT
    if line.obstacle:
        if line.obstacle == WALL or mode == SHORT:
            return NO
        result = PAST
    for cell in line.cells:
        other = fight.occupant.get(origin + cell)
        if other is not None and other is not me and other is not target:
            if mode == SHORT or (mode == LONG and other.side != me.side):
                return NO
            result = PAST
    return result


def between(
    fight: Fight, me: Fighter, start: int, reach: float, mode: int, end: int, size: int, target: Fighter | None
) -> int:
    """NO, PAST or DIRECT: how `me`, were it on `start`, strikes a footprint of `size` on `end`."""
    if size == 1 and me.size == 1:
        zones = fight.rules.zones
        if (reach <= zones.radius or zones.widen(reach)) and start != end:
            zone = zones.made[start]
            ray = zones.rays[(zones.of(start) if zone is None else zone)[end]]
            if ray.metres > reach:
                return NO
            if ray.open:
                return DIRECT
            if ray.line is not None:
                return _passes(fight, me, ray.line, start, mode, target)
        if fight.board.distance(start, end) > reach + EPSILON:
            return NO
        return _along(fight, me, start, end, mode, target)
    board = fight.board
    if board.gap(start, me.size, end, size) > reach + EPSILON:
        return NO
    best = NO
    for own in board.footprint(start, me.size):
        for other in board.footprint(end, size):
            if board.distance(own, other) <= reach + EPSILON:
                best = max(best, _along(fight, me, own, other, mode, target))
                if best == DIRECT:
                    return best
    return best


def strikes(fight: Fight, me: Fighter, target: Fighter, reach: float, mode: int) -> int:
    """NO, PAST or DIRECT: how `me` strikes `target` where both stand."""
    return between(fight, me, me.cell, reach, mode, target.cell, target.size, target)


def strikes_past(fight: Fight, me: Fighter, target: Fighter, reach: float, mode: int) -> bool:
    """Whether a long weapon gets to `target` only past an ally or a low barrier."""
    return mode == LONG and strikes(fight, me, target, reach, mode) == PAST


def in_reach(fight: Fight, me: Fighter, reach: float, mode: int) -> list[Fighter]:
    """The enemies that `me` can strike from where it stands."""
    zones = fight.rules.zones
    if fight.rules.largest > 1 or not (reach <= zones.radius or zones.widen(reach)):
        return _in_range(fight, me, reach, mode)
    zone = zones.made[me.cell]
    if zone is None:
        zone = zones.of(me.cell)
    found: list[Fighter] = []
    for foe in fight.enemies[me.side]:
        if zone[foe.cell]:
            ray = zones.rays[zone[foe.cell]]
            if ray.metres <= reach and (
                ray.open
                or (
                    _along(fight, me, me.cell, foe.cell, mode, foe)
                    if ray.line is None
                    else _passes(fight, me, ray.line, me.cell, mode, foe)
                )
            ):
                found.append(foe)
    return found


def _in_range(fight: Fight, me: Fighter, reach: float, mode: int) -> list[Fighter]:
    xs, ys = fight.board.xs, fight.board.ys
    x, y = xs[me.cell], ys[me.cell]
    near = int(reach / fight.board.cell_m + EPSILON) + fight.rules.largest - 1
    found = []
    for foe in fight.enemies[me.side]:
        cell = foe.cell
        if -near <= xs[cell] - x <= near and -near <= ys[cell] - y <= near:  # noqa: SIM102
            if between(fight, me, me.cell, reach, mode, cell, foe.size, foe) != NO:
                found.append(foe)
    return found


def can_meet(fight: Fight, me: Fighter, foe: Fighter, reach: float, mode: int) -> bool:
    """Whether, by terrain alone and with doors open, `me` could ever strike `foe` with this reach.

    Doors that they cannot open are walls, and neither crosses a pit.
    """
    if fight.rules.hindered:
        own, theirs = fight.guides_for(me).ways, fight.guides_for(foe).ways
        return own.can_meet(me.cell, me.size, theirs, foe.cell, foe.size, reach, mode != SHORT)
    return fight.board.can_meet(me.cell, me.size, foe.cell, foe.size, reach, mode != SHORT)


def touches(fight: Fight, start: int, start_size: int, end: int, end_size: int = 1) -> bool:
    """Whether two footprints overlap or are adjacent: any of the 8 neighbours, over a clear line."""
    board = fight.board
    if not -end_size <= board.xs[end] - board.xs[start] <= start_size:
        return False
    if not -end_size <= board.ys[end] - board.ys[start] <= start_size:
        return False
    for own in board.footprint(start, start_size):
        for other in board.footprint(end, end_size):
            near = abs(board.xs[own] - board.xs[other]) <= 1 and abs(board.ys[own] - board.ys[other]) <= 1
            if near and (own == other or board.line(own, other, fight.shut).obstacle == CLEAR):
                return True
    return False


def adjacent(fight: Fight, one: Fighter, other: Fighter) -> bool:
    """Whether two fighters are adjacent."""
    return touches(fight, one.cell, one.size, other.cell, other.size)


def free_beside(fight: Fight, me: Fighter) -> list[int]:
    """The empty floor or rough cells adjacent to a fighter."""
    board = fight.board
    own = board.footprint(me.cell, me.size)
    ring = sorted({cell for part in own for cell in board.neighbours(part) if cell not in own})
    return [
        cell
        for cell in ring
        if cell not in fight.occupant and board.fits(cell, 1, fight.shut) and touches(fight, me.cell, me.size, cell)
    ]


class Sight:
    """One blow's line, explained."""

    def __init__(
        self, start: int, end: int, distance: float, passes: list[str], refusal: str, stops: tuple[str, ...] = ()
    ) -> None:
        self.start = start
        self.end = end
        self.distance = distance
        self.passes = passes
        self.refusal = refusal
        self.stops = stops

    def text(self) -> str:
        """Such as "4 m, past Shield"."""
        return metres(self.distance) + (f", past {listed(self.passes)}" if self.passes else "")

    def mark(self) -> Mark:
        """The line, to draw."""
        return Mark(
            "blocked" if self.refusal else "line",
            self.start,
            self.refusal or self.text(),
            to=self.end,
            stops=self.stops,
        )


def sight(fight: Fight, me: Fighter, target: Fighter, reach: float, mode: int, weapon: str) -> Sight:
    """The best line from `me` to `target` with the weapon of that name: what it passes, or why there is none."""
    board = fight.board
    ranked = []
    for own in board.footprint(me.cell, me.size):
        for other in board.footprint(target.cell, target.size):
            distance = board.distance(own, other)
            result = _along(fight, me, own, other, mode, target) if distance <= reach + EPSILON else NO
            ranked.append((-result, distance, own, other))
    worst, distance, start, end = min(ranked)
    if distance > reach + EPSILON:
        return Sight(
            start, end, distance, [], f"{target.name} is {metres(distance)} away; {weapon} reaches {metres(reach)}"
        )
    line = board.line(start, end, fight.shut)
    if line.obstacle == WALL:
        return Sight(
            start, end, distance, [], f"A {'shut door' if line.door >= 0 else 'wall'} is in the way", (A_WALL,)
        )
    passes = [] if line.obstacle == CLEAR else [A_BARRIER]
    for cell in line.cells:
        third = fight.occupant.get(cell)
        if third is not None and third is not me and third is not target and third.name not in passes:
            if third.side != me.side and mode != MISSILE:
                return Sight(start, end, distance, [], f"{third.name}, an enemy, is in the way", (third.name,))
            passes.append(third.name)
    refusal = f"{capitalised(weapon)} cannot strike past {listed(passes)}" if worst == -NO else ""
    return Sight(start, end, distance, passes, refusal, tuple(passes) if refusal else ())


def reach_cells(fight: Fight, me: Fighter, reach: float, mode: int) -> dict[int, int]:
    """Each open cell where `me` could strike a size-1 enemy, whoever stands there now: PAST or DIRECT.

    Fighters make no difference to a missile, so its cells are PAST only behind a low barrier.
    """
    board = fight.board
    own = board.footprint(me.cell, me.size)
    found: dict[int, int] = {}
    if mode == MISSILE:
        for part in own:
            for cell, obstacle in fight.rules.zones.shots(part, reach, fight.shut).items():
                if cell not in own and (obstacle == CLEAR or cell not in found):
                    found[cell] = DIRECT if obstacle == CLEAR else PAST
        return found
    for cell in sorted({cell for part in own for cell in board.around(part, reach) if cell not in own}):
        if board.fits(cell, 1, 0):
            result = between(fight, me, me.cell, reach, mode, cell, 1, None)
            if result != NO:
                found[cell] = result
    return found


def threats_at(fight: Fight, me: Fighter, cell: int) -> list[Fighter]:
    """The enemies whose main weapon would reach `me`, were it on `cell`."""
    found = []
    for foe in fight.foes(me):
        if between(fight, foe, foe.cell, foe.reach, foe.mode, cell, me.size, me) != NO:
            found.append(foe)
    return found
