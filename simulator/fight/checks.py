"""A check is a roll with named modifiers. The same object gives the numbers and explains them."""

from __future__ import annotations

from typing import Final

# The kinds of roll that every system has. A system adds its own, such as rolls on one attribute.
ATTACK_ROLL: Final = "attack"
MELEE_ROLL: Final = "melee"
"""The roll of a melee attack, which is an ATTACK_ROLL as well."""
DEFENSE_ROLL: Final = "defense"
"""Whatever the target of an attack rolls against it."""


class Modifier:
    """One thing that changes a roll. `advantage` counts sources of Advantage, or of Disadvantage if negative."""

    def __init__(self, source: str, advantage: int = 0, bonus: int = 0, of_target: bool = False) -> None:
        self.source = source
        self.advantage = advantage
        self.bonus = bonus
        self.of_target = of_target
        """The source is a condition of the one attacked."""


Modifiers = tuple[Modifier, ...]


class Check:
    """The modifiers of one roll, and their sums. Each system says how the sums become dice."""

    def __init__(self, modifiers: Modifiers) -> None:
        self.modifiers = modifiers
        self.bonus = 0
        self.advantages = 0
        self.disadvantages = 0
        for modifier in modifiers:
            self.bonus += modifier.bonus
            self.advantages += max(modifier.advantage, 0)
            self.disadvantages += max(-modifier.advantage, 0)

    def helping(self) -> list[Modifier]:
        """The sources of Advantage."""
        return [modifier for modifier in self.modifiers if modifier.advantage > 0]

    def hindering(self) -> list[Modifier]:
        """The sources of Disadvantage."""
        return [modifier for modifier in self.modifiers if modifier.advantage < 0]

    def bonuses(self) -> list[Modifier]:
        """The modifiers that add to the roll, or take from it."""
        return [modifier for modifier in self.modifiers if modifier.bonus]
