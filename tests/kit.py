"""Small scenes and scripted dice for the rule tests."""

import tomllib
from importlib.resources import files

from simulator.fight import menu, turns
from simulator.fight.actions import END_TURN, Action
from simulator.fight.display import DiceRequest, Question
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable, fight_seed
from simulator.files.building import build_scene


def scene(*fighters, rows=("........",) * 5, system="threshold", segments=(), cell_m=2, diagonal="equal", **rules):
    board = {"rows": list(rows), "segments": list(segments), "cell_m": cell_m, "diagonal": diagonal}
    return build_scene({"system": system, "rules": rules, "map": board, "fighters": list(fighters)})


def fighter(name, side, x, y, **sheet):
    return {"name": name, "side": side, "at": [x, y], **sheet}


def example_documents(system):
    folder = files("resources").joinpath("systems", system, "examples")
    return {path.name: tomllib.loads(path.read_text("utf-8")) for path in sorted(folder.iterdir(), key=str)}


def wins(built, fights, seed=1):
    """Wins by side name, and draws under None."""
    table, tally = SampleTable(), dict.fromkeys([*built.sides, None], 0)
    for index in range(fights):
        table.reseed(fight_seed(seed, index))
        fight = built.start()
        turns.play_out(fight, table, built.bot)
        tally[built.sides[fight.winner] if fight.winner >= 0 else None] += 1
    return tally


class Script:
    """A fight in which the test plays everyone and types every die. It starts on the first fighter's turn, and the
    others follow as listed."""

    def __init__(self, built):
        listed = tuple(range(len(built.entries)))
        for seed in range(5000):
            self.session = Session(built, seed, listed)
            self.session.step()
            if self.session.fight.order == listed:
                break
        else:
            raise AssertionError("no seed gives the listed turn order")
        self.session.typed = True

    @property
    def fight(self):
        return self.session.fight

    @property
    def question(self):
        return self.session.question

    @property
    def log(self):
        return "\n".join(event.text for event in self.session.events())

    def __getitem__(self, name):
        return next(each for each in self.fight.fighters if each.name == name)

    def cell(self, x, y):
        return self.fight.board.cell(x, y)

    def at(self, name):
        return self.fight.board.xy(self[name].cell)

    def do(self, action, *script):
        """Act, then go through `script`: a number is a die's face, and text picks the option that starts so.
        The step must use the script up exactly."""
        self.begin(action, *script)
        assert self.question is None, f"the script ran out at {self.question}"
        return self

    def begin(self, action, *script):
        self.session.act(action)
        return self.go_on(*script)

    def go_on(self, *script):
        left = list(script)
        while left:
            question = self.question
            if isinstance(left[0], str):
                assert isinstance(question, Question), f"expected a choice for {left}, found {question}"
                label = left.pop(0)
                found = [option for option in question.options if option.label.startswith(label)]
                assert found, f"no {label!r} among {[option.label for option in question.options]}"
                self.session.answer(found[0].value)
            else:
                assert isinstance(question, DiceRequest), f"expected dice for {left}, found {question}"
                count = len(question.sides)
                self.session.give_dice(left[:count])
                del left[:count]
        return self

    def option(self, label):
        return next(option for option in self.question.options if option.label.startswith(label))

    def refusal(self, action: Action):
        return menu.refusal(self.fight, action)

    def turn_of(self, name):
        """End turns until it is this fighter's, letting the seeded dice make any rolls on the way."""
        while self.fight.actor != self[name].id:
            self.end_turn()
        return self

    def end_turn(self):
        self.session.act(END_TURN)
        while self.question is not None:
            self.session.step()
        return self

    def next_round(self):
        now = self.fight.round
        while self.fight.round == now:
            self.end_turn()
        return self
