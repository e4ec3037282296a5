"""Finding, drawing and erasing the segments of a `[map]` table."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

from simulator.schema import Data

Point = tuple[float, float]
KINDS = {"wall": "Wall", "low": "Low barrier", "door": "Door"}
_IN_LINE = 0.02
"""Segments whose ends are this close, in cells, to one line overlap rather than cross."""
_BLOCK = 8


def along(segment: Data, point: Point) -> tuple[float, float]:
    """How far along a segment's line a point lies, as a share of its length, and how far from that line."""
    (x1, y1), (x2, y2) = segment["from"], segment["to"]
    dx, dy, px, py = x2 - x1, y2 - y1, point[0] - x1, point[1] - y1
    length = math.hypot(dx, dy)
    if not length:
        return 0.0, math.hypot(px, py)
    return (px * dx + py * dy) / length**2, abs(px * dy - py * dx) / length


def point_on(segment: Data, share: float) -> Point:
    """The point a share of the way along a segment."""
    (x1, y1), (x2, y2) = segment["from"], segment["to"]
    return round(x1 + (x2 - x1) * share, 6), round(y1 + (y2 - y1) * share, 6)


def make(kind: str, start: Point, end: Point) -> Data:
    """A segment."""
    return {"kind": kind, "from": list(start), "to": list(end)}


def piece_at(segment: Data, point: Point) -> Data:
    """The part of a segment, a cell long, that lies beside a point."""
    start, end = segment["from"], segment["to"]
    axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
    if start[axis] == end[axis]:
        return segment
    line = math.floor(point_on(segment, min(max(along(segment, point)[0], 1e-4), 1 - 1e-4))[axis])
    first, last = (min(max((at - start[axis]) / (end[axis] - start[axis]), 0), 1) for at in (line, line + 1))
    return make(segment["kind"], point_on(segment, first), point_on(segment, last))


def cut(table: Data, gap: Data) -> Data:
    """Without the parts of segments that run along `gap`."""
    return {**table, "segments": [part for each in table.get("segments", ()) for part in _beside(each, gap)]}


def _beside(segment: Data, gap: Data) -> Iterator[Data]:
    first, off_first = along(segment, gap["from"])
    last, off_last = along(segment, gap["to"]) if off_first <= _IN_LINE else (0.0, math.inf)
    first, last = sorted((first, last))
    slack = _IN_LINE / max(math.dist(segment["from"], segment["to"]), 2 * _IN_LINE)
    if off_last > _IN_LINE or last <= slack or first >= 1 - slack:
        yield segment
        return
    if first > slack:
        yield {**segment, "to": list(point_on(segment, first))}
    if last < 1 - slack:
        yield {**segment, "from": list(point_on(segment, last))}


def drawn(table: Data, segment: Data) -> Data:
    """With a new segment, which replaces what it runs along: a door drawn on a wall makes its own doorway."""
    return {**table, "segments": [*cut(table, segment)["segments"], segment]}


def erased(table: Data, places: Collection[int]) -> Data:
    """Without these segments."""
    return {**table, "segments": [each for n, each in enumerate(table.get("segments", ())) if n not in places]}


def turned(table: Data, place: int, kind: str) -> Data:
    """With one segment of another kind."""
    segments = list(table["segments"])
    segments[place] = make(kind, segments[place]["from"], segments[place]["to"])
    return {**table, "segments": segments}


def toggled(table: Data, place: int, flag: str) -> Data:
    """With a door's "open", "locked" or "secret" the other way."""
    segments = list(table["segments"])
    door = segments[place] = dict(segments[place])
    if not door.pop(flag, False):
        door[flag] = True
    return {**table, "segments": segments}


class Finder:
    """Finds the segments within a cell of a point, without looking at them all."""

    def __init__(self, table: Data) -> None:
        self.table = table
        self.segments: list[Data] = table.get("segments", [])
        self._blocks: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._long: list[int] = []
        for place, each in enumerate(self.segments):
            xs, ys = (_blocks(a, b) for a, b in zip(each["from"], each["to"], strict=True))
            if len(xs) * len(ys) > 40:
                self._long.append(place)
                continue
            for x in xs:
                for y in ys:
                    self._blocks[x, y].append(place)

    def near(self, point: Point, within: float) -> list[int]:
        """The places of segments within a distance, the nearest first, and a door before a wall as near."""
        found = []
        for place in (*self._blocks.get((int(point[0] // _BLOCK), int(point[1] // _BLOCK)), ()), *self._long):
            each = self.segments[place]
            distance = math.dist(point, point_on(each, min(max(along(each, point)[0], 0), 1)))
            if distance <= within:
                found.append((round(distance, 3), each["kind"] != "door", place))
        return [place for _, _, place in sorted(found)]

    def snap(self, point: Point) -> Point:
        """The nearest grid corner, or the end of a segment if that is nearer and close."""
        ends = [tuple(self.segments[place][end]) for place in self.near(point, 0.3) for end in ("from", "to")]
        corner = (round(point[0]), round(point[1]))
        x, y = min(
            [corner, *(end for end in ends if math.dist(end, point) <= 0.3)], key=lambda at: math.dist(at, point)
        )
        return x, y


def _blocks(a: float, b: float) -> range:
    return range(int((min(a, b) - 1) // _BLOCK), int((max(a, b) + 1) // _BLOCK) + 1)
