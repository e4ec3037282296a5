"""Where house rules would hold, to be shown before a move is made."""

from __future__ import annotations

from simulator.fight import house_rules, reach, triggers
from simulator.fight.checks import ATTACK_ROLL
from simulator.fight.display import Mark
from simulator.fight.fighter import Fighter
from simulator.fight.house_rules import HouseRule
from simulator.fight.leaving import Leaving, leavings
from simulator.fight.paths import Search
from simulator.fight.state import Fight
from simulator.wording import listed


def positional_cells(fight: Fight, me: Fighter, target: Fighter | None = None) -> dict[int, list[HouseRule]]:
    """The cells from which a rule that depends on position would change the main hand's attack, with those rules.

    They are its own cell and those that it can still walk to. The attack is on `target`, or on any enemy.
    """
    found: dict[int, list[HouseRule]] = {}
    if not any(rule.is_positional and rule.when == ATTACK_ROLL for rule in fight.rules.house_rules):
        return found
    cells = {me.cell, *Search(fight, me, fight.rules.allowance(me)[1]).costs}
    for cell in sorted([each for each in cells if fight.is_free(me, each)]):
        for foe in fight.foes(me) if target is None else [target]:
            if reach.between(fight, me, cell, me.reach, me.mode, foe.cell, foe.size, foe) != reach.NO:
                for rule in house_rules.holding(fight, ATTACK_ROLL, me, foe, None, cell):
                    if rule.is_positional and rule not in found.setdefault(cell, []):
                        found[cell].append(rule)
    return found


def provoking(fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[tuple[Leaving, HouseRule]]:
    """Each step of a path that would set off an enemy's rule for leaving its reach, with that rule."""
    found: list[tuple[Leaving, HouseRule]] = []
    steps = leavings(fight, me, path) if fight.rules.attached[triggers.LEAVES_REACH] else []
    trial = fight.copy() if steps else fight
    for each in steps:
        mover, foe = trial.fighters[me.id], trial.fighters[each.foe.id]
        if each.halt:
            trial.place(mover, path[each.halt - 1])
        for rule in house_rules.holding(trial, house_rules.LEAVES_REACH, foe, mover):
            if foe.conditions.acts or not rule.only_attacks:
                foe.rules_used = (*foe.rules_used, rule.place)
                found.append((each, rule))
    return found


def path_marks(fight: Fight, me: Fighter, path: tuple[int, ...]) -> list[Mark]:
    """The system's own warnings on a path, and one on each step that sets off a house rule."""
    names: dict[int, list[str]] = {}
    notes: dict[int, list[str]] = {}
    for each, rule in provoking(fight, me, path):
        cell = path[each.step]
        if each.foe.name not in names.setdefault(cell, []):
            names[cell].append(each.foe.name)
        notes.setdefault(cell, []).append(f"{rule.name}, for {each.foe.name}: {rule.then.words}")
    marks = [Mark("provoke", cell, f"Provokes {listed(names[cell])}", note="; ".join(notes[cell])) for cell in names]
    return [*fight.rules.system.display.path_marks(fight, me, path), *marks]
