"""The odds, modifiers and marks of an action before it is taken, and the `odds` command."""

from __future__ import annotations

from typing import Any

from simulator.fight import exact, moves
from simulator.fight.actions import Action
from simulator.fight.display import Mark, Odds, Preview, damage_odds, listed, mean_of, metres, percent
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight
from simulator.rules.clash import aims, answers, checks, deeds, names, overlays, ranges, refusals
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.checks import Check
from simulator.rules.clash.contests import ATTACKER, DEFENDER
from simulator.rules.clash.forecast import death_chance, harm, win_chance
from simulator.rules.clash.maneuvers import EFFECTS
from simulator.rules.clash.stances import EXPOSED
from simulator.rules.clash.state import Clasher, fighter


def check_lines(who: Clasher, check: Check) -> list[str]:
    """A Test's modifiers, by source."""
    return [f"{who.name}: {check.text()}", *[f"{who.name} has {source}" for source in check.sources]]


def damage_lines(aim: Aim, victim: Clasher) -> list[str]:
    """What changes an aim's damage, by source."""
    if aim.dice is None:
        return []
    lines = [f"Close quarters: {aim.name} is not Intimate, and deals {aim.dice.text}"] if aim.cramped else []
    resistance = victim.stance.resistance(aim.damage_type)
    vulnerability = victim.stance.profile.vulnerability.get(aim.damage_type, 0)
    if victim.flags & EXPOSED:
        lines.append(f"{victim.name} is exposed: no Resistance")
    elif resistance:
        ward = f", {victim.ward} of it a ward" if victim.ward else ""
        lines.append(f"{victim.name}: {aim.damage_type} Resistance {resistance}{ward}")
    return lines + ([f"{victim.name}: {aim.damage_type} Vulnerability {vulnerability}"] if vulnerability else [])


def effect_text(aim: Aim) -> str:
    """What an aim does when it wins."""
    if aim.kind == aims.POSITION:
        return "Move as far as your Pace"
    if aim.kind == aims.MANEUVER:
        text = EFFECTS[aim.key]
        return text[0].upper() + text[1:]
    parts = [] if aim.dice is None else [f"{aim.dice.text} {aim.damage_type}"]
    parts += [aims.MANEUVERS[key] for key in aim.maneuvers]
    return listed(parts + ([f"Resistance +{aim.ward} through the next round"] if aim.ward else []))


def preview(fight: Fight, me: Clasher, action: Action) -> Preview:
    """What an action would bring."""
    marks = overlays.action_marks(fight, me, action)
    if refusals.refusal(fight, me, action):
        return Preview(marks=tuple(marks))
    if action.kind == names.ESCAPE:
        holder = fighter(fight, me.grip)
        chance = win_chance(checks.escape_contest(me.stance, holder.stance), ATTACKER)
        defense = checks.defense_check(holder.stance, checks.free_guard(holder.stance, aims.EITHER))
        lines = check_lines(me, checks.escape_check(me.stance)) + check_lines(holder, defense)
        return Preview(Odds((("Escape", percent(chance)),)), tuple(lines))
    if action.kind == names.FINISH:
        chance = death_chance(fighter(fight, action.target).stance)
        return Preview(Odds((("Dies", percent(chance)),)), (), tuple(marks))
    if action.kind not in (names.ATTACK, names.CHARGE, names.SECOND):
        return Preview(marks=tuple(marks))
    lines = []
    if action.kind == names.CHARGE:
        cost = path_cost(fight, me, action.path)
        lines.append(f"Charge: {metres(cost)} to {moves.place_name(fight, action.path[-1])}")
        fight = fight.copy()
        me = fighter(fight, me.id)
        fight.place(me, action.path[-1])
    aim = me.stance.by_key[action.option]
    return _attack(fight, me, aim, deeds.targets_of(fight, me, aim, action), lines, marks)


def _attack(
    fight: Fight, me: Clasher, aim: Aim, targets: list[Clasher], lines: list[str], marks: list[Mark]
) -> Preview:
    """The odds if the main target aims for Damage where it can, and spends no Response."""
    foe, once = targets[0], len(targets) > 1
    blocker = ranges.obstructor(fight, me, me.cell) if aim.shot else None
    guard = checks.free_guard(foe.stance, aim.threat)
    contest = checks.contest_for(me.stance, aim, foe.stance, guard, blocker is not None)
    mask = ranges.reply_mask(foe, ranges.in_range(fight, foe, foe.cell, me), me)
    reply = foe.stance.aims[answers.plain_reply(foe, mask)]
    lines += check_lines(me, checks.attack_check(me.stance, aim, foe.stance, blocker is not None))
    if blocker is not None:
        lines.append(f"{blocker.name} obstructs the aim")
    lines += check_lines(foe, checks.defense_check(foe.stance, guard)) + damage_lines(aim, foe)
    if reply.kind == aims.DAMAGE:
        lines.append(f"Hit back: if {foe.name} aims for {reply.label()}")
    if foe.can_respond() and foe.stance.shield and aim.threat in (aims.REFLEX, aims.EITHER):
        shielded = checks.contest_for(me.stance, aim, foe.stance, aims.SHIELD, blocker is not None)
        lines.append(f"Win {percent(win_chance(shielded, ATTACKER, once))} if {foe.name} raises its shield")
    if mask & foe.stance.magic:
        channeled = checks.contest_for(me.stance, aim, foe.stance, aims.CHANNEL, blocker is not None)
        lines.append(f"Win {percent(win_chance(channeled, ATTACKER, once))} if {foe.name} Channels")
    for other in targets[1:]:
        who = f"{other.name}{', an ally' if other.side == me.side else ''}"
        if other.down:
            lines.append(f"{who}: is down, and Tests for death" if aim.dice is not None else f"{who}: is down")
        else:
            each = checks.contest_for(me.stance, aim, other.stance, checks.free_guard(other.stance, aim.threat), False)
            mean = mean_of(harm(each, ATTACKER, aim, other.stance, True))
            lines.append(f"{who}: lands {percent(win_chance(each, ATTACKER, True))}, mean {mean:.1f}")
    dealt, back = harm(contest, ATTACKER, aim, foe.stance, once), harm(contest, DEFENDER, reply, me.stance, once)
    odds = damage_odds(dealt, foe.hp, back, me.hp)
    # A won Test is what counts, and only an aim that does damage has a mean.
    figures = (("Win", percent(win_chance(contest, ATTACKER, once))), *odds.figures[1 if aim.dice is not None else 3 :])
    shown = odds.damage if aim.dice is not None else ()
    return Preview(Odds(figures, shown, foe.hp, odds.damage_back, me.hp), tuple(lines), tuple(marks))


def odds(fight: Fight, me: Clasher, foe: Clasher, flags: dict[str, Any]) -> dict[str, Any]:
    """One attack for Damage with a hand's weapon, which is thrown if it can be and has to be."""
    codes = (aims.OFF, aims.THROW_OFF) if flags["hand"] == "off" else (aims.MAIN, aims.THROW_MAIN)
    held = [me.stance.aims[code] for code in codes if code in me.stance.aims]
    if not held:
        return {"legal": False, "reason": f"{me.name} has no weapon in its off hand"}
    aim = held[0] if ranges.in_range(fight, me, me.cell, foe) & held[0].bit else held[-1]
    reason = refusals.not_a_foe(me, foe) or refusals.out_of_range(fight, me, aim, foe)
    mask = ranges.reply_mask(foe, ranges.in_range(fight, foe, foe.cell, me), me) & aims.HANDS
    reply = foe.stance.aims[aims.MOVE_AWAY if flags["reaction"] == "position" else answers.plain_reply(foe, mask)]
    if not reason and flags["reaction"] == "damage" and reply.kind != aims.DAMAGE:
        reason = f"{foe.name} cannot aim for Damage: {refusals.reply_refusal(fight, foe, foe.stance.first, me)}"
    if not reason and flags["shield"] and not foe.stance.shield:
        reason = f"{foe.name} has no shield"
    if reason:
        return {"legal": False, "reason": reason}
    obstructed = aim.shot and ranges.obstructor(fight, me, me.cell) is not None
    contest = checks.contest_for(me.stance, aim, foe.stance, aims.SHIELD if flags["shield"] else aim.threat, obstructed)
    return {
        "legal": True,
        "target_damage": exact.by_text(harm(contest, ATTACKER, aim, foe.stance)),
        "attacker_damage": exact.by_text(harm(contest, DEFENDER, reply, me.stance)),
    }
