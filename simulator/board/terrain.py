"""What a map is made of: a kind of terrain in each cell, and free segments."""

from typing import Final

import attrs

FLOOR: Final = 0
ROUGH: Final = 1
LOW: Final = 2
WALL: Final = 3
CLEAR: Final = 0
TERRAIN_SYMBOLS: Final = ".~=#"
DOOR_FLAGS: Final = ("open", "locked", "secret")


@attrs.frozen
class Segment:
    """A "wall", "low" barrier or "door" between two points. Cell (x, y) spans x..x+1 and y..y+1."""

    x1: float
    y1: float
    x2: float
    y2: float
    kind: str
    open: bool = False
    locked: bool = False
    secret: bool = False
