"""The roster and the log keep Qt's model contract, and report only what changed."""

import pytest
from PySide6.QtCore import QPersistentModelIndex, QtMsgType
from PySide6.QtTest import QAbstractItemModelTester, QSignalSpy

from simulator.fight.actions import GM_HP, Action
from simulator.fight.log import log_entries
from simulator.fight.session import Session
from tests.kit import fighter, scene
from tests.ui.driver import example
from ui.models.log import LogModel
from ui.models.roster import RosterModel


@pytest.fixture
def session(qapp):
    session = Session(example("threshold/01"), 5)
    session.step()
    return session


def test_both_follow_a_fight_forwards_backwards_and_down_another_branch(session, qtlog):
    roster, log = RosterModel(), LogModel()
    mode = QAbstractItemModelTester.FailureReportingMode.Warning
    testers = [QAbstractItemModelTester(model, mode) for model in (roster, log)]
    resets = [QSignalSpy(tester.model().modelReset) for tester in testers]

    def follow(session):
        roster.follow(session.fight, session.humans)
        log.follow(session.moments[: session.index + 1])
        assert log.entries == list(log_entries(session.moments[: session.index + 1]))
        assert tuple(line.id for line in roster.lines[: len(session.fight.order)]) == session.fight.order
        assert {line.id: line.hp for line in roster.lines} == {me.id: me.hp for me in session.fight.fighters}

    follow(session)
    held = QPersistentModelIndex(roster.index(2))
    name = held.data()
    for _ in range(40):
        session.step()
        follow(session)
    assert session.fight.order != session.moments[1].fight.order and held.data() == name
    session.seek(5)
    session.act(Action(GM_HP, 0, amount=1))
    for _ in range(40):
        session.step()
    follow(session)
    session.seek(0)
    follow(session)
    follow(Session(example("d6/01")))
    assert [spy.count() for spy in resets] == [0, 0]
    assert not [record.message for record in qtlog.records if record.type != QtMsgType.QtDebugMsg]


def test_one_change_is_one_row(session):
    roster, log = RosterModel(), LogModel()
    roster.follow(session.fight, session.humans)
    log.follow(session.moments[: session.index + 1])
    lines, changed, added = log.rowCount(), [], []
    roster.dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    log.rowsInserted.connect(lambda _, first, last: added.append((first, last)))
    session.act(Action(GM_HP, 3, amount=2))
    roster.follow(session.fight, session.humans)
    log.follow(session.moments[: session.index + 1])
    assert changed == [(roster.row_of(3),) * 2] and added == [(lines, lines)]


def test_the_roster_shows_a_side_in_the_colour_that_it_is_named_for(qapp):
    roster = RosterModel()
    roster.follow(scene(fighter("A", "Red", 0, 0), fighter("B", "Blue", 1, 0)).start(), frozenset())
    assert [(line.side_name, line.look) for line in roster.lines] == [("Red", 1), ("Blue", 0)]
