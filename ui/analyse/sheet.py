"""The whole sheet of one variant, shown in the place of the results while it is edited."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.analyse.forms.variants import VariantCard
from ui.analyse.results.panel import WIDTH
from ui.widgets import Button, ElidedLabel, Label, ScrollPanel, clear_layout, column, row, set_role

if TYPE_CHECKING:
    from ui.forms import SheetEditor


class SheetPanel(QWidget):
    """Each valid edit goes straight to the variant's card, and each change on the card shows here."""

    def __init__(self, close: Callable[[], None]) -> None:
        super().__init__()
        self.card: VariantCard | None = None
        self.editor: SheetEditor | None = None
        self.done = Button("Done", close, "primary")
        self.title = ElidedLabel(role="title")
        self.note = Label(role="muted", wrap=True)
        self.scroller = ScrollPanel(WIDTH)
        head = row(column(self.title, self.note, spacing=2), self.done)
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
            from ui.forms import SheetEditor

            self.editor = SheetEditor(card.system, card.fighter, named=False)
            self.editor.changed.connect(card.set_fighter)
            self.editor.checked.connect(self._explain)
            card.changed.connect(self._follow)
            set_role(card, "best")
            self.scroller.body.addWidget(self.editor)
            self.scroller.body.addStretch(1)
            self._follow()
            self._explain()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.done.click()
        else:
            event.ignore()

    def _follow(self) -> None:
        if self.card is not None and self.editor is not None:
            self.editor.follow(self.card.fighter)
            self.title.setText(self.card.build().name)

    def _explain(self) -> None:
        problem = self.editor.problem if self.editor else ""
        self.note.setText(
            f"Not used yet. {problem}" if problem else "A variant: the fighter in the scene stays as it is."
        )
        set_role(self.note, "danger" if problem else "muted")
