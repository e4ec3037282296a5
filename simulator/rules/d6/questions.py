"""The rules' choices as a person sees them: each option with its exact odds and its modifiers."""

from __future__ import annotations

import attrs

from simulator.fight.display import Mark, Odds, Option, Preview, Question, damage_odds, percent
from simulator.fight.state import Fight
from simulator.rules.d6 import abilities, answers, called, conditions, movement, tactics, topics
from simulator.rules.d6.abilities import Reaction
from simulator.rules.d6.attacks import wielded
from simulator.rules.d6.blows import (
    DEFEND,
    DEFEND_WITH_MP,
    PARRY,
    Blow,
    attack_sources,
    guard_bonus,
    guard_edge,
    guard_refusal,
    guard_sources,
    hindrance_sources,
)
from simulator.rules.d6.checks import signed, with_edge
from simulator.rules.d6.conditions import DISARMED, ENSNARED, MEANINGS, NAMES, TIMED
from simulator.rules.d6.deeds import sight_of
from simulator.rules.d6.odds import Forecast, damage_chances
from simulator.rules.d6.offers import blow_preview
from simulator.rules.d6.sheets import PARRY_WON
from simulator.rules.d6.state import Combatant


def ask(fight: Fight, me: Combatant, topic: str, about: object) -> Question:
    """The question for a topic. The answer that a bot would give is marked as the best."""
    if isinstance(about, Reaction):
        question = _react(fight, about)
    else:
        assert isinstance(about, Blow)
        question = {
            topics.GUARD: _guard,
            topics.TACTIC: _tactic,
            topics.OPPORTUNITY: _opportunity,
            topics.PICK_EFFECT: _pick_effect,
            topics.BREAK_AWAY: _break_away,
            topics.PERIL: _peril,
            topics.DURATION: _duration,
            topics.OTHER_EFFECT: _other_effect,
        }[topic](fight, about)
    best = answers.decide(fight, me, topic, about)
    options = tuple([attrs.evolve(option, best=option.value == best) for option in question.options])
    return attrs.evolve(question, options=options)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _guard(fight: Fight, blow: Blow) -> Question:
    me, foe = blow.target, blow.attacker
    settings = me.sheet.settings
    labels = {DEFEND: "Defense check"}
    if me.sheet.defense_mp:
        labels[DEFEND_WITH_MP] = f"Defense check, spending {me.sheet.defense_mp} MP"
    labels[PARRY] = f"Parry with {wielded(me.grip.weapon)}"
    options = []
    for guard, label in labels.items():
        detail = f"d6 {signed(guard_bonus(me, guard))}{with_edge(guard_edge(me, guard))}"
        if guard == PARRY:
            detail += "; wins ties" + ("; spends the round's action" if settings.parry_costs_action else "")
        refusal = guard_refusal(blow, guard)
        sources = tuple(guard_sources(me, guard))
        preview = None if refusal else Preview(Forecast(fight, blow, guard).odds(), sources)
        options.append(Option(guard, label, detail, refusal, preview))
    aim = f", aiming at {called.aim_words(blow)}" if blow.shot else ""
    detail = f"With {wielded(blow.grip.weapon)}{aim}: d6 {signed(blow.bonus)}{with_edge(blow.edge)}"
    stands = f"What {me.name} rolls stands for the {'round' if settings.scores_last_round else 'turn'}."
    detail = "\n".join([detail, *attack_sources(blow), stands])
    sight = sight_of(fight, blow)
    marks = () if sight.refusal else (sight.mark(),)
    return Question(me.id, f"{foe.name} attacks {me.name}", detail, tuple(options), marks)


def _tactic(fight: Fight, blow: Blow) -> Question:
    me, target, weapon = blow.attacker, blow.target, blow.grip.weapon
    damage = Preview(damage_odds(damage_chances(weapon, target), target.endurance()))
    marks: tuple[Mark, ...] = ()
    if weapon.tactic == DISARMED:
        cells = tactics.landing_cells(fight, target)
        marks = tuple([Mark("scatter", cell, percent(1 / len(cells)), 1 / len(cells)) for cell in cells])
    resisting = f"{target.name} resists with d6 {signed(target.sheet.mighty)} (Mighty) against {blow.total}"
    figures = ((_sentence(NAMES[weapon.tactic]), percent(tactics.success_chance(blow))),)
    preview = Preview(Odds(figures), () if weapon.tactic == ENSNARED else (resisting,), marks)
    options = (
        Option(0, "Deal damage", f"{weapon.damage.text} damage", preview=damage),
        Option(1, weapon.tactic_name.title(), f"No damage; {MEANINGS[weapon.tactic]}", preview=preview),
    )
    return Question(
        me.id, f"{me.name} hits {target.name}", "The weapon's tactic can take the place of damage.", options
    )


def _react(fight: Fight, reaction: Reaction) -> Question:
    me, foe, ability = reaction.me, reaction.foe, reaction.ability
    price = abilities.price(ability)
    cost = f"Spends {price}" if price else "Costs nothing"
    if ability.absorbs:
        left = max(reaction.damage - ability.absorbs, 0)
        take = Option(1, f"Take {left} damage", cost, preview=Preview(damage_odds({left: 1.0}, me.endurance())))
        whole = Preview(damage_odds({reaction.damage: 1.0}, me.endurance()))
        leave = Option(0, f"Take {reaction.damage} damage", preview=whole)
    else:
        label = "Riposte" if ability.trigger == PARRY_WON else f"Attack {foe.name}"
        take = Option(1, label, cost, preview=blow_preview(fight, Blow(me, foe, me.grip, "", ability)))
        leave = Option(0, "Do not react")
    detail = f"{me.name} {abilities.describe(ability)}."
    return Question(me.id, f"{me.name} may use {ability.name}", detail, (take, leave))


def _opportunity(fight: Fight, blow: Blow) -> Question:
    me, mover = blow.attacker, blow.target
    escape = movement.break_away_chance(mover, me.sheet.settings.break_away_target)
    detail = f"{me.name} has {mover.name} cornered."
    if escape:
        detail += f" If the GM grants the check, {mover.name} breaks away first {percent(escape)} of the time."
    options = (
        Option(1, "Attack of opportunity", "Spends the round's action", preview=blow_preview(fight, blow)),
        Option(0, "Let it go", "Keeps the action"),
    )
    return Question(me.id, f"{mover.name} moves away from {me.name}", detail, options)


def _break_away(fight: Fight, blow: Blow) -> Question:
    me = blow.target
    usual = me.sheet.settings.break_away_target or 7
    sources = [f"{signed(me.sheet.deft)}: Deft"] + (["+2: Reflexes skill"] if me.sheet.skill("reflexes") else [])
    options = []
    for target, detail in ((usual, ""), (usual - 2, "Easier"), (usual + 2, "Harder")):
        if target > 0:
            odds = Odds((("Breaks away", percent(movement.break_away_chance(me, target))),))
            preview = Preview(odds, tuple(sources + hindrance_sources(me)))
            options.append(Option(target, f"Reflexes check against {target}", detail, preview=preview))
    options.append(Option(0, "No check", f"{blow.attacker.name} attacks"))
    title = f"May {me.name} try to break away?"
    return Question(me.id, title, f"Success avoids the attack by {blow.attacker.name}.", tuple(options), gm=True)


def _peril(fight: Fight, blow: Blow) -> Question:
    me = blow.target
    detail = f"The vital shot dealt {blow.damage} damage, of which {blow.hp_lost} got past armor."
    options = (Option(1, "A fatal peril", f"{me.name} is down and dying"), Option(0, "Only the damage"))
    return Question(me.id, f"Is it a fatal peril for {me.name}?", detail, options, gm=True)


def _effect_option(effect: int) -> Option:
    return Option(effect, _sentence(NAMES[effect]), _sentence(MEANINGS[effect]))


def _pick_effect(fight: Fight, blow: Blow) -> Question:
    me = blow.attacker
    part = me.sheet.settings.parts[blow.row]
    options = tuple([_effect_option(effect) for effect in dict.fromkeys(part.effects)])
    return Question(me.id, f"{me.name} hits the {part.name}", f"Pick what it does to {blow.target.name}.", options)


def _duration(fight: Fight, blow: Blow) -> Question:
    me, effect = blow.target, blow.effect
    usual = me.sheet.settings.duration
    if effect & TIMED:
        title = f"How long is {me.name} {NAMES[effect]}?"
        details = ("It acts once with the effect, which lifts as the next round begins", "", "It outlasts the fight")
        options = [Option(n, _sentence(words), details[n]) for n, words in enumerate(conditions.DURATION_WORDS)]
    else:
        title = f"Is {me.name} {NAMES[effect]}?" if effect else f"Does the hit do more to {me.name}?"
        options = [Option(usual, _sentence(NAMES[effect]) if effect else "Only the damage")]
    options.append(Option(topics.ANOTHER_EFFECT, "Another effect…", "Make one up in place of the table's"))
    detail = f"{_sentence(NAMES[effect])}: {MEANINGS[effect]}." if effect else "The table gives this part no effect."
    return Question(me.id, title, detail, tuple(options), gm=True)


def _other_effect(fight: Fight, blow: Blow) -> Question:
    me = blow.target
    options = [Option(0, "Only the damage")] + [_effect_option(conditions.BITS[name]) for name in conditions.EFFECTS]
    detail = f"{blow.attacker.name} aimed at {called.aim_words(blow)}, and hit."
    return Question(me.id, f"What does the hit do to {me.name}?", detail, tuple(options), gm=True)
