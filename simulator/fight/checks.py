"""A check is a roll with named modifiers. The same object gives the numbers and explains them."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice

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
        self.damage: Dice | None = None
        """What it adds to the damage of the attack."""
        self.rule = -1
        """The place of the house rule that it comes from, if it does."""

    def changes_roll(self) -> bool:
        """Whether it gives Advantage, Disadvantage or a bonus."""
        return self.advantage != 0 or self.bonus != 0


Modifiers = tuple[Modifier, ...]


def summed(one: Dice | None, other: Dice | None) -> Dice | None:
    """Two amounts of damage as one roll, where either may be absent."""
    return one if other is None else other if one is None else one.plus(other)


def with_added(dice: Dice, added: Dice | None) -> Dice:
    """A blow's dice, with any damage that is added to them."""
    return dice if added is None else dice.plus(added)


class Means:
    """What an attack is made with, for the rules that test for it. `traits` are of the weapon of the rule's owner."""

    def __init__(self, reach: float, mode: int, traits: tuple[str, ...] = (), is_stunt: bool = False) -> None:
        self.reach = reach
        self.mode = mode
        self.traits = traits
        self.is_stunt = is_stunt

    def met_with(self, own: Means) -> Means:
        """The same attack for its target, who meets it with a weapon of its `own`."""
        return Means(self.reach, self.mode, own.traits, self.is_stunt)


class Check:
    """The modifiers of one roll, and their sums. Each system says how the sums become dice."""

    def __init__(self, modifiers: Modifiers) -> None:
        self.modifiers = modifiers
        self.bonus = 0
        self.advantages = 0
        self.disadvantages = 0
        self.damage: Dice | None = None
        """What they add to the damage of an attack."""
        for modifier in modifiers:
            if modifier.damage is not None:
                self.damage = summed(self.damage, modifier.damage)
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

    def of_roll(self) -> list[Modifier]:
        """The modifiers to list for the roll: all but those that only add damage."""
        return [modifier for modifier in self.modifiers if modifier.damage is None or modifier.changes_roll()]

    def damage_lines(self) -> list[str]:
        """What is added to the damage, by source: "+d4 damage: Sneak attack"."""
        added = [(each.damage.text, each.source) for each in self.modifiers if each.damage is not None]
        return [f"{'' if text.startswith('-') else '+'}{text} damage: {source}" for text, source in added]
