"""A new condition or Maneuver is one entry, and attached rules reach the Clash."""

import attrs
import pytest

from simulator import rules
from simulator.dice import parse
from simulator.fight import menu, triggers, turns
from simulator.fight.actions import Action
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, MELEE_ROLL, Modifier
from simulator.fight.conditions import BY_ACTION, Condition
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene
from simulator.rules.clash import declaration
from tests.kit import Script
from tests.rules.clash.kit import attack, blue, condition, conditions, red, scene, script, walk


@pytest.fixture
def hexed(monkeypatch):
    """A duel in which one fighter has a condition that the system does not ship."""

    def start(name, a=None, b=None, **fields):
        system = rules.system("clash")
        listed = (*system.conditions, Condition("hexed", **fields))
        monkeypatch.setattr(declaration, "SYSTEM", attrs.evolve(system, conditions=listed))
        play = script(a or blue(), b or red())
        condition(play, name, "hexed")
        return play

    return start


def test_a_condition_changes_attack_rolls(hexed):
    play = hexed("A", advantage={ATTACK_ROLL: -1}, bonus={MELEE_ROLL: 3}).do(attack(), "Damage", 15, 7, 9, 2)
    assert "A rolls 7 (15, 7) + 3 = 10 (Strength +0, hexed +3; Disadvantage: hexed)" in play.log
    assert play["B"].hp == 16


def test_a_melee_modifier_leaves_a_shot_alone(hexed):
    play = hexed("A", blue(main_hand="bow"), red(5), bonus={MELEE_ROLL: 3})
    assert "A: Awareness +0" in menu.preview(play.fight, attack()).modifiers


def test_a_condition_changes_the_defense_and_the_attackers_roll(hexed):
    play = hexed("B", bonus={DEFENSE_ROLL: 2}, attackers={ATTACK_ROLL: 1}).do(attack(), "Damage", 3, 10, 9, 5)
    assert "Advantage: the target is hexed" in play.log and play["A"].hp == 13


def test_a_condition_slows_and_an_action_ends_it(hexed):
    play = hexed("A", b=red(13, 4), move=0.4, ends=BY_ACTION)
    assert play.refusal(walk(play, (5, 0))) and not play.refusal(walk(play, (4, 0)))
    cure = next(offer for offer in menu.offers(play.fight) if offer.label == "Stop being hexed")
    assert conditions(play.do(cure.action), "A") == () and play["A"].actions == 1


def test_a_condition_stops_a_won_position(hexed):
    play = hexed("B", move=0).do(attack(), "Position", 5, 12)
    assert "B is hexed, and cannot move." in play.log


def test_a_condition_takes_the_response_and_the_turn(hexed):
    play = hexed("B", b=red(gifts=["fire"]), reacts=False, acts=False).begin(attack())
    assert play.option("Magic").refusal == "B is hexed, and has no Response"
    assert play.go_on("Damage", 10, 9, 1).end_turn().fight.actor == 0


def test_a_conditions_damage_ignores_armor(hexed):
    play = hexed("B", b=red(armor=5), damage=parse("d4")).do(Action("end"), 4)
    assert play["B"].hp == 14 and "B takes 4 (from being hexed)" in play.log


@pytest.fixture
def with_lunge():
    return build_scene(
        {**scene(blue(), red()).document, "maneuvers": [{"name": "Lunge", "then": {"free_attack": True}}]}
    )


def test_a_maneuver_grants_a_free_attack_that_grants_no_other(with_lunge):
    play = Script(with_lunge).do(attack("Lunge"), "Damage", "Reflex", 12, 8, "Damage", 10, 9, 5)
    assert (play["B"].hp, play["A"].actions) == (13, 1)
    play.do(attack("Lunge"), "Damage", "Reflex", 12, 8, "Maneuver: Lunge", 9, 10)
    assert play.fight.attacks == 4


def test_bots_play_on_with_a_maneuver_that_they_do_not_know(with_lunge):
    fight = with_lunge.start()
    turns.play_out(fight, SampleTable(1), with_lunge.bot)
    assert fight.winner >= 0


def test_an_attached_rule_modifies_the_roll_and_its_odds():
    built = scene(blue(), red())
    built.rules.roll_rules.append(lambda fight, roll, me, other, means: (Modifier(roll, bonus=2 + me.id),))
    play = Script(built)
    assert menu.preview(play.fight, attack()).modifiers[:2] == ("A: Strength +0, attack +2", "B: Reflex +0, defense +3")
    assert play.do(attack(), "Damage", 10, 10, 4)["A"].hp == 14


@pytest.mark.parametrize(
    ("faces", "fired"),
    [
        ((10, 9, 1), ["A ACTED", "A HIT"]),
        ((20, 19, 1, 1), ["A ACTED", "A HIT", "A CRITICAL"]),
        ((9, 10, 1), ["A ACTED", "B HIT", "A MISS"]),
    ],
)
def test_a_clash_fires_its_triggers(faces, fired):
    built, seen = scene(blue(), red()), []
    for name in ("ACTED", "HIT", "MISS", "CRITICAL"):
        built.rules.attach(
            getattr(triggers, name), lambda fight, table, me, other, n=name: seen.append(f"{me.name} {n}")
        )
    Script(built).do(attack(), "Damage", *faces)
    # Each answer runs the step again from its start, and only the last run gets as far as the outcome.
    assert list(dict.fromkeys(seen)) == fired and seen[-len(fired) :] == fired
