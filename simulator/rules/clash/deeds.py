"""Carrying out this system's actions."""

from __future__ import annotations

from simulator.bots.plans import nearest
from simulator.fight.actions import Action
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import clashing, damage, holds, maneuvers, movement, names, ranges
from simulator.rules.clash.aims import THROW_MAIN, Aim
from simulator.rules.clash.stances import CONDITIONS
from simulator.rules.clash.state import Clasher, fighter


def act(fight: Fight, table: Table, me: Clasher, action: Action) -> None:
    """Carry out a legal action."""
    kind = action.kind
    if kind == names.ATTACK:
        aim = me.stance.by_key[action.option]
        foe = fight.fighters[action.target]
        assert isinstance(foe, Clasher)
        if aim.gift is not None:
            _cast(fight, table, me, aim, action)
        elif me.charge_from >= 0 and ranges.charge_mask(fight, me, foe, aim.bit):
            _charge(fight, table, me, aim, foe)
        else:
            me.actions -= 1
            if me.moved:
                me.end_move()
            clashing.clash(fight, table, me, aim, foe)
        if aim.dice is not None:
            me.struck = fight.tick
    elif kind == names.CHARGE:
        if movement.move(fight, table, me, action.path):
            _charge(fight, table, me, me.stance.by_key[action.option], fighter(fight, action.target))
    elif kind == names.SECOND:
        me.response = False
        me.end_move()
        table.count("two_weapons")
        if table.logs:
            table.note(f"{me.name} spends its Response on a two-weapon attack.", me)
        clashing.clash(fight, table, me, me.stance.by_key[action.option], fighter(fight, action.target))
    elif kind == names.RELEASE:
        holds.part(fight, table, me)
    else:
        me.actions -= 1
        me.end_move()
        _other(fight, table, me, action)


def targets_of(fight: Fight, me: Clasher, aim: Aim, action: Action) -> list[Clasher]:
    """All that an attack is aimed at, the main target first; empty if an area holds no enemy to be that."""
    if action.cell < 0 or aim.gift is None:
        return [fighter(fight, id) for id in (action.target, *action.others)]
    inside = ranges.caught(fight, me, action.cell, aim.gift.area)
    foes = [other for other in inside if other.side != me.side and not other.down]
    if not foes:
        return []
    chosen: list[Fighter] = [other for other in foes if other.id == action.target]
    if not chosen:
        gaps = [fight.board.gap(action.cell, 1, other.cell, other.size) for other in foes]
        chosen = [other for place, other in enumerate(foes) if gaps[place] == min(gaps)]
    main = fighter(fight, nearest(fight, me, chosen).id)
    return [main, *[other for other in inside if other is not main]]


def _cast(fight: Fight, table: Table, me: Clasher, aim: Aim, action: Action) -> None:
    targets = targets_of(fight, me, aim, action)
    me.actions -= 1
    me.end_move()
    if len(targets) > 1:
        clashing.clash_many(fight, table, me, aim, targets[0], targets[1:])
    else:
        clashing.clash(fight, table, me, aim, targets[0])


def _charge(fight: Fight, table: Table, me: Clasher, aim: Aim, foe: Clasher) -> None:
    table.count("charge")
    if table.logs:
        table.note(f"{me.name} Charges: the attack is part of the move.", me)
    me.end_move()
    clashing.clash(fight, table, me, aim, foe)


def _other(fight: Fight, table: Table, me: Clasher, action: Action) -> None:
    kind = action.kind
    if kind == names.RECOVER:
        me.set_flag(CONDITIONS[action.option], False)
        me.wary = me.wary or action.option == "blinded"
        if table.logs:
            text = "to stand up" if action.option == "floored" else f"and is no longer {action.option}"
            table.note(f"{me.name} spends an Action {text}.", me)
    elif kind == names.ESCAPE:
        holds.escape(fight, table, me)
    elif kind == names.READY:
        _ready(fight, table, me, action.item, action.option != "off")
    else:
        aim, target = me.stance.by_key[action.option], fighter(fight, action.target)
        if kind == names.WARD:
            if table.logs:
                table.note(f"{me.name} casts {aim.name}.", me)
            clashing.put_ward(fight, table, target, aim.ward)
        else:
            damage.hit_the_fallen(table, me, target, aim)
            if aim.thrown:
                maneuvers.let_fly(fight, table, me, aim.code == THROW_MAIN, target, "The thrown")


def hands_after(me: Clasher, item: int, main: bool) -> tuple[int, int]:
    """What its hands hold once it has taken an item in one of them."""
    weapons = me.armory.weapons
    if weapons[item].two_handed:
        return item, -1
    if main:
        return item, me.off
    return -1 if me.main >= 0 and weapons[me.main].two_handed else me.main, item


def _ready(fight: Fight, table: Table, me: Clasher, item: int, main: bool) -> None:
    lying = item not in me.pack
    if lying:
        fight.lift(item)
    hands = hands_after(me, item, main)
    stowed = [held for held in (me.main, me.off) if held >= 0 and held not in hands]
    me.pack = tuple([each for each in me.pack if each != item] + stowed)
    me.main, me.off = hands
    me.restance()
    if table.logs:
        called = fight.rules.item_names
        away = f", and stows its {' and '.join([called[each] for each in stowed])}" if stowed else ""
        table.note(f"{me.name} {'picks up the' if lying else 'draws its'} {called[item]}{away}.", me)
