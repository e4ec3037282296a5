"""One blow at one target: who may react, how the dice settle it, and the damage. Nothing here changes the fight."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from simulator.fight import reach
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.threshold.gear import Kit, Wield
from simulator.rules.threshold.rolls import BLOW, MAY_TRADE, OVER, STUNT, traded
from simulator.rules.threshold.status import Warrior
from simulator.rules.threshold.strokes import Stroke
from simulator.rules.threshold.terms import (
    COUNTER,
    NO_STUNT,
    PARRY,
    TAKE_IT,
    TRADE,
)


@mypyc_attr(free_list_len=1, acyclic=True)
class Blow:
    """An attack on one target, as far as it has got. The choices in an attack are about one of these."""

    free: bool = False
    """It is a free attack, which grants no other."""
    bits: int = 0
    """How the blow went, while its Bullseye's effect is chosen."""
    back: Blow | None = None
    """The counterattack, if one succeeded."""

    def __init__(self, attacker: Warrior, target: Warrior, stroke: Stroke) -> None:
        self.attacker = attacker
        self.target = target
        self.stroke = stroke
        self.wield = stroke.wield
        self.beside = False
        """The target is caught in an area, so that only the stunt can touch it."""
        self.reaction = TAKE_IT
        self.outcome = 0
        self.to_clock = 0
        """What goes straight to the Death Clock, besides the damage."""

    def answer(self, reaction: int) -> Blow:
        """The counterattack, as a blow of its own."""
        return aimed(self.target, self.attacker, reaction & 1, "", 0)


def aimed(me: Warrior, target: Warrior, hand: int, stunt: str, spent: int) -> Blow:
    """A blow with a hand that holds something, with `spent` HP taken off the stunt's Threshold."""
    wield = me.kit.hands[hand]
    assert wield is not None
    stroke = None if spent else wield.strokes[stunt].get(target.kit)
    if stroke is None:
        book = me.book
        threshold = max(0, book.thresholds[stunt] - spent) if stunt else NO_STUNT
        stroke = Stroke(book.rolls, me.kit, target.kit, wield, stunt, threshold)
        if not spent:
            book.armory.remember(wield.strokes[stunt], target.kit, stroke)
    return Blow(me, target, stroke)


def hand_of(kit: Kit, reaction: int) -> Wield:
    """What a legal Parry or counterattack is made with."""
    wield = kit.hands[reaction & 1]
    assert wield is not None
    return wield


def can_react(me: Warrior) -> bool:
    """Whether it has a reaction to spend."""
    return me.reactions > 0 and not (me.acted and me.book.reaction_costs_action)


def kit_allows(kit: Kit, attack: Wield, reaction: int) -> bool:
    """Whether what is in hand allows a reaction, reach aside."""
    if reaction < PARRY:
        return True
    wield = kit.hands[reaction & 1]
    return wield is not None and not attack.missile and (wield.parries if reaction < COUNTER else wield.counters)


def reaction_refusal(fight: Fight, blow: Blow, reaction: int) -> str:
    """Why the target cannot react so; empty if it can."""
    me = blow.target
    if reaction == TAKE_IT:
        return ""
    if not can_react(me):
        return f"{me.name} has no {'action' if me.reactions else 'reaction'} left this round"
    wield = me.kit.hands[reaction & 1]
    if kit_allows(me.kit, blow.wield, reaction):
        if reaction < COUNTER or wield is None:
            return ""
        return reach.sight(fight, me, blow.attacker, wield.reach, wield.mode, f"the {wield.weapon.name}").refusal
    if blow.wield.missile:
        return "A missile can only be evaded"
    if wield is None:
        return f"{me.name} has nothing in the off hand"
    if not wield.parries:
        return f"{me.name} needs a melee weapon{' or shield' if reaction < COUNTER else ''} in that hand"
    return (
        "A shield cannot counter" if wield.weapon.shield else "A grappler attacks only with Brawling or Subtle weapons"
    )


def settle(fight: Fight, table: Table, blow: Blow, outcome: int) -> int:
    """Let the target trade its counterattack for a Parry where the dice allow, and give the final outcome."""
    if blow.beside and not outcome & STUNT:
        outcome = outcome & ~(BLOW | MAY_TRADE)
    blow.outcome = outcome
    if outcome & MAY_TRADE and table.choose(fight, blow.target, TRADE, blow):
        blow.outcome = traded(outcome)
    return blow.outcome


def damage(table: Table, blow: Blow, bits: int, bypass: bool) -> int:
    """The damage of a blow that was not stopped. With `bypass`, armor does not count and the weapon's dice double."""
    if not (bypass or bits & OVER):
        return 0
    reduction = 0 if bypass else blow.target.kit.reduction
    total = _rolled(table, blow, blow.wield, bypass, reduction)
    if bits & STUNT and blow.stroke.second is not None:
        total += _rolled(table, blow, blow.stroke.second, False, reduction)
    return total


def _rolled(table: Table, blow: Blow, wield: Wield, doubled: bool, reduction: int) -> int:
    dice = wield.doubled if doubled else wield.dice
    rolled = table.roll(dice, blow.attacker.id, "damage")
    if table.logs:
        less = f", less armor {reduction}" if reduction else ""
        text = f"Damage with the {wield.weapon.name}: {dice.text} = {rolled}{table.rolled[0].all_faces()}{less}."
        table.note(text, blow.attacker, kind="roll")
    return rolled - reduction if rolled > reduction else 0


def overcomes(table: Table, blow: Blow, guard: Wield) -> bool:
    """Whether a successful attack that was parried is too much for the parrying item."""
    if blow.wield.weapon.piercing:
        if table.logs:
            table.note(f"A piercing attack cannot harm the {guard.weapon.name}.", blow.target)
        return False
    dice = blow.wield.dice
    rolled = table.roll(dice, blow.attacker.id, "damage to the parrying item")
    if table.logs:
        verb = "beats" if rolled > guard.durability else "does not beat"
        figure = f" {guard.durability}" if guard.durability < 1000 else ""
        text = f"{dice.text} = {rolled} {verb} the {guard.weapon.name}'s Durability{figure}."
        table.note(text, blow.attacker, kind="roll")
    return rolled > guard.durability
