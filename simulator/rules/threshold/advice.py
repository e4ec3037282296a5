"""What the shared planner is told of `threshold`."""

from __future__ import annotations

from typing import Any, Final

from simulator.board import EPSILON
from simulator.cache import Budget, Cache
from simulator.fight import items, reach, recovery
from simulator.fight.actions import MAIN, OFF, RECOVER, Action
from simulator.fight.advice import (
    ALWAYS,
    BASIC,
    FOR_GOOD,
    PLAIN,
    Advice,
    Alternative,
    Alternatives,
    Area,
    Attempt,
    Change,
    Dilemma,
    Forecast,
    Lasting,
    Profile,
    Refuge,
    Spread,
    Switch,
    mixed,
    spread_of,
)
from simulator.fight.checks import Means, summed, with_added
from simulator.fight.choices import Choice
from simulator.fight.conditions import Condition, Conditions, Ending
from simulator.fight.effects import Effects
from simulator.fight.exact import outcomes
from simulator.fight.fighter import Fighter
from simulator.fight.house_forecasts import Ruled
from simulator.fight.state import Fight
from simulator.rules.threshold import (
    blows,
    contests,
    counterattack,
    criticals,
    hands,
    movement,
    odds,
    reactions,
    stunts,
    terms,
)
from simulator.rules.threshold.blows import Attack, Blow, Exchange, Matchup
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.conditions import GRAPPLED, GRAPPLING, HOLD, PRONE
from simulator.rules.threshold.criticals import Critical
from simulator.rules.threshold.kits import Kit, Wield
from simulator.rules.threshold.rules import ThresholdRules
from simulator.rules.threshold.state import Combatant, combatant
from simulator.rules.threshold.terms import Reaction, Stunt

# A situation is the sum of those that hold. All but the last speak of the target.
_CAN_REACT: Final = 1
_MAIN_REACHES: Final = 2
_OFF_REACHES: Final = 4
_HAS_SPARE: Final = 8
_THROWER_HAS_SPARE: Final = 16

_DISARM: Final = Effects(disarm=True)
_GRAPPLE: Final = Effects(grapple=True)
_HP_SPENT: Final = (0, 3, 6)
"""On an area stunt. No other gains enough from a lower Threshold."""
_UNTIL_IT_DRAWS: Final = Lasting(0.2, 0.7)
_UNTIL_IT_FETCHES: Final = Lasting(1.5, 1.5)
_STAND: Final = Action(terms.STAND)
_NO_SWITCHES: Final[list[Switch]] = []


class _Kitted(Profile):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit.conditions, 1.0, kit.conditions.speed(kit.armory.settings.move_m))
        self.kit = kit


def _kit(profile: Profile) -> Kit:
    assert isinstance(profile, _Kitted)
    return profile.kit


def _means(kit: Kit) -> list[Means]:
    wields = [wield for wield in (kit.main, kit.off, kit.bare, kit.throw) if wield is not None]
    return [wield.means for wield in wields] + [wield.stunt_means for wield in wields]


def _is_outdone(wield: Wield, main: Wield) -> bool:
    """Whether a melee attack is no better than the main hand's in any way."""
    check, usual = wield.attack, main.attack
    is_surer = check.skill > usual.skill or check.d20.favor > usual.d20.favor
    return not (wield.missile or is_surer or wield.reach > main.reach or wield.dice.mean() > main.dice.mean())


class _Attempt(Attempt):
    """An attack, a disarm or a grapple."""

    stunt: Stunt | None = None
    spent: int = 0
    is_beside: bool = False

    def __init__(self, owner: Profile, kind: str, wield: Wield, tag: str) -> None:
        super().__init__(owner, wield.weapon.name, wield.reach, wield.mode, (tag,))
        self.kind = kind
        self.deals_damage = kind == terms.ATTACK
        self.wield = wield
        self.splash: _Attempt | None = None

    def action(self, fight: Fight, me: Fighter, target: Fighter) -> Action:
        stunt = self.stunt
        cell = target.cell if stunt is stunts.VOLLEY else -1
        return Action(
            self.kind, target.id, cell, -1, "" if stunt is None else stunt.key, self.spent, hand=self.wield.hand
        )


class _Hits:
    """The chances of one side's successes."""

    def __init__(self, chances: dict[Result, float], is_beside: bool) -> None:
        self.chances = chances
        self.is_beside = is_beside


class _Settled:
    """The chances of a contest's results. A countering Bullseye takes its Parry too."""

    def __init__(self, exchanges: dict[Exchange, float], is_beside: bool) -> None:
        landed: dict[Result, float] = {}
        countered: dict[Result, float] = {}
        self.parried = self.stunt = 0.0
        for exchange, chance in exchanges.items():
            if exchange.landed.succeeds and (exchange.landed.passes_stunt or not is_beside):
                landed[exchange.landed] = landed.get(exchange.landed, 0.0) + chance
            if exchange.counter.succeeds:
                countered[exchange.counter] = countered.get(exchange.counter, 0.0) + chance
            if exchange.landed.passes_stunt:
                self.stunt += chance
            if exchange.is_stopped and exchange.attack.succeeds:
                self.parried += chance
        self.landed, self.countered = _Hits(landed, is_beside), _Hits(countered, False)


_SETTLED: Final[Cache[tuple[Attack | Exchange, bool], _Settled]] = Cache(Budget(20_000))


class ThresholdAdvice(Advice):
    """Its forecasts come from the rules' own contests and damage rolls."""

    def __init__(self, rules: ThresholdRules) -> None:
        super().__init__(rules)
        self.ties_by_ruler = True
        self.rules = rules
        self.settings = rules.armory.settings
        budget = rules.budget
        self._spreads: Cache[object, Spread] = Cache(budget)
        self._harms: Cache[object, Cache[_Hits, Spread]] = Cache(budget)
        self._reactions: Cache[Matchup, Cache[int, Alternatives]] = Cache(budget)
        self._ruled_reactions: Cache[object, Alternatives] = Cache(budget)
        self._switches: Cache[object, list[Switch]] = Cache(budget)
        self._stage: Fight | None = None

    # Fighters

    def profile(self, me: Fighter) -> Profile:
        return self._profile(combatant(me).kit)

    def _profile(self, kit: Kit) -> Profile:
        if kit.profile is None:
            kit.profile = _Kitted(kit)
        profile: Profile = kit.profile
        return profile

    def under(self, profile: Profile, conditions: Conditions) -> Profile:
        return self._profile(_kit(profile).under(conditions))

    def disarmed(self, profile: Profile) -> Profile:
        kit = _kit(profile)
        if kit.main.weapon.natural:
            return profile
        empty = kit.armory.hands_with(None, kit.hands.off, False, False, kit.hands.off_damaged)
        return self._profile(kit.armory.kit(kit.sheet, empty, kit.conditions))

    def _harmed(self, kit: Kit, hand: str) -> Profile:
        """After an item has been overcome."""
        held, breaks = kit.hands, kit.held(hand).damaged
        if hand == OFF:
            after = kit.armory.hands_with(held.main, None if breaks else held.off, False, held.main_damaged, not breaks)
        else:
            main = None if breaks else held.main
            after = kit.armory.hands_with(main, held.off, held.both and not breaks, not breaks, held.off_damaged)
        return self._profile(kit.armory.kit(kit.sheet, after, kit.conditions))

    def lasting(self, condition: Condition, ends: Ending) -> Lasting:
        return Lasting(ALWAYS, ALWAYS, 0.0) if condition is PRONE else super().lasting(condition, ends)

    def hold(self, holder: Profile, held: Profile) -> tuple[Profile, Profile, Lasting]:
        escapes = contests.escaping(_kit(held), _kit(holder)).chance_of(True)
        holding, grappled = holder.conditions.plus(GRAPPLING), held.conditions.plus(GRAPPLED)
        return self.under(holder, holding), self.under(held, grappled), Lasting(ALWAYS, ALWAYS, 1 / max(escapes, 0.05))

    # Attacks

    def attempts(self, profile: Profile) -> list[Attempt]:
        kit = _kit(profile)
        wields = [kit.main, kit.off, None if kit.main is kit.bare else kit.bare, kit.throw]
        allowed = [wield for wield in wields if wield is not None and wield.allowed]
        if not kit.main.allowed:
            allowed.sort(key=lambda wield: wield is not kit.bare)
        elif not kit.main.missile:
            allowed = [wield for wield in allowed if wield is kit.main or not _is_outdone(wield, kit.main)]
        found: list[Attempt] = []
        for wield in allowed:
            plain = _Attempt(profile, terms.ATTACK, wield, PLAIN)
            plain.is_sure, plain.is_blow = True, not wield.is_thrown
            found.append(plain)
            is_spare = wield.weapon.shield or wield.is_thrown or (wield is kit.bare and wield is not allowed[0])
            if not is_spare:
                for stunt in self.settings.stunts.values():
                    found += self._with_stunt(profile, wield, stunt)
        melee = [wield for wield in allowed if not wield.missile]
        found += [_Attempt(profile, terms.DISARM, wield, terms.DISARM) for wield in melee[:1]]
        return [*found, _Attempt(profile, terms.GRAPPLE, kit.bare, terms.GRAPPLE)]

    def _with_stunt(self, profile: Profile, wield: Wield, stunt: Stunt) -> list[_Attempt]:
        off = _kit(profile).off
        if stunt.needs == (terms.MELEE if wield.missile else terms.BOW):
            return []
        if stunt.ignores is not None and not wield.is_hampered_by(stunt.ignores):
            return []
        if stunt.second_hand == OFF and (wield.hand != MAIN or off is None or off.missile or not off.allowed):
            return []
        found = []
        for spent in _HP_SPENT if stunt.is_area else _HP_SPENT[:1]:
            attempt = _Attempt(profile, terms.ATTACK, wield, "stunt_area" if stunt.is_area else f"stunt_{stunt.key}")
            attempt.stunt, attempt.spent, attempt.is_area = stunt, spent, stunt.is_area
            attempt.is_blow = bool(stunt.second_hand) or stunt.ignores is not None
            off_is_shorter = stunt.second_hand == OFF and off is not None and off.reach < wield.reach
            attempt.is_sure = not (
                stunt.is_area or stunt.then.push_m or stunt.then.name or stunt.contest or off_is_shorter
            )
            if stunt.is_area:
                splash = attempt.splash = _Attempt(profile, terms.ATTACK, wield, "")
                splash.stunt, splash.spent, splash.is_beside = stunt, spent, True
            found.append(attempt)
        return found

    def attacks_left(self, fight: Fight, me: Fighter) -> int:
        return me.actions

    def has_struck(self, fight: Fight, me: Fighter) -> bool:
        return combatant(me).struck >= 0

    def situation(self, fight: Fight, me: Fighter, cell: int, foe: Fighter) -> int:
        plain = self._plain_situation(fight, me, cell, foe)
        if me.ready and combatant(me).kit.throw is not None:
            plain += _THROWER_HAS_SPARE
        if not self.ruled.any:
            return plain
        return self.ruled.number(plain, fight, me, cell, foe, _means(combatant(me).kit), _means(combatant(foe).kit))

    def _plain_situation(self, fight: Fight, me: Fighter, cell: int, foe: Fighter) -> int:
        target = combatant(foe)
        situation = _HAS_SPARE if target.ready else 0
        if not target.can_react():
            return situation
        main, off = target.kit.main, target.kit.off
        reaches = reach.between(fight, foe, foe.cell, main.reach, main.mode, cell, me.size, me)
        situation += _CAN_REACT + (_MAIN_REACHES if reaches else 0)
        if off is not None and not off.weapon.shield:
            if off.reach != main.reach or off.mode != main.mode:
                reaches = reach.between(fight, foe, foe.cell, off.reach, off.mode, cell, me.size, me)
            situation += _OFF_REACHES if reaches else 0
        return situation

    def usual_situation(self, attacker: Profile, target: Profile) -> int:
        if not (self.settings.reactions and target.conditions.reacts):
            return 0
        striking, kit = _kit(attacker).main, _kit(target)
        outreached = not striking.missile and attacker.conditions.moves and striking.reach > kit.main.reach
        return _CAN_REACT if outreached else _CAN_REACT + _MAIN_REACHES + _OFF_REACHES

    def defenses(self, attempt: Attempt, target: Profile, situation: int) -> Alternatives:
        assert isinstance(attempt, _Attempt)
        ruled = self.ruled.of(situation)
        if attempt.kind != terms.ATTACK:
            return self._contest(attempt.kind, attempt.wield, attempt.owner, target, ruled.plain)
        matchup, stunt = blows.matchup(_kit(attempt.owner), attempt.wield, _kit(target)), attempt.stunt
        if stunt is not None:
            if stunt.then.condition is not None and target.conditions.has(stunt.then.condition) and not stunt.then.name:
                return Alternatives([])
            matchup = matchup.with_stunt(stunt)
            if attempt.spent:
                matchup = matchup.at_threshold(stunt, max(0, matchup.threshold - attempt.spent))
        if situation < 0:
            matchup = self._under(matchup, ruled)
        found = self._meet(matchup, ruled.plain, attempt.is_beside, ruled.attacker_lacks)
        for alternative in found.listed:
            if attempt.spent and not attempt.is_beside:
                alternative.forecast.dealt.append((1.0, Spread({attempt.spent: 1.0})))
            if attempt.wield.is_thrown:
                lasting = _UNTIL_IT_DRAWS if ruled.plain & _THROWER_HAS_SPARE else _UNTIL_IT_FETCHES
                after = self.settled(self.disarmed(attempt.owner))
                alternative.forecast.changes.append(Change(1.0, False, after, lasting))
        return found

    def _under(self, matchup: Matchup, ruled: Ruled) -> Matchup:
        """The same with the modifiers of house rules, as `blows.aim` adds them."""
        made = matchup.with_check(matchup.check.plus(self.ruled.on(ruled.attacks, matchup.means)))
        made.reaction_modifiers = {}
        for reaction in terms.REACTIONS:
            wield = matchup.target.wield(reaction.hand) if reaction.uses_weapon else matchup.target.main
            if wield is not None and reaction.is_counter:
                made.reaction_modifiers[reaction] = self.ruled.on(ruled.replies, wield.means)
            elif wield is not None:
                made.reaction_modifiers[reaction] = self.ruled.on(ruled.defenses, matchup.means.met_with(wield.means))
        return made

    def _contest(self, kind: str, wield: Wield, owner: Profile, target: Profile, situation: int) -> Alternatives:
        mine, theirs, forecast = _kit(owner), _kit(target), Forecast()
        if kind == terms.DISARM:
            if theirs.main.weapon.natural:
                return Alternatives([])
            chance = contests.disarming(wield, theirs.main).chance_of(True)
            forecast.changes = self.changes(_DISARM, chance, owner, target, True)
            if situation & _HAS_SPARE:
                forecast.changes[0].lasting = Lasting(ALWAYS, ALWAYS, 0.4)
        else:
            if mine.conditions.has(GRAPPLING) or mine.conditions.has(GRAPPLED) or target.conditions.has(GRAPPLED):
                return Alternatives([])
            chance = contests.grappling(mine, theirs).chance_of(True)
            forecast.changes = self.changes(_GRAPPLE, chance, owner, target, True)
            reversed_hold = Forecast()
            reversed_hold.changes = forecast.changes + self.changes(_GRAPPLE, 1 - chance, target, owner, False)
            return Alternatives([Alternative(False, (), forecast), Alternative(True, (), reversed_hold)])
        return Alternatives([Alternative(None, (), forecast)])

    def _meet(self, matchup: Matchup, situation: int, is_beside: bool, lacks: int = 0) -> Alternatives:
        """The reactions to a blow, with forecasts for its target. `lacks` is the HP that the attacker could regain."""
        listed = []
        for reaction in reversed(terms.REACTIONS):
            if reaction is terms.TAKE_IT:
                forecast = self._met(matchup, reaction, is_beside, lacks)
                listed.append(Alternative(reaction, ("no_reaction", BASIC), forecast))
            elif situation & _CAN_REACT and not reactions.gear_refusal(matchup.target, matchup.wield, reaction, ""):
                if reaction.is_counter and not situation & (_OFF_REACHES if reaction.hand == OFF else _MAIN_REACHES):
                    continue
                forecast = self._met(matchup, reaction, is_beside, lacks)
                forecast.spends = 1.0 if self.settings.reaction_costs_action else 0.0
                listed.append(Alternative(reaction, (reaction.kind,), forecast))
        return Alternatives(listed, True)

    def _met(self, matchup: Matchup, reaction: Reaction, is_beside: bool, lacks: int = 0) -> Forecast:
        contest = reactions.contest(matchup, reaction)
        key = (contest, is_beside)
        settled = _SETTLED.get(key)
        if settled is None:
            weights = contest.weights()
            total, exchanges = sum(weights.values()), dict[Exchange, float]()
            for rolled, ways in weights.items():
                exchange = counterattack.traded(rolled) if rolled.may_trade and rolled.counter.is_bullseye else rolled
                exchanges[exchange] = exchanges.get(exchange, 0.0) + ways / total
            settled = _SETTLED.put(key, _Settled(exchanges, is_beside))
        return self._forecast(matchup, reaction, settled, lacks)

    def _forecast(self, matchup: Matchup, reaction: Reaction, settled: _Settled, lacks: int = 0) -> Forecast:
        attacker, target, forecast = matchup.attacker, matchup.target, Forecast()
        forecast.taken.append((1.0, self._harm(matchup, settled.landed)))
        if reaction.is_counter:
            back = blows.matchup(target, target.held(reaction.hand), attacker)
            if matchup.reaction_modifiers.get(reaction):
                back = back.with_check(back.check.plus(matchup.reaction_modifiers[reaction]))
            forecast.dealt.append((1.0, self._harm(back, settled.countered)))
        if matchup.stunt is not None and settled.stunt:
            by, victim = self._profile(attacker), self._profile(target)
            self.bring(forecast, matchup.stunt.then, settled.stunt, by, victim, True, lacks)
            if matchup.stunt.contest:
                for paired in self._contest(matchup.stunt.contest, matchup.wield, by, victim, 0).listed[-1:]:
                    for change in paired.forecast.changes:
                        change.chance *= settled.stunt
                        forecast.changes.append(change)
        if reaction.uses_weapon and settled.parried:
            chance = settled.parried * self._overcomes(matchup, target.held(reaction.hand))
            if chance:
                after = self.settled(self._harmed(target, reaction.hand))
                forecast.changes.append(Change(chance, True, after, FOR_GOOD))
        return forecast

    def _harm(self, matchup: Matchup, hits: _Hits) -> Spread:
        """The damage of a blow, misses included. Matchups that differ only in their chances share what is known."""
        if matchup.harms is None:
            second, added = matchup.second, matchup.check.damage
            dice = (
                matchup.wield.weapon,
                None if second is None else second.weapon,
                None if added is None else added.text,
            )
            key = (dice, matchup.attacker.sheet, matchup.stunt, matchup.target.reduction)
            matchup.harms = self._harms.get(key) or self._harms.put(key, Cache(self.rules.budget))
        known: Cache[_Hits, Spread] = matchup.harms
        return known.get(hits) or known.put(hits, self._mixed(matchup, hits))

    def _mixed(self, matchup: Matchup, hits: _Hits) -> Spread:
        chances: dict[Spread, float] = {}
        for result, chance in hits.chances.items():
            bypass = result.is_bullseye and not hits.is_beside
            if bypass or result.beats_armor:
                spread = self._spread(matchup, result, bypass)
                chances[spread] = chances.get(spread, 0.0) + chance
        return mixed(chances)

    def _spread(self, matchup: Matchup, result: Result, bypass: bool, critical: Critical | None = None) -> Spread:
        second = matchup.second if result.passes_stunt else None
        added = summed(matchup.added_damage(result), None if critical is None else critical.then.added)
        dice = with_added(matchup.wield.doubled if bypass else matchup.wield.dice, added)
        key = (dice.text, "" if second is None else second.dice.text, 0 if bypass else matchup.target.reduction)
        return self._spreads.get(key) or self._spreads.put(
            key, Spread(odds.damage_of(self._blow(matchup, critical), result, bypass))
        )

    def _overcomes(self, matchup: Matchup, guard: Wield) -> float:
        key = (matchup.wield.weapon, with_added(matchup.wield.dice, matchup.check.damage).text, guard.durability)
        spread = self._spreads.get(key)
        if spread is None:
            blow = self._blow(matchup)
            spread = self._spreads.put(
                key, Spread(outcomes(lambda table: int(reactions.overcomes(table, blow, guard))))
            )
        return spread.mean

    def _blow(self, matchup: Matchup, critical: Critical | None = None) -> Blow:
        """A blow for the damage rules, which go by its matchup and only name its fighters."""
        stage = self._stage = self._stage or self.rules.new_fight(0)
        blow = Blow(stage, combatant(stage.fighters[0]), combatant(stage.fighters[0]), matchup)
        blow.critical = critical
        return blow

    def areas(self, fight: Fight, me: Fighter, attempt: Attempt, near: list[Fighter]) -> list[Area]:
        assert isinstance(attempt, _Attempt)
        found: list[Area] = []
        splash = attempt.splash
        if splash is None or (attempt.spent and (len(near) < 3 or attempt.spent >= me.hp)):
            return found
        for main in near if attempt.stunt is stunts.VOLLEY else near[:1]:
            caught = stunts.under_volley(fight, main.cell) if attempt.stunt is stunts.VOLLEY else near
            others = [other for other in caught if other is not main and other is not me]
            found.append(Area(attempt.action(fight, me, main), main, others, splash))
        return found

    # Everything else

    def stand_up(self, fight: Fight, me: Fighter) -> Action | None:
        own = combatant(me)
        if not own.conditions.has(PRONE):
            return None
        metres = movement.movement_left(own)[1 if own.plan.basic else 0]
        return _STAND if metres >= movement.standing_cost(own) - EPSILON else None

    def switches(self, fight: Fight, me: Fighter) -> list[Switch]:
        own = combatant(me)
        found = _NO_SWITCHES
        if own.ready or own.pack or own.kit.main.too_heavy:
            key = (own.kit, own.main, own.off, own.ready, own.pack, fight.damaged)
            known = self._switches.get(key)
            found = self._switches.put(key, self._drawing(fight, own)) if known is None else known
        if own.drew:
            return _NO_SWITCHES
        if fight.ground and (own.main < 0 or own.kit.main.damaged or own.main != own.outfit.main or fight.quiet > 1):
            lying = [self._taking(fight, own, item, hands.usual_grip(own, item)) for item, _ in fight.ground]
            found = found + [switch for switch in lying if switch is not None]
        if own.conditions.any and own.actions:
            found = found + [self._shaking_off(own, each) for each in recovery.curable(own) if each.recipe]
        return found + self._freeing(fight, own) if HOLD.binds(own) else found

    def _shaking_off(self, me: Combatant, condition: Condition) -> Switch:
        after = self._profile(me.kit.under(me.conditions.minus(condition)))
        return Switch(Action(RECOVER, option=condition.name), after, 1.0)

    def _drawing(self, fight: Fight, me: Combatant) -> list[Switch]:
        found = [
            self._taking(fight, me, item, hands.usual_grip(me, item))
            for item in (*me.ready, *me.pack, me.main)
            if item >= 0
        ]
        return [switch for switch in found if switch is not None]

    def _taking(self, fight: Fight, me: Combatant, item: int, grip: str) -> Switch | None:
        if hands.grip_refusal(me, item, grip):
            return None
        is_free = item in me.ready or item == me.main
        action = Action(terms.DRAW if is_free else terms.TAKE, item=item, option=grip)
        switch = Switch(action, self._profile(hands.kit_with(fight, me, item, grip)), 0.0 if is_free else 1.0)
        switch.weapon, switch.before_attack = fight.rules.item_names[item].casefold(), is_free
        switch.item = -1 if is_free or item in me.pack else item
        return switch

    def _freeing(self, fight: Fight, me: Combatant) -> list[Switch]:
        if me.held_by < 0:
            switch = Switch(Action(terms.LET_GO), self._profile(me.kit.under(me.conditions.minus(GRAPPLING))), 0.0)
        else:
            switch = Switch(Action(terms.BREAK_FREE), self._profile(me.kit.under(me.conditions.minus(GRAPPLED))), 1.0)
            switch.chance = contests.escaping(me.kit, combatant(fight.fighters[me.held_by]).kit).chance_of(True)
        switch.frees = True
        return [switch] if me.actions or me.held_by < 0 else []

    def take_back(self, fight: Fight, me: Fighter) -> Switch | None:
        own = combatant(me)
        item = own.outfit.main
        if item < 0 or own.drew or items.lies_at(fight, item) < 0:
            return None
        both = own.outfit.grip or own.kit.armory.items[item].hands == 2
        return self._taking(fight, own, item, terms.BOTH if both else MAIN)

    def weigh(self, choice: Choice[Any]) -> Dilemma | Refuge:
        if isinstance(choice, reactions.ReactionChoice):
            return self._reaction(choice.blow)
        if isinstance(choice, counterattack.TradeChoice):
            return self._trade(choice)
        if isinstance(choice, criticals.BullseyeChoice):
            return self._bullseye(choice)
        if isinstance(choice, criticals.AceChoice):
            return self._ace(choice)
        if isinstance(choice, reactions.EvadeChoice):
            return Refuge(choice.fight, [choice.who.cell, *choice.cells])
        if isinstance(choice, contests.ReversalChoice):
            hold = Forecast()
            hold.changes = self.changes(_GRAPPLE, 1.0, self.profile(choice.who), self.profile(choice.foe), False)
            listed = [Alternative(False, (BASIC, PLAIN), Forecast()), Alternative(True, (terms.GRAPPLE,), hold)]
            return Dilemma(choice.fight, choice.foe, Alternatives(listed))
        raise LookupError(f"there is no advice on the question {choice.topic!r}")

    def _reaction(self, blow: Blow) -> Dilemma:
        matchup, foe = blow.matchup, blow.attacker
        situation = self._plain_situation(blow.fight, foe, foe.cell, blow.target) & ~_HAS_SPARE
        is_current = matchup.attacker is foe.kit and matchup.target is blow.target.kit
        if blow.is_beside or not is_current:
            found = self._meet(matchup, situation, blow.is_beside)
            found.recurs = False
            return Dilemma(blow.fight, foe, found)
        if self.ruled.any:  # Each blow then has a matchup of its own.
            lacks = foe.max_hp - foe.hp if matchup.stunt is not None and matchup.stunt.then.heal is not None else 0
            modifiers = (matchup.check.modifiers, tuple(matchup.reaction_modifiers.values()))
            key = (
                foe.kit,
                matchup.target,
                matchup.wield,
                matchup.stunt,
                matchup.threshold,
                modifiers,
                situation,
                lacks,
            )
            ruled = self._ruled_reactions
            return Dilemma(
                blow.fight, foe, ruled.get(key) or ruled.put(key, self._meet(matchup, situation, False, lacks))
            )
        known = self._reactions.get(matchup) or self._reactions.put(matchup, Cache(self.rules.budget))
        return Dilemma(
            blow.fight, foe, known.get(situation) or known.put(situation, self._meet(matchup, situation, False))
        )

    def _trade(self, choice: counterattack.TradeChoice) -> Dilemma:
        blow, listed = choice.blow, []
        for trades, exchange in ((True, counterattack.traded(choice.rolled)), (False, choice.rolled)):
            key = (exchange, blow.is_beside)
            settled = _SETTLED.get(key) or _SETTLED.put(key, _Settled({exchange: 1.0}, blow.is_beside))
            listed.append(Alternative(trades, (), self._forecast(blow.matchup, blow.reaction, settled)))
        return Dilemma(blow.fight, blow.attacker, Alternatives(listed))

    def _bullseye(self, choice: criticals.BullseyeChoice) -> Dilemma:
        blow, doubled, clock = choice.blow, Forecast(), Forecast()
        doubled.dealt = [(1.0, self._spread(blow.matchup, choice.result, True))]
        if choice.result.beats_armor:
            plain, least = self._spread(blow.matchup, choice.result, False), criticals.DEATH_CLOCK.least_to_fell(blow)
            fells = plain.at_least(least) if least < blow.target.hp else 0.0
            clock.dealt = [(1 - fells, plain), (fells, Spread({blow.target.hp: 1.0}))] if fells else [(1.0, plain)]
        listed = [
            Alternative(criticals.BYPASS, (BASIC,), doubled),
            Alternative(criticals.DEATH_CLOCK, ("death_clock",), clock),
        ]
        for critical in self.settings.bullseyes:
            forecast = self._written(blow, critical)
            if choice.result.beats_armor:
                forecast.dealt.append((1.0, self._spread(blow.matchup, choice.result, False, critical)))
            listed.append(Alternative(critical, (), forecast))
        return Dilemma(blow.fight, blow.target, Alternatives(listed))

    def _ace(self, choice: criticals.AceChoice) -> Dilemma:
        blow, listed = choice.blow, []
        me, target = blow.attacker, blow.target
        for foe in sorted(choice.free_targets, key=lambda each: each.hp):
            forecast = Forecast()
            forecast.dealt = self._met(
                blows.matchup(me.kit, me.kit.held(blow.wield.hand), foe.kit), terms.TAKE_IT, False
            ).taken
            listed.append(Alternative((criticals.FREE_ATTACK, foe), (BASIC,), forecast, foe))
        if choice.can_trip:
            forecast, falls = Forecast(), 1 - target.kit.agility.d20.chance()
            forecast.changes = self.changes(criticals.TRIP.then, falls, self.profile(me), self.profile(target), False)
            listed.append(Alternative((criticals.TRIP, target), (), forecast))
        listed.append(Alternative((criticals.NO_EFFECT, target), (BASIC,), Forecast()))
        for critical in choice.written:
            forecast, landed = self._written(blow, critical), blow.exchange.landed
            if critical.then.added is not None and target.in_fight and (landed.beats_armor or not landed.succeeds):
                forecast.dealt.append((1.0, spread_of(critical.then.added)))
            listed.append(Alternative((critical, target), (), forecast))
        return Dilemma(blow.fight, target, Alternatives(listed))

    def _written(self, blow: Blow, critical: Critical) -> Forecast:
        """The attacker's forecast for a user's critical effect, without the blow itself."""
        me, forecast = blow.attacker, Forecast()
        self.bring(forecast, critical.then, 1.0, self.profile(me), self.profile(blow.target), False, me.max_hp - me.hp)
        if not blow.target.in_fight:
            forecast.dealt, forecast.changes = [], [change for change in forecast.changes if change.on_self]
        return forecast
