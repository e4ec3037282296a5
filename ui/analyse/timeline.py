"""The win chance from a moment of a fight, and along its timeline, for Fight mode to put beside its log."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial

import attrs
from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from simulator import analysis
from simulator.analysis import RATE, Chart, Figure, Point, Result, Series, Study
from simulator.analysis.figures import spelled
from simulator.fight.session import Moment, Session
from simulator.side_styles import side_styles
from ui.analyse.results.chart import PlotView
from ui.analyse.tasks import Task, Workers
from ui.mode import Command
from ui.widgets import Button, ElidedLabel, Label, column, row, set_role, tip
from ui.workspace import Workspace


@attrs.frozen(eq=False)
class _Known:
    """Each side's chance at one moment."""

    moment: Moment
    label: str
    wins: tuple[Figure, ...]


class WinChance(QWidget):
    """It keeps what it has worked out for as long as the moment is part of the fight."""

    seek_requested = Signal(int)
    """A point of the plot was chosen; this is its index in the session's moments."""
    commands_changed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.fights = 1000
        """Played from one moment. Each point of the plot gets a tenth as many."""
        self._workspace = workspace
        self._session: Session | None = None
        self._asked: Session | None = None
        self._known: dict[int, _Known] = {}
        self._drawn: list[_Known] = []
        self._error = ""
        self._progress = 0.0
        self._task = Task(self)
        self._task.progressed.connect(self._take)
        self._task.failed.connect(self._fail)
        self._task.finished.connect(self._settle)
        self.here = Button("From here", self.start)
        self.here.setToolTip(tip("Bots play the rest of the fight many times from the moment on show"))
        self.along = Button("Plot the fight", self.plot)
        self.along.setToolTip(tip("The win chance all along the timeline"))
        self.stop = Button("Cancel", self._task.cancel)
        for button in (self.here, self.along, self.stop):
            button.setStyleSheet("QPushButton { padding: 3px 8px; }")
        self.status = ElidedLabel(role="muted")
        self.reading = Label(wrap=True)
        self.chart = PlotView(fills=True, hint="Click to go there.")
        self.chart.chosen.connect(self._seek)
        self._layout = column(row(self.here, self.along, self.stop, self.status, None), self.reading, spacing=3)
        self._layout.addWidget(self.chart, 1000)
        self._layout.addStretch(1)
        self.setLayout(self._layout)
        for signal in (workspace.fight_changed, workspace.fight_offered, workspace.opened):
            signal.connect(self._follow)
        self._follow()

    def sizeHint(self) -> QSize:
        return QSize(320, 130)

    @property
    def running(self) -> bool:
        """Whether fights are being played."""
        return self._task.running

    def start(self) -> None:
        """Work out each side's chance from the moment on show."""
        self._ask(partial(analysis.WinChance, fights=self.fights))

    def plot(self) -> None:
        """Work it out along the whole timeline."""
        self._ask(partial(analysis.Timeline, fights=max(1, self.fights // 10), most=40))

    def commands(self) -> list[Command]:
        """Its entries in the Fight menu."""
        entry = partial(Command, menu="Fight", section=8)
        return [
            entry("chance.here", label="Win chance from here", run=self.start),
            entry("chance.plot", label="Plot the win chance", run=self.plot),
            entry("chance.cancel", label="Cancel the win chance", run=self._task.cancel, enabled=lambda: self.running),
        ]

    def shut_down(self) -> None:
        """The window is closing: end the workers."""
        self._task.shut_down()
        Workers.of(self._workspace).close()

    def _ask(self, study: Callable[[Session], Study]) -> None:
        self._follow()
        if self._session is not None:
            self._asked = frozen = copy.copy(self._session)
            frozen.moments = list(frozen.moments)
            self._error, self._progress = "", 0.0
            self._task.start(Workers.of(self._workspace).playing(partial(study, frozen)))
            self._settle()

    def _take(self, result: Result) -> None:
        assert self._asked is not None
        self._progress, moments = result.progress, self._asked.moments
        if result.charts and result.kind == "timeline":
            for points in zip(*(series.points for series in result.charts[0].series), strict=True):
                index = int(points[0].x)
                self._known[index] = _Known(moments[index], points[0].label, tuple(each.figure for each in points))
        elif result.charts:
            index, wins = self._asked.index, result.charts[0].series[0].points[:-1]
            label = f"Round {moments[index].fight.round}" if index else "The start"
            self._known[index] = _Known(moments[index], label, tuple(each.figure for each in wins))
        self._follow()

    def _fail(self, message: str) -> None:
        self._error = message

    def _settle(self) -> None:
        self._follow()
        self.commands_changed.emit()

    def _seek(self, point: Point) -> None:
        self.seek_requested.emit(int(point.x))

    def _follow(self) -> None:
        session = self._workspace.session
        if session is not self._session:
            self._session, self._known, self._error = session, {}, ""
            self._task.drop()
        moments = session.moments if session else []
        self._known = {n: each for n, each in self._known.items() if n < len(moments) and moments[n] is each.moment}
        for button in (self.here, self.along):
            button.setEnabled(session is not None)
        self.stop.setHidden(not self.running)
        self.status.setText(f"{self._progress:.0%} done" if self.running else "")
        self.chart.setHidden(len(self._known) < 2)
        known = self._known.get(session.index) if session else None
        set_role(self.reading, "danger" if self._error else "" if known else "muted")
        waiting = "Playing on from here…" if self.running else "No win chance yet for this moment."
        self.reading.setText(self._error or waiting)
        self.reading.setToolTip("")
        if session is not None:
            if known is not None and not self._error:
                self._read(session, known)
            self._draw(session)

    def _read(self, session: Session, known: _Known) -> None:
        pairs = list(zip(session.scene.sides, known.wins, strict=True))
        brief = len(self._known) > 1
        lines = [f"{side}: {spelled(wins)}" for side, wins in pairs]
        self.reading.setText("  ·  ".join(f"{side} {wins.text}" for side, wins in pairs) if brief else "\n".join(lines))
        self.reading.setToolTip(tip("\n".join([*lines, "With bots playing everyone; 95% intervals."])))

    def _draw(self, session: Session) -> None:
        ordered = sorted(self._known.items())
        if len(ordered) > 1 and [each for _, each in ordered] != self._drawn:
            self._drawn = [each for _, each in ordered]
            styles = side_styles(session.scene.sides)
            series = tuple(
                Series(name, tuple(Point(each.label, index, each.wins[side]) for index, each in ordered), styles[side])
                for side, name in enumerate(session.scene.sides)
            )
            rounds = {moment.fight.round: index for index, moment in reversed(list(enumerate(session.moments)))}
            ticks = tuple((float(index), f"R{number}" if number else "") for number, index in sorted(rounds.items()))
            self.chart.set_chart(Chart("timeline", "Win chance", "line", RATE, series, "Round", ticks[1:] or ticks))
        self.chart.set_cursor(session.index)
