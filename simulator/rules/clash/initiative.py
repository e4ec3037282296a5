"""The order of turns, settled once as a fight begins."""

from __future__ import annotations

from simulator.fight.display import listed
from simulator.fight.state import Fight
from simulator.fight.tables import Table
from simulator.rules.clash.contests import BASE_TARGET, d20, passes
from simulator.rules.clash.state import everyone


def roll_order(fight: Fight, table: Table, players: list[bool]) -> tuple[int, ...]:
    """Roll Reflex Tests: the players' alone, to go before or after the enemy, or else everyone's, for a ranking."""
    two_camps = len(fight.rules.sides) == 2 and any(players)
    ranked = []
    for me in everyone(fight):
        profile = me.stance.profile
        rank = 0
        if not me.down and (players[me.id] or not two_camps):
            face = table.roll(d20(0), me.id, "Reflex Test for initiative")
            rank = face + profile.reflex
            early = passes(face, profile.reflex, profile.burden)
            if table.logs:
                text = f"{me.name} rolls {face} with Reflex {profile.reflex:+d} for initiative"
                if two_camps:
                    text += (
                        f" against {BASE_TARGET + profile.burden}, and acts {'before' if early else 'after'} the enemy."
                    )
                table.note(text if two_camps else f"{text}: {rank}.", me, kind="roll")
            if two_camps:
                rank = 1000 + rank if early else rank - 1000
        ranked.append((-rank, table.draw(1 << 30), me.id))
    order = tuple([id for _, _, id in sorted(ranked)])
    if table.logs and len(order) <= 12:
        table.note(f"The order is {listed([fight.fighters[id].name for id in order])}.", fight.fighters[order[0]])
    return order
