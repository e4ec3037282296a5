import pytest

from simulator.errors import InputError
from simulator.fight.session import Session
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.fight_states import dump_fight_state
from simulator.files.fights import load_fight, save_fight
from simulator.files.lesson_steps import record, stage
from simulator.files.lessons import with_lessons_shifted, with_renames_followed
from simulator.files.scenes import load_scene, save_scene

SCENE = {
    "map": {"rows": ["....#", "....."]},
    "fighters": [
        {"name": "Ann", "side": "Blue", "at": [0, 0], "main_hand": "dagger"},
        {"name": "Bo", "side": "Red", "at": [1, 0]},
    ],
}


def taught(*steps):
    return build_scene(SCENE | {"lessons": [{"name": "One", "steps": list(steps)}]})


def first_step(scene):
    return stage(scene, scene.document["lessons"][0]["steps"][0])


@pytest.mark.parametrize("key", ["threshold/01", "threshold/05", "d6/02", "clash/03"])
def test_a_moment_comes_back_whole_from_the_file(key, tmp_path):
    scene = next(each for each in shipped.examples() if each.key.startswith(key)).load()
    session = Session(scene, 3)
    session.play_on()
    moments = session.moments[:: len(session.moments) // 5] + session.moments[-1:]
    steps = [record(each.fight, each.events) for each in moments]
    save_scene(scene.document | {"lessons": [{"name": "All", "steps": steps}]}, tmp_path / "a.toml")
    loaded = load_scene(tmp_path / "a.toml")
    assert loaded.warnings == scene.warnings
    for moment, step in zip(moments, loaded.document["lessons"][0]["steps"], strict=True):
        changed = dump_fight_state(stage(loaded, step).fight, moment.fight)
        assert changed.keys() <= {"seed", "dice_used", "tie_break"}


@pytest.mark.parametrize(
    ("step", "field", "cause"),
    [
        ({"txet": "a"}, "txet", "unknown key"),
        ({"text": "a" * 1001}, "text", "longer than 1,000"),
        ({"overlays": ["reach"]}, "overlays[1]", "such as reach:NAME"),
        ({"fighters": [{"at": [1, 1]}]}, "fighters[1].name", "missing"),
        ({"annotations": [{"kind": "arrow", "at": [0, 0]}]}, "annotations[1].to", "missing"),
        ({"doors": [{"open": True}]}, "doors[1].ends", "two ends"),
        ({"events": [{"kind": "move", "who": "Ann", "path": [1]}]}, "events[1].path[1]", "expected"),
        ({"state": 3}, "state", "expected a table"),
    ],
)
def test_a_bad_step_is_refused_by_its_field(step, field, cause):
    with pytest.raises(InputError, match=cause) as caught:
        taught(step)
    assert caught.value.field == f"lessons[1].steps[1].{field}"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"fighters": [{"name": "Cy", "at": [2, 0]}]}, 'unknown fighter "Cy"'),
        ({"fighters": [{"name": "Ann", "at": [4, 0]}]}, "no room on [4, 0]"),
        ({"fighters": [{"name": "Ann", "at": [1, 0]}]}, "no room on [1, 0]"),
        ({"fighters": [{"name": "Ann", "at": [9, 0]}]}, "off the map"),
        ({"fighters": [{"name": "Ann", "state": {"conditions": [{"name": "x", "ends": "y"}]}}]}, "no condition"),
        ({"fighters": [{"name": "Ann", "state": {"ready": 3}}]}, "expected a list"),
        ({"overlays": ["charge:Ann"]}, 'unknown overlay "charge"'),
        ({"ground": [{"item": "Bo: axe", "at": [0, 1]}]}, "unknown item"),
    ],
)
def test_what_no_longer_fits_is_left_out_with_a_warning(step, cause):
    scene = taught(step)
    assert [cause in each and each.startswith("lessons[1].steps[1].") for each in scene.warnings] == [True]
    assert [each.cell for each in first_step(scene).fight.fighters] == [0, 1]


def test_fighters_may_swap_cells_and_a_dropped_weapon_leaves_its_hand():
    places = [{"name": "ann", "at": [1, 0]}, {"name": "Bo", "at": [0, 0]}]
    fight = first_step(taught({"fighters": places, "ground": [{"item": "Ann: dagger", "at": [2, 1]}]})).fight
    assert [each.cell for each in fight.fighters] == [1, 0]
    assert fight.fighters[0].main == -1 and [cell for _, cell in fight.ground] == [7]


def test_steps_follow_a_new_name_and_a_shifted_map():
    step = {"text": "Ann", "overlays": ["reach:Ann"], "ground": [{"item": "Ann: dagger", "at": [2, 0]}]}
    before = taught(step).document
    renamed = before | {"fighters": [before["fighters"][0] | {"name": "Di"}, before["fighters"][1]]}
    after = with_lessons_shifted(with_renames_followed(renamed, before), 1, 1)
    assert after["lessons"][0]["steps"] == [
        {"text": "Ann", "overlays": ["reach:Di"], "ground": [{"item": "Di: dagger", "at": [3, 1]}]}
    ]


def test_saving_keeps_the_comments_of_a_lesson(tmp_path):
    path = tmp_path / "a.toml"
    save_scene(build_scene(SCENE).document, path)
    path.write_text("# Mine\n" + path.read_text())
    save_scene(taught({"text": "a"}, {"text": "b"}).document, path)
    path.write_text(path.read_text().replace('text = "b"', '# Reword this.\ntext = "b"'))
    arrow = {"kind": "arrow", "at": [0, 0], "to": [1, 1]}
    document = taught({"text": "a"}, {"text": "new", "annotations": [arrow]}, {"text": "b"}).document
    save_scene(document, path)
    text = path.read_text()
    assert load_scene(path).document == document
    assert text.count("[[lessons.steps]]") == 3 and '# Reword this.\ntext = "b"' in text
    save_scene(build_scene(SCENE).document, path)
    assert "lessons" not in path.read_text() and path.read_text().startswith("# Mine\n")


def test_the_largest_lessons_that_are_allowed_open_again(tmp_path):
    step = {"annotations": [{"kind": "callout", "at": [0, 0]}] * 40, "text": "a" * 1000}
    scene = taught(*[step] * 50)
    save_scene(scene.document, tmp_path / "a.toml")
    save_fight(Session(scene), tmp_path / "a.fight.json")
    assert load_scene(tmp_path / "a.toml").document == load_fight(tmp_path / "a.fight.json").scene.document
    with pytest.raises(InputError, match="15,000 values"):
        taught(*[step | {"annotations": step["annotations"] * 2}] * 50)


def test_the_shipped_lessons_say_what_the_rules_do():
    scenes = [each.load() for each in shipped.lessons()]
    assert [each.warnings for each in scenes] == [(), (), ()]

    def marks(lesson, place):
        step = stage(scenes[lesson], scenes[lesson].document["lessons"][0]["steps"][place])
        (overlay, id), fight = step.overlays[0], step.fight
        return {fight.board.xy(m.cell): m for m in fight.rules.overlay(fight, overlay.key, fight.fighters[id], None)}

    assert (5, 2) not in marks(0, 1) and marks(0, 2)[5, 2].style == "past"
    assert [cell for cell, mark in marks(1, 1).items() if mark.value == 0] == [(3, 3)]
    assert marks(2, 1)[7, 3].value == pytest.approx(3 / 8)
