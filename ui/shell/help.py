"""The pages of the Help menu."""

from __future__ import annotations

import html
from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QKeySequence, QTextCursor, QTextDocument, QTextLength, QTextOption, QTextTable
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QWidget

from simulator import rules
from simulator.files import shipped
from ui import theme
from ui.mode import Command
from ui.shell.menus import keys_of
from ui.widgets import Button, column, row

_BOARD_KEYS = (
    ("Move the cursor", "Arrow keys"),
    ("Click the cell under the cursor", "Enter"),
    ("Cancel", "Esc"),
)


class Page(QDialog):
    """A page to read beside the window, with a search field."""

    def __init__(self, title: str, parent: QWidget, width: int = 820, height: int = 640) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QTextBrowser()
        self.text.setOpenExternalLinks(True)
        self.text.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.text.document().setDocumentMargin(16)
        self.search = QLineEdit(placeholderText="Find (Enter for the next)")
        self.search.returnPressed.connect(self._find)
        close = Button("Close", self.close)
        close.setAutoDefault(False)
        self.footer = row(self.search, close)
        self.setLayout(column(self.text, self.footer, spacing=10, margin=12))
        self.resize(width, height)

    def _find(self) -> None:
        if not self.text.find(self.search.text()):
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
            self.text.find(self.search.text())


def manual_page(system_key: str, parent: QWidget) -> Page:
    """A system's rules."""
    page = Page(f"Rules: {rules.system(system_key).title}", parent)
    page.text.setMarkdown(shipped.manual(system_key))
    loosen(page.text.document())
    return page


def loosen(document: QTextDocument) -> None:
    """Give headings and table cells the room that Qt's Markdown reader leaves out."""
    block = document.begin()
    while block.isValid():
        style = block.blockFormat()
        style.setNonBreakableLines(False)
        if style.headingLevel():
            style.setTopMargin(18 if block.position() else 0)
            style.setBottomMargin(6)
        QTextCursor(block).setBlockFormat(style)
        block = block.next()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            grid = frame.format()
            grid.setCellPadding(5)
            grid.setWidth(QTextLength(QTextLength.Type.PercentageLength, 98))
            grid.setBorderCollapse(True)
            grid.setBorderBrush(theme.current().border)
            frame.setFormat(grid)


def keys_page(commands: Iterable[Command], parent: QWidget) -> Page:
    """The shortcuts that work in the present mode."""
    menus: dict[str, list[tuple[str, str]]] = {"On the board": list(_BOARD_KEYS)}
    for command in commands:
        if keys := [each.toString(QKeySequence.SequenceFormat.NativeText) for each in keys_of(command)]:
            menus.setdefault(command.menu.replace("/", " › "), []).append((command.label, " or ".join(keys)))
    parts = []
    for title, lines in menus.items():
        parts.append(f'<tr><td colspan="2" style="padding-top:12px"><b>{html.escape(title)}</b></td></tr>')
        parts += [f"<tr><td>{html.escape(label)}</td><td>{html.escape(keys)}</td></tr>" for label, keys in lines]
    page = Page("Keyboard shortcuts", parent, 560)
    page.text.setHtml(
        f'<p>These work in the present mode.</p><table width="100%" cellpadding="2">{"".join(parts)}</table>'
    )
    return page


def about_page(parent: QWidget) -> Page:
    """The version, the systems and the credits."""
    try:
        number = version("meleelab")
    except PackageNotFoundError:
        number = ""
    systems = [rules.system(key) for key in rules.SYSTEM_KEYS]
    page = Page("About Melee Lab", parent, 560, 420)
    page.search.hide()
    page.text.setHtml(
        f"<h2>Melee Lab {number}</h2><p>A combat simulator for tabletop melee rules.</p>"
        + "".join(f"<p><b>{html.escape(each.title)}.</b> {html.escape(each.summary)}</p>" for each in systems)
        + "<p>Each system's page under Help credits the game that it follows.</p>"
        + f"<p>Built with Qt {qVersion()} and PySide6, used under the GNU LGPL version 3.</p>"
    )
    return page
