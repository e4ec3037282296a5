"""The command line, apart from the analysis and drawing commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import simulator
from simulator import rules
from simulator.files.scenes import load_scene
from tests.commands import answer, call, printed, refusal
from tests.files.samples import HAND_WRITTEN, png
from ui.cli.window import missing_qt

ROOT = Path(__file__).parents[3]
SCENES = ROOT / "tests" / "cases" / "scenes"
COMMANDS = ("check", "dice", "overlay", "odds", "simulate", "compare", "render", "import", "roster")


@pytest.fixture
def scene(tmp_path):
    path = tmp_path / "bridge.toml"
    path.write_text(HAND_WRITTEN.replace("Cur", "[bold]Cur[/]").replace("[4, 2]", "[1, 0]"), "utf-8")
    return path


def python(code, **environment):
    plain = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    options = {"env": plain | environment, "cwd": ROOT, "capture_output": True, "text": True, "timeout": 120}
    return subprocess.run([sys.executable, "-c", code], **options)


def test_version():
    assert printed("--version") == f"Melee Lab {simulator.__version__} ({simulator.engine_build()} engine)\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_help(command):
    assert f"\n  {command} " in printed("--help")
    assert "--json" in printed(command, "--help")


def test_usage_mistakes_get_one_line(scene):
    assert 'did you mean "simulate"?' in refusal("simulat", scene)
    assert "SCENE" in refusal("check")
    assert "--json" in refusal("check", scene, "--jsno")
    assert refusal(scene.with_name("gone.toml")).endswith("gone.toml: no such file\n")


def test_check(scene):
    sides = {"Blue": 2, "Red": 1}
    facts = {"ok": True, "name": "Café bridge", "system": "threshold", "cells": [6, 3], "sides": sides, "warnings": []}
    assert answer("CHECK", scene) == facts
    scene.write_text(HAND_WRITTEN.replace('"Red"', '"Blue"'), "utf-8")
    assert "Warning: fighters: a fight needs at least two sides" in printed("check", scene)
    scene.write_text(HAND_WRITTEN.replace("cell_m", "cel_m"), "utf-8")
    assert refusal("check", scene) == f'{scene}: map.cel_m: unknown key "cel_m"; did you mean "cell_m"?\n'


@pytest.mark.parametrize("args", [("-1d4", "--json"), ("--json", "-1d4"), ("--json", "--", "-d4")])
def test_dice_may_start_with_a_minus(args):
    assert json.loads(printed("dice", *args)) == {
        "min": -4,
        "max": -1,
        "mean": -2.5,
        "reading": "minus one four-sided die",
        "warnings": [],
    }


def test_dice_table():
    assert printed("dice", "d6!").split()[-5:] == ["d6!", "1", "no", "limit", "4.2"]


def test_overlay(scene):
    assert answer("overlay", scene, "REACH", "bo") == {"cells": [[0, 1], [1, 1], [1, 2]]}
    assert 'NAME: unknown fighter "Anne"; did you mean "Ann"?' in refusal("overlay", scene, "reach", "Anne")
    assert "d6 has no overlay" in refusal("overlay", SCENES / "d6-01.toml", "evade", "A")


def test_a_readable_overlay_draws_the_map():
    assert "  0 @ * .\n" in printed("overlay", SCENES / "d6-02.toml", "reach", "A")


def test_odds_help_lists_the_flags_of_every_system():
    text = printed("odds", "--help")
    for key in rules.SYSTEM_KEYS:
        assert f"In {key}:" in " ".join(text.split())
        assert all(f"--{flag.key.replace('_', '-')} " in text for flag in rules.system(key).odds_flags)


def test_odds_refuses_what_the_system_lacks(scene):
    assert "--spend-mp: threshold has no such flag" in refusal("odds", scene, "Ann", "Bo", "--spend-mp")
    assert '--reaction: threshold has no "defend"' in refusal("odds", scene, "Ann", "Bo", "--reaction", "defend")
    assert "--spend-hp: -1 is out of range" in refusal("odds", scene, "Ann", "Bo", "--spend-hp", "-1")


def test_odds_table_shows_names_as_text(scene):
    # An unlisted skill is 5, so a d20 hits 5 times in 20.
    text = printed("odds", scene, "ann", "[BOLD]cur[/]", "--reaction", "NONE")
    assert "To [bold]Cur[/]" in text and "Any 25.00%" in " ".join(text.split())


def test_an_illegal_attack_is_an_answer(scene):
    assert answer("odds", scene, "Bo", "[bold]Cur[/]")["legal"] is False
    assert printed("odds", scene, "Bo", "[bold]Cur[/]").startswith("Bo cannot attack")


def test_import_a_picture(tmp_path):
    (tmp_path / "cave.png").write_bytes(png(200, 100))
    out = tmp_path / "cave.toml"
    result = answer("import", tmp_path / "cave.png", "-o", out, "--columns", 10, "--system", "D6")
    assert (result["cells"], result["doors"]) == ([10, 5], 0)
    assert (load_scene(out).system.key, load_scene(out).board.width) == ("d6", 10)


def test_a_failed_import_writes_nothing(scene):
    before, bad = scene.read_bytes(), scene.with_name("bad.dd2vtt")
    bad.write_text("{")
    assert "bad.dd2vtt" in refusal("import", bad, "-o", scene)
    assert "would overwrite" in refusal("import", scene, "-o", scene)
    assert scene.read_bytes() == before


def test_fighters_go_out_and_come_in_as_csv(scene):
    party, out = scene.with_name("party.csv"), scene.with_name("out.toml")
    assert answer("roster", scene, "-o", party, "--side", "blue") == {"fighters": ["Ann", "Bo"]}
    assert "--into: missing" in refusal("import", party, "-o", out)
    added = answer("import", party, "--into", scene, "-o", out, "--side", "red")["added"]
    assert [(each["name"], each["side"]) for each in added] == [("Ann 2", "Red"), ("Bo 2", "Red")]
    assert load_scene(out).entries[3].sheet == load_scene(scene).entries[0].sheet
    assert "# Ann leads" in out.read_text("utf-8")


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="always has a display")
def test_no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    status, _, err = call()
    assert status == 1 and "needs a display" in err


def test_a_qt_that_cannot_draw_gives_a_message_and_not_an_abort():
    done = python("from ui.cli import main; main([])", QT_QPA_PLATFORM="absent")
    assert done.returncode == 1 and done.stderr.startswith("The window cannot open")


def test_a_missing_library_is_told_from_other_import_errors():
    assert "apt-get install" in missing_qt(ImportError("libEGL.so.1: cannot open shared object file"))
    assert missing_qt(ImportError("cannot import name 'x'")) == ""


def test_commands_do_not_import_qt(scene):
    code = f"import sys, ui.cli; ui.cli.run(['--help']); ui.cli.run(['check', {str(scene)!r}]); print(*sys.modules)"
    loaded = python(code).stdout.split()
    assert "typer" in loaded and not {"PySide6", "tomlkit", "PIL"} & set(loaded)


def test_the_window_does_not_import_what_only_commands_and_saving_need():
    code = "import sys, ui.app, ui.cli; ui.app.run = lambda window, path: print(*sys.modules); ui.cli.run([])"
    loaded = python(code).stdout.split()
    assert "ui.storage" in loaded and not {"typer", "rich", "tomlkit", "PIL"} & set(loaded)
