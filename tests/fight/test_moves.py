"""Movement, doors, turns and the ways a fight ends."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.board import DIAGONALS
from simulator.fight import overlays, reach, turns
from simulator.fight.actions import DOOR, GM_HP, MOVE, Action
from simulator.fight.paths import Search, path_cost
from simulator.fight.session import Session
from tests.kit import Script, scene, wins
from tests.rules.threshold.common import attack, duel, man

LONG = ("." * 14,) * 3
THE_DOOR = [{"kind": "door", "from": [3, 0], "to": [3, 1]}]


def costs(built, limit=100.0):
    fight = built.start()
    return {built.board.xy(cell): cost for cell, cost in Search(fight, fight.fighters[0], limit).costs.items()}


@pytest.mark.parametrize(("diagonal", "metres"), list(zip(DIAGONALS, (6, 8, 6 * 2**0.5, 12), strict=True)))
def test_a_path_costs_its_steps_by_the_diagonal_rule(diagonal, metres):
    assert costs(scene(man("A", "Blue", 0, 0), diagonal=diagonal))[3, 3] == pytest.approx(metres)


def test_alternating_diagonals_are_counted_across_the_moves_of_a_turn():
    fight = duel(apart=6, diagonal="alternating")
    assert fight.do(Action(MOVE, cell=fight.cell(2, 2))).do(Action(MOVE, cell=fight.cell(3, 3)))["A"].move_left == 4


def test_allies_can_be_passed_but_not_stopped_on_and_enemies_not_at_all():
    built = scene(man("A", "Blue", 0, 0), man("B", "Blue", 1, 0), man("C", "Red", 4, 0), rows=["..~..."])
    assert costs(built) == {(0, 0): 0, (2, 0): 6, (3, 0): 8}


def test_a_large_fighter_needs_room_and_pays_for_any_rough_cell_that_it_enters():
    assert costs(scene(man("A", "Blue", 0, 0, size=2), rows=["..~.#.", "......"])) == {(0, 0): 0, (1, 0): 4, (2, 0): 6}


def test_a_door_on_the_way_is_opened_for_2_m():
    fight = Script(scene(man("A", "Blue", 1, 0), man("B", "Red", 7, 0), rows=["." * 8], segments=THE_DOOR))
    assert (fight.do(Action(MOVE, cell=3))["A"].move_left, fight.fight.shut) == (4, 0)
    assert (fight.do(Action(DOOR, item=0))["A"].move_left, fight.fight.shut) == (2, 1)


def test_a_shut_door_blocks_a_blow():
    fight = Script(scene(man("A", "Blue", 2, 0), man("B", "Red", 3, 0), rows=["." * 8], segments=THE_DOOR))
    assert fight.refusal(attack()) == "A shut door is in the way"
    assert fight.do(Action(DOOR, item=0)).refusal(attack()) == ""


def test_a_move_beyond_the_first_is_a_dash():
    fight = duel(apart=12, rows=LONG)
    assert fight.refusal(Action(MOVE, cell=fight.cell(12, 0))) == "No path of 20 m or less leads there"
    assert fight.do(Action(MOVE, cell=fight.cell(7, 1)))["A"].actions == 0
    assert duel(apart=12, rows=LONG, move_m=12).do(Action(MOVE, cell=fight.cell(7, 1)))["A"].actions == 1


def test_the_move_comes_before_or_after_the_action_but_not_around_it():
    assert duel().do(attack(), "Take it", 20).refusal(Action(MOVE, cell=0)) == ""
    fight = duel(apart=2)
    assert fight.do(Action(MOVE, cell=fight.cell(2, 1))).do(attack(), "Take it", 20).fight.actor == 1


@pytest.mark.parametrize(("initiative", "orders"), [("each_round", 2), ("once", 1)])
def test_order_is_drawn_each_round_or_once(initiative, orders):
    fight = duel(initiative=initiative)
    assert len({fight.next_round().fight.order for _ in range(12)}) == orders


def test_every_order_is_equally_likely():
    built = scene(man("A", "Blue", 0, 0), man("B", "Red", 1, 0), man("C", "Red", 2, 0))
    seen = Counter()
    for seed in range(1200):
        session = Session(built, seed)
        session.step()
        seen[session.fight.order] += 1
    assert len(seen) == 6 and all(150 < count < 250 for count in seen.values())


def test_three_sides_fight_on_until_one_is_left():
    fight = duel({}, {}, man("C", "Green", 5, 1))
    assert not fight.do(Action(GM_HP, 1, amount=0)).fight.over
    assert fight.do(Action(GM_HP, 0, amount=0)).log.endswith("A win for Green in round 1.")
    fight.begin(Action(GM_HP, 0, amount=3))
    assert not fight.fight.over


def test_the_round_cap_is_a_draw():
    fight = duel(max_rounds=1).end_turn().end_turn().fight
    assert (fight.over, fight.winner, fight.reason) == (True, -1, turns.ROUND_CAP)


@pytest.mark.parametrize(
    ("row", "weapon", "stuck"), [(".#.", "long spear", True), (".=.", "mace", True), (".=.", "long spear", False)]
)
def test_sides_that_can_never_reach_each_other_draw_at_once(row, weapon, stuck):
    session = Session(scene(man("A", "Blue", 0, 0, main_hand=weapon), man("B", "Red", 2, 0), rows=[row]))
    session.step()
    assert session.fight.reason == (turns.STALEMATE if stuck else "")


@pytest.mark.parametrize("plan", ["default", "basic"])
def test_bots_find_each_other_through_a_maze_on_a_large_map(plan):
    rows = ["." * 40 if y % 6 != 5 else "#" * 38 + ".." if y % 12 == 5 else ".." + "#" * 38 for y in range(28)]
    tally = wins(scene(man("A", "Blue", 0, 0, plan=plan), man("B", "Red", 20, 27, plan=plan), rows=rows), 6)
    assert tally["Blue"] + tally["Red"] >= 4


@given(st.lists(st.text(".~=#..", min_size=5, max_size=5), min_size=5, max_size=5), st.sampled_from(DIAGONALS))
def test_searched_costs_match_relaxing_every_step(rows, diagonal):
    built = scene(man("A", "Blue", 0, 0), rows=["." + rows[0][1:], *rows[1:]], diagonal=diagonal)
    fight, best = built.start(), {(0, False): 0.0}
    for _ in range(25):
        for (cell, odd), cost in list(best.items()):
            for step in built.board.steps(cell, 1):
                node, price = (step.to, odd != step.diagonal), cost + (step.odd_cost if odd else step.cost)
                best[node] = min(best.get(node, 1e9), price)
    search = Search(fight, fight.fighters[0], 1000.0)
    assert search.costs == pytest.approx({cell: min(best.get((cell, odd), 1e9) for odd in (0, 1)) for cell, _ in best})
    assert all(path_cost(fight, fight.fighters[0], search.path(c)) == pytest.approx(m) for c, m in search.costs.items())


@pytest.mark.parametrize(("metres", "cells"), [(2.0, 12), (4.0, 32)])
def test_a_2x2_fighter_threatens_12_cells_or_32(metres, cells):
    fight = scene(man("A", "Blue", 3, 3, size=2), rows=["." * 8] * 8).start()
    assert len(reach.reach_cells(fight, fight.fighters[0], metres, reach.mode_for(metres))) == cells


def test_the_threat_view_counts_enemies():
    fight = scene(
        man("A", "Blue", 0, 0), man("B", "Red", 2, 0), man("C", "Red", 3, 0, main_hand="halberd"), rows=["." * 7]
    ).start()
    marks = overlays.threat_marks(fight, fight.fighters[0])
    assert {mark.cell: mark.label for mark in marks} == {1: "2", 2: "1", 3: "1", 4: "1", 5: "1"}
