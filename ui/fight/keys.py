"""Which number key chooses which card."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

KEYS = 9
"""How many cards get a number key."""


class Keys:
    """The keys of one menu. An action keeps its key, and nothing else takes it, while the action cannot be done."""

    def __init__(self) -> None:
        self._held: dict[Hashable, int] = {}

    def give(self, names: Sequence[Hashable]) -> dict[Hashable, int]:
        """The keys of the actions on show. Only when all are taken does a new action get that of one not on show."""
        for name in names:
            if name not in self._held:
                if len(self._held) < KEYS:
                    self._held[name] = len(self._held) + 1
                elif absent := [each for each in self._held if each not in names]:
                    self._held[name] = self._held.pop(absent[-1])
        return self._held
