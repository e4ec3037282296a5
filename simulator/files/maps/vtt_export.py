"""A map as a Universal VTT file, for a virtual tabletop."""

from __future__ import annotations

import base64
import json
import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from simulator.board import Segment
from simulator.board.edges import TOUCH
from simulator.files.maps.clipping import clipped
from simulator.files.maps.universal_vtt import SOFTWARE
from simulator.files.maps.walls import ends, length
from simulator.limits import MAX_SEGMENTS
from simulator.wording import counted, listed


class VttExport:
    """Solid cells become their outlines. `warnings` say what the format cannot hold."""

    def __init__(self, rows: Sequence[str], segments: Sequence[Segment]) -> None:
        self._size = len(rows[0]), len(rows)
        kept = [each for each in segments if length(each) > TOUCH and clipped(*ends(each), self._size)]
        self._walls = [*_outlines(rows), *(each for each in kept if each.kind == "wall")]
        self._doors = [each for each in kept if each.kind == "door"]
        cells, doors = "".join(rows), self._doors
        low = cells.count("=") + sum(each.kind == "low" for each in kept)
        locked, secret = sum(door.locked for door in doors), sum(door.secret for door in doors)
        lost = (
            (cells.count("~"), "rough ground", "cell", "plain floor"),
            (low, "low barriers", "barrier", "open ground"),
            (locked, "locks", "locked door", "unlocked"),
            (secret, "secret doors", "secret door", "plain to see"),
        )
        self.warnings = [
            f"Universal VTT has no {what}, so {counted(count, noun)} will be {instead}."
            for count, what, noun, instead in lost
            if count
        ]
        if len(self._walls) + len(doors) > MAX_SEGMENTS:
            amounts = listed([counted(len(self._walls), "wall"), counted(len(doors), "door")])
            self.warnings.append(f"With {amounts}, the file is too large for Melee Lab to import again.")

    def encode(self, picture: bytes, pixels_per_cell: int) -> bytes:
        """The file, with a picture that covers the map exactly."""
        content = {
            "format": 0.3,
            "software": SOFTWARE,
            "resolution": {
                "map_origin": _point(0, 0),
                "map_size": _point(*self._size),
                "pixels_per_grid": pixels_per_cell,
            },
            "line_of_sight": [[_point(*end) for end in ends(wall)] for wall in self._walls],
            "objects_line_of_sight": [],
            "portals": [_portal(door) for door in self._doors],
            "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
            "lights": [],
            "image": base64.b64encode(picture).decode("ascii"),
        }
        return json.dumps(content).encode()


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y}


def _portal(door: Segment) -> dict[str, Any]:
    return {
        "position": _point((door.x1 + door.x2) / 2, (door.y1 + door.y2) / 2),
        "bounds": [_point(*end) for end in ends(door)],
        "rotation": round(math.atan2(door.y2 - door.y1, door.x2 - door.x1), 6),
        "closed": not door.open,
        "freestanding": False,
    }


def _outlines(rows: Sequence[str]) -> Iterator[Segment]:
    """A wall along each straight stretch where solid cells meet open ones."""
    for y, start, stop in _faces(rows):
        yield Segment(start, y, stop, y, "wall")
    for x, start, stop in _faces(["".join(column) for column in zip(*rows, strict=True)]):
        yield Segment(x, start, x, stop, "wall")


def _faces(rows: Sequence[str]) -> Iterator[tuple[int, int, int]]:
    for line, (above, below) in enumerate(pairwise(rows), 1):
        differs = "".join(" x"[(a == "#") != (b == "#")] for a, b in zip(above, below, strict=True))
        for run in re.finditer("x+", differs):
            yield line, run.start(), run.end()
