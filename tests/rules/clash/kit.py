"""Small clash scenes, and a fight in which the test types every die."""

import tomllib
from importlib.resources import files

from simulator.fight.actions import MOVE, Action
from simulator.rules.clash import terms
from tests import kit

STOCK = {
    each["name"]: each
    for each in tomllib.loads(files("resources").joinpath("systems/clash/fighters.toml").read_text("utf-8"))["fighters"]
}


def blue(x=0, y=0, name="A", **sheet):
    return kit.fighter(name, "Blue", x, y, **{"main_hand": "sword", **sheet})


def red(x=1, y=0, name="B", **sheet):
    return kit.fighter(name, "Red", x, y, **{"main_hand": "sword", **sheet})


def scene(*fighters, rows=("." * 14,) * 5, **more):
    return kit.scene(*fighters, rows=rows, system="clash", **more)


def script(*fighters, **more):
    """With the default sheet each has three pools of 6 HP, and no bonus to any Test."""
    return kit.Script(scene(*fighters, **more))


def attack(aim="main", target=1, **more):
    return Action(terms.ATTACK, target, option=aim, **more)


def walk(play, *points):
    """A move to one point by the cheapest path, or along several."""
    cells = tuple(play.cell(*point) for point in points)
    return Action(MOVE, cell=cells[-1], path=cells if len(cells) > 1 else ())


def condition(play, name, given):
    play.do(Action("gm_condition", play[name].id, option=given, amount=1))


def conditions(play, name):
    return play.fight.rules.status(play.fight, play[name]).conditions
