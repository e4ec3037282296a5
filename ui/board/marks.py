"""Painting marks. Styles differ by pattern, shape or label as well as by colour.

Beside the styles of `simulator.fight.display.Mark` there are four for the window's own use: "move" and "dash" (cells
that can be walked to), "heat" (`value` from 0 to 1, with a `label`) and "select" (a chosen area or a brush).
`rule_cells` has two more.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from simulator.fight.danger import MOVING, STANDING
from simulator.fight.display import Mark
from ui.board import danger, rule_cells
from ui.board.canvas import NO_BRUSH, NO_PEN, Canvas, inset, pen
from ui.board.terrain import fill_rects
from ui.theme import DARK, Theme, faded

_REGIONS: tuple[tuple[tuple[str, ...], str, float, tuple[float, ...]], ...] = (
    (("dash",), "text", 0.04, (1, 2.5)),
    (("move",), "text", 0.11, (3, 2)),
    (("charge",), "door", 0.16, (4, 2)),
    (("reach", "past"), "accent", 0.2, ()),
    (("area",), "magic", 0.22, ()),
    (("select",), "text", 0.14, (2, 2)),
)
"""Styles drawn as an outlined area: (styles, the theme's colour, strength of the tint, dashes of the outline)."""
_OUTLINES: tuple[tuple[float, ...], ...] = ((), (3, 1.5), (1, 1.2), (5, 1.2, 1, 1.2))
"""The dashes round the reach of the first fighter, the second and so on."""
_TAGGED_PX = 24
"""In smaller cells, a figure would cover the letters of a token."""
_RAISED_PX = 32
"""From this size, few enough cells are in view to paint threat counts with each frame, over walls and doors."""
_CIVIDIS = ((0, 34, 78), (67, 78, 108), (125, 124, 120), (188, 174, 108), (254, 232, 56))
_PURPLES = ((243, 226, 240), (224, 176, 222), (196, 120, 200), (156, 62, 170), (108, 10, 132))


class MarkSet:
    """Marks sorted for painting.

    `legend` says what a style means here, where the usual words do not fit. `own` is the footprint of the fighter
    that the marks are about: the outline of its reach or its move goes round that too.
    """

    def __init__(self, marks: Iterable[Mark], legend: Mapping[str, str] | None = None, own: Iterable[int] = ()) -> None:
        self.own = frozenset(own)
        self.marks = tuple(marks)
        self.legend = dict(legend or {})
        self.pattern = 0
        """Tells one fighter's reach from another's: 0 is a plain tint, and the others are drawn by `_pattern`."""
        self.lines: list[Mark] = []
        self.styles: dict[str, dict[int, Mark]] = {}
        for mark in self.marks:
            if mark.style in ("line", "blocked"):
                self.lines.append(mark)
            else:
                self.styles.setdefault(mark.style, {})[mark.cell] = mark
        heat, value = self.cells("heat").values(), attrgetter("value")
        self.heat_ends = (min(heat, key=value), max(heat, key=value)) if heat else None

    def cells(self, style: str) -> dict[int, Mark]:
        """The marks of one style, by cell."""
        return self.styles.get(style, {})

    def at(self, cell: int) -> list[Mark]:
        """The marks on a cell."""
        found = [cells[cell] for cells in self.styles.values() if cell in cells]
        return found + [line for line in self.lines if line.to == cell]


def stacked(layers: Iterable[MarkSet]) -> list[MarkSet]:
    """Layers from the bottom up: tints first, and symbols last."""
    ranks = {"heat": -2, STANDING: -1, MOVING: -1, "threat": -1, "scatter": 1, "evade": 2}
    return sorted(layers, key=lambda marks: max((ranks.get(style, 0) for style in marks.styles), default=0))


def heat_color(theme: Theme, value: float) -> QColor:
    """A ramp that moves evenly in lightness away from the floor's, so that little heat is never taken for a wall."""
    ramp = _CIVIDIS if theme.dark else _PURPLES
    place = min(1.0, max(0.0, value)) * (len(ramp) - 1)
    low = min(int(place), len(ramp) - 2)
    red, green, blue = (round(a + (b - a) * (place - low)) for a, b in zip(*ramp[low : low + 2], strict=True))
    return QColor(red, green, blue)


def paint_under(canvas: Canvas, marks: MarkSet) -> None:
    """The part of the marks that lies beneath the tokens."""
    _paint_heat(canvas, marks.cells("heat"))
    danger.paint_tint(canvas, marks.cells(MOVING))
    for styles, color, strength, dashes in _REGIONS:
        cells = marks.cells(styles[0]) if len(styles) == 1 else marks.cells(styles[0]) | marks.cells(styles[1])
        if cells:
            own = marks.own if styles[0] in ("reach", "move", "dash") else frozenset()
            inner = own.union(marks.cells("move")) if styles[0] == "dash" else own
            if styles[0] == "reach" and marks.pattern:
                pattern = partial(_pattern, pattern=marks.pattern)
                canvas.stamp(("pattern", marks.pattern), canvas.visible(cells), pattern)
                color, strength, dashes = "text", 0.0, _OUTLINES[marks.pattern % len(_OUTLINES)]
            _paint_region(canvas, cells, own, inner, getattr(canvas.theme, color), strength, dashes)
    for style, draw in _CELLS.items():
        if cells := marks.cells(style):
            for (label, value), group in _alike(cells, canvas.visible(cells)).items():
                if style == "threat":
                    tint = faded(canvas.theme.danger, min(0.5, 0.05 + 0.1 * value))
                    fill_rects(canvas, list(map(canvas.rect, group)), tint)
                if style == "past":
                    value = marks.pattern
                if style != "threat" or 14 <= canvas.px < _RAISED_PX:
                    canvas.stamp((style, label, value), group, partial(draw, label=label, value=value))


def _alike(marks: Mapping[int, Mark], cells: Iterable[int]) -> dict[tuple[str, float], list[int]]:
    """Cells by the label and value of their marks."""
    groups: dict[tuple[str, float], list[int]] = defaultdict(list)
    for cell in cells:
        mark = marks[cell]
        groups[mark.label, mark.value].append(cell)
    return groups


def paint_rings(canvas: Canvas, marks: MarkSet, sizes: Mapping[int, tuple[int, int]]) -> None:
    """The rings round targets. They go under the tokens, whose badges must stay readable."""
    for style in ("target", "main"):
        for cell in canvas.visible(marks.cells(style)):
            paint_target(canvas, canvas.rect(*sizes.get(cell, (cell, 1))), style == "main")


def paint_over(canvas: Canvas, marks: MarkSet, sizes: Mapping[int, tuple[int, int]], busy: Collection[int]) -> None:
    """The part that goes over the tokens. `sizes` gives the footprint on each cell, as (top-left cell, size).

    On a `busy` cell, a landing chance moves aside. Figures that a token would hide are repeated on top of it.
    """
    theme, px = canvas.theme, canvas.px
    threat, heat = marks.cells("threat"), marks.cells("heat")
    taken = canvas.visible(sizes) if (threat or heat) and px >= _TAGGED_PX else []
    counted = canvas.visible(threat) if px >= _RAISED_PX else [cell for cell in taken if cell in threat]
    for (label, value), group in _alike(threat, (c for c in counted if not _on_letters(canvas, c, sizes))).items():
        canvas.stamp(("threat", label, value), group, partial(_threat, label=label, value=value))
    for cell in taken:
        if (mark := heat.get(cell)) and mark.label:
            canvas.stamp(("heat", mark.label), [cell], partial(_heat_tag, label=mark.label), spill=px / 2)
    danger.paint_figures(
        canvas, marks.cells(STANDING), marks.cells(MOVING), {*sizes, *busy} if MOVING in marks.styles else ()
    )
    for style in rule_cells.MEANINGS:
        if signed := marks.cells(style):
            canvas.stamp((style,), canvas.visible(signed), partial(rule_cells.paint_sign, style=style))
    scatter = marks.cells("scatter")
    for cell in canvas.visible(scatter):
        if cell in sizes or cell in busy:
            spot = canvas.centre(cell) + QPointF(0, px * 0.36 * (-1 if cell in sizes else 1))
            canvas.tag(spot, scatter[cell].label, max(px * 0.18, min(8, px * 0.3)), theme.warning, theme.card)
        else:
            canvas.label(canvas.centre(cell), scatter[cell].label, _figure_size(px), theme.warning, px * 0.86)
    for cell in canvas.visible(provoking := marks.cells("provoke")):
        paint_warning(canvas, canvas.rect(cell))
        canvas.pill(canvas.centre(cell) + QPointF(0, px / 2 + 13), provoking[cell].label, theme.danger, 11)


def _on_letters(canvas: Canvas, cell: int, sizes: Mapping[int, tuple[int, int]]) -> bool:
    """Whether a cell's bottom left corner is in the middle of a large token."""
    if (footprint := sizes.get(cell)) is None:
        return False
    down, across = divmod(cell - footprint[0], canvas.columns)
    return across > 0 and down < footprint[1] - 1


def _figure_size(px: float) -> float:
    return max(px * 0.23, min(9.0, px * 0.4))


def _paint_region(
    canvas: Canvas,
    cells: Mapping[int, Mark],
    own: Collection[int],
    inner: Collection[int],
    color: QColor,
    strength: float,
    dashes: tuple[float, ...],
) -> None:
    """Tint cells, and outline them together with the `own` cells, except where they meet the `inner` ones."""
    px, columns = canvas.px, canvas.columns
    rects, edges = [], []
    for cell in (*canvas.visible(cells), *own):
        row, column = divmod(cell, columns)
        x, y = column * px, row * px
        if cell not in own:
            rects.append(QRectF(x, y, px, px))
        if cell - columns not in cells and cell - columns not in inner:
            edges.append(QLineF(x, y, x + px, y))
        if cell + columns not in cells and cell + columns not in inner:
            edges.append(QLineF(x, y + px, x + px, y + px))
        if column == 0 or (cell - 1 not in cells and cell - 1 not in inner):
            edges.append(QLineF(x, y, x, y + px))
        if column == columns - 1 or (cell + 1 not in cells and cell + 1 not in inner):
            edges.append(QLineF(x + px, y, x + px, y + px))
    fill_rects(canvas, rects, faded(color, strength if canvas.theme.dark else strength * 0.8))
    if edges:
        quiet = 0 < strength < 0.12
        stroke = pen(
            faded(color, 0.6) if quiet else color,
            canvas.stroke(0.025 if quiet else 0.04 if canvas.theme.dark else 0.05),
            dashes,
        )
        canvas.painter.setPen(stroke)
        canvas.painter.drawLines(edges)


def _paint_heat(canvas: Canvas, cells: Mapping[int, Mark]) -> None:
    shades: dict[int, list[QRectF]] = defaultdict(list)
    shown = canvas.visible(cells)
    for cell in shown:
        shades[round(cells[cell].value * 100)].append(canvas.rect(cell))
    for shade, rects in shades.items():
        fill_rects(canvas, rects, faded(heat_color(canvas.theme, shade / 100), 0.88))
    if canvas.px >= 20:
        for cell in shown:
            pale = cells[cell].value > 0.5 if canvas.theme.dark else cells[cell].value < 0.72
            color = DARK.ink if pale else DARK.text
            canvas.label(canvas.centre(cell), cells[cell].label, _figure_size(canvas.px), color, canvas.px * 0.9)


def _pattern(canvas: Canvas, rect: QRectF, pattern: int) -> None:
    """Rings, level dashes or upright ones; after those, the same again but closer together."""
    side, count = rect.width(), 2 + (pattern - 1) // 3
    arm = (None, QPointF(side * 0.09, 0), QPointF(0, side * 0.09))[(pattern - 1) % 3]
    canvas.painter.setPen(pen(faded(canvas.theme.text, 0.75), max(0.8, side * 0.02)))
    canvas.painter.setBrush(NO_BRUSH)
    for place in range(count * count):
        spot = rect.topLeft() + QPointF(place % count + 0.5, place // count + 0.5) * (side / count)
        if arm is None:
            canvas.painter.drawEllipse(spot, max(1.6, side * 0.05), max(1.6, side * 0.05))
        else:
            canvas.painter.drawLine(spot - arm, spot + arm)


def _hatch(canvas: Canvas, rect: QRectF, label: str, value: float) -> None:
    """It leans the other way for an odd `value`, which is the pattern of the reach that it is part of."""
    side = rect.width()
    count = 6 if side >= 36 else 4 if side >= 16 else 2
    lines = []
    for step in range(1, 2 * count):
        near, far = max(0.0, step / count - 1) * side, min(1.0, step / count) * side
        line = QLineF(side - near, far, side - far, near) if value % 2 else QLineF(near, far, far, near)
        lines.append(line.translated(rect.topLeft()))
    canvas.painter.setPen(pen(faded(canvas.theme.accent, 0.85), max(0.8, side * 0.018)))
    canvas.painter.drawLines(lines)


def _threat(canvas: Canvas, rect: QRectF, label: str, value: float) -> None:
    """The count, on a plate in the corner that a token's tags leave free, and clear of a wall along the cell."""
    theme, side = canvas.theme, rect.width()
    size = max(8.0, side * 0.24)
    half = QPointF(max(size * 0.56, size * 0.42 * len(label)), size * 0.58)
    centre = rect.bottomLeft() + QPointF(side * 0.08 + half.x(), -side * 0.11 - half.y())
    canvas.painter.setPen(NO_PEN)
    canvas.painter.setBrush(theme.window if theme.dark else theme.card)
    canvas.painter.drawRoundedRect(QRectF(centre - half, centre + half), size * 0.4, size * 0.4)
    canvas.label(centre, label, size, theme.danger.lighter(125) if theme.dark else theme.danger.darker(150))


def _heat_tag(canvas: Canvas, rect: QRectF, label: str) -> None:
    side = rect.width()
    spot = rect.center() + QPointF(0, side * 0.33)
    canvas.tag(spot, label, max(side * 0.2, min(8, side * 0.3)), canvas.theme.text, canvas.theme.card)


def _charge(canvas: Canvas, rect: QRectF, label: str, value: float) -> None:
    side = rect.width()
    canvas.painter.setPen(pen(canvas.theme.door, max(1.0, side * 0.035)))
    for x in (0.68, 0.8):
        points = ((x, 0.1), (x + 0.09, 0.19), (x, 0.28))
        canvas.painter.drawPolyline(QPolygonF([rect.topLeft() + QPointF(*point) * side for point in points]))


def _area(canvas: Canvas, rect: QRectF, label: str, value: float) -> None:
    side = rect.width()
    canvas.painter.setPen(pen(faded(canvas.theme.magic, 0.7), max(1.0, side * 0.025)))
    arms = (QPointF(side * 0.08, 0), QPointF(0, side * 0.08))
    canvas.painter.drawLines([QLineF(rect.center() - arm, rect.center() + arm) for arm in arms])


def _scatter(canvas: Canvas, rect: QRectF, label: str, value: float) -> None:
    theme, side = canvas.theme, rect.width()
    canvas.painter.setPen(NO_PEN if theme.dark else pen(faded(theme.warning, 0.8), max(0.8, side * 0.02)))
    strength = min(0.4, 0.13 + value * 0.9)
    canvas.painter.setBrush(faded(DARK.warning, strength if theme.dark else strength * 2))
    canvas.painter.drawRoundedRect(inset(rect, side * 0.06), side * 0.1, side * 0.1)


def _evade(canvas: Canvas, rect: QRectF, label: str, value: float) -> None:
    """A tick where nobody reaches; otherwise how many do, in brackets. Closed shapes are kept for tokens."""
    theme, side, centre, path = canvas.theme, rect.width(), rect.center(), QPainterPath()
    radius = side * (0.26 if side >= 30 else 0.4)
    width = max(1.2, side * 0.035) if value else max(2.0, side * 0.075)
    if value:
        for way in (-1, 1):
            corners = ((0.6, -0.75), (0.95, -0.75), (0.95, 0.75), (0.6, 0.75))
            path.addPolygon(QPolygonF([centre + QPointF(x * way, y) * radius for x, y in corners]))
    else:
        path.addPolygon(QPolygonF([centre + QPointF(*at) * radius for at in ((-0.7, 0.05), (-0.2, 0.6), (0.75, -0.6))]))
    canvas.painter.strokePath(path, pen(theme.floor, width + side * 0.08))
    if value:
        canvas.painter.fillRect(inset(path.boundingRect(), width), faded(theme.floor, 0.85))
        canvas.label(centre, label, radius * 1.25, theme.good, radius * 1.6)
    canvas.painter.strokePath(path, pen(theme.good, width))


_CELLS = {"threat": _threat, "past": _hatch, "charge": _charge, "area": _area, "scatter": _scatter, "evade": _evade}


def paint_target(canvas: Canvas, rect: QRectF, main: bool) -> None:
    """Corner brackets round a target; for the main one, a whole frame with a pointer."""
    painter, color, side = canvas.painter, canvas.theme.magic, canvas.px
    box = inset(rect, side * 0.03)
    painter.setPen(pen(color, canvas.stroke(0.07 if main else 0.05, 1.5)))
    painter.setBrush(NO_BRUSH)
    if main:
        painter.drawRect(box)
        top = QPointF(box.center().x(), box.top())
        painter.setBrush(color)
        painter.drawPolygon(
            QPolygonF([top + QPointF(x, y) * side for x, y in ((-0.14, -0.04), (0.14, -0.04), (0, 0.14))])
        )
        return
    for corner, x, y in (
        (box.topLeft(), 1, 1),
        (box.topRight(), -1, 1),
        (box.bottomLeft(), 1, -1),
        (box.bottomRight(), -1, -1),
    ):
        painter.drawPolyline(QPolygonF([corner + QPointF(x * side / 4, 0), corner, corner + QPointF(0, y * side / 4)]))


def paint_warning(canvas: Canvas, rect: QRectF) -> None:
    """A warning triangle."""
    side, centre = max(rect.width(), 26.0), rect.center()
    canvas.painter.setPen(pen(canvas.theme.floor, 1.5))
    canvas.painter.setBrush(canvas.theme.danger)
    corners = ((0, -0.3), (0.3, 0.22), (-0.3, 0.22))
    canvas.painter.drawPolygon(QPolygonF([centre + QPointF(*corner) * side for corner in corners]))
    canvas.label(centre + QPointF(0, side * 0.04), "!", side * 0.32, canvas.theme.on_accent)
