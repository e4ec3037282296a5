"""Fitted studies: repeatable, replayable, and told in words."""

import threading

import pytest

import simulator
from simulator.analysis import CANCELLED, Gauntlet, Run, Stand, Sweep, compare_scenes
from simulator.analysis.batch import Arm
from simulator.analysis.export import csv_of
from simulator.analysis.fit import fitting as fits
from simulator.analysis.fit.gains import is_pure_gain, lost_gains
from simulator.analysis.report import html_of
from simulator.analysis.tally import Ledger
from simulator.files.building import build_scene
from simulator.files.plan_lines import weapon_names
from tests.analysis.kit import brawler, count, duel, finished, fitted_duel
from tests.kit import scene

NO_REACTION = [{"when": "always", "do": "no_reaction"}]


def test_a_fit_is_the_same_on_any_workers_and_is_cached(fitting, pool):
    example = duel({"plan": "default", "hp": 3}, {"plan": "default", "hp": 3})
    alone = Run(example, 40, 3).run(1)
    cached = Run(example, 40, 3).run(1)
    fits._cache.clear()
    shared = Run(example, 40, 3).run(pool)
    assert alone.data == cached.data == shared.data
    assert 0 == cached.fit_fights < alone.fit_fights == shared.fit_fights <= 1000


def test_counted_fights_are_played_and_replayed_with_the_fit(imposed_fit):
    study = Run(fitted_duel(), 80)
    data = study.run(1).data
    assert data["play"]["Ann"]["fitted"] == NO_REACTION and data["play"]["Bob"]["fitted"] == []
    ordered = simulator.simulate(fitted_duel(plan=[{"do": "attack"}, *NO_REACTION]), 80, workers=1, fit="none")
    unfitted = simulator.simulate(fitted_duel(), 80, workers=1, fit="none")
    assert data["fighters"] == ordered["fighters"] != unfitted["fighters"]
    replayed = [finished(study.fight(index)) for index in range(80)]
    assert count(replayed)["Blue"] == data["wins"]["Blue"] and sum(f.attacks for f in replayed) == data["attacks"]


def test_a_worker_keeps_no_fit_for_the_next_study(imposed_fit, pool):
    Run(fitted_duel(), 80).run(pool)
    assert Run(fitted_duel(), 80).with_fit("none").run(pool).data == Run(fitted_duel(), 80).with_fit("none").run(1).data


@pytest.mark.parametrize(
    "make",
    [
        lambda s: Gauntlet([s, s], True, 40),
        lambda s: Stand(s, "Ann", [0], 40),
        lambda s: Sweep(s, "Ann.hp", [4, 5], 40),
    ],
)
def test_the_samples_of_other_studies_replay_with_the_fit(imposed_fit, make):
    result = make(fitted_duel()).run(1)
    assert result.data["play"]["Ann"]["fitted"] == NO_REACTION
    wins = [sample for key, sample in result.every_sample().items() if key.endswith("/win")]
    assert wins and all(finished(sample).winner == 0 for sample in wins)
    assert all(sample.session().scene.entries[0].plan.lines[-1][2] == "no_reaction" for sample in wins)


def test_a_clone_and_an_idle_rule_take_the_first_fit_unchanged(fitting):
    first = fitted_duel()
    clone = build_scene({**first.document, "name": "Clone"})
    idle = build_scene({**first.document, "rules": {"reach_past": False}})
    own = Run(first, 120).run(1)
    result = compare_scenes([first, clone, idle], fights=120).run(1)
    assert [each["difference"] for each in result.data["variants"]] == [0, 0, 0]
    assert result.data["variants"][0]["wins"] == own.data["wins"]["Blue"] and result.fit_fights == 2 * (2 + 30)


def test_a_fit_shows_progress_and_can_be_cancelled(fitting, monkeypatch):
    monkeypatch.setattr("simulator.analysis.study._UPDATE_SECONDS", 0)
    cancel = threading.Event()
    result = Run(fitted_duel()).run(1, cancel, lambda now: now.fitting and now.progress > 0 and cancel.set())
    assert (result.status, result.fights) == (CANCELLED, 0) and result.fit_fights > 0 and not fits._cache


def test_play_is_told_from_what_the_fighters_did():
    archer = brawler("Ann", "Blue", 0, 0, main_hand="short bow", skills={"bows": 12}, plan=[{"do": "hold"}], hp=9)
    guard = brawler("Bob", "Red", 5, 0, plan=[{"do": "hold"}, {"do": "evade"}], hp=9)
    result = Run(scene(archer, guard, rows=("......",), evade_m=0), 20).run(1)
    play = result.data["play"]
    assert (play["Ann"]["words"], play["Ann"]["weapons"]) == ("shoots with the short bow", {"short bow": 1})
    assert (play["Bob"]["words"], play["Bob"]["reactions"]) == ("makes no attack; evades", {"evades": 1})
    assert "makes no attack; evades" in csv_of(result) and "makes no attack; evades" in html_of(result)


@pytest.mark.parametrize(
    ("blue", "red", "gain"),
    [
        ({"skill": 12}, {}, True),
        ({"ready": ["longbow"], "hp": 2}, {}, True),
        ({}, {"skill": 8}, True),
        ({"skill": 12}, {"skill": 12}, False),
        ({"skill": 12, "damage": "d4"}, {}, False),
        ({"skill": 12, "plan": "default"}, {}, False),
    ],
)
def test_a_pure_gain_is_better_in_every_way(blue, red, gain):
    assert is_pure_gain(Arm(duel(blue, red).document, 0), Arm(duel().document, 0)) == gain


@pytest.mark.parametrize(("lost", "warned"), [(60, True), (35, False)])
def test_a_better_sheet_that_clearly_trails_gets_a_warning(lost, warned):
    study, ledger = Sweep(duel(), "Ann.skills.swords", [10, 12]), Ledger(2)
    ledger.done, ledger.only = 200, [[0, lost], [30, 0]]
    warnings = list(lost_gains(study.batches[0], ledger, ["10", "12"]))
    assert [text.startswith("“12” has the better") and "15.0 points" in text for text in warnings] == [True] * warned


def test_every_system_tells_of_weapons_and_reactions(example):
    plays = Run(example, 3).run(1).plays
    # A fighter may pick up another's weapon.
    there = {name for entry in example.entries for name in weapon_names(example.system, entry.sheet)}
    assert len(plays) == len(example.entries)
    for play in plays:
        assert {name.lower() for name in play.weapons} <= {"", *there}
    assert any(play.weapons for play in plays) and any(play.reactions for play in plays)


def test_an_unknown_fit_is_refused():
    with pytest.raises(simulator.InputError, match="fit"):
        simulator.simulate(duel(), 1, fit="half")
