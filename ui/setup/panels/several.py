"""What can be set for several fighters at once."""

from __future__ import annotations

from functools import partial

from simulator.fight.system import System
from ui.forms.editors import BoolEditor, ChoiceEditor, Editor, link_tabs
from ui.forms.form import Row
from ui.forms.plan import PLAN, PlanEditor
from ui.forms.seat import PICTURE, PictureEditor, side_editor
from ui.forms.sheet import HIDDEN, SIDE, SIZE, SIZES
from ui.setup import dialogs
from ui.setup.edits.fighters import new_side
from ui.setup.panels.page import WIDTH, ProblemBar
from ui.setup.panels.shared_form import SharedForm
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Label, ScrollPanel, clear_layout

_MOST_NAMED = 8


class SeveralForm(ScrollPanel):
    """A field on which the fighters differ says so, and a change goes to them all."""

    def __init__(self, scene_editor: SceneEditor, problem: ProblemBar) -> None:
        super().__init__(WIDTH)
        self._scene_editor, self._problem = scene_editor, problem
        self._system: System | None = None
        self.rows: dict[str, Row] = {}

    def refresh(self) -> None:
        """Follow the selection."""
        scene, chosen = self._scene_editor.scene, self._scene_editor.chosen
        if scene.system is not self._system:
            self._build(scene.system)
        more = f" and {len(chosen) - _MOST_NAMED} more" if len(chosen) > _MOST_NAMED else ""
        self._names.setText(", ".join(each["name"] for each in chosen[:_MOST_NAMED]) + more)
        self._side.box.offer((side, side) for side in (*scene.sides, new_side(scene.sides)))
        for key, line in self.rows.items():
            first, *rest = (each.get(key, line.field.default) for each in chosen)
            mixed = any(value != first for value in rest)
            line.editor.set_value(None if mixed else first)
            if mixed and isinstance(line.editor, ChoiceEditor):
                line.editor.box.setCurrentIndex(-1)
            line.help.say("They differ. A change here goes to them all." if mixed else "")
        self.sheet.refresh()

    def _build(self, system: System) -> None:
        self._system = system
        clear_layout(self.body)
        self._names, self._side = Label(role="muted", wrap=True), side_editor()
        self.body.addWidget(self._names)
        editors: list[Editor] = [self._side, ChoiceEditor(SIZE, SIZES), PictureEditor(), BoolEditor(HIDDEN)]
        for field, editor in zip((SIDE, SIZE, PICTURE, HIDDEN, PLAN), (*editors, PlanEditor(system)), strict=True):
            self.rows[field.key] = Row(field, editor, 104)
            self.body.addWidget(self.rows[field.key])
            editor.edited.connect(partial(self._edited, field.key))
        self.sheet = SharedForm(self._scene_editor, system.sheet)
        self._problem.watch(self.sheet)
        self.body.addSpacing(6)
        self.body.addWidget(Label("Their sheets", "strong"))
        self.body.addWidget(Label("These are the first one's values. What you change goes to them all.", "muted", True))
        self.body.addWidget(self.sheet)
        self.save = Button("Save as a party…", lambda: dialogs.save_selection(self._scene_editor, self))
        self.body.addSpacing(6)
        self.body.addWidget(self.save)
        self.body.addStretch(1)
        link_tabs(self.save.parentWidget() or self)

    def _edited(self, key: str, finished: bool) -> None:
        if finished:
            line = self.rows[key]
            value = line.editor.value()
            if value or key != SIDE.key:
                self._scene_editor.set_key(key, None if value == line.field.default else value)
            self.refresh()
