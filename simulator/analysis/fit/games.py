"""Settling a game in which each side's best plan depends on the other's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

_ROUNDS: Final = 2000
_LEAST_SHARE: Final = 0.05
"""A plan that is played less often than this is no part of the mix."""


def fairest_pair(table: Sequence[Sequence[float]], head_start: float = 0.0) -> tuple[int, int]:
    """The row and column whose result is nearest to that of two sides who mix their plans as well as they can.

    The rows' side wants a high result. Each side's first plan has a `head_start`. The mixes are found by fictitious
    play: each side keeps answering all that the other has played so far.
    """
    rows, columns = range(len(table)), range(len(table[0]))
    tilted = [[table[i][j] + head_start * ((i == 0) - (j == 0)) for j in columns] for i in rows]
    by_row, by_column = [0] * len(rows), [0] * len(columns)
    row = 0
    for _ in range(_ROUNDS):
        by_row[row] += 1
        by_column[min(columns, key=lambda j: sum(by_row[i] * tilted[i][j] for i in rows))] += 1
        row = max(rows, key=lambda i: sum(by_column[j] * tilted[i][j] for j in columns))
    value = sum(by_row[i] * by_column[j] * table[i][j] for i in rows for j in columns) / _ROUNDS**2
    mixed = [(i, j) for i in rows for j in columns if min(by_row[i], by_column[j]) >= _LEAST_SHARE * _ROUNDS]
    return min(mixed, key=lambda pair: abs(table[pair[0]][pair[1]] - value))
