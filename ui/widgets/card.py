"""Containers, and shorthand for laying them out."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

Part = QWidget | QLayout | None
"""None stands for empty space that stretches."""


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    """Widgets and layouts side by side."""
    layout = QHBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    """Widgets and layouts one under another."""
    layout = QVBoxLayout()
    _fill(layout, parts, spacing, margin)
    return layout


def clear_layout(layout: QLayout) -> None:
    """Remove all that a layout holds. It is safe to call from a signal of one of those widgets."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear_layout(inner)
            inner.deleteLater()


class Card(QFrame):
    """A rounded box; fill its `body`. Roles: best (outlined) and refused (sunken)."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(10, 7, 10, 7)
        self.body.setSpacing(4)


class ScrollPanel(QScrollArea):
    """A panel that scrolls downwards only; fill its `body`. `width` is the width that it asks for."""

    def __init__(self, width: int = 320, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._width = width
        content = QWidget()
        self.body = column(spacing=8, margin=12)
        content.setLayout(self.body)
        self.setViewport(QWidget())  # To wrap the one that Qt made, PySide would first load every widget class.
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return QSize(self._width, super().sizeHint().height())
