"""Labels that show text as it is written."""

from __future__ import annotations

import html

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget


def tip(text: str) -> str:
    """Plain text made safe for a tooltip, which Qt would otherwise read as HTML."""
    return f'<p style="white-space:pre-wrap">{html.escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """Plain text made safe for a button, tab or menu entry, where `&` marks an access key."""
    return text.replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    """Pick a widget's look from the style sheet; see `ui.shell.style` for the roles."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


class Label(QLabel):
    """Plain text. Roles: title, strong, muted, small, detail (small and muted), accent, warning, danger and good."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # Or one long word would widen the panel.
        set_role(self, role)

    def say(self, text: str) -> None:
        """Set the text, and take up no room while there is none."""
        self.setText(text)
        if not text or self.parentWidget() is not None:
            self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that ends in an ellipsis where it does not fit, and then shows the whole in a tooltip."""

    _cut_at = Qt.TextElideMode.ElideRight

    def __init__(self, text: str = "", role: str = "", parent: QWidget | None = None) -> None:
        super().__init__(text, role, False, parent)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        return QSize(self.fontMetrics().horizontalAdvance(self._line()) + 2, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), int(self.alignment()), self._shown())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._shown() != self._line():
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)

    def _line(self) -> str:
        return self.text().replace("\n", " ")

    def _shown(self) -> str:
        return self.fontMetrics().elidedText(self._line(), self._cut_at, self.contentsRect().width())


class NameLabel(ElidedLabel):
    """It shortens the middle, since names often differ only in a last number."""

    _cut_at = Qt.TextElideMode.ElideMiddle


class Heading(ElidedLabel):
    """The small capitals above a section of a panel."""

    def __init__(self, text: str = "", parent: QWidget | None = None) -> None:
        super().__init__(text, "heading", parent)

    def setText(self, text: str) -> None:
        super().setText(text.upper())
