"""Changes to the fighters of a scene."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from simulator.board import Board
from simulator.files.encounter_edits import cells_of, following
from simulator.files.placing import add_fighters
from simulator.schema import Data, Field, Kind
from simulator.side_styles import side_styles
from simulator.wording import counted

_COLOURS = ("Blue", "Red", "Green", "Pink", "Yellow", "Purple")


def named(document: Data, ids: Collection[int]) -> str:
    """One fighter's name, or how many there are."""
    return str(document["fighters"][next(iter(ids))]["name"]) if len(ids) == 1 else counted(len(ids), "fighter")


def sides_of(document: Data) -> list[str]:
    """The sides, in the order in which they first appear."""
    return list(dict.fromkeys(each["side"] for each in document["fighters"]))


def new_side(sides: Collection[str]) -> str:
    """A name for one more side, after the colour that it will have."""
    taken = {side.casefold() for side in sides}
    unused = (name for look, name in enumerate(_COLOURS) if look not in side_styles(tuple(sides)))
    names = (*unused, *(f"Side {n}" for n in range(len(sides) + 1, 2 * len(sides) + 2)))
    return next(name for name in names if name.casefold() not in taken)


def with_fighters(document: Data, fighters: list[Data]) -> Data:
    """Other fighters. If that empties the players' side, the players follow a renamed side, or else have none.

    Goals and staging follow a renamed fighter too, and go with one who is removed.
    """
    result = following(document, {**document, "fighters": fighters})
    players, after = document.get("players", ""), sides_of(result)
    if players.casefold() not in map(str.casefold, after):
        result.pop("players", None)
        fresh = [side for side in after if side not in sides_of(document)]
        if players and len(fresh) == 1 and len(fighters) == len(document["fighters"]):
            result["players"] = fresh[0]
    return result


def changed(document: Data, changes: Mapping[int, Data]) -> Data:
    """Some keys of some fighters set anew; None removes a key."""
    fighters = list(document["fighters"])
    for id, keys in changes.items():
        fighters[id] = {key: value for key, value in (fighters[id] | keys).items() if value is not None}
    return with_fighters(document, fighters)


def spread(fields: tuple[Field, ...], before: Data, after: Data, other: Data) -> Data:
    """The keys to set in `other` to give it the change from `before` to `after`, and no more. None removes one."""
    changes = {}
    for field in fields:
        old, new, own = (each.get(field.key) for each in (before, after, other))
        if old == new:
            continue
        if field.kind in (Kind.TABLE, Kind.SCORES):
            old, new, own = old or {}, new or {}, own or {}
            parts = field.fields or tuple(Field(key, Kind.INT, key) for key in old | new)
            new = {key: each for key, each in (own | spread(parts, old, new, own)).items() if each is not None} or None
        elif field.kind in (Kind.NAMES, Kind.ENTRIES) and own != old:
            old, new, own = (list((field.default if each is None else each) or ()) for each in (old, new, own))
            kept = [each for each in own if each in new or each not in old]
            new = kept + [each for each in new if each not in old and each not in kept]
        changes[field.key] = new
    return changes


def removed(document: Data, ids: Collection[int]) -> Data:
    """Without these fighters."""
    return with_fighters(document, [each for id, each in enumerate(document["fighters"]) if id not in ids])


def duplicated(document: Data, board: Board, ids: Collection[int]) -> Data:
    """With a copy of each, beside the first of them. A leader's copy joins its group as a follower."""
    originals = [{key: each for key, each in document["fighters"][id].items() if key != "leader"} for id in sorted(ids)]
    return add_fighters(document, board, originals, near=board.cell(*originals[0]["at"]), unsafe=pits(document, board))


def pits(document: Data, board: Board) -> list[int]:
    """The cells on which nobody is to be put unasked."""
    spots = (spot for area in document.get("areas", ()) if area.get("pit") for spot in cells_of(area))
    return [board.cell(*spot) for spot in spots]


def footprint(board: Board, fighter: Data, dx: int = 0, dy: int = 0) -> tuple[int, ...]:
    """The cells that a fighter covers after a shift; none if it would be off the map or in a wall."""
    x, y, size = fighter["at"][0] + dx, fighter["at"][1] + dy, fighter.get("size", 1)
    if board.inside(x, y) and board.inside(x + size - 1, y + size - 1):
        cell = board.cell(x, y)
        return board.footprint(cell, size) if board.fits(cell, size, board.shut) else ()
    return ()


def settled(document: Data, board: Board, yielding: Collection[int] = ()) -> tuple[Data, list[str]]:
    """Move those who cannot stand where they are to the nearest free cells, and name them.

    Of two who overlap, one in `yielding` moves. It raises `InputError` if the map has no room for someone.
    """
    fighters = list(document["fighters"])
    taken: set[int] = set()
    standing, displaced = [], []
    for id in sorted(range(len(fighters)), key=lambda id: id in yielding):
        cells = footprint(board, fighters[id])
        if cells and taken.isdisjoint(cells):
            taken.update(cells)
            standing.append(fighters[id])
        else:
            displaced.append(id)
    groups: dict[int, list[int]] = {}
    block = 1 if len(displaced) <= 20 else 8  # A crowd shares its searches, which are slow.
    for id in sorted(displaced, key=lambda id: -fighters[id].get("size", 1)):
        x, y = (place // block * block + block // 2 for place in fighters[id]["at"])
        near = board.cell(min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1))
        groups.setdefault(near, []).append(id)
    unsafe = pits(document, board) if groups else []
    for near, ids in groups.items():
        movers = [fighters[id] for id in ids]
        standing = add_fighters({"fighters": standing}, board, movers, near=near, unsafe=unsafe)["fighters"]
        for id, placed in zip(ids, standing[-len(ids) :], strict=True):
            fighters[id] = {**fighters[id], "at": placed["at"]}
    moved = [fighters[id]["name"] for id in sorted(displaced) if fighters[id] != document["fighters"][id]]
    return {**document, "fighters": fighters}, moved
