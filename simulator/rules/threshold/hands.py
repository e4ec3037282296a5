"""Drawing, picking up and repairing."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import telling
from simulator.rules.threshold.gear import BOTH_HANDS_ON, READY_ITEMS, Kit
from simulator.rules.threshold.status import Warrior, rekit, set_wear, spend_action, state_of
from simulator.rules.threshold.terms import DAMAGED, GRIPS, SOUND


def regripped(me: Warrior, item: int, grip: str) -> tuple[int, int, bool]:
    """The main hand, off hand and two-handed grip after putting `item` in "main", "off" or "both"."""
    items = me.book.armory.items
    main, off = -1 if me.main == item else me.main, -1 if me.off == item else me.off
    if grip == "off":
        return (-1 if main >= 0 and items[main].hands == 2 else main), item, False
    if grip == "both" or items[item].hands == 2:
        return item, -1, items[item].hands == 1
    return item, off, False


def kit_with(fight: Fight, me: Warrior, item: int, grip: str) -> Kit:
    """The kit that `me` would have with `item` in that grip."""
    main, off, both = regripped(me, item, grip)
    return me.book.armory.holding(me.kit.body, main, off, state_of(me) | (BOTH_HANDS_ON if both else 0), fight.wear)


def grip_refusal(me: Warrior, item: int, grip: str) -> str:
    """Why `me` cannot hold `item` so."""
    items = me.book.armory.items
    weapon = items[item]
    if grip not in GRIPS or (weapon.hands == 2 and grip != "both"):
        return f"The {weapon.name} takes both hands"
    main, off, both = regripped(me, item, grip)
    if main == me.main and off == me.off and both == me.grip:
        return f"The {weapon.name} is held so already"
    if me.main >= 0 and items[me.main].natural and (me.main != main or both):
        return f"The {items[me.main].name} is part of {me.name}"
    if me.off >= 0 and items[me.off].natural and (me.off != off or both):
        return f"The {items[me.off].name} is part of {me.name}"
    strength = me.kit.body.strength
    needed = weapon.needs(both, grip == "off")
    if 2 * strength < needed:
        return f"STR {strength} is under half of the {needed} that the {weapon.name} would need"
    if grip == "off" and main >= 0 and 2 * strength < items[main].needs(False, False):
        return f"The {items[main].name} is too heavy for one hand"
    return ""


def best_grip(me: Warrior, item: int) -> str:
    """How a bot holds a weapon: a shield in the off hand, and in both hands what is too heavy for one."""
    weapon = me.book.armory.items[item]
    if weapon.hands == 2 or (me.kit.body.strength < weapon.str_required and not weapon.shield):
        return "both"
    return "off" if weapon.shield else "main"


def within_grasp(fight: Fight, me: Warrior, item: int) -> bool:
    """Whether an item lies on or next to the fighter's cells, over a clear line."""
    cell = fight.lies_at(item)
    return cell >= 0 and reach.touches(fight, me.cell, me.size, cell)


def draw(fight: Fight, table: Table, me: Warrior, item: int, grip: str) -> None:
    """Put a ready item in hand, for free before an attack."""
    me.drew = True
    _hold(fight, table, me, item, grip, "shifts" if item in (me.main, me.off) else "draws")


def take(fight: Fight, table: Table, me: Warrior, item: int, grip: str) -> None:
    """The action of taking an item from the inventory or the ground."""
    spend_action(me)
    packed = item in me.pack
    me.pack = tuple([other for other in me.pack if other != item])
    fight.lift(item)
    _hold(fight, table, me, item, grip, "unpacks" if packed else "picks up")


def _hold(fight: Fight, table: Table, me: Warrior, item: int, grip: str, verb: str) -> None:
    """What leaves the hands stays ready while there is room, and otherwise goes to the inventory."""
    items = me.book.armory.items
    had = [me.main, me.off, *me.spare]
    me.main, me.off, me.grip = regripped(me, item, grip)
    rest = [other for other in had if other >= 0 and other != me.main and other != me.off]
    room = READY_ITEMS - len([held for held in (me.main, me.off) if held >= 0 and not items[held].natural])
    me.spare = tuple(rest[:room])
    me.pack = (*me.pack, *rest[room:])
    rekit(fight, me)
    if table.logs:
        where = "both hands" if grip == "both" else f"the {grip} hand"
        packed = "".join([f" The {items[other].name} goes to the inventory." for other in rest[room:]])
        table.note(f"{me.name} {verb} the {items[item].name}, now in {where}.{packed}", me)


def repairable(fight: Fight, me: Warrior) -> list[int]:
    """The damaged items that it carries."""
    return [item for item in (me.main, me.off, *me.spare, *me.pack) if item >= 0 and fight.wear[item] == DAMAGED]


def repair(fight: Fight, table: Table, me: Warrior, item: int) -> None:
    """A Shift of work and a Crafts roll."""
    test = me.book.rolls.test(me.kit.body.skill("crafts"), 0)
    mended = test.ranks[table.roll(test.roll, me.id, "Crafts roll")] > 0
    if mended:
        set_wear(fight, item, SOUND)
        rekit(fight, me)
    if table.logs:
        rolled = telling.result(test, table.rolled[0], [])
        fate = "It is repaired." if mended else "It stays damaged."
        name = me.book.armory.items[item].name
        table.note(f"{me.name} works a Shift on the {name} and rolls Crafts: {rolled}. {fate}", me, mended, "roll")
