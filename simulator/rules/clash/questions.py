"""The questions inside a Clash, worded for a person. None of them is told the attacker's aim."""

from __future__ import annotations

from simulator.fight import moves
from simulator.fight.actions import Action
from simulator.fight.display import Odds, Option, Preview, Question, at_least, mean_of, metres, percent
from simulator.fight.state import Fight
from simulator.rules.clash import aims, answers, checks, clashing, movement, names, overlays, previews, ranges, refusals
from simulator.rules.clash.aims import DEFENSE_NAMES, Aim
from simulator.rules.clash.contests import ATTACKER, DEFENDER, Opposed
from simulator.rules.clash.forecast import death_chance, harm, suspects, win_chance
from simulator.rules.clash.state import Clasher, Threat


def _guard_against(me: Clasher, attack: Aim, guard: int) -> int:
    return checks.free_guard(me.stance, attack.threat) if guard == aims.UNSEEN else guard


def _alternatives(alike: list[Aim]) -> str:
    """Attacks that make the same Test, in a few words."""
    words = [
        "a Maneuver" if each.threat == aims.EITHER else f"thrown {each.name}" if each.thrown else each.name
        for each in alike
        if each.kind != aims.POSITION
    ]
    return " or ".join(dict.fromkeys(words)) or "Position"


def _defense(fight: Fight, me: Clasher, threat: Threat, reply: Aim | None, guard: int) -> Preview:
    """A defender's odds against the likeliest attack, and its chance against the rest.

    With a `guard` of UNSEEN it meets each with the best Defense that is free.
    """
    foe = threat.attacker
    possible = suspects(foe.stance, ranges.in_range(fight, foe, foe.cell, me), threat.defense, threat.interrupts)
    crowded = ranges.obstructor(fight, foe, foe.cell) is not None
    tests: dict[Opposed, list[Aim]] = {}
    for each in possible:
        test = checks.contest_for(foe.stance, each, me.stance, _guard_against(me, each, guard), crowded and each.shot)
        tests.setdefault(test, []).append(each)
    suspect, contest = possible[0], next(iter(tests))
    lines = [f"If the attack is {suspect.label()}:"]
    lines += previews.check_lines(foe, checks.attack_check(foe.stance, suspect, me.stance, crowded and suspect.shot))
    lines += previews.check_lines(me, checks.defense_check(me.stance, _guard_against(me, suspect, guard)))
    lines += previews.damage_lines(suspect, me)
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
    rest = [f"{percent(win_chance(test, DEFENDER))} against {_alternatives(alike)}" for test, alike in tests.items()]
    if len(rest) > 1:
        lines.append(f"Win {', '.join(rest[1:])}")
    odds = Odds(tuple(figures), tuple(sorted(taken.items())), me.hp, tuple(sorted(dealt.items())), foe.hp)
    return Preview(odds, tuple(lines))


def aim(fight: Fight, me: Clasher, threat: Threat) -> Question:
    """The defender's aim. What holds for every aim is said once, above the options."""
    foe = threat.attacker
    best = answers.aim(fight, me, threat)
    options = []
    harmless = _defense(fight, me, threat, None, aims.UNSEEN)
    order = (aims.DAMAGE, aims.POSITION, aims.MAGIC, aims.MANEUVER)
    for reply in [each for kind in order for each in me.stance.aims.values() if each.kind == kind and not each.thrown]:
        refusal = refusals.reply_refusal(fight, me, reply, foe)
        detail, guard = previews.effect_text(reply), aims.UNSEEN
        if reply.kind == aims.MAGIC:
            detail, guard = f"{detail}; Tests Attunement, for your Response", aims.CHANNEL
        elif reply.kind == aims.POSITION and threat.interrupts:
            detail = "Finish your move, or move as far as your Pace"
        preview = None
        if not refusal:
            own = reply.dice is not None or reply.kind == aims.MAGIC
            shown = _defense(fight, me, threat, reply, guard) if own else harmless
            lines = tuple([line for line in shown.modifiers if line not in harmless.modifiers])
            preview = Preview(shown.odds, lines, tuple(overlays.effect_marks(fight, me, reply, foe)))
        options.append(Option(reply.code, reply.label(), detail, refusal, preview, best=reply.code == best))
    detail = "Aims are chosen unseen; only the winner's happens."
    if me.stance.shield and me.can_respond():
        detail += " You can raise your shield next, if the threat calls for Reflex."
    title = f"{foe.name} {'interrupts' if threat.interrupts else 'attacks'} {me.name}"
    return Question(me.id, title, "\n".join([detail, *harmless.modifiers]), tuple(options))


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
    detail = f"The attack by {threat.attacker.name} calls for {DEFENSE_NAMES[threat.defense]}."
    return Question(me.id, f"How does {me.name} defend?", detail, tuple(options))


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
        options.append(Option(each.code, f"Strike with {each.held()}", detail, "", preview, best=best == each.code))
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
