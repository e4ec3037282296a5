"""The one shape in which every study reports. All text is plain text, and may hold users' own words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import attrs

from simulator.analysis.batch import Batch, replay
from simulator.errors import InputError, suggestion
from simulator.fight.session import Session
from simulator.schema import Data
from simulator.validation import fold, shown

RATE: Final = "rate"
"""A share of fights, from 0 to 1."""
CHANGE: Final = "change"
"""A difference of two rates, from -1 to 1, shown in percentage points."""
NUMBER: Final = "number"
RUNNING: Final = "running"
DONE: Final = "done"
CANCELLED: Final = "cancelled"


@attrs.frozen
class Sample:
    """One of the fights behind a number."""

    key: str
    label: str
    index: int
    """Its number in the batch, from 0."""
    batch: Batch = attrs.field(repr=False, eq=False)
    arm: int = 0

    def session(self, played: bool = False) -> Session:
        """The fight at its start; bots that step it replay it as it was counted. If `played`, all of it is recorded."""
        session = replay(self.batch, self.arm, self.index)
        if played:
            session.play_on()
            session.seek(0)
        return session


@attrs.frozen
class Figure:
    """A number ready to show, or with no `value`, only text."""

    text: str
    value: float | None = None
    unit: str = NUMBER
    low: float | None = None
    high: float | None = None
    """The 95% interval, if it has one."""
    interval: str = ""
    """That interval as text."""
    sample: Sample | None = None
    """The fight to open when the number is clicked."""
    look: int = -1
    """The colour and shape of the side that the text names, from `side_styles`."""


@attrs.frozen
class Headline:
    """One of the few numbers to show large."""

    label: str
    figure: Figure


@attrs.frozen
class Table:
    """Rows of figures. The first column names the row."""

    key: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Figure, ...], ...]
    note: str = ""
    shaded: bool = False
    """It is a heat map: each rate is tinted by how far it lies from a half, and its interval is only a tip."""
    tinted: tuple[int, ...] = ()
    """In any other table, the columns that the window tints in that way."""
    detail: bool = False
    """It is for the CSV and the report alone."""


@attrs.frozen
class Point:
    """A bar or a point of a line. Its figure always has a value."""

    label: str
    x: float
    figure: Figure


@attrs.frozen
class Series:
    """Points that belong together. In "bars" and "columns", all series of a chart have the same labels."""

    name: str
    points: tuple[Point, ...]
    look: int = -1


@attrs.frozen
class Chart:
    """`kind` is "bars" (across, a row per label), "columns" (upright, along x) or "line" (along x, with a band)."""

    key: str
    title: str
    kind: str
    unit: str
    series: tuple[Series, ...]
    x_label: str = ""
    ticks: tuple[tuple[float, str], ...] = ()
    """Where to label the x axis of a line; if empty, at its points."""


@attrs.frozen
class HeatCell:
    """One shaded cell of the map."""

    cell: int
    x: int
    y: int
    figure: Figure
    rough: bool = False
    """It has not been played yet, and borrows the figure of a cell nearby."""


@attrs.frozen
class Heat:
    """Shading for the map of `document`. The scale runs from `low` to `high`."""

    key: str
    title: str
    unit: str
    cells: tuple[HeatCell, ...]
    low: float
    high: float
    document: Data = attrs.field(repr=False)
    good: bool = False
    """High values are welcome."""
    best: int = -1
    """A cell to point out."""


@attrs.frozen
class Play:
    """How one fighter played."""

    case: str
    """The variant, value or stage, if the study has several."""
    fighter: Data = attrs.field(repr=False)
    """As the scene has it."""
    words: str
    fitted: tuple[Data, ...]
    """The lines that the fit added to its plan, as a scene file writes them."""
    weapons: dict[str, float]
    """The share of its attacks that each weapon made; "" stands for none."""
    reactions: dict[str, float]

    @property
    def name(self) -> str:
        """The fighter's name."""
        return str(self.fighter["name"])


@attrs.frozen
class Result:
    """What a study has found so far. It is never changed: each update is a new one."""

    kind: str
    """Such as run, compare or next-point: for most, the name of the command."""
    title: str
    verdict: str
    data: Data = attrs.field(repr=False)
    """What `--json` prints. Treat it as read-only."""
    warnings: tuple[str, ...] = ()
    headlines: tuple[Headline, ...] = ()
    tables: tuple[Table, ...] = attrs.field(default=(), repr=False)
    charts: tuple[Chart, ...] = attrs.field(default=(), repr=False)
    heats: tuple[Heat, ...] = attrs.field(default=(), repr=False)
    samples: tuple[Sample, ...] = attrs.field(default=(), repr=False)
    """The few fights worth a button of their own. Figures hold more."""
    documents: tuple[Data, ...] = attrs.field(default=(), repr=False)
    """The scenes that the study was given."""
    seed: int = 0
    fights: int = 0
    """Fights counted so far, over all variants, cells or stages."""
    status: str = RUNNING
    progress: float = 0.0
    seconds: float = attrs.field(default=0.0, eq=False)
    seconds_left: float | None = attrs.field(default=None, eq=False)
    """None until there is enough to go by."""
    plays: tuple[Play, ...] = attrs.field(default=(), repr=False)
    fitting: bool = False
    """The bots are being fitted, and `progress` is that of the fit."""
    fit_fights: int = attrs.field(default=0, eq=False)
    """The fights that the fit has played, which are none if it was cached."""
    reason: str = ""
    """A sentence on why the verdict is what it is."""

    @property
    def document(self) -> Data:
        """The first scene. A result is stale once the open scene's document differs from it."""
        return self.documents[0]

    @property
    def options(self) -> list[Data]:
        """What a search offers, best first, each with a `label` and its `changes` by path."""
        return [each for key in ("builds", "options") for each in self.data.get(key, ()) if "changes" in each]

    def figures(self) -> Iterator[Figure]:
        """Every figure, wherever it is shown."""
        yield from (headline.figure for headline in self.headlines)
        yield from (figure for table in self.tables for row in table.rows for figure in row)
        yield from (point.figure for chart in self.charts for series in chart.series for point in series.points)
        yield from (cell.figure for heat in self.heats for cell in heat.cells)

    def every_sample(self) -> dict[str, Sample]:
        """All sample fights, by key."""
        found = (*self.samples, *(figure.sample for figure in self.figures() if figure.sample))
        return {sample.key: sample for sample in found}

    def sample(self, key: str) -> Sample:
        """The sample fight with this key, in any letter case."""
        samples = self.every_sample()
        found = samples.get(key) or next((each for name, each in samples.items() if fold(name) == fold(key)), None)
        if found is None:
            offered = suggestion(key, [sample.key for sample in self.samples]) or suggestion(key, samples)
            raise InputError(f"there was no {shown(key)} among these fights{offered}", "sample")
        return found
