"""Drawing, moving, wording and deleting annotations, in whatever list it is given."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from simulator.files.annotations import KINDS, TWO_ENDED, ends, is_on_map, shifted
from simulator.schema import Data
from ui.board.canvas import NO_BRUSH, Canvas, inset, pen
from ui.board.tools import Pointer, Tool
from ui.board.view import BoardView
from ui.setup.menus import plain_menu

_HINTS = {
    "": "Click an annotation to choose it. Drag it, or one of its ends, to move it.",
    "text": "Click where the text goes.",
    "arrow": "Drag from the arrow's tail to its head.",
    "callout": "Click the cell to number.",
    "distance": "Drag between the two cells.",
    "ghost": "Drag a fighter to where its ghost goes, or click a cell.",
    "frame": "Drag over the cells that figures should show.",
}
_DELETING = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class _Signals(QObject):
    changed = Signal()
    """The kind in hand, the choice or the list has changed."""
    words_wanted = Signal()


class AnnotateTool(Tool):
    """`read` gives the list, and `write(step, list)` replaces it as one undoable step, saying whether it did.

    With a kind in hand it draws one of that kind, which it then chooses. With none, it moves what is there.
    """

    def __init__(
        self, board: BoardView, read: Callable[[], Sequence[Data]], write: Callable[[str, list[Data]], bool]
    ) -> None:
        self.board, self._read, self._write = board, read, write
        self.signals = _Signals(board)
        self.kind = ""
        self._chosen = -1
        self._start: Pointer | None = None
        self._held: tuple[str, ...] = ()
        """The ends of the chosen annotation that follow the pointer."""
        self._again = False
        """The press was on what had been chosen already."""

    @property
    def chosen(self) -> Data | None:
        """The annotation that is being edited."""
        items = self._read()
        return items[self._chosen] if 0 <= self._chosen < len(items) else None

    def take(self, kind: str) -> None:
        """Get ready to draw one kind; "" to move and edit."""
        self.cancel()
        self.kind = kind
        self.choose(-1)

    def choose(self, place: int) -> None:
        """Choose an annotation by its place in the list; -1 for none."""
        self._chosen = place
        self.signals.changed.emit()
        self.board.refresh_tool()

    def set_key(self, key: str, value: object) -> None:
        """Change the chosen annotation. An empty value removes the key, and text without words goes altogether."""
        if (chosen := self.chosen) is None:
            return
        if key == "text" and not value and chosen["kind"] == "text":
            self.delete()
            return
        changed = {name: each for name, each in (chosen | {key: value}).items() if name != key or value}
        self._write(f"Edit the {_noun(chosen)}", self._with(changed))
        self.signals.changed.emit()

    def delete(self) -> None:
        """Delete the chosen annotation."""
        if chosen := self.chosen:
            self._write(f"Delete the {_noun(chosen)}", [each for each in self._read() if each is not chosen])
            self.choose(-1)

    def cursor(self) -> Qt.CursorShape:
        if self.kind:
            return Qt.CursorShape.CrossCursor
        return Qt.CursorShape.SizeAllCursor if self._under(self.board.pointer) else Qt.CursorShape.ArrowCursor

    def status(self) -> str:
        return "Drag to move it. F2 edits its words, and Del deletes it." if self.chosen else _HINTS[self.kind]

    def press(self, at: Pointer) -> None:
        self._start = at if at.cell >= 0 else None
        if self.kind:
            self.drag(at)
            return
        under = self._under(at)
        self._again = self._chosen in under
        self.choose(self._chosen if self._again else next(iter(under), -1))
        if chosen := self.chosen:
            self._held = tuple(key for key in ("at", "to") if chosen.get(key) == self._spot(at))[:1] or ("at", "to")

    def drag(self, at: Pointer) -> None:
        if self._start is not None:
            self.board.set_annotations(self._outcome(self._start, at) or self._read())

    def release(self, at: Pointer) -> None:
        start = self._start
        items = self._outcome(start, at) if start else None
        self.cancel()
        if items and self.kind:
            if self._write(f"Add the {_noun(items[-1])}", items):
                kind, self.kind = self.kind, ""
                self.choose(len(items) - 1)
                if kind in ("text", "callout"):
                    self.signals.words_wanted.emit()
        elif items:
            self._write(f"Move the {_noun(items[self._chosen])}", items)
        elif start and not self.kind and self._again and self._chosen in (under := self._under(at)):
            self.choose(under[(under.index(self._chosen) + 1) % len(under)])

    def double_click(self, at: Pointer) -> None:
        if self.chosen and self._chosen in self._under(at):
            self.signals.words_wanted.emit()
        else:
            self.press(at)

    def context(self, at: Pointer) -> None:
        if under := self._under(at):
            self.kind = ""
            self.choose(self._chosen if self._chosen in under else under[0])
            entries = {"Edit the words\tF2": self.signals.words_wanted.emit, "Delete\tDel": self.delete}
            plain_menu(self.board, entries).popup(at.screen)

    def claims(self, event: QKeyEvent) -> bool:
        return event.key() in (*_DELETING, Qt.Key.Key_F2)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in _DELETING:
            self.delete()
        elif event.key() == Qt.Key.Key_F2:
            self.signals.words_wanted.emit()
        elif event.key() == Qt.Key.Key_Escape and (self.kind or self.chosen):
            self.take("")
        else:
            return False
        return True

    def cancel(self) -> None:
        if self._start is not None:
            self._start = None
            self.board.set_annotations(self._read())

    def paint(self, canvas: Canvas) -> None:
        shown = self.board.annotations
        if shown is None or self.chosen is None or self._chosen not in shown.shown:
            return
        box, painter = shown.extent(self._chosen, canvas.px), canvas.painter
        painter.setPen(pen(canvas.theme.accent, 1.5, (3, 2)))
        painter.setBrush(NO_BRUSH)
        if "to" not in self.chosen:
            painter.drawRect(inset(QRectF(box.topLeft() * canvas.px, box.size() * canvas.px), -2))
            return
        painter.setPen(pen(canvas.theme.accent, 2))
        for x, y in ends(shown.shown[self._chosen]):
            painter.drawRect(inset(QRectF(canvas.point(x, y), canvas.point(x + 1, y + 1)), 1))

    def _under(self, at: Pointer) -> list[int]:
        shown = self.board.annotations
        return shown.at(at.x, at.y, self.board.camera.px, 0.55 if at.keyboard else 0.25) if shown else []

    def _spot(self, at: Pointer) -> list[int]:
        """The pointer's cell, or the nearest one on the map."""
        assert self.board.scene is not None
        board = self.board.scene.board
        return [min(max(math.floor(at.x), 0), board.width - 1), min(max(math.floor(at.y), 0), board.height - 1)]

    def _with(self, changed: Data) -> list[Data]:
        return [changed if place == self._chosen else each for place, each in enumerate(self._read())]

    def _outcome(self, start: Pointer, now: Pointer) -> list[Data] | None:
        """The list as a drag would leave it; None if the drag comes to nothing."""
        assert self.board.scene is not None
        first, last = self._spot(start), self._spot(now)
        if self.kind:
            if first == last and self.kind in TWO_ENDED:
                return None
            kept = [each for each in self._read() if not each["kind"] == self.kind == "frame"]
            return [*kept, self._new(start, first, last)]
        if first == last or (chosen := self.chosen) is None:
            return None
        moved = shifted(chosen, last[0] - first[0], last[1] - first[1], self._held)
        return (
            self._with(moved) if is_on_map(moved, self.board.scene.board) and moved["at"] != moved.get("to") else None
        )

    def _new(self, start: Pointer, first: list[int], last: list[int]) -> Data:
        if self.kind in TWO_ENDED:
            return {"kind": self.kind, "at": first, "to": last}
        new: Data = {"kind": self.kind, "at": last}
        if self.kind == "text":
            return new | {"text": "Text"}
        board = self.board
        id = next((id for id in (board.fighter_at(start.cell), *board.selection) if id is not None), None)
        if self.kind != "ghost" or id is None or board.position is None:
            return new
        entry = board.position.fight.rules.entries[id]
        new |= {"text": board.position.tokens[id].label, "look": entry.side}
        return new | ({"size": entry.size} if entry.size > 1 else {}) | ({"hidden": True} if entry.hidden else {})


def _noun(annotation: Data) -> str:
    return KINDS[annotation["kind"]].lower()
