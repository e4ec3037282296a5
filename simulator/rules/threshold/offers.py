"""The menu of a person's turn, and the preview of each entry."""

from __future__ import annotations

from typing import Final

from simulator.fight import paths, reach
from simulator.fight.actions import Action
from simulator.fight.display import Mark, Odds, Offer, Preview, metres, percent
from simulator.fight.state import Fight
from simulator.rules.threshold import attacks, blows, contests, hands, odds, prompts, refusals, terms
from simulator.rules.threshold.blows import aimed
from simulator.rules.threshold.gear import Wield
from simulator.rules.threshold.rolls import Opposed
from simulator.rules.threshold.status import Warrior, warrior
from simulator.rules.threshold.telling import STUNT_NAMES, weapon_name

_STUNT_HELP: Final = {
    "flourish": "your own words in the log",
    "both_hands": "adds the off hand's damage",
    "two_arrows": "adds a second arrow's damage",
    "shove": "pushes the target 2 m",
    "prone": "Favor for melee attackers until it stands",
    "dazed": "Disfavor on Evade and AGL rolls",
    "exhausted": "Disfavor on STR rolls",
    "sweep": "every enemy in reach",
    "volley": "a cell and all within 2 m",
}
_GRIP_WORDS: Final = {"main": "main hand", "off": "off hand", "both": "both hands"}


def offers(fight: Fight, me: Warrior, target: Warrior | None) -> list[Offer]:
    """All that `me` could do."""
    found = []
    if me.prone:
        found.append(Offer(Action(terms.STAND), "Stand up", f"{metres(me.book.move / 2)} of movement"))
    found += _attacks(me, target)
    if me.held_by >= 0:
        found.append(Offer(Action(terms.BREAK_FREE), "Break free", f"Brawling {me.kit.brawl.skill}"))
    if me.holding >= 0:
        found.append(Offer(Action(terms.LET_GO), f"Let go of {fight.fighters[me.holding].name}", "Free"))
    found += _contests(me, target) + _stunts(me, target) + _gear(fight, me)
    return [*found, Offer(Action(terms.DASH), "Dash", f"The action buys {metres(me.book.move)} more", group="Other")]


def _attacks(me: Warrior, target: Warrior | None) -> list[Offer]:
    found = []
    kit = me.kit
    for wield in (kit.main, kit.off, kit.throw, None if kit.main is kit.bare else kit.bare):
        if wield is not None:
            name = wield.weapon.name
            label = (
                f"Throw {name}"
                if wield.hand == terms.THROW
                else f"{'Shoot' if wield.missile else 'Attack'} with {name}"
            )
            detail = f"Skill {wield.attack.skill} · {wield.dice.text}"
            if target is not None:
                detail = prompts.attack_figures(aimed(me, target, wield.hand, "", 0))
            lesser = wield is not kit.main and kit.main.allowed and (wield.hand == terms.BARE or wield.weapon.shield)
            action = Action(terms.ATTACK, -1 if target is None else target.id, item=wield.hand)
            found.append(Offer(action, label, detail, group="Other" if lesser else ""))
    return found


def _leading(me: Warrior) -> Wield:
    """What stunts and disarms are offered with: the main hand, unless it is empty or a hold forbids it."""
    kit = me.kit
    if kit.off is not None and kit.off.allowed and not kit.off.weapon.shield and (me.main < 0 or not kit.main.allowed):
        return kit.off
    return kit.main if kit.main.allowed else kit.bare


def _contests(me: Warrior, target: Warrior | None) -> list[Offer]:
    aim = -1 if target is None else target.id
    wield = me.kit.bare if _leading(me).missile else _leading(me)
    detail = f"Skill {wield.attack.skill}" + ("" if target is None else f" against {target.kit.main.guard.skill}")
    found = [Offer(Action(terms.DISARM, aim, item=wield.hand), "Disarm", detail)]
    if target is not None and target.kit.off is not None:
        off = target.kit.off
        action = Action(terms.DISARM, aim, item=wield.hand, option="off")
        detail = f"Skill {wield.attack.skill} against {off.guard.skill}"
        found.append(Offer(action, f"Disarm the {off.weapon.name}", detail, group="Other"))
    detail = f"Brawling {me.kit.brawl.skill}" + ("" if target is None else f" against {target.kit.brawl.skill}")
    return [*found, Offer(Action(terms.GRAPPLE, aim), "Grapple", detail)]


def _stunts(me: Warrior, target: Warrior | None) -> list[Offer]:
    wield = _leading(me)
    found = []
    for stunt in terms.STUNT_TIERS:
        if stunt in (
            (terms.BOTH_HANDS, terms.SHOVE, terms.SWEEP) if wield.missile else (terms.TWO_ARROWS, terms.VOLLEY)
        ):
            continue
        if stunt.startswith(terms.IGNORE) and stunt[len(terms.IGNORE) :] not in wield.attack_disfavor:
            continue
        threshold = me.book.thresholds[stunt]
        aim = -1 if target is None or stunt == terms.VOLLEY else target.id
        found.append(
            Offer(
                Action(terms.ATTACK, aim, item=wield.hand, option=stunt),
                STUNT_NAMES[stunt].capitalize(),
                f"Threshold {threshold} · {_STUNT_HELP.get(stunt, 'its Disfavor does not count')}",
                "" if me.actions else f"{me.name} has no action left",
                "Stunts",
                "cell" if stunt == terms.VOLLEY else "",
                "HP to spend",
                min(threshold, me.hp - 1),
                "Describe it" if stunt == terms.FLOURISH else "",
            )
        )
    return found


def _gear(fight: Fight, me: Warrior) -> list[Offer]:
    found = []
    lying = [item for item, _ in fight.ground if item in me.outfit.items or hands.within_grasp(fight, me, item)]
    for item in (*lying, *me.spare, me.main, me.off, *me.pack):
        if item < 0 or me.book.armory.items[item].natural:
            continue
        weapon = me.book.armory.items[item]
        taken = item in lying or item in me.pack
        verb = "Pick up" if item in lying else "Unpack" if taken else "Draw" if item in me.spare else "Shift"
        for grip in ("both",) if weapon.hands == 2 else terms.GRIPS:
            if hands.regripped(me, item, grip) == (me.main, me.off, me.grip):
                continue
            cost = "An action" if taken else "Free before an attack"
            detail = f"{cost} · needs STR {max(0, weapon.needs(grip == 'both', grip == 'off'))}"
            urgent = me.main < 0 and verb != "Shift" and grip == hands.best_grip(me, item)
            action = Action(terms.TAKE if taken else terms.DRAW, item=item, option=grip)
            found.append(
                Offer(action, f"{verb} {weapon.name}: {_GRIP_WORDS[grip]}", detail, group="" if urgent else "Gear")
            )
    return found


def aftermath(fight: Fight) -> list[Offer]:
    """Repairs."""
    found = []
    for fighter in fight.fighters:
        me = warrior(fighter)
        for item in [] if me.down else hands.repairable(fight, me):
            label = f"{me.name}: repair the {me.book.armory.items[item].name}"
            detail = f"A Shift of work · Crafts {me.kit.body.skill('crafts')}"
            found.append(Offer(Action(terms.REPAIR, me.id, item=item), label, detail))
    return found


def preview(fight: Fight, me: Warrior, action: Action) -> Preview:
    """The odds and marks of an action."""
    kind, rolls = action.kind, me.book.rolls
    marks = _line(fight, me, action)
    if refusals.refusal(fight, me, action):
        return Preview(marks=marks)
    if kind == terms.ATTACK:
        return _attack(fight, me, action, marks)
    if kind == terms.REPAIR:
        return Preview(Odds((("Repaired", percent(prompts.success(rolls.test(me.kit.body.skill("crafts"), 0)))),)))
    if kind not in (terms.DISARM, terms.GRAPPLE, terms.BREAK_FREE):
        return Preview()
    other = warrior(fight.fighters[me.held_by if kind == terms.BREAK_FREE else action.target])
    if kind == terms.DISARM:
        wield, held = contests.disarm_hands(me, other, action)
        modifiers = prompts.disfavor(wield.attack_disfavor) + prompts.disfavor(held.guard_disfavor, other.name)
        scatter = tuple(contests.scatter_marks(fight, other, me))
        return Preview(_wins("Disarmed", contests.disarming(rolls, wield, held)), modifiers, marks + scatter)
    modifiers = prompts.disfavor(me.kit.bare.guard_disfavor) + prompts.disfavor(
        other.kit.bare.guard_disfavor, other.name
    )
    if kind == terms.GRAPPLE:
        return Preview(_wins("Held", contests.grappling(rolls, me.kit, other.kit)), modifiers)
    return Preview(_wins("Free", contests.escaping(rolls, me.kit, other.kit)), modifiers)


def _wins(label: str, contest: Opposed) -> Odds:
    return Odds(((label, percent(contest.chance())),))


def _line(fight: Fight, me: Warrior, action: Action) -> tuple[Mark, ...]:
    if action.kind not in (terms.ATTACK, terms.DISARM) or not 0 <= action.item <= terms.THROW:
        return ()
    wield = me.kit.hands[action.item]
    if action.option == terms.VOLLEY:
        return (
            tuple([Mark("area", cell) for cell in attacks.volley_cells(fight, action.cell)]) if action.cell >= 0 else ()
        )
    if wield is None or action.target < 0:
        return ()
    return (reach.sight(fight, me, fight.fighters[action.target], wield.reach, wield.mode, weapon_name(wield)).mark(),)


def _attack(fight: Fight, me: Warrior, action: Action, marks: tuple[Mark, ...]) -> Preview:
    if action.option in (terms.SWEEP, terms.VOLLEY):
        caught = attacks.area_blows(fight, me, action)
        marks += tuple([Mark("target" if blow.beside else "main", blow.target.cell) for blow in caught])
    else:
        caught = [aimed(me, warrior(fight.fighters[action.target]), action.item, action.option, action.amount)]
    blow = caught[0]
    if action.option == terms.SHOVE:
        marks += tuple([Mark("area", cell) for cell in paths.pushed(fight, blow.target, me, attacks.SHOVE_M)[-1:]])
    modifiers = prompts.attack_modifiers(blow)
    if action.amount:
        modifiers += (f"Threshold {blow.stroke.threshold}: {action.amount} HP spent",)
    if len(caught) > 1:
        modifiers += (f"{len(caught)} targets; the odds are for {blow.target.name}",)
    if blows.can_react(blow.target):
        modifiers += (f"Before {blow.target.name}'s reaction",)
    return Preview(prompts.blow_odds(blow, odds.chances(fight, blow, terms.TAKE_IT)), modifiers, marks)
