"""The log's sentences about Tests. Call these only `if table.logs`."""

from __future__ import annotations

from simulator.fight import reach
from simulator.fight.display import Event
from simulator.fight.state import Fight
from simulator.fight.tables import Rolled, Table
from simulator.rules.clash.aims import MAGIC, Aim
from simulator.rules.clash.checks import Check
from simulator.rules.clash.contests import DEFENDER
from simulator.rules.clash.state import Clasher


def opening(fight: Fight, table: Table, me: Clasher, foe: Clasher) -> None:
    """The start of a Clash, which gives nothing away."""
    line = reach.sight(fight, me, foe, 1e6, reach.MISSILE, "")
    past = f" ({line.text()})" if line.passes else ""
    table.emit(Event("attack", f"{me.name} attacks {foe.name}{past}.", me.id, foe.id, (line.start, line.end)))


def aims_shown(table: Table, me: Clasher, aim: Aim, foe: Clasher, reply: Aim) -> None:
    """Both aims, once both are chosen."""
    answer = f"Channels {reply.name} with its Response" if reply.kind == MAGIC else f"aims for {reply.label()}"
    table.note(f"{me.name} aims for {aim.label()}; {foe.name} {answer}.", me)


def rolled(name: str, die: Rolled, check: Check) -> str:
    """Such as "Ana rolls 14 + 3 = 17 (Strength +2, Mastery +1)"."""
    natural = "a natural " if die.value in (1, 20) else ""
    sum_text = f"{'+' if check.bonus >= 0 else '−'} {abs(check.bonus)} = {die.value + check.bonus}"
    return (
        f"{name} rolls {natural}{die.value}{die.all_faces()} {sum_text} ({'; '.join([check.text(), *check.sources])})"
    )


def test(table: Table, me: Clasher, attack: Check, foe: Clasher, defense: Check, outcome: int, once: bool) -> None:
    """The contest just rolled. With `once`, the attacker's die has been told already."""
    dice = table.rolled
    for place in range(0, len(dice) - 2, 2):
        again = f"{foe.name} rolls" if once else "both roll"
        faces = f"{me.name}'s {dice[place].value} and {foe.name}'s {dice[place + 1].value}"
        table.note(f"{faces} tie at {dice[place].value + attack.bonus}, so {again} again.", me, kind="roll")
    first = f"Against {dice[-2].value + attack.bonus}" if once else rolled(me.name, dice[-2], attack)
    winner = foe if outcome & 1 == DEFENDER else me
    degree = f" with Degree {outcome >> 1}" if outcome >> 1 else ""
    text = f"{first}{',' if once else ' and'} {rolled(foe.name, dice[-1], defense)}: {winner.name} wins{degree}."
    table.emit(Event("roll", text, me.id, foe.id, notable=bool(degree)))
