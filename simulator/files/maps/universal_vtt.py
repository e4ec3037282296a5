"""Universal VTT (.dd2vtt, .uvtt, .df2vtt), which Dungeondraft, Dungeon Alchemist and others export."""

from __future__ import annotations

import math
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any, Final

from simulator.board import Segment
from simulator.board.edges import TOUCH
from simulator.errors import InputError
from simulator.files.maps.clipping import SNAP, clipped, snapped
from simulator.files.maps.document import items, point, table, truth
from simulator.files.maps.mend import mend
from simulator.files.maps.result import Draft, check_segments, check_size, picture_side
from simulator.files.maps.walls import Point
from simulator.files.pictures import PictureTooLarge, decode_picture, embed_picture, is_picture, upright_size
from simulator.limits import MAX_SEGMENTS
from simulator.wording import counted

SOFTWARE: Final = "Melee Lab"
"""Marks our own exports. Their walls were made for walking, so they are read exactly as they are."""
_WALL_KEYS: Final = ("line_of_sight", "objects_line_of_sight")
_OUTLINE_GAP: Final = 0.3  # cells; an object's outline that stops this near its start is closed
_NOISE: Final = 1e-3


def read(content: dict[str, Any], open_as_windows: bool) -> Draft:
    resolution = table(content.get("resolution"), "resolution")
    size = point(resolution.get("map_size"), "resolution.map_size")
    columns, rows = math.ceil(size[0] - _NOISE), math.ceil(size[1] - _NOISE)
    check_size(columns, rows, "resolution.map_size")
    origin = resolution.get("map_origin")
    exact = content.get("software") == SOFTWARE
    canvas = _Canvas((0.0, 0.0) if origin is None else point(origin, "resolution.map_origin"), columns, rows, exact)
    check_segments(canvas.quick_count(content), "line_of_sight")
    for key in _WALL_KEYS:
        for index, line in enumerate(items(content.get(key), key)):
            canvas.add_wall(line, f"{key}[{index}]", outline=key != "line_of_sight")
    for index, portal in enumerate(items(content.get("portals"), "portals")):
        canvas.add_portal(portal, f"portals[{index}]", open_as_windows)
    draft = Draft(["." * columns] * rows, warnings=canvas.warnings())
    _add_picture(draft, content.get("image"), size)
    draft.segments = canvas.segments if exact else mend(draft.rows, canvas.segments, draft.warnings)
    if isinstance(lights := content.get("lights"), list) and lights:
        draft.warnings.append(f"Skipped {counted(len(lights), 'light')}.")
    return draft


class _Canvas:
    """Collects the walls and doors that lie on the exported part of the author's canvas."""

    def __init__(self, origin: Point, columns: int, rows: int, exact: bool) -> None:
        self.origin = origin
        self.exact = exact
        self.size = columns, rows
        self.segments: list[Segment] = []
        self.outside = {"wall": 0, "door": 0, "low": 0}
        self.widthless_doors = 0

    def quick_count(self, content: dict[str, Any]) -> int:
        """How many walls and doors plainly lie on the map, so that too many are refused before any is built."""
        left, top = self.origin
        right, bottom = left + self.size[0], top + self.size[1]
        count = 0
        # Anything unusual just ends the count: the full reading deals with it.
        with suppress(TypeError, KeyError, OverflowError):
            walls = (line for key in _WALL_KEYS for line in content.get(key, ()))
            for line in chain(walls, (portal["bounds"] for portal in content.get("portals", ()))):
                for start, end in pairwise(line):
                    x1, y1, x2, y2 = start["x"], start["y"], end["x"], end["y"]
                    if left <= (x1 + x2) / 2 <= right and top <= (y1 + y2) / 2 <= bottom:
                        count += abs(x2 - x1) + abs(y2 - y1) > 4 * SNAP
                if count > MAX_SEGMENTS:
                    break
        return count

    def add_wall(self, line: object, field: str, outline: bool) -> None:
        points = (self._place(entry, f"{field}[{index}]") for index, entry in enumerate(items(line, field)))
        corners: list[Point] = []
        for start, end in pairwise(points):
            corners += [end] if corners else [start, end]
            self._add(start, end, "wall", False, field)
        if outline and len(corners) > 3 and math.dist(corners[0], corners[-1]) <= _OUTLINE_GAP:
            self._add(corners[-1], corners[0], "wall", False, field)

    def add_portal(self, portal: object, field: str, open_as_window: bool) -> None:
        entry = table(portal, field)
        bounds = items(entry.get("bounds"), f"{field}.bounds")
        if len(bounds) != 2:
            raise InputError(f"expected the door's two ends, found {counted(len(bounds), 'point')}", f"{field}.bounds")
        start, end = (self._place(bound, f"{field}.bounds[{index}]") for index, bound in enumerate(bounds))
        self.widthless_doors += math.dist(start, end) <= TOUCH
        is_open = not truth(entry.get("closed"), f"{field}.closed", True)
        if is_open and open_as_window:
            self._add(start, end, "low", False, field)
        else:
            self._add(start, end, "door", is_open, field)

    def warnings(self) -> list[str]:
        notes = []
        nouns = {"wall": "wall segment", "door": "door", "low": "window"}
        if outside := [counted(count, nouns[kind]) for kind, count in self.outside.items() if count]:
            notes.append(f"Skipped {' and '.join(outside)} outside the exported area.")
        if self.widthless_doors:
            notes.append(f"Skipped {counted(self.widthless_doors, 'door')} of no width.")
        if not self.exact and (ajar := sum(segment.open for segment in self.segments)):
            notes.append(
                f"Left {counted(ajar, 'door')} open. Some map makers save windows so: choose “Make them windows” in "
                "Set up, or import with --open-as-windows."
            )
        if windows := sum(segment.kind == "low" for segment in self.segments):
            notes.append(f"Made windows, which are low barriers, of {counted(windows, 'open portal')}.")
        if not self.segments:
            notes.append("The map has no walls or doors.")
        return notes

    def _place(self, entry: object, field: str) -> Point:
        x, y = point(entry, field)
        x, y = x - self.origin[0], y - self.origin[1]
        return (x, y) if self.exact else (snapped(x), snapped(y))

    def _add(self, start: Point, end: Point, kind: str, is_open: bool, field: str) -> None:
        if math.dist(start, end) <= TOUCH:
            return
        ends = clipped(start, end, self.size)
        if ends is None:
            self.outside[kind] += 1
        elif math.dist(*ends) > TOUCH:
            self.segments.append(Segment(*ends[0], *ends[1], kind, is_open))
            check_segments(len(self.segments), field.partition("[")[0])


def _add_picture(draft: Draft, image: object, size: Point) -> None:
    """A picture that cannot be used costs a warning, not the map. A path in its place is never followed."""
    if not isinstance(image, str) or not image.strip():
        draft.warnings.append("The file has no picture.")
        return
    try:
        data = decode_picture(image)
    except InputError:
        data = b""
    if not is_picture(data):
        draft.warnings.append("Skipped the picture: the file holds a path or other text, not a PNG, JPEG or WebP.")
        return
    try:
        width, height = upright_size(data)
        text = embed_picture(data, picture_side(max(size)))
    except PictureTooLarge as error:
        raise InputError(error.cause, "image") from error
    except InputError as error:
        draft.warnings.append(f"Skipped the picture: {error.cause}.")
        return
    draft.picture = {"data": text, "x": 0.0, "y": 0.0, "width": size[0], "height": size[1]}
    if abs(height * size[0] / width - size[1]) > 0.5:
        draft.warnings.append("The picture has another shape than the map, and was stretched to fit.")
