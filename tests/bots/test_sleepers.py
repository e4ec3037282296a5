"""Which sleeping enemy a bot goes for."""

import pytest

from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.rules import SYSTEM_KEYS


def first_attacked(system, **more):
    """The King is 3 cells from Ann as the crow flies and over 20 on foot; the Guard is 10 the other way."""
    fighters = [
        {"name": "Ann", "side": "Blue", "at": [10, 0]},
        {"name": "Guard", "side": "Red", "at": [0, 0], "group": "Gate"},
        {"name": "King", "side": "Red", "at": [10, 3], "group": "Hall"},
    ]
    groups = [{"name": name, "wakes": "attacked"} for name in ("Gate", "Hall")]
    rows = ["." * 21, "." * 21, "#" * 20 + ".", "." * 21]
    scene = {"system": system, "map": {"rows": rows}, "fighters": fighters, "groups": groups}
    session = Session(build_scene(scene | more))
    while not session.fight.attacks and session.step():
        pass
    return next(fighters[each.target]["name"] for each in session.events() if each.kind == "attack")


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_a_bot_goes_for_the_sleeper_who_is_nearest_by_path(system):
    assert first_attacked(system) == "Guard"


def test_a_sleeper_that_its_goal_names_comes_first():
    assert first_attacked("threshold", goals=[{"side": "Blue", "kind": "defeat", "who": "King"}]) == "King"
