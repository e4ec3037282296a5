"""The menu of a person's turn."""

from __future__ import annotations

from typing import Final

from simulator.fight import holds, items
from simulator.fight.actions import MAIN, OFF, Action
from simulator.fight.display import Offer
from simulator.fight.state import Fight
from simulator.rules.threshold import blows, hands, movement, refusals, stunts, terms
from simulator.rules.threshold.conditions import PRONE
from simulator.rules.threshold.display.figures import attack_figures
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.state import Combatant, combatant
from simulator.wording import capitalised, metres

_GRIP_WORDS: Final = {MAIN: "main hand", OFF: "off hand", terms.BOTH: "both hands"}


def offers(fight: Fight, me: Combatant, target: Combatant | None) -> list[Offer]:
    """All that `me` could do."""
    found = []
    if me.conditions.has(PRONE):
        found.append(Offer(Action(terms.STAND), "Stand up", f"{metres(movement.standing_cost(me))} of movement"))
    found += _attacks(fight, me, target)
    if me.held_by >= 0:
        found.append(Offer(Action(terms.BREAK_FREE), "Break free", f"Brawling {me.kit.brawl.skill}"))
    found += [Offer(Action(terms.LET_GO), f"Let go of {held.name}", "Free") for held in holds.captives(fight, me)]
    found += _contests(me, target) + _stunts(me, target) + _gear(fight, me)
    dash = Offer(Action(terms.DASH), "Dash", f"The action buys {metres(movement.speed(me))} more", group="Other")
    return [*found, dash]


def _attacks(fight: Fight, me: Combatant, target: Combatant | None) -> list[Offer]:
    found = []
    kit = me.kit
    for wield in (kit.main, kit.off, kit.throw, None if kit.main is kit.bare else kit.bare):
        if wield is not None:
            verb = "Throw" if wield.is_thrown else "Shoot with" if wield.missile else "Attack with"
            detail = f"Skill {wield.attack.skill} · {wield.dice.text}"
            if target is not None:
                detail = attack_figures(blows.aim(fight, me, target, wield.hand))
            lesser = wield is not kit.main and kit.main.allowed and (wield is kit.bare or wield.weapon.shield)
            action = Action(terms.ATTACK, -1 if target is None else target.id, hand=wield.hand)
            label = f"{verb} {wield.weapon.name}"
            found.append(Offer(action, label, detail, group="Other" if lesser else "", spends=wield.is_thrown))
    return found


def _leading(me: Combatant) -> Wield:
    """What stunts and disarms are offered with: the main hand, unless it is empty or a hold forbids it."""
    kit = me.kit
    if kit.off is not None and kit.off.allowed and not kit.off.weapon.shield and (me.main < 0 or not kit.main.allowed):
        return kit.off
    return kit.main if kit.main.allowed else kit.bare


def _contests(me: Combatant, target: Combatant | None) -> list[Offer]:
    aim = -1 if target is None else target.id
    wield = me.kit.bare if _leading(me).missile else _leading(me)
    detail = f"Skill {wield.attack.skill}" + ("" if target is None else f" against {target.kit.main.guard.skill}")
    found = [Offer(Action(terms.DISARM, aim, hand=wield.hand), "Disarm", detail)]
    if target is not None and target.kit.off is not None:
        off = target.kit.off
        action = Action(terms.DISARM, aim, option=OFF, hand=wield.hand)
        detail = f"Skill {wield.attack.skill} against {off.guard.skill}"
        found.append(Offer(action, f"Disarm the {off.weapon.name}", detail, group="Other"))
    detail = f"Brawling {me.kit.brawl.skill}" + ("" if target is None else f" against {target.kit.brawl.skill}")
    return [*found, Offer(Action(terms.GRAPPLE, aim), "Grapple", detail)]


def _stunts(me: Combatant, target: Combatant | None) -> list[Offer]:
    wield = _leading(me)
    found = []
    for stunt in me.settings.stunts.values():
        if stunt.needs == (terms.MELEE if wield.missile else terms.BOW):
            continue
        if stunt.ignores is not None and not wield.is_hampered_by(stunt.ignores):
            continue
        threshold, at_cell = me.settings.threshold(stunt), stunt is stunts.VOLLEY
        found.append(
            Offer(
                Action(terms.ATTACK, -1 if target is None or at_cell else target.id, option=stunt.key, hand=wield.hand),
                capitalised(stunt.name),
                f"Threshold {threshold} · {stunt.meaning}",
                refusal=refusals.no_action(me),
                group="Stunts",
                aim="cell" if at_cell else "",
                amount_label="HP to spend",
                amount_most=min(threshold, me.hp - 1),
                text_label="Describe it" if stunt is stunts.FLOURISH else "",
            )
        )
    return found


def _gear(fight: Fight, me: Combatant) -> list[Offer]:
    found = []
    weapons, own = me.kit.armory.items, fight.rules.seats[me.id].items
    lying = [item for item, _ in fight.ground if item in own or items.within_grasp(fight, me, item)]
    for item in (*lying, *me.ready, me.main, me.off, *me.pack):
        if item < 0 or weapons[item].natural:
            continue
        weapon, taken = weapons[item], item in lying or item in me.pack
        verb = "Pick up" if item in lying else "Unpack" if taken else "Draw" if item in me.ready else "Shift"
        for grip in [terms.BOTH] if weapon.hands == 2 else list(terms.GRIPS):
            if hands.regripped(me, item, grip) == (me.main, me.off, me.grip):
                continue
            cost = "An action" if taken else "Free before an attack"
            detail = f"{cost} · needs STR {max(0, weapon.needs(grip == terms.BOTH, grip == OFF))}"
            urgent = me.main < 0 and verb != "Shift" and grip == hands.usual_grip(me, item)
            action = Action(terms.TAKE if taken else terms.DRAW, item=item, option=grip)
            label = f"{verb} {weapon.name}: {_GRIP_WORDS[grip]}"
            found.append(Offer(action, label, detail, group="" if urgent else "Gear"))
    return found


def aftermath(fight: Fight) -> list[Offer]:
    """Repairs."""
    found = []
    for fighter in fight.fighters:
        me = combatant(fighter)
        for item in [] if me.down else hands.repairable(fight, me):
            label = f"{me.name}: repair the {fight.rules.item_names[item]}"
            detail = f"A Shift of work · Crafts {me.kit.crafts.skill}"
            found.append(Offer(Action(terms.REPAIR, me.id, item=item), label, detail))
    return found
