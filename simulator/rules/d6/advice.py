"""What the shared planner is told of `d6`."""

from __future__ import annotations

from typing import Any, Final

from simulator.board import EPSILON
from simulator.cache import Budget, Cache
from simulator.dice import Dice
from simulator.fight import afflictions, items, reach
from simulator.fight.actions import END_TURN, MAIN, OFF, RECOVER, Action
from simulator.fight.advice import (
    ALWAYS,
    BASIC,
    PLAIN,
    Advice,
    Alternative,
    Alternatives,
    Attempt,
    Change,
    Chore,
    Dilemma,
    Forecast,
    Lasting,
    Profile,
    Refuge,
    Spread,
    Switch,
)
from simulator.fight.attachments import roll_modifiers
from simulator.fight.checks import ATTACK_ROLL, Modifiers, summed, with_added
from simulator.fight.choices import Choice
from simulator.fight.conditions import BY_ACTION, NEXT_ACTION, NEXT_TURN, Condition, Conditions, Ending
from simulator.fight.fighter import Fighter
from simulator.fight.house_forecasts import Ruled
from simulator.fight.state import Fight
from simulator.rules.d6 import (
    called_shots,
    damage,
    defense,
    movement,
    odds,
    opportunity,
    reactions,
    snares,
    tactics,
    terms,
)
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.checks import D6Check, beats
from simulator.rules.d6.conditions import ENSNARED, NO_TACTICS, PRONE, is_timed
from simulator.rules.d6.kits import Kit, Wield
from simulator.rules.d6.rules import D6Rules
from simulator.rules.d6.sheet import Ability
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import Guard, NamedEffect, Shot, Tactic

_ORDERS: Final = {
    "blinded": "aim_to_blind",
    "deafened": "aim_to_deafen",
    "stunned": "aim_to_stun",
    "slowed": "aim_to_slow",
    "hurt in the hand": "aim_at_hand",
    "hurt in the arm": "aim_at_arm",
    "bleeding": "aim_to_bleed",
}
"""By effect, not by row, as the Body Roll Table can be edited."""
_GUARD_TAGS: Final = {
    terms.DEFEND: ("defend", BASIC),
    terms.DEFEND_WITH_MP: ("spend_mp", ""),
    terms.PARRY: ("parry", ""),
}
_WORTH_TENDING: Final = 0.1
_THIS_ROUND: Final = Lasting(1.0, 0.3)
_NEXT_ROUND: Final = Lasting(1.5, 1.0)
_ACTION_SPENT: Final = 0.65
"""What a parry costs of an action's worth, as an action that is kept can still be lost."""
_OWED: Final = [0.0, 0.5, 1.0, 0.3, 0.7]
"""What a target's action is worth: if its turn is over; if it is out of striking distance, or within it; and the same
two for one who is chasing an archer, and so must parry to get there at all."""
_NO_SWITCHES: Final[list[Switch]] = []
_UNRESISTED: Final[Cache[object, float]] = Cache(Budget(5000))


class _Readiness:
    """The target's side of a situation, which the planner knows by its number."""

    def __init__(self, guards: list[Guard], standing: int, action_worth: float, is_last_mp: bool, armor: int) -> None:
        self.guards = guards
        self.standing = standing
        self.action_worth = action_worth
        """The turns' worth of attacks that it gives up by spending its action now."""
        self.is_last_mp = is_last_mp
        self.armor = armor
        self.is_afflicted = False
        """It has a condition that waits for its next turn or action."""
        self.abilities: list[int] = []
        """The places of those that are ready and, if they strike, reach."""


class _Kitted(Profile):
    """`fighter` stands in for all who have this profile."""

    def __init__(self, fighter: Combatant, budget: Budget) -> None:
        super().__init__(fighter.conditions, float(fighter.sheet.attacks), fighter.speed())
        self.fighter = fighter
        self.kit = fighter.kit
        self.under: Cache[Conditions, Profile] = Cache(budget)


def _kitted(profile: Profile) -> _Kitted:
    assert isinstance(profile, _Kitted)
    return profile


class _Attempt(Attempt):
    """An attack, and what it is meant to bring if it hits."""

    row: int = 0
    tactic: Tactic | None = None
    ability: Ability | None = None

    def __init__(self, owner: Profile, hand: str, shot: Shot, tags: tuple[str, ...]) -> None:
        kit = _kitted(owner).kit
        self.wield: Wield = kit.off if hand == OFF else kit.main
        super().__init__(owner, self.wield.weapon.name, self.wield.reach, self.wield.mode, tags)
        self.is_sure = True
        self.hand = hand
        self.shot = shot
        self.effects: list[NamedEffect] = []
        """Those of a called shot, each as likely as the next."""

    def action(self, fight: Fight, me: Fighter, target: Fighter) -> Action:
        return Action(terms.ATTACK, target.id, -1, -1, self.shot.key, self.row, hand=self.hand)


class D6Advice(Advice):
    """Its forecasts come from the rules' own checks and damage rolls."""

    def __init__(self, rules: D6Rules) -> None:
        super().__init__(rules)
        self.guard_costs_action = rules.armory.settings.parry_costs_action
        self.has_short_turns = True
        self.rules = rules
        budget = rules.budget
        self._by_armor: list[Cache[Kit, Profile]] = [Cache(budget) for _ in range(3)]
        self._usual_blows = [_usual_blow(rules, side) for side in range(len(rules.sides))]
        self._alike: Cache[object, Profile] = Cache(budget)
        self._spreads: Cache[object, Spread] = Cache(budget)
        self._guards: Cache[object, Alternatives] = Cache(budget)
        self._numbers: dict[object, int] = {}
        self._situations: list[_Readiness] = []
        self._sheets: dict[int, str] = {}

    # Fighters

    def profile(self, me: Fighter) -> Profile:
        own = combatant(me)
        known = self._by_armor[min(self._armor_like(own), 2)]
        return known.get(own.kit) or known.put(own.kit, self._profile(own, own.main, own.conditions))

    def _armor_like(self, me: Combatant) -> int:
        """Its armor points, in three steps: none, too few to stop its enemies' usual blow, or enough for that."""
        enough = max(self._usual_blows[me.side] - me.sheet.soak, 2)
        return enough if me.armor >= enough else min(me.armor, 1)

    def _profile(self, like: Combatant, main: int, conditions: Conditions) -> Profile:
        """Fighters with equal sheets share their profiles."""
        if like.id not in self._sheets:
            self._sheets[like.id] = repr(self.rules.entries[like.id].sheet)
        is_own, armor = main == like.outfit.main, self._armor_like(like)
        key = (self._sheets[like.id], -2 if is_own else main, like.off >= 0, like.wounds, conditions, armor)
        found = self._alike.get(key)
        if found is None:
            fighter = combatant(self.rules.new_fighter(like.id))
            fighter.main, fighter.off, fighter.wounds, fighter.conditions = main, like.off, like.wounds, conditions
            fighter.armor = armor
            fighter.refresh()
            found = self._alike.put(key, _Kitted(fighter, self.rules.budget))
        return found

    def under(self, profile: Profile, conditions: Conditions) -> Profile:
        fighter, known = _kitted(profile).fighter, _kitted(profile).under
        return known.get(conditions) or known.put(conditions, self._profile(fighter, fighter.main, conditions))

    def disarmed(self, profile: Profile) -> Profile:
        fighter = _kitted(profile).fighter
        return self._profile(fighter, -1, fighter.conditions) if tactics.can_be_disarmed(fighter) else profile

    def lasting(self, condition: Condition, ends: Ending) -> Lasting:
        return Lasting(ALWAYS, ALWAYS, 0.1) if condition is PRONE else super().lasting(condition, ends)

    def soon_passes(self, condition: Condition) -> bool:
        if is_timed(condition) and condition.damage is None:
            return self.rules.armory.settings.duration is NEXT_ACTION
        return super().soon_passes(condition)

    def hold(self, holder: Profile, held: Profile) -> tuple[Profile, Profile, Lasting]:
        return holder, self.under(held, held.conditions.plus(ENSNARED)), Lasting(ALWAYS, ALWAYS, 2.0)

    # Attacks

    def attempts(self, profile: Profile) -> list[Attempt]:
        fighter, found = _kitted(profile).fighter, list[Attempt]()
        has_second = fighter.off >= 0 and (fighter.kit.off.weapon.kind != "shield" or fighter.main < 0)
        for hand in [MAIN, OFF] if has_second else [MAIN]:
            plain = _Attempt(profile, hand, terms.UNCALLED, (PLAIN, "no_called_shots", "deal_damage"))
            plain.is_blow = True
            found.append(plain)
            tactic = plain.wield.tactic
            if tactic is not None and not tactic.is_extra and not profile.conditions.has_trait(NO_TACTICS):
                trick = _Attempt(profile, hand, terms.UNCALLED, ("no_called_shots", "use_tactic"))
                trick.tactic = tactic
                found.append(trick)
            found += self._called(profile, hand)
        return found

    def _called(self, profile: Profile, hand: str) -> list[_Attempt]:
        parts = _kitted(profile).fighter.settings.parts
        found, seen = [_Attempt(profile, hand, terms.VITAL, ("aim_to_kill", "deal_damage"))], list[NamedEffect]()
        found[0].is_blow = True
        for part in parts:
            for effect in [each for each in part.effects if each not in seen]:
                aimed = _Attempt(profile, hand, terms.PART, (_ORDERS.get(effect.name, ""), "deal_damage"))
                aimed.row, aimed.effects = part.row, [effect]
                found.append(aimed)
                seen.append(effect)
        rolled = _Attempt(profile, hand, terms.ROLLED, ("aim_anywhere", "deal_damage"))
        rolled.effects = [part.effects[0] if part.effects else terms.NO_EFFECT for part in parts]
        return [*found, rolled]

    def attacks_left(self, fight: Fight, me: Fighter) -> int:
        own = combatant(me)
        return own.attacks_left or (own.sheet.attacks if own.actions else 0)

    def has_struck(self, fight: Fight, me: Fighter) -> bool:
        return bool(combatant(me).attacked) and not me.actions

    def situation(self, fight: Fight, me: Fighter, cell: int, foe: Fighter) -> int:
        return self._situation(fight, me, cell, combatant(foe), False)

    def _situation(self, fight: Fight, me: Fighter, cell: int, foe: Combatant, is_reaction: bool) -> int:
        usual = defense.usual_guard(fight, foe, is_reaction)
        standing = defense.standing_total(foe, usual) if usual.stands else 0
        parries = not (usual.stands or is_reaction) and defense.can_parry(foe)
        buys = not usual.stands and foe.mp > 0 and defense.can_spend_mp(foe)
        is_near = fight.board.gap(cell, me.size, foe.cell, foe.size) <= foe.reach + foe.speed() + EPSILON
        is_done = (foe.had_turn and fight.actor != foe.id) or not (foe.actions and foe.conditions.acts)
        owed = 0 if is_done else 1 + is_near + (2 if me.mode == reach.MISSILE != foe.mode else 0)
        is_afflicted = foe.conditions.any and _is_afflicted(foe)
        is_last = buys and foe.mp <= foe.sheet.defense_mp
        armor = _armor_against_peril(foe)
        ready = 0
        for ability in foe.sheet.abilities:
            strikes = not (ability.absorbs or is_reaction) and ability.trigger != terms.NO_TRIGGER
            if (strikes or ability.absorbs) and reactions.is_ready(fight, foe, ability, foe.actions, foe.mp):  # noqa: SIM102
                if ability.absorbs or reach.between(fight, foe, foe.cell, foe.reach, foe.mode, cell, me.size, me):
                    ready |= 1 << ability.place
        guards = 4 + int(usual.is_parry) if usual.stands else int(parries) + 2 * int(buys)
        key = (
            ((((standing * 10_000 + armor) << 12 | ready) * 8 + guards) * 8 + owed) * 4
            + 2 * int(is_afflicted)
            + int(is_last)
        )
        number = self._numbers.get(key)
        if number is None:
            listed = [usual, *[terms.PARRY] * parries, *[terms.DEFEND_WITH_MP] * buys]
            made = _Readiness(listed, standing, _OWED[owed], is_last, armor)
            made.is_afflicted = is_afflicted
            made.abilities = [ability.place for ability in foe.sheet.abilities if ready >> ability.place & 1]
            number = self._number(key, made)
        if not self.ruled.any:
            return number
        kit = combatant(me).kit
        return self.ruled.number(number, fight, me, cell, foe, [kit.main.means, kit.off.means], [foe.kit.main.means])

    def _number(self, key: object, readiness: _Readiness) -> int:
        self._numbers[key] = len(self._situations)
        self._situations.append(readiness)
        return self._numbers[key]

    def usual_situation(self, attacker: Profile, target: Profile) -> int:
        fighter = _kitted(target).fighter
        parries = defense.can_parry(fighter)
        ready = [
            each.place for each in fighter.sheet.abilities if each.mp_needed <= fighter.mp and target.conditions.reacts
        ]
        armor = _armor_against_peril(fighter)
        key = (parries, tuple(ready), armor)
        if key not in self._numbers:
            made = _Readiness([terms.DEFEND, *[terms.PARRY] * parries], 0, 1.0, False, armor)
            made.abilities = ready
            self._number(key, made)
        return self._numbers[key]

    def defenses(self, attempt: Attempt, target: Profile, situation: int) -> Alternatives:
        assert isinstance(attempt, _Attempt)
        victim, ruled, tactic = _kitted(target), self.ruled.of(situation), attempt.tactic
        if tactic is not None and not tactics.would_tell(tactic.effect.then, victim.fighter):
            return Alternatives([])
        readiness = self._situations[ruled.plain]
        if attempt.shot is terms.PART:
            then = attempt.effects[0].then
            if not tactics.would_tell(then, _kitted(self._as_struck(victim, readiness)).fighter):
                return Alternatives([])
        listed = [
            Alternative(guard, _GUARD_TAGS.get(guard, ("", "")), self._met(attempt, victim, guard, ruled))
            for guard in readiness.guards
        ]
        return Alternatives(listed, True)

    def _as_struck(self, victim: Profile, readiness: _Readiness) -> Profile:
        """A condition that is about to lift can be brought again."""
        return victim if readiness.is_afflicted else self.settled(victim)

    def _met(self, attempt: _Attempt, victim: _Kitted, guard: Guard, ruled: Ruled) -> Forecast:
        """The target's forecast."""
        attacker, fighter, forecast = _kitted(attempt.owner), victim.fighter, Forecast()
        check = attacker.kit.attack(attempt.wield, victim.conditions, attempt.shot, attempt.ability)
        means, own, readiness = attempt.wield.means, victim.kit.main.means, self._situations[ruled.plain]
        check = check.plus(self.ruled.on(ruled.attacks, means))
        against = defense.usual_check(victim.kit, guard).plus(self.ruled.on(ruled.defenses, means.met_with(own)))
        if guard.stands:
            hit = check.chance_to_beat(readiness.standing, guard.is_parry)
        else:
            hit = check.chance_against(against, guard.is_parry)
        has_action = not defense.spends_action(fighter, guard)
        if not has_action:
            forecast.spends = _ACTION_SPENT * readiness.action_worth / attacker.fighter.sheet.attacks
        elif guard is terms.DEFEND_WITH_MP:
            forecast.spends = 0.3 if readiness.is_last_mp else 0.05
        forecast.risks = readiness.action_worth if has_action else 0.0
        abilities = [fighter.sheet.abilities[place] for place in readiness.abilities]
        abilities = [
            each for each in abilities if not each.spends_action or (has_action and not readiness.action_worth)
        ]
        hurts, tactic, added = 0.0, attempt.tactic or _extra_tactic(attempt), check.damage
        share = 1.0  # Of the hits, those that bring the tactic.
        if attempt.tactic is None:
            added = added if tactic is None else summed(added, tactic.effect.then.added)
            share = self._land(attempt, victim, hit, added, abilities, readiness.armor, forecast)
            forecast.changes += self._of_called_shot(attempt, victim, hit, readiness, forecast.risks > 0)
            hurts = 0.0 if any(each.absorbs for each in abilities) else hit * share
        if tactic is not None:
            chance = hit
            if tactic.is_resisted:
                chance = _unresisted(check, None if guard.stands else against, guard, readiness.standing, victim.kit)
            self.bring(forecast, tactic.effect.then, chance * share, attacker, victim, True, ruled.attacker_lacks)
        for change in forecast.changes if attempt.tactic is None else ():
            change.blow = forecast.taken[0][1] if change.on_self else None
        for trigger, chance in ((reactions.trigger_of(guard), 1 - hit), (terms.DAMAGED, hurts)):
            for ability in [each for each in abilities if each.trigger == trigger and not each.absorbs][:1]:
                forecast.dealt += self._struck(victim, attacker, ability, chance, self.ruled.on(ruled.replies, own))
        return forecast

    def _land(
        self,
        attempt: _Attempt,
        victim: _Kitted,
        hit: float,
        added: Dice | None,
        abilities: list[Ability],
        armor: int,
        forecast: Forecast,
    ) -> float:
        """Add a hit's damage. Gives the chance that a hit hurts."""
        absorbing = [each for each in abilities if each.absorbs][:1]
        vital_armor = armor if attempt.shot is terms.VITAL else -1
        spread = self._spread(attempt.wield, victim.fighter, absorbing, vital_armor, added)
        forecast.taken = [(hit, spread)]
        return spread.at_least(1)

    def _of_called_shot(
        self, attempt: _Attempt, victim: _Kitted, hit: float, readiness: _Readiness, acts_this_round: bool
    ) -> list[Change]:
        """An effect that lasts for one action lifts with the round in which that is taken, or lost."""
        found: list[Change] = []
        for effect in attempt.effects:
            ends = victim.fighter.settings.duration if effect.is_timed else None
            if ends is NEXT_ACTION and readiness.is_afflicted and not victim.conditions.acts:
                continue
            struck = self._as_struck(victim, readiness)
            for change in self.changes(effect.then, hit / len(attempt.effects), attempt.owner, struck, True, ends):
                if ends is NEXT_ACTION:
                    change.lasting = _THIS_ROUND if acts_this_round else _NEXT_ROUND
                found.append(change)
        return found

    def _spread(
        self, wield: Wield, target: Combatant, absorbing: list[Ability], vital_armor: int, added: Dice | None
    ) -> Spread:
        """For a vital shot, `vital_armor` is the armor that stands in the way of a fatal peril; otherwise it is -1."""
        sheet, less = target.sheet, absorbing[0].absorbs if absorbing else 0
        fatal = 0 if vital_armor < 0 else sheet.armor + sheet.hp + sheet.wound_limit
        key = (with_added(wield.weapon.damage, added).text, damage.soak(target), less, vital_armor, fatal)
        found = self._spreads.get(key)
        if found is None:
            chances: dict[int, float] = {}
            for soaked, chance in odds.damage_chances(wield.weapon, target, added).items():
                amount = absorbing[0].lessen(soaked) if absorbing else soaked
                if fatal and called_shots.is_fatal(target.settings, amount > vital_armor):
                    amount = fatal
                chances[amount] = chances.get(amount, 0.0) + chance
            found = self._spreads.put(key, Spread(chances))
        return found

    def _struck(
        self, me: _Kitted, foe: _Kitted, ability: Ability | None, chance: float, modifiers: Modifiers
    ) -> list[tuple[float, Spread]]:
        """The damage of a plain blow that meets a defense check."""
        check = me.kit.attack(me.kit.main, foe.conditions, terms.UNCALLED, ability).plus(modifiers)
        spread = self._spread(me.kit.main, foe.fighter, [], -1, check.damage)
        return [(chance * check.chance_against(foe.kit.defense), spread)]

    def _striking(
        self, fight: Fight, me: Combatant, foe: Combatant, ability: Ability | None
    ) -> list[tuple[float, Spread]]:
        """The same between two fighters, as they stand."""
        modifiers = roll_modifiers(fight, ATTACK_ROLL, me, foe, me.kit.main.means)
        return self._struck(_kitted(self.profile(me)), _kitted(self.profile(foe)), ability, 1.0, modifiers)

    def provokes(self, fight: Fight, me: Fighter, path: tuple[int, ...]) -> bool:
        return bool(movement.interruptions(fight, combatant(me), path)) or super().provokes(fight, me, path)

    # Everything else

    def stand_up(self, fight: Fight, me: Fighter) -> Action | None:
        can_stand = me.conditions.has(PRONE) and not me.moved and me.move_left > EPSILON
        return Action(terms.STAND) if can_stand else None

    def switches(self, fight: Fight, me: Fighter) -> list[Switch]:
        own = combatant(me)
        if not own.actions or (own.main >= 0 and not own.conditions.any):
            return _NO_SWITCHES
        found = [self._picking_up(own, item) for item, _ in fight.ground] if own.main < 0 else []
        for condition in own.conditions.listed:
            after = own.conditions.minus(condition)
            if condition is ENSNARED:
                switch = Switch(Action(terms.BREAK_FREE), self.under(self.profile(own), after), 1.0)
                switch.chance, switch.frees = snares.escape_chance(fight, own), True
                found.append(switch)
            elif afflictions.lasts(own, condition, BY_ACTION):
                found.append(Switch(Action(RECOVER, option=condition.name), self.under(self.profile(own), after), 1.0))
        return found

    def _picking_up(self, me: Combatant, item: int) -> Switch:
        switch = Switch(Action(terms.PICK_UP, item=item), self._profile(me, item, me.conditions), 1.0)
        switch.weapon, switch.item = self.rules.item_names[item].casefold(), item
        return switch

    def take_back(self, fight: Fight, me: Fighter) -> Switch | None:
        item = combatant(me).outfit.main
        return self._picking_up(combatant(me), item) if item >= 0 and items.lies_at(fight, item) >= 0 else None

    def break_hold(self, fight: Fight, me: Fighter) -> Action | None:
        return Action(terms.BREAK_FREE) if me.conditions.has(ENSNARED) and me.actions else None

    def goes_on(self, fight: Fight, me: Fighter) -> bool:
        return not combatant(me).attacked or combatant(me).can_attack()

    def chores(self, fight: Fight, me: Fighter, order: str) -> list[Chore]:
        own = combatant(me)
        if order == "dodge" or order == "keep_action":
            return [Chore(Action(terms.DODGE) if order == "dodge" and own.actions else END_TURN)]
        if order not in ("", "stabilise") or not own.actions:
            return []
        found = []
        for fighter in fight.fighters if fight.attacks else []:
            ally = combatant(fighter)
            if ally.side == own.side and ally.dies_after:  # noqa: SIM102
                if order or damage.stabilise_check(own).chance_to_beat(damage.stabilise_target(ally)) >= _WORTH_TENDING:
                    found.append(Chore(Action(terms.STABILISE, ally.id), ally))
        if not order and own.kit.parry.bonus <= own.kit.defense.bonus + 1 and self._is_about_to_be_struck(fight, own):
            found.append(Chore(Action(terms.DODGE)))
        return found

    def _is_about_to_be_struck(self, fight: Fight, me: Combatant) -> bool:
        for enemy in fight.foes(me):
            foe = combatant(enemy)
            if not foe.had_turn and fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= foe.reach + foe.speed():
                return True
        return False

    def weigh(self, choice: Choice[Any]) -> Dilemma | Refuge:
        if isinstance(choice, defense.GuardChoice):
            return self._guard(choice.blow)
        if isinstance(choice, tactics.TacticChoice):
            return self._tactic(choice.blow, choice.tactic)
        if isinstance(choice, reactions.ReactionChoice):
            return self._reaction(choice)
        if isinstance(choice, opportunity.OpportunityChoice):
            return self._opportunity(choice.blow)
        if isinstance(choice, called_shots.PartEffectChoice):
            return self._part_effect(choice.blow)
        if isinstance(choice, called_shots.PerilChoice):
            return _ruling(choice.blow, called_shots.is_fatal(choice.blow.target.settings, choice.blow.past_armor > 0))
        if isinstance(choice, called_shots.DurationChoice):
            return _ruling(choice.blow, choice.blow.target.settings.duration)
        if isinstance(choice, called_shots.OtherEffectChoice):
            return _ruling(choice.blow, terms.NO_EFFECT)
        if isinstance(choice, opportunity.BreakAwayChoice):
            return _ruling(choice.blow, choice.blow.target.settings.break_away_target)
        raise LookupError(f"there is no advice on the question {choice.topic!r}")

    def _guard(self, blow: Blow) -> Dilemma:
        foe, me = blow.attacker, blow.target
        attacker, target = self.profile(foe), self.profile(me)
        situation = self._situation(blow.fight, foe, foe.cell, me, blow.is_reaction)
        hand, place = MAIN if blow.wield is foe.kit.main else OFF, -1 if blow.ability is None else blow.ability.place
        key = (attacker, target, situation, hand, blow.shot, blow.row, place)
        found = self._guards.get(key)
        if found is None:
            attempt = _Attempt(
                attacker, hand, terms.UNCALLED if blow.shot is terms.PART and not blow.part().effects else blow.shot, ()
            )
            attempt.ability, attempt.effects = blow.ability, blow.part().effects[:1] if blow.shot is terms.PART else []
            ruled = self.ruled.of(situation)
            listed = [
                Alternative(guard, _GUARD_TAGS[guard], self._met(attempt, _kitted(target), guard, ruled))
                for guard in self._situations[ruled.plain].guards
            ]
            found = self._guards.put(key, Alternatives(listed, True))
        return Dilemma(blow.fight, foe, found)

    def _tactic(self, blow: Blow, tactic: Tactic) -> Dilemma:
        hurt, trick = Forecast(), Forecast()
        hurt.dealt = [(1.0, self._spread(blow.wield, blow.target, [], -1, blow.added_damage()))]
        mine, theirs = self.profile(blow.attacker), self.profile(blow.target)
        lacks = blow.attacker.max_hp - blow.attacker.hp
        self.bring(trick, tactic.effect.then, tactics.success_chance(blow, tactic), mine, theirs, False, lacks)
        listed = [Alternative(False, ("deal_damage", PLAIN, BASIC), hurt), Alternative(True, ("use_tactic",), trick)]
        return Dilemma(blow.fight, blow.target, Alternatives(listed))

    def _action_worth(self, fight: Fight, me: Combatant) -> float:
        """An action spent out of turn costs a turn only if that is still to come, and striking first is worth a bit."""
        return 0.0 if me.had_turn and fight.actor != me.id else 0.8

    def _reaction(self, choice: reactions.ReactionChoice) -> Dilemma:
        me, foe, ability, passing, taking = choice.me, choice.foe, choice.ability, Forecast(), Forecast()
        if ability.absorbs:
            passing.taken = [(1.0, Spread({choice.damage: 1.0}))]
            taking.taken = [(1.0, Spread({ability.lessen(choice.damage): 1.0}))]
        else:
            taking.dealt = self._striking(choice.fight, me, foe, ability)
        taking.spends = self._action_worth(choice.fight, me) if ability.spends_action else 0.0
        listed = [Alternative(False, ("save_abilities", BASIC), passing), Alternative(True, ("use_abilities",), taking)]
        return Dilemma(choice.fight, foe, Alternatives(listed))

    def _opportunity(self, blow: Blow) -> Dilemma:
        me, striking = blow.attacker, Forecast()
        striking.dealt = self._striking(blow.fight, me, blow.target, None)
        is_stepping_back = blow.target.mode == reach.LONG and blow.target.reach > me.reach  # So it will not get away.
        striking.spends = (1.5 if is_stepping_back else 0.6) * self._action_worth(blow.fight, me)
        listed = [
            Alternative(True, ("take_opportunities", BASIC), striking),
            Alternative(False, ("let_go",), Forecast()),
        ]
        return Dilemma(blow.fight, blow.target, Alternatives(listed))

    def _part_effect(self, blow: Blow) -> Dilemma:
        mine, theirs, listed = self.profile(blow.attacker), self.profile(blow.target), []
        for effect in blow.part().effects:
            forecast, ends = Forecast(), blow.target.settings.duration if effect.is_timed else None
            forecast.changes = self.changes(effect.then, 1.0, mine, theirs, False, ends)
            listed.append(Alternative(effect, (_ORDERS.get(effect.name, ""),), forecast))
        return Dilemma(blow.fight, blow.target, Alternatives(listed))


def _usual_blow(rules: D6Rules, side: int) -> int:
    """The median damage of the weapons that a side's enemies start with."""
    outfits = [outfit for id, outfit in enumerate(rules.outfits) if rules.seats[id].side != side]
    blows = sorted([outfit.kit.main.weapon.damage.mean() for outfit in outfits]) or [0.0]
    return round(blows[len(blows) // 2])


def _armor_against_peril(me: Combatant) -> int:
    """The armor points that a vital shot must get past."""
    return me.armor if me.settings.fatal_peril == "if_hp_lost" else 0


def _is_afflicted(me: Combatant) -> bool:
    return any(each.ends is NEXT_ACTION or each.ends is NEXT_TURN for each in me.afflictions)


def _extra_tactic(attempt: _Attempt) -> Tactic | None:
    """The tactic that comes on top of an attempt's damage, if one does."""
    tactic = attempt.wield.tactic
    return (
        tactic
        if tactic is not None and tactic.is_extra and not attempt.owner.conditions.has_trait(NO_TACTICS)
        else None
    )


def _ruling(blow: Blow, answer: object) -> Dilemma:
    """For the GM's choices, bots follow the settings."""
    return Dilemma(blow.fight, blow.attacker, Alternatives([Alternative(answer, (BASIC,), Forecast())]))


def _unresisted(check: D6Check, against: D6Check | None, guard: Guard, standing: int, target: Kit) -> float:
    """The chance that an attack hits with a total that the target's Mighty check does not reach."""
    mighty = target.bare_mighty
    defended = standing if against is None else (against.edge, against.bonus)
    key = (check.rolls, check.edge, check.bonus, defended, guard.is_parry, mighty.edge, mighty.bonus)
    known = _UNRESISTED.get(key)
    if known is not None:
        return known
    chance = 0.0
    for rolled, share in check.rolls.totals(check.edge).items():
        total = rolled + check.bonus
        if against is None:
            stopped = float(not beats(total, standing, guard.is_parry))
        else:
            stopped = against.chance_to_beat(total, not guard.is_parry)
        chance += share * (1 - stopped) * (1 - mighty.chance_to_beat(total))
    return _UNRESISTED.put(key, chance)
