"""A scene's items, and the stance that each fighter starts in."""

from __future__ import annotations

from typing import Any, Final

from simulator.board import Board
from simulator.fight.scene_data import Entry
from simulator.rules.clash.gear import Settings, Weapon
from simulator.rules.clash.stances import Span, Stance, Stances

_MOST_STANCES: Final = 2000
_POOLS: Final[dict[str, Stances]] = {}


def _pool(board: Board, largest: int, settings: dict[str, Any]) -> Stances:
    """The latest scene's stances if they serve this one too, and are not yet too many."""
    key = repr((board.cell_m, board.diagonal, largest, settings))
    pool = _POOLS.get(key)
    if pool is None or len(pool.made) > _MOST_STANCES:
        _POOLS.clear()
        pool = _POOLS[key] = Stances(board.cell_m, largest, Settings(settings))
    return pool


class Armory:
    """What the fighters of one scene own."""

    def __init__(self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        self.pool = _pool(board, max([1, *[entry.size for entry in entries]]), settings)
        self.cells = board.width * board.height
        self.spans: dict[int, Span] = {}
        self.weapons: list[Weapon] = []
        """By item id, as are `borrowed` and `owners`."""
        self.borrowed: list[Weapon] = []
        """The same weapons in a stranger's hand, which has no skill with them."""
        self.owners: list[int] = []
        self.mains: list[int] = []
        """By fighter id, as are the rest."""
        self.offs: list[int] = []
        self.packs: list[tuple[int, ...]] = []
        self.starts: list[Stance] = []
        for owner, entry in enumerate(entries):
            sheet = entry.sheet
            main, off = self._add(sheet["main_hand"], owner), self._add(sheet["off_hand"], owner)
            self.mains.append(main)
            self.offs.append(off)
            self.packs.append(tuple([self._add(data, owner) for data in sheet["carried"]]))
            profile = self.pool.profile(sheet)
            self.starts.append(self.pool.stance(profile, self.item(main, owner), self.item(off, owner), 0, 0))

    def _add(self, data: dict[str, Any] | None, owner: int) -> int:
        if data is None:
            return -1
        self.weapons.append(self.pool.weapon(data))
        self.borrowed.append(self.pool.weapon({**data, "skilled": False}))
        self.owners.append(owner)
        return len(self.weapons) - 1

    def item(self, item: int, holder: int) -> Weapon | None:
        """An item as the fighter `holder` wields it; None for an empty hand."""
        if item < 0:
            return None
        return self.weapons[item] if self.owners[item] == holder else self.borrowed[item]
