"""Closed forms for sums of dice. A distribution is a dict from value to integer weight."""

from __future__ import annotations

import math
from fractions import Fraction


def added(left: dict[int, int], right: dict[int, int]) -> dict[int, int]:
    """The distribution of the sum of two independent values."""
    counts: dict[int, int] = {}
    for a, weight_a in left.items():
        for b, weight_b in right.items():
            counts[a + b] = counts.get(a + b, 0) + weight_a * weight_b
    return counts


def plain_sum(count: int, sides: int) -> dict[int, int]:
    """`count` fair dice: the coefficients of ((1 - x^s) / (1 - x))^n, by the recurrence its derivative gives."""
    ways = [1]
    for k in range(1, count * (sides - 1) + 1):
        total = (count + k - 1) * ways[k - 1]
        if k >= sides:
            total += (k - sides - count * sides) * ways[k - sides]
        if k > sides:
            total += (count * sides - count - k + sides + 1) * ways[k - sides - 1]
        ways.append(total // k)
    return {count + k: weight for k, weight in enumerate(ways)}


def repeated_sum(die: dict[int, int], count: int) -> dict[int, int]:
    """`count` copies of any die, by J. C. P. Miller's recurrence for the power of a polynomial."""
    if count == 1:
        return die
    low = min(die)
    steps = [(face - low, die[face]) for face in sorted(die) if face != low]
    ways: list[int] = [die[low] ** count]
    for k in range(1, count * (max(die) - low) + 1):
        total = 0
        for step, weight in steps:
            if step > k:
                break
            total += ((count + 1) * step - k) * weight * ways[k - step]
        ways.append(total // (k * die[low]))
    return {count * low + k: weight for k, weight in enumerate(ways) if weight}


def kept_sum(die: dict[int, int], count: int, keep: int, highest: bool) -> dict[int, int]:
    """The best `keep` of `count` dice, found by deciding how many dice show each face, best face first."""
    counts: dict[int, int] = {}
    partial: list[dict[int, int]] = [{} for _ in range(keep)]  # by dice placed so far: their sum -> weight
    partial[0][0] = 1
    worse = sum(die.values())
    for face in sorted(die, reverse=highest):
        weight = die[face]
        worse -= weight
        for placed in range(keep - 1, -1, -1):
            sums = partial[placed]
            left = count - placed
            filling: int = (weight + worse) ** left - worse**left
            for shown in range(1, keep - placed):
                ways: int = math.comb(left, shown) * weight**shown
                filling -= ways * worse ** (left - shown)
                _pour(sums, partial[placed + shown], shown * face, ways)
            _pour(sums, counts, (keep - placed) * face, filling)
    return counts


def _pour(source: dict[int, int], target: dict[int, int], shift: int, factor: int) -> None:
    for value, weight in source.items():
        target[value + shift] = target.get(value + shift, 0) + weight * factor


def kept_mean(die: dict[int, int], count: int, keep: int, highest: bool) -> float:
    """The mean of `kept_sum` without its distribution: each step between faces counts once per kept die past it."""
    faces = sorted(die, reverse=not highest)
    total = sum(die.values())
    log_ways = [math.lgamma(count + 1) - math.lgamma(n + 1) - math.lgamma(count - n + 1) for n in range(keep)]
    mean = float(keep * faces[0])
    behind = 0
    for index in range(1, len(faces)):
        behind += die[faces[index - 1]]
        log_past = math.log(float(Fraction(total - behind, total)))
        log_behind = math.log(float(Fraction(behind, total)))
        past = float(keep)
        for n in range(keep):
            past -= (keep - n) * math.exp(log_ways[n] + n * log_past + (count - n) * log_behind)
        mean += (faces[index] - faces[index - 1]) * past
    return mean
