"""The JSON export of Watabou's One Page Dungeon generator."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate
from typing import Any, Final

from simulator.board import Segment
from simulator.errors import InputError
from simulator.files.maps.document import items, point, table, whole
from simulator.files.maps.result import Draft, check_segments, check_size
from simulator.wording import counted

_PLAIN, _LOCKED, _SECRET = 1, 5, 6
_OTHER_DOORS: Final = {4: "portcullis", 7: "steel door"}
_OPENINGS: Final = (0, 2)
_STAIRS: Final = (3, 8, 9)
_COLUMN_RADIUS: Final = 0.15


def read(content: dict[str, Any]) -> Draft:
    return _Dungeon(content).draft()


class _Dungeon:
    """The floor's bounding box, filled in from the file's lists."""

    def __init__(self, content: dict[str, Any]) -> None:
        self.content = content
        rects = [_rect(entry, f"rects[{i}]") for i, entry in enumerate(items(content["rects"], "rects"))]
        rects = [rect for rect in rects if rect[2] and rect[3]]
        if not rects:
            raise InputError("the dungeon has no rooms", "rects")
        self.left, self.top = min(x for x, _, _, _ in rects), min(y for _, y, _, _ in rects)
        self.width = max(x + w for x, _, w, _ in rects) - self.left
        self.height = max(y + h for _, y, _, h in rects) - self.top
        check_size(self.width, self.height, "rects")
        self.cells = _union([(x - self.left, y - self.top, w, h) for x, y, w, h in rects], self.width, self.height)
        self.segments: list[Segment] = []
        self.warnings: list[str] = []

    def draft(self) -> Draft:
        self._doors()
        self._columns()
        self._water()
        if rotundas := sum(table(rect, "rects").get("rotunda") in (True, "true") for rect in self.content["rects"]):
            self.warnings.append(f"Made {counted(rotundas, 'round room')} square.")
        if isinstance(notes := self.content.get("notes"), list) and notes:
            self.warnings.append(f"Skipped {counted(len(notes), 'note')}.")
        title = self.content.get("title")
        name = title if isinstance(title, str) else ""
        return Draft([row.decode() for row in self.cells], self.segments, self.warnings, name=name)

    def _place(self, entry: object, field: str) -> tuple[float, float]:
        x, y = point(entry, field)
        return x - self.left, y - self.top

    def _is_floor(self, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self.cells[int(y)][int(x)] != ord("#")

    def _doors(self) -> None:
        """A door fills a cell of corridor. It becomes a segment across the middle of that cell."""
        special: Counter[str] = Counter()
        stairs = stray = 0
        for index, entry in enumerate(items(self.content.get("doors"), "doors")):
            field = f"doors[{index}]"
            entry = table(entry, field)
            x, y = self._place(entry, field)
            kind = _PLAIN if entry.get("type") is None else whole(entry["type"], f"{field}.type")
            if kind in _STAIRS:
                stairs += 1
            elif kind in _OPENINGS:
                continue
            elif not self._is_floor(x, y):
                stray += 1
            else:
                dx, dy = point(entry["dir"], f"{field}.dir") if entry.get("dir") is not None else (0.0, 0.0)
                east_west = abs(dx) > abs(dy) if dx or dy else self._is_floor(x - 1, y) or self._is_floor(x + 1, y)
                ends = (x + 0.5, y, x + 0.5, y + 1) if east_west else (x, y + 0.5, x + 1, y + 0.5)
                self.segments.append(Segment(*ends, "door", locked=kind == _LOCKED, secret=kind == _SECRET))
                check_segments(len(self.segments), "doors")
                if kind not in (_PLAIN, _LOCKED, _SECRET):
                    special[_OTHER_DOORS.get(kind, "unknown door")] += 1
        if special:
            listed = ", ".join(counted(count, name) for name, count in sorted(special.items()))
            self.warnings.append(f"Made into ordinary shut doors: {listed}.")
        if stairs:
            self.warnings.append(f"Made {counted(stairs, 'stairway')} plain floor.")
        if stray:
            self.warnings.append(f"Skipped {counted(stray, 'door')} outside the floor.")

    def _columns(self) -> None:
        """A column becomes a small square of wall, unless it would stand in the way of a straight step."""
        skipped = 0
        for index, entry in enumerate(items(self.content.get("columns"), "columns")):
            x, y = self._place(entry, f"columns[{index}]")
            r = _COLUMN_RADIUS
            corners = [(x - r, y - r), (x + r, y - r), (x + r, y + r), (x - r, y + r)]
            if min(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) <= r + 0.01 or not all(self._is_floor(*c) for c in corners):
                skipped += 1
                continue
            self.segments += [Segment(*corners[side - 1], *corners[side], "wall") for side in range(4)]
            check_segments(len(self.segments), "columns")
        if skipped:
            self.warnings.append(f"Skipped {counted(skipped, 'column')} standing against a wall or in a walkway.")

    def _water(self) -> None:
        wet = set()
        for index, entry in enumerate(items(self.content.get("water"), "water")):
            x, y = self._place(entry, f"water[{index}]")
            if self._is_floor(x, y):
                self.cells[int(y)][int(x)] = ord("~")
                wet.add((int(x), int(y)))
        if wet:
            self.warnings.append(f"Made {counted(len(wet), 'cell')} of water rough ground.")


def _union(rects: list[tuple[int, int, int, int]], width: int, height: int) -> list[bytearray]:
    """Rows of floor and wall. Summing marks at the corners takes the same time however large the rooms are."""
    marks = [[0] * (width + 1) for _ in range(height + 1)]
    for x, y, w, h in rects:
        for row, sign in ((marks[y], 1), (marks[y + h], -1)):
            row[x] += sign
            row[x + w] -= sign
    rows = []
    cover = [0] * width
    for row in marks[:height]:
        cover = [above + change for above, change in zip(cover, accumulate(row), strict=False)]
        rows.append(bytearray(ord(".") if count else ord("#") for count in cover))
    return rows


def _rect(entry: object, field: str) -> tuple[int, int, int, int]:
    entries = table(entry, field)
    x, y, w, h = (whole(entries.get(key), f"{field}.{key}") for key in "xywh")
    if w < 0 or h < 0:
        raise InputError("a room cannot have a negative size", f"{field}.{'w' if w < 0 else 'h'}")
    return x, y, w, h
