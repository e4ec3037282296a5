"""The Clash: two unseen aims, one opposed Test, and the winner's aim."""

from __future__ import annotations

from simulator.fight import moves, reach
from simulator.fight.display import Event, metres
from simulator.fight.paths import Search, Walk
from simulator.fight.reach import LONG
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks, damage, holds, maneuvers, ranges, telling
from simulator.rules.clash.aims import CHANNEL, DAMAGE, EITHER, MAGIC, POSITION, REFLEX, SHIELD, THROW_MAIN, UNSEEN, Aim
from simulator.rules.clash.contests import ATTACKER, roll_once
from simulator.rules.clash.names import AIM, GO_ON, GUARD, WHERE
from simulator.rules.clash.stances import FLOORED, HELD
from simulator.rules.clash.state import Clasher, Threat


def clash(fight: Fight, table: Table, me: Clasher, aim: Aim, foe: Clasher, rest: tuple[int, ...] = ()) -> bool:
    """Attack one foe. If that interrupts its move, `rest` is the path left; true means that the move goes on."""
    fight.attacks += 1
    if table.logs:
        telling.opening(fight, table, me, foe)
    interrupts = len(rest) > 0
    reply = foe.stance.aims[table.choose(fight, foe, AIM, Threat(me, UNSEEN, interrupts))]
    guard = aim.threat
    if reply.kind == MAGIC or guard == EITHER or (foe.response and foe.stance.shield):
        guard = _guard(fight, table, foe, Threat(me, guard, interrupts), reply.kind == MAGIC)
    obstructed = aim.shot and ranges.obstructor(fight, me, me.cell) is not None
    if obstructed:
        table.count("obstructed")
    if table.logs:
        telling.aims_shown(table, me, aim, foe, reply)
    outcome = table.contest(checks.contest_for(me.stance, aim, foe.stance, guard, obstructed), me.id, foe.id)
    if table.logs:
        attack = checks.attack_check(me.stance, aim, foe.stance, obstructed)
        telling.test(table, me, attack, foe, checks.defense_check(foe.stance, guard), outcome, False)
    if aim.thrown:
        maneuvers.let_fly(fight, table, me, aim.code == THROW_MAIN, foe, "The thrown")
    if outcome & 1 == ATTACKER:
        if aim.mode == LONG and reach.strikes(fight, me, foe, aim.reach, aim.mode) == reach.PAST:
            table.count("past_ally")
        return _achieve(fight, table, me, aim, foe, outcome >> 1, ())
    if reply.kind == DAMAGE:
        table.count("hit_back")
    return _achieve(fight, table, foe, reply, me, outcome >> 1, rest)


def clash_many(fight: Fight, table: Table, me: Clasher, aim: Aim, main: Clasher, others: list[Clasher]) -> None:
    """Attack several targets with a Gift. Only `main` chooses an aim; `others` may include the fallen."""
    fight.attacks += 1
    table.count("multiple_targets")
    if table.logs:
        telling.opening(fight, table, me, main)
    reply = main.stance.aims[table.choose(fight, main, AIM, Threat(me, UNSEEN, False))]
    threat = Threat(me, aim.threat, False)
    targets = [main, *[other for other in others if not other.down]]
    fallen = [other for other in others if other.down]
    guards = [_guard(fight, table, each, threat, each is main and reply.kind == MAGIC) for each in targets]
    attack = checks.attack_check(me.stance, aim, None, False)
    contests = [checks.contest_for(me.stance, aim, each.stance, guards[n], False) for n, each in enumerate(targets)]
    if table.logs:
        telling.aims_shown(table, me, aim, main, reply)
    face = roll_once(table, contests[0], me.id)
    if table.logs:
        table.note(f"{telling.rolled(me.name, table.rolled[-1], attack)}, once for every target.", me, kind="roll")
    outcomes = []
    for place, each in enumerate(targets):
        outcomes.append(table.contest(contests[place].after(face), me.id, each.id))
        if table.logs:
            telling.test(table, me, attack, each, checks.defense_check(each.stance, guards[place]), outcomes[-1], True)
    for place, each in enumerate(targets):
        if outcomes[place] & 1 == ATTACKER:
            _achieve(fight, table, me, aim, each, outcomes[place] >> 1, ())
    if aim.dice is not None:
        for each in fallen:
            damage.hit_the_fallen(table, me, each, aim)
    if outcomes[0] & 1 != ATTACKER:
        _achieve(fight, table, main, reply, me, outcomes[0] >> 1, ())


def _guard(fight: Fight, table: Table, me: Clasher, threat: Threat, channels: bool) -> int:
    """Settle what a defender Tests with, and take the Response if that costs it."""
    if channels:
        me.response = False
        table.count("channel")
        return CHANNEL
    defense = threat.defense
    if defense == EITHER or (defense == REFLEX and me.stance.shield and me.can_respond()):
        defense = table.choose(fight, me, GUARD, threat)
        if defense == SHIELD:
            me.response = False
            table.count("shield")
    return defense


def _achieve(
    fight: Fight, table: Table, me: Clasher, aim: Aim, foe: Clasher, degree: int, rest: tuple[int, ...]
) -> bool:
    """The winner's aim happens. True if that is to finish an interrupted move."""
    if degree:
        table.count("degree")
    dice = aim.dice
    if dice is not None:
        damage.hit(fight, table, me, foe, aim, dice, degree)
    if aim.kind == DAMAGE:
        return False
    if aim.kind == POSITION:
        return _take_position(fight, table, me, rest)
    if aim.kind == MAGIC:
        table.count("magic")
    for maneuver in aim.maneuvers:
        if not foe.down:
            maneuvers.suffer(fight, table, me, foe, maneuver)
    if aim.ward:
        put_ward(fight, table, me, aim.ward)
    return False


def put_ward(fight: Fight, table: Table, me: Clasher, ward: int) -> None:
    """Ward a fighter until the end of the next round. Wards do not add up."""
    table.count("ward")
    if ward >= me.ward:
        me.ward, me.ward_until = ward, fight.round + 1
        me.restance()
    if table.logs:
        table.note(f"{me.name} is warded: Resistance +{me.ward} to all damage through round {me.ward_until}.", me)


def position_search(fight: Fight, me: Clasher) -> Search:
    """Where a won Position can take a fighter."""
    return Search(fight, me, 0.0 if me.flags & (FLOORED | HELD) else me.stance.profile.pace)


def _take_position(fight: Fight, table: Table, me: Clasher, rest: tuple[int, ...]) -> bool:
    table.count("position")
    if me.flags & (FLOORED | HELD):
        if table.logs:
            table.note(f"{me.name} {'stands up' if me.flags & FLOORED else 'is held, and cannot move'}.", me)
        me.set_flag(FLOORED, False)
        return False
    cell = table.choose(fight, me, WHERE, rest)
    if cell in (GO_ON, me.cell):
        if table.logs:
            table.note(f"{me.name} {'goes on with its move' if cell == GO_ON else 'stays where it is'}.", me)
        return cell == GO_ON
    holds.part(fight, table, me)
    if table.logs or fight.shut:
        _walk_to(fight, table, me, cell)
    fight.place(me, cell)
    me.end_move()
    return False


def _walk_to(fight: Fight, table: Table, me: Clasher, cell: int) -> None:
    """Open the doors on the way to a won Position, and tell of the path."""
    search = position_search(fight, me)
    path = search.path(cell) if cell in search.costs else (cell,)
    walk = Walk(fight, me)
    for step in path:
        walk.go(step)
    if table.logs:
        if walk.shut != fight.shut:
            table.note(f"{me.name} opens a door on the way.", me, kind="door")
        text = f"{me.name} takes Position, {metres(walk.cost)} to {moves.place_name(fight, cell)}."
        table.emit(Event("move", text, me.id, cells=(me.cell, *path)))
    fight.shut = walk.shut
