"""The Scene tab: its name, its description, its rule system and the players' side."""

from __future__ import annotations

from functools import partial

import attrs

from simulator import rules
from simulator.schema import Data
from simulator.validation import clean
from ui.forms import CheckedForm
from ui.forms.editors import ChoiceEditor, ParagraphEditor
from ui.forms.form import Form, Row
from ui.forms.head import DESCRIPTION, NAME, PLAYERS, SYSTEM, system_editor
from ui.setup.edits.systems import converted
from ui.setup.panels.page import WIDTH, Page, ProblemBar, apply_form
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Label, ScrollPanel, column

_WORDS = (NAME, attrs.evolve(DESCRIPTION, label="Description"))


class ScenePage(Page):
    """After a change of system, it says what was replaced."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__(scene_editor)
        special = {DESCRIPTION.key: ParagraphEditor(_WORDS[1])}
        self.form = CheckedForm(Form(_WORDS, special=special), lambda draft: (clean(_WORDS, draft), []))
        self.system, self.players = system_editor(), ChoiceEditor(PLAYERS, [])
        self._about, self.notes = Label(role="muted", wrap=True), Label(role="warning", wrap=True)
        self._converted: Data | None = None
        self.problem, scroller = ProblemBar(), ScrollPanel(WIDTH)
        rows = Row(PLAYERS, self.players, 104, explain=True), Row(SYSTEM, self.system, 104)
        for widget in (self.form, *rows, self._about, self.notes):
            scroller.body.addWidget(widget)
        scroller.body.addStretch(1)
        self.setLayout(column(scroller, self.problem, spacing=0))
        self.problem.watch(self.form)
        self.form.changed.connect(self._worded)
        self.system.edited.connect(lambda: self.set_system(self.system.value()))
        self.players.edited.connect(self._players_picked)

    def refresh(self) -> None:
        scene = self.scene_editor.scene
        self.form.follow(self._words())
        self.system.set_value(scene.system.key)
        self._about.setText(scene.system.summary)
        self.players.box.offer([("None", ""), *((side, side) for side in scene.sides)])
        self.players.set_value(scene.document.get("players"))
        self.notes.setVisible(scene.document == self._converted)

    def set_system(self, key: str) -> None:
        """Carry the scene over to another system."""
        system, notes = rules.system(key), list[str]()

        def make() -> Data:
            document, notes[:] = converted(self.scene_editor.scene, system)
            return document

        if key != self.scene_editor.scene.system.key and self.scene_editor.edit(
            f"Change the system to {system.title}", make
        ):
            self._converted = self.scene_editor.document if notes else None
            self.notes.setText("\n\n".join([*notes, "Undo brings them back."]))
        self.refresh()

    def _words(self) -> Data:
        return {
            field.key: self.scene_editor.document[field.key]
            for field in _WORDS
            if field.key in self.scene_editor.document
        }

    def _without(self, *keys: str) -> Data:
        return {key: value for key, value in self.scene_editor.document.items() if key not in keys}

    def _worded(self, words: Data) -> None:
        before = self._words()
        text = "Describe the scene" if words.get(NAME.key) == before.get(NAME.key) else "Rename the scene"
        apply_form(self.form, before, partial(self.scene_editor.workspace.edit, text, self._without(*before) | words))

    def _players_picked(self) -> None:
        side = self.players.value()
        self.scene_editor.edit(
            "Change the players' side", lambda: self._without("players") | ({"players": side} if side else {})
        )
