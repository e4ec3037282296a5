"""The conditions that a fighter can be in. Each is one bit, so that a healthy fighter is passed with one test."""

from __future__ import annotations

from typing import Final

BLINDED: Final = 1
DEAFENED: Final = 2
STUNNED: Final = 4
SLOWED: Final = 8
HURT_HAND: Final = 16
HURT_ARM: Final = 32
BLEEDING: Final = 64
SHAKEN: Final = 128
OFF_BALANCE: Final = 256
PRONE: Final = 512
UNCONSCIOUS: Final = 1024
ENSNARED: Final = 2048
DODGING: Final = 4096
DISARMED: Final = 8192
"""An effect that is over at once; no fighter carries this bit."""

TIMED: Final = BLINDED | DEAFENED | STUNNED | SLOWED | HURT_HAND | HURT_ARM | BLEEDING | SHAKEN | OFF_BALANCE
"""Those that last for one of the three durations. The others end in their own ways."""
HELPLESS: Final = STUNNED | UNCONSCIOUS
"""No move, action, parry or reaction."""
ROOTED: Final = HELPLESS | PRONE | ENSNARED
HAMPERED: Final = BLINDED | PRONE
"""Disadvantage on its attacks and parries."""
EXPOSED: Final = BLINDED | PRONE | UNCONSCIOUS
"""Advantage for its attackers."""
UNSTEADY: Final = DEAFENED | OFF_BALANCE
"""A worse defense check."""

NAMES: Final = {
    BLINDED: "blinded",
    DEAFENED: "deafened",
    STUNNED: "stunned",
    SLOWED: "slowed",
    HURT_HAND: "hurt in the hand",
    HURT_ARM: "hurt in the arm",
    BLEEDING: "bleeding",
    SHAKEN: "shaken",
    OFF_BALANCE: "off balance",
    PRONE: "prone",
    UNCONSCIOUS: "unconscious",
    ENSNARED: "ensnared",
    DODGING: "dodging",
    DISARMED: "disarmed",
}
BITS: Final = {name: bit for bit, name in NAMES.items()}
MEANINGS: Final = {
    BLINDED: "disadvantage on attacks and parries, advantage for attackers",
    DEAFENED: "disadvantage on defense checks",
    STUNNED: "no move, action or parry",
    SLOWED: "moves 2 m a round",
    HURT_HAND: "no weapon tactics",
    HURT_ARM: "−2 to attacks and parries",
    BLEEDING: "loses 1 HP a round, from the next round",
    SHAKEN: "−1 to every action",
    OFF_BALANCE: "−2 to defense checks",
    PRONE: "disadvantage on attacks and parries, advantage for attackers, until it spends its move to stand",
    UNCONSCIOUS: "loses its next turn, and attackers have advantage until then",
    ENSNARED: "cannot move until it spends an action and wins a Mighty contest",
    DODGING: "attackers have disadvantage this round",
    DISARMED: "its weapon lands in a free adjacent cell",
}
EFFECTS: Final = tuple([name for bit, name in NAMES.items() if bit not in (ENSNARED, DODGING)])
"""What a called shot can bring."""
GM_CONDITIONS: Final = tuple([name for bit, name in NAMES.items() if bit != DISARMED])

NEXT_ACTION: Final = 0
ENCOUNTER: Final = 1
DURATIONS: Final = ("next_action", "encounter", "until_healed")
DURATION_WORDS: Final = ("through its next action", "for the encounter", "until healed")


def named(flags: int) -> list[str]:
    """The names of the conditions in a mask."""
    return [name for bit, name in NAMES.items() if flags & bit]
