"""Running a scene: results, the previous one, stale ones, cancelling, and the workers."""

import gc
import os
import signal
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from simulator import rules
from simulator.analysis import CANCELLED, DONE, Run
from simulator.files import shipped
from simulator.files.building import build_scene
from tests.ui.analyse.conftest import LEFT, duel
from ui.analyse import inquiry
from ui.analyse.results.panel import duration
from ui.analyse.results.table import _fitted_names


def test_the_window_shows_what_the_library_counts(analysing):
    user = analysing()
    assert user.results.empty.isVisible() and not user.window.action("analyse.export_csv").isEnabled()
    user.type(user.asking.seed, 7)
    user.run(40)
    expected = Run(duel(), 40, 7).run(1)
    assert user.results.verdict.text() == expected.verdict
    assert user.results.headlines.tiles[0].value.text() == f"{expected.data['wins']['Blue'] / 40:.1%}"
    fallen = {y * 6 + x for x, y in (each["cell"] for each in expected.data["falls"])}
    assert {mark.cell for mark in user.window.board.marks("analysis")} == fallen != set()
    assert gc.isenabled()
    user.window.set_mode("fight")
    assert not user.window.board.marks("analysis")


def test_a_precision_takes_the_place_of_a_count(analysing):
    user = analysing()
    user.click(user.form.precise, QPoint(7, user.form.precise.height() // 2))
    assert not user.asking.fights.isEnabled()
    user.type(user.form.precision, 10)
    user.click(user.results.begin)
    user.wait()
    assert user.result.fights == 100  # Wilson's interval for 50 of 100 is ±9.6 points.


def test_every_kind_of_number_opens_its_fight(analysing):
    user = analysing()
    user.run(40)

    def last_state():
        session = user.watched()
        assert session.index == 0
        user.window.set_mode("analyse")
        return session.moments[-1].fight

    user.click(next(tile for tile in user.results.headlines.tiles if tile.label.text() == "Wipe"))
    assert last_state().fighters[0].down

    chart = user.results.charts[0].view
    user.reveal(chart)
    user.click(chart, chart.point_of(chart.spots[0]))
    assert last_state().winner == 0
    chart.setFocus()
    QTest.keyClick(chart, Qt.Key.Key_Down)
    QTest.keyClick(chart, Qt.Key.Key_Return)
    assert last_state().winner == 1

    table = next(each.view for each in user.results.tables if each.view.accessibleName() == "Fighters")
    user.click(table.viewport(), table.visualRect(table.model().index(1, 2)).center())
    assert last_state().fighters[1].down

    board = user.window.board
    cell = board.marks("analysis")[0].cell
    QTest.mouseDClick(board, LEFT, pos=board.point_of(cell))
    assert any(fighter.down and fighter.cell == cell for fighter in last_state().fighters)


def test_a_fight_with_unsaved_decisions_is_not_dropped_unasked(analysing):
    user = analysing()
    user.run(5)
    user.window.mode.may_leave_fight = lambda: False
    before = user.window.workspace.session
    user.press(user.results.watch, "A typical fight")
    user.qtbot.wait(200)
    assert user.window.mode_key == "analyse" and user.window.workspace.session is before


def test_a_result_goes_stale_and_stays_beside_the_next(analysing):
    user = analysing()
    first, workspace = user.run(20), user.window.workspace
    assert not user.results.stale.isVisible() and not user.results.other.isVisible()
    workspace.edit("Toughen", duel(foe={"hp": 30}).document)
    assert user.results.stale.isVisible()
    user.window.action("analyse.undo").trigger()
    assert not user.results.stale.isVisible()
    user.window.action("analyse.redo").trigger()
    user.click(user.results.again)
    user.wait()
    assert not user.results.stale.isVisible()
    assert user.results.other_verdict.text() == first.verdict != user.results.verdict.text()
    assert user.results.headlines.tiles[0].before.text() == f"was {first.headlines[0].figure.text}"
    assert user.results.charts[0].view.spots[0].before.value == first.data["wins"]["Blue"] / 20
    user.click(user.results.swap)
    assert user.results.verdict.text() == first.verdict and user.results.stale.isVisible()

    workspace.open(duel(rows=("........",) * 4))
    assert user.results.empty.isVisible() and not user.window.board.marks("analysis")


def test_cancel_a_dead_worker_and_closing(analysing):
    user = analysing(processes=True)
    user.start(10**8)
    user.wait_for_fights()
    assert user.results.progress.isVisible() and "fight" in user.results.status.text()
    user.click(user.results.cancel)
    user.wait()
    assert user.result.status == CANCELLED and user.result.fights > 0
    assert "Stopped early" in user.results.warnings.text()

    user.start(10**8)
    user.wait_for_fights()
    (worker,) = user.mode.workers.process_ids()
    os.kill(worker, signal.SIGTERM)
    user.wait()
    assert user.results.problem.isVisible() and "worker process stopped" in user.results.error.text()
    assert user.run(10).status == DONE and not user.results.problem.isVisible()

    user.start(10**8)
    user.wait_for_fights()
    assert user.mode.workers.process_ids()
    user.window.storage.confirm_close = lambda: True
    user.window.close()
    assert not user.mode.workers.process_ids()
    assert not [thread for thread in threading.enumerate() if thread.name == "analysis"]


def test_scenes_are_built_off_the_window_and_cancel_does_not_wait_for_them(analysing, monkeypatch):
    user = analysing()
    first, gate, threads = user.run(5), threading.Event(), []

    def slow(document):
        threads.append(threading.current_thread())
        gate.wait(30)
        return build_scene(document)

    monkeypatch.setattr(inquiry, "build_scene", slow)
    user.start(5)
    user.qtbot.waitUntil(lambda: bool(threads))
    QTest.keyClick(user.window.board, Qt.Key.Key_Escape)
    assert not user.mode.inquiry.running and user.result is first
    gate.set()
    assert threads != [threading.main_thread()]


@pytest.mark.parametrize("system", rules.SYSTEM_KEYS)
def test_every_question_answers_on_its_defaults(analysing, system):
    scenes = [each.load() for each in shipped.examples() if each.system == system]
    document = min(scenes, key=lambda scene: len(scene.entries)).document
    user = analysing(build_scene({**document, "rules": {**document.get("rules", {}), "max_rounds": 1}}))
    for number, key in enumerate(user.mode.inquiries, 1):
        QTest.keyClick(user.window.board, str(number), Qt.KeyboardModifier.AltModifier)
        assert user.form.key == key
        if key == "matrix":  # All pairs of weapons would be a thousand scenes.
            user.form.set(weapons=["dagger", "rapier" if system != "threshold" else "mace"])
        user.type(user.asking.fights, 1)
        QTest.keyClick(user.window.board, Qt.Key.Key_F5)
        user.wait()
        assert (user.mode.inquiry.error, user.result.status) == ("", DONE), key
        assert user.results.verdict.text() == user.result.verdict
    assert user.window.size().toTuple() == (1280, 720)


def test_a_scene_without_fighters_says_what_is_missing(analysing):
    user = analysing()
    user.window.workspace.open(
        build_scene({"format": 1, "system": "threshold", "map": {"rows": ["..."]}, "fighters": []})
    )
    for key in user.mode.inquiries:
        user.mode.choose(key)
        user.click(user.asking.go)
        user.wait()
        assert "fighters" in user.results.error.text() and user.results.problem.isVisible(), key


def test_names_stay_text_and_widen_nothing(analysing):
    name = "<b>Sir</b> & <img src=x> the Very Long-Named"
    user = analysing(duel(hero=name))
    widths = user.mode.left.width(), user.mode.right.width()
    user.ask("Which build")
    for card in user.form.cards:
        user.type(card.name, name)
    user.pick(user.form.opponents.maps.adder, "A duel (example)")
    user.run(2)
    QApplication.processEvents()
    labels = [each for each in user.window.findChildren(QLabel) if "<b>" in each.text()]
    assert labels and all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
    assert (user.mode.left.width(), user.mode.right.width()) == widths
    for area in (user.asking.scroller, user.results.scroller):
        assert area.widget().width() <= area.viewport().width()


@pytest.mark.parametrize(("seconds", "text"), [(0.2, "1 s"), (89, "89 s"), (600, "10 min"), (9000, "2.5 h")])
def test_time_left(seconds, text):
    assert duration(seconds) == text


def test_a_result_is_not_set_against_one_of_another_scene_with_the_same_name(analysing):
    user = analysing()
    user.run(10)
    user.window.workspace.open(duel(foe={"hp": 30}))
    user.run(10)
    assert not user.results.headlines.tiles[0].before.text() and not user.results.other.isVisible()
    user.run(12)
    assert user.results.headlines.tiles[0].before.text().startswith("was ")
    bare = [{key: each[key] for key in ("name", "side", "at")} for each in duel().document["fighters"]]
    user.window.workspace.edit("Change the system", duel().document | {"system": "d6", "fighters": bare})
    user.run(10)
    assert not user.results.headlines.tiles[0].before.text()


def test_a_running_question_shows_no_figure_that_could_be_its_answer(analysing):
    user = analysing()
    user.start(1_000_000)
    user.wait_for_fights()
    assert user.asking.questions.item(0).text() == f"{user.form.question.title}  (busy)"
    user.click(user.results.cancel)
    user.wait()
    assert user.asking.questions.item(0).text() == user.form.question.title


def test_builds_with_long_and_like_names_are_told_apart(analysing):
    user = analysing()
    user.ask("Which build")
    for _ in range(3):
        user.click(user.form.clone)
    for card, odd in zip(user.form.cards, ("axe", "mace", "club", "pike", "bow"), strict=True):
        user.type(card.name, f"Veteran of the watch with {odd} and a large shield in chain")
    user.run(4)
    grid = user.results.tables[0].view
    user.reveal(grid)
    names = tuple(row[0].text for row in grid.figures.table.rows)
    assert len(set(_fitted_names(names, grid.columnWidth(0) - 8))) == 5
