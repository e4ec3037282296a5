"""What the default bot knows of a match-up. Each figure is worked out once, from the rules' own contests."""

from __future__ import annotations

from typing import Final

from simulator.cache import Cache
from simulator.dice import Dice
from simulator.fight.actions import MAIN, Action
from simulator.rules.threshold import blows, contests, counterattack, reactions, stunts, terms
from simulator.rules.threshold.blows import Attack, Matchup
from simulator.rules.threshold.conditions import GRAPPLED, GRAPPLING, PRONE
from simulator.rules.threshold.kits import Armory, Kit, Wield
from simulator.rules.threshold.terms import Reaction, Stunt

_MOST_DAMAGE: Final = 10_000
_TURNS_DISARMED: Final = 1.5
"""A disarmed fighter loses an action to fetch its weapon, and cannot parry or counter until then."""
_TURNS_LEFT: Final = 3.0
"""How long a lasting change, such as a hold or a worse weapon, is expected to matter."""
_HARMED_ITEM: Final = 0.15
"""A damaged item, as a share of a fighter's life."""


class Forecast:
    """A contest's chances, in the few sums that the bot weighs. Bullseyes bypass armor, and count as Parries."""

    def __init__(self, contest: Attack) -> None:
        self.plain = self.doubled = self.plain_back = self.doubled_back = 0.0
        self.stunt = self.extra = self.parried = 0.0
        weights = contest.weights()
        total = sum(weights.values())
        for exchange, ways in weights.items():
            chance = ways / total
            if exchange.may_trade and exchange.counter.is_bullseye:
                exchange = counterattack.traded(exchange)
            blow, back = exchange.landed, exchange.counter
            if blow.is_bullseye:
                self.doubled += chance
            elif blow.beats_armor:
                self.plain += chance
            if back.is_bullseye:
                self.doubled_back += chance
            elif back.beats_armor:
                self.plain_back += chance
            if blow.passes_stunt:
                self.stunt += chance
                if blow.beats_armor or blow.is_bullseye:
                    self.extra += chance
            if exchange.is_stopped and exchange.attack.succeeds:
                self.parried += chance


class Spread:
    """A damage roll after armor: its mean, and the mean HP that it takes from a fighter with few left."""

    def __init__(self, dice: Dice, reduction: int, most_hp: int) -> None:
        weights = dice.weights()
        total = sum(weights.values())
        self.at_least = [1.0]
        """By amount, up to the most: the chance of dealing that or more."""
        ways = sum([n for value, n in weights.items() if value > reduction])
        for amount in range(1, min(dice.high - reduction, _MOST_DAMAGE) + 1):
            self.at_least.append(ways / total)
            ways -= weights.get(amount + reduction, 0)
        self.mean = sum(self.at_least) - 1.0
        self.shares = [0.0]
        """By the HP that a victim has: the mean share of them that it takes."""
        taken = 0.0
        for hp in range(1, most_hp + 1):
            taken += self.at_least[hp] if hp < len(self.at_least) else 0.0
            self.shares.append(taken / hp)


class Punch:
    """One weapon's ordinary and doubled damage against one armor."""

    def __init__(self, plain: Spread, doubled: Spread) -> None:
        self.plain = plain
        self.doubled = doubled
        self.shares = plain.shares
        self.doubled_shares = doubled.shares


class Guard:
    """One reaction to one attack."""

    def __init__(
        self, reaction: Reaction, odds: Forecast, wield: Wield | None, back: Punch | None, wear: float
    ) -> None:
        self.reaction = reaction
        self.plain = odds.plain
        self.doubled = odds.doubled
        self.plain_back = odds.plain_back
        self.doubled_back = odds.doubled_back
        self.odds = odds
        self.wield = wield
        self.back = back
        """The counterattack's damage."""
        self.wear = wear
        """The mean cost of harm to the item."""


class Defense:
    """All the reactions that a kit allows to one attack."""

    def __init__(self, punch: Punch, guards: list[Guard]) -> None:
        self.punch = punch
        self.guards = guards
        self.worthwhile: list[Guard] = []
        """Those that no other beats whatever the HP."""
        for guard in guards:
            if not any([_beats(other, guard) for other in self.worthwhile]):  # noqa: C419
                self.worthwhile = [other for other in self.worthwhile if not _beats(guard, other)] + [guard]
        self.worthwhile.sort(key=_strikes_back)  # Reach is then tested only for a counterattack that would be chosen.


def _strikes_back(guard: Guard) -> bool:
    return guard.back is not None


def _beats(one: Guard, other: Guard) -> bool:
    if one.back is not None or other.back is not None:
        return False
    return one.plain <= other.plain and one.doubled <= other.doubled and one.wear <= other.wear


class Offense:
    """The worth of each thing that one kit can do to another, in mean HP."""

    def __init__(self) -> None:
        self.hand = terms.BARE
        self.mean = 0.0
        """Of a plain attack with `hand`, the best that is allowed."""
        self.stunts: list[str] = []
        """Those that pay, best first."""
        self.bonus = 0.0
        """What the best of them adds."""
        self.total = 0.0
        """`mean` and `bonus` together."""
        self.sweep = 0.0
        """Of an area stunt, for each further target."""
        self.hit = 0.0
        self.threat = 0.0
        """The other's plain attack."""
        self.disarm = 0.0
        """The turns' worth of the other's attacks that an attempt denies it."""
        self.grapple = 0.0
        self.grapple_cost = 1.0
        """The turns' worth of its own attacks that an attempt costs."""
        self.contest_worth = 0.0
        self.per_friend = 0.0
        self.per_foe = 0.0
        """Neither a disarm nor a grapple can pay unless `contest_worth`, plus `per_friend` for each ally, comes to more
        than 1, plus `per_foe` for each further enemy."""
        self.urgency = 0.0
        """Divided by the other's HP: how much sooner its attacks end for being the target."""
        self.usual: list[Action] = []
        """By target: the attack with the best stunt. Empty if where the two stand may rule that stunt out."""
        self.hold_pays = False
        self.escape_pays = False


class Values:
    """The bot's cache for one scene."""

    def __init__(self, armory: Armory, fighters: int, most_hp: int) -> None:
        self.armory = armory
        self._fighters = fighters
        self._most_hp = most_hp
        budget = armory.budget
        self._attacks: Cache[tuple[str, str], list[Action]] = Cache(budget)
        self._spreads: Cache[tuple[str, int], Spread] = Cache(budget)
        self._forecasts: Cache[Attack, Forecast] = Cache(budget)
        self._defenses: Cache[Matchup, Defense] = Cache(budget)
        self._means: Cache[Matchup, float] = Cache(budget)
        self._offenses: Cache[Matchup, Offense] = Cache(budget)

    def spread(self, dice: Dice, reduction: int) -> Spread:
        """See `Spread`."""
        key = (dice.text, reduction)
        return self._spreads.get(key) or self._spreads.put(key, Spread(dice, reduction, self._most_hp))

    def punch(self, wield: Wield, target: Kit) -> Punch:
        """See `Punch`."""
        return Punch(self.spread(wield.dice, target.reduction), self.spread(wield.doubled, 0))

    def _forecast(self, matchup: Matchup, reaction: Reaction = terms.TAKE_IT) -> Forecast:
        contest = reactions.contest(matchup, reaction)
        return self._forecasts.get(contest) or self._forecasts.put(contest, Forecast(contest))

    def _mean(self, matchup: Matchup) -> float:
        odds, punch = self._forecast(matchup), self.punch(matchup.wield, matchup.target)
        return odds.plain * punch.plain.mean + odds.doubled * punch.doubled.mean

    def mean(self, me: Kit, wield: Wield, foe: Kit) -> float:
        """The mean damage of a plain attack that meets no reaction."""
        matchup = blows.matchup(me, wield, foe)
        mean = self._means.get(matchup)
        return self._means.put(matchup, self._mean(matchup) if wield.allowed else 0.0) if mean is None else mean

    def best_wield(self, me: Kit, foe: Kit) -> Wield:
        """The main hand, unless it is forbidden or another does clearly more."""
        best = me.main if me.main.allowed else me.bare
        for wield in (me.off, me.bare):
            if wield is not None and self.mean(me, wield, foe) > 1.2 * self.mean(me, best, foe):
                best = wield
        return best

    def best_mean(self, me: Kit, foe: Kit) -> float:
        """The mean damage of `best_wield`."""
        return self.mean(me, self.best_wield(me, foe), foe)

    def defense(self, matchup: Matchup) -> Defense:
        """See `Defense`."""
        return self._defenses.get(matchup) or self._defenses.put(matchup, self._defense(matchup))

    def _defense(self, matchup: Matchup) -> Defense:
        guards, me, wield = [], matchup.target, matchup.wield
        for reaction in terms.REACTIONS:
            if not reactions.gear_refusal(me, wield, reaction, ""):
                odds = self._forecast(matchup, reaction)
                held = me.held(reaction.hand) if reaction.uses_weapon else None
                back = self.punch(held, matchup.attacker) if held is not None and reaction.is_counter else None
                wear = odds.parried * self.wear(wield, held) if held is not None else 0.0
                guards.append(Guard(reaction, odds, held, back, wear))
        return Defense(self.punch(wield, me), guards)

    def wear(self, attack: Wield, held: Wield) -> float:
        """The mean cost, as a share of a life, of taking a blow on an item."""
        spread = self.spread(attack.dice, 0)
        if attack.weapon.piercing or held.durability + 1 >= len(spread.at_least):
            return 0.0
        return _HARMED_ITEM * spread.at_least[held.durability + 1]

    def attacks(self, hand: str, stunt: str) -> list[Action]:
        """By target: the action of attacking so."""
        return self._attacks.get((hand, stunt)) or self._attacks.put(
            (hand, stunt), [Action(terms.ATTACK, target, option=stunt, hand=hand) for target in range(self._fighters)]
        )

    def offense(self, me: Kit, foe: Kit) -> Offense:
        """See `Offense`."""
        matchup = blows.matchup(me, me.main, foe)
        return self._offenses.get(matchup) or self._offenses.put(matchup, self._offense(me, foe))

    def _offense(self, me: Kit, foe: Kit) -> Offense:
        armory = self.armory
        wield, made = self.best_wield(me, foe), Offense()
        made.hand, made.mean = wield.hand, self.mean(me, wield, foe)
        made.hit = self.punch(wield, foe).plain.mean
        made.threat = threat = self.best_mean(foe, me)
        ranked = sorted([(-worth, stunt) for stunt, worth in self._stunts(me, wield, foe).items() if worth > 0])
        made.stunts = [stunt for _, stunt in ranked]
        made.bonus = -ranked[0][0] if ranked else 0.0
        made.total = made.mean + made.bonus
        best = made.stunts[0] if ranked else ""
        if best != stunts.SHOVE.key and (
            best != stunts.BOTH_HANDS.key or (me.off is not None and me.off.reach >= wield.reach)
        ):
            made.usual = self.attacks(wield.hand, best)
        area = self._forecast(blows.matchup(me, wield, foe).with_stunt(stunts.SWEEP))
        made.sweep = area.extra * made.hit
        made.urgency = (threat + 1) * made.mean
        if threat <= 0:
            return made
        if not wield.missile and not foe.main.weapon.natural:
            empty = armory.hands_with(None, foe.hands.off, foe.hands.both, False, foe.hands.off_damaged)
            unarmed = self.best_mean(armory.kit(foe.sheet, empty, foe.conditions), me)
            denied = min(_TURNS_DISARMED, _TURNS_LEFT * (1 - unarmed / threat))
            made.disarm = contests.disarming(wield, foe.main).chance_of(True) * denied
        free, loose = (
            me.under(me.conditions.minus(GRAPPLED).minus(GRAPPLING)),
            foe.under(foe.conditions.minus(GRAPPLED)),
        )
        full = max(self.best_mean(free, foe), 1e-6)
        mine_lost = 1 - self.best_mean(free.under(free.conditions.plus(GRAPPLING)), foe) / full
        theirs_lost = 1 - self.best_mean(foe.under(foe.conditions.plus(GRAPPLED)), me) / max(
            self.best_mean(loose, me), 1e-6
        )
        made.hold_pays = theirs_lost > mine_lost
        chance = contests.grappling(me, foe).chance_of(True)
        turns = min(_TURNS_LEFT * 2, 1 / max(contests.escaping(foe, me).chance_of(True), 0.01))
        made.grapple = chance * turns * theirs_lost
        made.grapple_cost = 1 + chance * turns * mine_lost + (1 - chance) * 0.5
        made.contest_worth = max(made.disarm, made.grapple / made.grapple_cost)
        made.per_friend = made.contest_worth * threat / max(made.total, 1e-9)
        made.per_foe = max(made.total / threat, 0.5)
        if made.total <= 0 < made.contest_worth:
            made.contest_worth = 1e9
        made.escape_pays = contests.escaping(me, foe).chance_of(True) * _TURNS_LEFT * (full - made.mean) > made.mean
        return made

    def _stunts(self, me: Kit, wield: Wield, foe: Kit) -> dict[str, float]:
        plain = blows.matchup(me, wield, foe)
        return {key: self._stunt(plain, stunt) for key, stunt in self.armory.settings.stunts.items()}

    def _stunt(self, plain: Matchup, stunt: Stunt) -> float:
        me, wield, foe, condition = plain.attacker, plain.wield, plain.target, stunt.then.condition
        if stunt.second_hand:
            usable = wield.weapon.bow if stunt.needs == terms.BOW else wield.hand == MAIN and not wield.missile
            second = plain.with_stunt(stunt).second if usable else None
            if second is not None and second.allowed and second.missile == wield.missile:
                return self._forecast(plain.with_stunt(stunt)).extra * self.punch(second, foe).plain.mean
        elif condition is not None:
            chance, stricken = self._forecast(plain.with_stunt(stunt)).stunt, foe.under(foe.conditions.plus(condition))
            if condition is PRONE:
                # The victim stands up before it attacks, so the gain is the Favor for whoever strikes first.
                return chance * 0.5 * (self.best_mean(me, stricken) - self.best_mean(me, foe))
            return chance * (self.best_mean(foe, me) - self.best_mean(stricken, me))
        elif stunt.ignores is not None and wield.is_hampered_by(stunt.ignores):
            return self._mean(plain.with_stunt(stunt)) - self.mean(me, wield, foe)
        elif stunt.then.push_m and not wield.missile and wield.reach > foe.main.reach:
            # The victim must walk back, and meanwhile cannot counter.
            return self._forecast(plain.with_stunt(stunt)).stunt * 0.1 * self.best_mean(foe, me)
        return 0.0
