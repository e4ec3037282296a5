"""The conditions. The GM can give any of them, and a called shot can bring all but the last few."""

from __future__ import annotations

from typing import Final

from simulator.dice import parse
from simulator.fight.checks import ATTACK_ROLL
from simulator.fight.conditions import NEVER, NEXT_ACTION, NEXT_TURN, THIS_ROUND, UNTIL_HEALED, Condition, for_one_roll
from simulator.fight.effects import Effects
from simulator.rules.d6.terms import ACTION_ROLL, DEFENSE_CHECK, PERSONAL_SPACE_M, NamedEffect

# Traits
NO_TACTICS: Final = "no tactics"
NO_RUNNING: Final = "no running"
LETS_GO: Final = "lets go"
"""Its bearer cannot keep up a snare."""
OWN_ENDING: Final = "own ending"
"""A rule of its own ends it, so that it takes none of the `DURATIONS`."""

DURATIONS: Final = {"next_action": NEXT_ACTION, "encounter": NEVER, "until_healed": UNTIL_HEALED}
"""How long the effect of a called shot can last, shortest first."""

_TIMED: Final = "{name} is {condition} {lasting}: {meaning}."
_UNTIMED: Final = "{name} is {condition}: {meaning}."

BLINDED: Final = Condition(
    "blinded",
    "disadvantage on attacks and parries, advantage for attackers",
    advantage={ATTACK_ROLL: -1},
    attackers={ATTACK_ROLL: 1},
    gained=_TIMED,
)
DEAFENED: Final = Condition("deafened", "disadvantage on defense checks", advantage={DEFENSE_CHECK: -1}, gained=_TIMED)
STUNNED: Final = Condition("stunned", "no move, action or parry", acts=False, reacts=False, gained=_TIMED)
SLOWED: Final = Condition("slowed", "moves 2 m a round", move_m=PERSONAL_SPACE_M, traits=(NO_RUNNING,), gained=_TIMED)
HURT_HAND: Final = Condition("hurt in the hand", "no weapon tactics", traits=(NO_TACTICS,), gained=_TIMED)
HURT_ARM: Final = Condition("hurt in the arm", "−2 to attacks and parries", bonus={ATTACK_ROLL: -2}, gained=_TIMED)
BLEEDING: Final = Condition(
    "bleeding", "loses 1 HP a round, from the next round", damage=parse("1"), delay=1, gained=_TIMED
)
SHAKEN: Final = Condition("shaken", "−1 to every action", bonus={ACTION_ROLL: -1}, gained=_TIMED)
OFF_BALANCE: Final = Condition("off balance", "−2 to defense checks", bonus={DEFENSE_CHECK: -2}, gained=_TIMED)
PRONE: Final = Condition(
    "prone",
    "disadvantage on attacks and parries, advantage for attackers, until it spends its move to stand",
    advantage={ATTACK_ROLL: -1},
    attackers={ATTACK_ROLL: 1},
    move=0,
    traits=(OWN_ENDING,),
    gained=_UNTIMED,
)
UNCONSCIOUS: Final = Condition(
    "unconscious",
    "loses its next turn, and attackers have advantage until then",
    attackers={ATTACK_ROLL: 1},
    acts=False,
    reacts=False,
    traits=(LETS_GO,),
    ends=NEXT_TURN,
    gained=_UNTIMED,
    lifted="{name} comes round.",
)
ENSNARED: Final = Condition(
    "ensnared",
    "cannot move until it spends an action and wins a Mighty contest",
    move=0,
    traits=(OWN_ENDING,),
    gained=_UNTIMED,
)
DODGING: Final = Condition(
    "dodging",
    "attackers have disadvantage this round",
    attackers={ATTACK_ROLL: -1},
    ends=THIS_ROUND,
    gained=_UNTIMED,
    lifted="",
)
CORNERED: Final = Condition(
    "cornered",
    "moving away provokes any enemy who has it in reach and an attack left",
    ends=NEXT_TURN,
    gained=_TIMED,
)
CONDITIONS: Final = (
    BLINDED,
    DEAFENED,
    STUNNED,
    SLOWED,
    HURT_HAND,
    HURT_ARM,
    BLEEDING,
    SHAKEN,
    OFF_BALANCE,
    PRONE,
    UNCONSCIOUS,
    ENSNARED,
    DODGING,
    CORNERED,
    *for_one_roll((ACTION_ROLL, DEFENSE_CHECK)),
)

DISARMED: Final = NamedEffect("disarmed", "its weapon lands in a free adjacent cell", Effects(disarm=True))


def is_timed(condition: Condition) -> bool:
    """Whether it lasts for one of the `DURATIONS`, as it has no ending of its own."""
    return condition.ends is NEVER and OWN_ENDING not in condition.traits


def inflicting(condition: Condition) -> NamedEffect:
    """The effect that gives a condition."""
    return NamedEffect(condition.name, condition.meaning, Effects(condition=condition), is_timed(condition))


def shot_effects(conditions: list[Condition]) -> dict[str, NamedEffect]:
    """All that a called shot can bring, by name."""
    effects = [inflicting(each) for each in conditions if each.given and each not in (ENSNARED, DODGING, CORNERED)]
    return {effect.name: effect for effect in [*effects, DISARMED]}
