"""Measures whichever engine is first on the path, and prints the figures as JSON."""

import itertools
import json
import statistics
import subprocess
import sys
import time

import simulator
from simulator.fight.actions import Action
from simulator.fight.session import Session
from tests.benchmarks import peers, scenes

SLICES = 15


def fights_of(document, fights):
    scene, seeds = simulator.load(document), itertools.count()
    return lambda: simulator.simulate(scene, fights, seed=next(seeds), workers=1)["attacks"]


def rates(scale):
    """Work per CPU second, in slices that take turns so that all meet the same machine: the first, and the median."""
    work = {key: fights_of(scenes.document(key), 300 * scale) for key in scenes.PATHS}
    work["40 a side"] = fights_of(scenes.forty_a_side(), 8 * scale)
    work.update(peers.available())
    slices = {name: [] for name in work}
    for _ in range(SLICES):
        for name, run in work.items():
            start = time.process_time()
            done = run()
            slices[name].append(done / (time.process_time() - start))
    return {name: {"first": each[0], "median": statistics.median(each)} for name, each in slices.items()}


def command(fights, workers):
    """The seconds and peak kilobytes of `meleelab simulate`, start-up included. Peak memory needs Unix."""
    code = (
        "import sys; from ui.cli import run; run(sys.argv[1:])\n"
        "if sys.platform != 'win32': import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)\n"
        "else: print(0)"
    )
    flags = ["simulate", str(scenes.PATHS["threshold"]), "--fights", str(fights), "--workers", str(workers), "--json"]
    start = time.perf_counter()
    result = subprocess.run([sys.executable, "-c", code, *flags], capture_output=True, text=True, check=True)
    return time.perf_counter() - start, int(result.stdout.split()[-1])


def reaction_odds_ms():
    """The whole reaction prompt, with nothing cached: sword and shield against two blades, so six options."""
    document = scenes.document("threshold")
    pair = [{**document["fighters"][0], "at": [3, 9]}, {**document["fighters"][7], "at": [4, 9]}]
    times = []
    for seed in range(21):
        session = Session(simulator.load({**document, "fighters": pair}), seed, (0, 1))
        session.step()
        start = time.process_time()
        session.act(Action("attack", 1 - session.fight.actor, item=0, option="both_hands"))
        times.append((time.process_time() - start) * 1000)
        assert len(session.question.options) == 6
    return statistics.median(times)


def main():
    scale = 4 if simulator.engine_build() == "compiled" else 1
    figures = {"build": simulator.engine_build(), "rates": rates(scale), "odds_ms": reaction_odds_ms()}
    fights = 15_000 * scale
    (_, little), (one, much), (two, _) = command(fights // 10, 1), command(fights, 1), command(fights, 2)
    figures.update(fights=fights, workers=one / two, memory=much / little if little else None)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
