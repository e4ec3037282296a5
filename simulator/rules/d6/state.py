"""What changes about a `d6` fighter."""

from __future__ import annotations

from typing import Any, Final

import attr

from simulator.fight.conditions import NONE
from simulator.fight.fighter import Fighter
from simulator.fight.scene_data import SceneData
from simulator.rules.d6.kits import Armory, Kit, Wield
from simulator.rules.d6.sheet import Settings, Sheet, Weapon

NO_SPAN: Final = -1
"""In place of a `defense.span`: no score stands."""


class Outfit:
    """What fighter `id` starts with. Making it adds its items to the scene."""

    def __init__(self, scene: SceneData, armory: Armory, id: int, data: dict[str, Any]) -> None:
        def add(weapon: dict[str, Any] | None) -> int:
            if weapon is None:
                return -1
            armory.items.append(Weapon(weapon, armory.settings))
            return scene.add_item(armory.items[-1].name, id)

        self.armory = armory
        self.sheet = Sheet(data, armory.settings)
        self.main = add(data["main_hand"])
        self.off = add(data["off_hand"])
        self.kit = armory.kit(self.sheet, self.main, self.off, 0, NONE)
        self.never_used = tuple([0 for _ in self.sheet.abilities])
        armory.triggers.update(self.sheet.triggers)


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Combatant(Fighter):  # type: ignore[override]
    """A fighter under `d6`. Its `actions` belong to the round, not to its turn."""

    settings: Settings
    sheet: Sheet
    outfit: Outfit
    kit: Kit
    armor: int
    wounds: int
    mp: int
    initiative: int
    attacks_left: int
    """Those of an attack action that it has begun. They are kept for the round, for attacks of opportunity."""
    had_turn: bool
    """Its turn has begun this round."""
    score: int
    score_span: int
    """The `defense.span` for which its defense score stands."""
    parry: int
    parry_span: int
    held_by_hand: bool
    """The hold on it was taken without a snaring weapon."""
    dies_after: int
    """The round at whose end it dies; 0 if it is not dying."""
    attacked: tuple[int, ...]
    """Whom it has attacked this round."""
    attacked_last_round: tuple[int, ...]
    slipped: tuple[int, ...]
    """The enemies who have had their chance at it as it moved this turn."""
    last_used: tuple[int, ...]
    """For each of its abilities, the `reactions.period` in which it last worked."""
    tended: tuple[int, ...]
    """The allies whom it has tried to stabilise since the fight ended."""

    def __init__(self, id: int, scene: SceneData, outfit: Outfit) -> None:
        super().__init__(id, scene, outfit.sheet.hp)
        self.main = outfit.main
        self.off = outfit.off
        self.reach = outfit.kit.main.reach
        self.mode = outfit.kit.main.mode
        self.actions = 1
        self.settings = outfit.armory.settings
        self.sheet = outfit.sheet
        self.outfit = outfit
        self.kit = outfit.kit
        self.armor = outfit.sheet.armor
        self.wounds = 0
        self.mp = outfit.sheet.mp
        self.initiative = 0
        self.attacks_left = 0
        self.had_turn = False
        self.score = 0
        self.score_span = NO_SPAN
        self.parry = 0
        self.parry_span = NO_SPAN
        self.held_by_hand = False
        self.dies_after = 0
        self.attacked = ()
        self.attacked_last_round = ()
        self.slipped = ()
        self.last_used = outfit.never_used
        self.tended = ()

    def refresh(self) -> None:
        """Bring its kit up to date with its hands, wounds and conditions."""
        self.kit = self.outfit.armory.kit(self.sheet, self.main, self.off, self.wounds, self.conditions)
        self.reach, self.mode = self.kit.main.reach, self.kit.main.mode
        if not self.conditions.acts:
            self.attacks_left = 0

    def wield_of(self, item: int) -> Wield:
        """How it would wield an item or, for -1, its bare hands."""
        return self.outfit.armory.wield(self.sheet, item)

    def speed(self) -> float:
        """The metres of its move."""
        return self.conditions.speed(self.settings.move_m)

    def can_attack(self) -> bool:
        """Whether it has its action, or attacks left of one."""
        return self.actions > 0 or self.attacks_left > 0

    def endurance(self) -> int:
        """The damage, after soak, that puts it down."""
        return self.armor + self.hp + self.sheet.wound_limit - self.wounds


def combatant(fighter: Fighter) -> Combatant:
    """A fighter of this system, as such."""
    assert isinstance(fighter, Combatant)
    return fighter
