"""Other people's map files, if they are in ../shared/maps beside the repository."""

from pathlib import Path

import pytest

import simulator
from simulator.board import LOW
from simulator.files.maps import import_map, looks_like_map
from simulator.files.maps.vtt_export import VttExport
from simulator.rules import SYSTEM_KEYS
from simulator.schema import without
from tests.files.maps.samples import board_of, load, steps_of, walks

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "maps"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the outside map files are not here")


@pytest.mark.parametrize(
    ("name", "cells", "doors", "pictured", "parted"),
    [
        ("uvtt2fgu-sample.dd2vtt", (10, 10), 2, True, [(2, 4), (7, 4)]),
        ("oganm-test.dd2vtt", (20, 20), 3, True, [(12, 10), (19, 0)]),
        ("red-tower.dd2vtt", (10, 12), 4, False, [(5, 5), (4, 1)]),
        ("litch-tomb.dd2vtt", (48, 27), 5, False, [(0, 0), (40, 10)]),
        ("azheim-meeting.dd2vtt", (8, 8), 0, False, None),
        ("alchemist-sample.dd2vtt", (21, 14), 19, False, [(17, 10), (0, 0)]),
        ("prison_of_raianai.json", (19, 19), 13, False, [(0, 4), (18, 4)]),
        ("hold_of_the_scarlet_beast.json", (37, 36), 14, False, [(0, 9), (24, 32)]),
    ],
)
def test_a_real_map(name, cells, doors, pictured, parted, tmp_path):
    assert looks_like_map(FOLDER / name)
    imported = import_map(FOLDER / name)
    assert (imported.cells, imported.doors, "picture" in imported.map) == (cells, doors, pictured)
    board = board_of(imported)
    for door in range(doors):
        assert any(step.doors >> door & 1 for cell in board.door_cells(door) for step in board.steps(cell, 1))
    again = board_of(load(tmp_path, VttExport(board.rows, board.segments).encode(b"", 1)))
    floor = [cell for cell, kind in enumerate(board.terrain) if kind < LOW]
    assert (again.width, again.height, again.shut) == (*cells, board.shut)
    assert all(steps_of(again, floor, size) == steps_of(board, floor, size) for size in (1, 2))
    if parted:
        assert walks(board, *parted, doors_open=True)
        assert not walks(board, *parted, doors_open=False)
        # Bots take a locked or secret door for a wall, and one of these maps has no way round its secret doors.
        plain = [without(segment, "locked", "secret") for segment in imported.map["segments"]]
        for system in SYSTEM_KEYS:
            fighters = [{"name": side, "side": side, "at": list(at)} for side, at in zip("AB", parted, strict=True)]
            scene = {"system": system, "map": imported.map | {"segments": plain}, "fighters": fighters}
            assert simulator.simulate(scene, 1, workers=1)["attacks"], f"{system} bots never met"
    if name.endswith(".json"):
        assert len({board.region(cell, 1) for cell, kind in enumerate(board.terrain) if kind < LOW}) == 1


@pytest.mark.parametrize(("name", "side", "doors", "locked"), [("tavern-4", 30, 8, 7), ("caves-2", 40, 0, 0)])
def test_a_real_foundry_scene(name, side, doors, locked):
    path = FOLDER / "foundry" / f"v12-orb-{name}.json"
    assert looks_like_map(path)
    board = board_of(import_map(path))
    assert (board.width, board.height, board.cell_m) == (side, side, 1.5)
    assert (len(board.doors), board.locked.bit_count(), board.secret) == (doors, locked, 0)
    for door in range(doors):
        assert any(step.doors >> door & 1 for cell in board.door_cells(door) for step in board.steps(cell, 1))
