"""Painting the map itself: its picture, cells, grid and segments."""

from __future__ import annotations

import copy
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from simulator.board import Board, Segment
from simulator.schema import Data
from ui.board import doors
from ui.board.areas import Patch, paint_areas
from ui.board.canvas import NO_BRUSH, NO_PEN, Canvas, inset, pen
from ui.theme import faded

GRID_PX = 6
"""The least cell size at which the grid is drawn."""
_BLOCK = 16
"""Segments are filed by blocks of this many cells each way."""
_DETAIL_PX = 9
"""Below this cell size, patterns give way to flat tints, and segments to thin lines."""
_WALLS = re.compile("#+")
_OPEN = re.compile("[^#]+")
_GROUND = str.maketrans(".~=#", "##..")
_PEBBLES = ((0.25, 0.25), (0.68, 0.34), (0.38, 0.68), (0.76, 0.76))


class Terrain:
    """One map, ready to paint any part of.

    Given the mask of `concealed` doors it is the players' map, on which those are walls and the rest are plain doors.
    """

    def __init__(self, board: Board, picture: Data | None = None, concealed: int | None = None) -> None:
        self.board = board
        self.picture = picture
        self.concealed = concealed
        self.rows, self._buried = doors.walled_up(board, concealed or 0)
        self._doors: dict[int, int] = {}
        self._blocks: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._long: list[int] = []
        for index, each in enumerate(board.segments):
            if each.kind == "door":
                self._doors[index] = len(self._doors)
            xs, ys = _blocks(each.x1, each.x2), _blocks(each.y1, each.y2)
            if len(xs) * len(ys) > 20:
                self._long.append(index)
                continue
            for x in xs:
                for y in ys:
                    self._blocks[x, y].append(index)
        self._kinds = {each.kind for each in board.segments} - {"door"}
        self._symbols = set("".join(self.rows))
        self.cut_off: tuple[str, ...] = ()
        """Rows like the map's, with a "#" on ground that nobody can get to; none if there is no such ground."""
        self.areas: tuple[Patch, ...] = ()
        self._known: set[int] = set()
        self._veiled = False
        """It leaves out a secret room, so no picture shows through its rock."""
        self._veiled_segments = frozenset[int]()

    def veiled(self, starts: Iterable[int]) -> Terrain:
        """This map, with rock for all that is not seen from these cells, if a concealed door hides a room.

        A passage that ends at such a door ends in rock.
        """
        board, starts = self.board, set(starts)
        if not self.concealed or starts <= self._known:
            return self
        other = copy.copy(self)
        other._known = doors.known_ground(board, self.concealed, starts | self._known)
        cells = doors.secret_ground(board, self.concealed, other._known)
        ends = doors.passage_ends(board, self.concealed, cells, starts)
        cells, other._known = cells | ends, other._known - ends
        other._veiled = bool(cells)
        other._veiled_segments = frozenset(
            index for index, each in enumerate(board.segments if cells else ()) if doors.lies_in(each, board, cells)
        )
        symbols = "".join(doors.walled_up(board, self.concealed)[0])
        text = "".join("#" if cell in cells else symbol for cell, symbol in enumerate(symbols))
        other.rows = tuple(text[start : start + board.width] for start in range(0, len(text), board.width))
        other._symbols = set(text)
        other._kinds = {each.kind for n, each in enumerate(board.segments) if n not in other._veiled_segments}
        other._kinds.discard("door")
        return other

    def with_areas(self, areas: tuple[Patch, ...]) -> Terrain:
        """This map, with an encounter's areas on its floor. Walls hide them."""
        symbols = "".join(self.rows) if areas else ""
        floors = (each._replace(cells=frozenset(c for c in each.cells if symbols[c] != "#")) for each in areas)
        areas = tuple(each for each in floors if each.cells)
        if areas == self.areas:
            return self
        other = copy.copy(self)
        other.areas = areas
        return other

    def shaded(self, starts: Iterable[int]) -> Terrain:
        """This map, with the ground shaded that cannot be walked to from any of these cells, even with doors open."""
        board, cut_off = self.board, tuple[str, ...]()
        if regions := {board.region(cell, 1) for cell in starts} - {-1}:
            flags = list("".join(self.rows).translate(_GROUND))
            for region in regions:
                for cell in board.region_cells(region, 1):
                    flags[cell] = "."
            if "#" in (text := "".join(flags)):
                cut_off = tuple(text[start : start + board.width] for start in range(0, len(text), board.width))
        if cut_off == self.cut_off:
            return self
        other = copy.copy(self)
        other.cut_off = cut_off
        return other

    def low_lie(self) -> str:
        """How the map's first low barrier lies, for a legend to show the same."""
        return next((_lie(self.rows, row.index("="), y) for y, row in enumerate(self.rows) if "=" in row), "|")

    def looks(self, index: int, shut: int) -> tuple[str, ...]:
        """The kinds that a segment is painted as. A door's lock and its secrecy are marks on top of it."""
        each = self.board.segments[index]
        if index in self._veiled_segments:
            return ()
        if each.kind != "door":
            return (each.kind,)
        bit = 1 << self._doors[index]
        if bit & (self.concealed or 0):
            return () if bit & self._buried else ("wall",)
        marks = ("locked-door",) * each.locked + ("secret-door",) * each.secret if self.concealed is None else ()
        return ("door" if bit & shut else "open-door", *marks)

    def kinds(self, shut: int, area: QRect | None = None) -> list[str]:
        """What the map, or an `area` of its cells, has that a legend should explain."""
        symbols, kinds, near = self._symbols, self._kinds, list(self._doors)
        cut_off = self.cut_off
        if area is not None:
            cut_off = tuple(row[area.left() : area.right() + 1] for row in cut_off[area.top() : area.bottom() + 1])
            rows, segments = self.rows[area.top() : area.bottom() + 1], self.board.segments
            symbols = {symbol for row in rows for symbol in row[area.left() : area.right() + 1]}
            near = [index for index, each in enumerate(segments) if _shows_in(each, area)]
            kinds = set()
        kinds = kinds.union(*(self.looks(index, shut) for index in near))
        present = {
            "wall": "#" in symbols,
            "wall-line": "wall" in kinds,
            "rough": "~" in symbols,
            "low": "=" in symbols,
            "low-line": "low" in kinds,
            **{kind: kind in kinds for kind in ("door", "open-door", *doors.MARKS)},
            "cut-off": any("#" in row for row in cut_off),
        }
        return [kind for kind, there in present.items() if there]

    def paint_floor(self, canvas: Canvas) -> None:
        """Paint the picture, the grid and the cells that are in the canvas's window."""
        painter, theme = canvas.painter, canvas.theme
        whole = QRectF(0, 0, canvas.columns * canvas.px, canvas.rows * canvas.px)
        painter.fillRect(whole.intersected(canvas.window), theme.floor)
        pictured = self._picture(canvas, whole)
        self._grid(canvas, faded(theme.text, 0.16) if pictured else theme.grid)
        self._cells(canvas, pictured)
        if self.cut_off:
            paint_cut_off(canvas, _runs(canvas, self.cut_off), pictured)
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen(theme.border if theme.dark else theme.edge, 1))
        painter.drawRect(inset(whole, 0.5))
        paint_areas(canvas, self.areas)

    def _picture(self, canvas: Canvas, whole: QRectF) -> bool:
        if self.picture is None:
            return False
        painter = canvas.painter
        place = QRectF(*(self.picture[key] * canvas.px for key in ("x", "y", "width", "height")))
        if place.isEmpty():
            return False
        from ui.board import pictures

        image = pictures.background(self.picture["data"], place.width() * painter.deviceTransform().m11())
        part = place.intersected(whole).intersected(inset(canvas.window, -2))
        if not image.isNull() and not part.isEmpty():
            across, down = image.width() / place.width(), image.height() / place.height()
            corner = part.topLeft() - place.topLeft()
            source = QRectF(corner.x() * across, corner.y() * down, part.width() * across, part.height() * down)
            if canvas.stamps is None:  # SVG export would draw the whole picture, not the part asked for.
                cut = source.toAlignedRect().intersected(image.rect())
                shown = image.copy(cut)
                if self._veiled:
                    to_cut = QTransform().translate(-cut.x(), -cut.y()).scale(across, down)
                    shown = self._blotted(canvas, shown, to_cut.translate(-place.x(), -place.y()))
                painter.drawImage(part, shown)
            else:
                painter.drawImage(part, image, source)
            painter.fillRect(part, faded(canvas.theme.floor, 0.25))
        return not image.isNull()

    def _blotted(self, canvas: Canvas, image: QImage, to_image: QTransform) -> QImage:
        """The picture without what lies under rock, since a PDF or an SVG keeps whatever is only painted over."""
        image = image.convertToFormat(
            QImage.Format.Format_ARGB32 if image.hasAlphaChannel() else QImage.Format.Format_RGB32
        )
        with QPainter(image) as painter:
            for rect in _runs(canvas, self.rows):
                painter.fillRect(to_image.mapRect(rect).toAlignedRect(), canvas.theme.wall)
        return image

    def _grid(self, canvas: Canvas, color: QColor) -> None:
        px, xs, ys = canvas.px, canvas.xs, canvas.ys
        if px >= GRID_PX and xs and ys:
            lines = [QRectF(x * px, ys.start * px, 1, len(ys) * px) for x in xs if x]
            lines += [QRectF(xs.start * px, y * px, len(xs) * px, 1) for y in ys if y]
            fill_rects(canvas, lines, color, smooth=canvas.stamps is None)

    def _cells(self, canvas: Canvas, pictured: bool) -> None:
        px, xs, rows, theme = canvas.px, canvas.xs, self.rows, canvas.theme
        walls: list[QRectF] = []
        faces: list[QLineF] = []
        found: dict[str, list[int]] = defaultdict(list)
        for y in canvas.ys:
            row = rows[y]
            for run in _WALLS.finditer(row, xs.start, xs.stop):
                walls.append(QRectF(run.start() * px, y * px, len(run[0]) * px, px))
                if px >= _DETAIL_PX:
                    faces += _faces(rows, y, run.start(), run.end(), px)
            if "~" in row or "=" in row:
                for x in xs:
                    if row[x] in "~=":
                        found["~" if row[x] == "~" else _lie(rows, x, y)].append(y * canvas.columns + x)
        for kind, cells in found.items():
            if px < _DETAIL_PX:
                fill_rects(
                    canvas, list(map(canvas.rect, cells)), faded(theme.muted, 0.3) if kind == "~" else theme.wood
                )
                continue
            draw = partial(paint_rough, plate=pictured) if kind == "~" else partial(paint_low, lie=kind)
            canvas.stamp((kind, pictured), cells, draw)
        fill_rects(canvas, walls, faded(theme.wall, 0.72) if pictured and not self._veiled else theme.wall)
        if faces:
            stroke = pen(faded(theme.edge, 0.45) if theme.dark else theme.edge, canvas.stroke(0.025))
            stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
            canvas.painter.setPen(stroke)
            canvas.painter.drawLines(faces)

    def paint_segments(self, canvas: Canvas, shut: int) -> None:
        """Walls, barriers and doors, those in the mask `shut` closed. They go over the marks on the floor."""
        px, segments = canvas.px, self.board.segments
        window = inset(canvas.window, -px)
        left, right, top, bottom = window.left() / px, window.right() / px, window.top() / px, window.bottom() / px
        near = set(self._long)
        for x in _blocks(left, right):
            for y in _blocks(top, bottom):
                near.update(self._blocks.get((x, y), ()))
        lines: dict[str, list[QLineF]] = {kind: [] for kind in ("low", "wall", "open-door", "door", *doors.MARKS)}
        for index in sorted(near):
            each = segments[index]
            x1, y1, x2, y2 = each.x1, each.y1, each.x2, each.y2
            if (x1 < left > x2) or (x1 > right < x2) or (y1 < top > y2) or (y1 > bottom < y2):
                continue
            ends = (x1, y1, x2, y2)
            if not (0 <= x1 <= canvas.columns >= x2 >= 0 and 0 <= y1 <= canvas.rows >= y2 >= 0):
                if (clipped := _clipped(each, canvas.columns, canvas.rows)) is None:
                    continue
                ends = clipped
            for kind in self.looks(index, shut):
                lines[kind].append(QLineF(ends[0] * px, ends[1] * px, ends[2] * px, ends[3] * px))
        locked, secret = (lines.pop(kind) for kind in doors.MARKS)
        for kind, group in lines.items():
            paint_segments(canvas, kind, group, halo=self.picture is not None)
        doors.paint_marks(canvas, locked, secret)


def _blocks(a: float, b: float) -> range:
    return range(int(min(a, b) // _BLOCK), int(max(a, b) // _BLOCK) + 1)


def _runs(canvas: Canvas, rows: tuple[str, ...]) -> list[QRectF]:
    """The runs of "#" that are in the canvas's window."""
    px, xs = canvas.px, canvas.xs
    runs = ((y, run) for y in canvas.ys for run in _WALLS.finditer(rows[y], xs.start, xs.stop))
    return [QRectF(run.start() * px, y * px, len(run[0]) * px, px) for y, run in runs]


def _shows_in(segment: Segment, area: QRect) -> bool:
    """Whether more than its tip is among those cells."""
    x, y = area.left(), area.top()
    moved = Segment(segment.x1 - x, segment.y1 - y, segment.x2 - x, segment.y2 - y, segment.kind)
    part = _clipped(moved, area.width(), area.height())
    return part is not None and math.dist(part[:2], part[2:]) > 0.1


def _clipped(segment: Segment, columns: int, rows: int) -> tuple[float, float, float, float] | None:
    """The part of a segment that is on the map, or only just off it."""
    dx, dy = segment.x2 - segment.x1, segment.y2 - segment.y1
    first, last = 0.0, 1.0
    for start, change, size in ((segment.x1, dx, columns), (segment.y1, dy, rows)):
        if change:
            a, b = (-0.05 - start) / change, (size + 0.05 - start) / change
            first, last = max(first, min(a, b)), min(last, max(a, b))
        elif not -0.05 <= start <= size + 0.05:
            return None
    if first > last:
        return None
    return segment.x1 + first * dx, segment.y1 + first * dy, segment.x1 + last * dx, segment.y1 + last * dy


def _faces(rows: tuple[str, ...], y: int, start: int, stop: int, px: float) -> list[QLineF]:
    """Where a run of solid cells meets open ones."""
    faces = [
        QLineF(edge * px, y * px, edge * px, (y + 1) * px)
        for beside, edge in ((start - 1, start), (stop, stop))
        if 0 <= beside < len(rows[y]) and rows[y][beside] != "#"
    ]
    for beside, edge in ((y - 1, y), (y + 1, y + 1)):
        if 0 <= beside < len(rows):
            runs = _OPEN.finditer(rows[beside], start, stop)
            faces += [QLineF(run.start() * px, edge * px, run.end() * px, edge * px) for run in runs]
    return faces


def _lie(rows: tuple[str, ...], x: int, y: int) -> str:
    """Which way a low barrier runs, "-", "|" or "+", going by its neighbours."""
    across, down = rows[y][max(0, x - 1) : x] + rows[y][x + 1 : x + 2], ""
    for beside in (y - 1, y + 1):
        down += rows[beside][x] if 0 <= beside < len(rows) else ""
    balance = sum(weight * (across.count(symbol) - down.count(symbol)) for symbol, weight in (("=", 3), ("#", 1)))
    return "+" if balance == 0 else "-" if balance > 0 else "|"


def fill_rects(canvas: Canvas, rects: list[QRectF], color: QColor, smooth: bool = False) -> None:
    """Fill rectangles, by default with hard edges so that no seams show between them."""
    if rects:
        painter = canvas.painter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        painter.setPen(NO_PEN)
        painter.setBrush(color)
        if canvas.stamps is None and not smooth:  # A PDF or SVG reader smooths edges anyway, but not inside one path.
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            for rect in rects:
                path.addRect(rect)
            painter.drawPath(path)
        else:
            painter.drawRects(rects)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)


def paint_rough(canvas: Canvas, rect: QRectF, plate: bool = False) -> None:
    """Pebbles; with `plate`, on a tint that sets them off from a picture."""
    painter, side = canvas.painter, rect.width()
    if plate:
        painter.fillRect(rect, faded(canvas.theme.floor, 0.45))
    painter.setPen(NO_PEN)
    painter.setBrush(canvas.theme.text if plate else faded(canvas.theme.muted, 0.7))
    radius = max(1.0, side * 0.045)
    for x, y in _PEBBLES:
        painter.drawEllipse(rect.topLeft() + QPointF(x * side, y * side), radius * 1.25, radius * 0.85)


def paint_cut_off(canvas: Canvas, rects: list[QRectF], pictured: bool = False) -> None:
    """Ground that nobody can get to, between the floor and a wall in shade. A picture is only dimmed."""
    fill_rects(canvas, rects, faded(canvas.theme.wall, 0.68 if canvas.theme.dark and not pictured else 0.4))


def paint_low(canvas: Canvas, rect: QRectF, lie: str = "+") -> None:
    """A cell with a low barrier: a slatted beam from edge to edge, or two that cross, which no token is like."""
    side, theme = rect.width(), canvas.theme
    canvas.painter.setPen(
        pen(theme.wood.lighter(135) if theme.dark else theme.wood.darker(190), max(0.7, side * 0.025))
    )
    canvas.painter.setBrush(theme.wood)
    for way in "-|" if lie == "+" else lie:
        across, down = (0.03, 0.36) if way == "-" else (0.36, 0.03)
        beam = rect.adjusted(across * side, down * side, -across * side, -down * side)
        canvas.painter.drawRect(beam)
        slat = QLineF(beam.topLeft(), beam.bottomLeft() if way == "-" else beam.topRight())
        step = QPointF(beam.width() / 5, 0) if way == "-" else QPointF(0, beam.height() / 5)
        canvas.painter.drawLines([slat.translated(step * n) for n in range(1, 5)])


def paint_segments(canvas: Canvas, kind: str, lines: list[QLineF], halo: bool = False) -> None:
    """Segments of one kind: "wall", "low", "door" or "open-door". A `halo` sets them off from a picture."""
    if not lines:
        return
    painter, theme = canvas.painter, canvas.theme
    wood = theme.wood.lighter(135) if theme.dark else theme.wood.darker(160)
    color = {"wall": theme.edge, "low": wood}.get(kind, theme.door)
    if canvas.px < _DETAIL_PX:
        strokes = [pen(faded(color, 0.45) if kind == "open-door" else color, 2 if kind == "door" else 1)]
    elif kind == "door":
        width = canvas.stroke(0.2, 4)
        strokes = [pen(theme.ink, width), pen(color if theme.dark else color.lighter(145), width * 0.68)]
        for each in strokes:
            each.setCapStyle(Qt.PenCapStyle.FlatCap)
    elif kind == "open-door":
        strokes = [pen(color, canvas.stroke(0.05, 1.2), (1.5, 1.5))]
    else:
        strokes = [pen(color, canvas.stroke(0.09, 1.6), (1.6, 0.9) if kind == "low" else ())]
    if halo and canvas.px >= _DETAIL_PX:
        strokes.insert(0, pen(faded(theme.backdrop, 0.85), strokes[0].widthF() + 2))
    for each in strokes:
        painter.setPen(each)
        painter.drawLines(lines)
    if kind == "open-door" and canvas.px >= _DETAIL_PX:
        painter.setPen(pen(color, canvas.stroke(0.1, 2)))
        painter.drawLines([_leaf(line, canvas.px) for line in lines])


def _leaf(door: QLineF, px: float) -> QLineF:
    """An open door's leaf, swung on its first end."""
    angle, length = math.atan2(door.dy(), door.dx()) - 1.1, min(door.length(), px) * 0.45
    return QLineF(door.p1(), door.p1() + QPointF(math.cos(angle), math.sin(angle)) * length)
