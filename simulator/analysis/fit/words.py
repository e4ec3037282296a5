"""How each fighter played, in words: from its fitted lines, and from what it was seen to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final

from simulator import rules
from simulator.analysis.batch import Arm
from simulator.analysis.results import Figure, Play, Table
from simulator.analysis.tally import Tally
from simulator.bots import plans
from simulator.fight.records import FAR, NEAR, REACTS
from simulator.files.plan_lines import orders_of, write_lines
from simulator.schema import Data
from simulator.wording import listed

TITLE: Final = "How they played"
_OFTEN: Final = 0.15
"""The share of its attacks or reactions from which a habit is worth telling."""
_WHEN: Final = {
    "always": "",
    "first_round": " in the first round",
    "below_half": " at half HP or less",
    "foe_above_half": " while the foe has over half its HP",
}
_IRREGULAR: Final = {"do not": "does not", "stunt:": "tries a stunt:"}


def plays_of(case: str, arm: Arm, tally: Tally) -> list[Play]:
    """One for each fighter of an arm."""
    labels = {order.key: order.label for order in orders_of(rules.system(arm.document["system"]))}
    habits: dict[tuple[object, object], Counter[str]] = {}
    for key, count in sorted((key, count) for key, count in tally.sums.items() if key[0] == "habit"):
        habits.setdefault((key[1], key[2]), Counter())[str(key[3])] = count
    plays = []
    for id, fighter in enumerate(arm.document["fighters"]):
        far, near, reactions = (habits.get((id, kind), Counter()) for kind in (FAR, NEAR, REACTS))
        lines = arm.fitted[id] if arm.fitted else ()
        fitted = write_lines(lines)
        unseen = write_lines(line for line in lines if not (reactions and line[1] == "reaction"))
        told = [_attacks(far, near), _reactions(reactions), *(_order(line, labels) for line in unseen)]
        words = "; ".join(dict.fromkeys(filter(None, told)))
        plays.append(Play(case, fighter, words, tuple(fitted), _shares(far + near), _shares(reactions)))
    return plays


def _shares(counts: Counter[str]) -> dict[str, float]:
    return {name: count / counts.total() for name, count in counts.most_common()}


def _attacks(far: Counter[str], near: Counter[str]) -> str:
    least = _OFTEN * (far.total() + near.total())
    shots, blows = ([name for name, count in each.most_common() if count >= least] for each in (far, near))
    if shots and blows and set(blows) - set(shots):
        return f"shoots with {_either(shots)} until the foe is close, then fights with {_either(blows)}"
    if shots:
        return f"shoots with {_either(shots)}{', near or far' * bool(blows)}"
    usual = blows or [name for name, _ in (far + near).most_common(2)]
    return f"fights with {_either(usual)}" if usual else "makes no attack"


def _either(weapons: Sequence[str]) -> str:
    return " or ".join(f"the {name}" if name else "bare hands" for name in weapons)


def _reactions(counts: Counter[str]) -> str:
    usual = [name for name, share in _shares(counts).items() if share >= 2 * _OFTEN]
    return " or ".join(usual[:2]) or "reacts in many ways" * bool(counts)


def _order(line: Data, labels: dict[str, str]) -> str:
    if line["do"] in plans.WEAPON_ORDERS:
        weapon = line["weapon"]
        return f"leads with the {weapon}" if line["do"] == "use_weapon" else f"leaves the {weapon} unused"
    return _third_person(labels[line["do"]]) + _WHEN[line["when"]]


def _third_person(label: str) -> str:
    """An order as a habit: "Close in at once" gives "closes in at once"."""
    opening, comma, label = label.rpartition(", ") if label.startswith("On ") else ("", "", label)
    opening, label = opening[:1].lower() + opening[1:] + comma, label[0].lower() + label[1:]
    for start, instead in _IRREGULAR.items():
        if label.startswith(start):
            return opening + instead + label.removeprefix(start)
    verb, space, rest = label.partition(" ")
    return opening + (f"{verb[:-1]}ies" if verb.endswith("ry") else f"{verb}s") + space + rest


def play_data(plays: Sequence[Play]) -> Data:
    """For JSON: `play` is the first case by fighter, and `play_by_case` has every case, if there are several."""
    cases: dict[str, Data] = {}
    for play in plays:
        found = {"words": play.words, "fitted": list(play.fitted), "weapons": play.weapons, "reactions": play.reactions}
        cases.setdefault(play.case, {})[play.name] = found
    return {"play": next(iter(cases.values()), {})} | ({"play_by_case": cases} if len(cases) > 1 else {})


def grouped(plays: Sequence[Play]) -> list[tuple[str, list[Play]]]:
    """Fighters who played alike under one heading. After the first case, only those who played otherwise."""
    first = {play.name: play.words for play in plays if play.case == plays[0].case}
    several = any(play.case != plays[0].case for play in plays)
    groups: dict[tuple[str, str, str], list[Play]] = {}
    for play in plays:
        if play.case == plays[0].case or first.get(play.name) != play.words:
            groups.setdefault((play.case, play.fighter["side"], play.words), []).append(play)
    return [
        (listed([play.name for play in own], most=3) + f" ({case})" * several, own)
        for (case, _, _), own in groups.items()
    ]


def play_tables(plays: Sequence[Play]) -> list[Table]:
    """The same, as a table for the CSV and the report, if anyone has played."""
    rows = tuple((Figure(heading), Figure(own[0].words)) for heading, own in grouped(plays))
    return [Table("play", TITLE, ("Fighter", "Play"), rows)] if rows else []
