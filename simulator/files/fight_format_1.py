"""Reading the moments of a fight saved in format 1, by turning them into today's."""

from __future__ import annotations

from simulator.errors import InputError
from simulator.fight.play import CHOSEN
from simulator.fight.saves import Format1, renamed
from simulator.files.fight_states import blaming, table
from simulator.schema import Data
from simulator.validation import inside

_FIGHT = {
    **{name: name for name in ("round", "order", "actor", "seed", "attacks", "over", "winner", "reason")},
    **{"turn": "place_in_order", "tick": "turns_begun", "luck": "tie_break", "draws": "dice_used"},
    "shut": "shut_doors",
}
_FIGHTER = {
    **{name: name for name in ("cell", "hp", "max_hp", "down", "dead")},
    **{"main": "main_hand", "off": "off_hand", "move_left": "move_left_m", "moved": "has_moved"},
    **{"odd": "odd_diagonals", "actions": "actions_left", "dealt": "damage_dealt", "taken": "damage_taken"},
}
_DAMAGED, _BROKEN = 1, 2


def migrate(moments: list[object], system: Format1 | None) -> list[Data]:
    """The same moments in format 2. Each state held only its changes, so the whole is gathered as they go by."""
    if system is None:
        raise InputError("this system has no saved fights of format 1", "format")
    fighters: dict[str, Data] = {}
    actor, migrated = -1, []
    for number, each in enumerate(moments, 1):
        with inside(f"moments[{number}]"), blaming("state"):
            moment = dict(table(each, ""))
            old = table(moment.get("state", {}), "state")
            actor = old.get("actor", actor)
            changed = table(old.get("fighters", {}), "state.fighters")
            for id, fields in changed.items():
                fighters[id] = fighters.get(id, {}) | table(fields, f"state.fighters.{id}")
            # How long a condition has left can depend on whose turn it is, so the actor is always written anew.
            renewed = changed.keys() | (fighters.keys() & {str(actor)})
            states = {id: _fighter(fighters[id], id == str(actor), system) for id in renewed}
            moment["state"] = _fight(old) | {"fighters": states}
            if "action" in moment:
                moment["action"] = system.action(table(moment["action"], "action"))
            tape = moment.get("tape", [])
            moment["tape"] = [[CHOSEN, *system.answer(*note[1:])] if note[0] == CHOSEN else note for note in tape]
        migrated.append(moment)
    return migrated


def _fight(old: Data) -> Data:
    state = renamed(old, _FIGHT)
    if "ground" in old:
        state["ground"] = [{"item": item, "cell": cell} for item, cell in old["ground"]]
    if "wear" in old:
        state["damaged_items"] = [item for item, wear in enumerate(old["wear"]) if wear == _DAMAGED]
        state["broken_items"] = [item for item, wear in enumerate(old["wear"]) if wear == _BROKEN]
    return state


def _fighter(old: Data, acting: bool, system: Format1) -> Data:
    return renamed(old, _FIGHTER) | {"in_fight": not old.get("down", False)} | system.fighter(old, acting)
