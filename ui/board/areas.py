"""Painting an encounter's areas. Each kind has a sign of its own in its cells, so that none relies on colour."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from simulator.fight.encounter import Area
from simulator.fight.scene import Scene
from simulator.fight.state import Fight
from simulator.side_styles import side_styles
from ui.board.canvas import NO_BRUSH, NO_PEN, Canvas, elided, inset, pen, text_width, write
from ui.board.roles import known_goals
from ui.theme import Theme, faded

KINDS = {"harm": "Deals damage", "pit": "Pit", "exit": "Exit", "named-area": "Named area"}
"""With their words in a legend."""
_SIGN_PX, _NAME_PX = 9, 14
"""The least cell sizes at which signs and names are drawn."""


class Patch(NamedTuple):
    """All that decides how an area looks."""

    label: str
    kinds: tuple[str, ...]
    cells: frozenset[int]
    goal: int = -1
    """The look of a side whose goal it is."""


def kinds_of(area: Area) -> tuple[str, ...]:
    """Those of `KINDS` that an area is. An exit may burn too."""
    return ("harm",) * (area.damage is not None) + ("pit",) * area.pit + ("exit",) * area.exit or ("named-area",)


def effects_of(area: Area) -> list[str]:
    """What an area does, in words."""
    return [*([f"{area.damage.text} damage"] if area.damage else []), *["pit"] * area.pit, *["exit"] * area.exit]


def patches_of(scene: Scene, players: bool = False, fight: Fight | None = None) -> tuple[Patch, ...]:
    """The players see fire, pits, exits and their own goals, but not the GM's names for them, nor any other area."""
    looks = side_styles(scene.sides)
    known = known_goals(fight or scene.start(), True) if players else scene.encounter.goals
    goals = {goal.area.name: looks[goal.side] for goal in known if goal.area}
    patches = []
    for area in scene.encounter.areas:
        kinds, goal = kinds_of(area), goals.get(area.name, -1)
        label = area.name if area.damage is None else f"{area.name} {area.damage.text}"
        if not players or goal >= 0:
            patches.append(Patch(label, kinds, frozenset(area.cells), goal))
        elif "named-area" not in kinds:
            patches.append(Patch("", kinds, frozenset(area.cells)))
    return tuple(patches)


def paint_areas(canvas: Canvas, patches: Collection[Patch]) -> None:
    """Paint what is in the canvas's window."""
    columns = canvas.columns
    in_sight = {y * columns + x for y in canvas.ys for x in canvas.xs} if patches else set()
    for patch in patches:
        cells = sorted(patch.cells & in_sight)
        for kind in patch.kinds:
            if kind != "named-area":
                canvas.stamp(("area", kind), cells, partial(_paint_cell, kind=kind))
        if patch.goal >= 0:
            canvas.stamp(("goal", patch.goal), cells, partial(paint_goal, look=patch.goal))
        _paint_rim(canvas, patch, cells)
    for patch in patches:
        _paint_name(canvas, patch)


def _color(theme: Theme, patch: Patch) -> QColor:
    if patch.goal >= 0:
        return theme.side_color(patch.goal)
    return {"harm": theme.danger, "pit": theme.edge, "exit": theme.good}.get(patch.kinds[0], theme.muted)


def _paint_cell(canvas: Canvas, rect: QRectF, kind: str) -> None:
    painter, theme, side = canvas.painter, canvas.theme, rect.width()

    def at(x: float, y: float) -> QPointF:
        return rect.topLeft() + QPointF(x, y) * side

    color = theme.danger if kind == "harm" else theme.good
    painter.fillRect(rect, faded(theme.ink, 0.86) if kind == "pit" else faded(color, 0.2 if side >= _SIGN_PX else 0.5))
    if side < _SIGN_PX:
        return
    painter.setBrush(NO_BRUSH)
    if kind == "pit":
        for depth, strength in ((0.16, 0.6), (0.34, 0.35)):
            painter.setPen(pen(faded(QColor("white"), strength), max(0.8, side * 0.03)))
            painter.drawEllipse(inset(rect, side * depth))
    elif kind == "harm":
        flame = QPainterPath(at(0.52, 0.2))
        flame.cubicTo(at(0.56, 0.42), at(0.72, 0.46), at(0.69, 0.64))
        flame.cubicTo(at(0.65, 0.84), at(0.35, 0.84), at(0.31, 0.64))
        flame.quadTo(at(0.3, 0.53), at(0.37, 0.43))
        flame.lineTo(at(0.43, 0.54))
        flame.quadTo(at(0.42, 0.34), at(0.52, 0.2))
        painter.fillPath(flame, faded(color, 0.75))
    else:
        painter.setPen(pen(color, max(1.0, side * 0.05)))
        painter.drawPolyline([at(0.48, 0.28), at(0.26, 0.28), at(0.26, 0.72), at(0.48, 0.72)])
        painter.drawPolyline([at(0.64, 0.36), at(0.78, 0.5), at(0.64, 0.64)])
        painter.drawLine(at(0.42, 0.5), at(0.78, 0.5))


def paint_goal(canvas: Canvas, rect: QRectF, look: int) -> None:
    """A cell of a goal: a pennant in a side's colour, in a corner that a token leaves in sight."""
    painter, theme, side = canvas.painter, canvas.theme, rect.width()
    painter.fillRect(rect, faded(theme.side_color(look), 0.18 if side >= _SIGN_PX else 0.5))
    if side >= _SIGN_PX:
        top, size = rect.topLeft() + QPointF(0.66, 0.08) * side, side * 0.28
        _paint_pennant(canvas, top, size, look)


def _paint_pennant(canvas: Canvas, top: QPointF, size: float, look: int) -> None:
    painter = canvas.painter
    painter.setPen(pen(canvas.theme.text, max(0.7, size * 0.08)))
    painter.setBrush(canvas.theme.side_color(look))
    painter.drawPolygon(QPolygonF([top, top + QPointF(size, size * 0.35), top + QPointF(0, size * 0.7)]))
    painter.drawLine(top, top + QPointF(0, size * 1.3))


def _rim(canvas: Canvas, cells: Collection[int], among: Iterable[int]) -> list[QLineF]:
    """The outer edges of some `cells`, where they belong to those `among` them."""
    columns, lines = canvas.columns, []
    for cell in among:
        rect, x = canvas.rect(cell), cell % columns
        edges = (
            (cell - columns in cells, rect.topLeft(), rect.topRight()),
            (cell + columns in cells, rect.bottomLeft(), rect.bottomRight()),
            (x > 0 and cell - 1 in cells, rect.topLeft(), rect.bottomLeft()),
            (x < columns - 1 and cell + 1 in cells, rect.topRight(), rect.bottomRight()),
        )
        lines += [QLineF(start, end) for inner, start, end in edges if not inner]
    return lines


def _paint_rim(canvas: Canvas, patch: Patch, cells: list[int]) -> None:
    """It is dotted, as a solid line would be read as a wall."""
    if lines := _rim(canvas, patch.cells, cells):
        canvas.painter.setPen(pen(_color(canvas.theme, patch), canvas.stroke(0.05, 1.2), (1.2, 1.2)))
        canvas.painter.drawLines(lines)


def _paint_name(canvas: Canvas, patch: Patch) -> None:
    """On the area's top edge, where no token covers it."""
    if not patch.label or canvas.px < _NAME_PX:
        return
    size = round(min(max(canvas.px * 0.22, 9), 13))
    text = elided(patch.label, size, max(3 * canvas.px, 100), True)
    plate = QRectF(0, 0, text_width(text, size, True) + 6, size + 3)
    corner = canvas.rect(min(patch.cells)).topLeft()
    left = max(0.0, min(corner.x(), canvas.columns * canvas.px - plate.width()))
    plate.moveTo(left, max(0.0, corner.y() - plate.height() + canvas.px * 0.08))
    if plate.intersects(canvas.window):
        canvas.painter.setPen(NO_PEN)
        canvas.painter.setBrush(faded(canvas.theme.floor, 0.85))
        canvas.painter.drawRoundedRect(plate, 3, 3)
        write(canvas.painter, left + 3, plate.center().y(), text, size, canvas.theme.text, True)


def paint_swatch(canvas: Canvas, kind: str, look: int) -> None:
    """For a legend: one of `KINDS`, or a side's "goal"."""
    if kind == "goal":
        _paint_pennant(canvas, canvas.point(0.22, 0.08), canvas.px * 0.66, look)
    else:
        paint_areas(canvas, [Patch("", (kind,), frozenset([0]))])
