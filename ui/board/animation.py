"""Short animations of a step's events. The state has already moved on; they only show how it got there."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import attrs
from PySide6.QtCore import QPointF, QRectF

from simulator.fight.display import Event
from ui.board.arrows import paint_arrow
from ui.board.canvas import Canvas
from ui.board.position import Position
from ui.board.tokens import paint_token, paint_weapon

_LONGEST = 1.4
"""Seconds. A longer run of events plays faster."""
_MOST_CLIPS = 24


@attrs.frozen
class _Clip:
    event: Event
    start: float
    end: float

    def progress(self, time: float) -> float:
        return min(1.0, max(0.0, (time - self.start) / (self.end - self.start)))


def _seconds(event: Event) -> float:
    if event.kind == "flight" and event.cells:
        return 0.5
    if event.kind == "move" and len(event.cells) > 1:
        return min(0.45, 0.08 + 0.05 * len(event.cells))
    if event.kind == "attack" and len(event.cells) > 1:
        return 0.24
    return 0.5 if event.kind == "damage" and event.amount > 0 else 0.0


class Animation:
    """The events between two positions, one after another, at any `time` from 0 to `length`."""

    def __init__(self, before: Position | None, after: Position, events: Iterable[Event]) -> None:
        self._before = before
        self._after = after
        self.time = 0.0
        shown = [event for event in events if _seconds(event) and (event.kind == "flight" or event.who in after.tokens)]
        shown = shown[-_MOST_CLIPS:]
        pace = min(1.0, _LONGEST / (sum(map(_seconds, shown)) or 1.0))
        self._clips: list[_Clip] = []
        self.length = 0.0
        for event in shown:
            self._clips.append(_Clip(event, self.length, self.length + _seconds(event) * pace))
            self.length = self._clips[-1].end

    def lifted(self) -> set[int]:
        """The fighters that it paints itself."""
        return {clip.event.who for clip in self._clips if clip.event.kind != "flight" and clip.end > self.time}

    def unlanded(self) -> set[int]:
        """The cells that a weapon has yet to land on."""
        return {clip.event.cells[-1] for clip in self._clips if clip.event.kind == "flight" and clip.end > self.time}

    def paint(self, canvas: Canvas) -> None:
        """Paint the lifted fighters and whatever is in the air."""
        for id in sorted(self.lifted()):
            token = self._after.tokens[id]
            unhurt = any(c.event.kind == "damage" and c.event.who == id and c.start > self.time for c in self._clips)
            if unhurt and self._before is not None:
                token = self._before.tokens.get(id, token)
            paint_token(canvas, self._place(canvas, id), token)
        for clip in self._clips:
            if clip.start <= self.time < clip.end:
                self._effect(canvas, clip.event, clip.progress(self.time))

    def _place(self, canvas: Canvas, id: int) -> QRectF:
        size = self._after.tokens[id].size
        rect = canvas.rect(self._after.cells[id], size)
        own = [clip for clip in self._clips if clip.event.who == id and clip.end > self.time]
        if move := next((clip for clip in own if clip.event.kind == "move"), None):
            rect.moveCenter(_along(canvas, move.event.cells, move.progress(self.time), size))
        for clip in own:
            if clip.event.kind == "attack":
                way = canvas.centre(clip.event.cells[-1]) - canvas.centre(clip.event.cells[0])
                lunge = math.sin(clip.progress(self.time) * math.pi) * canvas.px * 0.28
                rect.translate(way * (lunge / (math.hypot(way.x(), way.y()) or 1.0)))
        return rect

    def _effect(self, canvas: Canvas, event: Event, progress: float) -> None:
        px = canvas.px
        if event.kind == "attack":
            paint_arrow(canvas, canvas.centre(event.cells[0]), canvas.centre(event.cells[-1]))
        elif event.kind == "flight":
            spot = _along(canvas, event.cells, progress) - QPointF(0, math.sin(progress * math.pi) * px * 0.4)
            paint_weapon(canvas, spot, max(px * 0.6, 12), progress * 4 * math.pi)
        elif event.kind == "damage":
            rect = self._place(canvas, event.who)
            spot = QPointF(rect.center().x(), rect.top() + px * (0.1 - 0.35 * progress))
            canvas.tag(spot, f"−{event.amount}", max(12, px * 0.3), canvas.theme.on_accent, canvas.theme.danger)


def lead_in(before: Position | None, after: Position, events: Sequence[Event]) -> list[Event]:
    """What to animate between two steps of a lesson: fighters slide to their new cells, and then the events play."""
    starts = after.cells | {each.who: each.cells[0] for each in reversed(events) if each.kind == "move" and each.cells}
    was = before.cells if before else {}
    return [
        *(Event("move", "", id, cells=(was[id], cell)) for id, cell in starts.items() if was.get(id, cell) != cell),
        *events,
    ]


def _along(canvas: Canvas, cells: tuple[int, ...], progress: float, size: int = 1) -> QPointF:
    place = progress * (len(cells) - 1)
    step = int(place)
    here, there = canvas.centre(cells[step], size), canvas.centre(cells[min(step + 1, len(cells) - 1)], size)
    return here + (there - here) * (place - step)
