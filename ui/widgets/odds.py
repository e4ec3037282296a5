"""The odds and modifiers of one option."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from simulator.fight.display import Odds, Preview
from ui.widgets.card import column, row
from ui.widgets.histogram import DamageHistogram
from ui.widgets.text import Label

_NO_BREAK = "\N{NO-BREAK SPACE}"


class OddsView(QWidget):
    """A preview's figures, its damage and damage back, and its modifiers. It hides the parts that are empty."""

    def __init__(self, preview: Preview | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.figures = Label(role="small", wrap=True)
        self.damage, self.damage_back = DamageHistogram(), DamageHistogram(caption="back")
        self.modifiers = Label(role="detail", wrap=True)
        self.setLayout(column(self.figures, row(self.damage, self.damage_back, spacing=14), self.modifiers, spacing=3))
        self.set_preview(preview)

    def set_preview(self, preview: Preview | None, peak: float = 0.0) -> None:
        """Show a preview, or nothing. `peak` is as for `DamageHistogram.set_damage`."""
        preview = preview or Preview()
        odds = preview.odds or Odds()
        figures = (f"{name} {value}" for name, value in odds.figures)
        self.figures.say("   ".join(each.replace(" ", _NO_BREAK) if len(each) < 34 else each for each in figures))
        self.damage.set_damage(odds.damage, odds.lethal, peak)
        self.damage.setVisible(bool(self.damage.bars))
        self.damage_back.set_damage(odds.damage_back, odds.lethal_back, peak)
        self.damage_back.setVisible(bool(self.damage_back.bars))
        self.modifiers.say("\n".join(preview.modifiers))

    @property
    def empty(self) -> bool:
        """Whether there is nothing to show."""
        return not (self.figures.text() or self.damage.bars or self.damage_back.bars or self.modifiers.text())
