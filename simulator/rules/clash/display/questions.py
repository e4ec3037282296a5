"""The questions inside a Clash, worded for a person. None of them is told the attacker's aim."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from simulator.fight import moves
from simulator.fight.actions import Action
from simulator.fight.display import Odds, Option, Preview, Question, at_least, mean_of
from simulator.fight.state import Fight
from simulator.rules.clash import checks, defenses, position, ranges, refusals
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.checks import Matchup
from simulator.rules.clash.clashes import AimChoice
from simulator.rules.clash.damage import KnockoutChoice
from simulator.rules.clash.defenses import DefenseChoice
from simulator.rules.clash.display import overlays, previews
from simulator.rules.clash.odds import DEFENDER, death_chance, harms, suspects, win_chance
from simulator.rules.clash.position import FINISH_MOVE_NAME, PositionChoice
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import CHANNEL, DAMAGE, MAGIC, MANEUVER, POSITION, SHIELD, TWO_WEAPONS, Defense, Threat
from simulator.rules.clash.two_weapons import LET_IT_GO, InterruptChoice
from simulator.wording import metres, percent, rounded


class _Outlook:
    """The attacks that a defender could be facing, as far as it can tell."""

    def __init__(self, fight: Fight, me: Combatant, foe: Combatant, threat: Threat | None, interrupts: bool) -> None:
        self.fight = fight
        self.me = me
        self.foe = foe
        self.suspects = suspects(foe.kit, ranges.in_range(fight, foe, me), threat, interrupts)

    def _matchup(self, attack: Aim, defense: Defense | None) -> Matchup:
        defense = defense or defenses.best_free(self.me.kit, attack.threat)
        obstructed = ranges.is_obstructed(self.fight, self.foe, attack)
        return checks.matchup(self.fight, self.foe, attack, self.me, defense, obstructed)

    def preview(self, reply: Aim | None, defense: Defense | None) -> Preview:
        """Its odds against the likeliest attack. Without a `defense`, it Tests the best one that is free."""
        me, foe, likeliest = self.me, self.foe, self.suspects[0]
        matchup = self._matchup(likeliest, defense)
        lines = [f"If the attack is {likeliest.label()}:"]
        lines += previews.check_lines(foe, matchup.attack) + previews.check_lines(me, matchup.defense)
        lines += previews.damage_lines(likeliest, me)
        figures = [("Win", percent(win_chance(matchup.contest, DEFENDER)))]
        taken: dict[int, float] = {}
        dealt: dict[int, float] = {}
        to_me, to_foe = harms(self.fight, foe, likeliest, me, reply or me.kit.position, matchup)
        if reply is not None and (reply.dice is not None or max(to_foe) > 0):
            dealt = to_foe
            figures += [("Mean dealt", rounded(mean_of(dealt))), ("Foe down", percent(at_least(dealt, foe.hp)))]
            lines += previews.damage_lines(reply, foe)
        if likeliest.dice is not None or max(to_me) > 0:
            taken = to_me
            figures += [("Mean taken", rounded(mean_of(taken))), ("Down", percent(at_least(taken, me.hp)))]
        odds = Odds(tuple(figures), tuple(sorted(taken.items())), me.hp, tuple(sorted(dealt.items())), foe.hp)
        return Preview(odds, tuple(lines + self._against_the_rest(defense)))

    def _against_the_rest(self, defense: Defense | None) -> list[str]:
        """A line with its chance against the attacks that make another Test than the likeliest, if there are any."""
        alike: dict[tuple[int, int, int, int], list[Aim]] = {}
        for attack in self.suspects:
            alike.setdefault(self._matchup(attack, defense).figures, []).append(attack)
        chances = [
            f"{percent(win_chance(self._matchup(attacks[0], defense).contest, DEFENDER))} against {_named(attacks)}"
            for attacks in list(alike.values())[1:]
        ]
        return [f"Win {', '.join(chances)}"] if chances else []


def _named(attacks: list[Aim]) -> str:
    """Attacks that make the same Test, in a few words."""
    words = [
        "a Maneuver" if each.threat.leaves_a_choice else f"thrown {each.name}" if each.is_thrown else each.name
        for each in attacks
        if each.kind is not POSITION
    ]
    return " or ".join(dict.fromkeys(words)) or "Position"


def _aim(choice: AimChoice) -> Question:
    """What holds for every aim is said once, above the options."""
    me, foe = choice.me, choice.attacker
    outlook = _Outlook(choice.fight, me, foe, None, choice.interrupts)
    common = outlook.preview(None, None)
    held = [aim for aim in me.kit.aims.values() if not aim.is_thrown]
    replies = [aim for kind in (DAMAGE, POSITION, MAGIC, MANEUVER) for aim in held if aim.kind is kind]
    options = tuple([_reply(choice, reply, outlook, common) for reply in replies])
    detail = "Aims are chosen unseen; only the winner's happens."
    if me.kit.shield and me.can_respond():
        detail += " You can raise your shield next, if the threat calls for Reflex."
    title = f"{foe.name} {'interrupts' if choice.interrupts else 'attacks'} {me.name}"
    return Question(me.id, title, "\n".join([detail, *common.modifiers]), options, defends=True)


def _reply(choice: AimChoice, reply: Aim, outlook: _Outlook, common: Preview) -> Option:
    fight, me, foe, channels = choice.fight, choice.me, choice.attacker, reply.kind is MAGIC
    detail = previews.effect_text(reply)
    if channels:
        detail += "; Tests Attunement, for your Response"
    if reply.kind is POSITION and choice.interrupts:
        detail = "Finish your move, or move as far as your Pace"
    refusal = refusals.reply(fight, me, reply, foe)
    if refusal:
        return Option(reply.key, reply.label(), detail, refusal)
    shown = outlook.preview(reply, CHANNEL if channels else None) if channels or reply.dice is not None else common
    lines = tuple([line for line in shown.modifiers if line not in common.modifiers])
    marks = tuple(overlays.effect_marks(fight, me, reply, foe))
    return Option(reply.key, reply.label(), detail, preview=Preview(shown.odds, lines, marks))


def _defense(choice: DefenseChoice) -> Question:
    me, threat = choice.me, choice.threat
    outlook = _Outlook(choice.fight, me, choice.attacker, threat, choice.interrupts)
    options = [Option(each.key, each.name, "Free", preview=outlook.preview(None, each)) for each in threat.defenses]
    if me.kit.shield:
        refusal = me.why_no_response()
        preview = None if refusal else outlook.preview(None, SHIELD)
        detail = f"Reflex {me.kit.shield:+d}, for your Response"
        options.append(Option(SHIELD.key, SHIELD.name, detail, refusal, preview))
    detail = f"The attack by {choice.attacker.name} calls for {threat.name}."
    return Question(me.id, f"How does {me.name} defend?", detail, tuple(options), defends=True)


def _position(choice: PositionChoice) -> Question:
    fight, me = choice.fight, choice.me
    options = [Option(str(me.cell), "Stay here")]
    if choice.rest:
        options.insert(0, Option(FINISH_MOVE_NAME, "Finish the move", f"To {moves.place_name(fight, choice.rest[-1])}"))
    marks = overlays.position_marks(fight, me)
    costs = position.search(fight, me).costs
    for mark in marks:
        label, detail = f"Move to {moves.place_name(fight, mark.cell)}", f"{metres(costs[mark.cell])}. {mark.note}"
        options.append(Option(str(mark.cell), label, detail, cell=mark.cell))
    detail = f"Click a cell within {metres(me.kit.pace)}. Each shows how many enemies reach it."
    return Question(me.id, f"{me.name} wins Position", detail, tuple(options), tuple(marks))


def _interrupt(choice: InterruptChoice) -> Question:
    me, mover = choice.me, choice.mover
    options = []
    for aim in choice.weapons:
        preview = previews.preview(choice.fight, me, Action(TWO_WEAPONS, mover.id, option=aim.key))
        detail = f"{previews.effect_text(aim)}, for your Response"
        options.append(Option(aim.key, f"Strike with {aim.held()}", detail, preview=preview))
    options.append(Option(LET_IT_GO, "Let it go", "Keep your Response"))
    detail = "Two weapons buy an attack. The move ends here unless the mover wins with Position."
    return Question(me.id, f"{mover.name} is leaving the reach of {me.name}", detail, tuple(options))


def _knockout(choice: KnockoutChoice) -> Question:
    me, fallen = choice.me, choice.fallen
    risk = f"Each death Test kills it {percent(death_chance(fallen.kit), 0)} of the time"
    options = (
        Option(choice.name_of(False), "Leave it dying", risk),
        Option(choice.name_of(True), "Knock it out", "It is unconscious, and makes no death Tests"),
    )
    return Question(me.id, f"{me.name} removes {fallen.name} from the fight", "Either way it is down.", options)


QUESTIONS: Final[dict[str, Callable[[Any], Question]]] = {
    AimChoice.topic: _aim,
    DefenseChoice.topic: _defense,
    PositionChoice.topic: _position,
    InterruptChoice.topic: _interrupt,
    KnockoutChoice.topic: _knockout,
}
