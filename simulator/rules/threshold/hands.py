"""Weapons in hand: grips, drawing, picking up and repairing. `kits` has what a grip does to a roll."""

from __future__ import annotations

from simulator.fight import items, supplies
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import movement
from simulator.rules.threshold.display import log
from simulator.rules.threshold.kits import Kit
from simulator.rules.threshold.sheet import READY_ITEMS
from simulator.rules.threshold.state import Combatant
from simulator.rules.threshold.terms import BOTH, GRIPS


def regripped(me: Combatant, item: int, grip: str) -> tuple[int, int, bool]:
    """The main hand, the off hand and the two-handed grip, after taking `item` in one of the `GRIPS`."""
    weapons = me.kit.armory.items
    main, off = -1 if me.main == item else me.main, -1 if me.off == item else me.off
    if grip == OFF:
        return (-1 if main >= 0 and weapons[main].hands == 2 else main), item, False
    if grip == BOTH or weapons[item].hands == 2:
        return item, -1, weapons[item].hands == 1
    return item, off, False


def kit_with(fight: Fight, me: Combatant, item: int, grip: str) -> Kit:
    """The kit that `me` would have with `item` in that grip."""
    main, off, both = regripped(me, item, grip)
    armory = me.kit.armory
    return armory.kit(me.kit.sheet, armory.hands(main, off, both, fight.damaged), me.conditions)


def grip_refusal(me: Combatant, item: int, grip: str) -> str:
    """Why `me` cannot hold `item` so."""
    weapons = me.kit.armory.items
    weapon, strength = weapons[item], me.kit.sheet.strength
    if grip not in GRIPS or (weapon.hands == 2 and grip != BOTH):
        return f"The {weapon.name} takes both hands"
    main, off, both = regripped(me, item, grip)
    if main == me.main and off == me.off and both == me.grip:
        return f"The {weapon.name} is held so already"
    for now, then in ((me.main, main), (me.off, off)):
        if now >= 0 and weapons[now].natural and (now != then or both):
            return f"The {weapons[now].name} is part of {me.name}"
    if weapon.is_unusable(strength, both, grip == OFF):
        return (
            f"STR {strength} is under half of the {weapon.needs(both, grip == OFF)} that the {weapon.name} would need"
        )
    if grip == OFF and main >= 0 and weapons[main].is_unusable(strength, False, False):
        return f"The {weapons[main].name} is too heavy for one hand"
    return ""


def usual_grip(me: Combatant, item: int) -> str:
    """A shield goes in the off hand, and what is too heavy for one hand goes in both."""
    weapon = me.kit.armory.items[item]
    if weapon.hands == 2 or (me.kit.sheet.strength < weapon.str_required and not weapon.shield):
        return BOTH
    return OFF if weapon.shield else MAIN


def draw(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Drawing a ready item is free before one's own attack."""
    me.drew = True
    _hold(fight, table, me, action.item, action.option, "shifts" if action.item in (me.main, me.off) else "draws")


def take(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Taking an item from the inventory or the ground is an action."""
    movement.spend_action(fight, table, me)
    _hold(fight, table, me, action.item, action.option, "unpacks" if action.item in me.pack else "picks up")


def _hold(fight: Fight, table: Table, me: Combatant, item: int, grip: str, verb: str) -> None:
    """Three items can be ready, those in hand included. Whatever no longer fits goes to the inventory."""
    weapons = me.kit.armory.items
    items.fetch(fight, me, item)
    had = [me.main, me.off, *me.ready]
    me.main, me.off, me.grip = regripped(me, item, grip)
    rest = [other for other in had if other >= 0 and other != me.main and other != me.off]
    room = READY_ITEMS - len([held for held in (me.main, me.off) if held >= 0 and not weapons[held].natural])
    room = max(room - len(supplies.carried(fight, me)), 0)
    me.ready = tuple(rest[:room])
    me.pack = (*me.pack, *rest[room:])
    me.refresh(fight)
    if table.logs:
        where = "both hands" if grip == BOTH else f"the {grip} hand"
        packed = "".join([f" The {weapons[other].name} goes to the inventory." for other in rest[room:]])
        table.note(f"{me.name} {verb} the {weapons[item].name}, now in {where}.{packed}", me)


def repairable(fight: Fight, me: Combatant) -> list[int]:
    """The damaged items that it carries."""
    return [item for item in items.carried(me) if item in fight.damaged]


def repair(fight: Fight, table: Table, me: Combatant, item: int) -> None:
    """A Shift of work and a Crafts roll mend a damaged item."""
    crafts = me.kit.crafts
    mended = crafts.d20.succeeds(crafts.d20.roll_for(table, me.id, "Crafts roll"))
    if mended:
        items.set_damaged(fight, me, item, False)
    if table.logs:
        text = f"{me.name} works a Shift on the {fight.rules.item_names[item]} and rolls Crafts"
        fate = "It is repaired." if mended else "It stays damaged."
        table.note(f"{text}: {log.result(crafts, table.rolled[0])}. {fate}", me, mended, "roll")
