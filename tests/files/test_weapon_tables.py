"""A table of weapons is read as people keep one."""

from simulator import rules
from simulator.files.weapon_tables import read_weapons


def test_units_totals_and_other_spellings(tmp_path):
    (path := tmp_path / "arms.csv").write_text("Weapon,Damage,Reach\n,,m\nBattle Axe,d12,2\nGlaive,d10,4\nTotal,,6\n")
    warnings = []
    assert read_weapons(path, rules.system("threshold"), warnings) == [
        {"name": "battleaxe", "damage": "d12", "reach_m": 2},
        {"name": "Glaive", "damage": "d10", "reach_m": 4},
    ]
    assert warnings == [
        "Row 2 names no weapon, and was left out.",
        '"Battle Axe" was read as the catalogue\'s battleaxe.',
        "Row 5 names no weapon, and was left out.",
    ]
