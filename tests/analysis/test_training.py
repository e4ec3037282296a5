import pytest

from simulator.analysis.training import trained, untrained
from tests.kit import fighter, scene


@pytest.mark.parametrize(
    ("key", "sheet", "swap", "lacking", "lent"),
    [
        (
            "threshold",
            {"main_hand": "short spear", "skills": {"spears": 13, "evade": 9}},
            {"main_hand": "broadsword", "off_hand": "small shield"},
            ["broadsword", "small shield"],
            {"skills": {"spears": 13, "evade": 9, "swords": 13, "shields": 13}},
        ),
        (
            "threshold",
            {"main_hand": "short spear", "skills": {"spears": 13, "swords": 7}},
            {"main_hand": "broadsword"},
            [],
            {},
        ),
        ("threshold", {"main_hand": "short spear"}, {"main_hand": "broadsword"}, [], {}),
        (
            "d6",
            {"main_hand": "longsword", "skills": ["edged"]},
            {"main_hand": "mace", "off_hand": "buckler"},
            ["mace"],
            {"skills": ["edged", "blunt"]},
        ),
        (
            "clash",
            {"main_hand": {"name": "sword", "skilled": True}},
            {"main_hand": "spear", "off_hand": "buckler"},
            ["spear"],
            {"main_hand": {"name": "spear", "skilled": True}},
        ),
        (
            "clash",
            {"main_hand": {"name": "sword", "skilled": True}},
            {"off_hand": "dagger"},
            ["dagger"],
            {"off_hand": {"name": "dagger", "skilled": True}},
        ),
        ("clash", {"main_hand": "sword"}, {"main_hand": "spear"}, [], {}),
    ],
)
def test_a_new_weapon_gets_the_skill_of_the_old_one_if_it_has_none(key, sheet, swap, lacking, lent):
    built = scene(fighter("Ann", "Blue", 0, 0, **sheet), fighter("Bob", "Red", 1, 0), system=key)
    ann = built.document["fighters"][0]
    assert untrained(built.system, ann, ann | swap) == lacking
    assert trained(built.system, ann, ann | swap) == ann | swap | lent
