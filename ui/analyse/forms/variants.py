"""One variant of a fighter, with its weapons a click away."""

from __future__ import annotations

from functools import partial
from typing import Any

import attrs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit

from simulator.analysis import Build
from simulator.analysis.training import untrained
from simulator.analysis.variants import Variant, changed, drawbacks, fault, hands, name_of, rearmed
from simulator.fight.system import System
from simulator.schema import Data, Field
from simulator.validation import MAX_NAME
from ui.analyse.parts import Choice
from ui.forms.entries import summary
from ui.widgets import Button, Card, IconButton, Label, row, set_role, tip

_CUSTOM = "\0custom"


class VariantCard(Card):
    """Shows a `Variant` of the scene's fighter."""

    edited = Signal(object)
    """The user wants this `Variant` in its place."""
    changed = Signal()
    edit_requested = Signal(object)

    def __init__(self, system: System) -> None:
        super().__init__()
        self.system = system
        self.variant = Variant()
        self._original: Data = {}
        self.name = QLineEdit()
        self.name.setMaxLength(MAX_NAME)
        self.name.setAccessibleName("Variant's name")
        self.name.textEdited.connect(lambda text: self._edit(name=" ".join(text.split())))
        self.edit = Button("Sheet", partial(self.edit_requested.emit, self), "flat")
        self.edit.setToolTip(tip("Edit the whole sheet of this variant"))
        self.remove = IconButton("close", "Remove this variant")
        self.hands = {field.key: Choice(field.label) for field in hands(system)}
        for field in hands(system):
            self.hands[field.key].activated.connect(partial(self._swap, field))
        self.train = QCheckBox("Same skill as with its own weapon")
        self.train.clicked.connect(lambda on: self._edit(train=on))
        self.problem = Label(role="danger", wrap=True)
        self.body.setContentsMargins(6, 5, 6, 6)
        self.body.setSpacing(3)
        self.body.addLayout(row(self.name, self.edit, self.remove, spacing=0))
        for place in range(0, len(self.hands), 2):
            self.body.addLayout(row(*list(self.hands.values())[place : place + 2], spacing=4))
        self.body.addWidget(self.train)
        self.body.addWidget(self.problem)

    @property
    def fighter(self) -> Data:
        """The variant as a whole fighter."""
        return self.build().fighter

    def build(self) -> Build:
        """The same, with its name."""
        return self.variant.build(self.system, self._original)

    def set_fighter(self, fighter: Data) -> None:
        """Change the variant, for the user."""
        self.edited.emit(self.variant.made_like(self.system, self._original, fighter))

    def show_variant(self, variant: Variant, original: Data) -> None:
        """Show a variant of a fighter."""
        if (variant, original) == (self.variant, self._original):
            return
        self.variant, self._original = variant, original
        own = changed(original, variant.changes)
        for field in hands(self.system):
            self._show_hand(field, own.get(field.key))
        if " ".join(self.name.text().split()) != variant.name:
            self.name.setText(variant.name)
        self.name.setPlaceholderText(attrs.evolve(variant, name="").build(self.system, original).name)
        lacking = untrained(self.system, original, own)
        self.train.setChecked(variant.train)
        self.train.setVisible(bool(lacking))
        why = f"The fighter has no skill with the {' or the '.join(lacking)}. Untick to play it untrained."
        self.train.setToolTip(tip(why))
        refusal = fault(self.system, own)
        warnings = () if refusal else drawbacks(self.system, self.fighter)
        self.problem.say(refusal or "\n".join(warnings))
        set_role(self.problem, "danger" if refusal else "warning")
        self.changed.emit()

    def _show_hand(self, field: Field, entry: str | Data | None) -> None:
        assert field.catalogue is not None
        known, own = field.catalogue.load(), isinstance(entry, dict)
        options = [(f"No {field.label.lower()}", ""), *[(f"{name_of(entry).capitalize()} (custom)", _CUSTOM)] * own]
        options += [(each["name"].capitalize(), name) for name, each in known.items()]
        entries = [None, *[entry] * own, *known]
        figures = [summary(field.catalogue, each) if each else "" for each in entries]
        self.hands[field.key].offer(options, _CUSTOM if own else str(entry or "").casefold(), figures)

    def _edit(self, **changes: Any) -> None:
        self.edited.emit(attrs.evolve(self.variant, **changes))

    def _swap(self, field: Field, _place: int) -> None:
        if (entry := self.hands[field.key].currentData()) != _CUSTOM:
            own = changed(self._original, self.variant.changes)
            self.set_fighter(rearmed(self.system, own, field, entry or None))
