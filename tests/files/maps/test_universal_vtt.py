"""Universal VTT geometry and pictures."""

import base64

import pytest

from simulator.board import LOW
from simulator.errors import InputError
from simulator.files.pictures import picture_size
from tests.commands import answer
from tests.files.maps.samples import board_of, load, picture, png_claiming, points, vtt, walks

PICTURE = base64.b64encode(picture(60, 60)).decode()


def test_geometry_is_moved_to_the_origin_and_clipped(tmp_path):
    walls = [[(8, 21), (12, 23), (12, 23)], [(0, 0), (1, 0)], [(10, 20), (16, 20)]]
    doors = [[(12, 23), (13, 23)], [(40, 40), (41, 40)], [(16, 22), (17, 22)]]
    imported = load(tmp_path, vtt(walls, doors, (6.0, 5), (10, 20)), "old_mill.uvtt", cell_m=1.5)
    assert (imported.name, imported.cells, imported.doors, imported.map["cell_m"]) == ("old mill", (6, 5), 1, 1.5)
    assert imported.map["segments"] == [
        {"kind": "wall", "from": [0, 2], "to": [2, 3]},
        {"kind": "wall", "from": [0, 0], "to": [6, 0]},
        {"kind": "door", "from": [2, 3], "to": [3, 3]},
    ]
    assert "Skipped 1 wall segment and 2 doors outside the exported area." in imported.warnings


def test_open_portals_can_be_windows(tmp_path):
    content = vtt([[(3, 0), (3, 4)], [(3, 5), (3, 6)]], [[(3, 1), (3, 2)], [(3, 4), (3, 5)]])
    assert "no open portals" in " ".join(load(tmp_path, content, open_as_windows=True).warnings)
    content["portals"][0]["closed"] = False
    assert "--open-as-windows" in " ".join(load(tmp_path, content).warnings)
    imported = load(tmp_path, content, open_as_windows=True)
    board = board_of(imported)
    assert imported.doors == 1 and "of 1 open portal" in " ".join(imported.warnings)
    assert board.line(board.cell(2, 1), board.cell(3, 1), board.shut).obstacle == LOW
    assert not walks(board, (0, 0), (5, 5), doors_open=False)
    assert answer("import", tmp_path / "map.dd2vtt", "-o", tmp_path / "a.toml", "--open-as-windows")["doors"] == 1


def test_an_unclosed_portal_is_an_open_door(tmp_path):
    imported = load(tmp_path, vtt(portals=[{"bounds": points((1, 1), (2, 1)), "closed": False}]))
    assert imported.map["segments"] == [{"kind": "door", "from": [1, 1], "to": [2, 1], "open": True}]


def test_an_objects_outline_is_closed(tmp_path):
    imported = load(tmp_path, vtt(objects_line_of_sight=[points((1, 1.6), (1, 2), (2, 2), (2, 1), (1, 1), (1, 1.4))]))
    assert board_of(imported).steps(7, 1) == ()


def test_a_corridor_drawn_a_hair_narrow_still_takes_an_ogre(tmp_path):
    imported = load(tmp_path, vtt([[(0, 1.01), (6, 1.02)], [(0, 2.98), (6, 3)]]))
    assert board_of(imported).fits(6, 2, 0)


@pytest.mark.parametrize(
    "image", [PICTURE, "data:image/png;base64," + PICTURE, PICTURE[:40] + "\r\n" + PICTURE[40:].rstrip("=")]
)
def test_the_picture_covers_the_map(tmp_path, image):
    table = load(tmp_path, vtt(image=image)).map["picture"]
    assert picture_size(table.pop("data")) == (60, 60)
    assert table == {"x": 0, "y": 0, "width": 6, "height": 6}


@pytest.mark.parametrize("image", ["", None, "beside.png", "C:\\Kartor\\ö.png", PICTURE[:80]])
def test_a_map_loads_without_a_usable_picture(tmp_path, monkeypatch, image):
    (tmp_path / "beside.png").write_bytes(picture(60, 60))
    monkeypatch.chdir(tmp_path)
    imported = load(tmp_path, vtt(image=image))
    assert "picture" not in imported.map
    assert any("picture" in warning for warning in imported.warnings)


@pytest.mark.parametrize(
    ("content", "field", "cause"),
    [
        (vtt(size=(257, 4)), "resolution.map_size", "limit of 256×256"),
        (vtt(size=(0, 4)), "resolution.map_size", "at least one"),
        (vtt(size=(float("inf"), 4)), "resolution.map_size.x", "Infinity"),
        (vtt([[(0, 0), (1, float("nan"))]]), "line_of_sight[0][1].y", "NaN"),
        (vtt([[(0, 0), (10**400, 1)]]), "line_of_sight[0][1].x", "between"),
        (vtt([[(0, 0), ("far", 1)]]), "line_of_sight[0][1].x", '"far"'),
        (vtt(doors=[[(0, 0)]]), "portals[0].bounds", "two ends"),
        (vtt(portals={}), "portals", "a list"),
        ({"portals": []}, "resolution", "missing"),
        (vtt([[(1, 1), (2, 2)] * 25_001]), "line_of_sight", "50,000 segments"),
        (vtt(image=base64.b64encode(png_claiming(13_000, 12_000)).decode()), "image", "150 megapixels"),
    ],
)
def test_faults_are_named(tmp_path, content, field, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load(tmp_path, content)
    assert (caught.value.field, caught.value.file) == (field, str(tmp_path / "map.dd2vtt"))
