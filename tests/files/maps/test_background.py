"""Plain pictures as maps."""

import pytest

from simulator.errors import InputError
from tests.files.maps.samples import load, picture


@pytest.mark.parametrize(
    ("name", "pixels", "cells"),
    [
        ("Inn [12x8].png", (600, 400), (12, 8)),
        ("inn_8x12.png", (600, 400), (12, 8)),
        ("inn 40ppi.png", (600, 400), (15, 10)),
        ("inn 600x400.png", (600, 400), (12, 8)),
        ("inn.png", (770, 490), (11, 7)),
        ("inn 5x5.png", (601, 401), (30, 20)),
        ("dot.png", (1, 1), (1, 1)),
    ],
)
def test_the_grid_is_guessed(tmp_path, name, pixels, cells):
    imported = load(tmp_path, picture(*pixels), name)
    assert imported.cells == cells
    assert imported.warnings[0].startswith("The grid is a guess")


@pytest.mark.parametrize("options", [{"pixels_per_cell": 50}, {"columns": 4}])
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_grid_is_aligned(tmp_path, kind, options):
    imported = load(tmp_path, picture(210, 125, kind), "a.jpg", offset=(10, 20), **options)
    assert imported.map["rows"] == ["....", "...."]
    assert [imported.map["picture"][key] for key in ("x", "y", "width", "height")] == [-0.2, -0.4, 4.2, 2.5]


@pytest.mark.parametrize(
    "options",
    [
        {"pixels_per_cell": 0},
        {"pixels_per_cell": float("nan")},
        {"pixels_per_cell": 1},
        {"columns": 0},
        {"columns": 257},
        {"offset": (300, 0)},
        {"cell_m": 3},
    ],
)
def test_bad_options_are_named(tmp_path, options):
    with pytest.raises(InputError) as caught:
        load(tmp_path, picture(300, 100), "a.png", **options)
    assert [caught.value.field] == list(options)
