"""What this system draws on the board."""

from __future__ import annotations

from simulator.board import EPSILON
from simulator.fight import items, reach
from simulator.fight.actions import Action
from simulator.fight.display import Mark
from simulator.fight.hazards import with_landing_warning
from simulator.fight.overlays import refuge_marks
from simulator.fight.paths import Search, path_cost
from simulator.fight.state import Fight
from simulator.rules.clash import (
    magic,
    multiple_targets,
    position,
    ranges,
    terms,
    two_weapons,
)
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.state import Combatant, with_id
from simulator.wording import metres, percent


def position_marks(fight: Fight, me: Combatant, other: Combatant | None = None) -> list[Mark]:
    """Where a won Position can go."""
    cells = sorted([cell for cell in position.search(fight, me).costs if cell != me.cell])
    return refuge_marks(fight, me, cells)


def charge_aims(me: Combatant) -> list[Aim]:
    """The Damage aims that a Charge can end in."""
    return [aim for aim in me.kit.aims.values() if aim.kind is terms.DAMAGE and aim.charges]


def charge_marks(fight: Fight, me: Combatant, other: Combatant | None = None) -> list[Mark]:
    """The cells that one move, or the rest of the one under way, brings within reach of its melee weapon."""
    budget = me.kit.pace
    if fight.actor == me.id and (me.is_moving() or not me.actions):
        budget = me.move_left
    if not me.conditions.moves or budget < EPSILON:
        return []
    board = fight.board
    aim = next(aim for aim in charge_aims(me) if not aim.is_thrown)
    seen = set(board.footprint(me.cell, me.size)) | set(reach.reach_cells(fight, me, aim.reach, aim.mode))
    found = []
    for start in Search(fight, me, budget).costs:
        for part in board.footprint(start, me.size):
            for cell in board.around(part, aim.reach):
                if (
                    cell not in seen
                    and board.fits(cell, 1, 0)
                    and reach.between(fight, me, start, aim.reach, aim.mode, cell, 1, fight.occupant.get(cell))
                ):
                    seen.add(cell)
                    found.append(cell)
    return [Mark("charge", cell, note=f"A Charge with {aim.name} strikes here") for cell in sorted(found)]


def interruption_marks(fight: Fight, me: Combatant, path: tuple[int, ...]) -> list[Mark]:
    """The steps of a path at which a two-weapon fighter may strike."""
    cells = (me.cell, *path)
    return [
        Mark("provoke", cells[steps], f"{fight.fighters[id].name} may strike")
        for steps, id in two_weapons.interruptions(fight, me, path)
    ]


def action_marks(fight: Fight, me: Combatant, action: Action) -> list[Mark]:
    """The lines, paths, areas and targets of an action, legal or not."""
    aim = me.kit.aims.get(action.option)
    if aim is None or action.kind == terms.READY:
        return []
    if action.cell >= 0 and aim.area:
        if not magic.can_centre(fight, me, aim, action.cell):
            return [Mark("blocked", me.cell, "Hidden or out of range", to=action.cell)]
        marks = [Mark("area", cell) for cell in magic.area_cells(fight, action.cell, aim.area)]
        return marks + _target_marks(multiple_targets.targets_of(fight, me, aim, action))
    if action.target < 0 or action.target == me.id:
        return []
    foe = with_id(fight, action.target)
    if action.kind == terms.CHARGE and action.path:
        marks = [Mark("charge", cell) for cell in action.path] + interruption_marks(fight, me, action.path)
        label = f"Charge, {metres(path_cost(fight, me, action.path))}"
        return [*marks, Mark("line", action.path[-1], label, to=foe.cell)]
    marks = [ranges.sight(fight, me, aim, with_id(fight, id)).mark() for id in (action.target, *action.others)]
    if action.others:
        marks += _target_marks(multiple_targets.targets_of(fight, me, aim, action))
    return marks + effect_marks(fight, me, aim, foe)


def effect_marks(fight: Fight, me: Combatant, aim: Aim, foe: Combatant) -> list[Mark]:
    """Where a won aim would put the winner, or the loser's weapon."""
    if aim.kind is terms.POSITION:
        return position_marks(fight, me)
    if not (foe.kit.loose_hand() and any(maneuver.then.disarm for maneuver in aim.maneuvers)):
        return []
    cells = items.landing_cells(fight, foe)
    return [
        with_landing_warning(fight, Mark("scatter", cell, percent(1 / len(cells)), 1 / len(cells))) for cell in cells
    ]


def _target_marks(targets: list[Combatant]) -> list[Mark]:
    main = [Mark("main", each.cell, "Main", note="The main target") for each in targets[:1]]
    return main + [Mark("target", each.cell, note="A further target") for each in targets[1:]]
