"""The search, against made-up games whose best plans are known."""

import operator
import random

import pytest

from simulator.analysis.fit import budget, dials
from simulator.analysis.fit.fitting import Fitted, Fitter
from simulator.analysis.fit.games import fairest_pair
from simulator.analysis.fit.search import FRESH, Search
from simulator.analysis.tally import Outcome
from simulator.files.building import build_scene
from tests.analysis.kit import brawler, duel, fitted_duel
from tests.kit import scene

DEFAULT = {"plan": "default"}


def orders(fit, id):
    return {order for when, _, order in fit[id] if when == "always"}


def finished(steps, chance, most=15_000):
    """Plays a game that Blue wins with `chance(fit, document)`, and in which any other order stirs the dice."""
    played = 0
    try:
        batch = next(steps)
        while True:
            played += len(batch.tries)
            luck = [random.Random(repr((batch.seed, batch.lane, *each))).random() for each in batch.tries]
            odds = [chance(fit, batch.arms[0].document) for fit, _ in batch.tries]
            wins = map(operator.lt, luck, odds)
            batch = steps.send([Outcome(0, (0.5, 0.0), 9) if won else Outcome(1, (0.0, 0.5), 9) for won in wins])
    except StopIteration as stop:
        assert played <= most
        return stop.value


def searched(built, chance, seed):
    search = Search(built, seed, 15_000, dials.unfitted(built))
    finished(search.improve(FRESH), lambda fit, _: chance(fit))
    return search.fit


@pytest.mark.parametrize("seed", range(2))
def test_both_sides_find_their_good_orders(seed):
    def chance(fit):
        blue, red = orders(fit, 0), orders(fit, 1)
        gain = 0.12 * (("parry" in blue) + ("charge" in blue) - ("careful" in red))
        return 0.45 + gain - 0.02 * len(fit[0]) + 0.02 * len(fit[1])

    fit = searched(duel(DEFAULT, DEFAULT), chance, seed)
    assert (orders(fit, 0), orders(fit, 1)) == ({"parry", "charge"}, {"careful"})


def test_an_order_that_works_only_for_a_whole_side_is_found():
    blue = [brawler(f"B{y}", "Blue", 0, y, hp=y + 1, **DEFAULT) for y in range(3)]
    built = scene(*blue, brawler("Bob", "Red", 3), rows=("....",) * 3)
    fit = searched(built, lambda fit: 0.4 + 0.2 * all("target_weakest" in orders(fit, id) for id in range(3)), 0)
    assert all("target_weakest" in orders(fit, id) for id in range(3)) and fit[3] == ()


def test_noise_is_seldom_kept():
    """Each of four searches tries some 90 orders, none of which matters."""
    assert sum(len(lines) for seed in range(4) for lines in searched(duel(DEFAULT, DEFAULT), lambda _: 0.5, seed)) <= 2


def test_a_line_that_alters_no_fight_is_dropped():
    parry, idle = ("always", "reaction", "parry"), ("always", "target", "target_weakest")
    search = Search(duel(DEFAULT), 0, 200, ((parry, idle), ()))
    steps, outcomes = search._tidy(set()), None
    with pytest.raises(StopIteration):
        while True:
            outcomes = [Outcome(int(parry in fit[0]), (0.0, 0.0), 9) for fit, _ in steps.send(outcomes).tries]
    assert search.fit == ((parry,), ())


@pytest.mark.parametrize(
    ("table", "pair"),
    [
        ([[0.84, 0.22], [0.12, 0.51]], (1, 1)),  # Mixed play gives (0.84 * 0.51 - 0.22 * 0.12) / 1.01 = 0.40.
        ([[0.3, 0.2], [0.6, 0.5], [0.9, 0.4]], (1, 1)),  # Neither side gains by leaving this pair.
        ([[0.4, 0.9, 0.1]], (0, 2)),
    ],
)
def test_the_fairest_pair_is_nearest_to_mixed_play(table, pair):
    assert fairest_pair(table) == pair


def test_a_head_start_keeps_the_first_plans_against_noise():
    table = [[0.50, 0.49], [0.51, 0.50]]
    assert (fairest_pair(table), fairest_pair(table, 0.03)) == ((1, 1), (0, 0))


def test_a_chase_ends_on_the_plans_that_are_fairest():
    """No pair of plans is stable here. Mixed play gives Blue 51%, and the nearest to that is 45%, with both orders."""
    table = {(False, False): 0.25, (True, False): 0.70, (True, True): 0.45, (False, True): 0.60}
    for seed in range(2):
        fit = searched(duel(DEFAULT, DEFAULT), lambda f: table["parry" in orders(f, 0), "evade" in orders(f, 1)], seed)
        assert "parry" in orders(fit, 0)


def test_a_plan_fixes_the_slots_that_it_mentions_and_basic_is_left_alone():
    built = fitted_duel(
        ready=["longbow"], plan=[{"when": "hurt", "do": "parry"}, {"do": "use_weapon", "weapon": "blade"}]
    )
    changes = dials.candidates(built)
    assert {change.dial.ids for change in changes} == {(0,)}
    assert not {"reaction", "weapon", "unused:blade"} & {change.dial.slot for change in changes}
    always = {change.order for change in changes if change.dial.when == "always"}
    assert {"leave_unused:longbow", "charge", "disarm"} <= always and not {"hold", "fall_back"} & always


@pytest.mark.parametrize(("late_gain", "when"), [(0.0, {"foe_above_half"}), (0.15, {"always"})])
def test_a_trick_is_kept_for_a_weakened_foe_only_if_that_gains_more(late_gain, when):
    def chance(fit):
        disarms = {when for when, _, order in fit[0] if order == "disarm"}
        return 0.4 + 0.15 * bool(disarms) + late_gain * ("always" in disarms) - 0.02 * (len(fit[0]) - len(fit[1]))

    fit = searched(duel(DEFAULT, DEFAULT), chance, 0)
    found = {line[0] for line in fit[0] if line[2] == "disarm"}
    assert when <= found and ("always" in found) is bool(late_gain)


def test_a_variant_inherits_what_applies_and_tries_what_it_adds():
    bow, plain = fitted_duel(ready=["longbow"]), fitted_duel()
    parry, unused = ("always", "reaction", "parry"), ("always", "unused:longbow", "leave_unused:longbow")
    assert dials.carried(bow, ((parry, unused), ()), plain) == ((parry,), ())
    assert {change.order for change in dials.additions(plain, bow)} == {"use_weapon:longbow", "leave_unused:longbow"}
    assert dials.additions(bow, plain) == []


@pytest.mark.parametrize(("in_the_first", "kept"), [(0.0, {"careful"}), (0.25, set())])
def test_a_variant_keeps_only_the_lines_that_would_not_serve_the_first(fitting, monkeypatch, in_the_first, kept):
    monkeypatch.setattr(budget, "MOST_FIGHTS", 15_000)
    first, variant = duel(DEFAULT, DEFAULT), duel(DEFAULT | {"hp": 3}, DEFAULT)

    def chance(fit, document):
        usual, gain = (0.8, 0.25) if document["fighters"][0]["hp"] == 3 else (0.5, in_the_first)
        return usual - gain * ("careful" in orders(fit, 1)) - 0.02 * len(fit[0]) + 0.02 * len(fit[1])

    unfitted = Fitted(first, dials.unfitted(first), b"")
    found = finished(Fitter(0, 1000).following(variant.document, unfitted), chance)
    assert orders(found.lines, 1) == kept


def test_a_new_weapon_is_tried_again_once_the_enemy_has_found_its_answer(fitting, monkeypatch):
    """The refit has fights for one pass only, in which Red finds how to punish the bow."""
    monkeypatch.setattr(budget, "MOST_FIGHTS", 15_000)
    first, variant = duel(DEFAULT, DEFAULT), duel(DEFAULT | {"ready": ["longbow"]}, DEFAULT)

    def chance(fit, document):
        if "longbow" not in repr(document["fighters"][0]) or "leave_unused:longbow" in orders(fit, 0):
            return 0.5
        return (0.2 if "careful" in orders(fit, 1) else 0.7) - 0.02 * len(fit[0]) + 0.02 * len(fit[1])

    unfitted = Fitted(first, dials.unfitted(first), b"")
    found = finished(Fitter(0, 1000).following(variant.document, unfitted, 2500), chance)
    assert "careful" in orders(found.lines, 1) and "leave_unused:longbow" in orders(found.lines, 0)


def test_passive_orders_are_tried_for_a_whole_fight_only_where_they_can_win():
    def always(built):
        return {each.order for each in dials.candidates(built) if each.dial.when == "always" and each.dial.ids == (0,)}

    passive, plain = {"hold", "fall_back", "clear_the_way"}, duel(DEFAULT, DEFAULT)
    lasting = build_scene({**plain.document, "goals": [{"side": "Blue", "kind": "survive", "rounds": 3}]})
    assert always(plain) & passive == set() and always(lasting) & passive == {"hold", "fall_back"}
    gate = {
        "areas": [{"name": "Gate", "cells": [[0, 0, 0, 0]]}],
        "goals": [{"side": "Blue", "kind": "reach", "area": "Gate"}],
    }
    assert always(build_scene(plain.document | gate)) >= passive
    assert always(duel(DEFAULT | {"main_hand": "longbow"}, DEFAULT)) & passive == {"hold", "fall_back"}


def test_one_whom_a_goal_names_is_fitted_apart_from_its_twin():
    document = duel(DEFAULT, DEFAULT).document
    first, foe = document["fighters"]
    twins = {
        **document,
        "fighters": [first, {**first, "name": "Twin", "at": [first["at"][0], first["at"][1] + 1]}, foe],
    }
    goals = [{"side": "Blue", "kind": "protect", "who": "Twin"}]
    assert dials.kinds(build_scene(twins)) == [(0, 1), (2,)]
    assert dials.kinds(build_scene({**twins, "goals": goals})) == [(0,), (1,), (2,)]


def test_small_batches_and_long_fights_get_fewer_fights(monkeypatch):
    monkeypatch.setattr(budget, "MOST_FIGHTS", 15_000)
    assert [budget.for_batch(counted) for counted in (1, 39, 40, 200, 10**6)] == [0, 0, 1000, 5000, 15_000]
    assert [budget.for_scene(15_000, duel(), turns) for turns in (40, 900)] == [15_000, 1500]
