"""Small `d6` fights whose dice the tests type."""

from simulator.fight.actions import MOVE, Action
from simulator.fight.session import Session
from tests import kit


def fighter(name, x, y=2, side=None, mighty=3, deft=3, smart=2, **sheet):
    """With the default attributes it has +3 to attack and to defend, 4 HP, and is down at 3 wounds."""
    side = side or ("Blue" if name.startswith("A") else "Red")
    return kit.fighter(name, side, x, y, attributes={"mighty": mighty, "deft": deft, "smart": smart}, **sheet)


def scene(*fighters, **rules):
    return kit.scene(*fighters, system="d6", **rules)


def duel(a=None, b=None, **rules):
    """Ann, with a club that deals 2, beside Bob."""
    ann = fighter("Ann", 2, **{"main_hand": CLUB, **(a or {})})
    return Script(scene(ann, fighter("Bob", 3, **{"main_hand": CLUB, **(b or {})}), **rules))


CLUB = {"name": "club", "class": "blunt", "damage": 2}


class Script(kit.Script):
    """Initiative is typed too, so that turns go as the fighters are listed in every round."""

    def __init__(self, built):
        self.session = Session(built, 0, range(len(built.entries)))
        self.session.typed = True
        self.session.step()
        self._initiative()

    def _initiative(self):
        while getattr(self.question, "why", "") == "initiative":
            self.session.give_dice([6 - self.question.who])

    def end_turn(self):
        self.session.act(Action("end"))
        self._initiative()
        return self

    def do(self, action, *script):
        self.begin(action, *script)
        self._initiative()
        assert self.question is None, f"the script ran out at {self.question}"
        return self

    def attack(self, target, *script, **how):
        return self.do(self.blow(target, **how), *script)

    def blow(self, target, shot="", part=None, **more):
        if part is not None:
            return Action("attack", self[target].id, option="part", amount=PARTS.index(part))
        return Action("attack", self[target].id, option=shot, **more)

    def step_to(self, *cells):
        path = tuple(self.cell(*cell) for cell in cells)
        return Action(MOVE, cell=path[-1], path=path)

    def gm(self, name, condition, on=True):
        return self.do(Action("gm_condition", self[name].id, option=condition, amount=int(on)))

    def status(self, name):
        return self.fight.rules.status(self.fight, self[name])

    def conditions(self, name):
        return self.status(name).conditions


PARTS = ("head", "chest", "leg", "hand", "arm", "gut")
