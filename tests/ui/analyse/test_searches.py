"""The searches in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from simulator.files.building import build_scene
from simulator.files.scenes import save_scene
from tests.analysis.kit import duel
from ui.analyse import dialogs


def asked(analysing, question):
    user = analysing(build_scene(duel().document))
    user.ask(question)
    user.tick(user.asking.fit)
    return user


def first_table(user):
    return next(each for each in user.results.tables if each.isVisible())


def sheet(user, id):
    return user.window.workspace.scene.document["fighters"][id]


def test_a_build_is_found_under_the_users_prices_and_applied_in_the_place_of_another(analysing):
    user = asked(analysing, "best build")
    form, before = user.form, sheet(user, 0)
    form.set(points=2, distances=None)
    user.click(form.fold)
    rows = {form.model.item(row).text(): row for row in range(form.model.rowCount())}
    for name in ("Main hand", "Off hand", "Two-handed grip", "AGL", "CON", "Evade"):
        form.table.setCurrentIndex(form.model.index(rows[name], 0))
        QTest.keyClick(form.table, Qt.Key.Key_Space)
    form.model.item(rows["STR"], 2).setText("none")
    assert "STR: expected a number" in form.problem.text()
    form.model.item(rows["STR"], 2).setText("2")
    result = user.run(30)
    assert {each["label"] for each in result.options} == {"STR 11", "Swords 12"}
    for label in ("STR 11", "Swords 12"):
        user.click_cell(first_table(user), label, "")
    assert sheet(user, 0) == before | {"skills": {"swords": 12}}
    user.window.action("analyse.undo").trigger()
    assert sheet(user, 0) == before | {"attributes": {"str": 11}}


def test_a_boss_is_balanced_in_one_step(analysing):
    user = asked(analysing, "as hard as")
    user.form.set(target="win", range="70%..90%")
    user.pick(user.form.vary.adder, "Bob: swords")
    option = user.run(100).options[0]
    user.click_cell(first_table(user), option["label"], "")
    assert sheet(user, 1)["skills"]["swords"] == option["changes"]["fighters.Bob.skills.swords"] < 8
    user.window.action("analyse.undo").trigger()
    assert sheet(user, 1)["skills"]["swords"] == 10


def test_a_table_of_weapons_is_imported_and_played(analysing, monkeypatch, tmp_path):
    (tmp_path / "arms.csv").write_text("name,skill,damage\nPick,axes,d6\nFoil,swords,d4\n")
    monkeypatch.setattr(dialogs, "ask_table", lambda *_: tmp_path / "arms.csv")
    user = asked(analysing, "Which weapon")
    user.click(user.form.importer)
    assert [each["name"] for each in user.window.workspace.scene.document["weapons"]] == ["Pick", "Foil"]
    assert sorted(user.run(8).data["names"]) == ["Foil", "Pick"]


def test_a_sweep_takes_a_second_value(analysing):
    user = asked(analysing, "What if")
    user.type(user.form.typed, "1, 2")
    user.pick(user.form.second.group, "Ann")
    user.pick(user.form.second.knob, "Plan, reaction")
    user.type(user.form.second.typed, "parry, evade")
    data = user.run(4).data
    assert (data["columns"], data["rows"]) == ([1, 2], ["parry", "evade"])


def test_the_matrix_takes_the_place_of_the_board_and_messages_still_show(analysing):
    user = asked(analysing, "Which weapon beats which?")
    window = user.window
    window.workspace.told.emit("Saved")
    user.qtbot.wait(1)
    assert not window.board.isVisible() and window.toast.isVisible() and user.results.width() > 900
    window.set_mode("fight")
    user.qtbot.wait(1)
    assert window.board.isVisible() and window.board.width() > 500


def test_a_lone_character_reopens_on_its_studies(analysing, tmp_path):
    document = duel().document
    user = analysing(build_scene({**document, "fighters": document["fighters"][:1]}))
    user.ask("What is the best build?")
    user.tick(user.asking.fit)
    window = user.window
    save_scene(window.workspace.scene.document, tmp_path / "me.toml")
    window.workspace.edits.setClean()
    window.set_mode("setup")
    window.storage.open_path(tmp_path / "me.toml")
    assert (window.mode_key, user.form.key, window.toast.text()) == ("analyse", "optimise", "Opened me.toml")
