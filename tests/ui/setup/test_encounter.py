"""A GM prepares an encounter in the window, without a text file."""

import pytest

from simulator.files.building import build_scene
from simulator.files.scenes import load_scene
from tests.ui.analyse.conftest import User
from tests.ui.driver import CTRL, example
from tests.ui.setup.conftest import Key, yard
from ui.setup.duel import attack_odds
from ui.setup.edits import maps
from ui.setup.encounter import estimate

HERO = {"skills": {"swords": 16, "evade": 12}, "main_hand": "longsword", "hp": 40, "armor": 3}
FOE = {"skills": {"spears": 9}, "main_hand": "short spear", "hp": 5}
FOES = {
    "Guard 1": (6, 0),
    "Guard 2": (7, 0),
    "Chief": (7, 5),
    "Goblin 1": (8, 5),
    "Goblin 2": (8, 6),
    "Wolf 1": (11, 2),
    "Wolf 2": (11, 3),
}


@pytest.fixture(autouse=True)
def _no_idle_estimates(request, monkeypatch):
    """Only the test of the estimate spends time on one."""
    if "estimate" not in request.node.name:
        monkeypatch.setattr(estimate, "_PAUSE_MS", 10**8)


def cave():
    fighters = [{"name": name, "side": "Blue", "at": [0, y], **HERO} for name, y in (("Ann", 3), ("Bo", 4))]
    fighters += [{"name": name, "side": "Red", "at": list(at), **FOE} for name, at in FOES.items()]
    rows = ["....#......."] * 3 + ["............"] * 4
    return build_scene({"system": "threshold", "players": "Blue", "map": {"rows": rows}, "fighters": fighters})


def section(gm, name):
    page = gm.setup.encounter_page
    gm.tab("Encounter")
    gm.click(page.buttons[name])
    return getattr(page, name.lower())


def box(section, key):
    return section.form.form.editor(key).box


def test_waiting_guards_reinforcements_goblins_who_flee_and_a_pit(start, choose_file, tmp_path):
    gm = start(cave())
    groups = section(gm, "Groups")
    assert not groups.adder.isEnabled()
    gm.drag((5, 1), (8, 0))
    gm.click(groups.adder)
    gm.pick(box(groups, "wakes"), "On sight")
    gm.fill(box(groups, "name"), "Sentries")
    gm.drag((10, 1), (11, 3))
    gm.key("g", CTRL)
    gm.fill(box(groups, "arrives"), 3)
    gm.drag((6, 4), (9, 6))
    gm.context("Chief", "Make a group")
    gm.pick(box(groups, "flees"), "If its leader")
    assert groups.list.rows.lines[2].detail == "no leader"
    gm.pick(groups.leader.box, "Chief")
    gm.pick(section(gm, "Areas").adder, "Pit")
    gm.drag((5, 5), (6, 6))
    gm.key(Key.Key_Escape)
    assert gm.setup.tools.key == "select"

    path = choose_file(tmp_path / "cave.toml")
    gm.key("s", CTRL)
    saved = load_scene(path)
    assert saved.document["groups"] == [
        {"name": "Sentries", "wakes": "sight"},
        {"name": "Wolf group", "arrives": 3},
        {"name": "Goblin group", "flees": "leader_down"},
    ]
    assert [(each.members, each.leaders) for each in saved.encounter.groups] == [
        ([2, 3], []),
        ([7, 8], []),
        ([4, 5, 6], [4]),
    ]
    assert saved.document["areas"] == [{"name": "Pit", "cells": [[5, 5, 6, 6]], "pit": True}]
    tokens = gm.board.position.tokens
    assert [tokens[id].conditions for id in (2, 4, 7)] == [("unaware",), ("leader",), ("arrives in round 3",)]

    gm.click(gm.window.header.modes["fight"])
    assert [each.name for each in gm.session.scene.encounter.groups] == ["Sentries", "Wolf group", "Goblin group"]
    gm.click(gm.window.header.modes["setup"])
    for _ in range(gm.edits.count()):
        gm.undo()
    assert gm.document == cave().document and not gm.board.terrain.areas


def test_a_boss_who_is_grouped_here_is_balanced_in_one_step(start, qtbot):
    """Ann nearly always fells a chief with 5 HP, so it takes a tougher one to put her at risk."""
    document = cave().document
    ann, _, guard, _, chief = document["fighters"][:5]
    gm = start(build_scene(document | {"fighters": [ann | {"hp": 8, "armor": 0}, guard, chief | {"at": [1, 3]}]}))
    gm.context("Chief", "Make a group")
    before, analyst = gm.fighters, User(qtbot, gm.window)
    analyst.ask("as hard as")
    analyst.tick(analyst.asking.fit)
    analyst.pick(analyst.form.group, "Chief group")
    analyst.type(analyst.form.fields.editor("range").box, "45%..75%")
    analyst.pick(analyst.form.vary.adder, "Chief: HP")
    option = analyst.run(60).options[0]
    analyst.click_cell(next(each for each in analyst.results.tables if each.isVisible()), option["label"], "")
    assert gm.fighters["Chief"]["hp"] > 5 and gm.fighters["Chief"]["group"] == "Chief group"
    assert gm.fighters["Guard 1"] == before["Guard 1"]
    gm.menu("analyse.undo")
    assert gm.fighters == before


def test_members_entry_and_removal(user):
    groups = section(user, "Groups")
    user.click_cell("Ann")
    user.click(groups.adder)
    user.click_cell("Bo")
    user.click(groups.adder)
    user.fill(box(groups, "name"), "ann GROUP")
    assert "group is called" in groups.form.problem and user.fighters["Bo"]["group"] == "Bo group"
    user.click(user.setup.encounter_page.problem.revert)
    user.click_cell("Orc")
    user.click(groups.join)
    user.click_cell("Bo")
    user.click(groups.leave)
    user.click(groups.pick_entry)
    user.click_cell((4, 4))
    assert user.document["groups"][1] == {"name": "Bo group", "entry": [4, 4]} and user.marked("select") == {(4, 4)}
    user.click(groups.list.viewport(), user.row(groups.list, "Ann group"))
    assert user.selected == ["Ann"]
    user.click(groups.remove)
    assert [each.get("group") for each in user.fighters.values()] == [None, None, "Bo group"]
    user.click(groups.clear_entry)
    assert user.document["groups"] == [{"name": "Bo group"}]


def test_areas_are_painted_erased_and_checked(user):
    user.menu("setup.area.fire")
    areas = user.setup.encounter_page.areas
    user.drag((3, 2), (4, 3))
    user.drag((5, 2), (5, 3))
    user.click(areas.erase)
    user.drag((3, 0), (3, 5))
    user.fill(box(areas, "damage"), "2d4")
    assert user.document["areas"] == [{"name": "Fire", "cells": [[4, 2, 5, 3]], "damage": "2d4"}]
    user.click(box(areas, "pit"))
    assert "a pit has no damage" in areas.form.problem and "pit" not in user.document["areas"][0]
    user.drag((4, 2), (5, 3))
    assert "areas" not in user.document and user.setup.tools.key == "select"
    assert not user.setup.encounter_page.problem.isVisible()


def test_a_house_rule_follows_the_area_that_it_tests_for(start):
    rule = {"name": "Footing", "when": "attack", "if": ["not in:Ice"], "then": {"bonus": 1}}
    user = start(
        build_scene(yard().document | {"areas": [{"name": "Ice", "cells": [[4, 4, 5, 5]]}], "house_rules": [rule]})
    )
    user.click_cell("Ann")
    with_rule = attack_odds(user.window.workspace.scene, user.fighters["Ann"], user.fighters["Orc"], "none")
    assert with_rule.figures != attack_odds(yard(), user.fighters["Ann"], user.fighters["Orc"], "none").figures
    areas = section(user, "Areas")
    user.fill(box(areas, "name"), "Pond")
    user.click(areas.remove)
    assert user.document["house_rules"][0]["if"] == ["not in:Pond"] and user.edits.count() == 1


def test_each_kind_of_goal_and_what_it_names(anyone):
    goals = section(anyone, "Goals")
    anyone.pick(goals.adder, "Hold")
    assert "goals" not in anyone.document
    anyone.menu("setup.area.room")
    anyone.drag((8, 4), (9, 5))
    anyone.pick(section(anyone, "Goals").adder, "Survive")
    anyone.fill(box(goals, "rounds"), 3)
    for label, keys in (
        ("Hold", {"kind": "hold", "rounds": 3, "area": "Room"}),
        ("Reach", {"kind": "reach", "area": "Room"}),
        ("Protect", {"kind": "protect", "who": "Ann"}),
        ("Defeat", {"kind": "defeat", "who": "Orc"}),
    ):
        anyone.pick(box(goals, "kind"), label)
        assert anyone.document["goals"] == [{"side": "Blue", **keys}]
    anyone.pick(box(goals, "side"), "Red")
    assert box(goals, "who").currentText() == "Ann"
    anyone.tab("Fighter")
    anyone.click_cell("Ann")
    anyone.fill(anyone.field("name").box, "Anna")
    assert anyone.document["goals"] == [{"side": "Red", "kind": "defeat", "who": "Anna"}]
    anyone.menu("setup.delete")
    assert "goals" not in anyone.document


def test_staging_goes_to_all_who_are_selected(anyone):
    staging = section(anyone, "Staging")
    anyone.pick(staging.adder, "Orc")
    anyone.pick(staging.adder, "Bo")
    anyone.click_cell("Ann")
    anyone.fill(staging.start.editor("hp").box, 1)
    anyone.menu("setup.select_side")
    prone = "floored" if anyone.document["system"] == "clash" else "prone"
    anyone.pick(staging.start.editor("conditions").adder, prone.capitalize())
    anyone.click(box(staging, "opens_doors"))
    anyone.fill(box(staging, "turns"), 2)
    ann, bo, orc = anyone.fighters.values()
    assert ann["start"] == {"hp": 1, "conditions": [prone]} and bo["start"] == {"conditions": [prone]}
    assert [(each.get("opens_doors"), each.get("turns")) for each in (ann, bo, orc)] == [(False, 2)] * 2 + [(None,) * 2]
    assert anyone.document["order"] == ["Orc", "Bo"]


def test_only_what_is_changed_goes_to_the_other_sheets(start):
    user = start(yard(skills={"swords": 14, "evade": 9}, armor=3, attributes={"str": 15}))
    user.click_cell("Ann")
    user.menu("setup.select_side")
    sheet = user.setup.fighter_page.several.sheet
    user.fill(sheet.form.editor("skills").boxes["evade"], 12)
    user.fill(sheet.form.editor("attributes").boxes["agl"], 13)
    ann, bo, orc = user.fighters.values()
    assert (ann["skills"], ann["attributes"]) == ({"swords": 14, "evade": 12}, {"str": 15, "agl": 13})
    assert (bo["skills"], bo["attributes"], bo.get("armor")) == ({"evade": 12}, {"agl": 13}, None)
    assert "skills" not in orc and user.edits.count() == 2
    user.click(sheet.copy_buttons["armor"])
    assert user.fighters["Bo"]["armor"] == 3 and not sheet.copy_buttons["armor"].isVisible()


def test_resizing_and_changing_the_system_keep_the_encounter(start):
    user = start(example("threshold/07"))
    user.setup.scene_editor.reshape("Resize", maps.resized(user.document, 14, 9, (2, 2)))
    assert user.document["areas"][0]["cells"] == [[6, 4, 6, 5]]
    user.menu("setup.system.d6")
    assert user.document["system"] == "d6" and user.window.workspace.scene.encounter.groups[0].members == [4, 5, 6]
    assert user.fighters["Wolf 1"]["opens_doors"] is False and "start" not in user.fighters["Duellist"]


@pytest.fixture
def walled_in():
    """Ann cannot lose to the rat, nor get at it while it is behind the wall. The giant is in another group."""
    fighters = [
        {"name": "Ann", "side": "Blue", "at": [0, 0], **HERO, "armor": 20, "hp": 500},
        {"name": "Rat", "side": "Red", "at": [5, 0], "hp": 1, "group": "Rats"},
        {"name": "Giant", "side": "Red", "at": [0, 1], **HERO, "hp": 900, "group": "Giants"},
    ]
    groups = [{"name": "Rats"}, {"name": "Giants"}]
    return build_scene({"system": "threshold", "map": {"rows": ["...#.."] * 2}, "fighters": fighters, "groups": groups})


def test_the_estimate_follows_a_drag_and_the_group_is_played_alone(start, walled_in, qtbot):
    user = start(walled_in)
    card = user.setup.estimate

    def figures():
        qtbot.waitUntil(lambda: not card.busy, timeout=60_000)
        return card.figures.text()

    assert not card.isVisible()
    user.click_cell("Rat")
    assert figures().startswith("Wins 0%") and card.note.text().startswith("Rough: ±2 points, from 200 fights")
    assert figures().endswith("Loses 0%  ·  Draws 100%")
    assert user.setup.fighter_page.odds.attacks.figures.text()
    user.hold("Rat")
    user.move((1, 0))
    assert figures().startswith("Wins 100%") and "Draws" not in figures() and not user.edits.count()
    user.key(Key.Key_Escape)
    user.let_go((1, 0))
    assert figures().startswith("Wins 0%")
    user.settle()  # The new figures move the button.
    user.click(card.play)
    assert user.window.workspace.mode_key == "fight"
    assert [each.name for each in user.session.fight.fighters] == ["Ann", "Rat"] and len(user.fighters) == 3
