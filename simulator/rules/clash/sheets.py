"""A fighter in words: its present state, and its stat block."""

from __future__ import annotations

from simulator.fight.display import Status, metres
from simulator.fight.state import Fight
from simulator.rules.clash.aims import MANEUVERS
from simulator.rules.clash.armory import Armory
from simulator.rules.clash.gear import Gift, Weapon
from simulator.rules.clash.stances import CONDITIONS, HELD, HOLDING
from simulator.rules.clash.state import Clasher


def status(fight: Fight, me: Clasher) -> Status:
    """A fighter as the roster shows it."""
    called, profile = fight.rules.item_names, me.stance.profile
    gear = ", ".join([called[item] for item in (me.main, me.off) if item >= 0]) or "unarmed"
    details = [("Wounds", f"{me.wounds_taken()} of {profile.wounds}, {profile.pool} HP each")]
    if me.down:
        state = "dead" if me.dead else "unconscious" if me.unconscious else "dying"
        return Status(gear, "", (state,), details=tuple(details))
    conditions = [name for name, flag in CONDITIONS.items() if me.flags & flag]
    if me.flags & (HELD | HOLDING):
        conditions.append("grappled" if me.flags & HELD else "grappling")
        details.append(("Grapple", f"with {fight.fighters[me.grip].name}"))
    if me.ward:
        conditions.append("warded")
        details.append(("Ward", f"Resistance +{me.ward} through round {me.ward_until}"))
    note = "" if fight.over else "may respond" if me.can_respond() else "" if me.response else "responded"
    if fight.actor == me.id:
        note = f"{me.actions} Action{'' if me.actions == 1 else 's'} and {'a' if me.can_respond() else 'no'} Response"
        note += f" left; Pace {metres(profile.pace)}"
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
    parts = [metres(gift.range), *([f"against {gift.defense.capitalize()}"] if gift.hostile else [])]
    parts += [] if gift.dice is None else [f"{gift.dice.text} {gift.damage_type}"]
    parts += [MANEUVERS[key] for key in gift.maneuvers]
    parts += [f"{gift.more_targets} more targets"] if gift.more_targets else []
    parts += [f"area {metres(gift.area)}"] if gift.area else []
    parts += [f"ward {gift.ward}"] if gift.ward else []
    return f"{gift.name} ({', '.join(parts)})"


def _scores(scores: dict[str, int]) -> str:
    return ", ".join([f"{name} {score}" for name, score in scores.items() if score])


def stat_block(armory: Armory, id: int) -> list[tuple[str, str]]:
    """A sheet as (label, text) lines, empty ones left out."""
    start = armory.starts[id]
    profile = start.profile
    lines = [
        ("Level", f"{profile.level} (Mastery +{profile.mastery})"),
        ("HP", f"{profile.pool * profile.wounds} ({profile.wounds} × {profile.pool})"),
        ("Prowess", _scores({name.capitalize(): score for name, score in profile.prowess.items()}) or "all 0"),
        ("Defenses", f"Reflex {profile.reflex}, Vigor {profile.vigor}, Will {profile.will}"),
        ("Pace", metres(profile.pace) + (f", Burden {profile.burden}" if profile.burden else "")),
        ("Skills", ", ".join(profile.skills)),
        ("Resistance", _scores(profile.resistance)),
        ("Vulnerability", _scores(profile.vulnerability)),
        ("Main hand", _weapon(start.held_main or profile.hands)),
        ("Off hand", "" if start.held_off is None else _weapon(start.held_off)),
        ("Carried", "; ".join([_weapon(armory.weapons[item]) for item in armory.packs[id]])),
        ("Gifts", "; ".join([_gift(gift) for gift in profile.gifts])),
    ]
    return [line for line in lines if line[1]]
