"""The tools under the board, with the options and the hint of the one in use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from ui.setup.panels.annotation_bar import AnnotationBar
from ui.setup.toolbox import CHOICES, WIDEST_BRUSH, Toolbox
from ui.setup.tools.terrain import TERRAIN
from ui.widgets import Button, ElidedLabel, IconButton, Label, NumberField, column, row, tip


def _number(name: str, suffix: str, high: int, value: int) -> NumberField:
    field = NumberField(name)
    field.setRange(1, high)
    field.setValue(value)
    field.setSuffix(suffix)
    return field


def _tool_button(icon: str, text: str, help: str, run: Callable[[], object]) -> IconButton:
    button = IconButton(icon, help, run)
    button.setText(text)
    button.setIconSize(QSize(18, 18))
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    return button


class ToolBar(QWidget):
    """It keeps one height, so that the board stays put when the tool changes."""

    def __init__(self, tools: Toolbox) -> None:
        super().__init__()
        self._tools, edits = tools, tools.scene_editor.workspace.edits
        self.buttons = {
            key: _tool_button(key, each.label, f"{each.label} ({each.shortcut})", partial(tools.use, key))
            for key, each in CHOICES.items()
            if each.shortcut
        }
        self.undo = _tool_button("undo", "Undo", "Undo", edits.undo)
        self.redo = _tool_button("redo", "Redo", "Redo", edits.redo)
        self.terrain = {key: Button(label, partial(tools.set_terrain, key), "chip") for key, label in TERRAIN.items()}
        for number, button in enumerate(self.terrain.values(), 1):
            button.setToolTip(tip(f"{button.text()} ({number})"))
        for each in (*self.buttons.values(), *self.terrain.values()):
            each.setCheckable(True)
        self.brush = _number("Brush width", " wide", WIDEST_BRUSH, tools.brush.width)
        self.span = _number("Printed cells along the drag", " across", 100, tools.align.span)
        self.outline = QCheckBox("Outline only")
        self.hint, self._short_hint = Label(role="detail", wrap=True), ElidedLabel(role="detail")
        self.annotating = AnnotationBar(tools.annotate)
        options = QWidget()
        line = row(*self.terrain.values(), self.brush, self.outline, self.span, self.hint, self._short_hint, spacing=5)
        line.addWidget(self.annotating, 1)
        for hint in (self.hint, self._short_hint):
            line.setStretchFactor(hint, 1)
        options.setLayout(line)
        options.setFixedHeight(2 * self.fontMetrics().height() + 4)
        layout = column(row(*self.buttons.values(), None, self.undo, self.redo, spacing=2), options, None, spacing=4)
        layout.setContentsMargins(10, 6, 10, 2)
        self.setLayout(layout)
        self.brush.valueChanged.connect(tools.set_width)
        self.span.valueChanged.connect(partial(setattr, tools.align, "span"))
        self.outline.clicked.connect(tools.toggle_outline)
        tools.changed.connect(self._refresh)
        tools.scene_editor.changed.connect(self.annotating.refresh)
        tools.scene_editor.workspace.history_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        tools, key, edits = self._tools, self._tools.key, self._tools.scene_editor.workspace.edits
        painting = key in ("brush", "rectangle")
        for each, button in self.buttons.items():
            button.setChecked(each == key)
        for symbol, chip in self.terrain.items():
            chip.setVisible(painting)
            chip.setChecked(symbol == tools.brush.symbol)
        self.brush.setVisible(key == "brush")
        self.brush.setValue(tools.brush.width)
        self.outline.setVisible(key == "rectangle")
        self.outline.setChecked(tools.rectangle.outline)
        self.annotating.setVisible(key == "annotate")
        self.span.setVisible(key == "align")
        self.hint.say("" if painting else CHOICES[key].hint)
        self._short_hint.say(CHOICES[key].hint if painting else "")
        self.undo.setEnabled(edits.canUndo())
        self.redo.setEnabled(edits.canRedo())
        self.undo.show_as("undo", f"Undo {edits.undoText()}".strip())
        self.redo.show_as("redo", f"Redo {edits.redoText()}".strip())
