"""A fighter's state and its sheet, in words."""

from __future__ import annotations

from simulator.fight.display import Status, metres
from simulator.fight.state import Fight
from simulator.rules.d6 import abilities
from simulator.rules.d6.blows import DEFEND, OLD_PARRY, can_parry, guard_bonus, standing_guard
from simulator.rules.d6.checks import signed
from simulator.rules.d6.conditions import DURATION_WORDS, NAMES, TIMED, named
from simulator.rules.d6.sheets import Grip, Sheet
from simulator.rules.d6.state import Combatant


def status(fight: Fight, me: Combatant) -> Status:
    """What the roster and the token show. The badge is the score that stands; a parry's has a P before it."""
    sheet = me.sheet
    gear = ", ".join([sheet.weapons[item].name for item in (me.main, me.off) if item >= 0]) or "bare hands"
    if me.armor and not me.down:
        gear = f"armor {me.armor} · {gear}"
    details = [("Defense", signed(guard_bonus(me, DEFEND))), ("Wounds", f"{me.wounds} of {sheet.wound_limit}")]
    if sheet.armor:
        details.append(
            ("Armor points", f"{me.armor} of {sheet.armor}" + (f", soak {sheet.soak}" if sheet.soak else ""))
        )
    if sheet.mp:
        details.append(("MP", f"{me.mp} of {sheet.mp}"))
    if me.down:
        state = "dead" if me.dead else "dying" if me.dies_after else "stable"
        note = f"dies after round {me.dies_after}" if me.dies_after and not fight.over else ""
        return Status(gear, note, (state,), "", tuple(details))
    badge = ""
    guard = standing_guard(fight, me)
    if guard != DEFEND and not fight.over:
        score = guard_bonus(me, guard)
        badge = f"P{score}" if guard == OLD_PARRY else str(score)
        details.append(("Standing parry" if guard == OLD_PARRY else "Standing defense score", str(score)))
    for bit, name in NAMES.items():
        if me.flags & bit & TIMED:
            details.append(
                (name.capitalize(), DURATION_WORDS[2 if me.unhealed & bit else 1 if me.lasting & bit else 0])
            )
    wounds = [f"{me.wounds} wound{'' if me.wounds == 1 else 's'}"] if me.wounds else []
    return Status(gear, _note(fight, me), tuple(wounds + named(me.flags)), badge, tuple(details))


def _note(fight: Fight, me: Combatant) -> str:
    if fight.over or not fight.round:
        return ""
    if me.swings:
        return f"{me.swings} attack{'' if me.swings == 1 else 's'} left"
    if not me.actions:
        return "has acted"
    return "may parry" if can_parry(me) and fight.actor != me.id else ""


def _weapon(grip: Grip) -> str:
    weapon = grip.weapon
    if weapon.kind == "shield":
        return f"{weapon.name} (defense {signed(weapon.defense)})"
    parts = [weapon.kind.title(), f"attack {signed(grip.bonus)}", f"damage {weapon.damage.text}", metres(weapon.reach)]
    if weapon.tactic:
        parts.append(weapon.tactic_name.title() + ("" if grip.skilled else " if skilled"))
    return f"{weapon.name} ({', '.join(parts)})"


def stat_block(sheet: Sheet) -> list[tuple[str, str]]:
    """A sheet as (label, text) lines."""
    lines = [
        ("Attributes", f"Mighty {sheet.mighty}, Deft {sheet.deft}, Smart {sheet.smart}"),
        ("HP", f"{sheet.hp}; down at {sheet.wound_limit} wound{'' if sheet.wound_limit == 1 else 's'}"),
        ("Defense", signed(sheet.first_defense)),
    ]
    if sheet.armor:
        lines.append(("Armor", f"{sheet.armor} points, soak {sheet.soak}"))
    if sheet.skills:
        lines.append(("Skills", ", ".join([skill.title() for skill in sheet.skills])))
    lines.append(("Main hand", _weapon(sheet.first_grip)))
    if sheet.off >= 0:
        lines.append(("Off hand", _weapon(sheet.grip(sheet.off))))
    if sheet.attacks > 1:
        lines.append(("Attacks", str(sheet.attacks)))
    if sheet.mp:
        lines.append(("MP", str(sheet.mp)))
    return lines + [(ability.name, abilities.describe(ability)) for ability in sheet.abilities]
