"""Stepping, typed dice, undo and the rules of the house."""

import subprocess
import sys

import attrs
import pytest

from simulator.errors import IllegalAction
from simulator.fight.actions import MOVE, Action
from simulator.fight.session import Session
from simulator.wording import percent
from tests.kit import scene
from tests.rules.threshold.common import attack, duel, man


def test_a_refusal_changes_nothing():
    session = duel(apart=3).session
    moments = list(session.moments)
    for action in (attack(), attack(7), Action(MOVE, cell=999), Action("dance"), Action(MOVE, cell=3, path=(3,))):
        with pytest.raises(IllegalAction):
            session.act(action)
    with pytest.raises(IllegalAction, match="No question"):
        session.answer("none")
    assert session.moments == moments


def test_an_open_question_takes_only_its_own_answers():
    fight = duel({"main_hand": "long spear"}, apart=2).begin(attack())
    with pytest.raises(IllegalAction, match="4 m away"):
        fight.session.answer(fight.option("Counter").value)
    with pytest.raises(IllegalAction, match="Answer the open question"):
        fight.session.act(attack())
    with pytest.raises(IllegalAction, match="A d20 shows 1 to 20, not 21"):
        fight.go_on("Take it", 21)


def test_undo_in_mid_attack_and_another_answer():
    fight = duel().do(attack(), "Take it", 5, 3, 3)
    for _ in range(3):
        fight.session.undo()
    assert fight["B"].hp == 30 and fight.question.title == "A attacks from 2 m"
    assert fight.go_on("Parry", 5, 6, 1, 1)["B"].hp == 30
    assert fight.log.count("A attacks B") == 1 and "loses" not in fight.log


def test_one_undo_takes_back_the_bots_replies_and_the_same_dice_follow():
    session = Session(
        scene(man("A", "Blue", 1, 1, hp=99), man("B", "Red", 2, 1, hp=99), reactions_per_round=0, initiative="once"),
        4,
        [0],
    )
    session.play_on()
    before = session.index

    def play():
        session.act(Action("end"))
        session.play_on()
        return [event.text for event in session.events()]

    first, after = play(), session.index
    session.undo()
    assert session.index == before < after - 1
    session.redo()
    assert session.index == after
    session.undo()
    assert play() == first


def test_a_fighter_can_change_hands_while_its_question_is_open():
    session = duel().begin(attack()).session
    session.humans, session.typed = frozenset(), False
    assert not session.needs_human
    session.play_on()
    assert session.finished


def test_an_exploding_die_asks_for_another_and_a_roll_can_be_left_to_the_seed():
    fight = duel({"main_hand": {"skill": "swords", "damage": "d6!"}}).do(attack(), "Take it", 5, 6, 6, 2)
    assert fight["B"].hp == 30 - 14
    fight = duel().begin(attack(), "Take it", 5)
    fight.session.give_dice(None)
    assert fight.question is None and 18 <= fight["B"].hp <= 28


def test_a_tape_from_other_rules_takes_the_unfinished_action_back():
    session = duel().begin(attack(), "Take it").session
    session.moments[-1] = attrs.evolve(session.moment, tape=(("chosen", "an old topic", 0),))
    session.step()
    assert not session.moment.paused and session.fight.fighters[0].actions == 1


@pytest.mark.parametrize(("chance", "text"), [(0.9996, ">99.9%"), (1.0, "100%"), (0.0004, "<0.1%"), (0.405, "40.5%")])
def test_only_a_certainty_reads_100_percent(chance, text):
    assert percent(chance) == text


def test_the_engine_never_imports_qt():
    code = (
        "import importlib, pkgutil, sys, simulator\n"
        "for found in pkgutil.walk_packages(simulator.__path__, 'simulator.'):\n"
        "    if not found.name.endswith('__mypyc'): importlib.import_module(found.name)\n"
        "print(sorted({name.split('.')[0] for name in sys.modules} & {'PySide6', 'ui', 'simulator'}))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "['simulator']\n"
