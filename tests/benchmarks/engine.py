"""Measures whichever engine is first on the path, and prints the figures as JSON."""

import argparse
import gc
import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import simulator
from simulator import collector
from simulator.analysis.studies.run import Run
from simulator.bots.decisions import Decision
from simulator.bots.expert import best_pick
from simulator.fight import turns
from simulator.fight.actions import START, Action
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from tests.benchmarks import peers, scenes

FITTED = ("threshold", "tomb")
WHOLE_FIT = 600
"""A batch of so many fights is allowed the largest fit."""
PEER_SECONDS = 1


def timed(work):
    """What `work` returns, and its CPU seconds."""
    start = time.process_time()
    return work(), time.process_time() - start


def batch(scene, fights, fit):
    """One whole study in this process. A fit is remembered from the last one, but the engine's caches start empty."""
    return Run(scene, fights, 0, None, None).with_fit(fit).run(1)


def peer_rate(work):
    """Work per CPU second. The peer must not pay for collecting the caches of the last study."""
    gc.collect()
    start, done = time.process_time(), 0
    while time.process_time() - start < PEER_SECONDS:
        done += work()
    return done / (time.process_time() - start)


def fights_in(scene, seconds):
    """About how many fights fill so many CPU seconds."""
    fights = 4
    while (spent := timed(lambda fights=fights: batch(scene, fights, "none"))[1]) < seconds / 3:
        fights *= 3
    return max(1, round(fights * seconds / spent))


def rates_and_fits(loaded, fitted, quick):
    """By name, the rate in each round and the cost of the fit. The rounds take turns, so all meet the same machine."""
    work, first = {}, {}
    for name, scene in loaded.items():
        fights = fights_in(scene, 2 if quick else 5)
        if name != "tomb":
            work[name] = partial(batch, scene, fights, "none")
        if name in fitted:
            key = f"{name}, fitted"
            work[key] = partial(batch, scene, fights if quick else max(fights, WHOLE_FIT), "full")
            first[key] = timed(work[key])
    others, rates, seconds = peers.available(), defaultdict(list), defaultdict(list)
    for _ in range(3 if quick else 5):
        for name, run in others.items():
            rates[name].append(peer_rate(run))
        for name, run in work.items():
            result, spent = timed(run)
            assert result.fit_fights == 0
            rates[name].append(result.data["attacks"] / spent)
            seconds[name].append(spent)
    fits = {}
    for name, (result, spent) in first.items():
        usual = statistics.median(seconds[name])
        fits[name] = {"fights": result.fit_fights, "seconds": spent - usual, "pace": result.data["fights"] / usual}
    return rates, fits


def expert_seconds(scene, decisions):
    """The CPU seconds of the expert's decisions, at every third step of the default bot's fights."""
    seconds, seed = [], 0
    while len(seconds) < decisions:
        fight, table, step = scene.start(seed), SampleTable(seed, scene.bot), 0
        turns.perform(fight, table, Action(START))
        while not fight.over and len(seconds) < decisions:
            if step % 3 == 0:
                with collector.paused():  # As in a worker.
                    seconds.append(timed(lambda fight=fight: best_pick(Decision(scene.bot, fight.copy())))[1])
            turns.perform(fight, table, scene.bot.act(fight, fight.fighters[fight.actor]))
            step += 1
        seed += 1
    return seconds


def command(fights, workers):
    """The seconds and peak kilobytes of `meleelab simulate`, start-up included.

    The peak needs Linux. `getrusage` will not do, as a child inherits its parent's peak there.
    """
    code = (
        "import re, sys; from ui.cli import run; run(sys.argv[1:])\n"
        "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1] if sys.platform == 'linux' else 0)"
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


def workers_and_memory(fights):
    pairs = [(command(fights, 1), command(fights, 2)) for _ in range(3)]
    little, much = command(fights // 10, 1)[1], max(one[1] for one, _ in pairs)
    workers = statistics.median(one[0] / two[0] for one, two in pairs)
    return {"fights": fights, "workers": workers, "memory": much / little if little else None}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--tomb", type=Path, default=scenes.TOMB)
    options = parser.parse_args()
    compiled = simulator.engine_build() == "compiled"
    sources = {key: scenes.document(key) for key in scenes.PATHS}
    if compiled:
        sources |= {"tomb": options.tomb} if options.tomb.exists() else {}
        sources["40 a side"] = scenes.forty_a_side()
    loaded = {name: simulator.load(source) for name, source in sources.items()}
    rates, fits = rates_and_fits(loaded, FITTED if compiled else (), options.quick or not compiled)
    figures = {"build": simulator.engine_build(), "rates": rates, "odds_ms": reaction_odds_ms()}
    if compiled:
        figures["fits"] = fits
        decisions, small = 4 if options.quick else 30, [name for name in loaded if name != "40 a side"]
        figures["expert"] = {name: expert_seconds(loaded[name], decisions) for name in small}
        figures |= {} if options.quick else workers_and_memory(fights_in(loaded["threshold"], 12))
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
