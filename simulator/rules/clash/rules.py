"""The system's side of the seam. It hands each job to the module that does it."""

from __future__ import annotations

from typing import Any, cast

from simulator.board import Board
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.display import Mark, Offer, Preview, Question, Status
from simulator.fight.fighter import Fighter
from simulator.fight.scene_data import Entry
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table
from simulator.rules.clash import (
    answers,
    bot,
    damage,
    deeds,
    holds,
    initiative,
    movement,
    names,
    offers,
    overlays,
    previews,
    questions,
    ranges,
    refusals,
    sheets,
)
from simulator.rules.clash.aims import HANDS
from simulator.rules.clash.armory import Armory
from simulator.rules.clash.stances import CONDITIONS, FLOORED, HELD, HOLDING
from simulator.rules.clash.state import Clasher, Threat, everyone, fighter


class ClashRules(Rules):
    """`clash`, bound to one scene."""

    def __init__(self, board: Board, entries: tuple[Entry, ...], settings: dict[str, Any]) -> None:
        super().__init__(board, entries, settings)
        self.armory = Armory(board, entries, settings)
        self.item_names = [weapon.name for weapon in self.armory.weapons]
        self.starting_wear = tuple([0 for _ in self.item_names])
        self.players: list[bool] = [entry.player for entry in entries]

    def new_fighter(self, id: int) -> Fighter:
        return Clasher(id, self, self.armory)

    def refresh(self, fight: Fight, me: Fighter) -> None:
        cast(Clasher, me).restance()

    # Rounds and turns

    def begin_round(self, fight: Fight, table: Table) -> None:
        if not fight.order:
            fight.order = initiative.roll_order(fight, table, self.players)
        for me in everyone(fight):
            me.response = True
            if me.ward and me.ward_until < fight.round:
                me.ward = 0
                me.restance()
                if table.logs:
                    table.note(f"The ward on {me.name} fades.", me)

    def begin_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        me.actions = 2
        if table.logs:
            table.note(f"{me.name}'s turn.", me, kind="turn")

    def end_turn(self, fight: Fight, table: Table, me: Fighter) -> None:
        me.actions = 0
        if me.moved:
            assert isinstance(me, Clasher)
            me.end_move()

    def dying(self, fight: Fight, table: Table, me: Fighter) -> None:
        if not cast(Clasher, me).unconscious:
            damage.death_test(table, cast(Clasher, me))

    def spent(self, fight: Fight, me: Fighter) -> bool:
        if me.actions or me.move_left >= self.least_move:
            return False
        assert isinstance(me, Clasher)
        paired = me.stance.paired and me.can_respond()
        if paired or me.charge_from >= 0:
            for foe in fight.enemies[me.side]:
                assert isinstance(foe, Clasher)
                mask = ranges.in_range(fight, me, me.cell, foe)
                if (paired and mask & HANDS) or ranges.charge_mask(fight, me, foe, mask):
                    return False
        return True

    # Movement

    def held(self, fight: Fight, me: Fighter) -> str:
        flags = cast(Clasher, me).flags
        if flags & (HELD | HOLDING):
            return f"{me.name} must {'escape the grapple' if flags & HELD else 'let go'} first"
        return f"{me.name} must stand up first" if flags & FLOORED else ""

    def allowance(self, fight: Fight, me: Fighter) -> tuple[float, float]:
        own = cast(Clasher, me)
        farthest = movement.farthest(own)
        return farthest if own.stance.lead.charges else max(farthest - own.stance.profile.pace, 0.0), farthest

    def pay_move(self, fight: Fight, table: Table, me: Fighter, cost: float) -> None:
        assert isinstance(me, Clasher)
        movement.pay(me, cost)

    def move(self, fight: Fight, table: Table, me: Fighter, path: tuple[int, ...]) -> None:
        assert isinstance(me, Clasher)
        movement.move(fight, table, me, path)

    def path_marks(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[Mark]:
        return overlays.interruption_marks(fight, cast(Clasher, me), path)

    # Actions

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str:
        return refusals.refusal(fight, cast(Clasher, me), action)

    def act(self, fight: Fight, table: Table, me: Fighter, action: Action) -> None:
        assert isinstance(me, Clasher)
        deeds.act(fight, table, me, action)

    def reach_of(self, fight: Fight, me: Fighter) -> tuple[float, int]:
        assert isinstance(me, Clasher)
        first = me.stance.first
        return first.reach, first.mode

    def can_hurt(self, fight: Fight, me: Fighter, foe: Fighter) -> bool:
        return ranges.can_hurt(fight, cast(Clasher, me), cast(Clasher, foe))

    # Bots and people

    def think(self, fight: Fight, me: Fighter) -> Action:
        assert isinstance(me, Clasher)
        return bot.basic(fight, me) if me.plan.basic else bot.default(fight, me)

    def decide(self, fight: Fight, me: Fighter, topic: str, about: object) -> int:
        assert isinstance(me, Clasher)
        if isinstance(about, Threat):
            return answers.aim(fight, me, about) if topic == names.AIM else answers.guard(me, about)
        if isinstance(about, Clasher):
            return answers.mercy(fight, me, about) if topic == names.MERCY else answers.interrupt(fight, me, about)
        return answers.position(fight, me, bool(about))

    def ask(self, fight: Fight, me: Fighter, topic: str, about: object) -> Question:
        own = cast(Clasher, me)
        if topic == names.AIM:
            return questions.aim(fight, own, cast(Threat, about))
        if topic == names.GUARD:
            return questions.guard(fight, own, cast(Threat, about))
        if topic == names.WHERE:
            return questions.position(fight, own, cast("tuple[int, ...]", about))
        if topic == names.INTERRUPT:
            return questions.interrupt(fight, own, cast(Clasher, about))
        return questions.mercy(fight, own, cast(Clasher, about))

    def offers(self, fight: Fight, me: Fighter, target: Fighter | None) -> list[Offer]:
        return offers.offers(fight, cast(Clasher, me), None if target is None else cast(Clasher, target))

    def preview(self, fight: Fight, me: Fighter, action: Action) -> Preview:
        return previews.preview(fight, cast(Clasher, me), action)

    def overlay(self, fight: Fight, key: str, me: Fighter, other: Fighter | None = None) -> list[Mark]:
        if key == "position":
            return overlays.position_marks(fight, cast(Clasher, me))
        if key == "charge":
            return overlays.charge_marks(fight, cast(Clasher, me))
        return super().overlay(fight, key, me, other)

    def status(self, fight: Fight, me: Fighter) -> Status:
        return sheets.status(fight, cast(Clasher, me))

    def stat_block(self, id: int) -> list[tuple[str, str]]:
        return sheets.stat_block(self.armory, id)

    def odds(self, fight: Fight, me: Fighter, target: Fighter, flags: dict[str, Any]) -> dict[str, Any]:
        return previews.odds(fight, cast(Clasher, me), cast(Clasher, target), flags)

    # The GM, and runs of fights

    def set_hp(self, fight: Fight, table: Table, me: Fighter, hp: int) -> None:
        own = cast(Clasher, me)
        own.hp = hp
        if hp:
            own.dead = own.unconscious = False
            fight.set_down(own, False)
        elif not own.down:
            damage.fall(fight, table, own, False)

    def set_condition(self, fight: Fight, me: Fighter, condition: str, on: bool) -> None:
        cast(Clasher, me).set_flag(CONDITIONS[condition], on)

    def after_overrule(self, fight: Fight, table: Table) -> None:
        for me in everyone(fight):
            if me.grip >= 0 and not reach.adjacent(fight, me, fighter(fight, me.grip)):
                holds.part(fight, table, me)

    def conditions(self) -> tuple[str, ...]:
        return tuple(CONDITIONS)

    def carry_over(self, fight: Fight, me: Fighter, earlier: Fight, was: Fighter) -> None:
        own = cast(Clasher, me)
        own.hp, own.dead, own.unconscious = min(was.hp, own.max_hp), was.dead, was.down and not was.dead
        fight.set_down(own, was.down)

    def rest(self, fight: Fight, table: Table, me: Fighter) -> None:
        own = cast(Clasher, me)
        if not own.dead:
            pool = own.stance.profile.pool
            own.hp, own.unconscious = max(pool, own.max_hp - own.wounds_taken() * pool), False
            fight.set_down(own, False)
