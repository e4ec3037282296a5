"""A figure on sheets of paper, followed on a GM's page by stat blocks."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import attrs
from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from simulator.wording import listed
from ui.board.canvas import NO_BRUSH, Canvas, elided, pen, text_width, write
from ui.board.terrain import Terrain
from ui.board.tokens import Token, paint_token
from ui.export.figure import DESIGN_PX, Figure
from ui.export.output import DPI
from ui.export.request import PAPERS, Request
from ui.export.text import wrapped
from ui.theme import PRINT

_MARGIN, _GUTTER, _FOOT, _GAP = 44, 22, 14, 12
_TEXT, _LINE, _NAME_ROW, _LABELS = 10, 13, 25, 76
_MAP_SHARES = (0.62, 0.55, 0.48, 0.42, 0.36)
"""How much of the first page the figure may take. It shrinks only to save a page, down to `_LEAST_CELL` pixels."""
_LEAST_CELL = 26
_BEFORE_FIGURE = re.compile(r"(?<=\w) (?=\d)")


class _Row(NamedTuple):
    height: float
    paint: Callable[[QPainter], None]


_Pages = list[list[tuple[float, float, _Row]]]


class Handout:
    """Pages of a standard size. A figure alone turns the paper if that shows it larger."""

    def __init__(self, request: Request, terrain: Terrain | None = None) -> None:
        request = attrs.evolve(request, cell_px=DESIGN_PX, theme=PRINT if request.stat_blocks else request.theme)
        self.figure = Figure(request, terrain)
        self.title = self.figure.title
        self.size = QSizeF(*PAPERS[request.paper or "a4"]) * (DPI / 25.4)
        drawn = self.figure.size
        if not request.stat_blocks and drawn.width() > drawn.height():
            self.size.transpose()
        width, height = self.size.width() - 2 * _MARGIN, self.size.height() - 2 * _MARGIN
        self._zoom = min(width / drawn.width(), height / drawn.height(), DPI / DESIGN_PX)
        self._column = (width - _GUTTER) / 2
        self._pages: _Pages = [[]]
        if request.stat_blocks:
            blocks = self._blocks()
            zooms = [min(self._zoom, 1.1, height * share / drawn.height()) for share in _MAP_SHARES]
            zooms[1:] = [zoom for zoom in zooms[1:] if zoom * DESIGN_PX >= _LEAST_CELL]
            layouts = [(zoom, self._flow(blocks, _MARGIN + drawn.height() * zoom + _GAP)) for zoom in zooms]
            self._zoom, self._pages = min(layouts, key=lambda layout: len(layout[1]))
        self.count = len(self._pages)

    def paint(self, painter: QPainter, page: int = 0) -> None:
        """Paint one page."""
        width, height = self.size.width(), self.size.height()
        painter.fillRect(QRectF(0, 0, width, height), PRINT.window)
        if page == 0:
            painter.save()
            painter.translate((width - self.figure.size.width() * self._zoom) / 2, _MARGIN)
            painter.scale(self._zoom, self._zoom)
            self.figure.paint(painter)
            painter.restore()
        for x, y, row in self._pages[page]:
            painter.save()
            painter.translate(x, y)
            row.paint(painter)
            painter.restore()
        if self.count > 1:
            number, middle = f"{page + 1} of {self.count}", height - _MARGIN
            write(painter, _MARGIN, middle, elided(self.title, 10, width / 2), 10, PRINT.muted)
            write(painter, width - _MARGIN - text_width(number, 10), middle, number, 10, PRINT.muted)

    def _flow(self, blocks: list[list[_Row]], top: float) -> _Pages:
        """Fill two columns a page, evenly on the last. A block is split only if it is taller than a page."""
        bottom = self.size.height() - _MARGIN - _FOOT
        heights = [sum(row.height for row in block) + _GAP for block in blocks]
        pages: _Pages = [[]]
        column, y = 0, top

        def turn() -> None:
            nonlocal column, y, top
            if column == 1:
                pages.append([])
                top = _MARGIN
            column, y = 1 - column, top

        for n, block in enumerate(blocks):
            rest = sum(heights[n:])
            if column == 0 and y > top and y - top + heights[n] > rest <= bottom - top:
                turn()
            while bottom - y < heights[n] - _GAP <= bottom - _MARGIN:
                turn()
            for row in block:
                while y + row.height > bottom:
                    turn()
                pages[-1].append((_MARGIN + column * (self._column + _GUTTER), y, row))
                y += row.height
            y += _GAP
        return pages

    def _blocks(self) -> list[list[_Row]]:
        """One block for each sheet, shared by the fighters of a side who have it."""
        position, rules = self.figure.position, self.figure.request.scene.rules
        alike: dict[tuple[int, tuple[tuple[str, str], ...]], list[int]] = {}
        for id in sorted(position.tokens, key=lambda id: (rules.seats[id].side, id)):
            alike.setdefault((rules.seats[id].side, tuple(rules.stat_block(id))), []).append(id)
        blocks = []
        for (side, lines), ids in alike.items():
            rows = [_Row(4, self._paint_rule), *(row for id in ids for row in self._fighter_rows(id))]
            for label, text in (("Side", rules.sides[side]), *lines):
                labels = wrapped(label, _TEXT, _LABELS - 6)
                texts = wrapped(_BEFORE_FIGURE.sub("\N{NO-BREAK SPACE}", text), _TEXT, self._column - _LABELS)
                for n in range(max(len(labels), len(texts))):
                    rows.append(
                        _Row(_LINE, partial(_paint_line, "".join(labels[n : n + 1]), "".join(texts[n : n + 1])))
                    )
            blocks.append(rows)
        return blocks

    def _fighter_rows(self, id: int) -> list[_Row]:
        position = self.figure.position
        me, token = position.fight.fighters[id], position.tokens[id]
        state = [*token.conditions, *["dead" if me.dead else "down"] * me.down, *["hidden from players"] * token.hidden]
        names = wrapped(me.name, 12, self._column - 140, True, 4) or [""]
        look = Token(token.label, token.side, hidden=token.hidden, health=None)
        rows = [_Row(_NAME_ROW, partial(self._paint_name, look, names[0], f"{me.hp}/{me.max_hp}"))]
        rows += [_Row(_LINE, partial(_paint_note, line, True)) for line in names[1:]]
        notes = wrapped(self.figure.secrecy.text(listed(list(dict.fromkeys(state)))), _TEXT, self._column - 32)
        return rows + [_Row(_LINE, partial(_paint_note, line, False)) for line in notes]

    def _paint_rule(self, painter: QPainter) -> None:
        painter.setPen(pen(PRINT.text, 1))
        painter.drawLine(QLineF(0, 0, self._column, 0))

    def _paint_name(self, token: Token, name: str, health: str, painter: QPainter) -> None:
        """The token, the name, and the present health beside a box to keep count in."""
        middle = _NAME_ROW / 2
        paint_token(Canvas(painter, PRINT, 28), QRectF(-3, -1, 28, 28), token)
        write(painter, 32, middle, name, 12, PRINT.text, True)
        write(painter, self._column - 62 - text_width(health, _TEXT), middle, health, _TEXT, PRINT.text)
        painter.setPen(pen(PRINT.muted, 0.7))
        painter.setBrush(NO_BRUSH)
        painter.drawRect(QRectF(self._column - 56, middle - 9, 56, 18))


def _paint_line(label: str, text: str, painter: QPainter) -> None:
    write(painter, 0, _LINE / 2, label, _TEXT, PRINT.muted)
    write(painter, _LABELS, _LINE / 2, text, _TEXT, PRINT.text)


def _paint_note(text: str, name: bool, painter: QPainter) -> None:
    write(painter, 32, _LINE / 2 - 4, text, 12 if name else _TEXT, PRINT.text if name else PRINT.muted, name)
