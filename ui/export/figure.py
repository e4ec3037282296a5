"""A figure: the map with its overlays, between a title and its scale, legend and caption."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from simulator.errors import InputError
from simulator.fight.display import Event, Mark
from simulator.fight.scene import Scene
from simulator.fight.session import Moment
from simulator.fight.state import Fight
from simulator.fight.system import Overlay
from simulator.limits import MAX_PICTURE_PIXELS
from simulator.schema import Data
from simulator.validation import shown
from simulator.wording import listed, metres
from ui.board import areas, coordinates, key, roles
from ui.board.animation import Animation
from ui.board.annotations import Annotations, paint_number, words_of
from ui.board.canvas import NO_BRUSH, Canvas, drawable, elided, inset, pen, text_width, write
from ui.board.event_marks import event_marks
from ui.board.marks import MarkSet, paint_under, stacked
from ui.board.overlays import overlay_marks, tell_apart
from ui.board.position import Position, paint_above, paint_tokens
from ui.board.terrain import Terrain
from ui.board.text import wrapped
from ui.export import output
from ui.export.cropping import area_of_interest
from ui.export.request import Request
from ui.export.secrecy import Secrecy
from ui.setting_text import as_text, changed_settings

DESIGN_PX = 48
"""The cell size that text and lines are proportioned for. Larger cells enlarge the whole figure."""
MAX_CELL_PX = 2000
_MAX_SIDE = {"png": 32_000, "pdf": 200 * output.DPI, "svg": 1_000_000}
_MARGIN, _NARROWEST, _WIDEST = 16, 380, 780
_TITLE, _TITLE_ROW, _CAPTION, _CAPTION_ROW, _SCALE_ROW = 17, 24, 13, 19, 26
_MOST_ENTRIES = 60
_NUMBER = 22
"""The room for a callout's number, before its words."""
_A_CELL = re.compile(r"[(\[]\d+, ?\d+[)\]]")
_DIAGONALS = {
    "equal": "a diagonal counts as 1 cell",
    "alternating": "diagonals count as 1, 2, 1, 2 cells",
    "euclidean": "a diagonal counts as 1.41 cells",
    "manhattan": "a diagonal counts as 2 cells",
}


class Figure:
    """A request, laid out. The map is measured in pixels, and all else in units of `unit` pixels."""

    count = 1

    def __init__(self, request: Request, terrain: Terrain | None = None, spare_lines: int = 0) -> None:
        """`spare_lines` keeps room for a caption that is painted later."""
        output.start_qt()
        self.request, scene = request, request.scene
        self.secrecy = Secrecy(request.fight, request.players)
        terrain = terrain or Terrain(scene.board, scene.document["map"].get("picture"))
        self._patches = areas.patches_of(scene, request.players, request.fight)
        self.terrain = self.known_terrain(terrain, request.fight, request.moments)
        # On a player's map, shading would tell a secret room from solid rock.
        self.terrain = self.terrain.shaded(() if request.bare or request.players else (e.cell for e in scene.entries))
        self.annotations = Annotations(self._annotations(), scene.board, scene.sides)
        unseen = roles.unseen(request.fight) if request.players else set()
        self.overlays = [(each, id) for each, id in dict.fromkeys(request.overlays) if id not in unseen]
        self.position, self.layers = self.arrange(request.fight, request.events)
        self.animation: Animation | None = None
        """While there is one, the pieces are painted where it has got to."""
        self.title = self.secrecy.title(scene.name) if request.title is None else request.title
        self.area = self.annotations.frame if request.crop or (request.crop is None and not request.bare) else None
        """The cells on show, if they are not all."""
        if request.crop and self.area is None:
            self.area = area_of_interest(self.position, self.layers, self.annotations)
        columns, rows = (
            (self.area.width(), self.area.height()) if self.area else (scene.board.width, scene.board.height)
        )
        self.cell_px = cell_px_for(max(columns, rows), 64, 4096) if request.cell_px is None else request.cell_px
        if not 1 <= self.cell_px <= MAX_CELL_PX:
            raise InputError(f"a cell must be 1 to {MAX_CELL_PX:,} pixels wide, not {self.cell_px:,}", "cell size")
        self.map = QRectF(0, 0, columns * self.cell_px, rows * self.cell_px)
        self.size = self.map.size()
        self.unit = max(1.0, self.cell_px / DESIGN_PX, self.map.width() / _WIDEST, self.map.height() / _WIDEST / 1.4)
        self.width = max(self.map.width() / self.unit, _NARROWEST * (1.4 if spare_lines else 1))
        self._left = _MARGIN
        if not request.bare:
            self._lay_out(spare_lines)

    def known_terrain(self, terrain: Terrain, fight: Fight, moments: Sequence[Moment] = ()) -> Terrain:
        """The map as this figure's readers know it. Nobody whom they see stands in a room that it leaves out."""
        terrain = self.secrecy.terrain(terrain, fight, moments)
        if terrain.concealed and not self.request.secret_rooms:
            unseen = roles.unseen(fight)
            terrain = terrain.veiled(me.cell for me in fight.fighters if me.id not in unseen and me.cell >= 0)
        return terrain.with_areas(self._patches)

    def _annotations(self) -> list[Data]:
        """Those that this figure's readers may see."""
        request = self.request
        items = request.scene.document.get("annotations", ()) if request.annotations is None else request.annotations
        return [
            each | {"text": self.secrecy.text(each.get("text", ""))}
            for each in items
            if not (request.players and each.get("hidden"))
        ]

    def warnings(self) -> list[str]:
        """What will not come out as it was written."""
        fight, request = self.position.fight, self.request
        words = [fight.fighters[id].name for id in self.position.tokens]
        words += [name for names in self.position.lying.values() for name in names]
        words += words_of(list(self.annotations.shown.values()))
        if not request.bare:
            words += [self.title, request.caption or "", *(entry.text for entry in self._entries)]
        lacking = [shown(each) for each in dict.fromkeys(words) if not drawable(each)]
        if not lacking:
            return []
        named = listed(lacking, 3)
        result = "the SVG's reader will need one" if request.format == "svg" else "boxes are drawn in their place"
        return [f"No font on this computer has all the characters of {named}, so {result}. Install one, such as Noto."]

    def arrange(self, fight: Fight, events: Sequence[Event] = ()) -> tuple[Position, list[MarkSet]]:
        """A position, its marks and those of the events that led to it, as this figure's readers may see them."""
        request, secrecy = self.request, Secrecy(fight, self.request.players)
        hidden = secrecy.hidden
        known, other = secrecy.fight(fight), None if request.other in hidden else request.other
        overlays = [(each, id) for each, id in self.overlays if id not in hidden]
        made = [overlay_marks(known, *each, other) for each in overlays]
        tell_apart(fight, made, overlays)
        made += event_marks(known, secrecy.events(events))
        layers = {(each.marks, each.pattern): each for each in made}
        position = Position(known, hidden, request.players)
        position.lying = {cell: list(map(secrecy.text, names)) for cell, names in position.lying.items()}
        if fight.round == 0 and request.format not in ("gif", "webp"):
            # Before the fight, full bars say nothing.
            position.tokens |= {id: t._replace(health=None) for id, t in position.tokens.items() if t.health == 1}
        return position, stacked([*layers.values(), *(() if request.players else request.layers)])

    def _lay_out(self, spare_lines: int) -> None:
        request, unit = self.request, self.unit
        self._titles = wrapped(self.title, _TITLE, self.width, True, 3)
        caption = self._own_caption() if request.caption is None else request.caption
        self._caption = [] if spare_lines else wrapped(caption, _CAPTION, self.width, most=30)
        self._entries = self._legend(bool(spare_lines))[:_MOST_ENTRIES] if request.legend else []
        self._callouts = [
            (number if row == 0 else 0, line)
            for number, text in self.annotations.callouts(self.area)
            for row, line in enumerate(wrapped(text, _CAPTION, self.width - _NUMBER))
        ]
        words = " ".join([self.title, caption, *words_of(list(self.annotations.shown.values()))])
        self.numbered = bool(spare_lines) or names_a_cell(words) if request.coordinates is None else request.coordinates
        top = _MARGIN + len(self._titles) * _TITLE_ROW + (6 if self._titles else 0) + coordinates.TOP * self.numbered
        self._left = coordinates.LEFT + 4 if self.numbered else _MARGIN
        width = math.ceil((self._left + self.width + _MARGIN) * unit)
        self.map.moveTo(round((width + (self._left - _MARGIN) * unit - self.map.width()) / 2), round(top * unit))
        self._scale_top = self.map.bottom() / unit + 6
        self._legend_top = self._scale_top + _SCALE_ROW * request.scale
        places = key.lay_out(self._entries, self.width)
        self._callouts_top = self._legend_top + (places[-1].bottom() if places else 0) + 4
        self._caption_top = self._callouts_top + len(self._callouts) * _CAPTION_ROW
        bottom = self._caption_top + (spare_lines or len(self._caption)) * _CAPTION_ROW + _MARGIN - 6
        self.size = QSizeF(width, math.ceil(bottom * unit))

    def _legend(self, moving: bool) -> list[key.Entry]:
        """A moving figure's legend also explains the marks that only later positions have."""
        layers, positions = self.layers, [self.position]
        if moving:
            positions.append(self.arrange(self.request.moments[-1].fight)[0])
            layers = [_samples(each) for each, _ in self.overlays]
            tell_apart(self.position.fight, layers, self.overlays)
            told = (Secrecy(each.fight, self.request.players).events(each.events) for each in self.request.moments)
            cued = {event.overlay for events in told for event in events}
            layers += [_samples(each) for each in self.request.scene.system.overlays if each.key in cued]
        entries = key.mark_entries(self.request.scene.system, layers, self.position.fight)
        entries += key.terrain_entries(self.terrain, self.position.fight.shut, self.area)
        tokens = [entry for position in positions for entry in key.token_entries(position, self.area)]
        tokens += key.goal_entries(self.request.fight, self.request.players)
        return list(dict.fromkeys(entries + [each._replace(text=self.secrecy.text(each.text)) for each in tokens]))

    def _own_caption(self) -> str:
        fight = self.position.fight
        drawn: dict[int, list[str]] = {}
        for overlay, id in self.overlays:
            drawn.setdefault(id, []).append(overlay.label.lower())
        parts = [f"Round {fight.round}."] if fight.round else []
        parts += [
            f"{listed(labels).capitalize()} for {fight.fighters[id].name} ({self.position.tokens[id].label})."
            for id, labels in drawn.items()
        ]
        scene = self.request.scene
        changed = changed_settings(scene.system, scene.document.get("rules", {})) if drawn else {}
        # A table, such as that of wounds, is too long for a caption, and has no bearing on an overlay.
        fields = [each for each in scene.system.settings if each.key in changed and not each.fields]
        parts += [f"{each.label}: {as_text(each, changed[each.key])}." for each in fields]
        return " ".join(parts)

    def check_size(self, format: str) -> None:
        """Refuse a figure that is too large for a format, before any memory is spent on it."""
        check_size(self.size, self.cell_px, format)

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """Paint it all."""
        for paint in self.parts().values():
            paint(painter)

    def parts(self) -> dict[str, Callable[[QPainter], None]]:
        """What paints each layer of the drawing, from the bottom up, by the name that it has in an SVG."""

        def floor_marks(canvas: Canvas) -> None:
            for marks in self.layers:
                paint_under(canvas, marks)

        def above(canvas: Canvas) -> None:
            paint_above(canvas, self.position, self.layers, unlanded)
            if self.animation:
                self.animation.paint(canvas)

        lifted, unlanded = (self.animation.lifted(), self.animation.unlanded()) if self.animation else (set(), set())
        on_map: dict[str, Callable[[Canvas], None]] = {
            "Map": self.terrain.paint_floor,
            "Overlays": floor_marks,
            "Walls and doors": partial(self.terrain.paint_segments, shut=self.position.fight.shut),
            "Tokens": lambda canvas: paint_tokens(canvas, self.position, self.layers, (), lifted, unlanded),
            "Lines and figures": above,
            "Annotations": lambda canvas: self.annotations.paint(canvas, room=canvas.window),
        }
        parts: dict[str, Callable[[QPainter], None]] = {
            "Paper": lambda painter: painter.fillRect(self._sheet(), self.request.theme.window),
            **{name: partial(self._paint_on_map, draw) for name, draw in on_map.items()},
        }
        if not self.request.bare:
            parts |= {"Frame": self._paint_mount} if self.area else {}
            parts |= self._surround() | {"Caption": partial(self.paint_caption, lines=self._caption)}
        return parts

    def _paint_on_map(self, draw: Callable[[Canvas], None], painter: QPainter) -> None:
        painter.save()
        if self.area:
            painter.setClipRect(self.map, Qt.ClipOperation.IntersectClip)
        draw(self.canvas(painter))
        painter.restore()

    def _sheet(self) -> QRectF:
        return QRectF(0, 0, self.size.width(), self.size.height())

    def _paint_mount(self, painter: QPainter) -> None:
        """Paper round a cropped map, as SVG export cannot clip, and a frame."""
        mount = QPainterPath()
        mount.addRect(inset(self._sheet(), -1))
        mount.addRect(self.map)
        painter.fillPath(mount, self.request.theme.window)
        painter.setPen(pen(self.request.theme.edge, self.unit))
        painter.setBrush(NO_BRUSH)
        painter.drawRect(self.map)

    def canvas(self, painter: QPainter) -> Canvas:
        """Move and scale the painter on to the map. Only pixels need the coarser drawing that suits small cells."""
        board = self.request.scene.board
        area = self.area or QRect(0, 0, board.width, board.height)
        px = DESIGN_PX if self.request.format in ("svg", "pdf") else min(self.cell_px, DESIGN_PX)
        painter.translate(self.map.topLeft())
        painter.scale(self.cell_px / px, self.cell_px / px)
        window = QRectF(*(each * px for each in (area.x(), area.y(), area.width(), area.height())))
        painter.translate(-window.topLeft())
        return Canvas(painter, self.request.theme, px, board.width, board.height, window)

    def paint_setting(self, painter: QPainter) -> None:
        """Paint what stays the same through a fight: paper, floor, title, scale and legend."""
        painter.fillRect(self._sheet(), self.request.theme.window)
        self._paint_on_map(self.terrain.paint_floor, painter)
        if not self.request.bare:
            if self.area:
                self._paint_mount(painter)
            for paint in self._surround().values():
                paint(painter)

    def _surround(self) -> dict[str, Callable[[QPainter], None]]:
        """The layers round the map that are the same at every moment."""

        def in_units(draw: Callable[[QPainter], None], painter: QPainter) -> None:
            painter.save()
            painter.scale(self.unit, self.unit)
            painter.translate(self._left, 0)
            draw(painter)
            painter.restore()

        layers = (
            ("Coordinates", self._paint_coordinates, self.numbered),
            ("Title", self._paint_title, True),
            ("Scale", partial(self._paint_scale, middle=self._scale_top + _SCALE_ROW / 2), self.request.scale),
            ("Legend", self._paint_legend, True),
            ("Callouts", self._paint_callouts, True),
        )
        return {name: partial(in_units, draw) for name, draw, wanted in layers if wanted}

    def _paint_coordinates(self, painter: QPainter) -> None:
        board = self.request.scene.board
        place = QRectF(self.map.topLeft() / self.unit, self.map.size() / self.unit).translated(-self._left, 0)
        cells = self.area or QRect(0, 0, board.width, board.height)
        coordinates.paint_coordinates(painter, self.request.theme, place, cells)

    def _paint_title(self, painter: QPainter) -> None:
        for row, line in enumerate(self._titles):
            write(painter, 0, _MARGIN + (row + 0.5) * _TITLE_ROW, line, _TITLE, self.request.theme.text, True)

    def _paint_legend(self, painter: QPainter) -> None:
        painter.translate(0, self._legend_top)
        key.paint_key(painter, self.request.theme, self._entries, self.width)

    def _paint_callouts(self, painter: QPainter) -> None:
        canvas = Canvas(painter, self.request.theme, _CAPTION_ROW)
        for row, (number, line) in enumerate(self._callouts):
            middle = self._callouts_top + (row + 0.5) * _CAPTION_ROW
            if number:
                paint_number(canvas, QRectF(1, middle - 8, 16, 16), number)
            write(painter, _NUMBER, middle, line, _CAPTION, canvas.theme.text)

    def paint_caption(self, painter: QPainter, lines: Iterable[str]) -> None:
        """Paint lines from `caption_lines` at the foot."""
        painter.save()
        painter.scale(self.unit, self.unit)
        for row, line in enumerate(lines):
            write(
                painter,
                self._left,
                self._caption_top + (row + 0.5) * _CAPTION_ROW,
                line,
                _CAPTION,
                self.request.theme.text,
            )
        painter.restore()

    def caption_lines(self, text: str) -> list[str]:
        """Text broken to the figure's width."""
        return wrapped(text, _CAPTION, self.width)

    def _paint_scale(self, painter: QPainter, middle: float) -> None:
        theme, board, cell = self.request.theme, self.request.scene.board, self.cell_px / self.unit
        cells = max(count for count in (1, 2, 5, 10, 20, 50, 100) if count == 1 or count * cell <= self.width * 0.27)
        parts = min(cells, 5)
        for part in range(0, parts, 2):
            painter.fillRect(QRectF(part * cells * cell / parts, middle - 3, cells * cell / parts, 6), theme.text)
        painter.setPen(pen(theme.text, 1))
        painter.setBrush(NO_BRUSH)
        painter.drawRect(QRectF(0, middle - 3, cells * cell, 6))
        length, x = metres(cells * board.cell_m), cells * cell + 7
        write(painter, x, middle, length, 12, theme.text, True)
        x += text_width(length, 12, True) + 14
        note = f"1 cell = {metres(board.cell_m)}"
        if x + text_width(longer := f"{note}; {_DIAGONALS[board.diagonal]}", 12) <= self.width:
            note = longer
        write(painter, x, middle, elided(note, 12, self.width - x), 12, theme.muted)


def _samples(overlay: Overlay) -> MarkSet:
    """One mark of each of an overlay's styles, for a legend."""
    styles = [style for style, _ in overlay.legend]
    return MarkSet([Mark(style, 0) for style in styles], dict(overlay.legend))


def check_size(size: QSizeF, cell_px: int, format: str) -> None:
    """Refuse a drawing that is too large for a format, and say what cell size would fit."""
    width, height, longest = round(size.width()), round(size.height()), _MAX_SIDE[format]
    share = longest / max(width, height)
    if format == "png":
        share = min(share, math.sqrt(MAX_PICTURE_PIXELS / (width * height)))
    if share < 1:
        limit = f"{longest:,} pixels a side" + f" and {MAX_PICTURE_PIXELS // 10**6} megapixels" * (format == "png")
        cause = f"the figure would be {width:,}×{height:,} pixels, and the limit for {format.upper()} is {limit}"
        raise InputError(f"{cause}; use at most {int(cell_px * share)} pixels a cell", "cell size")


def cell_px_for(cells: int, usual: int, room: int) -> int:
    """The `usual` cell size, or less so that `cells` fit in `room` pixels."""
    return max(4, min(usual, room // cells))


def names_a_cell(words: str) -> bool:
    """Whether words hold coordinates, such as (3, 2)."""
    return bool(_A_CELL.search(words))


def map_png(
    scene: Scene, marks: Iterable[Mark] = (), cell_px: int = 32, legend: Mapping[str, str] | None = None
) -> bytes:
    """The starting position with marks, as a PNG of the map alone; or, given the `legend`'s wording, with a legend."""
    layers = (MarkSet(marks, legend),)
    figure = Figure(
        Request(scene, scene.start(), layers=layers, cell_px=cell_px, bare=legend is None, title="", crop=False)
    )
    figure.check_size("png")
    return output.png(figure)
