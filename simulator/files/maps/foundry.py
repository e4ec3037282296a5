"""A scene exported from Foundry VTT, of any version, or made for it by Dungeon Alchemist. Its units are pixels."""

from __future__ import annotations

import math
from collections import Counter
from pathlib import Path
from typing import Any, Final

from simulator.board import Segment
from simulator.board.edges import TOUCH
from simulator.errors import InputError
from simulator.files.maps.clipping import clipped, snapped
from simulator.files.maps.document import items, number, table, whole
from simulator.files.maps.mend import mend
from simulator.files.maps.result import DIGITS, Draft, check_segments, check_size, covering, picture_side
from simulator.files.pictures import picture_size, read_picture
from simulator.limits import MAX_MAP_SIDE
from simulator.wording import counted, listed

_OLD_GRID: Final = {"size": "grid", "type": "gridType", "distance": "gridDistance", "units": "gridUnits"}
_GRIDLESS, _SQUARE, _HEXES = 0, 1, range(2, 6)
_DOOR, _SECRET = 1, 2
_OPEN, _LOCKED = 1, 2
_USUAL_PADDING: Final = 0.25
# Games count 5 ft as 1.5 m, so that 30 ft and 9 m are both six cells.
_METRES: Final = {
    **dict.fromkeys(("ft", "feet", "foot", "'"), 0.3),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 0.9),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), 1.0),
}
_SKIPPED: Final = ("token", "tile", "light", "note", "drawing")


def is_scene(content: dict[str, Any]) -> bool:
    """Whether a JSON object is meant to be one."""
    return "walls" in content or {"grid", "width"} <= content.keys()


def read(content: dict[str, Any], cell_m: float | None, pixels_per_cell: float | None, picture: Path | None) -> Draft:
    """`cell_m` and `pixels_per_cell` stand in for what the file says of one square of its grid."""
    return _Scene(content).draft(cell_m, pixels_per_cell, picture)


class _Scene:
    def __init__(self, content: dict[str, Any]) -> None:
        self.content = content
        self.warnings: list[str] = []
        kind, field = self._grid("type")
        kind = _SQUARE if kind is None else whole(kind, field)
        if kind in _HEXES:
            raise InputError("this scene has a hex grid, and Melee Lab's grids are square", field)
        if kind == _GRIDLESS:
            self.warnings.append("The scene has no grid, so a square one was laid over it.")
        elif kind != _SQUARE:
            raise InputError(f"expected 1 for a square grid or 0 for none, found {kind}", field)
        self.declared = _pixels(*self._grid("size"))
        self.size = _pixels(content.get("width"), "width"), _pixels(content.get("height"), "height")
        padding = _USUAL_PADDING if content.get("padding") is None else number(content["padding"], "padding")
        if not 0 <= padding <= 1:
            raise InputError(f"expected a share from 0 to 1, found {padding:g}", "padding")
        # Foundry multiplies by the reciprocal, whose rounding decides some pads.
        self.pad = [math.ceil(padding * side * (1 / self.declared)) * self.declared for side in self.size]
        self.background = table(content.get("background") or {}, "background")
        self._along_axes: set[float] = set()

    def _grid(self, key: str) -> tuple[object, str]:
        """A setting of the grid, and its field. Version 10 gathered them in one object."""
        if isinstance(grid := self.content.get("grid"), dict):
            return table(grid, "grid").get(key), f"grid.{key}"
        return self.content.get(_OLD_GRID[key].lower()), _OLD_GRID[key]

    def draft(self, cell_m: float | None, pixels_per_cell: float | None, picture: Path | None) -> Draft:
        square = self.declared if pixels_per_cell is None else _pixels(pixels_per_cell, "pixels_per_cell")
        cell_m, parts = self._scale(square) if cell_m is None else (cell_m, 1)
        pixels = square / parts
        columns, rows = (covering(side / pixels) for side in self.size)
        check_size(columns, rows, self._grid("size")[1] if pixels_per_cell is None else "pixels_per_cell")
        segments = self._walls(pixels, (columns, rows))
        draft = Draft(["." * columns] * rows, [], self.warnings, cell_m=cell_m, square_px=square)
        if pixels_per_cell is None and (better := self._period()):
            self.warnings.append(
                f"The file says that a cell is {square:g} pixels, but its walls repeat every {better}. If they miss "
                f"the grid, import it with a cell of {better} pixels (--cell-px {better})."
            )
        draft.segments = mend(draft.rows, segments, self.warnings)
        draft.picture = self._picture(picture, pixels)
        lists = {noun: self.content.get(f"{noun}s") for noun in _SKIPPED}
        if skipped := [counted(len(each), noun) for noun, each in lists.items() if isinstance(each, list) and each]:
            self.warnings.append(f"Skipped {listed(skipped)}.")
        draft.name = self.content["name"] if isinstance(self.content.get("name"), str) else ""
        return draft

    def _scale(self, square: float) -> tuple[float, int]:
        """A cell's width in metres, and how many cells make the side of one square. No cell is over 2 m."""
        (given, field), units = self._grid("distance"), str(self._grid("units")[0] or "").strip()[:20]
        distance = 0 if given is None else number(given, field)
        said, metres = f"{distance:g} {units}".strip(), distance * _METRES.get(units.lower().rstrip("."), 0)
        parts = max(1, math.ceil(round(metres / 2, DIGITS)))
        if metres <= 0:
            cause = f"The file's scale of {said} a square is no known length" if distance else "The file has no scale"
        elif metres < 0.5:
            cause = f"A square of {said} is too small to fight on"
        elif parts > 1 and covering(max(self.size) / square * parts) > MAX_MAP_SIDE:
            cause = f"With squares of {said}, the map is too large to keep its scale"
        else:
            cell_m = round(metres / parts, 3)
            if parts > 1:
                self.warnings.append(f"Split each square of {said} into {parts}×{parts} cells of {cell_m:g} m.")
            return cell_m, parts
        self.warnings.append(f"{cause}, so a cell is 2 m.")
        return 2.0, 1

    def _walls(self, pixels: float, size: tuple[int, int]) -> list[Segment]:
        walls, segments, notes = items(self.content.get("walls"), "walls"), [], Counter[str]()
        check_segments(len(walls), "walls")
        for index, entry in enumerate(walls):
            field = f"walls[{index}]"
            if isinstance(entry, str):
                raise InputError("is only a wall's id, as in a compendium; use Export Data on the scene", field)
            wall = table(entry, field)
            x1, y1, x2, y2 = self._ends(wall, field)
            move, door, state = (_code(wall, key, usual, field) for key, usual in (("move", 1), ("door", 0), ("ds", 0)))
            start, end = (snapped(x1 / pixels), snapped(y1 / pixels)), (snapped(x2 / pixels), snapped(y2 / pixels))
            if math.dist(start, end) <= TOUCH:
                continue
            if not move:
                notes["Skipped {} that anyone can walk through."] += 1
            elif (ends := clipped(start, end, size)) is None:
                notes["Skipped {} outside the picture."] += 1
            else:
                if door in (_DOOR, _SECRET):
                    flags = state == _OPEN, state == _LOCKED, door == _SECRET
                    segments.append(Segment(*ends[0], *ends[1], "door", *flags))
                else:
                    segments.append(Segment(*ends[0], *ends[1], "wall" if _blocks_sight(wall, field) else "low"))
                notes["Made {} with one open side block both ways."] += _code(wall, "dir", 0, field) != 0
        self.warnings += [note.format(counted(count, "wall")) for note, count in notes.items() if count]
        if not segments:
            self.warnings.append("The map has no walls or doors.")
        return segments

    def _ends(self, wall: dict[str, Any], field: str) -> list[float]:
        """x1, y1, x2 and y2, measured from the picture's corner and not the padded canvas's."""
        given = items(wall.get("c"), f"{field}.c")
        if len(given) != 4:
            raise InputError(f"expected x1, y1, x2 and y2, found {counted(len(given), 'value')}", f"{field}.c")
        ends = [number(value, f"{field}.c[{n}]") - self.pad[n % 2] for n, value in enumerate(given)]
        self._along_axes.update(ends[axis] for axis in (0, 1) if ends[axis] == ends[axis + 2] != 0)
        return ends

    def _period(self) -> int | None:
        """A size near the declared one that the level and upright walls keep to, if they do not keep to that."""
        places = sorted(self._along_axes)[:500]

        def share(size: float) -> float:
            return sum(abs(math.remainder(place, size)) <= 1 for place in places) / len(places)

        if len(places) < 4 or share(self.declared) > 0.3:
            return None
        best = max((max(8, round(self.declared) + step) for step in range(-10, 11)), key=share)
        return best if share(best) >= 0.7 else None

    def _picture(self, path: Path | None, pixels: float) -> dict[str, Any] | None:
        """The picture that the user supplies. The path in the file is never followed."""
        if path is None:
            source = self.background.get("src") or self.content.get("img")
            name = "".join(filter(str.isprintable, source.rpartition("/")[2]))[:80] if isinstance(source, str) else ""
            self.warnings.append(f"The picture{name and f', {name},'} is not in the file: choose it, or use --picture.")
            return None
        data = read_picture(path, picture_side(max(self.size) / pixels))
        width, height = picture_size(data)
        if abs(height * self.size[0] / width - self.size[1]) > pixels / 2:
            self.warnings.append("The picture has another shape than the map, and was stretched to fit.")
        box = {"width": self.size[0], "height": self.size[1]}
        for axis in "XY":
            new, old = self.background.get(f"offset{axis.lower()}"), self.content.get(f"shift{axis.lower()}")
            box[axis.lower()] = -number(new or old or 0, f"background.offset{axis}" if new else f"shift{axis}")
        return {"data": data} | {key: round(value / pixels, DIGITS) + 0.0 for key, value in box.items()}


def _pixels(value: object, field: str) -> float:
    if (amount := number(value, field)) < 1:
        raise InputError(f"must be at least 1 pixel, not {amount:g}", field)
    return amount


def _code(wall: dict[str, Any], key: str, usual: int, field: str) -> int:
    return usual if wall.get(key) is None else whole(wall[key], f"{field}.{key}")


def _blocks_sight(wall: dict[str, Any], field: str) -> bool:
    """Fully, as a window or a terrain wall does not. Old files write 1 where new ones write 20."""
    return _code(wall, "sight" if "sight" in wall else "sense", 1, field) in (1, 20)
