"""Damage in its steps: Degree, dice, Resistance and Vulnerability, HP, then Wounds and death."""

from __future__ import annotations

from simulator.dice import Dice
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import holds
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.contests import BASE_TARGET, d20, passes
from simulator.rules.clash.names import MERCY, SPARE
from simulator.rules.clash.stances import EXPOSED
from simulator.rules.clash.state import Clasher


def resisted(rolled: int, resistance: int) -> int:
    """What Resistance leaves of a roll: never less than half, rounded up."""
    if rolled <= 0:
        return 0
    half = (rolled + 1) // 2
    return rolled - resistance if rolled - resistance > half else half


def roll_damage(table: Table, dice: Dice, degree: int, resistance: int, vulnerability: int, who: int) -> int:
    """The damage of one hit. It changes nothing."""
    return (
        resisted(table.roll(dice.with_extra_dice(degree) if degree else dice, who, "damage"), resistance)
        + vulnerability
    )


def hit(fight: Fight, table: Table, me: Clasher, foe: Clasher, aim: Aim, dice: Dice, degree: int) -> None:
    """Hurt a fighter who is not down."""
    profile = foe.stance.profile
    resistance = foe.stance.resistance(aim.damage_type)
    vulnerability = profile.vulnerability.get(aim.damage_type, 0)
    amount = roll_damage(table, dice, degree, resistance, vulnerability, me.id)
    before = foe.hp
    lost = amount if amount < before else before
    foe.hp = before - lost
    foe.taken += lost
    if foe.side != me.side:
        me.dealt += lost
        me.hp_removed += lost
        me.overkill += amount - lost
    if aim.cramped:
        table.count("close_quarters")
    if table.logs:
        text = _sum_text(table, foe, aim, dice.with_extra_dice(degree), resistance, vulnerability)
        table.emit(Event("damage", f"{foe.name} takes {amount} ({text}): {foe.hp} HP left.", foe.id, amount=lost))
        taken = foe.wounds_taken()
        new = taken - (foe.max_hp - before) // profile.pool
        if new:
            count = "a Wound" if new == 1 else f"{new} Wounds"
            table.note(f"{foe.name} suffers {count} ({taken} of {profile.wounds}).", foe, True)
    if foe.flags & EXPOSED:
        foe.set_flag(EXPOSED, False)
    if foe.hp == 0:
        spared = table.choose(fight, me, MERCY, foe) == SPARE
        if spared:
            table.count("knockout")
        fall(fight, table, foe, spared)


def _sum_text(table: Table, foe: Clasher, aim: Aim, dice: Dice, resistance: int, vulnerability: int) -> str:
    roll = table.rolled[-1]
    text = f"{dice.text} rolls {roll.value}{roll.all_faces()}" if roll.faces else f"a flat {roll.value}"
    parts = [f"{text} {aim.damage_type}" + (", in close quarters" if aim.cramped else "")]
    if foe.flags & EXPOSED:
        parts.append("through the Gap, so no Resistance")
    elif resistance:
        stopped = max(roll.value, 0) - resisted(roll.value, resistance)
        parts.append(
            f"Resistance {resistance} stops {stopped}" + (", as half must pass" if stopped < resistance else "")
        )
    if vulnerability:
        parts.append(f"Vulnerability adds {vulnerability}")
    return "; ".join(parts)


def fall(fight: Fight, table: Table, me: Clasher, unconscious: bool) -> None:
    """Go down at the last Wound."""
    fight.set_down(me)
    me.unconscious = unconscious
    if table.logs:
        table.note(f"{me.name} is {'knocked unconscious' if unconscious else 'down and dying'}.", me, True, "down")
    holds.part(fight, table, me)
    me.end_move()
    me.actions = me.ward = 0
    me.set_flag(me.flags, False)


def death_test(table: Table, me: Clasher) -> None:
    """A dying fighter's Test; one failure kills."""
    profile = me.stance.profile
    face = table.roll(d20(0), me.id, "death Test")
    table.count("death_test")
    me.dead = not passes(face, profile.vigor, profile.burden)
    if table.logs:
        roll = f"{'a natural ' if face in (1, 20) else ''}{face} with Vigor {profile.vigor:+d}"
        text = f"{me.name} Tests for death, rolls {roll} against {BASE_TARGET + profile.burden}"
        table.note(f"{text}, and {'dies' if me.dead else 'holds on'}.", me, me.dead, "down" if me.dead else "roll")


def hit_the_fallen(table: Table, me: Clasher, foe: Clasher, aim: Aim) -> None:
    """A hit on a fighter who is down, which needs no Clash."""
    if table.logs:
        table.emit(
            Event(
                "attack",
                f"{me.name} hits {foe.name}, who is down, with {aim.name}.",
                me.id,
                foe.id,
                (me.cell, foe.cell),
            )
        )
    foe.unconscious = False
    death_test(table, foe)
