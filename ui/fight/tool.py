"""The board in a fight: what it draws before a click, and what the click does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

import attrs
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent

from simulator.board import EPSILON
from simulator.fight import menu, moves
from simulator.fight.actions import MOVE, Action, move_along
from simulator.fight.display import Event, Mark, Offer, Option, Question
from simulator.fight.fighter import Fighter
from simulator.fight.house_marks import path_marks
from simulator.fight.paths import Search, Walk
from simulator.fight.tables import SampleTable
from simulator.wording import metres
from ui.board.marks import MarkSet
from ui.board.tools import Pointer, Tool
from ui.board.view import BoardView
from ui.fight.aim import Aim
from ui.fight.gm_clicks import GmClick
from ui.fight.pages import cell_options

RANGE, TARGET, ASKED, AIMED = "fight:range", "fight:target", "fight:question", "fight:aim"
_LINES = ("line", "blocked")
_NOTHING = MarkSet(())
HINT = "hint"


class FightTool(Tool):
    """Walks, targets, aims and answers. `menu_for` opens the menu of a fighter that is right-clicked."""

    def __init__(self, board: BoardView, aim: Aim, menu_for: Callable[[int, QPoint], None]) -> None:
        self._board, self._aim, self._bridge, self._menu_for = board, aim, aim.bridge, menu_for
        self._search: Search | None = None
        self._near = 0.0
        self._prices: dict[float, int] = {}
        self._range = _NOTHING
        self._answers: dict[int, Option] = {}
        self._asked: list[Mark] = []
        self._looked: Sequence[Mark] | None = None
        self._cell = -1
        self._at = Pointer(-1, 0, 0)
        self._status = ""
        self._clickable = False
        self._spent = False
        """The last click changed the fight, so the second half of a double click must not do so again."""
        self.active = False
        """Fight mode has the board."""
        self._bridge.replaced.connect(self._show_scene)
        aim.followed.connect(self._show_moment)
        aim.selected_changed.connect(self._ring_selected)
        aim.target_changed.connect(self._show_target)
        aim.armed_changed.connect(self.redraw)

    def _show_scene(self) -> None:
        if self.active:
            self._board.set_scene(self._bridge.scene)

    def _show_moment(self, events: tuple[Event, ...]) -> None:
        if not self.active:
            return
        bridge, board, fight = self._bridge, self._board, self._bridge.fight
        if board.fight is not fight:
            board.set_fight(fight, events)
            if (who := bridge.decider) >= 0 and bridge.asking:
                board.reveal(fight.fighters[who].cell, fight.fighters[who].size)
        board.set_other(fight.actor if fight.actor >= 0 else None)
        self._ring_selected()
        self._show_choices()

    def _ring_selected(self) -> None:
        """The acting fighter has a ring of its own."""
        ringed = {self._aim.selected} if self._aim.singled_out or self._aim.pinned else set()
        self._board.set_selection(ringed - {-1, self._bridge.fight.actor})

    def _show_target(self) -> None:
        target = self._bridge.fight.fighters[self._aim.target]
        self._board.reveal(target.cell, target.size)
        self.look(None)

    def _show_choices(self) -> None:
        bridge, me = self._bridge, self._aim.actor
        question = bridge.question if bridge.asking else None
        self._search, self._looked, self._range, self._prices = None, None, _NOTHING, {}
        self._answers = cell_options(question) if isinstance(question, Question) else {}
        self._asked = self._question_marks()
        if me is not None and not bridge.fight.rules.held(me):
            self._near, far = bridge.fight.rules.allowance(me)
            self._search = Search(bridge.fight, me, far)
            costs = {**self._search.costs, me.cell: 0.0} if len(self._search.costs) > 1 else {}
            near = self._near + EPSILON
            self._range = MarkSet(Mark("move" if cost <= near else "dash", cell) for cell, cost in costs.items())
        self._board.set_marks(ASKED, self._asked, {"select": "Click to answer", "line": ""})
        self.redraw()

    def look(self, marks: Sequence[Mark] | None) -> None:
        """Draw the marks of a card that is pointed at; None when it is left."""
        if self.active:
            self._looked = marks
            self.redraw()

    def clear(self) -> None:
        """Leave the board to another mode."""
        self.active = False
        self._board.set_selection(())
        self._board.set_other(None)
        for layer in (RANGE, TARGET, ASKED, AIMED):
            self._board.set_marks(layer, ())
        self._board.set_path()
        self._board.suppress_overlays()

    def redraw(self) -> None:
        """Draw what a click would do at the pointer."""
        board, aim, me = self._board, self._aim, self._aim.actor
        self._cell, self._status, self._clickable = board.hovered, "", False
        board.set_path()
        marks: Iterable[Mark] = ()
        if self._bridge.running:
            self._status = "Click, or press Esc, to skip ahead"
        elif aim.gm_click:
            self._preview_gm(aim.gm_click)
        elif aim.armed is not None:
            marks = self._preview_armed(aim.armed)
        elif self._looked:
            marks = self._looked
        elif me is not None:
            marks = self._preview_turn(me)
        elif self._answers:
            marks = self._preview_answer()
        marks = [mark for mark in marks if mark not in self._asked] if self._asked else list(marks)
        # A line's label would cover one of the chances.
        if any(mark.style in ("scatter", "heat") for mark in (*marks, *board.marks(HINT))):
            marks = [attrs.evolve(mark, label="") if mark.style == "line" else mark for mark in marks]
        board.set_marks(AIMED, marks, {"select": "", "line": ""})
        drawn = {mark.style for mark in (*marks, *self._asked)}
        walking = aim.armed is None and not aim.gm_click and not (self._looked and drawn.difference(_LINES))
        board.set_marks(RANGE, self._range if walking else _NOTHING)
        ringed = aim.target >= 0 and drawn.isdisjoint(("target", "main"))
        ring = [Mark("target", self._bridge.fight.fighters[aim.target].cell)] if ringed else []
        board.set_marks(TARGET, ring, {"target": "Your target"})
        overlays = self._bridge.scene.system.overlays
        board.suppress_overlays([each.key for each in overlays if any(style in drawn for style, _ in each.legend)])
        board.refresh_tool()

    # Tool

    def cursor(self) -> Qt.CursorShape:
        if self._aim.armed is not None or self._aim.gm_click:
            return Qt.CursorShape.CrossCursor
        return Qt.CursorShape.PointingHandCursor if self._clickable else Qt.CursorShape.ArrowCursor

    def status(self) -> str:
        return self._status

    def hover(self, at: Pointer) -> None:
        self._at = at
        if at.cell != self._cell or self._aim.gm_click:
            self._looked = None if at.cell >= 0 else self._looked
            self.redraw()

    def press(self, at: Pointer) -> None:
        self._spent = False

    def double_click(self, at: Pointer) -> None:
        pass

    def click(self, at: Pointer) -> None:
        if not self._spent:
            before = self._bridge.moment
            self._click(at)
            self._spent = self._bridge.moment is not before

    def context(self, at: Pointer) -> None:
        if not self.put_away() and (id := self._board.fighter_at(at.cell)) is not None:
            self._menu_for(id, at.screen)

    def key(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Escape and self.put_away()

    def put_away(self) -> bool:
        """Stop aiming or placing; false if there was neither."""
        aiming = self._aim.armed is not None or self._aim.gm_click is not None
        if aiming:
            self._aim.arm(None)
        return aiming

    # Clicks

    def _click(self, at: Pointer) -> None:
        aim, bridge, cell = self._aim, self._bridge, at.cell
        id, standing = self._board.fighter_at(cell), self._standing(cell)
        if bridge.running:
            bridge.skip()
        elif aim.gm_click:
            aim.gm_click.click(at)
        elif aim.armed is not None:
            self._click_armed(aim.armed, cell)
        elif cell in self._answers:
            bridge.answer(self._answers[cell].value)
        elif aim.actor is not None and standing is None and (id is None or self._reaches(cell)):
            bridge.act(self._move(cell))
        elif id is not None and aim.can_target(id):
            if id != aim.target:
                aim.pick(id)
            elif (offer := aim.strike(id)) is not None:
                bridge.act(offer.action)
            if aim.pinned:
                aim.select(id)
        elif id is not None:
            aim.select(id)

    def _click_armed(self, offer: Offer, cell: int) -> None:
        action = self._completed(offer, cell)
        if offer.aim == "cell" and action is not None:
            self._bridge.act(action)
        elif self._board.fighter_at(cell) == offer.action.target:
            self._bridge.act(offer.action)
        elif action is not None:
            dropped = len(action.others) < len(offer.action.others)
            if not dropped and (refusal := menu.refusal(self._bridge.fight, action)):
                self._bridge.refused.emit(refusal)
            else:
                self._aim.arm(attrs.evolve(offer, action=action), self._aim.armed_by)

    def _completed(self, offer: Offer, cell: int) -> Action | None:
        """An armed offer's action, as a click on `cell` would leave it."""
        action, id = offer.action, self._board.fighter_at(cell)
        if offer.aim == "cell":
            return attrs.evolve(action, cell=cell) if cell >= 0 else None
        if id is None or id in (action.target, self._bridge.fight.actor):
            return None
        others = tuple(other for other in action.others if other != id)
        return attrs.evolve(action, others=others if id in action.others else (*others, id))

    def _standing(self, cell: int) -> Fighter | None:
        """Who is in the way on a cell. A large fighter is not in its own way."""
        other, me = self._bridge.fight.occupant.get(cell), self._aim.actor
        return None if other is me and me is not None and cell != me.cell else other

    def _reaches(self, cell: int) -> bool:
        return self._search is not None and cell in self._search.costs

    def _move(self, cell: int) -> Action:
        path = self._search.path(cell) if self._search is not None and self._reaches(cell) else ()
        return move_along(path) if path else Action(MOVE, cell=cell)

    # Previews

    def _preview_turn(self, me: Fighter) -> list[Mark]:
        aim, other = self._aim, self._standing(self._cell)
        if other is not None and other.side != me.side:
            return self._preview_strike(other)
        if other is None and self._cell >= 0:
            return self._preview_move(me, self._cell)
        offer = aim.strike(aim.target) if aim.target >= 0 else None
        return [] if offer is None or offer.refusal or offer.action.path else aim.line_to(aim.target)

    def _preview_strike(self, foe: Fighter) -> list[Mark]:
        aim, offer = self._aim, self._aim.strike(foe.id)
        self._clickable = True
        if foe.id != aim.target:
            self._status = f"Click to target {foe.name}"
        elif offer is not None and not offer.refusal:
            odds = aim.preview(offer.action).odds
            figures = "".join(f" · {name} {value}" for name, value in odds.figures[:3]) if odds else ""
            self._status = f"Click: {offer.label}{figures}"
        else:
            self._status, self._clickable = offer.refusal if offer else "", False
            if aim.spent():  # The pointer is still where it struck, and a crossed-out line would read as a refusal.
                return []
        if offer is not None and offer.action.path and not offer.refusal:
            return list(aim.preview(offer.action).marks)
        return aim.line_to(foe.id)

    def _preview_move(self, me: Fighter, cell: int) -> list[Mark]:
        fight, action = self._bridge.fight, self._move(cell)
        if not action.path:
            self._status = moves.move_refusal(fight, me, action)
            return []
        walk = Walk(fight, me)
        for step in action.path:
            walk.go(step)
        doors, dash = (fight.shut ^ walk.shut).bit_count(), walk.cost > self._near + EPSILON
        spent = self._actions_for(me, walk.cost)
        price = "both Actions" if spent == me.actions == 2 else f"{spent} Action{'s' * (spent > 1)}" if spent else ""
        price = "dash" if dash and spent < 2 else price
        extras = [price] * bool(price) + ["opens a door" if doors == 1 else f"opens {doors} doors"] * bool(doors)
        self._board.set_path((me.cell, *action.path), ", ".join([metres(walk.cost), *extras]))
        how = "dash here" if price == "dash" else f"move here for {price}" if price else "move here"
        self._status = f"Click to {how}" + ", giving up the attack" * dash
        self._clickable = True
        return path_marks(fight, me, action.path)

    def _actions_for(self, me: Fighter, cost: float) -> int:
        """How many actions a move of this length takes, found by paying for it in a copy of the fight."""
        if cost not in self._prices:
            trial = self._bridge.fight.copy()
            trial.rules.pay_move(trial, SampleTable(), trial.fighters[me.id], cost)
            self._prices[cost] = me.actions - trial.fighters[me.id].actions
        return self._prices[cost]

    def _preview_armed(self, offer: Offer) -> Iterable[Mark]:
        trial = self._completed(offer, self._cell)
        refusal = menu.refusal(self._bridge.fight, trial) if trial else ""
        asked = "click a cell" if offer.aim == "cell" else "click further targets, then the main one"
        self._status = refusal or f"{offer.label}: {asked}. Esc cancels."
        self._aim.tried.emit(trial)
        return self._aim.preview(trial or offer.action).marks

    def _preview_gm(self, change: GmClick) -> None:
        refusal = ""
        if self._cell >= 0:
            y, x = divmod(self._cell, self._bridge.fight.board.width)
            label, refusal = change.preview(
                self._at if self._at.cell == self._cell else Pointer(self._cell, x + 0.5, y + 0.5)
            )
            self._board.set_path((self._cell,), label, not refusal)
        self._status = f"{refusal or change.prompt}. Esc cancels."

    def _preview_answer(self) -> Iterable[Mark]:
        option = self._answers.get(self._cell)
        if option is None:
            self._status = "Click a marked cell"
            return ()
        self._status, self._clickable = option.refusal or f"Click: {option.label}", not option.refusal
        return option.preview.marks if option.preview else ()

    def _question_marks(self) -> list[Mark]:
        """The question's own marks, a mark on each cell that answers it, and the line of the attack under way."""
        bridge = self._bridge
        if not bridge.moment.paused or bridge.running:
            return []
        question = bridge.question
        marks = list(question.marks) if isinstance(question, Question) else []
        marked = {mark.cell for mark in marks if mark.style not in _LINES}
        marks += [
            Mark("select", cell) for cell, each in self._answers.items() if cell not in marked and not each.refusal
        ]
        if not self._answers and not any(mark.style in _LINES for mark in marks):
            step = list(takewhile(lambda moment: moment.paused, reversed(bridge.past)))[::-1]
            attacks = [event for moment in step for event in moment.events if event.kind == "attack" and event.cells]
            marks += [Mark("line", attack.cells[0], to=attack.cells[-1]) for attack in attacks[-1:]]
        return marks
