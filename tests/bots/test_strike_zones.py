"""The cells that a fighter could strike after a move."""

import random

import pytest

from simulator.fight import reach
from simulator.fight.paths import Search
from simulator.files.building import build_scene
from tests.audit.matchups import rows_of
from tests.bots.test_positions import scene_of


def in_zone(scene):
    """The strike zone of the first fighter."""
    fight = scene.rules.new_fight(0)
    zone = scene.bot.stance.zones.of(fight, fight.fighters[0])
    return {cell for cell in range(len(fight.board.terrain)) if zone.holds(cell, 1)}


@pytest.mark.parametrize(
    ("name", "row", "last"),
    [
        ("Bandit", ".........", 3),
        ("Bandit", ".~.......", 2),
        ("Bandit", "..#......", 1),
        ("Pikeman", ".........", 4),
        ("Pikeman", "..=......", 3),
    ],
)
def test_a_strike_zone_is_a_walk_and_a_blow(name, row, last):
    """A walk is two cells, or one if that is rough. A sword reaches one more, and a pike two, even over a barrier."""
    scene = scene_of("d6", (name, "Blue", 0, 0), ("Bandit", "Red", 8, 0), rows=[row])
    assert max(cell for cell in in_zone(scene) if row[cell] == ".") == last


def test_a_very_long_stride_goes_by_the_ruler():
    """It walks 30 m and strikes 2 m more, which is 16 cells. The wall is not seen."""
    scene = scene_of(
        "d6", ("Bandit", "Blue", 0, 0), ("Bandit", "Red", 23, 0), rows=["..#" + "." * 21], rules={"move_m": 30}
    )
    assert in_zone(scene) == set(range(17))


@pytest.mark.parametrize(("diagonal", "last"), [("equal", 3), ("alternating", 2)])
def test_a_strike_zone_counts_diagonals_as_the_map_does(diagonal, last):
    """Two diagonal steps cost 4 m, which is a walk, or 6 m where every second one counts double."""
    plain = scene_of("d6", ("Bandit", "Blue", 0, 0), ("Bandit", "Red", 5, 0), rows=["......"] * 6).document
    zone = in_zone(build_scene({**plain, "map": {**plain["map"], "diagonal": diagonal}}))
    assert max(step for step in range(6) if 7 * step in zone) == last


def test_a_strike_zone_goes_through_other_fighters():
    """They will have moved by the time it matters."""
    assert max(in_zone(scene_of("d6", ("Bandit", "Blue", 0, 0), ("Bandit", "Red", 1, 0), rows=["." * 9]))) == 3


def test_an_archer_has_no_strike_zone():
    assert not in_zone(scene_of("d6", ("Archer", "Blue", 0, 0), ("Bandit", "Red", 8, 0)))


@pytest.mark.parametrize("name", ["Bandit", "Pikeman", "Ogre"])
@pytest.mark.parametrize("seed", range(4))
def test_a_strike_zone_is_what_the_rules_allow_when_nobody_is_in_the_way(name, seed):
    rows = [list(row) for row in rows_of("cluttered", random.Random(seed))]
    for x, y in ((5, 5), (6, 5), (5, 6), (6, 6), (17, 0)):
        rows[y][x] = "."
    scene = scene_of("d6", (name, "Blue", 5, 5), ("Bandit", "Red", 17, 0), rows=["".join(row) for row in rows])
    fight = scene.rules.new_fight(0)
    me = fight.fighters[0]
    stands = Search(fight, me, 4.0).costs
    floor = {cell for cell in range(len(fight.board.terrain)) if fight.board.fits(cell, 1, 0)}
    struck = {
        cell
        for cell in floor
        if any(reach.between(fight, me, stand, me.reach, me.mode, cell, 1, None) for stand in stands)
    }
    own = set(fight.board.footprint(me.cell, me.size))
    assert (in_zone(scene) & floor) - own == struck - own
