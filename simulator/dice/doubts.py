# not compiled
"""What stat blocks write that is also arithmetic: each function gives the question to ask, or an empty string."""

from __future__ import annotations

from typing import Final

from simulator.dice.pool import Pool
from simulator.dice.terms import Term

_USUAL_SIDES: Final = (6, 4, 8, 10, 12, 20, 100, 3, 2)
_WHICH: Final = "which dice are meant?"


def about_range(low: int, high: int) -> str:
    """Two numbers with a dash between them, as in 2-12."""
    if low > high:
        return ""
    doubt = f"looks like a range, but would be read as {low} minus {high}; {_WHICH}"
    spanning = _spanning(low, high)
    return f"{doubt} {spanning} gives {low} to {high}" if spanning else doubt


def _spanning(low: int, high: int) -> str:
    """The usual dice that run from `low` to `high` with the smallest bonus."""
    best, least = "", high + 1
    for sides in _USUAL_SIDES:
        count, left = divmod(high - low, sides - 1)
        bonus = low - count
        if 0 < count <= 20 and not left and abs(bonus) < least:
            best, least = f"{count}d{sides}" + (f"{bonus:+}" if bonus else ""), abs(bonus)
    return best


def about_difference(left: Term, right: Term) -> str:
    """Dice and larger dice with a dash between them, as in 1d8-1d10."""
    if isinstance(left, Pool) and isinstance(right, Pool) and left.high < right.high:
        return f"looks like a choice of dice, but would be read as {left.text} minus {right.text}; {_WHICH}"
    return ""


def about_quotient(left: Term, right: Term) -> str:
    """A slash that does not share out a roll: 1d8/1d10, 1d8+2/1d10+2, d8/10, 4/5 or 1d8/19-20."""
    if left.first_sides and not right.first_sides and 1 < right.high <= max(left.high, -left.low):
        return ""
    return f"looks like a choice of values, but would divide {left.text[:20]} by {right.text[:20]}; {_WHICH}"


def about_whole(term: Term) -> str:
    """A negative number, which is what is left of a range that was once stored as a subtraction."""
    if term.first_sides or term.high >= 0:
        return ""
    return f"is always below zero, as if a range had been read as a subtraction; {_WHICH}"
