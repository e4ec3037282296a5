"""How each fighter played, in words, with a button to keep that as its plan."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from simulator.analysis import Play
from simulator.analysis.fit.words import TITLE, grouped
from simulator.wording import capitalised
from ui.widgets import Button, Heading, Label, column, row, tip

_MOST_ROWS = 12


class _Row(QWidget):
    def __init__(self, view: PlayView) -> None:
        super().__init__()
        self.plays: Sequence[Play] = ()
        self.who, self.words = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.keep = Button("Keep as plan", lambda: view.keep_requested.emit(self.plays))
        self.keep.setToolTip(tip("Add the orders that the fit found to the plan in the scene"))
        line = row(column(self.who, self.words, spacing=0))
        line.setStretch(0, 1)
        line.addWidget(self.keep, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)


class PlayView(QWidget):
    """A row for each group of fighters who played alike. Rows are reused, so the focus outlasts an update."""

    keep_requested = Signal(object)
    """Some `Play`s are to become their fighters' plans."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[_Row] = []
        self._list, self._more = column(spacing=6), Label(role="muted", wrap=True)
        self.setLayout(column(Heading(TITLE), self._list, self._more, spacing=4))

    def show_plays(self, plays: Sequence[Play], keepable: Sequence[Play]) -> None:
        """Tell of `plays`, and offer to keep those that are `keepable`."""
        groups = grouped(plays)
        shown = groups[:_MOST_ROWS]
        while len(self.rows) < len(shown):
            self.rows.append(_Row(self))
            self._list.addWidget(self.rows[-1])
        for line, (heading, own) in zip(self.rows, shown, strict=False):
            line.plays = [play for play in own if play in keepable]
            line.who.setText(heading)
            line.words.setText(f"{capitalised(own[0].words)}.")
            line.keep.setAccessibleName(f"Keep as the plan of {heading}")
            line.keep.setVisible(bool(line.plays))
        for place, line in enumerate(self.rows):
            line.setVisible(place < len(shown))
        self._more.say(f"The report lists {len(groups) - len(shown)} more." if len(groups) > len(shown) else "")
        self.setHidden(not plays)
