"""One attack from start to finish: the guard, the rolls, damage or a tactic, and the reactions that it sets off."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import abilities, called, harm, tactics, topics
from simulator.rules.d6.blows import (
    DEFEND,
    DEFEND_WITH_MP,
    OLD_PARRY,
    PARRY,
    Blow,
    can_parry,
    can_spend_mp,
    guard_bonus,
    guard_edge,
    is_parry,
    standing_guard,
)
from simulator.rules.d6.checks import after_soak, lands, with_edge, worked
from simulator.rules.d6.conditions import BLEEDING, ENCOUNTER, UNSTEADY
from simulator.rules.d6.sheets import ALLY_DAMAGED, DAMAGED, DEFENSE_HELD, PARRY_WON, Ability, Weapon
from simulator.rules.d6.state import Combatant, combatant, span


def strike(fight: Fight, table: Table, blow: Blow) -> None:
    """Resolve an attack that has been paid for. An attack that is itself a reaction sets off no further attack."""
    me, target = blow.attacker, blow.target
    if target.id not in me.attacked:
        me.attacked = (*me.attacked, target.id)
    if table.logs:
        _announce(fight, table, blow)
    in_turn = blow.ability is None
    now = span(fight, target)
    guard = standing_guard(fight, target, not in_turn) if now in (target.score_at, target.parry_at) else DEFEND
    if guard == DEFEND and ((in_turn and can_parry(target)) or (target.mp and can_spend_mp(target))):
        guard = table.choose(fight, target, topics.GUARD, blow)
    blow.total = me.sheet.settings.checks.roll(table, blow.edge, blow.bonus, me.id, "attack check")
    fight.attacks += 1
    if blow.shot:
        table.count("called_shots")
    if table.logs:
        table.note(
            f"{me.name} rolls {worked(table, blow.total, blow.edge)}{with_edge(blow.edge)} to attack.", me, kind="roll"
        )
    score = guard_bonus(target, guard) if guard > PARRY else _roll_guard(table, target, guard, now)
    parried = guard >= PARRY and is_parry(guard)
    hit = lands(blow.total, score, parried)
    if table.logs:
        _tell_result(table, blow, guard, score, hit)
    if hit:
        _hit(fight, table, blow)
        return
    if parried:
        table.count("parries")
    trigger = PARRY_WON if parried else DEFENSE_HELD
    if in_turn and trigger in target.sheet.triggers:
        react(fight, table, target, me, trigger)


def react(fight: Fight, table: Table, me: Combatant, foe: Combatant, trigger: str) -> None:
    """Let `me` strike `foe` out of turn, if one of its abilities answers the trigger."""
    ability = abilities.invoke(fight, table, me, foe, trigger)
    if ability is not None:
        strike(fight, table, Blow(me, foe, me.grip, "", ability))


def roll_damage(table: Table, weapon: Weapon, who: int) -> int:
    """A weapon's damage before soak."""
    return weapon.fixed if weapon.fixed >= 0 else table.roll(weapon.damage, who, "damage")


def _roll_guard(table: Table, me: Combatant, guard: int, now: int) -> int:
    settings = me.sheet.settings
    edge, bonus = 0, me.defense
    if guard != DEFEND or me.flags & UNSTEADY:
        edge, bonus = guard_edge(me, guard), guard_bonus(me, guard)
    score = settings.checks.roll(table, edge, bonus, me.id, "parry" if guard == PARRY else "defense check")
    if guard == PARRY:
        me.parry, me.parry_at = score, now
        if settings.parry_costs_action:
            me.spend_action()
    else:
        me.score, me.score_at = score, now
        if guard == DEFEND_WITH_MP:
            me.mp -= me.sheet.defense_mp
            table.count("mp_defenses")
    if table.logs:
        paid = f"spends {me.sheet.defense_mp} MP and " if guard == DEFEND_WITH_MP else ""
        if guard == PARRY and settings.parry_costs_action:
            paid = "spends the round's action and "
        deed = "parry" if guard == PARRY else "defend"
        table.note(f"{me.name} {paid}rolls {worked(table, score, edge)}{with_edge(edge)} to {deed}.", me, kind="roll")
    return score


def _hit(fight: Fight, table: Table, blow: Blow) -> None:
    me, target, grip = blow.attacker, blow.target, blow.grip
    if grip.mode == reach.LONG and reach.strikes(fight, me, target, grip.reach, grip.mode) == reach.PAST:
        table.count("past_ally_hits")
    tactic = tactics.tactic_of(blow) if grip.tactic else 0
    if tactic and tactic != BLEEDING and table.choose(fight, me, topics.TACTIC, blow):
        tactics.use_tactic(fight, table, blow)
        return
    reacted = _deal_damage(fight, table, blow)
    answerable = blow.damage > 0 and blow.ability is None
    if answerable and DAMAGED in target.sheet.triggers and not (reacted or target.down):
        react(fight, table, target, me, DAMAGED)
    if tactic == BLEEDING and blow.damage and not target.down:
        table.count("bleeds")
        tactics.inflict(fight, table, target, BLEEDING, ENCOUNTER)
    if blow.shot and not target.down:
        called.follow_through(fight, table, blow)
    if answerable and ALLY_DAMAGED in me.sheet.settings.triggers:
        for place in fight.order:
            ally = combatant(fight.fighters[place])
            if ally.side == target.side and ally is not target and ally.sheet.abilities and not ally.down:
                react(fight, table, ally, me, ALLY_DAMAGED)


def _deal_damage(fight: Fight, table: Table, blow: Blow) -> bool:
    """True if the target used a reaction to absorb some of it."""
    me, target, weapon = blow.attacker, blow.target, blow.grip.weapon
    rolled = roll_damage(table, weapon, me.id)
    damage = after_soak(rolled, target.sheet.soak, target.armor)
    soaked = damage < rolled
    ability = None
    if damage and DAMAGED in target.sheet.triggers:
        ability = abilities.invoke(fight, table, target, me, DAMAGED, damage)
        if ability is not None:
            damage = max(damage - ability.absorbs, 0)
    detail = _damage_steps(table, blow, rolled, soaked, ability) if table.logs else ""
    if damage:
        blow.damage = damage
        me.dealt += damage
        hp, wounds_left = target.hp, max(target.sheet.wound_limit - target.wounds, 0)
        blow.hp_lost = harm.take_damage(fight, table, target, damage, detail)
        me.hp_removed += hp - target.hp
        me.overkill += max(blow.hp_lost - hp - wounds_left, 0)
    elif table.logs:
        table.note(f"{target.name} takes no damage{detail}.", target)
    return ability is not None


def _damage_steps(table: Table, blow: Blow, rolled: int, soaked: bool, ability: Ability | None) -> str:
    """How a hit's damage came about, in brackets; nothing for a fixed number that nothing changed."""
    weapon = blow.grip.weapon
    less = [f"less {blow.target.sheet.soak} soak"] if soaked else []
    if ability is not None:
        less.append(f"less {ability.absorbs} for {ability.name}")
    if weapon.fixed < 0:
        return f" ({', '.join([f'{weapon.damage.text} rolls {rolled}{table.rolled[-1].all_faces()}', *less])})"
    return f" ({', '.join([str(rolled), *less])})" if less else ""


def _announce(fight: Fight, table: Table, blow: Blow) -> None:
    me, target, grip, ability = blow.attacker, blow.target, blow.grip, blow.ability
    sight = reach.sight(fight, me, target, grip.reach, grip.mode, grip.weapon.name)
    verb = "shoots at" if grip.mode == reach.MISSILE else "attacks"
    if ability is not None and ability.trigger == PARRY_WON:
        verb = "ripostes against"
    text = f"{me.name} {verb} {target.name} with {wielded(grip.weapon)}"
    if ability is not None:
        text += f" ({ability.name})"
    if sight.passes and not sight.refusal:
        text += f" at {sight.text()}"
    if blow.shot:
        text += f", aiming at {called.aim_words(blow)}"
    table.emit(Event("attack", f"{text}.", me.id, target.id, (sight.start, sight.end)))


def _tell_result(table: Table, blow: Blow, guard: int, score: int, hit: bool) -> None:
    what = "parry" if is_parry(guard) else "defense score"
    against = f"the standing {what}" if guard > PARRY else f"a {what}"
    result = "a hit" if hit else "parried" if guard in (PARRY, OLD_PARRY) else "a miss"
    table.note(f"{blow.total} against {against} of {score}: {result}.", blow.attacker)


def wielded(weapon: Weapon) -> str:
    """A weapon in a sentence: "the mace"."""
    return f"the {weapon.name}" if weapon.item >= 0 else "bare hands"
