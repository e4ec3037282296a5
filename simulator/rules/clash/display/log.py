"""The log's longer sentences. A rule writes its short ones itself."""

from __future__ import annotations

from typing import Final

from simulator.dice import Dice
from simulator.fight import reach
from simulator.fight.checks import Check, Modifier
from simulator.fight.display import Event
from simulator.fight.harm import Harm
from simulator.fight.state import Fight
from simulator.fight.tables import Rolled, Table
from simulator.rules.clash.aims import Aim
from simulator.rules.clash.checks import NATURAL_1, NATURAL_20, Matchup, Outcome, target_number
from simulator.rules.clash.conditions import AT_ADVANTAGE, AT_DISADVANTAGE
from simulator.rules.clash.kits import Kit
from simulator.rules.clash.state import Combatant
from simulator.rules.clash.terms import MAGIC

_ANY_DISTANCE_M: Final = 1e6
_GM_RULINGS: Final = [AT_ADVANTAGE.name, AT_DISADVANTAGE.name]


def bonuses(check: Check) -> str:
    """Such as "Strength +2, Mastery +1". A score of 0 is shown too."""
    added = [each for each in check.of_roll() if each.bonus or not each.advantage]
    return ", ".join([f"{each.source} {each.bonus:+d}" for each in added])


def sources(check: Check) -> list[str]:
    """Each source of Advantage and Disadvantage, such as "Disadvantage: blinded"."""
    return [_source(modifier) for modifier in check.modifiers if modifier.advantage]


def _source(modifier: Modifier) -> str:
    name = "the GM's ruling" if modifier.source in _GM_RULINGS else modifier.source
    way = "Advantage" if modifier.advantage > 0 else "Disadvantage"
    times = f" ×{abs(modifier.advantage)}" if abs(modifier.advantage) > 1 else ""
    return f"{way}{times}: {'the target is ' if modifier.of_target else ''}{name}"


def opening(fight: Fight, table: Table, me: Combatant, foe: Combatant) -> None:
    """The start of a Clash, which gives nothing away."""
    line = reach.sight(fight, me, foe, _ANY_DISTANCE_M, reach.MISSILE, "")
    past = f" ({line.text()})" if line.passes else ""
    table.emit(Event("attack", f"{me.name} attacks {foe.name}{past}.", me.id, foe.id, (line.start, line.end)))


def aims_shown(table: Table, me: Combatant, aim: Aim, foe: Combatant, reply: Aim) -> None:
    """Both aims, once both are chosen."""
    answer = f"Channels {reply.name} with its Response" if reply.kind is MAGIC else f"aims for {reply.label()}"
    table.note(f"{me.name} aims for {aim.label()}; {foe.name} {answer}.", me)


def _face(face: int) -> str:
    return f"a natural {face}" if face in (NATURAL_1, NATURAL_20) else str(face)


def _rolled(me: Combatant, die: Rolled, check: Check) -> str:
    """Such as "Ana rolls 14 + 3 = 17 (Strength +2, Mastery +1)"."""
    total = f"{'+' if check.bonus >= 0 else '−'} {abs(check.bonus)} = {die.value + check.bonus}"
    why = "; ".join([bonuses(check), *sources(check)])
    return f"{me.name} rolls {_face(die.value)}{die.all_faces()} {total} ({why})"


def rolled_once(table: Table, me: Combatant, attack: Check) -> None:
    """The attacker's one die against several targets."""
    table.note(f"{_rolled(me, table.rolled[-1], attack)}, once for every target.", me, kind="roll")


def opposed(
    table: Table, me: Combatant, foe: Combatant, matchup: Matchup, outcome: Outcome, once: bool = False
) -> None:
    """The contest just rolled, after its ties. With `once`, the attacker's die has been told already."""
    dice, attack = table.rolled, matchup.attack
    for place in range(0, len(dice) - 2, 2):
        again = f"{foe.name} rolls" if once else "both roll"
        faces = f"{me.name}'s {dice[place].value} and {foe.name}'s {dice[place + 1].value}"
        table.note(f"{faces} tie at {dice[place].value + attack.bonus}, so {again} again.", me, kind="roll")
    first = f"Against {dice[-2].value + attack.bonus}," if once else f"{_rolled(me, dice[-2], attack)} and"
    winner = me if outcome.attacker_wins else foe
    degree = f" with Degree {outcome.degree}" if outcome.degree else ""
    text = f"{first} {_rolled(foe, dice[-1], matchup.defense)}: {winner.name} wins{degree}."
    table.emit(Event("roll", text, me.id, foe.id, notable=outcome.degree > 0, gist=f"{winner.name} wins{degree}"))


def damage_sum(rolled: Rolled, dice: Dice, aim: Aim, victim: Kit, stopped: int) -> str:
    """How a hit's damage came about. `stopped` is what Resistance took off."""
    resistance, vulnerability = victim.resistance(aim.damage_type), victim.vulnerability(aim.damage_type)
    text = f"{dice.text} rolls {rolled.value}{rolled.all_faces()}" if rolled.faces else f"a flat {rolled.value}"
    parts = [f"{text} {aim.damage_type}" + (", in close quarters" if aim.is_cramped else "")]
    if victim.is_exposed:
        parts.append("through the Gap, so no Resistance")
    elif resistance:
        half = ", as half must pass" if stopped < resistance else ""
        parts.append(f"Resistance {resistance} stops {stopped}{half}")
    if vulnerability:
        parts.append(f"Vulnerability adds {vulnerability}")
    return "; ".join(parts)


def damage_taken(table: Table, me: Combatant, harm: Harm, new_wounds: int) -> None:
    """The HP that a fighter has lost, and the Wounds that this makes."""
    detail = harm.detail if harm.cause is None else f"from being {harm.cause.name}"
    text = f"{me.name} takes {harm.amount}{f' ({detail})' if detail else ''}: {me.hp} HP left."
    table.emit(Event("damage", text, me.id, amount=harm.counted))
    if new_wounds:
        count = "a Wound" if new_wounds == 1 else f"{new_wounds} Wounds"
        table.note(f"{me.name} suffers {count} ({me.wounds_taken()} of {me.kit.sheet.wounds}).", me, True, gist=count)


def death_test(table: Table, me: Combatant) -> None:
    """The death Test just rolled."""
    sheet = me.kit.sheet
    roll = f"{_face(table.rolled[-1].value)} with Vigor {sheet.vigor:+d} against {target_number(sheet)}"
    text = f"{me.name} Tests for death, rolls {roll}, and {'dies' if me.dead else 'holds on'}."
    table.note(text, me, me.dead, "down" if me.dead else "roll")
