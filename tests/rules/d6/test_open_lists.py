"""A new condition, tactic or attached rule needs no other change."""

import pytest

from simulator.dice import parse
from simulator.fight import menu, triggers
from simulator.fight.actions import Action
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, MELEE_ROLL, Modifier
from simulator.fight.conditions import BY_ACTION, Condition
from simulator.fight.effects import Effects, apply
from simulator.rules.d6.terms import NamedEffect, Tactic
from tests.rules.d6.kit import CLUB, Script, duel, fighter, scene


def afflicted(name, ann=None, **entry):
    play = duel(ann)
    condition = play.fight.rules.conditions["cursed"] = Condition("cursed", **entry)
    play.session._run(Action("gm_condition", play[name].id, option=condition.name, amount=1), (), True)
    return play


def modifiers(play):
    return menu.preview(play.fight, play.blow("Bob")).modifiers


@pytest.mark.parametrize(
    ("name", "entry", "line"),
    [
        ("Ann", {"advantage": {ATTACK_ROLL: 1}}, "Advantage: cursed"),
        ("Ann", {"bonus": {MELEE_ROLL: -3}}, "−3: cursed"),
        ("Bob", {"attackers": {MELEE_ROLL: -1}}, "Disadvantage: Bob is cursed"),
        ("Bob", {"bonus": {DEFENSE_ROLL: 2}}, "Target's defense +2: cursed"),
    ],
)
def test_a_condition_changes_rolls(name, entry, line):
    assert line in modifiers(afflicted(name, **entry))


def test_what_hampers_melee_leaves_a_bow_alone():
    assert "−3: cursed" not in modifiers(afflicted("Ann", {"main_hand": "bow"}, bonus={MELEE_ROLL: -3}))


def test_what_helps_every_defense_helps_a_parry():
    assert "rolls 6 (die 1; +5) to parry" in afflicted("Bob", bonus={DEFENSE_ROLL: 2}).attack("Bob", "Parry", 1, 1).log


def test_a_condition_can_slow_hurt_and_forbid_reactions():
    play = afflicted("Bob", move=0.5, damage=parse("3"), reacts=False).attack("Bob", 1, 5).turn_of("Bob")
    assert (play["Bob"].hp, play.fight.rules.allowance(play["Bob"])) == (1, (2, 4))


def test_an_action_ends_a_condition_that_waits_for_one():
    play = afflicted("Ann", ends=BY_ACTION)
    play.do(next(offer.action for offer in menu.offers(play.fight) if offer.label == "Stop being cursed"))
    assert (play.conditions("Ann"), play["Ann"].actions) == ((), 0)


def with_tactic(**then):
    built = scene(fighter("Ann", 2, main_hand=CLUB, skills=["blunt"]), fighter("Bob", 3, hp=9))
    built.rules.outfits[0].kit.main.tactic = Tactic("trick", NamedEffect("tricked", "", Effects(**then)))
    return Script(built)


def test_a_tactic_can_push():
    assert with_tactic(push_m=4).attack("Bob", "Defense", 5, 1, "Trick").at("Bob") == (5, 2)


def test_a_tactic_can_grant_one_free_attack():
    play = with_tactic(free_attack=True).attack("Bob", "Defense", 5, 1, "Trick", 5)
    assert (play["Bob"].hp, play.fight.attacks) == (7, 2)


def on_hit(rule):
    play = duel(b={"hp": 9})
    play.fight.rules.attach(triggers.HIT, rule)
    return play.begin(play.blow("Bob"), "Defense", 5, 1)


def test_a_free_attack_on_every_hit_grants_no_third():
    play = on_hit(lambda fight, table, me, other: apply(fight, table, Effects(free_attack=True), me, other)).go_on(5)
    assert (play.question, play["Bob"].hp) == (None, 5)


def test_a_hold_without_a_snaring_weapon_lasts_while_the_two_are_adjacent():
    play = on_hit(lambda fight, table, me, other: fight.rules.grapple(fight, table, me, other))
    assert play.do(play.step_to((2, 1))).conditions("Bob") == ("ensnared",)
    assert play.do(play.step_to((1, 1))).conditions("Bob") == ()


def test_attached_rules_modify_both_rolls():
    play = duel()
    bonuses = {ATTACK_ROLL: 1, DEFENSE_ROLL: 4}
    play.fight.rules.roll_rules.append(lambda fight, roll, me, other, means: (Modifier("luck", bonus=bonuses[roll]),))
    assert {"+1: luck", "Target's defense +4: luck"} <= set(modifiers(play))
    assert "6 against a defense score of 9" in play.attack("Bob", "Defense", 2, 2).log
