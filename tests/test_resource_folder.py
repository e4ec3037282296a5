import os
import subprocess
import sys
from pathlib import Path

SCRIPT = """
import resources, simulator
from simulator.analysis.report import page
from simulator.files import shipped
from ui import app, theme
from ui.shell import guides, style
from ui.widgets import buttons

assert resources.MINE and simulator.simulate(shipped.welcome(), 2, workers=1)["attacks"]
assert (guides.docs_folder() / "dice.md").is_file() and shipped.manual("d6")
"""


def test_a_users_own_resources_module_is_not_mistaken_for_the_shipped_data(tmp_path):
    (tmp_path / "resources.py").write_text("MINE = True\n")
    (tmp_path / "script.py").write_text(SCRIPT)
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
