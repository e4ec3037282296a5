"""A scene's house rules in play: which of them hold, and what they then do. docs/house-rules.md has the rules."""

from __future__ import annotations

from typing import Any, Final

from simulator.dice import Dice
from simulator.fight import afflictions, effects, triggers
from simulator.fight.attachments import fire
from simulator.fight.checks import DEFENSE_ROLL, Check, Means, Modifier, Modifiers
from simulator.fight.fighter import Fighter
from simulator.fight.house_words import split_test
from simulator.fight.situations import POSITIONAL, Situation, Test
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table

# The moments, besides ATTACK_ROLL and DEFENSE_ROLL
HIT: Final = "hit"
CRITICAL: Final = "critical"
MISS: Final = "miss"
LEAVES_REACH: Final = "leaves_reach"
TURN_START: Final = "turn_start"
DOWN: Final = "down"
_AFTER_A_BLOW: Final = {triggers.HIT: HIT, triggers.CRITICAL: CRITICAL, triggers.MISS: MISS}


class HouseRule:
    """One rule that is switched on. `place` is its number in `Rules.house_rules`."""

    def __init__(self, rules: Rules, place: int, data: dict[str, Any]) -> None:
        self.place = place
        self.name: str = data["name"]
        self.when: str = data["when"]
        self.tests = [Test(is_reversed, kind, name) for is_reversed, kind, name in map(split_test, data["if"])]
        self.per_round: int = data["per_round"] or 0
        self.then = effects.written(rules, "house_rules", data, self.when)
        self.modifier = Modifier(self.name, data["then"]["advantage"], data["then"]["bonus"])
        self.modifier.damage, self.modifier.rule = self.then.added, place
        self.is_positional = any(test.kind in POSITIONAL for test in self.tests)
        self.only_attacks = [key for key, value in data["then"].items() if value and key != "on"] == ["free_attack"]

    def has_use_left(self, me: Fighter) -> bool:
        """Whether its owner is still within `per_round`."""
        return not self.per_round or me.rules_used.count(self.place) < self.per_round

    def holds(self, at: Situation) -> bool:
        """Whether it applies."""
        return self.has_use_left(at.me) and all(test.holds(at) for test in self.tests)


def attach_to(rules: Rules) -> None:
    """Bind the rules that a scene has switched on. A moment that has none costs nothing."""
    lists = rules.system.lists
    chosen = [data for data in lists.get("house_rules", []) if data["enabled"]]
    made = [HouseRule(rules, place, data) for place, data in enumerate(chosen)]
    rules.house_rules.extend(made)
    moments = {rule.when for rule in made}
    if "attack" in moments or "defense" in moments:
        rules.roll_rules.append(_roll_modifiers)
    if any(rule.per_round for rule in made):
        rules.attach(triggers.ROUND_START, _renew)
    if LEAVES_REACH in moments:
        rules.attach(triggers.LEAVES_REACH, _on_leaving)
    if TURN_START in moments:
        rules.attach(triggers.TURN_START, _on_turn_start)
    if DOWN in moments:
        rules.attach(triggers.DOWN, _on_down)
    others = [entry for key in lists if key not in ("house_rules", "weapons") for entry in lists[key]]
    rules.has_written_damage = any(entry.get("then", entry)["damage"] for entry in chosen + others)


def holding(
    fight: Fight, when: str, me: Fighter, other: Fighter | None, means: Means | None = None, cell: int = -1
) -> list[HouseRule]:
    """The rules of a moment that hold for their owner `me`, were it on `cell`. It changes nothing.

    Without `means`, the attack is one with the attacker's main hand.
    """
    found: list[HouseRule] = []
    at: Situation | None = None
    rule: HouseRule
    for rule in fight.rules.house_rules:
        if rule.when == when:
            at = at or _situation(fight, when, me, other or me, means, cell)
            if rule.holds(at):
                found.append(rule)
    return found


def _situation(fight: Fight, when: str, me: Fighter, other: Fighter, means: Means | None, cell: int) -> Situation:
    defends = when == DEFENSE_ROLL
    if means is None:
        means = fight.rules.means(other).met_with(fight.rules.means(me)) if defends else fight.rules.means(me)
    return Situation(fight, me, me.cell if cell < 0 else cell, other, means, defends)


def _use(table: Table, me: Fighter, rule: HouseRule) -> None:
    if rule.per_round:
        me.rules_used = (*me.rules_used, rule.place)
    if table.logs:
        table.note(f"House rule for {me.name}, {rule.name}: {rule.then.words}.", me)


def _renew(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    me.rules_used = ()


# Rolls and their damage


def _roll_modifiers(fight: Fight, roll: str, me: Fighter, other: Fighter, means: Means | None) -> Modifiers:
    return tuple([rule.modifier for rule in holding(fight, roll, me, other, means)])


def rolled(fight: Fight, table: Table, me: Fighter, check: Check) -> None:
    """A fighter has made a check. That uses the rules which changed it, and whatever the GM gave for one roll."""
    if fight.rules.house_rules:
        _note_uses(fight, table, me, [each for each in check.modifiers if each.changes_roll()])
    if me.conditions.any:
        afflictions.expire(fight, table, me, triggers.ROLLED)


def landed(fight: Fight, table: Table, me: Fighter, check: Check) -> None:
    """A blow has dealt damage. That uses the rules which did nothing but add to it."""
    if check.damage is not None:
        _note_uses(fight, table, me, [each for each in check.modifiers if not each.changes_roll()])


def _note_uses(fight: Fight, table: Table, me: Fighter, modifiers: list[Modifier]) -> None:
    for modifier in modifiers:
        if modifier.rule >= 0:
            rule: HouseRule = fight.rules.house_rules[modifier.rule]
            _use(table, me, rule)
            table.count(rule.then.counter)


# The other moments


def _run(fight: Fight, table: Table, when: str, me: Fighter, other: Fighter | None, means: Means | None) -> None:
    """All the rules of a moment are tested before the first is carried out, and they go in the scene's order."""
    for rule in holding(fight, when, me, other, means):
        is_idle = rule.only_attacks and not (effects.can_attack_freely(fight, me) and (other or me).in_fight)
        if rule.has_use_left(me) and not is_idle:
            _use(table, me, rule)
            effects.apply(fight, table, rule.then, me, other)


def after_blow(fight: Fight, table: Table, trigger: int, me: Fighter, other: Fighter, means: Means) -> None:
    """Fire the trigger HIT, CRITICAL or MISS for a blow that `me` has struck."""
    fire(fight, table, trigger, me, other)
    if fight.rules.house_rules:
        _run(fight, table, _AFTER_A_BLOW[trigger], me, other, means)


def _on_leaving(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    _run(fight, table, LEAVES_REACH, me, other, None)


def _on_turn_start(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    if me.in_fight:
        _run(fight, table, TURN_START, me, None, None)


def _on_down(fight: Fight, table: Table, me: Fighter, other: Fighter | None) -> None:
    if not me.dead:
        _run(fight, table, DOWN, me, None, None)


# For the odds


class Outright:
    """The damage that house rules deal after one blow, to the one who struck it and to the other."""

    def __init__(self) -> None:
        self.to_self: list[Dice] = []
        self.to_other: list[Dice] = []


def hurt_after_blows(fight: Fight) -> bool:
    """Whether any rule deals damage after a hit, a critical or a miss."""
    listed: list[HouseRule] = fight.rules.house_rules
    return any(rule.then.damage is not None and rule.when in (HIT, CRITICAL, MISS) for rule in listed)


def outright(fight: Fight, me: Fighter, other: Fighter, means: Means, hits: bool, is_critical: bool) -> Outright:
    """What would follow a blow that went so, as things stand."""
    found = Outright()
    for when in [HIT, CRITICAL] if hits and is_critical else [HIT] if hits else [MISS]:
        for rule in holding(fight, when, me, other, means):
            if rule.then.damage is not None:
                (found.to_self if rule.then.on_self else found.to_other).append(rule.then.damage)
    return found
