"""`threshold` as the shared engine sees it: rounds, turns, and its ways of doing what all systems do."""

from __future__ import annotations

from typing import Any

from simulator.board import EPSILON, Board
from simulator.fight import moves, reach
from simulator.fight.actions import MAIN
from simulator.fight.checks import Means
from simulator.fight.damage import restore
from simulator.fight.fighter import ABSENT, Fighter
from simulator.fight.harm import Harm
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight, Rules
from simulator.fight.system import System
from simulator.fight.tables import Table
from simulator.rules.threshold import attacks, contests, criticals, damage, hands, movement, refusals, stunts
from simulator.rules.threshold.conditions import HOLD
from simulator.rules.threshold.kits import Armory
from simulator.rules.threshold.sheet import BARE_HANDS, Settings, Weapon
from simulator.rules.threshold.state import Combatant, Outfit, combatant


class ThresholdRules(Rules):
    """The rules, bound to one scene."""

    def __init__(self, system: System, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        super().__init__(system, board, entries, settings)
        aces, bullseyes = criticals.written(self, "ace"), criticals.written(self, "bullseye")
        self.armory = Armory(Settings(settings, stunts.of_scene(self), aces, bullseyes), self.budget)
        self.outfits = [Outfit(self, self.armory, id, entry.sheet) for id, entry in enumerate(entries)]
        HOLD.attach_to(self)

    def new_fighter(self, id: int) -> Fighter:
        return Combatant(id, self, self.outfits[id])

    def refresh(self, fight: Fight, me: Fighter) -> None:
        combatant(me).refresh(fight)

    # Rounds and turns

    def begin_round(self, fight: Fight, table: Table) -> None:
        """Lots decide the order."""
        settings = self.armory.settings
        for fighter in fight.fighters:
            me = combatant(fighter)
            me.reactions, me.acted = settings.reactions, False
        if settings.redraws_order or not fight.order:
            order = [me.id for me in fight.fighters if me.in_fight or me.away != ABSENT]
            table.shuffle(order)
            fight.order = tuple(order)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        """A turn holds one move and one action."""
        me.move_left = movement.speed(combatant(me))
        me.actions = 0 if combatant(me).acted else 1

    def renew_action(self, me: Fighter) -> None:
        combatant(me).acted = False

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        own = combatant(me)
        own.acted = own.acted or own.drew
        own.drew, own.struck = False, -1

    def action_refusal(self, me: Fighter) -> str:
        return refusals.no_other_action(combatant(me))

    def spend_action(self, fight: Fight, table: Table, me: Fighter) -> None:
        movement.spend_action(fight, table, combatant(me))

    def movement_left(self, me: Fighter) -> tuple[float, float]:
        return movement.movement_left(combatant(me))

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        movement.pay(fight, table, combatant(me), cost)

    # Damage and recovery

    def take_damage(self, fight: Fight, table: Table, harm: Harm) -> bool:
        return damage.take(table, harm)

    def fall(self, fight: Fight, table: Table, me: Fighter) -> None:
        damage.fall(table, combatant(me))

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        damage.dying(table, combatant(me))

    def revive(self, me: Fighter) -> None:
        own = combatant(me)
        own.clock = own.clock or own.kit.sheet.con

    def carry_over(self, me: Fighter, was: Fighter) -> None:
        combatant(me).clock = combatant(was).clock

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        """The living regain their HP and Death Clock, and have one repair roll for each damaged item."""
        own = combatant(me)
        if not own.dead:
            own.clock = own.kit.sheet.con
            restore(fight, table, own, own.max_hp)
            for item in hands.repairable(fight, own):
                hands.repair(fight, table, own, item)

    # Effects

    def means(self, me: Fighter) -> Means:
        return combatant(me).kit.main.means

    def melee_reach(self, me: Fighter) -> tuple[float, int]:
        wield = combatant(me).kit.melee()
        return wield.reach, wield.mode

    def push(self, fight: Fight, table: Table, me: Fighter, other: Fighter, metres: float) -> None:
        pushed = not HOLD.binds(other) and moves.push(fight, table, me, other, metres, "is shoved")
        if table.logs and not pushed:
            table.note(f"{other.name} has no room to be shoved.", other)

    def disarm(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        held = contests.loose_weapon(combatant(other), MAIN)
        if held is not None:
            contests.knock_away(fight, table, me, combatant(other), held)

    def grapple(self, fight: Fight, table: Table, me: Fighter, other: Fighter) -> None:
        if not contests.hold_refusal(fight, me, other):
            contests.take_hold(fight, table, me, other)

    def free_attack(self, fight: Fight, table: Table, me: Fighter, other: Fighter, hand: str) -> None:
        attacks.free_attack(fight, table, combatant(me), combatant(other), hand)

    # The end of a fight

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        own = combatant(me)
        if self._could_hurt(fight, own, foe, own.kit.main.weapon) or self._could_hurt(fight, own, foe, BARE_HANDS):
            return True
        others = [own.off, *own.ready, *own.pack]
        others += [item for item, cell in fight.ground if self.board.can_meet(me.cell, me.size, cell, 1, 2.0, False)]
        return any(item >= 0 and self._could_hurt(fight, own, foe, self.armory.items[item]) for item in others)

    def _could_hurt(self, fight: Fight, me: Combatant, foe: Fighter, weapon: Weapon) -> bool:
        """A Bullseye bypasses any armor, so only the dice and the distance matter."""
        sheet, settings = me.kit.sheet, me.settings
        if weapon.dice.high <= 0 and sheet.with_talent(weapon.dice.doubled(), weapon.attribute).high <= 0:
            return False
        if weapon.is_unusable(sheet.strength, True, False):
            return False
        distance, mode = weapon.range, reach.MISSILE
        if not distance:
            distance, mode = weapon.reach, self.armory.melee_mode(weapon)
        if 2 * settings.move_m < self.least_move and settings.evade_m < EPSILON:
            return reach.strikes(fight, me, foe, distance, mode) != reach.NO
        return reach.can_meet(fight, me, foe, distance, mode)
