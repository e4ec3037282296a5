"""From the clean keys of an encounter to an `Encounter`, with the checks that need the board and the rules."""

from __future__ import annotations

from collections.abc import Iterator

from simulator import dice
from simulator.board import Board
from simulator.errors import InputError
from simulator.fight import reach
from simulator.fight.encounter import LEADER_DOWN, Area, Encounter, Group, Role, SideGoal
from simulator.fight.state import Fight, Rules
from simulator.files.documents import fighter_path
from simulator.files.encounter_keys import AREA, GROUP
from simulator.schema import Data, complete
from simulator.validation import doubtful_dice, inside, match, shown


def build_encounter(document: Data, rules: Rules, warnings: list[str]) -> Encounter:
    """The encounter of a clean scene, whose `rules` have none yet."""
    board, fighters = rules.board, document["fighters"]
    ids = {fighter["name"]: id for id, fighter in enumerate(fighters)}
    groups = {each["name"]: _group(board, each, n) for n, each in enumerate(document.get("groups", ()), 1)}
    areas = {each["name"]: _area(board, each, n) for n, each in enumerate(document.get("areas", ()), 1)}
    goals = [
        SideGoal(
            rules.sides.index(each["side"]),
            each["kind"],
            each.get("rounds", 0),
            areas.get(each.get("area")),
            ids.get(each.get("who"), -1),
        )
        for each in document.get("goals", ())
    ]
    roles = [_role(id, fighter, groups) for id, fighter in enumerate(fighters)]
    if any(fighter.get("start") for fighter in fighters):
        unstaged = rules.new_fight(0)
        for id, fighter in enumerate(fighters):
            with inside(f"{fighter_path(id + 1, fighter)}.start"):
                _read_start(unstaged, id, fighter.get("start", {}), roles, ids)
    order = [ids[name] for name in document.get("order", ())]
    encounter = Encounter(list(groups.values()), list(areas.values()), goals, order, roles)
    warnings += _warnings(document, rules, encounter)
    return encounter


def _off_map(board: Board, place: list[int], where: str) -> InputError:
    return InputError(f"{place} is off the map, which is {board.width}×{board.height} cells from [0, 0]", where)


def _group(board: Board, table: Data, n: int) -> Group:
    keys = complete(GROUP, table)
    if keys["entry"] and not board.inside(*keys["entry"]):
        raise _off_map(board, keys["entry"], f"groups[{n}].entry")
    entry = board.cell(*keys["entry"]) if keys["entry"] else -1
    return Group(keys["name"], keys["wakes"], keys["arrives"], keys["flees"], entry, keys["note"])


def _area(board: Board, table: Data, n: int) -> Area:
    keys, rows = complete(AREA, table), [0] * board.height
    for place, (left, top, right, bottom) in enumerate(keys["cells"], 1):
        if not (board.inside(left, top) and board.inside(right, bottom)):
            raise _off_map(board, [left, top, right, bottom], f"areas[{n}].cells[{place}]")
        for y in range(top, bottom + 1):
            rows[y] |= (2 << right) - (1 << left)  # As bits, so that rectangles which overlap cost little.
    cells = {board.cell(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if row >> x & 1}
    damage = dice.parse(str(keys["damage"])) if keys["damage"] else None
    return Area(keys["name"], cells, damage, keys["pit"], keys["exit"], keys["note"])


def _role(id: int, fighter: Data, groups: dict[str, Group]) -> Role:
    role = Role()
    role.turns, role.opens_doors = fighter.get("turns", 1), fighter.get("opens_doors", True)
    role.reserve = fighter.get("reserve", False)
    role.group = groups.get(fighter.get("group", ""))
    if role.group is not None:
        role.group.members.append(id)
        if fighter.get("leader"):
            role.group.leaders.append(id)
    return role


def _read_start(fight: Fight, id: int, start: Data, roles: list[Role], ids: dict[str, int]) -> None:
    me, role = fight.fighters[id], roles[id]
    role.hp, role.disarmed = min(start.get("hp", 0), me.max_hp), start.get("disarmed", False)
    known = [name for name, condition in fight.rules.conditions.items() if condition.given]
    role.conditions = [match(name, known, "condition", "conditions") for name in start.get("conditions", ())]
    if start.get("held_by"):
        role.held_by = ids[start["held_by"]]


def _warnings(document: Data, rules: Rules, encounter: Encounter) -> Iterator[str]:
    for group in encounter.groups:
        where = f"groups[{shown(group.name)}]"
        if not group.members:
            yield f"{where}: has no fighters"
        elif group.flees == LEADER_DOWN and not group.leaders:
            yield f"{where}: has no leader, so it never flees"
        if group.arrives > rules.max_rounds:
            yield f"{where}: arrives after the round cap of {rules.max_rounds}"
    for table in document.get("areas", ()):
        yield from (f"areas[{shown(table['name'])}]: {key}: {doubt}" for key, doubt in doubtful_dice(AREA, table))
    for n, goal in enumerate(encounter.goals, 1):
        if goal.rounds > rules.max_rounds:
            yield f"goals[{n}]: its round comes after the round cap of {rules.max_rounds}"
    fighters = document["fighters"]
    if encounter.pit_cells or any(fighter.get("start") for fighter in fighters):
        fight = rules.new_fight(0)
        for me, role in zip(fight.fighters, encounter.roles, strict=True):
            where = fighter_path(me.id + 1, fighters[me.id])
            if encounter.over_pit(rules.board, me.cell, me.size):
                yield f"{where}: stands over a pit, so it falls as the fight starts"
            if fighters[me.id].get("start", {}).get("hp", 0) > me.max_hp:
                yield f"{where}: start.hp is more than its {me.max_hp} HP, so it starts unhurt"
            if role.held_by >= 0 and not reach.adjacent(fight, me, fight.fighters[role.held_by]):
                yield f"{where}: is not adjacent to {shown(fight.fighters[role.held_by].name)}, so it starts free"
