"""A list that is filled from a drop-down: foes, maps or stages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import attrs
from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from simulator.fight.scene import Scene
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene
from ui.analyse import dialogs
from ui.analyse.parts import Choice, order_tabs
from ui.widgets import ElidedLabel, IconButton, Label, clear_layout, column, row, tip
from ui.workspace import Workspace

THIS_SCENE, _FILE = "this scene", "file"


@attrs.frozen(eq=False)
class Pick:
    """Something that can be listed."""

    key: str
    label: str
    source: str
    """Where it is from, such as "example"."""
    load: Callable[[], Any]
    """Called on another thread, when the list is used."""
    rest: bool = False
    """A rest comes before it."""


def scene_picks(scene: Scene) -> list[Pick]:
    """The open scene, and the examples of its system."""
    examples = [each for each in shipped.examples() if each.system == scene.system.key]
    own = Pick(THIS_SCENE, "This scene", "", partial(build_scene, scene.document))
    return [own, *(Pick(each.key, each.name, "example", each.load) for each in examples)]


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

    changed = Signal()

    def __init__(
        self, workspace: Workspace, prompt: str, empty: str, files: bool = False, staged: bool = False
    ) -> None:
        super().__init__()
        self.picks: list[Pick] = []
        self._workspace = workspace
        self._prompt, self._files, self._staged = prompt, files, staged
        self._offered: dict[str, Pick] = {}
        self._empty = Label(empty, "muted", True)
        self._rows = column(spacing=0)
        self.adder = _Adder(prompt)
        self.adder.activated.connect(self._add)
        self.setLayout(column(self._empty, self._rows, self.adder, spacing=1))

    def offer(self, picks: Sequence[Pick], keys: Sequence[str] | None = None) -> None:
        """Say what can be added, and list those with `keys`, or else bring what is listed up to date."""
        offered = self._offered = {pick.key: pick for pick in picks}
        kept = [each for each in self.picks if each.source == _FILE or each.key in offered]
        fresh = [attrs.evolve(offered.get(each.key, each), rest=each.rest) for each in kept]
        self.picks = fresh if keys is None else [offered[key] for key in keys]
        self._show()

    def open(self) -> None:
        """Drop down what can be added."""
        self.adder.setFocus()
        self.adder.showPopup()

    def _add(self) -> None:
        key = self.adder.currentData()
        if key == _FILE:
            folder = self._workspace.path.parent if self._workspace.path else Path.home()
            for path in dialogs.ask_scenes(self, folder):
                if self._staged or all(each.key != str(path) for each in self.picks):
                    self.picks.append(Pick(str(path), path.name, _FILE, partial(load_scene, path)))
        elif key in self._offered:
            self.picks.append(self._offered[key])
        self._show()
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
        del self.picks[place]
        self.adder.setFocus()
        self._show()

    def _raise(self, place: int) -> None:
        """Swap a stage with the one before. Rests stay in their gaps."""
        above, below = self.picks[place - 1 : place + 1]
        self.picks[place - 1 : place + 1] = attrs.evolve(below, rest=above.rest), attrs.evolve(above, rest=below.rest)
        self.adder.setFocus()
        self._show()

    def _rest(self, place: int, on: bool) -> None:
        self.picks[place] = attrs.evolve(self.picks[place], rest=on)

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
        self._empty.setHidden(bool(self.picks))
        taken = set() if self._staged else {pick.key for pick in self.picks}
        free = [pick for pick in self._offered.values() if pick.key not in taken]
        options = [(f"{pick.label} ({pick.source})" if pick.source else pick.label, pick.key) for pick in free]
        self.adder.offer([(self._prompt, ""), *options, *[("A scene file…", _FILE)] * self._files])
        self.adder.setToolTip("")
        order_tabs(self)
        self.changed.emit()
