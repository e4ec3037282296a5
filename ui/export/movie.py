"""A fight as an animation, with the log as its captions."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence

import attrs
from PIL import Image
from PySide6.QtGui import QImage, QPainter

from simulator.errors import InputError
from simulator.fight.display import Event
from simulator.limits import MAX_FILE_BYTES
from ui.board.animation import Animation
from ui.board.marks import MarkSet, paint_under
from ui.board.position import Position, paint_pieces
from ui.board.terrain import Terrain
from ui.export.figure import Figure
from ui.export.reels import GifReel, WebpReel
from ui.export.request import Request

_CAPTION_LINES = 4
_FRAME_MS = 80
_MOST_ANIMATED = 300
"""A fight with more steps than this gets one frame a step."""
_LONGEST_SIDE = 2560


class Movie:
    """The request's moments, frame by frame. Frames are painted when asked for, and none is kept."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        board = request.scene.board
        cell_px = max(4, min(48, 960 // max(board.width, board.height))) if request.cell_px is None else request.cell_px
        opening = attrs.evolve(request, fight=request.moments[0].fight, cell_px=cell_px, layers=(), crop=False)
        self.figure = Figure(opening, terrain, _CAPTION_LINES)
        self.size = self.figure.size.toSize()
        if (longest := max(self.size.width(), self.size.height())) > _LONGEST_SIDE:
            cause = f"frames would be {self.size.width():,}×{self.size.height():,} pixels, and the limit is "
            advice = f"use at most {cell_px * _LONGEST_SIDE // longest} pixels a cell"
            raise InputError(f"{cause}{_LONGEST_SIDE:,} a side; {advice}", "cell size")
        self.encoded = 0
        """The frames written so far."""
        self._request = request
        self._setting: QImage | None = None
        self._segments: tuple[int, QImage] | None = None

    def frames(self) -> Iterator[tuple[QImage, int, float]]:
        """Each frame, with its milliseconds and the share of the fight that is done."""
        figure, moments = self.figure, self._request.moments
        before = figure.position
        opening = [] if figure.request.bare else figure.caption_lines(self._request.caption or "The start.")
        yield self._frame(before, figure.layers, opening[:_CAPTION_LINES]), 1500, 0.0
        for number, moment in enumerate(moments, 1):
            events, last = figure.secrecy.events(moment.events), number == len(moments)
            if not events and not last:
                continue
            position, layers = figure.arrange(moment.fight)
            if (known := figure.secrecy.terrain(figure.terrain, moment.fight)) is not figure.terrain:
                figure.terrain, self._setting = known, None
            # A step may end by passing the turn on, but its frames are about whoever took it.
            actor = moments[max(0, number - 2)].fight.actor
            position.tokens = {id: token._replace(acting=id == actor) for id, token in position.tokens.items()}
            captions = self._captions(events)
            animation = Animation(before, position, events if len(moments) <= _MOST_ANIMATED else ())
            for step in range(round(animation.length * 1000 / _FRAME_MS)):
                animation.time = (step + 0.5) * _FRAME_MS / 1000
                yield self._frame(position, layers, captions[0], animation), _FRAME_MS, number / len(moments)
            for lines in captions:
                reading = min(4000, 300 + 30 * sum(map(len, lines))) + 2500 * (last and lines is captions[-1])
                yield self._frame(position, layers, lines), reading, number / len(moments)
            before = position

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
            self.figure.annotations.paint(canvas)
        return frame
