"""The panel under the board: transport, timeline and log."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QSlider, QStyle, QToolTip, QWidget

from ui import theme
from ui.fight.bridge import SPEEDS, Bridge
from ui.fight.log_view import LogView
from ui.mode import Command
from ui.models.log import LogModel
from ui.widgets import Button, IconButton, column, native_keys, row, tip

_TRANSPORT = (
    ("fight.undo", "undo", "Undo your last decision (Ctrl+Z)"),
    ("fight.redo", "redo", "Redo (Ctrl+Y)"),
    ("fight.back", "back", "One step back (,)"),
    ("fight.autoplay", "play", "Autoplay: bots play everyone (F5)"),
    ("fight.step", "step", "One step on (.)"),
    ("fight.restart_new", "restart", "Restart with new dice (Ctrl+Shift+R)"),
)
_MARK = 5
"""Half the width of a mark on the timeline."""


class Scrubber(QSlider):
    """A slider that jumps to wherever it is clicked."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(60, 28)
        self.marks: dict[int, str] = {}

    def set_marks(self, marks: dict[int, str]) -> None:
        """Point out some moments, each with the text of its tooltip."""
        self.marks = marks
        self.update()

    def x_of(self, index: int) -> int:
        """Where a moment lies."""
        return 6 + QStyle.sliderPositionFromValue(0, self.maximum(), index, self.width() - 12)

    def _mark_at(self, x: float) -> int | None:
        near = [index for index in self.marks if abs(self.x_of(index) - x) <= _MARK]
        return min(near, key=lambda index: abs(self.x_of(index) - x), default=None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.current().danger)
            for x in map(self.x_of, self.marks):
                painter.drawPolygon([QPointF(x - _MARK, 0), QPointF(x + _MARK, 0), QPointF(x, _MARK + 3)])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._mark_at(event.pos().x())) is not None:
            QToolTip.showText(event.globalPos(), tip(self.marks[index]), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (index := self._mark_at(event.position().x())) is not None:
            self.setValue(index)
        else:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            along = round(event.position().x()) - 6
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - 12))


class TimelinePanel(QWidget):
    """Its buttons stand for menu commands, which `run` runs by key."""

    speed_chosen = Signal(str)

    def __init__(self, bridge: Bridge, run: Callable[[str], None], commands: Callable[[], list[Command]]) -> None:
        super().__init__()
        self._bridge, self._commands = bridge, commands
        self.buttons = {key: IconButton(name, label, partial(run, key)) for key, name, label in _TRANSPORT}
        self.slider = Scrubber()
        self.slider.valueChanged.connect(bridge.seek)
        self.speed = QComboBox()
        self.speed.addItems(list(SPEEDS))
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.setToolTip(tip("How fast bots play"))
        self.speed.setAccessibleName("Speed")
        self.speed.textActivated.connect(self.speed_chosen)
        self.typed = Button("Type dice", partial(run, "fight.typed"), "toggle")
        self.typed.setCheckable(True)
        self.typed.setToolTip(tip(native_keys("Roll at the table and type each result (Ctrl+D)")))
        self.chance = Button("Win chance", partial(run, "fight.win_chance"), "toggle")
        self.chance.setCheckable(True)
        self.chance.setToolTip(tip("Play the rest of the fight many times, and plot who wins along the timeline"))
        self.log = LogModel(self)
        self.log_view = LogView(self.log)
        self.log_view.moment_chosen.connect(bridge.seek)
        self.reading = row(self.log_view)
        """The log, and the win chance beside it."""
        bar = row(row(*self.buttons.values(), spacing=0), self.slider, self.speed, self.typed, self.chance, spacing=8)
        bar.setStretch(1, 1)
        layout = column(bar, self.reading, spacing=4)
        layout.setContentsMargins(12, 8, 12, 4)
        self.setLayout(layout)
        bridge.changed.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(600, max(170, min(230, self.window().height() // 4)))

    def _refresh(self) -> None:
        bridge = self._bridge
        self.log.follow(bridge.past)
        self.slider.blockSignals(True)
        self.slider.setRange(0, bridge.index + bridge.ahead)
        self.slider.setValue(bridge.index)
        self.slider.blockSignals(False)
        self.slider.setToolTip(f"Step {bridge.index} of {bridge.index + bridge.ahead}")
        self.speed.setCurrentText(bridge.speed)
        self.typed.setChecked(bridge.typed)
        _, name, label = _TRANSPORT[3]
        label = "Play, until a decision is yours (F5)" if bridge.ready else label
        self.buttons["fight.autoplay"].show_as(*(("pause", "Pause (F5)") if bridge.running else (name, label)))
        for command in self._commands():
            if command.key in self.buttons:
                self.buttons[command.key].setEnabled(command.enabled is None or command.enabled())
