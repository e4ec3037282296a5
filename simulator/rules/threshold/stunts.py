"""Stunts: what an attack does as well, if its die passes a Threshold."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON, WALL
from simulator.fight import effects, reach
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.checks import ATTACK_ROLL
from simulator.fight.conditions import Condition
from simulator.fight.display import Event
from simulator.fight.effects import Effects
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table
from simulator.rules.threshold import blows, contests
from simulator.rules.threshold.blows import Blow, Exchange, exchange
from simulator.rules.threshold.checks import MISS
from simulator.rules.threshold.conditions import GRAPPLED
from simulator.rules.threshold.state import Combatant, combatant
from simulator.rules.threshold.terms import BOW, DISARM, GRAPPLE, MELEE, SAME, Stunt

# The tiers, as places in the setting `stunt_tiers`
_FLASH: Final = 0
_TWO_ACTIONS: Final = 1
_CONDITION: Final = 2
_AREA: Final = 3
VOLLEY_M: Final = 2.0

FLOURISH: Final = Stunt("flourish", "flourish", _FLASH, "your own words in the log")
BOTH_HANDS: Final = Stunt(
    "both_hands", "strike with both hands", _TWO_ACTIONS, "adds the off hand's damage", needs=MELEE, second_hand=OFF
)
TWO_ARROWS: Final = Stunt(
    "two_arrows", "two arrows", _TWO_ACTIONS, "adds a second arrow's damage", needs=BOW, second_hand=SAME
)
WITH_DISARM: Final = Stunt(
    "with_disarm", "strike and disarm", _TWO_ACTIONS, "then the contest of a disarm", needs=MELEE, contest=DISARM
)
WITH_GRAPPLE: Final = Stunt(
    "with_grapple", "strike and grapple", _TWO_ACTIONS, "then the contest of a grapple", needs=MELEE, contest=GRAPPLE
)
SHOVE: Final = Stunt("shove", "shove", _TWO_ACTIONS, "pushes the target 2 m", needs=MELEE, then=Effects(push_m=2.0))
SWEEP: Final = Stunt("sweep", "sweep", _AREA, "every enemy in reach", needs=MELEE, is_area=True)
VOLLEY: Final = Stunt("volley", "volley", _AREA, "a cell and all within 2 m", needs=BOW, is_area=True)


def listed(conditions: list[Condition]) -> list[Stunt]:
    """The built-in stunts. They inflict the game's own conditions, and ignore any that is one source of Disfavor."""
    given = [condition for condition in conditions if condition.given and not condition.recipe]
    written = [each for each in conditions if each.recipe and each.advantage.get(ATTACK_ROLL) == -1]
    inflicting = [Stunt(each.name, each.verb, _CONDITION, each.meaning, then=Effects(condition=each)) for each in given]
    ignoring = [
        Stunt(
            f"ignore_{each.name}", f"ignore being {each.name}", _CONDITION, "its Disfavor does not count", ignores=each
        )
        for each in [*given, GRAPPLED, *written]
    ]
    return [FLOURISH, BOTH_HANDS, TWO_ARROWS, WITH_DISARM, WITH_GRAPPLE, SHOVE, *inflicting, *ignoring, SWEEP, VOLLEY]


def of_scene(rules: Rules) -> list[Stunt]:
    """The built-in stunts, and then the scene's own."""
    found = listed(list(rules.conditions.values()))
    for entry in rules.system.lists.get("stunts", []):
        then = effects.written(rules, "stunts", entry)
        found.append(Stunt(then.name, then.name, _CONDITION, then.words, then=then, threshold=entry["threshold"]))
    return found


def of_action(me: Combatant, action: Action) -> Stunt | None:
    """The stunt of a legal attack, if it has one."""
    return me.settings.stunts[action.option] if action.option else None


def spend_hp(table: Table, me: Combatant, amount: int) -> None:
    """HP that lower a Threshold are paid before the roll."""
    me.hp -= amount
    if table.logs:
        table.emit(Event("damage", f"{me.name} spends {amount} HP to lower the Stunt Threshold.", me.id, amount=amount))


def tell_result(table: Table, blow: Blow, stunt: Stunt, words: str) -> None:
    """The attack die of a blow that landed settles its stunt, before any damage is rolled."""
    me, threshold = blow.attacker, blow.matchup.threshold
    if not blow.exchange.landed.passes_stunt:
        table.note(f"The die is not higher than the Stunt Threshold {threshold}, so the stunt fails.", me)
    elif stunt is FLOURISH:
        table.note(f"{me.name} adds a flourish" + (f": {words}" if words else "."), me, True)
    elif not blow.is_beside:
        table.note(f"The stunt passes its Threshold {threshold}: {stunt.name}.", me)


def follow_through(table: Table, blow: Blow, stunt: Stunt) -> None:
    """The stunt of a blow that landed. It passes or fails on its own, whatever the armor did."""
    if blow.exchange.landed.passes_stunt:
        table.count("stunt")
        effects.apply(blow.fight, table, stunt.then, blow.attacker, blow.target)
        if stunt.contest and blow.attacker.in_fight and blow.target.in_fight:
            _second_action(table, blow, stunt)


def _second_action(table: Table, blow: Blow, stunt: Stunt) -> None:
    """The disarm or the grapple that is paired with the attack has its usual contest."""
    fight, me, target = blow.fight, blow.attacker, blow.target
    held = contests.loose_weapon(target, MAIN)
    if stunt.contest == DISARM and held is not None:
        contests.try_to_disarm(fight, table, me, me.kit.wield(blow.wield.hand) or me.kit.bare, target, held)
    elif stunt.contest == GRAPPLE and not contests.hold_refusal(fight, me, target):
        contests.try_to_grapple(fight, table, me, target)


# Areas


def volley_cells(fight: Fight, centre: int) -> list[int]:
    """The cells that a volley on `centre` falls on."""
    near = fight.board.around(centre, VOLLEY_M + EPSILON)
    return [centre, *[cell for cell in near if _is_exposed(fight, centre, cell)]]


def _is_exposed(fight: Fight, centre: int, cell: int) -> bool:
    return fight.board.terrain[cell] != WALL and fight.board.line(centre, cell, fight.shut).obstacle != WALL


def under_volley(fight: Fight, centre: int) -> list[Fighter]:
    """Those who stand on the `volley_cells`, each once."""
    found = [fight.occupant[centre]] if centre in fight.occupant else []
    for cell in fight.board.around(centre, VOLLEY_M + EPSILON):
        other = fight.occupant.get(cell)
        if other is not None and other not in found and _is_exposed(fight, centre, cell):
            found.append(other)
    return found


def area_blows(fight: Fight, me: Combatant, action: Action) -> list[Blow]:
    """A blow for each fighter that a sweep or a volley catches, all on one attack die. The one aimed at comes first."""
    stunt, wield = of_action(me, action), me.kit.held(action.hand)
    caught: list[Fighter]
    if stunt is SWEEP:
        aimed = fight.fighters[action.target]
        caught = [aimed, *[foe for foe in reach.in_reach(fight, me, wield.reach, wield.mode) if foe is not aimed]]
    else:
        aimed = fight.occupant.get(action.cell, me)
        caught = [other for other in under_volley(fight, action.cell) if other is not me]
    made: list[Blow] = []
    for other in caught:
        blow = blows.aim(fight, me, combatant(other), action.hand, stunt, action.amount)
        blow.is_beside = other is not aimed
        if made and blow.matchup.check.d20 is not made[0].matchup.check.d20:
            blow.matchup = blow.matchup.with_check(made[0].matchup.check)
        made.append(blow)
    return made


def spare_bystander(blow: Blow, rolled: Exchange) -> Exchange:
    """The one aimed at is attacked as usual. Anyone else in the area is hit only if the stunt passes."""
    if blow.is_beside and not rolled.attack.passes_stunt:
        return exchange(MISS, rolled.is_stopped, rolled.counter)
    return rolled
