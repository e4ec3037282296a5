"""Review: the costliest decisions of the fight, and how much of it was luck."""

from __future__ import annotations

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget

from simulator.analysis import Result, Review
from simulator.analysis.figures import WAITING
from simulator.errors import InputError
from simulator.fight.session import Moment
from ui import theme
from ui.analyse.tasks import Task, Workers
from ui.fight.bridge import Bridge
from ui.fight.timeline import Scrubber
from ui.widgets import Heading, IconButton, Label, column, icon, row, set_role, tip
from ui.workspace import Workspace

_WORKING = "Playing each decision out…"


class ReviewPanel(QWidget):
    """It marks each mistake on the timeline, and closes once the record that it reviewed is gone."""

    def __init__(self, workspace: Workspace, bridge: Bridge, scrubber: Scrubber) -> None:
        super().__init__()
        self.fights = 300
        self._workspace, self._bridge, self._scrubber = workspace, bridge, scrubber
        self._last: Moment | None = None
        self._task = Task(self)
        self._task.progressed.connect(self._take)
        self._task.failed.connect(self._fail)
        self.summary = Label(wrap=True)
        self.mistakes = QStandardItemModel(self)
        self.list = QListView()
        self.list.setModel(self.mistakes)
        self.list.setAccessibleName("Costliest decisions")
        self.list.setWordWrap(True)
        self.list.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.list.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_role(self.list, "flat")
        self.list.clicked.connect(self._seek)
        self.list.activated.connect(self._seek)
        top = row(Heading("Review"), None, IconButton("close", "Close the review", self.put_away))
        self.setLayout(column(top, self.summary, self.list, spacing=2))
        bridge.changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        return QSize(360, 130)

    @property
    def running(self) -> bool:
        """Whether fights are being played."""
        return self._task.running

    def start(self) -> None:
        """Review the whole record."""
        self.put_away()
        self.show()
        session = self._bridge.snapshot()
        self._last = session.moments[-1]
        try:
            study = Review(session, self.fights)
        except InputError as error:
            self._fail(f"No review: {error.cause}.")
        else:
            set_role(self.summary, "muted")
            self.summary.setText(_WORKING)
            self._task.start(Workers.of(self._workspace).playing(lambda: study))

    def put_away(self) -> None:
        """Stop, and take the marks off the timeline."""
        self._task.drop()
        self._last = None
        self.mistakes.clear()
        self._scrubber.set_marks({})
        self.hide()

    def shut_down(self) -> None:
        """The window is closing: end the workers."""
        self._task.shut_down()
        Workers.of(self._workspace).close()

    def _take(self, result: Result) -> None:
        done = bool(result.headlines)
        set_role(self.summary, "" if done else "muted")
        self.summary.setText(_in_brief(result) if done else _WORKING if result.verdict == WAITING else result.verdict)
        self.summary.setToolTip(tip(" ".join([result.verdict, *result.warnings])))
        marks: dict[int, str] = {}
        self.mistakes.clear()
        for each in result.data["decisions"]:
            text = (
                f"Round {each['round']}, {each['fighter']}: “{each['chosen']}” cost {100 * each['cost']:.0f} points. "
                f"Better: {each['better']}."
            )
            item = QStandardItem(icon("right", theme.current().danger), text)
            item.setData(each["moment"])
            self.mistakes.appendRow(item)
            marks.setdefault(each["moment"], text)
        if done and not marks:
            item = QStandardItem(f"No clear mistake was found. Decisions weighed: {result.data['reviewed']}.")
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.mistakes.appendRow(item)
        self._scrubber.set_marks(marks)

    def _fail(self, message: str) -> None:
        set_role(self.summary, "danger")
        self.summary.setText(message)

    def _seek(self, index: QModelIndex) -> None:
        if (moment := self.mistakes.itemFromIndex(index).data()) is not None:
            self._bridge.seek(moment)

    def _follow(self) -> None:
        if self._last is not None and not self._bridge.holds(self._last):
            self.put_away()


def _in_brief(result: Result) -> str:
    start, *shares = result.headlines
    causes = [f"{each.label} {each.figure.text}" for each in shares if each.figure.interval or each.label == "Play"]
    return f"{result.data['side']} began at {start.figure.text}. {', '.join(causes)} points."
