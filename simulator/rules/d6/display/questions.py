"""The choices within an attack or a move, worded for a person, with the odds of each answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

import attrs

from simulator.fight import items
from simulator.fight.conditions import NEXT_ACTION, UNTIL_HEALED
from simulator.fight.display import Mark, Odds, Option, Preview, Question, damage_odds
from simulator.fight.hazards import with_landing_warning
from simulator.rules.d6 import blows, defense, opportunity, tactics
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.called_shots import (
    ANOTHER_EFFECT,
    DurationChoice,
    OtherEffectChoice,
    PartEffectChoice,
    PerilChoice,
)
from simulator.rules.d6.checks import D6Check
from simulator.rules.d6.conditions import DURATIONS
from simulator.rules.d6.defense import GuardChoice
from simulator.rules.d6.display import describe, log, previews
from simulator.rules.d6.odds import Forecast, damage_chances
from simulator.rules.d6.opportunity import NO_CHECK, BreakAwayChoice, OpportunityChoice
from simulator.rules.d6.reactions import ReactionChoice
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.tactics import TacticChoice
from simulator.rules.d6.terms import DEFEND, DEFEND_WITH_MP, NO_EFFECT, PARRY, PARRY_WON, Guard, NamedEffect
from simulator.wording import capitalised, percent

_DURATION_DETAILS: Final = {
    NEXT_ACTION: "It acts once with the effect, which lifts as the next round begins",
    UNTIL_HEALED: "It outlasts the fight",
}


def _dice(check: D6Check) -> str:
    return f"d6 {log.signed(check.bonus)}{log.with_edge(check.edge)}"


def _guard(choice: GuardChoice) -> Question:
    blow = choice.blow
    me, foe = blow.target, blow.attacker
    options = [_guard_option(blow, DEFEND, "Defense check")]
    if me.sheet.defense_mp:
        options.append(_guard_option(blow, DEFEND_WITH_MP, f"Defense check, spending {me.sheet.defense_mp} MP"))
    options.append(_guard_option(blow, PARRY, f"Parry with {log.weapon_name(me.kit.main.weapon)}"))
    aim = f", aiming at {log.aim(blow)}" if blow.shot.is_called else ""
    attack = f"With {log.weapon_name(blow.wield.weapon)}{aim}: {_dice(blow.check)}"
    stands = f"What {me.name} rolls stands for the {'round' if me.settings.scores_last_round else 'turn'}."
    detail = "\n".join([attack, *previews.attack_modifiers(blow), stands])
    return Question(
        me.id, f"{foe.name} attacks {me.name}", detail, tuple(options), previews.line_marks(blow), defends=True
    )


def _guard_option(blow: Blow, guard: Guard, label: str) -> Option:
    detail = _dice(defense.check(blow, guard)) + ("; wins ties" if guard.is_parry else "")
    if defense.spends_action(blow.target, guard):
        detail += "; spends the round's action"
    refusal = defense.refusal(blow, guard)
    if refusal:
        return Option(guard.key, label, detail, refusal)
    preview = Preview(previews.figures(Forecast(blow, guard)), tuple(previews.guard_modifiers(blow, guard)))
    spent = blow.target.sheet.defense_mp if guard is DEFEND_WITH_MP else 0
    return Option(guard.key, label, detail, preview=preview, figures=_mp_left(blow.target, spent))


def _mp_left(me: Combatant, spent: int) -> tuple[tuple[str, str], ...]:
    return (("MP left", f"{me.mp}, then {me.mp - spent}"),) if spent else ()


def _tactic(choice: TacticChoice) -> Question:
    blow, tactic = choice.blow, choice.tactic
    me, target, weapon = blow.attacker, blow.target, blow.wield.weapon
    damage = Preview(damage_odds(damage_chances(weapon, target), target.endurance()))
    cells = items.landing_cells(blow.fight, target) if tactic.effect.then.disarm else []
    landings = [Mark("scatter", cell, percent(1 / len(cells)), 1 / len(cells)) for cell in cells]
    marks = tuple([with_landing_warning(blow.fight, mark) for mark in landings])
    resisting = f"{target.name} resists with {_dice(target.kit.bare_mighty)} (Mighty) against {blow.total}"
    figures = ((capitalised(tactic.effect.name), percent(tactics.success_chance(blow, tactic))),)
    preview = Preview(Odds(figures), (resisting,) if tactic.is_resisted else (), marks)
    options = (
        Option(choice.name_of(False), "Deal damage", f"{weapon.damage.text} damage", preview=damage),
        Option(choice.name_of(True), tactic.name, f"No damage; {tactic.effect.meaning}", preview=preview),
    )
    detail = "The weapon's tactic can take the place of damage."
    return Question(me.id, f"{me.name} hits {target.name}", detail, options)


def _reaction(choice: ReactionChoice) -> Question:
    me, foe, ability = choice.me, choice.foe, choice.ability
    yes, no = choice.name_of(True), choice.name_of(False)
    price = log.price(ability.spends_action, ability.mp_cost)
    cost = f"Spends {price}" if price else "Costs nothing"
    if ability.absorbs:
        whole, left = choice.damage, ability.lessen(choice.damage)
        take = Option(yes, f"Take {left} damage", cost, preview=Preview(damage_odds({left: 1.0}, me.endurance())))
        leave = Option(no, f"Take {whole} damage", preview=Preview(damage_odds({whole: 1.0}, me.endurance())))
    else:
        label = "Riposte" if ability.trigger == PARRY_WON else f"Attack {foe.name}"
        take = Option(yes, label, cost, preview=previews.of_blow(blows.granted(choice.fight, me, foe, ability)))
        leave = Option(no, "Do not react")
    options = attrs.evolve(take, figures=_mp_left(me, ability.mp_cost)), leave
    detail = f"{me.name} {describe.ability_line(ability)}."
    return Question(me.id, f"{me.name} may use {ability.name}", detail, options, defends=bool(ability.absorbs))


def _opportunity(choice: OpportunityChoice) -> Question:
    blow = choice.blow
    me, mover, target = blow.attacker, blow.target, blow.target.settings.break_away_target
    escape = 0.0 if target == NO_CHECK else opportunity.break_away_check(mover).chance_to_beat(target)
    detail = f"{me.name} has {mover.name} cornered."
    if escape:
        detail += f" If the GM grants the check, {mover.name} breaks away first {percent(escape)} of the time."
    attack = previews.of_blow(blow)
    options = (
        Option(
            choice.name_of(True), "Attack of opportunity", f"Spends {opportunity.cost_in_words(me)}", preview=attack
        ),
        Option(choice.name_of(False), "Let it go", f"Keeps the {'attack' if me.attacks_left else 'action'}"),
    )
    return Question(me.id, f"{mover.name} moves away from {me.name}", detail, options)


def _break_away(choice: BreakAwayChoice) -> Question:
    me, foe = choice.blow.target, choice.blow.attacker
    options = []
    for target in choice.targets():
        detail = "Easier" if target < choice.usual else "Harder" if target > choice.usual else ""
        preview = previews.of_check("Breaks away", opportunity.break_away_check(me), target)
        options.append(Option(choice.name_of(target), f"Reflexes check against {target}", detail, preview=preview))
    options.append(Option(choice.name_of(NO_CHECK), "No check", f"{foe.name} attacks"))
    title = f"May {me.name} try to break away?"
    return Question(me.id, title, f"Success avoids the attack by {foe.name}.", tuple(options))


def _peril(choice: PerilChoice) -> Question:
    blow, me = choice.blow, choice.who
    detail = f"The vital shot dealt {blow.damage} damage, of which {blow.past_armor} got past armor."
    options = (
        Option(choice.name_of(True), "A fatal peril", f"{me.name} is down and dying"),
        Option(choice.name_of(False), "Only the damage"),
    )
    return Question(me.id, f"Is it a fatal peril for {me.name}?", detail, options)


def _effect_label(effect: NamedEffect) -> str:
    return "Only the damage" if effect is NO_EFFECT else capitalised(effect.name)


def _effect_options(answers: dict[str, NamedEffect]) -> tuple[Option, ...]:
    return tuple([Option(name, _effect_label(effect), capitalised(effect.meaning)) for name, effect in answers.items()])


def _part_effect(choice: PartEffectChoice) -> Question:
    blow, me = choice.blow, choice.who
    detail = f"Pick what it does to {blow.target.name}."
    return Question(me.id, f"{me.name} hits the {blow.part().name}", detail, _effect_options(choice.answers()))


def _other_effect(choice: OtherEffectChoice) -> Question:
    blow, me = choice.blow, choice.who
    detail = f"{blow.attacker.name} aimed at {log.aim(blow)}, and hit."
    return Question(me.id, f"What does the hit do to {me.name}?", detail, _effect_options(choice.answers()))


def _duration(choice: DurationChoice) -> Question:
    me, effect = choice.blow.target, choice.effect
    title, detail = f"Is {me.name} {effect.name}?", f"{capitalised(effect.name)}: {effect.meaning}."
    options = [Option(choice.name_of(me.settings.duration), _effect_label(effect))]
    if effect.is_timed:
        title = f"How long is {me.name} {effect.name}?"
        options = [
            Option(name, capitalised(ends.words), _DURATION_DETAILS.get(ends, "")) for name, ends in DURATIONS.items()
        ]
    if effect is NO_EFFECT:
        title, detail = f"Does the hit do more to {me.name}?", "The table gives this part no effect."
    options.append(Option(ANOTHER_EFFECT.key, "Another effect…", "Make one up in place of the table's"))
    return Question(me.id, title, detail, tuple(options))


QUESTIONS: Final[dict[str, Callable[[Any], Question]]] = {
    GuardChoice.topic: _guard,
    TacticChoice.topic: _tactic,
    ReactionChoice.topic: _reaction,
    OpportunityChoice.topic: _opportunity,
    BreakAwayChoice.topic: _break_away,
    PerilChoice.topic: _peril,
    PartEffectChoice.topic: _part_effect,
    OtherEffectChoice.topic: _other_effect,
    DurationChoice.topic: _duration,
}
