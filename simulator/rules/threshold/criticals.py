"""A critical hit gets one extra effect, which the attacker picks."""

from __future__ import annotations

from typing import ClassVar, Final

from simulator.fight import afflictions, effects, house_rules, reach
from simulator.fight.choices import Choice
from simulator.fight.effects import NO_EFFECTS, Effects
from simulator.fight.state import Rules
from simulator.fight.tables import Table
from simulator.rules.threshold import damage
from simulator.rules.threshold.blows import Blow
from simulator.rules.threshold.checks import Result
from simulator.rules.threshold.conditions import PRONE
from simulator.rules.threshold.damage import Wound
from simulator.rules.threshold.kits import Wield
from simulator.rules.threshold.state import Combatant, combatant


class Critical:
    """One extra effect. `told` is its log line, with the attacker's {name}, and `gist` the same in short."""

    def __init__(
        self,
        key: str,
        told: str = "",
        gist: str = "",
        *,
        then: Effects = NO_EFFECTS,
        bypasses: bool = False,
        to_clock: bool = False,
    ) -> None:
        self.key = key
        self.told = told
        self.gist = gist
        self.then = then
        self.bypasses = bypasses
        """Armor does not count, and the weapon's dice double."""
        self.to_clock = to_clock
        """Half the damage, rounded down, also comes off the Death Clock."""

    def wound(self, blow: Blow, amount: int) -> Wound:
        """A blow's damage, with this effect."""
        wound = Wound(blow.attacker, blow.target, amount)
        if self.to_clock:
            wound.to_clock = amount // 2
        return wound

    def least_to_fell(self, blow: Blow) -> int:
        """The least damage that puts the target down, with this effect."""
        low, high = 1, blow.target.hp
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if damage.fells(self.wound(blow, middle)) else (middle + 1, high)
        return high


NO_EFFECT: Final = Critical("none")
TRIP: Final = Critical("trip", then=Effects(condition=PRONE))
FREE_ATTACK: Final = Critical("free_attack", "The Ace gives {name} a free attack.", then=Effects(free_attack=True))
BYPASS: Final = Critical(
    "bypass", "{name}'s Bullseye bypasses armor, and the weapon's dice are doubled.", "double dice", bypasses=True
)
DEATH_CLOCK: Final = Critical(
    "death_clock",
    "{name}'s Bullseye also sends half the damage to the Death Clock.",
    "at the Death Clock",
    to_clock=True,
)


def written(rules: Rules, roll: str) -> list[Critical]:
    """The scene's own effects of an "ace" or a "bullseye"."""
    entries = [entry for entry in rules.system.lists.get("criticals", []) if entry["roll"] == roll]
    return [Critical(entry["name"], then=effects.written(rules, "criticals", entry)) for entry in entries]


def bring(table: Table, blow: Blow, critical: Critical, target: Combatant) -> None:
    """Carry out the part of a critical effect that follows the damage."""
    me, then = blow.attacker, critical.then
    if table.logs and then.name:
        table.note(f"{me.name}'s critical effect is {then.name}: {then.words}.", me, True, gist=then.name)
    effects.apply(blow.fight, table, then, me, target, hand=blow.wield.hand)


# A Bullseye's effect changes the damage.


class BullseyeChoice(Choice[Critical]):
    """Which effect a Bullseye has."""

    topic: ClassVar[str] = "bullseye"

    def __init__(self, blow: Blow, result: Result) -> None:
        super().__init__(blow.attacker)
        self.blow = blow
        self.result = result

    def answers(self) -> dict[str, Critical]:
        return {critical.key: critical for critical in [BYPASS, DEATH_CLOCK, *self.blow.attacker.settings.bullseyes]}


def roll_wound(table: Table, blow: Blow, result: Result) -> Wound:
    """The damage of a blow that landed, after the choice that a Bullseye brings. Only a blow's own target has one."""
    me, target, critical = blow.attacker, blow.target, NO_EFFECT
    if result.is_critical and not blow.is_beside:
        table.count("critical")
        if result.is_bullseye:
            critical = blow.critical = table.choose(BullseyeChoice(blow, result))
        elif any(each.then.added is not None for each in me.settings.aces):
            blow.critical, blow.critical_target = table.choose(AceChoice(blow))
    if table.logs:
        if not (result.beats_armor or critical.bypasses):
            text = f"{me.name}'s die is not higher than {target.name}'s Armor Rating {target.kit.rating}."
            table.note(text, me, gist=f"{target.name}'s armor holds")
        elif critical.told:
            table.note(critical.told.format(name=me.name), me, True, gist=critical.gist)
    return critical.wound(blow, damage.roll(table, blow, result, critical.bypasses))


# An Ace's effect follows once all the blows of an attack have landed. If one could add damage, it is chosen earlier.


class AceChoice(Choice[tuple[Critical, Combatant]]):
    """Which effect an Ace has, and on whom."""

    topic: ClassVar[str] = "ace"

    def __init__(self, blow: Blow) -> None:
        super().__init__(blow.attacker)
        self.blow = blow
        self.free_targets = _free_targets(blow)
        self.written: list[Critical] = blow.attacker.settings.aces
        self.can_trip = blow.target.in_fight and not blow.target.conditions.has(PRONE)

    def answers(self) -> dict[str, tuple[Critical, Combatant]]:
        found = {f"{FREE_ATTACK.key} {foe.id}": (FREE_ATTACK, foe) for foe in self.free_targets}
        for critical in ([TRIP] if self.can_trip else []) + self.written + [NO_EFFECT]:
            found[critical.key] = (critical, self.blow.target)
        return found


def _free_targets(blow: Blow) -> list[Combatant]:
    """The free attack is with the same weapon, on someone else in reach. It never earns another."""
    me = blow.attacker
    wield: Wield | None = me.kit.wield(blow.wield.hand)
    if wield is None or wield.weapon is not blow.wield.weapon or wield.is_thrown:
        return []
    if not effects.can_attack_freely(blow.fight, me):
        return []
    return [combatant(foe) for foe in reach.in_reach(blow.fight, me, wield.reach, wield.mode) if foe is not blow.target]


def ace(table: Table, blow: Blow) -> None:
    """The extra effect of an Ace that landed."""
    if blow.critical is None:
        choice = AceChoice(blow)
        if not (choice.can_trip or choice.free_targets or choice.written):
            return
        blow.critical, blow.critical_target = table.choose(choice)
    critical: Critical = blow.critical
    if critical is TRIP:
        if blow.target.in_fight:
            _trip(table, blow)
        return
    if table.logs and critical.told:
        table.note(critical.told.format(name=blow.attacker.name), blow.attacker, True)
    bring(table, blow, critical, blow.critical_target)


def _trip(table: Table, blow: Blow) -> None:
    """The target makes an AGL roll, or falls."""
    target, agility = blow.target, blow.target.kit.agility.d20
    face = agility.roll_for(table, target.id, "AGL roll to stay standing")
    if not agility.succeeds(face) and TRIP.then.condition is not None:
        afflictions.give(blow.fight, target, TRIP.then.condition)
    if table.logs:
        result = "stays standing" if agility.succeeds(face) else "falls prone"
        figures = f"{face}{table.rolled[0].all_faces()} against AGL {agility.skill}"
        text = f"The Ace staggers {target.name}, who rolls {figures} and {result}."
        table.note(text, target, True, "roll", f"{target.name} {result}")
    house_rules.rolled(blow.fight, table, target, target.kit.agility)
