"""The default bot under a scene's own rules, lists and items."""

import pytest

from simulator.fight import afflictions, house_marks, house_rules, menu, turns
from simulator.fight.actions import END_TURN, MOVE, RECOVER, USE_ITEM
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene
from tests.kit import Script, fighter

SYSTEMS = ["threshold", "d6", "clash"]
FLANKING = {"name": "Flanking", "when": "attack", "if": ["melee", "flanking"], "then": {"advantage": 1}}
PROVOKING = {"name": "Provoking", "when": "leaves_reach", "then": {"free_attack": True}}
DOOMED = {"name": "doomed", "acts": False, "damage": "2d6", "ends": "never"}
CURSED = {"name": "cursed", "attack": -2, "attackers": 2, "damage": "d6", "ends": "action"}


def built(system, *fighters, **lists):
    if system == "clash":  # Its HP follow from the sheet.
        fighters = [{key: value for key, value in each.items() if key != "hp"} for each in fighters]
    return build_scene({"system": system, "map": {"rows": ["........"] * 5}, "fighters": list(fighters), **lists})


def duel(system, own=None, **lists):
    return built(system, fighter("Ann", "A", 2, 2, hp=30, **own or {}), fighter("Bob", "B", 3, 2, hp=30), **lists)


def pincer(system, **lists):
    """Ann flanks Bob from (2, 2) alone, and her straight way ends on (2, 1)."""
    trio = fighter("Ann", "A", 1, 0, hp=30), fighter("Cid", "A", 4, 2, hp=30), fighter("Bob", "B", 3, 2, hp=30)
    return built(system, *trio, **lists)


def decision(scene, script=None):
    fight = (script or Script(scene)).fight
    action = scene.bot.act(fight, fight.fighters[0])
    assert action is END_TURN or not menu.refusal(fight, action)
    return action


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_goes_round_to_flank_only_under_the_rule(system):
    scene = pincer(system, house_rules=[FLANKING])
    flank = scene.start().board.cell(2, 2)
    assert decision(scene).cell == flank
    assert decision(pincer(system)).cell != flank


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_attacks_once_it_flanks(system):
    scene = pincer(system, house_rules=[FLANKING])
    script = Script(scene)
    script.do(decision(scene, script))
    assert decision(scene, script).target == script["Bob"].id
    assert house_rules.holding(script.fight, "attack", script["Ann"], script["Bob"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_does_not_provoke_in_order_to_flank(system):
    four = [fighter("Ann", "A", 2, 1), fighter("Cid", "A", 3, 1), fighter("Bob", "B", 3, 2), fighter("Dan", "B", 1, 0)]
    scene = built(system, *four, house_rules=[FLANKING, PROVOKING])
    script = Script(scene)
    action = decision(scene, script)
    assert action.kind != MOVE or not house_marks.provoking(script.fight, script["Ann"], action.path)
    assert scene.bot.advice.provokes(script.fight, script["Ann"], (script.cell(2, 2),))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("when", "then", "way"),
    [("attack", {"bonus": 2}, 1), ("attack", {"damage": "d4"}, 1), ("defense", {"bonus": 3}, -1)],
)
def test_forecasts_count_the_roll_rules(system, when, then, way):
    def expected(scene):
        fight, advice = Script(scene).fight, scene.bot.advice
        me, foe = fight.fighters
        situation = advice.situation(fight, me, me.cell, foe)
        met = advice.defenses(advice.attempts(advice.profile(me))[0], advice.profile(foe), situation)
        return sum(each.forecast.mean_taken() for each in met.listed)

    rule = {"name": "Mine", "when": when, "then": then}
    assert way * (expected(duel(system, house_rules=[rule])) - expected(duel(system))) > 0.01


@pytest.mark.parametrize(("system", "key"), [("threshold", "stunts"), ("clash", "maneuvers")])
@pytest.mark.parametrize(
    ("then", "is_used"),
    [
        ({"damage": "6d6"}, True),
        ({"condition": "doomed"}, True),
        ({"condition": "doomed", "on": "self"}, False),
        ({"damage": "d6", "on": "self"}, False),
        ({"heal": "6d6"}, False),
    ],
)
def test_it_uses_an_invented_trick_only_if_it_is_good(system, key, then, is_used):
    scene = duel(system, conditions=[DOOMED], **{key: [{"name": "trick", "then": then}]})
    assert (decision(scene).option == "trick") == is_used


@pytest.mark.parametrize(("then", "is_used"), [({"condition": "doomed"}, True), ({"damage": 3, "on": "self"}, False)])
def test_it_uses_an_invented_tactic_only_if_it_is_good(then, is_used):
    lists = {"tactics": [{"name": "trick", "then": then}], "weapons": [{"name": "dagger", "tactic": "trick"}]}
    lists["rules"] = {"fatal_peril": "never"}  # Or a shot to kill would be better still.
    scene, table = duel("d6", {"main_hand": "dagger", "skills": ["small"]}, conditions=[DOOMED], **lists), SampleTable()
    for seed in range(5):
        table.reseed(seed)
        turns.play_out(scene.start(), table, scene.bot)
    assert ("tactics.trick" in table.counts) == is_used


def test_it_prefers_the_condition_that_lasts_longer():
    conditions = [{"name": f"shaky {rounds}", "attack": -1, "ends": rounds} for rounds in (1, 4)]
    stunts = [{"name": f"for {n}", "threshold": 2, "then": {"condition": f"shaky {n}"}} for n in (1, 4)]
    assert decision(duel("threshold", conditions=conditions, stunts=stunts)).option == "for 4"


def test_it_uses_a_healing_stunt_once_it_is_hurt():
    scene = duel("threshold", stunts=[{"name": "trick", "threshold": 2, "then": {"heal": "6d6"}}])
    script = Script(scene)
    script["Ann"].hp = 8
    assert decision(scene, script).option == "trick"


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_drinks_when_badly_hurt_and_not_before(system):
    scene = duel(system, {"items": ["torch", "healing potion"]})
    script = Script(scene)
    assert decision(scene, script).kind != USE_ITEM
    script["Ann"].hp = 4
    assert decision(scene, script).kind == USE_ITEM


@pytest.mark.parametrize("system", ["threshold", "d6"])
def test_a_bandage_is_not_worth_a_turn_under_attack(system):
    foes = [fighter(f"Foe {y}", "B", 3, y) for y in (1, 2, 3)]
    scene = built(system, fighter("Ann", "A", 2, 2, hp=30, items=["bandage"]), *foes)
    script = Script(scene)
    script["Ann"].hp = 4
    assert decision(scene, script).kind != USE_ITEM


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("condition", "x"), [(CURSED, 3), ({"name": "cursed", "move": 0, "ends": "action"}, 7)])
def test_it_shakes_off_a_condition(system, condition, x):
    scene = built(system, fighter("Ann", "A", 2, 2, hp=30), fighter("Bob", "B", x, 2, hp=30), conditions=[condition])
    script = Script(scene)
    afflictions.give(script.fight, script["Ann"], scene.rules.conditions["cursed"])
    assert decision(scene, script).kind == RECOVER


@pytest.mark.parametrize("roll", ["ace", "bullseye"])
def test_it_picks_the_good_critical_effect(roll):
    good = {"name": "good", "roll": roll, "then": {"condition": "doomed"}}
    bad = {"name": "bad", "roll": roll, "then": {"damage": "d6", "on": "self"}}
    scene, table = duel("threshold", conditions=[DOOMED], criticals=[bad, good]), SampleTable()
    for seed in range(10):
        table.reseed(seed)
        turns.play_out(scene.start(), table, scene.bot)
    assert "criticals.good" in table.counts and "criticals.bad" not in table.counts
