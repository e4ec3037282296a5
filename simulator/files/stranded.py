"""Finds the fighters whom the map keeps from every enemy, such as an ogre behind a narrow door."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from heapq import heappop, heappush

from simulator.board import CLEAR, LOW
from simulator.board.shadows import in_range
from simulator.fight import reach
from simulator.fight.scene import Scene
from simulator.fight.scene_data import Entry
from simulator.files.documents import fighter_path

_NEAR = 4
"""Up to this many cells apart, lines are drawn one by one."""
_MAX_WORK = 3_000_000
"""The cells that may be looked at for one scene. Whoever is in doubt after that gets no warning."""
_WALK = 10  # the work of walking one cell
_STRIDE = 50  # cells walked between two pauses

_Search = Generator[str, None, bool]


def stranded_warnings(scene: Scene) -> Iterator[str]:
    """A warning for each fighter who, with every door open, can get no enemy within reach where that one stands.

    This can take seconds on a large map, so `build_scene` leaves it out. Empty strings come between the warnings,
    so that a caller can pause often.
    """
    if len(scene.sides) < 2:
        return
    survey, fight = _Survey(scene), scene.start()
    for id, entry in enumerate(scene.entries):
        metres, mode = fight.fighters[id].reach, fight.fighters[id].mode
        farthest = _farthest(entry.sheet)
        past_low = mode != reach.SHORT or (farthest > metres and reach.mode_for(farthest) != reach.SHORT)
        if not (yield from survey.reaches(entry, max(metres, farthest), LOW if past_low else CLEAR)):
            where = fighter_path(id + 1, {"name": entry.name})
            why = f"no way is wide enough for size {entry.size}" if entry.size > 1 else "no way leads to one"
            yield f"{where}: can reach no enemy where they now stand; even with every door open, {why}"
        yield ""


def _farthest(data: object) -> float:
    """The greatest reach or range of anything on a sheet, as a stowed bow or a spell serves too."""
    if isinstance(data, Mapping):
        own = [data.get(key) or 0.0 for key in ("reach_m", "range_m")]
        return max([*own, *map(_farthest, data.values())])
    return max(map(_farthest, data), default=0.0) if isinstance(data, list) else 0.0


class _Survey:
    """Walks toward the enemy, which mostly succeeds at once. What one fighter finds out serves the next."""

    def __init__(self, scene: Scene) -> None:
        self._board = board = scene.board
        self._sides = {cell: each.side for each in scene.entries for cell in board.footprint(each.cell, each.size)}
        self._verdicts: dict[tuple[str, int, float, int], dict[int, bool]] = {}
        self._areas: dict[int, list[set[int]]] = {}
        """By size: the positions in each area that has been walked to its end."""
        self._work = 0

    def reaches(self, me: Entry, metres: float, worst: int) -> _Search:
        known = self._verdicts.setdefault((me.side, me.size, metres, worst), {})
        if me.cell not in known:
            foes = [cell for cell, side in self._sides.items() if side != me.side]
            foes.sort(key=lambda cell: self._board.distance(me.cell, cell))
            areas = self._areas.setdefault(me.size, [])
            area = next((each for each in areas if me.cell in each), set())
            found = False
            if not area:
                found = yield from self._walk(me, foes[0], metres, worst, known, area)
                if not found:
                    areas.append(area)
            found = found or (yield from self._strikes_from(area, me.size, foes, metres, worst))
            self._work += len(area)
            known.update(dict.fromkeys(area, found))
        return known[me.cell]

    def _walk(self, me: Entry, goal: int, metres: float, worst: int, known: dict[int, bool], seen: set[int]) -> _Search:
        """Whether it gets close to an enemy. If not, `seen` ends up as all of its area."""
        board, sides = self._board, self._sides
        xs, ys, metres = board.xs, board.ys, min(metres, 1.5 * board.cell_m)
        seen.add(me.cell)
        waiting, walked = [(0, me.cell)], 0
        while waiting:
            here = heappop(waiting)[1]
            if known.get(here) or self._work > _MAX_WORK:
                return True
            for own in board.footprint(here, me.size):
                for cell in board.around(own, metres):
                    if sides.get(cell, me.side) != me.side and board.line(own, cell, 0).obstacle <= worst:
                        return True
            for step in board.steps(here, me.size):
                if (to := step.to) not in seen:
                    seen.add(to)
                    heappush(waiting, ((xs[to] - xs[goal]) ** 2 + (ys[to] - ys[goal]) ** 2, to))
            self._work += _WALK
            walked += 1
            if walked % _STRIDE == 0:
                yield ""
        return False

    def _strikes_from(self, area: set[int], size: int, foes: list[int], metres: float, worst: int) -> _Search:
        """Whether some line within reach joins an area to an enemy's cell."""
        board = self._board
        ground = {at + dy * board.width + dx for dy in range(size) for dx in range(size) for at in area}
        starts, ends = (sorted(ground), set(foes)) if len(ground) < len(foes) else (foes, ground)
        for start in starts:
            yield ""
            if self._work > _MAX_WORK:
                return True
            around = board.around(start, metres)
            self._work += len(around)
            within = ends.intersection(around)
            if metres > _NEAR * board.cell_m and len(within) > len(around) // 50:
                obstacles = in_range(board, start, metres, 0)
                self._work += len(around) + len(board.segments)
                if any(obstacles[cell] <= worst for cell in within.intersection(obstacles)):
                    return True
                continue
            for end in within:
                line = board.line(start, end, 0)
                self._work += len(line.cells)
                if line.obstacle <= worst:
                    return True
        return False
