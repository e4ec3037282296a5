"""Makes walls that were drawn for light and sight fit for walking: rooms sealed, and doorways passable."""

from __future__ import annotations

import math
from typing import Final

from simulator.board import Segment
from simulator.board.edges import TOUCH
from simulator.files.maps.doorways import widen_doorways
from simulator.files.maps.walls import Point, Walls, ends, length, towards
from simulator.limits import MAX_SEGMENTS
from simulator.wording import counted

GAP: Final = 0.15  # cells; a loose end this near to another segment is joined to it
_UNDER_DOOR: Final = 0.05  # cells; a wall this near to a door, and in line with it, runs under it
_MAX_LENGTH: Final = 200_000  # cells of wall in all
_MAX_WORK: Final = 600_000
_TOO_DENSE: Final = "The walls are too dense to check them all for gaps and blocked doorways."


def mend(rows: list[str], segments: list[Segment], warnings: list[str]) -> list[Segment]:
    """The segments after repairs, which are noted in `warnings`."""
    if sum(map(length, segments)) > _MAX_LENGTH:
        warnings.append(_TOO_DENSE)
        return segments
    width, height = len(rows[0]), len(rows)
    notes = []
    drawn = Walls(segments, width, height)
    mended, cleared = _clear_doorways(drawn)
    if cleared:
        noun = "portal" if any(segment.kind == "low" for segment in segments) else "door"
        notes.append(f"Removed the wall that ran under {counted(cleared, noun)}.")
    walls = Walls(mended, width, height) if cleared else drawn
    bridges = _bridges(walls)
    if bridges:
        notes.append(f"Closed {counted(len(bridges), 'hairline gap')} in the walls.")
    mended = mended + bridges
    if max(drawn.looked_at, walls.looked_at) > _MAX_WORK:
        notes.append(_TOO_DENSE)
    else:
        mended = widen_doorways(rows, mended, notes)
    if len(mended) > MAX_SEGMENTS:
        warnings.append(_TOO_DENSE)
        return segments
    warnings += notes
    return mended


def _clear_doorways(walls: Walls) -> tuple[list[Segment], int]:
    """Cut out the stretches of wall on which doors or windows were simply laid. Also counts those."""
    pieces = [[segment] for segment in walls.segments]
    cleared = 0
    for door in walls.segments:
        if door.kind == "wall" or walls.looked_at > _MAX_WORK:
            continue
        changed = False
        for number in walls.near(*ends(door), _UNDER_DOOR):
            if walls.segments[number].kind == "wall":
                rest = [part for piece in pieces[number] for part in _without(piece, door)]
                changed = changed or rest != pieces[number]
                pieces[number] = rest
        cleared += changed
    return [piece for parts in pieces for piece in parts], cleared


def _without(wall: Segment, door: Segment) -> list[Segment]:
    """What is left of a wall once the part under a door is gone."""
    start, end = ends(wall)
    size = length(wall)
    ux, uy = (end[0] - start[0]) / size, (end[1] - start[1]) / size
    if any(abs((x - start[0]) * uy - (y - start[1]) * ux) > _UNDER_DOOR for x, y in ends(door)):
        return [wall]
    first, last = sorted((x - start[0]) * ux + (y - start[1]) * uy for x, y in ends(door))
    if min(last, size) - max(first, 0.0) <= _UNDER_DOOR:
        return [wall]
    before = [Segment(*start, *towards(start, end, first), "wall")] if first > 2 * TOUCH else []
    after = [Segment(*towards(start, end, last), *end, "wall")] if last < size - 2 * TOUCH else []
    return before + after


def _bridges(walls: Walls) -> list[Segment]:
    """A short wall from each loose end to the nearest segment that it was evidently meant to meet."""
    bridges: list[Segment] = []
    joined: set[Point] = set()
    for number, segment in enumerate(walls.segments):
        for end in ends(segment):
            if walls.looked_at > _MAX_WORK:
                return bridges
            if len(walls.ending_at(end)) > 1 or end in joined:
                continue
            target = _target(walls, number, end)
            if target is not None:
                bridges.append(Segment(*end, *target, "wall"))
                joined.update((end, target))
    return bridges


def _target(walls: Walls, number: int, end: Point) -> Point | None:
    """Where a loose end should be joined to, if anywhere. Two loose ends are joined tip to tip, by one bridge."""
    own = _run(walls, number, end)
    spots = [(walls.edge(other).nearest(*end), other) for other in walls.near(end, end, GAP) if other not in own]
    spot, other = min(spots, key=lambda pair: math.dist(pair[0], end), default=(end, number))
    if not TOUCH < math.dist(spot, end) <= GAP:
        return None
    tip = walls.from_end(other, end)[0]
    return tip if len(walls.ending_at(tip)) == 1 and math.dist(tip, end) <= GAP else spot


def _run(walls: Walls, number: int, end: Point) -> set[int]:
    """The segments by which a wall leads up to its loose end. They are near it without there being a gap."""
    run = {number}
    travelled = 0.0
    while True:
        travelled += length(walls.segments[number])
        end = walls.from_end(number, end)[1]
        following = [other for other in walls.ending_at(end) if other not in run]
        if travelled > 2 * GAP or not following:
            return run
        run.update(following)
        walls.looked_at += len(following)
        number = following[0]
