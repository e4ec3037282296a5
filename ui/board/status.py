"""The board's hints, and where they go so as to leave the map in sight."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from ui.board.canvas import NO_PEN, Canvas, elided, text_width, write
from ui.board.tools import Pointer
from ui.theme import faded

STRIP = 22
"""The height of one row of hints, with the gap round it."""
_TEXT, _LINE, _PAD, _EDGE = 12, 16, 7, 4
_NARROWEST = 90
"""Text is not wrapped into less room than this."""
_NEAR = 74
"""Hints that lie on the map give way to a pointer this close to the bottom."""


class Plate(NamedTuple):
    """One hint, in its place."""

    rect: QRectF
    rows: list[str]


def place(lines: Sequence[str], window: QRectF, ground: QRectF, pointer_low: bool = False) -> list[Plate]:
    """Plates for `lines` that show all their text in `window` and clear of the map, `ground`, if there is room.

    Otherwise they lie on the map in the bottom left corner, or at the top while the pointer is down there.
    """
    room = window.adjusted(_EDGE, 1, -_EDGE, -1)
    for plates in _layouts(lines, room, ground):
        if all(room.contains(plate.rect) and not plate.rect.intersects(ground) for plate in plates):
            return plates
    return _stacked([[elided(line, _TEXT, room.width() - 2 * _PAD)] for line in lines], room, pointer_low)


def paint_status(canvas: Canvas, at: Pointer, lines: Sequence[str]) -> None:
    """Paint the lines that are not empty."""
    ground = QRectF(0, 0, canvas.columns * canvas.px, canvas.rows * canvas.px)
    low = at.cell >= 0 and at.y * canvas.px > canvas.window.bottom() - _NEAR
    for rect, rows in place([line for line in lines if line], canvas.window, ground, low):
        canvas.painter.setPen(NO_PEN)
        canvas.painter.setBrush(faded(canvas.theme.panel, 0.9))
        canvas.painter.drawRoundedRect(rect, 4, 4)
        for number, row in enumerate(rows):
            middle = rect.top() + 2 + (number + 0.5) * _LINE
            write(canvas.painter, rect.left() + _PAD, middle, row, _TEXT, canvas.theme.text)


def _layouts(lines: Sequence[str], room: QRectF, ground: QRectF) -> Iterator[list[Plate]]:
    """From best to worst: stacked in the corner, in one row along the bottom, and wrapped beside the map."""
    yield _stacked([[line] for line in lines], room)
    row, left = [], room.left()
    for line in lines:
        row += _stacked([[line]], room.adjusted(left - room.left(), 0, 0, 0))
        left = row[-1].rect.right() + _EDGE
    yield row
    before, after = QRectF(room), QRectF(room)
    before.setRight(min(room.right(), ground.left() - _EDGE))
    after.setLeft(max(room.left(), ground.right() + _EDGE))
    for margin in (before, after):
        if margin.width() >= _NARROWEST:
            yield _stacked([_wrapped(line, margin.width() - 2 * _PAD) for line in lines], margin)


def _stacked(hints: Sequence[list[str]], room: QRectF, from_top: bool = False) -> list[Plate]:
    plates, used = [], 0
    for rows in hints:
        width, height = max(text_width(row, _TEXT) for row in rows) + 2 * _PAD, len(rows) * _LINE + 4
        top = room.top() + used if from_top else room.bottom() - used - height
        plates.append(Plate(QRectF(room.left(), top, width, height), rows))
        used += height + 2
    return plates


def _wrapped(line: str, width: float) -> list[str]:
    first, *words = line.split(" ")
    rows = [first]
    for word in words:
        if text_width(f"{rows[-1]} {word}", _TEXT) <= width:
            rows[-1] += f" {word}"
        elif word:
            rows.append(word)
    return rows
