"""Getting the compiled engine, tried on a tiny clone whose compiler only copies a file."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import compile_engine
import engine_cache
import pytest
import run
from engine_cache import COMING, READY, choose_engine, key_of
from environments import ROOT, Environment

COMPILER = """
def main():
    import time
    clone = Path(__file__).parents[1]
    with (clone / "compiles").open("a") as tally:
        tally.write("x")
    while (clone / "hold").exists():
        time.sleep(0.02)
    source = Path("simulator/fight/turns.py").read_text()
    if "wrong type" in source:
        sys.exit("turns.py: error: wrong type")
    Path("compiled/simulator/fight").mkdir(parents=True)
    Path("compiled/simulator/fight/turns.py").write_text(source.replace("plain", "fast"))
    Path("compiled/simulator/engine.so").touch()

if __name__ == "__main__":
    main()
"""
PROJECT = """
[project]
name = "tiny"
version = "1"
[tool.hatch.build.targets.wheel]
packages = ["simulator"]
dev-mode-dirs = ["."]
[tool.hatch.build.targets.wheel.hooks.custom]
path = "packaging/compile_hook.py"
"""
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the tiny clone's Python is a symbolic link")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    root = tmp_path / "my clone"
    shutil.copytree(ROOT / "packaging", root / "packaging", ignore=shutil.ignore_patterns("licences", "__pycache__"))
    script = root / "packaging" / "compile_engine.py"
    headers = 'Path(sysconfig.get_path("include"), "Python.h")'
    script.write_text(script.read_text().partition("\ndef main(")[0].replace(headers, "Path(__file__)") + COMPILER)
    for name in ("fight/__init__.py", "analysis/__init__.py", "cache.py"):
        (root / "simulator" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "simulator" / name).touch()
    for name in ("__init__.py", "errors.py"):
        shutil.copy(ROOT / "simulator" / name, root / "simulator")
    (root / "pyproject.toml").write_text(PROJECT)
    write_rule(root, "plain 1")
    tools = root / ".venv" / "engines" / "tools"
    for folder in (root / ".venv", tools):
        Environment(folder).scripts.mkdir(parents=True)
        Environment(folder).python.symlink_to(sys.executable)
    (tools / "requirements.txt").write_text("\n".join(compile_engine.REQUIREMENTS))
    monkeypatch.setattr(compile_engine, "__file__", str(script))
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(tmp_path))
    (tmp_path / "Python.h").touch()
    monkeypatch.setenv("CC", "sh")
    for name in ("MELEELAB_COMPILE", "PYTHONPATH", READY, COMING):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    yield root
    (root / "hold").unlink(missing_ok=True)


def write_rule(root, text, more=""):
    (root / "simulator" / "fight" / "turns.py").write_text(f"RULE = {text!r}\n{more}")


def wait_for(path):
    for _ in range(3000):
        if path.exists():
            return path
        time.sleep(0.02)
    pytest.fail(f"{path} never came")


def compiled(root):
    return wait_for(Path(choose_engine(root)[COMING]))


def rules(root, variables):
    """The rule as a program sees it, and as its worker does."""
    code = (
        "import multiprocessing; from simulator.fight.turns import RULE\n"
        "look = \"__import__('simulator.fight.turns').fight.turns.RULE\"\n"
        "with multiprocessing.get_context('spawn').Pool(1) as pool: print(RULE, pool.apply(eval, [look]), sep=',')"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=root, env=os.environ | variables, text=True)
    return output.strip().split(",")


def test_the_next_start_is_compiled_and_an_edit_is_never_hidden(clone):
    first = choose_engine(clone)
    wait_for(Path(first[COMING]))
    assert rules(clone, first) == ["plain 1", "plain 1"]  # A running window's new workers stay as it is.
    assert rules(clone, choose_engine(clone)) == ["fast 1", "fast 1"]
    write_rule(clone, "plain 2")
    edited = choose_engine(clone)
    assert rules(clone, edited) == ["plain 2", "plain 2"]
    wait_for(Path(edited[COMING]))
    write_rule(clone, "plain 1")
    assert choose_engine(clone) == {READY: first[COMING]}
    assert (clone / "compiles").read_text() == "xx"


def test_only_what_the_engine_can_read_changes_the_key(clone):
    before = key_of(clone)
    (clone / "simulator" / "analysis" / "study.py").write_text("MOST = 1")
    assert key_of(clone) == before
    (clone / "simulator" / "limits.py").write_text("MOST = 1")
    assert key_of(clone) != before


def test_two_starts_share_one_compile_and_neither_waits(clone):
    (clone / "hold").touch()
    engine = Path(choose_engine(clone)[COMING])
    wait_for(clone / "compiles")
    engine_cache.build(clone, engine)
    assert not engine.exists()
    write_rule(clone, "plain 2")
    (clone / "hold").unlink()
    assert "fast 1" in (wait_for(engine) / "simulator" / "fight" / "turns.py").read_text()
    assert (clone / "compiles").read_text() == "x"


def test_source_that_changes_before_its_turn_is_not_filed_under_the_old_key(clone):
    engine = clone / ".venv" / "engines" / key_of(clone)
    write_rule(clone, "plain 2")
    engine_cache.build(clone, engine)
    assert not engine.exists() and "next start" in engine.with_suffix(".failed").read_text()


@pytest.mark.parametrize(("line", "cause"), [("# wrong type", "wrong type"), ("assert RULE[0] == 'p'", "Assertion")])
def test_an_engine_that_does_not_compile_or_import_is_not_used(clone, line, cause):
    write_rule(clone, "plain 1", line)
    engine = Path(choose_engine(clone)[COMING])
    wait_for(engine.with_suffix(".failed"))
    assert not engine.exists() and cause in engine.with_suffix(".log").read_text()


def test_what_a_killed_build_left_and_old_engines_are_cleared_away(clone):
    cache = clone / ".venv" / "engines"
    (cache / "scratch" / "compiled" / "simulator" / "fight").mkdir(parents=True)
    old = [cache / (str(number) * 16) for number in range(6)]
    for age, folder in enumerate(old):
        folder.mkdir()
        os.utime(folder, (0, 1000 - age))
    engine_cache.build(clone, cache / key_of(clone))
    assert READY in choose_engine(clone) and not (cache / "scratch").exists()
    assert [folder.exists() for folder in old] == [True] * 4 + [False] * 2


def test_opting_out_ignores_even_a_finished_engine(clone, monkeypatch):
    compiled(clone)
    monkeypatch.setenv("MELEELAB_COMPILE", "0")
    assert choose_engine(clone) == {}


def test_a_missing_compiler_is_named_until_it_is_installed(clone, monkeypatch):
    monkeypatch.setenv("CC", "no-compiler")
    failed = Path(choose_engine(clone)[COMING]).with_suffix(".failed")
    assert "install a C compiler, and" in failed.read_text()
    monkeypatch.setenv("CC", "sh")
    assert compiled(clone).is_dir() and not failed.exists()


@pytest.mark.parametrize(
    ("variables", "line", "target", "expected"),
    [
        ({}, "", "wheel", "compiled"),
        ({}, "", "wheel:editable", "plain"),
        ({}, "# wrong type", "wheel", "plain"),
        ({"CC": "no-compiler"}, "", "wheel", "plain"),
        ({"MELEELAB_COMPILE": "0"}, "", "wheel", "plain"),
        ({"MELEELAB_COMPILE": "1"}, "# wrong type", "wheel", "refused"),
    ],
)
def test_a_wheel_is_compiled_where_it_can_be(clone, variables, line, target, expected):
    pytest.importorskip("hatchling")
    write_rule(clone, "plain 1", line)
    command = [sys.executable, "-m", "hatchling", "build", "-t", target]
    done = subprocess.run(command, cwd=clone, env=os.environ | variables, capture_output=True, text=True)
    assert bool(done.returncode) == (expected == "refused"), done.stderr
    if expected != "refused":
        (wheel,) = clone.glob("dist/*.whl")
        with zipfile.ZipFile(wheel) as archive:
            assert ("simulator/engine.so" in archive.namelist()) == (expected == "compiled")
        assert wheel.name.endswith("-any.whl") == (expected == "plain")


@pytest.mark.parametrize(("arguments", "expected"), [([], (False, True)), (["--test"], (False, False))])
def test_the_launcher_compiles_for_the_app_alone_and_drops_a_stale_engine(clone, monkeypatch, arguments, expected):
    monkeypatch.chdir(clone)
    monkeypatch.setattr(os, "environ", {**os.environ, READY: "stale", "CC": "no-compiler"})
    monkeypatch.setattr("environments.ROOT", clone)
    monkeypatch.setattr("environments.development_environment", lambda extras: Environment(clone / ".venv"))
    monkeypatch.setattr("system_packages.ensure_qt_libraries", lambda python: True)
    monkeypatch.setattr(run, "hand_over", lambda command: (READY in os.environ, COMING in os.environ))
    assert run.main(arguments) == expected
