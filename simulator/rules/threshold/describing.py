"""A fighter in words: its present state, and its sheet."""

from __future__ import annotations

from simulator.fight.display import Status, metres
from simulator.fight.state import Fight
from simulator.rules.threshold import blows
from simulator.rules.threshold.gear import UNBREAKABLE, Armory, Body, Weapon
from simulator.rules.threshold.status import Outfit, Warrior
from simulator.rules.threshold.terms import BROKEN, DAMAGED, DAZED, EXHAUSTED, PRONE


def status(fight: Fight, me: Warrior) -> Status:
    """Its present state."""

    def names(items: list[int]) -> str:
        held = [item for item in items if item >= 0]
        return ", ".join([fight.rules.item_names[item] + " (damaged)" * (fight.wear[item] == DAMAGED) for item in held])

    gear = names([me.main, me.off]) or "unarmed"
    details = [("Death Clock", f"{me.clock} of {me.kit.body.con}"), ("Reactions left", str(me.reactions))]
    for label, items in (("Ready", list(me.spare)), ("Inventory", list(me.pack))):
        if items:
            details.append((label, names(items)))
    broken = names([item for item in me.outfit.items if fight.wear[item] == BROKEN])
    if broken:
        details.append(("Broken", broken))
    if me.grip:
        details.append(("Grip", "both hands"))
    if me.down:
        return Status(gear[:1].upper() + gear[1:], "dead" if me.dead else "dying", details=tuple(details))
    states = (
        (PRONE, me.prone),
        (DAZED, me.dazed > 0),
        (EXHAUSTED, me.exhausted > 0),
        ("grappled", me.held_by >= 0),
        ("grappling", me.holding >= 0),
    )
    note = "may react" if blows.can_react(me) else "reacted" if me.reactions < me.book.reactions else ""
    conditions = tuple([name for name, has in states if has])
    return Status(gear[:1].upper() + gear[1:], "" if fight.over else note, conditions, details=tuple(details))


def stat_block(armory: Armory, outfit: Outfit) -> list[tuple[str, str]]:
    """Its sheet."""
    body = outfit.kit.body
    lines = [
        ("Attributes", ", ".join([f"{key.upper()} {value}" for key, value in body.attributes.items()])),
        ("HP", str(outfit.hp)),
        ("Armor Rating", str(body.armor)),
        ("Skills", ", ".join([f"{key.capitalize()} {value}" for key, value in body.skills.items()]) or "all 5"),
    ]
    main = "Both hands" if outfit.grip or outfit.kit.main.weapon.hands == 2 else "Main hand"
    lines.append((main, _weapon(body, outfit.kit.main.weapon)))
    for label, items in (("Off hand", (outfit.off,)), ("Ready", outfit.spare), ("Inventory", outfit.pack)):
        lines += [(label, _weapon(body, armory.items[item])) for item in items if item >= 0]
    return lines


def _weapon(body: Body, weapon: Weapon) -> str:
    parts = [f"skill {body.skill(weapon.skill)}", body.with_talent(weapon.dice, weapon.attribute).text]
    if not weapon.bow:
        parts.append(f"reach {metres(weapon.reach)}")
    if weapon.range:
        parts.append(f"range {metres(weapon.range)}")
    if weapon.durability != UNBREAKABLE:
        parts.append(f"Durability {weapon.durability}")
    if weapon.piercing:
        parts.append("piercing")
    return f"{weapon.name}: {', '.join(parts)}"
