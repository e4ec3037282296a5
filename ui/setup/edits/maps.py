"""Changes to a scene's `[map]` table. Fighters are left for `fighters.settled`."""

from __future__ import annotations

import math
from collections.abc import Iterable

from simulator.files.annotations import shifted as shifted_annotation
from simulator.files.encounter_edits import on_resized_map
from simulator.files.lessons import with_lessons_shifted
from simulator.limits import MAX_MAP_SIDE
from simulator.schema import Data

_SLIVER = 0.25
"""Less than this much of a cell at a picture's right or bottom makes no column or row."""


def size_of(table: Data) -> tuple[int, int]:
    """A map's columns and rows."""
    return len(table["rows"][0]), len(table["rows"])


def blank_map(columns: int, rows: int) -> Data:
    """Open floor."""
    return {"rows": ["." * columns] * rows}


def is_blank(table: Data) -> bool:
    """Whether nothing has been drawn on a map."""
    return not (table.get("segments") or table.get("picture") or any(row.strip(".") for row in table["rows"]))


def painted(table: Data, cells: Iterable[int], symbol: str) -> Data:
    """With one kind of terrain on these cells."""
    rows = [list(row) for row in table["rows"]]
    for cell in cells:
        y, x = divmod(cell, len(rows[0]))
        rows[y][x] = symbol
    return {**table, "rows": ["".join(row) for row in rows]}


def resized(document: Data, columns: int, rows: int, anchor: tuple[int, int] = (0, 0)) -> Data:
    """The scene on a map of another size. `anchor` is the part that stays: 0, 1 or 2 across and down."""
    table = document["map"]
    width, height = size_of(table)
    dx, dy = int((columns - width) * anchor[0] / 2), int((rows - height) * anchor[1] / 2)

    def line(y: int) -> str:
        old = table["rows"][y - dy] if 0 <= y - dy < height else ""
        return ("." * dx + old[max(0, -dx) :])[:columns].ljust(columns, ".")

    def shifted(point: list[float]) -> list[float]:
        return [round(point[0] + dx, 6), round(point[1] + dy, 6)]

    def on_map(segment: Data) -> bool:
        xs, ys = zip(segment["from"], segment["to"], strict=True)
        return bool(max(xs) >= 0 and min(xs) <= columns and max(ys) >= 0 and min(ys) <= rows)

    segments = (
        {**each, "from": shifted(each["from"]), "to": shifted(each["to"])} for each in table.get("segments", ())
    )
    result = {**table, "rows": [line(y) for y in range(rows)], "segments": list(filter(on_map, segments))}
    if picture := table.get("picture"):
        x, y = shifted([picture["x"], picture["y"]])
        result["picture"] = {**picture, "x": x, "y": y}
    document = on_resized_map({**document, "map": result}, dx, dy)
    fighters = [{**each, "at": shifted(each["at"])} for each in document["fighters"]]
    notes = [shifted_annotation(each, dx, dy) for each in document.get("annotations", ())]
    document = {**document, "annotations": notes} if notes else document
    document = with_lessons_shifted(document, dx, dy)
    return {**document, "map": result, "fighters": fighters}


def picture_cover(picture: Data) -> tuple[int, int]:
    """The columns and rows of a map that reaches to the picture's right and bottom edges."""
    right, bottom = picture["x"] + picture["width"], picture["y"] + picture["height"]
    return max(1, math.ceil(right - _SLIVER)), max(1, math.ceil(bottom - _SLIVER))


def aligned(picture: Data, pixels: tuple[int, int], per_cell: float, offset: tuple[float, float]) -> Data:
    """A picture of this many `pixels`, laid so that the first cell begins at the pixel `offset`."""
    box = {"x": -offset[0], "y": -offset[1], "width": pixels[0], "height": pixels[1]}
    return {**picture, **{key: round(value / per_cell, 6) + 0.0 for key, value in box.items()}}


def matched(picture: Data, corner: tuple[float, float], side: float) -> Data:
    """A picture scaled and shifted so that one of its printed cells, now at `corner` and `side` wide, is a map cell."""
    box = {key: picture[key] / side for key in ("width", "height")}
    for key, at in zip("xy", corner, strict=True):
        before = (at - picture[key]) / side
        box[key] = math.floor(before + _SLIVER) - before
    return {**picture, **{key: round(value, 6) + 0.0 for key, value in box.items()}}


def with_picture_moved(document: Data, picture: Data) -> Data:
    """The scene with its picture in another place. A bare map that just covered the picture goes on doing so."""
    table, cover = document["map"], picture_cover(picture)
    bare = is_blank({**table, "picture": None})
    if bare and picture_cover(table["picture"]) == size_of(table) and max(cover) <= MAX_MAP_SIDE:
        document = resized(document, *cover)
    return {**document, "map": {**document["map"], "picture": picture}}
