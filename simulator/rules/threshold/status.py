"""A `threshold` fighter's state, the scene's settings, and the changes that many rules make."""

from __future__ import annotations

from typing import Any, Final

import attr

from simulator.board import EPSILON
from simulator.dice import parse
from simulator.fight.display import Event
from simulator.fight.rules import Rules
from simulator.fight.state import Fight, Fighter
from simulator.fight.tables import Table
from simulator.rules.threshold.gear import (
    BOTH_HANDS_ON,
    IS_DAZED,
    IS_EXHAUSTED,
    IS_HELD,
    IS_HOLDING,
    IS_PRONE,
    Armory,
    Kit,
)
from simulator.rules.threshold.rolls import Rolls
from simulator.rules.threshold.terms import DAMAGED, DAZED, PRONE, SOUND, STUNT_TIERS

D6: Final = parse("d6")


class Book:
    """The settings and gear of one scene: all that the rules look up."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.rolls = Rolls(settings["contest"] == "higher")
        self.armory = Armory(self.rolls, settings["reach_past"], settings["armor"] == "reduction")
        self.redraw: bool = settings["initiative"] == "each_round"
        self.move: float = settings["move_m"]
        self.reactions: int = settings["reactions_per_round"]
        self.reaction_costs_action: bool = settings["reaction_costs_action"]
        self.evade: float = settings["evade_m"]
        self.scatter = parse(str(settings["scatter"]))
        self.thresholds: dict[str, int] = {stunt: settings["stunt_tiers"][tier] for stunt, tier in STUNT_TIERS.items()}


class Outfit:
    """What a fighter starts with."""

    def __init__(self, armory: Armory, sheet: dict[str, Any], wear: list[int]) -> None:
        def add(data: dict[str, Any] | None) -> int:
            if data is None:
                return -1
            wear.append(DAMAGED if data["damaged"] else SOUND)
            return armory.add(data)

        self.first = len(wear)
        self.main = add(sheet["main_hand"])
        self.off = add(sheet["off_hand"])
        self.spare = tuple([add(data) for data in sheet["ready"]])
        self.pack = tuple([add(data) for data in sheet["inventory"]])
        self.items = tuple(range(self.first, len(wear)))
        self.grip: bool = sheet["two_handed_grip"] and self.main >= 0
        body = armory.body(sheet)
        self.hp: int = sheet["hp"] or body.con
        self.kit = armory.holding(body, self.main, self.off, BOTH_HANDS_ON if self.grip else 0, tuple(wear))


@attr.s(auto_attribs=True, slots=True, eq=False, init=False)
class Warrior(Fighter):  # type: ignore[override]
    """A fighter under `threshold`."""

    book: Book
    outfit: Outfit
    kit: Kit
    """Follows from the rest: call `rekit` after changing hands, wear, conditions or holds."""
    grip: bool
    """Both hands are on a one-handed weapon."""
    spare: tuple[int, ...]
    """Ready items that are not in hand."""
    pack: tuple[int, ...]
    reactions: int
    acted: bool
    """This round's action is spent."""
    drew: bool
    """It has drawn for free this turn, so its action can only be an attack."""
    struck: int
    """Whom it has attacked this turn, or -1."""
    prone: bool
    dazed: int
    """Ends of its own turn until the condition lifts."""
    exhausted: int
    holding: int
    held_by: int
    clock: int

    def __init__(self, id: int, rules: Rules, book: Book, outfit: Outfit) -> None:
        super().__init__(id, rules, outfit.hp)
        self.book = book
        self.outfit = outfit
        self.kit = outfit.kit
        self.main = outfit.main
        self.off = outfit.off
        self.grip = outfit.grip
        self.spare = outfit.spare
        self.pack = outfit.pack
        self.reactions = book.reactions
        self.acted = False
        self.drew = False
        self.struck = -1
        self.prone = False
        self.dazed = 0
        self.exhausted = 0
        self.holding = -1
        self.held_by = -1
        self.clock = outfit.kit.body.con


def warrior(fighter: Fighter) -> Warrior:
    """A fighter of this system, as such."""
    assert isinstance(fighter, Warrior)
    return fighter


def state_of(me: Warrior) -> int:
    """Its conditions and holds, as a kit's state."""
    return (
        (IS_PRONE if me.prone else 0)
        | (IS_DAZED if me.dazed else 0)
        | (IS_EXHAUSTED if me.exhausted else 0)
        | (IS_HELD if me.held_by >= 0 else 0)
        | (IS_HOLDING if me.holding >= 0 else 0)
    )


def rekit(fight: Fight, me: Warrior) -> None:
    """Bring `me.kit` up to date."""
    state = state_of(me) | (BOTH_HANDS_ON if me.grip else 0)
    me.kit = me.book.armory.holding(me.kit.body, me.main, me.off, state, fight.wear)


def set_wear(fight: Fight, item: int, wear: int) -> None:
    """Record an item as SOUND, DAMAGED or BROKEN."""
    fight.wear = (*fight.wear[:item], wear, *fight.wear[item + 1 :])


def lose(fight: Fight, me: Warrior, item: int) -> None:
    """Empty the hand that holds `item`."""
    if me.main == item:
        me.main = -1
        me.grip = False
    else:
        me.off = -1
    rekit(fight, me)


def set_condition(fight: Fight, me: Warrior, condition: str, on: bool) -> None:
    """Give or lift a condition. Dazed and exhausted last through the victim's next turn."""
    turns = (2 if fight.actor == me.id else 1) if on else 0
    if condition == PRONE:
        me.prone = on
    elif condition == DAZED:
        me.dazed = turns
    else:
        me.exhausted = turns
    rekit(fight, me)


def spend_action(me: Warrior) -> None:
    """Use the turn's action. A move comes before it or after it, so one that has begun is over."""
    me.actions = 0
    me.acted = True
    if me.moved:
        me.move_left = 0.0


def allowance(me: Warrior) -> tuple[float, float]:
    """The metres left without and with a dash, were it free to move."""
    return me.move_left, me.move_left + (me.book.move if me.actions and not me.drew else 0.0)


def dash(table: Table, me: Warrior) -> None:
    """Spend the action on a second move."""
    me.actions = 0
    me.acted = True
    me.move_left += me.book.move
    if table.logs:
        table.note(f"{me.name} dashes.", me)


def pay_move(table: Table, me: Warrior, cost: float) -> None:
    """Use movement, dashing if what is left falls short."""
    if cost > me.move_left + EPSILON:
        dash(table, me)
    me.move_left = max(0.0, me.move_left - cost)
    me.moved = True


def release(fight: Fight, table: Table, holder: Warrior, why: str) -> None:
    """End the hold that `holder` has on someone. `why` is logged, with the two names for {holder} and {held}."""
    held = warrior(fight.fighters[holder.holding])
    holder.holding = held.held_by = -1
    rekit(fight, holder)
    rekit(fight, held)
    if table.logs:
        table.note(why.format(holder=holder.name, held=held.name), holder)


def hurt(fight: Fight, table: Table, source: Warrior, target: Warrior, damage: int, to_clock: int) -> None:
    """Take damage off HP, and what is left over, with `to_clock`, off the Death Clock."""
    source.dealt += damage
    target.taken += damage
    if damage < target.hp and not to_clock:
        target.hp -= damage
        source.hp_removed += damage
        if table.logs and damage:
            text = f"{target.name} loses {damage} HP and has {target.hp} left."
            table.emit(Event("damage", text, target.id, source.id, amount=damage))
        return
    lost = min(damage, target.hp)
    source.hp_removed += lost
    source.overkill += damage - lost
    to_clock += damage - lost
    target.hp -= lost
    target.clock = max(0, target.clock - to_clock)
    if table.logs:
        clock = f", and {to_clock} from the Death Clock, now at {target.clock}" if to_clock else ""
        table.emit(Event("damage", f"{target.name} loses {lost} HP{clock}.", target.id, source.id, amount=lost))
    if target.hp == 0 or target.clock == 0:
        fall(fight, table, target)


def fall(fight: Fight, table: Table, me: Warrior) -> None:
    """Put a fighter down, dead if its Death Clock has run out."""
    fight.set_down(me)
    me.dead = me.clock == 0
    if table.logs:
        table.note(f"{me.name} {'is dead' if me.dead else 'is down'}.", me, True, "down")
    if me.holding >= 0:
        release(fight, table, me, "The hold on {held} ends.")
    if me.held_by >= 0:
        release(fight, table, warrior(fight.fighters[me.held_by]), "The hold on {held} ends.")


def dying(fight: Fight, table: Table, me: Warrior) -> None:
    """The CON roll of a fighter who is down."""
    test = me.kit.constitution
    face = table.roll(test.roll, me.id, "CON roll against dying")
    lost = 0 if test.ranks[face] else max(0, table.roll(D6, me.id, "Death Clock loss"))
    me.clock = max(0, me.clock - lost)
    if table.logs:
        result = f"a failure; the Death Clock loses {lost} and is at {me.clock}" if lost else "a success"
        table.note(f"{me.name} is dying: {face} against CON {test.skill}, {result}.", me, kind="roll")
    if me.clock == 0:
        fall(fight, table, me)
