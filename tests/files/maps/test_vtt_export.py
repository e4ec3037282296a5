"""Universal VTT that is imported again is the same map to walk on."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.board import LOW, Board, Segment
from simulator.files.maps.vtt_export import VttExport
from tests.files.maps.samples import board_of, load, points, steps_of

# Corners and centres, places that an import of another tool's map would snap or mend, and some off the map.
COORDINATE = st.builds(lambda a, b: a + b, st.integers(-1, 5), st.sampled_from([0, 0, 0, 0.5, 0.03, 0.4, 0.9]))
SEGMENT = st.builds(Segment, *[COORDINATE] * 4, st.sampled_from(["wall", "door"]), st.booleans())
ROWS = st.lists(st.text("....~#", min_size=5, max_size=5), min_size=1, max_size=5)


def passable(board, cells, size, shut):
    return {(start, end) for start, end, doors in steps_of(board, cells, size) if not doors & shut}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(ROWS, st.lists(SEGMENT, max_size=6))
def test_walls_and_doors_block_the_same_steps(tmp_path_factory, rows, segments):
    board = Board(rows, segments=segments)
    again = board_of(load(tmp_path_factory.getbasetemp(), VttExport(rows, segments).encode(b"", 1)))
    assert (again.width, again.height) == (board.width, board.height)
    for size in (1, 2):
        cells = [cell for cell, kind in enumerate(board.terrain) if kind < LOW and board.fits(cell, size, 0)]
        for before, after in ((0, 0), (-1, -1), (board.shut, again.shut)):
            assert passable(again, cells, size, after) == passable(board, cells, size, before)


def test_the_file_and_what_it_cannot_hold():
    doors = [Segment(0, 1, 0, 2, "door", locked=True, secret=True), Segment(2, 1, 3, 1, "door", True)]
    export = VttExport(["##~", ".=~"], [*doors, Segment(0, 2, 1, 2, "low")])
    content = json.loads(export.encode(b"picture", 70))
    assert content["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 3, "y": 2},
        "pixels_per_grid": 70,
    }
    assert content["line_of_sight"] == [points((0, 1), (2, 1)), points((2, 0), (2, 1))]
    portals = [(each["position"], each["rotation"], each["closed"]) for each in content["portals"]]
    assert portals == [({"x": 0, "y": 1.5}, 1.570796, True), ({"x": 2.5, "y": 1}, 0, False)]
    assert [each.partition(" has no ")[2] for each in export.warnings] == [
        "rough ground, so 2 cells will be plain floor.",
        "low barriers, so 2 barriers will be open ground.",
        "locks, so 1 locked door will be unlocked.",
        "secret doors, so 1 secret door will be plain to see.",
    ]
