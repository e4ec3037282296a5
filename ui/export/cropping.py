"""Which part of the map a cropped figure shows."""

from __future__ import annotations

from collections.abc import Iterable

from PySide6.QtCore import QRect

from ui.board.marks import MarkSet
from ui.board.position import Position


def area_of_interest(position: Position, layers: Iterable[MarkSet]) -> QRect:
    """The cells round the marks, or without any round the fighters, with one to spare. No token is cut in two."""
    board = position.fight.board
    whole, area = QRect(0, 0, board.width, board.height), QRect()
    cells = {cell for marks in layers for cell in (*marks.own, *(mark.cell for mark in marks.marks))}
    cells |= {line.to for marks in layers for line in marks.lines}
    for cell in cells or position.footprints:
        area |= QRect(*board.xy(cell), 1, 1)
    if area.isEmpty():
        return whole
    area = area.adjusted(-1, -1, 1, 1)
    tokens = [QRect(*board.xy(cell), size, size) for cell, size in set(position.footprints.values())]
    while cut := [each for each in tokens if area.intersects(each) and not area.contains(each)]:
        area |= cut[0]
    return area & whole
