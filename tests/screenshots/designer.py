"""The pictures of docs/for-designers.md, taken while following its steps."""

import io
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCheckBox

from tests.screenshots.posing import new_user, shoot, shrink
from tests.ui.driver import CTRL
from ui.export import output
from ui.export.figure import Figure


def _figure(user, picture=None):
    """The board as a cropped figure, in greys. `picture` is where to save a picture of the dialog."""
    user.key("e", CTRL)
    dialog = user.dialog
    dialog.form.format.setCurrentText("SVG")
    dialog.form.crop.setChecked(True)
    dialog.form.title.setText("Striking from the second rank")
    if picture:
        shoot(dialog, picture)
    content = output.png(Figure(dialog.form.request()))
    dialog.reject()
    user.focus(user.window)
    return Image.open(io.BytesIO(content)).convert("L")


def take(folder: Path) -> None:
    with new_user() as (user, _):
        user.drag("Pike")
        user.tab("Rules")
        page = user.setup.rules_page
        box = next(each for each in page.findChildren(QCheckBox) if each.text() == "Strike past allies")
        page.scroller.ensureWidgetVisible(box, 0, 300)
        user.hold("Pike")
        user.move((4, 3))
        shoot(user.window, folder / "designer-drag.png")
        user.move((4, 2))
        user.let_go((4, 2))

        figures = [_figure(user, folder / "designer-export.png")]
        user.click(box, QPoint(8, box.height() // 2))
        figures.append(_figure(user))
        pair = Image.new("L", (sum(each.width for each in figures), max(each.height for each in figures)), "white")
        pair.paste(figures[0], (0, 0))
        pair.paste(figures[1], (figures[0].width, 0))
        shrink(pair, folder / "designer-figures.png")
