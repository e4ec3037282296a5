"""The toggles for the overlays that a system declares, drawn live for one fighter."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QObject, Signal

from simulator.fight.state import Fight
from simulator.fight.system import REACH, THREAT, Overlay
from ui.board.marks import MarkSet
from ui.board.view import BoardView
from ui.mode import Command

_NOTHING = MarkSet(())
_SIDES_AHEAD = 4
_MOST_KNOWN = 2000


def overlay_marks(fight: Fight, overlay: Overlay, id: int, other: int | None = None) -> MarkSet:
    """One overlay for one fighter; a fighter who is down has none."""
    me = fight.fighters[id]
    foe = fight.fighters[other] if other is not None and other != id and 0 <= other < len(fight.fighters) else None
    if me.down:
        return _NOTHING
    marks = fight.rules.overlay(fight, overlay.key, me, foe)
    return MarkSet(marks, dict(overlay.legend), fight.board.footprint(me.cell, me.size))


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
        self._known: dict[tuple[str, int, int | None], MarkSet] = {}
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
        for id in members[:_SIDES_AHEAD]:
            found.append(self._marks(threat, id))
            if len(self._known) > known:
                return None
        return found

    def _toggle(self, key: str) -> None:
        self.set_on(key, not self.is_on(key))

    def _refresh(self) -> None:
        board, subject = self._board, self.subject
        if board.position is not self._position or len(self._known) > _MOST_KNOWN:
            self._position, self._known = board.position, {}
        declared = board.scene.system.overlays if board.scene else ()
        if declared != self.declared:
            for each in self.declared:
                board.set_marks(f"overlay:{each.key}", _NOTHING)
            self.declared = declared
            self.commands_changed.emit()
        for each in declared:
            wanted = each.key in self._on and each.key not in board.suppressed
            marks = self._marks(each, subject) if wanted and subject is not None else _NOTHING
            board.set_marks(f"overlay:{each.key}", marks)

    def _marks(self, overlay: Overlay, id: int) -> MarkSet:
        fight, other = self._board.fight, self._board.other
        assert fight is not None
        # Threat is the same for a whole side, and is the dearest to work out.
        key = (overlay.key, fight.fighters[id].side, None) if overlay.key == THREAT.key else (overlay.key, id, other)
        if key not in self._known:
            self._known[key] = overlay_marks(fight, overlay, id, other)
        return self._known[key]
