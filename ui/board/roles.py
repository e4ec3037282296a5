"""What the board shows of an encounter's fighters and goals, and which of it the players may know."""

from __future__ import annotations

from simulator.fight import encounter
from simulator.fight.encounter import SideGoal
from simulator.fight.fighter import ABSENT, FLED, WAITING, Fighter
from simulator.fight.state import Fight, Rules

ARRIVES = "arrives in round "
_LEADER = "leader"
_NAMED = {encounter.DEFEAT: "to be defeated", encounter.PROTECT: "to be protected", encounter.REACH: "must get through"}
TAGS = {
    "unaware": "Zz",
    "fleeing": "»",
    "surrendered": "⚐",
    "in reserve": "GM",
    _LEADER: "★",
    _NAMED[encounter.DEFEAT]: "◎",
    _NAMED[encounter.PROTECT]: "♥",
    _NAMED[encounter.REACH]: "⚑",
}
"""What stands on a token for each of these words."""


def has_left(fight: Fight, me: Fighter) -> bool:
    """Whether it has no place on the board. A reserve has one only until the fight begins."""
    return me.away == FLED or (me.away == ABSENT and fight.round > 0)


def unseen(fight: Fight) -> set[int]:
    """Those whom the players do not see at this moment."""
    return {me.id for me in fight.fighters if me.hidden or me.away in (WAITING, ABSENT)}


def known_goals(fight: Fight, players: bool) -> list[SideGoal]:
    """All the goals. The `players` know only their own side's, and of those none that names a hidden fighter."""
    rules = fight.rules
    if not players:
        return rules.encounter.goals
    party = next((seat.side for seat, entry in zip(rules.seats, rules.entries, strict=True) if entry.player), 0)
    own = [goal for goal in rules.encounter.goals if goal.side == party]
    return [goal for goal in own if goal.who < 0 or not fight.fighters[goal.who].hidden]


def goal_text(rules: Rules, goal: SideGoal) -> str:
    """Such as "Blue: hold Gate for 5 rounds"."""
    who, area = rules.entries[goal.who].name if goal.who >= 0 else "anyone", goal.area.name if goal.area else ""
    rounds = f"{goal.rounds} round{'s' * (goal.rounds != 1)}"
    task = {
        encounter.SURVIVE: f"survive {rounds}",
        encounter.REACH: f"get {who} to {area}",
        encounter.HOLD: f"hold {area} for {rounds}",
        encounter.DEFEAT: f"defeat {who}",
        encounter.PROTECT: f"protect {who}",
    }[goal.kind]
    return f"{rules.sides[goal.side]}: {task}"


def with_role(fight: Fight, me: Fighter, conditions: tuple[str, ...], players: bool) -> tuple[str, ...]:
    """A token's conditions, with when it comes, the goals that name it, and whether it leads."""
    group = fight.rules.encounter.roles[me.id].group
    if me.away == WAITING and group is not None:
        conditions = (f"{ARRIVES}{max(group.arrives, fight.round + 1)}",)
    elif me.away == ABSENT:
        conditions = ("in reserve",)
    if me.down:
        return conditions
    named = [_NAMED[goal.kind] for goal in known_goals(fight, players) if goal.who == me.id]
    leads = not players and group is not None and me.id in group.leaders
    return (*conditions, *dict.fromkeys(named), *[_LEADER] * leads)
