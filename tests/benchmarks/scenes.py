"""The scenes that speed is measured on."""

import tomllib
from pathlib import Path

HERE = Path(__file__).parent
PATHS = {"threshold": HERE.parent / "cases" / "benchmark.toml", "d6": HERE / "d6.toml", "clash": HERE / "clash.toml"}
TOMB = HERE.resolve().parents[2] / "shared" / "maps" / "tomb-benchmark.toml"
"""A walled map that is not ours to ship. It is measured if it is there."""


def document(key):
    return tomllib.loads(PATHS[key].read_text("utf-8"))


def forty_a_side():
    """The benchmark's map laid out 3 by 3, with ten copies of each fighter in two ranks along opposite edges."""
    small = document("threshold")
    fighters = []
    for place, sheet in enumerate(small["fighters"]):
        for copy in range(10):
            number = copy * 4 + place % 4
            x = 2 + number // 20 if sheet["side"] == "Blue" else 58 - number // 20
            fighters.append({**sheet, "name": f"{sheet['side']} {number + 1}", "at": [x, 20 + number % 20]})
    return {**small, "map": {"rows": [row * 3 for row in small["map"]["rows"]] * 3}, "fighters": fighters}
