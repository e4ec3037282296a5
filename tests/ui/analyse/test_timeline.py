"""The win chance beside a fight's timeline."""

from simulator import analysis
from simulator.analysis.figures import spelled
from simulator.fight.session import Session
from tests.ui.analyse.conftest import PATIENCE, duel


def test_the_win_chance_follows_the_fight(analysing, qtbot):
    user = analysing()
    workspace, session = user.window.workspace, Session(duel(foe={"hp": 25}), 3)
    session.play_on()
    session.seek(0)
    workspace.offer_fight(session)
    user.window.action("fight.win_chance").trigger()
    chance = user.window.mode.win_chance

    def ask(button):
        user.click(button)
        qtbot.waitUntil(lambda: not chance.running, timeout=PATIENCE)

    chance.fights = 30
    ask(chance.here)
    *wins, _draw = analysis.WinChance(session, 30).run(1).tables[0].rows
    assert chance.reading.text().splitlines() == [
        f"{side}: {spelled(row[1])}" for side, row in zip(session.scene.sides, wins, strict=True)
    ]
    assert not chance.chart.isVisible()

    ask(chance.along)
    last, winner = len(session.moments) - 1, session.scene.sides[session.moments[-1].fight.winner]
    end = [spot for spot in chance.chart.spots if spot.series == winner][-1]
    assert (end.x, end.y) == (last, 1)
    user.reveal(chance.chart)
    user.click(chance.chart, chance.chart.point_of(end))
    assert session.index == last and f"{winner} 100%" in chance.reading.text()

    session.seek(2)
    session.branch()
    session.step()
    workspace.track_fight(session, False)
    assert max(spot.x for spot in chance.chart.spots) == 2
    assert "No win chance yet" in chance.reading.text()

    chance.fights = 10**8
    user.click(chance.here)
    workspace.offer_fight(Session(duel()))
    assert not chance.running and not chance.chart.isVisible()
