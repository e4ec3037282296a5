"""A result as CSV: a few lines about the study, then each table, with an empty row between them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from simulator.analysis.figures import BLANK
from simulator.analysis.fit.words import play_tables
from simulator.analysis.results import Figure, Result
from simulator.files.writing import csv_text

_Row = list[object]


def csv_of(result: Result) -> str:
    """Rates and differences are fractions, each followed by the two ends of its 95% interval."""
    rows: list[_Row] = [["Study", result.title], ["Verdict", result.verdict], ["Seed", result.seed]]
    rows += [["Reason", result.reason]] * bool(result.reason)
    rows += [["Fights", result.fights]]
    rows += [["Warning", warning] for warning in result.warnings]
    for table in (*result.tables, *play_tables(result.plays)):
        rows += _block(table.title, table.columns, table.rows)
    for chart in result.charts:
        if chart.kind == "columns":  # The other kinds repeat a table.
            points = zip(*(series.points for series in chart.series), strict=True)
            figures = [(Figure(same[0].label, same[0].x), *(point.figure for point in same)) for same in points]
            rows += _block(chart.title, (chart.x_label, *(series.name for series in chart.series)), figures)
    for heat in result.heats:
        cells = [(Figure("", cell.x), Figure("", cell.y), cell.figure) for cell in heat.cells if not cell.rough]
        rows += _block(heat.title, ("x", "y", "Value"), cells)
    return csv_text(rows)


def _block(title: str, columns: Sequence[str], rows: Sequence[Sequence[Figure]]) -> list[_Row]:
    ranged = [any(row[place].low is not None for row in rows) for place in range(len(columns))]

    def cells(row: Sequence[Figure]) -> Iterator[object]:
        for figure, wide in zip(row, ranged, strict=True):
            yield figure.value if figure.value is not None or figure == BLANK else figure.text
            yield from (figure.low, figure.high) if wide else ()

    ends = [("", " low", " high") if wide else ("",) for wide in ranged]
    head: _Row = [column + end for column, tails in zip(columns, ends, strict=True) for end in tails]
    return [[], [title], head, *(list(cells(row)) for row in rows)]
