"""A check on the bots: a side whose sheets are better in every way should not win less."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from simulator import rules
from simulator.analysis import stats
from simulator.analysis.batch import Arm, Batch
from simulator.analysis.figures import change, spelled
from simulator.analysis.tally import Ledger
from simulator.schema import Field, Kind, complete

_ALWAYS_WELCOME = ("hp", "armor")


def _no_worse(field: Field, new: Any, old: Any, welcome: bool = False) -> bool:
    welcome = welcome or field.trains or field.key in _ALWAYS_WELCOME
    if new == old:
        return True
    if field.kind is Kind.TABLE:
        return all(_no_worse(part, new[part.key], old[part.key], welcome) for part in field.fields)
    if field.kind is Kind.ENTRIES or (field.kind is Kind.NAMES and welcome):
        return all(each in new for each in old)
    if field.kind is Kind.SCORES and welcome:
        return all(new.get(name, field.default or 0) >= old.get(name, field.default or 0) for name in (*new, *old))
    return field.kind is Kind.INT and welcome and None not in (new, old) and new > old


def is_pure_gain(new: Arm, old: Arm) -> bool:
    """Whether `new` differs only by better sheets on the studied side, or worse ones among its enemies."""
    after, before = new.document, old.document
    if new.side != old.side or len(after["fighters"]) != len(before["fighters"]):
        return False
    if any(after.get(key) != before.get(key) for key in {*after, *before} - {"name", "description", "fighters"}):
        return False
    sheet = rules.system(after["system"]).sheet
    studied = list(dict.fromkeys(fighter["side"] for fighter in after["fighters"]))[new.side]
    for pair in zip(after["fighters"], before["fighters"], strict=True):
        better, worse = pair if pair[0]["side"] == studied else pair[::-1]
        if better != worse:
            others = {*better, *worse} - {"name", "picture", *(field.key for field in sheet)}
            sheets = complete(sheet, better), complete(sheet, worse)
            if any(better.get(key) != worse.get(key) for key in others):
                return False
            if not all(_no_worse(field, sheets[0][field.key], sheets[1][field.key]) for field in sheet):
                return False
    return True


def lost_gains(batch: Batch, ledger: Ledger, names: Sequence[str]) -> Iterator[str]:
    """A warning for each arm that clearly does worse than the first, or its neighbour, with better sheets."""
    arms = range(len(batch.arms))
    pairs = [(new, old) for new in arms for old in arms if new != old and (0 in (new, old) or abs(new - old) == 1)]
    for new, old in pairs:
        gained, lost = ledger.only[new][old], ledger.only[old][new]
        clear = lost > gained and (lost - gained) ** 2 > stats.z_for(len(pairs) // 2) ** 2 * (lost + gained)
        if clear and is_pure_gain(batch.arms[new], batch.arms[old]):
            yield (
                f"“{names[new]}” has the better of the sheets, yet trails “{names[old]}” by "
                f"{spelled(change(lost, gained, ledger.done))}. The bots may play it badly; try giving it a plan."
            )
