"""One position of a fight, painted in layers. The window and every export go through `paint_pieces`."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from simulator.fight.state import Fight
from ui.board import roles
from ui.board.arrows import paint_lines
from ui.board.canvas import Canvas
from ui.board.marks import MarkSet, paint_over, paint_rings
from ui.board.tokens import Token, paint_ground, stamp_token, tokens_of

_CORNERS = ((1, -1), (-1, -1), (1, 1), (-1, 1))


class Position:
    """What stands and lies on the map, leaving out `without` and those whom the `players` do not see."""

    def __init__(self, fight: Fight, without: Collection[int] = (), players: bool = False) -> None:
        self.fight = fight
        self.tokens = tokens_of(fight, {*without, *roles.unseen(fight)} if players else without, players)
        self.cells = {id: fight.fighters[id].cell for id in self.tokens}
        self.fighter_at: dict[int, int] = {}
        """Who is on top on each cell."""
        self.footprints: dict[int, tuple[int, int]] = {}
        self.heaps: dict[int, list[int]] = {}
        """Everyone on each cell, from the top down."""
        for id, cell in self.cells.items():
            me = fight.fighters[id]
            for part in () if roles.has_left(fight, me) else fight.board.footprint(cell, me.size):
                self.heaps.setdefault(part, []).insert(0, id)
                if not (me.away and fight.round):  # In a fight, a click on its cell means the cell.
                    self.fighter_at[part] = id
                    self.footprints[part] = (cell, me.size)
        self.lying: dict[int, list[str]] = {}
        for item, cell in fight.ground:
            self.lying.setdefault(cell, []).append(fight.rules.item_names[item])


def _peep_out(canvas: Canvas, token: Token, cell: int, depth: int) -> None:
    """A fighter who lies under another shows in a corner of the cell."""
    x, y = _CORNERS[(depth - 1) % len(_CORNERS)]
    canvas.painter.save()
    canvas.painter.translate(round(x * canvas.px * 0.2), round(y * canvas.px * 0.2))
    stamp_token(canvas, token, cell)
    canvas.painter.restore()


def paint_pieces(
    canvas: Canvas,
    position: Position,
    layers: Sequence[MarkSet],
    selection: Collection[int] = (),
    lifted: Collection[int] = (),
    unlanded: Collection[int] = (),
) -> None:
    """Tokens, dropped items and the marks above them.

    An animation draws the `lifted` fighters itself, and the items that have yet to reach the `unlanded` cells.
    """
    paint_tokens(canvas, position, layers, selection, lifted, unlanded)
    paint_above(canvas, position, layers, unlanded)


def paint_tokens(
    canvas: Canvas,
    position: Position,
    layers: Sequence[MarkSet],
    selection: Collection[int] = (),
    lifted: Collection[int] = (),
    unlanded: Collection[int] = (),
) -> None:
    """The first half of `paint_pieces`: tokens, the rings round targets, and dropped items."""
    for marks in layers:
        paint_rings(canvas, marks, position.footprints)
    columns, xs, ys = canvas.columns, canvas.xs, canvas.ys
    for id, token in position.tokens.items():
        cell = position.cells[id]
        y, x = divmod(cell, columns)
        if xs.start - token.size < x < xs.stop and ys.start - token.size < y < ys.stop and id not in lifted:
            shown, heap = token._replace(selected=True) if id in selection else token, position.heaps.get(cell, [])
            if id not in heap:
                continue
            if heap[0] == id:
                stamp_token(canvas, shown, cell)
            else:
                _peep_out(canvas, shown, cell, heap.index(id))
    lying = {cell: names for cell, names in position.lying.items() if cell not in unlanded}
    paint_ground(canvas, lying, position.footprints)


def paint_above(canvas: Canvas, position: Position, layers: Sequence[MarkSet], unlanded: Collection[int] = ()) -> None:
    """The second half: the marks that go over the tokens."""
    busy = {cell for marks in layers for cell in marks.cells("evade")}.union(position.lying.keys() - set(unlanded))
    for marks in layers:
        paint_over(canvas, marks, position.footprints, busy)
    if lines := [line for marks in layers for line in marks.lines]:
        costs = {cell: 0.7 for marks in layers for cell in marks.cells("scatter")} | dict.fromkeys(busy, 1.2)
        paint_lines(canvas, position.fight, lines, costs | dict.fromkeys(position.footprints, 4.0))
