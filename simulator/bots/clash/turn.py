"""A bot's turn: the `basic` baseline, and the default bot."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots import plans, spacing, walking
from simulator.bots.clash import answers, casting, masks, orders, upkeep, worth
from simulator.bots.clash.memo import Bout, Memo, Valued
from simulator.fight import reach
from simulator.fight.actions import END_TURN, Action, move_along
from simulator.fight.fighter import Fighter
from simulator.fight.nearness import nearest
from simulator.fight.paths import FAR, Search
from simulator.fight.reach import MISSILE
from simulator.fight.state import Fight
from simulator.rules.clash import (
    charges,
    movement,
    ranges,
    terms,
)
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.conditions import FLOORED, GRAPPLED, GRAPPLING
from simulator.rules.clash.state import Combatant, foes_of, with_id

_USUAL: Final = ~(masks.THROWS | masks.POSITION)
_FOCUS: Final = 8.0
"""Damage counts for more, by this over the victim's HP, as it brings the victim nearer to going down."""
_MOST_WEIGHED: Final = 6
_CROWD: Final = 10


def _attack(memo: Memo, foe: Combatant, aim: Aim, second: bool = False) -> Action:
    key = (foe.id * foe.kit.armory.aim_count + aim.number) * 2 + (1 if second else 0)
    return memo.actions.get(key) or memo.actions.put(
        key, Action(terms.TWO_WEAPONS if second else terms.ATTACK, foe.id, option=aim.key)
    )


def _foes_within(fight: Fight, me: Combatant, metres: float) -> list[Fighter]:
    """The enemies within a short distance, found by their cells, as suits a crowd. All are of size 1."""
    found = []
    for cell in fight.board.around(me.cell, metres):
        other = fight.occupant.get(cell)
        if other is not None and other.side != me.side:
            found.append(other)
    return found


def basic(memo: Memo, fight: Fight, me: Combatant) -> Action:
    """Stand up, fetch the weapon, close on the nearest enemy, and attack with the main hand."""
    if me.actions and me.conditions.has(FLOORED):
        return upkeep.STAND
    if me.main < 0 and me.actions:
        fetch = upkeep.fetch(fight, me, FAR)
        if fetch is not None:
            return fetch
    first = me.kit.first
    reached = [foe for foe in foes_of(fight, me) if ranges.in_range(fight, me, foe).has(first)]
    if reached:
        open_foes = [foe for foe in reached if charges.free_aims(fight, me, foe).has(first)] or (
            reached if me.actions else []
        )
        if not open_foes:
            return END_TURN
        return _attack(memo, with_id(fight, nearest(fight, me, list(open_foes)).id), first)
    if me.kit.in_grapple and me.actions:
        return upkeep.ESCAPE if me.conditions.has(GRAPPLED) else upkeep.RELEASE
    return walking.hunt(fight, me, first.reach, first.mode, movement.farthest(me)) or END_TURN


class Pick:
    """An attack on one foe, as the bot values it."""

    def __init__(self, foe: Combatant, choice: Valued, bout: Bout) -> None:
        self.foe = foe
        self.choice = choice
        self.bout = bout


def _pick(
    memo: Memo, fight: Fight, me: Combatant, foes: list[Fighter], allowed: int, charging: bool, spare: int
) -> Pick | None:
    """The best `allowed` attack from where it stands, with `spare` attacks of its own to follow it up."""
    kit, cell, board = me.kit, me.cell, fight.board
    xs, ys = board.xs, board.ys
    x, y = xs[cell], ys[cell]
    near, obstructed = kit.near, False
    if near > 2 or allowed & masks.THROWS:
        near = kit.far
        if len(foes) > _MOST_WEIGHED:
            foes = _nearest_in_range(fight, me, foes, allowed)
    elif len(foes) > _CROWD and fight.rules.largest == 1:
        foes = _foes_within(fight, me, kit.near_m)
    if kit.first.is_shot or allowed & masks.THROWS:
        obstructed = ranges.obstructor(fight, me, cell) is not None
    target = me
    best: Valued | None = None
    setting: Bout | None = None
    most = -1e9
    ties = 0
    for foe in foes:
        there = foe.cell
        if not (-near <= xs[there] - x <= near and -near <= ys[there] - y <= near):
            continue
        assert isinstance(foe, Combatant)
        bout = memo.bout(fight, me, cell, foe)
        mask = bout.mask & allowed
        if charging and mask:
            mask &= charges.free_aims(fight, me, foe).bits
        if not mask:
            continue
        key = mask * 4 + (2 if obstructed else 0) + (1 if foe.wary else 0)
        choices = bout.attacks.get(key)
        if choices is None:
            choices = bout.attacks[key] = worth.attacks(memo, kit, foe.kit, bout, mask, obstructed, foe.wary)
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


def _nearest_in_range(fight: Fight, me: Combatant, foes: list[Fighter], allowed: int) -> list[Fighter]:
    turn = 1 if fight.luck & 1 else -1
    found: list[Fighter] = []
    farthest = me.kit.bands[0].reach + EPSILON
    for gap, place in sorted(
        [(fight.board.gap(me.cell, me.size, foe.cell, foe.size), n * turn) for n, foe in enumerate(foes)]
    ):
        if gap > farthest or len(found) == _MOST_WEIGHED // 2:
            break
        if masks.in_range(fight, me, me.cell, with_id(fight, foes[abs(place)].id)) & allowed:
            found.append(foes[abs(place)])
    return found


def default(memo: Memo, fight: Fight, me: Combatant) -> Action:
    """Weigh every aim against every foe in range, and otherwise close in."""
    foes = fight.enemies[me.side]
    if me.plan.lines:
        action = _by_plan(memo, fight, me)
        if action is not None:
            return action
    return (
        _fight(memo, fight, me, foes, _USUAL)
        or _advance(memo, fight, me, None)
        or _second(memo, fight, me, foes)
        or END_TURN
    )


def _fight(
    memo: Memo, fight: Fight, me: Combatant, foes: list[Fighter], allowed: int, stays: bool = False
) -> Action | None:
    """What to do without closing in; None if no foe is in range."""
    if me.charge_from >= 0:
        pick = _pick(memo, fight, me, foes, allowed, True, me.actions)
        if pick is not None:
            return _attack(memo, pick.foe, pick.choice.aim)
    if me.actions == 0:
        return None
    kit = me.kit
    if me.conditions.any:
        action = upkeep.recover(memo, fight, me)
        if action is not None:
            return action
    if kit.main is None and (me.pack or fight.ground) and not stays:
        action = upkeep.rearm(memo, fight, me, with_id(fight, nearest(fight, me, fight.foes(me)).id))
        if action is not None:
            return action
    pick = _pick(memo, fight, me, foes, allowed, False, me.actions - 1)
    if kit.sweeps:
        action = casting.sweep(memo, fight, me, allowed, 0.0 if pick is None else pick.choice.gain - pick.choice.loss)
        if action is not None:
            return action
    if pick is None:
        return None
    choice = pick.choice
    if me.actions == 2:
        pressed = masks.presses(pick.foe.kit, pick.bout.back)
        if pressed and (kit.lead.reach > pick.foe.kit.arm or me.main != me.outfit.main):
            action = _better_footing(memo, fight, me, pick, stays)
            if action is not None:
                return action
    elif choice.loss > 1.5 * choice.gain and me.struck == fight.tick:
        return (casting.ward(me) if kit.wards else None) or END_TURN
    return _attack(memo, pick.foe, choice.aim)


def _better_footing(memo: Memo, fight: Fight, me: Combatant, pick: Pick, stays: bool) -> Action | None:
    """Spend the first Action on a better weapon, or on a step back that makes the second attack a safe one."""
    foe, choice, lead = pick.foe, pick.choice, me.kit.lead
    if me.pack and (lead.is_shot or me.main != me.outfit.main):
        swap = upkeep.swap_for(memo, fight, me, foe)
        if swap is not None:
            return swap
    if stays or not me.conditions.moves or foe.kit.lead.reach >= lead.reach:
        return None
    if foe.kit.has_two_weapons and foe.can_respond():
        return None
    if worth.net(memo, me.kit, foe.kit, lead.bit, 0) <= 2 * (choice.gain - choice.loss):
        return None
    pace = me.kit.pace
    if lead.mode != MISSILE:
        return spacing.keep_off(fight, me, foe, lead.reach, lead.mode, pace)
    search = Search(fight, me, pace)
    cell = answers.vantage(fight, me, search)
    return move_along(search.path(cell)) if cell != me.cell else None


def _second(memo: Memo, fight: Fight, me: Combatant, foes: list[Fighter]) -> Action | None:
    """Spend the Response on a two-weapon attack, if that pays."""
    if not (me.kit.has_two_weapons and me.can_respond()):
        return None
    pick = _pick(memo, fight, me, foes, masks.HANDS, False, 0)
    if pick is None or pick.choice.gain < pick.choice.loss:
        return None
    return _attack(memo, pick.foe, pick.choice.aim, True)


def _advance(memo: Memo, fight: Fight, me: Combatant, target: Combatant | None) -> Action | None:
    """Close on a foe, as none is in range."""
    if me.actions == 0 and me.move_left == 0.0:
        return None
    kit, lead = me.kit, me.kit.lead
    if me.conditions.has(GRAPPLING):
        return upkeep.RELEASE if me.actions else None
    if me.conditions.has(GRAPPLED):
        return upkeep.ESCAPE if me.actions else None
    foe = target or with_id(fight, nearest(fight, me, fight.foes(me)).id)
    if masks.in_range(fight, me, me.cell, foe) & lead.bit:
        return None
    pace, farthest = kit.pace, movement.farthest(me)
    gap = fight.board.gap(me.cell, me.size, foe.cell, foe.size) - lead.reach
    if me.actions == 2 and kit.wards and gap <= pace:
        ward = casting.ward(me)
        if ward is not None:
            return ward
    if me.actions == 2 and me.pack and gap > farthest:
        # With nothing to charge at, go back to the weapon that it chose to begin with.
        first = me.outfit.main
        if first in me.pack and me.kit.armory.items[first].missile:
            return upkeep.ready(fight, me, first)
    move = walking.close_in(fight, me, foe, lead.reach, lead.mode, farthest, farthest)
    if move is not None and reach.can_meet(fight, me, foe, lead.reach, lead.mode):
        return move
    stranded = not any(reach.can_meet(fight, me, each, lead.reach, lead.mode) for each in foes_of(fight, me))
    action = _from_afar(memo, fight, me, stranded)
    if action is None and move is not None:
        action = walking.hunt(fight, me, lead.reach, lead.mode, farthest)
    if action is None and (
        me.size != foe.size or fight.board.region(me.cell, me.size) != fight.board.region(foe.cell, me.size)
    ):
        action = upkeep.draw_near(fight, me, foe)
    return action


def _from_afar(memo: Memo, fight: Fight, me: Combatant, stranded: bool) -> Action | None:
    """Throw what it can spare at a foe that it cannot get to, or anything if it can get to none."""
    kit = me.kit
    allowed = masks.THROWS if stranded or me.pack else masks.THROW_OFF
    if allowed & kit.charging.bits:
        foes = fight.enemies[me.side]
        pick = _pick(memo, fight, me, foes, allowed, True, 0) if me.charge_from >= 0 else None
        if pick is None and me.actions:
            pick = _pick(memo, fight, me, foes, allowed, False, 0)
        if pick is not None:
            return _attack(memo, pick.foe, pick.choice.aim)
    if stranded and movement.farthest(me) > EPSILON:
        return upkeep.for_the_distance(fight, me)
    return None


def _by_plan(memo: Memo, fight: Fight, me: Combatant) -> Action | None:
    """What the plan calls for; None leaves it to the bot."""
    wanted = plans.ordered_target(fight, me)
    target = None if wanted is None else with_id(fight, wanted.id)
    order = plans.order(fight, me, target, plans.TURN)
    enemies = fight.enemies[me.side]
    foes = enemies if wanted is None else [wanted]
    if order == "fall_back":
        if (me.conditions.has(FLOORED) or me.kit.in_grapple) and me.actions:
            return (
                upkeep.STAND
                if me.conditions.has(FLOORED)
                else upkeep.ESCAPE
                if me.conditions.has(GRAPPLED)
                else upkeep.RELEASE
            )
        retreat = None if me.moved else spacing.fall_back(fight, me, movement.farthest(me))
        return retreat or _fight(memo, fight, me, enemies, _USUAL, True) or END_TURN
    if order == "hold":
        action = _fight(memo, fight, me, foes, _USUAL, True) or _fight(memo, fight, me, enemies, _USUAL, True)
        return action or _second(memo, fight, me, enemies) or END_TURN
    called = orders.ordered(me.kit, order)
    plain = called if called & masks.MAIN else _USUAL
    if called and not called & masks.MAIN and not me.conditions.has(FLOORED):
        action = _as_ordered(memo, fight, me, foes, called)
        if action is not None:
            return action
    action = _fight(memo, fight, me, foes, plain) or _advance(memo, fight, me, target)
    return action or _fight(memo, fight, me, enemies, plain) or _second(memo, fight, me, enemies) or END_TURN


def _as_ordered(memo: Memo, fight: Fight, me: Combatant, foes: list[Fighter], called: int) -> Action | None:
    """Attack the nearest foe that one of the `called` aims can affect."""
    open_aims: dict[int, list[Aim]] = {}
    for foe in foes:
        assert isinstance(foe, Combatant)
        reaching = ranges.in_range(fight, me, foe) if me.actions else charges.free_aims(fight, me, foe)
        if reaching.bits & called:
            open_aims[foe.id] = masks.useful(me.kit, reaching.bits & called, foe.kit)
    open_foes = [foe for foe in fight.fighters if open_aims.get(foe.id)]
    if not open_foes:
        return None
    foe = with_id(fight, nearest(fight, me, open_foes).id)
    if called & masks.of(me.kit.gifts):
        action = _fight(memo, fight, me, foes, called)
        if action is not None:
            return action
    return _attack(memo, foe, open_aims[foe.id][0])
