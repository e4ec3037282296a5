"""Counting fights. Every total is a whole number, so no sum depends on how the fights were shared out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container

from simulator.fight.state import Fight
from simulator.fight.system import Scene

Key = tuple[str | int, ...]
"""Something that can be true of a fight.

| key | true when |
|---|---|
| ("win", side), ("loss", side) | the side won, or did not; losses are kept for the studied side only |
| ("draw",), ("draw", reason) | nobody won |
| ("end", winner, rounds) | it ended so; the winner of a draw is -1 |
| ("wipe", side), ("death", side) | all of the side are down at the end; at least one is dead |
| ("down", id), ("dead", id) | of one fighter, at the end |
| ("fall", cell) | someone lies there at the end; it counts once for each who does |
| ("rule", counter) | the rule mattered at least once |
"""


class Tally:
    """What some fights of one scene came to. Its size depends on the scene, not on the number of fights."""

    def __init__(self) -> None:
        self.fights = 0
        self.attacks = 0
        self.counts: dict[Key, int] = {}
        self.firsts: dict[Key, int] = {}
        """The number of the first fight of each kind."""
        self.sums: dict[Key, int] = {}
        """Totals of ("dealt", id), ("taken", id) and ("rule", counter)."""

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


class Recorder:
    """Notes the fights of one chunk with as little work per fight as it can, and sums them up afterwards."""

    def __init__(self, scene: Scene, side: int, detailed: bool) -> None:
        self.sides = [seat.side for seat in scene.rules.seats]
        self.side = side
        self.detailed = detailed
        self.attacks = 0
        self.ends: dict[tuple[int, int, str], list[int]] = defaultdict(list)
        self.down: list[list[int]] = [[] for _ in self.sides]
        self.dead: list[list[int]] = [[] for _ in self.sides]
        self.dealt = [0] * len(self.sides)
        self.taken = [0] * len(self.sides)
        self.falls: dict[int, list[int]] = defaultdict(list)
        self.rules: dict[str, list[int]] = defaultdict(list)
        self.uses: dict[str, int] = defaultdict(int)

    def note(self, fight: Fight, index: int, counts: dict[str, int], carried_in: Container[int] = ()) -> None:
        """Note a fight that is over, and empty the table's `counts`. Those `carried_in` were down from the start."""
        self.ends[fight.winner, fight.round, fight.reason].append(index)
        self.attacks += fight.attacks
        if self.detailed:
            dealt, taken = self.dealt, self.taken
            for id, fighter in enumerate(fight.fighters):
                dealt[id] += fighter.dealt
                taken[id] += fighter.taken
                if fighter.down:
                    self.down[id].append(index)
                    if id not in carried_in:
                        self.falls[fighter.cell].append(index)
                    if fighter.dead:
                        self.dead[id].append(index)
            for key, amount in counts.items():
                self.rules[key].append(index)
                self.uses[key] += amount
        counts.clear()

    def won(self, start: int) -> int:
        """A bit for each fight that the studied side won, counted from fight `start`."""
        return sum(1 << index - start for end, found in self.ends.items() if end[0] == self.side for index in found)

    def tally(self) -> Tally:
        """The sums."""
        kinds: dict[Key, list[int]] = defaultdict(list)
        for (winner, rounds, reason), found in self.ends.items():
            keys: list[Key] = [("win", winner)] if winner >= 0 else [("draw",), ("draw", reason)]
            for key in (*keys, ("end", winner, rounds), *([("loss", self.side)] if winner != self.side else [])):
                kinds[key] += found
        tally = Tally()
        tally.fights, tally.attacks = sum(map(len, self.ends.values())), self.attacks
        if self.detailed:
            self._details(kinds, tally.sums)
        tally.counts = {key: len(found) for key, found in kinds.items() if found}
        tally.firsts = {key: min(found) for key, found in kinds.items() if found}
        return tally

    def _details(self, kinds: dict[Key, list[int]], sums: dict[Key, int]) -> None:
        wipes: dict[int, set[int]] = {}
        deaths: dict[int, set[int]] = defaultdict(set)
        for id, side in enumerate(self.sides):
            kinds["down", id], kinds["dead", id] = self.down[id], self.dead[id]
            sums["dealt", id], sums["taken", id] = self.dealt[id], self.taken[id]
            wipes[side] = wipes[side].intersection(self.down[id]) if side in wipes else set(self.down[id])
            deaths[side].update(self.dead[id])
        for side in wipes:
            kinds["wipe", side], kinds["death", side] = list(wipes[side]), list(deaths[side])
        for cell, found in self.falls.items():
            kinds["fall", cell] = found
        for key, found in self.rules.items():
            kinds["rule", key], sums["rule", key] = found, self.uses[key]


class Ledger:
    """Fights 0 to `done` - 1 of a batch: a tally for each arm, and how the arms fared on the same dice."""

    def __init__(self, arms: int) -> None:
        self.done = 0
        self.tallies = [Tally() for _ in range(arms)]
        self.only = [[0] * arms for _ in range(arms)]
        """`only[a][b]`: the fights that the studied side won in arm a and not in arm b."""

    def add(self, later: Ledger) -> None:
        """Take in the fights that come next."""
        self.done += later.done
        for own, other in zip(self.tallies, later.tallies, strict=True):
            own.add(other)
        self.only = [[a + b for a, b in zip(*rows, strict=True)] for rows in zip(self.only, later.only, strict=True)]
