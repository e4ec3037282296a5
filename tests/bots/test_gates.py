"""Where defenders stand to shut the enemy out of an area."""

import random
from itertools import combinations

import pytest

from simulator.bots.gates import narrowest
from simulator.fight.session import Session
from simulator.files import shipped
from tests.fight.encounter_kit import SYSTEMS, area, encounter
from tests.kit import fighter


def ways_of(rows):
    return encounter(rows=rows, system="threshold").rules.guides.ways


def walkable(ways, inside, filled):
    seen, waiting = set(inside - filled), list(inside - filled)
    while waiting:
        for step in ways.steps(waiting.pop(), 1):
            if step.to not in seen | filled:
                seen.add(step.to)
                waiting.append(step.to)
    return seen


def test_the_gate_is_the_inner_end_of_the_narrowest_passage():
    gate = narrowest(ways_of(["..##..#..", ".........", "..##....."]), {0, 9, 18}, {8}, 2)
    assert gate.posts.cells == {11}
    assert gate.guarded.cells == {0, 1, 9, 10, 11, 18, 19}


def test_open_ground_has_no_gate():
    assert narrowest(ways_of(["......"] * 3), {0, 6, 12}, {11}, 2) is None


@pytest.mark.parametrize("seed", range(40))
def test_no_fewer_cells_would_do(seed):
    """Against trying every set of up to three cells."""
    dice = random.Random(seed)
    rows = ["." + "".join(dice.choices(".#", (5, 1), k=4)) + "." for _ in range(4)]
    ways, inside, outside = ways_of(rows), {0, 6, 12, 18}, {5, 23}
    floor = [cell for cell, symbol in enumerate("".join(rows)) if symbol == "." and cell not in outside]
    sets = (set(cells) for count in range(4) for cells in combinations(floor, count))
    fewest = next((len(cells) for cells in sets if outside.isdisjoint(walkable(ways, inside, cells))), None)
    gate = narrowest(ways, inside, outside, 3)
    assert (None if gate is None else len(gate.posts.cells)) == fewest
    assert gate is None or outside.isdisjoint(walkable(ways, inside, gate.posts.cells))


def corridor(system, guard, orc, hall=(0, 0, 1, 2), more=()):
    """The hall is six cells, and the cell (3, 1) shuts the only way to it."""
    hold = [{"side": "Blue", "kind": "hold", "area": "Hall", "rounds": 3}]
    sturdy = {"level": 10} if system == "clash" else {"hp": 60}
    fighters = fighter("Ann", "Blue", *guard, **sturdy), fighter("Orc", "Red", *orc), *more
    rows = ["...##.....", "..........", "...##....."]
    return encounter(*fighters, rows=rows, areas=[area("Hall", hall)], goals=hold, system=system, order=["Ann"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_guard_goes_to_the_gate_and_holds_a_hall_that_it_could_not_fill(system):
    for seed in range(5):
        session = Session(corridor(system, (1, 0), (8, 1)), seed)
        session.play_on()
        assert session.fight.winner == 0 and session.fight.fighters[0].cell == 13


def test_a_guard_does_not_make_for_a_gate_that_the_enemy_is_nearer_to():
    scene = corridor("threshold", (9, 0), (5, 1))
    assert not scene.bot.objectives.is_stationed(scene.start(), scene.start().fighters[0], 13)


@pytest.mark.parametrize(("start", "station"), [((2, 1), 0), ((3, 1), 13)])
def test_guards_who_could_fill_the_area_keep_to_the_gate_only_if_they_start_in_it(start, station):
    scene = corridor("threshold", start, (8, 1), hall=(0, 0, 0, 1), more=[fighter("Bob", "Blue", 1, 2)])
    fight = scene.start()
    assert [cell for cell in (0, 13) if scene.bot.objectives.is_stationed(fight, fight.fighters[0], cell)] == [station]


def test_the_guards_of_the_example_stay_on_the_bridge_while_both_stand():
    scene = next(each for each in shipped.examples() if each.key.startswith("d6/05")).load()
    for seed in range(10):
        session = Session(scene, seed)
        session.play_on()
        for fight in (moment.fight for moment in session.moments):
            if all(each.in_fight for each in fight.fighters[:2]):
                assert [fight.board.xy(each.cell) for each in fight.fighters[:2]] == [(5, 3), (5, 4)]
