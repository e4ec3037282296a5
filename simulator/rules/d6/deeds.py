"""The actions of a turn: when each is allowed, and what it does."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import attacks, harm, movement, tactics
from simulator.rules.d6.blows import PART, SHOTS, Blow
from simulator.rules.d6.conditions import DODGING, ENSNARED, HELPLESS, PRONE, SLOWED, named
from simulator.rules.d6.state import Combatant, combatant

ATTACK: Final = "attack"
"""On `target`, with the main hand or else the `item` in the off hand. `option` is the kind of called shot, `amount`
the row of its part, and `text` the mark of a precise shot."""
DODGE: Final = "dodge"
RUN: Final = "run"
STAND: Final = "stand"
BREAK_FREE: Final = "break_free"
PICK_UP: Final = "pick_up"
"""Take `item` into the main hand."""
STABILISE: Final = "stabilise"
"""Tend `target`."""
TEND: Final = "tend"
"""After the fight, `target` tends the fighter whose id is `item`."""


def blow_of(fight: Fight, me: Combatant, action: Action) -> Blow:
    """The blow that an attack action describes."""
    grip = me.grip if action.item < 0 else me.sheet.grip(action.item)
    target = fight.fighters[action.target]
    assert isinstance(target, Combatant)
    blow = Blow(me, target, grip, action.option)
    if action.option:
        blow.row = action.amount
        blow.aim = action.text
    return blow


def act(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Carry out a legal action."""
    kind = action.kind
    if kind == ATTACK:
        if me.swings:
            me.swings -= 1
        else:
            me.spend_action()
            me.swings = me.sheet.attacks - 1
        attacks.strike(fight, table, blow_of(fight, me, action))
    elif kind == RUN:
        movement.run(table, me)
    elif kind == STAND:
        me.lift(PRONE)
        movement.pay(table, me, me.move_left)
        if table.logs:
            table.note(f"{me.name} stands up, which takes the turn's move.", me)
    elif kind == TEND:
        me.tended = (*me.tended, action.item)
        harm.stabilise(table, me, combatant(fight.fighters[action.item]))
    else:
        me.spend_action()
        _use_action(fight, table, me, action)


def _use_action(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    if action.kind == DODGE:
        me.flags |= DODGING
        me.dodges += 1
        table.count("dodges")
        if table.logs:
            table.note(f"{me.name} dodges: attackers have disadvantage this round.", me)
    elif action.kind == BREAK_FREE:
        tactics.break_free(fight, table, me)
    elif action.kind == STABILISE:
        harm.stabilise(table, me, combatant(fight.fighters[action.target]))
    else:
        fight.lift(action.item)
        me.main = action.item
        me.rearm()
        if table.logs:
            table.note(f"{me.name} picks up the {me.grip.weapon.name}.", me)


def refusal(fight: Fight, me: Combatant, action: Action) -> str:
    """Why `me` cannot take this action; empty if it can."""
    kind = action.kind
    if me.down:
        return f"{me.name} is down"
    if kind == TEND:
        return _tend_refusal(fight, me, action.item)
    if me.flags & HELPLESS:
        return f"{me.name} is {named(me.flags & HELPLESS)[0]}"
    if kind == STAND:
        if not me.flags & PRONE:
            return f"{me.name} is not prone"
        return "Standing up takes a whole move" if me.moved or me.move_left < EPSILON else ""
    if kind not in (ATTACK, DODGE, RUN, BREAK_FREE, PICK_UP, STABILISE):
        return "There is no such action in this system"
    if not (me.actions or (kind == ATTACK and me.swings)):
        return f"{me.name} has used this round's action"
    if kind == ATTACK:
        return attack_refusal(fight, me, action)
    if kind == RUN:
        return fight.rules.held(me) or (f"{me.name} is slowed" if me.flags & SLOWED else "")
    if kind == BREAK_FREE:
        return "" if me.flags & ENSNARED else f"{me.name} is not ensnared"
    if kind == PICK_UP:
        return _pick_up_refusal(fight, me, action.item)
    if kind == STABILISE:
        return _stabilise_refusal(fight, me, action.target)
    return ""


def attack_refusal(fight: Fight, me: Combatant, action: Action) -> str:
    """Why an attack cannot be made, leaving aside whether `me` is free to act."""
    if action.target < 0:
        return "Choose a target"
    target = fight.fighters[action.target]
    if target.side == me.side:
        return f"{target.name} is not an enemy"
    if target.down:
        return f"{target.name} is down"
    if action.item >= 0 and action.item != me.off:
        return f"{me.name} does not hold that in the off hand"
    if action.option not in SHOTS or (action.option == PART and not 0 <= action.amount < len(me.sheet.settings.parts)):
        return "There is no such called shot"
    return sight_of(fight, blow_of(fight, me, action)).refusal


def sight_of(fight: Fight, blow: Blow) -> reach.Sight:
    """The line of a blow."""
    grip = blow.grip
    name = attacks.wielded(grip.weapon) if grip.weapon.item >= 0 else "a bare hand"
    return reach.sight(fight, blow.attacker, blow.target, grip.reach, grip.mode, name)


def _pick_up_refusal(fight: Fight, me: Combatant, item: int) -> str:
    cell = fight.lies_at(item)
    if cell < 0:
        return "That is not on the ground"
    if me.main >= 0:
        return f"{me.name}'s main hand is full"
    return "" if reach.touches(fight, me.cell, me.size, cell) else f"{me.name} is not beside it"


def _patient_refusal(fight: Fight, me: Combatant, who: int) -> str:
    if not 0 <= who < len(fight.fighters):
        return "Choose a dying ally"
    ally = combatant(fight.fighters[who])
    if ally.side != me.side:
        return f"{ally.name} is not an ally"
    return "" if ally.dies_after else f"{ally.name} is not dying"


def _stabilise_refusal(fight: Fight, me: Combatant, who: int) -> str:
    refused = _patient_refusal(fight, me, who)
    if refused or reach.adjacent(fight, me, fight.fighters[who]):
        return refused
    return f"{me.name} is not beside {fight.fighters[who].name}"


def _tend_refusal(fight: Fight, me: Combatant, who: int) -> str:
    if not fight.over:
        return "The fight is not over"
    return _patient_refusal(fight, me, who) or (f"{me.name} has tried already" if who in me.tended else "")
