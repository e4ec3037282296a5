"""Shorten labels without making two of them alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby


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
