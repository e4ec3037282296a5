"""What a scene says, read once: its settings, and its weapons, abilities and sheets."""

from __future__ import annotations

from typing import Any, Final

from simulator.dice import Dice, parse
from simulator.fight.checks import Modifier, Modifiers
from simulator.fight.reach import MISSILE, mode_for
from simulator.rules.d6 import terms
from simulator.rules.d6.checks import ROLLS, SKILL_BONUS, Rolls
from simulator.rules.d6.conditions import DURATIONS
from simulator.rules.d6.terms import NamedEffect, Tactic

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
TRIGGERS: Final = {
    terms.PARRY_WON: "when it wins a parry",
    terms.DEFENSE_HELD: "when its defense score stops an attack",
    terms.DAMAGED: "when a hit damages it",
    terms.ALLY_DAMAGED: "when a hit damages an ally",
    terms.ENEMY_CLOSES: "when an enemy moves into its reach",
    terms.NO_TRIGGER: "never",
}
FREQUENCIES: Final = {
    "always": "every time",
    "turn": "once a turn",
    "round": "once a round",
    "encounter": "once an encounter",
}
ADVANTAGES: Final = {"plain": 0, "advantage": 1, "disadvantage": -1}
"""By an ability's `roll`."""


class Part:
    """A row of the Body Roll Table."""

    def __init__(self, row: int, data: dict[str, Any], effects: dict[str, NamedEffect]) -> None:
        self.row = row
        self.name: str = data["part"]
        self.effects = [effects[name] for name in data["effects"]]
        self.note: str = data["note"]


class Settings:
    """A scene's settings, with the effects that its called shots can have and the tactics of its weapons."""

    def __init__(self, data: dict[str, Any], effects: dict[str, NamedEffect], tactics: list[Tactic]) -> None:
        self.effects = effects
        self.tactics = {tactic.key: tactic for tactic in tactics}
        self.rolls: Rolls = ROLLS[data["exploding"]]
        self.move_m = float(data["move_m"])
        self.attacks: int = data["attacks"]
        self.scores_last_round: bool = data["defense_lasts"] == "round"
        self.parry_costs_action: bool = data["parry_costs_action"]
        self.can_corner: bool = data["cornered"] != "never"
        self.must_box_in: bool = data["cornered"] == "boxed_in"
        self.break_away_target: int = data["break_away_target"]
        self.fatal_peril: str = data["fatal_peril"]
        self.duration = DURATIONS[data["effects_last"]]
        self.parts = [Part(row, each, effects) for row, each in enumerate(data["body_table"])]
        self.body_die = parse(f"1d{len(self.parts)}")


class Weapon:
    """A weapon or shield, or bare hands."""

    def __init__(self, data: dict[str, Any], settings: Settings, is_bare_hands: bool = False) -> None:
        self.is_bare_hands = is_bare_hands
        self.kind: str = data["class"]
        self.name: str = data["name"] or f"{self.kind} weapon"
        self.damage: Dice = parse(str(data["damage"]))
        self.reach = float(data["reach_m"])
        self.mode = MISSILE if self.kind == "missile" else mode_for(self.reach)
        self.tactic: Tactic | None = settings.tactics.get(data["tactic"])
        self.defense: int = data["defense"]


class Ability:
    """Something that grants a reaction, advantage on defense for MP, or both."""

    def __init__(self, place: int, data: dict[str, Any]) -> None:
        self.place = place
        self.name: str = data["name"] or "Ability"
        self.trigger: str = data["trigger"]
        self.frequency: str = data["frequency"]
        self.spends_action: bool = data["spends_action"]
        self.absorbs: int = data["amount"] if data["effect"] == "absorb" else 0
        advantage = ADVANTAGES[data["roll"]]
        self.modifiers: Modifiers = (Modifier(self.name, advantage),) if advantage else ()
        """Those of the attack that it grants."""
        self.mp_cost: int = data["mp_cost"]
        self.mp_needed: int = max(data["mp_needed"], data["mp_cost"])
        self.defense_mp: int = data["defense_mp"]

    def lessen(self, damage: int) -> int:
        """The damage that is left once it has absorbed its share."""
        return max(damage - self.absorbs, 0)


class Sheet:
    """A fighter's sheet, apart from what it carries."""

    def __init__(self, data: dict[str, Any], settings: Settings) -> None:
        self.attributes: dict[str, int] = data["attributes"]
        self.mighty: int = self.attributes["mighty"]
        self.skills: list[str] = data["skills"]
        self.hp: int = self.mighty + 1 if data["hp"] is None else data["hp"]
        self.wound_limit = max(self.mighty, 1)
        self.armor: int = data["armor_points"]
        self.soak: int = data["soak"]
        self.mp: int = data["mp"]
        self.attacks: int = data["attacks"] or settings.attacks
        self.initiative_bonus = SKILL_BONUS if "perception" in self.skills else 0
        self.given_defense: int | None = data["defense"]
        self.abilities = [Ability(place, each) for place, each in enumerate(data["abilities"])]
        self.triggers: set[str] = {each.trigger for each in self.abilities}
        self.defense_mp: int = min([each.defense_mp for each in self.abilities if each.defense_mp], default=0)
        """The MP that buy advantage on a defense score; 0 if nothing does."""

    def modifiers(self, attribute: str, skill: str = "") -> Modifiers:
        """A check adds an attribute, and 2 for a skill that fits."""
        score = Modifier(attribute.title(), bonus=self.attributes[attribute])
        return (score, Modifier(f"{skill.title()} skill", bonus=SKILL_BONUS)) if skill in self.skills else (score,)
