"""Sending pages to a printer."""

from __future__ import annotations

import attrs
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QProgressDialog, QWidget

from simulator.errors import InputError
from ui.board.canvas import printable
from ui.board.terrain import Terrain
from ui.export.handout import Handout
from ui.export.mat import Mat
from ui.export.output import DPI, Pages
from ui.export.request import Request, usual_paper


def print_request(request: Request, terrain: Terrain | None, parent: QWidget) -> bool:
    """Ask for a printer, and print. False if the user cancels."""
    layout = Handout if request.tile_mm is None else Mat
    pages = layout(attrs.evolve(request, format="pdf", paper=request.paper or usual_paper()), terrain)
    printer, turned = QPrinter(), pages.size.width() > pages.size.height()
    printer.setDocName(printable(pages.title) or "Map")
    printer.setResolution(3 * DPI)
    printer.setFullPage(True)  # A handout has margins of its own.
    printer.setPageSize(QPageSize((pages.size.transposed() if turned else pages.size) / DPI, QPageSize.Unit.Inch))
    printer.setPageOrientation(QPageLayout.Orientation.Landscape if turned else QPageLayout.Orientation.Portrait)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, pages.count)
    chosen = dialog.exec()
    dialog.deleteLater()
    if not chosen or (isinstance(pages, Handout) and not _measure(pages, parent)):
        return False
    _send(pages, printer)
    return True


def _measure(pages: Handout, parent: QWidget) -> bool:
    """Play the fights for a GM's page, with a progress bar if they take long. False if the user cancels."""
    progress = QProgressDialog("Playing each group's fights…", "Cancel", 0, 1000, parent)
    progress.setWindowTitle("Print")
    progress.setWindowModality(Qt.WindowModality.WindowModal)
    progress.setMinimumDuration(500)
    try:
        for share in pages.measure():
            progress.setValue(round(999 * share))
            if progress.wasCanceled():
                return False
        return True
    finally:
        progress.reset()
        progress.deleteLater()


def _send(pages: Pages, printer: QPrinter) -> None:
    """Each page is fitted to whatever paper was chosen, except that a mat keeps its scale."""
    ranges = printer.pageRanges()
    wanted = [page for page in range(pages.count) if ranges.isEmpty() or ranges.contains(page + 1)]
    if not wanted:
        raise InputError(f"the last page is {pages.count}")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        wanted.reverse()
    paper = printer.pageLayout().fullRect(QPageLayout.Unit.Inch).size() * DPI
    if isinstance(pages, Mat) and min(paper.width() - pages.size.width(), paper.height() - pages.size.height()) < -2:
        raise InputError("the mat is laid out for other paper; choose the printer's size under Paper")
    painter = QPainter()
    if not painter.begin(printer):
        raise InputError("the printer does not answer, or its file cannot be written")
    try:
        sheet = QRectF(painter.viewport())
        zoom = min(sheet.width() / pages.size.width(), sheet.height() / pages.size.height())
        if isinstance(pages, Mat):
            zoom = printer.resolution() / DPI
        for n, page in enumerate(wanted * (1 if printer.supportsMultipleCopies() else printer.copyCount())):
            if n:
                printer.newPage()
            painter.save()
            painter.translate((sheet.width() - pages.size.width() * zoom) / 2, 0)
            painter.scale(zoom, zoom)
            pages.paint(painter, page)
            painter.restore()
    finally:
        painter.end()
