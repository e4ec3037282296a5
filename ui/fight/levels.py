"""Which bot plays a side: Basic, Standard or Expert."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise

import attrs

from simulator.fight.scene import Scene
from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.files.plan_lines import EXPERT, without_expert
from simulator.schema import Data

LEVELS = {"Basic": "basic", "Standard": "default", "Expert": "expert"}
"""The plan that each stands for."""


def level_of(scene: Scene, side: int) -> str:
    """The level of all of a side's fighters; empty if they differ."""
    plans = [seat.plan for seat in scene.rules.seats if seat.side == side]
    levels = {"Basic" if plan.basic else "Expert" if plan.expert else "Standard" for plan in plans}
    return levels.pop() if len(levels) == 1 else ""


def with_levels(scene: Scene, levels: Mapping[str, str]) -> Scene:
    """The scene with a level for some sides, by name. Unless it is Basic, a fighter keeps its orders."""

    def cast(fighter: Data) -> Data:
        level = levels.get(fighter["side"])
        plan = without_expert(fighter).get("plan")
        if level is None:
            return fighter
        if level == "Standard" and plan != "basic":
            return without_expert(fighter)
        if level == "Expert" and isinstance(plan, list):
            return fighter | {"plan": [{"when": "always", "do": EXPERT.key}, *plan]}
        return fighter | {"plan": LEVELS[level]}

    fighters = [cast(fighter) for fighter in scene.document["fighters"]]
    if fighters == scene.document["fighters"]:
        return scene
    return build_scene(scene.document | {"fighters": fighters}, scene.board)


def recast(session: Session, scene: Scene) -> None:
    """Move a fight, with its whole record, to a scene that differs only in its plans."""
    from simulator.files.fight_states import dump_fight_state, load_fight_state

    moments = [
        attrs.evolve(moment, fight=load_fight_state(scene, dump_fight_state(moment.fight)))
        for moment in session.moments
    ]
    for earlier, moment in pairwise(moments):
        moment.fight.share_with(earlier.fight)
    session.scene, session.moments = scene, moments
