import pytest

from simulator.analysis import Run, Timeline, WinChance
from simulator.analysis.results import Sample
from simulator.errors import InputError
from simulator.fight.session import Session
from tests.analysis.kit import count, duel, finished, sudden_death, within
from tests.kit import Script


def chance(session, fights=3000):
    return WinChance(session, fights).run(1).headlines[0].figure


def test_from_the_start_it_is_a_run(example):
    found, run = WinChance(Session(example, 77), 10, 3).run(1).data, Run(example, 10, 3).run(1).data
    assert {side: each["rate"] * 10 for side, each in found["wins"].items()} == pytest.approx(run["wins"])


def test_the_turn_order_and_dice_already_rolled_stand():
    script = Script(duel({"skill": 8}, {"skill": 14}))
    after_a_miss = (1 - 14 / 20) * sudden_death(8, 14)
    assert within(chance(script.session), 8 / 20 + 12 / 20 * after_a_miss)
    script.session.humans = frozenset({0})
    script.session.act(script.session.scene.bot.act(script.fight, script["Ann"]))
    assert script.session.moment.paused
    assert within(chance(script.session), 8 / 20 + 12 / 20 * after_a_miss)
    script.session.give_dice([5])
    assert script.session.moment.paused, "the damage is still to be rolled"
    assert chance(script.session, 200).value == 1


def test_fights_from_a_paused_moment_replay_as_they_were_counted(example):
    session = Session(example, 1, range(len(example.entries)))
    session.typed = True
    while not (session.moment.paused and session.moment.tape and session.fight.attacks):
        assert session.step()
    study = WinChance(session, 8, 2)
    wins = count(finished(Sample("", "", index, study.batches[0])) for index in range(8))
    assert {side: each["rate"] for side, each in study.run(1).data["wins"].items()} == {
        side: wins[side] / 8 for side in example.sides
    }


def test_a_timeline_runs_from_the_start_to_a_certain_end(example):
    session = Session(example, 4)
    session.play_on()
    result = Timeline(session, 4, most=5).run(1)
    for series in result.charts[0].series:
        assert len(series.points) == min(5, len(session.moments))
        assert (series.points[0].x, series.points[-1].x) == (0, len(session.moments) - 1)
        assert series.points[-1].figure.text == (
            "100%" if session.fight.winner == example.sides.index(series.name) else "0%"
        )
    middle = result.data["moments"][2]
    assert middle["wins"] == WinChance(session, 4, moment=middle["moment"]).run(1).data["wins"]


def test_a_moment_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="0 to 0"):
        WinChance(Session(duel()), moment=3)
