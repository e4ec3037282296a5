"""Scenes whose win chances are known, and ways to check a study against fights played one by one."""

from collections import Counter
from fractions import Fraction
from functools import cache

from simulator.files.building import build_scene
from simulator.files.shipped import examples
from tests.kit import fighter, scene

ROOM = ("....",) * 3


def brawler(name, side, x, y=1, skill=10, hp=1, damage="d6", **sheet):
    blade = {"name": "blade", "skill": "swords", "damage": damage}
    return fighter(name, side, x, y, plan="basic", hp=hp, skills={"swords": skill}, main_hand=blade) | sheet


def duel(blue=None, red=None, **rules):
    """Two `basic` fighters side by side, by default with 1 HP each."""
    return scene(brawler("Ann", "Blue", 1, **blue or {}), brawler("Bob", "Red", 2, **red or {}), rows=ROOM, **rules)


def fitted_duel(**blue):
    """Ann has the default bot with an order of her own, and Bob is `basic`."""
    return duel({"plan": [{"do": "attack"}], "hp": 5, **blue}, {"hp": 5})


def sudden_death(blue_skill, red_skill):
    """The chance that Blue lands the first blow, when a coin decides who goes first in each round."""
    blue, red = Fraction(blue_skill, 20), Fraction(red_skill, 20)
    return float((blue + (1 - red) * blue) / 2 / (1 - (1 - blue) * (1 - red)))


def walled_off():
    return scene(brawler("Ann", "Blue", 0), brawler("Bob", "Red", 3), rows=(".#..",) * 3)


def endless():
    """A scene in which one fight takes many seconds, even compiled."""
    crowd = [
        brawler(f"F{x}-{y}", ("Blue", "Red")[x % 2], x, y, hp=9999, damage=1) for x in range(20) for y in range(20)
    ]
    return scene(*crowd, rows=("." * 20,) * 20, max_rounds=1000)


@cache
def smallest_example(system):
    """A shipped scene, with two fighters a side at most."""
    built = min((each.load() for each in examples() if each.system == system), key=lambda built: len(built.entries))
    teams = [[each for each in built.document["fighters"] if each["side"] == side][:2] for side in built.sides]
    return build_scene(built.document | {"fighters": [each for team in teams for each in team]})


def finished(sample):
    """A sample's fight, after bots have stepped a session through it."""
    session = sample.session()
    session.play_on()
    assert session.finished
    return session.fight


def count(fights):
    """Wins by side name, and draws under None."""
    return Counter(fight.rules.sides[fight.winner] if fight.winner >= 0 else None for fight in fights)


def within(figure, truth, widths=2):
    """Whether `truth` is within twice the interval's reach, which a sound estimate misses once in 10,000 times."""
    return abs(figure.value - truth) <= widths * (figure.high - figure.low) / 2


def row(result, table, name):
    """One row of a result's table, by column."""
    found = next(each for each in result.tables if each.key == table)
    return dict(zip(found.columns, next(each for each in found.rows if each[0].text == name), strict=True))
