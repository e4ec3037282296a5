"""Dice: notation, rolling and exact distributions."""

from simulator.dice.expression import Dice, parse
from simulator.dice.notation import ambiguity
from simulator.dice.rolls import Keep, Roll, Source

__all__ = ["Dice", "Keep", "Roll", "Source", "ambiguity", "parse"]
