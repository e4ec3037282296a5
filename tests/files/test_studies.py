"""Saved studies follow whatever an edit of their scene renames."""

import pytest

from simulator.files.studies import following_names


def scene(fighter="Ann", side="Blue", group="Guards", rule="Reach", weapon="glaive"):
    named = {"groups": group, "house_rules": rule, "weapons": weapon}
    lists = {key: [{"name": name}] for key, name in named.items()}
    return {"system": "threshold", "fighters": [{"name": fighter, "side": side}], **lists}


def studies(fighter="Ann", side="Blue", group="Guards", rule="Reach", weapon="glaive"):
    sheet = {"name": "Foe", "main_hand": weapon, "ready": ["dagger", {"name": weapon, "damaged": True}]}
    return [
        {"name": "Reach", "path": f"house_rules.{rule}", "by": f"fighters.{fighter}.hp", "side": side},
        {"path": "house_rules.Reach weapons", "by": f"house_rules.{rule}", "group": group},
        {"path": f"sides.{side}.main_hand", "values": f"mace, {weapon},long spear"},
        {"vary": [f"fighters.{fighter}.hp", "fighters.Anna.hp", f"sides.{side}.armor"]},
        {"fighter": fighter, "variants": [{"name": "glaive", "changes": {"main_hand": weapon}}], "foes": [sheet]},
        {"stages": [fighter, {"foe": fighter}, {"foe": sheet}, {"group": group, "rest": True}]},
        {"weapons": ["mace", weapon], "result": {"verdict": "Ann"}},
        {"path": 3, "variants": [7, {"changes": "?"}], "group": [{}]},
    ]


@pytest.mark.parametrize("kind", ["fighter", "side", "group", "rule", "weapon"])
def test_studies_follow_a_rename_and_nothing_else_changes(kind):
    assert following_names(studies(), scene(), scene(**{kind: "New"})) == studies(**{kind: "New"})


def test_a_built_in_weapon_stays_when_the_scenes_change_to_it_is_renamed():
    assert following_names(studies(), scene(weapon="mace"), scene(weapon="New")) == studies()
