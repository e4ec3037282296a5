"""The map and its picture, for a virtual tabletop."""

from __future__ import annotations

import attrs
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from simulator.board import Segment
from simulator.files.maps.vtt_export import VttExport
from ui.board import pictures
from ui.board.terrain import Terrain
from ui.export import output
from ui.export.figure import Figure
from ui.export.request import Request

_USUAL_PX, _LONGEST_SIDE = 128, 6144


class Tabletop:
    """Its one page is the file's picture. The players will see that, so it has no tokens, marks or secret doors."""

    count = 1

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        scene, board = request.scene, request.scene.board
        cell_px = request.cell_px
        if cell_px is None:
            cell_px = min(_USUAL_PX, _LONGEST_SIDE // max(board.width, board.height))
        plain = Request(scene, request.fight, moments=request.moments, cell_px=cell_px, bare=True, theme=request.theme)
        self.figure = Figure(attrs.evolve(plain, players=True, secret_rooms=True), terrain)
        self.figure.check_size("png")
        self.size, self.title, self._shut = self.figure.size, self.figure.title, request.fight.shut
        ground = self.figure.terrain if request.players else Terrain(board)
        self.file = VttExport(ground.rows, self._segments(ground))

    def _segments(self, ground: Terrain) -> list[Segment]:
        """The segments as this map shows them, with the doors as they now stand."""
        segments = []
        for index, each in enumerate(ground.board.segments):
            looks = ground.looks(index, self._shut)
            if looks:
                flags = "open-door" in looks, "locked-door" in looks, "secret-door" in looks
                segments.append(Segment(each.x1, each.y1, each.x2, each.y2, looks[0].removeprefix("open-"), *flags))
        return segments

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """The scene's own picture as it is, or else the map as the board draws it."""
        terrain, theme = self.figure.terrain, self.figure.request.theme
        painter.fillRect(self.figure.map, theme.floor)
        painter.save()
        canvas = self.figure.canvas(painter)
        if picture := terrain.picture:
            place = QRectF(*(picture[key] * canvas.px for key in ("x", "y", "width", "height")))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, pictures.background(picture["data"], picture["width"] * self.figure.cell_px))
        else:
            terrain.paint_floor(canvas)
            terrain.paint_segments(canvas, self._shut)
        painter.restore()

    def encode(self) -> bytes:
        """The Universal VTT file."""
        picture = output.pixels(self, "jpeg" if self.figure.terrain.picture else "png")
        return self.file.encode(picture, self.figure.cell_px)
