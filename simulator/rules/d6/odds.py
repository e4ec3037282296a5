"""Exact odds of one attack. Its rolls are independent, so each is enumerated apart and the results are mixed."""

from __future__ import annotations

from typing import Any, Final

from simulator.fight.actions import Action
from simulator.fight.display import Odds, at_least, damage_odds, percent
from simulator.fight.exact import by_text, mix, outcomes
from simulator.fight.state import Fight
from simulator.rules.d6 import abilities, deeds
from simulator.rules.d6.attacks import roll_damage
from simulator.rules.d6.blows import (
    DEFEND,
    DEFEND_WITH_MP,
    PARRY,
    VITAL,
    Blow,
    guard_refusal,
    hit_chance,
    is_parry,
    standing_guard,
)
from simulator.rules.d6.called import is_fatal
from simulator.rules.d6.checks import after_soak
from simulator.rules.d6.harm import wounds_from
from simulator.rules.d6.sheets import DAMAGED, DEFENSE_HELD, PARRY_WON, Ability, Weapon
from simulator.rules.d6.state import Combatant

_MOST_CACHED: Final = 512
_DAMAGES: Final[dict[tuple[str, int], dict[int, float]]] = {}


def damage_chances(weapon: Weapon, target: Combatant) -> dict[int, float]:
    """The damage of a hit, after soak. The result is shared: do not change it."""
    soak, armor = target.sheet.soak, target.armor
    key = (weapon.damage.text, soak if armor else 0)
    if key not in _DAMAGES:
        if len(_DAMAGES) >= _MOST_CACHED:
            _DAMAGES.clear()
        _DAMAGES[key] = outcomes(lambda table: after_soak(roll_damage(table, weapon, 0), soak, armor))
    return _DAMAGES[key]


class Forecast:
    """What a blow does against one guard, if the target takes each reaction that it is offered."""

    def __init__(self, fight: Fight, blow: Blow, guard: int) -> None:
        self.fight = fight
        self.blow = blow
        self.hit = hit_chance(blow, guard)
        self.damage: dict[int, float] = {0: 1.0 - self.hit}
        self.back: dict[int, float] = {}
        target = blow.target
        self._actions = 0 if guard == PARRY and target.sheet.settings.parry_costs_action else target.actions
        self._mp = target.mp - (target.sheet.defense_mp if guard == DEFEND_WITH_MP else 0)
        self._answer(self._first(PARRY_WON if is_parry(guard) else DEFENSE_HELD, False), 0, 1.0 - self.hit)
        self._land()

    def _first(self, trigger: str, absorbing: bool) -> Ability | None:
        blow = self.blow
        if blow.ability is not None and not absorbing:
            return None
        found = abilities.ready(self.fight, blow.target, blow.attacker, trigger, absorbing, self._actions, self._mp)
        return found[0] if found else None

    def _land(self) -> None:
        target = self.blow.target
        absorb = self._first(DAMAGED, True)
        retort = self._first(DAMAGED, False) if absorb is None else None
        answered: dict[int, float] = {}
        for soaked, chance in damage_chances(self.blow.grip.weapon, target).items():
            damage = soaked if absorb is None else max(soaked - absorb.absorbs, 0)
            self.damage[damage] = self.damage.get(damage, 0.0) + self.hit * chance
            wounds = wounds_from(target, damage) if 0 < damage < target.endurance() else -1
            answered[wounds] = answered.get(wounds, 0.0) + self.hit * chance
        for wounds, share in answered.items():
            self._answer(retort if wounds >= 0 else None, wounds, share)

    def _answer(self, ability: Ability | None, wounds: int, share: float) -> None:
        """Add the reaction that follows with chance `share`, struck with `wounds` new wounds."""
        back = {0: 1.0}
        if ability is not None:
            me, foe = self.blow.target, self.blow.attacker
            reply = Blow(me, foe, me.grip, "", ability)
            reply.bonus -= wounds
            back = Forecast(self.fight, reply, standing_guard(self.fight, foe, True)).damage
        mix(self.back, back, share)

    def odds(self, further: tuple[tuple[str, str], ...] = ()) -> Odds:
        """The figures to show."""
        blow = self.blow
        if self.hit - at_least(self.damage, 1) > 1e-12:
            further = (("Lands", percent(self.hit)), *further)
        return damage_odds(self.damage, lethal(blow), self.back, blow.attacker.endurance(), further)


def lethal(blow: Blow) -> int:
    """The least damage with which a blow puts its target down, if the GM follows the setting for fatal peril."""
    target = blow.target
    if blow.shot == VITAL and is_fatal(target.sheet.settings, 1):
        return 1 if is_fatal(target.sheet.settings, 0) else target.armor + 1
    return target.endurance()


def report(fight: Fight, me: Combatant, target: Combatant, flags: dict[str, Any]) -> dict[str, Any]:
    """The result of `meleelab odds`."""
    shot = flags["called_shot"]
    action = Action(deeds.ATTACK, target.id, option="" if shot in (None, "none") else shot)
    guard = PARRY if flags["reaction"] == "parry" else DEFEND_WITH_MP if flags["spend_mp"] else DEFEND
    blow = deeds.blow_of(fight, me, action)
    reason = deeds.attack_refusal(fight, me, action) or guard_refusal(blow, guard)
    if not reason and guard == PARRY and flags["spend_mp"]:
        reason = "MP buy advantage on a defense check, and a fighter who parries rolls none"
    if reason:
        return {"legal": False, "reason": reason}
    forecast = Forecast(fight, blow, guard)
    back = forecast.back if at_least(forecast.back, 1) > 0 else {0: 1.0}
    return {"legal": True, "target_damage": by_text(forecast.damage), "attacker_damage": by_text(back)}
