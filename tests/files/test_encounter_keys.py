import tomllib

import pytest

from simulator.errors import InputError
from simulator.files import encounter_edits as edits
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene, save_scene

TEXT = """\
order = ["pike", "Orc"]

[map]
rows = [".....", ".....", "....."]

[[fighters]]
name = "Pike"
side = "Blue"
at = [0, 0]
start = { hp = 5, conditions = ["Prone"], held_by = "orc" }

[[fighters]]
name = "Orc"
side = "Red"
at = [1, 0]
group = "guards"
leader = true
turns = 2
opens_doors = false

[[groups]]
name = "Guards"  # asleep
wakes = "sight"
entry = [4, 2]

[[areas]]
name = "Gate"
cells = [[3, 1, 4, 2]]
note = "Rusty."

[[goals]]
side = "blue"
kind = "reach"
area = "gate"
who = "Pike"
"""


def document():
    return build_scene(tomllib.loads(TEXT)).document


def test_the_keys_become_data():
    encounter = build_scene(tomllib.loads(TEXT)).encounter
    (group,), (area,), (goal,), (pike, orc) = encounter.groups, encounter.areas, encounter.goals, encounter.roles
    assert (group.members, group.leaders, group.entry, area.cells) == ([1], [1], 14, {8, 9, 13, 14})
    assert (goal.side, goal.area, goal.who, encounter.order) == (0, area, 0, [0, 1])
    assert (pike.hp, pike.conditions, pike.held_by, orc.turns, orc.opens_doors) == (5, ["prone"], 1, 2, False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"guards"', '"gards"', 'fighters["Orc"].group: unknown group "gards"; did you mean "Guards"?'),
        ('"Prone"', '"prne"', 'fighters["Pike"].start.conditions: unknown condition "prne"'),
        ("[[3, 1, 4, 2]]", "[3, 1, 4, 2]", "areas[1].cells[1]: expected a rectangle"),
        ("[[3, 1, 4, 2]]", "[[3, 1, 5, 2]]", "areas[1].cells[1]: [3, 1, 5, 2] is off the map"),
        ("[[3, 1, 4, 2]]", "[[4, 1, 3, 2]]", "is inside out"),
        ('"reach"', '"hold"', 'goals[1].rounds: missing; the kind "hold" needs a number of rounds'),
        ('"reach"', '"protect"', 'goals[1].area: does not go with the kind "protect"'),
        ('"pike", "Orc"', '"pike", "Pike"', 'order[2]: "Pike" is listed more often than it has turns'),
        ("[4, 2]", "[9, 2]", "groups[1].entry: [9, 2] is off the map"),
    ],
)
def test_mistakes_are_named(old, new, message):
    with pytest.raises(InputError) as error:
        build_scene(tomllib.loads(TEXT.replace(old, new)))
    assert message in str(error.value)


@pytest.mark.parametrize("layout", ["", TEXT, TEXT.partition("[[areas]]")[0]])
def test_saving_keeps_them_and_their_comments(tmp_path, layout):
    changed = edits.renamed_area(edits.renamed_group(document(), "Guards", "Watch"), "Gate", "Arch")
    save_scene(changed, tmp_path / "s.toml", layout)
    assert load_scene(tmp_path / "s.toml").document == changed
    assert ('name = "Watch"  # asleep' in (tmp_path / "s.toml").read_text()) == bool(layout)


def test_names_follow_a_rename_and_go_with_a_removal():
    before = document()
    pike, orc = before["fighters"]
    renamed = edits.following(before, before | {"fighters": [pike | {"side": "Us"}, orc | {"name": "Ogre"}]})
    assert (renamed["order"], renamed["goals"][0]["side"]) == (["Pike", "Ogre"], "Us")
    assert renamed["fighters"][0]["start"]["held_by"] == "Ogre"
    alone = build_scene(edits.following(before, before | {"fighters": [orc]})).document
    assert alone["order"] == ["Orc"] and "goals" not in alone
    assert "goals" not in edits.removed_area(before, "Gate")
    assert "leader" not in edits.removed_group(before, "Guards")["fighters"][1]


def test_resizing_cuts_areas_and_entries():
    moved = edits.on_resized_map(document(), 1, 0)
    assert moved["areas"][0]["cells"] == [[4, 1, 4, 2]] and "entry" not in moved["groups"][0]
    assert not {"areas", "goals"} & edits.on_resized_map(document(), 2, 0).keys()


def test_rectangles_cover_cells_exactly():
    assert edits.rectangles([(0, 0), (1, 0), (0, 1), (1, 1), (1, 2)]) == [[0, 0, 1, 1], [1, 2, 1, 2]]
