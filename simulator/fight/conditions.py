"""Conditions as data: what each does to rolls, movement and turns, and when it ends.

A system lists its conditions in its own `conditions` module. `afflictions` gives and lifts them.
"""

from __future__ import annotations

from itertools import count
from typing import Final

from simulator.cache import Budget, Cache
from simulator.dice import Dice
from simulator.fight import triggers
from simulator.fight.checks import Modifier, Modifiers
from simulator.limits import MAX_CONDITION_ROUNDS


class Ending:
    """When a condition ends: at a trigger of its bearer's, unless `then` says how it goes on from there."""

    def __init__(self, key: str, words: str, trigger: int = triggers.NEVER, then: Ending | None = None) -> None:
        self.key = key
        self.words = words
        self.trigger = trigger
        self.then = then


NEVER: Final = Ending("never", "for the encounter")
"""Time does not end it, though a rule may, as standing up ends being prone."""
BY_ACTION: Final = Ending("action", "until it spends an action")
THIS_TURN: Final = Ending("this_turn", "through this turn", triggers.TURN_END)
NEXT_TURN: Final = Ending("next_turn", "through its next turn", triggers.TURN_START, THIS_TURN)
THIS_ROUND: Final = Ending("this_round", "through this round", triggers.ROUND_START)
NEXT_ACTION: Final = Ending("next_action", "through its next action", triggers.ACTED, THIS_ROUND)
NEXT_HIT: Final = Ending("next_hit", "until it is hit", triggers.HURT)
UNTIL_HEALED: Final = Ending("until_healed", "until healed", triggers.HEALED)
NEXT_ROLL: Final = Ending("next_roll", "for one roll", triggers.ROLLED)
ENDINGS: Final = {
    ending.key: ending
    for ending in (NEVER, BY_ACTION, THIS_TURN, NEXT_TURN, THIS_ROUND, NEXT_ACTION, NEXT_HIT, UNTIL_HEALED, NEXT_ROLL)
}
_FOR_ROUNDS: Final = [NEXT_TURN]
for _rounds in range(2, MAX_CONDITION_ROUNDS + 1):
    _FOR_ROUNDS.append(Ending(f"{_rounds}_rounds", f"for {_rounds} rounds", triggers.TURN_START, _FOR_ROUNDS[-1]))
    ENDINGS[_FOR_ROUNDS[-1].key] = _FOR_ROUNDS[-1]


def for_rounds(rounds: int) -> Ending:
    """It lasts through this many of its bearer's turns."""
    return _FOR_ROUNDS[rounds - 1]


_RANKS: Final = count()


class Condition:
    """One condition, whole.

    | argument | meaning |
    |---|---|
    | `meaning` | what it does, in words |
    | `advantage`, `bonus` | by kind of roll: what it does to its bearer's rolls |
    | `attackers` | by kind of roll: the Advantage of those who attack its bearer |
    | `move`, `move_m` | the share of its speed that is left, and the most metres that a move can be |
    | `stuck` | if it stops all movement: why, to follow the bearer's name |
    | `acts`, `reacts` | whether the bearer still has its turns and its reactions |
    | `damage` | taken at the start of each of its turns, from `delay` rounds after it was given |
    | `traits` | words that one system's rules look for, such as "no tactics" |
    | `ends` | its usual ending |
    | `given` | whether the GM can give and lift it |
    | `verb` | the order to inflict it, such as "knock prone" |
    | `cure` | the order to end it, if an action does |
    | `gained`, `lifted` | its log lines, with {name}, {condition}, {lasting} and {meaning}; empty for none |
    | `recipe` | if a user wrote it: what `house_conditions.from_recipe` makes it from |
    """

    def __init__(
        self,
        name: str,
        meaning: str = "",
        *,
        advantage: dict[str, int] | None = None,
        bonus: dict[str, int] | None = None,
        attackers: dict[str, int] | None = None,
        move: float = 1.0,
        move_m: float = 1e9,
        stuck: str = "",
        acts: bool = True,
        reacts: bool = True,
        damage: Dice | None = None,
        delay: int = 0,
        traits: tuple[str, ...] = (),
        ends: Ending = NEVER,
        given: bool = True,
        verb: str = "",
        cure: str = "",
        gained: str = "{name} is {condition}.",
        lifted: str = "{name} is no longer {condition}.",
        recipe: str = "",
    ) -> None:
        self.rank: int = next(_RANKS)
        """Conditions are listed in the order in which they were declared."""
        self.name = name
        self.meaning = meaning
        self.advantage = advantage or {}
        self.bonus = bonus or {}
        self.attackers = attackers or {}
        self.move = move
        self.move_m = move_m
        self.stuck = stuck or (f"is {name}" if move == 0 or not acts else "")
        self.acts = acts
        self.reacts = reacts
        self.damage = damage
        self.delay = delay
        self.traits = traits
        self.ends = ends
        self.given = given
        self.verb = verb or f"make {name}"
        self.cure = cure or f"Stop being {name}"
        self.gained = gained
        self.lifted = lifted
        self.recipe = recipe


FAVORED: Final = "favored by the GM"
HINDERED: Final = "hindered by the GM"


def for_one_roll(rolls: tuple[str, ...]) -> tuple[Condition, ...]:
    """The conditions FAVORED and HINDERED, for a system in which each check is exactly one of these kinds of roll."""
    return tuple(
        [
            Condition(name, meaning, advantage=dict.fromkeys(rolls, sources), ends=NEXT_ROLL, given=False, lifted="")
            for name, meaning, sources in (
                (FAVORED, "Advantage on its next roll", 1),
                (HINDERED, "Disadvantage on its next roll", -1),
            )
        ]
    )


class Affliction:
    """A condition on one fighter. Given twice with different endings, it lasts until both have come."""

    def __init__(self, condition: Condition, ends: Ending, since: int) -> None:
        self.condition = condition
        self.ends = ends
        self.since = since
        """The round in which it began."""


class Conditions:
    """The conditions that a fighter is in, and what they come to together. Get one from `conditions_of`."""

    def __init__(self, listed: tuple[Condition, ...]) -> None:
        self.listed = listed
        self.any = len(listed) > 0
        self.acts = all(condition.acts for condition in listed)
        self.reacts = all(condition.reacts for condition in listed)
        self.moves = not any(condition.stuck for condition in listed)
        self.slows = any(condition.move not in (0.0, 1.0) or condition.move_m < 1e9 for condition in listed)
        self.harms = any(condition.damage is not None for condition in listed)
        self._traits = [trait for condition in listed for trait in condition.traits]
        self._toggled: Cache[Condition, Conditions] = Cache(_BUDGET)

    def has(self, condition: Condition) -> bool:
        """Whether a condition is among them."""
        return self.any and condition in self.listed

    def named(self, name: str) -> Condition | None:
        """The one with this name, if it is among them."""
        for condition in self.listed:
            if condition.name == name:
                return condition
        return None

    def has_trait(self, trait: str) -> bool:
        """Whether any of them has a trait."""
        return self.any and trait in self._traits

    def plus(self, condition: Condition) -> Conditions:
        """These and one more."""
        return self if self.has(condition) else self._toggle(condition)

    def minus(self, condition: Condition) -> Conditions:
        """These but one."""
        return self._toggle(condition) if self.has(condition) else self

    def _toggle(self, condition: Condition) -> Conditions:
        found = self._toggled.get(condition)
        if found is None:
            rest = [other for other in self.listed if other is not condition]
            found = conditions_of(rest if len(rest) < len(self.listed) else [*rest, condition])
            self._toggled.put(condition, found)
        return found

    def names(self) -> tuple[str, ...]:
        """Their names."""
        return tuple([condition.name for condition in self.listed])

    def modifiers(self, roll: str) -> Modifiers:
        """What they do to one kind of their bearer's rolls."""
        return tuple(
            [
                Modifier(condition.name, condition.advantage.get(roll, 0), condition.bonus.get(roll, 0))
                for condition in self.listed
                if roll in condition.advantage or roll in condition.bonus
            ]
        )

    def for_attackers(self, roll: str) -> Modifiers:
        """What they do to one kind of roll against their bearer."""
        return tuple(
            [
                Modifier(condition.name, condition.attackers[roll], 0, True)
                for condition in self.listed
                if roll in condition.attackers
            ]
        )

    def speed(self, usual: float) -> float:
        """The metres of one move, for a fighter that usually makes `usual`. See `moves` for one that is stuck."""
        metres = usual
        if self.slows:
            for condition in self.listed:
                metres = min(metres * (condition.move or 1.0), condition.move_m)
        return metres

    def why_stuck(self) -> str:
        """Why the bearer cannot move, to follow its name; empty if it can. A hold is named before a posture."""
        stuck = [condition for condition in self.listed if condition.stuck]
        holds = [condition for condition in stuck if not condition.given]
        return (holds or stuck)[0].stuck if stuck else ""

    def why_idle(self) -> list[str]:
        """The names of those that take the bearer's turn away."""
        return [condition.name for condition in self.listed if not condition.acts]


_BUDGET: Final = Budget()
NONE: Final = Conditions(())
_MADE: Final[Cache[tuple[Condition, ...], Conditions]] = Cache(_BUDGET)


def conditions_of(listed: list[Condition]) -> Conditions:
    """The set of these conditions. Equal sets are one object as a rule, so that caches can go by it."""
    if not listed:
        return NONE
    key = tuple(listed if len(listed) == 1 else sorted(set(listed), key=_rank))
    return _MADE.get(key) or _MADE.put(key, Conditions(key))


def _rank(condition: Condition) -> int:
    return condition.rank
