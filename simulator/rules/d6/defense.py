"""Meeting an attack: the defense score and the parry, and how long each stands."""

from __future__ import annotations

from typing import ClassVar

from simulator.fight import house_rules
from simulator.fight.attachments import roll_modifiers
from simulator.fight.checks import DEFENSE_ROLL
from simulator.fight.choices import Choice
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.d6 import rounds
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import D6Check
from simulator.rules.d6.display import log
from simulator.rules.d6.kits import Kit
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import DEFEND, DEFEND_WITH_MP, NEW_GUARDS, PARRY, STANDING_PARRY, STANDING_SCORE, Guard


class GuardChoice(Choice[Guard]):
    """How the target meets a blow."""

    topic: ClassVar[str] = "guard"

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.target)
        self.blow = blow

    def answers(self) -> dict[str, Guard]:
        return {guard.key: guard for guard in NEW_GUARDS if not refusal(self.blow, guard)}

    def habit(self, answer: Guard) -> str:
        return "parries" if answer.is_parry else "spends MP on defense" if answer is DEFEND_WITH_MP else "defends"


def span(fight: Fight, me: Combatant) -> int:
    """The turn, or the round, for which a score rolled now stands."""
    return fight.round if me.settings.scores_last_round else fight.tick


def usual_guard(fight: Fight, me: Combatant, against_reaction: bool = False) -> Guard:
    """The parry or the score that stands, or else a defense check. A parry lapses if its maker cannot react."""
    now = span(fight, me)
    if me.parry_span == now and me.conditions.reacts and not against_reaction:
        return STANDING_PARRY
    return STANDING_SCORE if me.score_span == now else DEFEND


def standing_total(me: Combatant, guard: Guard) -> int:
    """The total of a guard that stands."""
    return me.parry if guard.is_parry else me.score


def can_parry(me: Combatant) -> bool:
    """Whether it is free to parry."""
    return me.conditions.reacts and (me.actions > 0 or not spends_action(me, PARRY))


def can_be_parried(blow: Blow) -> bool:
    """Any attack can be parried, apart from a reaction."""
    return not blow.is_reaction and can_parry(blow.target)


def can_spend_mp(me: Combatant) -> bool:
    """Whether it can buy advantage on a defense score."""
    return 0 < me.sheet.defense_mp <= me.mp and me.conditions.reacts


def spends_action(me: Combatant, guard: Guard) -> bool:
    """A parry spends the round's action."""
    return guard is PARRY and me.settings.parry_costs_action


def mp_cost(me: Combatant, guard: Guard) -> int:
    """The MP that a guard spends."""
    return me.sheet.defense_mp if guard is DEFEND_WITH_MP else 0


def refusal(blow: Blow, guard: Guard) -> str:
    """Why the target cannot choose one of the `NEW_GUARDS`."""
    me = blow.target
    if guard is DEFEND or (can_be_parried(blow) if guard is PARRY else can_spend_mp(me)):
        return ""
    if guard is PARRY and blow.is_reaction:
        return "A reaction cannot be parried"
    for condition in me.conditions.listed:
        if not condition.reacts:
            return f"{me.name} is {condition.name}"
    if guard is PARRY:
        return f"{me.name} has used this round's action"
    if not me.sheet.defense_mp:
        return f"{me.name} has no ability, such as Swashbuckler, that spends MP on defense"
    return f"That takes {me.sheet.defense_mp} MP; {me.name} has {me.mp}"


def usual_check(kit: Kit, guard: Guard) -> D6Check:
    """The check of one of the `NEW_GUARDS`, as far as gear and conditions settle it."""
    return kit.parry if guard.is_parry else kit.defense_with_mp if guard is DEFEND_WITH_MP else kit.defense


def check(blow: Blow, guard: Guard) -> D6Check:
    """The check of one of the `NEW_GUARDS`."""
    found = usual_check(blow.target.kit, guard)
    if blow.fight.rules.roll_rules:
        means = blow.wield.means.met_with(blow.target.kit.main.means)
        return found.plus(roll_modifiers(blow.fight, DEFENSE_ROLL, blow.target, blow.attacker, means))
    return found


def hit_chance(blow: Blow, guard: Guard) -> float:
    """The exact chance that a blow gets past a guard."""
    if guard.stands:
        return blow.check.chance_to_beat(standing_total(blow.target, guard), guard.is_parry)
    return blow.check.chance_against(check(blow, guard), guard.is_parry)


def declare(table: Table, blow: Blow) -> Guard:
    """The guard that meets a blow. The target chooses it before the attack is rolled, unless one stands."""
    guard = usual_guard(blow.fight, blow.target, blow.is_reaction)
    if not guard.stands and (can_be_parried(blow) or can_spend_mp(blow.target)):
        return table.choose(GuardChoice(blow))
    return guard


def total(table: Table, blow: Blow, guard: Guard) -> int:
    """The total of a guard. A new one is rolled and paid for, and then stands."""
    fight, me = blow.fight, blow.target
    if guard.stands:
        return standing_total(me, guard)
    rolled, why = check(blow, guard), "parry" if guard.is_parry else "defense check"
    score = rolled.roll_against(table, me.id, why, blow.total, loses_ties=not guard.is_parry)
    if guard.is_parry:
        me.parry, me.parry_span = score, span(fight, me)
    else:
        me.score, me.score_span = score, span(fight, me)
    if table.logs:
        log.guard_roll(table, me, guard, rolled, score, log.price(spends_action(me, guard), mp_cost(me, guard)))
    house_rules.rolled(fight, table, me, rolled)
    if guard is DEFEND_WITH_MP:
        me.mp -= mp_cost(me, guard)
        table.count("mp_defenses")
    if spends_action(me, guard):
        rounds.spend_action(fight, table, me)
    return score
