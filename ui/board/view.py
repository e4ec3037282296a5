"""The board widget, which the three modes share."""

from __future__ import annotations

import html
import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QEvent, QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from simulator.fight.display import Event, Mark
from simulator.fight.scene import Scene
from simulator.fight.state import Fight
from simulator.schema import Data
from ui import theme
from ui.board.areas import patches_of
from ui.board.arrows import paint_path
from ui.board.canvas import Canvas, inset
from ui.board.coordinates import paint_rulers
from ui.board.hover import describe, notes, paint_cursor
from ui.board.marks import MarkSet, stacked
from ui.board.position import Position, paint_pieces
from ui.board.status import paint_status
from ui.board.surface import ZOOM_STEP, Surface
from ui.board.terrain import Terrain
from ui.board.tiles import Tiles, snap_to_pixels
from ui.board.tools import Pointer, Ruler, Tool
from ui.mode import Command

if TYPE_CHECKING:
    from ui.board.animation import Animation
    from ui.board.annotations import Annotations
    from ui.board.overlays import Overlays

_TIP_LETTERS = 70
_SHADED_AT_ONCE = 4096
"""A map with more cells is shaded only after a pause in the editing, as that walks all its ground."""
_AHEAD = 300
"""How far beyond the view tiles are made in advance, in pixels."""


class BoardView(Surface):
    """Shows a fight on its map, with layers of marks. It changes no state: tools and modes do."""

    marks_changed = Signal()
    shown_changed = Signal()
    """The scene, the fight, the selection, or what a mode asks of the overlays has changed."""
    commands_changed = Signal()
    animation_finished = Signal()
    """Follows, never at once, each `set_fight` with events, animated or not, unless another `set_fight` comes first."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.terrain: Terrain | None = None
        self.position: Position | None = None
        self.layers: dict[str, MarkSet] = {}
        self.selection: tuple[int, ...] = ()
        self.overlays: Overlays | None = None
        self.other: int | None = None
        self.suppressed: frozenset[str] = frozenset()
        self.annotations: Annotations | None = None
        self.animated = self.annotated = self.following = True
        self.numbered = False
        self.ruler = Ruler(self)
        self._mode_tool = self.tool
        self._path: tuple[tuple[int, ...], str, bool] = ((), "", True)
        self._tiles = Tiles()
        self._animation: Animation | None = None
        self._clock = QElapsedTimer()
        self._ticker = QTimer(self)
        self._ticker.timeout.connect(self._tick)
        self._idle = QTimer(self, singleShot=True, interval=120)
        self._idle.timeout.connect(self._paint_ahead)
        self._shading = QTimer(self, singleShot=True, interval=400)
        self._shading.timeout.connect(self._shade)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, 150)
        self.setAccessibleName("Board")
        theme.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(800, 520)

    @property
    def fight(self) -> Fight | None:
        """The position on show."""
        return self.position.fight if self.position else None

    @property
    def animating(self) -> bool:
        """Whether `animation_finished` is still to come."""
        return self._ticker.isActive()

    def set_scene(self, scene: Scene) -> None:
        """Show a scene's starting position. A map of another size is fitted, and clears marks and the selection."""
        board, picture = scene.board, scene.document["map"].get("picture")
        if (board.width, board.height) != (self._columns, self._rows):
            self.layers, self.selection, self._path = {}, (), ((), "", True)
            self.ruler.cancel()
        before = self.terrain
        if self.terrain is None or self.terrain.board is not board or self.terrain.picture != picture:
            self.terrain = Terrain(board, picture)
        self.terrain = self.terrain.with_areas(patches_of(scene))
        if self.terrain is not before:
            self._tiles.keep_only(lambda layer: False)
        self.scene = scene
        self._set_grid(board.width, board.height)
        self.set_annotations(scene.document.get("annotations", ()))
        self.set_fight(scene.start())
        if board.width * board.height <= _SHADED_AT_ONCE:
            self._shade()
        else:
            self._shading.start()
        self.marks_changed.emit()

    def set_annotations(self, items: Sequence[Data]) -> None:
        """Show these in place of the scene's own annotations, until the next `set_scene`."""
        self.annotations = None
        if items and self.scene is not None:
            from ui.board.annotations import Annotations

            self.annotations = Annotations(items, self.scene.board, self.scene.sides)
        self.update()

    def set_fight(self, fight: Fight, events: Iterable[Event] = ()) -> None:
        """Show a position of the scene, animating the events that led to it."""
        before, self.position, events = self.position, Position(fight), tuple(events)
        self._animation = None
        self._ticker.stop()
        if events:
            if self.animated and self.isVisible():
                from ui.board.animation import Animation

                self._animation = Animation(before, self.position, events)
            self._clock.start()
            self._ticker.start(15 if self._animation and self._animation.length else 0)
        if self.following and events:
            self._follow(events)
        self._tiles.keep_only(lambda layer: not isinstance(layer, MarkSet) or layer in self.layers.values())
        self._changed()

    def skip_animation(self) -> None:
        """Jump to the end of the animation."""
        self._animation = None
        self.update()

    def set_marks(self, layer: str, marks: Iterable[Mark] | MarkSet, legend: Mapping[str, str] | None = None) -> None:
        """Replace a named layer; no marks clears it. `legend` words a style: {"heat": "Win rate from here"}."""
        new = marks if isinstance(marks, MarkSet) else MarkSet(marks, legend)
        if new is self.layers.get(layer) or not (new.marks or layer in self.layers):
            return
        if new.marks:
            self.layers[layer] = new
        else:
            del self.layers[layer]
        self.marks_changed.emit()
        self.update()

    def marks(self, layer: str | None = None) -> list[Mark]:
        """The marks of one layer, or of all."""
        return [mark for name, each in self.layers.items() if layer in (None, name) for mark in each.marks]

    def set_path(self, cells: Sequence[int] = (), label: str = "", ok: bool = True) -> None:
        """Preview a walk, from the walker's own cell, with its cost; no cells clears it."""
        self._path = (tuple(cells), label, ok)
        self.update()

    def set_selection(self, ids: Iterable[int]) -> None:
        """Ring these fighters. Overlays are drawn for the first."""
        if (selection := tuple(ids)) != self.selection:
            self.selection = selection
            self._changed()

    def set_other(self, id: int | None) -> None:
        """Name the fighter that acts on the one whose overlays are drawn, such as its attacker."""
        if id != self.other:
            self.other = id
            self._changed()

    def suppress_overlays(self, keys: Collection[str] = ()) -> None:
        """Hold back these overlays, while a prompt draws its own; none lets them all show again."""
        if frozenset(keys) != self.suppressed:
            self.suppressed = frozenset(keys)
            self._changed()

    def set_tool(self, tool: Tool | None) -> None:
        """Give the input to a tool. Another tool than before puts the ruler away."""
        if tool is not self._mode_tool:
            self._mode_tool = tool or Tool()
            self.set_measuring(False)
        self.refresh_tool()

    def set_measuring(self, on: bool) -> None:
        """Take the ruler out, or go back to the mode's tool."""
        was = self.tool is self.ruler
        self._use(self.ruler if on else self._mode_tool)
        if on:
            self.setFocus()
        if on != was:
            self.commands_changed.emit()

    def set_animated(self, on: bool) -> None:
        """Turn animations on or off."""
        self.animated = on
        self.skip_animation()
        self.commands_changed.emit()

    def set_shown(self, switch: str, on: bool) -> None:
        """Set `annotated`, `numbered` or `following`."""
        setattr(self, switch, on)
        self.update()
        self.commands_changed.emit()

    def zoom_to_action(self) -> None:
        """Close in on whoever is acting or selected, with its nearest enemy if both fit; or else on everyone."""
        if (fight := self.fight) is None or not fight.fighters:
            return
        shown = [fight.fighters[id] for id in (fight.actor, *self.selection) if id >= 0][:1] or fight.fighters
        own = self._span(each.cell for each in shown)
        foes = sorted((foe.cell for foe in fight.foes(shown[0])), key=partial(fight.board.distance, shown[0].cell))
        self._frame()
        self.camera.look_at(inset(own | self._span(foes[:1]), -3), zooming=True)
        if not self.camera.shows(own):
            self.camera.look_at(own)
        self.update()

    def fighter_at(self, cell: int) -> int | None:
        """The id of the fighter on a cell; one who stands comes before one who is down."""
        return self.position.fighter_at.get(cell) if self.position else None

    def commands(self) -> list[Command]:
        """Its entries in the View menu."""

        def measuring() -> bool:
            return self.tool is self.ruler

        def animated() -> bool:
            return self.animated

        def switch(name: str, label: str) -> Command:
            is_on = partial(getattr, self, name)
            return view(name, label=label, run=lambda: self.set_shown(name, not is_on()), checked=is_on)

        view = partial(Command, menu="View", section=2)
        return [
            view("zoom_in", label="Zoom in", run=lambda: self.zoom(ZOOM_STEP), shortcut="Ctrl+=; Ctrl++"),
            view("zoom_out", label="Zoom out", run=lambda: self.zoom(1 / ZOOM_STEP), shortcut="Ctrl+-"),
            view("fit", label="Fit the map", run=self.fit, shortcut="Ctrl+0"),
            view("zoom_to_action", label="Zoom to the action", run=self.zoom_to_action, shortcut="Ctrl+9"),
            switch("following", "Follow the action"),
            switch("numbered", "Coordinates"),
            switch("annotated", "Annotations"),
            view(
                "ruler", label="Ruler", run=lambda: self.set_measuring(not measuring()), shortcut="M", checked=measuring
            ),
            view("animated", label="Animations", run=lambda: self.set_animated(not self.animated), checked=animated),
        ]

    def _changed(self) -> None:
        self.shown_changed.emit()
        self.update()

    def _shade(self) -> None:
        if self.terrain is not None and self.scene is not None:
            before, self.terrain = self.terrain, self.terrain.shaded(entry.cell for entry in self.scene.entries)
            if self.terrain is not before:
                self._tiles.keep_only(lambda layer: False)
                self.marks_changed.emit()
                self.update()

    def _span(self, cells: Iterable[int]) -> QRectF:
        area = QRectF()
        for cell in cells:
            area |= QRectF(cell % self._columns, cell // self._columns, 1, 1)
        return area

    def _follow(self, events: Sequence[Event]) -> None:
        """Pan to a step that would happen out of sight: to all of it if that fits, or else to where it ends."""
        cells = [cell for event in events for cell in event.cells]
        if cells and not self.camera.fitted:
            for area in (self._span(cells), self._span(cells[-1:])):
                if not self.camera.shows(area):
                    self.camera.look_at(area)

    def _tick(self) -> None:
        if self._animation is not None:
            self._animation.time = self._clock.elapsed() / 1000
        self.update()
        if self._animation is None or self._animation.time >= self._animation.length:
            self._animation = None
            self._ticker.stop()
            self.animation_finished.emit()

    def _home_cell(self) -> int:
        if self.position is not None:
            for id in (*self.selection, self.position.fight.actor):
                if id in self.position.cells:
                    return self.position.cells[id]
        return super()._home_cell()

    def _press(self, at: Pointer, double: bool = False) -> None:
        self.skip_animation()
        super()._press(at, double)

    def _escape(self) -> bool:
        self.skip_animation()
        if self.tool is self.ruler:
            self.set_measuring(False)
            return True
        return super()._escape()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            lines = notes(self.layers.values(), self.pointer_at(QPointF(event.pos())).cell)
            rows = [html.escape(row) for line in lines for row in textwrap.wrap(line, _TIP_LETTERS)]
            QToolTip.showText(event.globalPos(), f"<nobr>{'<br>'.join(rows)}</nobr>" if rows else "", self)
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            busy = self.tool is self.ruler or self._pressed is not None
            entering = self.pointer.keyboard and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if (
                self.tool.claims(event)
                or (busy and event.key() == Qt.Key.Key_Escape)
                or (entering and not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            ):
                event.accept()
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.current().backdrop)
            if self.terrain is None or self.position is None:
                return
            canvas, layers = self._canvas(painter), stacked(self.layers.values())
            self._tiles.paint_ground(canvas, self.terrain, self.position.fight.shut, layers)
            paint_cursor(canvas, self.pointer)
            self._paint_action(canvas, self.position, layers)
            called = []
            if self.annotations and self.annotated:
                self.annotations.paint(canvas, framed=True)
                called = self.annotations.notes(self.hovered) if self.hovered >= 0 else []
            if self.numbered:
                whole = QRectF(0, 0, self._columns * canvas.px, self._rows * canvas.px)
                paint_rulers(painter, canvas.theme, whole, QRect(0, 0, self._columns, self._rows), canvas.window)
            painter.save()
            self.tool.paint(canvas)
            painter.restore()
            paint_status(
                canvas, self.pointer, [self.tool.status(), describe(self.position, layers, self.hovered, called)]
            )
        self._idle.start()

    def _canvas(self, painter: QPainter, margin: float = 0) -> Canvas:
        self._frame()
        painter.translate(self.camera.origin)
        snap_to_pixels(painter)
        window = inset(QRectF(self.rect()).translated(-self.camera.origin), -margin)
        canvas = Canvas(painter, theme.current(), self.camera.px, self._columns, self._rows, window, self._tiles.stamps)
        self._tiles.prepare(canvas, self.devicePixelRatioF())
        return canvas

    def _paint_action(self, canvas: Canvas, position: Position, layers: list[MarkSet]) -> None:
        cells, label, ok = self._path
        if self._animation is None:
            paint_pieces(canvas, position, layers, self.selection)
        else:
            paint_pieces(canvas, position, layers, self.selection, self._animation.lifted(), self._animation.unlanded())
            self._animation.paint(canvas)
        if cells:
            start, size = position.footprints.get(cells[0], (-1, 1))
            warned = [cell for marks in layers for cell in marks.cells("provoke")]
            paint_path(canvas, cells, label, ok, size if start == cells[0] else 1, warned)

    def _paint_ahead(self) -> None:
        """While nothing happens, make the tiles that the next pan or hover will need, a few at a time."""
        if self.terrain is None or self.position is None or self.animating or not self.isVisible():
            return
        spare = self.overlays.ahead() if self.overlays else []
        scrap = QPixmap(1, 1)
        with QPainter(scrap) as painter:
            canvas, layers = self._canvas(painter, _AHEAD), [*self.layers.values(), *(spare or ())]
            done = self._tiles.make_ahead(canvas, self.terrain, self.position.fight.shut, layers)
        if spare is None or not done:
            QTimer.singleShot(0, self, self._resume_ahead)

    def _resume_ahead(self) -> None:
        if not self._idle.isActive():
            self._paint_ahead()
