"""A designer invents a condition and a stunt, sees a bot use it, and measures flanking, without a text file."""

from PySide6.QtCore import Qt

from simulator.fight.house_fields import LIST_KEYS
from simulator.files.building import build_scene
from tests.ui.analyse.conftest import User
from tests.ui.driver import example
from tests.ui.setup.test_house_rules import Designer
from ui.analyse import tasks

EXAMPLE = "threshold/08"


def plain_scene():
    return build_scene({key: value for key, value in example(EXAMPLE).document.items() if key not in LIST_KEYS})


def legend(user):
    return [entry.text for entry in user.window.legend.entries]


def test_the_designers_job(qtbot, open_window, monkeypatch):
    user = Designer(open_window(plain_scene()))
    user.invent("conditions", "frightened")
    user.pick(user.form.editor("attack").box, "1 Disfavor")
    user.fill(user.form.editor("move").box, 0.5)
    user.pick(user.form.editor("ends").box, "for 2 rounds")
    user.invent("stunts", "terrify")
    user.fill(user.form.editor("threshold").box, 5)
    user.pick(user.form.effects.list.picker, "inflict")
    assert all(user.document[key] == example(EXAMPLE).document[key] for key in ("conditions", "stunts"))

    user.click(user.window.header.modes["fight"])
    for _ in range(40):
        if "is frightened" not in user.log:
            user.key(Qt.Key.Key_B)
    assert "terrify" in user.log.lower() and "is frightened" in user.log

    user.click(user.window.header.modes["setup"])
    user.tick("Flanking")
    user.drag("Spear")
    user.drag("Spear", *user.marked("helped"))
    assert user.fighters["Spear"]["at"] == [6, 3]

    pool = tasks.Pool
    monkeypatch.setattr(tasks, "Pool", lambda count: pool(1, in_process=True))
    analyst = User(qtbot, user.window)
    analyst.ask("or a rule")
    analyst.pick(analyst.form.group, "House rules")
    analyst.pick(analyst.form.knob, "Flanking")
    result = analyst.run(20)
    came_up = {each["value"]: each["came_up"]["per_fight"] for each in result.data["values"]}
    assert came_up[False] == 0 < came_up[True]
    assert "Flanking" in result.verdict and "Blue won" in result.verdict
    assert [table.title for table in result.tables] == ["Values", "How often the rule came up"]

    user.click(user.window.header.modes["setup"])
    user.tab("Rules")
    user.click(user.entry("house_rules", "Flanking").edit)
    user.fill(user.form.editor("name").box, "Pincer")
    user.click(user.window.header.modes["analyse"])
    assert analyst.form.knob.currentText() == "Pincer" and "Pincer" in analyst.run(5).verdict


def test_the_board_shows_where_rules_hold_before_the_move(open_window):
    """Shield at (4, 3) faces Reaver at (5, 3), so the one flanking cell is (6, 3)."""
    user = Designer(open_window(plain_scene()))
    user.tick("Flanking")
    user.tick("Striking past an ally")
    user.tick("Leaving reach provokes")
    user.drag("Spear")
    assert user.marked("helped") == {(6, 3)}
    assert (3, 3) in user.marked("hindered") and (5, 2) not in user.marked("hindered")
    assert {"Better attack from here: Flanking", "Worse attack from here: Striking past an ally"} < set(legend(user))

    user.click(user.window.header.modes["fight"])
    assert user.marked("helped") == {(6, 3)}
    user.key(Qt.Key.Key_N)
    user.hover((2, 3))
    assert [(mark.cell, mark.label) for mark in user.marks("provoke")] == [(user.cell((3, 3)), "Provokes Reaver")]
    assert "Draws an attack" in legend(user)
