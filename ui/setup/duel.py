"""The exact odds of one attack between two sheets, away from the scene's map."""

from __future__ import annotations

from simulator.fight.display import Odds, damage_odds
from simulator.fight.scene import Scene
from simulator.fight.system import System
from simulator.files.building import build_scene
from simulator.files.encounter_keys import PART_KEYS
from simulator.files.house_lists import rules_elsewhere
from simulator.schema import Data, Field, complete
from ui.setup.edits.maps import blank_map

_GAPS = (0, 1, 2)
"""Cells between the two, the nearest first: some weapons cannot strike a neighbour."""
_ROOM = 3


def reaction_field(system: System) -> Field:
    """The answers that a defender can give."""
    return next(field for field in system.odds_flags if field.key == "reaction")


def attack_odds(scene: Scene, attacker: Data, defender: Data, reaction: str) -> Odds | str:
    """The odds of a plain attack on open ground under the scene's rules, or why it cannot be made."""
    flags = complete(scene.system.odds_flags, {"reaction": reaction})
    reasons = []
    for gap in _GAPS:
        fight = _face_to_face(scene, attacker, defender, gap).start()
        me, foe = fight.fighters
        lethal, lethal_back = foe.hp, me.hp
        result = scene.system.odds(fight, me, foe, flags)
        if result["legal"]:
            dealt, taken = ({int(n): p for n, p in result[f"{who}_damage"].items()} for who in ("target", "attacker"))
            return damage_odds(dealt, lethal, taken, lethal_back)
        reasons.append(str(result["reason"]))
    return reasons[0]


def _face_to_face(scene: Scene, first: Data, second: Data, gap: int) -> Scene:
    first, second = ({key: each[key] for key in each if key not in PART_KEYS} for each in (first, second))
    pair = [
        {**first, "side": "first", "at": [_ROOM, _ROOM]},
        {**second, "side": "second", "at": [_ROOM + first.get("size", 1) + gap, _ROOM]},
    ]
    if first["name"].casefold() == second["name"].casefold():
        pair[0]["name"], pair[1]["name"] = "The attacker", "The defender"
    grid = {key: scene.document["map"][key] for key in ("cell_m", "diagonal") if key in scene.document["map"]}
    return build_scene(rules_elsewhere(scene.document) | {"map": blank_map(16, 10) | grid, "fighters": pair})
