"""A list that is filled from a drop-down: foes, maps or stages."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import attrs
from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from simulator.schema import Data
from ui.analyse import dialogs
from ui.analyse.parts import Choice, order_tabs
from ui.widgets import ElidedLabel, IconButton, Label, clear_layout, column, row, tip
from ui.workspace import Workspace

_FILE = -1


@attrs.frozen
class Pick:
    """Something that can be listed."""

    label: str
    source: str
    """Where it is from, such as "example"."""
    value: str | Data
    """What a study holds for it."""
    kind: str = "map"
    """In a gauntlet: a "foe", a "group" or a "map"."""
    rest: bool = False
    """A rest comes before it."""


class _Adder(Choice):
    """Each choice adds something, so keys open the list rather than step through it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) or event.text() in (" ", "\r") or event.text().isalnum():
            self.showPopup()
            if event.text().isalnum():
                self.view().keyboardSearch(event.text())
        else:
            event.ignore()


class PickList(QWidget):
    """With `files`, scene files can be added. With `staged`, it is ordered, allows repeats, and has rests."""

    edited = Signal(object)
    """The `Pick`s that the user wants listed."""

    def __init__(self, workspace: Workspace, prompt: str, files: bool = False, staged: bool = False) -> None:
        super().__init__()
        self.picks: list[Pick] = []
        self._workspace = workspace
        self._prompt, self._files, self._staged = prompt, files, staged
        self._offered: list[Pick] = []
        self._empty = Label(role="muted", wrap=True)
        self._rows = column(spacing=0)
        self.adder = _Adder(prompt)
        self.adder.activated.connect(self._add)
        self.setLayout(column(self._empty, self._rows, self.adder, spacing=1))

    def show_picks(self, picks: list[Pick], offered: list[Pick], empty: str = "") -> None:
        """Say what is listed, what can be added, and what an empty list means."""
        self._empty.say("" if picks else empty)
        if (picks, offered) != (self.picks, self._offered):
            self.picks, self._offered = picks, offered
            self._show()

    def open(self) -> None:
        """Drop down what can be added."""
        self.adder.setFocus()
        self.adder.showPopup()

    def _add(self) -> None:
        place, added = self.adder.currentData(), []
        self.adder.setCurrentIndex(0)
        if place == _FILE:
            folder = self._workspace.folder or Path.home()
            added = [Pick(path.name, "file", {"file": str(path)}) for path in dialogs.ask_scenes(self, folder)]
        elif place is not None:
            added = [self._offered[place]]
        if added := [each for each in added if self._staged or each not in self.picks]:
            self.edited.emit([*self.picks, *added])
            QTimer.singleShot(0, self, self._keep_in_sight)

    def _keep_in_sight(self) -> None:
        """A new line pushes the drop-down on, perhaps out of the panel."""
        area = self.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area is not None:
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            area.ensureWidgetVisible(self.adder, 0, 30)

    def _remove(self, place: int) -> None:
        self.adder.setFocus()
        self.edited.emit([*self.picks[:place], *self.picks[place + 1 :]])

    def _raise(self, place: int) -> None:
        """Swap a stage with the one before. Rests stay in their gaps."""
        above, below = self.picks[place - 1 : place + 1]
        swapped = attrs.evolve(below, rest=above.rest), attrs.evolve(above, rest=below.rest)
        self.adder.setFocus()
        self.edited.emit([*self.picks[: place - 1], *swapped, *self.picks[place + 1 :]])

    def _rest(self, place: int, on: bool) -> None:
        self.picks[place] = attrs.evolve(self.picks[place], rest=on)  # The rows then stay, and so does the focus.
        self.edited.emit(list(self.picks))

    def _show(self) -> None:
        clear_layout(self._rows)
        for place, pick in enumerate(self.picks):
            if self._staged and place:
                rest = QCheckBox("Rest and repair")
                rest.setAccessibleName(f"Rest before stage {place + 1}")
                rest.setToolTip(tip("The party rests between these two stages, as its rule system allows"))
                rest.setStyleSheet("QCheckBox { margin-left: 16px; }")
                rest.setChecked(pick.rest)
                rest.toggled.connect(partial(self._rest, place))
                self._rows.addWidget(rest)
            name = f"{place + 1}. {pick.label}" if self._staged else pick.label
            line = row(ElidedLabel(name, "strong" * self._staged), Label(pick.source, "muted"), spacing=4)
            line.setStretch(0, 1)
            if self._staged and place:
                line.addWidget(IconButton("up", f"Move {name} up", partial(self._raise, place)))
            line.addWidget(IconButton("close", f"Remove {name}", partial(self._remove, place)))
            self._rows.addLayout(line)
        free = [(n, pick) for n, pick in enumerate(self._offered) if self._staged or pick not in self.picks]
        options = [(f"{pick.label} ({pick.source})" if pick.source else pick.label, n) for n, pick in free]
        self.adder.offer([(self._prompt, None), *options, *[("A scene file…", _FILE)] * self._files])
        self.adder.setToolTip("")
        order_tabs(self)
