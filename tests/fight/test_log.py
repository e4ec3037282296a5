"""Events are grouped into one entry for each attack."""

import attrs
import pytest

from simulator.fight.actions import END_TURN, GM_CONDITION, GM_HP, MOVE, Action
from simulator.fight.log import log_entries
from simulator.fight.session import Session
from simulator.files import shipped
from simulator.files.fights import load_fight, save_fight
from simulator.rules import SYSTEM_KEYS
from tests.rules.threshold.common import attack, duel, man

SWING = "A attacks B with the broadsword."


def summaries(play):
    return [entry.summary for entry in log_entries(play.session.moments)][1:]


@pytest.mark.parametrize(
    ("defender", "script", "outcome"),
    [
        ({}, ("Take it", 13), "A miss."),
        ({}, ("Take it", 5, 3, 4), "7 damage to B."),
        ({"armor": 6}, ("Take it", 5), "B's armor holds."),
        ({}, ("Parry", 5, 9, 1, 1), "B parries."),
        ({}, ("Evade", 5, 9, "To (3, 1)"), "B evades; B slips away to (3, 1)."),
        ({}, ("Counterattack", 15, 9, 2, 2), "A miss; B counters; 4 damage to A."),
        ({"hp": 7}, ("Take it", 5, 3, 4), "7 damage to B; B is down."),
    ],
)
def test_an_attack_is_one_entry_that_says_what_came_of_it(defender, script, outcome):
    lines = summaries(duel(b=defender).do(attack(), *script))
    assert [line for line in lines if not line.startswith("A win")] == [f"{SWING} {outcome}"]


def test_an_attack_under_way_has_no_outcome_yet():
    *_, entry = log_entries(duel().begin(attack(), "Take it", 5).session.moments)
    assert (entry.summary, [each.text for each in entry.details]) == (SWING, ["A rolls 5 against skill 12, a success."])


def test_a_sweep_is_one_entry():
    play = duel(None, None, man("C", "Red", 1, 2), stunt_tiers=[1, 2, 3, 4])
    (line,) = summaries(play.do(attack(stunt="sweep"), "Take it", "Take it", 9, 1, 1, 2, 3))
    assert line.endswith("2 damage to B; 5 damage to C.")


def test_what_comes_as_the_turn_ends_stays_out_of_the_attack_also_once_saved(tmp_path):
    play = duel(initiative="once").do(Action(GM_CONDITION, 0, option="exhausted", amount=1)).do(END_TURN).do(END_TURN)
    play.do(Action(MOVE, cell=play.cell(1, 2))).begin(attack(), "Take it")
    play.go_on(*[20] * len(play.question.sides))
    assert summaries(play)[-2:] == [f"{SWING} A miss.", "A is no longer exhausted."]
    save_fight(play.session, tmp_path / "a.json")
    assert list(log_entries(load_fight(tmp_path / "a.json").moments)) == list(log_entries(play.session.moments))


def test_only_a_turn_with_nothing_done_is_called_idle():
    play = duel(initiative="once").do(Action(GM_HP, 1, amount=9)).do(END_TURN)
    play.do(Action(MOVE, cell=play.cell(3, 1))).do(END_TURN)
    assert [line for line in summaries(play) if "nothing" in line] == ["A does nothing this turn."]


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_every_event_is_told_once_and_in_order_also_in_a_fight_saved_without_gists(system):
    session = Session(next(each for each in shipped.examples() if each.key.startswith(system)).load(), 4)
    session.play_on()
    bare = [
        attrs.evolve(moment, events=tuple(attrs.evolve(each, gist="", upkeep=False) for each in moment.events))
        for moment in session.moments
    ]
    for moments in (session.moments, bare):
        entries = list(log_entries(moments))
        told = [event.text for entry in entries for event in entry.events if event.kind != "idle"]
        assert told == [event.text for event in session.events()]
        assert all(bool(entry.outcome) == bool(entry.details) == (entry.head.kind == "attack") for entry in entries)
