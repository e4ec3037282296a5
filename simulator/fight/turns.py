"""The fight as a state machine: steps, turns, rounds and the end."""

from __future__ import annotations

from typing import Final

from simulator.fight import damage, endings, groups, overruling, staging, triggers
from simulator.fight.actions import END, GM_KINDS, START, Action
from simulator.fight.attachments import fire
from simulator.fight.bot import Bot
from simulator.fight.display import Event
from simulator.fight.endings import ALL_DOWN as ALL_DOWN
from simulator.fight.endings import LAST_STANDING
from simulator.fight.endings import ROUND_CAP as ROUND_CAP
from simulator.fight.endings import STALEMATE as STALEMATE
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.wording import listed

_LUCK: Final = 2 * 720720
"""Divisible by every count up to 16, so that `luck` picks evenly among tied options."""
_OVERRULING: Final = frozenset(GM_KINDS)
_NOTHING: Final = Action("nothing")
"""Stands in for a change by the GM, after which the turn may have to end."""


def perform(fight: Fight, table: Table, action: Action) -> None:
    """Carry out one legal action, then move on until someone has a decision to make or the fight is over."""
    if fight.actor >= 0 and action.kind not in _OVERRULING:
        _in_turn(fight, table, fight.fighters[fight.actor], action)
    elif _out_of_turn(fight, table, action):
        _in_turn(fight, table, fight.fighters[fight.actor], _NOTHING)


def _in_turn(fight: Fight, table: Table, me: Fighter, action: Action) -> None:
    ends = action.kind == END
    if not ends and action is not _NOTHING:
        fight.rules.actions[action.kind].perform(fight, table, me, action)
        if fight.rules.eventful and action.target >= 0 and fight.fighters[action.target].side != me.side:
            groups.wake_attacked(fight, table, me, fight.fighters[action.target])
    if fight.shaken and _decided(fight, table):
        return
    if ends or not (me.in_fight and me.conditions.acts) or fight.rules.spent(fight, me):
        _end_turn(fight, table, me)
        _next_turn(fight, table)


def _out_of_turn(fight: Fight, table: Table, action: Action) -> bool:
    """The start, a change by the GM, or something done after the end. True if it came in the middle of a turn."""
    if action.kind in _OVERRULING:
        overruling.overrule(fight, table, fight.fighters[action.target], action)
        _reopen(fight)
        if fight.round == 0:
            return False
    elif action.kind != START:
        fight.rules.actions[action.kind].perform(fight, table, fight.fighters[action.target], action)
    elif fight.rules.eventful:
        staging.open_fight(fight, table)
    if fight.actor >= 0:
        return True
    if not fight.over:
        _next_turn(fight, table)
    return False


def play_out(fight: Fight, table: Table, bot: Bot) -> None:
    """Let a bot play a fight, from any point between steps, to its end."""
    table.chooser = bot
    if fight.round == 0 and not fight.over:
        action = Action(START)
        perform(fight, bot.table_for(fight, table, action), action)
    fighters = fight.fighters
    while not fight.over:
        me = fighters[fight.actor]
        action = bot.act(fight, me)
        _in_turn(fight, bot.table_for(fight, table, action), me, action)


def _next_turn(fight: Fight, table: Table) -> None:
    rules = fight.rules
    while not (fight.over or (fight.shaken and _decided(fight, table))):
        turn = fight.turn = fight.turn + 1
        if turn >= len(fight.order):
            if not _next_round(fight, table):
                return
            fight.turn = -1
            continue
        me = fight.fighters[fight.order[turn]]
        is_further = rules.eventful and me.id in fight.order[:turn]
        if not me.in_fight:
            if me.down and not (me.dead or is_further):
                rules.dying(fight, table, me)
            continue
        if me.acts_from > fight.round:
            continue
        if is_further:
            rules.renew_action(me)
        _begin_turn(fight, table, me)
        if me.in_fight and me.conditions.acts and (me.actions or not rules.spent(fight, me)):
            if fight.shaken:
                _decided(fight, table)
            return
        _end_turn(fight, table, me)


def _begin_turn(fight: Fight, table: Table, me: Fighter) -> None:
    fight.actor = me.id
    fight.tick += 1
    me.moved = me.odd = False
    fight.rules.begin_turn(fight, table, me)
    fire(fight, table, triggers.TURN_START, me)
    if me.conditions.harms:
        damage.from_conditions(fight, table, me)
    if me.in_fight and not me.conditions.acts:
        me.actions, me.move_left = 0, 0.0
        fire(fight, table, triggers.ACTED, me)
        if table.logs:
            table.note(f"{me.name} is {listed(me.conditions.why_idle())}, and loses the turn.", me)


def _end_turn(fight: Fight, table: Table, me: Fighter) -> None:
    table.upkeep = True
    fight.rules.end_turn(fight, table, me)
    fire(fight, table, triggers.TURN_END, me)
    if fight.rules.eventful and fight.rules.encounter.has_hold:
        _decided_by_encounter(fight, table, False, me)


def _next_round(fight: Fight, table: Table) -> bool:
    rules = fight.rules
    fight.actor = -1
    if fight.round:
        rules.end_round(fight, table)
    if rules.eventful and rules.encounter.goals and _decided_by_encounter(fight, table, True, None):
        return False
    if fight.shaken and _decided(fight, table):
        return False
    if _stalemate(fight) and not (rules.eventful and endings.may_yet_end(fight)):
        _finish(fight, table, -1, STALEMATE)
    elif fight.round >= rules.max_rounds:
        _finish(fight, table, -1, ROUND_CAP)
    else:
        fight.quiet = fight.quiet + 1 if fight.round and fight.attacks == fight.attacks_before else 0
        fight.attacks_before = fight.attacks
        fight.round += 1
        fight.luck = table.draw(_LUCK)
        if table.logs:
            table.emit(Event("round", f"Round {fight.round}", amount=fight.round))
        if rules.eventful:
            staging.bring_arrivals(fight, table)
            fight.order, fight.usual_order = fight.usual_order or fight.order, ()
        for me in fight.fighters:
            fire(fight, table, triggers.ROUND_START, me)
        rules.begin_round(fight, table)
        if rules.eventful:
            staging.arrange_order(fight, table)
    return not fight.over


def _stalemate(fight: Fight) -> bool:
    for me in fight.fighters:
        if me.in_fight:
            for foe in fight.enemies[me.side]:
                if fight.rules.has_written_damage or fight.rules.can_hurt(fight, me, foe):
                    return False
    return True


def _decided(fight: Fight, table: Table) -> bool:
    if fight.rules.eventful:
        return _decided_by_encounter(fight, table, False, None)
    fight.shaken = False
    side = -1
    for fighter in fight.fighters:
        if fighter.in_fight:
            if side >= 0 and fighter.side != side:
                return False
            side = fighter.side
    _finish(fight, table, side, endings.how_left_alone(fight, side))
    return True


def _decided_by_encounter(fight: Fight, table: Table, round_ended: bool, ended: Fighter | None) -> bool:
    outcome = endings.outcome(fight, round_ended, ended)
    if outcome is not None:
        _finish(fight, table, outcome.winner, outcome.reason)
    elif fight.rules.encounter.goals:
        endings.put_out_losers(fight, table, ended)
    fight.shaken = False
    return fight.over


def _finish(fight: Fight, table: Table, winner: int, reason: str) -> None:
    fight.over = True
    fight.winner = winner
    fight.reason = reason
    fight.actor = -1
    if table.logs:
        table.emit(Event("end", verdict(fight), notable=True))


def verdict(fight: Fight) -> str:
    """How a fight that is over ended, in a sentence."""
    if fight.winner < 0:
        return f"A draw: {fight.reason}."
    when = f" in round {fight.round}" if fight.round else ", unopposed"
    how = "" if fight.reason in ("", LAST_STANDING) else f": {fight.reason}"
    return f"A win for {fight.rules.sides[fight.winner]}{when}{how}."


def _reopen(fight: Fight) -> None:
    """A change by the GM that stands a fighter up, or moves one, reopens a fight that is over."""
    if fight.over and fight.round and not endings.is_final(fight):
        outcome = endings.outcome(fight)
        if outcome is None or outcome.winner != fight.winner:
            fight.over, fight.winner, fight.reason, fight.shaken = False, -1, "", True
