"""The choices within an attack, worded for a person, with the odds of each answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from simulator.fight import moves, overlays, reach
from simulator.fight.display import Odds, Option, Preview, Question, damage_odds
from simulator.rules.threshold import blows, counterattack, criticals, damage, odds, reactions
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.contests import ReversalChoice
from simulator.rules.threshold.counterattack import TradeChoice
from simulator.rules.threshold.criticals import BYPASS, DEATH_CLOCK, AceChoice, BullseyeChoice, Critical
from simulator.rules.threshold.display.figures import attack_figures, attack_modifiers, blow_odds, modifiers
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.reactions import EvadeChoice, ReactionChoice
from simulator.rules.threshold.sheet import UNBREAKABLE
from simulator.rules.threshold.state import combatant
from simulator.rules.threshold.terms import EVADE, REACTIONS, TAKE_IT, Reaction
from simulator.wording import capitalised, metres, percent


def _reaction(choice: ReactionChoice) -> Question:
    blow = choice.blow
    me, foe, matchup = blow.target, blow.attacker, blow.matchup
    shown = [each for each in REACTIONS if not each.uses_weapon or me.kit.wield(each.hand) is not None]
    options = sorted([_reaction_option(blow, each) for each in shown], key=lambda option: bool(option.refusal))
    line = reach.sight(blow.fight, foe, me, blow.wield.reach, blow.wield.mode, "")
    stunt = [] if matchup.stunt is None else [f"stunt: {matchup.stunt.name}, if the die is over {matchup.threshold}"]
    detail = " · ".join([attack_figures(blow), *stunt, *attack_modifiers(blow)])
    marks = [] if line.refusal else [line.mark()]
    return Question(
        me.id, f"{foe.name} attacks from {metres(line.distance)}", detail, tuple(options), tuple(marks), defends=True
    )


def _reaction_option(blow: Blow, reaction: Reaction) -> Option:
    label, detail, changes = _reaction_words(blow, reaction)
    refusal = reactions.refusal(blow, reaction)
    if refusal:
        return Option(reaction.key, label, detail, refusal)
    cells = reactions.evade_cells(blow.fight, blow.target) if reaction is EVADE else []
    marks = tuple(overlays.refuge_marks(blow.fight, blow.target, cells))
    return Option(
        reaction.key, label, detail, "", Preview(blow_odds(blow, odds.chances(blow, reaction)), changes, marks)
    )


def _reaction_words(blow: Blow, reaction: Reaction) -> tuple[str, str, tuple[str, ...]]:
    me, fight = blow.target, blow.fight
    if reaction is TAKE_IT:
        return "Take it", "Keeps the reaction", ()
    check = reactions.check(blow.matchup, reaction)
    if reaction is EVADE:
        safe = len([cell for cell in reactions.evade_cells(fight, me) if not reach.threats_at(fight, me, cell)])
        cells = "1 cell is" if safe == 1 else f"{safe or 'no'} cells are"
        return "Evade", f"Skill {check.skill} · {cells} out of reach", modifiers(check)
    wield = me.kit.held(reaction.hand)
    means = f" with {wield.weapon.name}" if me.off >= 0 else ""
    if reaction.is_parry:
        return f"Parry{means}", f"Skill {check.skill}{_durability(wield)}", modifiers(check)
    back = counterattack.blow_back(blow, reaction.hand)
    return f"Counterattack{means}", attack_figures(back), attack_modifiers(back)


def _durability(wield: Wield) -> str:
    return "" if wield.weapon.durability == UNBREAKABLE else f" · Durability {wield.durability}"


def _trade(choice: TradeChoice) -> Question:
    blow, rolled = choice.blow, choice.rolled
    both, wield = rolled.counter.is_bullseye, blow.target.kit.held(blow.reaction.hand)
    takes_it = f"The {wield.weapon.name} takes the blow{_durability(wield)}"
    options = []
    for trades, exchange, label, detail in (
        (False, rolled, "Hit only" if both else "Keep the blow", "Both blows land together"),
        (True, counterattack.traded(rolled), "Parry and hit" if both else "Parry instead", takes_it),
    ):
        preview = Preview(blow_odds(blow, odds.Chances(blow, blow.reaction, {exchange: 1.0})))
        options.append(Option(choice.name_of(trades), label, detail, preview=preview))
    title = "A Bullseye can parry too" if both else "The counterattack has the lower die"
    return Question(
        blow.target.id, title, f"{blow.attacker.name}'s attack succeeds as well", tuple(options), defends=True
    )


def _bullseye(choice: BullseyeChoice) -> Question:
    blow, target = choice.blow, choice.blow.target
    doubled = damage_odds(odds.damage_of(blow, choice.result, True), BYPASS.least_to_fell(blow))
    plain = odds.damage_of(blow, choice.result, False)
    dead = sum([chance for dealt, chance in plain.items() if damage.kills(DEATH_CLOCK.wound(blow, dealt))], 0.0)
    clock = damage_odds(plain, DEATH_CLOCK.least_to_fell(blow), further=(("Dead", percent(dead)),))
    half_again = f"{blow.wield.dice.text}, and half of it again off a Death Clock of {target.clock}"
    options = (
        Option(BYPASS.key, "Bypass armor, double damage", blow.wield.doubled.text, preview=Preview(doubled)),
        Option(DEATH_CLOCK.key, "Strike at the Death Clock", half_again, preview=Preview(clock)),
    )
    written = [_written(blow, choice.result, critical) for critical in blow.attacker.settings.bullseyes]
    return Question(blow.attacker.id, f"A Bullseye on {target.name}", "Choose its extra effect", (*options, *written))


def _written(blow: Blow, result: Result | None, critical: Critical) -> Option:
    """One of the scene's own effects, with the blow's odds if its damage is still to be rolled."""
    preview = None
    if result is not None:
        trial = Blow(blow.fight, blow.attacker, blow.target, blow.matchup)
        trial.critical = critical
        preview = Preview(damage_odds(odds.damage_of(trial, result, False), blow.target.hp))
    return Option(critical.key, capitalised(critical.key), capitalised(critical.then.words), preview=preview)


def _ace(choice: AceChoice) -> Question:
    blow = choice.blow
    fight, me, target = blow.fight, blow.attacker, blow.target
    options = []
    for foe in choice.free_targets:
        free = blows.aim(fight, me, foe, blow.wield.hand)
        line = reach.sight(fight, me, foe, free.wield.reach, free.wield.mode, "").mark()
        preview = Preview(blow_odds(free, odds.chances(free, TAKE_IT)), attack_modifiers(free), (line,))
        name = choice.name_of((criticals.FREE_ATTACK, foe))
        options.append(Option(name, f"Free attack on {foe.name}", attack_figures(free), preview=preview))
    agility = target.kit.agility
    falls = Preview(Odds((("Falls", percent(1 - agility.d20.chance())),)), modifiers(agility, target.name))
    refusal = "" if choice.can_trip else f"{target.name} is {'prone already' if target.in_fight else 'down'}"
    detail = f"{target.name} rolls against AGL {agility.skill}"
    options.append(Option(criticals.TRIP.key, "Knock prone", detail, refusal, falls))
    options += [_written(blow, None, critical) for critical in choice.written]
    options.append(Option(criticals.NO_EFFECT.key, "No extra effect"))
    return Question(me.id, f"An Ace on {target.name}", "Choose its extra effect", tuple(options))


def _evade_to(choice: EvadeChoice) -> Question:
    fight, me = choice.fight, combatant(choice.who)
    marks = overlays.refuge_marks(fight, me, choice.cells)
    options = [Option(choice.name_of(me.cell), "Stay here", overlays.refuge_marks(fight, me, [me.cell])[0].note)]
    for mark in marks:
        label = f"To {moves.place_name(fight, mark.cell)}"
        options.append(Option(choice.name_of(mark.cell), label, mark.note, cell=mark.cell))
    detail = f"Up to {metres(me.settings.evade_m)}. Each ring counts the enemies who still reach it."
    return Question(me.id, "The Evade wins: choose a cell", detail, tuple(options), tuple(marks))


def _reversal(choice: ReversalChoice) -> Question:
    me, foe = choice.who, choice.foe
    detail = f"No roll. {foe.name} acts with Disfavor; {me.name} attacks only with Brawling or Subtle weapons"
    options = (Option(choice.name_of(True), f"Grapple {foe.name}", detail), Option(choice.name_of(False), "Stay free"))
    return Question(me.id, f"{foe.name}'s grapple fails", f"{me.name} may take the hold instead", options)


QUESTIONS: Final[dict[str, Callable[[Any], Question]]] = {
    ReactionChoice.topic: _reaction,
    TradeChoice.topic: _trade,
    BullseyeChoice.topic: _bullseye,
    AceChoice.topic: _ace,
    EvadeChoice.topic: _evade_to,
    ReversalChoice.topic: _reversal,
}
