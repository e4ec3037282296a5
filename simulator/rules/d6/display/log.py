"""The log's longer sentences, and the phrases that they share with prompts. A rule writes its short ones itself."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.checks import with_added
from simulator.fight.display import Event
from simulator.fight.harm import Harm
from simulator.fight.tables import Table
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import PLAIN, D6Check, Edge
from simulator.rules.d6.conditions import BLEEDING
from simulator.rules.d6.sheet import Ability, Weapon
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import PARRY_WON, PART, PRECISE, ROLLED, VITAL, Guard
from simulator.wording import counted, listed


def signed(number: int) -> str:
    """A modifier with its sign."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def with_edge(edge: Edge) -> str:
    """Such as " with advantage"; nothing for a plain roll."""
    return f" with {edge.name}" if edge.name else ""


def weapon_name(weapon: Weapon) -> str:
    """Such as "the mace"."""
    return "bare hands" if weapon.is_bare_hands else f"the {weapon.name}"


def price(spends_action: bool, mp: int) -> str:
    """What something costs; empty if nothing."""
    return listed((["the round's action"] if spends_action else []) + ([f"{mp} MP"] if mp else []))


def aim(blow: Blow) -> str:
    """What a called shot aims at, such as "the head"."""
    if blow.shot is PART:
        return f"the {blow.part().name}"
    return {PRECISE: blow.mark or "a precise mark", VITAL: "a vital part", ROLLED: "whatever part is open"}[blow.shot]


def worked(table: Table, check: D6Check, total: int) -> str:
    """The latest roll, which was this check: "5 (die 3; +2)", or "11 (dice 6 or 2, then 3; +2)" with an edge."""
    faces = [str(face) for face in table.rolled[-1].faces]
    dice = ", then ".join(faces if check.edge is PLAIN else [" or ".join(faces[:2]), *faces[2:]])
    bonus = f"; {signed(check.bonus)}" if check.bonus else ""
    return f"{total} ({'dice' if len(faces) > 1 else 'die'} {dice}{bonus})"


def initiative(table: Table, order: list[Combatant]) -> None:
    """Everyone's initiative, in one line."""
    rolls = []
    for me in order:
        bonus = me.sheet.initiative_bonus
        sum_shown = f" (die {me.initiative - bonus}; +{bonus} Perception)" if bonus else ""
        rolls.append(f"{me.name} on {me.initiative}{sum_shown}")
    table.emit(Event("roll", f"Initiative: {', '.join(rolls)}."))


def declared(table: Table, blow: Blow) -> None:
    """Who attacks whom, with what, and past what."""
    me, target, ability, sight = blow.attacker, blow.target, blow.ability, blow.sight()
    verb = "shoots at" if blow.wield.mode == reach.MISSILE else "attacks"
    if ability is not None and ability.trigger == PARRY_WON:
        verb = "ripostes against"
    text = f"{me.name} {verb} {target.name} with {weapon_name(blow.wield.weapon)}"
    if ability is not None:
        text += f" ({ability.name})"
    if sight.passes and not sight.refusal:
        text += f" at {sight.text()}"
    if blow.shot.is_called:
        text += f", aiming at {aim(blow)}"
    table.emit(Event("attack", f"{text}.", me.id, target.id, (sight.start, sight.end)))


def attack_goal(blow: Blow, guard: Guard, check: D6Check) -> str:
    """What an attack check has to beat, when that is still to be rolled."""
    must = "beat" if guard.is_parry else "reach"
    other = f"{blow.target.name}'s d6 {signed(check.bonus)}{with_edge(check.edge)}"
    return f"With {signed(blow.check.bonus)}, it must {must} {other}, which is rolled next."


def attack_roll(table: Table, blow: Blow) -> None:
    """The attack check."""
    me, check = blow.attacker, blow.check
    table.note(f"{me.name} rolls {worked(table, check, blow.total)}{with_edge(check.edge)} to attack.", me, kind="roll")


def guard_roll(table: Table, me: Combatant, guard: Guard, check: D6Check, total: int, cost: str) -> None:
    """A defense check or a parry, and what it cost."""
    paid, purpose = f"spends {cost} and " if cost else "", "parry" if guard.is_parry else "defend"
    text = f"{me.name} {paid}rolls {worked(table, check, total)}{with_edge(check.edge)} to {purpose}."
    table.note(text, me, kind="roll")


def result(table: Table, blow: Blow, guard: Guard, score: int, hits: bool) -> None:
    """The two totals, and which won."""
    against = f"{'the standing' if guard.stands else 'a'} {'parry' if guard.is_parry else 'defense score'}"
    verdict = "a hit" if hits else "parried" if guard.is_parry else "a miss"
    gist = "" if hits else f"{blow.target.name} parries" if guard.is_parry else verdict
    table.note(f"{blow.total} against {against} of {score}: {verdict}.", blow.attacker, gist=gist)


def damage_steps(table: Table, blow: Blow, rolled: int, soaked: int, absorbing: Ability | None) -> str:
    """How a hit's damage came about, in brackets; nothing for a fixed number that nothing changed."""
    dice = with_added(blow.wield.weapon.damage, blow.added_damage())
    less = [f"less {blow.target.sheet.soak} soak"] if soaked < rolled else []
    if absorbing is not None:
        less.append(f"less {absorbing.absorbs} for {absorbing.name}")
    if dice.low != dice.high:
        return f" ({', '.join([f'{dice.text} rolls {rolled}{table.rolled[-1].all_faces()}', *less])})"
    return f" ({', '.join([str(rolled), *less])})" if less else ""


def harm_taken(table: Table, harm: Harm, armor: int, hp: int, wounds: int) -> None:
    """Damage, and what it cost its target."""
    losses = [counted(armor, "armor point")] if armor else []
    losses += ([f"{hp} HP"] if hp else []) + ([counted(wounds, "wound")] if wounds else [])
    cause = "" if harm.cause is None else f" from being {harm.cause.name}"
    what = "bleeds" if harm.cause is BLEEDING else f"takes {harm.amount} damage{cause}{harm.detail}"
    text = f"{harm.target.name} {what}: {listed(losses) or 'no loss'}."
    table.emit(Event("damage", text, harm.target.id, amount=harm.amount))
