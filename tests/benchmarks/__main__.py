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
import time
from pathlib import Path

from tests.benchmarks import scenes

ROOT = Path(__file__).parents[2]
AGAINST_BATTLER = {"threshold, fitted": 8, "tomb, fitted": 3}
D20_PER_BATTLER = 3
"""Without DnD-battler, its attack rate is taken as a third of d20's roll rate."""


def engine_figures(folder, flags):
    """Measure the `simulator` package in `folder`, with this clone's benchmark whatever else the folder holds."""
    path = os.pathsep.join([str(folder), str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])])
    code = f"import sys, simulator; sys.path.insert(0, {str(ROOT)!r}); from tests.benchmarks.engine import main; main()"
    variables = {**os.environ, "PYTHONPATH": path, "MELEELAB_ENGINE": ""}
    return json.loads(subprocess.check_output([sys.executable, "-c", code, *flags], cwd=folder, env=variables))


def compile_into(folder):
    """Put a compiled `simulator` in `folder`, and show how long that took."""
    for package in ("simulator", "resources"):
        shutil.copytree(ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    start, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, str(ROOT / "packaging" / "compile_engine.py")], cwd=folder, check=True)
    seconds, after = time.perf_counter() - start, os.times()
    shutil.copytree(folder / "compiled", folder, dirs_exist_ok=True)
    print("\nCompiling")
    show(f"on {os.cpu_count()} cores", seconds, "s", most=180)
    show("CPU time", after.children_user + after.children_system - before.children_user - before.children_system, "s")


def show(name, value, unit, least=None, most=None):
    verdict = ""
    if least is not None or most is not None:
        met = value >= least if most is None else value <= most
        verdict = f"target {'≥' if most is None else '≤'} {least or most:g}: {'met' if met else 'MISSED'}"
    print(f"  {name:<50}{value:>12,.{0 if value > 999 else 2}f} {unit:<4} {verdict}", flush=True)


def report(figures):
    print(f"\nThe {figures['build']} engine")
    rates, compiled = figures["rates"], figures["build"] == "compiled"

    def ratio(one, other):
        return statistics.median(a / b for a, b in zip(rates[one], rates[other], strict=True))

    for name, each in rates.items():
        show(f"{name}, {'rolls' if name == 'd20' else 'attacks'} per CPU second", statistics.median(each), "")
    for name, target in AGAINST_BATTLER.items() if compiled else [("threshold", None)]:
        if name not in rates:
            print(f"  {name}: skipped, as its scene is not there; see --tomb")
        elif "DnD-battler" in rates:
            show(f"{name} against DnD-battler", ratio(name, "DnD-battler"), "×", least=target)
        else:
            show(f"{name} against a third of d20", ratio(name, "d20") * D20_PER_BATTLER, "×", least=target)
    show("exact odds of all reactions", figures["odds_ms"], "ms", most=16)
    if not compiled:
        return
    for key in ("d6", "clash"):
        show(f"{key} against threshold", ratio(key, "threshold"), "×", least=0.5)
    show("cost per attack, 40 against 40", ratio("threshold", "40 a side"), "×", most=3)
    for name, fit in figures["fits"].items():
        show(f"{name}, fights per CPU second", fit["pace"], "")
        show(f"{name}, fights that the fit plays", fit["fights"], "", most=15_000)
        show(f"{name}, CPU time of the fit", fit["seconds"], "s")
    for name, seconds in figures["expert"].items():
        show(f"{name}, the expert's median decision", statistics.median(seconds) * 1000, "ms")
        show(f"{name}, the expert's slowest decision", max(seconds) * 1000, "ms", most=250)
    if "workers" in figures:
        show(f"two workers against one, {figures['fights']:,} fights", figures["workers"], "×", least=1.6)
    if figures.get("memory"):
        show("peak memory with 10× the fights", figures["memory"], "×", most=1.1)


def report_window():
    from tests.benchmarks import frames, startup

    print("\nThe window, on the plain engine")
    for name, milliseconds in frames.measure().items():
        show(name.replace("_", " "), milliseconds, "ms", most=16)
    start = startup.measure()
    show("start to first paint", start["app"], "s")
    show("against an empty PySide6 window", start["app"] / start["empty"], "×", most=4)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    engines = parser.add_mutually_exclusive_group()
    engines.add_argument("--plain", action="store_true", help="leave out the compiled engine")
    engines.add_argument("--compiled", type=Path, help="a folder that holds a compiled `simulator` and `resources`")
    parser.add_argument("--quick", action="store_true", help="only one engine, on one core, with short batches")
    parser.add_argument("--tomb", type=Path, default=scenes.TOMB, help="the walled scene, tomb-benchmark.toml")
    options = parser.parse_args()
    flags = ["--tomb", str(options.tomb.resolve()), *["--quick"] * options.quick]
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    if options.plain or not options.quick:
        report(engine_figures(ROOT, flags))
    if options.compiled:
        report(engine_figures(options.compiled.resolve(), flags))
    elif not options.plain:
        with tempfile.TemporaryDirectory() as folder:
            compile_into(Path(folder))
            report(engine_figures(Path(folder), flags))
    if not options.quick:
        report_window()


if __name__ == "__main__":
    main()
