"""What a scene's settings and sheets say, in the form that the rules read."""

from __future__ import annotations

from typing import Any, Final

from simulator.dice import Dice, parse
from simulator.rules.threshold.terms import Stunt

READY_ITEMS: Final = 3
UNLISTED_SKILL: Final = 5
UNBREAKABLE: Final = 1 << 30


class Settings:
    """The scene's `[rules]`."""

    def __init__(self, data: dict[str, Any], stunts: list[Stunt], aces: list[Any], bullseyes: list[Any]) -> None:
        self.higher_wins: bool = data["contest"] == "higher"
        self.armor_reduces: bool = data["armor"] == "reduction"
        self.redraws_order: bool = data["initiative"] == "each_round"
        self.move_m: float = data["move_m"]
        self.reactions: int = data["reactions_per_round"]
        self.reaction_costs_action: bool = data["reaction_costs_action"]
        self.reach_past: bool = data["reach_past"]
        self.evade_m: float = data["evade_m"]
        self.scatter = parse(str(data["scatter"]))
        self.stunts = {stunt.key: stunt for stunt in stunts}
        self.aces = aces
        """With `bullseyes`: the scene's own effects of that roll, each a `criticals.Critical`."""
        self.bullseyes = bullseyes
        self.worse_hand_counts: bool = data["both_hands"] == "worse_hand"
        self._tiers: list[int] = data["stunt_tiers"]

    def threshold(self, stunt: Stunt) -> int:
        """A stunt's Threshold, before any HP are spent."""
        return stunt.threshold if stunt.threshold >= 0 else self._tiers[stunt.tier]


class Weapon:
    """A weapon or shield."""

    def __init__(self, data: dict[str, Any]) -> None:
        traits = data["traits"]
        self.name: str = data["name"]
        self.skill: str = data["skill"]
        self.dice = parse(str(data["damage"]))
        self.attribute: str = data["attribute"]
        self.reach: float = data["reach_m"]
        self.range: float = data["range_m"]
        self.hands: int = data["hands"]
        self.str_required: int = data["str_required"]
        self.durability: int = UNBREAKABLE if data["durability"] is None else data["durability"]
        self.traits: tuple[str, ...] = tuple(traits)
        self.piercing = "piercing" in traits
        self.shield = "shield" in traits
        self.natural = "natural" in traits
        self.thrown = "thrown" in traits and self.range > 0
        self.bow = self.range > 0 and not self.thrown
        self.close = self.skill == "brawling" or "subtle" in traits or "special" in traits
        """A grappler may attack with it."""

    def needs(self, both_hands: bool, off_hand: bool) -> int:
        """The STR that it needs: 3 less in both hands if one would do, and 3 more in the off hand but for a shield."""
        if off_hand:
            return self.str_required + (0 if self.shield else 3)
        return self.str_required - (3 if both_hands and self.hands == 1 else 0)

    def is_unusable(self, strength: int, both_hands: bool, off_hand: bool) -> bool:
        """Whether this STR is under half of what it needs."""
        return 2 * strength < self.needs(both_hands, off_hand)


BARE_HANDS: Final = Weapon(
    {"name": "bare hands", "skill": "brawling", "damage": "d6", "attribute": "str", "traits": ["natural"]}
    | {"reach_m": 2.0, "range_m": 0.0, "hands": 1, "str_required": 0, "durability": None}
)


class Sheet:
    """The figures on a sheet that are not gear."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.attributes: dict[str, int] = data["attributes"]
        self.skills: dict[str, int] = data["skills"]
        self.strength = self.attributes["str"]
        self.con = self.attributes["con"]
        self.armor: int = data["armor"]

    def skill(self, name: str) -> int:
        """A skill's value."""
        return self.skills.get(name, UNLISTED_SKILL)

    def with_talent(self, dice: Dice, attribute: str) -> Dice:
        """Damage dice with the attribute's Talent Die: a d4 from 13, and a d6 from 17."""
        score = self.attributes[attribute]
        return dice if score <= 12 else dice.plus(parse("d4" if score <= 16 else "d6"))
