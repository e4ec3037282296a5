"""The walk-throughs under Help, and the pages of the manual that they link to."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QWidget

from simulator.resource_folder import RESOURCES
from ui.shell.help import Page, loosen
from ui.widgets import Button, native_keys

_AROUND_PICTURES = 130
"""The margins of the window and of the page, a list's indent and the scroll bar."""


def docs_folder() -> Path:
    """The manual. A wheel carries it inside `resources`, and a clone has it beside that."""
    packed = RESOURCES / "docs"
    return packed if packed.is_dir() else RESOURCES.parent / "docs"


class GuidePage(Page):
    """Shows `docs/<name>.md`, and follows its links."""

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__("", parent, 900)
        self._trail: list[tuple[QUrl, int]] = []
        """The pages that were left, and how far each was scrolled."""
        self._url = QUrl(f"docs/{name}.md")
        self._pictures: dict[str, QImage] = {}
        self.back = Button("Back", self._go_back)
        self.back.setAutoDefault(False)
        self.footer.insertWidget(0, self.back)
        self.text.setOpenLinks(False)
        self.text.anchorClicked.connect(self._follow)
        self._show(self._url)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self._trail.append((self._url, self.text.verticalScrollBar().value()))
            self._show(self._url.resolved(link))
        else:
            QDesktopServices.openUrl(link)

    def _go_back(self) -> None:
        url, scrolled = self._trail.pop()
        self._show(url)
        self.text.verticalScrollBar().setValue(scrolled)

    def _show(self, url: QUrl) -> None:
        self._url, self._pictures = url, {}
        self.back.setEnabled(bool(self._trail))
        try:
            source = _file(url).read_text(encoding="utf-8")
        except OSError:
            source = f"# Page not found\n\nThis copy of Melee Lab has no `{url.path()}`."
        self.text.setMarkdown(native_keys(source))
        document = self.text.document()
        self.setWindowTitle(document.begin().text())
        loosen(document)
        self._fit_pictures()
        self._scroll_to(url.fragment())

    def _scroll_to(self, anchor: str) -> None:
        """Go to the heading that a link names, as a code host spells it."""
        document = self.text.document()
        block = document.begin()
        while anchor and block.isValid():
            words = "".join(each for each in block.text().lower() if each.isalnum() or each in " -_")
            if block.blockFormat().headingLevel() and words.replace(" ", "-") == anchor:
                document.size()  # Lays the whole page out, so that the scroll bar has its range.
                top = document.documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(round(top))
                return
            block = block.next()

    def _fit_pictures(self) -> None:
        """Shrink pictures to the page's width. Qt's own scaling would make their text unreadable."""
        document, ratio = self.text.document(), self.devicePixelRatioF()
        cursor = document.find("\N{OBJECT REPLACEMENT CHARACTER}")
        while not cursor.isNull():
            style = cursor.charFormat().toImageFormat()
            if (name := style.name()) not in self._pictures:
                self._pictures[name] = QImage(str(_file(self._url.resolved(QUrl(name)))))
            if not (picture := self._pictures[name]).isNull():
                width = min(picture.width(), max(100, self.width() - _AROUND_PICTURES))
                fitted = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
                document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
                style.setWidth(width)
                cursor.setCharFormat(style)
            cursor = document.find("\N{OBJECT REPLACEMENT CHARACTER}", cursor)


def _file(url: QUrl) -> Path:
    """The file at a path that is given from the root of the repository."""
    folder, _, rest = url.path().partition("/")
    return (RESOURCES if folder == "resources" else docs_folder()) / rest
