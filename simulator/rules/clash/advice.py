"""What the shared planner is told of `clash`."""

from __future__ import annotations

from typing import Any, Final

from simulator.cache import Budget, Cache
from simulator.dice import Dice
from simulator.fight import items, recovery
from simulator.fight.actions import MAIN, OFF, RECOVER, Action
from simulator.fight.advice import (
    ALWAYS,
    BASIC,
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
)
from simulator.fight.checks import Check, summed
from simulator.fight.choices import Choice
from simulator.fight.conditions import BY_ACTION, NEXT_HIT, Condition, Conditions, Ending
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight
from simulator.rules.clash import (
    charges,
    checks,
    clashes,
    damage,
    defenses,
    grapples,
    hands,
    magic,
    maneuvers,
    odds,
    position,
    ranges,
    terms,
    two_weapons,
)
from simulator.rules.clash.aims import Aim, AimSet, set_of
from simulator.rules.clash.checks import Matchup, Opposed
from simulator.rules.clash.conditions import FLOORED, GRAPPLED, GRAPPLING
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.rules import ClashRules
from simulator.rules.clash.state import Combatant, combatant
from simulator.rules.clash.terms import ACTIONS_PER_TURN, DAMAGE, MAGIC, POSITION, Defense, Threat

# A situation is the sum of those that hold, and of _REPLIES times the bits of the target's aims that reach back.
_CAN_RESPOND: Final = 1
_OBSTRUCTED: Final = 2
_ATTACKS_AGAIN: Final = 4
_REPLIES: Final = 8

_AN_ACTION: Final = 1 / ACTIONS_PER_TURN
_WARDED: Final = Lasting(1.0, 1.5)
_MOST_CENTRES: Final = 4
_NO_SWITCHES: Final[list[Switch]] = []
_SPREADS: Final[Cache[object, Spread]] = Cache(Budget(5000))


class _Kitted(Profile):
    def __init__(self, kit: Kit) -> None:
        second = 1 if kit.has_two_weapons and kit.conditions.reacts else 0
        paces = ACTIONS_PER_TURN if kit.lead.charges else ACTIONS_PER_TURN - 1
        super().__init__(kit.conditions, float(ACTIONS_PER_TURN + second), paces * kit.pace)
        self.kit = kit


def _kit(profile: Profile) -> Kit:
    assert isinstance(profile, _Kitted)
    return profile.kit


def _tags(aim: Aim, verb: str) -> tuple[str, ...]:
    if aim.kind is DAMAGE:
        return () if aim.is_thrown else (f"{verb}_damage", PLAIN) if verb == "aim" else (f"{verb}_damage",)
    return (f"{verb}_magic",) if aim.kind is MAGIC else (f"{verb}_{aim.key}",)


class _Attempt(Attempt):
    is_splash: bool = False
    """It catches a further target, which has no aim of its own."""

    def __init__(self, owner: Profile, aim: Aim) -> None:
        weapon = aim.name if aim.kind is DAMAGE or aim.kind is MAGIC else ""
        super().__init__(owner, weapon, aim.reach, aim.mode, _tags(aim, "aim"))
        self.aim = aim
        self.deals_damage = aim.dice is not None or aim.added_damage() is not None
        self.splash: _Attempt | None = None

    def action(self, fight: Fight, me: Fighter, target: Fighter) -> Action:
        """A Charge comes first, and then two weapons, as the Action that they save can be used in more ways."""
        own = combatant(me)
        uses_both = not me.actions or (own.kit.with_hands.has(self.aim) and two_weapons.is_ready(own))
        if uses_both and not (me.plan.basic or charges.free_aims(fight, own, combatant(target)).has(self.aim)):
            return Action(terms.TWO_WEAPONS, target.id, -1, -1, self.aim.key)
        return Action(terms.ATTACK, target.id, -1, -1, self.aim.key)


class ClashAdvice(Advice):
    """Its forecasts come from the rules' own Tests and damage rolls. A defender is never told the attacker's aim."""

    def __init__(self, rules: ClashRules) -> None:
        super().__init__(rules)
        self.move_costs_attack = True
        self._answers: Cache[object, Alternatives] = Cache(rules.budget)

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
        return self._without(_kit(profile), _kit(profile).loose_hand())

    def _without(self, kit: Kit, hand: str) -> Profile:
        main, off = None if hand == MAIN else kit.held_main, None if hand == OFF else kit.held_off
        return self._profile(kit.armory.kit(kit.sheet, main, off, kit.conditions, kit.ward))

    def _warded(self, kit: Kit, ward: int) -> Profile:
        return self._profile(
            kit.armory.kit(kit.sheet, kit.held_main, kit.held_off, kit.conditions, max(ward, kit.ward))
        )

    def lasting(self, condition: Condition, ends: Ending) -> Lasting:
        if ends is BY_ACTION:
            return Lasting(ALWAYS, ALWAYS, _AN_ACTION)
        return Lasting(0.0, 0.7) if ends is NEXT_HIT else super().lasting(condition, ends)

    def rearming(self, victim: Profile) -> Lasting:
        return Lasting(ALWAYS, ALWAYS, _AN_ACTION)

    def hold(self, holder: Profile, held: Profile) -> tuple[Profile, Profile, Lasting]:
        escapes = odds.win_chance(grapples.escape_matchup(_kit(held), _kit(holder)).contest, odds.ATTACKER)
        holding, grappled = holder.conditions.plus(GRAPPLING), held.conditions.plus(GRAPPLED)
        return self.under(holder, holding), self.under(held, grappled), Lasting(ALWAYS, ALWAYS, _AN_ACTION / escapes)

    # Attacks

    def attempts(self, profile: Profile) -> list[Attempt]:
        kit, found = _kit(profile), list[Attempt]()
        for aim in kit.attacks:
            single = _Attempt(profile, aim)
            single.is_blow = aim.dice is not None and not aim.is_thrown
            found.append(single)
        for aim in kit.sweeps:
            sweep, splash = _Attempt(profile, aim), _Attempt(profile, aim)
            sweep.is_area, sweep.splash, splash.is_splash = True, splash, True
            found.append(sweep)
        return found

    def attacks_left(self, fight: Fight, me: Fighter) -> int:
        own = combatant(me)
        if own.actions:
            return own.actions
        return int(charges.has_target(fight, own) or two_weapons.has_target(fight, own))

    def has_struck(self, fight: Fight, me: Fighter) -> bool:
        return combatant(me).struck == fight.tick

    def situation(self, fight: Fight, me: Fighter, cell: int, foe: Fighter) -> int:
        own, target = combatant(me), combatant(foe)
        situation = _REPLIES * ranges.both_ways(fight, own, cell, target).theirs.bits
        if target.can_respond():
            situation += _CAN_RESPOND
        if own.kit.far > own.kit.arm_cells and ranges.obstructor(fight, own, cell) is not None:
            situation += _OBSTRUCTED
        situation += _ATTACKS_AGAIN if own.actions > (0 if own.is_moving() else 1) else 0
        return self._ruled(situation, fight, own, cell, target) if self.ruled.any else situation

    def _ruled(self, plain: int, fight: Fight, me: Combatant, cell: int, foe: Combatant) -> int:
        mine, theirs = [aim.means for aim in me.kit.aims.values()], [aim.means for aim in foe.kit.aims.values()]
        return self.ruled.number(plain, fight, me, cell, foe, mine, theirs)

    def usual_situation(self, attacker: Profile, target: Profile) -> int:
        responds = _CAN_RESPOND if target.conditions.reacts else 0
        return _REPLIES * set_of(_kit(target).attacks).bits + responds + _OBSTRUCTED

    def defenses(self, attempt: Attempt, target: Profile, situation: int) -> Alternatives:
        """Only the replies that deal damage are listed, as the target must choose before it sees the aim."""
        assert isinstance(attempt, _Attempt)
        attacker, kit, aim = _kit(attempt.owner), _kit(target), attempt.aim
        if maneuvers.why_pointless(aim, kit):
            return Alternatives([])
        replies = [] if attempt.is_splash else self._replies(kit, attacker, situation)
        replies = [reply for reply in replies if reply.dice is not None] or [kit.position]
        return Alternatives(
            [Alternative(reply, (), self._met(attacker, aim, kit, reply, situation)) for reply in replies]
        )

    def _replies(self, me: Kit, attacker: Kit, situation: int) -> list[Aim]:
        plain = self.ruled.of(situation).plain
        in_range, responds = AimSet(plain // _REPLIES), bool(plain & _CAN_RESPOND)
        ordered = [*me.blows, me.position, *[aim for aim in me.aims.values() if aim.kind not in (DAMAGE, POSITION)]]
        return [aim for aim in ordered if clashes.kit_can_reply(me, responds, aim, attacker, in_range)]

    def _met(
        self, attacker: Kit, aim: Aim, me: Kit, reply: Aim, situation: int, defense: Defense | None = None
    ) -> Forecast:
        """The defender's forecast."""
        ruled = self.ruled.of(situation)
        obstructed = aim.is_shot and bool(ruled.plain & _OBSTRUCTED)
        defense = defense or self._defense(attacker, aim, me, reply, ruled.plain)
        matchup, added_back = checks.between_kits(attacker, aim, me, defense, obstructed), None
        if situation < 0:
            attack = matchup.attack.modifiers + self.ruled.on(ruled.attacks, aim.means)
            answer = matchup.defense.modifiers + self.ruled.on(ruled.defenses, aim.means.met_with(me.first.means))
            matchup = Matchup(Check(attack), Check(answer), matchup.degree_step)
            added_back = Check(self.ruled.on(ruled.replies, reply.means)).damage
        contest, forecast = matchup.contest, Forecast()
        forecast.taken = _harm(contest, odds.ATTACKER, aim, me, matchup.attack.damage)
        forecast.dealt = _harm(contest, odds.DEFENDER, reply, attacker, added_back)
        theirs, mine, loses = self._profile(attacker), self._profile(me), odds.win_chance(contest, odds.ATTACKER)
        again = bool(ruled.plain & _ATTACKS_AGAIN)
        for maneuver in [each for each in aim.maneuvers if not maneuvers.why_wasted(each, me)]:
            self.bring(forecast, maneuver.then, loses, theirs, mine, True, ruled.attacker_lacks)
        _follow_up(forecast.changes, again)
        suffered = len(forecast.changes)
        for maneuver in [each for each in reply.maneuvers if not maneuvers.why_wasted(each, attacker)]:
            self.bring(forecast, maneuver.then, 1 - loses, mine, theirs, False, ruled.target_lacks)
        _follow_up(forecast.changes[suffered:], not again)
        if reply.ward:
            forecast.changes.append(Change(1 - loses, True, self.settled(self._warded(me, reply.ward)), _WARDED))
        if aim.is_thrown:
            after = self.settled(self._without(attacker, aim.hand))
            forecast.changes.append(Change(1.0, False, after, Lasting(ALWAYS, ALWAYS, 0.6)))
        return forecast

    def _defense(self, attacker: Kit, aim: Aim, me: Kit, reply: Aim, situation: int) -> Defense:
        """The one with the best chance."""
        if reply.kind is MAGIC:
            return terms.CHANNEL
        free = defenses.best_free(me, aim.threat)
        if not (me.shield and aim.threat.allows_shield and situation & _CAN_RESPOND):
            return free
        free_loses, shield_loses = [
            odds.win_chance(checks.between_kits(attacker, aim, me, each, False).contest, odds.ATTACKER)
            for each in (free, terms.SHIELD)
        ]
        return terms.SHIELD if shield_loses < free_loses else free

    def areas(self, fight: Fight, me: Fighter, attempt: Attempt, near: list[Fighter]) -> list[Area]:
        assert isinstance(attempt, _Attempt)
        aim, splash, found = attempt.aim, attempt.splash, list[Area]()
        if splash is None or not me.actions:
            return found
        for main in near[:_MOST_CENTRES]:
            if aim.more_targets:
                others = [other for other in near if other is not main][: aim.more_targets]
                action = Action(terms.ATTACK, main.id, option=aim.key, others=tuple([other.id for other in others]))
                found.append(Area(action, main, others, splash))
            if aim.area:
                found += self._placings(fight, combatant(me), aim, aim.area, main, splash)
        return found

    def _placings(
        self, fight: Fight, me: Combatant, aim: Aim, radius: float, main: Fighter, splash: Attempt
    ) -> list[Area]:
        """An area on an enemy's cell or, if that catches an ally, on a cell beside it that catches none."""
        for centre in (main.cell, *fight.board.neighbours(main.cell)):
            caught: list[Fighter] = list(magic.caught(fight, me, centre, radius))
            if main in caught and all(other.side != me.side for other in caught):
                others = [other for other in caught if other is not main and other.in_fight]
                return [Area(Action(terms.ATTACK, main.id, centre, option=aim.key), main, others, splash)]
        return []

    def provokes(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> bool:
        return bool(two_weapons.interruptions(fight, combatant(me), path)) or super().provokes(fight, me, path)

    # Everything else

    def stand_up(self, fight: Fight, me: Fighter) -> Action | None:
        can_stand = me.actions and FLOORED in recovery.curable(combatant(me))
        return Action(RECOVER, option=FLOORED.name) if can_stand else None

    def switches(self, fight: Fight, me: Fighter) -> list[Switch]:
        own = combatant(me)
        kit, wants_weapon = own.kit, bool(fight.ground) and (own.main != own.outfit.main or fight.quiet > 1)
        if not (own.pack or own.conditions.any or kit.wards or wants_weapon) or not own.actions:
            return _NO_SWITCHES
        if own.is_moving() and charges.has_target(fight, own):
            return _NO_SWITCHES
        lying = [item for item, _ in fight.ground] if wants_weapon else []
        found = [switch for switch in [self._readying(own, item) for item in (*own.pack, *lying)] if switch is not None]
        for condition in recovery.curable(own):
            after = self._profile(kit.under(own.conditions.minus(condition)))
            found.append(Switch(Action(RECOVER, option=condition.name), after, _AN_ACTION))
        for ward in [] if own.ward else kit.wards:
            switch = Switch(Action(terms.WARD, own.id, option=ward.key), self._warded(kit, ward.ward), _AN_ACTION)
            switch.turns, switch.weapon = _WARDED.rounds, ward.name.casefold()
            found.append(switch)
        return [*found, self._freeing(fight, own)] if grapples.HOLD.binds(own) else found

    def _readying(self, me: Combatant, item: int) -> Switch | None:
        weapons = me.kit.armory.items
        hand = OFF if weapons[item].shield else MAIN
        if any(weapons[held].natural for held in hands.stowed_for(me, item, hand)):
            return None
        main, off = hands.after_taking(me, item, hand)
        switch = Switch(Action(terms.READY, item=item, option=hand), self._profile(me.kit_with(main, off)), _AN_ACTION)
        switch.weapon, switch.item = weapons[item].name.casefold(), -1 if item in me.pack else item
        return switch

    def _freeing(self, fight: Fight, me: Combatant) -> Switch:
        after = self._profile(me.kit.under(me.conditions.minus(GRAPPLED).minus(GRAPPLING)))
        switch = Switch(Action(terms.RELEASE), after, 0.0)
        if me.held_by >= 0:
            switch = Switch(Action(terms.ESCAPE), after, _AN_ACTION)
            contest = grapples.escape_matchup(me.kit, combatant(fight.fighters[me.held_by]).kit).contest
            switch.chance = odds.win_chance(contest, odds.ATTACKER)
        switch.frees = True
        return switch

    def take_back(self, fight: Fight, me: Fighter) -> Switch | None:
        item = combatant(me).outfit.main
        return (
            self._readying(combatant(me), item)
            if me.actions and item >= 0 and items.lies_at(fight, item) >= 0
            else None
        )

    def break_hold(self, fight: Fight, me: Fighter) -> Action | None:
        return self._freeing(fight, combatant(me)).action if me.actions and grapples.HOLD.binds(me) else None

    def weigh(self, choice: Choice[Any]) -> Dilemma | Refuge:
        if isinstance(choice, clashes.AimChoice):
            return self._defending(choice.fight, choice.me, choice.attacker, None, choice.interrupts)
        if isinstance(choice, defenses.DefenseChoice):
            return self._defending(choice.fight, choice.me, choice.attacker, choice.threat, choice.interrupts)
        if isinstance(choice, position.PositionChoice):
            if choice.rest:
                return Dilemma(
                    choice.fight, choice.me, Alternatives([Alternative(position.FINISH_MOVE, (BASIC,), Forecast())])
                )
            return Refuge(choice.fight, [choice.me.cell] if choice.me.kit.in_grapple else [], choice.me.kit.pace)
        if isinstance(choice, two_weapons.InterruptChoice):
            return self._interrupting(choice)
        if isinstance(choice, damage.KnockoutChoice):
            sparing = Alternative(True, ("knock_out",), Forecast())
            listed = [Alternative(False, ("leave_dying", BASIC), Forecast()), sparing]
            return Dilemma(
                choice.fight, choice.me, Alternatives([sparing] if choice.fallen.side == choice.me.side else listed)
            )
        raise LookupError(f"there is no advice on the question {choice.topic!r}")

    def _defending(
        self, fight: Fight, me: Combatant, foe: Combatant, threat: Threat | None, interrupts: bool
    ) -> Dilemma:
        """Its aim or, once it knows the `threat`, its Defense. Both are weighed against the likeliest attack."""
        reaching = ranges.both_ways(fight, foe, foe.cell, me)
        situation = _REPLIES * reaching.theirs.bits + (_CAN_RESPOND if me.can_respond() else 0)
        situation += _ATTACKS_AGAIN if foe.actions else 0
        if self.ruled.any:
            situation = self._ruled(situation, fight, foe, foe.cell, me)
        key = (me.kit, foe.kit, situation, reaching.mine.bits, threat, interrupts)
        found = self._answers.get(key)
        if found is None:
            aim, replies = (
                odds.suspects(foe.kit, reaching.mine, threat, interrupts)[0],
                self._replies(me.kit, foe.kit, situation),
            )
            listed = []
            for reply in replies if threat is None else []:
                tags = _tags(reply, "reply") + ((BASIC,) if reply is replies[0] else ())
                listed.append(Alternative(reply, tags, self._met(foe.kit, aim, me.kit, reply, situation)))
                listed[-1].weapon = reply.name.casefold() if reply.kind is MAGIC else ""
            if threat is not None:
                free = defenses.best_free(me.kit, threat)
                others = [each for each in threat.defenses if each is not free]
                for defense in [free, *others, *[terms.SHIELD] * defenses.can_raise_shield(me, threat)]:
                    forecast = self._met(foe.kit, aim, me.kit, replies[0], situation, defense)
                    listed.append(Alternative(defense, (BASIC,) if defense is free else (), forecast))
            found = self._answers.put(key, Alternatives(listed, True), 5)
        return Dilemma(fight, foe, found)

    def _interrupting(self, choice: two_weapons.InterruptChoice) -> Dilemma:
        me, mover = choice.me, choice.mover
        situation = self.situation(choice.fight, me, me.cell, mover)
        reply = self._replies(mover.kit, me.kit, situation)[0]
        listed = [Alternative(two_weapons.LET_IT_GO, (BASIC,), Forecast())]
        for aim in choice.weapons:
            met, forecast = self._met(me.kit, aim, mover.kit, reply, situation), Forecast()
            forecast.dealt, forecast.taken = met.taken, met.dealt
            listed.append(Alternative(aim.key, (), forecast))
        return Dilemma(choice.fight, mover, Alternatives(listed))


def _harm(contest: Opposed, side: bool, aim: Aim, victim: Kit, added: Dice | None) -> list[tuple[float, Spread]]:
    if aim.dice is None and aim.added_damage() is None:
        return []
    flat = summed(aim.added_damage(), added)
    dice = ("" if aim.dice is None else aim.dice.text, "" if flat is None else flat.text)
    key = (contest, side, dice, victim.resistance(aim.damage_type), victim.vulnerability(aim.damage_type))
    return [(1.0, _SPREADS.get(key) or _SPREADS.put(key, Spread(odds.harm(contest, side, aim, victim, False, added))))]


def _follow_up(changes: list[Change], is_next: bool) -> None:
    """A Maneuver is worth more if whoever made it strikes again before the victim can recover."""
    for change in changes:
        lasting = change.lasting
        change.lasting = Lasting(lasting.turns, lasting.rounds, lasting.cure, 0.9 if is_next else 0.2)
