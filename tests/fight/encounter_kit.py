"""Small encounters for the tests."""

from simulator.fight.actions import END_TURN, MOVE, Action
from simulator.fight.session import Session
from simulator.files.building import build_scene

SYSTEMS = ("threshold", "d6", "clash")


def encounter(*fighters, rows=("........",) * 5, doors=(), **keys):
    """`doors` are (x, keys) pairs, each across the whole height of the map."""
    segments = [{"kind": "door", "from": [x, 0], "to": [x, len(rows)], **flags} for x, flags in doors]
    return build_scene({"map": {"rows": list(rows), "segments": segments}, "fighters": list(fighters), **keys})


def area(name, *cells, **keys):
    return {"name": name, "cells": [list(each) * (4 // len(each)) for each in cells], **keys}


class Game:
    """A fight that has begun, in which the test takes every turn and the seeded dice roll."""

    def __init__(self, scene, seed=0):
        self.session = Session(scene, seed)
        self.session.step()

    @property
    def fight(self):
        return self.session.fight

    @property
    def log(self):
        return [event.text for event in self.session.events()]

    def __getitem__(self, name):
        return next(each for each in self.fight.fighters if each.name == name)

    def at(self, name):
        return self.fight.board.xy(self[name].cell)

    def act(self, kind, who=None, at=None, **fields):
        cell = -1 if at is None else self.fight.board.cell(*at)
        self.session.act(Action(kind, -1 if who is None else self[who].id, cell, **fields))
        return self

    def move(self, x, y):
        return self.act(MOVE, at=(x, y))

    def turns(self, until_round):
        """End turns until a round begins or the fight ends; gives each as (round, name)."""
        taken = []
        while not self.fight.over and self.fight.round < until_round:
            taken.append((self.fight.round, self.fight.fighters[self.fight.actor].name))
            self.session.act(END_TURN)
        return taken

    def result(self):
        assert self.fight.over
        return self.fight.rules.sides[self.fight.winner] if self.fight.winner >= 0 else None, self.fight.reason
