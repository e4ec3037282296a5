"""What a real start, in a process of its own, has and has not done by the first paint of the board."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from simulator.rules import SYSTEM_KEYS

SCRIPT = """
import gc, json, os, sys
from ui import app, cli

def report(board):
    window = board.window()
    print(json.dumps({
        "modules": list(sys.modules),
        "collecting": gc.isenabled(),
        "frozen": gc.get_freeze_count(),
        "fighters": len(board.position.tokens),
        "cards": sum(card.isVisible() for card in window.mode.prompt.page.cards),
        "menus": [action.text() for action in window.menuBar().actions()],
    }), flush=True)
    os._exit(0)

from ui.board.view import BoardView
paint = BoardView.paintEvent
BoardView.paintEvent = lambda board, event: (paint(board, event), report(board))
cli.main([])
"""
LATER = (
    *("PIL", "rich", "tomlkit", "typer"),
    *("concurrent", "csv", "difflib", "importlib.metadata", "multiprocessing"),
    *(f"simulator.rules.{key}" for key in SYSTEM_KEYS[1:]),
    *("simulator.analysis", "simulator.api"),
    *(f"simulator.files.{name}" for name in ("fights", "library", "maps", "opening", "pictures", "rosters", "scenes")),
    *("simulator.files.toml", "simulator.files.writing"),
    *("ui.analyse", "ui.setup", "ui.cli.dispatch", "ui.export.dialog", "ui.export.figure", "ui.shell.help"),
    "ui.shell.guides",
    *("ui.board.animation", "ui.board.pictures", "ui.storage.autosaves", "ui.storage.dialogs", "ui.widgets.waiting"),
    *("ui.fight.dice_page", "ui.fight.gm_dialogs", "ui.fight.seed_dialog", "ui.fight.sheet_panel"),
)
"""Modules and packages that must wait until they are used."""


@pytest.fixture(scope="module")
def first_paint(tmp_path_factory):
    env = {**os.environ, "MELEELAB_HOME": str(tmp_path_factory.mktemp("home"))}
    root = Path(__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", SCRIPT], env=env, cwd=root, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_first_paint_is_of_the_whole_window(first_paint):
    assert first_paint["fighters"] == 7 and first_paint["cards"] >= 1
    assert [title.replace("&", "") for title in first_paint["menus"]] == ["File", "Edit", "View", "Fight", "GM", "Help"]


def test_it_needs_nothing_that_is_not_on_show(first_paint):
    assert "ui.fight.mode" in first_paint["modules"]
    assert [name for name in first_paint["modules"] if any(f"{name}.".startswith(f"{late}.") for late in LATER)] == []


def test_the_collector_runs_again_but_not_over_what_start_up_made(first_paint):
    assert first_paint["collecting"] and first_paint["frozen"] > 10_000
