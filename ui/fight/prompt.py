"""The panel that asks the user for each decision."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox, QWidget

from simulator.fight.display import DiceRequest, Question
from ui.fight.aim import Aim
from ui.fight.cards import ChoiceCard
from ui.fight.page import Page
from ui.fight.pages import EmptyPage, EndPage, QuestionPage, TurnPage, WaitPage, cell_options, later_steps
from ui.widgets import Button, Card, Label, column, set_role

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class PromptPanel(QWidget):
    """Shows the page that fits the moment. `run` runs a menu command by its key; `home` has the focus by default."""

    looked = Signal(object)
    """As `ChoiceCard.looked`."""
    renumbered = Signal()
    amended = Signal()

    def __init__(self, aim: Aim, run: Callable[[str], None], home: QWidget) -> None:
        super().__init__()
        self._aim, self._run, self._home = aim, run, home
        self._unfolded: set[str] = set()
        self._hinting = False
        self._by_keys = False
        """The user walks the cards by keyboard, so each new page takes the focus."""
        self.page: Page = Page("", "")
        self.outdated = Card()
        set_role(self.outdated, "armed")
        self.outdated.body.addWidget(Label("The scene has changed since this fight began.", wrap=True))
        self.restart = Button("Restart on the changed scene", lambda: run("fight.restart"))
        self.outdated.body.addWidget(self.restart)
        self._notice = QWidget()
        self._notice.setLayout(column(self.outdated, margin=12))
        self._layout = column(self._notice, self.page, spacing=0)
        self.setLayout(self._layout)
        self.setMinimumWidth(270)
        self._notice.hide()
        aim.followed.connect(self._refresh)
        aim.target_changed.connect(self._refresh)
        aim.tried.connect(self._show_armed)

    def sizeHint(self) -> QSize:
        return QSize(360, 400)

    def set_outdated(self, outdated: bool) -> None:
        """Offer to restart on the edited scene."""
        self._notice.setVisible(outdated)

    def set_hinting(self, on: bool) -> None:
        """Show the page afresh, with its Hint switch on or off."""
        self._hinting = on
        self._refresh()

    def point_at(self, cell: int) -> None:
        """Describe the answer that a click on a cell would give."""
        if self.isVisible() and isinstance(self.page, QuestionPage):
            self.page.point_at(cell)

    def _show_armed(self) -> None:
        """Its card grows as the pointer gives it odds."""
        if isinstance(self._aim.armed_by, QWidget):
            self.page.bring_up(self._aim.armed_by)

    def _refresh(self) -> None:
        """Show the page for the moment."""
        bridge, old = self._aim.bridge, self.page
        waiting = bridge.running or (bridge.playable and not bridge.asking and not bridge.finished)
        if isinstance(old, WaitPage) and waiting and (old.running, old.ready) == (bridge.running, bridge.ready):
            old.refresh()
            self.renumbered.emit()
            return
        focused = QApplication.focusWidget()
        inside = focused is not None and (focused is self or old.isAncestorOf(focused))
        self._by_keys = inside and (isinstance(focused, ChoiceCard | Button) or (focused is self and self._by_keys))
        if inside:
            (self if self._by_keys else self._home).setFocus()
        self.page = page = self._make()
        old.blockSignals(True)
        old.hide()
        old.deleteLater()
        self._layout.replaceWidget(old, page)
        page.looked.connect(self.looked)
        page.renumbered.connect(self._renumbered)
        page.amended.connect(self.amended)
        page.show()
        page.renumber()
        self._hand_focus(page)

    def enter(self) -> None:
        """Give the focus to the first card."""
        if (stop := self.page.first_stop()) is not None:
            self.page.visit(stop)

    def typing(self) -> bool:
        """Whether a field on a card has the focus."""
        focused = QApplication.focusWidget()
        return isinstance(focused, QLineEdit | QSpinBox) and self.isAncestorOf(focused)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS:
            self.page.walk(_STEPS[Qt.Key(event.key())])
            return True
        return False

    def _renumbered(self) -> None:
        for stop in self.page.stops():
            stop.installEventFilter(self)
        self.renumbered.emit()

    def _hand_focus(self, page: Page) -> None:
        bridge = self._aim.bridge
        question = bridge.question if bridge.asking else None
        scrubbing = bridge.ahead and not (self.hasFocus() or self._home.hasFocus())
        if scrubbing or not self.isVisible() or bridge.running:
            return
        if isinstance(question, Question) and cell_options(question):
            self._home.setFocus()
        elif isinstance(question, DiceRequest) or (self._by_keys and not isinstance(page, EndPage)):
            self.enter()  # Never on the end page, or the key that struck the last blow could restart the fight.

    def _make(self) -> Page:
        aim, bridge = self._aim, self._aim.bridge
        if not bridge.playable:
            return EmptyPage(self._run)
        if bridge.finished and not bridge.running:
            return EndPage(aim, self._unfolded, self._run)
        if not bridge.asking:
            return WaitPage(bridge)
        question = bridge.question
        page: Page
        if isinstance(question, DiceRequest):
            from ui.fight.dice_page import DicePage

            page = DicePage(bridge, question)
        elif question is not None:
            page = QuestionPage(aim, question)
        else:
            page = TurnPage(aim, bridge.fight.fighters[bridge.fight.actor], self._unfolded)
        if question is None or (isinstance(question, Question) and not question.gm):
            page.add_hint(lambda: self._run("fight.hint"), self._hinting)
        if bridge.ahead:
            page.top.addWidget(Label(f"A decision here replaces {later_steps(bridge.ahead)}.", "warning", wrap=True))
        return page
