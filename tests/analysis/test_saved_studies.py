import datetime
import json
import tomllib

import pytest

from simulator.analysis.questions import QUESTIONS
from simulator.analysis.saved_results import pack_result, unpack_result
from simulator.analysis.saved_studies import basis_of, make_study, saved_result
from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene, save_scene
from tests.analysis.kit import duel, finished
from ui.cli.dispatch import dispatch

SETTINGS = {
    "builds": {"variants": [{}, {"changes": {"hp": 3}}], "foes": ["Wolf", "Bob"], "distances": [2, 4]},
    "next_point": {"distances": [2, 4]},
    "stand": {"area": [0, 0, 1, 0]},
    "run": {"foes": ["Wolf"]},
    "sweep": {"path": "fighters.Bob.hp", "values": "1, 3"},
    "gauntlet": {"stages": ["Bob", {"foe": "Goblin", "rest": True}]},
}


def saved(key, **more):
    return {"name": "Mine", "question": key, "fights": 4, "fit": "none", **SETTINGS[key], **more}


@pytest.mark.parametrize("key", [key for key in QUESTIONS if key in SETTINGS])
def test_a_result_comes_back_whole_with_its_fights(key):
    result = make_study(duel(), saved(key)).run(1)
    again = unpack_result(pack_result(result), duel().document)
    assert again == result
    for name, sample in list(result.every_sample().items())[-3:]:
        first, second = finished(sample), finished(again.sample(name))
        assert [(f.name, f.hp, f.cell) for f in first.fighters] == [(f.name, f.hp, f.cell) for f in second.fighters]


def test_a_damaged_result_is_one_error():
    with pytest.raises(InputError, match="run the study again"):
        unpack_result("bm90IGEgcmVzdWx0", duel().document)


def test_saving_keeps_comments_and_the_command_lists_what_is_stale(tmp_path, capsys):
    path, document, study = tmp_path / "duel.toml", duel().document, saved("builds")
    result = saved_result(make_study(duel(), study).run(1), basis_of(document, study))
    save_scene(document | {"studies": [study]}, path)
    path.write_text(path.read_text("utf-8").replace("[[studies]]", "# Mine\n[[studies]]"), "utf-8")
    studies = [study | {"result": result}, study | {"name": "Other", "seed": 1, "result": result}]
    save_scene(document | {"studies": studies}, path)
    assert load_scene(path).document["studies"] == studies and "# Mine\n[[studies]]" in path.read_text("utf-8")
    assert dispatch(["study", str(path), "--json"]) == 0
    assert [each["stale"] for each in json.loads(capsys.readouterr().out)["studies"]] == [False, True]
    assert dispatch(["study", str(path), "mine", "--fights", "2", "--workers", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["fights"] == 4
    assert dispatch(["study", str(path), "Mien"]) == 2 and "Mine" in capsys.readouterr().err


def test_a_result_is_stale_once_a_map_file_changes(tmp_path):
    study = saved("run", maps=[{"file": "hall.toml"}])
    save_scene(duel().document, tmp_path / "hall.toml")
    before = basis_of(duel().document, study, tmp_path)
    assert make_study(duel(), study, tmp_path).run(1).fights == 4
    save_scene(duel(red={"hp": 2}).document, tmp_path / "hall.toml")
    assert basis_of(duel().document, study, tmp_path) != before


def test_map_files_are_saved_relative_to_the_scene_and_follow_it(tmp_path):
    def written(path):
        run, gauntlet = tomllib.loads(path.read_text("utf-8"))["studies"]
        return run["maps"][0]["file"], gauntlet["stages"][0]["map"]["file"]

    old, new = tmp_path / "old", tmp_path / "new"
    (old / "maps").mkdir(parents=True)
    hall = {"file": str(old / "maps" / "hall.toml")}
    save_scene(duel().document, hall["file"])
    studies = [saved("run", maps=[hall]), {"name": "Crawl", "question": "gauntlet", "stages": [{"map": hall}]}]
    basis = basis_of(duel().document, studies[0])
    save_scene(duel().document | {"studies": studies}, old / "scene.toml")
    assert written(old / "scene.toml") == ("maps/hall.toml",) * 2

    old.rename(new)
    scene = load_scene(new / "scene.toml")
    assert make_study(scene, scene.document["studies"][0]).run(1).fights == 4
    assert basis_of(scene.document, scene.document["studies"][0], new) == basis
    (tmp_path / "copies").mkdir()
    save_scene(scene.document, tmp_path / "copies" / "copy.toml")
    assert written(tmp_path / "copies" / "copy.toml") == ("../new/maps/hall.toml",) * 2


@pytest.mark.parametrize(
    ("more", "field"),
    [({"fihgts": 3}, "fihgts"), ({"distances": [-1]}, "distances[1]"), ({"variants": [{"changes": 3}]}, "variants[1]")],
)
def test_bad_settings_name_their_field(more, field):
    with pytest.raises(InputError) as caught:
        make_study(duel(), saved("builds", **more))
    assert field in str(caught.value)


@pytest.mark.parametrize("studies", [3, [{"name": "A"}], [saved("run")] * 2, [saved("run", x=datetime.date.min)]])
def test_studies_of_the_wrong_shape_are_refused(studies):
    with pytest.raises(InputError, match="studies"):
        build_scene(duel().document | {"studies": studies})
