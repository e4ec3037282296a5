"""A user's hands on Analyse mode."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from simulator.files.building import build_scene
from ui.analyse import tasks

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 120_000


def duel(hero="Hero", foe=None, rows=("......",) * 3, **more):
    """A short fight that either side can win."""
    sheet = {"attributes": {"str": 13, "agl": 12, "con": 12}, "hp": 8, "skills": {"swords": 12, "spears": 12}}
    fighters = [
        {"name": hero, "side": "Blue", "at": [1, 1], **sheet, "main_hand": "short spear"},
        {"name": "Guard", "side": "Red", "at": [4, 1], **sheet, "main_hand": "broadsword", **(foe or {})},
    ]
    head = {"format": 1, "name": "Yard", "system": "threshold", "players": "Blue"}
    return build_scene({**head, "map": {"rows": list(rows)}, "fighters": fighters, **more})


class User:
    """Clicks and types in a window."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.action("mode.analyse").trigger()
        self.mode = window.mode
        self.asking, self.results = self.mode.asking, self.mode.results
        self.type(self.asking.workers, 1)

    @property
    def form(self):
        return self.mode.inquiry.form

    @property
    def result(self):
        return self.mode.inquiry.shown.result

    def reveal(self, widget):
        for _ in range(2):
            self.qtbot.wait(1)
            for area in self.window.findChildren(QScrollArea):
                if area.isAncestorOf(widget):
                    area.ensureWidgetVisible(widget)
        assert not widget.visibleRegion().isEmpty()

    def click(self, widget, at=None):
        self.reveal(widget)
        assert widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=at or widget.rect().center())

    def type(self, widget, text):
        widget.setFocus()
        QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(widget, str(text))
        QTest.keyClick(widget, Qt.Key.Key_Tab)

    def pick(self, box, text):
        self.reveal(box)
        assert box.findText(text) >= 0, [box.itemText(n) for n in range(box.count())]
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.qtbot.wait(1)

    def ask(self, question):
        askers, questions = self.asking.askers, self.asking.questions
        for tab in range(askers.count()):
            if not questions.findItems(question, Qt.MatchFlag.MatchContains):
                QTest.mouseClick(askers, LEFT, pos=askers.tabRect(tab).center())
        (item,) = questions.findItems(question, Qt.MatchFlag.MatchContains)
        QTest.mouseClick(questions.viewport(), LEFT, pos=questions.visualItemRect(item).center())

    def tick(self, box):
        self.click(box, QPoint(8, box.height() // 2))

    def click_cell(self, table, name, column):
        """In the row that has this name."""
        rows, columns = table.view.figures.table.rows, table.view.figures.table.columns
        index = table.view.model().index([row[0].text for row in rows].index(name), columns.index(column))
        self.reveal(table)
        self.click(table.view.viewport(), table.view.visualRect(index).center())

    def press(self, links, text):
        (button,) = [each for each in links.buttons if each.isVisible() and each.accessibleName().startswith(text)]
        self.click(button)

    def start(self, fights):
        self.type(self.asking.fights, fights)
        self.click(self.asking.go)

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.mode.inquiry.running, timeout=PATIENCE)

    def wait_for_fights(self):
        inquiry = self.mode.inquiry
        self.qtbot.waitUntil(lambda: bool(inquiry.error or (inquiry.live and inquiry.live.fights)), timeout=PATIENCE)

    def run(self, fights):
        self.start(fights)
        self.wait()
        assert self.mode.inquiry.error == ""
        return self.result

    def watched(self):
        """The fight that a click has opened."""
        self.qtbot.waitUntil(lambda: self.window.mode_key == "fight", timeout=PATIENCE)
        return self.window.workspace.session


@pytest.fixture
def analysing(qtbot, open_window, monkeypatch):
    """Opens a scene in Analyse mode. Unless `processes` are wanted, fights are played on the task's own thread."""

    def analysing(scene=None, processes=False):
        if not processes:
            pool = tasks.Pool
            monkeypatch.setattr(tasks, "Pool", lambda count: pool(1, in_process=True))
        return User(qtbot, open_window(scene or duel()))

    return analysing
