"""The one measure by which the planner compares options: shares of fighters' lives, weighted by what each is worth."""

from __future__ import annotations

from typing import Final

from simulator.bots.rates import Rate
from simulator.cache import Budget, Cache
from simulator.fight.advice import ALWAYS, BASIC, Advice, Alternatives, Attempt, Change, Forecast, Profile, Spread
from simulator.fight.reach import MISSILE

WORTH_THE_TROUBLE: Final = 0.002
"""The least gain for which it does something other than fight on."""
_FALL: Final = 0.35
"""How much of a life's worth lies in its last HP."""
_OPENINGS_USED: Final = 0.5
"""How much of what a change opens its bearer to is made use of."""
_CURE_FELT: Final = 0.6
"""What the time spent on a cure counts for, as its bearer picks the moment."""
_PINNED: Final = 1.5
"""How many times its effect on the blows a hold is worth, as it also stops its victim from moving."""
_USUAL_TURN: Final = 0.22
"""What a turn's blows take of a life, as a rule. An action is priced half way between this and its present worth."""
_FARTHEST_AHEAD: Final = 5.0
"""In rounds."""
CLEARLY: Final = 1e-9
"""A smaller difference in worth is rounding, and the earlier option stands."""
_MOST_KEPT: Final = 600_000


def share(spread: Spread, hp: int) -> float:
    """The mean share of a life that a damage roll takes."""
    return (1 - _FALL) * spread.taken_from(hp) / hp + _FALL * spread.at_least(hp)


def shares(rolls: list[tuple[float, Spread]], hp: int) -> float:
    """The same for one side of a forecast."""
    total = 0.0
    for chance, spread in rolls:
        total += chance * share(spread, hp)
    return total


def _falls(rolls: list[tuple[float, Spread]], hp: int) -> float:
    return sum([chance * spread.at_least(hp) for chance, spread in rolls], 0.0)


def best_rate(met: list[Forecast], attacks: float) -> Rate:
    """The `Rate` of the best of some blows, given the target's forecast for each."""
    rates = [Rate(forecast, attacks) for forecast in met] or [Rate(Forecast(), attacks)]
    best = surest = rates[0]
    for rate in rates:
        if rate.blow.mean - rate.back.mean > best.blow.mean - best.back.mean + CLEARLY:
            best = rate
        if rate.blow.lands > surest.blow.lands + CLEARLY:
            surest = rate
    best.surer = surest if surest.blow.lands > best.blow.lands + CLEARLY else None
    return best


def _best_on_average(alternatives: Alternatives) -> Forecast:
    best, most = None, -1e18
    for alternative in alternatives.listed:
        forecast = alternative.forecast
        gain = forecast.mean_dealt() - forecast.mean_taken()
        if gain > most + CLEARLY and not forecast.spends:
            best, most = forecast, gain
    return best or Forecast()


class Stakes:
    """Two fighters by their `Advice.settled` profiles, as the first sees them. A weight is what a life is worth."""

    def __init__(self, mine: Profile, theirs: Profile, hp: int, foe_hp: int) -> None:
        self.mine = mine
        self.theirs = theirs
        self.hp = hp
        self.foe_hp = foe_hp
        self.weight = 1.0
        self.foe_weight = 1.0
        self.numbers = 1.0
        """How many fighters of its side there are to each enemy."""
        self.tricks = 1.0
        """What it multiplies the worth of changes by."""
        self.foe_is_basic = False
        """The opponent follows the `basic` plan, so it will not react, nor shake off what still lets it move."""
        self.best_defense = 0
        """The place of the best answer to the last attempt, which is the likeliest to rule out the next."""
        self.outlook: Outlook | None = None
        self.reverse: Stakes | None = None

    def flipped(self) -> Stakes:
        """The same, as the second sees them. The stakes must not be changed once this or their outlook is made."""
        other = self.reverse
        if other is None:
            other = self.reverse = Stakes(self.theirs, self.mine, self.foe_hp, self.hp)
            other.weight, other.foe_weight = self.foe_weight, self.weight
            other.numbers, other.tricks = 1 / self.numbers, self.tricks
        return other


class _Gain:
    """What a change to the opponent adds to each of that one's turns, and to each round of attacks on it."""

    def __init__(self, weaker: float, opener: float) -> None:
        self.weaker = weaker
        self.opener = opener


class Outlook:
    """How a bout stands if nothing changes, and what each change to the opponent would add to its two turns."""

    def __init__(self, own_turn: float, foe_turn: float, rounds_left: float) -> None:
        self.own_turn = own_turn
        self.foe_turn = foe_turn
        self.rounds_left = rounds_left
        self.gains: dict[Profile, _Gain] = {}


class Values:
    """Values forecasts, and keeps what it has asked of one scene's advice."""

    def __init__(self, advice: Advice, fighters: int) -> None:
        self.advice = advice
        self._is_duel = fighters == 2
        self._caution, self._guarding = (1.0, 0.8) if self._is_duel else (0.8, 0.5)
        """What it weighs its own life by, and the power of its lead in that. In a team, no one life is the fight."""
        self.budget = Budget(_MOST_KEPT)
        self._attempts: Cache[Profile, list[Attempt]] = Cache(self.budget)
        self._defenses: Cache[tuple[Attempt, Profile, int], Alternatives] = Cache(self.budget)
        self._rates: Cache[Profile, Cache[Profile, Rate]] = Cache(self.budget)

    def attempts(self, profile: Profile) -> list[Attempt]:
        """See `Advice.attempts`."""
        return self._attempts.get(profile) or self._attempts.put(profile, self.advice.attempts(profile), 10)

    def defenses(self, attempt: Attempt, target: Profile, situation: int) -> Alternatives:
        """See `Advice.defenses`."""
        key = (attempt, target, situation)
        return self._defenses.get(key) or self._defenses.put(key, self.advice.defenses(attempt, target, situation), 5)

    def likely(self, attempt: Attempt, target: Profile, situation: int) -> Forecast:
        """The target's forecast, if it meets an attempt in the way that is best in mean damage and costs no attack."""
        return _best_on_average(self.defenses(attempt, target, situation))

    def rate(self, attacker: Profile, target: Profile) -> Rate:
        """The best of its blows, toe to toe. The forecasts are not kept, as most are for profiles that never occur."""
        known = self._rates.get(attacker) or self._rates.put(attacker, Cache(self.budget))
        found = known.get(target)
        if found is None:
            situation = self.advice.usual_situation(attacker, target)
            blows = [attempt for attempt in self.attempts(attacker) if attempt.is_blow and attacker.attacks]
            met = [_best_on_average(self.advice.defenses(blow, target, situation)) for blow in blows]
            found = known.put(target, best_rate(met, attacker.attacks))
        return found

    def stakes(self, mine: Profile, theirs: Profile, hp: int, foe_hp: int, numbers: float) -> Stakes:
        """A life counts for more on the smaller side. Whoever is ahead guards its lead, and the other gambles."""
        made = Stakes(self.advice.settled(mine), self.advice.settled(theirs), hp, foe_hp)
        made.numbers = numbers
        mine, theirs = made.mine, made.theirs
        ahead = self._pace(mine, theirs, hp, foe_hp) * numbers + 0.01
        behind = self._pace(theirs, mine, foe_hp, hp) / numbers + 0.01
        made.weight = self._caution * min(max(ahead / behind, 0.25), 4.0) ** self._guarding / numbers
        return made

    def _pace(self, mine: Profile, theirs: Profile, hp: int, foe_hp: int) -> float:
        """The share of the opponent's life that it takes in a round, on its own turn and on the other's."""
        taken = self._dealt(mine, theirs, foe_hp) + self.rate(theirs, mine).at(hp).share_back(foe_hp)
        return min(taken + theirs.bleeds / foe_hp, 1.0)

    def _dealt(self, mine: Profile, theirs: Profile, foe_hp: int) -> float:
        """The share of the opponent's life that a turn of its blows comes to."""
        rate = self.rate(mine, theirs).at(foe_hp)
        return rate.share_in_the_end(foe_hp) if rate.opens and not theirs.bleeds else rate.share(foe_hp)

    def rounds_left(self, stakes: Stakes) -> float:
        """About how many more rounds both will be on their feet."""
        theirs = self._pace(stakes.mine, stakes.theirs, stakes.hp, stakes.foe_hp) * max(stakes.numbers, 1.0)
        mine = self._pace(stakes.theirs, stakes.mine, stakes.foe_hp, stakes.hp) / min(stakes.numbers, 1.0)
        return min(1 / max(theirs + 0.4 * mine, mine + 0.4 * theirs, 0.01), _FARTHEST_AHEAD)

    def own_turn(self, stakes: Stakes, mine: Profile, theirs: Profile) -> float:
        """What a turn of its blows is worth to it, were these the two profiles."""
        rate = self.rate(mine, theirs).at(stakes.foe_hp)
        back = min(rate.share_back(stakes.hp) + mine.bleeds / stakes.hp, 1.0)
        return stakes.foe_weight * self._dealt(mine, theirs, stakes.foe_hp) - stakes.weight * back

    def foe_turn(self, stakes: Stakes, mine: Profile, theirs: Profile) -> float:
        """What a turn of the opponent's blows is worth to the first fighter: less than nothing, as a rule."""
        return -self.own_turn(stakes.flipped(), theirs, mine)

    def worth(self, forecast: Forecast, stakes: Stakes) -> float:
        """What a forecast is worth to the first fighter of the stakes."""
        return self._worth(forecast, stakes, stakes.flipped())

    def _worth(self, forecast: Forecast, stakes: Stakes, flipped: Stakes) -> float:
        dealt, taken = shares(forecast.dealt, stakes.foe_hp), shares(forecast.taken, stakes.hp)
        value = stakes.foe_weight * dealt - stakes.weight * taken
        if forecast.spends or forecast.risks:
            lost = forecast.spends + forecast.risks * _falls(forecast.taken, stakes.hp)
            value -= lost * self._action_worth(stakes)
        for change in forecast.changes:
            # A change is worth less by as much of the fight as this blow has already used up.
            scale = change.chance * stakes.tricks * max(1 - 0.5 * (dealt + taken), 0.0)
            if change.blow is not None:
                scale *= 1 - change.blow.at_least(stakes.hp if change.on_self else stakes.foe_hp)
            value += -scale * self._harm(change, flipped) if change.on_self else scale * self._harm(change, stakes)
        return value

    def _action_worth(self, stakes: Stakes) -> float:
        """What it loses with a turn's attacks: those blows, and the blood of the round that the bout is put off by."""
        bled = stakes.weight * stakes.mine.bleeds / stakes.hp
        blows = max(self._outlook(stakes).own_turn + bled, 0.0)
        return (blows + _USUAL_TURN) / 2 + bled

    def _outlook(self, stakes: Stakes) -> Outlook:
        outlook, mine, theirs = stakes.outlook, stakes.mine, stakes.theirs
        if outlook is None:
            turns = self.own_turn(stakes, mine, theirs), self.foe_turn(stakes, mine, theirs)
            outlook = stakes.outlook = Outlook(turns[0], turns[1], self.rounds_left(stakes))
        return outlook

    def _harm(self, change: Change, stakes: Stakes) -> float:
        """What a change to the opponent is worth."""
        after, lasting = change.after, change.lasting
        if after is stakes.theirs:
            return 0.0
        usual = self._outlook(stakes)
        gain = usual.gains.get(after)
        if gain is None:
            weaker = self.foe_turn(stakes, stakes.mine, after) - usual.foe_turn + self._shots_won(stakes, after)
            opener = (self.own_turn(stakes, stakes.mine, after) - usual.own_turn) * max(stakes.numbers, 1.0)
            gain = usual.gains[after] = _Gain(weaker, _OPENINGS_USED * opener)
        scale = _PINNED if change.pins else 1.0
        weaker, opener, left = scale * gain.weaker, scale * gain.opener, usual.rounds_left
        suffered = min(lasting.turns, left) * weaker + min(lasting.rounds, left) * opener
        is_borne = stakes.foe_is_basic and after.conditions is not stakes.theirs.conditions and after.conditions.moves
        if lasting.cure >= ALWAYS or is_borne:
            return suffered
        curing = min(_CURE_FELT * lasting.cure, left) * max(-usual.foe_turn, 0.0)
        return min(suffered, curing + lasting.before * opener)

    def _shots_won(self, stakes: Stakes, after: Profile) -> float:
        """In a duel, the ground that a chaser loses in a turn gives a fighter with a missile that much more time."""
        mine, theirs = stakes.mine, stakes.theirs
        if not self._is_duel or after.stride >= theirs.stride:
            return 0.0
        if self.attempts(mine)[0].mode != MISSILE or self.attempts(theirs)[0].mode == MISSILE:
            return 0.0
        return stakes.foe_weight * self._dealt(mine, theirs, stakes.foe_hp) * (1 - after.stride / theirs.stride)

    def attack_worth(
        self, attempt: Attempt, target: Profile, situation: int, stakes: Stakes, to_beat: float
    ) -> float | None:
        """What an attempt is worth if the target meets it as well as it can, or as the `basic` plan does.

        None if it would do nothing, or is worth no more than `to_beat`.
        """
        listed = self.defenses(attempt, target, situation).listed
        if not listed:
            return None
        if stakes.foe_is_basic:
            listed = [alternative for alternative in listed if BASIC in alternative.tags] or listed
        flipped, most, first = stakes.flipped(), -1e18, stakes.best_defense
        for turn in range(len(listed)):
            place = (first + turn) % len(listed)
            worth = self._worth(listed[place].forecast, flipped, stakes)
            if -worth <= to_beat:
                return None
            if worth > most:
                most, stakes.best_defense = worth, place
        return -most


def _steps() -> tuple[list[int], list[int]]:
    places, middles, low = [0], [1], 1
    while low < 12_000:
        width = max(1, low // 4)
        middles.append(low + (width - 1) // 2)
        places += [len(middles) - 1] * width
        low += width
    return places, middles


_PLACES: Final = _steps()[0]
HP_STEPS: Final = _steps()[1]
"""Decisions are kept for steps of HP, exact at first and then a quarter apart. This is the middle of each."""
NUMBERS: Final = [1 / 3, 1 / 2, 2 / 3, 1.0, 3 / 2, 2.0, 3.0]
"""Likewise for the ratio of allies to enemies."""
FEW: Final = 3
"""Among more fighters than this, decisions are kept for rougher steps, so that they recur."""
ROUGH_NUMBERS: Final = [1, 1, 3, 3, 3, 5, 5]
"""By place in `NUMBERS`: the place that then stands for it."""


def hp_step(hp: int) -> int:
    """The place in `HP_STEPS` of a fighter's endurance."""
    return _PLACES[hp if hp < len(_PLACES) else -1]


def rough_step(step: int, width: int) -> int:
    """The step of HP that stands for `width` neighbouring ones."""
    return min(step - step % width + width // 2, len(HP_STEPS) - 1)


def numbers_step(allies: int, enemies: int) -> int:
    """The place in `NUMBERS` of these numbers."""
    if 5 * allies < 4 * enemies:
        return 0 if 5 * allies < 2 * enemies else 1 if 5 * allies < 3 * enemies else 2
    if 5 * enemies < 4 * allies:
        return 6 if 5 * enemies < 2 * allies else 5 if 5 * enemies < 3 * allies else 4
    return 3
