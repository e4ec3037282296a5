"""The menu of a person's turn."""

from __future__ import annotations

from typing import Final

from simulator.fight.actions import OFF, Action
from simulator.fight.display import Offer
from simulator.fight.state import Fight
from simulator.rules.d6 import damage, movement, terms
from simulator.rules.d6.conditions import DODGING, ENSNARED, NO_TACTICS, PRONE
from simulator.rules.d6.display.log import signed, weapon_name
from simulator.rules.d6.kits import Wield
from simulator.rules.d6.sheet import Part
from simulator.rules.d6.state import Combatant, combatant
from simulator.wording import metres

_CALLED: Final = "Called shots"


def offers(fight: Fight, me: Combatant, target: Combatant | None) -> list[Offer]:
    """All that `me` could do this turn, apart from moving."""
    aim = -1 if target is None else target.id
    found = _attacks(me, aim) + _called_shots(me, aim) + _recoveries(me)
    for item, cell in fight.ground:
        if me.main < 0 or fight.board.gap(me.cell, me.size, cell, 1) <= fight.board.span(1, 1):
            label = f"Pick up the {fight.rules.item_names[item]}"
            found.append(Offer(Action(terms.PICK_UP, item=item), label, "The action"))
    for ally in _dying(fight):
        if ally.side == me.side:
            detail = f"The action: a Smart check against {damage.stabilise_target(ally)}"
            found.append(Offer(Action(terms.STABILISE, ally.id), f"Stabilise {ally.name}", detail))
    dash = metres(movement.run_metres(me) or me.settings.move_m)
    found.append(Offer(Action(terms.DODGE), "Dodge", f"The action: {DODGING.meaning}"))
    found.append(Offer(Action(terms.RUN), "Run", f"The action: a dash of {dash} more"))
    return found


def _attacks(me: Combatant, aim: int) -> list[Offer]:
    main, off = me.kit.main, me.kit.off
    found = [Offer(Action(terms.ATTACK, aim), f"Attack with {weapon_name(main.weapon)}", _summary(me, main))]
    if me.off >= 0 and off.weapon.kind != "shield":
        label = f"Attack with {weapon_name(off.weapon)} (off hand)"
        found.append(Offer(Action(terms.ATTACK, aim, hand=OFF), label, _summary(me, off)))
    return found


def _summary(me: Combatant, wield: Wield) -> str:
    text, attacks = f"{wield.weapon.damage.text} damage", me.sheet.attacks
    if wield.tactic is not None and not me.conditions.has_trait(NO_TACTICS):
        text += f" {'and' if wield.tactic.is_extra else 'or'} {wield.tactic.name}"
    if attacks > 1 and me.can_attack():
        text += f"; attack {attacks - me.attacks_left + 1 if me.attacks_left else 1} of {attacks}"
    return text


def _called_shots(me: Combatant, aim: int) -> list[Offer]:
    parts, penalty = me.settings.parts, signed(terms.VITAL_PENALTY.bonus)
    shots = [(terms.VITAL, 0, "Aim at a vital part", f"Disadvantage and {penalty}; may be a fatal peril")]
    shots += [(terms.PART, part.row, f"Aim at the {part.name}", f"Disadvantage; {_effect(part)}") for part in parts]
    shots.append((terms.ROLLED, 0, "Aim at a rolled part", f"Disadvantage; d{len(parts)} on the Body Roll Table"))
    found = [
        Offer(Action(terms.ATTACK, aim, option=shot.key, amount=row), label, detail, group=_CALLED)
        for shot, row, label, detail in shots
    ]
    precise = Action(terms.ATTACK, aim, option=terms.PRECISE.key)
    detail = "Disadvantage; the GM picks the effect"
    return [*found, Offer(precise, "Aim at something else", detail, group=_CALLED, text_label="Aim at")]


def _effect(part: Part) -> str:
    return " or ".join([effect.name for effect in part.effects]) or part.note or "no effect"


def _recoveries(me: Combatant) -> list[Offer]:
    found = []
    if me.conditions.has(PRONE):
        found.append(Offer(Action(terms.STAND), "Stand up", "Takes the turn's move"))
    if me.conditions.has(ENSNARED):
        found.append(Offer(Action(terms.BREAK_FREE), "Break free", "The action: a Mighty contest"))
    return found


def _dying(fight: Fight) -> list[Combatant]:
    return [combatant(each) for each in fight.fighters if combatant(each).dies_after]


def aftermath(fight: Fight) -> list[Offer]:
    """For each fighter left dying, a try by the best healer on its side who has not had one."""
    found = []
    for ally in _dying(fight):
        standing = [combatant(each) for each in fight.fighters if each.side == ally.side and not each.down]
        healers = [each for each in standing if ally.id not in each.tended]
        if healers:
            healer = max(healers, key=lambda each: damage.stabilise_check(each).bonus)
            action = Action(terms.TEND, healer.id, item=ally.id)
            detail = f"A Smart check against {damage.stabilise_target(ally)}"
            found.append(Offer(action, f"{healer.name}: stabilise {ally.name}", detail))
    return found
