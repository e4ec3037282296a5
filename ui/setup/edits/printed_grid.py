"""Finding the grid that is printed on a battle map."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from statistics import linear_regression, median
from typing import NamedTuple

from PIL import Image, ImageChops

_SMALLEST_CELL = 12
_LINE = 3
"""A printed line differs from what lies this many pixels to both sides of it."""
_SLACK = 1.6
"""How many pixels a line may be from where the others put it."""
_LEAST_LINES, _LEAST_SHARE = 4, 0.7
_MOST_LINES, _MOST_GAPS = 300, 12


class Grid(NamedTuple):
    """In pixels: the side of a cell, and where the first whole one begins."""

    cell: float
    left: float
    top: float


class _Fit(NamedTuple):
    score: float
    gap: float
    lines: list[tuple[int, float]]
    """Each line's number and place."""


def find_grid(picture: Image.Image) -> Grid | None:
    """The square grid whose lines cross most of the picture, if there is one."""
    grey = picture.convert("L")
    axes = [(_lines(each), each.width) for each in (grey, grey.transpose(Image.Transpose.TRANSPOSE))]
    gaps = Counter(round(b - a) for lines, _ in axes for n, a in enumerate(lines) for b in lines[n + 1 : n + 6])
    found = []
    for gap in [gap for gap, _ in gaps.most_common() if gap >= _SMALLEST_CELL][:_MOST_GAPS]:
        across, down = (_best_fit(lines, size, gap) for lines, size in axes)
        if across and down and abs(across.gap - down.gap) < 0.01 * gap:
            found.append((across, down))
    if not found:
        return None
    fits = max(found, key=lambda pair: pair[0].score + pair[1].score)
    cell = max(fits, key=lambda fit: len(fit.lines)).gap
    if abs(cell - round(cell)) * max(grey.size) / cell <= _SLACK:
        cell = round(cell)
    starts = [median(at - number * cell for number, at in fit.lines) % cell for fit in fits]
    return Grid(cell, *(0.0 if min(start, cell - start) <= _SLACK else start for start in starts))


def _lines(grey: Image.Image) -> list[float]:
    """The middles of the thin upright lines, dark or light, from left to right."""
    left, right = ImageChops.offset(grey, _LINE, 0), ImageChops.offset(grey, -_LINE, 0)
    dark = ImageChops.subtract(ImageChops.darker(left, right), grey)
    light = ImageChops.subtract(grey, ImageChops.lighter(left, right))
    # Capped, so that a faint line across the whole map counts for more than a short bold one.
    both = ImageChops.lighter(dark, light).point([min(value, 16) * 15 for value in range(256)])
    strengths = both.resize((grey.width, 1), Image.Resampling.BOX).tobytes()
    usual = median(strengths)
    least = usual + max(12, (max(strengths) - usual) * 0.3)
    lines, run = [], []
    for x, strength in enumerate(strengths + b"\0"):
        if strength > least:
            run.append((x + 0.5, strength))
        elif run:
            weight = sum(each for _, each in run)
            lines.append((weight, sum(at * each for at, each in run) / weight))
            run = []
    return sorted(at for _, at in sorted(lines, reverse=True)[:_MOST_LINES])


def _best_fit(lines: list[float], size: int, gap: int) -> _Fit | None:
    """Evenly spaced lines about `gap` apart, if there are more of them than chance would give."""
    fits = []
    for start in (at for at in lines if at < lines[0] + 3 * gap):
        chain = _chain(lines, size, start, gap)
        if len(chain) >= _LEAST_LINES:
            slope = linear_regression([number for number, _ in chain], [at for _, at in chain]).slope
            places = size / slope - 1
            by_chance = places * min(1.0, len(lines) * 2 * _SLACK / size)
            if len(chain) - by_chance >= _LEAST_SHARE * (places - by_chance):
                fits.append(_Fit(2 * len(chain) - places - by_chance, slope, chain))
    return max(fits, default=None)


def _chain(lines: list[float], size: int, start: float, gap: float) -> list[tuple[int, float]]:
    """Walk from one line, correcting the gap at each line that is met."""
    chain = [(0, start)]
    for number in range(1, int((size - start) / gap) + 2):
        expected = start + number * gap
        index = bisect_left(lines, expected)
        nearest = min(lines[max(0, index - 1) : index + 1], key=lambda at: abs(at - expected))
        if abs(nearest - expected) <= _SLACK:
            chain.append((number, nearest))
            gap = (nearest - start) / number
    return chain
