"""Foundry VTT scenes, old and new."""

import json

import pytest

from simulator.errors import InputError
from simulator.files.opening import FileKind, kind_of
from simulator.files.scenes import load_scene
from tests.commands import answer, refusal
from tests.files.maps.samples import foundry, load, picture

ACROSS = [500, 100, 500, 200]
OLD = {"grid": 100, "gridDistance": 5, "gridUnits": "ft"}


def kinds(imported):
    return [{key: each[key] for key in each if key not in ("from", "to")} for each in imported.map["segments"]]


@pytest.mark.parametrize("more", [{}, OLD, OLD | {"padding": None}])
def test_walls_are_measured_from_the_picture_not_the_pad(tmp_path, more):
    imported = load(tmp_path, foundry({"c": ACROSS}, {"c": [0, 0, 100, 0]}, **more), "inn.json")
    assert (imported.name, imported.cells, imported.map["cell_m"]) == ("Inn", (6, 4), 1.5)
    assert imported.map["segments"] == [{"kind": "wall", "from": [3, 0], "to": [3, 1]}]
    assert "Skipped 1 wall outside the picture." in imported.warnings
    assert kind_of(tmp_path / "inn.json") is FileKind.MAP


def test_a_name_keeps_its_joined_emoji(tmp_path):
    assert load(tmp_path, foundry(name="Inn\n\x07👩\u200d🎨")).name == "Inn 👩\u200d🎨"


def test_the_pad_is_rounded_as_foundry_rounds_it(tmp_path):
    # 1050 / 150 is 7, but 1050 × (1 / 150) is a hair more, so the pad across is 8 squares.
    scene = foundry({"c": [1350, 150, 1350, 300]}, width=4200, height=300, grid={"size": 150})
    assert load(tmp_path, scene).map["segments"] == [{"kind": "wall", "from": [1, 0], "to": [1, 1]}]


@pytest.mark.parametrize(
    ("wall", "expected"),
    [
        ({"move": 20, "sight": 20}, [{"kind": "wall"}]),
        ({"move": 1, "sense": 1}, [{"kind": "wall"}]),
        ({"move": 20, "sight": 0}, [{"kind": "low"}]),
        ({"move": 20, "sight": 10}, [{"kind": "low"}]),
        ({"move": 1, "sense": 2}, [{"kind": "low"}]),
        ({"move": 0, "sight": 20}, []),
        ({"door": 0, "ds": 2}, [{"kind": "wall"}]),
        ({"door": 1, "ds": 0}, [{"kind": "door"}]),
        ({"door": 1, "ds": 1}, [{"kind": "door", "open": True}]),
        ({"door": 1, "ds": 2}, [{"kind": "door", "locked": True}]),
        ({"door": 2, "ds": 2}, [{"kind": "door", "locked": True, "secret": True}]),
    ],
)
def test_kinds_of_wall(tmp_path, wall, expected):
    assert kinds(load(tmp_path, foundry({"c": ACROSS, **wall}))) == expected


@pytest.mark.parametrize(
    ("distance", "units", "cell_m", "parts", "said"),
    [
        (2, "m", 2, 1, ""),
        (1, "Yards", 0.9, 1, ""),
        (10, "ft.", 1.5, 2, "Split each square of 10 ft. into 2×2 cells of 1.5 m."),
        (6, "mi", 2, 1, "no known length"),
        (1, "ft", 2, 1, "too small"),
        (500, "m", 2, 1, "too large"),
    ],
)
def test_scale(tmp_path, distance, units, cell_m, parts, said):
    scene = foundry({"c": ACROSS}, grid={"size": 100, "distance": distance, "units": units})
    imported = load(tmp_path, scene)
    assert (imported.map["cell_m"], imported.cells) == (cell_m, (6 * parts, 4 * parts))
    assert imported.map["segments"][0]["to"] == [3 * parts, parts]
    assert said in imported.warnings[0] and len(imported.warnings) == 1 + bool(said)
    overruled = load(tmp_path, scene, cell_m=1)
    assert (overruled.map["cell_m"], overruled.cells) == (1, (6, 4))


def test_a_wrong_cell_size_is_noticed_and_can_be_corrected(tmp_path):
    walls = [{"c": [74 * n, 0, 74 * n, 74]} for n in (1, 3, 4, 7)]
    scene = foundry(*walls, **OLD | {"grid": 72}, width=740, height=370, padding=0)
    assert "repeat every 74" in load(tmp_path, scene).warnings[0]
    corrected = load(tmp_path, scene, pixels_per_cell=74)
    assert (corrected.cells, len(corrected.warnings)) == ((10, 5), 1)
    assert [each["to"] for each in corrected.map["segments"]] == [[1, 1], [3, 1], [4, 1], [7, 1]]


@pytest.mark.parametrize("shift", [{"background": {"offsetX": 25, "offsetY": -50}}, {"shiftX": 25, "shiftY": -50}])
def test_the_command_takes_the_picture_and_shifts_only_that(tmp_path, shift):
    (source := tmp_path / "inn.json").write_text(json.dumps(foundry({"c": ACROSS, "door": 2}, **shift)))
    (art := tmp_path / "inn.png").write_bytes(picture(60, 40))
    result = answer("import", source, "-o", tmp_path / "inn.toml", "--picture", art)
    assert result == {"cells": [6, 4], "doors": 1, "warnings": []}
    scene = load_scene(tmp_path / "inn.toml")
    assert [scene.document["map"]["picture"][key] for key in ("x", "y", "width", "height")] == [-0.25, 0.5, 6, 4]
    assert (scene.board.doors[0].x1, scene.board.secret) == (3, 1)
    assert "gone.png" in refusal("import", source, "-o", tmp_path / "inn.toml", "--picture", tmp_path / "gone.png")


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (foundry(grid={"type": 4, "size": 100}), r"grid\.type.*hex grid"),
        (foundry(**OLD, gridType=2), "gridType.*hex grid"),
        (foundry(grid={"size": 0}), r"grid\.size.*at least 1"),
        (foundry(width=900_000), "9000×4 cells"),
        (foundry(padding=25), "padding.*0 to 1"),
        (foundry("cgNmfcxMAx0mnVSd"), r"walls\[0\].*Export Data"),
        (foundry({"c": [1, 2, 3]}), r"walls\[0\]\.c.*3 values"),
        (foundry({"c": ACROSS, "door": "oak"}), r"walls\[0\]\.door"),
    ],
)
def test_refusals(tmp_path, scene, message):
    with pytest.raises(InputError, match=rf"inn\.json.*{message}"):
        load(tmp_path, scene, "inn.json")
