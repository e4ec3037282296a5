"""The strip along the top: what is open, the modes, and the overlay toggles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from simulator.fight.scene import Scene
from simulator.fight.state import Fight
from simulator.fight.system import Overlay
from ui.widgets import Button, ElidedLabel, clear_layout, column, native_keys, row, set_role, tip


class Header(QFrame):
    """It only shows and reports; the window decides."""

    mode_clicked = Signal(str)
    overlay_clicked = Signal(str)

    def __init__(self, modes: Mapping[str, str], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        set_role(self, "header")
        self.title = ElidedLabel(role="title")
        self.facts = ElidedLabel(role="muted")
        self.description = ElidedLabel(role="muted")
        self.modes = {key: self._mode_button(key, label, n) for n, (key, label) in enumerate(modes.items(), 1)}
        self.toggles: dict[str, Button] = {}
        self._overlays: tuple[Overlay, ...] = ()
        self._toggle_row = row()
        naming, viewing = QWidget(), QWidget()
        naming.setLayout(row(self.title, self.facts, None, spacing=10))
        viewing.setLayout(row(None, self._toggle_row))
        naming.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(naming, row(*self.modes.values(), spacing=4), viewing, spacing=16)
        top.setStretch(0, 1)
        top.setStretch(2, 1)
        layout = column(top, self.description, spacing=3)
        layout.setContentsMargins(16, 6, 16, 8)
        self.setLayout(layout)

    def show_scene(self, scene: Scene, fight: Fight | None) -> None:
        """Name a scene, and the round and seed of the fight on it, if one is on show."""
        facts = [scene.system.key]
        if fight is not None:
            facts += [f"round {fight.round}" if fight.round else "not begun"]
            # A fight from a batch has a seed of some thirty digits, which would crowd out the title.
            facts += [f"seed {fight.seed}"] if abs(fight.seed) < 10**10 else []
        self.title.setText(scene.name)
        self.facts.setText(" · ".join(facts))
        self.facts.setMinimumWidth(min(self.facts.sizeHint().width(), 250))
        self.facts.setToolTip("" if fight is None else f"Seed {fight.seed}")
        self.description.say(scene.description)

    def show_mode(self, key: str) -> None:
        """Mark the active mode."""
        for each, button in self.modes.items():
            button.setChecked(each == key)

    def show_overlays(self, overlays: tuple[Overlay, ...], on: Sequence[str]) -> None:
        """Offer these overlays, with those whose keys are in `on` switched on."""
        if overlays != self._overlays:
            self._overlays = overlays
            clear_layout(self._toggle_row)
            self.toggles = {overlay.key: self._toggle(overlay) for overlay in overlays}
        for key, button in self.toggles.items():
            button.setChecked(key in on)

    def _mode_button(self, key: str, label: str, number: int) -> Button:
        button = Button(label, lambda: self.mode_clicked.emit(key), "segment")
        button.setCheckable(True)
        button.setToolTip(tip(native_keys(f"{label} (Ctrl+{number})")))
        return button

    def _toggle(self, overlay: Overlay) -> Button:
        button = Button(
            f"{overlay.label}  {overlay.shortcut}", lambda: self.overlay_clicked.emit(overlay.key), "toggle"
        )
        button.setCheckable(True)
        meanings = [text for _, text in overlay.legend]
        button.setToolTip(tip("\n".join(["For the selected fighter, or the one under the pointer:", *meanings])))
        self._toggle_row.addWidget(button)
        return button
