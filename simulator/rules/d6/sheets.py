"""What never changes in a fight: settings, weapons, abilities and sheets, with their sums worked out once."""

from __future__ import annotations

from typing import Any, Final

from simulator.dice import Dice, parse
from simulator.fight.reach import MISSILE, mode_for
from simulator.rules.d6 import conditions
from simulator.rules.d6.checks import CHECKS, SKILL_BONUS, Checks

PERSONAL_SPACE_M: Final = 2.0
CLASS_ATTRIBUTES: Final = {
    "blunt": "mighty",
    "edged": "mighty",
    "heavy": "mighty",
    "light": "deft",
    "small": "deft",
    "flexible": "deft",
    "missile": "deft",
    "unarmed": "mighty",
    "shield": "mighty",
}
TACTICS: Final = {
    "none": 0,
    "bleeding": conditions.BLEEDING,
    "disarm": conditions.DISARMED,
    "ensnare": conditions.ENSNARED,
    "knockdown": conditions.PRONE,
    "knockout": conditions.UNCONSCIOUS,
}

PARRY_WON: Final = "parry_won"
DEFENSE_HELD: Final = "defense_held"
DAMAGED: Final = "damaged"
ALLY_DAMAGED: Final = "ally_damaged"
ENEMY_CLOSES: Final = "enemy_closes"
TRIGGERS: Final = {
    PARRY_WON: "when it wins a parry",
    DEFENSE_HELD: "when its defense score stops an attack",
    DAMAGED: "when a hit damages it",
    ALLY_DAMAGED: "when a hit damages an ally",
    ENEMY_CLOSES: "when an enemy moves into its reach",
    "none": "never",
}
FREQUENCIES: Final = {
    "always": "every time",
    "turn": "once a turn",
    "round": "once a round",
    "encounter": "once an encounter",
}
EDGES: Final = {"plain": 0, "advantage": 1, "disadvantage": -1}


class Part:
    """A row of the Body Roll Table."""

    def __init__(self, row: int, data: dict[str, Any]) -> None:
        self.row = row
        self.name: str = data["part"]
        self.effects: list[int] = [conditions.BITS[name] for name in data["effects"]]
        self.note: str = data["note"]

    def words(self) -> str:
        """Its effect: "blinded or deafened"."""
        return " or ".join([conditions.NAMES[effect] for effect in self.effects]) or self.note or "no effect"


class Settings:
    """A scene's settings."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.checks: Checks = CHECKS[data["exploding"]]
        self.move_m = float(data["move_m"])
        self.attacks: int = data["attacks"]
        self.scores_last_round: bool = data["defense_lasts"] == "round"
        self.parry_costs_action: bool = data["parry_costs_action"]
        self.cornered: str = data["cornered"]
        self.break_away_target: int = data["break_away_target"]
        self.fatal_peril: str = data["fatal_peril"]
        self.duration = conditions.DURATIONS.index(data["effects_last"])
        self.parts = [Part(row, each) for row, each in enumerate(data["body_table"])]
        self.body_die = parse(f"1d{len(self.parts)}")
        self.part_for: dict[int, Part] = {effect: part for part in self.parts[::-1] for effect in part.effects}
        """The first part that brings each effect."""
        self.triggers: set[str] = set()
        """Those that some fighter in the scene reacts to."""


class Weapon:
    """A weapon or shield. Bare hands have the `item` -1."""

    def __init__(self, item: int, data: dict[str, Any]) -> None:
        self.item = item
        self.kind: str = data["class"]
        self.name: str = data["name"] or f"{self.kind} weapon"
        self.damage: Dice = parse(str(data["damage"]))
        self.fixed: int = self.damage.low if self.damage.low == self.damage.high else -1
        """Its damage, if that takes no dice; otherwise below 0."""
        self.mean = max(self.damage.mean(), 0.0)
        self.reach = float(data["reach_m"])
        self.mode = MISSILE if self.kind == "missile" else mode_for(self.reach)
        self.guard_reach = min(self.reach, PERSONAL_SPACE_M) if self.mode == MISSILE else self.reach
        """How far off it can corner someone."""
        self.tactic_name: str = data["tactic"]
        self.tactic = TACTICS[self.tactic_name]
        self.defense: int = data["defense"]


class Grip:
    """One weapon in one fighter's hand."""

    def __init__(self, sheet: Sheet, weapon: Weapon) -> None:
        self.weapon = weapon
        self.attribute = CLASS_ATTRIBUTES[weapon.kind]
        self.skilled = weapon.kind in sheet.skills
        self.bonus: int = sheet.attributes[self.attribute] + sheet.skill(weapon.kind)
        self.tactic = weapon.tactic if self.skilled else 0
        self.reach = weapon.reach
        self.mode = weapon.mode
        self.shares: dict[object, float] = {}
        """A cache for `worth.share`, as `menaces` is for `worth.menace`."""
        self.menaces: dict[object, float] = {}


class Ability:
    """Something that grants a reaction, advantage on defense for MP, or both."""

    def __init__(self, place: int, data: dict[str, Any]) -> None:
        self.place = place
        self.name: str = data["name"] or "Ability"
        self.trigger: str = data["trigger"]
        self.frequency: str = data["frequency"]
        self.spends_action: bool = data["spends_action"]
        self.absorbs: int = data["amount"] if data["effect"] == "absorb" else 0
        self.edge = EDGES[data["roll"]]
        self.mp_cost: int = data["mp_cost"]
        self.mp_needed: int = max(data["mp_needed"], data["mp_cost"])
        self.defense_mp: int = data["defense_mp"]


class Sheet:
    """A fighter's sheet. It adds what the fighter carries to `weapons`, the scene's list of items."""

    def __init__(self, data: dict[str, Any], settings: Settings, weapons: list[Weapon], fists: Weapon) -> None:
        self.settings = settings
        self.weapons = weapons
        self.attributes: dict[str, int] = data["attributes"]
        self.mighty: int = self.attributes["mighty"]
        self.deft: int = self.attributes["deft"]
        self.smart: int = self.attributes["smart"]
        self.skills: list[str] = data["skills"]
        self.hp: int = self.mighty + 1 if data["hp"] is None else data["hp"]
        self.wound_limit = max(self.mighty, 1)
        self.armor: int = data["armor_points"]
        self.soak: int = data["soak"]
        self.mp: int = data["mp"]
        self.attacks: int = data["attacks"] or settings.attacks
        self.initiative = self.skill("perception")
        self.given_defense: int = -1 if data["defense"] is None else data["defense"]
        self.main = self._carry(data["main_hand"])
        self.off = self._carry(data["off_hand"])
        self.abilities = [Ability(place, each) for place, each in enumerate(data["abilities"])]
        self.triggers: set[str] = {each.trigger for each in self.abilities}
        self.ripostes = PARRY_WON in self.triggers
        self.unused = tuple([0 for _ in self.abilities])
        self.defense_mp: int = min([each.defense_mp for each in self.abilities if each.defense_mp], default=0)
        """The MP that buy advantage on a defense score; 0 if nothing does."""
        settings.triggers.update(self.triggers)
        self._grips = {-1: Grip(self, fists)}
        self.first_grip = self.grip(self.main)
        self.first_defense = self.defense(self.main, self.off)

    def _carry(self, data: dict[str, Any] | None) -> int:
        if data is None:
            return -1
        self.weapons.append(Weapon(len(self.weapons), data))
        return len(self.weapons) - 1

    def skill(self, name: str) -> int:
        """What a skill adds to a check."""
        return SKILL_BONUS if name in self.skills else 0

    def grip(self, item: int) -> Grip:
        """How it wields an item, or its bare hands."""
        grip = self._grips.get(item)
        if grip is None:
            grip = self._grips[item] = Grip(self, self.weapons[item])
        return grip

    def defense(self, main: int, off: int) -> int:
        """Its defense with these items in hand."""
        if self.given_defense >= 0:
            return self.given_defense
        return self.deft + max(self.grip(main).weapon.defense, self.grip(off).weapon.defense)
