"""Exact odds of one attack. Its rolls are independent, so each is enumerated apart and the results are mixed."""

from __future__ import annotations

from typing import Any, Final

from simulator.cache import Budget, Cache
from simulator.dice import Dice
from simulator.fight import house_rules
from simulator.fight.actions import Action
from simulator.fight.checks import with_added
from simulator.fight.display import at_least
from simulator.fight.exact import by_text, mix, outcomes, plus_rolls
from simulator.fight.state import Fight
from simulator.rules.d6 import blows, damage, defense, reactions, refusals
from simulator.rules.d6.blows import Blow
from simulator.rules.d6.called_shots import is_fatal
from simulator.rules.d6.kits import for_wounds
from simulator.rules.d6.sheet import Weapon
from simulator.rules.d6.state import Combatant
from simulator.rules.d6.terms import ATTACK, DAMAGED, DEFEND, DEFEND_WITH_MP, PARRY, VITAL, Guard

_DAMAGES: Final[Cache[tuple[str, int], dict[int, float]]] = Cache(Budget(512))


def damage_chances(weapon: Weapon, target: Combatant, added: Dice | None = None) -> dict[int, float]:
    """The damage of a hit, after soak. The result is shared: do not change it."""
    key = (with_added(weapon.damage, added).text, damage.soak(target))
    return _DAMAGES.get(key) or _DAMAGES.put(
        key, outcomes(lambda table: damage.after_soak(target, damage.roll(table, weapon, 0, added)))
    )


class Forecast:
    """What a blow does against one guard, if the target takes each reaction that it is offered."""

    def __init__(self, blow: Blow, guard: Guard) -> None:
        self.blow = blow
        self.hit = defense.hit_chance(blow, guard)
        self.damage: dict[int, float] = {}
        self.back: dict[int, float] = {}
        """The damage that the attacker takes."""
        target = blow.target
        self._actions = 0 if defense.spends_action(target, guard) else target.actions
        self._mp = target.mp - defense.mp_cost(target, guard)
        after = self._outright(False)
        mix(self.damage, plus_rolls({0: 1.0}, after.to_other), 1.0 - self.hit)
        mix(self.back, plus_rolls(self._reply(reactions.trigger_of(guard), 0), after.to_self), 1.0 - self.hit)
        self._land()

    def _outright(self, hits: bool) -> house_rules.Outright:
        blow = self.blow
        return house_rules.outright(blow.fight, blow.attacker, blow.target, blow.wield.means, hits, False)

    def _land(self) -> None:
        blow, target = self.blow, self.blow.target
        absorbing = reactions.absorbing(blow.fight, target, self._actions, self._mp)
        by_new_wounds: dict[int | None, float] = {}  # None stands for the hits that it cannot answer.
        after = self._outright(True)
        landed: dict[int, float] = {}
        for soaked, chance in damage_chances(blow.wield.weapon, target, blow.added_damage()).items():
            dealt = absorbing[0].lessen(soaked) if absorbing else soaked
            landed[dealt] = landed.get(dealt, 0.0) + chance
            answers = not absorbing and 0 < dealt < target.endurance()
            wounds = damage.wounds_from(target, damage.past_armor(target, dealt)) if answers else None
            by_new_wounds[wounds] = by_new_wounds.get(wounds, 0.0) + self.hit * chance
        mix(self.damage, plus_rolls(landed, after.to_other), self.hit)
        for wounds, share in by_new_wounds.items():
            reply = {0: 1.0} if wounds is None else self._reply(DAMAGED, wounds)
            mix(self.back, plus_rolls(reply, after.to_self), share)

    def _reply(self, trigger: str, new_wounds: int) -> dict[int, float]:
        """The damage of the target's reaction to a trigger."""
        fight, me, foe = self.blow.fight, self.blow.target, self.blow.attacker
        abilities = reactions.striking(fight, me, foe, trigger, self._actions, self._mp)
        if self.blow.is_reaction or not abilities:
            return {0: 1.0}
        reply = blows.granted(fight, me, foe, abilities[0])
        reply.check = reply.check.plus(for_wounds(new_wounds))
        return Forecast(reply, defense.usual_guard(fight, foe, against_reaction=True)).damage


def lethal(blow: Blow) -> int:
    """The least damage with which a blow puts its target down, if the GM follows the setting for fatal peril."""
    target = blow.target
    if blow.shot is VITAL:
        for least in (1, target.armor + 1):
            if is_fatal(target.settings, damage.past_armor(target, least) > 0):
                return least
    return target.endurance()


def command(fight: Fight, me: Combatant, target: Combatant, flags: dict[str, Any]) -> dict[str, Any]:
    """The result of `meleelab odds`."""
    shot = flags["called_shot"]
    action = Action(ATTACK, target.id, option="" if shot in (None, "none") else shot)
    guard = PARRY if flags["reaction"] == "parry" else DEFEND_WITH_MP if flags["spend_mp"] else DEFEND
    blow = blows.of_action(fight, me, action)
    reason = refusals.aim(fight, me, action) or blow.sight().refusal or defense.refusal(blow, guard)
    if not reason and guard is PARRY and flags["spend_mp"]:
        reason = "MP buy advantage on a defense check, and a fighter who parries rolls none"
    if reason:
        return {"legal": False, "reason": reason}
    forecast = Forecast(blow, guard)
    back = forecast.back if at_least(forecast.back, 1) > 0 else {0: 1.0}
    return {"legal": True, "target_damage": by_text(forecast.damage), "attacker_damage": by_text(back)}
