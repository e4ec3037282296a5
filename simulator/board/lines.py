"""Straight lines between cell centres, and what stands in their way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from simulator.board.contacts import Contact, Probe
from simulator.board.edges import Edge, EdgeIndex
from simulator.board.grid import DIRECTIONS, EPSILON, MAX_CACHED, MAX_CACHED_CELLS, Grid
from simulator.board.terrain import CLEAR, LOW, TERRAIN_SYMBOLS, WALL, Segment
from simulator.cache import Budget, Cache

_KINDS: Final = {symbol: kind for kind, symbol in enumerate(TERRAIN_SYMBOLS)}


class Line:
    """The `cells` crossed between two ends, the worst `obstacle` met, and the first shut `door` in the way or -1."""

    def __init__(self, cells: tuple[int, ...], obstacle: int, door: int, gates: tuple[Contact, ...]) -> None:
        self.cells = cells
        self.obstacle = obstacle
        self.door = door
        self.gates = gates  # the places where shutting doors would make a difference, in order
        self.doors = 0  # the mask of those doors
        for gate in gates:
            self.doors |= gate.closing(-1)

    def behind(self, shut: int) -> Line:
        """This line, which was drawn with every door open, once some doors are shut."""
        obstacle, door = self.obstacle, -1
        for gate in self.gates:
            closing = gate.closing(shut)
            if closing:
                obstacle = max(obstacle, gate.obstacle(shut))
                if door < 0:
                    door = (closing & -closing).bit_length() - 1
        return Line(self.cells, obstacle, door, ())


class LineGrid(Grid):
    """A grid with terrain and segments on it."""

    def __init__(self, rows: Sequence[str], cell_m: float, diagonal: str, segments: Sequence[Segment]) -> None:
        super().__init__(len(rows[0]), len(rows), cell_m, diagonal)
        self.rows: tuple[str, ...] = tuple(rows)
        self.segments: tuple[Segment, ...] = tuple(segments)
        self.doors: tuple[Segment, ...] = tuple([segment for segment in segments if segment.kind == "door"])
        self.shut: int = sum([1 << index for index, door in enumerate(self.doors) if not door.open])
        self.filling: list[int] = [_KINDS[symbol] for symbol in "".join(rows)]
        """What fills each cell, as `rows` gives it. Only this, and the segments themselves, can stop a line."""
        self.terrain: list[int] = list(self.filling)
        """What is at each centre, which settles who can stand there: the filling, or a wall or low segment."""
        self._index = EdgeIndex(self.segments, self.width, self.height)
        self._has_edges = len(self._index.edges) > 0
        self._lines: Cache[int, Line] = Cache(Budget(MAX_CACHED_CELLS))
        self._shut_lines: Cache[tuple[int, int], Line] = Cache(Budget(MAX_CACHED // 8))
        for edge in self._index.edges:
            if edge.door < 0:
                for cell in edge.centres(self.width, self.height):
                    self.terrain[cell] = max(self.terrain[cell], edge.level)

    def line(self, a: int, b: int, shut: int) -> Line:
        """The line between two centres. The terrain of those two cells does not count."""
        key = a * self._count + b
        line = self._lines.get(key)
        if line is None:
            line = self._draw(a, b)
            self._lines.put(key, line, max(len(line.cells), MAX_CACHED_CELLS // MAX_CACHED))
        if not shut or not line.doors & shut:
            return line
        shut_key = (key, line.doors & shut)
        return self._shut_lines.get(shut_key) or self._shut_lines.put(shut_key, line.behind(shut))

    def _draw(self, a: int, b: int) -> Line:
        """The line with every door open. It is worked out from the lower cell, so rounding cannot break symmetry."""
        if a == b:
            return Line((), CLEAR, -1, ())
        first, last = (a, b) if a < b else (b, a)
        cells, corners = self._walk(first, last)
        filling = self.filling
        obstacle = CLEAR
        for cell in cells:
            if filling[cell] >= LOW and filling[cell] > obstacle:
                obstacle = filling[cell]
        for _, left, right in corners:
            obstacle = max(obstacle, min(left, right))
        gates: list[Contact] = []
        edges = self._edges_at([first, last, *cells]) if self._has_edges else []
        if edges:
            probe = Probe(self.xs[first] + 0.5, self.ys[first] + 0.5, self.xs[last] + 0.5, self.ys[last] + 0.5)
            for share, left, right in corners:
                probe.corner(share, left, right)
            for edge in edges:
                probe.meet(edge)
            for contact in probe.contacts():
                obstacle = max(obstacle, contact.obstacle(0))
                if contact.closing(-1):
                    gates.append(contact)
        if a > b:
            cells.reverse()
            gates.reverse()
        return Line(tuple(cells), obstacle, -1, tuple(gates))

    def _walk(self, first: int, last: int) -> tuple[list[int], list[tuple[float, int, int]]]:
        """The cells crossed on the way to a later cell, and the corners with a barrier beside them.

        A corner is (share of the way, obstacle on the left, obstacle on the right).
        """
        filling, width = self.filling, self.width
        across, down = self.xs[last] - self.xs[first], self.ys[last] - self.ys[first]
        sideways = 1 if across >= 0 else -1
        across *= sideways
        cells: list[int] = []
        corners: list[tuple[float, int, int]] = []
        cell, columns, rows = first, 0, 0
        while cell != last:
            lead = (2 * columns + 1) * down - (2 * rows + 1) * across
            if lead == 0:
                beside = filling[cell + sideways] if filling[cell + sideways] >= LOW else CLEAR
                below = filling[cell + width] if filling[cell + width] >= LOW else CLEAR
                if beside or below:
                    share = (columns + 0.5) / across
                    corners.append((share, beside, below) if sideways > 0 else (share, below, beside))
            if lead <= 0:
                cell += sideways
                columns += 1
            if lead >= 0:
                cell += width
                rows += 1
            cells.append(cell)
        cells.pop()
        return cells, corners

    def _edges_at(self, cells: Sequence[int]) -> list[Edge]:
        """The edges that touch any of these cells, each once."""
        edges: list[Edge] = []
        for cell in cells:
            edges.extend(self._index.at(self.xs[cell], self.ys[cell]))
        return list(dict.fromkeys(edges)) if len(edges) > 1 else edges

    def flight(self, start: int, direction: int, metres: int, shut: int) -> tuple[int, ...]:
        """The cells that a weapon knocked out of a hand passes, from `start` to where it lies."""
        dx, dy = DIRECTIONS[direction]
        x, y = self.xy(start)
        cells = [start]
        landing = 0
        while self.span(dx * (len(cells) - 1), dy * (len(cells) - 1)) < metres - EPSILON:
            x, y = x + dx, y + dy
            if not self.inside(x, y):
                break
            cell = self.cell(x, y)
            if self.filling[cell] == WALL:
                break
            if self.terrain[cell] < LOW:
                if self.line(cells[landing], cell, shut).obstacle == WALL:
                    break
                landing = len(cells)
            cells.append(cell)
        return tuple(cells[: landing + 1])
