"""A fighter in words: its present state, and its stat block."""

from __future__ import annotations

from simulator.fight import supplies
from simulator.fight.display import Status
from simulator.fight.state import Fight
from simulator.rules.clash import (
    grapples,
)
from simulator.rules.clash.sheet import Gift, Weapon
from simulator.rules.clash.state import Combatant
from simulator.wording import metres


def status(fight: Fight, me: Combatant) -> Status:
    """A fighter as the roster shows it."""
    called, sheet = fight.rules.item_names, me.kit.sheet
    gear = ", ".join([called[item] for item in (me.main, me.off) if item >= 0]) or "unarmed"
    details = [("Wounds", f"{me.wounds_taken()} of {sheet.wounds}, {sheet.pool} HP each")]
    if me.down:
        state = "dead" if me.dead else "unconscious" if me.unconscious else "dying"
        return Status(gear, "", (state,), details=tuple(details))
    conditions = list(me.conditions.names())
    partner = grapples.partner(fight, me)
    if partner is not None:
        details.append(("Grapple", f"with {partner.name}"))
    if me.ward:
        conditions.append("warded")
        details.append(("Ward", f"Resistance +{me.ward} through round {me.ward_until}"))
    note = "" if fight.over else "may respond" if me.can_respond() else "" if me.response else "responded"
    if fight.actor == me.id:
        note = f"{me.actions} Action{'' if me.actions == 1 else 's'} and {'a' if me.can_respond() else 'no'} Response"
        note += f" left; Pace {metres(me.kit.pace)}"
    details += supplies.details(fight, me)
    if me.pack:
        details.append(("Carried", ", ".join([called[item] for item in me.pack])))
    return Status(gear, note, tuple(conditions), f"{me.wounds_taken()}W" if me.wounds_taken() else "", tuple(details))


def _weapon(weapon: Weapon) -> str:
    if weapon.shield:
        return f"{weapon.name} (Reflex +{weapon.shield} for a Response)"
    parts = [f"{weapon.dice.text} {weapon.damage_type}", weapon.prowess.capitalize(), metres(weapon.reach)]
    parts += [f"thrown {metres(weapon.throw)}" if trait == "thrown" else trait for trait in weapon.traits]
    return f"{weapon.name} ({', '.join(parts + (['skilled'] if weapon.skilled else []))})"


def _gift(gift: Gift) -> str:
    parts = [metres(gift.range), *([f"against {gift.threat.name}"] if gift.hostile else [])]
    parts += [] if gift.dice is None else [f"{gift.dice.text} {gift.damage_type}"]
    parts += [maneuver.name for maneuver in gift.maneuvers]
    parts += [f"{gift.more_targets} more targets"] if gift.more_targets else []
    parts += [f"area {metres(gift.area)}"] if gift.area else []
    parts += [f"ward {gift.ward}"] if gift.ward else []
    return f"{gift.name} ({', '.join(parts)})"


def _scores(scores: dict[str, int]) -> str:
    return ", ".join([f"{name} {score}" for name, score in scores.items() if score])


def stat_block(me: Combatant) -> list[tuple[str, str]]:
    """A sheet as (label, text) lines, empty ones left out."""
    sheet = me.kit.sheet
    lines = [
        ("Level", f"{sheet.level} (Mastery +{sheet.mastery})"),
        ("HP", f"{sheet.pool * sheet.wounds} ({sheet.wounds} × {sheet.pool})"),
        ("Prowess", _scores({name.capitalize(): score for name, score in sheet.prowess.items()}) or "all 0"),
        ("Defenses", f"Reflex {sheet.reflex}, Vigor {sheet.vigor}, Will {sheet.will}"),
        ("Pace", metres(sheet.pace) + (f", Burden {sheet.burden}" if sheet.burden else "")),
        ("Skills", ", ".join(sheet.skills)),
        ("Resistance", _scores(sheet.resistance)),
        ("Vulnerability", _scores(sheet.vulnerability)),
        ("Main hand", _weapon(me.kit.held_main or sheet.hands)),
        ("Off hand", "" if me.kit.held_off is None else _weapon(me.kit.held_off)),
        ("Carried", "; ".join([_weapon(me.kit.armory.items[item]) for item in me.pack])),
        ("Gifts", "; ".join([_gift(gift) for gift in sheet.gifts])),
    ]
    return [line for line in lines if line[1]]
