"""The questions inside a Clash, worded for a person. None of them is told the attacker's aim."""

from __future__ import annotations

from simulator.fight import moves
from simulator.fight.actions import Action
from simulator.fight.display import Odds, Option, Preview, Question, at_least, mean_of, metres, percent
from simulator.fight.state import Fight
from simulator.rules.clash import aims, answers, checks, clashing, movement, names, overlays, previews, ranges, refusals
from simulator.rules.clash.aims import DEFENSE_NAMES, Aim
from simulator.rules.clash.contests import ATTACKER, DEFENDER
from simulator.rules.clash.forecast import death_chance, harm, suspects, win_chance
from simulator.rules.clash.state import Clasher, Threat


def _defense(fight: Fight, me: Clasher, threat: Threat, reply: Aim | None, guard: int) -> Preview:
    """A defender's odds against the plainest attack that calls for this Defense, and its chance against the rest."""
    foe = threat.attacker
    possible = suspects(foe.stance, ranges.in_range(fight, foe, foe.cell, me), threat.defense, threat.interrupts)
    crowded = ranges.obstructor(fight, foe, foe.cell) is not None
    contests = [checks.contest_for(foe.stance, each, me.stance, guard, crowded and each.shot) for each in possible]
    suspect, contest = possible[0], contests[0]
    lines = previews.check_lines(me, checks.defense_check(me.stance, guard))
    lines.append(f"If it is {suspect.label()}:" if len(possible) > 1 else f"It can only be {suspect.label()}:")
    lines += previews.check_lines(foe, checks.attack_check(foe.stance, suspect, me.stance, crowded and suspect.shot))
    lines += previews.damage_lines(suspect, me)
    for place, other in enumerate(possible):
        if place and contests[place] not in contests[:place]:
            lines.append(f"Win {percent(win_chance(contests[place], DEFENDER))} if it is {other.label()}")
    figures = [("Win", percent(win_chance(contest, DEFENDER)))]
    taken: dict[int, float] = {}
    dealt: dict[int, float] = {}
    if reply is not None and reply.dice is not None:
        dealt = harm(contest, DEFENDER, reply, foe.stance)
        figures += [("Mean dealt", f"{mean_of(dealt):.1f}"), ("Foe down", percent(at_least(dealt, foe.hp)))]
        lines += previews.damage_lines(reply, foe)
    if suspect.dice is not None:
        taken = harm(contest, ATTACKER, suspect, me.stance)
        figures += [("Mean taken", f"{mean_of(taken):.1f}"), ("Down", percent(at_least(taken, me.hp)))]
    odds = Odds(tuple(figures), tuple(sorted(taken.items())), me.hp, tuple(sorted(dealt.items())), foe.hp)
    marks = [] if reply is None else overlays.effect_marks(fight, me, reply, foe)
    return Preview(odds, tuple(lines), tuple(marks))


def aim(fight: Fight, me: Clasher, threat: Threat) -> Question:
    """The defender's aim."""
    foe = threat.attacker
    best = answers.aim(fight, me, threat)
    options = []
    order = (aims.DAMAGE, aims.POSITION, aims.MAGIC, aims.MANEUVER)
    for reply in [each for kind in order for each in me.stance.aims.values() if each.kind == kind and not each.thrown]:
        refusal = refusals.reply_refusal(fight, me, reply, foe)
        detail = previews.effect_text(reply)
        guard = checks.free_guard(me.stance, threat.defense)
        if reply.kind == aims.MAGIC:
            detail, guard = f"{detail}; Tests Attunement, for your Response", aims.CHANNEL
        elif reply.kind == aims.POSITION and threat.interrupts:
            detail = "Finish your move, or move as far as your Pace"
        preview = None if refusal else _defense(fight, me, threat, reply, guard)
        options.append(Option(reply.code, reply.label(), detail, refusal, preview, best=reply.code == best))
    detail = f"The threat calls for {DEFENSE_NAMES[threat.defense]}. Only the winner's aim happens."
    if me.stance.shield and me.can_respond() and threat.defense in (aims.REFLEX, aims.EITHER):
        detail += " You can raise your shield next."
    title = f"{foe.name} {'interrupts' if threat.interrupts else 'attacks'} {me.name}: choose an aim"
    return Question(me.id, title, detail, tuple(options))


def guard(fight: Fight, me: Clasher, threat: Threat) -> Question:
    """What the defender Tests with."""
    best = answers.guard(me, threat)
    guards = [aims.REFLEX, *([aims.VIGOR] if threat.defense == aims.EITHER else [])]
    options = []
    for each in guards + ([aims.SHIELD] if me.stance.shield else []):
        refusal = refusals.no_response(me) if each == aims.SHIELD else ""
        detail = f"Reflex {me.stance.shield:+d}, for your Response" if each == aims.SHIELD else "Free"
        preview = None if refusal else _defense(fight, me, threat, None, each)
        options.append(Option(each, DEFENSE_NAMES[each], detail, refusal, preview, best=each == best))
    return Question(me.id, f"How does {me.name} defend against {threat.attacker.name}?", "", tuple(options))


def position(fight: Fight, me: Clasher, rest: tuple[int, ...]) -> Question:
    """Where a won Position goes."""
    best = answers.position(fight, me, bool(rest))
    options = [Option(me.cell, "Stay here", best=best == me.cell)]
    if rest:
        options.insert(0, Option(names.GO_ON, "Finish the move", f"To {moves.place_name(fight, rest[-1])}", best=True))
    marks = overlays.position_marks(fight, me)
    costs = clashing.position_search(fight, me).costs
    for mark in marks:
        label, detail = f"Move to {moves.place_name(fight, mark.cell)}", f"{metres(costs[mark.cell])}. {mark.note}"
        options.append(Option(mark.cell, label, detail, cell=mark.cell, best=mark.cell == best))
    detail = f"Click a cell within {metres(me.stance.profile.pace)}. Each shows how many enemies reach it."
    return Question(me.id, f"{me.name} wins Position", detail, tuple(options), tuple(marks))


def interrupt(fight: Fight, me: Clasher, mover: Clasher) -> Question:
    """Whether to strike at a foe who is moving out of reach."""
    best = answers.interrupt(fight, me, mover)
    options = []
    for each in movement.melee_hands(fight, me, mover, mover.cell):
        preview = previews.preview(fight, me, Action(names.SECOND, mover.id, option=each.key))
        detail = f"{previews.effect_text(each)}, for your Response"
        options.append(Option(each.code, f"Strike with {each.name}", detail, "", preview, best=best == each.code))
    options.append(Option(names.PASS, "Let it go", "Keep your Response", best=best == names.PASS))
    detail = "Two weapons buy an attack. The move ends here unless the mover wins with Position."
    return Question(me.id, f"{mover.name} is leaving the reach of {me.name}", detail, tuple(options))


def mercy(fight: Fight, me: Clasher, fallen: Clasher) -> Question:
    """Whether the last blow is a knockout."""
    spares = answers.mercy(fight, me, fallen) == names.SPARE
    options = (
        Option(
            names.SLAY,
            "Leave it dying",
            f"Each death Test kills it {percent(death_chance(fallen.stance), 0)} of the time",
            best=not spares,
        ),
        Option(names.SPARE, "Knock it out", "It is unconscious, and makes no death Tests", best=spares),
    )
    return Question(me.id, f"{me.name} removes {fallen.name} from the fight", "Either way it is down.", options)
