"""The Clash: two unseen aims, one opposed Test, and the winner's aim."""

from __future__ import annotations

from typing import ClassVar

from simulator.fight import house_rules, reach, triggers
from simulator.fight.checks import Check
from simulator.fight.choices import Choice
from simulator.fight.house_rules import after_blow
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash import checks, damage, defenses, hands, magic, maneuvers, position, ranges
from simulator.rules.clash.aims import Aim, AimSet
from simulator.rules.clash.checks import Outcome
from simulator.rules.clash.display import log
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import DAMAGE, MAGIC, POSITION, Defense, Threat


def clash(fight: Fight, table: Table, me: Combatant, aim: Aim, foe: Combatant, rest: tuple[int, ...] = ()) -> bool:
    """Attack one foe. If that interrupts its move, `rest` is the path left, and true means that the move goes on."""
    interrupts = len(rest) > 0
    reply = ask_for_reply(fight, table, me, foe, interrupts)
    defense = settle_defense(fight, table, foe, reply, me, aim.threat, interrupts)
    obstructed = ranges.is_obstructed(fight, me, aim)
    if obstructed:
        table.count("obstructed")
    if table.logs:
        log.aims_shown(table, me, aim, foe, reply)

    matchup = checks.matchup(fight, me, aim, foe, defense, obstructed)
    outcome = table.contest(matchup.contest, me.id, foe.id)
    if table.logs:
        log.opposed(table, me, foe, matchup, outcome)
    house_rules.rolled(fight, table, me, matchup.attack)
    house_rules.rolled(fight, table, foe, matchup.defense)
    if aim.is_thrown:
        hands.let_fly(fight, table, me, aim, foe)

    if outcome.attacker_wins:
        if reach.strikes_past(fight, me, foe, aim.reach, aim.mode):
            table.count("past_ally")
        return achieve(fight, table, me, aim, foe, outcome, matchup.attack)
    if reply.kind is DAMAGE:
        table.count("hit_back")
    table.avoided(foe, "hitting back" if reply.kind is DAMAGE else "Position" if reply.kind is POSITION else reply.name)
    goes_on = achieve(fight, table, foe, reply, me, outcome, checks.reply_check(fight, foe, reply, me), rest)
    miss(fight, table, me, aim, foe)
    return goes_on


# The defender's aim, which is its reply


class AimChoice(Choice[Aim]):
    """The defender's aim. Nobody sees the other side's before choosing, so this holds nothing of it."""

    topic: ClassVar[str] = "aim"

    def __init__(self, fight: Fight, me: Combatant, attacker: Combatant, interrupts: bool) -> None:
        super().__init__(me)
        self.fight = fight
        self.me = me
        self.attacker = attacker
        self.interrupts = interrupts
        """The attack stops the defender in the middle of a move."""

    def answers(self) -> dict[str, Aim]:
        in_range = ranges.in_range(self.fight, self.me, self.attacker)
        return {key: aim for key, aim in self.me.kit.aims.items() if can_reply(self.me, aim, self.attacker, in_range)}

    def unseen(self) -> int:
        return self.attacker.id

    def habit(self, answer: Aim) -> str:
        if answer.kind is DAMAGE:
            return "hits back"
        return f"defends with {'Position' if answer.kind is POSITION else answer.name}"


def ask_for_reply(fight: Fight, table: Table, me: Combatant, foe: Combatant, interrupts: bool) -> Aim:
    """Open a Clash, and let the defender choose its aim."""
    fight.attacks += 1
    if table.logs:
        log.opening(fight, table, me, foe)
    return table.choose(AimChoice(fight, foe, me, interrupts))


def can_reply(me: Combatant, aim: Aim, attacker: Combatant, in_range: AimSet) -> bool:
    """Position is always open to a defender, and a ward needs no range. Any other aim must reach the attacker."""
    return kit_can_reply(me.kit, me.can_respond(), aim, attacker.kit, in_range)


def kit_can_reply(me: Kit, can_respond: bool, aim: Aim, attacker: Kit, in_range: AimSet) -> bool:
    """The same, for any fighters with these kits."""
    if aim.kind is POSITION:
        return True
    if is_for_attackers_only(me, aim) or (aim.kind is MAGIC and not can_respond):
        return False
    return not aim.hostile or (in_range.has(aim) and not maneuvers.why_pointless(aim, attacker))


def is_for_attackers_only(me: Kit, aim: Aim) -> bool:
    """A defender may shoot back, if the setting allows it, but not throw."""
    return aim.is_thrown or (aim.is_shot and aim.kind is DAMAGE and not me.settings.defender_shoots)


def plain_reply(me: Combatant, attacker: Combatant, in_range: AimSet) -> Aim:
    """Damage with the first weapon that reaches, or else Position. Odds take this to be the defender's aim."""
    for aim in me.kit.blows:
        if can_reply(me, aim, attacker, in_range):
            return aim
    return me.kit.position


def settle_defense(
    fight: Fight, table: Table, me: Combatant, reply: Aim, attacker: Combatant, threat: Threat, interrupts: bool
) -> Defense:
    """A defender learns which Defense it needs only once it has chosen its aim. One who aims for Magic needs none."""
    if reply.kind is MAGIC:
        return defenses.channel(table, me)
    return defenses.choose(fight, table, me, attacker, threat, interrupts)


# The winner's aim


def achieve(
    fight: Fight,
    table: Table,
    me: Combatant,
    aim: Aim,
    loser: Combatant,
    outcome: Outcome,
    check: Check,
    rest: tuple[int, ...] = (),
) -> bool:
    """The winner's aim happens, every part of it. True if that is to finish an interrupted move."""
    if outcome.degree:
        table.count("degree")
    if aim.kind is POSITION:
        return me.in_fight and position.take(fight, table, me, rest)
    dice = damage.dice_of(aim, outcome.degree, check.damage)
    if dice is not None and loser.in_fight:
        house_rules.landed(fight, table, me, check)
        damage.hit(fight, table, me, loser, aim, dice)
    if aim.kind is MAGIC:
        table.count("magic")
    for maneuver in aim.maneuvers:
        maneuvers.inflict(fight, table, me, loser, maneuver)
    if aim.ward:
        magic.put_ward(fight, table, me, aim.ward)
    if aim.hostile:
        after_blow(fight, table, triggers.HIT, me, loser, aim.means)
        if outcome.is_critical:
            after_blow(fight, table, triggers.CRITICAL, me, loser, aim.means)
    return False


def miss(fight: Fight, table: Table, me: Combatant, aim: Aim, foe: Combatant) -> None:
    """The attacker has lost. An attack for Position struck no blow, so it has not missed."""
    if aim.kind is not POSITION:
        after_blow(fight, table, triggers.MISS, me, foe, aim.means)
