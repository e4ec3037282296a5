"""Which attack to make on whom."""

from __future__ import annotations

from typing import Final

from simulator.bots.rates import Rate
from simulator.bots.styles import Style
from simulator.bots.values import (
    CLEARLY,
    FEW,
    HP_STEPS,
    NUMBERS,
    ROUGH_NUMBERS,
    Stakes,
    Values,
    best_rate,
    hp_step,
    numbers_step,
    rough_step,
    shares,
)
from simulator.cache import Cache
from simulator.fight import reach
from simulator.fight.actions import Action
from simulator.fight.advice import PLAIN, Attempt, Forecast, Profile
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight

_ORDERED: Final = 1000.0
"""Added to the worth of what a plan calls for."""
_FRIENDLY_FIRE: Final = 1.2


class Repertoire:
    """The attempts that one style leaves to one profile."""

    def __init__(self, values: Values, profile: Profile, style: Style) -> None:
        self.profile = profile
        self.style = style
        every = values.attempts(profile)
        allowed = [attempt for attempt in every if attempt.weapon not in style.unused]
        allowed = allowed if any(attempt.is_blow for attempt in allowed) else every
        wanted = [attempt for attempt in allowed if style.weapon and attempt.weapon == style.weapon] or allowed
        for order in style.wanted:
            wanted = [attempt for attempt in wanted if order in attempt.tags] or wanted
        # An order for plain blows rules the rest out. Any other leaves them for when it cannot be followed.
        is_plain = len(wanted) < len(allowed) and all(PLAIN in attempt.tags for attempt in wanted)
        self.attempts = wanted if is_plain else allowed
        self.wanted = wanted if len(wanted) < len(self.attempts) else []
        self.blows = [attempt for attempt in wanted if attempt.is_blow]
        self.blows = self.blows or [attempt for attempt in self.attempts if attempt.is_blow] or self.attempts[:1]
        self.areas = [attempt for attempt in self.attempts if attempt.is_area]
        self.ranges = sorted({(attempt.reach, attempt.mode) for attempt in self.attempts}, reverse=True)
        self.range_bits = {each: 1 << self.ranges.index((each.reach, each.mode)) for each in self.attempts}
        self.longest = max([each for each in self.attempts if not each.is_area], key=_reach_of)
        self.ranking: object = (style.side, style.caution, style.tricks, tuple(self.attempts), tuple(self.wanted))
        """All that its picks depend on. Most orders leave it as it is, and a fit tries very many."""
        self.bouts: Cache[Profile, Bout] = Cache(values.budget)
        self.picks: Cache[Profile, Cache[int, list[Pick]]] = Cache(values.budget)
        """By opponent. Repertoires with one `ranking` share it."""
        self.usual_threat = 0.0
        """The mean threat of its enemies as they start, once a bout has needed it."""


def _reach_of(attempt: Attempt) -> tuple[bool, float]:
    return attempt.deals_damage, attempt.reach


class Pick:
    """An attempt and its worth."""

    def __init__(self, attempt: Attempt, worth: float, is_ordered: bool) -> None:
        self.attempt = attempt
        self.worth = worth
        self.is_ordered = is_ordered
        self.rank = worth + _ORDERED if is_ordered else worth


def _insert(picks: list[Pick], pick: Pick) -> None:
    """Put a pick ahead of those that are clearly worse."""
    place = len(picks)
    while place and pick.rank > picks[place - 1].rank + CLEARLY:
        place -= 1
    picks.insert(place, pick)


class Bout:
    """One repertoire against one profile."""

    def __init__(self, values: Values, repertoire: Repertoire, theirs: Profile, importance: float) -> None:
        self.repertoire = repertoire
        self.theirs = theirs
        self.importance = importance
        """How much this opponent's life counts, beside that of an average enemy."""
        situation, most = values.advice.usual_situation(repertoire.profile, theirs), -1e18
        self.lead = repertoire.blows[0]
        """The blow whose distance it fights at."""
        for blow in repertoire.blows:
            forecast = values.likely(blow, theirs, situation)
            gain = forecast.mean_taken() * (1 + 0.02 * min(blow.reach, 10.0)) - forecast.mean_dealt()
            if gain > most + CLEARLY:
                self.lead, most = blow, gain
        self.rates: Cache[int, Rate] = Cache(values.budget)
        """By situation, for its blows from that distance."""
        self.splashes: Cache[tuple[Attempt, int], Forecast] = Cache(values.budget)
        self.picks = repertoire.picks.get(theirs) or repertoire.picks.put(theirs, Cache(values.budget))


class Attacking:
    """Ranks attacks, and remembers each ranking for its step of HP."""

    def __init__(self, values: Values, starts: list[Fighter]) -> None:
        self.values = values
        self.advice = values.advice
        self._starts = starts
        self._repertoires: list[Cache[Profile, Repertoire]] = []
        self._picks: Cache[object, Cache[Profile, Cache[int, list[Pick]]]] = Cache(values.budget)

    def repertoire(self, profile: Profile, style: Style) -> Repertoire:
        """See `Repertoire`."""
        while len(self._repertoires) <= style.serial:
            self._repertoires.append(Cache(self.values.budget))
        known = self._repertoires[style.serial]
        found = known.get(profile)
        if found is None:
            found = known.put(profile, Repertoire(self.values, profile, style), 10)
            found.picks = self._picks.get(found.ranking) or self._picks.put(found.ranking, found.picks)
        return found

    def bout(self, repertoire: Repertoire, foe: Fighter) -> Bout:
        """See `Bout`."""
        theirs = self.advice.profile(foe)
        return repertoire.bouts.get(theirs) or repertoire.bouts.put(theirs, self._bout(repertoire, theirs), 5)

    def _bout(self, repertoire: Repertoire, theirs: Profile) -> Bout:
        mine, values = self.advice.settled(repertoire.profile), self.values
        enemies = [foe for foe in self._starts if foe.side != repertoire.style.side]
        if not repertoire.usual_threat:
            threats = [values.rate(self.advice.profile(foe), mine).dealt for foe in enemies]
            repertoire.usual_threat = sum(threats) / max(len(threats), 1) + 0.1
        threat = (values.rate(self.advice.settled(theirs), mine).dealt + 0.1) / repertoire.usual_threat
        return Bout(values, repertoire, theirs, 1.0 if len(enemies) == 1 else 0.5 + 0.5 * min(threat, 3.0))

    def stakes(self, bout: Bout, hp: int, foe_hp: int, numbers: float) -> Stakes:
        """The stakes of a bout, as the style colours them."""
        style = bout.repertoire.style
        stakes = self.values.stakes(bout.repertoire.profile, bout.theirs, hp, foe_hp, numbers)
        stakes.weight *= style.caution
        stakes.foe_weight, stakes.tricks = bout.importance, style.tricks
        return stakes

    def present_stakes(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout) -> Stakes:
        """The `stakes` at the exact HP and numbers of the moment."""
        numbers = fight.standing[me.side] / len(fight.enemies[me.side])
        return self.stakes(bout, me.endurance(), foe.endurance(), numbers)

    def _rate(self, bout: Bout, situation: int) -> Rate:
        lead = bout.lead
        blows = [each for each in bout.repertoire.blows if each.reach == lead.reach and each.mode == lead.mode]
        return best_rate([self.values.likely(blow, bout.theirs, situation) for blow in blows], 1.0)

    def appeal(self, fight: Fight, me: Fighter, cell: int, foe: Fighter, bout: Bout, prize: float = 1.0) -> float:
        """A quick measure of a target whose life counts `prize` times: a blow from `cell`, against its cost."""
        situation, hp = self.advice.situation(fight, me, cell, foe), foe.endurance()
        rate = (bout.rates.get(situation) or bout.rates.put(situation, self._rate(bout, situation))).at(hp)
        gain = prize * bout.importance * rate.share(hp)
        return gain * gain / (gain + rate.share_back(me.endurance()) + CLEARLY)

    def picks(self, fight: Fight, me: Fighter, cell: int, foe: Fighter, bout: Bout, areas: bool = False) -> list[Pick]:
        """The single attempts, or else the `areas`, that reach `foe` from `cell`, the best against it first.

        Those that are worse than a sure blow are left out.
        """
        reaching, bit = 0, 1
        for distance, mode in bout.repertoire.ranges:
            if reach.between(fight, me, cell, distance, mode, foe.cell, foe.size, foe):
                reaching += bit
            bit *= 2
        situation = self.advice.situation(fight, me, cell, foe)
        own, theirs = hp_step(me.endurance()), hp_step(foe.endurance())
        numbers = numbers_step(fight.standing[me.side], len(fight.enemies[me.side]))
        if len(self._starts) > FEW:
            own, theirs, numbers = rough_step(own, 7), rough_step(theirs, 3), ROUGH_NUMBERS[numbers]
        key = ((((situation << len(bout.repertoire.ranges)) + reaching) * 64 + own) * 64 + theirs) * 8 + numbers
        key = 4 * key + (2 if areas else 0) + (1 if foe.plan.basic else 0)
        known = bout.picks.get(key)
        if known is None:
            stakes = self.stakes(bout, HP_STEPS[own], HP_STEPS[theirs], NUMBERS[numbers])
            stakes.foe_is_basic = foe.plan.basic
            known = bout.picks.put(key, self._ranked(bout, reaching, situation, stakes, areas))
        return known

    def _ranked(self, bout: Bout, reaching: int, situation: int, stakes: Stakes, areas: bool) -> list[Pick]:
        repertoire = bout.repertoire
        found: list[Pick] = []
        to_beat = -1e18
        for attempt in repertoire.attempts:
            if attempt.is_area == areas and reaching & repertoire.range_bits[attempt]:
                is_ordered = attempt in repertoire.wanted
                least = to_beat - _ORDERED if is_ordered else to_beat
                worth = self.values.attack_worth(attempt, bout.theirs, situation, stakes, least)
                if worth is not None:
                    pick = Pick(attempt, worth, is_ordered)
                    _insert(found, pick)
                    if attempt.is_sure and attempt.deals_damage and not areas:
                        to_beat = pick.rank + CLEARLY
        return [pick for pick in found if pick.rank > to_beat - 2 * CLEARLY]

    def best(self, fight: Fight, me: Fighter, foe: Fighter, picks: list[Pick]) -> Pick | None:
        """The first of the picks that is legal. Tricks that have led nowhere give way to damage."""
        for pick in picks:
            attempt = pick.attempt
            if (
                fight.quiet > 1
                and not (attempt.deals_damage or pick.is_ordered)
                and fight.attacks_before == fight.attacks
            ):
                continue
            if attempt.is_sure or is_legal(fight, me, attempt.action(fight, me, foe)):
                return pick
        return None

    def area(
        self, fight: Fight, me: Fighter, repertoire: Repertoire, near: list[Fighter], to_beat: float
    ) -> Action | None:
        """The best area attack, if it beats a rank. The first of those `near` is the best target."""
        best: Action | None = None
        for attempt in repertoire.areas:
            ordered = _ORDERED if attempt in repertoire.wanted else 0.0
            for area in self.advice.areas(fight, me, attempt, near):
                if not (area.others or ordered):
                    continue
                worth = ordered
                for other in area.others:
                    worth += self._splash(fight, me, other, area.splash, self.bout(repertoire, other))
                if worth <= 0:
                    continue
                picks = self.picks(fight, me, me.cell, area.main, self.bout(repertoire, area.main), True)
                for pick in picks:
                    worth += pick.worth if pick.attempt is attempt else 0.0
                if worth > to_beat and is_legal(fight, me, area.action):
                    best, to_beat = area.action, worth
        return best

    def _splash(self, fight: Fight, me: Fighter, other: Fighter, splash: Attempt, bout: Bout) -> float:
        key = (splash, self.advice.situation(fight, me, me.cell, other))
        forecast = bout.splashes.get(key) or bout.splashes.put(key, self.values.likely(splash, bout.theirs, key[1]))
        taken = shares(forecast.taken, other.endurance())
        if other.side == me.side:
            return -_FRIENDLY_FIRE * taken
        return bout.importance * taken - shares(forecast.dealt, me.endurance())


def reaches(fight: Fight, me: Fighter, foe: Fighter, attempt: Attempt) -> bool:
    """Whether an attempt reaches `foe` where both stand."""
    return reach.strikes(fight, me, foe, attempt.reach, attempt.mode) != reach.NO


def is_legal(fight: Fight, me: Fighter, action: Action) -> bool:
    """Whether the rules allow one of the system's actions."""
    return not fight.rules.actions[action.kind].refusal(fight, me, action)
