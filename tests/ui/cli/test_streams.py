"""Output that is redirected, in a narrow encoding or to somewhere that cannot take it."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import ui
from simulator.files.scenes import save_scene
from tests.analysis.kit import duel
from tests.commands import printed

ROOT = Path(ui.__file__).parent.parent


@pytest.fixture
def command(tmp_path):
    save_scene(duel({"skill": 19}).document | {"name": "Ława → Иж"}, tmp_path / "a.toml")
    save_scene(duel({"skill": 2}).document | {"name": "Kość"}, tmp_path / "b.toml")

    def command(line, stdout=subprocess.PIPE, **variables):
        return subprocess.run(
            [sys.executable, "-c", "import ui.cli; ui.cli.main()", *line.split()],
            env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "", **variables},
            cwd=tmp_path,
            stdout=stdout,
            stderr=subprocess.PIPE,
        )

    return command


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_symbols_that_the_encoding_lacks_stay_readable(command, encoding):
    text = command("compare a.toml b.toml --fights 50 --fit none --workers 1", PYTHONIOENCODING=encoding).stdout.decode(
        encoding
    )
    assert "?" not in text and " to -" in text
    assert "\\u0141awa -> \\u0418\\u0436" in text and "Kosc" in text


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["dice d6 --json", "dice 99d20", "--help"])
def test_a_full_disk_gets_one_line(command, line):
    with open("/dev/full", "wb") as full:
        done = command(line, full)
    assert (done.returncode, done.stderr) == (1, b"The command could not finish: no space left on device\n")


@pytest.mark.parametrize("line", ["dice d6 --json", "simulate a.toml --fights 5 --workers 1"])
def test_a_closed_pipe_ends_the_command_in_silence(command, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = command(line, writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_the_windowed_entry_point_leaves_a_missing_file_for_the_window_to_report(qapp, monkeypatch):
    from ui import app

    opened = []
    monkeypatch.setattr(app, "make_window", object)
    monkeypatch.setattr(app, "run", lambda window, path: opened.append(path) or 0)
    for name, value in (("argv", ["meleelab-window", "gone"]), ("stdout", None), ("stderr", None)):
        monkeypatch.setattr(sys, name, value)
    target = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["gui-scripts"]["meleelab-window"]
    with pytest.raises(SystemExit) as ended:
        EntryPoint("", target, "").load()()
    assert (ended.value.code, opened) == (0, [Path("gone")])


def test_help_shows_defaults_without_escapes():
    text = printed("simulate", "--help")
    assert "[default: 0]" in text and "\\[" not in text
