"""The toggles for the overlays that a system declares, drawn live for one fighter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal

from simulator.fight.display import Mark
from simulator.fight.fighter import Fighter
from simulator.fight.overlays import REACH, THREAT, why_out_of_reach
from simulator.fight.reach import reach_cells
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight
from simulator.fight.system import Overlay
from ui.board.canvas import elided
from ui.board.marks import MarkSet
from ui.board.rule_cells import rule_marks
from ui.board.view import BoardView
from ui.mode import Command

_NOTHING = MarkSet(())
_SIDES_AHEAD = 4
_NAME_PX = 120
_MOST_KNOWN = 2000
_QUICK_WORK = 60_000
"""An overlay whose lines cross more cells than this, as a longbow's do on a large map, waits for a pause."""
_PAUSE_MS = 250
_SLICE_MS = 8
"""An overlay that comes as a stream is worked out for this long at each pass of the event loop."""
_Key = tuple[str, int, int | None]


def overlay_marks(fight: Fight, overlay: Overlay, id: int, other: int | None = None) -> MarkSet:
    """One overlay for one fighter; a fighter who is down has none. Reach has the house rules' cells too."""
    me = fight.fighters[id]
    foe = fight.fighters[other] if other is not None and other != id and 0 <= other < len(fight.fighters) else None
    if me.down:
        return _NOTHING
    marks = fight.rules.overlay(fight, overlay.key, me, foe)
    signs, meanings = rule_marks(fight, me) if overlay.key == REACH.key else ([], {})
    return MarkSet([*marks, *signs], dict(overlay.legend) | meanings, fight.board.footprint(me.cell, me.size))


def tell_apart(fight: Fight, layers: Sequence[MarkSet], overlays: Sequence[tuple[Overlay, int]]) -> None:
    """Of the layers of `overlays`, give each fighter's reach a pattern and a name, if there are several."""
    reaches = [(marks, id) for marks, (each, id) in zip(layers, overlays, strict=True) if each is REACH]
    for pattern, (marks, id) in enumerate(reaches if len(reaches) > 1 else ()):
        if marks.marks:
            name = fight.fighters[id].name
            marks.pattern = pattern
            marks.legend |= {"reach": f"Reach of {name}", "past": f"{name}, only past an ally or barrier"}


def _whose(entry: Entry, overlay: Overlay) -> dict[str, str]:
    """Wording for the legend that says whom an overlay is about, as that changes with the pointer."""
    if overlay.key == THREAT.key:
        return {"threat": f"Enemies of {elided(entry.side, 12, _NAME_PX)} that reach the cell"}
    return {"reach": f"Reach of {elided(entry.name, 12, _NAME_PX)}"} if overlay.key == REACH.key else {}


def _strikers(fight: Fight, overlay: Overlay, id: int) -> list[Fighter]:
    """Those whose reach an overlay shows."""
    me = fight.fighters[id]
    return fight.foes(me) if overlay.key == THREAT.key else [me] if overlay.key == REACH.key else []


def _is_slow(fight: Fight, overlay: Overlay, id: int) -> bool:
    """A guess from the reach of those whom the overlay is about."""
    board, work = fight.board, 0.0
    for each in _strikers(fight, overlay, id):
        across = 2 * each.reach / board.cell_m + 1
        width, height = min(across, board.width), min(across, board.height)
        work += width * height * max(width, height) / 3
    return work > _QUICK_WORK


class Overlays(QObject):
    """Draws the overlays that are on for the hovered fighter, or else the selected one, or else the one acting.

    It makes itself the board's `overlays`. Its layers are named "overlay:reach" and so on.
    """

    commands_changed = Signal()
    """The overlays on offer, or which are on, have changed."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self._board = board
        self._on = {REACH.key}
        self._position = board.position
        self._known: dict[_Key, MarkSet] = {}
        self._waiting: list[Fighter] = []
        """Those whose reach is still to be worked out before a slow overlay is drawn."""
        self._streams: dict[_Key, tuple[Overlay, Iterator[Mark | None], list[Mark]]] = {}
        """The overlays that are being worked out, with their marks so far."""
        self._slices = QTimer(self)
        self._slices.timeout.connect(self._work_on_stream)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._work)
        self.declared: tuple[Overlay, ...] = ()
        board.overlays = self
        board.shown_changed.connect(self._refresh)
        board.cell_hovered.connect(self._refresh)
        self._refresh()

    @property
    def subject(self) -> int | None:
        """The fighter that they are drawn for."""
        board, fight = self._board, self._board.fight
        if fight is None:
            return None
        for id in (board.fighter_at(board.hovered), *board.selection, fight.actor):
            if id is not None and 0 <= id < len(fight.fighters) and not fight.fighters[id].down:
                return id
        return None

    def subject_of(self, overlay: Overlay) -> int | None:
        """The same for one overlay. With nobody picked out, Threat is to the players' side, or else the first."""
        subject, fight = self.subject, self._board.fight
        if subject is None and fight is not None and overlay.key == THREAT.key:
            standing = [fighter.id for fighter in fight.fighters if not fighter.down]
            return min(standing, key=lambda id: not fight.rules.entries[id].player, default=None)
        return subject

    def is_on(self, key: str) -> bool:
        """Whether an overlay is switched on."""
        return key in self._on

    def set_on(self, key: str, on: bool) -> None:
        """Switch an overlay on or off. The choice lasts from scene to scene."""
        self._on = self._on | {key} if on else self._on - {key}
        self._refresh()
        self.commands_changed.emit()

    def commands(self) -> list[Command]:
        """A toggle for each overlay of the scene's system, with the key "overlay_reach" and so on."""
        return [
            Command(
                f"overlay_{each.key}",
                "View",
                each.label,
                partial(self._toggle, each.key),
                each.shortcut,
                checked=partial(self.is_on, each.key),
                section=1,
            )
            for each in self.declared
        ]

    def ahead(self) -> list[MarkSet] | None:
        """The threat to each of the first few sides, if that is on. Each call works out one more, and gives None."""
        fight = self._board.fight
        threat = next((each for each in self.declared if each.key == THREAT.key and self.is_on(each.key)), None)
        if fight is None or threat is None:
            return []
        members = list({fighter.side: fighter.id for fighter in fight.fighters if not fighter.down}.values())
        known, found = len(self._known), []
        for id in [id for id in members[:_SIDES_AHEAD] if not _is_slow(fight, threat, id)]:
            found.append(self._marks(fight, threat, id))
            if len(self._known) > known:
                return None
        return found

    def _toggle(self, key: str) -> None:
        self.set_on(key, not self.is_on(key))

    def _refresh(self) -> None:
        self._draw(False)

    def _work(self) -> None:
        """One fighter's reach at each pass of the event loop, so that input gets through. The engine caches it."""
        if self._waiting and (fight := self._board.fight):
            fighter = self._waiting.pop()
            reach_cells(fight, fighter, fighter.reach, fighter.mode)
            self._pause.start(0)
        else:
            self._draw(True)

    def _work_on_stream(self) -> None:
        key, (overlay, stream, marks) = next(iter(self._streams.items()))
        deadline = QDeadlineTimer(_SLICE_MS)
        for mark in stream:
            if mark is not None:
                marks.append(mark)
            if deadline.hasExpired():
                return
        self._known[key] = MarkSet(marks, dict(overlay.legend))
        self._draw(False)

    def _draw(self, paused: bool) -> None:
        self._pause.stop()
        self._waiting = []
        board, fight = self._board, self._board.fight
        if board.position is not self._position or len(self._known) > _MOST_KNOWN:
            self._position, self._known, self._streams = board.position, {}, {}
        begun, self._streams = self._streams, {}
        declared = board.scene.system.overlays if board.scene else ()
        if declared != self.declared:
            for each in self.declared:
                board.set_marks(f"overlay:{each.key}", _NOTHING)
            self.declared = declared
            self.commands_changed.emit()
        for each in declared:
            marks, subject = _NOTHING, self.subject_of(each) if each.key in self._on else None
            if fight and subject is not None and each.key not in board.suppressed:
                key = self._key(fight, each, subject)
                if each.stream and key not in self._known:
                    self._streams[key] = begun.get(key) or (each, each.stream(fight, fight.fighters[subject]), [])
                elif paused or key in self._known or not _is_slow(fight, each, subject):
                    marks = self._marks(fight, each, subject)
                else:
                    self._waiting += _strikers(fight, each, subject)
                    self._pause.start(_PAUSE_MS)
            board.set_marks(f"overlay:{each.key}", marks)
        if self._streams:
            self._slices.start(0)
        else:
            self._slices.stop()
        board.set_marks("overlay:why", self._why())

    def _why(self) -> list[Mark]:
        """What keeps the cell under the pointer out of the reach that is on show."""
        board, subject = self._board, self.subject
        if board.fight is None or subject is None or board.hovered < 0 or f"overlay:{REACH.key}" not in board.layers:
            return []
        return why_out_of_reach(board.fight, board.fight.fighters[subject], board.hovered)

    def _key(self, fight: Fight, overlay: Overlay, id: int) -> _Key:
        """Threat is the same for a whole side, and is the dearest to work out."""
        if overlay.key == THREAT.key:
            return overlay.key, fight.fighters[id].side, None
        return overlay.key, id, self._board.other

    def _marks(self, fight: Fight, overlay: Overlay, id: int) -> MarkSet:
        key = self._key(fight, overlay, id)
        if key not in self._known:
            marks = self._known[key] = overlay_marks(fight, overlay, id, self._board.other)
            if marks.marks:
                marks.legend |= _whose(fight.rules.entries[id], overlay)
        return self._known[key]
