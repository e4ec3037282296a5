"""Damage in its steps: Degree, dice, Resistance and Vulnerability, HP, then Wounds and death."""

from __future__ import annotations

from typing import ClassVar

from simulator.dice import Dice
from simulator.fight import afflictions, reach, triggers
from simulator.fight.checks import summed
from simulator.fight.choices import Choice, yes_or_no
from simulator.fight.damage import deal, restore
from simulator.fight.display import Event
from simulator.fight.harm import Harm
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.display import log
from simulator.rules.clash.sheet import Sheet
from simulator.rules.clash.state import Combatant, combatant


class Hit(Harm):
    """The damage of a won aim. Nobody is credited with hurting a friend."""

    def __init__(self, winner: Combatant, loser: Combatant, amount: int) -> None:
        super().__init__(winner if winner.side != loser.side else None, loser, amount)
        self.winner = winner


def with_degree(dice: Dice, degree: int) -> Dice:
    """Each Degree adds a die of the first size, or 1 to flat damage."""
    return dice.with_extra_dice(degree) if degree else dice


def dice_of(aim: Aim, degree: int, added: Dice | None) -> Dice | None:
    """The dice of a won aim, if it hurts. Damage that is `added`, or that a Maneuver brings, gains no Degree."""
    dice = summed(None if aim.dice is None else with_degree(aim.dice, degree), aim.added_damage())
    return None if dice is None else summed(dice, added)


def resisted(rolled: int, resistance: int) -> int:
    """What Resistance leaves of a roll. At least half, rounded up, gets through."""
    half = (rolled + 1) // 2
    return max(rolled - resistance, half) if rolled > 0 else 0


def roll(table: Table, dice: Dice, resistance: int, vulnerability: int, who: int) -> int:
    """The damage of one hit. It changes nothing."""
    rolled = table.roll(dice, who, "damage")
    return resisted(rolled, resistance) + vulnerability


def hit(fight: Fight, table: Table, me: Combatant, foe: Combatant, aim: Aim, dice: Dice) -> None:
    """Roll the `dice_of` an aim, and hurt the loser."""
    resistance = foe.kit.resistance(aim.damage_type)
    harm = Hit(me, foe, roll(table, dice, resistance, foe.kit.vulnerability(aim.damage_type), me.id))
    if aim.is_cramped:
        table.count("close_quarters")
    if table.logs:
        rolled = table.rolled[-1]
        stopped = max(rolled.value, 0) - resisted(rolled.value, resistance)
        harm.detail = log.damage_sum(rolled, dice, aim, foe.kit, stopped)
    deal(fight, table, harm)


def take(fight: Fight, table: Table, harm: Harm) -> bool:
    """Take damage off HP. Each pool that empties is a Wound; true if the last one does."""
    me = combatant(harm.target)
    wounds_before = me.wounds_taken() if table.logs else 0
    harm.counted = min(harm.amount, me.hp)
    me.hp -= harm.counted
    if table.logs:
        log.damage_taken(table, me, harm, me.wounds_taken() - wounds_before)
    if me.hp == 0 and isinstance(harm, Hit):
        _offer_knockout(fight, table, harm.winner, me)
    return me.hp == 0


# Going down


class KnockoutChoice(Choice[bool]):
    """Whether the blow that puts a fighter down leaves it unconscious."""

    topic: ClassVar[str] = "knockout"

    def __init__(self, fight: Fight, me: Combatant, fallen: Combatant) -> None:
        super().__init__(me)
        self.fight = fight
        self.me = me
        self.fallen = fallen

    def answers(self) -> dict[str, bool]:
        return yes_or_no("knock_out", "leave_dying")


def _offer_knockout(fight: Fight, table: Table, me: Combatant, fallen: Combatant) -> None:
    """Whoever puts a fighter down may leave it unconscious. What the hit has used up is gone before it is asked."""
    afflictions.expire(fight, table, fallen, triggers.HURT)
    fallen.unconscious = table.choose(KnockoutChoice(fight, me, fallen))
    if fallen.unconscious:
        table.count("knockout")


def fall(fight: Fight, table: Table, me: Combatant) -> None:
    """A fighter who goes down loses its turn, its ward and its conditions. That blow calls for no death Test."""
    if table.logs:
        table.note(f"{me.name} is {'knocked unconscious' if me.unconscious else 'down and dying'}.", me, True, "down")
    me.end_move()
    me.actions = 0
    if me.ward:
        me.ward = 0
        me.refresh()
    if me.conditions.any:
        afflictions.replace(fight, me, [])


def dying(table: Table, me: Combatant) -> None:
    """The fallen Test for death at their place in the order, unless they are unconscious."""
    if not me.unconscious:
        _death_test(table, me)


def survives(table: Table, sheet: Sheet, who: int) -> bool:
    """The death Test is d20 + Vigor against 10 + Burden. It changes nothing."""
    if table.logs:
        table.goal = checks.goal(sheet.vigor, checks.target_number(sheet))
    return checks.passes(table.roll(checks.d20(), who, "death Test"), sheet.vigor, checks.target_number(sheet))


def _death_test(table: Table, me: Combatant) -> None:
    """The first failure kills."""
    me.dead = not survives(table, me.kit.sheet, me.id)
    table.count("death_test")
    if table.logs:
        log.death_test(table, me)


def hit_the_fallen(fight: Fight, table: Table, me: Combatant, foe: Combatant, aim: Aim) -> None:
    """A hit on the fallen needs no Clash. It sets the unconscious dying, and calls for a death Test."""
    if table.logs:
        text = f"{me.name} hits {foe.name}, who is down, with {aim.name}."
        line = reach.sight(fight, me, foe, aim.reach, aim.mode, "")
        table.emit(Event("attack", text, me.id, foe.id, (line.start, line.end)))
    foe.unconscious = False
    _death_test(table, foe)


def rest(fight: Fight, table: Table, me: Combatant) -> None:
    """A rest refills the pool in use, and wakes the fallen with one pool. It mends no other Wound."""
    if not me.dead:
        pool = me.kit.sheet.pool
        restore(fight, table, me, max(pool, me.max_hp - me.wounds_taken() * pool))
