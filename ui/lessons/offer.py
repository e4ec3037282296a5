"""The strip that offers the shipped lessons to a newcomer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from simulator.files import shipped
from ui.widgets import Button, ElidedLabel, IconButton, row, set_role


class LessonOffer(QFrame):
    """It is hidden until the window shows it."""

    def __init__(self, open_lesson: Callable[[shipped.Example], None], dismiss: Callable[[], None]) -> None:
        super().__init__()
        set_role(self, "offer")
        self.buttons = [Button(each.name, partial(open_lesson, each)) for each in shipped.lessons()]
        self.dismiss = IconButton("close", "No, thanks. They stay under Help > Lessons", dismiss)
        layout = row(ElidedLabel("New here? Take a one-minute lesson:"), *self.buttons, None, self.dismiss, spacing=8)
        layout.setContentsMargins(16, 3, 10, 3)
        self.setLayout(layout)
        self.hide()
