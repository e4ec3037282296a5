"""A bot's turn: the `basic` baseline, and the default bot."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.fight.actions import END_TURN, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.paths import FAR, Search
from simulator.fight.reach import MISSILE
from simulator.fight.state import Fight
from simulator.rules.clash import aims, answers, casting, movement, names, orders, ranges, upkeep, worth
from simulator.rules.clash.stances import FLOORED, HELD, HOLDING, Bout, Choice
from simulator.rules.clash.state import Clasher, fighter, foes_of

_USUAL: Final = ~(aims.THROWS | 1 << aims.MOVE_AWAY)
_FOCUS: Final = 8.0
"""Damage counts for more, by this over the victim's HP, as it brings the victim nearer to going down."""
_MOST_WEIGHED: Final = 6
_CROWD: Final = 10
_ACTIONS: Final[dict[int, Action]] = {}


def _attack(foe: Clasher, code: int, second: bool = False) -> Action:
    key = foe.id * 64 + code * 2 + (1 if second else 0)
    action = _ACTIONS.get(key)
    if action is None:
        action = _ACTIONS[key] = Action(names.SECOND if second else names.ATTACK, foe.id, option=aims.KEYS[code])
    return action


def basic(fight: Fight, me: Clasher) -> Action:
    """Stand up, fetch the weapon, close on the nearest enemy, and attack with the main hand."""
    if me.actions and me.flags & FLOORED:
        return upkeep.STAND
    if me.main < 0 and me.actions:
        fetch = upkeep.fetch(fight, me, FAR)
        if fetch is not None:
            return fetch
    reached = [foe for foe in foes_of(fight, me) if ranges.in_range(fight, me, me.cell, foe) & 1]
    if reached:
        open_foes = [foe for foe in reached if ranges.charge_mask(fight, me, foe, 1)] or (reached if me.actions else [])
        if not open_foes:
            return END_TURN
        return _attack(fighter(fight, plans.nearest(fight, me, list(open_foes)).id), aims.MAIN)
    if me.grip >= 0 and me.actions:
        return upkeep.ESCAPE if me.flags & HELD else upkeep.RELEASE
    first = me.stance.first
    return walking.hunt(fight, me, first.reach, first.mode, movement.farthest(me)) or END_TURN


class Pick:
    """An attack on one foe, as the bot values it."""

    def __init__(self, foe: Clasher, choice: Choice, bout: Bout) -> None:
        self.foe = foe
        self.choice = choice
        self.bout = bout


def _pick(fight: Fight, me: Clasher, foes: list[Fighter], allowed: int, charging: bool, spare: int) -> Pick | None:
    """The best `allowed` attack from where it stands, with `spare` attacks of its own to follow it up."""
    stance, cell, board = me.stance, me.cell, fight.board
    xs, ys = board.xs, board.ys
    x, y = xs[cell], ys[cell]
    near, obstructed = stance.near, False
    if near > 2 or allowed & aims.THROWS:
        near = stance.far
        if len(foes) > _MOST_WEIGHED:
            foes = _nearest_in_range(fight, me, foes, allowed)
    elif len(foes) > _CROWD and fight.rules.largest == 1:
        foes = ranges.foes_within(fight, me, stance.near_m)
    if stance.first.shot or allowed & aims.THROWS:
        obstructed = ranges.obstructor(fight, me, cell) is not None
    target = me
    best: Choice | None = None
    setting: Bout | None = None
    most = -1e9
    ties = 0
    for foe in foes:
        there = foe.cell
        if not (-near <= xs[there] - x <= near and -near <= ys[there] - y <= near):
            continue
        assert isinstance(foe, Clasher)
        bout = ranges.bout(fight, me, cell, foe)
        mask = bout.mask & allowed
        if charging:
            mask = ranges.charge_mask(fight, me, foe, mask)
        if not mask:
            continue
        key = mask * 4 + (2 if obstructed else 0) + (1 if foe.wary else 0)
        choices = bout.attacks.get(key)
        if choices is None:
            choices = bout.attacks[key] = worth.attacks(stance, foe.stance, bout, mask, obstructed, foe.wary)
        if not choices:
            continue
        choice = choices[0]
        if spare and len(choices) > 1 and foe.hp > answers.REELING_HP:
            choice = choices[min(spare + answers.allies_beside(fight, me, foe), len(choices) - 1)]
        score = choice.gain * (1 + _FOCUS / foe.hp) - choice.loss * (1 + _FOCUS / me.hp)
        if score > most:
            target, best, setting, most, ties = foe, choice, bout, score, 1
        elif score == most:
            ties += 1
            if _lot(fight, ties):
                target, best, setting = foe, choice, bout
    return None if best is None or setting is None else Pick(target, best, setting)


def _lot(fight: Fight, count: int) -> bool:
    """True with chance 1 in `count`, by digits of the round's luck that no smaller count has used."""
    luck = fight.luck >> 1
    for smaller in range(2, count):
        luck //= smaller
    return luck % count == 0 if count <= 6 else (fight.luck >> 1) % count == 0


def _nearest_in_range(fight: Fight, me: Clasher, foes: list[Fighter], allowed: int) -> list[Fighter]:
    turn = 1 if fight.luck & 1 else -1
    found: list[Fighter] = []
    farthest = me.stance.ranges[0][0] + EPSILON
    for gap, place in sorted(
        [(fight.board.gap(me.cell, me.size, foe.cell, foe.size), n * turn) for n, foe in enumerate(foes)]
    ):
        if gap > farthest or len(found) == _MOST_WEIGHED // 2:
            break
        if ranges.in_range(fight, me, me.cell, fighter(fight, foes[abs(place)].id)) & allowed:
            found.append(foes[abs(place)])
    return found


def default(fight: Fight, me: Clasher) -> Action:
    """Weigh every aim against every foe in range, and otherwise close in."""
    foes = fight.enemies[me.side]
    if me.plan.lines:
        action = _by_plan(fight, me)
        if action is not None:
            return action
    return _fight(fight, me, foes, _USUAL) or _advance(fight, me, None) or _second(fight, me, foes) or END_TURN


def _fight(fight: Fight, me: Clasher, foes: list[Fighter], allowed: int, stays: bool = False) -> Action | None:
    """What to do without closing in; None if no foe is in range."""
    if me.charge_from >= 0:
        pick = _pick(fight, me, foes, allowed, True, me.actions)
        if pick is not None:
            return _attack(pick.foe, pick.choice.aim.code)
    if me.actions == 0:
        return None
    stance = me.stance
    if me.flags:
        action = upkeep.recover(fight, me)
        if action is not None:
            return action
    if stance.main is None and (me.pack or fight.ground) and not stays:
        action = upkeep.rearm(fight, me, fighter(fight, plans.nearest(fight, me, fight.foes(me)).id))
        if action is not None:
            return action
    pick = _pick(fight, me, foes, allowed, False, me.actions - 1)
    if stance.sweeps:
        action = casting.sweep(fight, me, allowed, 0.0 if pick is None else pick.choice.gain - pick.choice.loss)
        if action is not None:
            return action
    if pick is None:
        return None
    choice = pick.choice
    if me.actions == 2:
        pressed = pick.bout.back >> aims.SHOVE & 1
        if pressed and (stance.lead.reach > pick.foe.stance.arm or me.main != me.armory.mains[me.id]):
            action = _better_footing(fight, me, pick, stays)
            if action is not None:
                return action
    elif choice.loss > 1.5 * choice.gain and me.struck == fight.tick:
        return (casting.ward(me) if stance.wards else None) or END_TURN
    return _attack(pick.foe, choice.aim.code)


def _better_footing(fight: Fight, me: Clasher, pick: Pick, stays: bool) -> Action | None:
    """Spend the first Action on a better weapon, or on a step back that makes the second attack a safe one."""
    foe, choice, lead = pick.foe, pick.choice, me.stance.lead
    if me.pack and (lead.shot or me.main != me.armory.mains[me.id]):
        swap = upkeep.swap_for(fight, me, foe)
        if swap is not None:
            return swap
    if stays or me.flags & (HELD | HOLDING) or foe.stance.lead.reach >= lead.reach:
        return None
    if foe.stance.paired and foe.can_respond():
        return None
    if worth.net(me.stance, foe.stance, lead.bit, 0) <= 2 * (choice.gain - choice.loss):
        return None
    pace = me.stance.profile.pace
    if lead.mode != MISSILE:
        return spacing.keep_off(fight, me, foe, lead.reach, lead.mode, pace)
    search = Search(fight, me, pace)
    cell = answers.vantage(fight, me, search)
    return move_along(search.path(cell)) if cell != me.cell else None


def _second(fight: Fight, me: Clasher, foes: list[Fighter]) -> Action | None:
    """Spend the Response on a two-weapon attack, if that pays."""
    if not (me.stance.paired and me.can_respond()):
        return None
    pick = _pick(fight, me, foes, aims.HANDS, False, 0)
    if pick is None or pick.choice.gain < pick.choice.loss:
        return None
    return _attack(pick.foe, pick.choice.aim.code, True)


def _advance(fight: Fight, me: Clasher, target: Clasher | None) -> Action | None:
    """Close on a foe, as none is in range."""
    if me.actions == 0 and me.move_left == 0.0:
        return None
    stance, lead = me.stance, me.stance.lead
    if me.flags & HOLDING:
        return upkeep.RELEASE if me.actions else None
    if me.flags & HELD:
        return upkeep.ESCAPE if me.actions else None
    foe = target or fighter(fight, plans.nearest(fight, me, fight.foes(me)).id)
    if ranges.in_range(fight, me, me.cell, foe) & lead.bit:
        return None
    pace, farthest = stance.profile.pace, movement.farthest(me)
    gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size) - lead.reach
    if me.actions == 2 and stance.wards and gap <= pace:
        ward = casting.ward(me)
        if ward is not None:
            return ward
    if me.actions == 2 and me.pack and gap > farthest:
        # With nothing to charge at, go back to the weapon that it chose to begin with.
        first = me.armory.mains[me.id]
        if first in me.pack and me.armory.weapons[first].missile:
            return upkeep.ready(fight, me, first)
    move = walking.close_in(fight, me, foe, lead.reach, lead.mode, farthest, farthest)
    if move is not None and reach.can_meet(fight, me, foe, lead.reach, lead.mode):
        return move
    stranded = not any(reach.can_meet(fight, me, each, lead.reach, lead.mode) for each in foes_of(fight, me))
    action = _from_afar(fight, me, stranded)
    if action is None and move is not None:
        action = walking.hunt(fight, me, lead.reach, lead.mode, farthest)
    if action is None and (
        me.size != foe.size or fight.board.region(me.cell, me.size) != fight.board.region(foe.cell, me.size)
    ):
        action = upkeep.draw_near(fight, me, foe)
    return action


def _from_afar(fight: Fight, me: Clasher, stranded: bool) -> Action | None:
    """Throw what it can spare at a foe that it cannot get to, or anything if it can get to none."""
    stance = me.stance
    allowed = aims.THROWS if stranded or me.pack else 1 << aims.THROW_OFF
    if allowed & stance.charging:
        foes = fight.enemies[me.side]
        pick = _pick(fight, me, foes, allowed, True, 0) if me.charge_from >= 0 else None
        if pick is None and me.actions:
            pick = _pick(fight, me, foes, allowed, False, 0)
        if pick is not None:
            return _attack(pick.foe, pick.choice.aim.code)
    if stranded and movement.farthest(me) > EPSILON:
        return upkeep.for_the_distance(fight, me)
    return None


def _by_plan(fight: Fight, me: Clasher) -> Action | None:
    """What the plan calls for; None leaves it to the bot."""
    wanted = plans.ordered_target(fight, me)
    target = None if wanted is None else fighter(fight, wanted.id)
    order = plans.order(fight, me, target, plans.TURN)
    everyone = fight.enemies[me.side]
    foes = everyone if wanted is None else [wanted]
    if order == "fall_back":
        if me.flags & (FLOORED | HELD | HOLDING) and me.actions:
            return upkeep.STAND if me.flags & FLOORED else upkeep.ESCAPE if me.flags & HELD else upkeep.RELEASE
        retreat = None if me.moved else spacing.fall_back(fight, me, movement.farthest(me))
        return retreat or _fight(fight, me, everyone, _USUAL, True) or END_TURN
    if order == "hold":
        action = _fight(fight, me, foes, _USUAL, True) or _fight(fight, me, everyone, _USUAL, True)
        return action or _second(fight, me, everyone) or END_TURN
    called = orders.ordered(me.stance, order)
    plain = called if called & 1 else _USUAL
    if called and not called & 1 and not me.flags & FLOORED:
        action = _as_ordered(fight, me, foes, called)
        if action is not None:
            return action
    action = _fight(fight, me, foes, plain) or _advance(fight, me, target)
    return action or _fight(fight, me, everyone, plain) or _second(fight, me, everyone) or END_TURN


def _as_ordered(fight: Fight, me: Clasher, foes: list[Fighter], called: int) -> Action | None:
    """Attack the nearest foe that one of the `called` aims can affect."""
    masks = {}
    for foe in foes:
        assert isinstance(foe, Clasher)
        mask = ranges.in_range(fight, me, me.cell, foe) & called & ~foe.stance.proof
        masks[foe.id] = mask if me.actions else ranges.charge_mask(fight, me, foe, mask)
    open_foes = [foe for foe in fight.fighters if masks.get(foe.id)]
    if not open_foes:
        return None
    foe = fighter(fight, plans.nearest(fight, me, open_foes).id)
    if called & me.stance.magic:
        action = _fight(fight, me, foes, called)
        if action is not None:
            return action
    return _attack(foe, (masks[foe.id] & -masks[foe.id]).bit_length() - 1)
