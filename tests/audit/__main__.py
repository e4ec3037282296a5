import argparse
import statistics

import simulator
from simulator import rules
from simulator.bots.expert import STEPS
from tests.audit import checks
from tests.audit.matchups import matchup

TITLES = {"gains": "a pure gain loses", "plans": "a one-line plan gains"}


def kind_of(document):
    return "duels" if len(document["fighters"]) == 2 else "teams"


def variants(part, documents, options):
    check = checks.worst_gain if part == "gains" else checks.best_plan
    findings = []
    for document in documents:
        findings.append(found := check(document, options.fights, options.seed, options.workers))
        mark = "!" if found.beyond_noise > checks.SLIGHT else " "
        figures = f"{found.difference:z.1%} ({found.beyond_noise:z.1%} beyond noise)"
        print(f"{mark} {found.matchup}: {found.label}, {figures}", flush=True)
    over = sum(each.beyond_noise > checks.SLIGHT for each in findings)
    worst = max(0, *(each.beyond_noise for each in findings))
    print(f"{TITLES[part]} over 3 points in {over} of {len(findings)} (target 2%); at worst {worst:.1%} (target 8%)")
    return over <= 0.02 * len(findings) and worst <= checks.GROSS


def expert(key, documents, options):
    met = True
    for kind, most in (("duels", 0.05), ("teams", 0.12)):
        drawn = [each for each in documents if kind_of(each) == kind]
        if not drawn:
            continue
        flags = options.expert_fights, options.seed, options.workers, options.expert_steps
        found = [checks.expert_gain(each, *flags) for each in drawn]
        gains = [gain for each in found for gain in each.gains]
        mean, error = statistics.mean(gains), statistics.stdev(gains) / len(gains) ** 0.5
        print(
            f"the expert gains {mean:.1%} ± {2 * error:.1%} in {len(drawn)} {key} {kind} (target {most:.0%})",
            flush=True,
        )
        met = met and -2 * error <= mean <= most
    return met


def main():
    parser = argparse.ArgumentParser(description="Audit the bots on freshly drawn matchups.")
    parser.add_argument("--matchups", type=int, default=30, help="for each system")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fights", type=int, default=1000, help="behind each win rate")
    parser.add_argument("--expert-fights", type=int, default=2, help="that the expert plays in each matchup")
    parser.add_argument("--expert-steps", type=int, default=STEPS, help="its budget for a decision")
    parser.add_argument("--goals", action="store_true", help="give each matchup a goal and a hazard")
    parser.add_argument("--only", choices=("duels", "teams"), help="leave out the other half of the matchups")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--system", action="append", choices=rules.SYSTEM_KEYS)
    parser.add_argument("--part", action="append", choices=("gains", "plans", "expert"))
    options = parser.parse_args()
    print(f"{simulator.engine_build()} engine, seed {options.seed}")
    keys, met = options.system or rules.SYSTEM_KEYS, []
    drawn = {key: [matchup(key, options.seed, n, options.goals) for n in range(options.matchups)] for key in keys}
    drawn = {key: [each for each in some if options.only in (None, kind_of(each))] for key, some in drawn.items()}
    for part in options.part or ("gains", "plans", "expert"):
        if part == "expert":
            met += [expert(key, documents, options) for key, documents in drawn.items()]
        else:
            met.append(variants(part, [each for documents in drawn.values() for each in documents], options))
    raise SystemExit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
