"""What Set up has to say about the map: who is cut off, which doors are faulty, and which may be windows."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from simulator.fight.scene import Scene
from simulator.files.documents import fighter_path
from simulator.files.map_table import map_warnings
from simulator.files.stranded import stranded_warnings
from simulator.wording import counted, listed
from ui.setup.edits.segments import make
from ui.setup.scene_editor import SceneEditor
from ui.widgets import Button, Label, column

_SLICE_S = 0.008


class Cautions(QWidget):
    """The search for stranded fighters runs in slices between events, so an edit never waits for it."""

    found = Signal()
    """The search is over, and `stranded` is not empty."""

    def __init__(self, scene_editor: SceneEditor) -> None:
        super().__init__()
        self._scene_editor = scene_editor
        self.stranded: list[str] = []
        self._search: Iterator[str] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._go_on)
        self.warnings, self.offer = Label(role="warning", wrap=True), Label(role="muted", wrap=True)
        self.windows = Button("Make them windows", lambda: make_windows(scene_editor))
        self.setLayout(column(self.warnings, self.offer, self.windows))

    def look_at(self, scene: Scene) -> None:
        """Start anew on the scene editor's scene."""
        just_imported = self._scene_editor.workspace.path is None and not scene.entries
        ajar = sum(door.open for door in scene.board.doors) if just_imported else 0
        self.offer.say(f"The map has {counted(ajar, 'open door')}. Some map makers save windows so." if ajar else "")
        self.windows.setVisible(bool(ajar))
        self.stranded, self._search = [], stranded_warnings(scene)
        self._timer.start()
        self._go_on()
        self._show()

    def _go_on(self) -> None:
        until = monotonic() + _SLICE_S
        for warning in self._search:
            if warning:
                self.stranded.append(warning)
            if monotonic() > until:
                return
        self._timer.stop()
        if self.stranded:
            self._show()
            self.found.emit()

    def _show(self) -> None:
        scene = self._scene_editor.scene
        lines = [f"{each.partition(': ')[2].capitalize()}." for each in map_warnings(scene.board)]
        names = [
            fighter["name"]
            for number, fighter in enumerate(scene.document["fighters"] if self.stranded else (), 1)
            for start in [f"{fighter_path(number, fighter)}: "]
            if any(each.startswith(start) for each in self.stranded)
        ]
        if names:
            who = listed(names) if len(names) <= 3 else counted(len(names), "fighter")
            lines.insert(0, f"{who} can reach no enemy where they now stand, even with every door open.")
        self.warnings.say("\n".join(lines))
        self.setVisible(bool(lines or self.offer.text()))


def make_windows(scene_editor: SceneEditor) -> None:
    """Turn every open door into a low barrier."""
    table = scene_editor.document["map"]
    segments = [
        make("low", each["from"], each["to"]) if each["kind"] == "door" and each.get("open") else each
        for each in table["segments"]
    ]
    scene_editor.set_map("Make windows of the open doors", {**table, "segments": segments})
