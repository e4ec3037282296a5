"""What the engine is measured against. Each peer is a function that works briefly and says how much it did."""

import logging
from importlib.util import find_spec


def d20_rolls():
    import d20

    def work():
        for _ in range(4000):
            d20.roll("1d20+5")
        return 4000

    return work


def battler_attacks():
    """Four orcs a side at 145 HP. `go_to_war` never resets HP, so this loops over single battles."""
    from DnD_battler import Creature, Encounter

    logging.getLogger("DnD").setLevel(logging.ERROR)
    orcs = []
    for side in ("red", "blue"):
        for _ in range(4):
            orc = Creature.load("orc")
            orc.alignment, orc.alt_attack = side, {"name": None, "attack": None}
            orc.hp = orc.starting_hp = 145
            orcs.append(orc)
    arena = Encounter(*orcs)

    def attacks():
        return sum(orc.tally["hits"] + orc.tally["misses"] for orc in orcs)

    def work():
        before = attacks()
        for _ in range(30):
            arena.battle(reset=True)
        return attacks() - before

    return work


def available():
    peers = {"d20": d20_rolls()}
    if find_spec("DnD_battler"):
        peers["DnD-battler"] = battler_attacks()
    return peers
