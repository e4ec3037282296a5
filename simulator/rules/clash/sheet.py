"""What a scene's settings and sheets say, in the form that the rules read."""

from __future__ import annotations

from typing import Any, Final

from simulator.dice import Dice, parse
from simulator.fight.conditions import Condition
from simulator.fight.effects import Effects
from simulator.rules.clash.terms import THREATS, Maneuver

PHYSICAL: Final = "physical"
ARM_M: Final = 2.0
"""The reach of bare hands."""
THROWN_M: Final = 10.0
MISSILE_M: Final = 40.0
MOST_GIFTS: Final = 8
_BASE_POOL: Final = 5


class Settings:
    """The scene's `[rules]`."""

    def __init__(self, data: dict[str, Any], maneuvers: list[Maneuver], conditions: dict[str, Condition]) -> None:
        self.degree_step: int = data["degree_step"]
        self.mastery_on_defense: bool = data["mastery_on_defense"]
        self.prowess_adds_damage: bool = data["prowess_adds_damage"]
        self.obstructed_by_reach: bool = data["obstructed_by"] == "reach"
        self.defender_shoots: bool = data["defender_shoots"]
        self.interrupts: bool = data["interrupts"]
        self.conditions = conditions
        self.maneuvers = {maneuver.key: maneuver for maneuver in maneuvers}


class Weapon:
    """Something held in a hand: a weapon, or a shield."""

    def __init__(self, data: dict[str, Any]) -> None:
        traits: list[str] = data["traits"]
        self.name: str = data["name"] or "weapon"
        self.dice: Dice = parse(str(data["damage"]))
        self.damage_type: str = data["damage_type"]
        self.skilled: bool = data["skilled"]
        self.shield: int = data["shield"]
        self.more_targets: int = data.get("more_targets", 0)
        self.area = float(data.get("area_m", 0))
        self.traits = tuple(traits)
        self.missile = "missile" in traits
        self.intimate = "intimate" in traits
        self.two_handed = "two-handed" in traits
        self.natural = "natural" in traits
        self.prowess: str = data["prowess"] or ("awareness" if self.missile or "precise" in traits else "strength")
        self.reach = float(data["reach_m"])
        self.throw = 0.0
        """How far it can be thrown; 0 if it cannot."""
        if self.missile:
            self.reach = float(data["range_m"] or (self.reach if self.reach > ARM_M else MISSILE_M))
        elif "thrown" in traits and not self.natural:
            self.throw = float(data["range_m"] or THROWN_M)


def bare_hands(skilled: bool) -> Weapon:
    """What a fighter strikes with when its hand is empty."""
    data = {"name": "bare hands", "damage": 1, "damage_type": PHYSICAL, "skilled": skilled, "shield": 0}
    return Weapon({**data, "traits": ["intimate", "natural"], "prowess": None, "reach_m": ARM_M, "range_m": None})


class Gift:
    """A Gift, with its Intents gathered."""

    def __init__(self, data: dict[str, Any], settings: Settings) -> None:
        self.name: str = data["name"] or "Gift"
        self.range = float(data["range_m"])
        self.threat = THREATS[data["defense"]]
        self.dice: Dice | None = None
        self.damage_type = PHYSICAL
        self.maneuvers: list[Maneuver] = []
        self.more_targets = 0
        self.area = 0.0
        self.ward = 0
        for intent in data["intents"]:
            if intent["damage"] is not None:
                self.dice = parse(str(intent["damage"]))
                self.damage_type = intent["damage_type"]
            if intent["maneuver"] and settings.maneuvers[intent["maneuver"]] not in self.maneuvers:
                self.maneuvers.append(settings.maneuvers[intent["maneuver"]])
            if intent["condition"]:
                condition = settings.conditions[intent["condition"]]
                self.maneuvers.append(Maneuver("", condition.verb, Effects(condition=condition)))
            self.more_targets += intent["more_targets"] or 0
            self.area = max(self.area, float(intent["area_m"] or 0))
            self.ward += intent["ward"] or 0
        self.hostile = self.dice is not None or bool(self.maneuvers)


class Sheet:
    """The figures on a sheet that are not gear. Fighters with the same sheet share one."""

    def __init__(self, sheet: dict[str, Any], settings: Settings) -> None:
        self.level: int = sheet["level"]
        self.mastery = (self.level + 1) // 2
        self.prowess: dict[str, int] = sheet["prowess"]
        self.defenses: dict[str, int] = sheet["defenses"]
        self.reflex: int = self.defenses["reflex"]
        self.vigor = self.defenses["vigor"]
        self.will = self.defenses["will"]
        self.skills: tuple[str, ...] = tuple(sheet["skills"])
        self.wounds: int = sheet["wounds"]
        self.pool = max(1, _BASE_POOL + self.level + self.vigor)
        self.burden: int = sheet["burden"]
        self.pace = float(sheet["pace_m"])
        self.resistance: dict[str, int] = dict(sheet["resistance"])
        self.resistance[PHYSICAL] = self.resistance.get(PHYSICAL, 0) + sheet["armor"]
        self.vulnerability: dict[str, int] = sheet["vulnerability"]
        self.gifts = [Gift(data, settings) for data in sheet["gifts"]]
        self.hands = bare_hands("unarmed" in self.skills)
