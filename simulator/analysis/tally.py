"""Counting fights. Every total is a whole number, so no sum depends on how the fights were shared out."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from simulator.fight.records import Records, Seen
from simulator.fight.state import Fight

Key = tuple[str | int, ...]
"""Something that can be true of a fight.

| key | true when |
|---|---|
| ("win", side), ("loss", side) | the side won, or did not; losses are kept for the studied side only |
| ("draw",), ("draw", reason) | nobody won |
| ("how", winner, reason) | the result came about so |
| ("end", winner, rounds) | it ended so; the winner of a draw is -1 |
| ("wipe", side), ("death", side) | all of the side are down at the end; at least one is dead |
| ("down", id), ("dead", id) | of one fighter, at the end |
| ("fall", cell) | someone lies there at the end; it counts once for each who does |
| ("rule", counter) | the rule mattered at least once |
"""


class Outcome(NamedTuple):
    """How one of a fit's fights ended."""

    winner: int
    left: tuple[float, ...]
    """By side, from 0 to 1: the mean over its fighters of a third for standing, and the rest for their HP."""
    turns: int


def outcome_of(fight: Fight) -> Outcome:
    """Sum up a fight that is over."""
    left, counts = [0.0] * len(fight.rules.sides), [0] * len(fight.rules.sides)
    for fighter in fight.fighters:
        counts[fighter.side] += 1
        if not fighter.down:
            left[fighter.side] += (1 + 2 * fighter.hp / max(1, fighter.max_hp)) / 3
    return Outcome(fight.winner, tuple([own / count for own, count in zip(left, counts, strict=True)]), fight.tick)


class Tally:
    """What some fights of one scene came to. Its size depends on the scene, not on the number of fights."""

    def __init__(self) -> None:
        self.fights = 0
        self.attacks = 0
        self.counts: dict[Key, int] = {}
        self.firsts: dict[Key, int] = {}
        """The number of the first fight of each kind."""
        self.sums: dict[Key, int] = {}
        """Totals of ("dealt", id), ("hp_removed", id), ("overkill", id), ("taken", id) and ("rule", counter),
        ("win_hp", side), ("win_fallen", side) and ("win_dead", side) over the fights that the side won,
        and ("habit", id, kind, name) for the `Habits` of the fights that were watched."""

    def __getitem__(self, key: Key) -> int:
        return self.counts.get(key, 0)

    def add(self, later: Tally) -> None:
        """Take in fights with higher numbers."""
        self.fights += later.fights
        self.attacks += later.attacks
        for own, other in ((self.counts, later.counts), (self.sums, later.sums)):
            for key, amount in other.items():
                own[key] = own.get(key, 0) + amount
        for key, index in later.firsts.items():
            self.firsts.setdefault(key, index)

    def mean(self, key: Key) -> float:
        """One of `sums`, per fight."""
        return self.sums.get(key, 0) / self.fights if self.fights else 0.0

    def endings(self) -> list[tuple[int, int, int]]:
        """(winner, rounds, fights) for each way that fights ended, shortest first."""
        found = [(int(key[1]), int(key[2]), count) for key, count in self.counts.items() if key[0] == "end"]
        return sorted(found, key=lambda ending: (ending[1], ending[0]))

    def mean_rounds(self) -> float:
        """The average length of a fight."""
        return sum(rounds * count for _, rounds, count in self.endings()) / max(1, self.fights)

    def reasons(self) -> dict[str, int]:
        """The number of draws for each reason."""
        return {str(key[1]): self[key] for key in sorted(k for k in self.counts if k[0] == "draw" and len(k) > 1)}

    def typical(self) -> Key:
        """The commonest outcome, at the median length of the fights that had it."""
        totals: dict[int, int] = defaultdict(int)
        for winner, _, count in self.endings():
            totals[winner] += count
        seen, commonest = 0, max(sorted(totals), key=totals.__getitem__, default=-1)
        for winner, rounds, count in self.endings():
            seen += count if winner == commonest else 0
            if 2 * seen >= totals[commonest] and winner == commonest:
                return "end", winner, rounds
        return ("end",)


def won(records: Records, side: int, start: int) -> int:
    """A bit for each fight that `side` won, counted from fight `start`."""
    return sum(1 << index - start for end, found in records.ends.items() if end[0] == side for index in found)


def tally_of(records: Records, side: int) -> Tally:
    """The sums, when `side` is the studied one."""
    kinds: dict[Key, list[int]] = defaultdict(list)
    for (winner, rounds, reason), found in records.ends.items():
        keys: list[Key] = [("win", winner)] if winner >= 0 else [("draw",), ("draw", reason)]
        for key in (
            *keys,
            ("how", winner, reason),
            ("end", winner, rounds),
            *([("loss", side)] if winner != side else []),
        ):
            kinds[key] += found
    tally = Tally()
    tally.fights, tally.attacks = sum(map(len, records.ends.values())), records.attacks
    tally.counts = {key: len(found) for key, found in kinds.items()}
    tally.firsts = {key: min(found) for key, found in kinds.items()}
    tally.sums = {("habit", *habit): count for habit, count in records.habits.items()}
    if records.detailed:
        _details(records, tally)
    return tally


def _details(records: Records, tally: Tally) -> None:
    kinds: dict[Key, Seen] = {}
    for id, career in enumerate(records.careers):
        kinds["down", id], kinds["dead", id] = career.down, career.dead
        tally.sums["dealt", id], tally.sums["taken", id] = career.dealt, career.taken
        tally.sums["hp_removed", id], tally.sums["overkill", id] = career.hp_removed, career.overkill
    for side, wipe in enumerate(records.wipes):
        kinds["wipe", side], kinds["death", side] = wipe, records.deaths[side]
        cost = records.costs[side]
        tally.sums |= {("win_hp", side): cost.hp, ("win_fallen", side): cost.fallen, ("win_dead", side): cost.dead}
    for cell, seen in records.falls.items():
        kinds["fall", cell] = seen
    for counter, seen in records.rules.items():
        kinds["rule", counter], tally.sums["rule", counter] = seen, seen.total
    for key, seen in kinds.items():
        if seen.times:
            tally.counts[key], tally.firsts[key] = seen.times, seen.first


class Ledger:
    """Fights 0 to `done` - 1 of a batch: a tally for each arm, and how the arms fared on the same dice."""

    def __init__(self, arms: int) -> None:
        self.done = 0
        self.tallies = [Tally() for _ in range(arms)]
        self.only = [[0] * arms for _ in range(arms)]
        """`only[a][b]`: the fights that the studied side won in arm a and not in arm b."""
        self.outcomes: list[Outcome] = []
        """Of each fight, if the batch has `tries`; its tally then stays empty."""

    def add(self, later: Ledger) -> None:
        """Take in the fights that come next."""
        self.done += later.done
        self.outcomes += later.outcomes
        for own, other in zip(self.tallies, later.tallies, strict=True):
            own.add(other)
        self.only = [[a + b for a, b in zip(*rows, strict=True)] for rows in zip(self.only, later.only, strict=True)]
