"""What an importer hands back."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any, Final

import attrs

from simulator.board import Segment
from simulator.board.terrain import DOOR_FLAGS
from simulator.errors import InputError
from simulator.limits import MAX_MAP_SIDE, MAX_SEGMENTS
from simulator.wording import counted

DIGITS: Final = 6

# Qt refuses a picture that takes 256 MB decoded, which is a square of 8192 pixels.
_MAX_PICTURE_SIDE: Final = 6144
_MIN_PICTURE_SIDE: Final = 2048
_PIXELS_PER_CELL: Final = 150
_SLIVER: Final = 0.25  # of a cell


@attrs.frozen
class ImportedMap:
    """`map` is a scene's `[map]` table as plain data; `warnings` say what was skipped, guessed or mended."""

    name: str
    map: dict[str, Any]
    cells: tuple[int, int]
    doors: int
    warnings: tuple[str, ...]
    square_px: float | None = None
    """The pixels in a square of a Foundry scene's grid, which the user may correct."""

    def summary(self, path: Path) -> str:
        """What was read from a file, in a sentence."""
        return "Imported {}: {}×{} cells and {}.".format(path.name, *self.cells, counted(self.doors, "door"))


@attrs.define
class Draft:
    """A map as one of the readers found it."""

    rows: list[str]
    segments: list[Segment] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)
    picture: dict[str, Any] | None = None
    name: str = ""
    cell_m: float = 2.0
    square_px: float | None = None

    def finish(self, name: str, cell_m: float | None) -> ImportedMap:
        """`name` serves if the file gives none, and `cell_m` overrules the file."""
        table: dict[str, Any] = {"cell_m": float(cell_m or self.cell_m), "diagonal": "equal", "rows": self.rows}
        table["segments"] = [_segment_table(segment) for segment in self.segments]
        if self.picture is not None:
            table["picture"] = self.picture
        doors = sum(segment.kind == "door" for segment in self.segments)
        name = "".join(c for c in " ".join(self.name.split()) if c.isprintable() or c == "\u200d")[:100] or name
        cells = len(self.rows[0]), len(self.rows)
        return ImportedMap(name, table, cells, doors, tuple(self.warnings), self.square_px)


def covering(cells: float) -> int:
    """The whole cells along a picture that is this many long. A sliver at its end gets none."""
    return max(1, math.ceil(cells - _SLIVER))


def check_size(columns: int, rows: int, field: str) -> None:
    if columns < 1 or rows < 1:
        raise InputError("the map must be at least one cell each way", field)
    if columns > MAX_MAP_SIDE or rows > MAX_MAP_SIDE:
        raise InputError(f"the map is {columns}×{rows} cells, over the limit of {MAX_MAP_SIDE}×{MAX_MAP_SIDE}", field)


def check_segments(count: int, field: str) -> None:
    if count > MAX_SEGMENTS:
        raise InputError(f"the map has more walls and doors than the limit of {MAX_SEGMENTS:,} segments", field)


def picture_side(cells: float) -> int:
    """The most pixels worth keeping along a picture that is this many cells long."""
    return min(_MAX_PICTURE_SIDE, max(_MIN_PICTURE_SIDE, round(cells * _PIXELS_PER_CELL)))


def _segment_table(segment: Segment) -> dict[str, Any]:
    x1, y1, x2, y2 = (round(value, DIGITS) + 0.0 for value in (segment.x1, segment.y1, segment.x2, segment.y2))
    table: dict[str, Any] = {"kind": segment.kind, "from": [x1, y1], "to": [x2, y2]}
    return table | {key: True for key in DOOR_FLAGS if getattr(segment, key)}
