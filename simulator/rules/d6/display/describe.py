"""A fighter in words: its present state, and its sheet."""

from __future__ import annotations

from simulator.fight import afflictions, supplies
from simulator.fight.checks import Check
from simulator.fight.conditions import NEXT_ACTION, Condition
from simulator.fight.display import Status
from simulator.fight.state import Fight
from simulator.rules.d6 import defense
from simulator.rules.d6.checks import edge_of
from simulator.rules.d6.conditions import DURATIONS, is_timed
from simulator.rules.d6.display.log import price, signed, with_edge
from simulator.rules.d6.kits import Wield
from simulator.rules.d6.sheet import FREQUENCIES, TRIGGERS, Ability
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import NO_TRIGGER
from simulator.wording import counted, metres


def status(fight: Fight, me: Combatant) -> Status:
    """What the roster and the token show. The badge is the score that stands; a parry's has a P before it."""
    gear = ", ".join([fight.rules.item_names[item] for item in (me.main, me.off) if item >= 0]) or "bare hands"
    details = _figures(me) + supplies.details(fight, me)
    if me.down:
        state = "dead" if me.dead else "dying" if me.dies_after else "stable"
        note = f"dies after round {me.dies_after}" if me.dies_after and not fight.over else ""
        return Status(gear, note, (state,), "", tuple(details))
    if me.armor:
        gear = f"armor {me.armor} · {gear}"
    badge, guard = "", defense.usual_guard(fight, me)
    if guard.stands and not fight.over:
        total = str(defense.standing_total(me, guard))
        badge = f"P{total}" if guard.is_parry else total
        details.append(("Standing parry" if guard.is_parry else "Standing defense score", total))
    details += [(each.name.capitalize(), _duration(me, each)) for each in me.conditions.listed if is_timed(each)]
    wounds = (counted(me.wounds, "wound"),) if me.wounds else ()
    reserve = f"{me.mp} MP" if me.sheet.mp else ""
    return Status(gear, _note(fight, me), (*wounds, *me.conditions.names()), badge, tuple(details), reserve)


def _figures(me: Combatant) -> list[tuple[str, str]]:
    sheet = me.sheet
    lines = [("Defense", signed(me.kit.defense.bonus)), ("Wounds", f"{me.wounds} of {sheet.wound_limit}")]
    if sheet.armor:
        lines.append(("Armor points", f"{me.armor} of {sheet.armor}" + (f", soak {sheet.soak}" if sheet.soak else "")))
    if sheet.mp:
        lines.append(("MP", f"{me.mp} of {sheet.mp}"))
    return lines


def _duration(me: Combatant, condition: Condition) -> str:
    """The longest for which it has a timed condition. One that it has acted with still reads as it was given."""
    lasting = [ends for ends in DURATIONS.values() if afflictions.lasts(me, condition, ends)]
    return lasting[-1].words if lasting else NEXT_ACTION.words


def _note(fight: Fight, me: Combatant) -> str:
    if fight.over or not fight.round:
        return ""
    if me.attacks_left:
        return f"{counted(me.attacks_left, 'attack')} left"
    if not me.actions:
        return "has acted"
    return "may parry" if defense.can_parry(me) and fight.actor != me.id else ""


def stat_block(me: Combatant) -> list[tuple[str, str]]:
    """Its sheet."""
    sheet = me.sheet
    lines = [
        ("Attributes", ", ".join([f"{key.title()} {sheet.attributes[key]}" for key in ("mighty", "deft", "smart")])),
        ("HP", f"{sheet.hp}; down at {counted(sheet.wound_limit, 'wound')}"),
        ("Defense", signed(me.kit.defense.bonus)),
    ]
    if sheet.armor:
        lines.append(("Armor", f"{sheet.armor} points, soak {sheet.soak}"))
    if sheet.skills:
        lines.append(("Skills", ", ".join([skill.title() for skill in sheet.skills])))
    lines.append(("Main hand", _weapon(me.kit.main)))
    if me.off >= 0:
        lines.append(("Off hand", _weapon(me.kit.off)))
    if sheet.attacks > 1:
        lines.append(("Attacks", str(sheet.attacks)))
    if sheet.mp:
        lines.append(("MP", str(sheet.mp)))
    return lines + [(ability.name, ability_line(ability)) for ability in sheet.abilities]


def _weapon(wield: Wield) -> str:
    weapon = wield.weapon
    if weapon.kind == "shield":
        return f"{weapon.name} (defense {signed(weapon.defense)})"
    parts = [weapon.kind.title(), f"attack {signed(wield.bonus)}", f"damage {weapon.damage.text}", metres(weapon.reach)]
    if weapon.tactic is not None:
        parts.append(weapon.tactic.name + ("" if wield.skilled else " if skilled"))
    return f"{weapon.name} ({', '.join(parts)})"


def ability_line(ability: Ability) -> str:
    """What an ability does."""
    parts = []
    if ability.trigger != NO_TRIGGER:
        attacks = f"attacks{with_edge(edge_of(Check(ability.modifiers)))}"
        reaction = f"takes {ability.absorbs} less damage" if ability.absorbs else attacks
        text = f"{reaction} {TRIGGERS[ability.trigger]}, {FREQUENCIES[ability.frequency]}"
        if ability.mp_needed > ability.mp_cost:
            text += f", with at least {ability.mp_needed} MP left"
        cost = price(ability.spends_action, ability.mp_cost)
        parts.append(text + (f", for {cost}" if cost else ""))
    if ability.defense_mp:
        parts.append(f"{ability.defense_mp} MP buy advantage on a defense score")
    return "; ".join(parts)
