"""From a scene as plain data to a checked `Scene`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from simulator import limits, rules
from simulator.board import DIAGONALS, TERRAIN_SYMBOLS, Board, Segment
from simulator.bots import plans
from simulator.cleaning import clean, clean_value, fold, join, keyed, match, shown
from simulator.errors import InputError
from simulator.fight.state import Entry, Plan
from simulator.fight.system import Order, Scene, System
from simulator.schema import Data, Field, Kind, complete

FORMAT = 1
HEAD = (
    Field("format", Kind.INT, "Format", FORMAT, low=1, high=1e9),
    Field("name", Kind.TEXT, "Name", "Untitled"),
    Field("description", Kind.TEXT, "What to look at", ""),
    Field("system", Kind.CHOICE, "Rule system", rules.SYSTEM_KEYS[0], choices=rules.SYSTEM_KEYS),
    Field("players", Kind.TEXT, "Players' side", "", "The side that you play when the scene opens."),
)
GRID = (
    Field("cell_m", Kind.NUMBER, "Cell size", 2, "The width of a cell.", 0.5, 2, "m"),
    Field(
        "diagonal",
        Kind.CHOICE,
        "Diagonals",
        DIAGONALS[0],
        "What a diagonal step counts as. Under euclidean and manhattan, on 2 m cells, a 2 m weapon cannot strike "
        "diagonally, nor a 2 m move go so.",
        choices=DIAGONALS,
    ),
)
SEAT = (
    Field("name", Kind.TEXT, "Name", required=True),
    Field("side", Kind.TEXT, "Side", required=True),
    Field("at", Kind.INTS, "Position", low=-1e6, high=1e6, length=2, required=True),
    Field("size", Kind.INT, "Size", 1, "The cells that it covers along each side.", 1, 4),
    Field("hidden", Kind.BOOL, "Hidden from players", False),
)
_COORDINATE = Field("", Kind.NUMBER, "", low=-4 * limits.MAX_MAP_SIDE, high=5 * limits.MAX_MAP_SIDE)
_SEGMENT = (
    Field("kind", Kind.CHOICE, "Kind", "wall", choices=("wall", "low", "door"), aliases=(("barrier", "low"),)),
    Field("open", Kind.BOOL, "Open", False),
)
_PICTURE = tuple(Field(key, Kind.NUMBER, key, low=-1e5, high=1e5) for key in ("x", "y", "width", "height"))


def orders_of(system: System) -> tuple[Order, ...]:
    """Every order that a plan can give in this system."""
    return (*(Order(*order) for order in plans.ORDERS), *system.orders)


@contextmanager
def _inside(where: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, join(where, error.field) if error.field else where) from None


def build_scene(document: Mapping[str, Any], board: Board | None = None) -> Scene:
    """Check a scene. Pass the `board` of an earlier scene with the same map to keep what it has worked out."""
    given = keyed(document, [field.key for field in HEAD] + ["rules", "map", "fighters"], "")
    result = clean(HEAD, {key: value for key, value in given.items() if key not in ("rules", "map", "fighters")})
    head = complete(HEAD, result)
    if head["format"] > FORMAT:
        raise InputError(f"format {head['format']} is from a newer Melee Lab; this one reads {FORMAT}", "format")
    result = {"format": FORMAT, **result, "system": head["system"]}
    system = rules.system(head["system"])
    if changed := clean(system.settings, given.get("rules", {}), "rules"):
        result["rules"] = changed
    settings = complete(system.settings, changed)
    with _inside("rules"):
        warnings = [f"rules: {warning}" for warning in system.check_settings(settings)]
    if "map" not in given:
        raise InputError("missing; a scene needs a [map] table with rows", "map")
    result["map"] = clean_map(given["map"]) if board is None else given["map"]
    board = board or make_board(result["map"])
    result["fighters"] = _fighters(system, given.get("fighters", []))
    sides = list(dict.fromkeys(fighter["side"] for fighter in result["fighters"]))
    if head["players"] and sides:
        result["players"] = match(head["players"], sides, "side", "players")
    if len(sides) < 2:
        warnings.append("fighters: a fight needs at least two sides")
    entries = _entries(system, board, result, warnings)
    bound = system.make_rules(board, entries, settings)
    return Scene(result, head["name"], head["description"], system, bound, tuple(warnings))


def clean_map(data: object) -> Data:
    """The `[map]` table in its one spelling."""
    given = keyed(data, ("cell_m", "diagonal", "rows", "segments", "picture"), "map")
    result = clean(GRID, {key: given[key] for key in ("cell_m", "diagonal") if key in given}, "map")
    result["rows"] = _rows(given.get("rows"))
    segments = given.get("segments", [])
    if not isinstance(segments, list):
        raise InputError(f"expected a list of tables, found {shown(segments)}", "map.segments")
    if len(segments) > limits.MAX_SEGMENTS:
        raise InputError(f"{len(segments):,} segments; the limit is {limits.MAX_SEGMENTS:,}", "map.segments")
    if segments:
        result["segments"] = [_segment(segment, f"map.segments[{n}]") for n, segment in enumerate(segments, 1)]
    if "picture" in given:
        picture = keyed(given["picture"], ("data", "x", "y", "width", "height"), "map.picture")
        data = _picture(picture.pop("data", None), "map.picture.data")
        whole = {"x": 0, "y": 0, "width": len(result["rows"][0]), "height": len(result["rows"])}
        result["picture"] = {**whole, **clean(_PICTURE, picture, "map.picture"), "data": data}
    return result


def make_board(table: Data) -> Board:
    """The board of a clean `[map]` table."""
    grid = complete(GRID, table)
    segments = []
    for each in table.get("segments", ()):
        x1, y1, x2, y2 = map(float, (*each["from"], *each["to"]))
        segments.append(Segment(x1, y1, x2, y2, each["kind"], each.get("open", False)))
    return Board(table["rows"], grid["cell_m"], grid["diagonal"], segments)


def _picture(data: object, where: str) -> str:
    if not isinstance(data, str):
        raise InputError("expected a picture as base64 text", where)
    return data


def _rows(rows: object) -> list[str]:
    if isinstance(rows, str):
        rows = rows.splitlines()
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError('expected a list of rows, such as ["....", "..#."]', "map.rows")
    rows = [row.strip() for row in rows if row.strip()]
    if not rows:
        raise InputError("the map has no cells", "map.rows")
    if max(len(rows), len(rows[0])) > limits.MAX_MAP_SIDE:
        side = limits.MAX_MAP_SIDE
        raise InputError(f"{len(rows[0])}×{len(rows)} cells; the limit is {side}×{side}", "map.rows")
    for n, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"has {len(row)} cells, but the first row has {len(rows[0])}", f"map.rows[{n}]")
        if strange := row.lstrip(TERRAIN_SYMBOLS)[:1]:
            cause = f'unknown terrain "{strange}" at x = {row.index(strange)}; use . floor, ~ rough, = low or # wall'
            raise InputError(cause, f"map.rows[{n}]")
    return rows


def _segment(data: object, where: str) -> Data:
    given = keyed(data, ("kind", "from", "to", "open"), where)
    ends = {}
    for key in ("from", "to"):
        point = given.pop(key, None)
        if not isinstance(point, list | tuple) or len(point) != 2:
            raise InputError("expected a point, such as [3, 1.5]", join(where, key))
        ends[key] = [clean_value(_COORDINATE, number, join(where, key)) for number in point]
    return {"kind": "wall", **clean(_SEGMENT, given, where), **ends}


def clean_fighter(system: System, data: object, where: str, placed: bool = True) -> Data:
    """One fighter in its one spelling. Unless it is `placed`, as in a library, it needs no side or position."""
    seat = SEAT if placed else tuple(f for f in SEAT if f.key not in ("side", "at")) + _OPTIONAL_SEAT
    fields = seat + system.sheet
    given = keyed(data, [field.key for field in fields] + ["plan", "picture"], where)
    plan, picture = given.pop("plan", None), given.pop("picture", None)
    result = clean(fields, given, where)
    if plan is not None:
        result["plan"] = _plan(system, plan, join(where, "plan"))
    if picture:
        result["picture"] = _picture(picture, join(where, "picture"))
    return result


_OPTIONAL_SEAT = (Field("side", Kind.TEXT, "Side"), Field("at", Kind.INTS, "Position", length=2))


def _plan(system: System, plan: object, where: str) -> str | list[Data]:
    if isinstance(plan, str):
        return match(plan, ("default", "basic"), "plan", where)
    line = (
        Field("when", Kind.CHOICE, "When", choices=tuple(plans.CONDITIONS)),
        Field("do", Kind.CHOICE, "Do", choices=tuple(order.key for order in orders_of(system)), required=True),
    )
    lines = clean_value(Field("plan", Kind.TABLES, "Plan", fields=line), plan, where)
    return [{"when": "always", **each} for each in lines]


def _where(number: int, data: object) -> str:
    name = next((value for key, value in data.items() if fold(key) == "name"), "") if isinstance(data, Mapping) else ""
    return f"fighters[{shown(name) if name and isinstance(name, str) else number}]"


def _fighters(system: System, data: object) -> list[Data]:
    if not isinstance(data, list):
        raise InputError("expected a list of tables; write [[fighters]] above each fighter", "fighters")
    if len(data) > limits.MAX_FIGHTERS:
        raise InputError(f"{len(data):,} fighters; the limit is {limits.MAX_FIGHTERS}", "fighters")
    fighters = [clean_fighter(system, each, _where(n, each)) for n, each in enumerate(data, 1)]
    names: dict[str, int] = {}
    sides: dict[str, str] = {}
    for n, fighter in enumerate(fighters, 1):
        if (first := names.setdefault(fighter["name"].casefold(), n)) != n:
            cause = f"duplicate name: fighter {first} is called {shown(fighter['name'])} too"
            raise InputError(cause, f"fighters[{n}].name")
        fighter["side"] = sides.setdefault(fighter["side"].casefold(), fighter["side"])
    return fighters


def _entries(system: System, board: Board, document: Data, warnings: list[str]) -> tuple[Entry, ...]:
    slots = {order.key: order.slot for order in orders_of(system)}
    taken: dict[int, str] = {}
    entries = []
    for n, fighter in enumerate(document["fighters"], 1):
        where = _where(n, fighter)
        sheet, size, plan = complete(system.sheet, fighter), fighter.get("size", 1), fighter.get("plan", "default")
        with _inside(where):
            cell = _stand(board, fighter, size, taken)
            warnings += [f"{where}: {warning}" for warning in system.check_sheet(sheet)]
        lines = () if isinstance(plan, str) else tuple((each["when"], slots[each["do"]], each["do"]) for each in plan)
        entries.append(
            Entry(
                fighter["name"],
                fighter["side"],
                cell,
                size,
                Plan(plan == "basic", lines),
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
