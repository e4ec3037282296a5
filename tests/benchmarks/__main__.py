"""The benchmark: `python -m tests.benchmarks`. docs/speed.md explains each measure."""

import argparse
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import frames, startup

ROOT = Path(__file__).parents[2]
D20_PER_BATTLER = 3
"""Without DnD-battler, its attack rate is taken as a third of d20's roll rate."""


def engine_figures(folder):
    """Measure the `simulator` package in `folder`."""
    path = os.pathsep.join([str(folder), str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])])
    command = [sys.executable, "-m", "tests.benchmarks.engine"]
    return json.loads(subprocess.check_output(command, cwd=folder, env={**os.environ, "PYTHONPATH": path}))


def compile_into(folder):
    shutil.copytree(ROOT / "simulator", folder / "simulator", ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run([sys.executable, str(ROOT / "packaging" / "compile_engine.py")], cwd=folder, check=True)
    shutil.copytree(folder / "compiled", folder, dirs_exist_ok=True)


def show(name, value, unit, least=None, most=None):
    verdict = ""
    if least is not None or most is not None:
        met = value >= least if most is None else value <= most
        verdict = f"target {'≥' if most is None else '≤'} {least or most:g}: {'met' if met else 'MISSED'}"
    print(f"  {name:<50}{value:>12,.{0 if value > 999 else 2}f} {unit:<4} {verdict}", flush=True)


def report(figures):
    print(f"\nThe {figures['build']} engine")
    rates, target = figures["rates"], 10 if figures["build"] == "compiled" else 2

    def ratio(one, other):
        return statistics.median(a / b for a, b in zip(rates[one], rates[other], strict=True))

    for name, each in rates.items():
        show(f"{name}, {'rolls' if name == 'd20' else 'attacks'} per CPU second", statistics.median(each), "")
    if "DnD-battler" in rates:
        show("threshold against DnD-battler", ratio("threshold", "DnD-battler"), "×", least=target)
        show("threshold against d20", ratio("threshold", "d20"), "×")
    else:
        show("threshold against a third of d20", ratio("threshold", "d20") * D20_PER_BATTLER, "×", least=target)
    for key in ("d6", "clash"):
        show(f"{key} against threshold", ratio(key, "threshold"), "×", least=0.5)
    show("cost per attack, 40 against 40", ratio("threshold", "40 a side"), "×", most=3)
    show(f"two workers against one, {figures['fights']:,} fights", figures["workers"], "×", least=1.6)
    if figures["memory"]:
        show("peak memory with 10× the fights", figures["memory"], "×", most=1.1)
    show("exact odds of all reactions", figures["odds_ms"], "ms", most=16)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--plain", action="store_true", help="leave out the compiled engine, which takes minutes to build"
    )
    parser.add_argument("--compiled", type=Path, help="a folder that holds a compiled `simulator` already")
    options = parser.parse_args()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    report(engine_figures(ROOT))
    if options.compiled:
        report(engine_figures(options.compiled.resolve()))
    elif not options.plain:
        with tempfile.TemporaryDirectory() as folder:
            compile_into(Path(folder))
            report(engine_figures(Path(folder)))
    print("\nThe window, on the plain engine")
    for name, milliseconds in frames.measure().items():
        show(name.replace("_", " "), milliseconds, "ms", most=16)
    start = startup.measure()
    show("start to first paint", start["app"], "s")
    show("against an empty PySide6 window", start["app"] / start["empty"], "×", most=4)


main()
