"""The turn's menu, and what each entry would bring."""

from __future__ import annotations

from typing import Final

from simulator.fight.actions import Action
from simulator.fight.display import Odds, Offer, Preview, at_least, metres, percent
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.rules.d6 import deeds, harm, tactics
from simulator.rules.d6.attacks import wielded
from simulator.rules.d6.blows import (
    DEFEND,
    DEFEND_WITH_MP,
    PARRY,
    PART,
    PRECISE,
    ROLLED,
    VITAL,
    Blow,
    attack_sources,
    guard_refusal,
    guard_sources,
    hindrance_sources,
    hit_chance,
    standing_guard,
)
from simulator.rules.d6.checks import STANDING, signed
from simulator.rules.d6.conditions import BLEEDING, ENSNARED, HURT_HAND, PRONE
from simulator.rules.d6.odds import Forecast
from simulator.rules.d6.sheets import Grip
from simulator.rules.d6.state import Combatant, combatant

_CALLED: Final = "Called shots"


def offers(fight: Fight, me: Combatant, target: Fighter | None) -> list[Offer]:
    """All that `me` could do this turn, apart from moving."""
    aim = -1 if target is None else target.id
    found = [Offer(Action(deeds.ATTACK, aim), f"Attack with {wielded(me.grip.weapon)}", _summary(me, me.grip))]
    spare = me.sheet.grip(me.off)
    if me.off >= 0 and spare.weapon.kind != "shield":
        label = f"Attack with {wielded(spare.weapon)} (off hand)"
        found.append(Offer(Action(deeds.ATTACK, aim, item=me.off), label, _summary(me, spare)))
    found += _called_shots(me, aim)
    if me.flags & PRONE:
        found.append(Offer(Action(deeds.STAND), "Stand up", "Takes the turn's move"))
    if me.flags & ENSNARED:
        found.append(Offer(Action(deeds.BREAK_FREE), "Break free", "The action: a Mighty contest"))
    for item, cell in fight.ground:
        if me.main < 0 or fight.board.gap(me.cell, me.size, cell, 1) <= fight.board.span(1, 1):
            found.append(
                Offer(Action(deeds.PICK_UP, item=item), f"Pick up the {me.sheet.weapons[item].name}", "The action")
            )
    for ally in _dying_allies(fight, me):
        detail = f"The action: a Smart check against {harm.stabilise_target(ally)}"
        found.append(Offer(Action(deeds.STABILISE, ally.id), f"Stabilise {ally.name}", detail))
    found.append(Offer(Action(deeds.DODGE), "Dodge", "The action: attackers have disadvantage this round"))
    found.append(Offer(Action(deeds.RUN), "Run", f"The action: a dash of {metres(me.sheet.settings.move_m)} more"))
    return found


def _summary(me: Combatant, grip: Grip) -> str:
    parts = [f"{grip.weapon.damage.text} damage"]
    if grip.tactic and not me.flags & HURT_HAND:
        parts[0] += f" {'and' if grip.tactic == BLEEDING else 'or'} {grip.weapon.tactic_name.title()}"
    if me.sheet.attacks > 1 and (me.actions or me.swings):
        parts.append(f"attack {me.sheet.attacks - me.swings + 1 if me.swings else 1} of {me.sheet.attacks}")
    return "; ".join(parts)


def _called_shots(me: Combatant, aim: int) -> list[Offer]:
    settings = me.sheet.settings
    shots = [(VITAL, 0, "Aim at a vital part", "Disadvantage and −2; may be a fatal peril")]
    shots += [(PART, part.row, f"Aim at the {part.name}", f"Disadvantage; {part.words()}") for part in settings.parts]
    shots.append((ROLLED, 0, "Aim at a rolled part", f"Disadvantage; d{len(settings.parts)} on the Body Roll Table"))
    found = [
        Offer(Action(deeds.ATTACK, aim, option=shot, amount=row), label, detail, group=_CALLED)
        for shot, row, label, detail in shots
    ]
    precise = Action(deeds.ATTACK, aim, option=PRECISE)
    detail = "Disadvantage; the GM picks the effect"
    return [*found, Offer(precise, "Aim at something else", detail, group=_CALLED, text_label="Aim at")]


def _dying_allies(fight: Fight, me: Combatant) -> list[Combatant]:
    return [combatant(each) for each in fight.fighters if each.side == me.side and combatant(each).dies_after]


def aftermath(fight: Fight) -> list[Offer]:
    """For each fighter left dying, a try by the best healer on its side who has not had one."""
    found = []
    for fighter in fight.fighters:
        ally = combatant(fighter)
        if ally.dies_after:
            able = [combatant(each) for each in fight.fighters if each.side == ally.side and not each.down]
            healers = [(harm.stabilise_bonus(each), -each.id) for each in able if ally.id not in each.tended]
            if healers:
                healer = fight.fighters[-max(healers)[1]]
                detail = f"A Smart check against {harm.stabilise_target(ally)}"
                action = Action(deeds.TEND, healer.id, item=ally.id)
                found.append(Offer(action, f"{healer.name}: stabilise {ally.name}", detail))
    return found


def blow_preview(fight: Fight, blow: Blow) -> Preview:
    """A blow's odds against the score that stands, or else a defense check, with the target's other guards beside."""
    target = blow.target
    guard = standing_guard(fight, target, blow.ability is not None)
    further = []
    if guard == DEFEND and not guard_refusal(blow, DEFEND_WITH_MP):
        further.append(("Hit if it spends MP", percent(hit_chance(blow, DEFEND_WITH_MP))))
    if guard == DEFEND and not guard_refusal(blow, PARRY):
        parried = Forecast(fight, blow, PARRY)
        further.append(("Hit if it parries", percent(parried.hit)))
        if at_least(parried.back, 1) > 0:
            further.append(("Riposte hits", percent(at_least(parried.back, 1))))
    sources = attack_sources(blow) + [
        f"Target's {source[:1].lower()}{source[1:]}" for source in guard_sources(target, guard)
    ]
    sight = deeds.sight_of(fight, blow)
    marks = () if sight.refusal else (sight.mark(),)
    return Preview(Forecast(fight, blow, guard).odds(tuple(further)), tuple(sources), marks)


def preview(fight: Fight, me: Combatant, action: Action) -> Preview:
    """The odds, modifiers and marks of an action."""
    refused = deeds.refusal(fight, me, action)
    if action.kind == deeds.ATTACK and action.target >= 0 and action.item in (-1, me.off):
        blow = deeds.blow_of(fight, me, action)
        if not refused:
            return blow_preview(fight, blow)
        if blow.target.side != me.side and not blow.target.down:
            return Preview(marks=(deeds.sight_of(fight, blow).mark(),))
    if refused:
        return Preview()
    sheet = me.sheet
    if action.kind == deeds.BREAK_FREE:
        sources = [f"{signed(sheet.mighty)}: Mighty", *hindrance_sources(me)]
        sources.append(f"Against d6 {signed(tactics.snare_bonus(fight, me))}: the holder's Mighty")
        return Preview(Odds((("Breaks free", percent(tactics.escape_chance(fight, me))),)), tuple(sources))
    if action.kind in (deeds.STABILISE, deeds.TEND):
        ally = combatant(fight.fighters[action.item if action.kind == deeds.TEND else action.target])
        chance = sheet.settings.checks.chance(0, harm.stabilise_bonus(me) - harm.stabilise_target(ally), STANDING)
        sources = [f"{signed(sheet.smart)}: Smart"] + (["+2: Healing skill"] if sheet.skill("healing") else [])
        return Preview(Odds((("Stabilised", percent(chance)),)), tuple(sources + hindrance_sources(me)))
    return Preview()
