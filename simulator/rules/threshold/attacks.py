"""An attack from start to end: reactions, the rolls, damage, criticals and stunts."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, WALL
from simulator.fight import moves, paths, reach
from simulator.fight.actions import Action
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold import blows, telling
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.gear import Wield
from simulator.rules.threshold.rolls import (
    ACE,
    BACK,
    BLOW,
    BULLSEYE,
    MAY_TRADE,
    STOPPED,
    STUNT,
    SUCCESS,
    Exchange,
    landed,
)
from simulator.rules.threshold.status import Warrior, hurt, lose, rekit, set_condition, set_wear, spend_action, warrior
from simulator.rules.threshold.terms import (
    ACE_EFFECT,
    BROKEN,
    BULLSEYE_EFFECT,
    BYPASS,
    CONDITIONS,
    COUNTER,
    DAMAGED,
    DEATH_CLOCK,
    EVADE,
    EVADE_TO,
    FREE_ATTACK,
    NO_EFFECT,
    OFF,
    PRONE,
    REACTION,
    SHOVE,
    SWEEP,
    TAKE_IT,
    THROW,
    TRIP,
    VOLLEY,
)

SHOVE_M: Final = 2.0
VOLLEY_M: Final = 2.0
_ACES: Final = ACE | ACE << BACK
_CRITICAL: Final = ACE | BULLSEYE
_COUNTERED: Final = BLOW << BACK


def attack(fight: Fight, table: Table, me: Warrior, action: Action) -> None:
    """The attack action."""
    spend_action(me)
    me.struck = action.target
    if action.amount:
        me.hp -= action.amount
        if table.logs:
            text = f"{me.name} spends {action.amount} HP to lower the Stunt Threshold."
            table.emit(Event("damage", text, me.id, amount=action.amount))
    stunt = action.option
    if stunt == SWEEP or stunt == VOLLEY:  # noqa: SIM109 - quicker than building a tuple
        _area(fight, table, area_blows(fight, me, action), action.text)
    else:
        target = fight.fighters[action.target]
        assert isinstance(target, Warrior)
        strike(fight, table, blows.aimed(me, target, action.item, stunt, action.amount), action.text)


def volley_cells(fight: Fight, centre: int) -> list[int]:
    """The cells that a volley on `centre` falls on."""
    board = fight.board
    near = [cell for cell in board.around(centre, VOLLEY_M + EPSILON) if board.terrain[cell] != WALL]
    return [centre, *[cell for cell in near if board.line(centre, cell, fight.shut).obstacle != WALL]]


def area_blows(fight: Fight, me: Warrior, action: Action) -> list[Blow]:
    """A blow for each fighter that a sweep or volley catches. The one aimed at comes first, and is hit as usual."""
    wield = me.kit.hands[action.item]
    assert wield is not None
    if action.option == SWEEP:
        aimed = fight.fighters[action.target]
        caught = reach.in_reach(fight, me, wield.reach, wield.mode)
        if not caught or caught[0] is not aimed:
            caught = [aimed, *[foe for foe in caught if foe is not aimed]]
    else:
        found = [fight.occupant[cell] for cell in volley_cells(fight, action.cell) if cell in fight.occupant]
        caught = [other for other in dict.fromkeys(found) if other is not me]
        aimed = fight.occupant.get(action.cell, me)
    made: list[Blow] = []
    for other in caught:
        assert isinstance(other, Warrior)
        blow = blows.aimed(me, other, action.item, action.option, action.amount)
        blow.beside = other is not aimed
        if made and blow.stroke.test is not made[0].stroke.test:
            blow.stroke = blow.stroke.sharing(made[0].stroke.test)  # There is one attack die.
        made.append(blow)
    return made


def strike(fight: Fight, table: Table, blow: Blow, words: str) -> None:
    """One attack on one target."""
    exchange, aim = _declare(fight, table, blow), blow.target.cell
    fight.attacks += 1
    outcome = table.contest(exchange, blow.attacker.id, blow.target.id)
    if table.logs:
        telling.attack_roll(table, blow, table.rolled[0])
        telling.reaction_roll(table, blow, exchange, table.rolled[-1], outcome)
    if outcome:
        _land(fight, table, blow, outcome, words)
    if blow.wield.hand == THROW:
        _thrown(fight, table, blow, aim)
    if outcome & _ACES:
        _aces(fight, table, blow)


def _area(fight: Fight, table: Table, caught: list[Blow], words: str) -> None:
    """One attack die against several targets, each of whom may react before it is rolled."""
    for blow in caught:
        _declare(fight, table, blow)
    first = caught[0]
    fight.attacks += 1
    die = table.roll(first.stroke.test.roll, first.attacker.id, "attack")
    if table.logs:
        telling.attack_roll(table, first, table.rolled[0])
    seen = 0
    for blow in caught:
        exchange = blow.stroke.exchanges[blow.reaction]
        assert exchange is not None
        guard = exchange.second
        if guard is None:
            outcome = exchange.blows[die]
        else:
            outcome = exchange.judge(die, table.roll(guard, blow.target.id, exchange.second_why))
        if table.logs:
            telling.reaction_roll(table, blow, exchange, table.rolled[-1], outcome)
        if outcome:
            _land(fight, table, blow, outcome, words)
            seen |= outcome
    if seen & _ACES:
        for blow in caught:
            _aces(fight, table, blow)


def _declare(fight: Fight, table: Table, blow: Blow) -> Exchange:
    """Let the target choose its reaction, and give the contest that follows."""
    target, reaction = blow.target, TAKE_IT
    if table.logs:
        telling.declared(fight, table, blow)
    if target.reactions and blows.can_react(target):
        reaction = blow.reaction = table.choose(fight, target, REACTION, blow)
        if reaction != TAKE_IT:
            target.reactions -= 1
            if target.book.reaction_costs_action:
                target.acted = True
            if reaction >= COUNTER:
                fight.attacks += 1
    return blow.stroke.exchanges[reaction] or blow.stroke.exchange(reaction)


def _land(fight: Fight, table: Table, blow: Blow, outcome: int, words: str) -> None:
    """Apply an exchange in which some die succeeded. An attack and its counterattack land together."""
    attacker, target = blow.attacker, blow.target
    blow.outcome = outcome
    if blow.beside or outcome & MAY_TRADE:
        outcome = blows.settle(fight, table, blow, outcome)
    if outcome & _COUNTERED:
        blow.back = blow.answer(blow.reaction)
    bits = outcome & BLOW
    if outcome & STOPPED:
        bits = 0
        if table.logs and blow.reaction >= COUNTER:
            telling.traded(table, blow)
        _stopped(fight, table, blow, bool(outcome & SUCCESS))
    damage = _hit(fight, table, blow, bits) if bits else 0
    if outcome & _COUNTERED and blow.back is not None:
        damage_back = _hit(fight, table, blow.back, outcome >> BACK & BLOW)
        if damage_back:
            table.count("counter")
            if not attacker.down:
                hurt(fight, table, target, attacker, damage_back, blow.back.to_clock)
    if damage:
        wield = blow.wield
        if wield.mode == reach.LONG and reach.strikes(fight, attacker, target, wield.reach, wield.mode) == reach.PAST:
            table.count("past")
        hurt(fight, table, attacker, target, damage, blow.to_clock)
    if bits & STUNT or (table.logs and bits and blow.stroke.stunt):
        _stunt(fight, table, blow, bits, words)


def _aces(fight: Fight, table: Table, blow: Blow) -> None:
    """The extra effects of Aces, which wait until all the blows of an attack have landed."""
    if landed(blow.outcome) & ACE and not blow.beside:
        _ace(fight, table, blow)
    if blow.back is not None and blow.outcome >> BACK & ACE:
        _ace(fight, table, blow.back)


def _hit(fight: Fight, table: Table, blow: Blow, bits: int) -> int:
    """The damage of a blow that was not stopped."""
    effect = NO_EFFECT
    if bits & _CRITICAL and not blow.beside:
        table.count("critical")
        if bits & BULLSEYE:
            blow.bits = bits
            effect = table.choose(fight, blow.attacker, BULLSEYE_EFFECT, blow)
    if table.logs:
        telling.hit(table, blow, bits, effect)
    damage = blows.damage(table, blow, bits, effect == BYPASS)
    if effect == DEATH_CLOCK:
        blow.to_clock = damage // 2
    return damage


def _stopped(fight: Fight, table: Table, blow: Blow, succeeded: bool) -> None:
    me = blow.target
    if blow.reaction == EVADE:
        if succeeded:
            table.count("evade")
        if evade_cells(fight, me):
            cell = table.choose(fight, me, EVADE_TO, blow)
            if cell != me.cell:
                moves.shift(fight, table, me, cell, "slips away")
        elif table.logs:
            table.note(f"{me.name} has nowhere to go, and stays.", me)
    elif succeeded:
        table.count("parry")
        guard = blows.hand_of(me.kit, blow.reaction)
        if blows.overcomes(table, blow, guard):
            item = me.off if guard.hand == OFF else me.main
            table.count("broken" if guard.damaged else "damaged")
            set_wear(fight, item, BROKEN if guard.damaged else DAMAGED)
            if guard.damaged:
                lose(fight, me, item)
            rekit(fight, me)
            if table.logs:
                fate = "broken for good" if guard.damaged else "damaged"
                table.note(f"{me.name}'s {guard.weapon.name} is {fate}.", me, True)


def evade_cells(fight: Fight, me: Warrior) -> list[int]:
    """Where a won Evade can end."""
    return [] if me.holding >= 0 or me.held_by >= 0 else paths.free_moves(fight, me, me.book.evade)


def _stunt(fight: Fight, table: Table, blow: Blow, bits: int, words: str) -> None:
    target, stunt = blow.target, blow.stroke.stunt
    if table.logs:
        telling.stunt(table, blow, bool(bits & STUNT), words)
    if not bits & STUNT:
        return
    table.count("stunt")
    if target.down:
        return
    if stunt in CONDITIONS:
        set_condition(fight, target, stunt, True)
        if table.logs:
            table.note(f"{target.name} is {stunt}.", target, True)
    elif stunt == SHOVE:
        path = paths.pushed(fight, target, blow.attacker, SHOVE_M)
        if path:
            moves.shift(fight, table, target, path[-1], "is shoved")
        elif table.logs:
            table.note(f"{target.name} has no room to be shoved.", target)


def free_targets(fight: Fight, blow: Blow) -> list[Warrior]:
    """Whom an Ace's free attack could be made on."""
    me, wield = blow.attacker, present_wield(blow)
    if blow.free or me.down or wield is None or wield.hand == THROW:
        return []
    return [warrior(foe) for foe in reach.in_reach(fight, me, wield.reach, wield.mode) if foe is not blow.target]


def present_wield(blow: Blow) -> Wield | None:
    """The weapon of a blow as its wielder holds it now, which a Parry or a stunt may have changed."""
    wield = blow.attacker.kit.hands[blow.wield.hand]
    return wield if wield is not None and wield.weapon is blow.wield.weapon else None


def can_trip(blow: Blow) -> bool:
    """Whether an Ace could still knock the target prone."""
    return not (blow.target.down or blow.target.prone)


def _ace(fight: Fight, table: Table, blow: Blow) -> None:
    me, target = blow.attacker, blow.target
    if not can_trip(blow) and not free_targets(fight, blow):
        return
    effect = table.choose(fight, me, ACE_EFFECT, blow)
    if effect == TRIP:
        test = target.kit.agility
        face = table.roll(test.roll, target.id, "AGL roll to stay standing")
        if not test.ranks[face]:
            set_condition(fight, target, PRONE, True)
        if table.logs:
            result = "stays standing" if test.ranks[face] else "falls prone"
            figures = f"{face}{table.rolled[0].all_faces()} against AGL {test.skill}"
            table.note(f"The Ace staggers {target.name}, who rolls {figures} and {result}.", target, True, "roll")
    elif effect >= FREE_ATTACK:
        wield = present_wield(blow)
        assert wield is not None
        free = blows.aimed(me, warrior(fight.fighters[effect - FREE_ATTACK]), wield.hand, "", 0)
        free.free = True
        if table.logs:
            table.note(f"The Ace gives {me.name} a free attack.", me, True)
        strike(fight, table, free, "")


def _thrown(fight: Fight, table: Table, blow: Blow, cell: int) -> None:
    """The weapon lands where it was aimed, though its target may have slipped away."""
    me, item = blow.attacker, blow.attacker.main
    lose(fight, me, item)
    fight.drop(item, cell)
    if table.logs:
        text = f"The {blow.wield.weapon.name} lands at {moves.place_name(fight, cell)}."
        table.emit(Event("flight", text, me.id, cells=(me.cell, cell)))
