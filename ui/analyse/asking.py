"""The left panel: the questions by who asks them, the study on show, its form, and how to run it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTabBar,
    QWidget,
)

from simulator.analysis import deciding
from simulator.analysis.fit.fitting import NONE
from simulator.analysis.pool import MAX_WORKERS
from simulator.analysis.questions import ASKERS, DECIDE
from simulator.analysis.study import MAX_FIGHTS
from simulator.validation import MAX_NAME
from ui.analyse.inquiry import Inquiry
from ui.analyse.parts import labelled, number_box, order_tabs
from ui.analyse.tasks import Workers
from ui.widgets import Button, IconButton, Label, ScrollPanel, column, literal, set_role, tip

WIDTH = 300
_ROW = 23


class AskingPanel(QWidget):
    """Its buttons stand for menu commands, which `run` runs by key."""

    chosen = Signal(str)
    """The key of a question."""

    def __init__(self, inquiries: Sequence[Inquiry], workers: Workers, run: Callable[[str], None]) -> None:
        super().__init__()
        self._inquiries, self._inquiry, self._workers = inquiries, inquiries[0], workers
        self._listed: list[Inquiry] = []
        self._make_questions()
        self.scroller = ScrollPanel(WIDTH)
        self.scroller.body.setContentsMargins(12, 4, 12, 0)
        for inquiry in inquiries:
            self.scroller.body.addWidget(inquiry.form)
        self.scroller.body.addStretch(1)
        self.studies, self.name = QComboBox(), QLineEdit()
        self.name.setMaxLength(MAX_NAME)
        self.studies.setLineEdit(self.name)
        self.studies.setCompleter(None)  # type: ignore[arg-type]
        self.studies.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.studies.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.studies.setAccessibleName("Study")
        self.studies.setToolTip(tip("The scene keeps each study with its last result. Type here to rename this one."))
        self.studies.textActivated.connect(lambda name: self._inquiry.choose(name))
        self.name.editingFinished.connect(self._rename)
        self.new = IconButton("plus", "New study, as a copy of this one", partial(run, "analyse.new_study"))
        self.remove = IconButton("trash", "Remove this study", partial(run, "analyse.remove_study"))
        study = labelled("Study", self.studies)
        study.addWidget(self.new)
        study.addWidget(self.remove)
        self.go = Button("", partial(run, "analyse.run"), "primary")
        self.go.setToolTip(tip("F5"))
        top = column(self.askers, self.questions, study, spacing=6)
        foot = column(self._make_counts(), column(self.decide, self.fit, spacing=3), self.go, spacing=6)
        top.setContentsMargins(12, 2, 12, 2)
        foot.setContentsMargins(12, 6, 12, 10)
        self.setLayout(column(top, self.scroller, foot, spacing=0))

    def _make_questions(self) -> None:
        self.askers = QTabBar()
        self.askers.setAccessibleName("Who asks")
        self.askers.setDrawBase(False)
        for asker in ASKERS:
            self.askers.addTab(asker)
        self.askers.currentChanged.connect(lambda tab: self._ask(self._asked_by(tab)[0]))
        self.questions = QListWidget()
        self.questions.setAccessibleName("Question")
        self.questions.setStyleSheet("QListWidget::item { padding-left: 6px; }")
        self.questions.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.questions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.questions.currentRowChanged.connect(lambda row: self._ask(self._listed[row]))

    def _make_counts(self) -> QGridLayout:
        self.fights = number_box("Fights", 1, MAX_FIGHTS, 1, "Four times the fights halve an interval")
        self.fights.setSingleStep(100)
        self.fights.valueChanged.connect(lambda fights: self._set(fights=fights))
        self.seed = number_box("Seed", 0, 2**31 - 1, 0, "The same seed gives the same fights")
        self.seed.valueChanged.connect(lambda seed: self._set(seed=seed or None))
        about = "Processes to use; results do not depend on it"
        self.workers = number_box("Workers", 1, MAX_WORKERS, self._workers.count, about)
        self.workers.valueChanged.connect(partial(setattr, self._workers, "count"))
        self.decide, self.fit = QCheckBox(DECIDE.label), QCheckBox("Fit the bots to the scene first")
        self.decide.setToolTip(tip(DECIDE.help))
        self.decide.toggled.connect(lambda on: self._set(decide=on, fights=deciding.MOST_FIGHTS if on else None))
        self.fit.setToolTip(tip("Both sides try out orders before any fight is counted. It is slower, and truer."))
        self.fit.toggled.connect(lambda on: self._set(fit=None if on else NONE))
        self._fights_label, grid = Label(), QGridLayout()
        grid.setVerticalSpacing(1)
        labels = (self._fights_label, Label("Seed"), Label("Workers"))
        for place, (label, box) in enumerate(zip(labels, (self.fights, self.seed, self.workers), strict=True)):
            set_role(label, "muted")
            label.setStyleSheet("font-size: 11px")
            grid.addWidget(label, 0, place)
            grid.addWidget(box, 1, place)
            grid.setColumnStretch(place, (5, 4, 3)[place])
        return grid

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, 400)

    def show_inquiry(self, inquiry: Inquiry) -> None:
        """Show one question's study, as it now stands."""
        self._inquiry, form = inquiry, inquiry.form
        question, values = form.question, form.values
        controls = (self.askers, self.questions, self.studies, self.fights, self.seed, self.decide, self.fit)
        with ExitStack() as stack:
            for control in controls:
                stack.enter_context(QSignalBlocker(control))
            self._list_questions()
            names = list(dict.fromkeys([*inquiry.saved(), inquiry.name]))
            if names != [self.studies.itemText(n) for n in range(self.studies.count())]:
                self.studies.clear()
                self.studies.addItems(names)
            self.studies.setCurrentIndex(names.index(inquiry.name))
            self.name.setText(inquiry.name)
            for box, value in (
                (self.fights, values.get("fights", question.fights)),
                (self.seed, values.get("seed", 0)),
            ):
                if box.value() != value:
                    box.setValue(value)
            self.decide.setChecked(values.get("decide", False))
            self.fit.setChecked(values.get("fit") != NONE)
        for each in self._inquiries:
            each.form.setHidden(each is not inquiry)
        self._fights_label.setText("At most, per foe" if values.get("decide") else question.fights_label)
        self.fights.setEnabled(form.counts_fights())
        self.decide.setVisible(DECIDE in question.fields)
        self.go.setText(literal(question.verb))
        self.show_progress()
        order_tabs(self)

    def show_progress(self) -> None:
        """Show beside a question that it is being worked on. A figure there would read as its answer."""
        for place, each in enumerate(self._listed):
            self.questions.item(place).setText(each.form.question.title + "  (busy)" * each.running)
        free = not self._inquiry.running
        self.studies.setEnabled(free)
        self.new.setEnabled(free)
        self.remove.setEnabled(free and self._inquiry.name in self._inquiry.saved())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.focusWidget() not in (self.studies, self.name):
            self.go.click()
        else:
            event.ignore()

    def _asked_by(self, tab: int) -> list[Inquiry]:
        return [each for each in self._inquiries if ASKERS[tab] in each.form.question.askers]

    def _list_questions(self) -> None:
        if self._inquiry not in self._asked_by(self.askers.currentIndex()):
            self.askers.setCurrentIndex(ASKERS.index(self._inquiry.form.question.askers[0]))
        if (listed := self._asked_by(self.askers.currentIndex())) != self._listed:
            self._listed = listed
            self.questions.clear()
            self.questions.setFixedHeight(_ROW * len(listed) + 2)
            for each in listed:
                item = QListWidgetItem(each.form.question.title, self.questions)
                item.setSizeHint(QSize(0, _ROW))
                item.setToolTip(tip(each.form.question.promise))
        self.questions.setCurrentRow(listed.index(self._inquiry))

    def _ask(self, inquiry: Inquiry) -> None:
        self.chosen.emit(inquiry.form.key)

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self._inquiry.rename(self.name.text())

    def _set(self, **changes: Any) -> None:
        self._inquiry.form.set(**changes)
