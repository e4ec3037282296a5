import pytest

from simulator.analysis import Build, Run, changed_build, compare_builds, compare_scenes
from simulator.analysis.results import Sample
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.shipped import ready_made
from tests.analysis.kit import ROOM, brawler, count, duel, finished, row, smallest_example, sudden_death, within
from tests.kit import scene


def test_the_difference_is_from_the_first_scene_and_matches_the_truth():
    result = compare_scenes([duel(), duel({"skill": 15}), duel({"skill": 6})], "Blue", 2000, seed=4).run(1)
    first, better, worse = result.data["variants"]
    assert (first["difference"], first["interval"]) == (0, [0, 0])
    assert better["difference"] == pytest.approx(better["win_rate"] - first["win_rate"])
    assert within(row(result, "variants", "Untitled (2)")["Difference"], sudden_death(15, 10) - 0.5)
    assert worse["interval"][0] < worse["difference"] < worse["interval"][1] < 0
    assert worse["win_interval"][0] < worse["win_rate"] < worse["win_interval"][1]
    assert result.verdict.startswith("“Untitled (2)” wins more often than “Untitled”, the next best")
    assert first["wins"] == Run(duel(), 2000, seed=4).run(1).data["wins"]["Blue"]


def test_pairing_narrows_the_interval():
    first, second = compare_scenes([duel(), duel({"skill": 11})], fights=1000).run(1).data["variants"]
    assert second["interval"][1] - second["interval"][0] < (first["win_interval"][1] - first["win_interval"][0]) / 1.5


def test_a_clone_differs_by_exactly_0_whatever_it_is_called(example):
    fighters = [each | {"name": f"Clone {n}"} for n, each in enumerate(example.document["fighters"])]
    clone = build_scene(example.document | {"name": "Clone", "fighters": fighters})
    result = compare_scenes([example, clone], fights=10).run(1)
    first, second = result.data["variants"]
    assert (second["difference"], second["interval"], second["wins"]) == (0, [0, 0], first["wins"])
    assert "exactly alike" in result.verdict


def test_scenes_that_only_happened_to_agree_are_too_close_to_call():
    result = compare_scenes([duel(), duel({"damage": "d8"})], fights=200).run(1)
    second = result.data["variants"][1]
    assert second["interval"][0] < second["difference"] == 0 < second["interval"][1]
    assert "too close to call" in result.verdict
    assert result.data["best"] is None


def test_a_side_is_found_by_name_wherever_it_is_listed():
    swapped = scene(brawler("Bob", "Red", 2, skill=2), brawler("Ann", "Blue", 1, skill=19), rows=ROOM)
    assert compare_scenes([duel(), swapped], fights=200).run(1).data["variants"][1]["win_rate"] > 0.8
    with pytest.raises(InputError, match=r'b\.toml: side: unknown side "Red"'):
        other = scene(brawler("Ann", "Blue", 1), brawler("Cy", "Green", 2))
        compare_scenes([duel(), other], "Red", files=["a.toml", "b.toml"])


def test_unless_a_side_is_named_a_scene_with_other_sides_gives_its_own():
    other = scene(brawler("Di", "Gold", 1, skill=19), brawler("Cy", "Green", 2, skill=2), rows=ROOM)
    result = compare_scenes([duel(), other], fights=50, files=["a.toml", "b.toml"]).run(1)
    assert result.data["variants"][1]["wins"] == Run(other, 50).run(1).data["wins"]["Gold"]
    assert result.warnings == ("b has no side Blue, so the wins of Gold count there.",)


def test_builds_meet_every_foe_on_every_map():
    maps = [duel(), scene(brawler("Zed", "Blue", 0), brawler("Yan", "Red", 1), brawler("Xi", "Red", 2))]
    builds = [
        changed_build(maps[0], "ann", "Plain", {}),
        changed_build(maps[0], "Ann", "Keen", {"Skills.Swords": "16"}),
    ]
    foes = [brawler("Novice", "", 0, skill=4), brawler("Ann", "", 0, skill=18)]
    result = compare_builds(maps, "Ann", builds, foes, 500, alone=True).run(1)
    matchups = result.data["matchups"]
    assert [each["name"] for each in matchups] == [
        f"{foe}, {place}" for place in ("Untitled", "Untitled (2)") for foe in ("Novice", "Ann")
    ]
    for matchup, foe_skill in zip(matchups, (4, 18, 4, 18), strict=True):
        for found, skill in zip(matchup["variants"], (10, 16), strict=True):
            assert found["win_rate"] == pytest.approx(sudden_death(skill, foe_skill), abs=0.08)
    assert matchups[0]["variants"] != matchups[2]["variants"], "pooled matchups must not share their dice"
    assert result.data["variants"][1]["wins"] == sum(each["variants"][1]["wins"] for each in matchups)
    assert result.data["best"] == "Keen"
    assert "takes the place of Zed" in result.warnings[0]


def test_fights_of_variants_replay_as_they_were_counted(example):
    name, library = example.entries[0].name, [each for each in ready_made(example.system.key) if "size" not in each]
    builds = [Build(each["name"], each) for each in library[:2]]
    study = compare_builds([example], name, builds, library[-2:], 4, seed=-3)
    for batch, matchup in zip(study.batches, study.run(1).data["matchups"], strict=True):
        for arm, found in enumerate(matchup["variants"]):
            wins = count(finished(Sample("", "", index, batch, arm)) for index in range(4))
            assert (found["wins"], found["draws"]) == (wins[example.entries[0].side], wins[None])


def test_a_matchup_that_goes_the_other_way_is_pointed_out():
    built = duel()
    builds = [
        changed_build(built, "Ann", "Sure", {"skills.swords": 19, "main_hand.damage": 1}),
        changed_build(built, "Ann", "Heavy", {"skills.swords": 10, "main_hand.damage": 30}),
    ]
    foes = [brawler("Rat", "", 0), brawler("Troll", "", 0, hp=30)]
    result = compare_builds([built], "Ann", builds, foes, 400).run(1)
    assert result.data["best"] == "Heavy"
    assert result.warnings[0].startswith("Rat: here “Sure” beats “Heavy”")


def test_a_large_foe_stands_as_near_as_it_fits():
    built = scene(brawler("Ann", "Blue", 0, 0), brawler("Bob", "Red", 3, 2), rows=ROOM)
    builds = [changed_build(built, "Ann", name, {}) for name in "AB"]
    study = compare_builds([built], "Ann", builds, [brawler("Ogre", "", 0, size=2)])
    assert study.matchups[0].scenes[0].document["fighters"][1]["at"] == [2, 1]
    with pytest.raises(InputError, match="Giant: there is no room"):
        compare_builds([built], "Ann", builds, [brawler("Giant", "", 0, size=4)])


def test_foes_of_different_sizes_share_a_map():
    field = scene(brawler("Ann", "Blue", 0), brawler("Bob", "Red", 7), rows=("." * 10,) * 4)
    foes = [brawler(f"Size {size}", "Red", 0) | {"size": size} for size in (1, 2, 3)]
    builds = [changed_build(field, "Ann", "Ann", {}), changed_build(field, "Ann", "Tough", {"hp": 5})]
    together = compare_builds([field], "Ann", builds, foes, 20).run(1).data["matchups"]
    assert [each["name"] for each in together] == ["Size 1", "Size 2", "Size 3"]
    assert all(variant["draws"] == 0 for each in together for variant in each["variants"])


def test_a_build_that_cannot_be_played_is_named():
    built = duel()
    heavy = changed_build(built, "Ann", "Heavy", {"main_hand": "greatsword", "attributes.str": 3})
    with pytest.raises(InputError, match=r"Heavy: .*too heavy"):
        compare_builds([built], "Ann", [heavy, heavy])
    with pytest.raises(InputError, match="is a d6 scene"):
        compare_builds([built, smallest_example("d6")], "Ann", [changed_build(built, "Ann", "A", {})] * 2)


def test_a_foe_stands_in_for_each_enemy_unless_it_is_to_be_alone():
    built = scene(brawler("Ann", "Blue", 0), brawler("Yan", "Red", 2), brawler("Xi", "Green", 3), rows=ROOM)
    builds = [changed_build(built, "Ann", name, {}) for name in "AB"]

    def enemies(**how):
        study = compare_builds([built], "Ann", builds, [brawler("Rat", "", 0)], **how)
        return [(f["name"], f["side"], f["at"]) for f in study.matchups[0].scenes[0].document["fighters"][1:]]

    assert enemies() == [("Rat 1", "Red", [2, 1]), ("Rat 2", "Green", [3, 1])]
    assert enemies(alone=True) == [("Rat", "Red", [2, 1])]


def test_the_loss_to_watch_is_from_the_matchup_that_is_lost_most():
    built = duel()
    builds = [changed_build(built, "Ann", name, {}) for name in "AB"]
    foes = [brawler("Novice", "", 0, skill=3), brawler("Master", "", 0, skill=19, hp=30)]
    result = compare_builds([built], "Ann", builds, foes, 100).run(1)
    assert result.data["matchups"][0]["variants"][0]["wins"] < 100
    lost, won = (row(result, "variants", "A")[column].sample for column in ("Not won", "Wins"))
    assert (finished(lost).fighters[1].name, finished(won).fighters[1].name) == ("Master", "Novice")


def test_a_build_without_the_skill_for_its_weapon_is_pointed_out():
    built = duel()
    axe = {"main_hand": "handaxe"}
    builds = [changed_build(built, "Ann", "Raw", axe), changed_build(built, "Ann", "Apt", axe | {"skills.axes": 9})]
    assert compare_builds([built], "Ann", builds).warnings == ("“Raw” has no skill with the handaxe.",)
