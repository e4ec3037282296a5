"""The Scene tab: its name, its description, its rule system and the players' side."""

from __future__ import annotations

from functools import partial

import attrs

from simulator import rules
from simulator.cleaning import clean
from simulator.schema import Data
from ui.setup.desk import Desk
from ui.setup.edits.systems import converted
from ui.setup.forms import CheckedForm
from ui.setup.forms.editors import ChoiceEditor, ParagraphEditor
from ui.setup.forms.form import Form, Row
from ui.setup.forms.head import DESCRIPTION, NAME, PLAYERS, SYSTEM, system_editor
from ui.setup.panels.page import WIDTH, Page, ProblemBar, apply_form
from ui.widgets import Label, ScrollPanel, column

_WORDS = (NAME, attrs.evolve(DESCRIPTION, label="Description"))


class ScenePage(Page):
    """After a change of system, it says what was replaced."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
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
        scene = self.desk.scene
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
            document, notes[:] = converted(self.desk.scene, system)
            return document

        if system is not self.desk.scene.system and self.desk.edit(f"Change the system to {system.title}", make):
            self._converted = self.desk.document if notes else None
            self.notes.setText("\n\n".join([*notes, "Undo brings them back."]))
        self.refresh()

    def _words(self) -> Data:
        return {field.key: self.desk.document[field.key] for field in _WORDS if field.key in self.desk.document}

    def _without(self, *keys: str) -> Data:
        return {key: value for key, value in self.desk.document.items() if key not in keys}

    def _worded(self, words: Data) -> None:
        before = self._words()
        text = "Describe the scene" if words.get(NAME.key) == before.get(NAME.key) else "Rename the scene"
        apply_form(self.form, before, partial(self.desk.workspace.edit, text, self._without(*before) | words))

    def _players_picked(self) -> None:
        side = self.players.value()
        self.desk.edit(
            "Change the players' side", lambda: self._without("players") | ({"players": side} if side else {})
        )
