"""Confidence intervals that hold near 0 and 1, where the usual "plus or minus two standard errors" does not."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Final

Z95: Final = 1.959963984540054


def z_for(tries: float) -> float:
    """The width, in standard errors, at which `tries` intervals all hold together 95% of the time (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tries))


def wilson(hits: int, count: int, z: float = Z95) -> tuple[float, float]:
    """Wilson's score interval for a rate."""
    if not count:
        return 0.0, 1.0
    centre = (hits + z * z / 2) / (count + z * z)
    half = z * math.sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    return (centre - half if hits else 0.0), (centre + half if hits < count else 1.0)


def paired(gained: int, lost: int, count: int, z: float = Z95) -> tuple[float, float]:
    """Tango's score interval for the difference of two rates, from the pairs that only the one or the other won."""
    if not count:
        return -1.0, 1.0
    return -_paired_high(lost, gained, count, z), _paired_high(gained, lost, count, z)


def _paired_high(gained: int, lost: int, count: int, z: float) -> float:
    low, high = (gained - lost) / count, 1.0
    for _ in range(44):
        guess = (low + high) / 2
        linear = (2 * count - gained + lost) * guess - gained - lost
        # The likeliest chance of a lost pair, if the true difference were `guess`.
        loss = (math.sqrt(max(0.0, linear * linear + 8 * count * lost * guess * (1 - guess))) - linear) / (4 * count)
        if count * guess - gained + lost > z * math.sqrt(max(0.0, count * (2 * loss + guess * (1 - guess)))):
            high = guess
        else:
            low = guess
    return high


def unpaired(hits: int, count: int, other_hits: int, other_count: int, z: float = Z95) -> tuple[float, float]:
    """Newcombe's interval for one rate less another, where the fights were not paired."""
    first, second = hits / count, other_hits / other_count
    (low, high), (other_low, other_high) = wilson(hits, count, z), wilson(other_hits, other_count, z)
    return (
        first - second - math.hypot(first - low, other_high - second),
        first - second + math.hypot(high - first, second - other_low),
    )
