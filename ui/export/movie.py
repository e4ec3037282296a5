"""A fight or a lesson as an animation."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence

import attrs
from PIL import Image
from PySide6.QtCore import QRect, QSizeF
from PySide6.QtGui import QImage, QPainter

from simulator.errors import InputError
from simulator.fight.display import Event
from simulator.limits import MAX_FILE_BYTES
from ui.board.animation import Animation, lead_in
from ui.board.annotations import words_of
from ui.board.marks import MarkSet, paint_under
from ui.board.position import Position, paint_pieces
from ui.board.terrain import Terrain
from ui.export.beats import beats
from ui.export.figure import Figure, cell_px_for
from ui.export.panels import frame_only
from ui.export.reels import GifReel, WebpReel
from ui.export.request import Request
from ui.export.secrecy import Secrecy
from ui.export.strip import Strip

_CAPTION_LINES = 4
_FRAME_MS = 80
_MOST_ANIMATED = 300
"""A fight with more steps than this gets one frame a step."""
_LONGEST_SIDE = 2560


class Movie:
    """Frames of one size, which are painted when asked for. None is kept."""

    def __init__(self, request: Request, size: QSizeF, cell_px: int) -> None:
        self.size, self.cell_px = size.toSize(), cell_px
        if (longest := max(self.size.width(), self.size.height())) > _LONGEST_SIDE:
            cause = f"frames would be {self.size.width():,}×{self.size.height():,} pixels, and the limit is "
            advice = f"use at most {cell_px * _LONGEST_SIDE // longest} pixels a cell"
            raise InputError(f"{cause}{_LONGEST_SIDE:,} a side; {advice}", "cell size")
        self.encoded = 0
        """The frames written so far."""
        self.figures: list[Figure] = []
        self._request = request

    def frames(self) -> Iterator[tuple[QImage, int, float]]:
        """Each frame, with its milliseconds and the share of the whole that is done."""
        raise NotImplementedError

    def encode(self) -> Generator[float, None, bytes]:
        """Write the file, yielding the share that is done after each frame."""
        size = self.size.width(), self.size.height()
        reel = (GifReel if self._request.format == "gif" else WebpReel)(*size)
        for frame, milliseconds, done in self.frames():
            pixels = frame.convertToFormat(QImage.Format.Format_RGB888)
            reel.add(
                Image.frombytes("RGB", size, bytes(pixels.constBits()), "raw", "RGB", pixels.bytesPerLine()),
                milliseconds,
            )
            if len(reel.body) > MAX_FILE_BYTES:
                raise InputError(
                    f"the animation would be over {MAX_FILE_BYTES // 10**6} MB; use smaller cells", "cell size"
                )
            self.encoded += 1
            yield done
        return reel.finish()


def _ticks(animation: Animation) -> Iterator[Animation]:
    """The animation at the time of each of its frames."""
    for frame in range(round(animation.length * 1000 / _FRAME_MS)):
        animation.time = (frame + 0.5) * _FRAME_MS / 1000
        yield animation


class LessonMovie(Movie):
    """The panels of a lesson, each for as long as it takes to read, with the pieces moving between them."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        self._strip = Strip(request, terrain)
        super().__init__(request, self._strip.panel, self._strip.cell_px)
        self.figures = self._strip.figures

    def frames(self) -> Iterator[tuple[QImage, int, float]]:
        before = None
        for number, figure in enumerate(self.figures, 1):
            done, events = number / len(self.figures), figure.secrecy.events(figure.request.events)
            for animation in _ticks(Animation(before, figure.position, lead_in(before, figure.position, events))):
                figure.animation = animation
                yield self._frame(figure), _FRAME_MS, done
            figure.animation, before = None, figure.position
            words = [figure.title, figure.request.caption or "", *words_of(list(figure.annotations.shown.values()))]
            yield self._frame(figure), min(60_000, 2000 + 50 * sum(map(len, words))), done

    def _frame(self, figure: Figure) -> QImage:
        frame = QImage(self.size, QImage.Format.Format_RGB32)
        frame.fill(self._request.theme.window)
        with QPainter(frame) as painter:
            painter.translate(self._strip.offset(figure))
            figure.paint(painter)
        return frame


class FightMovie(Movie):
    """The request's moments, with the log as captions. A blow's line and cells stay for as long as its words do."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        board = request.scene.board
        opening = attrs.evolve(request, fight=request.moments[0].fight, layers=(), crop=frame_only(request))
        if request.cell_px is None:
            area = Figure(opening, terrain).area or QRect(0, 0, board.width, board.height)
            opening = attrs.evolve(opening, cell_px=cell_px_for(max(area.width(), area.height()), 48, 960))
        self.figure = Figure(opening, terrain, _CAPTION_LINES)
        super().__init__(request, self.figure.size, self.figure.cell_px)
        self.figures = [self.figure]
        self._setting: QImage | None = None
        self._segments: tuple[int, QImage] | None = None

    def frames(self) -> Iterator[tuple[QImage, int, float]]:
        figure, moments = self.figure, self._request.moments
        before = figure.position
        opening = [] if figure.request.bare else figure.caption_lines(self._request.caption or "The start.")
        yield self._frame(before, figure.layers, opening[:_CAPTION_LINES]), 1500, 0.0
        for beat in beats(moments):
            events = Secrecy(beat.fight, self._request.players).events(beat.events)
            last = beat.fight is moments[-1].fight
            if not events and not last:
                continue
            position, layers = figure.arrange(beat.fight, beat.marked)
            if (known := figure.known_terrain(figure.terrain, beat.fight)) is not figure.terrain:
                figure.terrain, self._setting, self._segments = known, None, None
            position.tokens = {id: token._replace(acting=id == beat.actor) for id, token in position.tokens.items()}
            captions = self._captions(events)
            for animation in _ticks(Animation(before, position, events if len(moments) <= _MOST_ANIMATED else ())):
                yield self._frame(position, layers, captions[0], animation), _FRAME_MS, beat.done
            for lines in captions:
                reading = min(4000, 300 + 30 * sum(map(len, lines))) + 2500 * (last and lines is captions[-1])
                yield self._frame(position, layers, lines), reading, beat.done
            before = position

    def _captions(self, events: Sequence[Event]) -> list[list[str]]:
        """A step's sentences, a screenful at a time. A sentence is split only if it fills more than one."""
        screens: list[list[str]] = [[]]
        for event in () if self._request.bare else events:
            lines = self.figure.caption_lines(event.text)
            for start in range(0, len(lines), _CAPTION_LINES):
                part = lines[start : start + _CAPTION_LINES]
                if len(screens[-1]) + len(part) > _CAPTION_LINES:
                    screens.append([])
                screens[-1] += part
        return screens

    def _segments_with(self, shut: int) -> QImage:
        """Walls and doors on a see-through sheet, which is painted again only when a door moves."""
        if self._segments is None or self._segments[0] != shut:
            self._segments = (shut, QImage(self.size, QImage.Format.Format_ARGB32_Premultiplied))
            self._segments[1].fill(0)
            with QPainter(self._segments[1]) as painter:
                self.figure.terrain.paint_segments(self.figure.canvas(painter), shut)
        return self._segments[1]

    def _frame(
        self, position: Position, layers: list[MarkSet], caption: list[str], animation: Animation | None = None
    ) -> QImage:
        if self._setting is None:
            self._setting = QImage(self.size, QImage.Format.Format_RGB32)
            with QPainter(self._setting) as painter:
                self.figure.paint_setting(painter)
        frame = self._setting.copy()
        with QPainter(frame) as painter:
            self.figure.paint_caption(painter, caption)
            if self.figure.area:
                painter.setClipRect(self.figure.map)
            canvas = self.figure.canvas(painter)
            for marks in layers:
                paint_under(canvas, marks)
            painter.setWorldMatrixEnabled(False)
            painter.drawImage(0, 0, self._segments_with(position.fight.shut))
            painter.setWorldMatrixEnabled(True)
            if animation is None:
                paint_pieces(canvas, position, layers)
            else:
                paint_pieces(canvas, position, layers, (), animation.lifted(), animation.unlanded())
                animation.paint(canvas)
            self.figure.annotations.paint(canvas, room=canvas.window)
        return frame
