"""Putting an encounter into play: how fighters start, who arrives, and who takes which place in the order."""

from __future__ import annotations

from simulator.fight import afflictions, groups, hazards, items, moves, passage, triggers
from simulator.fight.encounter import AT_START, NEVER, Encounter
from simulator.fight.fighter import ABSENT, ASLEEP, WAITING, Fighter
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table
from simulator.wording import listed


def install(rules: Rules, encounter: Encounter) -> None:
    """Attach what an encounter needs to a scene's rules, and nothing that it does not need."""
    rules.set_encounter(encounter)
    if any(role.is_staged() for role in encounter.roles):
        rules.at_start.append(_stage)
    if any(group.wakes != AT_START for group in encounter.groups):
        rules.attach(triggers.HIT, groups.wake_attacked)
        rules.attach(triggers.MISS, groups.wake_attacked)
        rules.attach(triggers.HURT, groups.wake_hurt)
        rules.attach(triggers.DOWN, groups.wake_hurt)
    if encounter.harmful or encounter.pit_cells:
        rules.attach(triggers.TURN_START, hazards.start_turn)
    if any(group.flees != NEVER for group in encounter.groups):
        rules.attach(triggers.DOWN, groups.check_morale)
        rules.attach(triggers.TURN_START, groups.leave_or_surrender)
        rules.attach(triggers.TURN_END, groups.leave_if_out)


def _stage(fight: Fight) -> None:
    rules = fight.rules
    for me in fight.fighters:
        role = rules.encounter.roles[me.id]
        group = role.group
        me.hp = role.hp or me.hp
        for name in role.conditions:
            afflictions.give(fight, me, rules.conditions[name])
        if role.disarmed and me.main >= 0:
            items.drop(fight, me, me.main, me.cell)
        if group is not None and group.wakes != AT_START:
            me.acts_from = ASLEEP
        if role.reserve or (group is not None and group.arrives > 1):
            me.away = ABSENT if role.reserve else WAITING
            fight.set_in_fight(me, False)
        rules.refresh(fight, me)
    for me in fight.fighters:
        holder = rules.encounter.roles[me.id].held_by
        if holder >= 0 and me.in_fight and fight.fighters[holder].in_fight:
            rules.grapple(fight, Table(), fight.fighters[holder], me)


def open_fight(fight: Fight, table: Table) -> None:
    """Before the first round, those over a pit fall, and those in sight of an enemy wake."""
    for me in fight.fighters:
        hazards.fall_if_over_pit(fight, table, me)
    groups.look_around(fight, table)


# Arrivals


def bring_arrivals(fight: Fight, table: Table) -> None:
    """As a round begins, the groups that are due appear. One for whom there is no room waits for the next."""
    for group in fight.rules.encounter.groups:
        if group.arrives > fight.round:
            continue
        due = [fight.fighters[id] for id in group.members if fight.fighters[id].away == WAITING]
        on_own_cells = [me for me in due if _has_room(fight, me, me.cell)]
        come = []
        for me in on_own_cells + [me for me in due if me not in on_own_cells]:
            cell = _nearest_room(fight, me)
            if cell >= 0:
                bring_in(fight, me, cell)
                come.append(me)
        if table.logs and come:
            places = listed([f"{me.name} at {moves.place_name(fight, me.cell)}" for me in come])
            table.note(f"The group “{group.name}” arrives: {places}.", come[0], True)
        for me in come:
            passage.after_shift(fight, table, me, me.cell, (me.cell,))


def bring_in(fight: Fight, me: Fighter, cell: int) -> None:
    """Put a fighter who is away on a free cell."""
    me.cell, me.away = cell, ""
    fight.set_in_fight(me, True)


def _has_room(fight: Fight, me: Fighter, cell: int) -> bool:
    return not (moves.room_refusal(fight, me, cell) or fight.rules.encounter.over_pit(fight.board, cell, me.size))


def _nearest_room(fight: Fight, me: Fighter) -> int:
    """The free cell that is fewest steps from its own, behind a shut door only if there is no other; or -1."""
    for shut in (fight.shut, 0):
        queue, seen, done = [me.cell], {me.cell}, 0
        while done < len(queue):
            cell = queue[done]
            done += 1
            if _has_room(fight, me, cell):
                return cell
            for diagonal in (False, True):
                for step in fight.board.steps(cell, me.size):
                    if step.diagonal == diagonal and step.to not in seen and not step.doors & shut:
                        seen.add(step.to)
                        queue.append(step.to)
    return -1


# The order of turns


def arrange_order(fight: Fight, table: Table) -> None:
    """After the system has set a round's order: further places fall by lot, and in round 1 those named go first."""
    encounter, order = fight.rules.encounter, list(fight.order)
    for me in fight.fighters:
        turns = encounter.roles[me.id].turns
        if turns > 1 and me.in_fight:
            for _ in range(turns - order.count(me.id)):
                order.insert(table.draw(len(order) + 1), me.id)
    if fight.round == 1 and encounter.order:
        fight.usual_order, first = tuple(order), []
        for id in encounter.order:
            if id in order:
                order.remove(id)
                first.append(id)
        order = first + order
        if table.logs and first:
            names = listed([fight.fighters[id].name for id in first])
            table.note(f"{names} {'go' if len(first) > 1 else 'goes'} first this round.", fight.fighters[first[0]])
    fight.order = tuple(order)
