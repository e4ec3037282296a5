"""Picking the nearest of several fighters, without drawing dice."""

from __future__ import annotations

from simulator.board import Board
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight


def by_luck(fight: Fight, tied: list[Fighter]) -> Fighter:
    """One of several equally good fighters, as the round's seeded draw has it."""
    return tied[(fight.luck >> 1) % len(tied)]


def nearest(fight: Fight, me: Fighter, among: list[Fighter]) -> Fighter:
    """The nearest of `among`, which is not empty, as the crow flies."""
    best = among[0]
    if len(among) == 1:
        return best
    board = fight.board
    if fight.rules.largest > 1:
        aparts = [_centres_apart(board, me, other) for other in among]
        least = min(aparts)
        return by_luck(fight, [other for place, other in enumerate(among) if aparts[place] == least])
    squares, spots = board.squares or board.measure(), board.spots
    home, least = spots[me.cell], 1 << 29
    tied: list[Fighter] | None = None
    for other in among:
        if squares[spots[other.cell] - home] <= least:
            apart = squares[spots[other.cell] - home]
            tied = None if apart < least else [best, other] if tied is None else [*tied, other]
            best, least = other, apart
    return best if tied is None else by_luck(fight, tied)


def _centres_apart(board: Board, me: Fighter, other: Fighter) -> int:
    """The square of the distance between two fighters' centres, in half cells."""
    dx = 2 * (board.xs[other.cell] - board.xs[me.cell]) + other.size - me.size
    dy = 2 * (board.ys[other.cell] - board.ys[me.cell]) + other.size - me.size
    return dx * dx + dy * dy
