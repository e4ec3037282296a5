import pytest

from simulator.errors import InputError
from simulator.files.building import build_scene
from simulator.files.plan_lines import write_lines


def ranger(*plan):
    fighters = [
        {"name": "Ann", "side": "A", "at": [0, 0], "main_hand": "broadsword", "ready": ["longbow"], "plan": list(plan)},
        {"name": "Orc", "side": "B", "at": [1, 0]},
    ]
    return build_scene({"map": {"rows": [".."]}, "fighters": fighters})


def test_orders_name_a_weapon_in_any_case():
    scene = ranger({"do": "use_weapon", "weapon": "LongBow"}, {"do": "leave_unused", "weapon": "Broadsword"})
    lines = scene.entries[0].plan.lines
    assert lines == (
        ("always", "weapon", "use_weapon:longbow"),
        ("always", "unused:broadsword", "leave_unused:broadsword"),
    )
    assert not [warning for warning in scene.warnings if "plan" in warning]
    assert ranger(*write_lines(lines)).entries[0].plan.lines == lines


def test_a_weapon_that_the_sheet_lacks_is_a_warning():
    assert 'no "pike"' in ranger({"do": "use_weapon", "weapon": "pike"}).warnings[-1]


@pytest.mark.parametrize("line", [{"do": "use_weapon"}, {"do": "charge", "weapon": "longbow"}])
def test_only_the_weapon_orders_name_a_weapon_and_they_must(line):
    with pytest.raises(InputError, match=r"plan\[1\].weapon"):
        ranger(line)
