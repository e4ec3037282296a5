"""The seeded digits that dice are read from. They come from a standard hash, so no release of Python changes them."""

from __future__ import annotations

from hashlib import shake_128
from typing import Final

BASE: Final = 240
"""All the usual dice divide it, so each of their faces takes exactly one digit."""
MOST_QUICK: Final = 16
"""The most dice that are read in one go."""
_TOO_HIGH: Final = bytes(range(BASE, 256))


def digits(seed: int, least: int) -> bytes:
    """The start of a seed's endless row of digits from 0 to `BASE` - 1: at least so many."""
    size = 2 * least + 300
    while True:
        found = shake_128(str(seed).encode()).digest(size).translate(None, _TOO_HIGH)
        if len(found) >= least:
            return found
        size *= 2
