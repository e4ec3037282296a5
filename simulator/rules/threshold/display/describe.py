"""A fighter in words: its present state, and its sheet."""

from __future__ import annotations

from simulator.fight import supplies
from simulator.fight.display import Status
from simulator.fight.state import Fight
from simulator.rules.threshold.sheet import UNBREAKABLE, Sheet, Weapon
from simulator.rules.threshold.state import Combatant
from simulator.wording import capitalised, metres


def status(fight: Fight, me: Combatant) -> Status:
    """Its present state."""

    def names(items: list[int]) -> str:
        held = [item for item in items if item >= 0]
        return ", ".join([fight.rules.item_names[item] + " (damaged)" * (item in fight.damaged) for item in held])

    gear = names([me.main, me.off]) or "unarmed"
    details = [("Death Clock", f"{me.clock} of {me.kit.sheet.con}"), ("Reactions left", str(me.reactions))]
    for label, items in (("Ready", list(me.ready)), ("Inventory", list(me.pack))):
        if items:
            details.append((label, names(items)))
    details += supplies.details(fight, me)
    weapons = [item for item in fight.rules.seats[me.id].items if item < len(me.kit.armory.items)]
    broken = names([item for item in weapons if item in fight.broken])
    if broken:
        details.append(("Broken or lost" if fight.rules.encounter.pit_cells else "Broken", broken))
    if me.grip:
        details.append(("Grip", "both hands"))
    if me.down:
        return Status(capitalised(gear), "dead" if me.dead else "dying", details=tuple(details))
    note = "may react" if me.can_react() else "reacted" if me.reactions < me.settings.reactions else ""
    conditions = me.conditions.names()
    return Status(capitalised(gear), "" if fight.over else note, conditions, details=tuple(details))


def stat_block(me: Combatant) -> list[tuple[str, str]]:
    """Its sheet."""
    sheet = me.kit.sheet
    lines = [
        ("Attributes", ", ".join([f"{key.upper()} {value}" for key, value in sheet.attributes.items()])),
        ("HP", str(me.hp)),
        ("Armor Rating", str(sheet.armor)),
        ("Skills", ", ".join([f"{key.capitalize()} {value}" for key, value in sheet.skills.items()]) or "all 5"),
    ]
    main = "Both hands" if me.grip or me.kit.main.weapon.hands == 2 else "Main hand"
    lines.append((main, _weapon(sheet, me.kit.main.weapon)))
    for label, items in (("Off hand", (me.off,)), ("Ready", me.ready), ("Inventory", me.pack)):
        lines += [(label, _weapon(sheet, me.kit.armory.items[item])) for item in items if item >= 0]
    return lines


def _weapon(sheet: Sheet, weapon: Weapon) -> str:
    parts = [f"skill {sheet.skill(weapon.skill)}", sheet.with_talent(weapon.dice, weapon.attribute).text]
    if not weapon.bow:
        parts.append(f"reach {metres(weapon.reach)}")
    if weapon.range:
        parts.append(f"range {metres(weapon.range)}")
    if weapon.durability != UNBREAKABLE:
        parts.append(f"Durability {weapon.durability}")
    if weapon.piercing:
        parts.append("piercing")
    return f"{weapon.name}: {', '.join(parts)}"
