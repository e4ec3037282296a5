"""From a scene as plain data to a checked `Scene`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from simulator.board import Board
from simulator.bots.expert import with_experts
from simulator.bots.planner import Planner
from simulator.errors import InputError
from simulator.fight import house_rules, staging, supplies
from simulator.fight.scene import Scene
from simulator.fight.scene_data import Entry, Plan
from simulator.fight.system import System
from simulator.files.annotations import annotation_warnings
from simulator.files.documents import FORMAT, HEAD, SEAT, clean_document, clean_fighter, fighter_path
from simulator.files.encounter_building import build_encounter
from simulator.files.house_lists import list_warnings, with_lists
from simulator.files.lesson_steps import lesson_warnings
from simulator.files.map_table import GRID, clean_map, make_board, map_warnings
from simulator.files.plan_lines import is_expert, missing_weapons, orders_of, read_lines, without_expert
from simulator.schema import Data, complete
from simulator.validation import doubtful_dice, inside, shown

__all__ = ["FORMAT", "GRID", "HEAD", "SEAT", "build_scene", "clean_fighter", "clean_map", "make_board", "orders_of"]
_UNTITLED = complete(HEAD, {})["name"]

ONE_SIDE = "fighters: a fight needs at least two sides"


def build_scene(document: Mapping[str, Any], board: Board | None = None) -> Scene:
    """Check a scene. Pass the `board` of an earlier scene with the same map to keep what it has worked out."""
    result = clean_document(document, map_is_clean=board is not None)
    head = complete(HEAD, result)
    system = with_lists(head["system"], result)
    settings = complete(system.settings, result.get("rules", {}))
    with inside("rules"):
        warnings = [f"rules: {warning}" for warning in system.check_settings(settings)]
    warnings += [f"rules: {path}: {question}" for path, question in doubtful_dice(system.settings, settings)]
    warnings += list_warnings(system, result)
    board = board or make_board(result["map"])
    warnings += map_warnings(board)
    warnings += annotation_warnings(result.get("annotations", ()), board)
    if len({fighter["side"] for fighter in result["fighters"]}) < 2:
        warnings.append(ONE_SIDE)
    entries = _entries(system, board, result, warnings)
    bound = system.make_rules(system, board, entries, settings)
    house_rules.attach_to(bound)
    supplies.attach_to(bound)
    staging.install(bound, build_encounter(result, bound, warnings))
    bot = with_experts(Planner(bound), bound)
    scene = Scene(result, head["name"] or _UNTITLED, head["description"], system, bound, bot)
    return attrs.evolve(scene, warnings=(*warnings, *lesson_warnings(scene)))


def _entries(system: System, board: Board, document: Data, warnings: list[str]) -> tuple[Entry, ...]:
    taken: dict[int, str] = {}
    entries = []
    for n, fighter in enumerate(document["fighters"], 1):
        where = fighter_path(n, fighter)
        sheet, size, plan = complete(system.sheet, fighter), fighter.get("size", 1), fighter.get("plan", "default")
        with inside(where):
            cell = _stand(board, fighter, size, taken)
            warnings += [f"{where}: {warning}" for warning in system.check_sheet(sheet)]
        warnings += [f"{where}: {path}: {question}" for path, question in doubtful_dice(system.sheet, fighter)]
        warnings += [f"{where}: {warning}" for warning in missing_weapons(system, sheet, plan)]
        orders = without_expert(fighter).get("plan", "default")
        lines = () if isinstance(orders, str) else read_lines(system, orders)
        entries.append(
            Entry(
                fighter["name"],
                fighter["side"],
                cell,
                size,
                Plan(plan == "basic", lines, is_expert(fighter)),
                sheet,
                player=fighter["side"] == document.get("players"),
                hidden=fighter.get("hidden", False),
                picture=fighter.get("picture", ""),
            )
        )
    return tuple(entries)


def _stand(board: Board, fighter: Data, size: int, taken: dict[int, str]) -> int:
    x, y = fighter["at"]
    if not (board.inside(x, y) and board.inside(x + size - 1, y + size - 1)):
        raise InputError(f"[{x}, {y}] is off the map, which is {board.width}×{board.height} cells from [0, 0]", "at")
    cell = board.cell(x, y)
    if not board.fits(cell, size, board.shut):
        raise InputError(f"[{x}, {y}] {'is in' if size == 1 else 'overlaps'} a wall or barrier", "at")
    for part in board.footprint(cell, size):
        if part in taken:
            raise InputError(f"[{x}, {y}] is on another fighter, {shown(taken[part])}", "at")
        taken[part] = fighter["name"]
    return cell
