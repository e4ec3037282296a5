"""Two plain fighters to test one rule at a time: skill 12, no Talent Die, no armor, 30 HP, a 2d6 broadsword."""

from simulator.fight.actions import MAIN, Action
from simulator.rules.threshold import terms
from tests.kit import Script, fighter, scene

SKILLS = dict.fromkeys(("swords", "spears", "knives", "shields", "bows", "axes", "evade", "brawling", "crafts"), 12)


def man(name, side, x, y, **sheet):
    return fighter(name, side, x, y, **{"hp": 30, "skills": SKILLS, "main_hand": "broadsword", **sheet})


def duel(a=None, b=None, *others, apart=1, **rules):
    return Script(scene(man("A", "Blue", 1, 1, **a or {}), man("B", "Red", 1 + apart, 1, **b or {}), *others, **rules))


def attack(target=1, hand=MAIN, stunt="", hp=0, **more):
    return Action(terms.ATTACK, target, hand=hand, option=stunt, amount=hp, **more)


def wear(fight, item):
    return "broken" if item in fight.broken else "damaged" if item in fight.damaged else "sound"


def stats(**attributes):
    return {"attributes": attributes}
