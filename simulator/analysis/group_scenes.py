"""The scene of one group against the party, and a map's groups one after another."""

from __future__ import annotations

from collections.abc import Sequence

from simulator.analysis.scenes import side_of, variant
from simulator.errors import InputError
from simulator.fight.scene import Scene
from simulator.files.placing import add_fighters
from simulator.schema import Data, without
from simulator.validation import MAX_NAME, match, shown


def enemy_groups(scene: Scene, side: str | None = None) -> list[str]:
    """The groups that have an enemy of the party among them, in the scene's order."""
    party, seats = side_of(scene, side), scene.rules.seats
    return [group.name for group in scene.encounter.groups if any(seats[id].side != party for id in group.members)]


def group_scene(scene: Scene, name: str, side: str | None = None) -> Scene:
    """That group alone, present and awake, against the party, which stands near the group's `entry` if it has one.

    The party is `side`, or else the players', or else the first. Goals that name someone who is left out are dropped,
    and so are those about an area if the party is moved.
    """
    if not scene.encounter.groups:
        raise InputError("the scene has no groups", "group")
    name = match(name, [group.name for group in scene.encounter.groups], "group", "group")
    party = scene.sides[side_of(scene, side)]
    if name not in enemy_groups(scene, side):
        raise InputError(f"{shown(name)} has no enemy of {shown(party)} in it", "group")
    fighters = [
        without(each, "reserve") if each.get("group") == name else each
        for each in scene.document["fighters"]
        if each["side"] == party or each.get("group") == name
    ]
    entry = next(group.entry for group in scene.encounter.groups if group.name == name)
    if entry >= 0:
        fighters = _gathered(scene, fighters, party, entry)
    groups = [
        without(each, "wakes", "arrives") if each["name"] == name else each
        for each in scene.document["groups"]
        if any(fighter.get("group") == each["name"] for fighter in fighters)
    ]
    keys = {"name": f"{scene.name}: {name}"[-MAX_NAME:], "fighters": fighters, "groups": groups}
    if entry >= 0 and scene.encounter.goals:
        keys["goals"] = [goal for goal in scene.document["goals"] if "area" not in goal]
    if scene.document.get("players") not in {fighter["side"] for fighter in fighters}:
        return variant(scene, without(scene.document, "players") | keys)
    return variant(scene, scene.document | keys)


def group_scenes(scene: Scene, names: Sequence[str] = (), side: str | None = None) -> list[Scene]:
    """The stages of a gauntlet on one map: the groups that are named, or else all the enemy's, in order."""
    names = names or enemy_groups(scene, side)
    if len(names) < 2:
        raise InputError(f"a gauntlet on one map needs at least two groups of enemies, not {len(names)}", "groups")
    return [group_scene(scene, name, side) for name in names]


def _gathered(scene: Scene, fighters: list[Data], party: str, entry: int) -> list[Data]:
    """The fighters in their order, with the party on the free cells nearest to `entry` that are safe to stand on."""
    board, encounter = scene.board, scene.encounter
    others = [each for each in fighters if each["side"] != party]
    unsafe = encounter.pit_cells | encounter.harmful_cells
    members = [each for each in fighters if each["side"] == party]
    placed = add_fighters({"fighters": others}, board, members, near=entry, unsafe=unsafe)["fighters"]
    places = iter(each["at"] for each in placed[len(others) :])
    return [{**each, "at": next(places)} if each["side"] == party else each for each in fighters]
