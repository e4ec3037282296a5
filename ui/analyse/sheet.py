"""The whole sheet of one variant, shown in the place of the results while it is edited."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from simulator.analysis.scenes import PLACE_KEYS
from simulator.schema import Data
from ui.analyse.forms.variants import VariantCard
from ui.analyse.results.panel import WIDTH
from ui.widgets import Button, Heading, Label, ScrollPanel, clear_layout, column, row, set_role

if TYPE_CHECKING:
    from ui.setup.forms import SheetEditor

_OUTSIDE = (*PLACE_KEYS, "picture")
"""What a variant keeps from the scene's fighter."""


class SheetPanel(QWidget):
    """Each valid edit goes straight to the variant's card, and each change on the card shows here."""

    def __init__(self, close: Callable[[], None]) -> None:
        super().__init__()
        self.card: VariantCard | None = None
        self.editor: SheetEditor | None = None
        self.done = Button("Done", close, "primary")
        self.note = Label(role="muted", wrap=True)
        self.scroller = ScrollPanel(WIDTH)
        head = row(column(Heading("Variant's sheet"), self.note, spacing=2), self.done)
        head.setStretch(0, 1)
        head.setContentsMargins(12, 10, 12, 0)
        self.setLayout(column(head, self.scroller, spacing=0))

    def set_card(self, card: VariantCard | None) -> None:
        """Edit a variant, or none."""
        if card is self.card:
            return
        if self.card is not None:
            self.card.changed.disconnect(self._follow)
            set_role(self.card, "")
        self.card, self.editor = card, None
        clear_layout(self.scroller.body)
        if card is not None:
            from ui.setup.forms import SheetEditor

            self.editor = SheetEditor(card.system, _sheet_of(card))
            self.editor.changed.connect(self._edited)
            self.editor.checked.connect(self._explain)
            card.changed.connect(self._follow)
            set_role(card, "best")
            self.scroller.body.addWidget(self.editor)
            self.scroller.body.addStretch(1)
            self._explain()

    def _edited(self, sheet: Data) -> None:
        if (card := self.card) is not None:
            if sheet["name"] != card.build().name:
                card.name.setText(sheet["name"])
            outside = {key: value for key, value in card.fighter.items() if key in _OUTSIDE}
            card.set_fighter({**sheet, **outside})

    def _follow(self) -> None:
        if self.card is not None and self.editor is not None:
            self.editor.follow(_sheet_of(self.card))

    def _explain(self) -> None:
        problem = self.editor.problem if self.editor else ""
        self.note.setText(f"Not taken over yet. {problem}" if problem else "The fighter in the scene stays as it is.")
        set_role(self.note, "danger" if problem else "muted")


def _sheet_of(card: VariantCard) -> Data:
    return {"name": card.build().name, **{key: value for key, value in card.fighter.items() if key not in _OUTSIDE}}
