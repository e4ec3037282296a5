"""The default bot, the baseline and plans."""

from functools import partial

import pytest

from simulator.fight import turns
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene
from simulator.rules.clash.declaration import SYSTEM
from tests.kit import example_documents, wins
from tests.rules import mirrors
from tests.rules.clash.kit import blue, red, scene

mirror = partial(mirrors.mirror, "clash")


def counts(built, fights=20):
    table = SampleTable(1)
    for _ in range(fights):
        turns.play_out(built.start(), table, built.bot)
    return table.counts


@pytest.mark.parametrize(
    "party", [["Knight"], ["Duelist"], ["Spear guard"], ["Fire caller"], ["Knight", "Spear guard", "Archer"]], ids=str
)
def test_the_default_bot_beats_basic_from_either_seat(party):
    assert wins(mirror(party, "default", "basic"), 80)["First"] >= 0.55 * 80
    assert wins(mirror(party, "basic", "default"), 80)["Second"] >= 0.55 * 80


@pytest.mark.parametrize("plan", ["default", "basic"])
def test_a_mirror_match_is_even(plan):
    tally = wins(mirror(["Bandit", "Skirmisher"], plan, plan), 600)
    assert tally[None] == 0
    assert abs(tally["First"] - 300) < 3 * 150**0.5


def test_bots_use_every_counted_rule_in_the_examples():
    seen = set()
    for document in example_documents("clash").values():
        seen |= set(counts(build_scene(document), 40))
    assert seen == {key for key, _ in SYSTEM.counters}


def test_basic_aims_only_for_damage_and_position():
    used = set(counts(mirror(["Knight", "Duelist", "Archer", "Fire caller"], "basic", "basic")))
    assert {"charge", "hit_back", "position"} <= used
    assert used <= {"charge", "hit_back", "position", "degree", "obstructed", "death_test"}


@pytest.mark.parametrize("verb", ["aim", "reply"])
@pytest.mark.parametrize("key", ["disarm", "shove", "floor", "daze", "blind", "grapple", "gap", "position", "magic"])
def test_a_plan_calls_for_an_aim(verb, key):
    plain = [{"do": "attack"}, {"do": "reply_damage"}]
    gifts = [{"intents": [{"damage": 1}]}]
    assert key not in counts(scene(blue(plan=plain, gifts=gifts), red(plan=plain)), 5)
    assert key in counts(scene(blue(plan=[{"do": f"{verb}_{key}"}, *plain], gifts=gifts), red(plan=plain)), 5)


def test_a_plan_can_spare_the_fallen():
    built = scene(blue(level=9, plan=[{"do": "knock_out"}]), red(wounds=1, main_hand=""))
    assert counts(built, 5)["knockout"] == 5


@pytest.mark.parametrize("sheet", [{"carried": ["bow"]}, {"main_hand": "javelin"}, {"gifts": ["fire"]}], ids=str)
def test_a_bot_finds_a_way_to_strike_across_a_barrier(sheet):
    built = scene(blue(**sheet), red(5), rows=("..==..",) * 3)
    fight = built.start()
    turns.play_out(fight, SampleTable(1), built.bot)
    assert fight.attacks > 0 and fight.reason != turns.ROUND_CAP


def test_swords_across_a_barrier_are_a_draw():
    built = scene(blue(), red(5), rows=("..==..",) * 3)
    fight = built.start()
    turns.play_out(fight, SampleTable(1), built.bot)
    assert fight.reason == turns.STALEMATE


@pytest.mark.parametrize(("weapon", "x"), [("sword", 1), ("spear", 2)])
def test_in_a_crowd_a_bot_still_finds_the_one_foe_in_reach(weapon, x):
    far = [red(10 + n % 4, n // 4, f"Far {n}") for n in range(16)]
    built = scene(blue(main_hand=weapon), red(x), *far)
    fight = built.start()
    me = fight.fighters[0]
    me.actions, me.struck = 2, -1
    action = built.bot.act(fight, me)
    assert (action.kind, action.target) == ("attack", 1)
