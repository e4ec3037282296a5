"""A scene's `[map]` table: checking it, and making its board."""

from __future__ import annotations

import math
from typing import Any

from simulator import limits
from simulator.board import DIAGONALS, TERRAIN_SYMBOLS, Board, Segment
from simulator.board.edges import TOUCH
from simulator.board.terrain import DOOR_FLAGS
from simulator.errors import InputError
from simulator.files.embedding import clean_picture
from simulator.schema import Data, Field, Kind, complete
from simulator.validation import clean, clean_value, join, keyed, shown

GRID = (
    Field("cell_m", Kind.NUMBER, "Cell size", 2, "The width of a cell.", 0.5, 2, "m"),
    Field(
        "diagonal",
        Kind.CHOICE,
        "Diagonals",
        DIAGONALS[0],
        "What a diagonal step counts as. Under euclidean and manhattan, on 2 m cells, a 2 m weapon cannot strike "
        "diagonally, nor a 2 m move go so.",
        choices=DIAGONALS,
    ),
)
_COORDINATE = Field("", Kind.NUMBER, "", low=-4 * limits.MAX_MAP_SIDE, high=5 * limits.MAX_MAP_SIDE)
_SEGMENT = (
    Field("kind", Kind.CHOICE, "Kind", "wall", choices=("wall", "low", "door"), aliases=(("barrier", "low"),)),
    *(Field(key, Kind.BOOL, key.capitalize(), False) for key in DOOR_FLAGS),
)
_PICTURE = tuple(Field(key, Kind.NUMBER, key, low=-1e5, high=1e5) for key in ("x", "y", "width", "height"))


def clean_map(data: object) -> Data:
    """The `[map]` table in its one spelling."""
    given = keyed(data, ("cell_m", "diagonal", "rows", "segments", "picture"), "map")
    result = clean(GRID, {key: given[key] for key in ("cell_m", "diagonal") if key in given}, "map")
    result["rows"] = _rows(given.get("rows"))
    segments = given.get("segments", [])
    if not isinstance(segments, list):
        raise InputError(f"expected a list of tables, found {shown(segments)}", "map.segments")
    if len(segments) > limits.MAX_SEGMENTS:
        raise InputError(f"{len(segments):,} segments; the limit is {limits.MAX_SEGMENTS:,}", "map.segments")
    if segments:
        result["segments"] = [_plain_segment(each) or _segment(each, n) for n, each in enumerate(segments, 1)]
    if "picture" in given:
        picture = keyed(given["picture"], ("data", "x", "y", "width", "height"), "map.picture")
        data = clean_picture(picture.pop("data", None), "map.picture.data")
        whole = {"x": 0, "y": 0, "width": len(result["rows"][0]), "height": len(result["rows"])}
        result["picture"] = {**whole, **clean(_PICTURE, picture, "map.picture"), "data": data}
        for key in ("width", "height"):
            if result["picture"][key] <= 0:
                raise InputError("must be more than 0 cells", f"map.picture.{key}")
    return result


def make_board(table: Data) -> Board:
    """The board of a clean `[map]` table."""
    grid = complete(GRID, table)
    segments = []
    for each in table.get("segments", ()):
        x1, y1, x2, y2 = map(float, (*each["from"], *each["to"]))
        segments.append(Segment(x1, y1, x2, y2, each["kind"], *(each.get(key, False) for key in DOOR_FLAGS)))
    return Board(table["rows"], grid["cell_m"], grid["diagonal"], segments)


def map_warnings(board: Board) -> list[str]:
    """What is on a map and cannot have been meant."""
    points = [door for door in board.doors if math.hypot(door.x2 - door.x1, door.y2 - door.y1) <= TOUCH]
    if not points:
        return []
    places = ", ".join(f"[{door.x1:g}, {door.y1:g}]" for door in points[:5]) + (" and more" if points[5:] else "")
    if len(points) == 1:
        return [f"map.segments: the door at {places} has no length, so it shuts nothing"]
    return [f"map.segments: {len(points):,} doors have no length, so they shut nothing: at {places}"]


def _rows(rows: object) -> list[str]:
    side = limits.MAX_MAP_SIDE
    if isinstance(rows, str | list) and len(rows) > (4 * side * side if isinstance(rows, str) else 4 * side):
        raise InputError(f"more than the limit of {side}×{side} cells", "map.rows")
    if isinstance(rows, str):
        rows = rows.splitlines()
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError('expected a list of rows, such as ["....", "..#."]', "map.rows")
    if any(len(row) > 100 * side for row in rows):
        raise InputError(f"more than the limit of {side}×{side} cells", "map.rows")
    # Word processors turn three dots into an ellipsis.
    rows = [row.strip().replace("…", "...") for row in rows if row.strip()]
    if not rows:
        raise InputError("the map has no cells", "map.rows")
    if max(len(rows), len(rows[0])) > side:
        raise InputError(f"{len(rows[0])}×{len(rows)} cells; the limit is {side}×{side}", "map.rows")
    for n, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"has {len(row)} cells, but the first row has {len(rows[0])}", f"map.rows[{n}]")
        if strange := row.lstrip(TERRAIN_SYMBOLS)[:1]:
            cause = (
                f"unknown terrain {shown(strange)} at x = {row.index(strange)}; use . floor, ~ rough, = low or # wall"
            )
            raise InputError(cause, f"map.rows[{n}]")
    return rows


def _plain_segment(data: Any) -> Data | None:
    """The quick way for a segment that is spelled as Melee Lab writes it."""
    try:
        kind, start, end = data["kind"], data["from"], data["to"]
        (x1, y1), (x2, y2) = start, end
    except (TypeError, KeyError, ValueError):
        return None
    low, high, ends = _COORDINATE.low, _COORDINATE.high, []
    for number in (x1, y1, x2, y2):
        if type(number) not in (int, float) or not low <= number <= high:
            return None
        ends.append(int(number) if number == int(number) else number)
    if kind not in _SEGMENT[0].choices or len(data) != 3 + isinstance(data.get("open"), bool):
        return None
    return {**data, "from": ends[:2], "to": ends[2:]}


def _segment(data: object, number: int) -> Data:
    where = f"map.segments[{number}]"
    given = keyed(data, ("kind", "from", "to", *DOOR_FLAGS), where)
    ends = {}
    for key in ("from", "to"):
        point = given.pop(key, None)
        if isinstance(point, list | tuple) and len(point) in (3, 4):
            cause = f"has {len(point)} numbers; a decimal comma is ambiguous in a list, so write [3, 1.5]"
            raise InputError(cause, join(where, key))
        if not isinstance(point, list | tuple) or len(point) != 2 or None in point:
            raise InputError("expected a point, such as [3, 1.5]", join(where, key))
        ends[key] = [clean_value(_COORDINATE, each, join(where, key)) for each in point]
    result = {"kind": "wall", **clean(_SEGMENT, given, where), **ends}
    for key in ("locked", "secret"):
        if result.get(key) and result["kind"] != "door":
            raise InputError(f'only a door can be {key}; write kind = "door"', join(where, key))
    return result
