"""When a comparison may stop. It is looked at a few times, and each look gets an equal share of the 5% error."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

import attrs

from simulator.analysis import stats

MOST_FIGHTS: Final = 6400
"""The usual limit for each variant in each matchup."""
FIRST_LOOK: Final = 200
MARGIN: Final = 0.02
"""Leaders whose win rates are known to be this close are not told apart."""
Split = tuple[int, int]
"""The fights that only the leader won, and those that only one rival won."""


@attrs.frozen
class StoppingRule:
    """For so many different `variants`, each played at most `most` times in each of the `parts` of a matchup."""

    variants: int
    most: int
    parts: int = 1

    @property
    def looks(self) -> list[int]:
        """The counts at which to look. Each is twice the one before."""
        looks = [self.most]
        while looks[0] // 2 * self.parts >= FIRST_LOOK and looks[0] > 1:
            looks.insert(0, looks[0] // 2)
        return looks

    @property
    def z(self) -> float:
        """The width of intervals, in standard errors. Any variant could be wrongly called best, at any look."""
        return stats.z_for(len(self.looks) * max(2, self.variants) / 2)

    def is_ahead(self, splits: Sequence[Split], fights: int) -> bool:
        """Whether the leader clearly beats every rival."""
        return all(stats.paired(*split, fights, self.z)[0] > 0 for split in splits)

    def is_level(self, splits: Sequence[Split], fights: int) -> bool:
        """Whether every rival that the leader does not clearly beat is within `MARGIN` of it."""
        intervals = [stats.paired(*split, fights, self.z) for split in splits]
        return all(low > 0 or max(-low, high) <= MARGIN for low, high in intervals)
