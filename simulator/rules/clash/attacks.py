"""The ways to start an attack, and what each costs. `clashes` has what follows."""

from __future__ import annotations

from simulator.fight.actions import Action
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import charges, clashes, damage, hands, movement, multiple_targets, ranges
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.state import Combatant, with_id


def attack(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """An attack takes an Action, unless the move under way makes it a Charge."""
    aim = me.kit.aims[action.option]
    if aim.gift is not None or action.others or action.cell >= 0:
        _attack_several(fight, table, me, aim, action)
    else:
        _strike(fight, table, me, aim, with_id(fight, action.target))
    if aim.dice is not None:
        me.struck = fight.tick


def _strike(fight: Fight, table: Table, me: Combatant, aim: Aim, foe: Combatant) -> None:
    if me.is_moving() and charges.free_aims(fight, me, foe).has(aim):
        charges.strike(fight, table, me, aim, foe)
    else:
        movement.spend_action(fight, table, me)
        clashes.clash(fight, table, me, aim, foe)


def _attack_several(fight: Fight, table: Table, me: Combatant, aim: Aim, action: Action) -> None:
    """With a Gift or a weapon that allows it, the attacker chooses whether to use an area or more targets."""
    targets = multiple_targets.targets_of(fight, me, aim, action)
    if action.cell < 0 and charges.free_aims(fight, me, targets[0]).has(aim):
        charges.begin_attack(table, me)
    else:
        movement.spend_action(fight, table, me)
    if len(targets) > 1:
        multiple_targets.clash(fight, table, me, aim, targets[0], targets[1:])
    else:
        clashes.clash(fight, table, me, aim, targets[0])


def finish(fight: Fight, table: Table, me: Combatant, action: Action) -> None:
    """Hitting the fallen takes an Action, but no Clash."""
    aim, fallen = me.kit.aims[action.option], with_id(fight, action.target)
    movement.spend_action(fight, table, me)
    damage.hit_the_fallen(fight, table, me, fallen, aim)
    if aim.is_thrown:
        hands.let_fly(fight, table, me, aim, fallen)


def free_attack(fight: Fight, table: Table, me: Combatant, foe: Combatant, hand: str) -> None:
    """A Clash for Damage that costs nothing, with a melee weapon that reaches."""
    in_range = ranges.in_range(fight, me, foe)
    usable = [aim for aim in me.kit.blows if aim.is_melee and in_range.has(aim)]
    if not usable:
        return
    in_that_hand = [aim for aim in usable if hand and aim.hand == hand]
    if table.logs:
        table.note(f"{me.name} has a free attack.", me)
    clashes.clash(fight, table, me, (in_that_hand or usable)[0], foe)
