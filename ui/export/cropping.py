"""Which part of the map a cropped figure shows."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtCore import QRect

from ui.board.annotations import Annotations
from ui.board.marks import MarkSet
from ui.board.position import Position

_TYPICAL_PX = 48


def area_of_interest(position: Position, layers: Iterable[MarkSet], annotations: Annotations | None = None) -> QRect:
    """The cells round the marks, or without any round the fighters, with one to spare. No token is cut in two.

    It takes in the annotations, and what has been dropped by any fighter who is in it.
    """
    board = position.fight.board
    whole, area = QRect(0, 0, board.width, board.height), QRect()
    cells = {cell for marks in layers for cell in (*marks.own, *(mark.cell for mark in marks.marks))}
    cells |= {line.to for marks in layers for line in marks.lines}
    for cell in cells or position.footprints:
        area |= QRect(*board.xy(cell), 1, 1)
    fight, near = position.fight, area.adjusted(-1, -1, 1, 1)
    inside = [id for cell, heap in position.heaps.items() if near.contains(*board.xy(cell)) for id in heap]
    theirs = {item for id in inside for item in fight.rules.seats[id].items}
    for item, cell in fight.ground:
        if item in theirs or not cells:
            area |= QRect(*board.xy(cell), 1, 1)
    if annotations is not None:
        for n in annotations.shown:
            area |= annotations.extent(n, _TYPICAL_PX).toRect()
    if area.isEmpty():
        return whole
    area = area.adjusted(-1, -1, 1, 1)
    tokens = [QRect(*board.xy(cell), size, size) for cell, size in set(position.footprints.values())]
    while cut := [each for each in tokens if area.intersects(each) and not area.contains(each)]:
        area |= cut[0]
    return area & whole
