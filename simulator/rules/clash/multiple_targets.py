"""Multiple targets: a Gift or a weapon that fills an area, or takes more targets than one."""

from __future__ import annotations

from simulator.fight import house_rules
from simulator.fight.actions import Action
from simulator.fight.fighter import Fighter
from simulator.fight.nearness import nearest
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks, clashes, damage, defenses, hands, magic, ranges
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.checks import Matchup, Outcome
from simulator.rules.clash.display import log
from simulator.rules.clash.state import Combatant, combatant, with_id
from simulator.rules.clash.terms import Defense


def targets_of(fight: Fight, me: Combatant, aim: Aim, action: Action) -> list[Combatant]:
    """All that an attack is aimed at, the main target first; empty if an area holds no enemy to be that."""
    if action.cell < 0 or not aim.area:
        return [with_id(fight, id) for id in (action.target, *action.others)]
    inside = magic.caught(fight, me, action.cell, aim.area)
    foes = [other for other in inside if other.side != me.side and other.in_fight]
    if not foes:
        return []
    main = _main_target(fight, me, foes, action)
    return [main, *[other for other in inside if other is not main]]


def _main_target(fight: Fight, me: Combatant, foes: list[Combatant], action: Action) -> Combatant:
    """The selected enemy if it is inside the area, and otherwise the one nearest the centre, and then the caster."""
    for foe in foes:
        if foe.id == action.target:
            return foe
    gaps = [fight.board.gap(action.cell, 1, foe.cell, foe.size) for foe in foes]
    central: list[Fighter] = [foe for place, foe in enumerate(foes) if gaps[place] == min(gaps)]
    return combatant(nearest(fight, me, central))


def matchup(fight: Fight, me: Combatant, aim: Aim, main: Matchup, other: Combatant, defense: Defense) -> Matchup:
    """The attacker rolls once, so its Test against the main target stands against each of the others."""
    return Matchup(main.attack, checks.matchup(fight, me, aim, other, defense, False).defense, main.degree_step)


def clash(fight: Fight, table: Table, me: Combatant, aim: Aim, main: Combatant, others: list[Combatant]) -> None:
    """Only the main target chooses an aim. The attack lands on each target that loses, and that aim comes last."""
    table.count("multiple_targets")
    standing = [other for other in others if other.in_fight]
    fallen = [other for other in others if other.down]
    reply = clashes.ask_for_reply(fight, table, me, main, False)
    defense = clashes.settle_defense(fight, table, main, reply, me, aim.threat, False)
    matchups = [checks.matchup(fight, me, aim, main, defense, ranges.is_obstructed(fight, me, aim))]
    for other in standing:
        defense = defenses.choose(fight, table, other, me, aim.threat, False)
        matchups.append(matchup(fight, me, aim, matchups[0], other, defense))
    if table.logs:
        log.aims_shown(table, me, aim, main, reply)

    targets = [main, *standing]
    outcomes = _roll_once(table, me, targets, matchups)
    house_rules.rolled(fight, table, me, matchups[0].attack)
    for place, target in enumerate(targets):
        house_rules.rolled(fight, table, target, matchups[place].defense)
    if aim.is_thrown:
        hands.let_fly(fight, table, me, aim, main)
    for place, target in enumerate(targets):
        if outcomes[place].attacker_wins:
            clashes.achieve(fight, table, me, aim, target, outcomes[place], matchups[0].attack)
    if aim.dice is not None:
        for target in fallen:
            damage.hit_the_fallen(fight, table, me, target, aim)
    if not outcomes[0].attacker_wins and main.in_fight:
        clashes.achieve(fight, table, main, reply, me, outcomes[0], checks.reply_check(fight, main, reply, me))
    for place, target in enumerate(targets):
        if not outcomes[place].attacker_wins:
            clashes.miss(fight, table, me, aim, target)


def _roll_once(table: Table, me: Combatant, targets: list[Combatant], matchups: list[Matchup]) -> list[Outcome]:
    """The attacker rolls once for all, and a tied target rolls its own die again."""
    first = matchups[0]
    if table.logs:
        table.goal = first.contest.first_goal()
    face = table.roll(first.contest.first, me.id, first.contest.first_why)
    if table.logs:
        log.rolled_once(table, me, first.attack)
    outcomes = []
    for place, target in enumerate(targets):
        outcomes.append(table.contest(matchups[place].contest.after(face), me.id, target.id))
        if table.logs:
            log.opposed(table, me, target, matchups[place], outcomes[-1], once=True)
    return outcomes
