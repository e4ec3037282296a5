"""The odds, modifiers and marks of an action before it is taken."""

from __future__ import annotations

from simulator.fight import moves
from simulator.fight.actions import Action
from simulator.fight.checks import Check
from simulator.fight.display import Mark, Odds, Preview, damage_odds, mean_of
from simulator.fight.paths import path_cost
from simulator.fight.state import Fight
from simulator.rules.clash import checks, clashes, defenses, grapples, multiple_targets, ranges, terms
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.checks import Matchup
from simulator.rules.clash.display import log, overlays
from simulator.rules.clash.odds import ATTACKER, death_chance, harm, harms, win_chance
from simulator.rules.clash.state import Combatant, with_id
from simulator.rules.clash.terms import CHANNEL, DAMAGE, MANEUVER, POSITION, SHIELD
from simulator.wording import capitalised, listed, metres, percent, rounded


def check_lines(who: Combatant, check: Check) -> list[str]:
    """A Test's modifiers, by source."""
    return [f"{who.name}: {log.bonuses(check)}", *[f"{who.name} has {source}" for source in log.sources(check)]]


def damage_lines(aim: Aim, victim: Combatant) -> list[str]:
    """What changes an aim's damage, by source."""
    if aim.dice is None:
        return []
    lines = [f"Close quarters: {aim.name} is not Intimate, and deals {aim.dice.text}"] if aim.is_cramped else []
    resistance, vulnerability = victim.kit.resistance(aim.damage_type), victim.kit.vulnerability(aim.damage_type)
    if victim.kit.is_exposed:
        lines.append(f"{victim.name} is exposed: no Resistance")
    elif resistance:
        ward = f", {victim.ward} of it a ward" if victim.ward else ""
        lines.append(f"{victim.name}: {aim.damage_type} Resistance {resistance}{ward}")
    return lines + ([f"{victim.name}: {aim.damage_type} Vulnerability {vulnerability}"] if vulnerability else [])


def effect_text(aim: Aim) -> str:
    """What an aim does when it wins."""
    if aim.kind is POSITION:
        return "Move as far as your Pace"
    if aim.kind is MANEUVER:
        text = aim.maneuvers[0].meaning
        return capitalised(text)
    parts = [] if aim.dice is None else [f"{aim.dice.text} {aim.damage_type}"]
    parts += [maneuver.name for maneuver in aim.maneuvers]
    return listed(parts + ([f"Resistance +{aim.ward} through the next round"] if aim.ward else []))


def preview(fight: Fight, me: Combatant, action: Action) -> Preview:
    """What an action would bring. One that rolls no dice, or is illegal, has at most marks."""
    marks = tuple(overlays.action_marks(fight, me, action))
    rule = fight.rules.actions.get(action.kind)
    if rule is None or rule.refusal(fight, me, action):
        return Preview(marks=marks)
    if action.kind == terms.ESCAPE:
        return _escape(me, with_id(fight, me.held_by))
    if action.kind == terms.FINISH:
        return Preview(Odds((("Dies", percent(death_chance(with_id(fight, action.target).kit))),)), (), marks)
    if action.kind == terms.CHARGE:
        return _charge(fight, me, action, marks)
    if action.kind in (terms.ATTACK, terms.TWO_WEAPONS):
        return _attack(fight, me, action, [], marks)
    return Preview(marks=marks)


def _escape(me: Combatant, holder: Combatant) -> Preview:
    matchup = grapples.escape_matchup(me.kit, holder.kit)
    lines = check_lines(me, matchup.attack) + check_lines(holder, matchup.defense)
    return Preview(Odds((("Escape", percent(win_chance(matchup.contest, ATTACKER))),)), tuple(lines))


def _charge(fight: Fight, me: Combatant, action: Action, marks: tuple[Mark, ...]) -> Preview:
    end = action.path[-1]
    line = f"Charge: {metres(path_cost(fight, me, action.path))} to {moves.place_name(fight, end)}"
    after = fight.copy()
    after.place(after.fighters[me.id], end)
    return _attack(after, with_id(after, me.id), action, [line], marks)


def _attack(fight: Fight, me: Combatant, action: Action, lines: list[str], marks: tuple[Mark, ...]) -> Preview:
    """The odds if the main target aims for Damage where it can, and spends no Response."""
    aim = me.kit.aims[action.option]
    targets = multiple_targets.targets_of(fight, me, aim, action)
    foe, once = targets[0], len(targets) > 1
    blocker = ranges.obstructor(fight, me, me.cell) if aim.is_shot else None
    matchup = checks.matchup(fight, me, aim, foe, defenses.best_free(foe.kit, aim.threat), blocker is not None)
    reply = clashes.plain_reply(foe, me, ranges.in_range(fight, foe, me))

    lines += check_lines(me, matchup.attack)
    if blocker is not None:
        lines.append(f"{blocker.name} obstructs the aim")
    lines += check_lines(foe, matchup.defense) + matchup.attack.damage_lines() + damage_lines(aim, foe)
    if reply.kind is DAMAGE:
        lines.append(f"Hit back: if {foe.name} aims for {reply.label()}")
    lines += _response_lines(fight, me, aim, foe, once)
    lines += [_further_target(fight, me, aim, matchup, other) for other in targets[1:]]

    contest = matchup.contest
    dealt, back = harms(fight, me, aim, foe, reply, matchup, once)
    odds = damage_odds(dealt, foe.hp, back, me.hp)
    # A won Test is what counts, and only an aim that does damage has a mean.
    hurts = aim.dice is not None or max(dealt) > 0
    left_out = ["Hit"] if hurts else ["Hit", "Mean", "Down"]
    figures = [("Win", percent(win_chance(contest, ATTACKER, once)))]
    figures += [figure for figure in odds.figures if figure[0] not in left_out]
    shown = odds.damage if hurts else ()
    return Preview(Odds(tuple(figures), shown, foe.hp, odds.damage_back, me.hp), tuple(lines), marks)


def _response_lines(fight: Fight, me: Combatant, aim: Aim, foe: Combatant, once: bool) -> list[str]:
    """The chance to win if the target spends its Response."""
    in_range, responses = ranges.in_range(fight, foe, me), []
    if defenses.can_raise_shield(foe, aim.threat):
        responses.append((SHIELD, "raises its shield"))
    if any(clashes.can_reply(foe, gift, me, in_range) for gift in foe.kit.gifts):
        responses.append((CHANNEL, "Channels"))
    lines = []
    for defense, act in responses:
        contest = checks.matchup(fight, me, aim, foe, defense, ranges.is_obstructed(fight, me, aim)).contest
        lines.append(f"Win {percent(win_chance(contest, ATTACKER, once))} if {foe.name} {act}")
    return lines


def _further_target(fight: Fight, me: Combatant, aim: Aim, main: Matchup, other: Combatant) -> str:
    who = f"{other.name}{', an ally' if other.side == me.side else ''}"
    if other.down:
        return f"{who}: is down, and Tests for death" if aim.dice is not None else f"{who}: is down"
    contest = multiple_targets.matchup(fight, me, aim, main, other, defenses.best_free(other.kit, aim.threat)).contest
    mean = mean_of(harm(contest, ATTACKER, aim, other.kit, True, main.attack.damage))
    return f"{who}: lands {percent(win_chance(contest, ATTACKER, True))}, mean {rounded(mean)}"
