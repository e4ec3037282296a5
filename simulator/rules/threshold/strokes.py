"""What two kits settle about an attack before any die is rolled. Each is worked out once for a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from simulator.rules.threshold.gear import Kit, Wield
from simulator.rules.threshold.rolls import Exchange, Rolls, Test
from simulator.rules.threshold.terms import BOTH_HANDS, COUNTER, EVADE, PARRY, REACTIONS, SHRUGS, TAKE_IT, TWO_ARROWS

if TYPE_CHECKING:
    from simulator.rules.threshold.weighing import Defense

_REACTION_COUNT: Final = max(REACTIONS) + 1


class Stroke:
    """An attack with one wield and stunt, by one kit on another."""

    def __init__(self, rolls: Rolls, attacker: Kit, target: Kit, wield: Wield, stunt: str, threshold: int) -> None:
        self.rolls = rolls
        self.attacker = attacker
        self.target = target
        self.wield = wield
        self.stunt = stunt
        self.threshold = threshold
        self.test = attacker.attack_on(wield, target)
        if stunt in SHRUGS:
            self.test = rolls.shrugging(self.test, threshold)
        self.second = attacker.off if stunt == BOTH_HANDS else wield if stunt == TWO_ARROWS else None
        """What deals the stunt's extra damage."""
        self.exchanges: list[Exchange | None] = [None] * _REACTION_COUNT
        """By reaction: the result of `exchange`, or None until that has been asked for."""
        self.defense: Defense | None = None
        """What the default bot makes of it, once that has been weighed."""

    def exchange(self, reaction: int) -> Exchange:
        """The contest, should the target react so."""
        made = self.exchanges[reaction] or exchange(
            self.rolls, self.test, self.threshold, self.attacker, self.target, reaction
        )
        self.exchanges[reaction] = made
        return made

    def sharing(self, test: Test) -> Stroke:
        """The same stroke, settled by a die that is rolled for another target."""
        twin = Stroke(self.rolls, self.attacker, self.target, self.wield, self.stunt, self.threshold)
        twin.test = test
        return twin


def exchange(rolls: Rolls, test: Test, threshold: int, attacker: Kit, target: Kit, reaction: int) -> Exchange:
    """The contest between an attack roll and a legal reaction."""
    if reaction == TAKE_IT:
        return rolls.exchange(test, threshold, target.rating, TAKE_IT, None, 0)
    if reaction == EVADE:
        return rolls.exchange(test, threshold, target.rating, EVADE, target.evade, 0)
    wield = target.hands[reaction & 1]
    assert wield is not None
    if reaction < COUNTER:
        return rolls.exchange(test, threshold, target.rating, PARRY, wield.guard, 0)
    back = wield.attack_prone if attacker.prone else wield.attack
    return rolls.exchange(test, threshold, target.rating, COUNTER, back, attacker.rating)
