"""Attacks of opportunity."""

import pytest

from simulator.fight import menu
from simulator.fight.actions import Action
from tests.rules.d6.kit import CLUB, Script, fighter, scene

AWAY = ((1, 2), (0, 2))


def engaged(*others, ann=None, bob=None, **rules):
    """Round 2, on Ann's turn. Bob attacked her in round 1, and has not yet acted in this one."""
    play = Script(
        scene(
            fighter("Ann", 2, **(ann or {})), fighter("Bob", 3, **{"main_hand": CLUB, **(bob or {})}), *others, **rules
        )
    )
    return play.turn_of("Bob").attack("Ann", "Defense", 1, 5).next_round()


def provoking(play, *cells):
    return [play.fight.board.xy(mark.cell) for mark in menu.preview(play.fight, play.step_to(*cells)).marks]


def test_moving_away_draws_an_attack_that_spends_the_enemys_action():
    play = engaged()
    play.do(play.step_to(*AWAY), "Attack", "Reflexes check against 7", 3, "Defense", 4, 1)
    assert (play.at("Ann"), play["Ann"].hp, play["Bob"].actions, play.fight.attacks) == ((0, 2), 2, 0, 2)


def test_the_preview_marks_the_step_that_provokes_and_circling_does_not():
    play = engaged()
    assert provoking(play, (2, 1), (1, 1), (0, 1)) == [(1, 1)]
    assert provoking(play, (2, 1), (3, 1)) == []


def test_approaching_never_provokes_but_backing_off_within_reach_does():
    play = engaged(bob={"main_hand": "pike"})
    assert provoking(play, (1, 2)) == [(1, 2)]
    assert provoking(play.do(Action("gm_place", 0, play.cell(1, 2))), (2, 2)) == []


@pytest.mark.parametrize(("skills", "die"), [([], 4), (["reflexes"], 2)])
def test_a_deft_check_with_reflexes_breaks_away(skills, die):
    play = engaged(ann={"skills": skills})
    play.do(play.step_to(*AWAY), "Attack", "Reflexes check against 7", die)
    assert (play.at("Ann"), play["Bob"].actions, play.fight.attacks) == ((0, 2), 1, 1)


@pytest.mark.parametrize(("target", "best"), [(0, "No check"), (9, "Reflexes check against 9")])
def test_the_gm_is_asked_for_the_check_and_the_setting_is_the_default(target, best):
    play = engaged(break_away_target=target)
    question = play.begin(play.step_to(*AWAY), "Attack").question
    assert question.gm
    assert [option.label for option in question.options if option.best] == [best]


def test_the_enemy_may_keep_its_action():
    play = engaged()
    assert play.do(play.step_to(*AWAY), "Let it go")["Bob"].actions == 1


def test_it_takes_an_enemy_who_attacked_this_round_or_last():
    assert provoking(Script(scene(fighter("Ann", 2), fighter("Bob", 3))), *AWAY) == []
    assert provoking(engaged().next_round(), *AWAY) == []


def test_it_takes_an_enemy_who_can_attack_and_has_its_action():
    assert provoking(engaged().gm("Bob", "stunned"), *AWAY) == []
    assert provoking(engaged().attack("Bob", "Parry", 1, 5), *AWAY) == []


def test_a_bow_corners_only_at_arms_length():
    play = engaged(bob={"main_hand": "bow"})
    assert provoking(play, *AWAY) == [(1, 2)]
    assert provoking(play.do(Action("gm_place", 0, play.cell(1, 2))), (0, 2)) == []


def test_what_cornered_means_is_a_setting():
    def rows(above):
        return ("........", above, "........", "########", "........")

    assert provoking(engaged(cornered="never"), *AWAY) == []
    assert provoking(engaged(cornered="boxed_in", rows=rows("...#....")), *AWAY) == []
    assert provoking(engaged(cornered="boxed_in", rows=rows("..##....")), *AWAY) == [(1, 2)]


def test_a_mover_who_is_stopped_is_never_left_on_an_ally():
    play = engaged(fighter("Abe", 2, 1), bob={"main_hand": "greataxe", "skills": ["heavy"]})
    play.do(play.step_to((2, 1), (1, 1)), "Attack", "No check", "Defense", 5, 1, "Knockdown", 1)
    assert (play.at("Ann"), play.at("Abe"), play.conditions("Ann")) == ((2, 2), (2, 1), ("prone",))


def test_a_mover_falls_where_it_is_struck():
    play = engaged(fighter("Abe", 7, 4), bob={"main_hand": "greataxe"})
    play.do(play.step_to((2, 1), (1, 1)), "Attack", "No check", "Defense", 5, 1)
    assert (play.at("Ann"), play["Ann"].down) == ((2, 1), True)


def test_a_runner_has_no_action_to_parry_with():
    play = engaged()
    assert play.do(play.step_to((1, 2), (0, 2), (0, 1)), "Attack", "No check", 1, 5).at("Ann") == (0, 1)
