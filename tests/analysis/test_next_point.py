from simulator.analysis import NextPoint, Run
from simulator.files.building import build_scene
from tests.analysis.kit import duel, finished, row, sudden_death, within
from tests.kit import fighter, scene


def test_a_point_of_skill_is_worth_what_arithmetic_says():
    result = NextPoint(duel({"skill": 4, "attributes": {"str": 1}}, {"skill": 4}), "Ann", 600).run(1)
    assert within(row(result, "options", "Swords 4 → 5")["Change"], sudden_death(5, 4) - 0.5)
    assert row(result, "options", "Evade 5 → 6")["Change"].value == 0, "the basic plan never evades"
    differences = [option["difference"] for option in result.data["options"]]
    assert differences == sorted(differences, reverse=True)
    assert result.verdict.startswith("“Swords 4 → 5” gains")
    points, gear = ([point.label for point in chart.series[0].points] for chart in result.charts)
    assert all("→" in label for label in points) and all(label.startswith("Main hand") for label in gear)
    assert len(points) + len(gear) == len(differences)
    assert "gains" not in NextPoint(duel(), "Ann", 5).run(1).verdict, "five fights can show no clear gain"


def test_the_options_are_those_that_the_fighter_could_take():
    sheet = {"attributes": {"str": 7}, "skills": {"swords": 19, "axes": 8}, "main_hand": "short sword"}
    built = scene(fighter("Ann", "Blue", 0, 0, off_hand="dagger", **sheet), fighter("Bob", "Red", 1, 0))
    labels = {gain.label for gain in NextPoint(built, "Ann").gains}
    assert labels >= {"STR 7 → 8", "AGL 10 → 11", "Axes 8 → 9", "Knives 5 → 6", "Evade 5 → 6", "Brawling 5 → 6"}
    assert labels >= {
        "Main hand: handaxe",
        "Main hand: mace, untrained",
        "Main hand: long spear, no off hand, untrained",
    }
    for absent in ("Swords", "Spears", "short sword", "greatsword", "claws"):
        assert not [label for label in labels if absent in label]


def test_each_option_is_a_scene_that_can_be_run_and_watched(example):
    entry = example.entries[0]
    study = NextPoint(example, entry.name, 1)
    result = study.run(1)
    assert len(result.data["options"]) >= 8
    best = result.data["options"][0]
    document = study.variants[1 + [gain.label for gain in study.gains].index(best["name"])]
    assert Run(build_scene(document), 1).run(1).data["wins"][entry.side] == best["win_rate"]
    for sample in result.samples:
        assert (finished(sample).winner == 0) == sample.key.endswith("win")
