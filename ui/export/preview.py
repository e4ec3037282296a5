"""The export dialog's picture of what will be saved."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui import theme
from ui.export import output
from ui.export.job import Job

_MARGIN = 10


class Preview(QWidget):
    """Shows a page, or plays an animation."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.image = QImage()
        self._job: Job | None = None
        self._page = 0
        self._painted_for = QSize()
        self._frames: Iterator[tuple[QImage, int, float]] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self.setMinimumSize(320, 260)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Preview")

    def show_job(self, job: Job | None, page: int = 0) -> None:
        """Show another export, or nothing."""
        self.pause()
        self._job, self._page, self._painted_for = job, page, QSize()
        self.image, self._frames = QImage(), iter(())
        self._advance()

    def pause(self) -> None:
        """Stop playing."""
        self._timer.stop()

    def _advance(self) -> None:
        if self._job is not None and self._job.movie is not None:
            if (frame := next(self._frames, None)) is None:
                self._frames = self._job.movie.frames()
                frame = next(self._frames)
            self.image = frame[0]
            self._timer.start(frame[1])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        pages, ratio = self._job.pages if self._job else None, self.devicePixelRatioF()
        size = pages.size if pages else QSizeF(self.image.size())
        if size.width() > room.width() or size.height() > room.height():
            size = size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if pages is not None and self._painted_for != self.size():
            self._painted_for = self.size()
            self.image = output.image(
                pages, min(1.0 * ratio, 2 * ratio * size.width() / pages.size.width()), self._page
            )
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.current().backdrop)
            if not self.image.isNull():
                place = QRectF(0, 0, size.width(), size.height())
                place.moveCenter(room.center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place.toRect(), self.image)
