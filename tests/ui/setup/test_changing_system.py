"""What a change of rule system keeps, and what it says of the rest."""

from itertools import permutations

import pytest

from simulator import rules
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene
from tests.files.test_frozen import SECOND
from tests.ui.setup.conftest import yard
from ui.setup.edits.systems import converted


@pytest.mark.parametrize(("old", "new"), list(permutations(rules.SYSTEM_KEYS, 2)))
def test_a_scene_with_every_key_carries_over_and_comes_back_with_undo(start, old, new):
    user = start(load_scene(SECOND / f"{old}.toml"))
    before = user.document
    user.menu(f"setup.system.{new}")
    after, said = user.document, user.setup.scene_page.notes.text()
    assert after["system"] == new
    for key in ("house_rules", "conditions", "items", "studies", "annotations", "groups", "areas", "goals"):
        assert after[key] == before[key]
    # In threshold, items share three places with the hands and the stand-in's ready weapons.
    zoe, room = after["fighters"][0], {"d6": 1, "clash": 0}[old] if new == "threshold" else 2
    assert (zoe["items"], zoe["tags"]) == (before["fighters"][0]["items"][:room], ["brave"])
    assert ("taken from Zoë" in said) == (room < 2)
    assert not {"weapons", "stunts", "criticals", "tactics", "maneuvers"} & after.keys()
    assert all(f": {name}." in said for name in ("Heirloom", "Chill", "Opening", "Odds and Gear"))
    was, now = (each["lessons"][0]["steps"][1] for each in (before, after))
    assert now["text"] == was["text"] and not any("hp" in each for each in now["fighters"])
    assert [each["at"] for each in now["fighters"]] == [each["at"] for each in was["fighters"]]
    assert not [each for each in user.window.workspace.scene.warnings if each.startswith("lessons")]
    user.undo()
    assert user.document == before


def test_what_the_new_system_cannot_mean_is_dropped_by_name():
    lists = {
        "conditions": [{"name": "Bleeding", "damage": 1}],
        "items": [{"name": "Gin", "then": {"condition": "exhausted"}}],
        "house_rules": [
            {"name": "Showy", "when": "attack", "if": ["stunt"], "then": {"bonus": 1}},
            {"name": "Brave", "when": "attack", "then": {"bonus": 1}},
        ],
    }
    document = yard().document | lists
    document["fighters"][0]["items"] = ["Gin"]
    document, notes = converted(build_scene(document), rules.system("d6"))
    after = build_scene(document).document
    assert [each["name"] for each in after["house_rules"]] == ["Brave"] and not {"conditions", "items"} & after.keys()
    assert [note.rpartition(" ")[2] for note in notes[1:]] == ["Ann.", "Bleeding.", "Gin.", "Showy.", "Brave."]


def test_choosing_the_same_system_changes_nothing_in_a_scene_with_lists(start):
    user = start(load_scene(SECOND / "d6.toml"))
    user.setup.scene_page.set_system("d6")
    assert not user.edits.count()


@pytest.mark.parametrize("example", shipped.examples(), ids=lambda each: each.key)
def test_every_example_carries_over_to_every_system(example):
    for key in set(rules.SYSTEM_KEYS) - {example.system}:
        warnings = build_scene(converted(example.load(), rules.system(key))[0]).warnings
        assert not [each for each in warnings if each.startswith("lessons")]
