"""The `d6` system, as the shared engine sees it."""

from __future__ import annotations

from typing import Any

from simulator.board import Board
from simulator.fight.actions import END_TURN, Action
from simulator.fight.display import Mark, Offer, Preview, Question, Status
from simulator.fight.fighter import Fighter
from simulator.fight.reach import SHORT
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table
from simulator.rules.d6 import answers, deeds, describing, harm, movement, odds, offers, questions, rounds, tactics
from simulator.rules.d6.bot import Bot
from simulator.rules.d6.checks import after_soak
from simulator.rules.d6.conditions import (
    BITS,
    BLEEDING,
    ENCOUNTER,
    GM_CONDITIONS,
    HELPLESS,
    PRONE,
    ROOTED,
    SLOWED,
    named,
)
from simulator.rules.d6.sheets import Grip, Settings, Sheet, Weapon
from simulator.rules.d6.state import Combatant, combatant


class D6Rules(Rules):
    """The system bound to one scene. `fists` is the catalogue's entry for bare hands."""

    def __init__(
        self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any], fists: dict[str, Any]
    ) -> None:
        super().__init__(board, entries, settings)
        options, bare_hands = Settings(settings), Weapon(-1, fists)
        weapons: list[Weapon] = []
        self.sheets = [Sheet(entry.sheet, options, weapons, bare_hands) for entry in entries]
        self.item_names = [weapon.name for weapon in weapons]
        self.move_m = options.move_m
        self.bot = Bot(options, len(entries))

    def new_fighter(self, id: int) -> Fighter:
        return Combatant(id, self, self.sheets[id])

    def refresh(self, fight: Fight, me: Fighter) -> None:
        combatant(me).rearm()

    def begin_round(self, fight: Fight, table: Table) -> None:
        rounds.begin_round(fight, table)

    def end_round(self, fight: Fight, table: Table) -> None:
        rounds.end_round(fight, table)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        assert isinstance(me, Combatant)
        me.had_turn = True
        me.slipped = ()
        me.move_left = self.move_m
        if me.flags or table.logs:
            rounds.open_turn(fight, table, me)

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        """What is left of the move and of an attack action is lost. An unspent action is kept for the round."""
        assert isinstance(me, Combatant)
        me.swings = 0
        me.move_left = 0.0
        if me.waking:
            rounds.wake(table, me)

    def spent(self, fight: Fight, me: Fighter) -> bool:
        assert isinstance(me, Combatant)
        if not me.flags & ROOTED:
            return me.move_left < self.least_move and not (me.actions or me.swings)
        if me.flags & HELPLESS:
            return True
        return not (me.actions or me.swings) and (me.moved or not me.flags & PRONE)

    def held(self, fight: Fight, me: Fighter) -> str:
        flags = combatant(me).flags & ROOTED
        return f"{me.name} is {named(flags)[0]}" if flags else ""

    def allowance(self, fight: Fight, me: Fighter) -> tuple[float, float]:
        assert isinstance(me, Combatant)
        if me.flags & ROOTED:
            return 0.0, 0.0
        return me.move_left, me.move_left + movement.run_metres(me)

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        assert isinstance(me, Combatant)
        movement.pay(table, me, cost)

    def move(self, fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
        assert isinstance(me, Combatant)
        movement.move(fight, table, me, path)

    def path_marks(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[Mark]:
        return movement.path_marks(fight, combatant(me), path)

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str:
        return deeds.refusal(fight, combatant(me), action)

    def act(self, fight: Fight, table: Table, me: Fighter, action: Action) -> None:
        assert isinstance(me, Combatant)
        deeds.act(fight, table, me, action)

    def reach_of(self, fight: Fight, me: Fighter) -> tuple[float, int]:
        assert isinstance(me, Combatant)
        return me.grip.reach, me.grip.mode

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        assert isinstance(me, Combatant)
        assert isinstance(foe, Combatant)
        if foe.flags & BLEEDING or _could_damage(fight, me, foe, me.grip):
            return True
        items = [-1, me.off] + [item for item, _ in fight.ground]
        return any(_could_damage(fight, me, foe, me.sheet.grip(item)) for item in items if item >= 0 or me.main < 0)

    def think(self, fight: Fight, me: Fighter) -> Action:
        assert isinstance(me, Combatant)
        if me.flags & ROOTED or me.plan.basic or me.plan.lines:
            return self.bot.think(fight, me)
        if me.attacked and not (me.actions or me.swings) and me.grip.mode == SHORT:
            return END_TURN
        return self.bot.default(fight, me, None, True)

    def decide(self, fight: Fight, me: Fighter, topic: str, about: object) -> int:
        assert isinstance(me, Combatant)
        return answers.decide(fight, me, topic, about)

    def ask(self, fight: Fight, me: Fighter, topic: str, about: object) -> Question:
        return questions.ask(fight, combatant(me), topic, about)

    def offers(self, fight: Fight, me: Fighter, target: Fighter | None) -> list[Offer]:
        return offers.offers(fight, combatant(me), target)

    def aftermath(self, fight: Fight) -> list[Offer]:
        return offers.aftermath(fight)

    def preview(self, fight: Fight, me: Fighter, action: Action) -> Preview:
        return offers.preview(fight, combatant(me), action)

    def status(self, fight: Fight, me: Fighter) -> Status:
        return describing.status(fight, combatant(me))

    def stat_block(self, id: int) -> list[tuple[str, str]]:
        return describing.stat_block(self.sheets[id])

    def odds(self, fight: Fight, me: Fighter, target: Fighter, flags: dict[str, Any]) -> dict[str, Any]:
        return odds.report(fight, combatant(me), combatant(target), flags)

    def set_hp(self, fight: Fight, table: Table, me: Fighter, hp: int) -> None:
        if hp > 0:
            harm.revive(fight, combatant(me), hp)
        elif not me.down:
            harm.go_down(fight, table, combatant(me))

    def set_condition(self, fight: Fight, me: Fighter, condition: str, on: bool) -> None:
        assert isinstance(me, Combatant)
        if not on:
            me.lift(BITS[condition])
            return
        tactics.impose(fight, me, BITS[condition], ENCOUNTER)
        if me.flags & SLOWED:
            me.move_left = min(me.move_left, movement.speed(me))

    def after_overrule(self, fight: Fight, table: Table) -> None:
        tactics.check_snares(fight, table)

    def conditions(self) -> tuple[str, ...]:
        return GM_CONDITIONS

    def carry_over(self, fight: Fight, me: Fighter, earlier: Fight, was: Fighter) -> None:
        assert isinstance(me, Combatant)
        assert isinstance(was, Combatant)
        me.hp, me.wounds, me.armor, me.mp = was.hp, was.wounds, was.armor, was.mp
        me.unhealed = was.unhealed
        me.recount()
        me.dead = was.dead
        fight.set_down(me, was.down)

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        assert isinstance(me, Combatant)
        if not me.dead and fight.is_free(me, me.cell):
            harm.revive(fight, me, me.max_hp)
            me.armor, me.mp = me.sheet.armor, me.sheet.mp


def _could_damage(fight: Fight, me: Combatant, foe: Combatant, grip: Grip) -> bool:
    most = after_soak(grip.weapon.damage.high, foe.sheet.soak, foe.armor)
    return most > 0 and reach.can_meet(fight, me, foe, grip.reach, grip.mode)
