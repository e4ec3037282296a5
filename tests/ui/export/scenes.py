"""Scenes for the export tests."""

from simulator.files.building import build_scene
from tests.kit import fighter

SPEAR = {"main_hand": "long spear", "attributes": {"str": 14}, "skills": {"spears": 15}, "hp": 4, "plan": "basic"}
HOSTILE = '<b>R&D</b> "x" ]]> *a*|[b](c)'
PIKE = fighter("Pike", "Blue", 1, 1, **SPEAR)
RAIDER = fighter("Raider", "Red", 5, 3, **SPEAR)
LURKER = fighter("Lurker", "Red", 2, 1, hidden=True, **SPEAR)


def hall(*fighters, name="The hall", rows=("." * 6 + "#",) * 5, **more):
    return build_scene(
        {"name": name, "map": {"rows": list(rows)}, "fighters": list(fighters or (PIKE, RAIDER)), **more}
    )
