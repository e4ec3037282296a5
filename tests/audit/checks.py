"""The audit's three checks of one matchup."""

import attrs

import simulator
from simulator.analysis import Run
from simulator.bots.distance import distance
from simulator.bots.expert import STEPS
from simulator.files.building import build_scene
from tests.audit.matchups import SIDE, described, one_line_plans, pure_gains

SLIGHT, GROSS = 0.03, 0.08
_SCOUTING = 200


@attrs.frozen
class Finding:
    """The worst variant of a matchup. `beyond_noise` is the near end of its 95% interval."""

    matchup: str
    label: str
    difference: float
    beyond_noise: float


def _differences(document, variants, fights, seed, workers, fit="full"):
    scenes = [document, *[variant for _, variant in variants]]
    return simulator.compare(scenes, SIDE, fights, seed=seed, workers=workers, fit=fit)["variants"][1:]


def worst_gain(document, fights, seed, workers):
    """The pure gain that loses most."""
    variants = pure_gains(document)
    results = _differences(document, variants, fights, seed, workers)
    findings = [
        Finding(described(document), label, -result["difference"], -result["interval"][1])
        for (label, _), result in zip(variants, results, strict=True)
    ]
    return max(findings, key=lambda each: each.beyond_noise)


def best_plan(document, fights, seed, workers, tried=3):
    """The one-line plan that gains most. All are scouted without a fit, and the best few measured on fresh dice."""
    variants = one_line_plans(document)
    scouted = _differences(document, variants, min(_SCOUTING, fights), seed + 1, workers, "none")
    places = sorted(range(len(variants)), key=lambda place: -scouted[place]["difference"])[:tried]
    results = _differences(document, [variants[place] for place in places], fights, seed, workers)
    findings = [
        Finding(described(document), variants[place][0], result["difference"], result["interval"][0])
        for place, result in zip(places, results, strict=True)
    ]
    return max(findings, key=lambda each: each.beyond_noise)


def expert_gain(document, fights, seed, workers, steps=STEPS):
    """What the first side gains from the expert, against the fitted default bot."""
    run = Run(build_scene(document), 1000, seed)
    run.run(workers)
    scene = run.batches[0].arms[0].scene()
    return distance(scene.rules, scene.bot, scene.sides.index(SIDE), fights, seed, pairs=100, steps=steps)
