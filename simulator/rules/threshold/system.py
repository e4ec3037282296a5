"""`threshold` as the shared engine sees it."""

from __future__ import annotations

from typing import Any

from simulator.board import EPSILON, Board
from simulator.fight import reach, turns
from simulator.fight.actions import END_TURN, Action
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
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.gear import Weapon
from simulator.rules.threshold.status import Book, Outfit, Warrior, rekit, warrior
from simulator.rules.threshold.weighing import Scales


class Threshold(Rules):
    """The rules, bound to one scene."""

    def __init__(self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        super().__init__(board, entries, settings)
        self.book = Book(settings)
        wear: list[int] = []
        self.outfits = [Outfit(self.book.armory, entry.sheet, wear) for entry in entries]
        most_hp = max([1, *[max(each.hp, 2 * each.kit.body.con) for each in self.outfits]])
        self.scales = Scales(self.book, len(entries), most_hp)
        self.ids = list(range(len(entries)))
        self.item_names = [weapon.name for weapon in self.book.armory.items]
        self.starting_wear = tuple(wear)

    def new_fighter(self, id: int) -> Fighter:
        return Warrior(id, self, self.book, self.outfits[id])

    def refresh(self, fight: Fight, me: Fighter) -> None:
        assert isinstance(me, Warrior)
        rekit(fight, me)

    def begin_round(self, fight: Fight, table: Table) -> None:
        for me in fight.fighters:
            assert isinstance(me, Warrior)
            me.reactions = self.book.reactions
            me.acted = False
        if self.book.redraw or not fight.order:
            order = self.ids.copy()
            table.shuffle(order)
            fight.order = tuple(order)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        assert isinstance(me, Warrior)
        me.move_left = self.book.move
        me.actions = 0 if me.acted else 1

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        assert isinstance(me, Warrior)
        me.acted = me.acted or me.drew
        me.drew = False
        me.struck = -1
        if me.dazed or me.exhausted:
            if table.logs and not me.down:
                for condition, left in ((terms.DAZED, me.dazed), (terms.EXHAUSTED, me.exhausted)):
                    if left == 1:
                        table.note(f"{me.name} is no longer {condition}.", me)
            me.dazed = max(0, me.dazed - 1)
            me.exhausted = max(0, me.exhausted - 1)
            rekit(fight, me)

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        assert isinstance(me, Warrior)
        status.dying(fight, table, me)

    def held(self, fight: Fight, me: Fighter) -> str:
        assert isinstance(me, Warrior)
        if me.holding >= 0 or me.held_by >= 0:
            return f"{me.name} cannot move in a grapple"
        return f"{me.name} must stand up first" if me.prone else ""

    def allowance(self, fight: Fight, me: Fighter) -> tuple[float, float]:
        assert isinstance(me, Warrior)
        return (0.0, 0.0) if me.kit.pinned else status.allowance(me)

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        assert isinstance(me, Warrior)
        status.pay_move(table, me, cost)

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str:
        assert isinstance(me, Warrior)
        return refusals.refusal(fight, me, action)

    def act(self, fight: Fight, table: Table, me: Fighter, action: Action) -> None:
        assert isinstance(me, Warrior)
        kind = action.kind
        if kind == terms.ATTACK:
            attacks.attack(fight, table, me, action)
        elif kind == terms.STAND:
            status.pay_move(table, me, self.book.move / 2)
            status.set_condition(fight, me, terms.PRONE, False)
            if table.logs:
                table.note(f"{me.name} stands up.", me)
        elif kind == terms.DISARM:
            contests.disarm(fight, table, me, action)
        elif kind == terms.GRAPPLE:
            contests.grapple(fight, table, me, warrior(fight.fighters[action.target]))
        elif kind == terms.BREAK_FREE:
            contests.break_free(fight, table, me)
        elif kind == terms.LET_GO:
            status.release(fight, table, me, "{holder} lets go of {held}.")
        elif kind == terms.DRAW:
            hands.draw(fight, table, me, action.item, action.option)
        elif kind == terms.TAKE:
            hands.take(fight, table, me, action.item, action.option)
        elif kind == terms.DASH:
            status.dash(table, me)
        else:
            hands.repair(fight, table, me, action.item)

    def reach_of(self, fight: Fight, me: Fighter) -> tuple[float, int]:
        assert isinstance(me, Warrior)
        wield = me.kit.main
        return wield.reach, wield.mode

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        assert isinstance(me, Warrior)
        armory = self.book.armory
        main = me.kit.main
        if (
            main.dice.high > 0
            and self.book.move >= self.board.cell_m
            and turns.can_meet(fight, me, foe, main.reach, main.mode)
        ):
            return True
        if self._could_hurt(fight, me, foe, main.weapon) or self._could_hurt(fight, me, foe, armory.bare):
            return True
        items = [me.off, *me.spare, *me.pack]
        items += [item for item, cell in fight.ground if self.board.can_meet(me.cell, me.size, cell, 1, 2.0, False)]
        return any([item >= 0 and self._could_hurt(fight, me, foe, armory.items[item]) for item in items])  # noqa: C419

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
        if 2 * self.book.move < self.least_move and self.book.evade < EPSILON:
            return reach.strikes(fight, me, foe, distance, mode) != reach.NO
        return turns.can_meet(fight, me, foe, distance, mode)

    def think(self, fight: Fight, me: Fighter) -> Action:
        assert isinstance(me, Warrior)
        if me.plan.lines:
            return thinking.under_orders(self.scales, fight, me)
        if me.plan.basic:
            return thinking.basic(fight, me)
        if me.struck >= 0 and not fight.fighters[me.struck].down:
            return END_TURN
        return thinking.think(self.scales, fight, me, "", None)

    def decide(self, fight: Fight, me: Fighter, topic: str, about: object) -> int:
        assert isinstance(me, Warrior)
        if topic == terms.REACTION and isinstance(about, Blow) and not (me.plan.basic or me.plan.lines):
            return deciding.reaction(self.scales, fight, about, "")
        return deciding.decide(self.scales, fight, me, topic, about)

    def ask(self, fight: Fight, me: Fighter, topic: str, about: object) -> Question:
        assert isinstance(me, Warrior)
        return prompts.ask(self.scales, fight, me, topic, about)

    def offers(self, fight: Fight, me: Fighter, target: Fighter | None) -> list[Offer]:
        assert isinstance(me, Warrior)
        return offers.offers(fight, me, None if target is None else warrior(target))

    def aftermath(self, fight: Fight) -> list[Offer]:
        return offers.aftermath(fight)

    def preview(self, fight: Fight, me: Fighter, action: Action) -> Preview:
        assert isinstance(me, Warrior)
        return offers.preview(fight, me, action)

    def overlay(self, fight: Fight, key: str, me: Fighter, other: Fighter | None = None) -> list[Mark]:
        assert isinstance(me, Warrior)
        if key == "evade":
            return reach.refuge_marks(fight, me, attacks.evade_cells(fight, me))
        if key == "scatter":
            return contests.scatter_marks(fight, me, other)
        return super().overlay(fight, key, me, other)

    def status(self, fight: Fight, me: Fighter) -> Status:
        assert isinstance(me, Warrior)
        return describing.status(fight, me)

    def stat_block(self, id: int) -> list[tuple[str, str]]:
        return describing.stat_block(self.book.armory, self.outfits[id])

    def odds(self, fight: Fight, me: Fighter, target: Fighter, flags: dict[str, Any]) -> dict[str, Any]:
        assert isinstance(me, Warrior)
        return odds.command(fight, me, warrior(target), flags)

    def set_hp(self, fight: Fight, table: Table, me: Fighter, hp: int) -> None:
        assert isinstance(me, Warrior)
        me.hp = hp
        if hp:
            me.dead = False
            me.clock = me.clock or me.kit.body.con
            fight.set_down(me, False)
        elif not me.down:
            status.fall(fight, table, me)

    def set_condition(self, fight: Fight, me: Fighter, condition: str, on: bool) -> None:
        assert isinstance(me, Warrior)
        status.set_condition(fight, me, condition, on)

    def after_overrule(self, fight: Fight, table: Table) -> None:
        for fighter in fight.fighters:
            me = warrior(fighter)
            if me.holding >= 0 and not reach.adjacent(fight, me, fight.fighters[me.holding]):
                status.release(fight, table, me, "The hold on {held} ends.")

    def conditions(self) -> tuple[str, ...]:
        return terms.CONDITIONS

    def carry_over(self, fight: Fight, me: Fighter, earlier: Fight, was: Fighter) -> None:
        """Dropped weapons are gathered up between fights; broken ones are gone."""
        assert isinstance(me, Warrior)
        old = warrior(was)
        me.hp, me.clock, me.dead = min(old.hp, me.max_hp), old.clock, old.dead
        fight.set_down(me, old.down)
        for place, item in enumerate(me.outfit.items[: len(old.outfit.items)]):
            status.set_wear(fight, item, earlier.wear[old.outfit.items[place]])
            if fight.wear[item] == terms.BROKEN:
                me.spare = tuple([other for other in me.spare if other != item])
                me.pack = tuple([other for other in me.pack if other != item])
                if item in (me.main, me.off):
                    status.lose(fight, me, item)
        rekit(fight, me)

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        assert isinstance(me, Warrior)
        if not me.dead:
            me.hp, me.clock = me.max_hp, me.kit.body.con
            fight.set_down(me, False)
            for item in hands.repairable(fight, me):
                hands.repair(fight, table, me, item)
