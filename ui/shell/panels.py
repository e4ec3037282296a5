"""The splitters that hold a mode's panels around the board."""

from __future__ import annotations

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSplitter, QWidget

from ui.mode import Mode
from ui.widgets import column, set_role

_PLACES = ("left", "right", "below")
_MOST = {"left": 0.3, "right": 0.5, "below": 0.5}
"""The largest share of the window that a panel takes by asking for it."""


class _Dock(QFrame):
    """Holds one panel of each mode, and shows one."""

    def __init__(self) -> None:
        super().__init__()
        set_role(self, "panel")
        self._layout = column()
        self.setLayout(self._layout)
        self.panel: QWidget | None = None

    def hold(self, panel: QWidget | None) -> None:
        if self.panel is not None:
            self.panel.hide()
        self.panel = panel
        if panel is not None:
            if self._layout.indexOf(panel) < 0:
                self._layout.addWidget(panel)
            panel.show()
        self.setVisible(panel is not None)


class Panels(QSplitter):
    """Each mode's panels have the size that they ask for, until the user drags them to another."""

    def __init__(self, stage: QWidget, settings: QSettings, parent: QWidget | None = None) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._settings = settings
        self._mode, self._wide = "", False
        self._docks = {place: _Dock() for place in _PLACES}
        self._middle = QSplitter(Qt.Orientation.Vertical)
        self._middle.addWidget(stage)
        self._middle.addWidget(self._docks["below"])
        for part in (self._docks["left"], self._middle, self._docks["right"]):
            self.addWidget(part)
        for splitter, stretching in ((self, 1), (self._middle, 0)):
            splitter.setStretchFactor(stretching, 1)
            splitter.setChildrenCollapsible(False)
            splitter.setHandleWidth(3)
            splitter.splitterMoved.connect(self._remember)

    def show_mode(self, key: str, mode: Mode) -> None:
        """Show a mode's panels."""
        for place, dock in self._docks.items():
            dock.hold(getattr(mode, place))
        self.rearrange(key, mode)

    def rearrange(self, key: str, mode: Mode) -> None:
        """Give the panels the sizes of a mode's `arrangement`."""
        self._mode, self._wide = f"{key}-{mode.arrangement}".rstrip("-"), mode.arrangement == "wide"
        self._middle.setHidden(mode.arrangement == "whole")
        self._arrange()

    def shown(self) -> dict[str, QWidget]:
        """The panels on show, by place."""
        return {place: dock.panel for place, dock in self._docks.items() if dock.panel is not None}

    def reset(self) -> None:
        """Forget the sizes that the user chose."""
        self._settings.remove("panels")
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        left, right, below = (self._size(place) for place in _PLACES)
        handle = self.handleWidth()
        middle = max(1, self.width() - left - right - handle * (bool(left) + bool(right)))
        self.setSizes([left, 0, self.width() - left - handle] if self._middle.isHidden() else [left, middle, right])
        self._middle.setSizes([max(1, self.height() - below - handle), below])

    def _size(self, place: str) -> int:
        panel = self._docks[place].panel
        if panel is None:
            return 0
        room = self.height() if place == "below" else self.width()
        chosen = str(self._settings.value(f"panels/{self._mode}/{place}", ""))
        if chosen.isdecimal():
            return max(1, min(int(chosen), round(room * 0.8)))
        wanted = panel.sizeHint().height() if place == "below" else panel.sizeHint().width()
        wanted = room if self._wide and place == "right" else wanted
        return max(1, min(wanted, round(room * _MOST[place])))

    def _remember(self) -> None:
        left, _, right = self.sizes()
        moved = {"left": left, "right": right} if self.sender() is self else {"below": self._middle.sizes()[1]}
        for place, size in moved.items():
            if size:
                self._settings.setValue(f"panels/{self._mode}/{place}", size)
