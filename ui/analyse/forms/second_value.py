"""The second value of a sweep."""

from __future__ import annotations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.analysis import groups, knobs
from simulator.fight.scene import Scene
from simulator.schema import Data
from ui.analyse.parts import Choice, labelled
from ui.widgets import column, tip


class SecondValue(QWidget):
    """One drop-down until a second value is wanted."""

    edited = Signal(object)
    """New values for the keys `by` and `by_values`."""

    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self.group, self.knob, self.typed = Choice("Whose second value"), Choice("Second value to vary"), QLineEdit()
        self.typed.setAccessibleName("Second values to try")
        self.group.setToolTip(tip("Vary a second value too, to see where each value of the first is best"))
        self._chosen = QWidget()
        self._chosen.setLayout(column(labelled("Vary", self.knob), labelled("Values", self.typed)))
        self.setLayout(column(labelled("And in", self.group), self._chosen))
        self.group.currentIndexChanged.connect(self._choose_group)
        self.knob.currentIndexChanged.connect(lambda: self._choose(self.knob.currentData()))
        self.typed.textEdited.connect(lambda text: self.edited.emit({"by_values": text.strip() or None}))

    def show_values(self, scene: Scene, values: Data) -> None:
        """Show a sweep's settings."""
        self._scene, roots, path = scene, groups(scene), values.get("by", "")
        root = max((each for each in roots if path.startswith(f"{each}.")), key=len, default="")
        own = {knob.path: knob for knob in (knobs(scene, root) if root else ())}
        self.group.offer([("Nothing else", ""), *((label, each) for each, label in roots.items())], root)
        self.knob.offer(
            [*[(path, path)] * (path not in own), *((each.label, each.path) for each in own.values())], path
        )
        self._chosen.setVisible(bool(path))
        self.typed.setPlaceholderText(", ".join(map(own[path].text, own[path].suggested())) if path in own else "")
        if self.typed.text().strip() != values.get("by_values", ""):
            self.typed.setText(values.get("by_values", ""))

    def _choose_group(self) -> None:
        own = knobs(self._scene, root) if self._scene and (root := self.group.currentData()) else []
        self._choose(next((knob.path for knob in own if knob.keys), None))

    def _choose(self, path: str | None) -> None:
        self.edited.emit({"by": path, "by_values": None})
