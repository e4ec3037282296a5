"""Dice that are rolled at the table and typed in."""

from __future__ import annotations

import re
from collections import Counter

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from simulator.errors import InputError
from simulator.fight.display import DiceRequest
from simulator.wording import capitalised, listed
from ui.fight.bridge import Bridge
from ui.fight.page import Page
from ui.widgets import Label

_PLAIN_SUM = re.compile(r"\d*d\d+(\+\d*d\d+|[-+]\d+)*", re.IGNORECASE)


def takes_total(request: DiceRequest) -> bool:
    """Whether only the sum of the dice matters."""
    return len(request.sides) > 1 and _PLAIN_SUM.fullmatch(request.notation.replace(" ", "")) is not None


def read_faces(text: str, request: DiceRequest) -> list[int]:
    """The faces that a person typed. A total stands for faces as alike as they can be."""
    words = [word for word in re.split(r"[\s,;+/]+", text) if word]
    if strange := [word for word in words if not (word.isdecimal() and len(word) < 10)]:
        raise InputError(f'"{strange[0][:20]}" is not a number that a die shows')
    numbers, sides = [int(word) for word in words], request.sides
    if len(numbers) == 1 and takes_total(request):
        return _spread(numbers[0], sides)
    if len(numbers) != len(sides):
        wanted = "one number" if len(sides) == 1 else f"{len(sides)} numbers, one for each die"
        raise InputError(f"Type {wanted}" + (", or their total" if takes_total(request) else ""))
    for face, most in zip(numbers, sides, strict=True):
        if not 1 <= face <= most:
            raise InputError(f"A d{most} shows 1 to {most}, not {face}")
    return numbers


def _spread(total: int, sides: tuple[int, ...]) -> list[int]:
    if not len(sides) <= total <= sum(sides):
        raise InputError(f"These dice total {len(sides)} to {sum(sides)}, not {total}")
    faces = [0] * len(sides)
    for done, place in enumerate(sorted(range(len(sides)), key=lambda place: sides[place])):
        faces[place] = min(sides[place], total // (len(sides) - done))
        total -= faces[place]
    return faces


class _Faces(QLineEdit):
    """While it is empty it claims only digits, so that Undo and the other shortcuts still work."""

    def event(self, event: QEvent) -> bool:
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and not self.text() and not event.text().isdecimal():
            event.ignore()
            return False
        return super().event(event)


class DicePage(Page):
    """Asks for one roll."""

    def __init__(self, bridge: Bridge, request: DiceRequest) -> None:
        name = bridge.fight.fighters[request.who].name if request.who >= 0 else "The GM"
        super().__init__(f"{name} rolls", f"{capitalised(request.why)}: {request.notation}")
        self._bridge, self._request = bridge, request
        sides = request.sides
        dice = listed([f"{count}d{size}" for size, count in Counter(sides).items()])
        how = f"Type what the d{sides[0]} shows" if len(sides) == 1 else f"Type the faces of {dice}"
        total = f", or their total ({len(sides)} to {sum(sides)}) before any bonus" if takes_total(request) else ""
        self.detail.say(f"{how}{total}.")
        self.goal = Label(role="strong", wrap=True)
        self.top.insertWidget(2, self.goal)
        self.goal.say(request.goal)
        self.field = _Faces(placeholderText="Such as " + " ".join(str((size + 1) // 2) for size in sides[:12]))
        self.field.setAccessibleName(f"The dice for {request.why}")
        self.field.returnPressed.connect(self._submit)
        self.problem = Label(role="danger", wrap=True)
        self.field.textEdited.connect(self.problem.hide)
        self.body.addWidget(self.field)
        self.body.addWidget(self.problem)
        self.problem.hide()
        self.add_button("Use these dice", self._use, "Enter", "primary", self.body)
        self.add_button("Roll for me", lambda: bridge.give_dice(None), "Enter, with nothing typed", into=self.body)
        only = bridge.typed_players_only
        whose = "Type everyone's dice" if only else "Type only the players' dice"
        self.add_button(whose, lambda: bridge.set_typed_players_only(not only), into=self.body)
        self.add_button("Stop typing dice", lambda: bridge.set_typed(False), "Ctrl+D")

    def first_stop(self) -> QWidget:
        return self.field

    def _submit(self) -> None:
        if self.field.text().strip():
            self._use()
        else:
            self._bridge.give_dice(None)

    def _use(self) -> None:
        try:
            faces = read_faces(self.field.text(), self._request)
        except InputError as error:
            self.problem.say(f"{error.cause}.")
            self.field.selectAll()
        else:
            self._bridge.give_dice(faces)
