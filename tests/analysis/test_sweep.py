import pytest

from simulator.analysis import Rulings, Run, Sweep, compare_scenes, find_knob, groups, knobs
from simulator.errors import InputError
from tests.analysis.kit import brawler, duel, finished, row, sudden_death, within
from tests.kit import fighter, scene


def guards():
    posts = [brawler(f"Guard {n}", "Red", 5, n, skill=6) for n in (1, 2, 3)]
    return scene(brawler("St. Ann", "Blue", 1, hp=12, skill=16), *posts)


def test_a_swept_skill_follows_arithmetic():
    result = Sweep(duel(), "ann.skills.Swords", "6..14 by 4", 1500).run(1)
    points = result.charts[0].series[0].points
    assert [point.x for point in points] == [6, 10, 14]
    assert all(within(point.figure, sudden_death(point.x, 10)) for point in points)
    assert row(result, "values", "10 (now)")["Difference"].value is None
    assert "” matters:" in result.verdict


def test_a_setting_that_never_comes_up_changes_nothing():
    result = Sweep(duel(), "evade_m", "2 m, 4m", 100).run(1)
    assert result.verdict.startswith("“Evade move” changed the outcome of no fight")
    assert result.sample("4 m/typical").session().scene.rules.settings["evade_m"] == 4


def test_a_house_rule_is_not_taken_for_no_change():
    start = duel()
    path = next(knob.path for knob in knobs(start, "house_rules") if knob.label == "Flanking")
    result = Sweep(start, path, "off, on", 4).run(1)
    assert row(result, "values", "on")["Difference"].interval != "exactly"


def test_copies_are_added_and_taken_away():
    result = Sweep(guards(), "Guard.copies", [1, 3, 6], 60).run(1)
    assert [len(finished(result.sample(f"{n}/typical")).fighters) for n in (1, 3, 6)] == [2, 4, 7]
    rates = [value["win_rate"] for value in result.data["values"]]
    assert rates[0] > rates[1] > rates[2]


@pytest.mark.parametrize(
    ("path", "hp"),
    [
        ("fighters.St. Ann.hp", [7, 1, 1, 1]),
        ("guard 2.HP", [12, 1, 7, 1]),
        ("Guard.hp", [12, 7, 7, 7]),
        ("Red.hp", [12, 7, 7, 7]),
    ],
)
def test_a_path_names_a_fighter_its_like_or_a_side(path, hp):
    built = guards()
    assert [entry.sheet["hp"] for entry in find_knob(built, path).apply(built, "7").entries] == hp
    assert [each["hp"] for each in built.document["fighters"]] == [12, 1, 1, 1]


def test_changing_a_catalogue_weapons_damage_keeps_the_rest_of_it():
    built = scene(fighter("Ann", "Blue", 0, 0, main_hand="long spear"), fighter("Bob", "Red", 1, 0))
    knob = find_knob(built, "Ann.main_hand.damage")
    assert knob.suggested() == ["2d6", "2d8", "2d10"]
    assert knob.apply(built, "3d6").entries[0].sheet["main_hand"] == built.entries[0].sheet["main_hand"] | {
        "damage": "3d6"
    }


def test_every_listed_path_can_be_found_and_set_to_what_it_suggests(example):
    listed = [knob for root in list(groups(example))[:3] for knob in knobs(example, root)]
    assert {f"rules.{field.key}" for field in example.system.settings if not field.fields} <= {k.path for k in listed}
    for knob in listed:
        assert find_knob(example, knob.path) == knob
        for value in knob.suggested()[-1:]:
            assert knob.parse(knob.text(value)) == [value]
            try:
                changed = knob.apply(example, value)
            except InputError:
                continue  # Such as a second weapon beside a two-handed one.
            assert find_knob(changed, knob.path).value == value


@pytest.mark.parametrize(
    ("path", "values", "message"),
    [
        ("rules.evad_m", "2,4", 'did you mean "rules.evade_m"'),
        ("Ann.skills.sword", "2,4", 'did you mean "fighters.Ann.skills.swords"'),
        ("evade_m", "2", "at least two"),
        ("evade_m", "2,far", "expected a number"),
        ("Ann.hp", "1..5000", "at most 60"),
        ("Bob.copies", "0,1", "copies = 0: .*two sides"),
        ("Bob.copies", "1,40", "no free room"),
    ],
)
def test_a_bad_sweep_says_why(path, values, message):
    with pytest.raises(InputError, match=message):
        Sweep(duel(), path, values)


def plated(skill=12, damage=4, **rules):
    """Ann lasts about ten rounds, and needs two blows of 4 in that time.

    Under `threshold` most hits count, and she wins 93%. Under `reduction` only a critical does, and she wins 7%.
    """
    ann, bob = {"skill": skill, "damage": damage, "hp": 6}, {"skill": 12, "armor": 4, "damage": 1, "hp": 8}
    return duel(ann, bob, **rules)


def test_a_ruling_that_reverses_a_run_is_named():
    result = Rulings(Run(plated(), 150)).run(1)
    assert result.data["reversals"] == ["Armor: reduction"]
    assert result.verdict == "The rulings as set put Blue ahead, but that is reversed by “Armor: reduction”."
    assert "puts Red ahead of Blue" in result.warnings[0]
    assert result.samples[0].session().scene.rules.settings["armor"] == "reduction"
    assert result.data["as_set"]["win_rate"] == Run(plated(), 150).run(1).headlines[0].figure.value


def test_a_ruling_that_reverses_a_comparison_is_named():
    result = Rulings(compare_scenes([plated(6, 9), plated(18, 4)], fights=80)).run(1)
    assert result.data["reversals"] == ["Armor: reduction"]
    assert "puts Untitled ahead of Untitled (2)" in result.warnings[0]


def test_a_verdict_that_holds_and_one_that_was_never_made():
    assert "The lead of Blue holds" in Rulings(Run(duel({"skill": 18}, {"skill": 3}), 60)).run(1).verdict
    result = Rulings(compare_scenes([duel(), duel()], fights=5)).run(1)
    assert "too close to call" in result.verdict
    assert not result.warnings


def test_a_ruling_that_is_being_compared_is_left_alone():
    study = Rulings(compare_scenes([plated(), plated(armor="reduction")]))
    assert "rules.armor" not in {trial.path for trial in study.trials}


def test_every_ruling_of_every_system_is_tried(example):
    tried = {each["path"].split(".")[1] for each in Rulings(Run(example, 1)).run(1).data["rulings"]}
    assert tried == {field.key for field in example.system.settings if field.ruling or field.game_rule}
