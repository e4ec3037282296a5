"""What a called shot does once it has hit: the Body Roll Table, and fatal peril."""

from __future__ import annotations

from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import harm, topics
from simulator.rules.d6.blows import PART, PRECISE, ROLLED, VITAL, Blow
from simulator.rules.d6.conditions import TIMED
from simulator.rules.d6.sheets import Settings
from simulator.rules.d6.tactics import inflict


def is_fatal(settings: Settings, hp_lost: int) -> bool:
    """Whether, by the setting, a vital shot that cost this many HP and wounds is a fatal peril."""
    return hp_lost > 0 if settings.fatal_peril == "if_hp_lost" else settings.fatal_peril == "always"


def aim_words(blow: Blow) -> str:
    """What a called shot aims at: "the head"."""
    if blow.shot == PART:
        return f"the {blow.attacker.sheet.settings.parts[blow.row].name}"
    if blow.shot == PRECISE:
        return blow.aim or "a precise mark"
    return "a vital part" if blow.shot == VITAL else "whatever part is open"


def follow_through(fight: Fight, table: Table, blow: Blow) -> None:
    """Bring the effect of a called shot on a target that its damage left standing."""
    me, target = blow.attacker, blow.target
    if blow.shot == VITAL:
        if table.choose(fight, target, topics.PERIL, blow, True):
            table.count("fatal_perils")
            if table.logs:
                table.note(f"The blow is a fatal peril for {target.name}.", target, True)
            harm.go_down(fight, table, target)
        elif table.logs:
            table.note("The blow is not enough for a fatal peril.", target)
        return
    if blow.shot == PRECISE:
        blow.effect = table.choose(fight, target, topics.OTHER_EFFECT, blow, True)
    else:
        _find_part(fight, table, blow)
    duration = me.sheet.settings.duration
    while blow.effect or blow.shot != PRECISE:
        duration = table.choose(fight, target, topics.DURATION, blow, True)
        if duration != topics.ANOTHER_EFFECT:
            break
        blow.effect = table.choose(fight, target, topics.OTHER_EFFECT, blow, True)
        if not blow.effect & TIMED:
            break
    if blow.effect:
        inflict(fight, table, target, blow.effect, duration)
    elif table.logs:
        table.note("The hit has no further effect.", target)


def _find_part(fight: Fight, table: Table, blow: Blow) -> None:
    me = blow.attacker
    settings = me.sheet.settings
    if blow.shot == ROLLED:
        blow.row = table.roll(settings.body_die, me.id, "body part") - 1
        if table.logs:
            text = f"{me.name} rolls {blow.row + 1} on the Body Roll Table: the {settings.parts[blow.row].name}."
            table.note(text, me, kind="roll")
    part = settings.parts[blow.row]
    if part.note and table.logs:
        table.note(f"A hit on the {part.name}: {part.note}", blow.target)
    if len(part.effects) > 1:
        blow.effect = table.choose(fight, me, topics.PICK_EFFECT, blow)
    elif part.effects:
        blow.effect = part.effects[0]
