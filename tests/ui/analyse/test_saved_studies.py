"""Studies are kept in the scene."""

import html
import json
import shlex

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from simulator.analysis import Run
from simulator.analysis.questions import QUESTIONS, Question
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene
from simulator.schema import Field, Kind
from tests.ui.analyse.conftest import PATIENCE, User, duel
from ui import app
from ui.analyse import dialogs
from ui.cli.dispatch import dispatch
from ui.cli.window import open_window as start_app


def rename(user, name):
    user.asking.studies.setFocus()
    user.asking.name.selectAll()
    QTest.keyClicks(user.asking.studies, name)
    QTest.keyClick(user.asking.studies, Qt.Key.Key_Return)


def test_from_one_new_character_to_a_restart(analysing, qtbot, monkeypatch, tmp_path, capsys):
    user = analysing(build_scene({"system": "threshold", "map": {"rows": ["...", "..."]}, "fighters": []}))
    window, path = user.window, tmp_path / "my hero.toml"
    hero = {"name": "Ann", "side": "Blue", "at": [0, 0], "skills": {"swords": 14}, "main_hand": "broadsword"}
    window.workspace.edit("Add Ann", {**window.workspace.scene.document, "fighters": [hero]})
    user.ask("Which build")
    form, opponents = user.form, user.form.opponents
    assert ([each.label for each in opponents.maps.picks], len(opponents.foes.picks)) == (["Arena"], 3)
    assert user.asking.decide.isChecked() and opponents.distances.text() == "4, 8, 14, 22"
    user.pick(form.cards[1].hands["main_hand"], "Longsword")
    assert "STR" in form.cards[1].problem.text()
    user.type(form.cards[1].name, "Big blade")
    user.pick(opponents.foes.adder, "Goblin (ready-made)")
    user.type(opponents.distances, "4, 12")
    user.tick(user.asking.fit)
    rename(user, "Which sword")
    assert not user.mode.inquiry.running
    result = user.run(8)
    assert result.fights == 2 * 4 * 8 and "“Big blade”" in user.results.warnings.text()
    assert user.mode.right.width() > window.board.width()
    assert load_scene(window.storage.recovery.autosave()).document["studies"][0]["result"]["verdict"] == result.verdict
    monkeypatch.setattr(window.storage.dialogs, "file_to_save", lambda *_: path)
    window.action("save").trigger()
    assert not window.workspace.unsaved
    window.close()

    def restarted(window, file):
        qtbot.addWidget(window)
        window.show()
        return 0 if window.storage.open_path(file) and not windows.append(window) else 1

    windows = []
    monkeypatch.setattr(app, "run", restarted)
    assert start_app(None) == 0
    user = User(qtbot, windows[0])
    form = user.form
    assert (form.key, user.asking.name.text(), user.window.workspace.unsaved) == ("builds", "Which sword", False)
    assert [card.build().name for card in form.cards] == ["Broadsword", "Big blade"]
    assert (form.opponents.foes.picks[-1].label, form.opponents.distances.text()) == ("Goblin", "4, 12")
    assert user.result.tables == result.tables and not user.results.stale.isVisible()

    monkeypatch.setattr(dialogs, "ask_target", lambda *_: tmp_path / "report.html")
    user.click(user.results.report)
    qtbot.waitUntil(lambda: not user.mode.exporter.task.running, timeout=PATIENCE)
    page, command = html.unescape((tmp_path / "report.html").read_text("utf-8")), "study 'my hero.toml' 'Which sword'"
    assert f"meleelab {command}" in page and "longsword" in page.lower() and "<td>Goblin</td>" in page
    monkeypatch.chdir(tmp_path)
    assert dispatch([*shlex.split(command), "--json", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out) == user.result.data

    user.click_cell(user.results.tables[0], "Big blade", "Not won")
    session = user.watched()
    assert session.scene.document["fighters"][0]["main_hand"] == "longsword" and session.moments[-1].fight.winner != 0


def test_studies_are_steps_of_the_history_and_outdate_nothing(analysing):
    user = analysing()
    workspace = user.window.workspace
    session = workspace.session
    user.ask("Which build")
    assert not workspace.unsaved
    user.type(user.form.cards[1].name, "Other")
    assert workspace.edits.count() == 1
    user.run(4)
    assert not workspace.fight_outdated and not user.results.stale.isVisible()
    user.pick(user.form.subject, "Guard (Red)")
    assert user.form.cards[1].build().name == "Other" and user.results.stale.isVisible()
    workspace.edits.undo()
    assert user.form.fighter_name() == "Hero" and not user.results.stale.isVisible()
    workspace.edits.undo()
    assert user.results.empty.isVisible()
    workspace.edits.redo()
    assert user.results.verdict.isVisible()
    user.window.set_mode("fight")
    assert workspace.session is session

    workspace.edit("Rename", duel(hero="Heroine").document)
    assert workspace.studies[0]["fighter"] == "Heroine"


def test_a_question_has_several_studies(analysing):
    user = analysing()
    first = user.run(5)
    user.click(user.asking.new)
    assert user.results.empty.isVisible()
    user.run(7)
    rename(user, "run")
    assert [each["name"] for each in user.window.workspace.studies] == ["Run", "Run 2"], "that name is taken"
    user.pick(user.asking.studies, "Run")
    assert (user.asking.fights.value(), user.result.verdict) == (5, first.verdict)
    user.click(user.asking.remove)
    assert (user.asking.name.text(), user.result.fights) == ("Run 2", 7)


def test_a_study_that_cannot_be_read_is_kept_and_says_why(analysing):
    studies = [{"name": "Old", "question": "builds", "fights": "many"}, {"name": "New", "question": "unheard of"}]
    user = analysing(duel(studies=studies))
    assert "fights" in user.results.error.text() and user.window.workspace.studies == studies


def test_one_entry_adds_a_question(analysing, monkeypatch):
    fields = (Field("times", Kind.INT, "Times", 1),)
    question = Question("more", ("GM",), "More?", "", lambda q: Run(q.staged(), q.settings["times"]), fields=fields)
    monkeypatch.setitem(QUESTIONS, "more", question)
    user = analysing()
    user.ask("More?")
    user.type(user.form.fields.editor("times").box, 3)
    assert user.run(1).fights == 3 and user.window.workspace.studies[0]["times"] == 3
