"""`d6` as the shared engine sees it: rounds, turns, and its ways of doing what all systems do."""

from __future__ import annotations

from typing import Any

from simulator.board import Board
from simulator.fight import reach, triggers
from simulator.fight.checks import Means
from simulator.fight.damage import restore
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight, Rules
from simulator.fight.system import System
from simulator.fight.tables import Table
from simulator.rules.d6 import attacks, damage, movement, refusals, rounds, snares, tactics
from simulator.rules.d6.conditions import PRONE, shot_effects
from simulator.rules.d6.kits import Armory, Wield
from simulator.rules.d6.sheet import Settings, Weapon
from simulator.rules.d6.state import Combatant, Outfit, combatant


class D6Rules(Rules):
    """The rules, bound to one scene. `unarmed` is the catalogue's entry for bare hands."""

    def __init__(
        self,
        system: System,
        board: Board,
        entries: tuple[Entry, ...],
        settings: dict[str, Any],
        unarmed: dict[str, Any],
    ) -> None:
        super().__init__(system, board, entries, settings)
        chosen = Settings(settings, shot_effects(list(self.conditions.values())), tactics.of_scene(self))
        self.armory = Armory(chosen, Weapon(unarmed, chosen, is_bare_hands=True), self.budget)
        self.outfits = [Outfit(self, self.armory, id, entry.sheet) for id, entry in enumerate(entries)]
        self.attach(triggers.ROUND_START, rounds.enter_round)
        self.attach(triggers.OVERRULED, movement.slow_at_once)
        snares.SNARE.attach_to(self)

    def new_fighter(self, id: int) -> Fighter:
        return Combatant(id, self, self.outfits[id])

    def refresh(self, fight: Fight, me: Fighter) -> None:
        own = combatant(me)
        if len(own.last_used) != len(own.sheet.abilities):
            raise ValueError("a damaged saved fight has the wrong number of abilities")
        own.refresh()

    # Rounds and turns

    def begin_round(self, fight: Fight, table: Table) -> None:
        rounds.set_order(fight, table)

    def end_round(self, fight: Fight, table: Table) -> None:
        damage.let_die(fight, table)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        rounds.begin_turn(fight, table, combatant(me))

    def renew_action(self, me: Fighter) -> None:
        me.actions = 1

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        rounds.end_turn(combatant(me))

    def spent(self, fight: Fight, me: Fighter) -> bool:
        """A turn goes on while the fighter can attack, take a step or stand up."""
        if combatant(me).can_attack():
            return False
        if me.conditions.moves:
            return me.move_left < self.least_move
        return me.moved or not me.conditions.has(PRONE)

    def action_refusal(self, me: Fighter) -> str:
        return refusals.no_action(combatant(me))

    def spend_action(self, fight: Fight, table: Table, me: Fighter) -> None:
        rounds.spend_action(fight, table, combatant(me))

    def movement_left(self, me: Fighter) -> tuple[float, float]:
        return me.move_left, me.move_left + movement.run_metres(combatant(me))

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        movement.pay(fight, table, combatant(me), cost)

    # Damage and recovery

    def take_damage(self, fight: Fight, table: Table, harm: Harm) -> bool:
        return damage.take(table, harm)

    def fall(self, fight: Fight, table: Table, me: Fighter) -> None:
        damage.fall(fight, table, combatant(me))

    def revive(self, me: Fighter) -> None:
        damage.revive(combatant(me))

    def carry_over(self, me: Fighter, was: Fighter) -> None:
        own, before = combatant(me), combatant(was)
        own.wounds, own.armor, own.mp = before.wounds, before.armor, before.mp
        own.refresh()

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        """The living regain their HP, armor points and MP."""
        own = combatant(me)
        if not own.dead and fight.is_free(own, own.cell):
            restore(fight, table, own, own.max_hp)
            own.armor, own.mp = own.sheet.armor, own.sheet.mp

    # Effects

    def means(self, me: Fighter) -> Means:
        return combatant(me).kit.main.means

    def melee_reach(self, me: Fighter) -> tuple[float, int]:
        wield = combatant(me).kit.melee()
        return (0.0, reach.SHORT) if wield.mode == reach.MISSILE else (wield.reach, wield.mode)

    def push(self, fight: Fight, table: Table, me: Fighter, other: Fighter, metres: float) -> None:
        tactics.push(fight, table, me, other, metres)

    def disarm(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        tactics.disarm(fight, table, combatant(other))

    def grapple(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        snares.ensnare(fight, table, combatant(me), combatant(other))

    def free_attack(self, fight: Fight, table: Table, me: Fighter, other: Fighter, hand: str) -> None:
        attacks.free_attack(fight, table, combatant(me), combatant(other), hand)

    # The end of a fight

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        """A fight is drawn once no damage can get through soak and nobody is bleeding."""
        own, other = combatant(me), combatant(foe)
        if other.conditions.harms or _could_hurt(fight, own, other, own.kit.main):
            return True
        others = [own.off] + [item for item, _ in fight.ground]
        return any(item >= 0 and _could_hurt(fight, own, other, own.wield_of(item)) for item in others)


def _could_hurt(fight: Fight, me: Combatant, foe: Combatant, wield: Wield) -> bool:
    most = damage.after_soak(foe, wield.weapon.damage.high)
    return most > 0 and reach.can_meet(fight, me, foe, wield.reach, wield.mode)
