"""One blow at one target. The rules, the odds and the bot all take its check from here."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from simulator.dice import Dice
from simulator.fight import reach
from simulator.fight.actions import OFF, Action
from simulator.fight.attachments import roll_modifiers
from simulator.fight.checks import ATTACK_ROLL, summed
from simulator.fight.state import Fight
from simulator.rules.d6.conditions import NO_TACTICS
from simulator.rules.d6.kits import Wield
from simulator.rules.d6.sheet import Ability, Part
from simulator.rules.d6.state import Combatant, combatant
from simulator.rules.d6.terms import SHOTS, UNCALLED, Shot


@mypyc_attr(free_list_len=1)
class Blow:
    """An attack, as far as it has got. `ability` is the one that grants it, if it is a reaction."""

    def __init__(
        self,
        fight: Fight,
        attacker: Combatant,
        target: Combatant,
        wield: Wield,
        shot: Shot = UNCALLED,
        ability: Ability | None = None,
    ) -> None:
        self.fight = fight
        self.attacker = attacker
        self.target = target
        self.wield = wield
        self.shot = shot
        self.ability = ability
        self.is_reaction = ability is not None
        self.check = attacker.kit.attack(wield, target.conditions, shot, ability)
        if fight.rules.roll_rules:
            self.check = self.check.plus(roll_modifiers(fight, ATTACK_ROLL, attacker, target, wield.means))
        self.row = -1
        """The row of the Body Roll Table that was aimed at or rolled."""
        self.mark = ""
        """What a precise shot aims at, in the user's words."""
        self.total = 0
        self.damage = 0
        self.past_armor = 0
        """The damage that went to HP and wounds."""

    def added_damage(self) -> Dice | None:
        """What house rules and the weapon's tactic add to its damage."""
        tactic = self.wield.tactic
        if tactic is None or self.attacker.conditions.has_trait(NO_TACTICS):
            return self.check.damage
        return summed(self.check.damage, tactic.effect.then.added)

    def part(self) -> Part:
        """The body part that was aimed at or rolled."""
        return self.attacker.settings.parts[self.row]

    def sight(self) -> reach.Sight:
        """Its line, or why it has none."""
        weapon = self.wield.weapon
        name = "a bare hand" if weapon.is_bare_hands else f"the {weapon.name}"
        return reach.sight(self.fight, self.attacker, self.target, weapon.reach, weapon.mode, name)


def of_action(fight: Fight, me: Combatant, action: Action) -> Blow:
    """The blow that an attack action describes. Either hand can attack, at no penalty."""
    target, wield = combatant(fight.fighters[action.target]), me.kit.off if action.hand == OFF else me.kit.main
    if not action.option:
        return Blow(fight, me, target, wield)
    blow = Blow(fight, me, target, wield, SHOTS[action.option])
    blow.row, blow.mark = action.amount, action.text
    return blow


def granted(fight: Fight, me: Combatant, foe: Combatant, ability: Ability) -> Blow:
    """The blow of a reaction, which the main hand makes."""
    return Blow(fight, me, foe, me.kit.main, UNCALLED, ability)
