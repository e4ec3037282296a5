"""What a system tells the shared planner: what a fighter could try, and what the rules would make of it.

A system's `advice` module subclasses `Advice`. It reports outcomes and never judges them; `simulator.bots` does that.
"""

from __future__ import annotations

from typing import Any, Final

from simulator.cache import Budget, Cache
from simulator.dice import Dice
from simulator.fight import conditions, house_marks, reach
from simulator.fight.actions import Action
from simulator.fight.choices import Choice
from simulator.fight.conditions import Condition, Conditions, Ending
from simulator.fight.effects import Effects
from simulator.fight.exact import outcomes
from simulator.fight.fighter import Fighter
from simulator.fight.house_forecasts import RuledSituations
from simulator.fight.state import Fight, Rules

PLAIN: Final = "attack"
"""The order that calls for plain attacks."""
BASIC: Final = "basic"
"""As a tag: what the `basic` plan does."""
ALWAYS: Final = 99.0
"""As a number of turns: for the rest of the fight."""
_MOST_DAMAGE: Final = 10_000


class Spread:
    """The chances of one damage roll, after armor."""

    def __init__(self, chances: dict[int, float]) -> None:
        most = self.most = min(max(0, *chances), _MOST_DAMAGE)
        self._at_least = [0.0] * (most + 2)
        for amount, chance in chances.items():
            self._at_least[max(0, min(amount, most))] += chance
        for amount in range(most - 1, -1, -1):
            self._at_least[amount] += self._at_least[amount + 1]
        self._taken = [0.0] * (most + 2)
        for amount in range(1, most + 2):
            self._taken[amount] = self._taken[amount - 1] + self._at_least[amount]
        self.mean = self._taken[-1]
        self.mean_square = sum([(2 * amount - 1) * self._at_least[amount] for amount in range(1, most + 1)], 0.0)

    def at_least(self, amount: int) -> float:
        """The chance of this much damage or more."""
        return self._at_least[amount] if amount < len(self._at_least) else 0.0

    def taken_from(self, hp: int) -> float:
        """The mean damage that counts, against a fighter with so many HP."""
        return self._taken[hp] if hp < len(self._taken) else self.mean


def mixed(chances: dict[Spread, float]) -> Spread:
    """One of several rolls, each with its chance. With the chance that is left, there is no damage."""
    most = max([spread.most for spread in chances], default=0)
    shares = [0.0] * (most + 1)
    for spread, chance in chances.items():
        for amount in range(1, spread.most + 1):
            shares[amount] += chance * (spread.at_least(amount) - spread.at_least(amount + 1))
    shares[0] = 1.0 - sum(shares, 0.0)
    return Spread(dict(enumerate(shares)))


_OF_DICE: Final[Cache[tuple[str, int], Spread]] = Cache(Budget(2000))


def spread_of(dice: Dice, most: int = _MOST_DAMAGE) -> Spread:
    """The chances of a roll that nothing lessens, and that counts up to `most`."""
    key = (dice.text, most)
    return _OF_DICE.get(key) or _OF_DICE.put(key, Spread(outcomes(lambda table: min(table.roll(dice, 0, ""), most))))


class Profile:
    """A fighter as far as its odds go: sheet, hands and conditions. A system makes each distinct one once."""

    def __init__(self, conditions: Conditions, attacks: float, stride: float) -> None:
        self.conditions = conditions
        self.attacks = attacks if conditions.acts else 0.0
        """How many it makes in a turn."""
        self.stride = stride if conditions.moves else 0.0
        """How far it can move in a turn and still attack."""
        self.bleeds = sum([each.damage.mean() for each in conditions.listed if each.damage is not None], 0.0)
        self.settled: Profile | None = None
        """For `Advice.settled`."""


class Lasting:
    """How long a change lasts: for how many of its bearer's turns, and for how many rounds of attacks on it.

    `cure` is the turns' worth of attacks that the bearer can give up to end it at once, if it can, and `before`
    the rounds of attacks that it meets first.
    """

    def __init__(self, turns: float, rounds: float, cure: float = ALWAYS, before: float = 0.4) -> None:
        self.turns = turns
        self.rounds = rounds
        self.cure = cure
        self.before = before


FOR_GOOD: Final = Lasting(ALWAYS, ALWAYS)


class Change:
    """With some chance, one of the two fighters is left with another profile than its `Advice.settled` one."""

    push_m: float = 0.0
    """How far it is pushed. What that is worth depends on the ground, which a forecast does not know."""
    blow: Spread | None = None
    """The damage that it comes with, if any. It is lost on a victim whom that fells."""
    pins: bool = False
    """It is a hold, which also stops the victim from keeping its distance."""

    def __init__(self, chance: float, on_self: bool, after: Profile, lasting: Lasting) -> None:
        self.chance = chance
        self.on_self = on_self
        self.after = after
        self.lasting = lasting


class Forecast:
    """What one decision comes to, for the fighter who makes it and one opponent."""

    def __init__(self) -> None:
        self.dealt: list[tuple[float, Spread]] = []
        """Each damage roll that the opponent may take, with its chance. Healing has a negative chance."""
        self.taken: list[tuple[float, Spread]] = []
        self.changes: list[Change] = []
        self.spends = 0.0
        """The turns' worth of its own attacks that it gives up."""
        self.risks = 0.0
        """Those that it has yet to make this round, and will lose if it goes down."""

    def mean_dealt(self) -> float:
        """The mean damage to the opponent."""
        return _mean(self.dealt)

    def mean_taken(self) -> float:
        """The mean damage to itself."""
        return _mean(self.taken)


def _mean(rolls: list[tuple[float, Spread]]) -> float:
    total = 0.0
    for chance, spread in rolls:
        total += chance * spread.mean
    return total


class Alternative:
    """One answer to a choice. `tags` are the orders that call for it."""

    def __init__(self, answer: Any, tags: tuple[str, ...], forecast: Forecast, foe: Fighter | None = None) -> None:
        self.answer = answer
        self.tags = tags
        self.forecast = forecast
        self.foe = foe
        """The opponent, if it is not the dilemma's."""
        self.weapon = ""
        """The weapon or Gift that it strikes with, in lower case."""


class Alternatives:
    """The legal answers to a choice, the plainest first. `recurs` says that this object will be given again."""

    def __init__(self, listed: list[Alternative], recurs: bool = False) -> None:
        self.listed = listed
        self.recurs = recurs


class Dilemma:
    """A choice, as the planner weighs it."""

    def __init__(self, fight: Fight, foe: Fighter, alternatives: Alternatives) -> None:
        self.fight = fight
        self.foe = foe
        self.alternatives = alternatives


class Refuge:
    """A choice of where to move out of turn, as the planner weighs it: among `cells`, or else up to `metres` away."""

    def __init__(self, fight: Fight, cells: list[int], metres: float = 0.0) -> None:
        self.fight = fight
        self.cells = cells
        self.metres = metres


class Attempt:
    """One way for a profile to attack, which a system subclasses. `tags` are the orders that call for it."""

    is_blow: bool = False
    """It deals damage, costs nothing more than the attack, and can be made again and again."""
    deals_damage: bool = True
    is_area: bool = False
    """`Advice.areas` says whom it catches."""
    is_sure: bool = False
    """It is legal on any enemy in its reach, whenever `Advice.attacks_left` is not 0."""

    def __init__(self, owner: Profile, weapon: str, reach: float, mode: int, tags: tuple[str, ...]) -> None:
        self.owner = owner
        self.weapon = weapon.casefold()
        self.reach = reach
        self.mode = mode
        self.tags = tags

    def action(self, fight: Fight, me: Fighter, target: Fighter) -> Action:
        """The action of making it."""
        raise NotImplementedError


class Area:
    """One way to place an area attack. `main` meets the attempt itself, and the `others` meet `splash`."""

    def __init__(self, action: Action, main: Fighter, others: list[Fighter], splash: Attempt) -> None:
        self.action = action
        self.main = main
        self.others = others
        self.splash = splash


class Switch:
    """An action that changes a fighter's own profile, such as drawing a weapon or breaking a hold.

    `cost` is the turns' worth of attacks that it takes.
    """

    chance: float = 1.0
    turns: float = ALWAYS
    weapon: str = ""
    """What it takes in hand, in lower case."""
    item: int = -1
    """If that lies on the ground: its id."""
    before_attack: bool = False
    """It may be taken only with an attack to follow."""
    frees: bool = False
    """It ends the hold that the fighter is in."""

    def __init__(self, action: Action, after: Profile, cost: float) -> None:
        self.action = action
        self.after = after
        self.cost = cost


class Chore:
    """Something to do other than fighting. If it is done to another fighter, that one must be adjacent."""

    def __init__(self, action: Action, beside: Fighter | None = None) -> None:
        self.action = action
        self.beside = beside


class Advice:
    """A system's advice for one scene. What it caches must follow from the cache's key alone."""

    move_costs_attack: bool = False
    """A move that ends in no charge takes one of the turn's attacks."""
    guard_costs_action: bool = False
    """One way to meet an attack takes the action that a run would."""
    has_short_turns: bool = False
    """A turn is a step or two and one action, in an order that is rolled each round."""
    ties_by_ruler: bool = False
    """Under the `basic` plan, all enemies at the same distance by the ruler are equally near."""

    def __init__(self, rules: Rules) -> None:
        self.ruled = RuledSituations(rules)
        self._in_free_attack = False

    # Fighters

    def profile(self, me: Fighter) -> Profile:
        """A fighter's present profile."""
        raise NotImplementedError

    def under(self, profile: Profile, conditions: Conditions) -> Profile:
        """The same in other conditions."""
        raise NotImplementedError

    def settled(self, profile: Profile) -> Profile:
        """The same without the conditions that will soon have passed, which say little of how a bout will go."""
        found = profile.settled
        if found is None:
            lasting = [each for each in profile.conditions.listed if not self.soon_passes(each)]
            is_same = len(lasting) == len(profile.conditions.listed)
            found = profile.settled = profile if is_same else self.under(profile, conditions.conditions_of(lasting))
        return found

    def soon_passes(self, condition: Condition) -> bool:
        """Whether a condition ends within a turn, or can be ended at next to no cost."""
        lasting = self.lasting(condition, condition.ends)
        return condition.damage is None and (lasting.turns <= 1 or lasting.cure <= 0.1)

    def disarmed(self, profile: Profile) -> Profile:
        """The same after a disarm."""
        raise NotImplementedError

    def lasting(self, condition: Condition, ends: Ending) -> Lasting:
        """How long a condition with this ending can be expected to matter."""
        if ends is conditions.BY_ACTION:
            return Lasting(ALWAYS, ALWAYS, 1.0)
        if ends is conditions.NEXT_HIT:
            return Lasting(0.0, 1.5)
        if ends is conditions.NEVER or ends is conditions.UNTIL_HEALED:
            return FOR_GOOD
        turns, later = 0.0, ends.then
        while later is not None:
            turns, later = turns + 1, later.then
        return Lasting(max(turns, 1.0), max(turns, 1.0) - 0.25)

    def hold(self, holder: Profile, held: Profile) -> tuple[Profile, Profile, Lasting]:
        """The two profiles once one has a hold on the other, and how long that lasts."""
        raise NotImplementedError

    def changes(
        self, effects: Effects, chance: float, by: Profile, victim: Profile, on_self: bool, ends: Ending | None = None
    ) -> list[Change]:
        """What effects come to. `on_self` says that the victim is the one whose forecast this is."""
        found, condition = [], effects.condition
        has_it, victim = condition is not None and victim.conditions.has(condition), self.settled(victim)
        if condition is not None and not has_it:
            after = self.under(victim, victim.conditions.plus(condition))
            found.append(Change(chance, on_self, after, self.lasting(condition, ends or condition.ends)))
        if effects.disarm:
            found.append(Change(chance, on_self, self.disarmed(victim), self.rearming(victim)))
        if effects.push_m:
            found.append(Change(chance, on_self, victim, FOR_GOOD))
            found[-1].push_m = effects.push_m
        if effects.grapple:
            holder, held, lasting = self.hold(self.settled(by), victim)
            found += [Change(chance, on_self, held, lasting), Change(chance, not on_self, holder, Lasting(1.5, 1.5))]
            found[-2].pins = True
        return found

    def bring(
        self,
        forecast: Forecast,
        effects: Effects,
        chance: float,
        by: Profile,
        other: Profile,
        is_others: bool,
        lacks: int = 0,
        ends: Ending | None = None,
    ) -> None:
        """Add all that effects come to, but for the damage that they add to a blow.

        `is_others` says that the forecast is not that of `by`, and `lacks` is the HP that `by` could regain.
        """
        if effects.on_self:
            forecast.changes += self.changes(effects, chance, other, by, not is_others, ends)
        else:
            forecast.changes += self.changes(effects, chance, by, other, is_others, ends)
        own, theirs = (forecast.dealt, forecast.taken) if is_others else (forecast.taken, forecast.dealt)
        if effects.damage is not None:
            (own if effects.on_self else theirs).append((chance, spread_of(effects.damage)))
        if effects.heal is not None and lacks > 0:
            own.append((-chance, spread_of(effects.heal, lacks)))
        if effects.free_attack and not self._in_free_attack:
            met = self._free_attack(by, other)
            theirs.extend([(chance * share, spread) for share, spread in met.taken])
            own.extend([(chance * share, spread) for share, spread in met.dealt])

    def _free_attack(self, by: Profile, other: Profile) -> Forecast:
        """The target's forecast for a plain melee attack that it meets in the plainest way. It grants no other."""
        self._in_free_attack = True
        blows = [each for each in self.attempts(by) if each.is_blow and each.mode != reach.MISSILE]
        listed = self.defenses(blows[0], other, self.usual_situation(by, other)).listed if blows else []
        self._in_free_attack = False
        return listed[0].forecast if listed else Forecast()

    def rearming(self, victim: Profile) -> Lasting:
        """How long being disarmed lasts."""
        return Lasting(ALWAYS, ALWAYS, 1.0)

    # Attacks

    def attempts(self, profile: Profile) -> list[Attempt]:
        """Its ways to attack. The first is the plain attack that the `basic` plan makes."""
        raise NotImplementedError

    def attacks_left(self, fight: Fight, me: Fighter) -> int:
        """How many attacks it could still make this turn."""
        raise NotImplementedError

    def has_struck(self, fight: Fight, me: Fighter) -> bool:
        """Whether it has attacked this turn."""
        raise NotImplementedError

    def situation(self, fight: Fight, me: Fighter, cell: int, foe: Fighter) -> int:
        """A number for all but the profiles that bears on an attack from `cell`, such as whether `foe` can react.

        It is one of `ruled`'s where the scene's own rules count.
        """
        raise NotImplementedError

    def usual_situation(self, attacker: Profile, target: Profile) -> int:
        """The situation of two fighters who stand toe to toe, with nothing yet spent."""
        raise NotImplementedError

    def defenses(self, attempt: Attempt, target: Profile, situation: int) -> Alternatives:
        """How the target can meet an attempt, with forecasts for the target. None are listed if it can do nothing."""
        raise NotImplementedError

    def areas(self, fight: Fight, me: Fighter, attempt: Attempt, near: list[Fighter]) -> list[Area]:
        """A few good ways to place an area attack, given the enemies in its reach, the best target first."""
        return []

    def provokes(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> bool:
        """Whether a move would draw an attack, or set off an enemy's house rule."""
        return bool(fight.rules.house_rules) and bool(house_marks.provoking(fight, me, path))

    # Everything else

    def stand_up(self, fight: Fight, me: Fighter) -> Action | None:
        """The action that gets it back on its feet, if it needs and can take one."""
        raise NotImplementedError

    def switches(self, fight: Fight, me: Fighter) -> list[Switch]:
        """The switches that are legal now, or would be beside their `item`."""
        raise NotImplementedError

    def take_back(self, fight: Fight, me: Fighter) -> Switch | None:
        """For the `basic` plan: picking up the weapon that it began with, if that is on the ground and it could."""
        raise NotImplementedError

    def break_hold(self, fight: Fight, me: Fighter) -> Action | None:
        """For the `basic` plan, with nobody in reach: the action that ends its hold, if it takes one."""
        return None

    def goes_on(self, fight: Fight, me: Fighter) -> bool:
        """For the `basic` plan, with nobody in reach: whether it walks on toward the next enemy."""
        return True

    def chores(self, fight: Fight, me: Fighter, order: str) -> list[Chore]:
        """What an order of the system's calls for or, for the order "", what is worth doing with nobody to strike."""
        return []

    def weigh(self, choice: Choice[Any]) -> Dilemma | Refuge:
        """A choice, for the planner. The GM's have one alternative, from the settings. It hides what is hidden."""
        raise NotImplementedError
