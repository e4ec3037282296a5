"""Measures whichever engine is first on the path, and prints the figures as JSON."""

import itertools
import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict

import simulator
from simulator.fight.actions import Action
from simulator.fight.session import Session
from tests.benchmarks import peers, scenes

ROUNDS = 5
PEER_SECONDS = 1


def fights_of(document, fights):
    """One whole `simulate` call, which starts with empty caches."""
    scene, seeds = simulator.load(document), itertools.count()
    return lambda: simulator.simulate(scene, fights, seed=next(seeds), workers=1, fit="none")["attacks"]


def rate(work, least_seconds=0):
    """Work per CPU second, of as many calls as fill `least_seconds`."""
    start, done = time.process_time(), 0
    while not done or time.process_time() - start < least_seconds:
        done += work()
    return done / (time.process_time() - start)


def rates(scale):
    """By name, the rate in each round. The rounds take turns, so that all meet the same machine."""
    work = {key: fights_of(scenes.document(key), 5000 * scale) for key in scenes.PATHS}
    work["40 a side"] = fights_of(scenes.forty_a_side(), 400 * scale)
    others, found = peers.available(), defaultdict(list)
    for _ in range(ROUNDS):
        for name, run in others.items():
            found[name].append(rate(run, PEER_SECONDS))
        for name, run in work.items():
            found[name].append(rate(run))
    return found


def command(fights, workers):
    """The seconds and peak kilobytes of `meleelab simulate`, start-up included. Peak memory needs Unix."""
    code = (
        "import sys; from ui.cli import run; run(sys.argv[1:])\n"
        "if sys.platform != 'win32': import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)\n"
        "else: print(0)"
    )
    flags = ["simulate", str(scenes.PATHS["threshold"]), "--fights", str(fights), "--workers", str(workers), "--json"]
    flags += ["--fit", "none"]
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
        session.act(Action("attack", 1 - session.fight.actor, option="both_hands"))
        times.append((time.process_time() - start) * 1000)
        assert len(session.question.options) == 6
    return statistics.median(times)


def main():
    scale = 6 if simulator.engine_build() == "compiled" else 1
    figures = {"build": simulator.engine_build(), "rates": rates(scale), "odds_ms": reaction_odds_ms()}
    fights = 15_000 * scale
    pairs = [(command(fights, 1), command(fights, 2)) for _ in range(3)]
    little, much = command(fights // 10, 1)[1], max(one[1] for one, _ in pairs)
    workers = statistics.median(one[0] / two[0] for one, two in pairs)
    figures.update(fights=fights, workers=workers, memory=much / little if little else None)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
