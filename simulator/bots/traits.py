"""What can be said for and against standing on a cell, and how much each of those things counts."""

from __future__ import annotations

from typing import Final


class Traits:
    """Those of one cell, or the weights that they are given. Enemies count by their blows, and distances in metres."""

    sole_target: float = 0.0
    """The enemies who could walk up and strike it there, and could strike nobody else."""
    one_target: float = 0.0
    """Its part of those who could strike its allies too."""
    outnumbered: float = 0.0
    """Its part of all of those, times the enemy's lead in numbers. It is below 0 on the larger side."""
    struck_first: float = 0.0
    """Its part of those who could still do so in this round."""
    unguarded: float = 0.0
    """Its part of those who could still strike or shoot it in this round, if it has no action left to parry with."""
    in_reach: float = 0.0
    """Those who could strike it without a step."""
    shot_at: float = 0.0
    """Those who could still shoot it in this round."""
    reaches: float = 0.0
    """Its best blow on an enemy in its reach."""
    threatens: float = 0.0
    """1 if it could attack an enemy in its next turn."""
    targets: float = 0.0
    """Its blows on all such enemies."""
    focus: float = 0.0
    """Its best blow on one of them, times the allies who could strike that one too, up to two."""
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
            + self.outnumbered * weights.outnumbered
            + self.struck_first * weights.struck_first
            + self.unguarded * weights.unguarded
            + self.in_reach * weights.in_reach
            + self.shot_at * weights.shot_at
            + self.reaches * weights.reaches
            + self.threatens * weights.threatens
            + self.targets * weights.targets
            + self.focus * weights.focus
            + self.strikes * weights.strikes
            + self.short * weights.short
            + self.room * weights.room
            + self.apart * weights.apart
            + self.inward * weights.inward
            + self.metres * weights.metres
            + self.runs * weights.runs
        )


_WEIGHTS: Final = {
    "sole_target": (-9.5, -3.5, -3.2),
    "one_target": (-2.7, -0.6, -3.0),
    "outnumbered": (-21.0, -7.5, -2.8),
    "struck_first": (-2.9, -4.4, -0.4),
    "unguarded": (-13.0, -1.1, -4.4),
    "in_reach": (-3.0, -0.5, -3.3),
    "shot_at": (0.0, -0.4, -2.4),
    "reaches": (3.2, 6.5, 1.3),
    "threatens": (0.5, 1.0, 3.8),
    "targets": (1.6, -0.4, -0.8),
    "focus": (3.6, 1.5, 0.2),
    "strikes": (0.0, 8.0, 0.0),
    "short": (-0.15, -0.34, 0.59),
    "room": (-0.1, 1.24, 0.57),
    "apart": (-1.0, -0.73, -0.54),
    "inward": (0.21, -0.35, 0.58),
    "metres": (0.2, -1.2, 0.75),
    "runs": (-1.2, 0.0, -6.3),
    "is_usual": (1.9, 1.2, 1.5),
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
