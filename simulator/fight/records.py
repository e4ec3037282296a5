"""Notes on how many fights ended. They are taken here, as this package can be compiled; the analysis sums them up."""

from __future__ import annotations

from typing import Any, Final

from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.choices import Choice, Chooser
from simulator.fight.fighter import ABSENT, Fighter
from simulator.fight.state import Fight

NEAR: Final = "near"
FAR: Final = "far"
REACTS: Final = "reacts"
Habits = dict[tuple[int, str, str], int]
"""How often a fighter attacked from NEAR or FAR with a weapon, or REACTS in some way."""


class Seen:
    """How many times something happened, the first fight in which it did, and a total that goes with it."""

    def __init__(self) -> None:
        self.times = 0
        self.first = -1
        self.total = 0

    def note(self, index: int) -> None:
        if not self.times:
            self.first = index
        self.times += 1


class Watcher(Chooser):
    """Stands between a table and its bot for one fight, and notes how the fighters attack and react."""

    def __init__(self, fight: Fight, bot: Chooser, habits: Habits) -> None:
        self.fight = fight
        self.bot = bot
        self.habits = habits
        self._attack = (-1, NEAR, "")
        self._attacks_before = 0

    def before(self, me: Fighter, action: Action) -> None:
        """A step is about to be played."""
        fight = self.fight
        self._attacks_before = fight.attacks
        self._attack = (-1, NEAR, "")
        if action.target >= 0 or action.option:
            weapon, mode = fight.rules.weapon_of(me, action)
            is_near = mode != reach.MISSILE or (
                action.target >= 0 and reach.adjacent(fight, me, fight.fighters[action.target])
            )
            self._attack = (me.id, NEAR if is_near else FAR, weapon)

    def after(self) -> None:
        """The step is over."""
        if self._attack[0] >= 0 and self.fight.attacks > self._attacks_before:
            self._count(self._attack)

    def answer(self, choice: Choice[Any]) -> Any:
        answer = self.bot.answer(choice)
        if habit := choice.habit(answer):
            self._count((choice.who.id, REACTS, habit))
        return answer

    def _count(self, habit: tuple[int, str, str]) -> None:
        self.habits[habit] = self.habits.get(habit, 0) + 1


class Career:
    """What became of one fighter."""

    def __init__(self) -> None:
        self.down = Seen()
        self.dead = Seen()
        self.dealt = 0
        self.taken = 0
        self.hp_removed = 0
        self.overkill = 0


class Cost:
    """What one side's wins have cost it, in all."""

    def __init__(self) -> None:
        self.hp = 0
        self.fallen = 0
        self.dead = 0


class Records:
    """Notes on fights of one scene, which come in rising order of their numbers."""

    def __init__(self, fighters: int, sides: int, detailed: bool) -> None:
        self.detailed = detailed
        self.attacks = 0
        self.ends: dict[tuple[int, int, str], list[int]] = {}
        """The numbers of the fights, by winner, rounds and how the result came about."""
        self.careers = [Career() for _ in range(fighters)]
        self.wipes = [Seen() for _ in range(sides)]
        self.deaths = [Seen() for _ in range(sides)]
        self.costs = [Cost() for _ in range(sides)]
        self.falls: dict[int, Seen] = {}
        self.rules: dict[str, Seen] = {}
        self.habits: Habits = {}

    def note(self, fight: Fight, index: int, counts: dict[str, int], carried_in: tuple[int, ...] = ()) -> None:
        """Note a fight that is over, and empty the table's `counts`. Those `carried_in` were down from the start."""
        self.ends.setdefault((fight.winner, fight.round, fight.reason), []).append(index)
        self.attacks += fight.attacks
        if self.detailed:
            self._fighters(fight, index, carried_in)
            for key, amount in counts.items():
                seen = self.rules.get(key) or self.rules.setdefault(key, Seen())
                seen.note(index)
                seen.total += amount
        counts.clear()

    def _fighters(self, fight: Fight, index: int, carried_in: tuple[int, ...]) -> None:
        standing = bereaved = 0  # A bit for each side.
        for fighter in fight.fighters:
            career = self.careers[fighter.id]
            career.dealt += fighter.dealt
            career.taken += fighter.taken
            career.hp_removed += fighter.hp_removed
            career.overkill += fighter.overkill
            if fighter.side == fight.winner and fighter.id not in carried_in:
                cost, start = self.costs[fighter.side], fight.rules.encounter.roles[fighter.id].hp or fighter.max_hp
                cost.hp += max(start - fighter.hp, 0)
                cost.fallen += fighter.down
                cost.dead += fighter.dead
            if not fighter.down:
                standing |= (fighter.away != ABSENT) << fighter.side
                continue
            career.down.note(index)
            if fighter.id not in carried_in:
                (self.falls.get(fighter.cell) or self.falls.setdefault(fighter.cell, Seen())).note(index)
            if fighter.dead:
                career.dead.note(index)
                bereaved |= 1 << fighter.side
        for side in range(len(self.wipes)):
            if not standing >> side & 1:
                self.wipes[side].note(index)
            if bereaved >> side & 1:
                self.deaths[side].note(index)
