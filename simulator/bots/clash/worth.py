"""What each aim is worth to the default bot, in HP. All of it depends on kits alone, so it is worked out once."""

from __future__ import annotations

from typing import Final

from simulator.bots.clash import masks
from simulator.bots.clash.memo import Bout, Memo, Valued
from simulator.fight.actions import MAIN
from simulator.fight.display import mean_of
from simulator.fight.reach import MISSILE
from simulator.rules.clash import (
    checks,
    clashes,
    defenses,
    grapples,
    maneuvers,
    terms,
)
from simulator.rules.clash.aims import Aim, AimSet
from simulator.rules.clash.checks import Opposed
from simulator.rules.clash.conditions import BLINDED, DAZED, EXPOSED, FLOORED, GRAPPLED, GRAPPLING
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.odds import ATTACKER, DEFENDER, harm, suspects, win_chance
from simulator.rules.clash.terms import CHANNEL, REFLEX, SHIELD, Defense, Maneuver, Threat

MOST_FOLLOWING: Final = 3
"""The most attacks by its side that a bot counts on before a foe can recover."""
_FOLLOWING: Final[list[int]] = list(range(MOST_FOLLOWING + 1))
_STEP: Final = 0.3
"""What a free move is worth when nothing depends on it."""
_HITS_WARDED: Final = 2.0
_LONGEST_HOLD: Final = 2.5
_STAYS_BLIND: Final = 1.5
"""The exchanges of blindness that a bot hopes for from a foe who has not yet been seen to cure it."""


def _contest(me: Kit, aim: Aim, foe: Kit, defense: Defense, obstructed: bool) -> Opposed:
    return checks.between_kits(me, aim, foe, defense, obstructed).contest


def mean_harm(memo: Memo, contest: Opposed, side: bool, aim: Aim, victim: Kit) -> float:
    """The mean of `odds.harm`."""
    if aim.dice is None:
        return 0.0
    key = (contest, side, aim.dice.text, victim.resistance(aim.damage_type), victim.vulnerability(aim.damage_type))
    mean = memo.means.get(key)
    return memo.means.put(key, mean_of(harm(contest, side, aim, victim))) if mean is None else mean


def _exchange(memo: Memo, me: Kit, aim: Aim, foe: Kit, back: int, obstructed: bool) -> Valued:
    """An attack's damage, against the most that the foe's weapons answer with."""
    contest = _contest(me, aim, foe, defenses.best_free(foe, aim.threat), obstructed and aim.is_shot)
    loss = 0.0
    for reply in foe.aims.values():
        if reply.kind is terms.DAMAGE and reply.bit & back and not clashes.is_for_attackers_only(foe, reply):
            loss = max(loss, mean_harm(memo, contest, DEFENDER, reply, me))
    return Valued(aim, mean_harm(memo, contest, ATTACKER, aim, foe), loss)


def best_blow(memo: Memo, me: Kit, foe: Kit, mask: int, back: int) -> Valued | None:
    """The best of the damaging aims in `mask`, throws apart, against a foe whose aims in `back` reach."""
    key = (me.serial, foe.serial, mask, back)
    found = memo.blows.get(key)
    if found is None:
        best: Valued | None = None
        for aim in me.aims.values():
            if aim.dice is not None and aim.bit & mask and not aim.is_thrown:
                choice = _exchange(memo, me, aim, foe, back, masks.presses(foe, back))
                if best is None or choice.gain - choice.loss > best.gain - best.loss:
                    best = choice
        found = memo.blows.put(key, [] if best is None else [best])
    return found[0] if found else None


def net(memo: Memo, me: Kit, foe: Kit, mask: int, back: int) -> float:
    """What one attack gains, less what it risks."""
    choice = best_blow(memo, me, foe, mask, back)
    return 0.0 if choice is None else choice.gain - choice.loss


def balance(memo: Memo, me: Kit, foe: Kit, mask: int, back: int) -> float:
    """How much better one attack by each turns out for `me` than for `foe`."""
    return net(memo, me, foe, mask, back) - net(memo, foe, me, back, mask)


def _disarmed(foe: Kit) -> Kit:
    main = foe.loose_hand() == MAIN
    return foe.armory.kit(
        foe.sheet, None if main else foe.held_main, foe.held_off if main else None, foe.conditions, foe.ward
    )


def _maneuver(memo: Memo, me: Kit, foe: Kit, maneuver: Maneuver, mask: int, back: int) -> tuple[float, float]:
    """A Maneuver's worth once it is won, and what each attack before the foe can recover adds to that."""
    now, theirs = net(memo, me, foe, mask, back), net(memo, foe, me, back, mask)
    action = max(theirs, 0.0)
    then = maneuver.then
    if then.push_m:
        # A foe who is pushed Charges back at no cost, so this only pays by breaking its hold.
        if not me.conditions.has(GRAPPLED):
            return 0.0, 0.0
        return 2 * max(balance(memo, me.under(me.conditions.minus(GRAPPLED)), foe, mask, back) - now + theirs, 0.0), 0.0
    if then.condition is DAZED:
        return action * (1.0 if foe.has_two_weapons or foe.gifts else 0.5 if foe.shield else 0.0), 0.0
    mine = me.under(me.conditions.plus(GRAPPLING)) if then.grapple else me
    after = _disarmed(foe) if then.disarm else foe
    condition = GRAPPLED if then.grapple else then.condition
    if condition is not None:
        after = after.under(after.conditions.plus(condition))
    each = net(memo, mine, after, mask, back) - now
    if then.condition is EXPOSED:
        return 1.5 * each, 0.0
    weakened = theirs - net(memo, after, mine, back, mask)
    if then.grapple:
        turns = min(1 / win_chance(grapples.escape_matchup(after, mine).contest, ATTACKER), _LONGEST_HOLD)
        return (turns - 1) * each + turns * min(action, weakened), each
    return min(action, 4 * weakened), each


def _effects(memo: Memo, me: Kit, aim: Aim, foe: Kit, bout: Bout, wary: bool) -> list[float]:
    """The worth of all that a won aim does besides damage, for each count of following attacks.

    A foe not known to be `wary` may stay blind.
    """
    mask, back = bout.mask, bout.back
    fixed, totals = 0.0, [0.0] * len(_FOLLOWING)
    for maneuver in aim.maneuvers:
        if not maneuvers.why_wasted(maneuver, foe):
            first, each = _maneuver(memo, me, foe, maneuver, mask, back)
            for following in _FOLLOWING:
                totals[following] += max(first + following * each, 0.0)
            if maneuver.then.condition is BLINDED and not wary and back:
                blind = foe.under(foe.conditions.plus(BLINDED))
                fixed += _STAYS_BLIND * (balance(memo, me, blind, mask, back) - balance(memo, me, foe, mask, back))
    if aim.ward > me.ward:
        warded = me.armory.kit(me.sheet, me.held_main, me.held_off, me.conditions, aim.ward)
        bare, covered = best_blow(memo, foe, me, -1, mask), best_blow(memo, foe, warded, -1, mask)
        if bare is not None and covered is not None:
            fixed += 2 * _HITS_WARDED * (bare.gain - covered.gain)
    return [total + fixed for total in totals] if fixed else totals


def values(memo: Memo, me: Kit, aim: Aim, foe: Kit, bout: Bout, obstructed: bool, wary: bool) -> list[Valued]:
    """One attack, with its effects counted as gain, for each count of following attacks."""
    choice = _exchange(memo, me, aim, foe, bout.back, obstructed)
    if not (aim.maneuvers or aim.ward):
        return [choice] * len(_FOLLOWING)
    wins = win_chance(_contest(me, aim, foe, defenses.best_free(foe, aim.threat), False), ATTACKER)
    return [
        Valued(aim, choice.gain + wins * effect, choice.loss) for effect in _effects(memo, me, aim, foe, bout, wary)
    ]


def attacks(memo: Memo, me: Kit, foe: Kit, bout: Bout, mask: int, obstructed: bool, wary: bool) -> list[Valued]:
    """The best attack in `mask` for each count of following attacks, or fewer where the count makes no difference.

    The first, for a count of 0, always does damage, so no two bots can trade Maneuvers for ever.
    """
    found: list[Valued] = []
    open_aims = [aim for aim in masks.useful(me, mask, foe) if aim.kind is not terms.POSITION]
    weighed = [values(memo, me, aim, foe, bout, obstructed, wary) for aim in open_aims]
    for following in _FOLLOWING:
        best: Valued | None = None
        for choices in weighed:
            choice = choices[following]
            better = best is None or choice.gain - choice.loss > best.gain - best.loss + 1e-9
            if better and choice.gain > 0 and (following or choice.aim.dice is not None):
                best = choice
        if best is None:
            break
        found.append(best)
    return found[:1] if all(choice.aim is found[0].aim for choice in found) else found


def best_guard(me: Kit, attacker: Kit, threat: Threat, may_shield: bool) -> Defense:
    """The Defense with the best chance, a shield included if the Response is there for it."""
    free = defenses.best_free(me, threat)
    if not may_shield:
        return free
    if free is REFLEX:
        return SHIELD
    suspect = suspects(attacker, AimSet(-1), threat, False)[0]
    chances = [win_chance(_contest(attacker, suspect, me, guard, False), DEFENDER) for guard in (free, SHIELD)]
    return SHIELD if chances[1] > chances[0] else free


def replies(memo: Memo, me: Kit, attacker: Kit, bout: Bout, mask: int, wary: bool) -> list[Aim]:
    """A defender's best aim in `mask`, for each count of following attacks, or fewer."""
    suspect = suspects(attacker, AimSet(bout.back), None, False)[0]
    found, most = [me.position] * len(_FOLLOWING), [-1e9] * len(_FOLLOWING)
    for aim in me.aims.values():
        if aim.bit & mask:
            for following, worth in enumerate(_reply(memo, me, aim, attacker, suspect, bout, wary)):
                if worth > most[following] + 1e-9:
                    found[following], most[following] = aim, worth
    return found[:1] if len(set(found)) == 1 else found


def _reply(memo: Memo, me: Kit, aim: Aim, attacker: Kit, suspect: Aim, bout: Bout, wary: bool) -> list[float]:
    guard = CHANNEL if aim.kind is terms.MAGIC else defenses.best_free(me, suspect.threat)
    contest = _contest(attacker, suspect, me, guard, False)
    effects = (
        _footing(memo, me, attacker, bout)
        if aim.kind is terms.POSITION
        else _effects(memo, me, aim, attacker, bout, wary)
    )
    wins = win_chance(contest, DEFENDER)
    loss = (
        mean_harm(memo, contest, ATTACKER, suspect, me) if suspect.dice is not None else win_chance(contest, ATTACKER)
    )
    gain = mean_harm(memo, contest, DEFENDER, aim, attacker)
    return [gain + wins * effect - loss for effect in effects]


def _footing(memo: Memo, me: Kit, attacker: Kit, bout: Bout) -> list[float]:
    """The worth of a won Position to a defender, for each count of following attacks."""
    mask, back = bout.mask & ~masks.no_reply(me), bout.back
    each = 0.0
    if me.conditions.has(GRAPPLED):
        worth = 0.0
    elif me.conditions.has(FLOORED):
        standing = me.under(me.conditions.minus(FLOORED))
        worth = _STEP + max(net(memo, standing, attacker, mask, back), 0.0)
        each = net(memo, attacker, me, back, mask) - net(memo, attacker, standing, back, mask)
    elif me.lead.mode == MISSILE and masks.presses(attacker, back):
        worth = max(net(memo, me, attacker, me.lead.bit, 0) - net(memo, me, attacker, mask, back), _STEP)
    else:
        worth = _STEP if mask & me.lead.bit else 6 * _STEP
    return [worth + (1 + following) * each for following in _FOLLOWING]
