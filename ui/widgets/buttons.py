"""Buttons, and the line icons in resources/icons."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton, QWidget

from simulator.resource_folder import RESOURCES
from ui import theme
from ui.widgets.keys import native_keys
from ui.widgets.text import literal, set_role, tip

_ICONS = RESOURCES / "icons"


@cache
def _drawn(name: str, color: str) -> QPixmap:
    source = (_ICONS / f"{name}.svg").read_text("utf-8").replace("currentColor", color)
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source.encode())).render(painter)
    return pixmap


def icon(name: str, color: QColor | None = None) -> QIcon:
    """The icon `resources/icons/<name>.svg`, in the present theme's text colour unless another is given."""
    colors = theme.current()
    result = QIcon(_drawn(name, (color or colors.text).name()))
    faint = colors.muted.darker(160) if colors.dark else colors.border.darker(110)
    result.addPixmap(_drawn(name, faint.name()), QIcon.Mode.Disabled)
    return result


class Button(QPushButton):
    """A push button that Enter presses too. Roles: primary, toggle, segment and flat."""

    def __init__(
        self, text: str, run: Callable[[], object] | None = None, role: str = "", parent: QWidget | None = None
    ) -> None:
        super().__init__(literal(text), parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_role(self, role)
        if run is not None:
            self.clicked.connect(lambda: run())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class FoldButton(Button):
    """The heading of something that folds away. Its arrow follows the theme."""

    def __init__(self, text: str, run: Callable[[], object], parent: QWidget | None = None) -> None:
        super().__init__(text, run, "fold", parent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.show_open(False)
        theme.changed.connect(self._draw)

    def show_open(self, open: bool) -> None:
        """Turn the arrow."""
        self._open = open
        self._draw()

    def _draw(self) -> None:
        self.setIcon(icon("down" if self._open else "right"))


class IconButton(QToolButton):
    """An icon that follows the theme. `label` is its tooltip, and its name for screen readers."""

    def __init__(
        self, name: str, label: str, run: Callable[[], object] | None = None, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._name = name
        self._drawn_as = ("", False)
        self.setIconSize(QSize(16, 16))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_as(name, label)
        if run is not None:
            self.clicked.connect(lambda: run())

    def show_as(self, name: str, label: str) -> None:
        """Change the icon and its label."""
        self._name, label = name, native_keys(label)
        self.setToolTip(tip(label))
        self.setAccessibleName(label)
        self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._draw()
        super().paintEvent(event)

    def _draw(self) -> None:
        wanted = (self._name, theme.current().dark)
        if wanted != self._drawn_as:
            self._drawn_as = wanted
            self.setIcon(icon(self._name))
