"""A user in Set up mode."""

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu

from simulator.files.building import build_scene
from simulator.rules import SYSTEM_KEYS
from tests.ui.driver import CTRL, Driver

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
PLACES = (("Ann", "Blue", [1, 1]), ("Bo", "Blue", [1, 3]), ("Orc", "Red", [7, 1]))


def yard(system="threshold", **ann):
    """Three blank sheets on 10×6 cells of floor."""
    fighters = [{"name": name, "side": side, "at": at} for name, side, at in PLACES]
    fighters[0] |= ann
    return build_scene({"system": system, "players": "Blue", "map": {"rows": ["." * 10] * 6}, "fighters": fighters})


class Builder(Driver):
    def __init__(self, window):
        super().__init__(window)
        self.click(window.header.modes["setup"])
        self.setup = window.mode
        self.library, self.edits = self.setup.library, window.workspace.edits

    @property
    def document(self):
        return self.window.workspace.scene.document

    @property
    def fight(self):
        return self.board.fight

    @property
    def fighters(self):
        return {each["name"]: each for each in self.document["fighters"]}

    @property
    def selected(self):
        return [each["name"] for each in self.setup.scene_editor.chosen]

    @property
    def segments(self):
        return [(each["kind"], *each["from"], *each["to"]) for each in self.document["map"].get("segments", ())]

    @property
    def sheet(self):
        return self.setup.fighter_page.editor

    @property
    def dialog(self):
        (dialog,) = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return dialog

    def settle(self):
        """A change of height climbs through nested forms one level at each pass of the event loop."""
        for _ in range(6):
            super().settle()

    def field(self, key):
        return self.sheet.form.editor(key)

    def marked(self, style):
        return {self.fight.board.xy(mark.cell) for mark in self.marks(style)}

    def spot(self, where):
        """In the window: the middle of a cell, or for floats that very point."""
        exact = isinstance(where, tuple) and isinstance(where[0], float)
        point = self.board.point_at(*where) if exact else self.board.point_of(self.cell(where))
        return self.board.mapTo(self.window, point)

    def hold(self, where, modifier=PLAIN):
        self.move(where)
        QTest.mousePress(self.window.windowHandle(), LEFT, modifier, self.spot(where))

    def move(self, where):
        QTest.mouseMove(self.window.windowHandle(), self.spot(where))

    def let_go(self, where, modifier=PLAIN):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, modifier, self.spot(where))
        self.settle()

    def drag(self, start, end=None, modifier=PLAIN):
        self.hold(start, modifier)
        self.move(end or start)
        self.let_go(end or start, modifier)

    def drag_by_keys(self, *arrows):
        handle = self.window.windowHandle()
        for arrow in arrows:
            QTest.keyPress(handle, arrow, SHIFT)
        QTest.keyRelease(handle, Key.Key_Shift)
        self.settle()

    def tool(self, key):
        self.click(self.setup.toolbar.buttons[key])

    def tab(self, label):
        bar = self.setup.tabs.tabBar()
        self.click(bar, bar.tabRect([bar.tabText(n) for n in range(bar.count())].index(label)).center())

    def row(self, rows, name):
        """Where a row of a list is, once it is scrolled into sight."""
        item = rows.rows.index([line.name for line in rows.rows.lines].index(name))
        rows.scrollTo(item)
        return rows.visualRect(item).center()

    def take(self, name):
        self.click(self.library.list.viewport(), self.row(self.library.list, name))

    def fill(self, box, text, enter=True):
        if box.window() is self.window:
            self.click(box)
        else:
            box.setFocus()
        handle = box.window().windowHandle()
        QTest.keyClick(handle, "a", CTRL)
        QTest.keyClick(handle, Key.Key_Backspace)
        for letter in str(text):
            QTest.keyClick(handle, letter)
        if enter:
            QTest.keyClick(handle, Key.Key_Return)
        self.settle()

    def pick(self, box, start):
        assert box.isVisible() and box.isEnabled()
        labels = [box.itemText(n) for n in range(box.count())]
        row = next(n for n, label in enumerate(labels) if label.startswith(start))
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(row, 0))
        QTest.keyClick(box.view(), Key.Key_Return)
        self.focus(box.window())

    def focus(self, window):
        self.settle()
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)

    def answer(self, accept=True, **values):
        """Fill in the open dialog, and press its main button."""
        dialog = self.dialog
        self.focus(dialog)
        for key, value in values.items():
            box = dialog.form.form.editor(key).box
            self.pick(box, value) if hasattr(box, "options") else self.fill(box, value, enter=False)
        if accept:
            self.push(dialog.ok)

    def push(self, button):
        QTest.mouseClick(button, LEFT)
        self.focus(QApplication.activeModalWidget() or self.window)

    def confirm(self, verb):
        self.push(next(each for each in self.dialog.buttons() if each.text() == verb))

    def context(self, where, *path):
        QTest.mouseClick(self.window.windowHandle(), Qt.MouseButton.RightButton, PLAIN, self.spot(where))
        top = menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for label in path:
            action = next(each for each in menu.actions() if each.text().startswith(label))
            menu = action.menu()
        action.trigger()
        top.close()
        self.focus(QApplication.activeModalWidget() or self.window)

    def undo(self):
        self.key("z", CTRL)


@pytest.fixture
def start(open_window):
    return lambda scene=None: Builder(open_window(scene or yard()))


@pytest.fixture
def user(start):
    return start()


@pytest.fixture(params=SYSTEM_KEYS)
def anyone(request, start):
    """A user in each system."""
    return start(yard(request.param))


@pytest.fixture
def choose_file(monkeypatch):
    """Makes the next file dialogs answer with a path."""

    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        return path

    return choose


@pytest.fixture
def picture(tmp_path):
    """Writes a green picture of 620×410 pixels, whose printed cells are 50 wide and begin at 20, 10."""

    def picture(name="cave.png"):
        image = Image.new("RGB", (620, 410), (0, 160, 0))
        for at in range(0, 620, 50):
            ImageDraw.Draw(image).line([(at + 20, 0), (at + 20, 410)], "black")
            ImageDraw.Draw(image).line([(0, at + 10), (620, at + 10)], "black")
        image.save(tmp_path / name)
        return tmp_path / name

    return picture
