"""The left panel: the questions, the chosen one's form, and how to run it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QListWidget, QListWidgetItem, QWidget

from simulator.analysis.pool import MAX_WORKERS
from simulator.analysis.study import MAX_FIGHTS
from ui.analyse.forms.base import Form
from ui.analyse.inquiry import Inquiry
from ui.analyse.parts import number_box, order_tabs
from ui.analyse.tasks import Workers
from ui.widgets import Button, Label, ScrollPanel, column, literal, set_role, tip

WIDTH = 300
_ROW = 23


class AskingPanel(QWidget):
    """Its button stands for a menu command, which `run` runs by key."""

    def __init__(self, forms: Sequence[Form], workers: Workers, run: Callable[[str], None]) -> None:
        super().__init__()
        self._forms = forms
        self._form = forms[0]
        self._workers = workers
        self.questions = QListWidget()
        self.questions.setAccessibleName("Question")
        self.questions.setFixedHeight(_ROW * len(forms) + 2)
        self.questions.setStyleSheet("QListWidget::item { padding-left: 6px; }")
        self.questions.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.questions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller = ScrollPanel(WIDTH)
        self.scroller.body.setContentsMargins(12, 4, 12, 0)
        for form in forms:
            item = QListWidgetItem(form.question, self.questions)
            item.setSizeHint(QSize(0, _ROW))
            item.setToolTip(tip(form.promise))
            self.scroller.body.addWidget(form)
        self.scroller.body.addStretch(1)
        self.fights = number_box("Fights", 1, MAX_FIGHTS, 1, "Four times the fights halve an interval")
        self.fights.setSingleStep(100)
        self.fights.valueChanged.connect(self._set_fights)
        self.seed = number_box("Seed", 0, 2**31 - 1, 0, "The same seed gives the same fights")
        self.workers = number_box(
            "Workers", 1, MAX_WORKERS, workers.count, "Processes to use; results do not depend on it"
        )
        self.workers.valueChanged.connect(self._set_workers)
        self._fights_label = Label()
        grid = QGridLayout()
        grid.setVerticalSpacing(1)
        labels = (self._fights_label, Label("Seed"), Label("Workers"))
        for place, (label, box) in enumerate(zip(labels, (self.fights, self.seed, self.workers), strict=True)):
            set_role(label, "muted")
            label.setStyleSheet("font-size: 11px")
            grid.addWidget(label, 0, place)
            grid.addWidget(box, 1, place)
            grid.setColumnStretch(place, (5, 4, 3)[place])
        self.fit = QCheckBox("Fit the bots to the scene first")
        self.fit.setChecked(True)
        self.fit.setToolTip(tip("Both sides try out orders before any fight is counted. It is slower, and truer."))
        self.go = Button("", partial(run, "analyse.run"), "primary")
        self.go.setToolTip(tip("F5"))
        top, foot = column(self.questions), column(grid, self.fit, self.go, spacing=8)
        top.setContentsMargins(12, 10, 12, 4)
        foot.setContentsMargins(12, 6, 12, 10)
        self.setLayout(column(top, self.scroller, foot, spacing=0))

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, 400)

    def show_form(self, form: Form) -> None:
        """Show one question's form, as it now stands."""
        self._form = form
        self.questions.setCurrentRow(self._forms.index(form))
        for each in self._forms:
            each.setHidden(each is not form)
        self._fights_label.setText(form.fights_label)
        self.fights.setEnabled(form.fights is not None)
        if form.fights not in (None, self.fights.value()):
            self.fights.setValue(form.fights or 0)
        self.go.setText(literal(form.verb))
        order_tabs(self)

    def show_progress(self, inquiry: Inquiry) -> None:
        """Show beside a question that it is being worked on. A figure there would read as its answer."""
        self.questions.item(self._forms.index(inquiry.form)).setText(
            inquiry.form.question + "  (busy)" * inquiry.running
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.go.click()
        else:
            event.ignore()

    def _set_fights(self, fights: int) -> None:
        self._form.fights = fights

    def _set_workers(self, count: int) -> None:
        self._workers.count = count
