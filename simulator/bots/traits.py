"""What can be said for and against standing on a cell, and how much each of those things counts."""

from __future__ import annotations

from typing import Final


class Traits:
    """Those of one cell, or the weights that they are given. Enemies count by their blows, and distances in metres."""

    sole_target: float = 0.0
    """The enemies who could walk up and strike it there, and could strike nobody else."""
    one_target: float = 0.0
    """Its part of those who could strike its allies too."""
    unguarded: float = 0.0
    """Its part of those who could still attack it in this round, if it has no action left to parry with."""
    in_reach: float = 0.0
    """Those who could strike it without a step."""
    shot_at: float = 0.0
    """Those who could still shoot it in this round."""
    reaches: float = 0.0
    """Its best blow on an enemy in its reach."""
    threatens: float = 0.0
    """Its best blow on an enemy whom it could strike in its next turn."""
    strikes: float = 0.0
    """1 if it can strike its target from there now."""
    short: float = 0.0
    """How far it would fall short of a blow in its next turn or, with a missile, how far off the enemy is."""
    room: float = 0.0
    """How far it is outside every enemy's next blow."""
    apart: float = 0.0
    """From its nearest ally."""
    inward: float = 0.0
    """From the edge of the map."""
    metres: float = 0.0
    """Of the way there."""
    runs: float = 0.0
    """1 if getting there takes its action."""
    is_usual: float = 0.0
    """As a weight only: the head start of the cell that its habits choose."""

    def worth(self, weights: Traits) -> float:
        """The weighted sum."""
        return (
            self.sole_target * weights.sole_target
            + self.one_target * weights.one_target
            + self.unguarded * weights.unguarded
            + self.in_reach * weights.in_reach
            + self.shot_at * weights.shot_at
            + self.reaches * weights.reaches
            + self.threatens * weights.threatens
            + self.strikes * weights.strikes
            + self.short * weights.short
            + self.room * weights.room
            + self.apart * weights.apart
            + self.inward * weights.inward
            + self.metres * weights.metres
            + self.runs * weights.runs
        )


_WEIGHTS: Final = {
    "sole_target": (-6.9, -3.6, -3.1),
    "one_target": (-2.9, -2.2, -2.6),
    "unguarded": (-7.4, -2.0, -4.9),
    "in_reach": (-1.4, 0.0, -2.6),
    "shot_at": (-0.4, 0.0, -3.5),
    "reaches": (1.7, 4.8, 3.3),
    "threatens": (3.6, 1.4, 3.3),
    "strikes": (0.0, 7.3, 0.0),
    "short": (-0.17, 0.32, 0.52),
    "room": (-0.11, 1.42, 0.49),
    "apart": (-0.71, -0.83, -0.58),
    "inward": (0.27, 0.18, 0.17),
    "metres": (-0.1, -0.95, 0.81),
    "runs": (-0.7, 0.0, -4.9),
    "is_usual": (2.4, 1.8, 1.5),
}
"""Between blows, on the way to one, and with a missile. docs/bots.md says how they were found."""


def _weights(column: int) -> Traits:
    weights = Traits()
    for name, row in _WEIGHTS.items():
        setattr(weights, name, row[column])
    return weights


BETWEEN_BLOWS: Final = _weights(0)
TO_STRIKE: Final = _weights(1)
WITH_A_MISSILE: Final = _weights(2)
