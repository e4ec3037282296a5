"""What changes about a `clash` fighter."""

from __future__ import annotations

from typing import Any, cast

import attr

from simulator.fight.conditions import NONE
from simulator.fight.fighter import Fighter
from simulator.fight.scene_data import SceneData
from simulator.fight.state import Fight
from simulator.rules.clash.kits import Armory, Kit


class Outfit:
    """What fighter `id` starts with. Making it adds its items to the scene."""

    def __init__(self, scene: SceneData, armory: Armory, id: int, data: dict[str, Any]) -> None:
        def add(weapon: dict[str, Any] | None) -> int:
            return -1 if weapon is None else scene.add_item(armory.add(weapon, id).name, id)

        self.main = add(data["main_hand"])
        self.off = add(data["off_hand"])
        self.pack = tuple([add(weapon) for weapon in data["carried"]])
        self.kit = armory.kit(armory.sheet(data), armory.wielded(self.main, id), armory.wielded(self.off, id), NONE, 0)


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Combatant(Fighter):  # type: ignore[override]
    """A fighter under `clash`."""

    outfit: Outfit
    kit: Kit
    response: bool
    """This round's Response is unspent."""
    charge_from: int
    """The cell where the move that it is making began, or -1."""
    ward: int
    ward_until: int
    """The last round of the ward."""
    unconscious: bool
    """It was knocked out, so it is down without dying."""
    struck: int
    """The `tick` of the last turn on which it attacked for damage. Bots read this; no rule does."""

    def __init__(self, id: int, scene: SceneData, outfit: Outfit) -> None:
        kit = outfit.kit
        super().__init__(id, scene, kit.sheet.pool * kit.sheet.wounds)
        self.main = outfit.main
        self.off = outfit.off
        self.pack = outfit.pack
        self.reach = kit.first.reach
        self.mode = kit.first.mode
        self.outfit = outfit
        self.kit = kit
        self.response = True
        self.charge_from = -1
        self.ward = 0
        self.ward_until = 0
        self.unconscious = False
        self.struck = 0

    def kit_with(self, main: int, off: int) -> Kit:
        """The kit that it would have with these items in its hands."""
        armory = self.kit.armory
        return armory.kit(
            self.kit.sheet, armory.wielded(main, self.id), armory.wielded(off, self.id), self.conditions, self.ward
        )

    def refresh(self) -> None:
        """Bring its kit up to date with its hands, its conditions and its ward."""
        self.kit = self.kit_with(self.main, self.off)
        self.reach, self.mode = self.kit.first.reach, self.kit.first.mode

    def spell_m(self) -> float:
        return self.kit.lead.reach if self.kit.lead.gift is not None else 0.0

    def can_respond(self) -> bool:
        """Whether it can spend a Response now."""
        return self.response and self.conditions.reacts

    def why_no_response(self) -> str:
        """Why it cannot; empty if it can."""
        for condition in self.conditions.listed:
            if not condition.reacts:
                return f"{self.name} is {condition.name}, and has no Response"
        return "" if self.response else f"{self.name} has spent this round's Response"

    def wounds_taken(self) -> int:
        """How many of its pools are empty."""
        return (self.max_hp - self.hp) // self.kit.sheet.pool

    def is_moving(self) -> bool:
        """Whether it has begun a move that nothing has ended."""
        return self.charge_from >= 0

    def end_move(self) -> None:
        """Give up what is left of the move that it is making."""
        self.move_left = 0.0
        self.charge_from = -1
        self.odd = False


def combatant(fighter: Fighter) -> Combatant:
    """A fighter of this system, as such."""
    assert isinstance(fighter, Combatant)
    return fighter


def with_id(fight: Fight, id: int) -> Combatant:
    """The fighter with this id."""
    found = fight.fighters[id]
    assert isinstance(found, Combatant)
    return found


def everyone(fight: Fight) -> list[Combatant]:
    """All the fighters."""
    return cast("list[Combatant]", fight.fighters)


def foes_of(fight: Fight, me: Combatant) -> list[Combatant]:
    """The enemies of `me` who are in the fight."""
    return cast("list[Combatant]", fight.enemies[me.side])
