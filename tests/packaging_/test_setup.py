import io
import subprocess
import sys

import environments
import pytest
import system_packages
from environments import Environment, development_environment

PROJECT = "[project]\ndependencies = [{}]\n[project.optional-dependencies]\ntest = []\nlint = []\n"


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """What set-up does to a clone in `tmp_path`, with pip left out."""
    steps = []

    def add_pip(self):
        steps.append("create")
        return True

    def install(self, *requirements):
        steps.append(requirements[-1])
        self.program("meleelab").touch()

    (tmp_path / "pyproject.toml").write_text(PROJECT.format(""))
    monkeypatch.setattr(Environment, "_add_pip", add_pip)
    monkeypatch.setattr(Environment, "install", install)
    return steps


def test_the_environment_is_made_once_and_topped_up(tmp_path, steps):
    for extras in (set(), set(), {"test"}, set(), {"lint"}):
        development_environment(extras, tmp_path)
    (tmp_path / "pyproject.toml").write_text(PROJECT.format('"attrs"'))
    development_environment(set(), tmp_path)
    assert steps == ["create", ".", ".[test]", ".[lint,test]", ".[lint,test]"]


def test_a_moved_clone_gets_a_new_environment(tmp_path, tmp_path_factory, steps):
    development_environment(set(), tmp_path)
    development_environment(set(), tmp_path.rename(tmp_path_factory.mktemp("moved") / "clone"))
    assert steps == ["create", ".", "create", "."]


def test_a_folder_that_is_not_an_environment_is_left_alone(tmp_path, steps):
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "notes.txt").write_text("mine")
    with pytest.raises(SystemExit, match="not a virtual environment"):
        development_environment(set(), tmp_path)
    assert (tmp_path / ".venv" / "notes.txt").read_text() == "mine"


def test_a_python_without_pip_is_offered_its_venv_package(tmp_path, monkeypatch):
    offers = []
    monkeypatch.setattr(Environment, "_add_pip", lambda self: bool(offers))
    monkeypatch.setattr(environments, "offer_to_install", lambda what, packages: not offers.append(packages))
    Environment(tmp_path / "new").create()
    assert offers == [{"apt-get": [f"python3.{sys.version_info.minor}-venv"]}]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("manager", "root", "stdin", "expected"),
    [
        ("apt-get", True, io.StringIO(), "apt-get install -y --no-install-recommends libxcb-cursor0"),
        ("dnf", True, io.StringIO(), "dnf install -y libxcb-cursor.so.0()(64bit)"),
        ("pacman", False, Terminal("\n"), "sudo pacman -S --needed --noconfirm xcb-util-cursor"),
        ("apt-get", False, Terminal("n\n"), None),
        ("apt-get", False, Terminal(""), None),
        ("apt-get", False, io.StringIO("y\n"), None),
        ("unknown", True, io.StringIO(), None),
    ],
)
def test_missing_qt_libraries_are_installed_as_root_or_by_consent(monkeypatch, capsys, manager, root, stdin, expected):
    commands = []
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys, "stdin", stdin)
    monkeypatch.setattr("shutil.which", lambda name: name in (manager, "sudo"))
    monkeypatch.setattr("subprocess.call", lambda command, **_: commands.append(" ".join(command)) or 0)
    monkeypatch.setattr(system_packages, "is_root", lambda: root)
    monkeypatch.setattr(system_packages, "loads", lambda library: library != "libxcb-cursor.so.0")
    monkeypatch.setattr(system_packages, "qt_failure", lambda python, plugin: "" if commands else "cannot open")
    assert system_packages.ensure_qt_libraries(sys.executable) == bool(expected)
    assert commands[-1:] == ([expected] if expected else [])
    output = capsys.readouterr()
    assert "libxcb-cursor.so.0" in output.err
    assert output.out == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
def test_the_probe_really_loads_the_plugin():
    assert system_packages.qt_failure(sys.executable, "offscreen") == ""
    assert "libqabsent.so" in system_packages.qt_failure(sys.executable, "absent")


@pytest.mark.skipif(sys.platform == "win32", reason="stands in for Windows, with POSIX signals")
def test_where_the_launcher_must_wait_ctrl_c_lets_the_command_report():
    command = """import os, signal, sys, time
signal.signal(signal.SIGINT, lambda *_: None)
os.killpg(0, signal.SIGINT)
time.sleep(0.5)  # Longer than subprocess waits before it kills an interrupted child.
print("reported")
sys.exit(130)"""
    script = "import run, sys, types; run.os = types.SimpleNamespace(name='nt'); sys.exit(run.hand_over(sys.argv[1:]))"
    done = subprocess.run(
        [sys.executable, "-c", script, sys.executable, "-c", command],
        cwd=environments.ROOT / "packaging",
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, "reported\n", "")
