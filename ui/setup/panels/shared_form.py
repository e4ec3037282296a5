"""A form whose changes go to every selected fighter."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from simulator.errors import InputError
from simulator.files.building import clean_fighter
from simulator.schema import Data, Field, complete
from simulator.wording import shortened
from ui.forms import CheckedForm
from ui.forms.editors import Editor, link_tabs
from ui.forms.form import Form
from ui.setup.edits import fighters
from ui.setup.panels.page import apply_form
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, literal, row


class SharedForm(CheckedForm):
    """It shows the first fighter. Only what is changed goes to the rest: one skill, say, and not the whole list."""

    def __init__(
        self, scene_editor: SceneEditor, fields: tuple[Field, ...], special: Mapping[str, Editor] | None = None
    ) -> None:
        self._scene_editor, self._fields = scene_editor, fields
        self._shown: tuple[int, ...] = ()
        super().__init__(Form(fields, scene_editor.shelves, special), self._examine)
        self.copy_buttons: dict[str, Button] = {}
        for key, line in self.form.rows.items():
            self.copy_buttons[key] = button = Button("", partial(self._copy, key), "chip")
            line.body.addLayout(row(None, button))
        link_tabs(self.form)
        self.changed.connect(self._hand_round)

    def refresh(self) -> None:
        """Follow the selection, which must not be empty."""
        chosen, selection = self._scene_editor.chosen, tuple(sorted(self._scene_editor.selection))
        (self.follow if selection == self._shown else self.load)(self._own(chosen[0]))
        self._shown = selection
        first, *rest = (complete(self._fields, self._own(each)) for each in chosen)
        for key, button in self.copy_buttons.items():
            button.setText(literal(f"They differ. Make all like {shortened(chosen[0]['name'], 18)}"))
            button.setVisible(any(each[key] != first[key] for each in rest))

    def _own(self, fighter: Data) -> Data:
        return {field.key: fighter[field.key] for field in self._fields if field.key in fighter}

    def _changes(self, after: Data) -> dict[int, Data]:
        everyone, before = self._scene_editor.document["fighters"], self._own(self._scene_editor.chosen[0])
        return {id: fighters.spread(self._fields, before, after, everyone[id]) for id in self._scene_editor.selection}

    def _examine(self, draft: Data) -> tuple[Data, list[str]]:
        if not self._scene_editor.selection:
            return draft, []
        system, first = self._scene_editor.scene.system, self._scene_editor.chosen[0]
        rest = {key: value for key, value in first.items() if key not in self.form.rows}
        own = self._own(clean_fighter(system, rest | draft, ""))
        everyone = fighters.changed(self._scene_editor.document, self._changes(own))["fighters"]
        for id in self._scene_editor.selection:
            try:
                system.check_sheet(complete(system.sheet, clean_fighter(system, everyone[id], "")))
            except InputError as error:
                raise InputError(f"for {everyone[id]['name']}, {error.cause}", error.field) from error
        return own, []

    def _hand_round(self, own: Data) -> None:
        self._apply(self._changes(own))

    def _copy(self, key: str) -> None:
        self._apply({id: {key: self._scene_editor.chosen[0].get(key)} for id in self._scene_editor.selection})

    def _apply(self, changes: dict[int, Data]) -> None:
        if changes:
            document = self._scene_editor.document
            text, before = f"Edit {fighters.named(document, changes)}", self._own(self._scene_editor.chosen[0])
            apply_form(self, before, partial(self._scene_editor.settle, text, fighters.changed(document, changes)))
