import doctest
import json
import subprocess
import sys
from pathlib import Path

import pytest

import simulator
from ui.cli import run

TESTS = Path(__file__).parent
MANUAL = TESTS.parent / "docs" / "api.md"
BENCHMARK = TESTS / "cases" / "benchmark.toml"


def test_the_manuals_examples_run():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_every_public_name_exists_and_is_in_the_manual():
    for name in simulator.__all__:
        assert getattr(simulator, name)
        assert f"`{name}" in MANUAL.read_text(encoding="utf-8")
    assert not hasattr(simulator, "simulat")


def test_importing_the_package_imports_no_engine():
    script = "import simulator, sys; print(*sorted(name for name in sys.modules if name.startswith('simulator')))"
    home = Path(simulator.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", script], cwd=home).split() == [
        b"simulator",
        b"simulator.errors",
    ]


def test_functions_return_what_their_commands_print(capsys):
    scene, duel = str(BENCHMARK), TESTS / "cases" / "scenes" / "threshold-01.toml"
    first, second = (each["name"] for each in simulator.load(duel).document["fighters"][:2])
    quick = ["--fights", "3", "--seed", "7", "--workers", "1"]
    for found, command in (
        (simulator.simulate(BENCHMARK, 3, seed=7, workers=1), ["simulate", scene, *quick]),
        (
            simulator.compare([scene, scene], "Red", 3, seed=7, workers=1),
            ["compare", scene, scene, "--side=red", *quick],
        ),
        (simulator.odds(duel, first, second, reaction="Evade"), ["odds", str(duel), first, second, "--reaction=evade"]),
    ):
        assert run([*command, "--json"]) == 0
        assert json.loads(capsys.readouterr().out) == found


def test_errors_name_the_file_and_the_field():
    with pytest.raises(simulator.InputError, match=r'benchmark\.toml: reactoin: .*did you mean "reaction"'):
        simulator.odds(BENCHMARK, "Blue 1", "Red 1", reactoin="parry")
    with pytest.raises(simulator.InputError, match="list of at least two"):
        simulator.compare(BENCHMARK)
