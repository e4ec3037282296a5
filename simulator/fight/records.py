"""Notes on how many fights ended. They are taken here, as this package can be compiled; the analysis sums them up."""

from __future__ import annotations

from typing import Any, Final

from simulator.fight import items, reach
from simulator.fight.actions import Action
from simulator.fight.choices import Choice, Chooser
from simulator.fight.fighter import ABSENT, Fighter
from simulator.fight.harm import Harm
from simulator.fight.state import Fight
from simulator.fight.tables import Witness

NEAR: Final = "near"
FAR: Final = "far"
REACTS: Final = "reacts"
AVOIDS: Final = "avoids"
DEALS: Final = "deals"
DEALS_BACK: Final = "deals back"
SUFFERS: Final = "suffers"
HITS: Final = "hits"
FIRST: Final = "first"
LOST: Final = "lost"
DAMAGED: Final = "damaged"
BROKEN: Final = "broken"
WATCHED: Final = "watched"
Habits = dict[tuple[int, str, str], int]
"""By a fighter's id, a kind and a name:

| kind | counts |
|---|---|
| NEAR, FAR | its attacks with the named weapon |
| REACTS, AVOIDS | the times that it chose the named reaction; the hits that one stopped |
| DEALS, DEALS_BACK, SUFFERS | its damage with the named weapon; on others' turns; what the named condition did to it |
| HITS, FIRST | the times that it dealt damage; the fights in which nobody had before it |
| LOST, DAMAGED, BROKEN | what became of the named item in its hand |
| WATCHED | the fights |
"""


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
        self.witness = _Blows(self)
        self.actor = -1
        self.weapon = ""
        """What the step's action is made with."""
        self._range = ""
        self._is_shot = False
        self._attacks_before = 0
        self._held: list[tuple[int, int]] = []
        self._ground = fight.ground
        self._damaged = fight.damaged
        self._broken = fight.broken
        for fighter in fight.fighters:
            self.count(fighter.id, WATCHED)

    def before(self, me: Fighter, action: Action) -> None:
        """A step is about to be played."""
        fight = self.fight
        self._attacks_before = fight.attacks
        self._held = [(fighter.main, fighter.off) for fighter in fight.fighters]
        self._ground, self._damaged, self._broken = fight.ground, fight.damaged, fight.broken
        self.actor, self.weapon, self._range, self._is_shot = -1, "", "", False
        if action.target >= 0 or action.option:
            self.weapon, mode = fight.rules.weapon_of(me, action)
            self._is_shot = mode == reach.MISSILE
            is_beside = action.target >= 0 and reach.adjacent(fight, me, fight.fighters[action.target])
            self.actor, self._range = me.id, FAR if self._is_shot and not is_beside else NEAR

    def after(self) -> None:
        """The step is over."""
        fight = self.fight
        has_attacked = fight.attacks > self._attacks_before
        if self.actor >= 0 and has_attacked:
            self.count(self.actor, self._range, self.weapon)
        if fight.ground != self._ground or fight.damaged != self._damaged or fight.broken != self._broken:
            for id, hands in enumerate(self._held):
                for item in {hands[0], hands[1]}:
                    self._note_item(fight.fighters[id], item, has_attacked)

    def answer(self, choice: Choice[Any]) -> Any:
        answer = self.bot.answer(choice)
        if habit := choice.habit(answer):
            self.count(choice.who.id, REACTS, habit)
        return answer

    def count(self, id: int, kind: str, name: str = "", amount: int = 1) -> None:
        """Add to one of the `habits`."""
        self.habits[id, kind, name] = self.habits.get((id, kind, name), 0) + amount

    def _note_item(self, me: Fighter, item: int, has_attacked: bool) -> None:
        """An item is not lost if its holder throws it, puts it down or falls with it."""
        fight = self.fight
        if item < 0:
            return
        name = fight.rules.item_names[item]
        if item in fight.broken and item not in self._broken:
            self.count(me.id, BROKEN, name)
        elif item in fight.damaged and item not in self._damaged:
            self.count(me.id, DAMAGED, name)
        elif items.lies_at(fight, item) >= 0 and me.in_fight:
            is_thrown = me.id == self.actor and self._is_shot
            if not is_thrown and (has_attacked or (self.actor >= 0 and me.id != self.actor)):
                self.count(me.id, LOST, name)


class _Blows(Witness):
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.is_first = True

    def harmed(self, harm: Harm) -> None:
        watcher, source = self.watcher, harm.source
        if harm.cause is not None:
            watcher.count(harm.target.id, SUFFERS, harm.cause.name, harm.counted)
        elif source is not None and source.side != harm.target.side and harm.counted:
            if source.id == watcher.actor:
                watcher.count(source.id, DEALS, harm.rule or watcher.weapon, harm.counted)
            else:
                watcher.count(source.id, DEALS_BACK, "", harm.counted)
            watcher.count(source.id, HITS)
            if self.is_first:
                watcher.count(source.id, FIRST)
                self.is_first = False

    def avoided(self, me: Fighter, reaction: str) -> None:
        self.watcher.count(me.id, AVOIDS, reaction)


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
