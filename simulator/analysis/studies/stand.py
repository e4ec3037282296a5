"""Where to stand: the win rate of a fighter's side for each cell that it could start on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Final

from simulator.analysis import stats
from simulator.analysis.batch import Arm, Batch
from simulator.analysis.figures import WAITING, Reading, bounds, draw_warnings, samples_of, spelled, stated
from simulator.analysis.results import RATE, Figure, Headline, Heat, HeatCell, Result, Table
from simulator.analysis.scenes import fighter_of, side_of
from simulator.analysis.study import Study
from simulator.analysis.tally import Ledger
from simulator.errors import InputError
from simulator.fight.scene import Scene

MAX_CELLS: Final = 2500
NEARBY: Final = 4
"""The reach of the default area, in cells."""
_COARSE_CELLS: Final = 24
_LISTED: Final = 10


def rectangle(scene: Scene, x1: int, y1: int, x2: int, y2: int) -> list[int]:
    """The cells of the map between two corners, both included."""
    board = scene.board
    across = range(max(0, min(x1, x2)), min(board.width, max(x1, x2) + 1))
    return [board.cell(x, y) for y in range(max(0, min(y1, y2)), min(board.height, max(y1, y2) + 1)) for x in across]


def free_cells(scene: Scene, id: int, area: Iterable[int]) -> list[int]:
    """The cells of `area` on which a fighter could start."""
    board, fight = scene.board, scene.start()
    me = fight.fighters[id]
    inside = sorted(cell for cell in set(area) if 0 <= cell < board.width * board.height)
    return [
        c for c in inside if board.footprint(c, me.size) and board.fits(c, me.size, board.shut) and fight.is_free(me, c)
    ]


def colour_range(rates: Sequence[Figure]) -> tuple[float, float]:
    """The ends of the colour scale, so far apart that noise does not look like a difference.

    They hold every rate, and lie at least the width of the median interval either side of the rates' middle. A scale
    that would pass 0 or 1 slides back, keeping its length.
    """
    if not rates:
        return 0.0, 1.0
    values = [rate.value or 0.0 for rate in rates]
    least, most = min(values), max(values)
    span = min(1.0, 2 * median((rate.high or 0.0) - (rate.low or 0.0) for rate in rates))
    if most - least >= span:
        return least, most
    low = min(max(0.0, (least + most - span) / 2), 1 - span)
    return low, low + span


class Stand(Study):
    """`fights` fights for each cell of `area`; by default, for those that the fighter could walk to nearby."""

    together = False

    def __init__(
        self, scene: Scene, fighter: str, area: Iterable[int] | None = None, fights: int = 200, seed: int = 0
    ) -> None:
        super().__init__([scene.document], fights, seed)
        side_of(scene)
        self.scene = scene
        self.id = fighter_of(scene, fighter)
        board, entry = scene.board, scene.entries[self.id]
        if area is None:
            x, y = board.xy(entry.cell)
            near = free_cells(scene, self.id, rectangle(scene, x - NEARBY, y - NEARBY, x + NEARBY, y + NEARBY))
            area = [cell for cell in near if board.region(cell, entry.size) == board.region(entry.cell, entry.size)]
        cells = free_cells(scene, self.id, area)
        if not cells:
            raise InputError(f"{entry.name} cannot stand on any cell of it", "area")
        if len(cells) > MAX_CELLS:
            raise InputError(f"it has {len(cells):,} free cells; the limit is {MAX_CELLS:,}", "area")
        self.cells = [entry.cell, *(cell for cell in cells if cell != entry.cell)]
        """The present cell comes first, inside the area or not."""
        self.side = scene.rules.seats[self.id].side
        arms = (Arm(scene.document, self.side),)
        self.batches = [Batch(arms, seed, detailed=False, moved=(self.id, cell)) for cell in self.cells]
        self.grids = [list(range(len(self.cells)))]
        """From fine to coarse: for each cell, the place of the one that stands for its block."""
        while len(set(self.grids[-1])) > _COARSE_CELLS:
            self.grids.append(self._coarser(self.grids[-1], 2 ** len(self.grids)))

    def _coarser(self, finer: list[int], pitch: int) -> list[int]:
        spots = [self.scene.board.xy(cell) for cell in self.cells]
        middles: dict[tuple[int, int], int] = {}
        for place in sorted(set(finer), key=lambda n: (sum(abs(v % pitch - pitch / 2) for v in spots[n]), n)):
            middles.setdefault((spots[place][0] // pitch, spots[place][1] // pitch), place)
        return [middles[x // pitch, y // pitch] for x, y in spots]

    def fit_size(self) -> int:
        return self.fights * len(self.cells)

    def phases(self) -> Iterator[Mapping[int, int]]:
        first = min(self.fights, max(20, min(100, self.fights // 5)))
        for grid in reversed(self.grids):
            yield dict.fromkeys(sorted({0, *grid}), first)
        # Counts double, so that whenever the study is stopped its cells are about equally well known.
        for halvings in reversed(range((self.fights // first).bit_length())):
            if (fights := self.fights >> halvings) >= 2 * first or not halvings:
                yield dict.fromkeys(range(len(self.cells)), fights)

    def describe(self, ledgers: Sequence[Ledger]) -> Result:
        board, name = self.scene.board, self.scene.entries[self.id].name
        figures: dict[int, Figure] = {}
        for place, ledger in enumerate(ledgers):
            if ledger.done:
                figures[place] = self._reading(ledgers, place).wins()
        shaded, data = [], []
        for place, cell in enumerate(self.cells):
            source = next((grid[place] for grid in self.grids if grid[place] in figures), -1)
            if source >= 0:
                shaded.append(HeatCell(cell, *board.xy(cell), figures[source], source != place))
            if source == place:
                found = {"win_rate": figures[place].value, "interval": bounds(figures[place])}
                data.append({"cell": list(board.xy(cell)), **found, "fights": ledgers[place].done})
        # By the interval's lower end, so that a cell with few fights behind it does not lead by luck.
        ranked = sorted(figures, key=lambda place: (-(figures[place].low or 0), place))
        best = ranked[0] if ranked else 0
        now, top = self._reading(ledgers, 0), self._reading(ledgers, best)
        rows = tuple((Figure(self._spot(n) + ", now" * (n == 0)), figures[n]) for n in ranked[:_LISTED])
        low, high = colour_range(list(figures.values()))
        title = f"Win rate by where {name} starts"
        return Result(
            "stand",
            f"Where {name} should stand",
            self._verdict(ledgers, figures, best),
            {"fighter": name, "best": list(board.xy(self.cells[best])) if ranked else None, "cells": data},
            (*self.scene.warnings, *draw_warnings(ledger.tallies[0] for ledger in ledgers)),
            (Headline(f"Best, {self._spot(best)}", top.wins()), Headline(f"Now, {self._spot(0)}", now.wins())),
            (Table("cells", "The best cells", ("Cell", "Wins"), rows),),
            heats=(Heat("stand", title, RATE, tuple(shaded), low, high, self.scene.document, True, self.cells[best]),),
            samples=samples_of(top.wins(), top.losses()),
        )

    def _spot(self, place: int) -> str:
        return str(self.scene.board.xy(self.cells[place]))

    def _reading(self, ledgers: Sequence[Ledger], place: int) -> Reading:
        x, y = self.scene.board.xy(self.cells[place])
        return Reading(self.batches[place], 0, ledgers[place].tallies[0], f"{x},{y}", f"From ({x}, {y})")

    def _verdict(self, ledgers: Sequence[Ledger], figures: dict[int, Figure], best: int) -> str:
        if 0 not in figures:
            return WAITING
        name, side = self.scene.entries[self.id].name, self.scene.sides[self.side]
        if best == 0:
            return f"No cell did better than where {name} stands now, from which {side} won {spelled(figures[0])}."
        top, now = ledgers[best].tallies[0], ledgers[0].tallies[0]
        key, z = ("win", self.side), stats.z_for(len(figures) - 1)
        there, here = spelled(figures[best]), stated(figures[0])
        found = f"{side} won {there} with {name} on {self._spot(best)}, against {here} now"
        if stats.unpaired(top[key], top.fights, now[key], now.fights, z)[0] <= 0:
            return f"{found}; as the best of {len(figures):,} cells, that is too close to call."
        return f"{found}."
