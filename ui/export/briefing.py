"""What the GM's page says beside the stat blocks: goals, groups, rooms, house rules, and each group's risk."""

from __future__ import annotations

import threading
from collections.abc import Generator

from simulator.analysis import Pool, Run
from simulator.analysis.group_scenes import group_scene
from simulator.bots import plans
from simulator.errors import InputError
from simulator.fight import encounter
from simulator.fight.encounter import Area, Group
from simulator.fight.scene import Scene
from simulator.files.house_lists import list_fields
from simulator.files.house_summary import entry_sentence
from simulator.files.plan_lines import EXPERT, orders_of
from simulator.schema import Data
from simulator.wording import capitalised, listed, percent, rounded
from ui.board.roles import goal_text

Lines = list[tuple[str, str]]
"""Labels, each with its text."""

RISK_FIGHTS = 200
RISK_LABELS = ("Party wins", "Wipe", "A death", "A win costs")
RISK_NOTE = f"Rough: {RISK_FIGHTS} fights by unfitted bots, with the party fresh and this group alone and awake."
_WAKES = {
    encounter.ON_SIGHT: "waits until it sees an enemy or is attacked",
    encounter.WHEN_ATTACKED: "waits until it is attacked",
}


def goal_lines(scene: Scene) -> Lines:
    """Each goal, under its side's name."""
    sides = scene.sides
    return [
        (sides[goal.side], capitalised(goal_text(scene.rules, goal).removeprefix(f"{sides[goal.side]}: ")))
        for goal in scene.encounter.goals
    ]


def group_lines(scene: Scene, group: Group) -> Lines:
    """Its orders, its note, and the rooms that it starts in."""
    leaders = [scene.entries[id].name for id in group.leaders]
    orders = [f"arrives in round {group.arrives}"] if group.arrives > 1 else []
    orders.append(_WAKES.get(group.wakes, "acts at once"))
    if group.flees == encounter.LEADER_DOWN and leaders:
        orders.append(f"flees when {listed(leaders)} {'is' if len(leaders) == 1 else 'are'} down")
    else:
        orders.append("flees when half are down" if group.flees == encounter.HALF_DOWN else "never flees")
    lines = [("Orders", capitalised("; ".join(orders))), ("Note", group.note)]
    lines += [(area.name, _area_text(area)) for area in _rooms(scene, group)]
    return [line for line in lines if line[1]]


def other_area_lines(scene: Scene) -> Lines:
    """The areas that no group starts in, and about which there is something to say."""
    told = {area.name for group in scene.encounter.groups for area in _rooms(scene, group)}
    return [(area.name, text) for area in scene.encounter.areas if area.name not in told and (text := _area_text(area))]


def _rooms(scene: Scene, group: Group) -> list[Area]:
    seats = [scene.rules.seats[id] for id in group.members]
    return [area for area in scene.encounter.areas if any(area.holds(scene.board, s.cell, s.size) for s in seats)]


def _area_text(area: Area) -> str:
    parts = [f"{area.damage.text} damage, ignoring armor."] if area.damage else []
    parts += [words for words, is_so in (("A pit.", area.pit), ("An exit.", area.exit)) if is_so]
    return " ".join([*parts, area.note]).strip()


def plan_lines(scene: Scene, id: int) -> Lines:
    """The orders in a fighter's plan."""
    plan = scene.document["fighters"][id].get("plan")
    labels = {order.key: order.label for order in orders_of(scene.system)}
    return [
        ("Order", f"{plans.CONDITIONS[line['when']]}: {labels[line['do']]} {line.get('weapon', '')}".strip())
        for line in (plan if isinstance(plan, list) else ())
        if line["do"] != EXPERT.key
    ]


def rule_lists(scene: Scene) -> list[tuple[str, Lines]]:
    """Each of the scene's own lists under its title, without the rules that are switched off."""
    found = []
    for field in list_fields(scene.system):
        entries = [each for each in scene.document.get(field.key, ()) if each.get("enabled", True)]
        if entries:
            found.append((field.label, [(e["name"], entry_sentence(scene.system, field.key, e)) for e in entries]))
    return found


def measured_risk(scene: Scene, group: str) -> Generator[float, None, list[str]]:
    """A text for each of the `RISK_LABELS`, from the fights of `meleelab simulate --group --fit none`.

    Meanwhile it yields the share of the fights that are played.
    """
    try:
        study = Run(group_scene(scene, group), RISK_FIGHTS).with_fit("none")
        with Pool(1, in_process=True) as pool:
            for result in study.results(pool, threading.Event(), True):
                data = result.data
                yield result.fights / RISK_FIGHTS
    except InputError as error:
        return [f"Not measured: {error.cause}", "", "", ""]
    rates, cost = data["sides"][data["side"]], data["win_cost"].get(data["side"])
    lost = f"{rounded(cost['hp'])} HP and {rounded(cost['fallen'])} fallen" if cost else "It won no fight"
    return [*(_rate_text(rates[key]) for key in ("win", "wipe", "death")), lost]


def _rate_text(rate: Data) -> str:
    low, high = rate["interval"]
    return f"{percent(rate['rate'], 0)} (likely {percent(low, 0)} to {percent(high, 0)})"
