from itertools import pairwise

import pytest

from simulator.analysis import Run, Stand, rectangle
from simulator.analysis.results import Figure
from simulator.analysis.studies.stand import colour_range
from simulator.analysis.tally import Ledger
from simulator.errors import InputError
from simulator.files.building import build_scene
from tests.analysis.kit import brawler, duel, finished
from tests.kit import scene


def test_each_cell_has_the_win_rate_of_the_scene_with_the_fighter_there(example):
    entry, (first, *others) = example.entries[0], example.document["fighters"]
    x, y = first["at"]
    result = Stand(example, entry.name, rectangle(example, x - 1, y, x, y + 1), 4, seed=8).run(1)
    assert len(result.heats[0].cells) > 1
    for cell in result.heats[0].cells:
        moved = build_scene(example.document | {"fighters": [first | {"at": [cell.x, cell.y]}, *others]})
        run = Run(moved, 4, 8, entry.side).run(1)
        assert cell.figure.value == run.headlines[0].figure.value
        if cell.figure.sample:
            assert cell.figure.sample.session().scene.document == moved.document
            assert cell.figure.sample.index == run.sample("win").index
            assert finished(cell.figure.sample).winner == 0


def test_the_best_cell_is_the_one_out_of_harms_way():
    spear = {"name": "pike", "skill": "swords", "damage": "d6", "reach_m": 4}
    built = scene(brawler("Ann", "Blue", 3, 0, main_hand=spear), brawler("Bob", "Red", 2, 0), rows=(".=..",))
    result = Stand(built, "Ann", range(4), 100).run(1)
    assert [cell["cell"] for cell in result.data["cells"]] == [[3, 0], [0, 0]]
    assert result.data["best"] == [0, 0]
    assert result.verdict.startswith("Blue won over 96.3% (all 100) with Ann on (0, 0)")
    assert "too close" not in result.verdict


def test_a_few_cells_shade_the_whole_area_first_and_no_fight_is_played_twice():
    built = scene(brawler("Ann", "Blue", 0), brawler("Bob", "Red", 1), rows=("." * 16,) * 16)
    study = Stand(built, "Ann", range(256), 200)
    phases = list(study.phases())
    assert [len(phase) for phase in phases] == [17, 64, 255, 255, 255]
    assert all(earlier[cell] <= later[cell] for earlier, later in pairwise(phases) for cell in earlier)
    ledgers = [Ledger(1) for _ in study.batches]
    for place in phases[0]:
        ledgers[place].done = ledgers[place].tallies[0].fights = 40
    cells = study.describe(ledgers).heats[0].cells
    assert (len(cells), sum(not cell.rough for cell in cells)) == (255, 17)
    assert Stand(built, "Ann", range(48), 3).run(1).fights == 47 * 3


def test_no_cell_runs_far_ahead_of_the_others():
    counts = [phase[0] for phase in Stand(duel(), "Ann", None, 3200).phases()]
    assert counts == [100, 200, 400, 800, 1600, 3200]


def test_an_area_with_no_room_or_too_much_is_refused():
    with pytest.raises(InputError, match="cannot stand"):
        Stand(duel(), "Ann", [6, 999])
    with pytest.raises(InputError, match="limit is 2,500"):
        Stand(scene(brawler("Ann", "Blue", 0), brawler("Bob", "Red", 1), rows=("." * 60,) * 60), "Ann", range(3600))


@pytest.mark.parametrize(
    ("rates", "ends"),
    [
        # Widths of 0.10, 0.14 and 0.40: the median is 0.14, and the middle of 0.48 and 0.54 is 0.51.
        ([(0.48, 0.43, 0.53), (0.50, 0.43, 0.57), (0.54, 0.34, 0.74)], (0.37, 0.65)),
        ([(0.2, 0.15, 0.25), (0.8, 0.75, 0.85)], (0.2, 0.8)),
        ([(1.0, 0.9, 1.0), (0.98, 0.89, 0.99)], (0.8, 1.0)),
        ([(0.0, 0.0, 0.1)], (0.0, 0.2)),
        ([(0.5, 0.1, 0.9)], (0.0, 1.0)),
        ([], (0.0, 1.0)),
    ],
)
def test_the_colours_reach_an_intervals_width_either_side(rates, ends):
    figures = [Figure("", value=value, low=low, high=high) for value, low, high in rates]
    assert colour_range(figures) == pytest.approx(ends)


def test_cells_that_differ_by_chance_share_the_middle_of_the_scale():
    study = Stand(
        scene(brawler("Ann", "Blue", 0, 0), brawler("Bob", "Red", 3, 0), rows=("....",)), "Ann", range(3), 200
    )
    ledgers = [Ledger(1) for _ in study.batches]
    for ledger, wins in zip(ledgers, (96, 100, 104), strict=True):
        ledger.done = ledger.tallies[0].fights = 200
        ledger.tallies[0].counts["win", study.side] = wins
    heat = study.describe(ledgers).heats[0]
    # Wilson's interval for 96 of 200 is 2 × 1.96 × √(0.48 × 0.52 × 200 + 1.96² / 4) / (200 + 1.96²) = 0.1372 wide.
    assert (heat.low, heat.high) == pytest.approx((0.5 - 0.1372, 0.5 + 0.1372), abs=1e-4)
