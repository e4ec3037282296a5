"""The Fighter tab: one fighter's sheet and odds, or what several have in common."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from simulator.errors import InputError
from simulator.fight.system import System
from simulator.schema import Data
from simulator.validation import shown
from ui.forms import SheetEditor
from ui.setup import dialogs
from ui.setup.edits import fighters
from ui.setup.panels.odds import OddsCard
from ui.setup.panels.page import WIDTH, Page, ProblemBar, apply_form
from ui.setup.panels.several import SeveralForm
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Card, IconButton, Label, NameLabel, ScrollPanel, clear_layout, column, row

_STEPS = (
    ("Lay out the map", "Draw with the tools under the board, or drop a battle map or a picture on the window."),
    ("Place fighters", "Pick one in the library, say how many and for which side, and click the map."),
    ("Select a fighter", "Its sheet and odds show here. Drag it about, and Reach and Threat follow."),
    ("Play or print", "Go to Fight or Analyse, or make a handout with File > Export."),
)


def _guide() -> QWidget:
    panel = ScrollPanel(WIDTH)
    panel.body.addWidget(Label("No fighter is selected", "title"))
    for number, (title, text) in enumerate(_STEPS, 1):
        card = Card()
        card.body.addWidget(Label(f"{number}  {title}", "strong"))
        card.body.addWidget(Label(text, "muted", True))
        panel.body.addWidget(card)
    panel.body.addStretch(1)
    return panel


class FighterPage(Page):
    """Each finished, valid edit of the sheet is one step of the history."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        self.editor: SheetEditor | None = None
        self._system: System | None = None
        self._id = -1
        self.title = NameLabel(role="title")
        self.keep = IconButton(
            "keep", "Save to your library (Ctrl+L)", lambda: dialogs.save_selection(scene_editor, self)
        )
        self.duplicate = IconButton("copy", "Duplicate (Ctrl+D)", scene_editor.duplicate)
        self.delete = IconButton("trash", "Delete (Del)", scene_editor.delete)
        self._head, self._single, self._guide = QWidget(), QWidget(), _guide()
        head = row(self.title, self.keep, self.duplicate, self.delete, spacing=2)
        head.setStretch(0, 1)
        head.setContentsMargins(12, 8, 8, 0)
        self._head.setLayout(head)
        self.problem, self.scroller, self.odds = ProblemBar(), ScrollPanel(WIDTH), OddsCard(scene_editor)
        single = column(self.scroller, self.problem, column(self.odds, margin=8), spacing=0)
        single.setStretch(0, 1)
        self._single.setLayout(single)
        problem, several = ProblemBar(), QWidget()
        self.several = SeveralForm(scene_editor, problem)
        several.setLayout(column(self.several, problem, spacing=0))
        self._stack = QStackedWidget()
        for page in (self._guide, self._single, several):
            self._stack.addWidget(page)
        self.setLayout(column(self._head, self._stack, spacing=0))

    def refresh(self) -> None:
        scene_editor = self.scene_editor
        count = len(scene_editor.selection)
        id = scene_editor.selection[0] if count == 1 else -1
        if id != self._id and self.editor and self.editor.problem:
            scene_editor.workspace.told.emit(
                f"A change to {self.editor.data['name']} was left out. {self.editor.problem}"
            )
            self.editor.revert()
        another, self._id = id != self._id, id
        self._head.setVisible(bool(count))
        self._stack.setCurrentIndex(min(count, 2))
        if count:
            self.title.setText(fighters.named(scene_editor.document, scene_editor.selection))
        if count == 1:
            self._show_sheet(scene_editor.chosen[0], another)
        elif count:
            self.several.refresh()

    def focus_form(self) -> None:
        self._focus("side" if len(self.scene_editor.selection) > 1 else "name")

    def focus_plan(self) -> None:
        """Put the keyboard in the bot plan."""
        self._focus("plan")

    def _focus(self, key: str) -> None:
        single = self.editor if len(self.scene_editor.selection) == 1 else None
        scroller, line = (self.scroller, single.form.rows[key]) if single else (self.several, self.several.rows[key])
        line.editor.setFocus(Qt.FocusReason.TabFocusReason)
        QTimer.singleShot(0, line, lambda: scroller.ensureWidgetVisible(line, 0, 120))  # Once it is laid out.

    def _show_sheet(self, fighter: Data, another: bool) -> None:
        scene = self.scene_editor.scene
        if self.editor is None or scene.system is not self._system:
            self._system = scene.system
            clear_layout(self.scroller.body)
            self.editor = SheetEditor(scene.system, fighter, shelves=self.scene_editor.shelves, placed=self._check_seat)
            self.editor.changed.connect(self._edited)
            self.editor.drafted.connect(self.odds.show_draft)
            self.problem.watch(self.editor)
            self.scroller.body.addWidget(self.editor)
            self.scroller.body.addStretch(1)
        elif another:
            self.editor.load(fighter)
        else:
            self.editor.follow(fighter)
        self.editor.side.box.offer((side, side) for side in (*scene.sides, fighters.new_side(scene.sides)))
        self.odds.show_fighter(fighter, another)

    def _check_seat(self, draft: Data) -> None:
        """A fighter that only grows is moved to where it fits, but a typed position must be free."""
        board, everyone = self.scene_editor.scene.board, self.scene_editor.document["fighters"]
        if self.scene_editor.selection != (self._id,) or draft == everyone[self._id]:
            return
        others = [each for id, each in enumerate(everyone) if id != self._id]
        if any(each["name"].casefold() == draft["name"].casefold() for each in others):
            raise InputError(f"another fighter is called {shown(draft['name'])}", "name")
        if draft["at"] != everyone[self._id]["at"]:
            if not (cells := set(fighters.footprint(board, draft))):
                raise InputError("that is off the map, or in a wall or barrier", "at")
            for each in others:
                if not cells.isdisjoint(fighters.footprint(board, each)):
                    raise InputError(f"{shown(each['name'])} stands there", "at")

    def _edited(self, fighter: Data) -> None:
        if self.editor is not None and self.scene_editor.selection == (self._id,):
            scene_editor, everyone = self.scene_editor, list(self.scene_editor.document["fighters"])
            before, everyone[self._id] = everyone[self._id], fighter
            document = fighters.with_fighters(scene_editor.document, everyone)
            apply_form(
                self.editor, before, partial(scene_editor.settle, f"Edit {before['name']}", document, [self._id])
            )
