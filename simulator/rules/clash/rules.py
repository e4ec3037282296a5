"""`clash` as the shared engine sees it: rounds, turns, and its ways of doing what all systems do."""

from __future__ import annotations

from typing import Any

from simulator.board import Board
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.checks import Means
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight, Rules
from simulator.fight.system import System
from simulator.fight.tables import Table
from simulator.rules.clash import (
    attacks,
    charges,
    damage,
    grapples,
    initiative,
    magic,
    maneuvers,
    movement,
    ranges,
    refusals,
    two_weapons,
)
from simulator.rules.clash.kits import Armory
from simulator.rules.clash.sheet import Settings
from simulator.rules.clash.state import Combatant, Outfit, combatant, everyone
from simulator.rules.clash.terms import ACTIONS_PER_TURN


class ClashRules(Rules):
    """The rules, bound to one scene."""

    def __init__(self, system: System, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        super().__init__(system, board, entries, settings)
        self.armory = Armory(self, Settings(settings, maneuvers.of_scene(self), self.conditions))
        self.outfits = [Outfit(self, self.armory, id, entry.sheet) for id, entry in enumerate(entries)]
        self._players: list[bool] = [entry.player for entry in entries]
        grapples.HOLD.attach_to(self)

    def new_fighter(self, id: int) -> Fighter:
        return Combatant(id, self, self.outfits[id])

    def refresh(self, fight: Fight, me: Fighter) -> None:
        combatant(me).refresh()

    # Rounds and turns

    def weapon_of(self, me: Fighter, action: Action) -> tuple[str, int]:
        aim = combatant(me).kit.aims.get(action.option)
        if aim is None or not (aim.hand or aim.gift):
            return super().weapon_of(me, action)
        return aim.name, aim.mode

    def begin_round(self, fight: Fight, table: Table) -> None:
        """Each round gives one Response."""
        if not fight.order:
            fight.order = initiative.roll_order(fight, table, self._players)
        for me in everyone(fight):
            me.response = True
            magic.let_ward_fade(fight, table, me)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        me.actions = ACTIONS_PER_TURN
        if table.logs:
            table.note(f"{me.name}'s turn.", me, kind="turn")

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        me.actions = 0
        if me.moved:
            combatant(me).end_move()

    def spent(self, fight: Fight, me: Fighter) -> bool:
        """A turn without Actions goes on while a two-weapon attack or a Charge is still to be had."""
        if me.actions or me.move_left >= self.least_move:
            return False
        own = combatant(me)
        return not (two_weapons.has_target(fight, own) or charges.has_target(fight, own))

    def action_refusal(self, me: Fighter) -> str:
        return refusals.no_action(combatant(me))

    def spend_action(self, fight: Fight, table: Table, me: Fighter) -> None:
        movement.spend_action(fight, table, combatant(me))

    def movement_left(self, me: Fighter) -> tuple[float, float]:
        return movement.movement_left(combatant(me))

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        movement.pay(fight, table, combatant(me), cost)

    # Damage and recovery

    def take_damage(self, fight: Fight, table: Table, harm: Harm) -> bool:
        return damage.take(fight, table, harm)

    def fall(self, fight: Fight, table: Table, me: Fighter) -> None:
        damage.fall(fight, table, combatant(me))

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        damage.dying(table, combatant(me))

    def revive(self, me: Fighter) -> None:
        combatant(me).unconscious = False

    def carry_over(self, me: Fighter, was: Fighter) -> None:
        """Whoever lived through a fight is no longer dying in the next."""
        combatant(me).unconscious = was.down and not was.dead

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        damage.rest(fight, table, combatant(me))

    # Effects

    def means(self, me: Fighter) -> Means:
        return combatant(me).kit.first.means

    def melee_reach(self, me: Fighter) -> tuple[float, int]:
        return combatant(me).kit.arm, combatant(me).kit.arm_mode

    def push(self, fight: Fight, table: Table, me: Fighter, other: Fighter, metres: float) -> None:
        maneuvers.push(fight, table, combatant(me), combatant(other), metres)

    def disarm(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        maneuvers.disarm(fight, table, combatant(other))

    def grapple(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        grapples.take_hold(fight, table, combatant(me), combatant(other))

    def free_attack(self, fight: Fight, table: Table, me: Fighter, other: Fighter, hand: str) -> None:
        attacks.free_attack(fight, table, combatant(me), combatant(other), hand)

    # The end of a fight

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        """Half of any damage passes Resistance, so whoever can be struck, with anything to be had, can be hurt."""
        for aim in combatant(me).kit.attacks:
            distance = aim.reach + aim.area
            if aim.dice is not None and reach.can_meet(fight, me, foe, distance, aim.mode):
                return True
        board, grasp = self.board, self.board.span(1, 1)
        lying = [item for item, cell in fight.ground if board.can_meet(me.cell, me.size, cell, 1, grasp, False)]
        for item in (*me.pack, *lying):
            distance, mode = ranges.longest(self.armory.items[item])
            if reach.can_meet(fight, me, foe, distance, mode):
                return True
        return False
