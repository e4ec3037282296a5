"""Effects as data. Stunts, critical effects, tactics, Maneuvers, items and house rules are all made of these."""

from __future__ import annotations

from typing import Any, Final

from simulator.dice import Dice, parse
from simulator.fight import afflictions, damage, reach
from simulator.fight.actions import MAIN
from simulator.fight.conditions import Condition, Ending
from simulator.fight.fighter import Fighter
from simulator.fight.harm import Harm
from simulator.fight.house_words import effects_words
from simulator.fight.nearness import nearest
from simulator.fight.state import Fight, Rules
from simulator.fight.tables import Table

ANY_MELEE: Final = ""
"""In place of the hand of a free attack: the first that can strike in melee."""


class Effects:
    """What one fighter does to another, besides the damage of its blow. Users' are made by `written`."""

    def __init__(
        self,
        *,
        condition: Condition | None = None,
        push_m: float = 0.0,
        disarm: bool = False,
        grapple: bool = False,
        free_attack: bool = False,
    ) -> None:
        self.condition = condition
        self.push_m = push_m
        self.disarm = disarm
        self.grapple = grapple
        self.free_attack = free_attack
        self.added: Dice | None = None
        """Damage that the system adds to the blow, before armor and never doubled."""
        self.damage: Dice | None = None
        """Damage that is dealt outright, ignoring armor."""
        self.heal: Dice | None = None
        self.on_self = False
        self.name = ""
        """With `words`: the user's entry that they belong to, and what they do."""
        self.words = ""
        self.counter = ""
        """What a batch counts each time that they are applied."""

    def always_tell(self) -> bool:
        """Whether they do something whatever state the other fighter is in."""
        has_dice = self.added is not None or self.damage is not None or self.heal is not None
        return has_dice or self.on_self or self.push_m > 0


NO_EFFECTS: Final = Effects()


def written(rules: Rules, key: str, entry: dict[str, Any], moment: str = "blow") -> Effects:
    """The `then` of a complete entry in the scene's list `key`."""
    then = entry["then"]
    effects = Effects(
        condition=rules.conditions[then["condition"]] if then["condition"] else None,
        push_m=then["push_m"],
        disarm=then["disarm"],
        grapple=then["grapple"],
        free_attack=then["free_attack"],
    )
    effects.on_self = then["on"] == "self"
    dice = parse(str(then["damage"])) if then["damage"] else None
    if moment in ("attack", "blow") and not effects.on_self:
        effects.added = dice
    else:
        effects.damage = dice
    effects.heal = parse(str(then["heal"])) if then["heal"] else None
    effects.name, effects.counter = entry["name"], f"{key}.{entry['name']}"
    effects.words = effects_words(rules.system.house_terms, then, moment)
    return effects


def apply(
    fight: Fight,
    table: Table,
    effects: Effects,
    me: Fighter,
    other: Fighter | None,
    ends: Ending | None = None,
    hand: str = MAIN,
) -> None:
    """Let `other` suffer effects from `me`, or `me` itself if there is no other or they are `on_self`.

    `ends` overrides a condition's ending, and `hand` makes a free attack.
    """
    rules = fight.rules
    doer, victim = (me, me) if other is None else (other, me) if effects.on_self else (me, other)
    if effects.counter:
        table.count(effects.counter)
    if effects.damage is not None and _can_suffer(victim, other):
        _hurt(fight, table, effects.name, effects.damage, me, victim)
    if effects.condition is not None and _can_suffer(victim, other):
        afflictions.inflict(fight, table, victim, effects.condition, ends)
    if effects.disarm and _can_suffer(victim, other):
        rules.disarm(fight, table, doer, victim)
    if effects.push_m and victim.in_fight:
        rules.push(fight, table, doer, victim, effects.push_m)
    if effects.grapple and victim.in_fight and doer.in_fight:
        rules.grapple(fight, table, doer, victim)
    if effects.heal is not None and _can_suffer(me, other):
        _heal(fight, table, effects.name, effects.heal, me)
    if effects.free_attack:
        _free_attack(fight, table, me, other, ANY_MELEE if effects.name else hand)


def _can_suffer(me: Fighter, other: Fighter | None) -> bool:
    """Only its own rule for going down touches a fighter who is down."""
    return me.in_fight or (other is None and me.down and not me.dead)


def _hurt(fight: Fight, table: Table, name: str, dice: Dice, me: Fighter, victim: Fighter) -> None:
    harm = Harm(None if victim is me else me, victim, max(0, table.roll(dice, me.id, f"damage from {name}")))
    harm.rule = name
    if table.logs:
        table.note(f"Damage from {name}, ignoring armor: {_shown(table, dice)}.", me, kind="roll")
    if harm.amount:
        damage.deal(fight, table, harm)


def _heal(fight: Fight, table: Table, name: str, dice: Dice, me: Fighter) -> None:
    gained = min(max(0, table.roll(dice, me.id, f"healing from {name}")), me.max_hp - me.hp)
    if me.down and (not fight.is_free(me, me.cell) or fight.rules.encounter.over_pit(fight.board, me.cell, me.size)):
        gained = 0
    if table.logs:
        rises = " and gets up" if gained and me.down else ""
        text = f"{me.name} regains {gained} HP from {name} ({_shown(table, dice)}){rises}."
        table.note(text, me, gist=f"{me.name} regains {gained} HP{rises}" if gained else "")
    if gained:
        damage.restore(fight, table, me, me.hp + gained)


def _shown(table: Table, dice: Dice) -> str:
    rolled = table.rolled[-1]
    return f"{dice.text} = {rolled.value}{rolled.all_faces()}" if rolled.faces else dice.text


def can_attack_freely(fight: Fight, me: Fighter) -> bool:
    """Nothing that happens within a free attack grants another, to anyone. That is why every chain of rules ends."""
    return not fight.in_free_attack and me.in_fight and me.conditions.acts


def _free_attack(fight: Fight, table: Table, me: Fighter, other: Fighter | None, hand: str) -> None:
    """With no other fighter concerned, the attack is on the nearest enemy in reach."""
    if not can_attack_freely(fight, me):
        return
    if other is None:
        metres, mode = fight.rules.melee_reach(me)
        foes = reach.in_reach(fight, me, metres, mode)
        other = nearest(fight, me, foes) if foes else None
    if other is not None and other.in_fight and other.side != me.side:
        fight.in_free_attack = True
        fight.rules.free_attack(fight, table, me, other, hand)
        fight.in_free_attack = False
