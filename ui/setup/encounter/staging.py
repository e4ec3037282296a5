"""Who acts first, and how the selected fighters start."""

from __future__ import annotations

import attrs
from PySide6.QtWidgets import QWidget

from simulator.files.encounter_keys import NATURE, PART, start_fields
from simulator.wording import listed
from ui.forms.editors import ChoiceEditor
from ui.forms.form import Form
from ui.forms.inputs import Adder
from ui.setup.edits import fighters
from ui.setup.encounter.section import offer
from ui.setup.panels.shared_form import SharedForm
from ui.setup.scene_editor import SceneEditor
from ui.widgets import IconButton, Label, NameLabel, clear_layout, column, row

_, _LEADER, _RESERVE, _START = PART


class StagingSection(QWidget):
    """Its form is made for the conditions that the scene knows."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__()
        self._scene_editor = scene_editor
        self._made_for: object = None
        self.order = Label(role="muted", wrap=True)
        self.adder = Adder("Add to those who act first", lambda name: self._set_order([*self._named(), str(name)]))
        self.clear = IconButton("trash", "Let the system order round 1", lambda: self._set_order([]))
        self._title, self._holder = NameLabel(role="strong"), column()
        self._nobody = Label("Select fighters to start them hurt, prone, disarmed, held or in reserve.", "muted", True)
        first = column(row(self.adder, self.clear), self.order)
        self.setLayout(column(first, column(self._title, self._nobody, self._holder), spacing=16))
        self._build()

    def refresh(self) -> None:
        """Follow the scene editor."""
        scene_editor, order = self._scene_editor, self._named()
        everyone, chosen = scene_editor.document["fighters"], scene_editor.chosen
        self.adder.offer((f["name"], f["name"]) for f in everyone if order.count(f["name"]) < f.get("turns", 1))
        self.order.setText(f"Round 1 begins with {listed(order)}." if order else "The system orders round 1.")
        self.clear.setVisible(bool(order))
        self._build()
        self._nobody.setVisible(not chosen)
        self._title.setVisible(bool(chosen))
        self.form.setVisible(bool(chosen))
        if chosen:
            self._title.setText(f"{fighters.named(scene_editor.document, scene_editor.selection)} at the start")
            sides = {each["side"] for each in chosen}
            offer(self.held_by, (each["name"] for each in everyone if each["side"] not in sides), "Nobody")
            self.held_by.set_value(chosen[0].get("start", {}).get("held_by"))
            self.form.form.rows[_LEADER.key].setVisible(all("group" in each for each in chosen))
            self.form.refresh()

    def _build(self) -> None:
        scene = self._scene_editor.scene
        conditions = [name for name, condition in scene.rules.conditions.items() if condition.given]
        if (scene.system.key, conditions) != self._made_for:
            self._made_for = scene.system.key, conditions
            start = start_fields(conditions)
            self.held_by = ChoiceEditor(attrs.evolve(start[-1], default=None), [])
            self.start = Form(start, special={"held_by": self.held_by})
            self.start.labelled = True
            fields = (attrs.evolve(_START, fields=start), *NATURE, _RESERVE, _LEADER)
            self.form = SharedForm(self._scene_editor, fields, {_START.key: self.start})
            clear_layout(self._holder)
            self._holder.addWidget(self.form)

    def _named(self) -> list[str]:
        return list(self._scene_editor.document.get("order", ()))

    def _set_order(self, order: list[str]) -> None:
        self._scene_editor.edit("Change who acts first", lambda: {**self._scene_editor.document, "order": order})
