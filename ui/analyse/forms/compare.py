"""Which build wins?"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import attrs
from PySide6.QtCore import Signal

from simulator.analysis import Result, Sample
from simulator.analysis.opponents import Opponents
from simulator.analysis.questions import Question
from simulator.analysis.scenes import PLACE_KEYS
from simulator.analysis.variants import Variant, alternatives
from simulator.files.encounter_keys import PART_KEYS
from simulator.schema import Data
from ui.analyse.forms.base import MENU, Form
from ui.analyse.forms.variants import VariantCard
from ui.analyse.parts import Link
from ui.mode import Command
from ui.widgets import Button, Heading, column, row, tip
from ui.workspace import Workspace

MOST_VARIANTS = 12


class CompareForm(Form):
    """A card for each variant. Variants are changes, so they stay when another fighter is chosen."""

    tables_suffice = True
    edit_requested = Signal(object)
    """The sheet of a `VariantCard` is to be shown, or with None, put away."""

    def __init__(self, workspace: Workspace, question: Question) -> None:
        super().__init__(workspace, question)
        self.cards: list[VariantCard] = []
        self._cards = column(spacing=4)
        self.clone = Button("Clone", self._clone, "flat")
        self.clone.setToolTip(tip("Add a copy of the last variant"))
        self.body.addLayout(column(row(Heading("Variants"), None, self.clone), self._cards, spacing=0))

    def first_values(self, known: Opponents | None) -> Data:
        scene, variants = self.workspace.scene, [Variant(), Variant()]
        if original := self._fighter(self.subjects()[1] or (scene.entries[0].name if scene.entries else "")):
            variants[1] = Variant().made_like(
                scene.system, original, next(alternatives(scene.system, original), original)
            )
        return super().first_values(known) | {"variants": [each.data() for each in variants]}

    def refresh(self) -> None:
        system, original = self.workspace.scene.system, self._fighter(self.fighter_name())
        variants = [Variant.of(system, each) for each in self.values.get("variants", [{}])] if original else []
        while self.cards and (len(self.cards) > len(variants) or self.cards[0].system is not system):
            self.edit_requested.emit(None)
            card = self.cards.pop()
            self._cards.removeWidget(card)
            card.hide()
            card.deleteLater()
        for place, variant in enumerate(variants):
            if place == len(self.cards):
                self.cards.append(card := VariantCard(system))
                card.edited.connect(partial(self._replace, place))
                card.edit_requested.connect(self.edit_requested)
                card.remove.clicked.connect(partial(self._remove, place))
                self._cards.addWidget(card)
            self.cards[place].show_variant(variant, original)
            self.cards[place].remove.setEnabled(len(variants) > (1 if self.values.get("gear") else 2))
        self.clone.setEnabled(0 < len(variants) < MOST_VARIANTS)

    def samples(self, result: Result) -> list[tuple[str, Sample]]:
        rows = result.tables[0].rows[:MOST_VARIANTS]
        return [(f"{row[0].text}: a loss or draw", row[-1].sample) for row in rows if row[-1].sample]

    def deeds(self, result: Result) -> list[Link]:
        return [("Try the other rulings", self.rulings_requested.emit)]

    def row_deeds(self, result: Result) -> dict[str, list[Link | None]]:
        name, sheets = result.data["fighter"], {each["name"]: each["sheet"] for each in result.data["variants"]}
        now, grid = self._fighter(name), result.tables[0]
        links: list[Link | None] = [
            ("Apply", partial(self._apply, name, build, sheets[build]))
            if now and _with_sheet(now, sheets[build]) != now
            else None
            for build in (row[0].text for row in grid.rows)
        ]
        return {grid.key: links}

    def commands(self) -> list[Command]:
        entry = partial(Command, section=2)
        commands = [entry("analyse.clone", MENU, "Clone a variant", self._clone, enabled=self.clone.isEnabled)]
        for n, card in enumerate(self.cards):
            name, remove = card.build().name, card.remove
            apply = partial(self._apply_card, card)
            commands += [
                entry(f"analyse.edit_{n}", f"{MENU}/Edit a variant's sheet", name, card.edit.click),
                entry(f"analyse.apply_{n}", f"{MENU}/Apply a variant to the scene", name, apply),
                entry(f"analyse.remove_{n}", f"{MENU}/Remove a variant", name, remove.click, "", remove.isEnabled),
            ]
        return commands + super().commands()

    def _fighter(self, name: str) -> Data:
        return next((each for each in self.workspace.scene.document["fighters"] if each["name"] == name), {})

    def _set_variants(self, variants: Sequence[Variant]) -> None:
        self.set(variants=[each.data() for each in variants])

    def _replace(self, place: int, variant: Variant) -> None:
        self._set_variants([variant if n == place else card.variant for n, card in enumerate(self.cards)])

    def _clone(self) -> None:
        self._set_variants([*(card.variant for card in self.cards), attrs.evolve(self.cards[-1].variant, name="")])
        self.cards[-1].show()
        self.cards[-1].name.setFocus()

    def _remove(self, place: int) -> None:
        self._set_variants([card.variant for n, card in enumerate(self.cards) if n != place])
        self.clone.setFocus()

    def _apply_card(self, card: VariantCard) -> None:
        self._apply(self.fighter_name(), card.build().name, card.fighter)

    def _apply(self, name: str, build: str, sheet: Data) -> None:
        system, old, text = self.workspace.scene.system, self._fighter(name), f"Apply {build} to {name}"
        if _with_sheet(old, sheet) == old:
            return
        self.workspace.edits.beginMacro(text)
        try:
            if name == self.fighter_name():  # Or the variants would take on this build's changes.
                self._set_variants([each.variant.kept(system, old, _with_sheet(old, sheet)) for each in self.cards])
            self.change_fighter(name, text, lambda old: _with_sheet(old, sheet))
        finally:
            self.workspace.edits.endMacro()


def _with_sheet(old: Data, sheet: Data) -> Data:
    own = ("picture", *PLACE_KEYS, *PART_KEYS)
    return {key: old[key] for key in own if key in old} | {key: sheet[key] for key in sheet if key not in own}
