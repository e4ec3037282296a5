"""What changes about a `threshold` fighter."""

from __future__ import annotations

from typing import Any

import attr

from simulator.fight.conditions import NONE
from simulator.fight.fighter import Fighter
from simulator.fight.scene_data import SceneData
from simulator.fight.state import Fight
from simulator.rules.threshold.kits import Armory, Kit
from simulator.rules.threshold.sheet import Settings


class Outfit:
    """What fighter `id` starts with. Making it adds its items to the scene."""

    def __init__(self, scene: SceneData, armory: Armory, id: int, data: dict[str, Any]) -> None:
        def add(weapon: dict[str, Any] | None) -> int:
            if weapon is None:
                return -1
            armory.add(weapon)
            return scene.add_item(weapon["name"], id, weapon["damaged"])

        self.main = add(data["main_hand"])
        self.off = add(data["off_hand"])
        self.ready = tuple([add(weapon) for weapon in data["ready"]])
        self.pack = tuple([add(weapon) for weapon in data["inventory"]])
        self.grip: bool = data["two_handed_grip"] and self.main >= 0
        sheet = armory.sheet(data)
        self.hp: int = data["hp"] or sheet.con
        self.kit = armory.kit(sheet, armory.hands(self.main, self.off, self.grip, scene.damaged_at_start), NONE)


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Combatant(Fighter):  # type: ignore[override]
    """A fighter under `threshold`."""

    settings: Settings
    outfit: Outfit
    kit: Kit
    grip: bool
    """Both hands are on a one-handed weapon."""
    reactions: int
    acted: bool
    """This round's action is spent."""
    drew: bool
    """It has drawn for free this turn, so its action can only be an attack."""
    struck: int
    """Whom it has attacked this turn, or -1."""
    clock: int
    """Its Death Clock."""

    def __init__(self, id: int, scene: SceneData, outfit: Outfit) -> None:
        super().__init__(id, scene, outfit.hp)
        self.main = outfit.main
        self.off = outfit.off
        self.ready = outfit.ready
        self.pack = outfit.pack
        self.reach = outfit.kit.main.reach
        self.mode = outfit.kit.main.mode
        self.settings = outfit.kit.armory.settings
        self.outfit = outfit
        self.kit = outfit.kit
        self.grip = outfit.grip
        self.reactions = self.settings.reactions
        self.acted = False
        self.drew = False
        self.struck = -1
        self.clock = outfit.kit.sheet.con

    def refresh(self, fight: Fight) -> None:
        """Bring its kit up to date with its hands, its items' damage and its conditions."""
        armory = self.kit.armory
        self.grip = self.grip and self.main >= 0
        hands = armory.hands(self.main, self.off, self.grip, fight.damaged)
        self.kit = armory.kit(self.kit.sheet, hands, self.conditions)
        self.reach, self.mode = self.kit.main.reach, self.kit.main.mode

    def can_react(self) -> bool:
        """Whether it has a reaction to spend."""
        return (
            self.reactions > 0 and self.conditions.reacts and not (self.acted and self.settings.reaction_costs_action)
        )


def combatant(fighter: Fighter) -> Combatant:
    """A fighter of this system, as such."""
    assert isinstance(fighter, Combatant)
    return fighter
