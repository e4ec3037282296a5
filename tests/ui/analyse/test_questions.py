"""The forms of the questions, and what can be done with their answers."""

import csv
import io

from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from simulator.files.building import build_scene
from simulator.files.pictures import embed_picture
from simulator.files.scenes import save_scene
from tests.analysis.test_sweep import plated
from tests.ui.analyse.conftest import LEFT, PATIENCE, duel
from tests.ui.driver import example
from ui.analyse import dialogs


def named(widget, name):
    return next(
        each for each in widget.findChildren(QAbstractButton) if each.isVisible() and each.accessibleName() == name
    )


def test_a_clone_differs_by_nothing_until_its_sheet_is_edited(analysing):
    user = analysing()
    user.ask("Which build")
    form, scene = user.form, user.window.workspace.scene
    assert form.cards[1].fighter["main_hand"] != "short spear"
    user.click(form.clone)
    user.pick(form.cards[2].hands["main_hand"], "Short spear")
    user.click(form.cards[1].remove)
    assert not any(card.remove.isEnabled() for card in form.cards)
    assert "exactly alike" in user.run(10).verdict

    user.click(form.cards[1].edit)
    assert not user.results.isVisible()
    user.type(user.mode.sheet.editor.form.editor("hp").box, 500)
    user.click(user.mode.sheet.done)
    assert form.cards[1].build().name == "Short spear, edited"
    assert user.run(30).data["best"] == "Short spear, edited"
    assert user.window.workspace.scene.rules is scene.rules

    user.window.action("analyse.apply_1").trigger()
    assert user.window.workspace.scene.document["fighters"][0] == {**scene.document["fighters"][0], "hp": 500}
    user.window.action("analyse.undo").trigger()
    assert user.window.workspace.scene.document["fighters"] == scene.document["fighters"]


def test_variants_follow_the_fighter_in_all_but_their_own_changes(analysing):
    user = analysing()
    user.ask("Which build")
    cards, workspace = user.form.cards, user.window.workspace
    user.pick(cards[1].hands["main_hand"], "Broadsword")
    cards[1].set_fighter(cards[1].fighter | {"skills": {"swords": 15, "spears": 12}})
    hero, guard = workspace.scene.document["fighters"]
    trained = hero | {"hp": 20, "skills": {"swords": 13, "spears": 14}, "off_hand": "small shield"}
    workspace.edit("Train", workspace.scene.document | {"fighters": [trained, guard]})
    expected = [trained, hero | {"hp": 20, "skills": {"swords": 15, "spears": 14}, "main_hand": "broadsword"}]
    assert [card.fighter for card in cards] == expected

    for command in ("analyse.apply_1", "analyse.undo"):
        user.window.action(command).trigger()
        assert [card.fighter for card in cards] == expected
    assert workspace.scene.document["fighters"][0] == trained


def test_a_difference_keeps_its_interval_beside_long_names(analysing):
    user = analysing()
    user.ask("Which build")
    for card, name in zip(user.form.cards, ("Mace and tower shield", "Longsword and tower shield"), strict=True):
        user.type(card.name, name)
    user.run(20)
    table = user.results.tables[0].view
    user.reveal(table)
    assert table.figures.table.columns.index("Difference") in table.with_intervals
    assert not table.horizontalScrollBar().maximum()


def test_a_two_handed_weapon_frees_the_other_hand_and_a_refused_one_says_why(analysing):
    user = analysing()
    user.ask("Which build")
    card = user.form.cards[1]
    user.pick(card.hands["main_hand"], "Broadsword")
    user.pick(card.hands["off_hand"], "Small shield")
    user.pick(card.hands["main_hand"], "Long spear")
    assert "off_hand" not in card.fighter and not card.problem.isVisible()
    user.pick(card.hands["off_hand"], "Small shield")
    assert card.problem.isVisible()
    user.start(2)
    user.wait()
    assert "Long spear and small shield" in user.results.error.text()


def test_where_to_stand_by_mouse_and_by_keyboard(analysing):
    # A wall parts the map, so the hero can win only from the guard's side of it.
    user = analysing(duel(rows=("..#...",) * 3, foe={"hp": 1}, rules={"max_rounds": 5}))
    user.ask("Where to stand")
    board, shift = user.window.board, Qt.KeyboardModifier.ShiftModifier
    QTest.mousePress(board, LEFT, pos=board.point_of(3))
    QTest.mouseMove(board, board.point_of(6 + 1))
    QTest.mouseRelease(board, LEFT, pos=board.point_of(6 + 1))
    assert user.form.area == (1, 0, 3, 1)
    best = user.run(10).data["best"]
    assert best[0] == 3
    shades = {mark.cell: mark.value for mark in board.marks("analysis")}
    assert shades.keys() == {1, 3, 7, 9} and shades[1] == shades[7] == 0
    assert shades[best[1] * 6 + 3] == max(shades.values()) > 0

    user.click(board, board.point_of(1))
    user.press(user.results.deeds, "Put Hero on (1, 0)")
    assert user.window.workspace.scene.document["fighters"][0]["at"] == [1, 0]
    user.press(user.results.deeds, f"Put Hero on {tuple(best)}")
    assert user.window.workspace.scene.document["fighters"][0]["at"] == best
    assert user.results.stale.isVisible()

    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down):
        QTest.keyPress(board, key, shift)
    QTest.keyRelease(board, Qt.Key.Key_Shift)
    assert user.form.area == (1, 0, 3, 1)
    user.click(board, board.point_of(6 + 4))
    assert user.form.fighter_name() == "Guard"


def test_a_sweep_of_copies_and_bad_values(analysing):
    user = analysing()
    user.ask("change HP")
    form = user.form
    assert (form.group.currentText(), form.knob.currentText()) == ("Guard", "HP")
    user.pick(form.knob, "Copies")
    user.type(form.typed, "1, many")
    assert form.note.property("role") == "danger" and "many" in form.note.text()
    user.type(form.typed, "1..4")
    assert form.note.property("role") == "muted"
    user.run(20)
    spots = user.results.charts[0].view.spots
    assert [spot.x for spot in spots] == [1, 2, 3, 4] and spots[0].y > spots[-1].y


def test_one_click_finds_the_ruling_that_reverses_the_verdict(analysing, monkeypatch):
    user = analysing(plated())
    monkeypatch.setattr("ui.analyse.mode.RULING_FIGHTS", 40)
    user.run(5)
    user.press(user.results.deeds, "Try the other rulings")
    user.wait()
    assert (user.form.key, user.form.group.currentText()) == ("sweep", "Every ruling")
    assert "“Armor: reduction” reverses the verdict" in user.results.warnings.text()


def test_a_gauntlet_of_ordered_stages_with_a_rest(analysing, monkeypatch, tmp_path):
    save_scene(duel(rows=("........",) * 4, name="Hall", foe={"hp": 1}).document, tmp_path / "hall.toml")
    monkeypatch.setattr(dialogs, "ask_scenes", lambda *_: [tmp_path / "hall.toml"])
    user = analysing()
    user.ask("gauntlet")
    stages = user.form.stages
    user.pick(stages.adder, "A scene file…")
    user.click(named(stages, "Move 3. hall.toml up"))
    user.reveal(stages)
    rest = named(stages, "Rest before stage 3")
    user.click(rest, QPoint(30, rest.height() // 2))
    found = user.run(20).data["stages"]
    assert [(each["name"], each["rest"]) for each in found] == [("Yard", False), ("Hall", False), ("Yard (2)", True)]
    user.press(user.results.deeds, "Map of stage 2")
    assert user.window.board.scene.name == "Hall" and user.window.board.marks("analysis")

    (tmp_path / "hall.toml").write_text("name = ")
    user.start(20)
    user.wait()
    assert "hall.toml" in user.results.error.text() and user.result.data["stages"] == found
    user.ask("party survive")
    assert user.window.board.scene.rules is user.window.workspace.scene.rules


def test_exports(analysing, monkeypatch, tmp_path):
    Image.new("RGB", (60, 30), "green").save(png := io.BytesIO(), "PNG")
    document = duel(hero="=Hero<script>").document
    picture = {"data": embed_picture(png.getvalue(), 60), "x": 0, "y": 0, "width": 6, "height": 3}
    user = analysing(build_scene({**document, "map": {**document["map"], "picture": picture}}))
    result, folder, errors = user.run(10), tmp_path, []
    user.window.workspace.failed.connect(errors.append)
    monkeypatch.setattr(dialogs, "ask_target", lambda parent, suggested, kind: folder / suggested.name)

    def export(button):
        user.click(button)
        user.qtbot.waitUntil(lambda: not user.mode.exporter.task.running, timeout=PATIENCE)

    export(user.results.csv)
    cells = [cell for row in csv.reader((tmp_path / "yard.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert "'=Hero<script>" in cells
    export(user.results.report)
    page = (tmp_path / "yard.html").read_text("utf-8")
    assert result.verdict in page and "data:image/png;base64," in page and "<script>" not in page
    assert not errors

    folder = tmp_path / "gone"
    export(user.results.csv)
    assert len(errors) == 1 and "folder does not exist" in errors[0]


def test_a_new_weapon_comes_with_its_skill_unless_that_is_unticked(analysing):
    user = analysing()
    user.ask("Which build")
    card = user.form.cards[1]
    user.pick(card.hands["main_hand"], "Broadsword")
    assert not card.train.isVisible(), "the hero has the skill already"
    user.pick(card.hands["main_hand"], "Mace")
    user.pick(card.hands["main_hand"], "Handaxe")
    assert (card.build().name, card.fighter["skills"]) == ("Handaxe", {"swords": 12, "spears": 12, "axes": 12})
    assert not user.run(2).warnings

    user.click(card.train, QPoint(8, card.train.height() // 2))
    user.click(user.form.clone)
    assert [each.fighter["skills"] for each in user.form.cards] == [{"swords": 12, "spears": 12}] * 3
    assert "“Handaxe, untrained” has no skill with the handaxe." in user.run(2).warnings


def test_escape_closes_a_variants_sheet(analysing):
    user = analysing()
    user.ask("Which build")
    user.click(user.form.cards[1].edit)
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Escape)
    assert user.results.isVisible() and user.form.cards[1].edit.hasFocus()


def test_a_foe_is_added_by_typing_and_may_stand_alone(analysing):
    user = analysing(example("threshold/01"))
    user.ask("Which build")
    form = user.form.opponents
    assert not form.crowd.isVisible()
    form.foes.adder.setFocus()
    QTest.keyClick(form.foes.adder, "w")
    view = form.foes.adder.view()
    assert view.verticalScrollBar().isVisible(), "there are more foes than the list shows"
    QTest.keyClick(view, "o")
    QTest.keyClick(view, Qt.Key.Key_Return)

    def enemies():
        return [each.name for each in user.run(1).samples[0].session().scene.entries if each.side == "Red"]

    assert enemies() == ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]
    user.click(form.crowd, QPoint(8, form.crowd.height() // 2))
    assert enemies() == ["Wolf"]
