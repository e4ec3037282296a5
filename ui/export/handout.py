"""A figure on sheets of paper, followed on a GM's page by stat blocks, group by group, and the scene's own rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import attrs
from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from simulator.analysis.group_scenes import enemy_groups
from simulator.wording import listed
from ui.board.canvas import NO_BRUSH, Canvas, elided, pen, text_width, write
from ui.board.terrain import Terrain
from ui.board.text import wrapped
from ui.board.tokens import Token, paint_token
from ui.export import briefing
from ui.export.figure import DESIGN_PX, Figure
from ui.export.output import DPI
from ui.export.request import PAPERS, Request
from ui.theme import PRINT, faded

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
        self._risks: dict[str, list[str]] = {}
        if request.stat_blocks:
            blocks = self._blocks()
            zooms = [min(self._zoom, 1.1, height * share / drawn.height()) for share in _MAP_SHARES]
            zooms[1:] = [zoom for zoom in zooms[1:] if zoom * DESIGN_PX >= _LEAST_CELL]
            layouts = [(zoom, self._flow(blocks, _MARGIN + drawn.height() * zoom + _GAP)) for zoom in zooms]
            self._zoom, self._pages = min(layouts, key=lambda layout: len(layout[1]))
        self.count = len(self._pages)

    def measure(self) -> Generator[float, None, None]:
        """Play each group's fights, yielding the share that is done. They take seconds, so a preview goes without."""
        for number, group in enumerate(self._risks):
            fights = briefing.measured_risk(self.figure.request.scene, group)
            try:
                while True:
                    yield (number + next(fights)) / len(self._risks)
            except StopIteration as finished:
                self._risks[group] = finished.value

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
        """Goals, those in no group, each group, further areas and the scene's rules. Players get no briefing."""
        scene = self.figure.request.scene
        groups, shown = scene.encounter.groups, self.figure.position.tokens
        own_rules = [block for each in briefing.rule_lists(scene) for block in self._section(*each)]
        if self.figure.request.players:
            return self._stat_blocks(list(shown)) + own_rules
        blocks = self._section("Goals", briefing.goal_lines(scene))
        blocks += self._stat_blocks([id for id in shown if scene.encounter.roles[id].group is None])
        hostile = enemy_groups(scene) if len(scene.sides) > 1 else []
        for group in groups:
            rows = [*self._title_rows(group.name), *self._rows(briefing.group_lines(scene, group))]
            if group.name in hostile:
                self._risks[group.name] = ["Measured on saving or printing", "", "", ""]
                rows += [
                    _Row(_LINE, partial(self._paint_risk, group.name, n)) for n in range(len(briefing.RISK_LABELS))
                ]
                rows += self._rows([("", briefing.RISK_NOTE)])
            members = self._stat_blocks([id for id in group.members if id in shown])
            blocks += [[*rows, _Row(_GAP / 2, lambda _: None), *members[0]], *members[1:]] if members else [rows]
        return blocks + self._section("Areas", briefing.other_area_lines(scene)) + own_rules

    def _section(self, title: str, lines: briefing.Lines) -> list[list[_Row]]:
        return [[*self._title_rows(title), *self._rows(lines)]] if lines else []

    def _title_rows(self, title: str) -> list[_Row]:
        return [_Row(_NAME_ROW - 3, partial(self._paint_title, elided(title, 12, self._column - 12, True)))]

    def _rows(self, lines: Iterable[tuple[str, str]]) -> list[_Row]:
        rows = []
        for label, text in lines:
            labels = wrapped(label, _TEXT, _LABELS - 6)
            texts = wrapped(_BEFORE_FIGURE.sub("\N{NO-BREAK SPACE}", text), _TEXT, self._column - _LABELS)
            rows += [_Row(_LINE, partial(_paint_line, *pair)) for pair in zip_longest(labels, texts, fillvalue="")]
        return rows

    def _stat_blocks(self, fighters: list[int]) -> list[list[_Row]]:
        """One block for each sheet, shared by the fighters of a side who have it and the same orders."""
        scene = self.figure.request.scene
        rules = scene.rules
        alike: dict[tuple[int, tuple[tuple[str, str], ...]], list[int]] = {}
        for id in sorted(fighters, key=lambda id: (rules.seats[id].side, id)):
            lines = (*rules.stat_block(id), *(() if self.figure.request.players else briefing.plan_lines(scene, id)))
            alike.setdefault((rules.seats[id].side, lines), []).append(id)
        blocks = []
        for (side, lines), ids in alike.items():
            rows = [_Row(4, self._paint_rule), *(row for id in ids for row in self._fighter_rows(id))]
            blocks.append(rows + self._rows((("Side", rules.sides[side]), *lines)))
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

    def _paint_title(self, title: str, painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, self._column, _NAME_ROW - 6), faded(PRINT.text, 0.12))
        write(painter, 6, (_NAME_ROW - 6) / 2, title, 12, PRINT.text, True)

    def _paint_risk(self, group: str, place: int, painter: QPainter) -> None:
        text = self._risks[group][place]
        _paint_line(briefing.RISK_LABELS[place], elided(text, _TEXT, self._column - _LABELS), painter)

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
