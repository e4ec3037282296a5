"""The right panel: the verdict first, then the numbers, charts and tables."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from simulator.analysis import Point, Result
from simulator.wording import counted
from ui.analyse.inquiry import Finding, Inquiry
from ui.analyse.parts import Link, Links, order_tabs
from ui.analyse.results.chart import ChartView
from ui.analyse.results.headlines import Headlines
from ui.analyse.results.play import PlayView
from ui.analyse.results.table import TableView
from ui.widgets import Button, Card, ElidedLabel, Heading, Label, ScrollPanel, column, literal, row, tip

W = TypeVar("W", bound=QWidget)
WIDTH = 450
_MOST_WARNINGS = 6


def duration(seconds: float) -> str:
    """A time, as roughly as an estimate deserves."""
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"


def progress_text(result: Result | None) -> str:
    """How far a run has come."""
    if result is not None and result.fitting:
        return "Fitting the bots to the scene…"
    if result is None or not result.fights:
        return "Preparing the scenes…" if result is None else "Playing the first fights…"
    left = "" if result.seconds_left is None else f", about {duration(result.seconds_left)} left"
    return f"{counted(result.fights, 'fight')}{left}"


def _box(*parts: QWidget, spacing: int = 8) -> QWidget:
    box = QWidget()
    box.setLayout(column(*parts, spacing=spacing))
    return box


class ResultPanel(QWidget):
    """Shows one `Inquiry`. Its buttons stand for menu commands, which `run` runs by key."""

    watch_requested = Signal(object)
    """A `Sample` is to be watched."""

    def __init__(self, run: Callable[[str], None]) -> None:
        super().__init__()
        self.charts: list[ChartView] = []
        self.tables: list[TableView] = []
        self._shape: object = None
        self._subject: object = None
        self._make_notices(run)
        self._make_answer(run)
        self.question, self.promise = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.begin = Button("Run", partial(run, "analyse.run"), "primary")
        self.empty = QWidget()
        self.empty.setLayout(column(self.question, self.promise, row(self.begin, None), spacing=12))
        self.scroller = ScrollPanel(WIDTH)
        for part in (self.problem, self.stale, self.empty, self.answer):
            self.scroller.body.addWidget(part)
        self.scroller.body.addStretch(1)
        self.csv = Button("CSV", partial(run, "analyse.export_csv"))
        self.report = Button("Report", partial(run, "analyse.export_html"))
        self.csv.setToolTip(tip("Export the tables for a spreadsheet"))
        self.report.setToolTip(tip("Export one HTML file with the map, charts, seed and settings"))
        self.status = ElidedLabel(role="muted")
        self.cancel = Button("Cancel", partial(run, "analyse.cancel"))
        foot = row(column(self.status, self.progress, spacing=3), self.cancel, self.csv, self.report)
        foot.setStretch(0, 1)
        foot.setContentsMargins(12, 6, 12, 10)
        self.setLayout(column(self.scroller, foot, spacing=0))

    def _make_notices(self, run: Callable[[str], None]) -> None:
        self.progress = QProgressBar()
        self.progress.setRange(0, 1000)
        self.progress.setTextVisible(False)
        self.progress.setFixedHeight(8)
        self.error = Label(role="danger", wrap=True)
        self.problem = Card()
        self.problem.body.addWidget(Heading("This study could not be run"))
        self.problem.body.addWidget(self.error)
        self.again = Button("Run again", partial(run, "analyse.run"))
        self.stale = Card()
        line = row(Label("Stale: the scene or the study has changed since this result.", "warning", True), self.again)
        line.setStretch(0, 1)
        self.stale.body.addLayout(line)

    def _make_answer(self, run: Callable[[str], None]) -> None:
        self.title = Heading()
        self.verdict = Label(role="strong", wrap=True)
        self.verdict.setStyleSheet("font-size: 14px")
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.verdict.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reason = Label(wrap=True)
        self.warnings = Label(role="warning", wrap=True)
        self.headlines = Headlines()
        self.headlines.chosen.connect(self.watch_requested)
        self.other_title, self.other_verdict = Heading(), Label(role="muted", wrap=True)
        self.swap = Button("Show", partial(run, "analyse.previous"), "flat")
        self.other = Card()
        self.other.body.addLayout(row(self.other_title, None, self.swap))
        self.other.body.addWidget(self.other_verdict)
        self.other.body.setSpacing(0)
        self.other.body.setContentsMargins(11, 2, 5, 8)
        self.watch, self.deeds = Links(), Links()
        self._watching = _box(Heading("Watch a fight"), self.watch, spacing=4)
        self._charts, self._tables = _box(spacing=4), _box(spacing=4)
        self.play = PlayView()
        parts = (self.verdict, self.reason, self.warnings, self.headlines, self.deeds, self.other, self._watching)
        self.answer = _box(self.title, *parts, self._charts, self._tables, self.play)

    def show_inquiry(self, inquiry: Inquiry, deeds: list[Link]) -> None:
        """Bring everything up to date."""
        form, finding, running = inquiry.form, inquiry.shown, inquiry.running
        self.question.setText(form.question.title)
        self.promise.setText(form.question.promise)
        self.begin.setText(literal(form.question.verb))
        self.begin.setHidden(running)
        self.error.setText(inquiry.problem)
        self.problem.setHidden(not inquiry.problem)
        self.stale.setHidden(finding is None or not inquiry.is_stale(finding))
        self.again.setEnabled(not running)
        self.empty.setHidden(finding is not None)
        self.answer.setHidden(finding is None)
        for part in (self.progress, self.cancel):
            part.setHidden(not running)
        for button in (self.csv, self.report):
            button.setHidden(running or finding is None)
        self.progress.setValue(round(1000 * inquiry.live.progress) if inquiry.live else 0)
        if running or finding is None:
            stopped = "Stopped before there was an answer." if inquiry.live and not inquiry.live.fights else ""
            self.status.setText(progress_text(inquiry.live) if running else stopped)
        else:
            result = finding.result
            self.status.setText(f"{counted(result.fights, 'fight')} in {duration(result.seconds)}, seed {result.seed}")
        if finding is not None:
            self.deeds.show_links(deeds)
            self._show_finding(inquiry, finding)
        if (subject := (form, finding and (finding.study or finding), inquiry.error)) != self._subject:
            self._subject = subject
            self.scroller.verticalScrollBar().setValue(0)

    def _show_finding(self, inquiry: Inquiry, finding: Finding) -> None:
        result, looking_back = finding.result, inquiry.showing_previous
        other = inquiry.latest if looking_back else inquiry.previous
        alike = other is not None and other.result.document["system"] == result.document["system"]
        before = other.result if other and alike and not looking_back and other.result.title == result.title else None
        self.title.setText(f"Previous result: {result.title}" if looking_back else result.title)
        self.verdict.setText(result.verdict)
        self.reason.say(result.reason)
        hidden = len(result.warnings) - _MOST_WARNINGS
        more = [f"The report lists {counted(hidden, 'more warning')}."] if hidden > 0 else []
        self.warnings.say("\n".join([*result.warnings[:_MOST_WARNINGS], *more]))
        self.headlines.setHidden(not result.headlines)
        self.headlines.set_headlines(result.headlines, before.headlines if before else ())
        self.other.setHidden(other is None)
        if other is not None:
            which = f"{'Latest' if looking_back else 'Previous'}{' result' if alike else ', under another system'}"
            self.other_title.setText(f"{which}: {other.result.title}")
            self.other_verdict.setText(other.result.verdict)
        samples = [] if inquiry.form.tables_suffice else inquiry.form.samples(result)
        self.watch.show_links([(text, partial(self.watch_requested.emit, sample)) for text, sample in samples])
        self._watching.setHidden(not samples)
        self.play.show_plays(() if inquiry.form.tables_suffice else result.plays, inquiry.keepable())
        self._show_charts(result, before)
        self._show_tables(result, {} if inquiry.running else inquiry.form.row_deeds(result))
        shape = [len(each) for each in (self.charts, self.tables, self.watch.buttons, self.deeds.buttons)]
        if (shape := [*shape, len(result.headlines), len(self.play.rows)]) != self._shape:
            self._shape = shape
            order_tabs(self)

    def _show_charts(self, result: Result, before: Result | None) -> None:
        earlier = {(chart.key, chart.title): chart for chart in before.charts} if before else {}
        for place, chart in enumerate(result.charts):
            if place == len(self.charts):
                self.charts.append(self._add(self._charts, ChartView()))
                self.charts[-1].view.chosen.connect(self._watch_point)
            self.charts[place].set_chart(chart, earlier.get((chart.key, chart.title)))
        self._charts.setHidden(not result.charts)
        for place, view in enumerate(self.charts):
            view.setHidden(place >= len(result.charts))

    def _show_tables(self, result: Result, links: dict[str, list[Link | None]]) -> None:
        tables = [table for table in result.tables if table.rows and not table.detail]
        for place, table in enumerate(tables):
            if place == len(self.tables):
                self.tables.append(self._add(self._tables, TableView()))
                self.tables[-1].view.chosen.connect(self.watch_requested)
            self.tables[place].set_table(table, links.get(table.key, ()))
        for place, view in enumerate(self.tables):
            view.setHidden(place >= len(tables))

    @staticmethod
    def _add(box: QWidget, view: W) -> W:
        layout = box.layout()
        assert layout is not None
        layout.addWidget(view)
        return view

    def _watch_point(self, point: Point) -> None:
        if point.figure.sample is not None:
            self.watch_requested.emit(point.figure.sample)
