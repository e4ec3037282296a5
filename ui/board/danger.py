"""Painting the danger overlay: a tint, and two figures in each cell."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from simulator.fight.display import Mark
from ui.board.canvas import Canvas, inset
from ui.board.terrain import fill_rects
from ui.theme import faded

_TWO_FIGURES_PX, _ONE_FIGURE_PX = 28, 18
_HALF_TINT = 6.0
"""The mean damage that gets half of the deepest tint. The scale is fixed, so that two figures can be compared."""


def paint_tint(canvas: Canvas, moving: Mapping[int, Mark]) -> None:
    """Darker, or on a dark floor redder, where more damage awaits. A safe cell has a green dot."""
    shades: dict[float, list[QRectF]] = {}
    for cell in canvas.visible(moving):
        mean = moving[cell].value
        shades.setdefault(round(mean / (mean + _HALF_TINT), 2) if mean else -1, []).append(canvas.rect(cell))
    safe = shades.pop(-1, [])
    if canvas.px < _ONE_FIGURE_PX:
        fill_rects(canvas, [inset(rect, canvas.px * 0.38) for rect in safe], canvas.theme.good)
    for shade, rects in shades.items():
        fill_rects(canvas, rects, faded(canvas.theme.danger, 0.05 + 0.4 * shade))


def paint_figures(
    canvas: Canvas, standing: Mapping[int, Mark], moving: Mapping[int, Mark], taken: Collection[int]
) -> None:
    """The damage as enemies stand, over the damage once they have moved. On a `taken` cell, both go on one tag."""
    if canvas.px < _ONE_FIGURE_PX:
        return
    for cell in canvas.visible(moving):
        now, later = standing[cell].label, moving[cell].label
        if cell not in taken:
            canvas.stamp(("danger", now, later), [cell], partial(_figures, now=now, later=later))
        elif canvas.px >= _TWO_FIGURES_PX:
            spot, theme = canvas.centre(cell) + QPointF(0, canvas.px * 0.38), canvas.theme
            canvas.tag(spot, f"{now} »{later}", max(8, canvas.px * 0.18), theme.text, theme.card)


def _figures(canvas: Canvas, rect: QRectF, now: str, later: str) -> None:
    side, theme = rect.width(), canvas.theme
    size, rise = max(9.0, side * 0.24), QPointF(0, side * 0.17)
    if later == "0":
        canvas.label(rect.center(), "0", size, theme.good)
    elif side < _TWO_FIGURES_PX:
        canvas.label(rect.center(), f"»{max(1, round(float(later)))}", size, theme.text, side * 0.94)
    else:
        canvas.label(rect.center() - rise, now, size, theme.muted if now == "0" else theme.text, side * 0.9)
        canvas.label(rect.center() + rise, f"»{later}", size * 0.92, theme.text, side * 0.92)
