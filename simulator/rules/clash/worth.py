"""What each aim is worth to the default bot, in HP. All of it depends on stances alone, so it is worked out once."""

from __future__ import annotations

from typing import Final

from simulator.fight.reach import MISSILE
from simulator.rules.clash import aims, checks
from simulator.rules.clash.aims import CHANNEL, SHIELD, Aim
from simulator.rules.clash.contests import ATTACKER, DEFENDER
from simulator.rules.clash.forecast import mean_harm, suspects, win_chance
from simulator.rules.clash.stances import FLOORED, HELD, HOLDING, INFLICTS, MOST_CACHED, Bout, Choice, Stance

MOST_FOLLOWING: Final = 3
"""The most attacks by its side that a bot counts on before a foe can recover."""
_FOLLOWING: Final[list[int]] = list(range(MOST_FOLLOWING + 1))
_STEP: Final = 0.3
"""What a free move is worth when nothing depends on it."""
_HITS_WARDED: Final = 2.0
_LONGEST_HOLD: Final = 2.5
_STAYS_BLIND: Final = 1.5
"""The exchanges of blindness that a bot hopes for from a foe who has not yet been seen to cure it."""


def _exchange(me: Stance, aim: Aim, foe: Stance, back: int, obstructed: bool) -> Choice:
    """An attack's damage, against the most that the foe's weapons answer with."""
    contest = checks.contest_for(me, aim, foe, checks.free_guard(foe, aim.threat), obstructed and aim.shot)
    loss = 0.0
    for reply in foe.aims.values():
        if reply.kind == aims.DAMAGE and reply.bit & back & ~foe.no_reply:
            loss = max(loss, mean_harm(contest, DEFENDER, reply, me))
    return Choice(aim, mean_harm(contest, ATTACKER, aim, foe), loss)


def best_blow(me: Stance, foe: Stance, mask: int, back: int) -> Choice | None:
    """The best of the damaging aims in `mask`, throws apart, against a foe whose aims in `back` reach."""
    key = (foe.serial, mask, back)
    if key not in me.blows:
        if len(me.blows) > MOST_CACHED:
            me.blows.clear()
        best: Choice | None = None
        for aim in me.aims.values():
            if aim.dice is not None and aim.bit & mask and not aim.thrown:
                choice = _exchange(me, aim, foe, back, bool(back >> aims.SHOVE & 1))
                if best is None or choice.gain - choice.loss > best.gain - best.loss:
                    best = choice
        me.blows[key] = best
    return me.blows[key]


def net(me: Stance, foe: Stance, mask: int, back: int) -> float:
    """What one attack gains, less what it risks."""
    choice = best_blow(me, foe, mask, back)
    return 0.0 if choice is None else choice.gain - choice.loss


def balance(me: Stance, foe: Stance, mask: int, back: int) -> float:
    """How much better one attack by each turns out for `me` than for `foe`."""
    return net(me, foe, mask, back) - net(foe, me, back, mask)


def _disarmed(foe: Stance) -> Stance:
    main = foe.loose_hand() == aims.MAIN
    return foe.pool.stance(
        foe.profile, None if main else foe.held_main, foe.held_off if main else None, foe.flags, foe.ward
    )


def _maneuver(me: Stance, foe: Stance, key: str, mask: int, back: int) -> tuple[float, float]:
    """A Maneuver's worth once it is won, and what each attack before the foe can recover adds to that."""
    now, theirs = net(me, foe, mask, back), net(foe, me, back, mask)
    action = max(theirs, 0.0)
    if key == "shove":
        # A foe who is pushed Charges back at no cost, so this only pays by breaking its hold.
        if not me.flags & HELD:
            return 0.0, 0.0
        return 2 * max(balance(me.with_flags(me.flags & ~HELD), foe, mask, back) - now + theirs, 0.0), 0.0
    if key == "daze":
        return action * (1.0 if foe.paired or foe.magic else 0.5 if foe.shield else 0.0), 0.0
    mine = me.with_flags(me.flags | HOLDING) if key == "grapple" else me
    after = _disarmed(foe) if key == "disarm" else foe.with_flags(foe.flags | INFLICTS[key])
    each = net(mine, after, mask, back) - now
    if key == "gap":
        return 1.5 * each, 0.0
    weakened = theirs - net(after, mine, back, mask)
    if key == "grapple":
        turns = min(1 / win_chance(checks.escape_contest(after, mine), ATTACKER), _LONGEST_HOLD)
        return (turns - 1) * each + turns * min(action, weakened), each
    return min(action, 4 * weakened), each


def _effects(me: Stance, aim: Aim, foe: Stance, bout: Bout, wary: bool) -> list[float]:
    """The worth of all that a won aim does besides damage, for each count of following attacks.

    A foe not known to be `wary` may stay blind.
    """
    mask, back = bout.mask, bout.back
    fixed, totals = 0.0, [0.0] * len(_FOLLOWING)
    for key in aim.maneuvers:
        if not foe.proof >> aims.KEYS.index(key) & 1:
            first, each = _maneuver(me, foe, key, mask, back)
            for following in _FOLLOWING:
                totals[following] += max(first + following * each, 0.0)
            if key == "blind" and not wary and back:
                blind = foe.with_flags(foe.flags | INFLICTS[key])
                fixed += _STAYS_BLIND * (balance(me, blind, mask, back) - balance(me, foe, mask, back))
    if aim.ward > me.ward:
        warded = me.pool.stance(me.profile, me.held_main, me.held_off, me.flags, aim.ward)
        bare, covered = best_blow(foe, me, -1, mask), best_blow(foe, warded, -1, mask)
        if bare is not None and covered is not None:
            fixed += 2 * _HITS_WARDED * (bare.gain - covered.gain)
    return [total + fixed for total in totals] if fixed else totals


def values(me: Stance, aim: Aim, foe: Stance, bout: Bout, obstructed: bool, wary: bool) -> list[Choice]:
    """One attack, with its effects counted as gain, for each count of following attacks."""
    choice = _exchange(me, aim, foe, bout.back, obstructed)
    if not (aim.maneuvers or aim.ward):
        return [choice] * len(_FOLLOWING)
    wins = win_chance(checks.contest_for(me, aim, foe, checks.free_guard(foe, aim.threat), False), ATTACKER)
    return [Choice(aim, choice.gain + wins * effect, choice.loss) for effect in _effects(me, aim, foe, bout, wary)]


def attacks(me: Stance, foe: Stance, bout: Bout, mask: int, obstructed: bool, wary: bool) -> list[Choice]:
    """The best attack in `mask` for each count of following attacks, or fewer where the count makes no difference.

    The first, for a count of 0, always does damage, so no two bots can trade Maneuvers for ever.
    """
    found: list[Choice] = []
    open_aims = [aim for aim in me.aims.values() if aim.bit & mask & ~foe.proof and aim.kind != aims.POSITION]
    weighed = [values(me, aim, foe, bout, obstructed, wary) for aim in open_aims]
    for following in _FOLLOWING:
        best: Choice | None = None
        for choices in weighed:
            choice = choices[following]
            better = best is None or choice.gain - choice.loss > best.gain - best.loss + 1e-9
            if better and choice.gain > 0 and (following or choice.aim.dice is not None):
                best = choice
        if best is None:
            break
        found.append(best)
    return found[:1] if all(choice.aim is found[0].aim for choice in found) else found


def best_guard(me: Stance, attacker: Stance, back: int, defense: int, responds: bool) -> int:
    """The Defense with the best chance, a shield included if the Response is there for it."""
    free = checks.free_guard(me, defense)
    if not (responds and me.shield and defense in (aims.REFLEX, aims.EITHER)):
        return free
    if free == aims.REFLEX:
        return SHIELD
    suspect = suspects(attacker, back, defense, False)[0]
    chances = [
        win_chance(checks.contest_for(attacker, suspect, me, guard, False), DEFENDER) for guard in (free, SHIELD)
    ]
    return SHIELD if chances[1] > chances[0] else free


def replies(me: Stance, attacker: Stance, bout: Bout, mask: int, wary: bool) -> list[int]:
    """A defender's best aim in `mask`, as a code, for each count of following attacks, or fewer."""
    suspect = suspects(attacker, bout.back, aims.UNSEEN, False)[0]
    found, most = [aims.MOVE_AWAY] * len(_FOLLOWING), [-1e9] * len(_FOLLOWING)
    for aim in me.aims.values():
        if aim.bit & mask:
            for following, worth in enumerate(_reply(me, aim, attacker, suspect, bout, wary)):
                if worth > most[following] + 1e-9:
                    found[following], most[following] = aim.code, worth
    return found[:1] if len(set(found)) == 1 else found


def _reply(me: Stance, aim: Aim, attacker: Stance, suspect: Aim, bout: Bout, wary: bool) -> list[float]:
    guard = CHANNEL if aim.kind == aims.MAGIC else checks.free_guard(me, suspect.threat)
    contest = checks.contest_for(attacker, suspect, me, guard, False)
    effects = _footing(me, attacker, bout) if aim.kind == aims.POSITION else _effects(me, aim, attacker, bout, wary)
    wins = win_chance(contest, DEFENDER)
    loss = mean_harm(contest, ATTACKER, suspect, me) if suspect.dice is not None else win_chance(contest, ATTACKER)
    gain = mean_harm(contest, DEFENDER, aim, attacker)
    return [gain + wins * effect - loss for effect in effects]


def _footing(me: Stance, attacker: Stance, bout: Bout) -> list[float]:
    """The worth of a won Position to a defender, for each count of following attacks."""
    mask, back = bout.mask & ~me.no_reply, bout.back
    each = 0.0
    if me.flags & HELD:
        worth = 0.0
    elif me.flags & FLOORED:
        standing = me.with_flags(me.flags & ~FLOORED)
        worth = _STEP + max(net(standing, attacker, mask, back), 0.0)
        each = net(attacker, me, back, mask) - net(attacker, standing, back, mask)
    elif me.lead.mode == MISSILE and back >> aims.SHOVE & 1:
        worth = max(net(me, attacker, me.lead.bit, 0) - net(me, attacker, mask, back), _STEP)
    else:
        worth = _STEP if mask & me.lead.bit else 6 * _STEP
    return [worth + (1 + following) * each for following in _FOLLOWING]
