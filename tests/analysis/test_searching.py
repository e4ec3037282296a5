"""The searches, against made-up win chances whose best answers are known."""

import math
import random
from itertools import product

import pytest

from simulator.analysis.search.climbing import best_builds
from simulator.analysis.search.ladders import Levers, Step
from simulator.analysis.search.racing import Race, Record
from simulator.analysis.search.spending import Shop, prices
from simulator.analysis.search.tuning import Band, Tuning
from simulator.errors import InputError
from tests.analysis.kit import brawler
from tests.kit import fighter, scene


class Coin:
    """Measures candidates by their true chances, and counts the fights."""

    def __init__(self, chance, seed=0):
        self.chance, self.lots, self.fights = chance, random.Random(seed), 0

    def __call__(self, candidates, fights):
        yield from ()
        self.fights += fights * len(candidates)
        hits = [sum(self.lots.random() < p for _ in range(fights)) for p in map(self.chance, candidates)]
        return [Record(fights, each, each) for each in hits]


def outcome(steps):
    with pytest.raises(StopIteration) as end:
        next(steps)
    return end.value.value


def logistic(x):
    return 1 / (1 + math.exp(-x))


def test_a_race_finds_the_best_within_its_fights_and_drops_losers_early():
    coin = Coin(lambda n: 0.7 if n == 37 else n / 200)
    leaders = outcome(Race(coin, lambda _, record: record.rate, 10_000).run(range(100), 20_000, 3))
    assert next(iter(leaders)) == 37
    assert coin.fights <= 20_000
    assert leaders[37].fights > 3 * 20_000 / 100


def swordsman():
    sheet = {"attributes": {"str": 14}, "skills": {"swords": 12}, "main_hand": "broadsword", "off_hand": "small shield"}
    return scene(fighter("Ann", "Blue", 1, 1, **sheet), brawler("Bob", "Red", 2))


def worth(weapon, strength, con, swords, shield):
    """The greatsword is the worst sword below STR 16 and the best from there, and STR 17 adds a die."""
    arm = {"broadsword": 0, "longsword": 0.2, "greatsword": 0.9 if strength >= 16 else -1}.get(weapon)
    skill = -1 if arm is None else arm + 0.13 * (swords - 12)
    return logistic(skill + 0.45 * (strength >= 17) + 0.06 * (con - 10) + 0.15 * shield - 1.8)


@pytest.mark.parametrize("seed", range(2))
def test_the_best_of_many_builds_is_found_past_two_breakpoints(seed):
    built = swordsman()
    shop = Shop(built, 0, 10, prices(built, 0))

    def chance(purchase):
        sheet = shop.sheet(purchase)
        scores = {"con": 10, **sheet["attributes"]}
        return worth(sheet["main_hand"], scores["str"], scores["con"], sheet["skills"]["swords"], "off_hand" in sheet)

    splits = [(a, b, 10 - a - b) for a, b in product(range(7), range(8)) if a + b <= 10]
    best = max(worth("greatsword", 14 + a, 10 + c, 12 + b, False) for a, b, c in splits)
    coin = Coin(chance, seed)
    found = outcome(best_builds(shop, coin, 180_000, seed, lambda leaders: None))
    assert chance(found[0]) > best - 0.02
    assert coin.fights <= 180_000
    assert len(set(found)) == 4
    assert all(shop.left(each) == 0 for each in found)


def test_costs_caps_and_locks_bind_every_candidate():
    built, seen = swordsman(), []
    costs = {"attributes": 2, "fighters.Ann.armor": 3, "weapons.longsword": 1}
    listed = prices(built, 0, (), costs, {"Skills": 13}, ["attributes.con", "off_hand", "weapons.mace"])
    shop = Shop(built, 0, 6, listed)
    outcome(best_builds(shop, Coin(lambda each: seen.append(shop.sheet(each)) or 0.5), 20_000, 0, lambda _: None))
    for sheet in seen:
        scores, skills = {"agl": 10, **sheet["attributes"]}, sheet["skills"]
        bought = 2 * (scores["str"] + scores["agl"] - 24) + sum(each - 5 for each in skills.values()) - 7
        assert bought + 3 * sheet.get("armor", 0) + (sheet["main_hand"] == "longsword") <= 6
        assert (max(skills.values()) <= 13, "con" in scores, sheet["off_hand"]) == (True, False, "small shield")
    assert any(sheet.get("armor") for sheet in seen)
    assert {"mace", "greatsword"}.isdisjoint(sheet["main_hand"] for sheet in seen)


def test_a_path_that_points_cannot_go_to_is_refused():
    with pytest.raises(InputError, match=r'vary: points cannot go to "skills.sword".*did you mean "skills.swords"'):
        prices(swordsman(), 0, ["skills.sword"])


@pytest.mark.parametrize("text", ["5%..10%", "5..10%", "0.05..0.1", " 10 % to 5 % ", "5-10", "7,5%", (0.05, 0.1)])
def test_a_range_is_read_as_people_write_it(text):
    assert Band.read(text, "wipe") == pytest.approx((0.05, 0.1))


@pytest.mark.parametrize("text", ["", "often", "5%..120%", "-5%", "nan"])
def test_what_is_no_range_is_refused(text):
    with pytest.raises(InputError, match="wipe: expected a range"):
        Band.read(text, "wipe")


def tuned(band, vary=(), steepness=1.0):
    goblins = [brawler(f"Goblin {n}", "Red", 6, n - 1, hp=6) for n in range(1, 6)]
    built = scene(brawler("Ann", "Blue", 0), brawler("Ogre", "Red", 4, hp=30), *goblins)

    def chance(step):
        now = dict(step.changes)

        def threat(name, hp):
            skill, armor = now.get(f"fighters.{name}.skills.swords", 10), now.get(f"fighters.{name}.armor", 0)
            return now.get(f"fighters.{name}.hp", hp) * skill / 10 * 1.15**armor

        ogres, many = now.get("fighters.Ogre.copies", 1), now.get("fighters.Goblin.copies", 5)
        return logistic(steepness * 5 * math.log((ogres * threat("Ogre", 30) + many * threat("Goblin", 6)) / 60) - 4.6)

    coin, levers = Coin(chance), Levers(built, range(1, 7), vary)
    _, steps = outcome(Tuning(band, coin, 800).search(lambda side: levers.ladders(side < 0), 24_000))
    assert coin.fights <= 32_000
    return steps, chance


def test_a_change_names_each_fighter_once():
    step = Step(words=("Guard: copies 1 → 2", "Ogre: HP 30 → 40", "Guard: HP 12 → 28"))
    assert step.label == "Guard: copies 1 → 2, HP 12 → 28; Ogre: HP 30 → 40"


def test_balance_finds_different_small_changes_in_the_range():
    steps, chance = tuned(Band(0.05, 0.1))
    assert len({step.paths for step in steps}) == 3
    assert all(0.045 < chance(step) < 0.105 for step in steps)
    assert max(step.size for step in steps) < 0.6  # Half as many HP again, which is 0.41, are enough.


def test_balance_combines_changes_that_each_fall_short():
    steps, chance = tuned(Band(0.2, 0.3), ["Ogre.skills.swords", "Goblin.skills.swords"], 1.2)
    assert len(steps[0].paths) == 2
    assert 0.19 < chance(steps[0]) < 0.31


def test_balance_gives_the_nearest_to_what_cannot_be_met():
    steps, _ = tuned(Band(0.8, 0.9), ["Ogre.skills.swords"])
    assert dict(steps[0].changes)["fighters.Ogre.skills.swords"] >= 18
