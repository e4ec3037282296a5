"""Whether to change weapons, fetch one, shake off a condition or break a hold before fighting on."""

from __future__ import annotations

from typing import Final

from simulator.board import EPSILON
from simulator.bots.attacking import Attacking, Bout
from simulator.bots.footing import Footing
from simulator.bots.values import WORTH_THE_TROUBLE, Stakes
from simulator.fight import holds, items, reach
from simulator.fight.actions import Action
from simulator.fight.advice import Advice, Profile, Switch
from simulator.fight.fighter import Fighter
from simulator.fight.state import Fight

_ORDERED: Final = 100.0
_FARTHEST_FETCH: Final = 3.0
"""In turns of walking."""


def way_free(advice: Advice, fight: Fight, me: Fighter) -> Action | None:
    """The action that ends the hold that a fighter is in, if it has one."""
    for switch in advice.switches(fight, me):
        if switch.frees:
            return switch.action
    return None


def _is_lasting(switch: Switch) -> bool:
    return switch.cost > 0 or switch.frees


class Switching:
    """Compares the rest of a bout with and without each switch."""

    def __init__(self, attacking: Attacking, footing: Footing) -> None:
        self.attacking = attacking
        self.values = attacking.values
        self.footing = footing

    def best(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, switches: list[Switch]) -> Switch | None:
        """The switch that gains most against `foe`, if any gains."""
        attacking, style = self.attacking, bout.repertoire.style
        stakes = attacking.present_stakes(fight, me, foe, bout)
        ahead = self.values.rounds_left(stakes)
        now, later = self._turns(fight, me, foe, bout, stakes, stakes.theirs)
        is_wanted = style.weapon != "" and bout.lead.weapon == style.weapon and later > -_ORDERED
        best, most = None, WORTH_THE_TROUBLE
        free_now, free_later = now, later
        for switch in sorted(switches, key=_is_lasting):
            if switch.weapon and (switch.weapon in style.unused or is_wanted):
                continue
            walk = self._walk(fight, me, switch, bout.repertoire.profile)
            if walk > _FARTHEST_FETCH or (walk and (style.holds or style.falls_back)):
                continue
            then = attacking.bout(attacking.repertoire(switch.after, style), foe)
            theirs = self._freed(fight, me, foe, stakes.theirs) if switch.frees else stakes.theirs
            first, rest = self._turns(fight, me, foe, then, stakes, theirs)
            # A free switch can be made again next turn, so only this turn counts. Any other must beat the free ones.
            gain = switch.chance * (first - now)
            if _is_lasting(switch):
                left = min(ahead, self.values.rounds_left(attacking.present_stakes(fight, me, foe, then)))
                gain += switch.chance * max(min(switch.turns, max(left, 1.5)) - 1, 0.0) * (rest - free_later)
            elif first >= free_now:
                free_now, free_later = first, max(rest, later)
            if switch.cost + walk and self._strikes_this_turn(fight, me, foe, then):
                gain -= (switch.cost + walk) * max(self.values.own_turn(stakes, switch.after, theirs), 0.02)
            elif walk:
                gain -= walk * 0.05
            if (
                switch.weapon
                and rest > -_ORDERED
                and (switch.weapon == style.weapon or bout.lead.weapon in style.unused)
            ):
                gain += _ORDERED
            if gain > most:
                best, most = switch, gain
        return best

    def _walk(self, fight: Fight, me: Fighter, switch: Switch, mine: Profile) -> float:
        """The turns' worth of attacks that it takes to get to a switch's item."""
        if switch.item < 0 or items.within_grasp(fight, me, switch.item):
            return 0.0
        cell = items.lies_at(fight, switch.item)
        if not me.conditions.moves or not self.footing.parted.can_get_at(
            fight, me, fight.board.span(1, 1), reach.SHORT, cell, 1
        ):
            return 2 * _FARTHEST_FETCH
        beyond = fight.board.gap(me.cell, me.size, cell, 1) - fight.board.cell_m - fight.rules.allowance(me)[0]
        return 0.1 + max(beyond, 0.0) / max(mine.stride, 1.0)

    def _freed(self, fight: Fight, me: Fighter, foe: Fighter, theirs: Profile) -> Profile:
        """The foe's profile once the hold between them is over."""
        if me.held_by != foe.id and foe not in holds.captives(fight, me):
            return theirs
        conditions = theirs.conditions
        for condition in theirs.conditions.listed:
            conditions = conditions if condition.given else conditions.minus(condition)
        return self.attacking.advice.under(theirs, conditions)

    def _strikes_this_turn(self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout) -> bool:
        lead, style = bout.lead, bout.repertoire.style
        if reach.strikes(fight, me, foe, lead.reach, lead.mode):
            return True
        if style.holds or style.falls_back or not bout.repertoire.profile.conditions.moves:
            return False
        stride = fight.rules.movement_left(me)[0]
        near = fight.board.gap(me.cell, me.size, foe.cell, foe.size) <= stride + lead.reach + EPSILON
        return near and lead.mode != reach.MISSILE and self.footing.can_strike(fight, me, foe, lead)

    def _turns(
        self, fight: Fight, me: Fighter, foe: Fighter, bout: Bout, stakes: Stakes, theirs: Profile
    ) -> tuple[float, float]:
        """What this round and each later one are worth with a repertoire, which is hopeless if it can never strike."""
        values, mine, lead = self.values, bout.repertoire.profile, bout.lead
        own, answer = values.own_turn(stakes, mine, theirs), values.foe_turn(stakes, mine, theirs)
        strikes = self._strikes_this_turn(fight, me, foe, bout)
        if not (strikes or reach.can_meet(fight, me, foe, lead.reach, lead.mode)):
            longest = bout.repertoire.longest
            is_throw = reach.can_meet(fight, me, foe, longest.reach, longest.mode)
            return (0.0, 0.0) if is_throw else (-_ORDERED, -_ORDERED)
        if lead.mode != reach.MISSILE:
            exposed = strikes or foe.mode == reach.MISSILE or self.footing.clearance.room(fight, me, me.cell) < 0
            later = own + answer if self.footing.can_strike(fight, me, foe, lead) else min(answer, 0.0) - 0.01
            return (own if strikes else 0.0) + (answer if exposed else 0.0), later
        if foe.mode == reach.MISSILE:
            return (own if strikes else 0.0) + answer, own + answer
        # A shot from a distance meets no blow in return, and may be made where the foe cannot follow.
        afar = stakes.foe_weight * values.rate(mine, theirs).at(stakes.foe_hp).share(stakes.foe_hp)
        pressed = reach.strikes(fight, foe, me, foe.reach, foe.mode) != reach.NO
        away = 0.0 if me.moved or pressed or bout.repertoire.style.holds else mine.stride
        exposed = self.footing.clearance.room(fight, me, me.cell) + away < 0
        is_safe = not self.footing.parted.can_get_at(fight, foe, foe.reach, foe.mode, me.cell, me.size)
        first = ((own if pressed else afar) if strikes else 0.0) + (answer if exposed else 0.0)
        return first, afar if is_safe else own + answer
