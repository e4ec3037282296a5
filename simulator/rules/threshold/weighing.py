"""What the default bot knows of a match-up. Each figure is worked out once, from the rules' own contests."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice
from simulator.fight.actions import Action
from simulator.rules.threshold import blows, contests, terms
from simulator.rules.threshold.gear import IS_HELD, IS_HOLDING, STATE_BITS, Kit, Wield
from simulator.rules.threshold.rolls import Forecast, Test, forecast
from simulator.rules.threshold.status import Book
from simulator.rules.threshold.strokes import exchange

_MOST_CACHED: Final = 50_000
_MOST_DAMAGE: Final = 10_000
_TURNS_DISARMED: Final = 1.5
"""A disarmed fighter loses an action to fetch its weapon, and cannot parry or counter until then."""
_TURNS_LEFT: Final = 3.0
"""How long a lasting change, such as a hold or a worse weapon, is expected to matter."""
_HARMED_ITEM: Final = 0.15
"""A damaged item, as a share of a fighter's life."""


class Harm:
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

    def __init__(self, plain: Harm, doubled: Harm) -> None:
        self.plain = plain
        self.doubled = doubled
        self.shares = plain.shares
        self.doubled_shares = doubled.shares


class Guard:
    """One reaction to one attack."""

    def __init__(self, reaction: int, odds: Forecast, wield: Wield | None, back: Punch | None, wear: float) -> None:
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


class Scales:
    """The bot's cache for one scene."""

    def __init__(self, book: Book, fighters: int, most_hp: int) -> None:
        self.book = book
        self._fighters = fighters
        self._attacks: list[dict[str, list[Action]]] = [{}, {}, {}, {}]
        self._most_hp = most_hp
        self._harms: dict[tuple[str, int], Harm] = {}
        self._defenses: dict[int, Defense] = {}
        self._means: dict[int, float] = {}

    def harm(self, dice: Dice, reduction: int) -> Harm:
        """See `Harm`."""
        key = (dice.text, reduction)
        made = self._harms.get(key)
        if made is None:
            made = self._harms[key] = Harm(dice, reduction, self._most_hp)
        return made

    def punch(self, wield: Wield, target: Kit) -> Punch:
        """See `Punch`."""
        return Punch(self.harm(wield.dice, target.reduction), self.harm(wield.doubled, 0))

    def _odds(self, test: Test, threshold: int, me: Kit, foe: Kit) -> Forecast:
        return forecast(exchange(self.book.rolls, test, threshold, me, foe, terms.TAKE_IT))

    def _mean(self, test: Test, wield: Wield, me: Kit, foe: Kit) -> float:
        odds, punch = self._odds(test, terms.NO_STUNT, me, foe), self.punch(wield, foe)
        return odds.plain * punch.plain.mean + odds.doubled * punch.doubled.mean

    def mean(self, me: Kit, wield: Wield, foe: Kit) -> float:
        """The mean damage of a plain attack that meets no reaction."""
        key = ((me.id * 4 + wield.hand) * 128 + foe.body.armor) * 2 + (1 if foe.prone else 0)
        mean = self._means.get(key)
        if mean is None:
            mean = self._means[key] = self._mean(me.attack_on(wield, foe), wield, me, foe) if wield.allowed else 0.0
        return mean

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

    def defense(self, attacker: Kit, wield: Wield, me: Kit) -> Defense:
        """See `Defense`."""
        key = (attacker.id * 4 + wield.hand << 24) + me.id
        made = self._defenses.get(key)
        if made is None:
            if len(self._defenses) > _MOST_CACHED:
                self._defenses = {}
            made = self._defenses[key] = self._defense(attacker, wield, me)
        return made

    def _defense(self, attacker: Kit, wield: Wield, me: Kit) -> Defense:
        guards = []
        test = attacker.attack_on(wield, me)
        for reaction in terms.REACTIONS:
            if blows.kit_allows(me, wield, reaction):
                odds = forecast(exchange(self.book.rolls, test, terms.NO_STUNT, attacker, me, reaction))
                held = blows.hand_of(me, reaction) if reaction >= terms.PARRY else None
                back = self.punch(held, attacker) if held is not None and reaction >= terms.COUNTER else None
                wear = odds.parried * self.wear(wield, held) if held is not None else 0.0
                guards.append(Guard(reaction, odds, held, back, wear))
        return Defense(self.punch(wield, me), guards)

    def wear(self, attack: Wield, held: Wield) -> float:
        """The mean cost, as a share of a life, of taking a blow on an item."""
        harm = self.harm(attack.dice, 0)
        if attack.weapon.piercing or held.durability + 1 >= len(harm.at_least):
            return 0.0
        return _HARMED_ITEM * harm.at_least[held.durability + 1]

    def attacks(self, hand: int, stunt: str) -> list[Action]:
        """By target: the action of attacking so."""
        made = self._attacks[hand].get(stunt)
        if made is None:
            made = [Action(terms.ATTACK, target, -1, hand, stunt) for target in range(self._fighters)]
            self._attacks[hand][stunt] = made
        return made

    def offense(self, me: Kit, foe: Kit) -> Offense:
        """See `Offense`. Hot code looks in `me.offenses` first."""
        made = me.offenses.get(foe)
        if made is None:
            made = self._offense(me, foe)
            self.book.armory.remember(me.offenses, foe, made)
        return made

    def _offense(self, me: Kit, foe: Kit) -> Offense:
        armory, rolls = self.book.armory, self.book.rolls
        wield, made = self.best_wield(me, foe), Offense()
        made.hand, made.mean = wield.hand, self.mean(me, wield, foe)
        made.hit = self.punch(wield, foe).plain.mean
        made.threat = threat = self.best_mean(foe, me)
        ranked = sorted([(-worth, stunt) for stunt, worth in self._stunts(me, wield, foe).items() if worth > 0])
        made.stunts = [stunt for _, stunt in ranked]
        made.bonus = -ranked[0][0] if ranked else 0.0
        made.total = made.mean + made.bonus
        best = made.stunts[0] if ranked else ""
        if best != terms.SHOVE and (best != terms.BOTH_HANDS or (me.off is not None and me.off.reach >= wield.reach)):
            made.usual = self.attacks(wield.hand, best)
        area = self._odds(me.attack_on(wield, foe), self.book.thresholds[terms.SWEEP], me, foe)
        made.sweep = area.extra * made.hit
        made.urgency = (threat + 1) * made.mean
        if threat <= 0:
            return made
        if not wield.missile and not foe.main.weapon.natural:
            unarmed = self.best_mean(armory.kit(foe.body, None, foe.off_weapon, foe.state), me)
            denied = min(_TURNS_DISARMED, _TURNS_LEFT * (1 - unarmed / threat))
            made.disarm = contests.disarming(rolls, wield, foe.main).chance() * denied
        free, loose = (
            armory.restated(me, me.state & ~(IS_HELD | IS_HOLDING)),
            armory.restated(foe, foe.state & ~IS_HELD),
        )
        full = max(self.best_mean(free, foe), 1e-6)
        mine_lost = 1 - self.best_mean(armory.restated(free, free.state | IS_HOLDING), foe) / full
        theirs_lost = 1 - self.best_mean(armory.restated(foe, foe.state | IS_HELD), me) / max(
            self.best_mean(loose, me), 1e-6
        )
        made.hold_pays = theirs_lost > mine_lost
        chance = contests.grappling(rolls, me, foe).chance()
        turns = min(_TURNS_LEFT * 2, 1 / max(contests.escaping(rolls, foe, me).chance(), 0.01))
        made.grapple = chance * turns * theirs_lost
        made.grapple_cost = 1 + chance * turns * mine_lost + (1 - chance) * 0.5
        made.contest_worth = max(made.disarm, made.grapple / made.grapple_cost)
        made.per_friend = made.contest_worth * threat / max(made.total, 1e-9)
        made.per_foe = max(made.total / threat, 0.5)
        if made.total <= 0 < made.contest_worth:
            made.contest_worth = 1e9
        made.escape_pays = contests.escaping(rolls, me, foe).chance() * _TURNS_LEFT * (full - made.mean) > made.mean
        return made

    def _stunts(self, me: Kit, wield: Wield, foe: Kit) -> dict[str, float]:
        book, test = self.book, me.attack_on(wield, foe)
        worth = {}
        second = wield if wield.weapon.bow else me.off if wield.hand == terms.MAIN else None
        if second is not None and second.allowed and second.missile == wield.missile:
            stunt = terms.TWO_ARROWS if wield.weapon.bow else terms.BOTH_HANDS
            worth[stunt] = self._odds(test, book.thresholds[stunt], me, foe).extra * self.punch(second, foe).plain.mean
        threat = self.best_mean(foe, me)
        for condition in terms.CONDITIONS:
            threshold = book.thresholds[condition]
            chance = self._odds(test, threshold, me, foe).stunt
            stricken = book.armory.restated(foe, foe.state | STATE_BITS[condition])
            if condition == terms.PRONE:
                # The victim stands up before it attacks, so the gain is the Favor for whoever strikes first.
                worth[condition] = chance * 0.5 * (self.best_mean(me, stricken) - self.best_mean(me, foe))
            else:
                worth[condition] = chance * (threat - self.best_mean(stricken, me))
            if condition in wield.attack_disfavor:
                shrugged = self._mean(book.rolls.shrugging(test, threshold), wield, me, foe)
                worth[terms.IGNORE + condition] = shrugged - self.mean(me, wield, foe)
        if not wield.missile and wield.reach > foe.main.reach:
            # The victim must walk back, and meanwhile cannot counter.
            worth[terms.SHOVE] = self._odds(test, book.thresholds[terms.SHOVE], me, foe).stunt * 0.1 * threat
        return worth
