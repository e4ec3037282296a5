"""`threshold` as the shared engine sees it."""

from __future__ import annotations

from typing import Any

from simulator.board import EPSILON, Board
from simulator.fight import reach, turns
from simulator.fight.actions import Action
from simulator.fight.display import Mark, Offer, Preview, Question, Status
from simulator.fight.rules import Rules
from simulator.fight.state import Entry, Fight, Fighter
from simulator.fight.tables import Table
from simulator.rules.threshold import (
    attacks,
    contests,
    deciding,
    describing,
    hands,
    odds,
    offers,
    prompts,
    refusals,
    status,
    terms,
    thinking,
)
from simulator.rules.threshold.gear import Weapon
from simulator.rules.threshold.status import Book, Outfit, Warrior, rekit, warrior
from simulator.rules.threshold.weighing import Scales


class Threshold(Rules):
    """The rules, bound to one scene."""

    def __init__(self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        super().__init__(board, entries, settings)
        self.book = Book(settings)
        self.scales = Scales(self.book)
        wear: list[int] = []
        self.outfits = [Outfit(self.book.armory, entry.sheet, wear) for entry in entries]
        self.item_names = [weapon.name for weapon in self.book.armory.items]
        self.starting_wear = tuple(wear)

    def new_fighter(self, id: int) -> Fighter:
        return Warrior(id, self, self.book, self.outfits[id])

    def refresh(self, fight: Fight, me: Fighter) -> None:
        rekit(fight, warrior(me))

    def begin_round(self, fight: Fight, table: Table) -> None:
        order = []
        for fighter in fight.fighters:
            me = warrior(fighter)
            me.reactions = self.book.reactions
            me.acted = False
            order.append(me.id)
        if self.book.redraw or not fight.order:
            for last in range(len(order) - 1, 0, -1):
                other = table.draw(last + 1)
                order[last], order[other] = order[other], order[last]
            fight.order = tuple(order)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        me.move_left = self.book.move
        me.actions = 0 if warrior(me).acted else 1

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        own = warrior(me)
        own.acted = own.acted or own.drew
        own.drew = False
        if own.dazed or own.exhausted:
            if table.logs and not own.down:
                for condition, left in ((terms.DAZED, own.dazed), (terms.EXHAUSTED, own.exhausted)):
                    if left == 1:
                        table.note(f"{own.name} is no longer {condition}.", own)
            own.dazed = max(0, own.dazed - 1)
            own.exhausted = max(0, own.exhausted - 1)
            rekit(fight, own)

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        status.dying(fight, table, warrior(me))

    def held(self, fight: Fight, me: Fighter) -> str:
        own = warrior(me)
        if own.holding >= 0 or own.held_by >= 0:
            return f"{own.name} cannot move in a grapple"
        return f"{own.name} must stand up first" if own.prone else ""

    def allowance(self, fight: Fight, me: Fighter) -> tuple[float, float]:
        own = warrior(me)
        return (0.0, 0.0) if own.prone or own.holding >= 0 or own.held_by >= 0 else status.allowance(own)

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        status.pay_move(table, warrior(me), cost)

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str:
        return refusals.refusal(fight, warrior(me), action)

    def act(self, fight: Fight, table: Table, me: Fighter, action: Action) -> None:
        own, kind = warrior(me), action.kind
        if kind == terms.ATTACK:
            attacks.attack(fight, table, own, action)
        elif kind == terms.STAND:
            status.pay_move(table, own, self.book.move / 2)
            status.set_condition(fight, own, terms.PRONE, False)
            if table.logs:
                table.note(f"{own.name} stands up.", own)
        elif kind == terms.DISARM:
            contests.disarm(fight, table, own, action)
        elif kind == terms.GRAPPLE:
            contests.grapple(fight, table, own, warrior(fight.fighters[action.target]))
        elif kind == terms.BREAK_FREE:
            contests.break_free(fight, table, own)
        elif kind == terms.LET_GO:
            status.release(fight, table, own, "{holder} lets go of {held}.")
        elif kind == terms.DRAW:
            hands.draw(fight, table, own, action.item, action.option)
        elif kind == terms.TAKE:
            hands.take(fight, table, own, action.item, action.option)
        elif kind == terms.DASH:
            status.dash(table, own)
        else:
            hands.repair(fight, table, own, action.item)

    def reach_of(self, fight: Fight, me: Fighter) -> tuple[float, int]:
        wield = warrior(me).kit.main
        return wield.reach, wield.mode

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        own, armory = warrior(me), self.book.armory
        if self._could_hurt(fight, own, foe, own.kit.main.weapon) or self._could_hurt(fight, own, foe, armory.bare):
            return True
        items = [own.off, *own.spare, *own.pack]
        items += [item for item, cell in fight.ground if self.board.can_meet(own.cell, own.size, cell, 1, 2.0, False)]
        return any([item >= 0 and self._could_hurt(fight, own, foe, armory.items[item]) for item in items])  # noqa: C419

    def _could_hurt(self, fight: Fight, me: Warrior, foe: Fighter, weapon: Weapon) -> bool:
        """A Bullseye bypasses any armor, so only the dice and the distance matter."""
        body = me.kit.body
        if weapon.dice.high <= 0 and body.with_talent(weapon.dice.doubled(), weapon.attribute).high <= 0:
            return False
        if 2 * body.strength < weapon.needs(True, False):
            return False
        distance, mode = weapon.range, reach.MISSILE
        if not distance:
            distance, mode = weapon.reach, reach.mode_for(weapon.reach) if self.book.armory.reach_past else reach.SHORT
        if 2 * self.book.move < self.board.cell_m - EPSILON and self.book.evade < EPSILON:
            return reach.strikes(fight, me, foe, distance, mode) != reach.NO
        return turns.can_meet(fight, me, foe, distance, mode)

    def think(self, fight: Fight, me: Fighter) -> Action:
        return thinking.basic(fight, warrior(me)) if me.plan.basic else thinking.think(self.scales, fight, warrior(me))

    def decide(self, fight: Fight, me: Fighter, topic: str, about: object) -> int:
        return deciding.decide(self.scales, fight, warrior(me), topic, about)

    def ask(self, fight: Fight, me: Fighter, topic: str, about: object) -> Question:
        return prompts.ask(self.scales, fight, warrior(me), topic, about)

    def offers(self, fight: Fight, me: Fighter, target: Fighter | None) -> list[Offer]:
        return offers.offers(fight, warrior(me), None if target is None else warrior(target))

    def aftermath(self, fight: Fight) -> list[Offer]:
        return offers.aftermath(fight)

    def preview(self, fight: Fight, me: Fighter, action: Action) -> Preview:
        return offers.preview(fight, warrior(me), action)

    def overlay(self, fight: Fight, key: str, me: Fighter, other: Fighter | None = None) -> list[Mark]:
        if key == "evade":
            return reach.refuge_marks(fight, me, attacks.evade_cells(fight, warrior(me)))
        if key == "scatter":
            return contests.scatter_marks(fight, warrior(me), other)
        return super().overlay(fight, key, me, other)

    def status(self, fight: Fight, me: Fighter) -> Status:
        return describing.status(fight, warrior(me))

    def stat_block(self, id: int) -> list[tuple[str, str]]:
        return describing.stat_block(self.book.armory, self.outfits[id])

    def odds(self, fight: Fight, me: Fighter, target: Fighter, flags: dict[str, Any]) -> dict[str, Any]:
        return odds.command(fight, warrior(me), warrior(target), flags)

    def set_hp(self, fight: Fight, table: Table, me: Fighter, hp: int) -> None:
        own = warrior(me)
        own.hp = hp
        if hp:
            own.dead = False
            own.clock = own.clock or own.kit.body.con
            fight.set_down(own, False)
        elif not own.down:
            status.fall(fight, table, own)

    def set_condition(self, fight: Fight, me: Fighter, condition: str, on: bool) -> None:
        status.set_condition(fight, warrior(me), condition, on)

    def after_overrule(self, fight: Fight, table: Table) -> None:
        for fighter in fight.fighters:
            me = warrior(fighter)
            if me.holding >= 0 and not reach.adjacent(fight, me, fight.fighters[me.holding]):
                status.release(fight, table, me, "The hold on {held} ends.")

    def conditions(self) -> tuple[str, ...]:
        return terms.CONDITIONS

    def carry_over(self, fight: Fight, me: Fighter, earlier: Fight, was: Fighter) -> None:
        """Dropped weapons are gathered up between fights; broken ones are gone."""
        own, old = warrior(me), warrior(was)
        own.hp, own.clock, own.dead = min(old.hp, own.max_hp), old.clock, old.dead
        fight.set_down(own, old.down)
        for place, item in enumerate(own.outfit.items[: len(old.outfit.items)]):
            status.set_wear(fight, item, earlier.wear[old.outfit.items[place]])
            if fight.wear[item] == terms.BROKEN:
                own.spare = tuple([other for other in own.spare if other != item])
                own.pack = tuple([other for other in own.pack if other != item])
                if item in (own.main, own.off):
                    status.lose(fight, own, item)
        rekit(fight, own)

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        own = warrior(me)
        if not own.dead:
            own.hp, own.clock = own.max_hp, own.kit.body.con
            fight.set_down(own, False)
            for item in hands.repairable(fight, own):
                hands.repair(fight, table, own, item)
