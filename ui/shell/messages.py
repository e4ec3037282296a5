"""How the window tells the user something without stopping them."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from simulator.wording import shortened
from ui.widgets import IconButton, Label, row, set_role

_LONGEST = 900


class Banner(QFrame):
    """An error, which stays until it is dismissed."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        set_role(self, "banner")
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss = IconButton("close", "Dismiss", self.hide)
        layout = row(self.label, self.dismiss)
        layout.setContentsMargins(16, 6, 10, 6)
        self.setLayout(layout)
        self.hide()

    def tell(self, text: str) -> None:
        """Show a message in place of the last."""
        self.label.setText(shortened(text, _LONGEST))
        self.show()


class Toast(Label):
    """A message that floats at the top of `over` for a while. If `over` is hidden, it is at the window's foot."""

    def __init__(self, over: QWidget) -> None:
        super().__init__("", "toast", True, over)
        self._over = over
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        over.installEventFilter(self)
        self.hide()

    def tell(self, text: str) -> None:
        """Show a message in place of the last."""
        self.setText(shortened(text, _LONGEST))
        self.setParent(self._over if self._over.isVisibleTo(self._over.window()) else self._over.window())
        self._place()
        self.setVisible(bool(text))
        self.raise_()
        self._timer.start(2500 + 55 * len(self.text()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._place()
        return False

    def _place(self) -> None:
        self.ensurePolished()
        longest = max(self.fontMetrics().horizontalAdvance(line) for line in self.text().split("\n"))
        room = (self.parentWidget() or self._over).width()
        width = min(longest + 40, max(120, room - 48))
        height = self.heightForWidth(width)
        top = 20 if self.parentWidget() is self._over else self.window().height() - height - 10
        self.setGeometry((room - width) // 2, top, width, height)
