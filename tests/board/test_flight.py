"""A disarmed weapon's flight, against the worked scatter answers."""

import json
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from simulator.board import Board, Segment

CASES = Path(__file__).parents[1] / "cases"
ANSWERS = [json.loads(line) for line in (CASES / "answers.jsonl").read_text(encoding="utf-8").splitlines()]
SCATTERS = [case for case in ANSWERS if case["args"][0] == "overlay" and case["args"][2] == "scatter"]
EAST = 2


@pytest.mark.parametrize("case", SCATTERS, ids=lambda case: case["args"][1])
def test_landings_match_the_worked_answers(case):
    scene = tomllib.loads((CASES / case["args"][1]).read_text(encoding="utf-8"))
    table = scene["map"]
    board = Board(table["rows"], table.get("cell_m", 2.0), table.get("diagonal", "equal"))
    fighter = next(fighter for fighter in scene["fighters"] if fighter["name"] == case["args"][3])
    start = board.cell(*fighter["at"])
    landings = Counter(board.xy(board.flight(start, way, roll, 0)[-1]) for way in range(8) for roll in range(1, 7))
    assert landings == {tuple(entry["cell"]): round(entry["p"] * 48) for entry in case["expect"]["landings"]}


@pytest.mark.parametrize(
    ("row", "metres", "cells"),
    [
        (".....", 0, (0,)),
        (".....", -2, (0,)),
        (".....", 3, (0, 1, 2)),
        ("..", 6, (0, 1)),
        ("..#..", 6, (0, 1)),
        (".=...", 4, (0, 1, 2)),
        (".==..", 4, (0,)),
        ("..=#.", 6, (0, 1)),
    ],
)
def test_flight_along_a_row(row, metres, cells):
    assert Board([row]).flight(0, EAST, metres, 0) == cells


def test_a_weapon_clears_a_railing_and_stops_at_a_shut_door():
    board = Board(["...."], segments=[Segment(1, 0, 1, 1, "low"), Segment(2, 0, 2, 1, "door")])
    assert board.flight(0, EAST, 6, board.shut) == (0, 1)
    assert board.flight(0, EAST, 6, 0) == (0, 1, 2, 3)
