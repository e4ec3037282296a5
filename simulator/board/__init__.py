"""The static geometry of a map: distances, lines, steps, doors and connected areas. See docs/board.md."""

from simulator.board.board import Board
from simulator.board.grid import DIAGONALS, DIRECTION_NAMES, DIRECTIONS, EPSILON
from simulator.board.lines import Line
from simulator.board.steps import DOOR_COST_M, Step
from simulator.board.terrain import CLEAR, FLOOR, LOW, ROUGH, TERRAIN_SYMBOLS, WALL, Segment

__all__ = [
    "CLEAR",
    "DIAGONALS",
    "DIRECTIONS",
    "DIRECTION_NAMES",
    "DOOR_COST_M",
    "EPSILON",
    "FLOOR",
    "LOW",
    "ROUGH",
    "TERRAIN_SYMBOLS",
    "WALL",
    "Board",
    "Line",
    "Segment",
    "Step",
]
