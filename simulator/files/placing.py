"""Put new fighters on a scene's map, under names of their own."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence

from simulator.board import Board
from simulator.errors import InputError
from simulator.limits import MAX_FIGHTERS
from simulator.schema import Data
from simulator.validation import MAX_NAME, shown

_NUMBERED = re.compile(r"(.*\S) (\d{1,6})")
_NEW_SIDES = ("Blue", "Red", "Green", "Gold")


def add_fighters(
    document: Data,
    board: Board,
    fighters: Sequence[Data],
    side: str | None = None,
    near: int | None = None,
    no_room: list[Data] | None = None,
    unsafe: Iterable[int] = (),
) -> Data:
    """A new document with clean `fighters` added at the end. It shares its "map" with `document`.

    They join `side`; without one, each keeps its own side, or else joins a new one. They stand on the free cells
    nearest by walking to the cell `near`. Without `near`, each stands at its own `at` if that is free, or else near
    its side, or else away from the others. One for whom the map has no room is refused, or put in `no_room` if given.
    Nobody is put on an `unsafe` cell.
    """
    placed = list(document.get("fighters", ()))
    if len(placed) + len(fighters) > MAX_FIGHTERS:
        raise InputError(f"that would make {len(placed) + len(fighters):,}; the limit is {MAX_FIGHTERS}", "fighters")
    floor = _Floor(board, placed)
    floor.taken.update(unsafe)
    sides = {each["side"].casefold(): each["side"] for each in placed}
    fresh = _new_side({*sides, *(each.get("side", "").casefold() for each in fighters)})
    names = unique_names([each["name"] for each in fighters], [each["name"] for each in placed])
    kept = [floor.claim_own(each) if near is None else None for each in fighters]
    for fighter, name, cell in zip(fighters, names, kept, strict=True):
        joins = side or fighter.get("side") or fresh
        joins = sides.setdefault(joins.casefold(), joins)
        if cell is None:
            cell = floor.claim_near(floor.home(placed, joins) if near is None else near, fighter.get("size", 1))
        if cell is None:
            if no_room is None:
                raise InputError(f"the map has no free room for {shown(fighter['name'])}", "fighters")
            no_room.append(fighter)
            continue
        seat = {"name": name, "side": joins, "at": list(board.xy(cell))}
        placed.append({**seat, **fighter, **seat})
    return {**document, "fighters": placed}


def unique_names(wanted: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Names that differ from each other and from those `taken`: three of "Guard" are "Guard 1" to "Guard 3"."""
    used = {name.casefold() for name in taken}
    stems = {found[1] for name in used if (found := _NUMBERED.fullmatch(name))}
    counts = Counter(name.casefold() for name in wanted)
    free = {name for name, count in counts.items() if count == 1 and name not in used and name not in stems}
    used |= free
    names = []
    for name in wanted:
        if name.casefold() not in free:
            stem = (found[1] if (found := _NUMBERED.fullmatch(name)) else name)[: MAX_NAME - 7].rstrip()
            number = 2 if stem.casefold() in used else 1
            while f"{stem} {number}".casefold() in used:
                number += 1
            name = f"{stem} {number}"
            used.add(name.casefold())
        names.append(name)
    return names


def _new_side(taken: set[str]) -> str:
    names = (*_NEW_SIDES, *(f"Side {n}" for n in range(len(_NEW_SIDES) + 1, len(taken) + 6)))
    return next(name for name in names if name.casefold() not in taken)


class _Floor:
    """The cells that are still free."""

    def __init__(self, board: Board, placed: list[Data]) -> None:
        self.board = board
        self.taken = {cell for each in placed for cell in board.footprint(board.cell(*each["at"]), each.get("size", 1))}
        self._searches: dict[tuple[int, int], Iterator[int]] = {}

    def _claim(self, x: int, y: int, size: int) -> bool:
        board = self.board
        if not (board.inside(x, y) and board.inside(x + size - 1, y + size - 1)):
            return False
        footprint = board.footprint(board.cell(x, y), size)
        if not self.taken.isdisjoint(footprint) or not board.fits(board.cell(x, y), size, board.shut):
            return False
        self.taken.update(footprint)
        return True

    def claim_own(self, fighter: Data) -> int | None:
        if "at" not in fighter:
            return None
        x, y = fighter["at"]
        return self.board.cell(x, y) if self._claim(x, y, fighter.get("size", 1)) else None

    def claim_near(self, start: int, size: int) -> int | None:
        for cell in self._searches.setdefault((start, size), self._outward(start)):
            if self._claim(*self.board.xy(cell), size):
                return cell
        return None

    def home(self, placed: list[Data], side: str) -> int:
        """Where a side gathers: at its first fighter, or across the map from everyone else."""
        board = self.board
        for each in placed:
            if each["side"] == side:
                return board.cell(*each["at"])
        if not placed:
            return board.cell(board.width // 4, board.height // 2)
        others = list({each["side"]: board.cell(*each["at"]) for each in reversed(placed)}.values())
        reachable = board.region_cells(board.region(others[-1], 1), 1)[:20_000] or others
        apart = 6 * board.cell_m
        return min(reachable, key=lambda cell: abs(min(self._apart(cell, other) for other in others) - apart))

    def _apart(self, a: int, b: int) -> float:
        (ax, ay), (bx, by) = self.board.xy(a), self.board.xy(b)
        return (abs(ax - bx) + 2 * abs(ay - by)) * self.board.cell_m

    def _outward(self, start: int) -> Iterator[int]:
        """Every cell: first the room of the nearest floor, then what lies behind doors, then the rest."""
        board = self.board

        def by_distance() -> list[int]:
            x, y = board.xy(start)
            return sorted(
                range(board.width * board.height), key=lambda c: (board.xs[c] - x) ** 2 + (board.ys[c] - y) ** 2
            )

        first = start
        if not board.fits(start, 1, board.shut):
            first = next((cell for cell in by_distance() if board.fits(cell, 1, board.shut)), start)
        seen, room, beyond = set[int](), deque([first]), deque[int]()
        while room or beyond:
            cell = (room or beyond).popleft()
            if cell not in seen:
                seen.add(cell)
                yield cell
                for step in sorted(board.steps(cell, 1), key=lambda step: step.diagonal):
                    (beyond if step.doors & board.shut else room).append(step.to)
        yield from by_distance()
