"""Shorten labels without making two of them alike."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby

Measure = Callable[[str], float]
"""Gives the width of a text."""


def in_two_lines(labels: Sequence[str], measure: Measure, width: float) -> list[str]:
    """Labels that stand together, each fitted to a width and still unlike the others."""
    return told_apart(labels, lambda label: two_lines(label, measure, width))


def two_lines(text: str, measure: Measure, width: float) -> str:
    """Text broken at a space to fit a width. If two lines do not hold it, they lose their middles."""
    words = text.split()
    count = len(words)
    while count > 1 and measure(" ".join(words[:count])) > width:
        count -= 1
    lines = filter(None, (" ".join(words[:count]), " ".join(words[count:])))
    return "\n".join(_fitted(line, measure, width) for line in lines)


def _fitted(line: str, measure: Measure, width: float) -> str:
    def keeping(letters: int) -> str:
        return f"{line[: (letters + 1) // 2]}…{line[len(line) - letters // 2 :]}"

    if measure(line) <= width:
        return line
    return keeping(bisect_right(range(1, len(line)), width, key=lambda letters: measure(keeping(letters))))


def told_apart(labels: Sequence[str], shorten: Callable[[str], str]) -> list[str]:
    """Each label, shortened. Those that would look alike lose the words that they share, or else gain a number.

    The first word stays, as it may say what a button does.
    """
    short = [shorten(label) for label in labels]
    for places in _alike(labels, short):
        shared = set.intersection(*(set(labels[place].split()) for place in places))
        for place in places:
            words = labels[place].split()
            if not shared.issuperset(words):
                runs = groupby(words[1:], shared.__contains__)
                short[place] = shorten(" ".join([*words[:1], *("…" if same else " ".join(run) for same, run in runs)]))
    for places in _alike(labels, short):
        for place in places:
            short[place] = shorten(f"{place + 1}. {labels[place]}")
    return short


def _alike(labels: Sequence[str], short: Sequence[str]) -> list[list[int]]:
    """The places of different labels with one short form."""
    groups = defaultdict(list)
    for place, text in enumerate(short):
        groups[text].append(place)
    return [places for places in groups.values() if len({labels[place] for place in places}) > 1]
