"""A user at the window. Input goes through the window system, so a hidden or covered widget gets none."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from simulator.files import shipped

CTRL = Qt.KeyboardModifier.ControlModifier


def example(key):
    return next(each for each in shipped.examples() if each.key.startswith(key)).load()


class Driver:
    def __init__(self, window):
        self.window = window
        self.mode = window.modes["fight"]
        self.board = window.board

    # What is on show

    @property
    def session(self):
        return self.mode.bridge._session

    @property
    def fight(self):
        return self.session.fight

    @property
    def page(self):
        return self.mode.prompt.page

    @property
    def log(self):
        """Every sentence that the rules have told, as if all the log's entries were open."""
        entries = self.mode.timeline.log.entries
        return "\n".join(event.text for entry in entries for event in entry.events if event.kind != "idle")

    def __getitem__(self, name):
        return next(each for each in self.fight.fighters if each.name == name)

    def cell(self, where):
        """A cell from (x, y), a fighter's name or its number."""
        if isinstance(where, tuple):
            return self.fight.board.cell(*where)
        return self[where].cell if isinstance(where, str) else where

    def marks(self, style):
        return [mark for mark in self.board.marks() if mark.style == style]

    def card(self, start):
        found = [card for card in self.page.cards if card.label.startswith(start)]
        assert found, f"no {start!r} among {[card.label for card in self.page.cards]}"
        return found[0]

    # Input

    def settle(self):
        """Let the bots finish their replies."""
        for _ in range(20_000):
            QApplication.processEvents()
            if not self.mode.bridge.running:
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                QApplication.processEvents()
                return
            QTest.qWait(1)
        raise AssertionError("the bots never stopped")

    def point(self, widget, at=None):
        QApplication.processEvents()
        at = widget.rect().center() if at is None else at
        area = widget.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area is not None:
            inside = widget.mapTo(area.widget(), at)
            area.ensureVisible(inside.x(), inside.y())
        spot = widget.mapTo(self.window, at)
        QTest.mouseMove(self.window.windowHandle(), spot)
        return spot

    def click(self, widget, at=None, button=Qt.MouseButton.LeftButton, settle=True):
        assert widget.isVisible()
        QTest.mouseClick(self.window.windowHandle(), button, Qt.KeyboardModifier.NoModifier, self.point(widget, at))
        if settle:
            self.settle()

    def hover(self, where):
        self.point(self.board, self.board.point_of(self.cell(where)))

    def click_cell(self, where, **how):
        self.click(self.board, self.board.point_of(self.cell(where)), **how)

    def hover_card(self, start):
        self.point(self.card(start), QPoint(40, 14))

    def choose(self, start):
        self.click(self.card(start), QPoint(40, 14))

    def press(self, start):
        self.click(next(button for label, button in self.page.buttons.items() if label.startswith(start)))

    def unfold(self, name):
        self.click(next(fold.button for fold in self.page.folds if fold.name == name))

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier, settle=True):
        QTest.keyClick(self.window.windowHandle(), key, modifier)
        if settle:
            self.settle()

    def type(self, text):
        for letter in text:
            self.key(letter, settle=False)

    def dice(self, *rolls):
        for roll in rolls:
            assert self.page.field.hasFocus()
            self.type(str(roll))
            self.key(Qt.Key.Key_Return)

    def menu(self, key):
        action = self.window.menus.actions[key]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def play_everyone(self):
        for side in range(len(self.session.scene.sides)):
            self.click(self.mode.side_panel.sides.buttons[side, True])

    def play_out(self):
        """Attack the target or walk at it, and give each question its best answer, until the fight is over."""
        for _ in range(600):
            if self.session.finished:
                return
            before = self.session.moment
            if self.session.moment.paused:
                cards = self.page.numbered()
                self.key(str(next((card for card in cards if card.best), cards[0]).key))
            else:
                self._take_turn()
            assert self.session.moment is not before
        raise AssertionError("the fight never ended")

    def _take_turn(self):
        aim, board = self.mode.aim, self.fight.board
        target, me = self.fight.fighters[aim.target], aim.actor
        if not aim.strike(target.id).refusal:
            self.click_cell(target.cell)
            return
        if me.actions and not me.moved and not any(not offer.refusal for offer in aim.offers()[:1]):
            cells = [mark.cell for mark in self.marks("move") if mark.cell not in self.fight.occupant]
            if cells:
                self.click_cell(min(cells, key=lambda cell: board.distance(cell, target.cell)))
                return
        self.key("b" if me.actions else "n")
