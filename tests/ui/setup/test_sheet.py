"""The sheet, its checks and odds, custom gear, and bot plans."""

import pytest

from simulator.files.scenes import load_scene
from simulator.files.shipped import ready_made
from tests.ui.driver import CTRL
from tests.ui.setup.conftest import Key, yard


def on_ann(start, system="threshold", **sheet):
    user = start(yard(system, **sheet))
    user.click_cell("Ann")
    return user


def notes(user):
    return " ".join(line.note.text() for line in user.sheet.form.rows.values())


def test_every_ready_made_sheet_shows_with_odds_and_is_left_as_it_is(anyone):
    odds = anyone.setup.fighter_page.odds
    for fighter in ready_made(anyone.document["system"]):
        anyone.setup.scene_editor.add([fighter], "Red")
        anyone.settle()
        assert not anyone.sheet.problem and anyone.sheet.form.value() == anyone.fighters[fighter["name"]]
        assert odds.attacks.figures.text().startswith("Hit") and odds.defends.figures.text().startswith("Hit")
        anyone.undo()


def test_strength_is_checked_against_the_grip_at_each_key(start):
    user = on_ann(start, main_hand="long spear", attributes={"str": 14})
    assert not notes(user).strip()
    user.fill(user.field("attributes").boxes["str"], 5, enter=False)
    assert "STR" in notes(user) and user.fighters["Ann"]["attributes"] == {"str": 14}
    user.click_cell("Bo")
    assert user.fighters["Ann"]["attributes"] == {"str": 5} and "attributes" not in user.fighters["Bo"]
    assert user.setup.roster.list.rows.lines[0].detail == "check"


def test_a_third_hand_is_refused_until_it_is_corrected_or_reverted(start):
    user = on_ann(start, main_hand="greatsword", attributes={"str": 16})
    user.pick(user.field("off_hand").box, "Small shield")
    bar = user.setup.fighter_page.problem
    assert bar.isVisible() and "hand" in bar.label.text() and not user.edits.canUndo()
    user.pick(user.field("main_hand").box, "Broadsword")
    assert not bar.isVisible() and user.fighters["Ann"]["off_hand"] == "small shield"
    user.pick(user.field("main_hand").box, "Greatsword")
    user.click(bar.revert)
    assert user.field("main_hand").box.currentText() == "Broadsword"


def test_no_more_than_three_items_are_ready(start):
    user = on_ann(start, main_hand="broadsword", off_hand="small shield")
    ready = user.field("ready")
    for _ in range(2):
        user.pick(ready.adder, "Dagger")
    assert user.fighters["Ann"]["ready"] == ["dagger"] and user.sheet.problem


@pytest.mark.parametrize(
    ("key", "text", "cause"), [("name", "ORC", "another fighter"), ("name", "", "Name"), ("hp", "many", "HP")]
)
def test_a_bad_value_says_why_and_changes_nothing(start, key, text, cause):
    user = on_ann(start)
    user.fill(user.field(key).box, text)
    assert cause in user.sheet.problem and not user.edits.canUndo()
    user.click_cell("Bo")
    assert "left out" in user.window.toast.text() and not user.sheet.problem


def test_a_typed_position_must_be_free(start):
    user = on_ann(start)
    user.fill(user.field("at").boxes[0], 7)
    assert "Orc" in user.sheet.problem
    user.fill(user.field("at").boxes[1], 2)
    assert user.fighters["Ann"]["at"] == [7, 2]
    user.undo()
    assert user.field("at").value() == [1, 1]


def test_the_odds_follow_the_sheet_and_the_foe(start, qtbot):
    # Unopposed and unarmoured, a d20 at or under the skill hits.
    user = on_ann(start, main_hand="broadsword", skills={"swords": 12}, attributes={"str": 14})
    odds = user.setup.fighter_page.odds
    assert odds.foe.currentText() == "Orc" and odds.attacks.figures.text().startswith("Hit 60.0%")
    user.fill(user.field("skills").boxes["swords"], 15, enter=False)
    qtbot.waitUntil(lambda: odds.attacks.figures.text().startswith("Hit 75.0%"))
    user.pick(odds.reaction, "Evade")
    evaded = odds.attacks.figures.text()
    user.pick(odds.foe, "Knight")
    assert len({evaded[:9], odds.attacks.figures.text()[:9], "Hit 75.0%"}) == 3


def test_a_custom_weapon_is_checked_saved_and_given_to_another(anyone, tmp_path, choose_file):
    anyone.click_cell("Ann")
    hand = anyone.field("main_hand")
    anyone.click(hand.customise)
    anyone.fill(hand.form.editor("name").box, "Cleaver")
    anyone.fill(hand.form.editor("damage").box, "2d")
    assert hand.form.rows["damage"].note.isVisible() and anyone.sheet.problem
    anyone.fill(hand.form.editor("damage").box, "2d6+1")
    anyone.click(hand.save)
    anyone.click_cell("Orc")
    anyone.pick(hand.box, "Cleaver (yours)")
    path = choose_file(tmp_path / "scene.toml")
    anyone.key("s", CTRL)
    weapon = load_scene(path).entries[2].sheet["main_hand"]
    assert (weapon["name"], weapon["damage"]) == ("Cleaver", "2d6+1")


@pytest.mark.parametrize(("system", "key"), [("d6", "abilities"), ("clash", "gifts")])
def test_a_new_ability_or_gift(start, system, key):
    user = on_ann(start, system)
    user.pick(user.field(key).adder, "New")
    (item,) = user.field(key).items
    user.fill(item.editor.form.editor("name").box, "Knack")
    assert not user.sheet.problem and [each["name"] for each in user.fighters["Ann"][key]] == ["Knack"]
    user.click(item.editor.save)
    assert user.library.list.rows.lines[-1].name == "Knack"
    user.click(item.remove)
    assert key not in user.fighters["Ann"]


def test_a_plan_is_an_ordered_list_of_conditions_and_orders(anyone):
    anyone.click_cell("Orc")
    anyone.menu("setup.plan")
    plan = anyone.field("plan")
    assert plan.box.hasFocus() and not plan.box.visibleRegion().isEmpty()
    anyone.key(Key.Key_End)
    anyone.click(plan.lines.adder)
    second = plan.lines.items[1]
    assert not second.note.text()
    anyone.pick(second.editor.when, "I have lost HP")
    anyone.pick(second.editor.do, "Target the enemy with the least")
    assert "Never followed" in second.note.text()
    anyone.click(second.up)
    assert anyone.fight.rules.entries[2].plan.lines == (
        ("hurt", "target", "target_weakest"),
        ("always", "target", "target_nearest"),
    )
    offered = {key for _, key in second.editor.do.options}
    assert not second.note.text() and offered > {order.key for order in anyone.board.scene.system.orders}
